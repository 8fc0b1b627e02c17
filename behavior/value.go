package behavior

import (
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

// The types.
const (
	FloatType  = Type(types.Float)
	BoolType   = Type(types.Bool)
	Vec2Type   = Type(types.Vec2)
	EntityType = Type(types.Entity)
	StringType = Type(types.String)
)

// String is the type as files spell it.
func (t Type) String() string {
	if t > StringType {
		return "Type(" + strconv.Itoa(int(t)) + ")"
	}
	return types.Type(t).String()
}

// A Value is a value of any Type, and can be compared with ==. The zero Value
// is the float 0. Reading it as another type than its own gives that type's zero.
type Value struct{ v types.Value }

// valueOf drops an entity's name, so that equal ids are equal values.
func valueOf(v types.Value) Value {
	if v.Type == types.Entity {
		v.Text = ""
	}
	return Value{v}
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

func (v Value) as(t types.Type) types.Value {
	if v.v.Type != t {
		return types.Value{}
	}
	return v.v
}

// Type is the value's type.
func (v Value) Type() Type { return Type(v.v.Type) }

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
