package canvas

import (
	"math"
	"slices"

	"pinwheel/editor/internal/ui"
)

const (
	cellSize = 384
	maxCells = 256 // a rectangle that covers more cells is tested in every query instead
)

// A spatialIndex is a uniform grid that finds the rectangles overlapping an area. It knows each by
// the order in which it was added.
type spatialIndex struct {
	rects []ui.Rect
	cells map[[2]int32][]int
	large []int
}

func cellRange(r ui.Rect) (from, to [2]int32, count float64) {
	cell := func(p ui.Vec2) [2]int32 {
		return [2]int32{int32(math.Floor(p.X / cellSize)), int32(math.Floor(p.Y / cellSize))}
	}
	return cell(r.Min), cell(r.Max), (r.W()/cellSize + 1) * (r.H()/cellSize + 1)
}

func (si *spatialIndex) reset() { *si = spatialIndex{rects: si.rects[:0], cells: map[[2]int32][]int{}} }

func (si *spatialIndex) add(r ui.Rect) {
	n := len(si.rects)
	si.rects = append(si.rects, r)
	from, to, count := cellRange(r)
	if count > maxCells {
		si.large = append(si.large, n)
		return
	}
	for row := from[1]; row <= to[1]; row++ {
		for column := from[0]; column <= to[0]; column++ {
			si.cells[[2]int32{column, row}] = append(si.cells[[2]int32{column, row}], n)
		}
	}
}

// query lists the rectangles that overlap r, in the order added. It reuses the storage of found.
func (si *spatialIndex) query(r ui.Rect, found []int) []int {
	found = found[:0]
	from, to, count := cellRange(r)
	if count > float64(len(si.rects)) {
		for n := range si.rects {
			found = append(found, n)
		}
	} else {
		found = append(found, si.large...)
		for row := from[1]; row <= to[1]; row++ {
			for column := from[0]; column <= to[0]; column++ {
				found = append(found, si.cells[[2]int32{column, row}]...)
			}
		}
	}
	found = slices.DeleteFunc(found, func(n int) bool { return !si.rects[n].Overlaps(r) })
	slices.Sort(found)
	return slices.Compact(found)
}
