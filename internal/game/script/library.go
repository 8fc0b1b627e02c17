package script

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
)

// openLua starts a fresh interpreter. Tables and functions outlive it.
func (r *Runner) openLua() {
	l := lua.NewState(lua.Options{
		SkipOpenLibs: true, CallStackSize: maxCalls,
		RegistrySize: 512, RegistryGrowStep: 512, RegistryMaxSize: maxRegisters,
	})
	if r.lua == nil {
		r.stringMeta = newTable(l)
		r.stringMeta.RawSetString("__metatable", lua.LFalse)
		r.addresses = regexp.MustCompile(`(table|function): 0x[0-9a-f]+`)
	}
	l.SetMetatable(lua.LString(""), r.stringMeta)
	l.SetContext(newMeter(r))
	r.lua = l
}

// newGlobals is everything that a file starts with. Nothing of Lua's own
// library is there unless it is named here.
func (r *Runner) newGlobals() *lua.LTable {
	library := r.borrowed()
	library["tonumber"] = r.tonumber(library["tonumber"])
	maps.Copy(library, map[string]lua.LGFunction{
		"Event.on": r.eventOn, "Event.off": r.eventOff, "Event.send": r.eventSend,
		"error": r.raise, "pcall": r.pcall, "xpcall": r.xpcall, "print": r.print,
		"tostring": r.tostring, "type": r.typeOf, "setmetatable": r.setmetatable, "rawset": r.rawset,
		"next": r.next, "pairs": r.pairs, "unpack": r.unpack,
		"math.random": r.random, "math.randomseed": r.randomseed,
		"table.insert": r.insert, "table.remove": r.remove, "table.sort": r.sort, "table.concat": r.join,
		"string.byte": r.bytes, "string.sub": r.sub, "string.rep": r.rep, "string.format": r.format,
		"string.find": r.find, "string.match": r.match, "string.gmatch": r.gmatch, "string.gsub": r.gsub,
		"ipairs": r.ipairs,
	})
	for _, f := range r.api {
		library[f.Name] = r.bind(f)
	}
	globals := newTable(r.lua)
	for _, name := range slices.Sorted(maps.Keys(library)) {
		table, field := globals, name
		if group, rest, ok := strings.Cut(name, "."); ok {
			if globals.RawGetString(group) == lua.LNil {
				globals.RawSetString(group, newTable(r.lua))
			}
			table, field = globals.RawGetString(group).(*lua.LTable), rest
		}
		table.RawSetString(field, r.lua.NewFunction(library[name]))
	}
	numbers := globals.RawGetString("math").(*lua.LTable)
	numbers.RawSetString("pi", lua.LNumber(math.Pi))
	numbers.RawSetString("huge", lua.LNumber(math.Inf(1)))
	globals.RawSetString("_G", globals)
	globals.RawSetString("_VERSION", lua.LString(lua.LuaVersion))
	return globals
}

// borrowed is the part of the interpreter's library that changes nothing, and
// whose work is in proportion to its arguments.
func (r *Runner) borrowed() map[string]lua.LGFunction {
	stock := lua.NewState(lua.Options{SkipOpenLibs: true, CallStackSize: 8, RegistrySize: 128})
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenMath, lua.OpenString, lua.OpenTable} {
		open(stock)
	}
	library := map[string]lua.LGFunction{}
	for group, names := range map[string]string{
		"_G":     "assert getmetatable rawequal rawget select tonumber",
		"math":   "abs acos asin atan atan2 ceil cos cosh deg exp floor fmod frexp ldexp log log10 max min modf pow rad sin sinh sqrt tan tanh",
		"string": "char len lower reverse upper",
		"table":  "getn maxn",
	} {
		for name := range strings.FieldsSeq(names) {
			function := stock.GetField(stock.GetGlobal(group), name).(*lua.LFunction).GFunction
			library[strings.TrimPrefix(group+"."+name, "_G.")] = func(l *lua.LState) int {
				for i := 1; i <= l.GetTop(); i++ {
					s, _ := l.Get(i).(lua.LString)
					r.spend(1 + len(s)/slotsPerStep)
				}
				return function(l)
			}
		}
	}
	return library
}

