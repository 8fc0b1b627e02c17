// Package types declares the types of pins, vars and game values, and their values.
//
// While a game runs, a value is one float64, or two for a vec2. A bool is 0 or
// 1, an entity is its id, and anything larger is a handle into the heap. A
// handle is a hash of the content, so for every type the zero value is all
// zeros, and equality and hashing go by those numbers.
package types

import (
	"slices"
	"strconv"

	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// Type is the type of a pin or a var. Nothing converts implicitly.
type Type uint8

const (
	Float Type = iota
	Bool
	Vec2
	Entity
	String
)

// A Form is how the values of a type look to Lua and to a JSON schema.
type Form uint8

const (
	NumberForm Form = iota
	BoolForm
	PairForm   // two numbers
	EntityForm // an id in Lua, and a name or null in a file
	TextForm
)

// A descriptor is all that is particular to one type.
type descriptor struct {
	name     string
	form     Form
	inFile   string // how a file writes one, for error messages
	inLua    string // how a script passes one, for error messages
	fromJSON func(*source.Value) (Value, bool)
	toJSON   func(Value) *source.Value
	display  func(Value) string
}

// descriptors is indexed by Type, and is never changed.
var descriptors = [...]descriptor{
	Float: {
		name: "float", form: NumberForm, inFile: "a float (a number)", inLua: "a number",
		fromJSON: func(json *source.Value) (Value, bool) { return FloatValue(json.Number), json.Is(source.Number) },
		toJSON:   func(v Value) *source.Value { return source.NewNumber(v.X) },
		display:  func(v Value) string { return displayNumber(v.X) },
	},
	Bool: {
		name: "bool", form: BoolForm, inFile: "a bool (true or false)", inLua: "true or false",
		fromJSON: func(json *source.Value) (Value, bool) { return BoolValue(json.Bool), json.Is(source.Bool) },
		toJSON:   func(v Value) *source.Value { return source.NewBool(v.X != 0) },
		display:  func(v Value) string { return strconv.FormatBool(v.X != 0) },
	},
	Vec2: {
		name: "vec2", form: PairForm, inFile: "a vec2 (two numbers, [x, y])", inLua: "two numbers or {x, y}",
		fromJSON: func(json *source.Value) (Value, bool) {
			v, ok := json.Vec2()
			return Vec2Value(v), ok
		},
		toJSON:  func(v Value) *source.Value { return source.NewVec2(geom.V(v.X, v.Y)) },
		display: func(v Value) string { return displayNumber(v.X) + ", " + displayNumber(v.Y) },
	},
	Entity: {
		name: "entity", form: EntityForm, inFile: "an entity (its name, or null)", inLua: "an entity",
		fromJSON: func(json *source.Value) (Value, bool) {
			return Value{Type: Entity, Text: json.Text}, json.Is(source.String) || json.Is(source.Null)
		},
		toJSON: func(v Value) *source.Value {
			if v.Text == "" {
				return source.NewNull()
			}
			return source.NewString(v.Text)
		},
		display: func(v Value) string {
			if v.Text == "" {
				return "none"
			}
			return v.Text
		},
	},
	String: {
		name: "string", form: TextForm, inFile: "a string (text in quotes)", inLua: "a string",
		fromJSON: func(json *source.Value) (Value, bool) { return StringValue(json.Text), json.Is(source.String) },
		toJSON:   func(v Value) *source.Value { return source.NewString(v.Text) },
		display:  func(v Value) string { return source.NewString(v.Text).String() },
	},
}

// Names lists the types as files spell them, indexed by Type.
func Names() []string {
	names := make([]string, len(descriptors))
	for i, d := range descriptors {
		names[i] = d.name
	}
	return names
}

// Parse reads a type's name.
func Parse(name string) (Type, bool) {
	i := slices.Index(Names(), name)
	return Type(max(i, 0)), i >= 0
}

// String is the type as files spell it.
func (t Type) String() string { return descriptors[t].name }

// Form is how the type's values look to Lua and to a JSON schema.
func (t Type) Form() Form { return descriptors[t].form }

// InLua says how a script passes a value of the type, such as "true or false".
func (t Type) InLua() string { return descriptors[t].inLua }

// Width is how many numbers hold a value of the type.
func (t Type) Width() int {
	if t.Form() == PairForm {
		return 2
	}
	return 1
}

// OnHeap reports whether the number that holds a value is a heap handle.
func (t Type) OnHeap() bool { return t.Form() >= TextForm }

// displayNumber rounds to three decimals and nine digits.
func displayNumber(x float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', 3, 64), 64)
	return strconv.FormatFloat(rounded+0, 'g', 9, 64)
}
