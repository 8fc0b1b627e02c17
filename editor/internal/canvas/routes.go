package canvas

import (
	"math"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/layout"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
)

// A wireView is a wire or a transition's arrow, as drawn.
type wireView struct {
	doc.Wire
	kind        layout.Kind
	from, to    *nodeView
	start, end  ui.Vec2 // relative to their boxes
	curve       draw.Curve
	color       draw.Color // of a data wire
	valueType   types.Type // of a data wire
	inFormula   bool       // it stands for a name in a formula, so only the text can change it
	order       int        // from 1, if its port has several edges or it leads to a state
	label       *box       // a transition's
	labelAnchor ui.Vec2    // the point of the curve that the label belongs to
	hidden      bool       // it only tells the layout which machine a state is in
}

// spliceable reports whether a node can be inserted into the middle of the wire.
func (w *wireView) spliceable() bool {
	return w.kind != layout.Member && w.kind != layout.Transition && !w.inFormula
}

func (dg *diagram) addTransitions(nv *nodeView) {
	if nv.key == dg.page && dg.doc.Is(nv.key, ops.State) {
		return
	}
	for _, key := range dg.doc.Listed(nv.key, graph.Transitions) {
		if dg.nodes[key] != nil {
			continue
		}
		// A transition with no valid target is drawn as a loop, so that the user can see and fix it.
		to := dg.nodes[dg.doc.Node(key).Text("to")]
		if to == nil || to.shape != shapeState {
			to = nv
		}
		dg.wires = append(dg.wires, &wireView{kind: layout.Transition, from: nv, to: to, label: dg.measureTransition(key)})
	}
}

// addWires adds the wires between the page's nodes.
func (dg *diagram) addWires() {
	d, entered := dg.doc, map[*nodeView]bool{}
	for _, w := range dg.wires {
		entered[w.to] = entered[w.to] || w.from != w.to
	}
	for _, b := range dg.boxes {
		for _, nv := range b.nodes {
			dg.addFlowWires(nv)
			list, kind := d.ChildList(nv.key), layout.Child
			if list == graph.States {
				kind = layout.Member
			}
			for i, key := range d.Listed(nv.key, list) {
				w := dg.addWire(kind, doc.Endpoint{Node: nv.key, Side: doc.ChildOut}, doc.Endpoint{Node: key, Side: doc.ChildIn})
				if w != nil && kind == layout.Member {
					w.order, w.hidden = i+1, i > 0 && entered[w.to]
				}
			}
		}
	}
}

// addFlowWires adds the control wires that leave a node, and the data wires that enter it.
func (dg *diagram) addFlowWires(nv *nodeView) {
	d := dg.doc
	for _, port := range dg.controlPorts(nv.key) {
		edges := slices.DeleteFunc(slices.Clone(d.Edges(nv.key)), func(e graph.Edge) bool { return e.Port() != port })
		for i, e := range edges {
			w := dg.addWire(layout.Control, doc.Endpoint{Node: nv.key, Side: doc.ControlOut, Name: port}, doc.Endpoint{Node: e.To.ID, Side: doc.ControlIn})
			if w != nil && len(edges) > 1 {
				w.order = i + 1
			}
		}
	}
	in, _ := d.Pins(nv.key)
	bindings := slices.Clone(nv.node.In)
	slices.SortStableFunc(bindings, func(a, b graph.Binding) int { return in.Index(a.Pin) - in.Index(b.Pin) })
	for _, b := range bindings {
		to := doc.Endpoint{Node: nv.key, Side: doc.DataIn, Name: b.Pin}
		if doc.SourceOf(&b) == doc.FromFormula {
			nv.attachWire(to)
			dg.addFormulaWires(to)
		} else {
			dg.addDataWire(d.WiredOutput(&b), to)
		}
	}
}

// controlPorts lists a node's ports as its op declares them, and then any others that the file's edges name.
func (dg *diagram) controlPorts(key string) (ports []string) {
	for _, e := range dg.doc.Endpoints(key, doc.ControlOut) {
		ports = append(ports, e.Name)
	}
	for _, e := range dg.doc.Edges(key) {
		if !slices.Contains(ports, e.Port()) {
			ports = append(ports, e.Port())
		}
	}
	return ports
}

