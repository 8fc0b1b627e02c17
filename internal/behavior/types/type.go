// Package types declares the types of pins, vars and game values, and their values.
//
// While a game runs, a value is one float64, or two for a vec2. A bool is 0 or
// 1, an entity is its id, and a text, a list or a record is a handle into the
// heap. A handle is a hash of the content, so for every type the zero value is
// all zeros, and equality and hashing go by those numbers.
package types

import (
	"slices"
	"strings"
)

// A Type is its canonical spelling, such as "{name: string, price: float}[]",
// so types compare with ==. Float is the exception: it is the zero Type.
type Type string

const (
	Float  Type = ""
	Bool   Type = "bool"
	Vec2   Type = "vec2"
	Entity Type = "entity"
	String Type = "string"
)

// A Form is a family of types that share one descriptor.
type Form uint8

const (
	NumberForm Form = iota
	BoolForm
	PairForm   // two numbers
	EntityForm // an id in Lua, and a name or null in a file
	TextForm
	ListForm
	RecordForm
)

// Simple lists the types that are neither lists nor records.
func Simple() []Type { return []Type{Float, Bool, Vec2, Entity, String} }

// Names lists the Simple types as files spell them.
func Names() []string {
	var names []string
	for _, t := range Simple() {
		names = append(names, t.String())
	}
	return names
}

// String is the type as files spell it.
func (t Type) String() string {
	if t == Float {
		return "float"
	}
	return string(t)
}

// WithArticle is the type for a sentence: "a float", "an entity".
func (t Type) WithArticle() string {
	if strings.HasPrefix(string(t), string(Entity)) {
		return "an " + t.String()
	}
	return "a " + t.String()
}

// Form is the family that the type is of.
func (t Type) Form() Form {
	switch t {
	case Float:
		return NumberForm
	case Bool:
		return BoolForm
	case Vec2:
		return PairForm
	case Entity:
		return EntityForm
	case String:
		return TextForm
	}
	if strings.HasSuffix(string(t), "[]") {
		return ListForm
	}
	return RecordForm
}

// IsList reports whether the type is a list.
func (t Type) IsList() bool { return t.Form() == ListForm }

// IsRecord reports whether the type is a record.
func (t Type) IsRecord() bool { return t.Form() == RecordForm }

// IsSimple reports whether the type is neither a list nor a record.
func (t Type) IsSimple() bool { return t.Form() < ListForm }

// Width is how many numbers hold a value of the type.
func (t Type) Width() int {
	if t == Vec2 {
		return 2
	}
	return 1
}

// OnHeap reports whether the number that holds a value is a heap handle.
func (t Type) OnHeap() bool { return t.Form() >= TextForm }

// InLua says how a script passes a value of the type, such as "true or false".
func (t Type) InLua() string { return descriptorOf(t).inLua }

// fromSpelling takes a canonical spelling.
func fromSpelling(spelling string) Type {
	if spelling == "float" {
		return Float
	}
	return Type(spelling)
}

// ListOf is the type of a list.
func ListOf(item Type) Type { return Type(item.String() + "[]") }

// Item is the type of a list's items, and Float for any other type.
func (t Type) Item() Type {
	if spelling, isList := strings.CutSuffix(string(t), "[]"); isList {
		return fromSpelling(spelling)
	}
	return Float
}

// A Field is one field of a record.
type Field struct {
	Name   string
	Type   Type
	Offset int // where its numbers are among the record's. RecordOf ignores it
}

// RecordOf is the type of a record. The fields keep their order, and their names must be words.
func RecordOf(fields ...Field) Type {
	spellings := make([]string, len(fields))
	for i, f := range fields {
		spellings[i] = f.Name + ": " + f.Type.String()
	}
	return Type("{" + strings.Join(spellings, ", ") + "}")
}

// Fields lists a record's fields, and none for any other type.
func (t Type) Fields() []Field {
	if !t.IsRecord() {
		return nil
	}
	var fields []Field
	depth, start, offset := 0, 1, 0
	for i := 1; i < len(t); i++ {
		switch c := t[i]; {
		case c == '{':
			depth++
		case c == '}' && depth > 0:
			depth--
		case (c == ',' || c == '}') && depth == 0:
			name, spelling, _ := strings.Cut(string(t[start:i]), ": ")
			f := Field{Name: name, Type: fromSpelling(spelling), Offset: offset}
			fields = append(fields, f)
			start, offset = i+len(", "), offset+f.Type.Width()
		}
	}
	return fields
}

// Field finds a record's field by name.
func (t Type) Field(name string) (Field, bool) {
	for _, f := range t.Fields() {
		if f.Name == name {
			return f, true
		}
	}
	return Field{}, false
}

// FieldNames lists the names of a record's fields.
func (t Type) FieldNames() (names []string) {
	for _, f := range t.Fields() {
		names = append(names, f.Name)
	}
	return names
}

// Contains reports whether t is a simple type, or has it anywhere inside.
func (t Type) Contains(simple Type) bool {
	if t.IsList() {
		return t.Item().Contains(simple)
	}
	return t == simple || slices.ContainsFunc(t.Fields(), func(f Field) bool { return f.Type.Contains(simple) })
}

// Compatible reports whether two types differ at most in the order of their records' fields.
func Compatible(a, b Type) bool {
	switch {
	case a == b:
		return true
	case len(a) != len(b) || a.Form() != b.Form() || a.IsSimple():
		return false
	case a.IsList():
		return Compatible(a.Item(), b.Item())
	}
	for _, f := range a.Fields() {
		if other, ok := b.Field(f.Name); !ok || !Compatible(f.Type, other.Type) {
			return false
		}
	}
	return true
}
