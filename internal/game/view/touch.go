package view

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"pinwheel/internal/game/input"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

// Touches turns fingers into input. A finger on a button that stands for an
// action holds that action's key, and the first of the others is the mouse.
// The zero value is ready.
type Touches struct {
	ids     []ebiten.TouchID
	fingers []finger

	pointing    bool // a finger is the mouse
	pointer     ebiten.TouchID
	hidesCursor bool      // the mouse has not moved since a finger was it
	at, cursor  geom.Vec2 // where each last was
}

type finger struct {
	id    ebiten.TouchID
	at    geom.Vec2 // in the view's pixels
	isNew bool
}

// Read adds this tick's touches to the input. The game is shown in area, in the window's pixels.
func (t *Touches) Read(s *input.State, w *world.World, area geom.Rect) {
	t.ids, t.fingers = ebiten.AppendTouchIDs(t.ids[:0]), t.fingers[:0]
	for _, id := range t.ids {
		x, y := ebiten.TouchPosition(id)
		t.fingers = append(t.fingers, finger{id, toView(x, y, area, w.Content().Settings.View), inpututil.TouchPressDuration(id) == 1})
	}
	t.apply(s, w.ActionAt)
}

func (t *Touches) apply(s *input.State, actionAt func(geom.Vec2) input.Keys) {
	t.pointing = t.pointing && slices.ContainsFunc(t.fingers, func(f finger) bool { return f.id == t.pointer })
	t.hidesCursor, t.cursor = t.hidesCursor && s.Mouse == t.cursor, s.Mouse
	for _, f := range t.fingers {
		keys := actionAt(f.at)
		if f.isNew && !keys.Any() && !t.pointing {
			t.pointing, t.pointer = true, f.id
		}
		if t.pointing && f.id == t.pointer {
			keys, t.at, t.hidesCursor = input.Of("MouseLeft"), f.at, true
		}
		s.Down = s.Down.Or(keys)
	}
	if t.hidesCursor {
		s.Mouse = t.at
	}
}
