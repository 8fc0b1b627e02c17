package compile

import (
	"fmt"
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

func (c *compiler) addPins(n *node) {
	n.pins, n.Out = n.scope.types.Pins(n.doc)
	n.In = make([]ir.Input, len(n.pins))
	for i, pin := range n.pins {
		n.In[i] = ir.Input{Pin: pin, Scale: 1}
	}
}

// inputPin finds what a key of the node's "in" feeds: an input, or a param that may be given there.
func (n *node) inputPin(name string) (ops.Pin, bool) {
	if k := n.pins.Index(name); k >= 0 {
		return n.pins[k], true
	}
	if k := n.Op.Params.Index(name); k >= 0 && n.Op.TakesAsInput(n.Op.Params[k]) {
		return n.Op.Params[k], true
	}
	return ops.Pin{}, false
}

func inputPins(n *ir.Node) ops.Pins {
	pins := make(ops.Pins, len(n.In))
	for i, in := range n.In {
		pins[i] = in.Pin
	}
	return pins
}

// checkName checks that a literal names something that exists.
func (c *compiler) checkName(n *node, in *ir.Input, at source.Pos) {
	name := in.Value.Text
	switch {
	case in.Names == "" || in.Names == ops.NamesState || in.Names == ops.NamesType || name == "" && !in.Required():
	case in.Names == ops.NamesVar:
		in.Index, _ = c.variable(n, name, at, in.Name)
	case name == "":
		c.errorf(n, at, in.Name, ": %q is empty; it must name the %s", in.Name, in.Names)
	case c.Project != nil && !n.Op.Is(ops.Includes): // splicing has reported on the file
		if wrong, severity := c.Project.Check(in.Names, name); wrong != "" {
			c.errorf(n, at, in.Name, ": %s", wrong)
			if n.Op.Is(ops.LoadsAtRunTime) {
				severity = source.Warning
			}
			c.problems[len(c.problems)-1].Severity = severity
		}
	}
}

func (c *compiler) variable(n *node, name string, at source.Pos, pin string) (index int, ok bool) {
	index, ok = n.scope.varIndex[name]
	if !ok {
		c.errorf(n, at, pin, " uses var %q, and there is no such var%s", name, c.hint(name, n.scope.varNames))
	}
	return index, ok
}

// hasUnknownType reports whether a node's pins depend on a type that could not be read.
// That has been reported, and errors about the pins would only mislead.
func (n *node) hasUnknownType() bool {
	if n.Op.Shape == nil {
		return false
	}
	return slices.ContainsFunc(n.Op.Params, func(p ops.Pin) bool {
		switch p.Names {
		case ops.NamesVar:
			v := n.scope.types.Var(n.doc.Text(p.Name))
			return v == nil || v.BadType
		case ops.NamesType:
			_, err := p.Read(n.doc.Param(p.Name))
			return err != nil
		}
		return false
	})
}

func (c *compiler) bindInputs(n *node) {
	for _, b := range n.doc.In {
		if _, ok := n.inputPin(b.Pin); ok {
			continue
		}
		advice := source.HintOrList(b.Pin, n.pins.Names())
		if n.Op.Params.Index(b.Pin) >= 0 {
			advice = `; it is a param, so it goes in "params"`
		}
		c.errorf(n, b.Pos, b.Pin, " has no input %q%s", b.Pin, advice)
	}
	for i := 0; i < len(n.In) && !n.hasUnknownType(); i++ {
		in := &n.In[i]
		c.bindInput(n, in, n.doc.Binding(in.Name))
		hasEntitiesInside := in.Type != types.Entity && in.Type.Contains(types.Entity)
		if in.Source == ir.Literal && in.Formula == nil && !hasEntitiesInside && c.Tunable[Field{n.ID, in.Name}] {
			in.Source = ir.Tunable
		}
	}
}

// defaultInput is an input that nothing feeds.
func defaultInput(pin ops.Pin) ir.Input {
	if pin.HasDefault {
		return ir.Input{Pin: pin, Source: ir.Literal, Value: pin.Default, Scale: 1}
	}
	return ir.Input{Pin: pin, Scale: 1}
}

func (c *compiler) bindInput(n *node, in *ir.Input, b *graph.Binding) {
	switch {
	case b == nil && in.Required() && n.hasMisspelled(in.Name):
	case b == nil && in.Required():
		c.errorf(n, n.Pos, in.Name, " needs a value or a wire on input %q (%s)", in.Name, in.TypeName())
	case b == nil:
		*in = defaultInput(in.Pin)
		c.expandEntities(n, in, &graph.Binding{})
	case b.Malformed:
	case b.Value != nil:
		c.bindLiteral(n, in, b)
	case b.Formula != nil:
		c.lower(n, in, n.formulas[in.Name].Expr, b)
	case b.From != "":
		c.bindWire(n, in, b)
	default:
		index, known := c.variable(n, b.Var, b.Pos, in.Name)
		if v := n.scope.types.Var(b.Var); known && !v.BadType {
			in.Source, in.Index = ir.FromVar, index
			c.checkSourceType(n, in, b, &typecheck.Expr{Kind: typecheck.Var, Type: v.Type, Name: b.Var}, fmt.Sprintf("var %q", b.Var))
		}
	}
}

func (c *compiler) bindLiteral(n *node, in *ir.Input, b *graph.Binding) {
	value, err := types.FromJSON(in.Type, b.Value)
	in.Source, in.Value = ir.Literal, value
	if err != nil {
		c.errorf(n, b.Value.Pos, in.Name, ": input %q %v", in.Name, err)
		return
	}
	c.checkName(n, in, b.Value.Pos)
	c.expandEntities(n, in, b)
}

// expandEntities has a list or a record that names entities put together while the game runs.
func (c *compiler) expandEntities(n *node, in *ir.Input, b *graph.Binding) {
	if !in.Type.IsSimple() && in.Value.NamesEntity() {
		c.lower(n, in, n.scope.types.Expand(in.Value), b)
	}
}

func (c *compiler) bindWire(n *node, in *ir.Input, b *graph.Binding) {
	from, index := n.scope.nodes[b.From], 0
	switch {
	case from == nil:
		c.errorf(n, b.Pos, in.Name, " reads from %q, and there is no such node%s", b.From, c.hint(b.From, n.scope.ids))
		return
	case from.Op == nil || from.hasUnknownType():
		return
	case len(from.Out) == 0:
		c.errorf(n, b.Pos, in.Name, " reads from %q, and %s has no outputs", b.From, from.Op.Name)
		return
	case b.Out != "":
		index = from.Out.Index(b.Out)
		if index < 0 {
			c.errorf(n, b.Pos, in.Name, " reads output %q of %q, which has none of that name%s", b.Out, b.From, source.HintOrList(b.Out, from.Out.Names()))
			return
		}
	}
	c.wire(n, in, from, index, b.Pos)
	output := &typecheck.Expr{Kind: typecheck.Output, Type: from.Out[index].Type, Name: b.From, Index: index}
	c.checkSourceType(n, in, b, output, fmt.Sprintf("what %q gives", b.From))
}

// wire feeds an input of n, or of a part of one of its formulas, from a node's output.
func (c *compiler) wire(n *node, in *ir.Input, from *node, index int, at source.Pos) {
	in.Source, in.From, in.Index = ir.Wire, from.Node, index
	switch {
	case from.is(ops.Data) || from.is(ops.Trigger):
		n.sources = append(n.sources, from)
	case n.reached && !from.reached:
		c.errorf(n, at, in.Name, " reads from %q, which never runs: nothing reaches it", from.Local)
	case from.inner != nil: // a Subtree's output is one of its vars
		in.Source, in.From, in.Index = ir.FromVar, nil, from.inner.varIndex[from.Out[index].Name]
	}
}

// checkSourceType checks the type that a wire or a var brings, and takes its scale and offset.
func (c *compiler) checkSourceType(n *node, in *ir.Input, b *graph.Binding, from *typecheck.Expr, what string) {
	switch t := from.Type; {
	case !types.Compatible(t, in.Type) && in.IsList:
		c.errorf(n, b.Pos, in.Name, ": input %q takes a list, and %s is %s", in.Name, what, t.WithArticle())
	case !types.Compatible(t, in.Type):
		c.errorf(n, b.Pos, in.Name, ": input %q takes %s, and %s is %s", in.Name, in.Type.WithArticle(), what, t.WithArticle())
	case (b.Scale != nil || b.Offset != nil) && t != types.Float && t != types.Vec2:
		c.errorf(n, b.Pos, in.Name, ": input %q is %s, and only a float or a vec2 can have a scale or an offset", in.Name, t.WithArticle())
	case t != in.Type:
		c.lower(n, in, n.scope.types.Reorder(from, in.Type), b)
	}
	if b.Scale != nil {
		in.Scale = b.Scale.Number
	}
	if b.Offset != nil {
		in.Offset = b.Offset.Number
	}
}

// bindPinVars finds the var behind each pin of a Subtree.
func (c *compiler) bindPinVars(n *node) {
	if n.inner == nil {
		return
	}
	for _, pin := range slices.Concat(n.pins, n.Out) {
		n.PinVars = append(n.PinVars, n.inner.varIndex[pin.Name])
	}
}
