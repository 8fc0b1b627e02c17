package doc

import (
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/behavior/types"
)

// A Project is the files around a document.
type Project interface {
	ops.Project
	ops.Declarations
	// DefaultType is the type that an op gives a game value, if its node names none.
	DefaultType(gameValue string) types.Type
	// Document is the behavior at a path, as a Subtree writes it, or nil.
	Document(path string) *graph.Document
	// Overrider names an entity or a prefab that overrides a value of a file's node, or returns "".
	Overrider(file, node string) string
}

// A typing is what is known of the types in one version of the graph, in one version of the project.
type typing struct {
	project  Project
	scope    *typecheck.Scope
	formulas map[*graph.Binding]*typecheck.Formula
}

func newTyping(project Project, scope *typecheck.Scope) *typing {
	return &typing{project, scope, map[*graph.Binding]*typecheck.Formula{}}
}

func (d *Doc) types() *typing {
	ix := d.lookup()
	switch {
	case ix.typing == nil:
		ix.typing = newTyping(d.Project, typecheck.NewScope(d.graph, d.options()))
	case ix.typing.project != d.Project:
		ix.typing = newTyping(d.Project, ix.typing.scope.WithOptions(d.options()))
	}
	return ix.typing
}

func (d *Doc) options() typecheck.Options {
	if d.Project == nil {
		return typecheck.Options{Catalog: d.catalog}
	}
	return typecheck.Options{Catalog: d.catalog, Project: d.Project, Open: d.Project.Document}
}

// Scope checks formulas against the current content. An edit, or a change of Project, replaces it.
func (d *Doc) Scope() *typecheck.Scope { return d.types().scope }

// Pins is a node's inputs and outputs. The inputs end with the params that the node gives under "in".
func (d *Doc) Pins(key string) (in, out ops.Pins) {
	n, op := d.Node(key), d.Op(key)
	if op == nil {
		return nil, nil
	}
	in, out = op.In, op.Out
	if op.Shape != nil {
		in, out = d.Scope().Pins(n)
	}
	return withComputedParams(in, op, n), out
}

// inputsOf is the inputs of a node of a graph that is being edited, which no Scope may remember.
func (d *Doc) inputsOf(g *graph.Document, n *graph.Node) ops.Pins {
	op, o := d.catalog.Op(n.Op), d.options()
	if op == nil {
		return nil
	}
	in, _ := op.PinsAt(ops.Site{Node: n, Var: g.Var, Project: o.Project, Open: o.Open, InputType: func(pin string) (types.Type, bool) {
		if n.Binding(pin) == nil {
			return types.Float, false
		}
		return typecheck.NewScope(g, o).BindingType(n.Binding(pin))
	}})
	return withComputedParams(in, op, n)
}

func withComputedParams(in ops.Pins, op *ops.Op, n *graph.Node) ops.Pins {
	for _, p := range op.Params {
		if isComputed(op, n, p) {
			in = append(slices.Clip(in), p)
		}
	}
	return in
}

func isComputed(op *ops.Op, n *graph.Node, param ops.Pin) bool {
	return n.Binding(param.Name) != nil && op.TakesAsInput(param)
}

// Params is the params to show for a node. It leaves out those that are among its inputs, and the
// while_busy of a trigger that is never busy.
func (d *Doc) Params(key string) (params ops.Pins) {
	n, op := d.Node(key), d.Op(key)
	if op == nil {
		return nil
	}
	for _, p := range op.Params {
		idle := op.Kind == ops.Trigger && p.Name == ops.WhileBusy().Name && n.Param(p.Name) == nil && !d.flowWaits(key, map[string]bool{})
		if named := d.paramsNaming(n, typecheck.NamesGameValue); p.Names == ops.NamesType && len(named) > 0 && d.Project != nil {
			p.Default = types.StringValue(d.Project.DefaultType(n.Text(named[0])).String())
		}
		if !idle && !isComputed(op, n, p) {
			params = append(params, p)
		}
	}
	return params
}

// flowWaits reports whether edges lead from a node to a task that takes time.
func (d *Doc) flowWaits(key string, seen map[string]bool) bool {
	if seen[key] {
		return false
	}
	seen[key] = true
	return slices.ContainsFunc(d.Edges(key), func(e graph.Edge) bool { return d.WaitsOnEdge(e.To.ID) || d.flowWaits(e.To.ID, seen) })
}

// WaitsOnEdge reports whether a node makes a firing wait, if an edge leads to it.
func (d *Doc) WaitsOnEdge(key string) bool {
	op := d.Op(key)
	return op != nil && op.WaitsOnEdge(d.Node(key))
}

// Input finds one of a node's inputs, or a param that it may take as one.
func (d *Doc) Input(key, name string) (ops.Pin, bool) {
	in, _ := d.Pins(key)
	if i := in.Index(name); i >= 0 {
		return in[i], true
	}
	if op := d.Op(key); op != nil {
		if i := op.Params.Index(name); i >= 0 && op.TakesAsInput(op.Params[i]) {
			return op.Params[i], true
		}
	}
	return ops.Pin{}, false
}

// Feeds reports whether a value of a type may feed an input, as its op declares it.
func Feeds(t types.Type, input ops.Pin) bool {
	return types.Compatible(t, input.Type) || input.AnyType && (t.IsList() || !input.Type.IsList())
}

// CanFeed reports whether a value of a type may feed one of a node's inputs.
func (d *Doc) CanFeed(t types.Type, key, name string) bool {
	input, ok := d.Input(key, name)
	if ok && input.AnyType { // its type on this node is only that of what feeds it now
		declared := d.Op(key).In
		input = declared[declared.Index(name)]
	}
	return ok && Feeds(t, input)
}
