package canvas

import (
	"cmp"
	"math"
	"slices"

	"pinwheel/editor/internal/layout"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
)

// An arrowEnd is the start (0) or the end (1) of the arrow with some index.
type arrowEnd struct{ arrow, end int }

// A boxSide is one of the four sides of a box, to which arrows attach.
type boxSide struct {
	box  *box
	side ui.Side
}

func (side boxSide) outward() ui.Vec2 {
	return [...]ui.Vec2{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}}[side.side]
}

func (side boxSide) along() ui.Vec2 { return [...]ui.Vec2{{Y: 1}, {Y: 1}, {X: 1}, {X: 1}}[side.side] }

// point is the point at the fraction t of the side's length.
func (side boxSide) point(t float64) ui.Vec2 {
	r := side.box.rect()
	if side.side < ui.SideTop && r.H() > 1.5*headerHeight {
		r.Min.Y += headerHeight - 4 // below the transition handle
	}
	return r.Center().Add(side.outward().Scale(0.5).Add(side.along().Scale(t - 0.5)).Mul(r.Size()))
}

func arrowCurve(from, to boxSide, start, end ui.Vec2) draw.Curve {
	tangent := max(24, min(end.Sub(start).Len()*0.4, 130))
	if from.side == to.side {
		tangent = max(tangent, 64)
	}
	return draw.Curve{start, start.Add(from.outward().Scale(tangent)), end.Add(to.outward().Scale(tangent)), end}
}

// chooseSides picks the sides between which an arrow is shortest and passes behind the fewest boxes.
func (dg *diagram) chooseSides(w *wireView, attached map[boxSide][]arrowEnd) (best [2]boxSide) {
	bestCost := math.Inf(1)
	near := dg.boxIndex.query(w.from.box.rect().Union(w.to.box.rect()).Grow(100), nil)
	for sides := range 16 {
		from, to := boxSide{w.from.box, ui.Side(sides / 4)}, boxSide{w.to.box, ui.Side(sides % 4)}
		if w.from == w.to && from.side != to.side {
			continue
		}
		curve := arrowCurve(from, to, from.point(0.45), to.point(0.55))
		cost, last := 0.0, curve[0]
		if from.outward() != to.outward().Scale(-1) {
			cost = 50
		}
		if w.from == w.to {
			cost += 400*float64(len(attached[from])) + 60*types.Truth(from.side != ui.SideBottom)
		}
		if to.side == ui.SideTop || from.side == ui.SideTop {
			cost += 20 // the wire from the machine enters there
		}
		const samples = 14
		for i := 1.0; i <= samples; i++ {
			at := curve.At(i / samples)
			cost, last = cost+at.Sub(last).Len(), at
			for _, n := range near[:min(len(near), 64)] {
				if i < samples && dg.boxIndex.rects[n].Grow(-1).Contains(at) {
					cost += 250
				}
			}
		}
		if cost < bestCost {
			bestCost, best = cost, [2]boxSide{from, to}
		}
	}
	return best
}

// isStub reports whether a transition applies in any state. Its arrow is then a stub, which starts
// at its own label, since long arrows from the machine would cross all the others.
func (w *wireView) isStub() bool { return w.from.shape != shapeState && w.from != w.to }

func stubLabelRect(w *wireView, side boxSide, tip ui.Vec2) ui.Rect {
	half := w.label.size.Scale(0.5)
	return geom.Around(tip.Add(side.outward().Mul(half.Add(geom.V(22, 22)))), half)
}

// chooseStubSide picks the side of the target state that has the most free space for a stub,
// preferring the top.
func (dg *diagram) chooseStubSide(w *wireView, attached map[boxSide][]arrowEnd) (best boxSide) {
	bestCost := math.Inf(1)
	for rank, side := range []ui.Side{ui.SideTop, ui.SideBottom, ui.SideLeft, ui.SideRight} {
		candidate := boxSide{w.to.box, side}
		overlapped := len(dg.boxIndex.query(stubLabelRect(w, candidate, candidate.point(0.5)).Grow(6), nil))
		if cost := float64(rank + 4*len(attached[candidate]) + 100*overlapped); cost < bestCost {
			bestCost, best = cost, candidate
		}
	}
	return best
}

