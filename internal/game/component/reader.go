package component

import (
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/source"
)

// A Reader reads the components in one file, and collects its problems.
type Reader struct {
	source.Reader
	Types Types
	Names *heap.Heap // in which texts are interned
	// Asset reads the path of an asset, and returns it in its clean form.
	Asset func(written *source.Value, label string, kind ops.Names) string

	typeNames []string
	defaults  Set
}

// Components reads an entity's "components" on top of those that it inherits
// from a prefab, which may be nil. A component written as null removes the inherited one.
func (r *Reader) Components(written *source.Value, inherited Set) Set {
	if r.typeNames == nil {
		r.typeNames, r.defaults = r.Types.names(), r.Types.Defaults()
	}
	if inherited == nil {
		inherited = r.defaults
	}
	r.Object(written, `"components"`, r.typeNames...)
	members := written.Members()
	s := append(make(Set, 0, len(inherited)+len(members)), inherited...)
	for _, member := range members {
		switch t := r.Types.Named(member.Key); {
		case t == nil: // Object has reported it
		case !member.Value.Is(source.Null):
			s = t.read(r, member.Value, s)
		case !t.Required:
			s = slices.DeleteFunc(s, func(v value) bool { return v.info().owner == t })
		}
	}
	slices.SortFunc(s, func(a, b value) int { return a.info().owner.Index - b.info().owner.Index })
	return s
}
