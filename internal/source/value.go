package source

import (
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"pinwheel/internal/geom"
)

// Kind is the JSON type of a Value.
type Kind uint8

const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Object
)

// A Value is a JSON value with its position in a file. It is never
// changed once made, so trees share it freely. A nil *Value is an absent one.
type Value struct {
	Kind Kind
	Bool bool

	borrowed bool // its memory is an arena's; see Keep

	Pos
	Number float64
	Text   string // a String's content, or a Number as it was written
	Items  []*Value
	Fields []Field

	escaped *string // a String as it was written, if it had any escapes
}

// PosAt returns where a byte of a String's content was written.
func (v *Value) PosAt(offset int) Pos {
	before := v.Text[:offset]
	if v.escaped == nil {
		return Pos{v.Line, v.Col + 1 + utf8.RuneCountInString(before)}
	}
	pos, written := Pos{v.Line, v.Col + 1}, []rune(*v.escaped)
	for _, r := range before {
		size := 1
		if written[0] == '\\' && written[1] == 'u' {
			size = len(`\u0000`) * utf16.RuneLen(r)
		} else if written[0] == '\\' {
			size = len(`\n`)
		}
		pos.Col += size
		written = written[size:]
	}
	return pos
}

// A Field is one key of an Object. Pos is the key's.
type Field struct {
	Key string
	Pos
	Value *Value
}

func NewNull() *Value                  { return &Value{} }
func NewBool(b bool) *Value            { return &Value{Kind: Bool, Bool: b} }
func NewNumber(x float64) *Value       { return &Value{Kind: Number, Number: x} }
func NewString(text string) *Value     { return &Value{Kind: String, Text: text} }
func NewList(items ...*Value) *Value   { return &Value{Kind: List, Items: items} }
func NewVec2(v geom.Vec2) *Value       { return NewList(NewNumber(v.X), NewNumber(v.Y)) }
func NewObject(fields ...Field) *Value { return &Value{Kind: Object, Fields: fields} }

// ListOf returns a list of each item converted by json.
func ListOf[T any](items []T, json func(T) *Value) *Value {
	list := NewList()
	for _, item := range items {
		list.Items = append(list.Items, json(item))
	}
	return list
}

// NewStrings returns a list of strings.
func NewStrings(texts []string) *Value { return ListOf(texts, NewString) }

// TextOf returns a string's content, or "" for any other value or none.
func TextOf(v *Value) string {
	if v.Is(String) {
		return v.Text
	}
	return ""
}

// Is reports whether v is present and of that kind.
func (v *Value) Is(kind Kind) bool { return v != nil && v.Kind == kind }

// Vec2 reads [x, y].
func (v *Value) Vec2() (geom.Vec2, bool) {
	if !v.Is(List) || len(v.Items) != 2 || !v.Items[0].Is(Number) || !v.Items[1].Is(Number) {
		return geom.Vec2{}, false
	}
	return geom.V(v.Items[0].Number, v.Items[1].Number), true
}

// Members returns the fields of v, or none if v is absent.
func (v *Value) Members() []Field {
	if v == nil {
		return nil
	}
	return v.Fields
}

// Get follows keys down through objects. It returns nil if one is missing.
func (v *Value) Get(keys ...string) *Value {
	for _, key := range keys {
		i := v.index(key)
		if i < 0 {
			return nil
		}
		v = v.Fields[i].Value
	}
	return v
}

func (v *Value) index(key string) int {
	fields := v.Members()
	for i := range fields {
		if fields[i].Key == key {
			return i
		}
	}
	return -1
}

// With returns a copy of the object v in which key has that value, in its old
// place or else last. A nil value removes the key. A nil v is an empty object.
func (v *Value) With(key string, value *Value) *Value {
	object := NewObject(slices.Clone(v.Members())...)
	if v != nil {
		object.Pos = v.Pos
	}
	switch i := v.index(key); {
	case i >= 0 && value == nil:
		object.Fields = slices.Delete(object.Fields, i, i+1)
	case i >= 0:
		object.Fields[i].Value = value
	case value != nil:
		object.Fields = append(object.Fields, Field{Key: key, Value: value})
	}
	return object
}

// WithPath is With for a key inside nested objects, which it makes as needed.
func (v *Value) WithPath(keys []string, value *Value) *Value {
	if len(keys) == 1 {
		return v.With(keys[0], value)
	}
	inner := v.Get(keys[0])
	if inner == nil && value == nil {
		return v
	}
	return v.With(keys[0], inner.WithPath(keys[1:], value))
}

// Equal compares content. It ignores positions and the order of keys.
func (v *Value) Equal(o *Value) bool {
	if v == o || v == nil || o == nil {
		return v == o
	}
	if v.Kind != o.Kind || v.Bool != o.Bool || v.Number != o.Number || len(v.Fields) != len(o.Fields) {
		return false
	}
	for i, f := range v.Fields {
		other := o.Fields[i].Value
		if o.Fields[i].Key != f.Key {
			other = o.Get(f.Key)
		}
		if !f.Value.Equal(other) {
			return false
		}
	}
	return (v.Kind != String || v.Text == o.Text) && slices.EqualFunc(v.Items, o.Items, (*Value).Equal)
}
