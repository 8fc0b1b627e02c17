package script

import (
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"pinwheel/internal/behavior/vm"
)

// An entity is an id as a Lua value. Being no pointer, it is equal to every
// other copy of itself, also as a key and after a rewind.
type entity vm.Entity

func (e entity) Type() lua.LValueType { return lua.LTUserData }
func (e entity) String() string       { return "entity " + strconv.FormatInt(int64(e), 10) }

func entityValue(e vm.Entity) lua.LValue {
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

// kind is a value's type, to go in a sentence.
func kind(v lua.LValue) string {
	switch name := typeName(v); name {
	case "nil":
		return name
	case "entity":
		return "an entity"
	default:
		return "a " + name
	}
}

// text is a value as tostring shows it, never with an address.
func text(v lua.LValue) string {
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

// whole is an optional argument as an integer. It is clamped, because what a
// conversion out of range gives depends on the processor.
func whole(l *lua.LState, n, fallback int) int {
	if l.Get(n) == lua.LNil {
		return fallback
	}
	x := float64(l.CheckNumber(n))
	if math.IsNaN(x) {
		return 0
	}
	return int(max(-1<<53, min(x, 1<<53)))
}

func checkWhole(l *lua.LState, n int) int {
	l.CheckNumber(n)
	return whole(l, n, 0)
}

// newTable is an empty table that will not reserve room for 32 names.
func newTable(l *lua.LState) *lua.LTable { return l.CreateTable(0, 1) }

// fields goes through a table in the order of pairs.
func fields(table *lua.LTable) func(yield func(key, value lua.LValue) bool) {
	return func(yield func(key, value lua.LValue) bool) {
		for key, value := table.Next(lua.LNil); key != lua.LNil && yield(key, value); {
			key, value = table.Next(key)
		}
	}
}

// parseNumber reads a numeral as Lua 5.1 does, or gives nil.
func parseNumber(text string) lua.LValue {
	text = strings.ToLower(strings.TrimSpace(text))
	if strings.Contains(text, "x") {
		text += "p0" // Go reads hexadecimal only with an exponent
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || strings.ContainsAny(text, "_n") { // 1_0, inf and nan
		return lua.LNil
	}
	return lua.LNumber(x)
}
