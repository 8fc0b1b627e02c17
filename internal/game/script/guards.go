package script

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

const useState = "; keep what changes in `state`"

// guards are the functions that rewritten code calls, in the order of their names.
func (r *Runner) guards() []lua.LGFunction {
	return []lua.LGFunction{r.setField, r.setGlobal, r.setUpvalue, r.concat, r.madeTable, r.madeKey, r.spread}
}

func (r *Runner) setField(*lua.LState) int {
	r.assign(r.lua.Get(1), r.lua.Get(2), r.lua.Get(3))
	return 0
}

func (r *Runner) setGlobal(*lua.LState) int {
	r.assign(r.current.module.globals, r.lua.Get(1), r.lua.Get(2))
	return 0
}

// setUpvalue passes its value through, unless the variable outlives the hook.
// Only the running closure can tell: one function's code may capture a file's
// variable in one closure, and a hook's in another.
func (r *Runner) setUpvalue(l *lua.LState) int {
	name := l.ToString(1)
	frame, _ := l.GetStack(1)
	caller, _ := l.GetInfo("f", frame, lua.LNil)
	closure := caller.(*lua.LFunction)
	if r.current.module.upvalues[closure.Upvalues[slices.Index(closure.Proto.DbgUpvalues, name)]] {
		l.RaiseError("a hook cannot assign the file-level local %q%s", name, useState)
	}
	return 1
}

// assign is object[key] = value.
func (r *Runner) assign(object, key, value lua.LValue) {
	l := r.lua
	for range maxCalls {
		table, ok := object.(*lua.LTable)
		if !ok {
			l.RaiseError("attempt to set the field %.40q of %s", text(key), kind(object))
		}
		handler := l.GetMetaField(table, "__newindex")
		if handler == lua.LNil || table.RawGet(key) != lua.LNil {
			r.willWrite(table, key, value)
			r.store(table, key, value)
			return
		}
		if handler.Type() == lua.LTFunction {
			r.apply(handler, table, key, value)
			return
		}
		r.spend(1)
		object = handler
	}
	l.RaiseError("a loop in __newindex")
}

// willWrite is willChange for one field. The global `state` may be replaced.
func (r *Runner) willWrite(table *lua.LTable, key, value lua.LValue) {
	m := r.current.module
	switch {
	case table != m.globals:
		r.willChange(table)
	case key == lua.LString("state"):
		if value.Type() != lua.LTTable {
			r.lua.RaiseError("`state` must be a table, not %s", kind(value))
		}
		r.current.wrote = true
	case m.loaded:
		r.lua.RaiseError("a hook cannot assign the global %.40q; make it local, or keep it in `state`", text(key))
	}
}

func (r *Runner) willChange(table *lua.LTable) {
	if c, ok := r.current.module.constants[table]; ok {
		r.lua.RaiseError("a hook cannot change the file-level table %q%s", c.name, useState)
	}
	r.current.wrote = true
}

// store writes a field of a table that may be changed.
func (r *Runner) store(table *lua.LTable, key, value lua.LValue) {
	r.checkKey(key)
	index, present := arrayIndex(key), table.RawGet(key) != lua.LNil
	if value != lua.LNil {
		if index > 0 {
			r.spend(max(index-table.Len(), 0))
		} else if !present {
			r.spend(keyCost)
		}
		table.RawSet(key, value)
		return
	}
	if !present {
		return
	}
	r.current.noteDelete(table, index == 0)
	if index != table.Len() || index == 0 {
		table.RawSet(key, lua.LNil)
		return
	}
	// Empty slots at the end would slow every later #.
	for table.Remove(index); index > 1 && table.RawGetInt(index-1) == lua.LNil; index-- {
		table.Remove(index - 1)
	}
}

func (r *Runner) checkKey(key lua.LValue) {
	n, isNumber := key.(lua.LNumber)
	switch {
	case key == lua.LNil || math.IsNaN(float64(n)):
		r.lua.RaiseError("a table's key cannot be %s", text(key))
	case isNumber && n > maxIndex && float64(n) == math.Floor(float64(n)):
		r.abort("the index %s is over the limit of %d; use a string as the key", text(key), maxIndex)
	}
}

// arrayIndex is key as a place in a table's list, or 0.
func arrayIndex(key lua.LValue) int {
	if n, ok := key.(lua.LNumber); ok && n >= 1 && n <= maxIndex && n == lua.LNumber(int(n)) {
		return int(n)
	}
	return 0
}

func (r *Runner) concat(l *lua.LState) int {
	a, b := l.Get(1), l.Get(2)
	if lua.LVCanConvToString(a) && lua.LVCanConvToString(b) {
		left, right := text(a), text(b)
		r.spendText(len(left) + len(right))
		return r.results(lua.LString(left + right))
	}
	for _, operand := range []lua.LValue{a, b} {
		if handler := l.GetMetaField(operand, "__concat"); handler != lua.LNil {
			return r.results(r.apply(handler, a, b))
		}
	}
	l.RaiseError("attempt to join %s and %s with ..", kind(a), kind(b))
	return 0
}

// madeTable charges for a constructor. A second argument says that it may have
// left many empty slots, which would slow every later #.
func (r *Runner) madeTable(l *lua.LState) int {
	r.spend(tableCost)
	if l.GetTop() > 1 {
		l.Pop(1)
		r.rebuild(l.CheckTable(1))
	}
	return 1
}

func (r *Runner) madeKey(l *lua.LState) int {
	r.checkKey(l.Get(1))
	r.spend(keyCost + arrayIndex(l.Get(1)))
	return 1
}

// spread charges for the values that end a constructor, and drops trailing nils.
func (r *Runner) spread(l *lua.LState) int {
	r.spend(l.GetTop())
	for l.GetTop() > 0 && l.Get(-1) == lua.LNil {
		l.Pop(1)
	}
	return l.GetTop()
}

// apply calls a Lua function from a built-in, for one result.
func (r *Runner) apply(function lua.LValue, args ...lua.LValue) lua.LValue {
	r.spend(callCost)
	r.lua.Push(function)
	r.lua.Call(r.results(args...), 1)
	result := r.lua.Get(-1)
	r.lua.Pop(1)
	return result
}

// results pushes values and counts them.
func (r *Runner) results(values ...lua.LValue) int {
	for _, v := range values {
		r.lua.Push(v)
	}
	return len(values)
}
