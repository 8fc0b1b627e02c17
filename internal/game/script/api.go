package script

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// A Func is a function that the game offers to scripts' hooks.
type Func struct {
	Name    string // "Entity.set_position" or "Log"
	Params  []Param
	Returns string
	Summary string
	// Run's error is raised in the script, at the line of the call.
	Run func(*Call) error
}

// A Param is one parameter. A vec2 is passed as x, y or as a table {x, y}.
type Param struct {
	Name     string
	Type     types.Type
	Optional bool
	// Any takes a value of any type, typed by what was passed.
	Any bool
	// Declared is Any for a value that goes where a type is declared. It also takes any table: see Call.As.
	Declared bool
	// Named marks a last, optional parameter that is a table of named values: see Call.Named.
	// It may follow any of the arguments before it.
	Named bool
}

// A Call is one call of a Func. It is valid until Run returns.
type Call struct {
	Self interp.Entity
	// Args have their parameters' types, and every number is finite. An entity
	// is its id in X, and nil is the empty entity. Optional parameters that
	// were left out are not here.
	Args []types.Value

	runner   *Runner
	function *Func
	passed   []lua.LValue // what each of Args was read from
	named    *lua.LTable  // nil if there is none
	results  int          // how many have been pushed
}

// Return adds results. A vec2 becomes x, y, the empty entity nil, and a list or a record a new table.
func (c *Call) Return(values ...types.Value) {
	r := c.runner
	for _, v := range values {
		if v.Type == types.Vec2 {
			c.results += r.push(lua.LNumber(v.X), lua.LNumber(v.Y))
			continue
		}
		cost := 0
		c.results += r.push(toLua(r.lua, v, &cost))
		r.spend(cost)
	}
}

// ReturnEntities adds one result, a list.
func (c *Call) ReturnEntities(list []interp.Entity) {
	r := c.runner
	if len(list) > maxIndex {
		r.abort("the list of entities is over the limit of %d", maxIndex)
	}
	r.spend(tableCost + len(list))
	table := r.lua.CreateTable(len(list), 0)
	for _, e := range list {
		table.Append(entityValue(e))
	}
	c.results += r.push(table)
}

// Random draws a number in [0, 1) from the calling script's stream.
func (c *Call) Random() float64 { return c.runner.current.random.Next() }

// Spend charges steps to the script, and to the budget that all scripts share.
// A step is the work of one Lua instruction. If the script has too few left,
// it is stopped and Spend does not return.
func (c *Call) Spend(steps int) { c.runner.spend(max(steps, 0)) }

func (r *Runner) bind(f Func) lua.LGFunction {
	return func(*lua.LState) int {
		r.requireHook(f.Name)
		r.readArguments(&f)
		if k := slices.IndexFunc(r.call.Args, func(v types.Value) bool { return !geom.V(v.X, v.Y).Finite() }); k >= 0 {
			r.dropCall(&f, f.Params[k].Name)
			return 0
		}
		return r.invoke(&f)
	}
}

// dropCall reports a call with a number that is not finite. That is a fault and
// not an error, since such a number may come and go as the game runs.
func (r *Runner) dropCall(f *Func, param string) {
	r.spend(callCost)
	message := fmt.Sprintf("%s:%d: %s: %s is not a finite number, so the call was dropped", r.current.chunk.file, r.line(), f.signature(), param)
	if err := r.fault(r.current.entity, message); err != nil {
		r.lua.RaiseError("%s: %v", f.Name, err)
	}
}

// invoke runs f with the arguments that are in r.call.
func (r *Runner) invoke(f *Func) int {
	r.spend(callCost)
	c := &r.call
	c.Self, c.runner, c.function, c.results = r.current.entity, r, f, 0
	if r.auditor != nil {
		r.auditor.Enter(r.Caller())
		defer r.auditor.Leave() // a Lua error is a panic
	}
	if err := f.Run(c); err != nil {
		r.lua.RaiseError("%s: %v", f.Name, err)
	}
	return c.results
}

// requireHook raises an error in file-level code, which must always build the same module.
func (r *Runner) requireHook(name string) {
	if !r.current.module.loaded {
		r.lua.RaiseError("%s cannot be called at file level; call it from on_start", name)
	}
}

