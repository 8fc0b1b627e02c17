package timeline

import (
	"testing"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/session/sessiontest"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/wintest"
)

// peak is the top of the new trail in the picture of the game, or 0 if there is none.
func peak(w *wintest.Window, jumper ui.Vec2) int {
	picture, view := w.Screenshot(), w.Find("#gameview/picture")
	for y := int(view.Min.Y); y < int(jumper.Y); y++ {
		for x := int(jumper.X); x < int(jumper.X)+120; x++ {
			if r, g, b, _ := picture.At(x, y).RGBA(); draw.Color(r>>8<<24|g>>8<<16|b>>8<<8|0xff) == changedColor {
				return y
			}
		}
	}
	return 0
}

func TestAMissedJumpIsMendedInTheWindow(t *testing.T) {
	program := wintest.NewProgram("pinwheel")
	defer program.Close()
	w := program.Start(t, wintest.Options{
		Args: []string{"play", sessiontest.Copy(t, "../../.."), "--scene", "level1", "--edit"},
		Env:  []string{"XDG_CACHE_HOME=" + t.TempDir()},
	})
	w.Click("Player")
	w.Click("#bar/play")
	w.Hold("Right")
	w.Step(42)
	w.Hold("Space")
	w.Step(12)
	w.Release("Space")
	w.Step(33)
	w.Release("Right")
	w.Step(32)
	rail := w.Find("#inspector/entity/Player")
	if _, hurt := w.Items().In(rail).Find("hurt"); !hurt {
		t.Fatalf("the jump was not missed: %v", w.Items())
	}

	bar := w.Find("#timeline/bar").Grow(-4)
	w.Drag(bar.Center(), geom.V(bar.Min.X+bar.W()*45/minSpan, bar.Center().Y))
	w.Find("~frame 45 ")
	w.Await("As you played")
	from, speed := w.At("#gameview/picture").Sub(geom.V(40, 0)), w.At("#inspector/vars/var/jump_speed/value")
	if peak(w, from) != 0 {
		t.Fatal("there is a new trail before any change")
	}
	w.Move(speed)
	w.Down(rawinput.MouseLeft)
	w.Move(speed.Add(geom.V(40, 0)))
	w.Await("With your change")
	low := peak(w, from)
	w.Move(speed.Add(geom.V(80, 0)))
	for tries := 0; peak(w, from) >= low; tries++ {
		w.Step(10)
		if tries == 40 {
			t.Fatalf("the trail's top stays at %d while the value is dragged", low)
		}
	}
	w.Up(rawinput.MouseLeft)

	w.Click("Play on")
	w.Find("Replaying your input; press a key to take over")
	w.Step(70)
	if _, landed := w.Items().In(rail).Find("grounded"); !landed {
		t.Fatalf("the jump was not made: %v", w.Items())
	}
	w.Find("~Replaying")
	w.Key("Left")
	if w.Has("~Replaying") {
		t.Error("a key did not take over")
	}
}
