package world

import (
	"fmt"
	"slices"
	"strings"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/component"
	"pinwheel/internal/source"
)

// Bind is the value of the bind component: properties that follow formulas.
type Bind []boundProperty

type boundProperty struct {
	id      propertyID
	formula heap.Handle
}

type bindColumns struct {
	bound table[bool] // marks the entities that have the component, whose value is in their specs
}

// BindableProperties lists the properties that a formula can set.
func BindableProperties() []Property {
	return slices.DeleteFunc(Properties(), func(p Property) bool {
		return p.Type != types.Float && p.Type != types.Bool && p.Type != types.Vec2
	})
}

// Formula returns the formula that a property is bound to, or 0.
func (all Bind) Formula(p Property) heap.Handle {
	if i := slices.IndexFunc(all, func(b boundProperty) bool { return b.id == p.id }); i >= 0 {
		return all[i].formula
	}
	return 0
}

func (c *bindColumns) declare() componentDecl {
	bindable := BindableProperties()
	var names, schemas []string
	for _, p := range bindable {
		names = append(names, p.Name)
		schemas = append(schemas, fmt.Sprintf(`%q: {"type": ["string", "number", "boolean"]}`, p.Name))
	}
	format := &component.Format[Bind]{
		Name: "bind", Summary: `Keeps properties equal to formulas: {"visible": "paused", "enabled": "gold >= item.price"}.`,
		Schema: `{"type": ["object"], "additionalProperties": false, "properties": {` + strings.Join(schemas, ", ") + `}}`,
		Read: func(r *component.Reader, written *source.Value, inherited Bind) Bind {
			r.Object(written, "bind", names...)
			all := slices.Clone(inherited)
			for _, f := range written.Members() {
				if i := slices.Index(names, f.Key); i >= 0 {
					all = all.with(bindable[i].id, r.Names.Intern(r.Formula(f.Value, "bind "+f.Key)))
				}
			}
			return all
		},
		LinkHooks: component.LinkHooks{
			Formulas: boundFormulas,
			Check: func(s component.Set, entity heap.Handle, names *heap.Heap) string {
				return checkBoundComponents(bindable, s, entity, names)
			},
		},
	}
	mark := func(e interp.Entity, from component.Set) {
		if component.Has[Bind](from) {
			c.bound.put(e, true)
		} else {
			c.bound.remove(e)
		}
	}
	declared := format.Type()
	declared.FormulaNames = scopeNames()
	return componentDecl{format: declared, add: mark, patch: func(e interp.Entity, _, after component.Set) { mark(e, after) }}
}

func boundFormulas(s component.Set) (formulas []heap.Handle) {
	for _, b := range component.Get[Bind](s) {
		formulas = append(formulas, b.formula)
	}
	return formulas
}

// checkBoundComponents warns of a bound property whose component the entity lacks.
func checkBoundComponents(bindable []Property, s component.Set, entity heap.Handle, names *heap.Heap) string {
	bind := component.Get[Bind](s)
	for _, p := range bindable {
		if p.Component == "" || bind.Formula(p) == 0 {
			continue
		}
		holders := strings.Split(strings.ReplaceAll(p.Component, " or ", ", "), ", ")
		if !slices.ContainsFunc(holders, s.Contains) {
			return fmt.Sprintf("the bind of %q sets %s, which does nothing without a %s component", names.Text(entity), p.Name, p.Component)
		}
	}
	return ""
}

// with replaces a property's formula. The empty formula takes it away.
func (all Bind) with(id propertyID, formula heap.Handle) Bind {
	all = slices.DeleteFunc(all, func(b boundProperty) bool { return b.id == id })
	if formula == 0 {
		return all
	}
	return append(all, boundProperty{id, formula})
}

func (w *World) applyBindings() {
	for _, e := range w.bound.owners {
		for _, b := range component.Get[Bind](w.Spec(e).Components) {
			p, v := &w.properties[b.id], w.evaluate(e, b.formula)
			numbers := fromFloat(v.Float())
			switch {
			case p.Type == types.Bool:
				numbers = fromBool(v.True())
			case p.Type == types.Vec2 && v.Type == types.Vec2:
				numbers = v.Vec2
			case p.Type == types.Vec2:
				numbers.Y = numbers.X
			}
			p.set(w, e.Slot(), numbers)
		}
	}
}
