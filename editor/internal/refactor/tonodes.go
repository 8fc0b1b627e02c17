package refactor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// HasFormula reports whether any input of a node is a formula.
func HasFormula(d *doc.Doc, key string) bool {
	n := d.Node(key)
	return n != nil && slices.ContainsFunc(n.In, func(b graph.Binding) bool { return doc.SourceOf(&b) == doc.FromFormula })
}

// ToNodes turns the formulas of some nodes into data nodes, and returns the new ones. A part that
// no node can do stays a formula, on the input that needs it. A Formula node gives way to the node
// for its outermost part.
func ToNodes(d *doc.Doc, keys []string) (added []string, err error) {
	m := &nodeMaker{d: d, made: map[*typecheck.Expr]graph.Binding{}}
	m.taken = func(id string) bool { return d.Node(id) != nil || d.IsHidden(id) }
	var changed []string
	var nodes []graph.Node
	whyNot := errors.New("select a node that has a formula")
	for _, key := range keys {
		if !HasFormula(d, key) {
			continue
		}
		n, converted := d.Node(key).Clone(), false
		for i, b := range n.In {
			if doc.SourceOf(&b) != doc.FromFormula {
				continue
			}
			binding, err := m.formula(key, b)
			switch {
			case err != nil:
				return nil, err
			case binding.Formula != nil:
				whyNot = fmt.Errorf("no node does what %.60s does", b.Formula.Text)
			default:
				n.In[i], converted = binding, true
			}
		}
		if converted {
			changed, nodes = append(changed, key), append(nodes, m.withoutFormulaNode(n))
		}
	}
	if len(changed) == 0 {
		return nil, whyNot
	}
	for _, n := range m.nodes {
		added = append(added, n.ID)
	}
	d.Put(append(changed, added...), append(nodes, m.nodes...))
	return added, nil
}

// A nodeMaker turns checked formulas into nodes.
type nodeMaker struct {
	d       *doc.Doc
	builder // each node comes after those that it reads
	made    map[*typecheck.Expr]graph.Binding

	owner, text string // the node whose formula it is at, and that formula
	err         error
}

func (m *nodeMaker) formula(key string, b graph.Binding) (graph.Binding, error) {
	f, err := checkedFormula(m.d, key, b.Pin)
	if err != nil {
		return b, err
	}
	m.owner, m.text = key, b.Formula.Text
	count := len(m.nodes)
	binding := m.binding(f.Expr, b.Pin)
	if pin, _ := m.d.Input(key, b.Pin); pin.AnyType && binding.Value != nil && types.Infer(binding.Value).Type != f.Expr.Type {
		return b, nil // as a literal it would have another type
	}
	if m.err == nil && len(m.nodes) > count {
		m.err = checkRepeats(m.d, key, fmt.Sprintf("%.60s", m.text), effectsOfExpr(m.d, f.Expr))
	}
	return binding, m.err
}

// withoutFormulaNode gives the id of a Formula node to the node that has just been made to feed it.
func (m *nodeMaker) withoutFormulaNode(n graph.Node) graph.Node {
	last := len(m.nodes) - 1
	if !doc.NamesItsInput(m.d.Catalog().Op(n.Op)) || last < 0 || n.In[0].From != m.nodes[last].ID || len(m.d.Catalog().Op(m.nodes[last].Op).Out) > 1 {
		return n
	}
	outermost := m.nodes[last]
	outermost.ID, outermost.Note = n.ID, n.Note
	m.nodes = m.nodes[:last]
	return outermost
}

// binding feeds a pin with an expression's value.
func (m *nodeMaker) binding(e *typecheck.Expr, pin string) graph.Binding {
	b, done := m.made[e]
	if !done {
		b = m.convert(e)
		m.made[e] = b
	}
	b.Pin = pin
	return b
}

