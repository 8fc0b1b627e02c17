package doc

import (
	"slices"
	"strconv"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
)

// A Place is a spot in one of a node's lists.
type Place struct {
	Owner string
	List  graph.List
	Index int // past the end means last
}

// Last is the end of a node's list.
func Last(owner string, list graph.List) Place { return Place{owner, list, 1 << 30} }

// IsRow reports whether the list is one of a state's groups.
func IsRow(list graph.List) bool { return list >= graph.Entry && list <= graph.Exit }

// index answers questions about one graph. Its places form a forest whatever
// the file says: the first to list a node owns it, unless that closes a loop.
type index struct {
	keys    []string
	at      map[string]int
	places  map[string]Place
	leaving map[string][]graph.Edge
	entered map[string]int
	users   map[string]int
	spots   map[string]Spot
}

func (d *Doc) indexed() *index {
	if d.index != nil {
		return d.index
	}
	g := d.graph
	x := &index{
		keys: make([]string, len(g.Nodes)), at: make(map[string]int, len(g.Nodes)), places: map[string]Place{},
		leaving: map[string][]graph.Edge{}, entered: map[string]int{}, users: map[string]int{}, spots: readSpots(g),
	}
	for i := range g.Nodes {
		if _, taken := x.at[g.Nodes[i].ID]; !taken && g.Nodes[i].ID != "" {
			x.keys[i], x.at[g.Nodes[i].ID] = g.Nodes[i].ID, i
		}
	}
	for i := range g.Nodes {
		for n := 2; x.keys[i] == ""; n++ {
			key := g.Nodes[i].ID + "/" + strconv.Itoa(n)
			if _, taken := x.at[key]; !taken {
				x.keys[i], x.at[key] = key, i
			}
		}
	}
	for i := range g.Nodes {
		x.adopt(g, i)
	}
	for _, e := range g.Edges {
		_, from := x.at[e.From.ID]
		if _, to := x.at[e.To.ID]; from && to {
			x.leaving[e.From.ID] = append(x.leaving[e.From.ID], e)
			x.entered[e.To.ID]++
		}
	}
	d.index = x
	return x
}

func (x *index) adopt(g *graph.Document, i int) {
	for _, b := range g.Nodes[i].In {
		x.users[b.From]++
	}
	for l, refs := range &g.Nodes[i].Lists {
		for k, ref := range refs {
			_, exists := x.at[ref.ID]
			if _, owned := x.places[ref.ID]; exists && !owned && ref.ID != g.Root.ID && !x.within(x.keys[i], ref.ID) {
				x.places[ref.ID] = Place{x.keys[i], graph.List(l), k}
			}
		}
	}
}

// within reports whether key is outer, or is owned by it at any depth.
func (x *index) within(key, outer string) bool {
	for key != "" && key != outer {
		key = x.places[key].Owner
	}
	return key != ""
}

// Keys names the nodes in file order. It must not be changed.
func (d *Doc) Keys() []string { return d.indexed().keys }

// Node finds a node by key, or gives nil. It must not be changed.
func (d *Doc) Node(key string) *graph.Node {
	if i, ok := d.indexed().at[key]; ok {
		return &d.graph.Nodes[i]
	}
	return nil
}

// Op is a node's op, or nil if either is unknown.
func (d *Doc) Op(key string) *vm.Op {
	if n := d.Node(key); n != nil {
		return d.catalog.Op(n.Op)
	}
	return nil
}

// Is reports whether a node's op is of that kind.
func (d *Doc) Is(key string, kind vm.Kind) bool { op := d.Op(key); return op != nil && op.Kind == kind }

// Pins is a node's inputs and outputs.
func (d *Doc) Pins(key string) (in, out vm.Pins) { return d.pinsOf(d.graph, d.Node(key)) }

func (d *Doc) pinsOf(g *graph.Document, n *graph.Node) (in, out vm.Pins) {
	if n == nil || d.catalog.Op(n.Op) == nil {
		return nil, nil
	}
	return d.catalog.Op(n.Op).PinsAt(vm.Site{Node: n, Var: g.Var, Project: d.Project})
}