// routeArrows gives each transition's arrow its curve. Arrows that share a side are spread along
// it, in an order that keeps them from crossing.
func (dg *diagram) routeArrows(arrows []*wireView) {
	sides, attached := make([][2]boxSide, len(arrows)), map[boxSide][]arrowEnd{}
	// Loops and stubs go last, on whichever side is left free.
	for _, last := range []bool{false, true} {
		for i, w := range arrows {
			if (w.from == w.to || w.isStub()) != last {
				continue
			}
			if w.isStub() {
				side := dg.chooseStubSide(w, attached)
				sides[i], attached[side] = [2]boxSide{side, side}, append(attached[side], arrowEnd{i, 1})
				continue
			}
			sides[i] = dg.chooseSides(w, attached)
			for end, side := range sides[i] {
				attached[side] = append(attached[side], arrowEnd{i, end})
			}
		}
	}
	points := make([][2]ui.Vec2, len(arrows))
	for side, list := range attached {
		rank := func(ae arrowEnd) float64 {
			other := sides[ae.arrow][1-ae.end]
			nudge := float64(ae.arrow) * 1e-3
			// Around a corner, the arrow that is first on one side may be last on the other.
			if side.outward().Add(other.outward()).Dot(geom.V(1, 1)) != 0 && side.side < other.side {
				nudge = -nudge
			}
			return other.point(0.5).Dot(side.along()) + nudge
		}
		slices.SortStableFunc(list, func(a, b arrowEnd) int { return cmp.Compare(rank(a), rank(b)) })
		for k, ae := range list {
			fraction := (float64(k) + 0.75) / (float64(len(list)) + 0.5)
			if side.side == ui.SideTop && len(list) == 1 && !arrows[ae.arrow].isStub() {
				fraction = 0.5 + math.Copysign(0.2, rank(ae)-side.point(0.5).X)
			}
			points[ae.arrow][ae.end] = side.point(fraction)
		}
	}
	for i, w := range arrows {
		from, to, start, end := sides[i][0], sides[i][1], points[i][0], points[i][1]
		if w.isStub() {
			start = stubLabelRect(w, to, end).Center()
			w.curve = draw.Curve{start, start.Lerp(end, 0.3), start.Lerp(end, 0.6), end}
			continue
		}
		// A slight bend between facing sides looks like a mistake, so it is straightened.
		if off := end.Sub(start).Mul(from.along()); from.outward() == to.outward().Scale(-1) && off.Len() < 36 {
			start, end = start.Add(off.Scale(0.5)), end.Sub(off.Scale(0.5))
		}
		w.curve = arrowCurve(from, to, start, end)
	}
}

// placeLabel puts a transition's label where it covers the least, along its arrow or, failing that,
// beside it.
func (dg *diagram) placeLabel(w *wireView) {
	bestCost, size := math.Inf(1), w.label.size
	along := []float64{0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82}
	if w.isStub() {
		along = []float64{0}
	}
	const maxHeights = 8 // how far off its arrow it may go
	offsets := []ui.Vec2{{}, {Y: -size.Y / 2}, {Y: size.Y / 2}, {X: -size.X * 0.4}, {X: size.X * 0.4}, {X: -size.X / 2}, {X: size.X / 2}}
	for k := 1.0; k <= maxHeights; k++ {
		offsets = append(offsets, geom.V(0, -k*size.Y), geom.V(0, k*size.Y))
	}
	var near []int
	for _, offset := range offsets {
		for _, t := range along {
			if bestCost <= offset.Len() {
				break
			}
			at := w.curve.At(t).Add(offset).Sub(size.Scale(0.5))
			at = geom.V(math.Round(at.X), math.Round(at.Y))
			r, cost := ui.Rect{Min: at, Max: at.Add(size)}, offset.Len()
			near = dg.boxIndex.query(r.Grow(12), near)
			for _, n := range near {
				cost += dg.costOfCovering(r, n)
			}
			if cost < bestCost {
				cost += dg.costOfWiresUnder(r.Grow(2), w)
			}
			if cost < bestCost {
				bestCost, w.label.at, w.labelAnchor = cost, at, w.curve.At(t)
			}
		}
	}
}

// What it costs a label to cover something, as the distance that it would rather be from its arrow.
const (
	coveredBoxCost   = 2000.0
	coveredArrowCost = 400.0 // the label would seem to belong to it
	coveredWireCost  = 30.0
)

// costOfCovering is the cost of a label that is on or very near the nth box.
func (dg *diagram) costOfCovering(label ui.Rect, n int) (cost float64) {
	other := dg.boxIndex.rects[n]
	if other.Overlaps(label) {
		cost = coveredBoxCost
	}
	if n < dg.movable {
		other = other.Grow(8) // leaves space for arrowheads
	}
	if shared := label.Grow(4).Intersect(other); !shared.Empty() {
		cost += shared.W() * shared.H() / 4
	}
	return cost
}

// costOfWiresUnder is the cost of the wires, other than its own, that pass under a label.
func (dg *diagram) costOfWiresUnder(label ui.Rect, own *wireView) (cost float64) {
	const maxTested = 48
	near := dg.wireIndex.query(label, nil)
	for _, n := range near[:min(len(near), maxTested)] {
		switch w := dg.wires[n]; {
		case w == own || w.hidden || !passesThrough(w.curve, label):
		case w.kind == layout.Transition:
			cost += coveredArrowCost
		default:
			cost += coveredWireCost
		}
	}
	return cost
}

// passesThrough reports whether a curve enters r. It halves the curve until a part is clear of r, or tiny.
func passesThrough(c draw.Curve, r ui.Rect) bool {
	bounds := c.Bounds().Grow(0.5)
	if !bounds.Overlaps(r) {
		return false
	}
	if r.Contains(c[0]) || bounds.W()+bounds.H() < 4 {
		return true
	}
	middle, inner := c.At(0.5), c[1].Lerp(c[2], 0.5)
	first, last := c[0].Lerp(c[1], 0.5), c[2].Lerp(c[3], 0.5)
	return passesThrough(draw.Curve{c[0], first, first.Lerp(inner, 0.5), middle}, r) ||
		passesThrough(draw.Curve{middle, inner.Lerp(last, 0.5), last, c[3]}, r)
}
