package doc

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/source"
)

// CanRenameNode says why a node cannot have an id, or returns nil.
func (d *Doc) CanRenameNode(key, id string) error {
	switch {
	case d.ReadOnly():
		return d.WhyReadOnly()
	case d.Node(key) == nil:
		return fmt.Errorf("there is no node %q", key)
	case strings.TrimSpace(id) == "" || strings.Contains(id, "/"):
		return errors.New(`a name cannot be empty or have a "/"`)
	case id != key && d.Node(id) != nil:
		return fmt.Errorf("there is already a node named %q", id)
	case id != key && d.IsHidden(id) && d.resolve(key) == typecheck.NamesNode && d.formulaNaming(key) != "":
		return fmt.Errorf("the formula of %q reads this node, and there %q means something else", d.formulaNaming(key), id)
	}
	return nil
}

// RenameNode changes a node's id and every reference to it. otherFiles are changes that belong to
// the same undo step. The caller applies them, as part of the returned effects.
func (d *Doc) RenameNode(key, id string, otherFiles ...Change) (Effects, error) {
	if err := d.CanRenameNode(key, id); err != nil || key == id {
		return Effects{}, err
	}
	effects := Effects{interp.Renames{File: d.File, Nodes: map[string]string{key: id}}, otherFiles}
	d.change(func(g *graph.Document) {
		d.renameNodeReferences(g, effects.Renames.Nodes)
		d.rewriteFormulas(g, renaming{typecheck.NamesNode: effects.Renames.Nodes}.apply)
		g.Nodes[d.lookup().byKey[key]].ID = id
		d.open.Effects = effects
	})
	return effects, nil
}

// renameNodeReferences updates the references to renamed nodes, and their positions. The caller
// changes the nodes' own ids.
func (d *Doc) renameNodeReferences(g *graph.Document, names map[string]string) {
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
		d.renameParams(n, ops.NamesState, names)
	}
	renamePositions(g, func(key string) (string, bool) { follow(&key); return key, true })
}

// paramsNaming lists a node's params that name one kind of thing.
func (d *Doc) paramsNaming(n *graph.Node, kind ops.Names) (params []string) {
	if op := d.catalog.Op(n.Op); op != nil {
		for _, p := range op.Params {
			if p.Names == kind && n.Param(p.Name).Is(source.String) {
				params = append(params, p.Name)
			}
		}
	}
	return params
}

func (d *Doc) renameParams(n *graph.Node, kind ops.Names, names map[string]string) {
	for _, param := range d.paramsNaming(n, kind) {
		if to, ok := names[n.Text(param)]; ok {
			setParam(n, param, source.NewString(to))
		}
	}
}

// inputsNaming lists a node's inputs whose literals name one kind of thing.
func (d *Doc) inputsNaming(key string, kind ops.Names) (pins []string) {
	for _, b := range d.Node(key).In {
		if b.Value.Is(source.String) {
			if pin, _ := d.Input(key, b.Pin); pin.Names == kind {
				pins = append(pins, b.Pin)
			}
		}
	}
	return pins
}

// namesUsedBy lists the names of one kind in a node's params, literals and formulas.
func (d *Doc) namesUsedBy(key string, kind ops.Names) (names []string) {
	n := d.Node(key)
	for _, param := range d.paramsNaming(n, kind) {
		names = append(names, n.Text(param))
	}
	for _, pin := range d.inputsNaming(key, kind) {
		names = append(names, n.Binding(pin).Value.Text)
	}
	for _, r := range d.References(key) {
		if r.Names == kind {
			names = append(names, r.Name)
		}
	}
	return names
}

// RefersTo reports whether any node names the given thing, such as a var of another file.
func (d *Doc) RefersTo(kind ops.Names, name string) bool {
	return slices.ContainsFunc(d.Keys(), func(key string) bool { return slices.Contains(d.namesUsedBy(key, kind), name) })
}

// RenameReferences changes every param, literal and formula that names the given thing.
func (d *Doc) RenameReferences(kind ops.Names, name, to string) {
	names := map[string]string{name: to}
	d.change(func(g *graph.Document) {
		d.rewriteFormulas(g, renaming{kind: names}.apply)
		for i, key := range d.Keys() {
			n := &g.Nodes[i]
			d.renameParams(n, kind, names)
			for _, pin := range d.inputsNaming(key, kind) {
				if b := n.Binding(pin); b.Value.Text == name {
					b.Value = source.NewString(to)
				}
			}
		}
	})
}

// RenameOutput makes wires and formulas follow an output that the file that declares it is about to rename.
func (d *Doc) RenameOutput(key, output, to string) {
	d.change(func(g *graph.Document) {
		for i := range g.Nodes {
			for k, b := range g.Nodes[i].In {
				if b.From == key && b.Out == output {
					g.Nodes[i].In[k].Out = to
				}
			}
		}
		d.rewriteFormulas(g, func(text string, f *typecheck.Formula) string {
			var edits []TextEdit
			for _, r := range f.References {
				for e := range f.Syntax.All() {
					if r.Names == typecheck.NamesNode && r.Name == key && e.Kind == formula.Field && e.Name == output && e.Args[0].Span == r.Span {
						edits = append(edits, TextEdit{e.NameSpan, formula.QuoteName(to)})
					}
				}
			}
			return ApplyEdits(text, edits)
		})
	})
}

// RenameInput moves an input's binding to another pin name, after the file that declares the pin
// has renamed it.
func (d *Doc) RenameInput(key, pin, to string) {
	d.changeNode(key, func(n *graph.Node) {
		if b := n.Binding(pin); b != nil && n.Binding(to) == nil {
			b.Pin = to
		}
	})
}
