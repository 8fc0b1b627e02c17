package view

import (
	"slices"

	"pinwheel/internal/game/input"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

// Touches turns fingers into input. A finger on a button that stands for an
// action holds that action's key, and the first of the others is the mouse.
type Touches struct {
	screen          *touchScreen
	click, inUseKey input.Keys

	inUse       bool // the touch screen is the device that the player used last
	pointing    bool // a finger is the mouse
	pointer     int
	hidesCursor bool      // the mouse has not moved since a finger was it
	at, cursor  geom.Vec2 // where each last was
}

type finger struct {
	id    int
	at    geom.Vec2
	isNew bool
}

// NewTouches starts to follow the touch screen.
func NewTouches() *Touches {
	screen := newTouchScreen()
	return &Touches{screen: screen, click: input.Of("MouseLeft"), inUseKey: input.Of("TouchScreen"), inUse: screen.isPrimary()}
}

// Read adds this tick's touches to the other devices' input. The game is shown in area, in the window's
// pixels. Call it in every tick, with enabled false when fingers are not for the game.
func (t *Touches) Read(s *input.State, w *world.World, area geom.Rect, enabled bool) {
	fingers := t.screen.fingers()
	if !enabled {
		fingers = nil
	}
	for i, f := range fingers {
		fingers[i].at = toView(int(f.at.X), int(f.at.Y), area, w.Content().Settings.View)
	}
	t.apply(s, fingers, w.ActionAt)
}

// apply takes fingers in the view's pixels.
func (t *Touches) apply(s *input.State, fingers []finger, actionAt func(geom.Vec2) input.Keys) {
	t.inUse = len(fingers) > 0 || t.inUse && !s.Tapped.Any()
	if t.inUse {
		s.Down = s.Down.Or(t.inUseKey)
	}
	t.pointing = t.pointing && slices.ContainsFunc(fingers, func(f finger) bool { return f.id == t.pointer && !f.isNew })
	t.hidesCursor, t.cursor = t.hidesCursor && s.Mouse == t.cursor, s.Mouse
	for _, f := range fingers {
		keys := actionAt(f.at)
		if f.isNew && !keys.Any() && !t.pointing {
			t.pointing, t.pointer = true, f.id
		}
		if t.pointing && f.id == t.pointer {
			keys, t.at, t.hidesCursor = t.click, f.at, true
		}
		s.Down = s.Down.Or(keys)
		if f.isNew {
			s.Tapped = s.Tapped.Or(keys)
		}
	}
	if t.hidesCursor {
		s.Mouse = t.at
	}
}
