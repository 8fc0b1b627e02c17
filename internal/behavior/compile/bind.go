package compile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// param is a param's value as written, or as this variant overrides it.
func (c *compiler) param(n *node, name string) *source.Value {
	if patch := c.patches[Field{n.ID, name}]; patch != nil {
		return patch
	}
	return n.doc.Param(name)
}

// addPins gives a node its pins.
func (c *compiler) addPins(n *node) {
	if n.Op == nil {
		return
	}
	doc := n.doc
	if len(c.patches) > 0 {
		doc = &graph.Node{ID: n.Local, Op: n.doc.Op, In: n.doc.In}
		for _, p := range n.Op.Params {
			doc.Params = append(doc.Params, source.Field{Key: p.Name, Value: c.param(n, p.Name)})
		}
	}
	in, out := n.Op.PinsAt(ops.Site{Node: doc, Project: c.Project, Var: func(name string) *graph.Var { return n.scope.vars[name] }})
	n.In, n.Out = make([]ir.Input, len(in)), out
	for i, pin := range in {
		n.In[i] = ir.Input{Pin: pin, Scale: 1}
	}
}

func inputPins(n *ir.Node) ops.Pins {
	pins := make(ops.Pins, len(n.In))
	for i, in := range n.In {
		pins[i] = in.Pin
	}
	return pins
}

func (c *compiler) bindParams(n *node) {
	for _, f := range n.doc.Params {
		if n.Op.Params.Index(f.Key) >= 0 {
			continue
		}
		advice := source.HintOrList(f.Key, n.Op.Params.Names())
		if inputPins(n.Node).Index(f.Key) >= 0 {
			advice = fmt.Sprintf(`; it is an input, so write "in": {%q: {"value": %.40s}}`, f.Key, f.Value)
		}
		c.errorf(n, f.Pos, f.Key, " has no param %q%s", f.Key, advice)
	}
	n.Params = make([]ir.Param, len(n.Op.Params))
	for i, pin := range n.Op.Params {
		written := c.param(n, pin.Name)
		param, err := readParam(pin, written)
		n.Params[i] = param
		p := &n.Params[i]
		p.Handle = heap.HandleOf(p.Value.Text)
		p.Symbol = p.Handle
		if err != nil {
			c.errorf(n, posOf(written), pin.Name, ": param %q %v", pin.Name, err)
		} else if p.Source == ir.Literal {
			c.checkName(n, &p.Input, posOf(written))
		}
		if pin.Type == types.Float && p.Source == ir.Literal && pin.Fields == nil && c.Tunable[Field{n.ID, pin.Name}] {
			p.Source = ir.Tunable
		}
	}
}

func posOf(v *source.Value) source.Pos {
	if v == nil {
		return source.Pos{}
	}
	return v.Pos
}

// readParam's error completes a sentence that begins with the param's name.
func readParam(pin ops.Pin, written *source.Value) (p ir.Param, err error) {
	p.Input = ir.Input{Pin: pin, Source: ir.Literal, Value: pin.Default}
	switch {
	case written == nil && pin.Required():
		return p, errors.New("is missing")
	case written == nil && !pin.HasDefault:
		p.Source = ir.Unbound
		return p, nil
	case written == nil:
	case pin.Fields != nil:
		p.Numbers, err = readFields(pin.Fields, written)
		return p, err
	default:
		p.Value, err = types.FromJSON(pin.Type, written)
		if err != nil {
			return p, err
		}
	}
	if pin.Choices == nil {
		return p, nil
	}
	same := func(choice string) bool { return strings.EqualFold(choice, strings.TrimSpace(p.Value.Text)) }
	p.Choice = max(slices.IndexFunc(pin.Choices, same), slices.IndexFunc(pin.Aliases, same))
	if p.Choice < 0 {
		p.Choice = 0
		return p, fmt.Errorf("cannot be %q%s", p.Value.Text, source.HintOrList(p.Value.Text, pin.Choices))
	}
	p.Value.Text = pin.Choices[p.Choice]
	return p, nil
}

func readFields(fields ops.Pins, written *source.Value) ([]float64, error) {
	if !written.Is(source.Object) {
		return nil, errors.New(source.Mismatch("an object with "+strings.Join(fields.Names(), ", "), written))
	}
	var r source.Reader
	r.Object(written, "it", fields.Names()...)
	numbers := make([]float64, len(fields))
	for i, f := range fields {
		if f.Required() {
			r.Require(written, "it", f.Name)
		}
		numbers[i] = r.Number(written.Get(f.Name), fmt.Sprintf("%q", f.Name), f.Default.X)
	}
	if len(r.Problems) > 0 {
		return nil, errors.New("is wrong: " + r.Problems[0].Text)
	}
	return numbers, nil
}

