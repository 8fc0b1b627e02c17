package explorer

import (
	"time"

	"pinwheel/internal/game/explore"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/session"
)

// A replay is a way that is first played into a session of its own. That then
// replaces the game, and is shown a frame in each tick, with all of it on the timeline.
type replay struct {
	run   *session.Session // nil once it has replaced the game
	left  []input.State
	first int64
	shown int64 // the frame
}

// isPlayed reports whether there is nothing to play before showing. The replay may be nil.
func (r *replay) isPlayed() bool { return r == nil || r.run == nil }

func (x *Explorer) watch(from *session.Bookmark, patch *explore.Patch) {
	run := from.Open()
	x.replay = &replay{run: run, left: patch.Way(), first: run.World().Frame()}
}

func (x *Explorer) updateReplay() {
	switch r := x.replay; {
	case r == nil:
	case !r.isPlayed():
		x.playWay(r)
	case x.host.Playing() || x.s.World().Frame() != r.shown || !x.s.Rewound(): // The user has taken over, or it has arrived.
		x.replay = nil
	default:
		x.s.ScrubOn()
		r.shown = x.s.World().Frame()
	}
}

func (x *Explorer) playWay(r *replay) {
	for began := time.Now(); len(r.left) > 0 && time.Since(began) < 2*workBudget; r.left = r.left[1:] {
		r.run.Step(r.left[0])
	}
	if len(r.left) > 0 {
		return
	}
	adopted := x.s.Adopt(r.run)
	if !adopted {
		x.replay = nil
		return
	}
	x.host.Opened()
	x.s.Scrub(r.first)
	r.run, r.shown = nil, x.s.World().Frame()
}
