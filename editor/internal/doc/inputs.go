package doc

import (
	"cmp"
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/source"
)

// An InputSource says where an input gets its value. The code that measures, draws or describes an
// input switches on it.
type InputSource uint8

const (
	Unbound InputSource = iota // the pin's default applies
	FromLiteral
	FromVar
	FromWire
	FromFormula
)

// SourceOf classifies a binding, which may be nil.
func SourceOf(b *graph.Binding) InputSource {
	switch {
	case b == nil:
		return Unbound
	case b.Value != nil:
		return FromLiteral
	case b.Formula != nil:
		return FromFormula
	case b.From != "":
		return FromWire
	}
	return FromVar
}

// refitBindings follows a change in a node's pins. A binding whose pin has gone is dropped. Where a
// pin has changed type, a literal is converted, a formula is kept, and a var or a wire that no
// longer fits is dropped.
func (d *Doc) refitBindings(g *graph.Document, n *graph.Node, before ops.Pins) {
	after := d.inputsOf(g, n)
	stale := map[string]bool{}
	for i, b := range n.In {
		was, is := before.Index(b.Pin), after.Index(b.Pin)
		switch {
		case was < 0:
		case is < 0:
			stale[b.Pin] = true
		case before[was].Type == after[is].Type || after[is].AnyType || SourceOf(&b) == FromFormula:
		case SourceOf(&b) == FromLiteral:
			n.In[i].Value = Retype(b.Value, before[was].Type, after[is].Type)
		default:
			t, known := typecheck.NewScope(g, d.options()).BindingType(&b)
			stale[b.Pin] = !known || !Feeds(t, after[is])
		}
	}
	d.unbind(g, n, func(b graph.Binding) bool { return stale[b.Pin] })
}

func (d *Doc) unbind(g *graph.Document, n *graph.Node, drop func(graph.Binding) bool) {
	if slices.ContainsFunc(n.In, drop) {
		n.In = slices.DeleteFunc(n.In, drop)
		d.bindRequiredInputs(g, n)
	}
}

// bindRequiredInputs gives each unbound required input a literal, so that the value shown in its
// field is the one that runs.
func (d *Doc) bindRequiredInputs(g *graph.Document, n *graph.Node) {
	in := d.inputsOf(g, n)
	for _, p := range in {
		if p.Required() && p.Names == "" && n.Binding(p.Name) == nil {
			n.In = append(n.In, graph.Binding{Pin: p.Name, Value: p.Or(p.Suggested).Default.JSON()})
		}
	}
}

// Bind replaces what feeds an input. A param that may be an input becomes one.
func (d *Doc) Bind(key string, b graph.Binding) {
	before, _ := d.Pins(key)
	op := d.Op(key)
	d.changeNode(key, func(n *graph.Node) {
		if old := n.Binding(b.Pin); old != nil {
			*old = b
			return
		}
		n.In = append(n.In, b)
		if _, isInput := d.Input(key, b.Pin); isInput && op.Params.Index(b.Pin) >= 0 {
			setParam(n, b.Pin, nil)
			d.refitBindings(d.graph, n, before)
		}
	})
}

// SetParamIsInput moves a param that names something to the node's inputs, or back. A plain name is kept.
func (d *Doc) SetParamIsInput(key, name string, isInput bool) {
	pin, ok := d.Input(key, name)
	if !ok {
		return
	}
	switch n := d.Node(key); {
	case isInput && n.Binding(name) == nil:
		d.Bind(key, graph.Binding{Pin: name, Value: cmp.Or(n.Param(name), source.NewString(pin.Default.Text))})
	case !isInput && n.Binding(name) != nil:
		d.SetParam(key, name, n.Binding(name).Value)
	}
}

// SetLiteral binds an input to a value. Nil unbinds it, which leaves its default or, for a required
// input, its suggested value.
func (d *Doc) SetLiteral(key, pin string, value *source.Value) {
	if value != nil {
		d.Bind(key, graph.Binding{Pin: pin, Value: value})
		return
	}
	d.changeNode(key, func(n *graph.Node) { d.unbind(d.graph, n, func(b graph.Binding) bool { return b.Pin == pin }) })
}

// BindVar makes an input read a var.
func (d *Doc) BindVar(key, pin, name string) {
	if n := d.Node(key); n != nil && (n.Binding(pin) == nil || n.Binding(pin).Var != name || name == "") {
		d.Bind(key, graph.Binding{Pin: pin, Var: name})
	}
}

// SetScale makes an input read its wire or var as value × scale + offset.
func (d *Doc) SetScale(key, pin string, scale, offset float64) {
	d.changeNode(key, func(n *graph.Node) {
		if b := n.Binding(pin); SourceOf(b) == FromWire || SourceOf(b) == FromVar {
			b.Scale, b.Offset = numberOrNil(scale, 1), numberOrNil(offset, 0)
		}
	})
}
