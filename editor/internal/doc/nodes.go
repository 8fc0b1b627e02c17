package doc

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// Add creates a node of an op, with starting values for its required params and inputs, and returns
// its key. That is "" if there is no such op.
func (d *Doc) Add(opName string) (key string) {
	op := d.catalog.Op(opName)
	if op == nil {
		return ""
	}
	d.change(func(g *graph.Document) {
		key = UnusedName(DefaultID(op.Name), func(id string) bool { return d.Node(id) != nil })
		n := graph.Node{ID: key, Op: op.Name}
		for _, p := range op.Params {
			switch {
			case !p.Required() || p.Fields != nil:
			case p.Choices != nil:
				setParam(&n, p.Name, source.NewString(p.Choices[0]))
			case p.Names == "":
				setParam(&n, p.Name, types.Value{Type: p.Type}.JSON())
			}
		}
		d.bindRequiredInputs(g, &n)
		g.Nodes = append(g.Nodes, n)
	})
	return key
}

// AddAt makes a node in a list: a child, a row, a decorator, a service or a state.
func (d *Doc) AddAt(opName string, slot ListSlot) (key string, err error) {
	err = d.Accepts(slot, d.catalog.Op(opName))
	if err != nil {
		return "", err
	}
	d.Together(func() {
		key = d.Add(opName)
		err = d.Attach(key, slot)
	})
	return key, err
}

// AddTransition makes a transition from a state, or from a machine for any of its states.
func (d *Doc) AddTransition(from, to string) (key string, err error) {
	err = d.CanTransition(from, to)
	if err != nil {
		return "", err
	}
	d.change(func(g *graph.Document) {
		key = d.transitionID(to)
		n := graph.Node{ID: key, Op: OpTransition}
		setParam(&n, "to", source.NewString(to))
		list := &g.Nodes[d.lookup().byKey[from]].Lists[graph.Transitions]
		*list = append(*list, graph.Ref{ID: key})
		g.Nodes = append(g.Nodes, n)
	})
	return key, nil
}

// CanTransition says why no transition can lead from one node to another, or returns nil.
func (d *Doc) CanTransition(from, to string) error {
	switch {
	case !d.Is(to, ops.State) || !d.Is(from, ops.State) && !d.Is(from, ops.Machine):
		return errors.New("a transition leads to a state")
	case d.MachineOf(from) == "" || d.MachineOf(from) != d.MachineOf(to):
		return errors.New("a transition stays within one machine")
	}
	return d.checkEditable(from, to)
}

// checkEditable says why an edit cannot refer to some nodes, or returns nil.
func (d *Doc) checkEditable(keys ...string) error {
	if d.ReadOnly() {
		return d.WhyReadOnly()
	}
	for _, key := range keys {
		switch n := d.Node(key); {
		case n == nil:
			return fmt.Errorf("there is no node %q", key)
		case n.ID != key:
			return fmt.Errorf("the id %q is not this node's alone; rename it first", n.ID)
		case d.Op(key) == nil:
			return fmt.Errorf("%q is not a known op", n.Op)
		}
	}
	return nil
}

func kindWithArticle(op *ops.Op) string { return withArticle(op.Kind.String()) }

func withArticle(noun string) string {
	if strings.ContainsAny(noun[:1], "aeiou") {
		return "an " + noun
	}
	return "a " + noun
}

// Delete removes nodes, their dependents, the transitions that lead to them, and every reference to
// any of these. Children remain, unattached. A formula keeps the name of a node that has gone, which
// is then a problem for the user to fix.
func (d *Doc) Delete(keys ...string) {
	deleted := d.withDependents(keys)
	keys = slices.Clone(keys)
	for _, key := range d.Keys() {
		if d.Is(key, ops.Transition) && deleted[d.Node(key).Text("to")] {
			keys = append(keys, key)
		}
	}
	d.Remove(d.withDependents(keys))
}

// Remove is Delete for exactly these nodes, with no dependents.
func (d *Doc) Remove(deleted map[string]bool) {
	d.change(func(g *graph.Document) {
		kept, left := g.Nodes[:0], map[string]bool{}
		for i, key := range d.Keys() {
			if !deleted[key] {
				kept, left[g.Nodes[i].ID] = append(kept, g.Nodes[i]), true
			}
		}
		g.Nodes = kept
		d.dropReferences(g, func(id string) bool { return deleted[id] && !left[id] })
		renamePositions(g, func(key string) (string, bool) { return key, !deleted[key] })
	})
}

// dropReferences drops every list entry, edge and wire that names a node that is gone.
func (d *Doc) dropReferences(g *graph.Document, gone func(id string) bool) {
	removeFromLists(g, gone)
	g.Edges = slices.DeleteFunc(g.Edges, func(e graph.Edge) bool { return gone(e.From.ID) || gone(e.To.ID) })
	for i := range g.Nodes {
		d.unbind(g, &g.Nodes[i], func(b graph.Binding) bool { return b.From != "" && gone(b.From) })
	}
}

// DropDangling removes the references to nodes that the file does not have.
func (d *Doc) DropDangling() {
	d.change(func(g *graph.Document) { d.dropReferences(g, func(id string) bool { return d.Node(id) == nil }) })
}
