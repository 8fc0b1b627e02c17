package doc

import (
	"errors"
	"fmt"
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
)

// Side says what an end of a wire is. Each even one joins the odd one after it.
type Side uint8

const (
	Output Side = iota // gives data
	Input
	Port // passes control
	Enter
	Below // owns children, or a machine's states
	Above
)

// IsData reports whether wires on this side carry data.
func (s Side) IsData() bool { return s == Output || s == Input }

// IsVertical reports whether wires on this side run from a parent down to a child.
func (s Side) IsVertical() bool { return s == Below || s == Above }

// Mate is the side that s can be wired to.
func (s Side) Mate() Side { return s ^ 1 }

// Leads reports whether wires start from this side.
func (s Side) Leads() bool { return s&1 == 0 }

// An End is a place on a node that takes a wire.
type End struct {
	Node string
	Side Side
	Name string // of an Output, an Input or a Port
}

// A Link is one wire, from the end that leads.
type Link struct{ From, To End }

// Join is the link between two ends, in either order.
func Join(a, b End) Link {
	if a.Side.Leads() {
		return Link{a, b}
	}
	return Link{b, a}
}

// Ends lists a node's ends of one side, as far as its role leaves them open.
func (d *Doc) Ends(key string, side Side) (ends []End) {
	op := d.Op(key)
	if op == nil {
		return nil
	}
	in, out := d.Pins(key)
	var names []string
	switch {
	case side == Input:
		names = in.Names()
	case side == Output:
		names = out.Names()
	case side == Port:
		names = op.Ports(d.InTree(key))
	case side == Enter && op.FitsEdge() && !d.InTree(key),
		side == Below && op.Has(d.ListBelow(key)) && !d.InFlow(key),
		side == Above && (op.Fits(graph.Children) || op.Kind == vm.State) && !d.InFlow(key):
		names = []string{""}
	}
	for _, name := range names {
		ends = append(ends, End{key, side, name})
	}
	return ends
}

// ListBelow is the list that a node's Below end stands for.
func (d *Doc) ListBelow(key string) graph.List {
	if d.Is(key, vm.Machine) {
		return graph.States
	}
	return graph.Children
}

// TypeOf is the type of an Input or an Output, if the node has it.
func (d *Doc) TypeOf(e End) (t graph.Type, ok bool) {
	pins, out := d.Pins(e.Node)
	if e.Side == Output {
		pins = out
	}
	if i := pins.Index(e.Name); i >= 0 && e.Side.IsData() {
		return pins[i].Type, true
	}
	return t, false
}

// CanWire says why a wire cannot be made, or gives nil.
func (d *Doc) CanWire(l Link) error {
	from, to := l.From, l.To
	if err := d.usable(from.Node, to.Node); err != nil {
		return err
	}
	switch carries := [...]string{"data", "control", "a child"}; {
	case from.Node == to.Node:
		return errors.New("a node cannot be wired to itself")
	case from.Side/2 != to.Side/2:
		return fmt.Errorf("one end is for %s and the other for %s", carries[from.Side/2], carries[to.Side/2])
	case from.Side == to.Side:
		return errors.New("a wire runs from an output to an input, and these ends are alike")
	case from.Side == Output:
		return d.canFeed(from, to)
	case from.Side == Port:
		return d.canPass(from, to)
	}
	return d.CanAttach(to.Node, Last(from.Node, d.ListBelow(from.Node)))
}

func (d *Doc) canFeed(from, to End) error {
	gives, hasOutput := d.TypeOf(from)
	takes, hasInput := d.TypeOf(to)
	switch {
	case !hasOutput:
		return fmt.Errorf("%s has no such output", d.Op(from.Node).Name)
	case !hasInput:
		return fmt.Errorf("%s has no such input", d.Op(to.Node).Name)
	case gives != takes:
		return fmt.Errorf("%q takes %s, and this is %s", to.Name, article(takes.String()), article(gives.String()))
	case d.leadsTo(from.Node, to.Node, d.sources, map[string]bool{}):
		return errors.New("that would make a value depend on itself")
	}
	return nil
}

func (d *Doc) canPass(from, to End) error {
	switch op := d.Op(to.Node); {
	case !slices.Contains(d.Ends(from.Node, Port), from):
		return fmt.Errorf("control cannot leave %q there", from.Node)
	case op.Kind == vm.Data:
		return fmt.Errorf("%s is a data node: wire its output to an input", op.Name)
	case op.Kind == vm.Task && !op.FitsEdge():
		return fmt.Errorf("%s is a task: put it in a tree or a state", op.Name)
	case !op.FitsEdge():
		return fmt.Errorf("%s is %s, and control cannot enter it", op.Name, aKind(op))
	case d.InTree(to.Node):
		return fmt.Errorf("%q is in a tree or a state, and a node has one role", to.Node)
	case slices.ContainsFunc(d.Edges(from.Node), Link{from, to}.isEdge):
		return errors.New("these are wired already")
	case d.leadsTo(to.Node, from.Node, d.targets, map[string]bool{}):
		return errors.New("that would send control round in a loop")
	}
	return nil
}

func (l Link) isEdge(e graph.Edge) bool {
	return e.From.ID == l.From.Node && e.Port() == l.From.Name && e.To.ID == l.To.Node
}