// PlaceOf is where a node is listed, if it is.
func (d *Doc) PlaceOf(key string) (Place, bool) { p, ok := d.indexed().places[key]; return p, ok }

// Listed is the nodes that a node owns through one list, in order.
func (d *Doc) Listed(key string, list graph.List) (keys []string) {
	if n := d.Node(key); n != nil {
		for i, ref := range n.Lists[list] {
			if d.indexed().places[ref.ID] == (Place{key, list, i}) {
				keys = append(keys, ref.ID)
			}
		}
	}
	return keys
}

// IsRoot reports whether the node is the task that the entity runs.
func (d *Doc) IsRoot(key string) bool { return key != "" && key == d.graph.Root.ID }

// HasRole reports whether a node is the root or is listed.
func (d *Doc) HasRole(key string) bool { _, listed := d.PlaceOf(key); return listed || d.IsRoot(key) }

// InTree reports whether a node has a role or owns others, and so cannot sit on an edge.
func (d *Doc) InTree(key string) bool {
	n := d.Node(key)
	return n != nil && (d.HasRole(key) || slices.ContainsFunc(n.Lists[:], func(refs []graph.Ref) bool { return len(refs) > 0 }))
}

// InFlow reports whether a node sits on an edge. The edges of a Do or a Service do not count.
func (d *Doc) InFlow(key string) bool {
	op := d.Op(key)
	return d.indexed().entered[key] > 0 || len(d.Edges(key)) > 0 && op != nil && op.FitsEdge()
}

// Edges is the edges that leave a node for one that exists, in order.
func (d *Doc) Edges(key string) []graph.Edge { return d.indexed().leaving[key] }

// Loose reports whether nothing lists, enters or reads a node. A trigger is loose whoever reads it.
func (d *Doc) Loose(key string) bool {
	x := d.indexed()
	return !d.HasRole(key) && x.entered[key] == 0 && (x.users[key] == 0 || !d.Is(key, vm.Data))
}

// MachineOf is the machine that a machine, a state or a transition belongs to, or "".
func (d *Doc) MachineOf(key string) string {
	for key != "" && !d.Is(key, vm.Machine) {
		key = d.indexed().places[key].Owner
	}
	return key
}

// Reach adds to seen the node and all that it lists, passes control to, or needs of data nodes.
func (d *Doc) Reach(key string, seen map[string]bool) {
	n := d.Node(key)
	if n == nil || seen[key] {
		return
	}
	seen[key] = true
	for l := range graph.ListCount {
		for _, owned := range d.Listed(key, l) {
			d.Reach(owned, seen)
		}
	}
	for _, e := range d.Edges(key) {
		d.Reach(e.To.ID, seen)
	}
	for _, b := range n.In {
		if d.Is(b.From, vm.Data) {
			d.Reach(b.From, seen)
		}
	}
}

// whole is the nodes with all that cannot stand without them: what they list
// other than children, and all that only their rows and transitions use.
func (d *Doc) whole(keys []string) map[string]bool {
	set, hidden := map[string]bool{}, map[string]bool{}
	var add func(key string)
	add = func(key string) {
		if d.Node(key) == nil || set[key] {
			return
		}
		set[key] = true
		if p, ok := d.PlaceOf(key); ok && (IsRow(p.List) || p.List == graph.Transitions) {
			d.Reach(key, hidden)
		}
		for l := range graph.ListCount {
			for _, owned := range d.Listed(key, l) {
				if l != graph.Children {
					add(owned)
				}
			}
		}
	}
	for _, key := range keys {
		add(key)
	}
	d.addPrivate(set, hidden, func(key string) bool {
		spot, placed := d.Spot(key)
		return placed && !hidden[spot.Page] && !d.HasRole(key)
	})
	return set
}

// addPrivate adds to set the candidates that nothing outside it needs, and that do not stand alone.
func (d *Doc) addPrivate(set, candidates map[string]bool, standsAlone func(key string) bool) {
	needed := make(map[string]bool, len(d.Keys()))
	for key := range set {
		needed[key] = true
	}
	for _, key := range d.Keys() {
		if !candidates[key] || standsAlone(key) {
			d.Reach(key, needed)
		}
	}
	for key := range candidates {
		if !needed[key] {
			set[key] = true
		}
	}
}
