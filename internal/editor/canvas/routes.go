package canvas

import (
	"cmp"
	"math"
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/editor/doc"
	"pinwheel/internal/editor/layout"
	"pinwheel/internal/editor/ui"
	"pinwheel/internal/geom"
)

// A wire is a link as drawn, or a transition's arrow.
type wire struct {
	doc.Link
	kind       layout.Kind
	from, to   *part
	start, end ui.Vec2 // relative to their boxes
	curve      ui.Curve
	color      ui.Color // of data
	order      int      // from 1, if its port has several edges or it leads to a state
	label      *box     // a transition's
	hidden     bool     // it only tells the layout which machine a state is in
}

func (s *scene) addTransitions(p *part) {
	if p.key == s.page && s.doc.Is(p.key, vm.State) {
		return
	}
	for _, key := range s.doc.Listed(p.key, graph.Transitions) {
		if s.parts[key] != nil {
			continue
		}
		// One that leads nowhere loops back, where it can be seen and mended.
		to := s.parts[s.doc.Node(key).Text("to")]
		if to == nil || to.shape != card {
			to = p
		}
		s.wires = append(s.wires, &wire{kind: layout.Transition, from: p, to: to, label: s.buildPill(key)})
	}
}

func (s *scene) connect() {
	d, entered := s.doc, map[*part]bool{}
	for _, w := range s.wires {
		entered[w.to] = entered[w.to] || w.from != w.to
	}
	for _, b := range s.boxes {
		for _, p := range b.parts {
			s.connectFlow(p)
			list, kind := d.ListBelow(p.key), layout.Child
			if list == graph.States {
				kind = layout.Member
			}
			for i, key := range d.Listed(p.key, list) {
				w := s.link(kind, doc.End{Node: p.key, Side: doc.Below}, doc.End{Node: key, Side: doc.Above})
				if w != nil && kind == layout.Member {
					w.order, w.hidden = i+1, i > 0 && entered[w.to]
				}
			}
		}
	}
}

func (s *scene) connectFlow(p *part) {
	d := s.doc
	for _, port := range slices.Concat([]string{graph.DefaultPort}, otherPorts(d.Edges(p.key))) {
		edges := slices.DeleteFunc(slices.Clone(d.Edges(p.key)), func(e graph.Edge) bool { return e.Port() != port })
		for i, e := range edges {
			w := s.link(layout.Control, doc.End{Node: p.key, Side: doc.Port, Name: port}, doc.End{Node: e.To.ID, Side: doc.Enter})
			if w != nil && len(edges) > 1 {
				w.order = i + 1
			}
		}
	}
	in, _ := d.Pins(p.key)
	bindings := slices.Clone(p.node.In)
	slices.SortStableFunc(bindings, func(a, b graph.Binding) int { return in.Index(a.Pin) - in.Index(b.Pin) })
	for _, b := range bindings {
		if w := s.link(layout.Data, d.Source(&b), doc.End{Node: p.key, Side: doc.Input, Name: b.Pin}); w != nil {
			w.color = ui.Failure
			if t, ok := d.TypeOf(w.From); ok {
				w.color = TypeColor(t)
			}
		}
	}
}

// otherPorts lists the named ports that edges leave, in the order of their pins: then before else.
func otherPorts(edges []graph.Edge) (ports []string) {
	for _, e := range edges {
		if e.Port() != graph.DefaultPort && !slices.Contains(ports, e.Out) {
			ports = append(ports, e.Out)
		}
	}
	slices.SortFunc(ports, func(a, b string) int { return cmp.Compare(b, a) })
	return ports
}

// link adds a wire if both its nodes are on the page.
func (s *scene) link(kind layout.Kind, from, to doc.End) *wire {
	w := &wire{Link: doc.Link{From: from, To: to}, kind: kind, from: s.parts[from.Node], to: s.parts[to.Node]}
	if w.from == nil || w.to == nil {
		return nil
	}
	w.start, w.end = w.from.plug(from), w.to.plug(to)
	s.wires = append(s.wires, w)
	return w
}

// plug marks an end as wired and says where it is. One with no pin is on the side where it would be.
func (p *part) plug(e doc.End) ui.Vec2 {
	if i := slices.IndexFunc(p.pins, func(pin pin) bool { return pin.End == e }); i >= 0 {
		p.pins[i].wired = true
		return p.pins[i].at
	}
	y := p.rect.Min.Y + min(p.rect.H(), headHeight)/2
	switch e.Side {
	case doc.Above:
		return geom.V(p.box.size.X/2, 0)
	case doc.Below:
		return geom.V(p.box.size.X/2, p.box.size.Y)
	case doc.Input, doc.Enter:
		return geom.V(0, y)
	}
	return geom.V(p.box.size.X, y)
}

func curveBetween(side doc.Side, from, to ui.Vec2) ui.Curve {
	if side < doc.Below {
		return ui.WireAcross(from, to)
	}
	// A wide tree's wires must not dip into the level below.
	reach := geom.V(0, max(18, min(math.Abs(to.Y-from.Y)*0.6, 120)))
	return ui.Curve{from, from.Add(reach), to.Sub(reach), to}
}

