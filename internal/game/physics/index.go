package physics

import (
	"slices"

	"pinwheel/internal/geom"
)

// A ShapeIndex finds the shapes that may overlap an area. It keeps their
// centers in a Grid, and shapes much larger than most in a coarser index.
type ShapeIndex struct {
	grid      Grid
	maxExtent float64 // of the small shapes
	small     []Point
	large     []int32
	coarse    *ShapeIndex
}

// Build indexes shapes[i] for each i in which.
func (x *ShapeIndex) Build(shapes []Shape, which []int32) {
	x.small, x.large, x.maxExtent = x.small[:0], x.large[:0], 0
	extentOf := func(i int32) float64 { return max(shapes[i].Half.X, shapes[i].Half.Y) + shapes[i].Radius }
	var sizes [maxSampleSize]float64
	count := sampleSize(len(which))
	for i := 0; i < count && len(which) > 0; i++ {
		sizes[i] = extentOf(which[i*len(which)/count])
	}
	slices.Sort(sizes[:count])
	for _, i := range which {
		if extent := extentOf(i); extent > 2*sizes[count*3/4] {
			x.large = append(x.large, i)
		} else {
			x.small, x.maxExtent = append(x.small, Point{shapes[i].Center, int64(i)}), max(x.maxExtent, extent)
		}
	}
	x.grid.Build(x.small, 2*x.maxExtent)
	if len(x.large) > 0 {
		if x.coarse == nil {
			x.coarse = &ShapeIndex{}
		}
		x.coarse.Build(shapes, x.large)
	}
}

// Neighbors lists, for each of some shapes, the others that may touch it.
type Neighbors struct {
	spans [][2]int32 // by shape: its start and end in list
	list  []int32
}

// Of returns the neighbors of a shape that was wanted, in no particular order.
func (n *Neighbors) Of(shape int) []int32 { return n.list[n.spans[shape][0]:n.spans[shape][1]] }

// Count returns how many neighbors there are in all.
func (n *Neighbors) Count() int { return len(n.list) }

// FindNeighbors finds the neighbors of each indexed shape i for which wanted[i]
// is set. It returns false as soon as it has found more than limit in all.
//
// It visits the shapes cell by cell, so the cells that it reads stay in the
// processor's cache. In a large world that is several times faster than Near.
func (x *ShapeIndex) FindNeighbors(wanted []bool, limit int, into *Neighbors) bool {
	into.spans, into.list = slices.Grow(into.spans[:0], len(wanted))[:len(wanted)], into.list[:0]
	clear(into.spans) // A shape that is wanted and not indexed has no neighbors.
	for level := x; ; level = level.coarse {
		for _, p := range level.grid.Points {
			if !wanted[p.ID] {
				continue
			}
			first := len(into.list)
			into.list = x.Near(geom.Around(p.At, geom.V(level.maxExtent, level.maxExtent)), into.list)
			if self := slices.Index(into.list[first:], int32(p.ID)); self >= 0 {
				into.list[first+self] = into.list[len(into.list)-1]
				into.list = into.list[:len(into.list)-1]
			}
			into.spans[p.ID] = [2]int32{int32(first), int32(len(into.list))}
			if len(into.list) > limit {
				return false
			}
		}
		if len(level.large) == 0 {
			return true
		}
	}
}

// Near appends the indexes of the shapes that may touch an area, in no particular order.
func (x *ShapeIndex) Near(area geom.Rect, into []int32) []int32 {
	into = x.grid.within(area.Grow(x.maxExtent+2*Skin), into)
	if len(x.large) > 0 {
		return x.coarse.Near(area, into)
	}
	return into
}
