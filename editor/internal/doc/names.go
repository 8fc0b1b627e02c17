package doc

import (
	"errors"
	"fmt"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/source"
)

// CanRenameNode says why a node cannot have an id, or gives nil.
func (d *Doc) CanRenameNode(key, id string) error {
	switch {
	case d.ReadOnly():
		return ErrReadOnly
	case d.Node(key) == nil:
		return fmt.Errorf("there is no node %q", key)
	case strings.TrimSpace(id) == "" || strings.Contains(id, "/"):
		return errors.New(`a name cannot be empty or have a "/"`)
	case id != key && d.Node(id) != nil:
		return fmt.Errorf("there is already a node named %q", id)
	}
	return nil
}

// RenameNode gives a node a new id, and every reference follows. The step
// carries the companions, which the caller applies with the rest of its effects.
func (d *Doc) RenameNode(key, id string, companions ...Change) (Effects, error) {
	if err := d.CanRenameNode(key, id); err != nil || key == id {
		return Effects{}, err
	}
	effects := Effects{vm.Renames{File: d.File, Nodes: map[string]string{key: id}}, companions}
	d.change(func(g *graph.Document) {
		d.renameNodes(g, effects.Renames.Nodes)
		g.Nodes[d.indexed().at[key]].ID = id
		d.open.Effects = effects
	})
	return effects, nil
}

// renameNodes changes references and positions, and leaves the nodes' own ids to the caller.
func (d *Doc) renameNodes(g *graph.Document, names map[string]string) {
	follow := func(id *string) {
		if to, ok := names[*id]; ok {
			*id = to
		}
	}
	follow(&g.Root.ID)
	for i := range g.Edges {
		follow(&g.Edges[i].From.ID)
		follow(&g.Edges[i].To.ID)
	}
	for i := range g.Nodes {
		n := &g.Nodes[i]
		for k := range n.In {
			follow(&n.In[k].From)
		}
		for _, refs := range &n.Lists {
			for k := range refs {
				follow(&refs[k].ID)
			}
		}
		d.renameParams(n, vm.NamesState, names)
	}
	renameSpots(g, func(key string) (string, bool) { follow(&key); return key, true })
}

// naming lists a node's params that name one kind of thing.
func (d *Doc) naming(n *graph.Node, kind vm.Names) (params []string) {
	if op := d.catalog.Op(n.Op); op != nil {
		for _, p := range op.Params {
			if p.Names == kind && n.Param(p.Name).Is(source.String) {
				params = append(params, p.Name)
			}
		}
	}
	return params
}

func (d *Doc) renameParams(n *graph.Node, kind vm.Names, names map[string]string) {
	for _, param := range d.naming(n, kind) {
		if to, ok := names[n.Text(param)]; ok {
			setParam(n, param, source.NewString(to))
		}
	}
}
