package canvas

import (
	"cmp"
	"math"
	"slices"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
)

// A tie is one end of an arrow, by index.
type tie struct{ arrow, end int }

// A dock is one side of a box.
type dock struct {
	box  *box
	side ui.Side
}

func (d dock) outward() ui.Vec2 { return [...]ui.Vec2{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}}[d.side] }

func (d dock) along() ui.Vec2 { return [...]ui.Vec2{{Y: 1}, {Y: 1}, {X: 1}, {X: 1}}[d.side] }

// point is a share t of the way along the side.
func (d dock) point(t float64) ui.Vec2 {
	r := d.box.rect()
	if d.side < ui.SideTop && r.H() > 1.5*headHeight {
		r.Min.Y += headHeight - 4 // below the transition handle
	}
	return r.Center().Add(d.outward().Scale(0.5).Add(d.along().Scale(t - 0.5)).Mul(r.Size()))
}

func arrowCurve(from, to dock, start, end ui.Vec2) draw.Curve {
	reach := max(24, min(end.Sub(start).Len()*0.4, 130))
	if from.side == to.side {
		reach = max(reach, 64)
	}
	return draw.Curve{start, start.Add(from.outward().Scale(reach)), end.Add(to.outward().Scale(reach)), end}
}

// docks picks the sides between which an arrow is shortest and passes behind the fewest boxes.
func (s *scene) docks(w *wire, ties map[dock][]tie) (best [2]dock) {
	least := math.Inf(1)
	near := s.boxIndex.query(w.from.box.rect().Union(w.to.box.rect()).Grow(100), nil)
	for sides := range 16 {
		from, to := dock{w.from.box, ui.Side(sides / 4)}, dock{w.to.box, ui.Side(sides % 4)}
		if w.from == w.to && from.side != to.side {
			continue
		}
		curve := arrowCurve(from, to, from.point(0.45), to.point(0.55))
		cost, last := 0.0, curve[0]
		if from.outward() != to.outward().Scale(-1) {
			cost = 50
		}
		if w.from == w.to {
			cost += 400*float64(len(ties[from])) + 60*graph.Truth(from.side != ui.SideBottom)
		}
		if to.side == ui.SideTop || from.side == ui.SideTop {
			cost += 20 // the wire from the machine enters there
		}
		const samples = 14
		for i := 1.0; i <= samples; i++ {
			at := curve.At(i / samples)
			cost, last = cost+at.Sub(last).Len(), at
			for _, n := range near[:min(len(near), 64)] {
				if i < samples && s.boxIndex.rects[n].Grow(-1).Contains(at) {
					cost += 250
				}
			}
		}
		if cost < least {
			least, best = cost, [2]dock{from, to}
		}
	}
	return best
}

// stub reports whether an arrow applies in any state. It then comes from its
// label alone, since long arrows from the machine would cross all the others.
func (w *wire) stub() bool { return w.from.shape != card && w.from != w.to }

func stubLabel(w *wire, d dock, tip ui.Vec2) ui.Rect {
	half := w.label.size.Scale(0.5)
	return geom.Around(tip.Add(d.outward().Mul(half.Add(geom.V(22, 22)))), half)
}

// stubDock picks the side of its state where a stub has most room, by preference the top.
func (s *scene) stubDock(w *wire, ties map[dock][]tie) (best dock) {
	least := math.Inf(1)
	for rank, side := range []ui.Side{ui.SideTop, ui.SideBottom, ui.SideLeft, ui.SideRight} {
		d := dock{w.to.box, side}
		crowd := len(s.boxIndex.query(stubLabel(w, d, d.point(0.5)).Grow(6), nil))
		if cost := float64(rank + 4*len(ties[d]) + 100*crowd); cost < least {
			least, best = cost, d
		}
	}
	return best
}