// route shapes the wires, places the labels and indexes it all, after boxes have moved.
func (s *scene) route() {
	s.boxIndex.reset()
	s.wireIndex.reset()
	for _, b := range s.boxes[:s.movable] {
		s.boxIndex.add(b.rect())
	}
	arrows := s.wires[:len(s.boxes)-s.movable]
	s.routeArrows(arrows)
	for _, w := range arrows {
		s.placeLabel(w)
		s.boxIndex.add(w.label.rect())
	}
	for _, w := range s.wires {
		if w.kind != layout.Transition {
			w.curve = curveBetween(w.From.Side, w.from.box.at.Add(w.start), w.to.box.at.Add(w.end))
		}
		s.wireIndex.add(w.curve.Bounds().Grow(8))
	}
}

// A dock is one side of a box.
type dock struct {
	box  *box
	side ui.Side
}

func (d dock) outward() ui.Vec2 { return [...]ui.Vec2{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}}[d.side] }
func (d dock) along() ui.Vec2   { return [...]ui.Vec2{{Y: 1}, {Y: 1}, {X: 1}, {X: 1}}[d.side] }

// point is a share t of the way along the side.
func (d dock) point(t float64) ui.Vec2 {
	return d.box.rect().Center().Add(d.outward().Scale(0.5).Add(d.along().Scale(t - 0.5)).Mul(d.box.size))
}

func arrowCurve(from, to dock, start, end ui.Vec2) ui.Curve {
	reach := max(24, min(end.Sub(start).Len()*0.4, 130))
	if from.side == to.side {
		reach = max(reach, 64)
	}
	return ui.Curve{start, start.Add(from.outward().Scale(reach)), end.Add(to.outward().Scale(reach)), end}
}

// docks picks the sides between which an arrow is shortest and passes behind the fewest boxes.
func (s *scene) docks(w *wire) (best [2]dock) {
	least := math.Inf(1)
	near := s.boxIndex.query(w.from.box.rect().Union(w.to.box.rect()).Grow(100), nil)
	for sides := range 16 {
		from, to := dock{w.from.box, ui.Side(sides / 4)}, dock{w.to.box, ui.Side(sides % 4)}
		if w.from == w.to && (from.side != to.side || from.side < ui.SideTop) || w.from.shape != card && from.side == ui.SideBottom && w.from != w.to {
			continue
		}
		curve := arrowCurve(from, to, from.point(0.45), to.point(0.55))
		cost, last := 0.0, curve[0]
		if from.outward() != to.outward().Scale(-1) {
			cost = 50
		}
		if to.side == ui.SideTop || from.side == ui.SideTop {
			cost += 20 // the machine's own wire comes in there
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

// routeArrows spreads the arrows that share a side along it, in the order that keeps them from crossing.
func (s *scene) routeArrows(arrows []*wire) {
	type tie struct{ arrow, end int }
	docks, ties := make([][2]dock, len(arrows)), map[dock][]tie{}
	for i, w := range arrows {
		docks[i] = s.docks(w)
		for end, d := range docks[i] {
			ties[d] = append(ties[d], tie{i, end})
		}
	}
	points := make([][2]ui.Vec2, len(arrows))
	for d, list := range ties {
		rank := func(t tie) float64 {
			other := docks[t.arrow][1-t.end]
			nudge := float64(t.arrow) * 1e-3
			// Round a corner, the arrow that is first on one side may be last on the other.
			if d.outward().Add(other.outward()).Dot(geom.V(1, 1)) != 0 && d.side < other.side {
				nudge = -nudge
			}
			return other.point(0.5).Dot(d.along()) + nudge
		}
		slices.SortStableFunc(list, func(a, b tie) int { return cmp.Compare(rank(a), rank(b)) })
		for k, t := range list {
			share := (float64(k) + 0.75) / (float64(len(list)) + 0.5)
			if d.side == ui.SideTop && len(list) == 1 {
				share = 0.5 + math.Copysign(0.2, rank(t)-d.point(0.5).X)
			}
			points[t.arrow][t.end] = d.point(share)
		}
	}
	for i, w := range arrows {
		from, to, start, end := docks[i][0], docks[i][1], points[i][0], points[i][1]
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
	var near []int
	for _, aside := range []ui.Vec2{{}, {Y: -size.Y / 2}, {Y: size.Y / 2}, {X: -size.X * 0.4}, {X: size.X * 0.4}} {
		for _, t := range []float64{0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82} {
			at := w.curve.At(t).Add(aside).Sub(size.Scale(0.5))
			at = geom.V(math.Round(at.X), math.Round(at.Y))
			r, covered := ui.Rect{Min: at, Max: at.Add(size)}.Grow(4), 0.0
			near = s.boxIndex.query(r.Grow(8), near)
			for _, n := range near {
				other := s.boxIndex.rects[n]
				if n < s.movable {
					other = other.Grow(8) // the arrowhead
				}
				if shared := r.Intersect(other); !shared.Empty() {
					covered += shared.W() * shared.H()
				}
			}
			if covered < least {
				least, w.label.at = covered, at
			}
			if covered == 0 {
				return
			}
		}
	}
}
