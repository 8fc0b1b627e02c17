package doc

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// UnusedVarName is name, or a variant of it that a new var can have.
func (d *Doc) UnusedVarName(name string) string {
	return UnusedName(name, func(name string) bool { return d.graph.Var(name) != nil || d.checkHidesNothing(name) != nil })
}

// CanNameVar says why a new or renamed var cannot have a name, or returns nil.
func (d *Doc) CanNameVar(name string) error {
	switch {
	case d.ReadOnly():
		return d.WhyReadOnly()
	case strings.TrimSpace(name) == "":
		return errors.New("a var needs a name")
	case d.graph.Var(name) != nil:
		return fmt.Errorf("there is already a var named %q", name)
	}
	return d.checkHidesNothing(name)
}

// AddVar declares a var that starts unset.
func (d *Doc) AddVar(name string, t types.Type) error {
	err := d.CanNameVar(name)
	if err == nil {
		d.change(func(g *graph.Document) { g.Vars = append(g.Vars, graph.Var{Name: name, Type: t}) })
	}
	return err
}

// AddVarForInput declares a var that starts with an input's value, and makes the input read it.
func (d *Doc) AddVarForInput(name, key, pin string) error {
	input, ok := d.Input(key, pin)
	if !ok {
		return fmt.Errorf("%q has no input %q", key, pin)
	}
	if err := d.CanNameVar(name); err != nil {
		return err
	}
	v := graph.Var{Name: name, Type: input.Type, Default: d.startingValue(key, input)}
	d.Together(func() {
		d.change(func(g *graph.Document) { g.Vars = append(g.Vars, v) })
		d.BindVar(key, pin, name)
	})
	return nil
}

// startingValue is the value that an input has before the game runs: its literal, its value as a
// param, the default of the var that it reads, or its own default. It may be nil.
func (d *Doc) startingValue(key string, input ops.Pin) *source.Value {
	n := d.Node(key)
	switch b := n.Binding(input.Name); {
	case SourceOf(b) == FromLiteral:
		return b.Value
	case SourceOf(b) == FromVar && d.graph.Var(b.Var) != nil:
		read := d.graph.Var(b.Var)
		return Retype(read.Default, read.Type, input.Type)
	case n.Param(input.Name) != nil:
		return n.Param(input.Name)
	case input.HasDefault:
		return input.Default.JSON()
	}
	return nil
}

// SetVarDefault sets what a var starts as. With nil it starts unset.
func (d *Doc) SetVarDefault(name string, value *source.Value) {
	index := slices.IndexFunc(d.graph.Vars, func(v graph.Var) bool { return v.Name == name })
	if index < 0 {
		return
	}
	edited := d.graph.Vars[index]
	edited.Default = value
	if d.mayChangeInPlace() && d.graph.Vars[index].AlikeButForNumbers(&edited) {
		d.setVarInPlace(index, edited)
		return
	}
	d.change(func(g *graph.Document) { g.Vars[index] = edited })
}

// SetVarRole sets what a var is to a Subtree that includes the file.
func (d *Doc) SetVarRole(name string, role graph.Role) {
	d.change(func(g *graph.Document) {
		if v := g.Var(name); v != nil {
			v.Role = role
		}
	})
}

// RetypeVar changes a var's type. Its default keeps what it can, and the inputs that no longer fit
// are unbound.
func (d *Doc) RetypeVar(name string, t types.Type) {
	if v := d.graph.Var(name); v == nil || v.Type == t {
		return
	}
	d.change(func(g *graph.Document) {
		v := g.Var(name)
		v.Type, v.Default = t, Retype(v.Default, v.Type, t)
		for i, key := range d.Keys() {
			n := &g.Nodes[i]
			before, _ := d.Pins(key)
			d.refitBindings(g, n, before)
			in := d.inputsOf(g, n)
			d.unbind(g, n, func(b graph.Binding) bool {
				k := in.Index(b.Pin)
				return b.Var == name && k >= 0 && !types.Compatible(t, in[k].Type)
			})
		}
	})
}

// DeleteVar removes a var, and clears the inputs and params that named it. A formula keeps the name,
// which is then a problem for the user to fix. If the name would come to mean something else, the
// var's default takes its place.
func (d *Doc) DeleteVar(name string) {
	d.change(func(g *graph.Document) {
		if v := d.graph.Var(name); v != nil && (isBuiltIn(name) || d.Node(name) != nil) {
			d.rewriteFormulas(g, func(text string, f *typecheck.Formula) string { return withDefault(text, f, v) })
		}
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

// withDefault is a formula in which a var's default takes the place of the var.
func withDefault(text string, f *typecheck.Formula, v *graph.Var) string {
	value, _ := types.FromJSON(v.Type, cmp.Or(v.Default, types.Value{Type: v.Type}.JSON()))
	var edits []TextEdit
	for _, r := range f.References {
		if r.Names == ops.NamesVar && r.Name == v.Name && !r.InText {
			edits = append(edits, TextEdit{r.Span, "(" + LiteralFormula(value) + ")"})
		}
	}
	return ApplyEdits(text, edits)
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
		d.rewriteFormulas(g, renaming{ops.NamesVar: effects.Renames.Vars}.apply)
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

// VarsUsedBy lists the vars that a node reads or names, once for each time.
func (d *Doc) VarsUsedBy(key string) []string {
	names := d.namesUsedBy(key, ops.NamesVar)
	for _, b := range d.Node(key).In {
		if readsVar(b) {
			names = append(names, b.Var)
		}
	}
	return names
}

// VarUsers lists the nodes that read or name a var.
func (d *Doc) VarUsers(name string) []string {
	ix := d.lookup()
	if ix.varUsers == nil {
		ix.varUsers = map[string][]string{}
		for _, key := range d.Keys() {
			used := d.VarsUsedBy(key)
			slices.Sort(used)
			for _, name := range slices.Compact(used) {
				ix.varUsers[name] = append(ix.varUsers[name], key)
			}
		}
	}
	return slices.Clone(ix.varUsers[name])
}
