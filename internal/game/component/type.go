// Package component describes how an entity's components are written in files,
// and holds the values that were read. It knows no component by name: package
// world declares them, and package project reads files with those declarations.
package component

import (
	"image"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A Type describes one key of an entity's "components". The file reader, the
// inspector, the schemas and the manual all work from it.
type Type struct {
	Name, Summary string
	Required      bool    // every entity has one
	Fields        []Field // none for a component that is written as a single value
	Schema        string  // the JSON Schema of such a value
	Index         int     // in its Types
	// FormulaNames lists names that any component's formula may use, though no file declares them.
	FormulaNames []string
	LinkHooks

	defaults value
	read     func(r *Reader, written *source.Value, into Set) Set
}

// LinkHooks answer what the project's linker asks about a component. Each may
// be nil, and is called only with a set that has the component.
type LinkHooks struct {
	// Defines lists the names of one kind, such as tags, that the component introduces.
	Defines func(s Set, kind ops.Names) []heap.Handle
	// Formulas lists the formulas that the component holds outside its Fields.
	Formulas func(s Set) []heap.Handle
	// Check returns a warning about the named entity of a scene, or "".
	Check func(s Set, entity heap.Handle, names *heap.Heap) string
	// CheckImages returns a warning about the way that the component uses an image, or "".
	CheckImages func(s Set, sizeOf func(heap.Handle) (image.Point, bool), names *heap.Heap) string
	// Flip returns the set for a map object that is mirrored on either axis.
	Flip func(s Set, x, y bool) Set
	// Mirror returns -1 for each axis on which the entity's children are mirrored, and else 1.
	Mirror func(s Set) geom.Vec2
	// RunsWhenPaused reports whether the entity keeps running while the game is paused.
	RunsWhenPaused func(s Set) bool
}

// A Format says how a component whose value is a T is written in files.
type Format[T any] struct {
	Name, Summary string
	Required      bool
	Default       T
	Fields        []FieldOf[T]

	// Read and Schema take the place of Fields for a component that is written
	// as a single value. Read receives the prefab's value, or else the default.
	// What is written is only lent to any of these functions; see source.Value.Keep.
	Read   func(r *Reader, written *source.Value, inherited T) T
	Schema string

	// AfterRead, if set, applies the rules that involve more than one field.
	AfterRead func(r *Reader, written *source.Value, inherited T, value *T)

	LinkHooks
}

// Type returns the format without its Go type, to go in a list with others.
func (f *Format[T]) Type() *Type {
	t := &Type{Name: f.Name, Summary: f.Summary, Required: f.Required, Schema: f.Schema, LinkHooks: f.LinkHooks}
	t.defaults = &typedValue[T]{valueInfo{owner: t}, f.Default}
	for _, field := range f.Fields {
		t.Fields = append(t.Fields, field.bind(f.Name, &f.Default))
	}
	t.read = func(r *Reader, written *source.Value, into Set) Set { return f.read(r, t, written, into) }
	return t
}

func (f *Format[T]) read(r *Reader, t *Type, written *source.Value, into Set) Set {
	inherited := &f.Default
	if found := find[T](into); found != nil {
		inherited = &found.data
	}
	v := &typedValue[T]{valueInfo{owner: t}, *inherited}
	into = put(into, v)
	if f.Read != nil {
		v.data = f.Read(r, written, *inherited)
		return into
	}
	for _, member := range r.Map(written, f.Name) {
		i := slices.IndexFunc(t.Fields, func(field Field) bool { return field.Name == member.Key })
		switch {
		case i < 0:
			r.Errorf(member.Pos, "%s has an unknown key %q%s", f.Name, member.Key, source.HintOrList(member.Key, t.fieldNames()))
		case f.Fields[i].read != nil:
			f.Fields[i].read(r, member.Value, t.Fields[i].label, &v.data)
		case f.Fields[i].readStatic != nil:
			into = f.Fields[i].readStatic(r, member.Value, t, into)
		}
	}
	if f.AfterRead != nil {
		f.AfterRead(r, written, *inherited, &v.data)
	}
	return into
}

// Patch copies into live the fields that differ between two versions of a file.
// The other fields keep what the running game has made of them.
func (f *Format[T]) Patch(live *T, before, after T) {
	for i := range f.Fields {
		if patch := f.Fields[i].patch; patch != nil {
			patch(live, &before, &after)
		}
	}
}

func (t *Type) fieldNames() []string {
	names := make([]string, len(t.Fields))
	for i, f := range t.Fields {
		names[i] = f.Name
	}
	return names
}

// Types lists the components that a project's files may use.
type Types []*Type

// NewTypes makes a list, and numbers its members.
func NewTypes(list ...*Type) Types {
	for i, t := range list {
		t.Index = i
	}
	return list
}

// Named returns the component with a name, or nil.
func (ts Types) Named(name string) *Type {
	for _, t := range ts {
		if t.Name == name {
			return t
		}
	}
	return nil
}

// Defaults returns the components of an entity whose file lists none.
func (ts Types) Defaults() Set {
	var s Set
	for _, t := range ts {
		if t.Required {
			s = append(s, t.defaults)
		}
	}
	return s
}

func (ts Types) names() []string {
	names := make([]string, len(ts))
	for i, t := range ts {
		names[i] = t.Name
	}
	return names
}
