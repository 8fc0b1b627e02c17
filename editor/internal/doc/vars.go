package doc

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// UnusedVarName is name, or a variant of it that no var has.
func (d *Doc) UnusedVarName(name string) string {
	return unusedName(name, func(name string) bool { return d.graph.Var(name) != nil })
}

// CanNameVar says why a new or renamed var cannot have a name, or returns nil.
func (d *Doc) CanNameVar(name string) error {
	switch {
	case d.ReadOnly():
		return ErrReadOnly
	case strings.TrimSpace(name) == "":
		return errors.New("a var needs a name")
	case d.graph.Var(name) != nil:
		return fmt.Errorf("there is already a var named %q", name)
	}
	return nil
}

// AddVar declares a var that starts unset.
func (d *Doc) AddVar(name string, t types.Type) error {
	err := d.CanNameVar(name)
	if err == nil {
		d.change(func(g *graph.Document) { g.Vars = append(g.Vars, graph.Var{Name: name, Type: t}) })
	}
	return err
}

// SetVarDefault sets what a var starts as. With nil it starts unset.
func (d *Doc) SetVarDefault(name string, value *source.Value) {
	d.change(func(g *graph.Document) {
		if v := g.Var(name); v != nil {
			v.Default = value
		}
	})
}

// RetypeVar changes a var's type. Its default becomes the new type's zero, and the inputs that no
// longer fit are unbound.
func (d *Doc) RetypeVar(name string, t types.Type) {
	if v := d.graph.Var(name); v == nil || v.Type == t {
		return
	}
	d.change(func(g *graph.Document) {
		v := g.Var(name)
		v.Type = t
		if v.Default != nil {
			v.Default = types.Value{Type: t}.JSON()
		}
		for i := range g.Nodes {
			n := &g.Nodes[i]
			before, _ := d.pinsOf(d.graph, n)
			d.dropStaleBindings(g, n, before)
			in, _ := d.pinsOf(g, n)
			d.unbind(g, n, func(b graph.Binding) bool {
				k := in.Index(b.Pin)
				return b.Var == name && k >= 0 && in[k].Type != t
			})
		}
	})
}

// DeleteVar removes a var, and clears the inputs and params that named it.
func (d *Doc) DeleteVar(name string) {
	d.change(func(g *graph.Document) {
		g.Vars = slices.DeleteFunc(g.Vars, func(v graph.Var) bool { return v.Name == name })
		for i := range g.Nodes {
			n := &g.Nodes[i]
			d.unbind(g, n, func(b graph.Binding) bool { return readsVar(b) && b.Var == name })
			for _, param := range d.paramsNaming(n, ops.NamesVar) {
				if n.Text(param) == name {
					setParam(n, param, nil)
				}
			}
		}
	})
}

func readsVar(b graph.Binding) bool { return SourceOf(&b) == FromVar }

// RenameVar is RenameNode for a var.
func (d *Doc) RenameVar(name, to string, otherFiles ...Change) (Effects, error) {
	if d.graph.Var(name) == nil {
		return Effects{}, fmt.Errorf("there is no var %q", name)
	}
	if name == to {
		return Effects{}, nil
	}
	if err := d.CanNameVar(to); err != nil {
		return Effects{}, err
	}
	effects := Effects{interp.Renames{File: d.File, Vars: map[string]string{name: to}}, otherFiles}
	d.change(func(g *graph.Document) {
		g.Var(name).Name = to
		d.renameVarUses(g, effects.Renames.Vars)
		d.open.Effects = effects
	})
	return effects, nil
}

func (d *Doc) renameVarUses(g *graph.Document, names map[string]string) {
	for i := range g.Nodes {
		n := &g.Nodes[i]
		d.renameParams(n, ops.NamesVar, names)
		for k, b := range n.In {
			if to, ok := names[b.Var]; ok && readsVar(b) {
				n.In[k].Var = to
			}
		}
	}
}

func (d *Doc) usesVar(n *graph.Node, name string) bool {
	return slices.ContainsFunc(n.In, func(b graph.Binding) bool { return readsVar(b) && b.Var == name }) ||
		slices.ContainsFunc(d.paramsNaming(n, ops.NamesVar), func(param string) bool { return n.Text(param) == name })
}

// VarUsers lists the nodes that read or name a var.
func (d *Doc) VarUsers(name string) (keys []string) {
	for i, key := range d.Keys() {
		if d.usesVar(&d.graph.Nodes[i], name) {
			keys = append(keys, key)
		}
	}
	return keys
}
