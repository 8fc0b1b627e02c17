package doc

import (
	"errors"
	"fmt"
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
)

// CanConnect says why a wire cannot be made, or returns nil.
func (d *Doc) CanConnect(w Wire) error {
	from, to := w.From, w.To
	if err := d.checkEditable(from.Node, to.Node); err != nil {
		return err
	}
	switch carries := [...]string{"data", "control", "a child"}; {
	case from.Node == to.Node:
		return errors.New("a node cannot be wired to itself")
	case from.Side/2 != to.Side/2:
		return fmt.Errorf("one end is for %s and the other for %s", carries[from.Side/2], carries[to.Side/2])
	case from.Side == to.Side:
		return errors.New("a wire runs from an output to an input, and these ends are alike")
	case from.Side == DataOut:
		return d.canConnectData(from, to)
	case from.Side == ControlOut:
		return d.canConnectControl(from, to)
	}
	return d.CanAttach(to.Node, LastSlot(from.Node, d.ChildList(from.Node)))
}

func (d *Doc) canConnectData(from, to Endpoint) error {
	fromType, hasOutput := d.TypeOf(from)
	input, hasInput := d.Input(to.Node, to.Name)
	switch {
	case !hasOutput:
		return fmt.Errorf("%s has no such output", d.Op(from.Node).Name)
	case !hasInput:
		return fmt.Errorf("%s has no such input", d.Op(to.Node).Name)
	case !d.CanFeed(fromType, to.Node, to.Name) && input.AnyType:
		return fmt.Errorf("%q takes a list, and this is %s", to.Name, fromType.WithArticle())
	case !d.CanFeed(fromType, to.Node, to.Name):
		return fmt.Errorf("%q takes %s, and this is %s", to.Name, input.Type.WithArticle(), fromType.WithArticle())
	case d.leadsTo(from.Node, to.Node, d.Reads, map[string]bool{}):
		return errors.New("that would make a value depend on itself")
	}
	return nil
}

func (d *Doc) canConnectControl(from, to Endpoint) error {
	switch op := d.Op(to.Node); {
	case !slices.Contains(d.Endpoints(from.Node, ControlOut), from):
		return fmt.Errorf("control cannot leave %q there", from.Node)
	case op.Kind == ops.Data:
		return fmt.Errorf("%s is a data node: wire its output to an input", op.Name)
	case op.Kind == ops.Task && !op.FitsEdge():
		return fmt.Errorf("%s runs a flow from a tree or a state: wire this to what it would run", op.Name)
	case !op.FitsEdge():
		return fmt.Errorf("%s is %s, and control cannot enter it", op.Name, kindWithArticle(op))
	case d.staysInTree(to.Node):
		return fmt.Errorf("%q is in a tree or a state, and a node has one role", to.Node)
	case slices.ContainsFunc(d.Edges(from.Node), Wire{from, to}.isEdge):
		return errors.New("these are wired already")
	case d.leadsTo(to.Node, from.Node, d.targets, map[string]bool{}):
		return errors.New("that would send control round in a loop")
	}
	return nil
}

func (w Wire) isEdge(e graph.Edge) bool {
	return e.From.ID == w.From.Node && e.Port() == w.From.Name && e.To.ID == w.To.Node
}

func (d *Doc) targets(key string) (keys []string) {
	for _, e := range d.Edges(key) {
		keys = append(keys, e.To.ID)
	}
	return keys
}

func (d *Doc) leadsTo(key, goal string, next func(string) []string, seen map[string]bool) bool {
	if key == goal || seen[key] {
		return key == goal
	}
	seen[key] = true
	return slices.ContainsFunc(next(key), func(key string) bool { return d.leadsTo(key, goal, next, seen) })
}

// Connect adds a wire. It replaces an input's binding, and takes a child from its old parent.
func (d *Doc) Connect(w Wire) error {
	if err := d.CanConnect(w); err != nil {
		return err
	}
	switch w.From.Side {
	case DataOut:
		b := graph.Binding{Pin: w.To.Name, From: w.From.Node}
		if _, out := d.Pins(b.From); out.Index(w.From.Name) > 0 {
			b.Out = w.From.Name
		}
		d.Bind(w.To.Node, b)
	case ControlOut:
		e := graph.Edge{From: graph.Ref{ID: w.From.Node}, To: graph.Ref{ID: w.To.Node}}
		if w.From.Name != graph.DefaultPort {
			e.Out = w.From.Name
		}
		d.change(func(g *graph.Document) { g.Edges = append(g.Edges, e) })
	default:
		if slot, _ := d.SlotOf(w.To.Node); slot.Owner != w.From.Node {
			return d.Attach(w.To.Node, LastSlot(w.From.Node, d.ChildList(w.From.Node)))
		}
	}
	return nil
}

