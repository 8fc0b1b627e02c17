package types

import (
	"errors"

	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A Value is a value of any Type, outside the heap. A float is X, a bool is X
// as 0 or 1, a vec2 is X and Y, and a string is Text. An entity has its name in
// Text, and its id in X if it was read from a running game.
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

// FromJSON reads a value of type t. Its error completes a sentence that begins
// with the name of the thing being read.
func FromJSON(t Type, json *source.Value) (Value, error) {
	d := &descriptors[t]
	value, ok := d.fromJSON(json)
	if !ok {
		return Value{Type: t}, errors.New(source.Mismatch(d.inFile, json))
	}
	return value, nil
}

// JSON is the value as a file writes it.
func (v Value) JSON() *source.Value { return descriptors[v.Type].toJSON(v) }

// String is the value as a person reads it, with numbers rounded.
func (v Value) String() string { return descriptors[v.Type].display(v) }
