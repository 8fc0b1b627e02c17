package debugger

import (
	"testing"
	"time"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/ui/uitest"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/rawinput"
)

type rig struct {
	*uitest.Driver
	d        *Debugger
	s        *session.Session
	page     Page
	playing  bool
	revealed string
}

func newRig(t *testing.T, page Page, selected string) *rig {
	r, u := &rig{s: sessiontest.Start(t, session.Options{}), page: page, playing: true}, ui.New(nil)
	r.s.Select(r.s.World().Named(selected))
	r.d = New(r.s, Host{
		Playing: func() bool { return r.playing }, SetPlaying: func(on bool) { r.playing = on },
		Step: func() { sessiontest.Hold(r.s, 1) }, Select: r.s.Select,
		Reveal: func(file, node string) { r.revealed = file + " " + node }, Show: func(p Page) { r.page = p },
	})
	r.Driver = uitest.New(t, func(in rawinput.Snapshot) *draw.Frame {
		u.Begin(in)
		window := u.Window()
		r.s.Work(time.Hour)
		r.d.Commands().RunShortcuts(u)
		r.d.Draw(u, ui.CutBottom(&window, 300), r.page)
		return u.End()
	})
	return r
}

func (r *rig) play(frames int, keys ...string) {
	for ; frames > 0 && r.playing; frames-- {
		sessiontest.Hold(r.s, 1, keys...)
		r.d.FrameSimulated()
	}
	r.Step(1)
}

func (r *rig) steps(name string) float64 {
	value, _, _ := r.s.World().Behaviors().Var(r.s.World().Named(name), heap.HandleOf("steps"))
	return value.X
}

func TestABreakpointForOneAndThenForAll(t *testing.T) {
	r := newRig(t, History, "Guard")
	r.d.ToggleBreakpoint(sessiontest.GuardFile, "pace")
	r.play(60)
	r.Find("~stopped at pace")
	if r.steps("Guard") != 1 || r.steps("Sentry") < 20 || r.revealed != sessiontest.GuardFile+" pace" || !r.d.Breakpoints(sessiontest.GuardFile)["pace"] {
		t.Fatalf("steps %v and %v, revealed %q", r.steps("Guard"), r.steps("Sentry"), r.revealed)
	}
	r.Key("F8")
	r.play(9)
	if r.steps("Guard") != 2 {
		t.Errorf("a step led to %v", r.steps("Guard"))
	}
	r.Click("Guard only")
	r.Click("Stop the game")
	r.play(9)
	if r.playing || r.s.World().Frame() != 70 || r.s.World().Name(r.s.Selected()) != "Sentry" {
		t.Errorf("playing %t in frame %d", r.playing, r.s.World().Frame())
	}
	r.Click("#debugger/breakpoints/0/remove")
	r.Key("Shift+F7")
	r.play(5)
	if r.steps("Guard") != 7 {
		t.Errorf("resuming led to %v", r.steps("Guard"))
	}
}

func TestHistoryMergesFiltersAndRewinds(t *testing.T) {
	r := newRig(t, History, "")
	r.play(300)
	r.s.Select(r.s.World().Named("Guard")) // only now, and its whole past is listed
	r.Step(1)
	r.Find("~set steps to 26")
	if len(r.d.history.visibleRows) > 15 {
		t.Errorf("%d rows: %v", len(r.d.history.visibleRows), r.Items())
	}
	r.Click("→ pacing")
	if r.revealed != sessiontest.GuardFile+" wake" {
		t.Errorf("revealed %q", r.revealed)
	}
	r.Click("#debugger/filter")
	r.Type("NAP")
	r.Key("Enter")
	if r.Has("→ pacing") || !r.Has("nap") {
		t.Errorf("filtered: %v", r.Items())
	}
	r.Click("#debugger/history/0/frame")
	if r.s.World().Frame() > 2 || r.Has("succeeded") {
		t.Errorf("in frame %d: %v", r.s.World().Frame(), r.Items())
	}
	r.s.Scrub(300)
	r.Click("Clear")
	if r.Has("nap") {
		t.Error("it was not cleared")
	}
}

func TestFaults(t *testing.T) {
	r := newRig(t, Debug, "")
	r.play(1, "F")
	r.Click(interp.NotFinite)
	if r.d.PageTitles()[Debug] != "Debug · 1 fault" || r.revealed != sessiontest.HeroFile+" spin" || r.s.World().Name(r.s.Selected()) != "Hero" {
		t.Errorf("pages %v, revealed %q", r.d.PageTitles(), r.revealed)
	}
	r.Click("Clear")
	if r.Has(interp.NotFinite) {
		t.Error("it was not cleared")
	}
}

func TestPerformance(t *testing.T) {
	r := newRig(t, Performance, "")
	r.Find("~Play the game")
	r.play(plotFrames + 40)
	r.Find("~behavior budget 2 ms")
	if r.Find("2 entities").Center().Y != r.Find("guard.behavior").Center().Y {
		t.Errorf("the table is %v", r.Items())
	}
}
