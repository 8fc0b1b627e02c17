package script

import (
	"math"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"pinwheel/internal/behavior/interp"
)

// An entity is an id as a Lua value. It is not a pointer, so two copies are
// equal, also as keys and after a rewind.
type entity interp.Entity

func (e entity) Type() lua.LValueType { return lua.LTUserData }
func (e entity) String() string       { return "entity " + strconv.FormatInt(int64(e), 10) }

func entityValue(e interp.Entity) lua.LValue {
	if e == 0 {
		return lua.LNil
	}
	return entity(e)
}

func typeName(v lua.LValue) string {
	if _, ok := v.(entity); ok {
		return "entity"
	}
	return v.Type().String()
}

// describeType returns a value's type with its article, for a message.
func describeType(v lua.LValue) string {
	switch name := typeName(v); name {
	case "nil":
		return name
	case "entity":
		return "an entity"
	default:
		return "a " + name
	}
}

// toString returns a value as text, never with an address.
func toString(v lua.LValue) string {
	switch v := v.(type) {
	case *lua.LTable, *lua.LFunction:
		return typeName(v)
	case lua.LNumber:
		switch x := float64(v); {
		case math.IsNaN(x):
			return "nan"
		case math.IsInf(x, 1):
			return "inf"
		case math.IsInf(x, -1):
			return "-inf"
		default:
			return strconv.FormatFloat(x, 'g', 14, 64)
		}
	}
	return v.String()
}

func finite(v lua.LValue) (float64, bool) {
	n, ok := v.(lua.LNumber)
	return float64(n), ok && !math.IsNaN(float64(n)) && !math.IsInf(float64(n), 0)
}

// newTable returns an empty table. By default one would reserve room for 32 string keys.
func newTable(l *lua.LState) *lua.LTable { return l.CreateTable(0, 1) }

// fields iterates over a table in the order of pairs.
func fields(table *lua.LTable) func(yield func(key, value lua.LValue) bool) {
	return func(yield func(key, value lua.LValue) bool) {
		for key, value := table.Next(lua.LNil); key != lua.LNil && yield(key, value); {
			key, value = table.Next(key)
		}
	}
}
