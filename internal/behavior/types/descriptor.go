package types

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"pinwheel/internal/fmath"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A descriptor is all that is particular to the types of one Form.
type descriptor struct {
	inFile string // how a file writes a value, for error messages
	inLua  string // how a script passes one, for error messages
	// fromJSON gives errWrongKind, or an error about something inside the value.
	fromJSON func(Type, *source.Value) (Value, error)
	toJSON   func(Value) *source.Value
	display  func(Value) string
}

var errWrongKind = errors.New("wrong kind of JSON value")

func valueIf(ok bool, v Value) (Value, error) {
	if !ok {
		return v, errWrongKind
	}
	return v, nil
}

func descriptorOf(t Type) descriptor {
	switch t.Form() {
	case NumberForm:
		return descriptor{
			inFile: "a number", inLua: "a number",
			fromJSON: func(_ Type, json *source.Value) (Value, error) {
				return valueIf(json.Is(source.Number), FloatValue(json.Number))
			},
			toJSON:  func(v Value) *source.Value { return source.NewNumber(v.X) },
			display: func(v Value) string { return FormatNumber(v.X) },
		}
	case BoolForm:
		return descriptor{
			inFile: "true or false", inLua: "true or false",
			fromJSON: func(_ Type, json *source.Value) (Value, error) {
				return valueIf(json.Is(source.Bool), BoolValue(json.Bool))
			},
			toJSON:  func(v Value) *source.Value { return source.NewBool(v.X != 0) },
			display: func(v Value) string { return strconv.FormatBool(v.X != 0) },
		}
	case PairForm:
		return descriptor{
			inFile: "two numbers, [x, y]", inLua: "two numbers or {x, y}",
			fromJSON: func(_ Type, json *source.Value) (Value, error) {
				v, ok := json.Vec2()
				return valueIf(ok, Vec2Value(v))
			},
			toJSON:  func(v Value) *source.Value { return source.NewVec2(geom.V(v.X, v.Y)) },
			display: func(v Value) string { return FormatNumber(v.X) + ", " + FormatNumber(v.Y) },
		}
	case EntityForm:
		return descriptor{
			inFile: "its name, or null", inLua: "an entity",
			fromJSON: func(_ Type, json *source.Value) (Value, error) {
				return valueIf(json.Is(source.String) || json.Is(source.Null), Value{Type: Entity, Text: json.Text})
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
		}
	case TextForm:
		return descriptor{
			inFile: "text in quotes", inLua: "a string",
			fromJSON: func(_ Type, json *source.Value) (Value, error) {
				return valueIf(json.Is(source.String), StringValue(json.Text))
			},
			toJSON:  func(v Value) *source.Value { return source.NewString(v.Text) },
			display: func(v Value) string { return source.NewString(v.Text).String() },
		}
	case ListForm:
		return descriptor{
			inFile: "a list in [ ]", inLua: "a table that is a list", fromJSON: listFromJSON, display: displayList,
			toJSON: func(v Value) *source.Value { return source.ListOf(v.Items(), Value.JSON) },
		}
	}
	return descriptor{
		inFile: "an object in { }", inLua: "a table with named fields", fromJSON: recordFromJSON, toJSON: recordToJSON, display: displayRecord,
	}
}

// FromJSON reads a value of type t. Its error completes a sentence that begins
// with the name of the thing being read.
func FromJSON(t Type, json *source.Value) (Value, error) {
	d := descriptorOf(t)
	value, err := d.fromJSON(t, json)
	if errors.Is(err, errWrongKind) {
		err = errors.New(source.Mismatch(t.WithArticle()+" ("+d.inFile+")", json))
	}
	if err != nil {
		return Value{Type: t}, err
	}
	return value, nil
}

func listFromJSON(t Type, json *source.Value) (Value, error) {
	if !json.Is(source.List) {
		return Value{}, errWrongKind
	}
	if len(json.Items) > MaxItems {
		return Value{}, errors.New("is over the limit of 100,000 items in a list")
	}
	items := make([]Value, len(json.Items))
	for i, written := range json.Items {
		item, err := FromJSON(t.Item(), written)
		if err != nil {
			return Value{}, fmt.Errorf("has item %d, which %w", i, err)
		}
		items[i] = item
	}
	return Compose(t, items), nil
}

// recordFromJSON gives a field that is left out its zero.
func recordFromJSON(t Type, json *source.Value) (Value, error) {
	if !json.Is(source.Object) {
		return Value{}, errWrongKind
	}
	fields := t.Fields()
	values, found := make([]Value, len(fields)), 0
	for i, f := range fields {
		values[i].Type = f.Type
		if written := json.Get(f.Name); written != nil {
			value, err := FromJSON(f.Type, written)
			if err != nil {
				return Value{}, fmt.Errorf("has field %q, which %w", f.Name, err)
			}
			values[i] = value
			found++
		}
	}
	for i := 0; found < len(json.Fields); i++ {
		key := json.Fields[i].Key
		if _, known := t.Field(key); !known {
			return Value{}, fmt.Errorf("has an unknown field %q%s", key, source.HintOrList(key, t.FieldNames()))
		}
	}
	return Compose(t, values), nil
}

func recordToJSON(v Value) *source.Value {
	var object source.ObjectBuilder
	values := v.Items()
	for i, f := range v.Type.Fields() {
		object.Add(f.Name, values[i].JSON())
	}
	return object.Object()
}

// displayInside is a value inside a list or a record, where a vec2 needs brackets.
func displayInside(v Value) string {
	if v.Type == Vec2 {
		return "[" + v.String() + "]"
	}
	return v.String()
}

func displayList(v Value) string {
	const maxLength = 400
	var text strings.Builder
	items := v.Items()
	for i, item := range items {
		if i > 0 {
			text.WriteString(", ")
		}
		if text.Len() > maxLength {
			fmt.Fprintf(&text, "and %d more", len(items)-i)
			break
		}
		text.WriteString(displayInside(item))
	}
	return "[" + text.String() + "]"
}

func displayRecord(v Value) string {
	values := v.Items()
	texts := make([]string, len(values))
	for i, f := range v.Type.Fields() {
		texts[i] = f.Name + ": " + displayInside(values[i])
	}
	return "{" + strings.Join(texts, ", ") + "}"
}

// FormatNumber is a number as a game shows it: at most three decimals, no
// trailing zeros, and no exponent below 1e15.
func FormatNumber(x float64) string {
	if !(math.Abs(x) < 1e15) {
		return strconv.FormatFloat(x, 'g', 9, 64)
	}
	text := strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(x, 'f', 3, 64), "0"), ".")
	if text == "-0" {
		return "0"
	}
	return text
}

// FormatFixed is a number with a given count of decimals, at most 20. One that rounds to zero has no sign.
func FormatFixed(x, decimals float64) string {
	const maxDecimals = 20
	text := strconv.FormatFloat(x, 'f', fmath.ClampToInt(decimals, 0, maxDecimals), 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}
