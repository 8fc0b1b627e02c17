package world

import (
	"math"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/geom"
)

// Bounds returns roughly what a living entity covers in the world. It goes by
// the first that the entity has of a box, a sprite, a collider, a text and a map.
func (w *World) Bounds(e interp.Entity) geom.Rect {
	slot := e.Slot()
	if g := w.Widget(e); g != nil && g.Boxed {
		box, _ := g.Placement(w, e, w.View())
		return box
	}
	if s := w.sprites.at(slot); s != nil {
		center, half := s.Placement(w, e, w.View())
		return geom.Around(center, geom.V(math.Abs(half.X), math.Abs(half.Y)))
	}
	if shape, ok := w.Collider(e); ok {
		return shape.Bounds()
	}
	if t := w.texts.at(slot); t != nil {
		return t.bounds(w, e)
	}
	if m := w.MapOf(e); m != nil {
		return m.Bounds.Move(w.pos[slot])
	}
	return geom.Around(w.pos[slot], geom.V(4, 4))
}
