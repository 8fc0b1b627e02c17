package layout

import (
	"math"
	"slices"

	"pinwheel/internal/geom"
)

// An occupancy is the rectangles placed so far, by the grid cells that they touch.
type occupancy map[[2]int][]geom.Rect

func forEachCell(r geom.Rect, visit func(cell [2]int)) {
	const size = 256
	for y := math.Floor(r.Min.Y / size); y <= r.Max.Y/size; y++ {
		for x := math.Floor(r.Min.X / size); x <= r.Max.X/size; x++ {
			visit([2]int{int(x), int(y)})
		}
	}
}

func (g occupancy) add(r geom.Rect) {
	forEachCell(r, func(cell [2]int) { g[cell] = append(g[cell], r) })
}

// moveBelow moves r down until it is at least gap away from every placed rectangle.
func (g occupancy) moveBelow(r geom.Rect, gap float64) geom.Rect {
	for {
		top, padded := r.Min.Y, r.Grow(gap-0.5)
		forEachCell(padded, func(cell [2]int) {
			for _, o := range g[cell] {
				if o.Overlaps(padded) {
					top = max(top, math.Ceil(o.Max.Y+gap))
				}
			}
		})
		if top == r.Min.Y {
			return r
		}
		r = r.Move(geom.V(0, top-r.Min.Y))
	}
}

// isFree reports whether r is at least gap away from every placed rectangle.
func (g occupancy) isFree(r geom.Rect, gap float64) bool {
	free, padded := true, r.Grow(gap-0.5)
	forEachCell(padded, func(cell [2]int) { free = free && !slices.ContainsFunc(g[cell], padded.Overlaps) })
	return free
}
