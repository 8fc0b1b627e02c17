package explorer

import (
	"slices"
	"testing"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/ui/uitest"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/explore"
	"pinwheel/internal/game/explore/exploretest"
	"pinwheel/internal/game/play"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/geom"
	"pinwheel/internal/player"
	"pinwheel/internal/rawinput"
)

// A rig is an explorer with no goroutine, as in a browser.
type rig struct {
	*uitest.Driver
	t      *testing.T
	x      *Explorer
	s      *session.Session
	view   player.Viewport
	framed geom.Rect
}

func newRig(t *testing.T, store *project.Store, scene string) *rig {
	r := &rig{t: t, s: session.New(sessiontest.Load(t, store), scene, session.Options{})}
	r.view = player.Viewport{Screen: geom.XYWH(0, 0, 800, 400), World: geom.XYWH(-100, -50, 800, 400)}
	r.x = New(r.s, Host{Show: func() {}, Frame: func(area geom.Rect) { r.framed = area }, Playing: func() bool { return false }, Opened: func() {}})
	u := ui.New(nil)
	r.Driver = uitest.New(t, func(in rawinput.Snapshot) *draw.Frame {
		u.Begin(in)
		r.x.DrawPicture(u, r.view, true)
		r.x.Draw(u, geom.XYWH(0, 400, 1200, 200))
		r.x.Update()
		return u.End()
	})
	return r
}

func (r *rig) until(what string, done func() bool) {
	r.t.Helper()
	for ticks := 0; !done(); ticks++ {
		if ticks > 20_000 {
			r.t.Fatalf("never saw %s", what)
		}
		r.Step(1)
	}
}

func (r *rig) await(query string) {
	r.t.Helper()
	r.until(query, func() bool { return r.Has(query) })
}

func (r *rig) patchAt(at geom.Vec2) *explore.Patch {
	patches := r.x.pictureOf(r.x.found()).Patches
	if i := slices.IndexFunc(patches, func(p explore.Patch) bool { return p.Area.Contains(at) }); i >= 0 {
		return &patches[i]
	}
	return nil
}

// watchWayTo clicks the paint at a point of the world, and waits for an entity to arrive there.
func (r *rig) watchWayTo(name string, at geom.Vec2) {
	r.t.Helper()
	r.until("paint there", func() bool { return r.patchAt(at) != nil })
	r.Click("#explore/stop")
	patch := r.patchAt(at)
	r.ClickAt(r.view.ToScreen(at), rawinput.MouseLeft)
	r.until("the way", r.s.Rewound)
	r.until("the end of the way", func() bool { return r.x.replay == nil })
	if got := r.s.World().Locate(r.s.World().Named(name)); !patch.Area.Grow(0.001).Contains(got) || r.s.Rewound() {
		r.t.Fatalf("the way to %v ended at %v", patch.Area, got)
	}
}

func TestAnEditMakesThePictureStaleAndItThenShowsWhereThePlayerIsStuck(t *testing.T) {
	store := exploretest.Copy(t)
	r, beyond := newRig(t, store, "ledge"), geom.V(300, 92)
	sessiontest.Hold(r.s, 10, "ArrowRight")
	r.Click("#explore/start")
	r.until("the search's end", func() bool { return r.x.found().done })
	if missed := r.x.pictureOf(r.x.found()).Missed; len(missed) > 0 {
		t.Errorf("it never reached %v", missed)
	}
	if r.s.World().Frame() != 10 || r.patchAt(beyond) == nil {
		t.Fatalf("the game is at frame %d, and the far side has the paint %v", r.s.World().Frame(), r.patchAt(beyond))
	}

	sessiontest.Hold(r.s, 100, "ArrowLeft") // The game going on changes nothing.
	r.s.Load([]project.Change{exploretest.WeakenJump().Change(t, store)}, interp.Renames{})
	r.await("~Stale since your edit")
	r.await("Found no way on to Exit")
	r.await("A dead end")
	if r.patchAt(beyond) != nil {
		t.Error("the weak jump got over the wall")
	}
	r.Click("Exit")
	if !r.framed.Contains(geom.V(360, 92)) || !r.framed.Contains(geom.V(186, 92)) {
		t.Errorf("framed %v", r.framed)
	}
	r.Click("#explore/dim")
	if exit, jumper := r.x.Dimmed("assets/behaviors/exit.behavior"), r.x.Dimmed("assets/behaviors/jumper.behavior"); !exit("leave") || jumper("leap") || jumper("axis") {
		t.Error("the wrong nodes are dimmed")
	}

	r.watchWayTo("Jumper", geom.V(186, 92))
	if first, _ := r.s.Span(); first != 10 || r.Has("~Stale") {
		t.Errorf("the timeline begins at %d, and stale is %v", first, r.Has("~Stale"))
	}
	text, sameEnding, err := play.Record(r.s)
	if err != nil || !sameEnding || explore.Verify(text, r.s.Content(), store) != nil {
		t.Errorf("as a test, the way has the same ending: %v, and the error %v:\n%s", sameEnding, err, text)
	}
	r.Click("#explore/clear")
	if r.Has("Exit") || r.x.Dimmed("assets/behaviors/exit.behavior") != nil {
		t.Error("something is left")
	}
}

func TestALiveVarAndARewoundFrameAreExploredToo(t *testing.T) {
	r := newRig(t, sessiontest.Store(), "main")
	sessiontest.MissTheJump(r.s)
	r.s.Scrub(20)
	r.Click("#explore/start")
	r.s.Do(session.Action{Kind: session.SetVar, Entity: r.s.World().Named("Hero"), Name: "jump", Value: types.FloatValue(420)})
	r.await("~Stale since your edit")
	r.await("A fault")
	r.watchWayTo("Hero", geom.V(10, 24)) // Only the higher jump gets there.
	if first, _ := r.s.Span(); first != 20 {
		t.Errorf("the timeline begins at %d", first)
	}
	if scenes := r.x.found().status.Scenes; len(scenes) != 1 {
		t.Errorf("the search went on to %v, where the var is as it was", scenes)
	}
}