// addWire adds a wire if both its nodes are on the page.
func (dg *diagram) addWire(kind layout.Kind, from, to doc.Endpoint) *wireView {
	w := &wireView{Wire: doc.Wire{From: from, To: to}, kind: kind, from: dg.nodes[from.Node], to: dg.nodes[to.Node]}
	if w.from == nil || w.to == nil {
		return nil
	}
	w.start, w.end = w.from.attachWire(from), w.to.attachWire(to)
	dg.wires = append(dg.wires, w)
	return w
}

// attachWire marks an endpoint as wired and returns its position. For an endpoint with no pin, that
// is on the side where the pin would be.
func (nv *nodeView) attachWire(e doc.Endpoint) ui.Vec2 {
	if i := slices.IndexFunc(nv.pins, func(pin pinView) bool { return pin.Endpoint == e }); i >= 0 {
		nv.pins[i].wired = true
		return nv.pins[i].at
	}
	y := nv.rect.Min.Y + min(nv.rect.H(), headerHeight)/2
	switch e.Side {
	case doc.ChildIn:
		return geom.V(nv.box.size.X/2, 0)
	case doc.ChildOut:
		return geom.V(nv.box.size.X/2, nv.box.size.Y)
	case doc.DataIn, doc.ControlIn:
		return geom.V(0, y)
	}
	return geom.V(nv.box.size.X, y)
}

func curveBetween(side doc.Side, from, to ui.Vec2) draw.Curve {
	if !side.IsVertical() {
		return draw.WireAcross(from, to)
	}
	// A wide tree's wires must not dip into the level below.
	reach := geom.V(0, max(18, min(math.Abs(to.Y-from.Y)*0.6, 120)))
	return draw.Curve{from, from.Add(reach), to.Sub(reach), to}
}

// route computes the wires' curves and the labels' positions, and rebuilds the spatial indexes.
// Call it after boxes have moved.
func (dg *diagram) route() {
	dg.boxIndex.reset()
	dg.wireIndex.reset()
	for _, b := range dg.boxes[:dg.movable] {
		dg.boxIndex.add(b.rect())
	}
	arrows := dg.wires[:len(dg.boxes)-dg.movable]
	dg.routeArrows(arrows)
	for _, w := range dg.wires {
		if w.kind != layout.Transition {
			w.curve = curveBetween(w.From.Side, w.from.box.at.Add(w.start), w.to.box.at.Add(w.end))
		}
		if (w.kind == layout.Data || w.kind == layout.Control) && dg.movable <= maxRoutedBoxes {
			dg.bendAroundNodes(w)
		}
		dg.wireIndex.add(w.curve.Bounds().Grow(8))
	}
	for _, w := range arrows {
		dg.placeLabel(w)
		dg.boxIndex.add(w.label.rect())
	}
	dg.minimap = newMinimap(dg)
}

// maxRoutedBoxes is the largest page on which wires avoid nodes. The search is repeated in
// every frame of a drag.
const maxRoutedBoxes = 200

// bendAroundNodes bends a long wire around the nodes in its way, so that it does not seem to
// end at one of them.
func (dg *diagram) bendAroundNodes(w *wireView) {
	const samples, shortest, lead = 40, 160, 70
	from, to := w.curve[0], w.curve[3]
	if to.X-from.X < shortest {
		return
	}
	var near []int
	countCovered := func(c draw.Curve) (count int) {
		for i := 1; i < samples; i++ {
			near = dg.boxIndex.query(geom.Around(c.At(float64(i)/samples), geom.V(3, 3)), near)
			if slices.ContainsFunc(near, func(n int) bool { return dg.boxes[n] != w.from.box && dg.boxes[n] != w.to.box }) {
				count++
			}
		}
		return count
	}
	fewest := countCovered(w.curve)
	for _, depth := range []float64{50, -50, 110, -110, 180, -180, 280, -280} {
		if fewest <= 1 {
			return
		}
		bent := draw.Curve{from, from.Add(geom.V(lead, depth)), to.Add(geom.V(-lead, depth)), to}
		if count := countCovered(bent); count < fewest-2 {
			fewest, w.curve = count, bent
		}
	}
}
