package behavior

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// Vec2 is a point or a direction. Y points down.
type Vec2 struct{ X, Y float64 }

// An Entity is an id that is never reused. 0 is none.
type Entity int64

// Type is the type of a pin or a var.
type Type uint8

// The types. A [Pin] of ListType or RecordType says which in its TypeName.
const (
	FloatType Type = iota
	BoolType
	Vec2Type
	EntityType
	StringType
	ListType
	RecordType
)

// String is the type as files spell it, or "list" or "record".
func (t Type) String() string {
	if t > RecordType {
		return "Type(" + strconv.Itoa(int(t)) + ")"
	}
	return append(types.Names(), "list", "record")[t]
}

// A Value is a value of any Type, and can be compared with ==. The zero Value
// is the float 0. Reading it as another type than its own gives that type's zero.
type Value struct{ v types.Value }

// valueOf drops the names of entities, so that equal ids are equal values.
func valueOf(v types.Value) Value {
	if !v.Type.Contains(types.Entity) {
		return Value{v}
	}
	return Value{v.Map(func(v types.Value) types.Value {
		if v.Type == types.Entity {
			v.Text = ""
		}
		return v
	})}
}

// FloatValue makes a float.
func FloatValue(x float64) Value { return Value{types.FloatValue(x)} }

// BoolValue makes a bool.
func BoolValue(b bool) Value { return Value{types.BoolValue(b)} }

// Vec2Value makes a vec2.
func Vec2Value(v Vec2) Value { return Value{types.Vec2Value(geom.Vec2(v))} }

// EntityValue makes an entity.
func EntityValue(e Entity) Value { return Value{types.Value{Type: types.Entity, X: float64(e)}} }

// StringValue makes a string.
func StringValue(text string) Value { return Value{types.StringValue(text)} }

// ListValue makes a list. Its items should be of one type: any that is not is
// converted as far as it can be. An empty list fits a pin or a var of any list type.
func ListValue(items ...Value) Value {
	inner := make([]types.Value, len(items))
	for i, item := range items {
		inner[i] = item.v
	}
	return Value{types.InferList(inner)}
}

// RecordValue makes a record. It leaves out a field whose name is not a word of letters, digits and underscores.
func RecordValue(fields map[string]Value) Value {
	names := slices.Sorted(maps.Keys(fields))
	values := make([]types.Value, len(names))
	for i, name := range names {
		values[i] = fields[name].v
	}
	return Value{types.InferRecord(names, values)}
}

// fitTo is the value with a declared type, if it has that type. The order of a record's fields
// does not count, nor does the type of an empty list.
func (v Value) fitTo(t types.Type) (types.Value, error) {
	fitted := types.Convert(v.v, t)
	switch {
	case !fits(v.v, t):
		return fitted, fmt.Errorf("has the type %s, and was given the type %s", t, v.v.Type)
	case t.IsList() && len(fitted.Items()) > types.MaxItems:
		return fitted, errors.New("was given a list that is over the limit of 100,000 items")
	case len(fitted.Packed) > 2*types.MaxSize:
		return fitted, errors.New("was given a value that is over the limit of 32 MiB")
	case !t.IsSimple() && !fitted.Finite():
		return fitted, errors.New("was given a list or a record with a number that is not finite")
	}
	return fitted, nil
}

func fits(v types.Value, t types.Type) bool {
	switch {
	case types.Compatible(v.Type, t):
		return true
	case v.Type.IsList() && t.IsList():
		return !slices.ContainsFunc(v.Items(), func(item types.Value) bool { return !fits(item, t.Item()) })
	case !t.IsRecord() || len(v.Type.Fields()) != len(t.Fields()):
		return false
	}
	return !slices.ContainsFunc(t.Fields(), func(f types.Field) bool {
		field, ok := v.Field(f.Name)
		return !ok || !fits(field, f.Type)
	})
}

func (v Value) as(t types.Type) types.Value {
	if v.v.Type != t {
		return types.Value{}
	}
	return v.v
}

// Type is the value's type.
func (v Value) Type() Type { return Type(v.v.Type.Form()) }

// TypeName is the value's type as files spell it, such as "float[]".
func (v Value) TypeName() string { return v.v.Type.String() }

// Float reads a float.
func (v Value) Float() float64 { return v.as(types.Float).X }

// Bool reads a bool.
func (v Value) Bool() bool { return v.as(types.Bool).X != 0 }

// Vec2 reads a vec2.
func (v Value) Vec2() Vec2 { return Vec2{v.as(types.Vec2).X, v.as(types.Vec2).Y} }

// Entity reads an entity.
func (v Value) Entity() Entity { return Entity(v.as(types.Entity).X) }

// Text reads a string.
func (v Value) Text() string { return v.as(types.String).Text }

// Items reads a list. The slice is a copy.
func (v Value) Items() []Value {
	var items []Value
	if v.Type() == ListType {
		for _, item := range v.v.Items() {
			items = append(items, Value{item})
		}
	}
	return items
}

// Field reads a field of a record. It gives false if there is none of that name.
func (v Value) Field(name string) (Value, bool) {
	field, ok := v.v.Field(name)
	return Value{field}, ok
}

// String is the value as a person reads it.
func (v Value) String() string {
	if e := v.Entity(); e != 0 {
		return "entity " + strconv.FormatInt(int64(e), 10)
	}
	return v.v.String()
}

// Status is a node's last result.
type Status uint8

// The statuses. A task's Tick gives Running, Succeeded or Failed.
const (
	Resting   = Status(interp.Resting) // it has not run
	Running   = Status(interp.Running)
	Succeeded = Status(interp.Succeeded)
	Failed    = Status(interp.Failed)
	Canceled  = Status(interp.Canceled) // it was cut off while running
	Deferred  = Status(interp.Deferred) // it is put off until the next step
	Skipped   = Status(interp.Skipped)  // its write was dropped
)

// String is the status as files and sim spell it.
func (s Status) String() string {
	if s > Skipped {
		return "Status(" + strconv.Itoa(int(s)) + ")"
	}
	return interp.Status(s).String()
}
