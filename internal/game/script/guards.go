package script

import (
	"math"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"pinwheel/internal/fmath"
)

const useState = "; keep what changes in `state`"

// A guard is a Go function that rewritten code calls.
type guard int

const (
	guardField guard = iota
	guardGlobal
	guardUpvalue
	guardConcat
	guardModulo
	guardPower
	guardRead
	guardVarargs
	guardClosure
	guardTable
	guardKey
	guardItems
	guardCount
)

// name is the file-level local that holds the guard. No script can spell it.
func (g guard) name() string { return "(guard " + strconv.Itoa(int(g)) + ")" }

// guards returns the arguments with which a file's code is called.
func (r *Runner) guards() [guardCount]lua.LGFunction {
	return [...]lua.LGFunction{
		guardField:   r.setField,
		guardGlobal:  r.setGlobal,
		guardUpvalue: r.setUpvalue,
		guardConcat:  r.concat,
		guardModulo:  r.operator("mod", modulo),
		guardPower:   r.operator("pow", fmath.Pow),
		guardRead:    r.chargeRead,
		guardVarargs: r.chargeVarargs,
		guardClosure: r.chargeClosure,
		guardTable:   r.chargeTable,
		guardKey:     r.chargeKey,
		guardItems:   r.chargeItems,
	}
}

func (r *Runner) setField(*lua.LState) int {
	r.assign(r.lua.Get(1), r.lua.Get(2), r.lua.Get(3))
	return 0
}

func (r *Runner) setGlobal(*lua.LState) int {
	r.assign(r.current.module.globals, r.lua.Get(1), r.lua.Get(2))
	return 0
}

// setUpvalue takes an upvalue's name and its new value, and returns the value
// unless the upvalue is frozen. Only the running closure can tell: the same
// code may capture a file's variable in one closure and a hook's in another.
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

// assign does object[key] = value, with metamethods.
func (r *Runner) assign(object, key, value lua.LValue) {
	l := r.lua
	for range maxCalls {
		table, ok := object.(*lua.LTable)
		if !ok {
			l.RaiseError("attempt to set the field %.40q of %s", toString(key), describeType(object))
		}
		handler := l.GetMetaField(table, "__newindex")
		if handler == lua.LNil || table.RawGet(key) != lua.LNil {
			r.checkWrite(table, key, value)
			r.store(table, key, value)
			return
		}
		if handler.Type() == lua.LTFunction {
			r.callValue(handler, table, key, value)
			return
		}
		r.spend(1)
		r.spendReading(key)
		object = handler
	}
	l.RaiseError("a loop in __newindex")
}

// checkWrite is checkMutable for one field. The global `state` may be replaced.
func (r *Runner) checkWrite(table *lua.LTable, key, value lua.LValue) {
	m := r.current.module
	switch {
	case table != m.globals:
		r.checkMutable(table)
	case key == lua.LString("state"):
		if value.Type() != lua.LTTable {
			r.lua.RaiseError("`state` must be a table, not %s", describeType(value))
		}
		r.current.wrote = true
	case m.loaded:
		r.lua.RaiseError("a hook cannot assign the global %.40q; make it local, or keep it in `state`", toString(key))
	}
}

// checkMutable raises an error if a table is frozen. Otherwise it notes that `state` may change.
func (r *Runner) checkMutable(table *lua.LTable) {
	if c, ok := r.current.module.frozen[table]; ok {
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
	table.Remove(index)
	for ; index > 1 && table.RawGetInt(index-1) == lua.LNil; index-- {
		table.Remove(index - 1)
	}
}

// checkKey checks a key that is about to be stored, and charges for hashing it.
func (r *Runner) checkKey(key lua.LValue) {
	r.spendReading(key)
	n, isNumber := key.(lua.LNumber)
	switch {
	case key == lua.LNil || math.IsNaN(float64(n)):
		r.lua.RaiseError("a table's key cannot be %s", toString(key))
	case isNumber && n > maxIndex && float64(n) == math.Floor(float64(n)):
		r.abort("the index %s is over the limit of %d; use a string as the key", toString(key), maxIndex)
	}
}

// arrayIndex returns key as an index in a table's list, or 0.
func arrayIndex(key lua.LValue) int {
	if n, ok := key.(lua.LNumber); ok && n >= 1 && n <= maxIndex && n == lua.LNumber(int(n)) {
		return int(n)
	}
	return 0
}

func (r *Runner) concat(l *lua.LState) int {
	a, b := l.Get(1), l.Get(2)
	if lua.LVCanConvToString(a) && lua.LVCanConvToString(b) {
		left, right := toString(a), toString(b)
		r.spendString(len(left) + len(right))
		return r.push(lua.LString(left + right))
	}
	result, found := r.callMetamethod("__concat", a, b)
	if !found {
		l.RaiseError("attempt to join %s and %s with ..", describeType(a), describeType(b))
	}
	return r.push(result)
}

// The guards below charge for their arguments and return them.

// chargeRead takes a value that is about to be compared or used as a key.
func (r *Runner) chargeRead(l *lua.LState) int {
	r.spendReading(l.Get(1))
	return 1
}

func (r *Runner) chargeVarargs(l *lua.LState) int {
	r.spend(l.GetTop() / valuesPerStep)
	return l.GetTop()
}

func (r *Runner) chargeClosure(l *lua.LState) int {
	r.spend(closureCost + len(l.CheckFunction(1).Upvalues))
	return 1
}

// chargeTable takes a new table. A second argument says that its constructor
// may have left many empty slots, which would slow every later #.
func (r *Runner) chargeTable(l *lua.LState) int {
	r.spend(tableCost)
	if l.GetTop() > 1 {
		l.Pop(1)
		r.compact(l.CheckTable(1))
	}
	return 1
}

// chargeKey takes a computed key in a constructor.
func (r *Runner) chargeKey(l *lua.LState) int {
	r.checkKey(l.Get(1))
	r.spend(keyCost + arrayIndex(l.Get(1)))
	return 1
}

// chargeItems takes the values that end a constructor, and drops trailing nils.
func (r *Runner) chargeItems(l *lua.LState) int {
	r.spend(l.GetTop())
	for l.GetTop() > 0 && l.Get(-1) == lua.LNil {
		l.Pop(1)
	}
	return l.GetTop()
}