func (d *Doc) sources(key string) (keys []string) {
	if n := d.Node(key); n != nil {
		for _, b := range n.In {
			keys = append(keys, b.From)
		}
	}
	return keys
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

// Wire makes a wire. An input gives up what fed it, and a child leaves its old parent.
func (d *Doc) Wire(l Link) error {
	if err := d.CanWire(l); err != nil {
		return err
	}
	switch l.From.Side {
	case Output:
		b := graph.Binding{Pin: l.To.Name, From: l.From.Node}
		if _, out := d.Pins(b.From); out.Index(l.From.Name) > 0 {
			b.Out = l.From.Name
		}
		d.changeNode(l.To.Node, func(n *graph.Node) { bind(n, b) })
	case Port:
		e := graph.Edge{From: graph.Ref{ID: l.From.Node}, To: graph.Ref{ID: l.To.Node}}
		if l.From.Name != graph.DefaultPort {
			e.Out = l.From.Name
		}
		d.change(func(g *graph.Document) { g.Edges = append(g.Edges, e) })
	default:
		if p, _ := d.PlaceOf(l.To.Node); p.Owner != l.From.Node {
			return d.Attach(l.To.Node, Last(l.From.Node, d.ListBelow(l.From.Node)))
		}
	}
	return nil
}

// Fit finds the first end of a node that a wire from e can go to, preferring
// an input that has only a literal. The error is why the likeliest cannot.
func (d *Doc) Fit(e End, key string) (Link, error) {
	ends := d.Ends(key, e.Side.Mate())
	if len(ends) == 0 {
		ends = []End{{Node: key, Side: e.Side.Mate()}}
	}
	best := Join(e, ends[0])
	err := d.CanWire(best)
	for _, end := range ends {
		if l := Join(e, end); d.CanWire(l) == nil && (err != nil || d.fed(best.To) && !d.fed(l.To)) {
			best, err = l, nil
		}
	}
	return best, err
}

func (d *Doc) fed(e End) bool {
	b := d.Node(e.Node).Binding(e.Name)
	return e.Side == Input && b != nil && b.Value == nil
}

// Source is the output that a binding reads.
func (d *Doc) Source(b *graph.Binding) End {
	if _, out := d.Pins(b.From); b.Out == "" && len(out) > 0 {
		return End{b.From, Output, out[0].Name}
	}
	return End{b.From, Output, b.Out}
}

// Cut removes a wire.
func (d *Doc) Cut(l Link) {
	switch l.From.Side {
	case Output:
		d.SetLiteral(l.To.Node, l.To.Name, nil)
	case Port:
		d.change(func(g *graph.Document) { g.Edges = slices.DeleteFunc(g.Edges, l.isEdge) })
	default:
		d.Detach(l.To.Node)
	}
}

// CutAll removes every wire at an end.
func (d *Doc) CutAll(e End) {
	d.change(func(g *graph.Document) {
		g.Edges = slices.DeleteFunc(g.Edges, func(edge graph.Edge) bool {
			return e == End{edge.From.ID, Port, edge.Port()} || e == End{Node: edge.To.ID, Side: Enter}
		})
		for i, key := range d.Keys() {
			d.unbind(g, &g.Nodes[i], func(b graph.Binding) bool {
				return b.Value == nil && e == End{key, Input, b.Pin} || b.From == e.Node && d.Source(&b) == e
			})
			if e == (End{Node: key, Side: Below}) {
				g.Nodes[i].Lists[d.ListBelow(key)] = nil
			}
		}
		if e.Side == Above {
			unlist(g, func(id string) bool { return id == e.Node })
		}
	})
}

// ShiftEdge moves an edge earlier (by < 0) or later among those that leave its port.
func (d *Doc) ShiftEdge(l Link, by int) {
	d.change(func(g *graph.Document) {
		var slots []int
		var edges []graph.Edge
		for i, e := range g.Edges {
			if (End{e.From.ID, Port, e.Port()}) == l.From {
				slots, edges = append(slots, i), append(edges, e)
			}
		}
		if from := slices.IndexFunc(edges, l.isEdge); from >= 0 {
			moved := edges[from]
			edges = slices.Insert(slices.Delete(edges, from, from+1), max(0, min(from+by, len(slots)-1)), moved)
			for k, i := range slots {
				g.Edges[i] = edges[k]
			}
		}
	})
}

// CanSplice says why a node cannot be put into the middle of a wire, or gives nil.
func (d *Doc) CanSplice(key string, l Link) error {
	_, _, err := d.halves(key, l)
	return err
}

func (d *Doc) halves(key string, l Link) (first, second Link, err error) {
	first, err = d.Fit(l.From, key)
	if err == nil {
		second, err = d.Fit(l.To, key)
	}
	return first, second, err
}

// Splice puts a node into the middle of a wire, which keeps its place in the order.
func (d *Doc) Splice(key string, l Link) error {
	first, second, err := d.halves(key, l)
	if err != nil {
		return err
	}
	d.Together(func() {
		switch l.From.Side {
		case Output:
			old := d.Node(l.To.Node).Binding(l.To.Name)
			err = errors.Join(d.Wire(first), d.Wire(second))
			d.changeNode(l.To.Node, func(n *graph.Node) {
				if b := n.Binding(l.To.Name); old != nil && b != nil && b.Value == nil {
					b.Scale, b.Offset = old.Scale, old.Offset
				}
			})
		case Port:
			d.change(func(g *graph.Document) {
				if i := slices.IndexFunc(g.Edges, l.isEdge); i >= 0 {
					g.Edges[i].To.ID = key
				}
			})
			err = d.Wire(second)
		default:
			at, _ := d.PlaceOf(l.To.Node)
			err = errors.Join(d.Attach(key, at), d.Wire(second))
		}
	})
	return err
}
