package doc

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/source"
)

// SetNote sets a node's free text.
func (d *Doc) SetNote(key, note string) { d.changeNode(key, func(n *graph.Node) { n.Note = note }) }

// SetWeight sets a node's share of a RandomSelector's draw.
func (d *Doc) SetWeight(key string, weight float64) {
	d.changeNode(key, func(n *graph.Node) { n.Weight = numberUnless(weight, 1) })
}

func numberUnless(x, usual float64) *source.Value {
	if x == usual {
		return nil
	}
	return source.NewNumber(x)
}

// SetParam sets a param, or clears it if value is nil. If that changes the
// node's pins, as naming another var does, its inputs are made to fit.
func (d *Doc) SetParam(key, name string, value *source.Value) {
	before, _ := d.Pins(key)
	d.changeNode(key, func(n *graph.Node) {
		setParam(n, name, value)
		d.refit(d.graph, n, before)
	})
}

func setParam(n *graph.Node, name string, value *source.Value) {
	n.Params = source.NewObject(n.Params...).With(name, value).Fields
}

// refit drops the bindings of the pins that have gone or changed type.
func (d *Doc) refit(g *graph.Document, n *graph.Node, before vm.Pins) {
	after, _ := d.pinsOf(g, n)
	d.unbind(g, n, func(b graph.Binding) bool {
		was, is := before.Index(b.Pin), after.Index(b.Pin)
		return was >= 0 && (is < 0 || before[was].Type != after[is].Type)
	})
}

func (d *Doc) unbind(g *graph.Document, n *graph.Node, drop func(graph.Binding) bool) {
	if slices.ContainsFunc(n.In, drop) {
		n.In = slices.DeleteFunc(n.In, drop)
		d.fill(g, n)
	}
}

// fill puts a value on each input that must be bound and is not, so that what a field shows is what runs.
func (d *Doc) fill(g *graph.Document, n *graph.Node) {
	in, _ := d.pinsOf(g, n)
	for _, p := range in {
		if p.Required() && p.Names == "" && n.Binding(p.Name) == nil {
			n.In = append(n.In, graph.Binding{Pin: p.Name, Value: p.Or(p.Suggested).Default.JSON()})
		}
	}
}

func bind(n *graph.Node, b graph.Binding) {
	if old := n.Binding(b.Pin); old != nil {
		*old = b
	} else {
		n.In = append(n.In, b)
	}
}

// SetLiteral binds an input to a value. Nil frees it of any value, var or
// wire, which leaves its default, or its suggested value if it must be bound.
func (d *Doc) SetLiteral(key, pin string, value *source.Value) {
	d.changeNode(key, func(n *graph.Node) {
		if value == nil {
			d.unbind(d.graph, n, func(b graph.Binding) bool { return b.Pin == pin })
		} else {
			bind(n, graph.Binding{Pin: pin, Value: value})
		}
	})
}

// BindVar feeds an input from a var.
func (d *Doc) BindVar(key, pin, name string) {
	d.changeNode(key, func(n *graph.Node) {
		if old := n.Binding(pin); old == nil || old.Var != name || name == "" {
			bind(n, graph.Binding{Pin: pin, Var: name})
		}
	})
}

// SetScale makes an input that is fed by a wire or a var read value × scale + offset.
func (d *Doc) SetScale(key, pin string, scale, offset float64) {
	d.changeNode(key, func(n *graph.Node) {
		if b := n.Binding(pin); b != nil && b.Value == nil {
			b.Scale, b.Offset = numberUnless(scale, 1), numberUnless(offset, 0)
		}
	})
}

// FreshVar is name, or a variant of it that no var has.
func (d *Doc) FreshVar(name string) string {
	return fresh(name, func(name string) bool { return d.graph.Var(name) != nil })
}

// CanNameVar says why a new or renamed var cannot have a name, or gives nil.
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
func (d *Doc) AddVar(name string, t graph.Type) error {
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

// RetypeVar changes a var's type. A default becomes the new type's zero, and
// the inputs that no longer fit are freed.
func (d *Doc) RetypeVar(name string, t graph.Type) {
	if v := d.graph.Var(name); v == nil || v.Type == t {
		return
	}
	d.change(func(g *graph.Document) {
		v := g.Var(name)
		v.Type = t
		if v.Default != nil {
			v.Default = graph.Value{Type: t}.JSON()
		}
		for i := range g.Nodes {
			n := &g.Nodes[i]
			before, _ := d.pinsOf(d.graph, n)
			d.refit(g, n, before)
			in, _ := d.pinsOf(g, n)
			d.unbind(g, n, func(b graph.Binding) bool {
				k := in.Index(b.Pin)
				return b.Var == name && k >= 0 && in[k].Type != t
			})
		}
	})
}

// DeleteVar removes a var, and frees the inputs and params that named it.
func (d *Doc) DeleteVar(name string) {
	d.change(func(g *graph.Document) {
		g.Vars = slices.DeleteFunc(g.Vars, func(v graph.Var) bool { return v.Name == name })
		for i := range g.Nodes {
			n := &g.Nodes[i]
			d.unbind(g, n, func(b graph.Binding) bool { return readsVar(b) && b.Var == name })
			for _, param := range d.naming(n, vm.NamesVar) {
				if n.Text(param) == name {
					setParam(n, param, nil)
				}
			}
		}
	})
}

func readsVar(b graph.Binding) bool { return b.Value == nil && b.From == "" }

// RenameVar is RenameNode for a var.
func (d *Doc) RenameVar(name, to string, companions ...Change) (Effects, error) {
	if d.graph.Var(name) == nil {
		return Effects{}, fmt.Errorf("there is no var %q", name)
	}
	if name == to {
		return Effects{}, nil
	}
	if err := d.CanNameVar(to); err != nil {
		return Effects{}, err
	}
	effects := Effects{vm.Renames{File: d.File, Vars: map[string]string{name: to}}, companions}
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
		d.renameParams(n, vm.NamesVar, names)
		for k, b := range n.In {
			if to, ok := names[b.Var]; ok && readsVar(b) {
				n.In[k].Var = to
			}
		}
	}
}

func (d *Doc) usesVar(n *graph.Node, name string) bool {
	return slices.ContainsFunc(n.In, func(b graph.Binding) bool { return readsVar(b) && b.Var == name }) ||
		slices.ContainsFunc(d.naming(n, vm.NamesVar), func(param string) bool { return n.Text(param) == name })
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
