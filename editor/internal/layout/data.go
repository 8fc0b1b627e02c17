package layout

import (
	"cmp"
	"math"
	"slices"

	"pinwheel/internal/geom"
)

// maxDataGap is how far a data node may be from the nearest of its readers.
const maxDataGap = 160.0

// pullDataToReaders moves each free data node that is far from all its readers to a free spot
// beside one of them. It gets that far when its readers are in different parts of the page.
func (a *arranger) pullDataToReaders(final []geom.Vec2, taken occupancy) {
	readers := make([][]int, len(a.items))
	for _, links := range a.links[Data] {
		for _, l := range links {
			readers[l.From] = append(readers[l.From], l.To)
		}
	}
	visited, moved := make([]bool, len(a.items)), make([]bool, len(a.items))
	var pull func(i int)
	pull = func(i int) {
		if visited[i] || len(readers[i]) == 0 || a.hasControl[i] || a.items[i].Constraint != Free {
			return
		}
		visited[i] = true
		r, rects := a.rect(i, final[i]), make([]geom.Rect, len(readers[i]))
		near, overtaken := false, false
		for k, reader := range readers[i] {
			pull(reader)
			rects[k] = a.rect(reader, final[reader])
			near = near || gapBetween(r, rects[k]) <= maxDataGap
			overtaken = overtaken || moved[reader] && rects[k].Min.X <= r.Max.X
		}
		if near && !overtaken {
			return
		}
		if spot, isNear := spotLeftOf(rects, r.Size(), taken); isNear || overtaken {
			taken.add(spot)
			final[i], moved[i] = spot.Min, true
		}
	}
	for i := range a.items {
		pull(i)
	}
}

// spotLeftOf finds a free spot from which the wires to some readers all run left to right, and
// reports whether that is near the leftmost of them.
func spotLeftOf(readers []geom.Rect, size geom.Vec2, taken occupancy) (best geom.Rect, isNear bool) {
	const steps, step = 12, 24.0
	reader := slices.MinFunc(readers, func(a, b geom.Rect) int { return cmp.Compare(a.Min.X, b.Min.X) })
	beside, shortest := geom.V(math.Round(reader.Min.X-dataGap-size.X), reader.Min.Y), math.Inf(1)
	for across := range steps {
		for down := -steps; down <= steps; down++ {
			by := geom.V(-float64(across), float64(down)).Scale(step)
			spot := geom.Rect{Min: beside, Max: beside.Add(size)}.Move(by)
			if by.Len() < shortest && taken.isFree(spot, minGap-2) {
				best, shortest, isNear = spot, by.Len(), true
			}
		}
	}
	if !isNear {
		best = taken.moveBelow(geom.Rect{Min: beside, Max: beside.Add(size)}, minGap)
	}
	return best, isNear
}

// gapBetween is the shortest distance between two rectangles.
func gapBetween(a, b geom.Rect) float64 {
	return geom.V(max(0, a.Min.X-b.Max.X, b.Min.X-a.Max.X), max(0, a.Min.Y-b.Max.Y, b.Min.Y-a.Max.Y)).Len()
}

// shiftPastSources is how far right a group must move for the wires from the packed data nodes that
// it reads to run left to right. It is minus infinity if there are none.
func (a *arranger) shiftPastSources(g group, packed []bool) float64 {
	shift := math.Inf(-1)
	for _, i := range g.members {
		for _, l := range a.links[Data][i] {
			if packed[l.From] && !a.hasControl[l.From] {
				shift = max(shift, a.rect(l.From, a.ideal[l.From]).Max.X+dataGap-a.ideal[i].X)
			}
		}
	}
	return shift
}
