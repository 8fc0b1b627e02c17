package interp

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

func subtreeOp() ops.Op {
	c := inOrder(Succeeded)
	enterRoot := c.enter
	c.enter = func(w *walker, t *task) move {
		passed := w.passArguments(t)
		if !passed {
			return w.end(t, Failed)
		}
		return enterRoot(w, t)
	}
	c.layOut = func(a *assembler, n *node) {
		for k := range n.out {
			n.out[k] = a.varOperand(n.PinVars[len(n.In)+k])
		}
	}
	endWithRoot := c.childEnded
	c.childEnded = func(w *walker, t, child *task, result Status) move {
		if w.traced && len(t.out) > 0 {
			w.tracePins(t.node, w.lane, false)
		}
		return endWithRoot(w, t, child, result)
	}
	return ops.Op{
		Name: "Subtree", Caption: "run {path}", Kind: ops.Composite, Traits: ops.Includes, Params: ops.Pins{ops.Named("path", ops.NamesBehavior)},
		Summary: "Runs another behavior file. Its vars are shared by name, unless their roles make them inputs, outputs or locals.",
		Shape:   subtreePins, Code: Code{control: c},
	}
}

// subtreePins has a pin for each input var and output var of the file.
func subtreePins(site ops.Site) (in, out ops.Pins) {
	var doc *graph.Document
	if site.Open != nil {
		doc = site.Open(site.Node.Text("path"))
	}
	if doc == nil {
		return nil, nil
	}
	for _, v := range doc.Vars {
		pin := ops.Pin{Name: v.Name, Type: v.Type}
		switch {
		case v.Role == graph.Output:
			out = append(out, pin)
		case v.Role == graph.Input && v.Default != nil:
			pin.Default, _ = types.FromJSON(v.Type, v.Default) // the file's own check reports a bad one
			pin.HasDefault = true
			in = append(in, pin.ReadAtStart())
		case v.Role == graph.Input:
			in = append(in, pin.OrNone().ReadAtStart())
		}
	}
	return in, out
}

// passArguments sets a subtree's input vars. It gives false after a fault.
func (w *walker) passArguments(t *task) bool {
	if len(t.in) == 0 {
		return true
	}
	evaluated := w.evaluateInputs(t, true)
	if !evaluated {
		return false
	}
	w.enterNode(t.node, w.sel())
	defer w.leaveNode(w.sel())
	for k, o := range t.in {
		value := w.read(o, w.lane)
		if !value.Finite() {
			w.queueFault(w.lane, t.Node, NotFinite)
			return false
		}
		changed := w.instance(w.lane).writeVar(t.PinVars[k], value, t.In[k].Source != ir.Unbound)
		if changed && w.traced {
			w.recordVar(w.lane, VarWritten, t.Node, t.PinVars[k])
		}
	}
	return true
}
