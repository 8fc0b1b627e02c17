package binding

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// A Value is a value as a column holds it, except that a text is in Text, so
// that making one leaves the heap alone.
type Value struct {
	Type types.Type
	geom.Vec2
	Text    string
	Unknown bool
}

// Number makes a float.
func Number(x float64) Value { return Value{Vec2: geom.V(x, 0)} }

// Bool makes a bool.
func Bool(b bool) Value { return Value{Type: types.Bool, Vec2: geom.V(types.Truth(b), 0)} }

// Text makes a string.
func Text(text string) Value { return Value{Type: types.String, Text: text} }

// Unknown makes the value of what has no meaning.
func Unknown() Value { return Value{Unknown: true} }

// Load makes a Value from the numbers in a column.
func Load(h *heap.Heap, t types.Type, numbers geom.Vec2) Value {
	if t == types.String {
		return Text(h.Text(heap.Handle(numbers.X)))
	}
	return Value{Type: t, Vec2: numbers}
}

// Store is the opposite of Load.
func (v Value) Store(h *heap.Heap) geom.Vec2 {
	if v.Type == types.String {
		return geom.V(float64(h.Intern(v.Text)), 0)
	}
	return v.Vec2
}

// True reports whether the value is not zero, false, empty or unknown.
func (v Value) True() bool { return v.Vec2 != geom.Vec2{} || v.Text != "" }

// Float returns a float, or a bool as 0 or 1. Any other value is 0.
func (v Value) Float() float64 {
	if v.Type == types.Float || v.Type == types.Bool {
		return v.X
	}
	return 0
}
