package world

import (
	"math"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/geom"
)

// A Widget is what layout has worked out for an entity that has a box or is inside one.
type Widget struct {
	Root  interp.Entity // the outermost box
	Order int32         // its place among the root's descendants, parents first
	Layer float64       // the root's

	Size      geom.Vec2 // before scaling. Its center is the entity's position
	Padding   geom.Vec2
	WrapWidth float64 // the room for its text
	Opacity   float64 // its own, times its ancestors'

	Fixed    bool // it is on the screen
	Arranged bool // its position comes from an anchor or a layout
	Boxed    bool // its text goes in its rectangle, not at its position
}

type widgetColumns struct {
	widgets table[Widget]
}

// Widget returns nil for an entity that is no part of the interface. The caller must not change the result.
func (c *widgetColumns) Widget(e interp.Entity) *Widget { return c.widgets.at(e.Slot()) }

// Placement returns the rectangle that an entity's widget covers in the world
// under a camera, and the size there of one of its own pixels.
func (g *Widget) Placement(w *World, e interp.Entity, camera geom.Rect) (box geom.Rect, zoom float64) {
	center, zoom := w.pos[e.Slot()], 1.0
	if g.Fixed {
		center, zoom = w.screenToWorld(center, camera)
	}
	stretch := absolute(w.scales[e.Slot()]).Scale(zoom)
	return geom.Around(center, g.Size.Mul(stretch).Scale(0.5)), stretch.Y
}

func absolute(v geom.Vec2) geom.Vec2 { return geom.V(math.Abs(v.X), math.Abs(v.Y)) }

// inFixedBox reports whether an entity is on the screen because of a box.
func (w *World) inFixedBox(e interp.Entity) bool {
	g := w.Widget(e)
	return g != nil && g.Fixed
}
