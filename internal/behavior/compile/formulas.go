package compile

import (
	"fmt"
	"strconv"
	"strings"

	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/source"
)

// maxFormulaParts is how many calls all the formulas of one behavior may have.
const maxFormulaParts = 50_000

// checkFormulas checks each formula of a node against its pin.
func (c *compiler) checkFormulas(n *node) {
	for _, b := range n.doc.In {
		if b.Formula == nil {
			continue
		}
		pin, isPin := n.inputPin(b.Pin)
		if !isPin {
			continue
		}
		checked := n.scope.types.Check(b.Formula.Text, pin)
		if pin.AnyType && checked.Expr.Kind != typecheck.Invalid && checked.Expr.Type != pin.Type { // it reads its own node's output
			pin.AnyType = false
			checked = n.scope.types.Check(b.Formula.Text, pin)
		}
		for _, p := range checked.Problems {
			c.errorf(n, b.Formula.PosAt(p.Start), b.Pin, ": in the formula for %q: %s", b.Pin, p.Text)
			c.problems[len(c.problems)-1].Severity = p.Severity
		}
		if n.formulas == nil {
			n.formulas = map[string]*typecheck.Formula{}
		}
		n.formulas[b.Pin] = checked
	}
}

// A lowering turns one checked formula into nodes.
type lowering struct {
	*compiler
	reader     *node
	pin        string
	written    *source.Value // nil if the file has no formula, and the compiler made the expression
	formula    *ir.Formula
	inputs     map[*typecheck.Expr]ir.Input
	known      map[string]*ir.Node // calls that have surely been worked out by this point
	knownOrder []string
	count      int
}

// lower feeds an input from an expression.
func (c *compiler) lower(n *node, in *ir.Input, e *typecheck.Expr, b *graph.Binding) {
	if e.Kind == typecheck.Invalid || len(c.parts) > maxFormulaParts {
		return
	}
	l := &lowering{
		compiler: c, reader: n, pin: in.Name, written: b.Formula, formula: &ir.Formula{Text: source.TextOf(b.Formula)},
		inputs: map[*typecheck.Expr]ir.Input{}, known: map[string]*ir.Node{},
	}
	pin := in.Pin
	*in = l.input(e)
	in.Pin = pin
	if b.Formula != nil {
		l.addPart(e, n.Node, in)
		in.Formula = l.formula
	}
	if len(c.parts) > maxFormulaParts {
		c.errorf(n, b.Pos, in.Name, " takes the behavior's formulas over the limit of 50,000 operators and calls")
		c.problems[len(c.problems)-1].node = nil // an error even if nothing reaches it, since the rest are not compiled
	}
}

func (l *lowering) pos(e *typecheck.Expr) source.Pos {
	if l.written == nil {
		return l.reader.Pos
	}
	return l.written.PosAt(e.Span.Start)
}

func (l *lowering) addPart(e *typecheck.Expr, consumer *ir.Node, in *ir.Input) {
	if e.Span != (formula.Span{}) {
		l.formula.Parts = append(l.formula.Parts, ir.Part{Span: e.Span, Consumer: consumer, Input: in})
	}
}

// input is what feeds a pin with an expression's value. It has no Pin.
func (l *lowering) input(e *typecheck.Expr) ir.Input {
	if e.Kind == typecheck.Parameter {
		e = e.Declaration
	}
	in, done := l.inputs[e]
	if done {
		return in
	}
	in.Scale = 1
	switch e.Kind {
	case typecheck.Literal:
		in.Source, in.Value = ir.Literal, e.Value
	case typecheck.Var:
		in.Source, in.Index = ir.FromVar, l.reader.scope.varIndex[e.Name]
	case typecheck.Output:
		in.Name = l.pin
		l.wire(l.reader, &in, l.reader.scope.nodes[e.Name], e.Index, l.pos(e))
	case typecheck.Parameter:
		in.Source, in.From = ir.Wire, l.newNode(e, l.Catalog.Intrinsic("#parameter"), ops.Gives(e.Type))
		l.add(in.From)
	case typecheck.Call:
		in.Source, in.From, in.Index = ir.Wire, l.call(e), e.Index
	}
	l.inputs[e] = in
	return in
}

func (l *lowering) newNode(e *typecheck.Expr, op *ops.Op, out ops.Pins) *ir.Node {
	r := l.reader
	return &ir.Node{File: r.File, Local: r.Local, Pos: r.Pos, Op: op, Out: out, Weight: 1, Reader: r.Node, Text: e.Span.Of(l.formula.Text), Span: e.Span}
}

// add gives a node an id that no file can, so that a reload finds it again.
func (l *lowering) add(n *ir.Node) {
	l.count++
	n.ID = partPrefix(l.reader.Node, l.pin) + strconv.Itoa(l.count)
	l.parts = append(l.parts, n)
}

// partPrefix begins the id of each part of one input's formula.
func partPrefix(reader *ir.Node, pin string) string { return reader.ID + "//" + pin + "/" }

// call makes the node for a call, or reuses that of an earlier one that must give the same.
func (l *lowering) call(e *typecheck.Expr) *ir.Node {
	n := l.newNode(e, e.Op, e.Out)
	n.Params, n.In = make([]ir.Param, len(e.Params)), make([]ir.Input, len(e.Args))
	for i, p := range e.Params {
		if p.Computed != nil {
			n.Params[i].Input = l.input(p.Computed)
			n.Params[i].Pin = e.Op.Params[i]
			continue
		}
		n.Params[i], _ = readParam(e.Op.Params[i], p.Written) // the checker has read it
		if n.Params[i].Names == ops.NamesVar {
			n.Params[i].Index = l.reader.scope.varIndex[n.Params[i].Value.Text]
		}
	}
	for i, arg := range e.Args {
		n.In[i] = l.argument(arg, e.In[i])
	}
	n = l.reuseOrAdd(n)
	for i, p := range e.Params {
		if p.Computed != nil {
			l.addPart(p.Computed, n, &n.Params[i].Input)
		}
	}
	for i, arg := range e.Args {
		if arg != nil {
			l.addPart(arg, n, &n.In[i])
		}
	}
	return n
}

func (l *lowering) argument(e *typecheck.Expr, pin ops.Pin) ir.Input {
	if e == nil {
		return defaultInput(pin)
	}
	known := len(l.knownOrder)
	in := l.input(e)
	in.Pin = pin
	if pin.Lazy { // what it works out may be skipped, so nothing outside it can rely on that
		for _, key := range l.knownOrder[known:] {
			delete(l.known, key)
		}
		l.knownOrder = l.knownOrder[:known]
	}
	return in
}

func (l *lowering) reuseOrAdd(n *ir.Node) *ir.Node {
	if n.Op.Is(ops.Random|ops.Foreign) || n.Op.State > 0 {
		l.add(n)
		return n
	}
	var key strings.Builder
	key.WriteString(n.Op.Name + " " + n.Out[0].Type.String())
	describe := func(in *ir.Input) { fmt.Fprintf(&key, " %d %p %d %#v", in.Source, in.From, in.Index, in.Value) }
	for i := range n.Params {
		describe(&n.Params[i].Input)
	}
	for i := range n.In {
		describe(&n.In[i])
	}
	if earlier := l.known[key.String()]; earlier != nil {
		return earlier
	}
	l.known[key.String()] = n
	l.knownOrder = append(l.knownOrder, key.String())
	l.add(n)
	return n
}
