package canvas

import (
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/formulaui"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
)

// addLines gives a node a line for each param that counts, for each input, and for its weight.
func (dg *diagram) addLines(nv *nodeView) {
	d := dg.doc
	in, _ := d.Pins(nv.key)
	params := d.Params(nv.key)
	for _, pin := range nv.op.Params {
		if params.Index(pin.Name) >= 0 && !dg.isIdleType(nv, pin) {
			nv.lines = append(nv.lines, pinLine{Pin: pin, kind: paramLine, takesInput: nv.op.TakesAsInput(pin), id: nv.id.With("param").With(pin.Name)})
		} else if nv.op.TakesAsInput(pin) {
			dg.addInputLine(nv, pin, nv.id.With("param").With(pin.Name))
		}
	}
	for _, pin := range in {
		if !slices.ContainsFunc(nv.lines, func(line pinLine) bool { return line.kind == inputLine && line.Name == pin.Name }) {
			dg.addInputLine(nv, pin, nv.id.With("field").With(pin.Name))
		}
	}
	slot, listed := d.SlotOf(nv.key)
	if listed && slot.List == graph.Children && d.Op(slot.Owner).Is(ops.WeighsChildren) {
		nv.lines = append(nv.lines, pinLine{Pin: ops.Float("weight").Or(1), kind: weightLine, id: nv.id.With("weight")})
	}
}

func (dg *diagram) addInputLine(nv *nodeView, pin ops.Pin, id ui.ID) {
	line := pinLine{Pin: pin, kind: inputLine, takesInput: true, binding: nv.node.Binding(pin.Name), id: id}
	if doc.SourceOf(line.binding) == doc.FromFormula {
		line.formulaSize = formulaui.Size(dg.u, line.binding.Formula.Text, maxFormulaWidth)
	}
	nv.lines = append(nv.lines, line)
}

// isIdleType reports whether a param is a type that the file leaves out, and that decides nothing:
// a declaration gives it, or the node neither passes nor reads a value. The inspector still has it.
func (dg *diagram) isIdleType(nv *nodeView, param ops.Pin) bool {
	if param.Names != ops.NamesType || nv.node.Param(param.Name) != nil {
		return false
	}
	for _, p := range nv.op.Params {
		if declared, ok := dg.doc.Project.(ops.Declarations); ok && p.Names == typecheck.NamesGameValue {
			return declared.GameValues().Index(nv.node.Text(p.Name)) >= 0
		}
	}
	const typedPin = "value"
	return nv.op.Kind != ops.Data && nv.node.Binding(typedPin) == nil && !dg.isRead(doc.Endpoint{Node: nv.key, Side: doc.DataOut, Name: typedPin})
}

// isRead reports whether a wire or a formula, on any page, reads an output.
func (dg *diagram) isRead(output doc.Endpoint) bool {
	for _, reader := range dg.doc.Readers(output.Node) {
		for _, b := range dg.doc.Node(reader).In {
			if dg.doc.WiredOutput(&b) == output || slices.Contains(dg.outputsReadBy(doc.Endpoint{Node: reader, Side: doc.DataIn, Name: b.Pin}), output) {
				return true
			}
		}
	}
	return false
}

// shownOutputs lists a node's ports and outputs. It leaves out those that would only clutter it.
func (dg *diagram) shownOutputs(nv *nodeView) []doc.Endpoint {
	ports := dg.doc.Endpoints(nv.key, doc.ControlOut)
	if nv.op != nil && nv.op.Kind == ops.Transition && !hasSignal(nv.node) && len(dg.doc.Readers(nv.key)) == 0 {
		return ports
	}
	return append(ports, dg.doc.Endpoints(nv.key, doc.DataOut)...)
}

// hasSignal reports whether a transition waits for something that has a value and a sender.
func hasSignal(transition *graph.Node) bool {
	return slices.Contains([]string{"event", "damaged", "death"}, transition.Text("on"))
}
