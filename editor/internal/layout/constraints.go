package layout

import (
	"math"
	"slices"

	"pinwheel/internal/geom"
)

// applyConstraints returns the final positions. Fixed and Preferred items go first, then their free
// neighbors beside them, and then the rest below everything.
func (a *arranger) applyConstraints(obstacles []geom.Rect) []geom.Vec2 {
	final, placed, taken := make([]geom.Vec2, len(a.items)), make([]bool, len(a.items)), occupancy{}
	var queue []int
	var bounds geom.Rect
	put := func(i int, at geom.Vec2) {
		r := a.rect(i, geom.V(math.Round(at.X), math.Round(at.Y)))
		if a.items[i].Constraint != Fixed {
			r = taken.moveBelow(r, minGap-2)
		}
		taken.add(r)
		if len(queue) == 0 {
			bounds = r
		}
		final[i], placed[i], queue, bounds = r.Min, true, append(queue, i), bounds.Union(r)
	}
	for _, constraint := range []Constraint{Fixed, Preferred} {
		for i, it := range a.items {
			if it.Constraint == constraint {
				put(i, it.At)
			}
		}
	}
	for k := 0; k < len(queue); k++ {
		i := queue[k]
		for _, j := range a.neighbors[i] {
			if !placed[j] {
				put(j, a.positionBeside(j, i, final, placed))
			}
		}
	}
	for k, r := range obstacles {
		if k == 0 && len(queue) == 0 {
			bounds = r
		}
		bounds = bounds.Union(r)
	}
	top := math.Inf(1)
	for i := range a.items {
		if !placed[i] {
			top = min(top, a.ideal[i].Y)
		}
	}
	var origin geom.Vec2
	if len(queue)+len(obstacles) > 0 {
		origin = geom.V(bounds.Min.X, bounds.Max.Y+groupGap-top)
	}
	for i := range a.items {
		if !placed[i] {
			put(i, origin.Add(a.ideal[i]))
		}
	}
	a.pullDataToReaders(final, taken)
	return final
}

// positionBeside is where a free item goes, given a neighbor that is already placed. A child goes
// after its previous sibling, wherever that is.
func (a *arranger) positionBeside(item, neighbor int, final []geom.Vec2, placed []bool) geom.Vec2 {
	children := a.links[Child][neighbor]
	if k := slices.IndexFunc(children, func(l Link) bool { return l.To == item }); k > 0 && placed[children[k-1].To] {
		neighbor = children[k-1].To
		if a.items[neighbor].Constraint != Free {
			return final[neighbor].Add(geom.V(a.items[neighbor].Size.X+childGap, 0))
		}
	}
	return final[neighbor].Add(a.ideal[item].Sub(a.ideal[neighbor]))
}