// checkName checks that a literal names something that exists.
func (c *compiler) checkName(n *node, in *ir.Input, at source.Pos) {
	name := in.Value.Text
	switch {
	case in.Names == "" || in.Names == ops.NamesState || name == "" && !in.Required():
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
	if n.scope.vars[name] == nil {
		c.errorf(n, at, pin, " uses var %q, and there is no such var%s", name, c.hint(name, n.scope.varNames))
		return 0, false
	}
	return c.varIndex[name], true
}

func (c *compiler) bindInputs(n *node) {
	pins := inputPins(n.Node)
	for _, b := range n.doc.In {
		if pins.Index(b.Pin) >= 0 {
			continue
		}
		advice := source.HintOrList(b.Pin, pins.Names())
		if n.Op.Params.Index(b.Pin) >= 0 {
			advice = `; it is a param, so it goes in "params"`
		}
		c.errorf(n, b.Pos, b.Pin, " has no input %q%s", b.Pin, advice)
	}
	for i := range n.In {
		in := &n.In[i]
		b := n.doc.Binding(in.Name)
		if patch := c.patches[Field{n.ID, in.Name}]; patch != nil {
			b = &graph.Binding{Value: patch}
		}
		c.bindInput(n, in, b)
		if in.Source == ir.Literal && c.Tunable[Field{n.ID, in.Name}] {
			in.Source = ir.Tunable
		}
	}
}

func (c *compiler) bindInput(n *node, in *ir.Input, b *graph.Binding) {
	var err error
	switch {
	case b == nil && in.Required():
		c.errorf(n, n.Pos, in.Name, " needs a value or a wire on input %q (%s)", in.Name, in.Type)
	case b == nil && in.HasDefault:
		in.Source, in.Value = ir.Literal, in.Default
	case b == nil:
	case b.Value != nil:
		in.Source = ir.Literal
		in.Value, err = types.FromJSON(in.Type, b.Value)
		if err != nil {
			c.errorf(n, b.Value.Pos, in.Name, ": input %q %v", in.Name, err)
		} else {
			c.checkName(n, in, b.Value.Pos)
		}
	case b.From != "":
		c.bindWire(n, in, b)
	default:
		var known bool
		in.Index, known = c.variable(n, b.Var, b.Pos, in.Name)
		if known {
			in.Source = ir.FromVar
			c.checkSourceType(n, in, b, n.scope.vars[b.Var].Type, fmt.Sprintf("var %q", b.Var))
		}
	}
}

func (c *compiler) bindWire(n *node, in *ir.Input, b *graph.Binding) {
	from := n.scope.nodes[b.From]
	switch {
	case from == nil:
		c.errorf(n, b.Pos, in.Name, " reads from %q, and there is no such node%s", b.From, c.hint(b.From, n.scope.ids))
		return
	case from.Op == nil:
		return
	case len(from.Out) == 0:
		c.errorf(n, b.Pos, in.Name, " reads from %q, and %s has no outputs", b.From, from.Op.Name)
		return
	case b.Out != "":
		in.Index = from.Out.Index(b.Out)
		if in.Index < 0 {
			c.errorf(n, b.Pos, in.Name, " reads output %q of %q, which has none of that name%s", b.Out, b.From, source.HintOrList(b.Out, from.Out.Names()))
			return
		}
	}
	in.Source, in.From = ir.Wire, from.Node
	n.sources = append(n.sources, from)
	c.checkSourceType(n, in, b, from.Out[in.Index].Type, fmt.Sprintf("what %q gives", b.From))
}

// checkSourceType checks the type that a wire or a var brings, and takes its scale and offset.
func (c *compiler) checkSourceType(n *node, in *ir.Input, b *graph.Binding, t types.Type, what string) {
	switch {
	case t != in.Type:
		c.errorf(n, b.Pos, in.Name, ": input %q takes a %s, and %s is a %s", in.Name, in.Type, what, t)
	case (b.Scale != nil || b.Offset != nil) && t != types.Float && t != types.Vec2:
		c.errorf(n, b.Pos, in.Name, ": input %q is a %s, and only a float or a vec2 can have a scale or an offset", in.Name, t)
	}
	if b.Scale != nil {
		in.Scale = b.Scale.Number
	}
	if b.Offset != nil {
		in.Offset = b.Offset.Number
	}
}
