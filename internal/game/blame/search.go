package blame

import (
	"time"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
)

// A Search answers one query, a little at a time. The timeline must keep its frames from Reached on meanwhile.
type Search struct {
	session *session.Session
	world   *world.World
	auditor auditor

	last       int64 // the frame at which the stretch that is being run ends
	first      int64 // the keyframe at which it began
	explaining bool  // the change has been found, and its frame is being run again
	done       bool
}

// Start begins a search.
func Start(s *session.Session, q Query) *Search {
	search := &Search{session: s, world: s.NewRerunWorld()}
	search.auditor = auditor{Query: q, world: search.world, counts: map[work]int{}}
	search.world.SetAuditor(&search.auditor)
	search.watch(q.Entity)
	search.watch(q.Before.work.Entity)
	search.runUpTo(q.Before.Frame)
	return search
}

func (s *Search) watch(e interp.Entity) {
	if e != 0 {
		s.world.Debugger().Watch(e)
	}
}

// runUpTo begins the stretch of frames that leads from a keyframe to a frame, or ends the search if there is none.
func (s *Search) runUpTo(frame int64) {
	s.done = !s.session.RestoreBefore(s.world, frame)
	s.first, s.last = s.world.Frame(), frame
	s.auditor.begin()
}

// Work spends about that long on the search, and reports whether it is over.
func (s *Search) Work(budget time.Duration) (done bool) {
	for start := time.Now(); !s.done; {
		s.runFrame()
		if time.Since(start) >= budget {
			break
		}
	}
	return s.done
}

func (s *Search) runFrame() {
	a := &s.auditor
	a.beginFrame(s.session.ActionsBefore(s.world.Frame() + 1))
	s.session.Rerun(s.world)
	a.check()
	if s.world.Frame() < s.last {
		return
	}
	s.noteUnrecordedEdit()
	switch {
	case a.found == nil:
		s.runUpTo(s.first)
	case s.explaining || a.found.Author.File == "":
		s.done = true
	default:
		s.explaining, a.suspect = true, a.found.Author
		s.watch(a.suspect.Entity)
		s.runUpTo(a.found.Moment.Frame)
	}
}

// noteUnrecordedEdit finds what the user has done since the session's last frame, which no replay repeats.
func (s *Search) noteUnrecordedEdit() {
	a, live := &s.auditor, s.session.World()
	if a.Before != (Moment{Frame: live.Frame()}) || s.world.Frame() != live.Frame() || a.Except != nil || s.explaining {
		return
	}
	if now := a.readIn(live); now != a.value && len(s.session.ActionsBefore(live.Frame()+1)) > 0 {
		a.found = &Change{Query: a.Query, Moment: Moment{Frame: live.Frame(), nth: beforeEdits}, Content: live.Content(), From: a.value, To: now}
	}
}

// Reached is the oldest frame that the search has looked at.
func (s *Search) Reached() int64 { return s.first }

// Result is the change, once the search is over. It is nil if there is none as far back as the timeline goes.
func (s *Search) Result() *Change { return s.auditor.found }