// routeArrows spreads the arrows that share a side along it, in the order that keeps them from crossing.
func (s *scene) routeArrows(arrows []*wire) {
	docks, ties := make([][2]dock, len(arrows)), map[dock][]tie{}
	// Loops and stubs go last, on whichever side is left free.
	for _, last := range []bool{false, true} {
		for i, w := range arrows {
			if (w.from == w.to || w.stub()) != last {
				continue
			}
			if w.stub() {
				d := s.stubDock(w, ties)
				docks[i], ties[d] = [2]dock{d, d}, append(ties[d], tie{i, 1})
				continue
			}
			docks[i] = s.docks(w, ties)
			for end, d := range docks[i] {
				ties[d] = append(ties[d], tie{i, end})
			}
		}
	}
	points := make([][2]ui.Vec2, len(arrows))
	for d, list := range ties {
		rank := func(t tie) float64 {
			other := docks[t.arrow][1-t.end]
			nudge := float64(t.arrow) * 1e-3
			// Around a corner, the arrow that is first on one side may be last on the other.
			if d.outward().Add(other.outward()).Dot(geom.V(1, 1)) != 0 && d.side < other.side {
				nudge = -nudge
			}
			return other.point(0.5).Dot(d.along()) + nudge
		}
		slices.SortStableFunc(list, func(a, b tie) int { return cmp.Compare(rank(a), rank(b)) })
		for k, t := range list {
			share := (float64(k) + 0.75) / (float64(len(list)) + 0.5)
			if d.side == ui.SideTop && len(list) == 1 && !arrows[t.arrow].stub() {
				share = 0.5 + math.Copysign(0.2, rank(t)-d.point(0.5).X)
			}
			points[t.arrow][t.end] = d.point(share)
		}
	}
	for i, w := range arrows {
		from, to, start, end := docks[i][0], docks[i][1], points[i][0], points[i][1]
		if w.stub() {
			start = stubLabel(w, to, end).Center()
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

// placeLabel slides a label along its arrow, and if need be off it, to where it covers least.
func (s *scene) placeLabel(w *wire) {
	least, size := math.Inf(1), w.label.size
	along := []float64{0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82}
	if w.stub() {
		along = []float64{0}
	}
	const touching, farthest = 5, 8 // how many offsets keep it on the arrow, and how far off it may go
	asides := []ui.Vec2{{}, {Y: -size.Y / 2}, {Y: size.Y / 2}, {X: -size.X * 0.4}, {X: size.X * 0.4}}
	for k := 1.0; k <= farthest; k++ {
		asides = append(asides, geom.V(0, -k*size.Y), geom.V(0, k*size.Y))
	}
	var near []int
	for i, aside := range asides {
		if i >= touching && len(s.boxIndex.query(w.label.rect(), near)) == 0 {
			return
		}
		for _, t := range along {
			at := w.curve.At(t).Add(aside).Sub(size.Scale(0.5))
			at = geom.V(math.Round(at.X), math.Round(at.Y))
			r, covered := ui.Rect{Min: at, Max: at.Add(size)}.Grow(4), 0.0
			near = s.boxIndex.query(r.Grow(8), near)
			for _, n := range near {
				other := s.boxIndex.rects[n]
				if n < s.movable {
					other = other.Grow(8) // leaves space for arrowheads
				}
				if shared := r.Intersect(other); !shared.Empty() {
					covered += shared.W() * shared.H()
				}
			}
			covered += aside.Len() + 30*s.hiddenBy(r.Grow(-2), w)
			if covered < least {
				least, w.label.at, w.tether = covered, at, w.curve.At(t)
			}
			if covered == 0 {
				return
			}
		}
	}
}

// hiddenBy counts the other wires that pass through a label, which would make it unclear whose it is.
func (s *scene) hiddenBy(label ui.Rect, own *wire) (count float64) {
	near := s.wireIndex.query(label, nil)
	for _, n := range near[:min(len(near), 12)] {
		for t, w := 0.0, s.wires[n]; t <= 1 && w != own && !w.hidden; t += 1.0 / 20 {
			if label.Contains(w.curve.At(t)) {
				count++
				break
			}
		}
	}
	return count
}
