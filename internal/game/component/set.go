package component

import (
	"iter"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/geom"
)

// A Set is one entity's components. Each value is found by its Go type, so no
// two components may use the same type. A set is immutable, which lets an
// entity share values with its prefab.
type Set []value

// A value is a *typedValue of some type.
type value interface{ info() valueInfo }

type valueInfo struct {
	owner  *Type
	static bool // the value of one of the owner's Static fields, not of the component itself
}

func (v valueInfo) info() valueInfo { return v }

type typedValue[T any] struct {
	valueInfo
	data T
}

func index[T any](s Set) int {
	for i, v := range s {
		if _, ok := v.(*typedValue[T]); ok {
			return i
		}
	}
	return -1
}

func find[T any](s Set) *typedValue[T] {
	if i := index[T](s); i >= 0 {
		return s[i].(*typedValue[T])
	}
	return nil
}

// put changes s in place, so s must not be shared yet.
func put[T any](s Set, v *typedValue[T]) Set {
	i := index[T](s)
	if i < 0 {
		return append(s, v)
	}
	s[i] = v
	return s
}

// Has reports whether the set holds a T.
func Has[T any](s Set) bool { return index[T](s) >= 0 }

// Get returns the set's T, or the zero T if it has none.
func Get[T any](s Set) (data T) {
	if v := find[T](s); v != nil {
		return v.data
	}
	return data
}

// Replace returns a copy of the set with another value for its T. A set that
// has no T is returned as it is.
func Replace[T any](s Set, data T) Set {
	old := find[T](s)
	if old == nil {
		return s
	}
	return put(slices.Clone(s), &typedValue[T]{old.valueInfo, data})
}

// Types yields the set's components, in the order of their Index.
func (s Set) Types() iter.Seq[*Type] {
	return func(yield func(*Type) bool) {
		for _, v := range s {
			if info := v.info(); !info.static && !yield(info.owner) {
				return
			}
		}
	}
}

// Contains reports whether the set has the component with a name.
func (s Set) Contains(name string) bool {
	return slices.ContainsFunc(s, func(v value) bool { return v.info().owner.Name == name })
}

// Mentions yields the names of one kind, such as maps or entities, that the set's fields hold.
func (s Set) Mentions(kind ops.Names) iter.Seq[heap.Handle] {
	return func(yield func(heap.Handle) bool) {
		for t := range s.Types() {
			for i := range t.Fields {
				f := &t.Fields[i]
				if f.Names == kind && f.handle(s) != 0 && !yield(f.handle(s)) {
					return
				}
			}
		}
	}
}

// RunsWhenPaused reports whether a component keeps the entity running while the game is paused.
func (s Set) RunsWhenPaused() bool {
	for t := range s.Types() {
		if t.RunsWhenPaused != nil && t.RunsWhenPaused(s) {
			return true
		}
	}
	return false
}

// Mirror returns -1 for each axis on which a component mirrors the entity's children, and else 1.
func (s Set) Mirror() geom.Vec2 {
	for t := range s.Types() {
		if t.Mirror != nil {
			return t.Mirror(s)
		}
	}
	return geom.V(1, 1)
}
