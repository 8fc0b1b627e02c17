package doc

import (
	"slices"
	"strconv"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
)

// An index holds the lookup tables for one version of the graph. Ownership is a forest even in a
// broken file: the first node to list another owns it, unless that would make a cycle.
type index struct {
	keys      []string
	byKey     map[string]int // the index in the graph's nodes
	slots     map[string]ListSlot
	outgoing  map[string][]graph.Edge
	incoming  map[string]int // the number of edges that enter each node
	positions map[string]Position

	// These are nil until asked for.
	readers  map[string][]string
	varUsers map[string][]string
	typing   *typing
}

// lookup returns the index of the current graph, which it builds on first use.
func (d *Doc) lookup() *index {
	if d.index != nil {
		return d.index
	}
	g := d.graph
	ix := &index{
		keys: make([]string, len(g.Nodes)), byKey: make(map[string]int, len(g.Nodes)), slots: map[string]ListSlot{},
		outgoing: map[string][]graph.Edge{}, incoming: map[string]int{}, positions: readPositions(g),
	}
	for i := range g.Nodes {
		if _, taken := ix.byKey[g.Nodes[i].ID]; !taken && g.Nodes[i].ID != "" {
			ix.keys[i], ix.byKey[g.Nodes[i].ID] = g.Nodes[i].ID, i
		}
	}
	for i := range g.Nodes {
		for n := 2; ix.keys[i] == ""; n++ {
			key := g.Nodes[i].ID + "/" + strconv.Itoa(n)
			if _, taken := ix.byKey[key]; !taken {
				ix.keys[i], ix.byKey[key] = key, i
			}
		}
	}
	for i := range g.Nodes {
		ix.addReferences(g, i)
	}
	for _, e := range g.Edges {
		_, from := ix.byKey[e.From.ID]
		if _, to := ix.byKey[e.To.ID]; from && to {
			ix.outgoing[e.From.ID] = append(ix.outgoing[e.From.ID], e)
			ix.incoming[e.To.ID]++
		}
	}
	d.index = ix
	return ix
}

// addReferences records the nodes that the ith node lists.
func (ix *index) addReferences(g *graph.Document, i int) {
	for l, refs := range &g.Nodes[i].Lists {
		for k, ref := range refs {
			_, exists := ix.byKey[ref.ID]
			if _, owned := ix.slots[ref.ID]; exists && !owned && ref.ID != g.Root.ID && !ix.within(ix.keys[i], ref.ID) {
				ix.slots[ref.ID] = ListSlot{ix.keys[i], graph.List(l), k}
			}
		}
	}
}

// within reports whether key is outer, or is owned by it at any depth.
func (ix *index) within(key, outer string) bool {
	for key != "" && key != outer {
		key = ix.slots[key].Owner
	}
	return key != ""
}

// Keys lists the nodes' keys in file order. The caller must not change it.
func (d *Doc) Keys() []string { return d.lookup().keys }

// Node finds a node by key, or returns nil. The caller must not change it.
func (d *Doc) Node(key string) *graph.Node {
	if i, ok := d.lookup().byKey[key]; ok {
		return &d.graph.Nodes[i]
	}
	return nil
}

// Op is a node's op, or nil if either is unknown.
func (d *Doc) Op(key string) *ops.Op {
	if n := d.Node(key); n != nil {
		return d.catalog.Op(n.Op)
	}
	return nil
}

// Is reports whether a node's op is of that kind.
func (d *Doc) Is(key string, kind ops.Kind) bool {
	op := d.Op(key)
	return op != nil && op.Kind == kind
}

// SlotOf is where a node is listed, if any node lists it.
func (d *Doc) SlotOf(key string) (ListSlot, bool) { slot, ok := d.lookup().slots[key]; return slot, ok }

// Listed is the nodes that a node owns through one list, in order.
func (d *Doc) Listed(key string, list graph.List) (keys []string) {
	if n := d.Node(key); n != nil {
		for i, ref := range n.Lists[list] {
			if d.lookup().slots[ref.ID] == (ListSlot{key, list, i}) {
				keys = append(keys, ref.ID)
			}
		}
	}
	return keys
}

// IsRoot reports whether the node is the task that the entity runs.
func (d *Doc) IsRoot(key string) bool { return key != "" && key == d.graph.Root.ID }

// IsAttached reports whether a node is the root or is in another node's list.
func (d *Doc) IsAttached(key string) bool { _, listed := d.SlotOf(key); return listed || d.IsRoot(key) }

// InTree reports whether a node is attached or lists others.
func (d *Doc) InTree(key string) bool {
	n := d.Node(key)
	return n != nil && (d.IsAttached(key) || slices.ContainsFunc(n.Lists[:], func(refs []graph.Ref) bool { return len(refs) > 0 }))
}

// staysInTree reports whether a node's place in a tree keeps it off edges. The top of a tree may be on one.
func (d *Doc) staysInTree(key string) bool {
	return d.IsAttached(key) || d.InTree(key) && !d.WaitsOnEdge(key)
}

// InFlow reports whether a node is on an edge. A node that only starts a flow, as a Do or a Service
// does, is not.
func (d *Doc) InFlow(key string) bool {
	op := d.Op(key)
	return d.lookup().incoming[key] > 0 || len(d.Edges(key)) > 0 && op != nil && op.FitsEdge()
}

// Edges is the edges that leave a node for one that exists, in order.
func (d *Doc) Edges(key string) []graph.Edge { return d.lookup().outgoing[key] }

// IsUnreferenced reports whether no node lists this one, passes control to it or, for a data node,
// reads it.
func (d *Doc) IsUnreferenced(key string) bool {
	ix := d.lookup()
	return !d.IsAttached(key) && ix.incoming[key] == 0 && (!d.Is(key, ops.Data) || len(d.Readers(key)) == 0)
}

// MachineOf is the machine that a machine, a state or a transition belongs to, or "".
func (d *Doc) MachineOf(key string) string {
	for key != "" && !d.Is(key, ops.Machine) {
		key = d.lookup().slots[key].Owner
	}
	return key
}
