package explorer

import (
	"sync/atomic"
	"time"

	"pinwheel/internal/game/coverage"
	"pinwheel/internal/game/explore"
	"pinwheel/internal/game/session"
)

const (
	// memory is what a search's snapshots may take, beside the editor's own.
	memory = 128 << 20
	// A search ends when it has found nothing new in this many frames, nor in the last half of all that it has tried.
	patience = 60_000
	// reportEvery is how often the picture is brought up to date.
	reportEvery = 250 * time.Millisecond
)

// findings is what a job has found so far. It is immutable.
type findings struct {
	from     *session.Bookmark
	status   explore.Status
	pictures map[string]*explore.Picture // by scene
	done     bool
}

// A job is one search. It runs on goroutines of its own, or else a little in each tick.
type job struct {
	from     *session.Bookmark
	coverage *coverage.Coverage
	latest   atomic.Pointer[findings] // never nil
	canceled atomic.Bool

	// These belong to whichever goroutine does the work.
	cores      int
	search     *explore.Search
	reportedAt time.Time
}

func newJob(from *session.Bookmark, cores int) *job {
	j := &job{from: from, coverage: coverage.New(from.Content()), cores: cores}
	j.latest.Store(&findings{from: from})
	if cores > 0 {
		go func() {
			for !j.done() {
				j.work(reportEvery)
			}
		}()
	}
	return j
}

func (j *job) done() bool { return j.latest.Load().done }

// work searches for about that long.
func (j *job) work(budget time.Duration) {
	began := time.Now()
	if j.search == nil {
		// A restart would undo a var that was set by hand, and so paint what the edit does not allow.
		o := explore.Options{Focus: true, OneScene: j.from.HasVarEdits(), Cores: j.cores, Memory: memory, Coverage: j.coverage}
		j.search = explore.New(explore.StartAt(j.from.Open().World(), 0), o)
	}
	j.search.Run(func() bool { return j.canceled.Load() || time.Since(began) >= budget })
	status := j.search.Status()
	done := j.canceled.Load() || status.Idle >= max(patience, status.Frames/2)
	if !done && time.Since(j.reportedAt) < reportEvery {
		return
	}
	found := &findings{from: j.from, status: status, pictures: map[string]*explore.Picture{}, done: done}
	for _, scene := range status.Scenes {
		found.pictures[scene] = j.search.Picture(scene)
	}
	if done {
		j.search.Close()
		j.search = nil
	}
	j.reportedAt = time.Now()
	j.latest.Store(found)
}

// cancel ends the job with what it has. One on its own goroutine ends a moment later.
func (j *job) cancel() {
	j.canceled.Store(true)
	if j.cores == 0 && !j.done() {
		j.work(0)
	}
}
