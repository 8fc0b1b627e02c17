package script

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// This file copies values between Lua and the types of behaviors.

// CopyCost is the steps that it takes to copy a list or a record of some bytes out of the game.
func CopyCost(bytes int) int {
	const bytesPerCopyStep = 2
	return bytes / bytesPerCopyStep
}

// toLua makes a Lua value, and adds the steps that this takes to *cost.
func toLua(l *lua.LState, v types.Value, cost *int) lua.LValue {
	form := v.Type.Form()
	switch form {
	case types.NumberForm:
		return lua.LNumber(v.X)
	case types.BoolForm:
		return lua.LBool(v.X != 0)
	case types.EntityForm:
		return entityValue(interp.Entity(v.X))
	case types.TextForm:
		return lua.LString(v.Text)
	}
	*cost += tableCost
	if form == types.ListForm {
		items := v.Items()
		list := l.CreateTable(len(items), 0)
		for _, item := range items {
			value := toLua(l, item, cost)
			if value == lua.LNil { // a nil would end the list
				value = lua.LFalse
			}
			list.Append(value)
		}
		return list
	}
	names, values := v.Type.FieldNames(), v.Items()
	if form == types.PairForm {
		names, values = []string{"x", "y"}, []types.Value{types.FloatValue(v.X), types.FloatValue(v.Y)}
	}
	*cost += keyCost * len(names)
	table := l.CreateTable(0, len(names))
	for i, name := range names {
		table.RawSetString(name, toLua(l, values[i], cost))
	}
	return table
}

// A mismatch says where a Lua value does not fit a type. Its path is such as "[2].price".
type mismatch struct{ path, text string }

func (m *mismatch) within(step string) *mismatch { return &mismatch{step + m.path, m.text} }

// toType reads a Lua value as a declared type. It goes no deeper than the type, so a cycle is a mismatch.
func (r *Runner) toType(arg lua.LValue, t types.Type) (types.Value, *mismatch) {
	r.spend(keyCost)
	table, isTable := arg.(*lua.LTable)
	switch {
	case isTable && t.IsList():
		return r.toList(table, t)
	case isTable && t.IsRecord():
		return r.toRecord(table, t)
	case t == types.Entity && arg == lua.LFalse:
		arg = lua.LNil
	case t == types.String && arg.Type() == lua.LTNumber:
		arg = lua.LString(toString(arg))
	}
	r.spendReading(arg)
	if v, ok := fromLua(arg); ok && v.Type == t {
		return v, nil
	}
	return types.Value{}, &mismatch{text: fmt.Sprintf("must be %s, not %s", t.InLua(), describeType(arg))}
}

func (r *Runner) toList(table *lua.LTable, t types.Type) (types.Value, *mismatch) {
	r.spend(tableCost + (table.Len()+r.current.deletedKeys[table])/valuesPerStep)
	var items []types.Value
	itemType := t.Item()
	for key, value := range fields(table) {
		switch index := arrayIndex(key); {
		case index == 0:
			return types.Value{}, &mismatch{text: fmt.Sprintf("must be a list, and has the key %.40q", toString(key))}
		case index != len(items)+1:
			return types.Value{}, &mismatch{fmt.Sprintf("[%d]", len(items)+1), "is nil, and a list cannot have a gap"}
		}
		item, wrong := r.toType(value, itemType)
		if wrong != nil {
			return item, wrong.within("[" + toString(key) + "]")
		}
		items = append(items, item)
	}
	return r.compose(t, items), nil
}

// toRecord gives a field that is left out its zero.
func (r *Runner) toRecord(table *lua.LTable, t types.Type) (types.Value, *mismatch) {
	declared := t.Fields()
	r.spend(tableCost + keyCost*len(declared) + r.current.deletedKeys[table]/valuesPerStep)
	values := make([]types.Value, len(declared))
	for i, f := range declared {
		values[i].Type = f.Type
	}
	for key, value := range fields(table) {
		name := toString(key)
		i := slices.IndexFunc(declared, func(f types.Field) bool { return f.Name == name })
		if i < 0 {
			return types.Value{}, &mismatch{text: fmt.Sprintf("has an unknown field %.40q%s", name, source.HintOrList(name, t.FieldNames()))}
		}
		field, wrong := r.toType(value, declared[i].Type)
		if wrong != nil {
			return field, wrong.within("." + name)
		}
		values[i] = field
	}
	return r.compose(t, values), nil
}

