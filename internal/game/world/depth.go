package world

import (
	"cmp"

	"pinwheel/internal/behavior/interp"
)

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
