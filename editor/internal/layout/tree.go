package layout

import (
	"math"
	"slices"

	"pinwheel/internal/geom"
)

// layOutTree lays out an item and its flow, centered above its children or its states.
func (a *arranger) layOutTree(i int) group { return a.addLevelsBelow(i, a.layOutFlow(i)) }

// addLevelsBelow adds an item's children or states to its group, centered below it.
func (a *arranger) addLevelsBelow(i int, top group) group {
	var below group
	var first, last float64
	// A leaf's long flow goes below the row, so that the siblings stay close together.
	var deferred []deferredFlow
	minX := math.Inf(-1) // the right edge of the last such flow's wire
	for k, l := range a.links[Child][i] {
		if a.done[l.To] {
			continue
		}
		child := a.layOutTree(l.To)
		var flow group
		if own := len(child.members) - child.flowCount; child.flowCount > 0 && k < len(a.links[Child][i])-1 && child.bounds.Max.X-a.ideal[l.To].X > longFlow {
			child, flow = a.groupOf(child.members[:own]), a.groupOf(child.members[own:])
		}
		by := geom.V(0, -a.ideal[l.To].Y)
		if len(below.members) > 0 {
			by.X = max(a.clearance(below, child, by.Y), minX-child.bounds.Min.X)
		}
		a.merge(&below, child, by)
		if flow.members != nil {
			edge := a.rect(l.To, a.ideal[l.To]).Max.X
			deferred, minX = append(deferred, deferredFlow{flow, edge + flowGap - a.ideal[flow.members[0]].X}), edge+flowGap
		}
		last = a.centerX(l.To)
		if len(below.members) == len(child.members) {
			first = last
		}
	}
	for _, h := range slices.Backward(deferred) {
		a.merge(&below, h.group, geom.V(h.shift, below.bounds.Max.Y+2*minGap-h.bounds.Min.Y))
	}
	if len(below.members) == 0 {
		below = a.layOutMachine(i)
		if len(below.members) == 0 {
			return top
		}
		first = a.centerX(below.members[0])
		last = first
	}
	a.merge(&top, below, geom.V(a.centerX(i)-(first+last)/2, top.bounds.Max.Y+levelGap-below.bounds.Min.Y))
	return top
}

// A deferredFlow is a leaf's long flow, which is placed below the leaf's row once that is complete.
type deferredFlow struct {
	group
	shift float64 // to the right
}

func (a *arranger) centerX(i int) float64 { return a.ideal[i].X + a.items[i].Size.X/2 }

// clearance is how far right g must move to avoid its left siblings, after moving down by dy. It
// compares box by box, so a leaf can sit above a neighbor's wide lower levels.
func (a *arranger) clearance(left, g group, dy float64) float64 {
	if len(left.members)*len(g.members) > 2000 {
		return left.bounds.Max.X + childGap - g.bounds.Min.X
	}
	dx := math.Inf(-1)
	for _, i := range left.members {
		l := a.rect(i, a.ideal[i])
		for _, j := range g.members {
			// The wires that come down to a box need space too.
			if r := a.rect(j, a.ideal[j].Add(geom.V(0, dy))); l.Min.Y-levelGap < r.Max.Y+1 && r.Min.Y-levelGap < l.Max.Y+1 {
				dx = max(dx, l.Max.X+childGap-r.Min.X)
			}
		}
	}
	return dx
}
