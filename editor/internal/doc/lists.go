package doc

import (
	"errors"
	"fmt"
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
)

// A ListSlot is an index in one of a node's lists, such as its children or its decorators.
type ListSlot struct {
	Owner string
	List  graph.List
	Index int // past the end means last
}

// LastSlot is the slot at the end of a node's list.
func LastSlot(owner string, list graph.List) ListSlot { return ListSlot{owner, list, 1 << 30} }

// IsRow reports whether a list is one of a state's groups of rows: Entry, Active or Exit.
func IsRow(list graph.List) bool { return list >= graph.Entry && list <= graph.Exit }

// MayHave reports whether a node may have one of the lists. On an edge, only a task that waits may.
func (d *Doc) MayHave(key string, list graph.List) bool {
	op := d.Op(key)
	return op != nil && op.Has(list) && (!d.InFlow(key) || d.WaitsOnEdge(key) || op.CanWait() && list == graph.Children)
}

// CanHaveList says why a node cannot have one of the lists, or returns nil.
func (d *Doc) CanHaveList(key string, list graph.List) error {
	if err := d.checkEditable(key); err != nil {
		return err
	}
	switch op := d.Op(key); {
	case !op.Has(list):
		return fmt.Errorf("%s cannot have %s", op.Name, list)
	case !d.MayHave(key, list):
		return fmt.Errorf("%q is in a flow and takes no time, so it cannot have %s", key, list)
	}
	return nil
}

// Accepts says why a node of an op cannot go in a list, or returns nil.
func (d *Doc) Accepts(slot ListSlot, op *ops.Op) error {
	if err := d.CanHaveList(slot.Owner, slot.List); err != nil {
		return err
	}
	switch {
	case op == nil:
		return errors.New("there is no such op")
	case !op.Fits(slot.List):
		return fmt.Errorf("%s is %s, and cannot be among the %s", op.Name, kindWithArticle(op), listName(slot.List))
	}
	return nil
}

func listName(l graph.List) string {
	if IsRow(l) {
		return "rows"
	}
	return l.String()
}

// CanAttach says why a node cannot move to a slot, or returns nil.
func (d *Doc) CanAttach(key string, slot ListSlot) error {
	if err := d.checkEditable(key); err != nil {
		return err
	}
	if err := d.Accepts(slot, d.Op(key)); err != nil {
		return err
	}
	switch {
	case d.InFlow(key):
		return fmt.Errorf("%q is in a flow, and a node has one role", key)
	case d.lookup().within(slot.Owner, key):
		return errors.New("a node cannot be inside itself")
	}
	return nil
}

// Attach moves a node to a slot, whose index is the one that the node has afterward. If the node
// was the root, the top of its new tree becomes the root.
func (d *Doc) Attach(key string, slot ListSlot) error {
	if err := d.CanAttach(key, slot); err != nil {
		return err
	}
	d.change(func(g *graph.Document) {
		removeFromLists(g, func(id string) bool { return id == key })
		list := &g.Nodes[d.lookup().byKey[slot.Owner]].Lists[slot.List]
		*list = slices.Insert(*list, max(0, min(slot.Index, len(*list))), graph.Ref{ID: key})
		if d.IsRoot(key) {
			top := slot.Owner
			for slot, ok := d.SlotOf(top); ok; slot, ok = d.SlotOf(top) {
				top = slot.Owner
			}
			if d.CanBeRoot(top) == nil {
				g.Root.ID = top
			}
		}
	})
	return nil
}

// Shift moves a node earlier (by < 0) or later in its list.
func (d *Doc) Shift(key string, by int) {
	if slot, ok := d.SlotOf(key); ok {
		d.changeNode(slot.Owner, func(n *graph.Node) {
			list := slices.Delete(n.Lists[slot.List], slot.Index, slot.Index+1)
			n.Lists[slot.List] = slices.Insert(list, max(0, min(slot.Index+by, len(list))), graph.Ref{ID: key})
		})
	}
}

// Detach takes a node out of its list, or stops it being the root.
func (d *Doc) Detach(key string) {
	d.change(func(g *graph.Document) { removeFromLists(g, func(id string) bool { return id == key }) })
}

// removeFromLists removes the matching nodes from every list, and from the root.
func removeFromLists(g *graph.Document, gone func(id string) bool) {
	if gone(g.Root.ID) {
		g.Root = graph.Ref{}
	}
	for i := range g.Nodes {
		for l, refs := range &g.Nodes[i].Lists {
			g.Nodes[i].Lists[l] = slices.DeleteFunc(refs, func(r graph.Ref) bool { return gone(r.ID) })
		}
	}
}

// CanBeRoot says why a node cannot be the root, or returns nil.
func (d *Doc) CanBeRoot(key string) error {
	if err := d.checkEditable(key); err != nil {
		return err
	}
	if op := d.Op(key); !op.Fits(graph.Children) || d.InFlow(key) {
		return errors.New("the root must be a task that is not in a flow")
	}
	return nil
}

// SetRoot makes a node the task that the entity runs.
func (d *Doc) SetRoot(key string) error {
	err := d.CanBeRoot(key)
	if err == nil {
		d.change(func(g *graph.Document) {
			removeFromLists(g, func(id string) bool { return id == key })
			g.Root = graph.Ref{ID: key}
		})
	}
	return err
}
