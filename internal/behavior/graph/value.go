package graph

import (
	"errors"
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

// TypeNames lists the types as files spell them, indexed by Type.
func TypeNames() []string { return []string{"float", "bool", "vec2", "entity", "string"} }

func (t Type) String() string { return TypeNames()[t] }

// ParseType reads a type's name.
func ParseType(name string) (Type, bool) {
	i := slices.Index(TypeNames(), name)
	return Type(max(i, 0)), i >= 0
}

// Width is how many numbers a value of the type takes.
func (t Type) Width() int {
	if t == Vec2 {
		return 2
	}
	return 1
}

// A Value is a value of any Type. A float is X, a bool is X as 0 or 1, a vec2
// is X and Y, and a string is Text. An entity is its name in Text when it is
// written in a file, and its id in X when it is read from a running game.
type Value struct {
	Type Type
	X, Y float64
	Text string
}

func FloatValue(x float64) Value    { return Value{Type: Float, X: x} }
func BoolValue(b bool) Value        { return Value{Type: Bool, X: Truth(b)} }
func Vec2Value(v geom.Vec2) Value   { return Value{Type: Vec2, X: v.X, Y: v.Y} }
func StringValue(text string) Value { return Value{Type: String, Text: text} }

// Truth is a bool as a number.
func Truth(b bool) float64 {
	var bit uint8 // in this form it compiles without a branch
	if b {
		bit = 1
	}
	return float64(bit)
}

// Literal reads JSON as a value of type t. Its error completes a sentence
// that begins with the name of the thing being read.
func Literal(t Type, json *source.Value) (Value, error) {
	vec, isVec := json.Vec2()
	switch {
	case t == Float && json.Is(source.Number):
		return FloatValue(json.Number), nil
	case t == Bool && json.Is(source.Bool):
		return BoolValue(json.Bool), nil
	case t == Vec2 && isVec:
		return Vec2Value(vec), nil
	case (t == String || t == Entity) && json.Is(source.String), t == Entity && json.Is(source.Null):
		return Value{Type: t, Text: json.Text}, nil
	}
	want := [...]string{
		"a float (a number)", "a bool (true or false)", "a vec2 (two numbers, [x, y])",
		"an entity (its name, or null)", "a string (text in quotes)",
	}[t]
	return Value{Type: t}, errors.New(source.Mismatch(want, json))
}

// JSON is the value as a file writes it.
func (v Value) JSON() *source.Value {
	switch {
	case v.Type == Float:
		return source.NewNumber(v.X)
	case v.Type == Bool:
		return source.NewBool(v.X != 0)
	case v.Type == Vec2:
		return source.NewVec2(geom.V(v.X, v.Y))
	case v.Type == Entity && v.Text == "":
		return source.NewNull()
	}
	return source.NewString(v.Text)
}

// String is the value as a person reads it, with numbers rounded.
func (v Value) String() string {
	short := func(x float64) string {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', 3, 64), 64)
		return strconv.FormatFloat(rounded+0, 'g', 9, 64)
	}
	switch {
	case v.Type == Float:
		return short(v.X)
	case v.Type == Vec2:
		return short(v.X) + ", " + short(v.Y)
	case v.Type == Entity && v.Text == "":
		return "none"
	case v.Type == Entity:
		return v.Text
	}
	return v.JSON().String()
}