func (m *nodeMaker) convert(e *typecheck.Expr) graph.Binding {
	if v, ok := constant(e); ok {
		return graph.Binding{Value: v.JSON()}
	}
	switch {
	case e.Kind == typecheck.Var:
		return graph.Binding{Var: e.Name}
	case e.Kind == typecheck.Output:
		_, out := m.d.Pins(e.Name)
		return wireFrom(e.Name, out, e.Index)
	case e.Op.Name == "#reorder": // a wire does this by itself
		return m.binding(e.Args[0], "")
	case !hasNode(e):
		return graph.Binding{Formula: source.NewString(e.Span.Of(m.text))}
	}
	n := nodeFor(e)
	op := m.d.Catalog().Op(n.Op)
	if skips(e) {
		m.err = cmp.Or(m.err, checkSkips(m.d, m.owner, m.text, e))
	}
	for i, p := range e.Params {
		if p.Computed != nil {
			n.In = append(n.In, m.operand(e, p.Computed, op.Params[i].Name))
		}
	}
	for i, arg := range e.Args {
		if arg != nil {
			n.In = append(n.In, m.operand(e, arg, op.In[i].Name))
		}
	}
	return wireFrom(m.add(n), e.Out, e.Index)
}

// operand is binding for one operand of a call. A part that stays a formula and is used twice gets a
// Formula node, so that it is still worked out once.
func (m *nodeMaker) operand(call, e *typecheck.Expr, pin string) graph.Binding {
	b := m.binding(e, pin)
	if b.Formula != nil && (call.Span == formula.Span{}) {
		b.Pin = "value"
		m.made[e] = graph.Binding{From: m.add(graph.Node{Op: doc.OpFormula, In: []graph.Binding{b}})}
		return m.binding(e, pin)
	}
	return b
}

func wireFrom(id string, out ops.Pins, index int) graph.Binding {
	if index == 0 {
		return graph.Binding{From: id}
	}
	return graph.Binding{From: id, Out: out[index].Name}
}

// constant is the value of a literal, or of a vec2, a list or a record that is made only of literals.
func constant(e *typecheck.Expr) (types.Value, bool) {
	if e.Kind != typecheck.Call {
		return e.Value, e.Kind == typecheck.Literal
	}
	if !slices.Contains([]string{"MakeVec2", "#list", "#record"}, e.Op.Name) {
		return types.Value{}, false
	}
	items := make([]types.Value, len(e.Args))
	for i, arg := range e.Args {
		item, ok := constant(arg)
		if !ok {
			return item, false
		}
		items[i] = item
	}
	if e.Type == types.Vec2 {
		return types.Value{Type: types.Vec2, X: items[0].X, Y: items[1].X}, true
	}
	return types.Compose(e.Type, items), true
}

// hasNode reports whether a node can do a call. Each operand must have a node too, or text of its own to stay as.
func hasNode(e *typecheck.Expr) bool {
	for _, operand := range operands(e) {
		if operand.Kind == typecheck.Call && (operand.Span == formula.Span{}) && !hasNode(operand) {
			return false
		}
	}
	return nodeFor(e).Op != ""
}

// nodeFor is the op and the params of the node that does a call. Its Op is "" if there is none.
func nodeFor(e *typecheck.Expr) (n graph.Node) {
	switch {
	case e.Op.Name == "#and":
		return graph.Node{Op: "BoolOp", Params: textParam("op", "And")}
	case e.Op.Name == "#or":
		return graph.Node{Op: "BoolOp", Params: textParam("op", "Or")}
	case e.Op.Name == "#choose" && e.Type == types.Float:
		return graph.Node{Op: "SelectFloat"}
	case e.Op.Name == "#choose" && e.Type == types.Vec2:
		return graph.Node{Op: "SelectVec2"}
	case e.Op.Is(ops.Hidden):
		return n
	}
	n.Op = e.Op.Name
	for i, p := range e.Params {
		if p.Written != nil {
			n.Params = append(n.Params, source.Field{Key: e.Op.Params[i].Name, Value: p.Written})
		}
	}
	return n
}
