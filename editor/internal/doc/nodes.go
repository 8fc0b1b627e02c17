package doc

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/source"
)

// Add makes a node of an op, with zeros on the inputs that must be bound, and
// returns its key. That is "" if there is no such op.
func (d *Doc) Add(opName string) (key string) {
	op := d.catalog.Op(opName)
	if op == nil {
		return ""
	}
	d.change(func(g *graph.Document) {
		key = fresh(snakeCase(op.Name), func(id string) bool { return d.Node(id) != nil })
		n := graph.Node{ID: key, Op: op.Name}
		for _, p := range op.Params {
			switch {
			case !p.Required() || p.Fields != nil:
			case p.Choices != nil:
				setParam(&n, p.Name, source.NewString(p.Choices[0]))
			case p.Names == "":
				setParam(&n, p.Name, graph.Value{Type: p.Type}.JSON())
			}
		}
		d.fill(g, &n)
		g.Nodes = append(g.Nodes, n)
	})
	return key
}

// AddAt makes a node in a list: a child, a row, a decorator, a service or a state.
func (d *Doc) AddAt(opName string, at Place) (key string, err error) {
	err = d.Accepts(at, d.catalog.Op(opName))
	if err != nil {
		return "", err
	}
	d.Together(func() {
		key = d.Add(opName)
		err = d.Attach(key, at)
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
		key = fresh("to_"+strings.ReplaceAll(to, "/", "_"), func(id string) bool { return d.Node(id) != nil })
		n := graph.Node{ID: key, Op: OpTransition}
		setParam(&n, "to", source.NewString(to))
		list := &g.Nodes[d.indexed().at[from]].Lists[graph.Transitions]
		*list = append(*list, graph.Ref{ID: key})
		g.Nodes = append(g.Nodes, n)
	})
	return key, nil
}

// CanTransition says why no transition can lead from one node to another, or gives nil.
func (d *Doc) CanTransition(from, to string) error {
	switch {
	case !d.Is(to, vm.State) || !d.Is(from, vm.State) && !d.Is(from, vm.Machine):
		return errors.New("a transition leads to a state")
	case d.MachineOf(from) == "" || d.MachineOf(from) != d.MachineOf(to):
		return errors.New("a transition stays within one machine")
	}
	return d.usable(from, to)
}

