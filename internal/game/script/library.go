package script

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"pinwheel/internal/behavior/types"
)

// A library is built-in functions by name.
type library map[string]lua.LGFunction

// builtins returns every function that scripts can call, by its full name, such
// as "math.sin". None of the interpreter's own is among them, since those are
// not charged for their work.
func (r *Runner) builtins() library {
	all := library{
		"assert": r.assert, "error": r.error, "pcall": r.pcall, "xpcall": r.xpcall,
		"print": r.print, "tonumber": r.tonumber, "tostring": r.tostring, "type": r.typeOf, "select": r.selectArguments,
		"getmetatable": r.getmetatable, "setmetatable": r.setmetatable, "rawequal": r.rawequal, "rawget": r.rawget, "rawset": r.rawset,
		"ipairs": r.ipairs, "next": r.next, "pairs": r.pairs, "unpack": r.unpack,
	}
	for table, functions := range map[string]library{
		"Event": {"on": r.eventOn, "off": r.eventOff, "send": r.eventSend},
		"math":  r.mathLibrary(),
		"table": {"concat": r.tableConcat, "getn": r.getn, "insert": r.insert, "maxn": r.maxn, "remove": r.remove, "sort": r.sort},
		"string": {
			"byte": r.stringByte, "char": r.char, "len": r.stringLen, "sub": r.sub, "rep": r.rep, "format": r.format,
			"find": r.find, "match": r.match, "gmatch": r.gmatch, "gsub": r.gsub,
			"lower": r.textFunction(changeCase(unicode.ToLower)), "upper": r.textFunction(changeCase(unicode.ToUpper)), "reverse": r.textFunction(reverseBytes),
		},
	} {
		for name, function := range functions {
			all[table+"."+name] = function
		}
	}
	for _, f := range r.api {
		all[f.Name] = r.bind(f)
	}
	return all
}

// newGlobals returns the globals that a file starts with.
func (r *Runner) newGlobals() *lua.LTable {
	globals, builtins := newTable(r.lua), r.builtins()
	for _, name := range slices.Sorted(maps.Keys(builtins)) {
		table, field := globals, name
		if group, rest, ok := strings.Cut(name, "."); ok {
			if globals.RawGetString(group) == lua.LNil {
				globals.RawSetString(group, newTable(r.lua))
			}
			table, field = globals.RawGetString(group).(*lua.LTable), rest
		}
		table.RawSetString(field, r.lua.NewFunction(builtins[name]))
	}
	mathTable := globals.RawGetString("math").(*lua.LTable)
	mathTable.RawSetString("pi", lua.LNumber(math.Pi))
	mathTable.RawSetString("huge", lua.LNumber(math.Inf(1)))
	globals.RawSetString("_G", globals)
	globals.RawSetString("_VERSION", lua.LString(lua.LuaVersion))
	return globals
}

func (r *Runner) print(l *lua.LState) int {
	r.requireHook("print")
	count := l.GetTop()
	value, hasValue := finite(l.Get(count))
	hasValue = hasValue && count > 1
	if hasValue {
		count--
	}
	var label strings.Builder
	for i := 1; i <= count; i++ {
		if i > 1 {
			r.write(&label, " ")
		}
		r.write(&label, r.display(l.Get(i)))
	}
	r.call.Args = append(r.call.Args[:0], types.StringValue(label.String()))
	if hasValue {
		r.call.Args = append(r.call.Args, types.FloatValue(value))
	}
	if i := slices.IndexFunc(r.api, func(f Func) bool { return f.Name == "Log" }); i >= 0 {
		r.invoke(&r.api[i])
	}
	return 0
}

// display is toString, unless the value has a __tostring metamethod.
func (r *Runner) display(v lua.LValue) string {
	if handler := r.lua.GetMetaField(v, "__tostring"); handler != lua.LNil {
		v = r.callValue(handler, v)
	}
	return toString(v)
}

func (r *Runner) tostring(l *lua.LState) int { return r.push(lua.LString(r.display(l.CheckAny(1)))) }
func (r *Runner) typeOf(l *lua.LState) int   { return r.push(lua.LString(typeName(l.CheckAny(1)))) }

func (r *Runner) setmetatable(l *lua.LState) int {
	table := l.CheckTable(1)
	l.CheckTypes(2, lua.LTNil, lua.LTTable)
	if l.GetMetaField(table, "__metatable") != lua.LNil {
		l.RaiseError("cannot change a protected metatable")
	}
	r.checkMutable(table)
	table.Metatable = l.Get(2)
	return r.push(table)
}

func (r *Runner) getmetatable(l *lua.LState) int { return r.push(l.GetMetatable(l.CheckAny(1))) }

func (r *Runner) rawequal(l *lua.LState) int {
	r.spendReading(l.Get(1))
	return r.push(lua.LBool(l.CheckAny(1) == l.CheckAny(2)))
}

func (r *Runner) selectArguments(l *lua.LState) int {
	count := l.GetTop() - 1
	r.spend(count / valuesPerStep)
	if l.Get(1) == lua.LString("#") {
		return r.push(lua.LNumber(count))
	}
	first := r.checkInt(1)
	if first < 0 {
		first += count + 1
	}
	if first < 1 {
		l.ArgError(1, "index out of range")
	}
	return max(count-first+1, 0)
}
