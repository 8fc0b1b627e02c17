package compile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// Setup applies one entity's overrides and starting vars, as a scene writes
// them, to a unit that compiled. What cannot be applied is a warning on r.
// An override of a Tunable field is a value in a column. Any other gets a
// variant of the program, which all entities with the same such overrides share.
func (u *Unit) Setup(r *source.Reader, overrides, vars *source.Value) *interp.Setup {
	type tuning struct {
		Field
		value types.Value
	}
	tunings := make([]tuning, 0, 4) // a constant size keeps most of these off the heap
	variant := u
	// Outer nodes go first, since a Subtree's path decides which inner ones exist.
	nodes := r.Map(overrides, `"overrides"`)
	if len(nodes) > 1 {
		nodes = slices.Clone(nodes)
		slices.SortStableFunc(nodes, func(a, b source.Field) int { return len(a.Key) - len(b.Key) })
	}
	for _, node := range nodes {
		if variant.unused[node.Key] {
			continue
		}
		for _, f := range variant.paramsFirst(node) {
			field := Field{node.Key, f.Key}
			in, value, err := variant.override(field, f.Value)
			if err == nil && in.Source == ir.Tunable {
				tunings = append(tunings, tuning{field, value})
			} else if err == nil {
				variant, err = u.variantWith(variant, node, f)
			}
			if err != nil {
				r.Warnf(f.Pos, "the override of %q on node %q is ignored: %v", f.Key, node.Key, err)
			} else if project := u.options.Project; project != nil && value.Text != "" {
				if wrong, _ := project.Check(in.Names, value.Text); wrong != "" {
					r.Warnf(f.Value.Pos, "the override of %q on node %q: %s", f.Key, node.Key, wrong)
				}
			}
		}
	}
	s := &interp.Setup{Program: variant.Program, Vars: starts(r, variant.Program, vars)}
	for _, t := range tunings {
		if in := fieldOf(s.Program.Node(t.Node), t.Name); in != nil && in.Source == ir.Tunable && in.Type == t.value.Type {
			s.Tunings = append(s.Tunings, interp.Tuning{Input: in, Value: t.value})
		}
	}
	return s
}

func fieldOf(n *ir.Node, name string) *ir.Input {
	if n == nil {
		return nil
	}
	if k := n.Op.Params.Index(name); k >= 0 {
		return &n.Params[k].Input
	}
	for k := range n.In {
		if n.In[k].Name == name {
			return &n.In[k]
		}
	}
	return nil
}

// override finds the field that an override names, and reads its value.
func (u *Unit) override(field Field, written *source.Value) (*ir.Input, types.Value, error) {
	n := u.Program.Node(field.Node)
	if n == nil || n.Reader != nil {
		var ids []string
		for _, n := range u.Program.Nodes[:min(len(u.Program.Nodes), 500)] {
			ids = append(ids, n.InFile().ID)
		}
		return nil, types.Value{}, fmt.Errorf("%s has no such node%s", u.file, source.Hint(field.Node, ids))
	}
	in := fieldOf(n, field.Name)
	switch {
	case in == nil:
		names := slices.Concat(n.Op.Params.Names(), inputPins(n).Names())
		return nil, types.Value{}, fmt.Errorf("%s has no such param or input%s", n.Op.Name, source.HintOrList(field.Name, names))
	case in.Formula != nil:
		return nil, types.Value{}, fmt.Errorf("the input is a formula, and only a plain value can be overridden; have the formula read a var")
	case in.Wired():
		return nil, types.Value{}, fmt.Errorf("the input is wired, and only a plain value can be overridden")
	}
	p, err := readParam(in.Pin, written)
	if err != nil {
		err = fmt.Errorf("it %w", err)
	}
	return in, p.Value, err
}

// paramsFirst orders a node's overrides, since its params can decide the types of its inputs.
func (u *Unit) paramsFirst(node source.Field) []source.Field {
	if len(node.Value.Fields) == 1 {
		return node.Value.Fields
	}
	var params, inputs []source.Field
	n := u.Program.Node(node.Key)
	for _, f := range node.Value.Fields { // the scene's reader has checked their form
		if n != nil && n.Op.Params.Index(f.Key) >= 0 {
			params = append(params, f)
		} else {
			inputs = append(inputs, f)
		}
	}
	return append(params, inputs...)
}

// variantWith applies one of a node's overrides. One that does not compile by
// itself may with the node's others, as "on": "event" does with an "event".
func (u *Unit) variantWith(current *Unit, node, f source.Field) (*Unit, error) {
	alone, err := u.variant(current, node.Key, f)
	if err == nil {
		return alone, nil
	}
	n := current.Program.Node(node.Key)
	all := slices.DeleteFunc(slices.Clone(node.Value.Fields), func(f source.Field) bool {
		in := fieldOf(n, f.Key)
		return in == nil || in.Wired() || in.Formula != nil
	})
	if together, wrong := u.variant(current, node.Key, all...); wrong == nil {
		return together, nil
	}
	return current, err
}

// variant is the one with more overrides than current, if that compiles.
func (u *Unit) variant(current *Unit, node string, fields ...source.Field) (*Unit, error) {
	overrides := map[Field]*source.Value{}
	maps.Copy(overrides, current.overrides)
	for _, f := range fields {
		overrides[Field{node, f.Key}] = f.Value
	}
	key := variantKey(overrides)
	if u.variants == nil {
		u.variants = map[string]*Unit{}
	}
	if u.variants[key] == nil {
		u.variants[key] = compile(u.file, u.doc(), nil, u.options, overrides)
	}
	for _, p := range u.variants[key].Problems {
		if p.Severity == source.Error {
			return nil, fmt.Errorf("with it, %s", p.Text)
		}
	}
	return u.variants[key], nil
}

// variantKey is the same for the same overrides, since fmt sorts a map's keys.
func variantKey(overrides map[Field]*source.Value) string { return fmt.Sprintf("%q", overrides) }

func starts(r *source.Reader, p *interp.Program, vars *source.Value) (starts []interp.Start) {
	for _, f := range r.Map(vars, `"vars"`) {
		index := p.VarIndex(heap.HandleOf(f.Key))
		if index < 0 {
			r.Warnf(f.Pos, "the value for var %q is ignored: %s has no such var%s", f.Key, p.File, source.Hint(f.Key, p.VarNames()))
		} else if value, err := types.FromJSON(p.Vars[index].Type, f.Value); err != nil {
			r.Warnf(f.Value.Pos, "the value for var %q is ignored: it %v", f.Key, err)
		} else {
			starts = append(starts, interp.Start{Var: index, Value: value})
		}
	}
	return starts
}

// overridden is a scope's document, with a variant's overrides written into it.
func (c *compiler) overridden(s *scope) *graph.Document {
	if len(c.overrides) == 0 {
		return s.doc
	}
	doc := s.doc.Clone()
	for _, field := range slices.SortedFunc(maps.Keys(c.overrides), func(a, b Field) int { return strings.Compare(a.Name, b.Name) }) {
		id, inScope := strings.CutPrefix(field.Node, s.prefix())
		n := doc.Node(id)
		if !inScope || n == nil || c.Catalog.Op(n.Op) == nil {
			continue
		}
		n.In = slices.DeleteFunc(n.In, func(b graph.Binding) bool { return b.Pin == field.Name })
		if c.Catalog.Op(n.Op).Params.Index(field.Name) >= 0 {
			n.Params = source.NewObject(n.Params...).With(field.Name, c.overrides[field]).Fields
		} else {
			n.In = append(n.In, graph.Binding{Pin: field.Name, Value: c.overrides[field]})
		}
	}
	return doc
}
