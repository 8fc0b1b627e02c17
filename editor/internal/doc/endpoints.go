package doc

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

// Side says what an endpoint carries, and in which direction. The values are in pairs: a source,
// and then the side that it connects to.
type Side uint8

const (
	DataOut Side = iota
	DataIn
	ControlOut
	ControlIn
	ChildOut // to a composite's children or a machine's states
	ChildIn
)

// IsData reports whether wires on this side carry data.
func (s Side) IsData() bool { return s == DataOut || s == DataIn }

// IsVertical reports whether wires on this side run from a parent down to a child.
func (s Side) IsVertical() bool { return s == ChildOut || s == ChildIn }

// Opposite is the side that s can be wired to.
func (s Side) Opposite() Side { return s ^ 1 }

// IsSource reports whether wires start from this side.
func (s Side) IsSource() bool { return s&1 == 0 }

// An Endpoint is a point on a node where a wire can start or end.
type Endpoint struct {
	Node string
	Side Side
	Name string // the pin's or the port's; "" for the other sides
}

// A Wire connects a source endpoint to an endpoint of the opposite side.
type Wire struct{ From, To Endpoint }

// WireBetween is the wire between two endpoints, given in either order.
func WireBetween(a, b Endpoint) Wire {
	if a.Side.IsSource() {
		return Wire{a, b}
	}
	return Wire{b, a}
}

// Endpoints lists a node's endpoints on one side. A node that is in a tree has none for a flow,
// and one that is in a flow can have no parent.
func (d *Doc) Endpoints(key string, side Side) (ends []Endpoint) {
	op := d.Op(key)
	if op == nil {
		return nil
	}
	in, out := d.Pins(key)
	var names []string
	switch {
	case side == DataIn:
		names = in.Names()
	case side == DataOut:
		names = out.Names()
	case side == ControlOut:
		names = op.Ports(d.staysInTree(key))
	case side == ControlIn && op.FitsEdge() && !d.staysInTree(key),
		side == ChildOut && d.MayHave(key, d.ChildList(key)),
		side == ChildIn && (op.Fits(graph.Children) || op.Kind == ops.State) && !d.InFlow(key):
		names = []string{""}
	}
	for _, name := range names {
		ends = append(ends, Endpoint{key, side, name})
	}
	return ends
}

// ChildList is the list that the wires from a node's ChildOut endpoint stand for.
func (d *Doc) ChildList(key string) graph.List {
	if d.Is(key, ops.Machine) {
		return graph.States
	}
	return graph.Children
}

// TypeOf is the type of a data endpoint, if the node has it.
func (d *Doc) TypeOf(e Endpoint) (t types.Type, ok bool) {
	if e.Side == DataIn {
		input, ok := d.Input(e.Node, e.Name)
		return input.Type, ok
	}
	if _, out := d.Pins(e.Node); e.Side == DataOut && out.Index(e.Name) >= 0 {
		return out[out.Index(e.Name)].Type, true
	}
	return t, false
}

// WiredOutput is the output that a binding reads.
func (d *Doc) WiredOutput(b *graph.Binding) Endpoint {
	if _, out := d.Pins(b.From); b.Out == "" && len(out) > 0 {
		return Endpoint{b.From, DataOut, out[0].Name}
	}
	return Endpoint{b.From, DataOut, b.Out}
}
