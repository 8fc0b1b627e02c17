package world

import (
	"fmt"
	"iter"
	"reflect"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
)

// A declarer is a member of componentColumns.
type declarer interface {
	// declare returns the component's declaration. Its functions may use the receiver's columns.
	declare() componentDecl
}

// A componentDecl is everything that the world knows about a component besides
// its columns. Only the format is required. For a component that is a row in a
// table, inTable fills in add, patch, restart, despawn and current.
type componentDecl struct {
	format *component.Type

	// add gives the component to a new entity.
	add func(e interp.Entity, from component.Set)
	// start runs once every entity that is placed or spawned with this one exists.
	start func(w *World, e interp.Entity, seed float64)
	// patch applies a change to an entity's files, keeping all that the change
	// does not touch. Either set may lack the component.
	patch func(e interp.Entity, before, after component.Set)
	// reload runs for every entity that survives a reload, whether or not its own files changed.
	reload func(w *World, c *entityChange)
	// restart puts the component back as the entity's files describe it.
	restart func(w *World, e interp.Entity, from component.Set)
	// despawn runs before the entity's OnDespawn flows, and release after them.
	// Both run for every entity, with the component or not.
	despawn func(w *World, e interp.Entity)
	release func(e interp.Entity)
	// current returns a set with the component's value replaced by the entity's present one.
	current func(e interp.Entity, from component.Set) component.Set

	systems []system
	ops     []op
	lua     []luaFunc
}

// inTable declares a component whose value is the entity's row in a table.
func inTable[T any](rows *table[T], format *component.Format[T]) componentDecl {
	add := func(e interp.Entity, from component.Set) { rows.put(e, component.Get[T](from)) }
	return componentDecl{
		format: format.Type(),
		add:    add,
		patch: func(e interp.Entity, before, after component.Set) {
			switch live := rows.at(e.Slot()); {
			case !component.Has[T](after):
				rows.remove(e)
			case live == nil:
				add(e, after)
			default:
				format.Patch(live, component.Get[T](before), component.Get[T](after))
			}
		},
		restart: func(_ *World, e interp.Entity, from component.Set) { add(e, from) },
		despawn: func(_ *World, e interp.Entity) { rows.remove(e) },
		current: func(e interp.Entity, from component.Set) component.Set {
			if live := rows.at(e.Slot()); live != nil {
				return component.Replace(from, *live)
			}
			return from
		},
	}
}

func (s *state) declareComponents() (decls []componentDecl) {
	for _, group := range groupsWith[declarer](s) {
		decls = append(decls, group.declare())
	}
	return decls
}

// ComponentTypes describes how every component is written in files.
func ComponentTypes() component.Types {
	var all []*component.Type
	for _, c := range newState().declareComponents() {
		all = append(all, c.format)
	}
	return component.NewTypes(all...)
}

// Components returns a living entity's components with their present values.
// Tags and custom fields are as its files give them: see Tags and CustomFields.
func (w *World) Components(e interp.Entity) component.Set {
	set := w.Spec(e).Components
	for t := range set.Types() {
		if current := w.components[t.Index].current; current != nil {
			set = current(e, set)
		}
	}
	if w.Spec(e).Parent != nil {
		set = component.Replace(set, w.Relative(e))
	}
	return set
}

func tableOf[T any](w *World) *table[T] {
	for _, c := range w.tables {
		if t, ok := c.(*table[T]); ok {
			return t
		}
	}
	panic(fmt.Sprintf("no component is stored in a table of %s", reflect.TypeFor[T]()))
}

// Get returns a living entity's component, such as its Sprite, or nil if it has
// none. T must be stored in a table. The caller must not change the result.
func Get[T any](w *World, e interp.Entity) *T { return tableOf[T](w).at(e.Slot()) }

// All yields each entity that has a component, with the component. T must be
// stored in a table. The caller must not change what it yields.
func All[T any](w *World) iter.Seq2[interp.Entity, *T] { return tableOf[T](w).all() }
