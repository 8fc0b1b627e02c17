package types

import (
	"encoding/binary"
	"math"
	"slices"

	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// The limits of one value.
const (
	MaxItems = 100_000  // in a list
	MaxText  = 64 << 10 // bytes in a text that a graph makes
	MaxSize  = 32 << 20 // bytes in a list or a record, with all that is inside it
)

// A Value is a value of any Type, outside the heap. It is immutable, and
// compares with ==. A float is X, a bool is X as 0 or 1, a vec2 is X and Y, and
// a string is Text. An entity has its name in Text, and its id in X if it was
// read from a running game. Value{Type: t} is the zero of any type.
type Value struct {
	Type Type
	X, Y float64
	Text string
	// Packed is the items of a list, or the fields of a record: see Compose and Items.
	Packed string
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

// IsZero reports whether the value is its type's zero.
func (v Value) IsZero() bool { return v == Value{Type: v.Type} }

// JSON is the value as a file writes it.
func (v Value) JSON() *source.Value { return descriptorOf(v.Type).toJSON(v) }

// String is the value as a person reads it, with numbers rounded and a long list cut short.
func (v Value) String() string { return descriptorOf(v.Type).display(v) }

// Compose makes a list of its items, or a record of its fields in order. They must be of the right types.
func Compose(t Type, items []Value) Value {
	if t.IsRecord() && !slices.ContainsFunc(items, func(v Value) bool { return !v.IsZero() }) {
		return Value{Type: t}
	}
	var packed []byte
	for _, v := range items {
		// Adding 0 turns -0 into 0, so that equal values have equal bytes.
		packed = binary.BigEndian.AppendUint64(packed, math.Float64bits(v.X+0))
		if v.Type == Vec2 {
			packed = binary.BigEndian.AppendUint64(packed, math.Float64bits(v.Y+0))
		}
		packed = binary.AppendUvarint(packed, uint64(len(v.Text)+len(v.Packed)))
		packed = append(append(packed, v.Text...), v.Packed...)
	}
	return Value{Type: t, Packed: string(packed)}
}

// Items is a list's items, or a record's fields in order, or else nil.
func (v Value) Items() []Value {
	var items []Value
	rest := v.Packed
	for _, f := range v.Type.Fields() {
		items = append(items, unpack(f.Type, &rest))
	}
	for item := v.Type.Item(); v.Type.IsList() && rest != ""; {
		items = append(items, unpack(item, &rest))
	}
	return items
}

// unpack takes one value off the front of packed. What is missing there is zero.
func unpack(t Type, packed *string) Value {
	take := func(size uint64) string {
		taken := (*packed)[:min(size, uint64(len(*packed)))]
		*packed = (*packed)[len(taken):]
		return taken
	}
	number := func() float64 {
		var bits [8]byte
		copy(bits[:], take(8))
		return math.Float64frombits(binary.BigEndian.Uint64(bits[:]))
	}
	v := Value{Type: t, X: number()}
	if t == Vec2 {
		v.Y = number()
	}
	size, read := binary.Uvarint([]byte((*packed)[:min(len(*packed), binary.MaxVarintLen64)]))
	take(uint64(max(read, 0)))
	if t.IsSimple() {
		v.Text = take(size)
	} else {
		v.Packed = take(size)
	}
	return v
}

// Field finds a record's field by name.
func (v Value) Field(name string) (Value, bool) {
	if i := slices.Index(v.Type.FieldNames(), name); i >= 0 {
		return v.Items()[i], true
	}
	return Value{}, false
}

// Map is a copy of the value in which f has replaced each simple value.
func (v Value) Map(f func(Value) Value) Value {
	if v.Type.IsSimple() {
		return f(v)
	}
	items := v.Items()
	for i := range items {
		items[i] = items[i].Map(f)
	}
	return Compose(v.Type, items)
}

// Any reports whether match holds for the value, if it is simple, or for any simple value inside it.
func (v Value) Any(match func(Value) bool) bool {
	if v.Type.IsSimple() {
		return match(v)
	}
	return slices.ContainsFunc(v.Items(), func(item Value) bool { return item.Any(match) })
}

// Finite reports whether every number in the value is finite.
func (v Value) Finite() bool {
	return !v.Any(func(v Value) bool { return !geom.V(v.X, v.Y).Finite() })
}

// NamesEntity reports whether the value, or one inside it, is an entity that is yet to be looked up by name.
func (v Value) NamesEntity() bool {
	return v.Type.Contains(Entity) && v.Any(func(v Value) bool { return v.Type == Entity && v.X == 0 && v.Text != "" })
}
