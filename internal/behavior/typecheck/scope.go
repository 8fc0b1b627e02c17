// Package typecheck works out the types in one behavior file: the pins of each
// node, and the meaning of each formula. The compiler and the editor both use it.
//
// A checked formula is a tree of calls of ops, so it compiles as nodes do. What
// no node can do, such as indexing a list, is a call of a hidden op.
package typecheck

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

// Options are what a file is checked against.
type Options struct {
	Catalog *ops.Catalog
	Project ops.Project // may be nil
	// Open, if set, is the behavior at a path, or nil.
	Open func(path string) *graph.Document
}

// A Scope answers questions about one version of a document, and remembers
// the answers. It is for one goroutine.
type Scope struct {
	Options
	doc       *graph.Document
	nodes     map[string]*graph.Node
	vars      map[string]*graph.Var
	pins      map[*graph.Node]nodePins
	functions []Function // made for the first formula
	hints     int
}

type nodePins struct{ in, out ops.Pins }

// NewScope indexes a document, which must not change afterwards.
func NewScope(doc *graph.Document, o Options) *Scope {
	s := &Scope{
		Options: o, doc: doc, pins: map[*graph.Node]nodePins{},
		nodes: make(map[string]*graph.Node, len(doc.Nodes)), vars: make(map[string]*graph.Var, len(doc.Vars)),
	}
	for i := range doc.Nodes {
		if n := &doc.Nodes[i]; s.nodes[n.ID] == nil {
			s.nodes[n.ID] = n
		}
	}
	for i := range doc.Vars {
		s.vars[doc.Vars[i].Name] = &doc.Vars[i]
	}
	return s
}

// WithOptions is NewScope for the same document. It does not index it again.
func (s *Scope) WithOptions(o Options) *Scope {
	return &Scope{Options: o, doc: s.doc, nodes: s.nodes, vars: s.vars, pins: map[*graph.Node]nodePins{}}
}

// Var finds a var by name, or gives nil.
func (s *Scope) Var(name string) *graph.Var { return s.vars[name] }

// Pins is a node's inputs and outputs, or none if its op is unknown. The inputs
// leave out params that the node gives under "in": see ops.Op.TakesAsInput.
func (s *Scope) Pins(n *graph.Node) (in, out ops.Pins) {
	op := s.Catalog.Op(n.Op)
	if op == nil {
		return nil, nil
	}
	if op.Shape == nil {
		return op.In, op.Out
	}
	if known, ok := s.pins[n]; ok {
		return known.in, known.out
	}
	s.pins[n] = nodePins{op.In, op.Out} // what a cycle of wires sees
	in, out = op.Shape(s.site(n))
	s.pins[n] = nodePins{in, out}
	return in, out
}

func (s *Scope) site(n *graph.Node) ops.Site {
	return ops.Site{
		Node: n, Var: s.Var, Project: s.Project, Open: s.Open,
		InputType: func(pin string) (types.Type, bool) { return s.BindingType(n.Binding(pin)) },
	}
}

// BindingType is the type of what a binding gives by itself, if that can be told. The binding may be nil.
func (s *Scope) BindingType(b *graph.Binding) (types.Type, bool) {
	switch {
	case b == nil:
	case b.Value != nil:
		return types.Infer(b.Value).Type, true
	case b.Formula != nil:
		checked := s.Check(b.Formula.Text, ops.Pin{AnyType: true})
		return checked.Expr.Type, checked.Expr.Kind != Invalid
	case s.nodes[b.From] != nil:
		_, out := s.Pins(s.nodes[b.From])
		if k := out.Index(b.Out); k >= 0 || b.Out == "" && len(out) > 0 {
			return out[max(k, 0)].Type, true
		}
	case s.vars[b.Var] != nil:
		return s.vars[b.Var].Type, true
	}
	return types.Float, false
}

func (s *Scope) gameValues() ops.Pins {
	if d, ok := s.Project.(ops.Declarations); ok {
		return d.GameValues()
	}
	return nil
}

func (s *Scope) entityVars() ops.Pins {
	if d, ok := s.Project.(ops.Declarations); ok {
		return d.EntityVars()
	}
	return nil
}
