package world

import (
	"cmp"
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

// A Depth is a place in the order of drawing. Clicks go by the same order, from the top.
type Depth struct {
	Layer float64
	rank  depthRank
	y     float64
	root  interp.Entity
	order int32
}

// A depthRank orders the kinds of thing within one layer.
type depthRank uint8

const (
	unsorted depthRank = iota
	sortedByY
	onScreen
)

// Compare returns a negative number if d is drawn below another.
func (d Depth) Compare(o Depth) int {
	if d.Layer != o.Layer {
		return cmp.Compare(d.Layer, o.Layer)
	}
	return cmp.Or(cmp.Compare(d.rank, o.rank), cmp.Compare(d.y, o.y), cmp.Compare(d.root, o.root), cmp.Compare(d.order, o.order))
}

// Depth returns where something of an entity's is drawn, given that thing's own layer.
func (w *World) Depth(e interp.Entity, layer float64) Depth {
	d := Depth{Layer: layer, root: e}
	if g := w.Widget(e); g != nil {
		d = Depth{Layer: g.Layer, root: g.Root, order: g.Order}
		if g.Fixed {
			d.rank = onScreen
			return d
		}
	}
	for ; e != 0; e = w.Parent(e) {
		if s := w.sprites.at(e.Slot()); s != nil && s.SortY {
			d.rank, d.y = sortedByY, w.pos[e.Slot()].Y
		}
	}
	return d
}

// ownDepth is the Depth of an entity's sprite, or else of its text.
func (w *World) ownDepth(e interp.Entity) Depth {
	layer := 0.0
	if s := w.sprites.at(e.Slot()); s != nil {
		layer = s.Layer
	} else if t := w.texts.at(e.Slot()); t != nil {
		layer = t.Layer
	}
	return w.Depth(e, layer)
}

// isInside reports whether an entity is another, or one of its descendants.
func (w *World) isInside(e, outer interp.Entity) bool {
	return e != 0 && e == outer || w.IsAncestor(outer, e)
}
