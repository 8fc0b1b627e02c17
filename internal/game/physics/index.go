package physics

import (
	"math"
	"slices"

	"pinwheel/internal/geom"
)

// A ShapeIndex finds the shapes that may overlap an area. It keeps their
// centers in a Grid, and shapes much larger than most in a coarser index.
type ShapeIndex struct {
	grid      Grid
	maxExtent float64 // of the small shapes
	minCore   float64 // of the small shapes; see Shape.core
	small     []Point
	large     []int32
	coarse    *ShapeIndex
}

// Build indexes shapes[i] for each i in which.
func (x *ShapeIndex) Build(shapes []Shape, which []int32) {
	x.large = x.large[:0]
	var sizes [maxSampleSize]float64
	count := sampleSize(len(which))
	for i := 0; i < count && len(which) > 0; i++ {
		sizes[i] = shapes[which[i*len(which)/count]].reach()
	}
	slices.Sort(sizes[:count])
	limit := 2 * sizes[count*3/4]
	x.listSmall(shapes, which, limit)
	if len(x.small) < len(which) {
		for _, i := range which {
			if shapes[i].reach() > limit {
				x.large = append(x.large, i)
			}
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

// listSmall lists and measures the shapes whose reach is not over a limit. Its loop has no call, and so stays in registers.
func (x *ShapeIndex) listSmall(shapes []Shape, which []int32, limit float64) {
	small, count := resized(x.small, len(which)), 0
	maxExtent, minCore := 0.0, math.Inf(1)
	for _, i := range which {
		shape := &shapes[i]
		extent := shape.reach()
		if extent > limit {
			continue
		}
		small[count] = Point{shape.Center, int64(i)}
		count++
		if extent > maxExtent {
			maxExtent = extent
		}
		if core := shape.core(); core < minCore {
			minCore = core
		}
	}
	x.small, x.maxExtent, x.minCore = small[:count], maxExtent, minCore
}

// reach returns half the side of a square around the shape. It does without the built-in max, which is slow on floats.
func (s *Shape) reach() float64 {
	if s.Half.X > s.Half.Y {
		return s.Half.X + s.Radius
	}
	return s.Half.Y + s.Radius
}

// core returns half the side of a square, around the shape's center, that lies inside it.
func (s *Shape) core() float64 {
	switch {
	case s.Polygon != nil:
		return math.Inf(-1) // Its center may be outside it.
	case s.Radius > 0:
		return float64(0.7 * s.Radius) // just under 1/√2
	case s.Half.X < s.Half.Y:
		return s.Half.X
	}
	return s.Half.Y
}

// coarser returns the index of the large shapes, or nil if there are none.
func (x *ShapeIndex) coarser() *ShapeIndex {
	if len(x.large) == 0 {
		return nil
	}
	return x.coarse
}

// Near appends the indexes of the shapes that may touch an area, in no particular order.
func (x *ShapeIndex) Near(area geom.Rect, into []int32) []int32 {
	into = x.grid.within(area.Grow(x.maxExtent+2*Skin), into)
	if len(x.large) > 0 {
		return x.coarse.Near(area, into)
	}
	return into
}