// BestWire finds the first endpoint of a node that can be wired to e, preferring an input that has
// only a literal. If none can, the error is the first endpoint's.
func (d *Doc) BestWire(e Endpoint, key string) (Wire, error) {
	ends := d.Endpoints(key, e.Side.Opposite())
	if len(ends) == 0 {
		ends = []Endpoint{{Node: key, Side: e.Side.Opposite()}}
	}
	best := WireBetween(e, ends[0])
	err := d.CanConnect(best)
	for _, end := range ends {
		if w := WireBetween(e, end); d.CanConnect(w) == nil && (err != nil || d.isComputed(best.To) && !d.isComputed(w.To)) {
			best, err = w, nil
		}
	}
	return best, err
}

func (d *Doc) isComputed(e Endpoint) bool {
	b := d.Node(e.Node).Binding(e.Name)
	return e.Side == DataIn && b != nil && b.Value == nil
}

// Disconnect removes a wire.
func (d *Doc) Disconnect(w Wire) {
	switch w.From.Side {
	case DataOut:
		d.SetLiteral(w.To.Node, w.To.Name, nil)
	case ControlOut:
		d.change(func(g *graph.Document) { g.Edges = slices.DeleteFunc(g.Edges, w.isEdge) })
	default:
		d.Detach(w.To.Node)
	}
}

// DisconnectAll removes every wire at an endpoint.
func (d *Doc) DisconnectAll(e Endpoint) {
	d.change(func(g *graph.Document) {
		g.Edges = slices.DeleteFunc(g.Edges, func(edge graph.Edge) bool {
			return e == Endpoint{edge.From.ID, ControlOut, edge.Port()} || e == Endpoint{Node: edge.To.ID, Side: ControlIn}
		})
		for i, key := range d.Keys() {
			d.unbind(g, &g.Nodes[i], func(b graph.Binding) bool {
				return b.Value == nil && e == Endpoint{key, DataIn, b.Pin} || b.From == e.Node && d.WiredOutput(&b) == e
			})
			if e == (Endpoint{Node: key, Side: ChildOut}) {
				g.Nodes[i].Lists[d.ChildList(key)] = nil
			}
		}
		if e.Side == ChildIn {
			removeFromLists(g, func(id string) bool { return id == e.Node })
		}
	})
}

// ShiftEdge moves an edge earlier (by < 0) or later among those that leave its port.
func (d *Doc) ShiftEdge(w Wire, by int) {
	d.change(func(g *graph.Document) {
		var indexes []int
		var edges []graph.Edge
		for i, e := range g.Edges {
			if (Endpoint{e.From.ID, ControlOut, e.Port()}) == w.From {
				indexes, edges = append(indexes, i), append(edges, e)
			}
		}
		if from := slices.IndexFunc(edges, w.isEdge); from >= 0 {
			moved := edges[from]
			edges = slices.Insert(slices.Delete(edges, from, from+1), max(0, min(from+by, len(indexes)-1)), moved)
			for k, i := range indexes {
				g.Edges[i] = edges[k]
			}
		}
	})
}

// CanSplice says why a node cannot be put into the middle of a wire, or returns nil.
func (d *Doc) CanSplice(key string, w Wire) error {
	_, _, err := d.spliceWires(key, w)
	return err
}

// spliceWires finds the two wires that replace w when a node is inserted into it.
func (d *Doc) spliceWires(key string, w Wire) (first, second Wire, err error) {
	first, err = d.BestWire(w.From, key)
	if err == nil {
		second, err = d.BestWire(w.To, key)
	}
	return first, second, err
}

// Splice inserts a node into the middle of a wire. The wire keeps its order among its siblings, and
// its scale and offset.
func (d *Doc) Splice(key string, w Wire) error {
	first, second, err := d.spliceWires(key, w)
	if err != nil {
		return err
	}
	d.Together(func() {
		switch w.From.Side {
		case DataOut:
			old := d.Node(w.To.Node).Binding(w.To.Name)
			err = errors.Join(d.Connect(first), d.Connect(second))
			d.changeNode(w.To.Node, func(n *graph.Node) {
				if b := n.Binding(w.To.Name); old != nil && SourceOf(b) == FromWire {
					b.Scale, b.Offset = old.Scale, old.Offset
				}
			})
		case ControlOut:
			d.change(func(g *graph.Document) {
				if i := slices.IndexFunc(g.Edges, w.isEdge); i >= 0 {
					g.Edges[i].To.ID = key
				}
			})
			err = d.Connect(second)
		default:
			slot, _ := d.SlotOf(w.To.Node)
			err = errors.Join(d.Attach(key, slot), d.Connect(second))
		}
	})
	return err
}
