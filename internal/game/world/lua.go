package world

import (
	"errors"
	"slices"
	"strings"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/script"
	"pinwheel/internal/geom"
)

// runScripts is the script phase. Scripts get the events of the last frame and those from outside.
func (w *World) runScripts(arrived, outside []interp.Signal) {
	w.solidsIndexed = false
	w.scriptCommands, w.scriptPathWork = 0, 0
	events := arrived
	if len(outside) > 0 {
		events = append(append(w.signals, arrived...), outside...)
	}
	sent := w.scripts.Run(dt, events, w.scriptRuns)
	w.rt.EndPhase()
	w.signals = append(append(w.signals[:0], outside...), sent...)
}

// The limit on the commands that scripts queue in one frame.
const maxScriptCommands = 100_000

// queueScriptCommand queues work for the barrier, as a command of an entity's script.
func (w *World) queueScriptCommand(e interp.Entity, work func()) error {
	w.scriptCommands++
	if w.scriptCommands > maxScriptCommands {
		return errors.New("scripts are over the limit of 100,000 commands in a frame")
	}
	if a := w.rt.Auditor(); a != nil {
		work = audited(a, w.scripts.Caller(), work)
	}
	w.rt.Defer(e, work)
	return nil
}

// scriptFault reports a fault. Unlike an error, that does not stop the script.
func (w *World) scriptFault(e interp.Entity, message string) error {
	return w.queueScriptCommand(e, func() { w.rt.Fault(e, nil, message) })
}

// A luaCall is one call of a luaFunc.
type luaCall struct {
	*script.Call
	w *World
}

// These read the kth argument. A point takes two.
func (c luaCall) number(k int) float64  { return c.Args[k].X }
func (c luaCall) point(k int) geom.Vec2 { return geom.V(c.Args[k].X, c.Args[k+1].X) }
func (c luaCall) text(k int) string     { return c.Args[k].Text }

// handle is for looking something up by a text argument, and intern for storing the text.
func (c luaCall) handle(k int) heap.Handle { return heap.HandleOf(c.text(k)) }
func (c luaCall) intern(k int) heap.Handle { return c.w.Intern(c.text(k)) }

// entity and slot read the first argument of a function of Entity.
func (c luaCall) entity() interp.Entity { return interp.Entity(c.Args[0].X) }
func (c luaCall) slot() int             { return c.entity().Slot() }

func (c luaCall) numberOr(k int, fallback float64) float64 {
	if k < len(c.Args) {
		return c.number(k)
	}
	return fallback
}

// returns sets the call's result. It returns nil, so that a function can end with it.
func (c luaCall) returns(v types.Value) error {
	c.Return(v)
	return nil
}

func (c luaCall) atBarrier(work func()) error { return c.w.queueScriptCommand(c.Self, work) }

func entityValue(e interp.Entity) types.Value { return types.Value{Type: types.Entity, X: float64(e)} }

// A luaFunc is a function that scripts can call, before it is bound to a world.
type luaFunc struct {
	script.Func
	run func(luaCall) error
}

// globalFunc declares a Lua function. Each param is written "name:type", followed
// by ? if it is optional. The type is one that a var can have, or "any",
// "declared" or "named": see script.Param.
func globalFunc(name, params, returns, summary string, run func(luaCall) error) luaFunc {
	f := script.Func{Name: name, Returns: returns, Summary: summary}
	for param := range strings.FieldsSeq(params) {
		param, optional := strings.CutSuffix(param, "?")
		name, typeName, _ := strings.Cut(param, ":")
		t, _ := types.Parse(typeName)
		f.Params = append(f.Params, script.Param{
			Name: name, Type: t, Optional: optional,
			Any: typeName == "any" || typeName == "declared", Declared: typeName == "declared", Named: typeName == "named",
		})
	}
	return luaFunc{f, run}
}

// entityFunc declares a function of Entity, whose first param is the entity. If
// that is nil or gone, the function does nothing and returns nil.
func entityFunc(name, params, returns, summary string, run func(luaCall) error) luaFunc {
	return globalFunc("Entity."+name, "e:entity "+params, returns, summary, func(c luaCall) error {
		if !c.w.Alive(c.entity()) {
			return nil
		}
		return run(c)
	})
}

func luaFuncs(components []componentDecl) []luaFunc {
	funcs := slices.Concat(propertyFuncs(), entityFuncs(), childFuncs())
	for _, c := range components {
		funcs = append(funcs, c.lua...)
	}
	return slices.Concat(funcs, effectFuncs(), worldFuncs(), gameFuncs(), inputFuncs(), dialogueFuncs())
}

// luaAPI returns the functions that scripts can call, bound to this world.
func (w *World) luaAPI() (api []script.Func) {
	for _, f := range luaFuncs(w.components) {
		run := f.run
		f.Run = func(c *script.Call) error { return run(luaCall{c, w}) }
		api = append(api, f.Func)
	}
	return api
}

// LuaAPI describes the functions that scripts can call, for the manual. Their Run is nil.
func LuaAPI() (api []script.Func) {
	for _, f := range luaFuncs(newState().declareComponents()) {
		api = append(api, f.Func)
	}
	return append(api, script.Builtins()...)
}
