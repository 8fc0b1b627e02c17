package compile

import (
	"fmt"
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

func (c *compiler) bindParams(n *node) {
	for _, f := range n.doc.Params {
		if n.Op.Params.Index(f.Key) >= 0 {
			continue
		}
		advice := source.HintOrList(f.Key, n.Op.Params.Names())
		if n.pins.Index(f.Key) >= 0 {
			advice = fmt.Sprintf(`; it is an input, so write "in": {%q: {"value": %.40s}}`, f.Key, f.Value)
		}
		c.errorf(n, f.Pos, f.Key, " has no param %q%s", f.Key, advice)
	}
	n.Params = make([]ir.Param, len(n.Op.Params))
	for i, pin := range n.Op.Params {
		if b := n.doc.Binding(pin.Name); b != nil && n.Op.TakesAsInput(pin) {
			c.bindComputedParam(n, &n.Params[i], pin, b)
		} else {
			c.bindParam(n, &n.Params[i], pin)
		}
	}
}

func (c *compiler) bindParam(n *node, p *ir.Param, pin ops.Pin) {
	written := n.doc.Param(pin.Name)
	param, err := readParam(pin, written)
	*p = param
	switch {
	case err != nil && written == nil && n.hasMisspelled(pin.Name):
	case err != nil:
		c.errorf(n, posOf(written), pin.Name, ": param %q %v", pin.Name, err)
	case p.Source == ir.Literal:
		c.checkName(n, &p.Input, posOf(written))
	}
	if pin.Type == types.Float && p.Source == ir.Literal && pin.Fields == nil && c.Tunable[Field{n.ID, pin.Name}] {
		p.Source = ir.Tunable
	}
}

// hasMisspelled reports whether a missing param or input has been reported already, as the hint for an unknown one.
func (n *node) hasMisspelled(name string) bool {
	isTypo := func(key string) bool {
		return n.Op.Params.Index(key) < 0 && n.pins.Index(key) < 0 && source.Hint(key, []string{name}) != ""
	}
	return slices.ContainsFunc(n.doc.Params, func(f source.Field) bool { return isTypo(f.Key) }) ||
		slices.ContainsFunc(n.doc.In, func(b graph.Binding) bool { return isTypo(b.Pin) })
}

// bindComputedParam binds a param that is given under "in".
func (c *compiler) bindComputedParam(n *node, p *ir.Param, pin ops.Pin, b *graph.Binding) {
	if n.doc.Param(pin.Name) != nil {
		c.errorf(n, b.Pos, pin.Name, ` has %q both in "params" and in "in"`, pin.Name)
	}
	p.Input = ir.Input{Pin: pin, Scale: 1}
	c.bindInput(n, &p.Input, b)
	p.Handle = heap.HandleOf(p.Value.Text)
}

func posOf(v *source.Value) source.Pos {
	if v == nil {
		return source.Pos{}
	}
	return v.Pos
}

// readParam's error completes a sentence that begins with the param's name.
func readParam(pin ops.Pin, written *source.Value) (ir.Param, error) {
	s, err := pin.Read(written)
	p := ir.Param{
		Input:  ir.Input{Pin: pin, Source: ir.Literal, Value: s.Value},
		Handle: heap.HandleOf(s.Value.Text), Choice: s.Choice, Numbers: s.Numbers, NamedType: s.Type,
	}
	if written == nil && pin.Optional && !pin.HasDefault {
		p.Source = ir.Unbound
	}
	return p, err
}
