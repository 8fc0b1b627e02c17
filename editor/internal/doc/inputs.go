package doc

import (
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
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
)

// SourceOf classifies a binding, which may be nil.
func SourceOf(b *graph.Binding) InputSource {
	switch {
	case b == nil:
		return Unbound
	case b.Value != nil:
		return FromLiteral
	case b.From != "":
		return FromWire
	}
	return FromVar
}

// dropStaleBindings drops the bindings of the pins that have gone or changed type.
func (d *Doc) dropStaleBindings(g *graph.Document, n *graph.Node, before ops.Pins) {
	after, _ := d.pinsOf(g, n)
	d.unbind(g, n, func(b graph.Binding) bool {
		was, is := before.Index(b.Pin), after.Index(b.Pin)
		return was >= 0 && (is < 0 || before[was].Type != after[is].Type)
	})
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
	in, _ := d.pinsOf(g, n)
	for _, p := range in {
		if p.Required() && p.Names == "" && n.Binding(p.Name) == nil {
			n.In = append(n.In, graph.Binding{Pin: p.Name, Value: p.Or(p.Suggested).Default.JSON()})
		}
	}
}

func bind(n *graph.Node, b graph.Binding) {
	if old := n.Binding(b.Pin); old != nil {
		*old = b
	} else {
		n.In = append(n.In, b)
	}
}

// SetLiteral binds an input to a value. Nil unbinds it, which leaves its default or, for a required
// input, its suggested value.
func (d *Doc) SetLiteral(key, pin string, value *source.Value) {
	d.changeNode(key, func(n *graph.Node) {
		if value == nil {
			d.unbind(d.graph, n, func(b graph.Binding) bool { return b.Pin == pin })
		} else {
			bind(n, graph.Binding{Pin: pin, Value: value})
		}
	})
}

// BindVar makes an input read a var.
func (d *Doc) BindVar(key, pin, name string) {
	d.changeNode(key, func(n *graph.Node) {
		if old := n.Binding(pin); old == nil || old.Var != name || name == "" {
			bind(n, graph.Binding{Pin: pin, Var: name})
		}
	})
}

// SetScale makes an input read its wire or var as value × scale + offset.
func (d *Doc) SetScale(key, pin string, scale, offset float64) {
	d.changeNode(key, func(n *graph.Node) {
		if b := n.Binding(pin); b != nil && b.Value == nil {
			b.Scale, b.Offset = numberOrNil(scale, 1), numberOrNil(offset, 0)
		}
	})
}