func (r *Runner) readArguments(f *Func) {
	l := r.lua
	r.call.Args, r.call.passed, r.call.named = r.call.Args[:0], r.call.passed[:0], nil
	if table, ok := l.Get(-1).(*lua.LTable); ok && len(f.Params) > 0 && f.Params[len(f.Params)-1].Named {
		r.call.named = table
		l.Pop(1)
	}
	at := 1
	for i, p := range f.Params {
		arg, missing := l.Get(at), at > l.GetTop()
		if p.Optional && (missing || arg == lua.LNil && (p.Any || p.Type.Form() != types.EntityForm)) {
			return
		}
		if missing {
			l.RaiseError("%s: %s is missing", f.signature(), p.Name)
		}
		if p.Named {
			r.raiseWrongType(f, p, arg)
		}
		v, ok := fromLua(arg)
		y, pair := l.Get(at + 1).(lua.LNumber)
		switch {
		case p.Declared && !ok && arg.Type() == lua.LTTable:
			v, ok = types.Value{}, true
		case v.Type != types.Float || !ok:
		case pair && (p.Any && i == len(f.Params)-1 || !p.Any && p.Type.Form() == types.PairForm):
			v.Type, v.Y = types.Vec2, float64(y)
			at++
		case !p.Any && p.Type.Form() == types.TextForm:
			v = types.StringValue(toString(arg))
		}
		if !ok || !p.Any && v.Type != p.Type {
			r.raiseWrongType(f, p, arg)
		}
		r.spend(len(v.Text) / bytesPerStep)
		r.call.Args = append(r.call.Args, v)
		r.call.passed = append(r.call.passed, arg)
		at++
	}
}

func (r *Runner) raiseWrongType(f *Func, p Param, arg lua.LValue) {
	r.lua.RaiseError("%s: %s must be %s, not %s", f.signature(), p.Name, p.expected(), describeType(arg))
}

func fromLua(arg lua.LValue) (types.Value, bool) {
	switch v := arg.(type) {
	case *lua.LNilType:
		return types.Value{Type: types.Entity}, true
	case entity:
		return types.Value{Type: types.Entity, X: float64(v)}, true
	case lua.LBool:
		return types.BoolValue(bool(v)), true
	case lua.LString:
		return types.StringValue(string(v)), true
	case *lua.LTable:
		first, second := v.RawGetString("x"), v.RawGetString("y")
		if first == lua.LNil {
			first, second = v.RawGetInt(1), v.RawGetInt(2)
		}
		x, okX := first.(lua.LNumber)
		y, okY := second.(lua.LNumber)
		return types.Value{Type: types.Vec2, X: float64(x), Y: float64(y)}, okX && okY
	}
	x, ok := arg.(lua.LNumber)
	return types.FloatValue(float64(x)), ok
}

func (p Param) expected() string {
	if p.Named {
		return "a table with named fields"
	}
	if p.Any {
		return "a number, a boolean, a string, an entity or {x, y}"
	}
	return p.Type.InLua()
}

func (f *Func) signature() string {
	names := make([]string, len(f.Params))
	for i, p := range f.Params {
		names[i] = p.Name
	}
	return fmt.Sprintf("%s(%s)", f.Name, strings.Join(names, ", "))
}

// Builtins describes the functions that the runner adds to its API, or that
// differ from Lua's own. Their Run is nil.
func Builtins() []Func {
	name := Param{Name: "name", Type: types.String}
	return []Func{
		{
			Name: "Event.on", Params: []Param{name, {Name: "entity", Type: types.Entity, Optional: true}},
			Summary: "Subscribes this script to an event, which then calls its on_NAME(entity, data). The entity is the script's own unless given.",
		},
		{Name: "Event.off", Params: []Param{name}, Summary: "Ends this script's subscription to an event."},
		{
			Name:    "Event.send",
			Params:  []Param{name, {Name: "sender", Type: types.Entity, Optional: true}, {Name: "data", Any: true, Optional: true}},
			Summary: "Sends an event in this frame. Subscribed scripts get a copy of data, which may be any plain data. A behavior gets it converted to the type that it listens for.",
		},
		{
			Name: "math.random", Params: []Param{{Name: "m", Optional: true}, {Name: "n", Optional: true}}, Returns: "number",
			Summary: "A number from 0 up to 1, a whole number from 1 to m, or one from m to n. Each script has a stream of its own, which rewinds with the game.",
		},
		{Name: "math.randomseed", Params: []Param{{Name: "seed"}}, Summary: "Restarts this script's random stream from a seed."},
		{
			Name: "print", Params: []Param{{Name: "...", Any: true}},
			Summary: "Logs its arguments as one label. A number that ends two or more arguments is logged as the value.",
		},
		{
			Name: "tostring", Params: []Param{{Name: "value", Any: true}}, Returns: "string",
			Summary: `A value as text. A table is "table" and a function is "function", with no address.`,
		},
		{
			Name: "type", Params: []Param{{Name: "value", Any: true}}, Returns: "string",
			Summary: `The name of a value's type, which for an entity is "entity".`,
		},
	}
}
