package layout

import (
	"math"
	"slices"

	"pinwheel/internal/geom"
)

// layOutFlow lays out an item with the data nodes that it reads and the flow that leaves it.
func (a *arranger) layOutFlow(root int) (g group) {
	taken, withData, rights, lefts := occupancy{}, 0, map[int]float64{}, map[int]float64{}
	var place func(i int, at geom.Vec2) (bottom float64)
	place = func(i int, at geom.Vec2) float64 {
		a.done[i], a.ideal[i] = true, geom.Vec2{}
		own := a.groupOf([]int{i})
		if i != root { // the top of a tree or a machine, on an edge
			own = a.addLevelsBelow(i, own)
		}
		whole := taken.moveBelow(own.bounds.Move(at.Sub(own.bounds.Min)), minGap)
		taken.add(whole)
		a.merge(&g, own, whole.Min.Sub(own.bounds.Min))
		r := a.rect(i, a.ideal[i])
		rights[i] = r.Max.X
		bottom, y := whole.Max.Y, r.Min.Y
		if a.hasParent[i] && a.hasControl[i] && i != root {
			y += a.items[i].EntryY + 2*minGap // under the control wire
		}
		if _, known := lefts[i]; !known {
			a.computeDataLefts(i, lefts)
		}
		for _, l := range a.links[Data][i] {
			if !a.done[l.From] && !a.hasControl[l.From] {
				y = place(l.From, geom.V(lefts[l.From], y)) + minGap
				bottom = max(bottom, y-minGap)
			}
		}
		if i == root {
			withData = len(g.members)
		}
		minY := math.Inf(-1)
		for _, l := range a.links[Control][i] {
			if !a.done[l.To] {
				y := max(minY, r.Min.Y+a.items[i].ExitY-a.items[l.To].EntryY)
				minY = place(l.To, geom.V(max(whole.Max.X+flowGap, a.minLeft(l.To, rights)), y)) + 1.5*minGap
				bottom = max(bottom, minY-1.5*minGap)
			}
		}
		return bottom
	}
	place(root, geom.Vec2{})
	g.flowCount = len(g.members) - withData
	if len(a.links[Child][root])+len(a.links[Member][root]) == 0 {
		return g
	}
	var result group
	own := a.rect(root, a.ideal[root])
	a.merge(&result, a.groupOf(g.members[:1]), geom.Vec2{})
	// The wires to its children need the space beneath it, so its data and its flow move aside.
	for k, members := range [][]int{g.members[1:withData], g.members[withData:]} {
		if len(members) == 0 {
			continue
		}
		side := a.groupOf(members)
		var by geom.Vec2
		if k == 1 {
			by.X = max(0, own.Max.X+flowGap-side.bounds.Min.X)
		}
		if !a.hasParent[root] {
			by.Y = min(0, own.Max.Y-side.bounds.Max.Y)
		}
		a.merge(&result, side, by)
	}
	return result
}

// computeDataLefts fills in lefts with the left edge of each data node that a placed item reads, so
// that each is left of all its readers.
func (a *arranger) computeDataLefts(reader int, lefts map[int]float64) {
	var order []int // sources before their readers
	var visit func(i int)
	visit = func(i int) {
		lefts[i] = a.ideal[reader].X
		for _, l := range a.links[Data][i] {
			if _, known := lefts[l.From]; !known && !a.done[l.From] && !a.hasControl[l.From] {
				visit(l.From)
			}
		}
		order = append(order, i)
	}
	visit(reader)
	for _, i := range slices.Backward(order) {
		for _, l := range a.links[Data][i] {
			if !a.done[l.From] && !a.hasControl[l.From] {
				lefts[l.From] = min(lefts[l.From], lefts[i]-dataGap-a.items[l.From].Size.X)
			}
		}
	}
}

// minLeft is the smallest x at which no data wire into an item runs right to left. rights caches
// the items' right edges.
func (a *arranger) minLeft(i int, rights map[int]float64) float64 {
	x := math.Inf(-1)
	for _, l := range a.links[Data][i] {
		if _, known := rights[l.From]; !known && !a.done[l.From] && !a.hasControl[l.From] {
			rights[l.From] = math.Inf(-1) // stops the recursion in a cycle
			rights[l.From] = a.minLeft(l.From, rights) + a.items[l.From].Size.X
		}
		if right, known := rights[l.From]; known {
			x = max(x, right+dataGap)
		}
	}
	return x
}
