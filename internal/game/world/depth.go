package world

import (
	"math"
	"slices"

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
	a, b := d.Key(), o.Key()
	return slices.Compare(a[:], b[:])
}

// A DepthKey is a Depth as numbers that sort in the same order, the first being the most significant.
type DepthKey [5]uint64

// Key converts a depth, for a radix sort.
func (d Depth) Key() DepthKey {
	// The serial number alone orders entities, and has fewer digits than the id.
	return DepthKey{orderedBits(d.Layer), uint64(d.rank), orderedBits(d.y), uint64(d.root) / interp.MaxSlots, uint64(d.order)}
}

// orderedBits is an integer that is in the same order as the number.
func orderedBits(x float64) uint64 {
	const zero = 1 << 63
	if x < 0 {
		return zero - math.Float64bits(-x)
	}
	return zero + math.Float64bits(math.Abs(x))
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
