package editor

import (
	"testing"

	"pinwheel/internal/game/explore/exploretest"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

func TestExploreRunsBesideTheGameAndAClickOnItsPaintShowsTheWay(t *testing.T) {
	r := newRig(t)
	r.startWith(exploretest.Copy(t, exploretest.WeakenJump()), "ledge")
	r.Key("Ctrl+E")
	r.await("~Finished, with")
	if !r.e.playing() || r.world().Frame() < 2 {
		t.Fatal("the game did not go on meanwhile")
	}
	r.Click("#explore/level")
	r.Step(2)
	r.Find("Found no way on to Exit")

	// With the panel hidden, a click is the game's.
	spot, before := geom.V(186, 92), r.world()
	r.Key("Ctrl+J")
	r.ClickAt(r.e.game.view.ToScreen(spot), rawinput.MouseLeft)
	r.Key("Ctrl+J")
	r.Step(2)
	if r.world() != before {
		t.Fatal("the game was replaced")
	}
	r.ClickAt(r.e.game.view.ToScreen(spot), rawinput.MouseLeft)
	for ticks := 0; ticks < 5000 && (r.world() == before || r.e.session.Rewound()); ticks++ {
		r.Step(1)
	}
	if at := r.place("Jumper"); at.Sub(spot).Len() > 16 || r.e.playing() {
		t.Errorf("the way ended at %v, and playing is %v", at, r.e.playing())
	}
}