// usable says why nodes cannot be referred to.
func (d *Doc) usable(keys ...string) error {
	if d.ReadOnly() {
		return ErrReadOnly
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

// CanHaveList says why a node cannot have one of the lists, or returns nil.
func (d *Doc) CanHaveList(key string, list graph.List) error {
	if err := d.usable(key); err != nil {
		return err
	}
	switch op := d.Op(key); {
	case !op.Has(list):
		return fmt.Errorf("%s cannot have %s", op.Name, list)
	case d.InFlow(key):
		return fmt.Errorf("%q is in a flow, so it cannot have %s", key, list)
	}
	return nil
}

// Accepts says why a node of an op cannot go in a list, or returns nil.
func (d *Doc) Accepts(at Place, op *vm.Op) error {
	if err := d.CanHaveList(at.Owner, at.List); err != nil {
		return err
	}
	switch {
	case op == nil:
		return errors.New("there is no such op")
	case !op.Fits(at.List):
		return fmt.Errorf("%s is %s, and cannot be among the %s", op.Name, aKind(op), listName(at.List))
	}
	return nil
}

func listName(l graph.List) string {
	if IsRow(l) {
		return "rows"
	}
	return l.String()
}

func aKind(op *vm.Op) string { return article(op.Kind.String()) }

func article(noun string) string {
	if strings.ContainsAny(noun[:1], "aeiou") {
		return "an " + noun
	}
	return "a " + noun
}

// CanAttach says why a node cannot move to a place, or gives nil.
func (d *Doc) CanAttach(key string, at Place) error {
	if err := d.usable(key); err != nil {
		return err
	}
	if err := d.Accepts(at, d.Op(key)); err != nil {
		return err
	}
	switch {
	case d.InFlow(key):
		return fmt.Errorf("%q is in a flow, and a node has one role", key)
	case d.indexed().within(at.Owner, key):
		return errors.New("a node cannot be inside itself")
	}
	return nil
}

// Attach moves a node to a place, from wherever it was. The index is the one
// that it ends up with. A root that moves hands that role to the top of its new tree.
func (d *Doc) Attach(key string, at Place) error {
	if err := d.CanAttach(key, at); err != nil {
		return err
	}
	d.change(func(g *graph.Document) {
		unlist(g, func(id string) bool { return id == key })
		list := &g.Nodes[d.indexed().at[at.Owner]].Lists[at.List]
		*list = slices.Insert(*list, max(0, min(at.Index, len(*list))), graph.Ref{ID: key})
		if d.IsRoot(key) {
			top := at.Owner
			for p, ok := d.PlaceOf(top); ok; p, ok = d.PlaceOf(top) {
				top = p.Owner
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
	if p, ok := d.PlaceOf(key); ok {
		d.changeNode(p.Owner, func(n *graph.Node) {
			list := slices.Delete(n.Lists[p.List], p.Index, p.Index+1)
			n.Lists[p.List] = slices.Insert(list, max(0, min(p.Index+by, len(list))), graph.Ref{ID: key})
		})
	}
}

// Detach takes a node out of its list, or stops it being the root.
func (d *Doc) Detach(key string) {
	d.change(func(g *graph.Document) { unlist(g, func(id string) bool { return id == key }) })
}

func unlist(g *graph.Document, gone func(id string) bool) {
	if gone(g.Root.ID) {
		g.Root = graph.Ref{}
	}
	for i := range g.Nodes {
		for l, refs := range &g.Nodes[i].Lists {
			g.Nodes[i].Lists[l] = slices.DeleteFunc(refs, func(r graph.Ref) bool { return gone(r.ID) })
		}
	}
}

// CanBeRoot says why a node cannot be the root, or gives nil.
func (d *Doc) CanBeRoot(key string) error {
	if err := d.usable(key); err != nil {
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
			unlist(g, func(id string) bool { return id == key })
			g.Root = graph.Ref{ID: key}
		})
	}
	return err
}

// Delete removes nodes, what cannot stand without them, the transitions that
// lead to them, and every reference to any of these. Children stay, unattached.
func (d *Doc) Delete(keys ...string) {
	doomed := d.whole(keys)
	keys = slices.Clone(keys)
	for _, key := range d.Keys() {
		if d.Is(key, vm.Transition) && doomed[d.Node(key).Text("to")] {
			keys = append(keys, key)
		}
	}
	d.remove(d.whole(keys))
}

func (d *Doc) remove(doomed map[string]bool) {
	d.change(func(g *graph.Document) {
		kept, left := g.Nodes[:0], map[string]bool{}
		for i, key := range d.Keys() {
			if !doomed[key] {
				kept, left[g.Nodes[i].ID] = append(kept, g.Nodes[i]), true
			}
		}
		g.Nodes = kept
		d.forget(g, func(id string) bool { return doomed[id] && !left[id] })
		renameSpots(g, func(key string) (string, bool) { return key, !doomed[key] })
	})
}

// forget drops every list entry, edge and wire that names a node that is gone.
func (d *Doc) forget(g *graph.Document, gone func(id string) bool) {
	unlist(g, gone)
	g.Edges = slices.DeleteFunc(g.Edges, func(e graph.Edge) bool { return gone(e.From.ID) || gone(e.To.ID) })
	for i := range g.Nodes {
		d.unbind(g, &g.Nodes[i], func(b graph.Binding) bool { return b.From != "" && gone(b.From) })
	}
}

// DropDangling removes the references to nodes that the file does not have.
func (d *Doc) DropDangling() {
	d.change(func(g *graph.Document) { d.forget(g, func(id string) bool { return d.Node(id) == nil }) })
}

var numbered = regexp.MustCompile(`_\d+$`)

// fresh is name if that is free, and otherwise the first of name_2, name_3, ... that is.
func fresh(name string, taken func(string) bool) string {
	stem := name
	if taken(name) {
		stem = numbered.ReplaceAllString(name, "")
	}
	for n := 2; taken(name); n++ {
		name = stem + "_" + strconv.Itoa(n)
	}
	return name
}

func snakeCase(name string) string {
	var id strings.Builder
	for i, r := range strings.ReplaceAll(name, "/", "") {
		if unicode.IsUpper(r) && i > 0 {
			id.WriteByte('_')
		}
		id.WriteRune(unicode.ToLower(r))
	}
	return id.String()
}

// Unnamed reports whether a node still has the id that Add gave it, which says no more than its op.
func Unnamed(n *graph.Node) bool { return numbered.ReplaceAllString(n.ID, "") == snakeCase(n.Op) }
