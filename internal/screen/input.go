package screen

import (
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

// Input is this tick's input. Call it once in each Update.
func (s *Screen) Input() rawinput.Snapshot {
	s.tick++
	in := rawinput.Snapshot{
		Tick:  s.tick,
		Size:  s.size.Scale(1 / s.scale),
		Scale: s.scale,
		Mouse: geom.V(ebiten.CursorPositionF()).Scale(1 / s.scale),
		Wheel: geom.V(ebiten.Wheel()),

		Dropped: droppedFiles(ebiten.DroppedFiles()),
	}
	if runtime.GOOS == "js" {
		in.Wheel = in.Wheel.Scale(0.01) // Browsers count pixels.
	}
	for i, b := range [...]ebiten.MouseButton{ebiten.MouseButtonLeft, ebiten.MouseButtonRight, ebiten.MouseButtonMiddle} {
		in.Buttons[i] = s.buttons[i].next(ebiten.IsMouseButtonPressed(b), inpututil.IsMouseButtonJustPressed(b))
	}
	s.keys.read(&in)
	return in
}

// button turns a mouse button into presses and releases that alternate, even when several share a tick.
type button struct {
	down         bool
	pressPending bool // a press came while the button was down, and is reported after the release
}

func (b *button) next(held, justPressed bool) rawinput.ButtonState {
	if b.down && justPressed {
		b.down, b.pressPending = false, true
		return rawinput.ButtonState{Released: true}
	}
	pressed := justPressed || b.pressPending
	state := rawinput.ButtonState{Down: held && (b.down || pressed), Pressed: pressed, Released: !held && (b.down || pressed)}
	b.down, b.pressPending = state.Down, b.pressPending && justPressed
	return state
}
