package canvas

import (
	"math"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/layout"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// A wire is a link as drawn, or a transition's arrow.
type wire struct {
	doc.Link
	kind       layout.Kind
	from, to   *part
	start, end ui.Vec2 // relative to their boxes
	curve      draw.Curve
	color      draw.Color // of data
	order      int        // from 1, if its port has several edges or it leads to a state
	label      *box       // a transition's
	tether     ui.Vec2    // the point of the curve that the label belongs to
	hidden     bool       // it only tells the layout which machine a state is in
}

// spliceable reports whether a node can be inserted into the middle of the wire.
func (w *wire) spliceable() bool { return w.kind != layout.Member && w.kind != layout.Transition }

func (s *scene) addTransitions(p *part) {
	if p.key == s.page && s.doc.Is(p.key, vm.State) {
		return
	}
	for _, key := range s.doc.Listed(p.key, graph.Transitions) {
		if s.parts[key] != nil {
			continue
		}
		// A transition with no valid target is drawn as a loop, so that the user can see and fix it.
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
	for _, port := range s.controlPorts(p.key) {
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
		w := s.link(layout.Data, d.Source(&b), doc.End{Node: p.key, Side: doc.Input, Name: b.Pin})
		if w != nil {
			w.color = theme.Failure
			if t, ok := d.TypeOf(w.From); ok {
				w.color = valueui.Of(t).Color
			}
		}
	}
}

// controlPorts lists a node's ports as its op declares them, and then any others that the file's edges name.
func (s *scene) controlPorts(key string) (ports []string) {
	for _, e := range s.doc.Ends(key, doc.Port) {
		ports = append(ports, e.Name)
	}
	for _, e := range s.doc.Edges(key) {
		if !slices.Contains(ports, e.Port()) {
			ports = append(ports, e.Port())
		}
	}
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

func curveBetween(side doc.Side, from, to ui.Vec2) draw.Curve {
	if !side.IsVertical() {
		return draw.WireAcross(from, to)
	}
	// A wide tree's wires must not dip into the level below.
	reach := geom.V(0, max(18, min(math.Abs(to.Y-from.Y)*0.6, 120)))
	return draw.Curve{from, from.Add(reach), to.Sub(reach), to}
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
	for _, w := range s.wires {
		if w.kind != layout.Transition {
			w.curve = curveBetween(w.From.Side, w.from.box.at.Add(w.start), w.to.box.at.Add(w.end))
		}
		if w.kind == layout.Data && s.movable <= mostRouted {
			s.sag(w)
		}
		s.wireIndex.add(w.curve.Bounds().Grow(8))
	}
	for _, w := range arrows {
		s.placeLabel(w)
		s.boxIndex.add(w.label.rect())
	}
	s.outline = outlineOf(s)
}

// mostRouted is the most boxes on a page whose wires look for a way round them, since that is redone in each frame of a drag.
const mostRouted = 200

// sag bows a long data wire round the nodes in its way, so that it does not seem to end at one of them.
func (s *scene) sag(w *wire) {
	const samples, shortest, lead = 40, 160, 70
	from, to := w.curve[0], w.curve[3]
	if to.X-from.X < shortest {
		return
	}
	var near []int
	hidden := func(c draw.Curve) (count int) {
		for i := 1; i < samples; i++ {
			near = s.boxIndex.query(geom.Around(c.At(float64(i)/samples), geom.V(3, 3)), near)
			if slices.ContainsFunc(near, func(n int) bool { return s.boxes[n] != w.from.box && s.boxes[n] != w.to.box }) {
				count++
			}
		}
		return count
	}
	least := hidden(w.curve)
	for _, depth := range []float64{50, -50, 110, -110, 180, -180, 280, -280} {
		if least <= 1 {
			return
		}
		bowed := draw.Curve{from, from.Add(geom.V(lead, depth)), to.Add(geom.V(-lead, depth)), to}
		if count := hidden(bowed); count < least-2 {
			least, w.curve = count, bowed
		}
	}
}