// tonumber leaves other bases to the interpreter's, which refuses "1e2".
func (r *Runner) tonumber(stock lua.LGFunction) lua.LGFunction {
	return func(l *lua.LState) int {
		numeral, isString := l.Get(1).(lua.LString)
		if !isString || l.Get(2) != lua.LNil {
			return stock(l)
		}
		r.spend(1 + len(numeral)/slotsPerStep)
		return r.results(parseNumber(string(numeral)))
	}
}

func (r *Runner) raise(l *lua.LState) int {
	r.current.hookLine = r.line()
	level := min(whole(l, 2, 1), maxCalls)
	if level > 1 {
		level++ // the interpreter counts this function
	}
	l.Error(l.Get(1), level)
	return 0
}

func (r *Runner) pcall(l *lua.LState) int {
	l.CheckAny(1)
	if err := l.PCall(l.GetTop()-1, lua.MultRet, nil); err != nil {
		return r.results(lua.LFalse, r.caught(err))
	}
	l.Insert(lua.LTrue, 1)
	return l.GetTop()
}

func (r *Runner) xpcall(l *lua.LState) int {
	handler := l.CheckFunction(2)
	l.SetTop(1)
	if err := l.PCall(0, lua.MultRet, nil); err != nil {
		return r.results(lua.LFalse, r.apply(handler, r.caught(err)))
	}
	l.Insert(lua.LTrue, 1)
	return l.GetTop()
}

// caught is the value that pcall gives for an error. A limit is not caught.
func (r *Runner) caught(err error) lua.LValue {
	// The interpreter has made a traceback, with a line for each tail call so far.
	for levels, deeper := catchCost, true; deeper; levels *= 2 {
		r.spend(levels)
		_, deeper = r.lua.GetStack(levels)
	}
	value := r.thrown(err)
	if isOverflow(text(value)) {
		r.current.stop(r.explain(err))
	}
	r.checkLength(len(text(value)))
	r.spend(len(text(value)))
	return value
}

func (r *Runner) print(l *lua.LState) int {
	r.needHook("print")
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
		r.write(&label, r.show(l.Get(i)))
	}
	r.call.Args = append(r.call.Args[:0], graph.StringValue(label.String()))
	if hasValue {
		r.call.Args = append(r.call.Args, graph.FloatValue(value))
	}
	if i := slices.IndexFunc(r.api, func(f Func) bool { return f.Name == "Log" }); i >= 0 {
		r.invoke(&r.api[i])
	}
	return 0
}

// show is text, unless the value has a __tostring.
func (r *Runner) show(v lua.LValue) string {
	if handler := r.lua.GetMetaField(v, "__tostring"); handler != lua.LNil {
		v = r.apply(handler, v)
	}
	return text(v)
}

func (r *Runner) tostring(l *lua.LState) int { return r.results(lua.LString(r.show(l.CheckAny(1)))) }
func (r *Runner) typeOf(l *lua.LState) int   { return r.results(lua.LString(typeName(l.CheckAny(1)))) }

func (r *Runner) setmetatable(l *lua.LState) int {
	table := l.CheckTable(1)
	l.CheckTypes(2, lua.LTNil, lua.LTTable)
	if l.GetMetaField(table, "__metatable") != lua.LNil {
		l.RaiseError("cannot change a protected metatable")
	}
	r.willChange(table)
	table.Metatable = l.Get(2)
	return r.results(table)
}

func (r *Runner) random(l *lua.LState) int {
	r.needHook("math.random")
	if l.GetTop() == 0 {
		return r.results(lua.LNumber(r.current.random.Next()))
	}
	low, high := 1, checkWhole(l, 1)
	if l.GetTop() > 1 {
		low, high = high, checkWhole(l, 2)
	}
	if low > high {
		l.RaiseError("math.random: there is no whole number from %d to %d", low, high)
	}
	return r.results(lua.LNumber(low + int(r.current.random.Next()*float64(high-low+1))))
}

func (r *Runner) randomseed(l *lua.LState) int {
	r.needHook("math.randomseed")
	r.current.random = vm.NewStream(float64(l.CheckNumber(1)), 0)
	return 0
}
