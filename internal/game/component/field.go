package component

import (
	"slices"
	"strings"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// FieldKind says how a field is written, and so which widget edits it.
type FieldKind uint8

const (
	NumberField FieldKind = iota
	BoolField
	Vec2Field
	TextField
	ColorField  // "#rrggbb", "#rrggbbaa", or three or four numbers from 0 to 1
	LayersField // a list of numbers from 1 to 32
	JSONField   // anything that its Schema allows
)

// A Field describes one key of a component.
type Field struct {
	Name, Summary string
	Kind          FieldKind
	Names         ops.Names // what a TextField names, if anything
	Choices       []string  // all that a TextField may be, if it is limited
	Syntax        Syntax    // of a TextField
	IsTarget      bool      // the formula names a var or a game value that the component writes
	Schema        string    // of a JSONField

	label  string // in error messages: "sprite layer"
	json   func(Set, *heap.Heap) *source.Value
	handle func(Set) heap.Handle
}

// JSON returns the field's value in a set as a file would write it, or its
// default if the set lacks the component. It returns nil for a JSONField.
func (f Field) JSON(s Set, names *heap.Heap) *source.Value {
	if f.json == nil {
		return nil
	}
	return f.json(s, names)
}

// Default returns the value of a field that a file leaves out. It returns nil for a JSONField.
func (f Field) Default() *source.Value {
	names := &heap.Heap{}
	for _, choice := range f.Choices {
		names.Intern(choice)
	}
	return f.JSON(nil, names)
}

// A FieldOf is a Field together with its place in a T.
type FieldOf[T any] struct {
	Field

	read       func(r *Reader, written *source.Value, label string, into *T)
	readStatic func(r *Reader, written *source.Value, owner *Type, into Set) Set
	write      func(*T, *heap.Heap) *source.Value
	patch      func(live, before, after *T)
	text       func(*T) *heap.Handle // set for a TextField
}

// bind returns the Field, able to find its T in a set.
func (f FieldOf[T]) bind(componentName string, defaults *T) Field {
	in := func(s Set) *T {
		if v := find[T](s); v != nil {
			return &v.data
		}
		return defaults
	}
	f.label = componentName + " " + f.Name
	if f.write != nil {
		f.json = func(s Set, names *heap.Heap) *source.Value { return f.write(in(s), names) }
	}
	if f.text != nil {
		f.handle = func(s Set) heap.Handle { return *f.text(in(s)) }
	}
	return f.Field
}

// newField declares a field whose value is a V. Its at function locates the V in a T.
func newField[T any, V comparable](name, summary string, kind FieldKind, at func(*T) *V,
	read func(r *Reader, written *source.Value, label string, inherited V) V, write func(V, *heap.Heap) *source.Value,
) FieldOf[T] {
	return FieldOf[T]{
		Field: Field{Name: name, Summary: summary, Kind: kind},
		read:  func(r *Reader, v *source.Value, label string, into *T) { *at(into) = read(r, v, label, *at(into)) },
		write: func(from *T, names *heap.Heap) *source.Value { return write(*at(from), names) },
		patch: func(live, before, after *T) {
			if *at(before) != *at(after) {
				*at(live) = *at(after)
			}
		},
	}
}

func writeNumber(x float64, _ *heap.Heap) *source.Value { return source.NewNumber(x) }
func writeBool(b bool, _ *heap.Heap) *source.Value      { return source.NewBool(b) }
func writeVec2(v geom.Vec2, _ *heap.Heap) *source.Value { return source.NewVec2(v) }

func writeText(s heap.Handle, names *heap.Heap) *source.Value {
	return source.NewString(names.Text(s))
}

// Number declares a field that holds any number.
func Number[T any](name, summary string, at func(*T) *float64) FieldOf[T] {
	return newField(name, summary, NumberField, at, (*Reader).Number, writeNumber)
}

// NonNegative declares a field that holds a number from 0 up.
func NonNegative[T any](name, summary string, at func(*T) *float64) FieldOf[T] {
	return newField(name, summary, NumberField, at, func(r *Reader, v *source.Value, label string, inherited float64) float64 {
		x := r.Number(v, label, inherited)
		if x < 0 {
			r.Errorf(v.Pos, "%s cannot be negative", label)
		}
		return x
	}, writeNumber)
}

// Vec2 declares a field that holds [x, y].
func Vec2[T any](name, summary string, at func(*T) *geom.Vec2) FieldOf[T] {
	return newField(name, summary, Vec2Field, at, (*Reader).Vec2, writeVec2)
}

// Size declares a field that holds a width and a height, each from 0 up.
func Size[T any](name, summary string, at func(*T) *geom.Vec2) FieldOf[T] {
	return newField(name, summary, Vec2Field, at, func(r *Reader, v *source.Value, label string, inherited geom.Vec2) geom.Vec2 {
		size := r.Vec2(v, label, inherited)
		if size.X < 0 || size.Y < 0 {
			r.Errorf(v.Pos, "%s cannot be negative", label)
		}
		return size
	}, writeVec2)
}

// Bool declares a field that holds true or false.
func Bool[T any](name, summary string, at func(*T) *bool) FieldOf[T] {
	return newField(name, summary, BoolField, at, (*Reader).Bool, writeBool)
}

func newTextField[T any](name, summary string, at func(*T) *heap.Handle, read func(r *Reader, v *source.Value, label string) string) FieldOf[T] {
	f := newField(name, summary, TextField, at, func(r *Reader, v *source.Value, label string, _ heap.Handle) heap.Handle {
		return r.Names.Intern(read(r, v, label))
	}, writeText)
	f.text = at
	return f
}

// Text declares a field that holds any text.
func Text[T any](name, summary string, at func(*T) *heap.Handle) FieldOf[T] {
	return newTextField(name, summary, at, (*Reader).String)
}

// Name declares a field that names something other than a file, such as a tag.
func Name[T any](name string, kind ops.Names, summary string, at func(*T) *heap.Handle) FieldOf[T] {
	f := Text(name, summary, at)
	f.Names = kind
	return f
}

// Asset declares a field that names a file. It holds the clean path from assets/.
func Asset[T any](name string, kind ops.Names, summary string, at func(*T) *heap.Handle) FieldOf[T] {
	f := newTextField(name, summary, at, func(r *Reader, v *source.Value, label string) string { return r.Asset(v, label, kind) })
	f.Names = kind
	return f
}

// Choice declares a field that holds one of some lower-case words. A file may write it in any letter case.
func Choice[T any](name string, choices []string, summary string, at func(*T) *heap.Handle) FieldOf[T] {
	f := newTextField(name, summary, at, func(r *Reader, v *source.Value, label string) string {
		word := strings.ToLower(strings.TrimSpace(r.String(v, label)))
		if v.Is(source.String) && !slices.Contains(choices, word) {
			r.Errorf(v.Pos, "%s cannot be %q%s", label, v.Text, source.HintOrList(word, choices))
		}
		return word
	})
	f.Choices = choices
	return f
}

// RGBA declares a field that holds a color.
func RGBA[T any](name, summary string, at func(*T) *Color) FieldOf[T] {
	return newField(name, summary, ColorField, at, (*Reader).Color, func(c Color, _ *heap.Heap) *source.Value { return source.NewString(c.Hex()) })
}

// Layers declares a field that holds a set of collision layers, with layer 1 in the lowest bit.
func Layers[T any](name, summary string, at func(*T) *uint32) FieldOf[T] {
	return newField(name, summary, LayersField, at, readLayers, writeLayers)
}

func readLayers(r *Reader, v *source.Value, label string, _ uint32) (bits uint32) {
	for _, item := range r.List(v, label) {
		layer := r.Number(item, "a layer", 1)
		if layer < 1 || layer > 32 || layer != float64(int(layer)) {
			r.Errorf(item.Pos, "a layer is a whole number from 1 to 32, not %s", item)
			continue
		}
		bits |= 1 << (int(layer) - 1)
	}
	return bits
}

func writeLayers(bits uint32, _ *heap.Heap) *source.Value {
	list := source.NewList()
	for layer := range 32 {
		if bits>>layer&1 != 0 {
			list.Items = append(list.Items, source.NewNumber(float64(layer+1)))
		}
	}
	return list
}

// Static declares a field that a running game never changes, such as a sprite's
// animations. Its value is a V in the entity's Set and no part of the T, so it
// may hold maps and slices. Read must not change the inherited value.
func Static[T, V any](name, summary, schema string, read func(r *Reader, written *source.Value, inherited V) V) FieldOf[T] {
	f := Raw[T](name, summary, schema)
	f.readStatic = func(r *Reader, written *source.Value, owner *Type, into Set) Set {
		return put(into, &typedValue[V]{valueInfo{owner, true}, read(r, written, Get[V](into))})
	}
	return f
}

// Raw declares a field that the format's AfterRead reads.
func Raw[T any](name, summary, schema string) FieldOf[T] {
	return FieldOf[T]{Field: Field{Name: name, Summary: summary, Kind: JSONField, Schema: schema}}
}