func (r *Runner) compose(t types.Type, items []types.Value) types.Value {
	v := types.Compose(t, items)
	r.spend(len(v.Packed) / bytesPerStep)
	return v
}

// infer reads an event's data, which has no declared type. A table with a first item is a
// list, and any other a record. A table that is inside itself counts there as empty.
func (r *Runner) infer(data lua.LValue, enclosing []*lua.LTable) types.Value {
	const maxDepth = 32
	r.spend(keyCost)
	table, isTable := data.(*lua.LTable)
	if !isTable {
		r.spendReading(data)
		v, _ := fromLua(data)
		if !geom.Finite(v.X) {
			v.X = 0
		}
		return v
	}
	if len(enclosing) == maxDepth || slices.Contains(enclosing, table) {
		return types.InferList(nil)
	}
	var names []string
	var values []types.Value
	isList := table.RawGetInt(1) != lua.LNil
	for key, value := range fields(table) {
		if isList == (arrayIndex(key) > 0) {
			v := r.infer(value, append(enclosing, table))
			r.spend(len(v.Type))
			names, values = append(names, toString(key)), append(values, v)
		}
	}
	var v types.Value
	if isList {
		v = types.InferList(values)
	} else {
		v = types.InferRecord(names, values)
	}
	r.spend(tableCost + CopyCost(len(v.Packed)))
	return v
}

// IsNil reports whether nil was passed for the kth parameter.
func (c *Call) IsNil(k int) bool { return c.passed[k] == lua.LNil }

// IsTable reports whether a table was passed for the kth parameter.
func (c *Call) IsTable(k int) bool { return c.passed[k].Type() == lua.LTTable }

// As reads a Declared parameter. For a list or a record type it must be a table
// of that shape, and for any other type it is read as if the parameter were Any.
// If a number inside is not finite, As reports a fault and returns false.
func (c *Call) As(k int, t types.Type) (value types.Value, finite bool) {
	r, p := c.runner, c.function.Params[k]
	if !t.IsSimple() {
		return c.read(p.Name, c.passed[k], t)
	}
	if _, ok := fromLua(c.passed[k]); !ok {
		r.raiseWrongType(c.function, p, c.passed[k])
	}
	return c.Args[k], true
}

func (c *Call) read(name string, arg lua.LValue, t types.Type) (value types.Value, finite bool) {
	r := c.runner
	value, wrong := r.toType(arg, t)
	if wrong != nil {
		r.lua.RaiseError("%s: %s%s %s", c.function.signature(), name, wrong.path, wrong.text)
	}
	if !value.Finite() {
		r.dropCall(c.function, "a number in "+name)
		return value, false
	}
	return value, true
}

// A NamedValue is one field of the table that was passed for a Named parameter.
type NamedValue struct {
	Name  string
	Value types.Value
}

// Named reads the function's Named parameter, with the type that typeOf gives each
// name. If a number is not finite, it reports a fault and returns false.
func (c *Call) Named(typeOf func(name string) (types.Type, error)) (values []NamedValue, finite bool, err error) {
	if c.named == nil {
		return nil, true, nil
	}
	param := c.function.Params[len(c.function.Params)-1].Name
	c.Spend(c.runner.current.deletedKeys[c.named] / valuesPerStep)
	for key, arg := range fields(c.named) {
		name := toString(key)
		t, err := typeOf(name)
		if err != nil {
			return nil, false, err
		}
		value, finite := c.read(param+"."+name, arg, t)
		if !finite {
			return nil, false, nil
		}
		values = append(values, NamedValue{name, value})
	}
	return values, true, nil
}
