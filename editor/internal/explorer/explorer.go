// Package explorer lets the game play itself in the background, from the frame shown. It paints
// where the player can get over the game view, and puts the way to any such spot on the timeline.
//
//	x := explorer.New(s, explorer.Host{...})
//
//	// In each tick with the editor open:
//	x.DrawPicture(u, view, true) // after the game's picture
//	x.Draw(u, panel)
//	x.Update() // last, so that it sees the tick's edits
//
// Widgets have the ids "explore/" and start, stop, clear, level, dim, spot and findings.
package explorer

import (
	"time"

	"pinwheel/editor/internal/command"
	"pinwheel/internal/game/coverage"
	"pinwheel/internal/game/explore"
	"pinwheel/internal/game/session"
	"pinwheel/internal/geom"
)

const (
	startChord = "Ctrl+E"
	workBudget = 5 * time.Millisecond // of each tick
	// restartTicks is how long after the last edit a search starts again, so that a drag does not start one in each tick.
	restartTicks = 20
)

// Host is what the explorer asks of the editor around it. All of its functions must be set.
type Host struct {
	// Cores is how many a search may keep busy. With 0 it takes a part of each tick, as it must in a browser.
	Cores int

	Show    func()          // brings the panel up
	Frame   func(geom.Rect) // fits a part of the world into the game view
	Playing func() bool
	// Opened is called when a way has replaced the game. It must pause the game.
	Opened func()
}

// An Explorer is for one goroutine.
type Explorer struct {
	s    *session.Session
	host Host

	from      *session.Bookmark // where searches start, with the latest edits. It is nil while there is no picture
	job       *job              // nil between an edit and the search that follows it
	stale     *findings         // from before the last edit, or nil
	restartIn int               // in ticks
	dimming   bool
	replay    *replay // the way that is being watched, or nil
}

// New makes the explorer of a session.
func New(s *session.Session, host Host) *Explorer { return &Explorer{s: s, host: host} }

// Commands lists all that the explorer can do.
func (x *Explorer) Commands() command.List {
	dim := "Dim the nodes that Explore never entered"
	if x.dimming {
		dim = "Stop dimming nodes"
	}
	return command.List{
		{ID: "explore.start", Group: command.Project, Title: "Explore from here", Chord: startChord, Separator: true, Passive: true, Enabled: true, Run: x.start},
		{ID: "explore.stop", Group: command.Project, Title: "Stop exploring", Passive: true, Enabled: x.running(), Run: x.stop},
		{ID: "explore.clear", Group: command.Project, Title: "Clear what was explored", Passive: true, Enabled: x.from != nil, Run: x.Clear},
		{ID: "explore.dim", Group: command.Project, Title: dim, Passive: true, Enabled: x.from != nil, Run: func() { x.dimming = !x.dimming }},
	}
}

func (x *Explorer) start() {
	x.Clear()
	x.from = x.s.Bookmark()
	x.job = newJob(x.from, x.host.Cores)
	x.host.Show()
}

func (x *Explorer) running() bool { return x.job != nil && !x.job.done() }

func (x *Explorer) stop() {
	if x.job != nil {
		x.job.cancel()
	}
}

// Clear ends the search, and forgets what it found.
func (x *Explorer) Clear() {
	x.stop()
	x.from, x.job, x.stale = nil, nil, nil
}

// Update follows edits, plays the way that is being watched, and gives a search its share of the tick.
func (x *Explorer) Update() {
	x.updateReplay()
	if x.from == nil {
		return
	}
	if edited := x.from.WithEdits(x.s); edited != x.from {
		x.stop()
		if x.stale == nil || x.job != nil && x.outdoesStale() {
			x.stale = x.found()
		}
		x.from, x.job, x.restartIn = edited, nil, restartTicks
	}
	x.restartIn--
	if x.job == nil && x.restartIn <= 0 {
		x.job = newJob(x.from, x.host.Cores)
	}
	if x.running() && x.host.Cores == 0 && x.replay.isPlayed() {
		x.job.work(workBudget)
	}
	if x.stale != nil && x.job != nil && x.outdoesStale() {
		x.stale = nil
	}
}

// outdoesStale reports whether the new search has ended, or has painted as much as the one before the edit.
func (x *Explorer) outdoesStale() bool {
	found := x.found()
	return found.done || len(x.pictureOf(found).Patches) >= len(x.pictureOf(x.stale).Patches)
}

// found returns what the present search has found, which may be nothing.
func (x *Explorer) found() *findings {
	if x.job == nil {
		return &findings{}
	}
	return x.job.latest.Load()
}

// pictureOf returns the picture of the scene that is shown, which may be empty.
func (x *Explorer) pictureOf(f *findings) *explore.Picture {
	if picture := f.pictures[x.s.World().SceneName()]; picture != nil {
		return picture
	}
	return &explore.Picture{}
}

// Dimmed returns a test for the nodes of a file that the canvas is to dim, or nil if there are none.
func (x *Explorer) Dimmed(file string) func(id string) bool {
	if !x.dimming || x.job == nil {
		return nil
	}
	covered := x.job.coverage
	return func(id string) bool { return covered.Missed(coverage.Node{File: file, ID: id}) }
}
