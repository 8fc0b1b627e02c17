package world

import (
	"errors"
	"fmt"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/script"
	"pinwheel/internal/geom"
)

func (w *World) runScripts(arrived, events []vm.Signal) {
	w.see(0)
	w.solidsListed = false
	heard := arrived
	if len(events) > 0 {
		heard = append(append(w.signals, arrived...), events...)
	}
	w.orders = 0
	sent := w.scripts.Run(dt, heard, w.scriptRuns)
	w.rt.EndPhase()
	w.signals = append(append(w.signals[:0], events...), sent...)
}

// The most commands that scripts may queue in one frame.
const maxOrders = 100_000

// later queues a script's work for the barrier.
func (w *World) later(e vm.Entity, work func()) error {
	if w.orders++; w.orders > maxOrders {
		return errors.New("scripts are over the limit of 100,000 commands in a frame")
	}
	w.rt.Later(e, work)
	return nil
}

func (w *World) scriptFault(e vm.Entity, message string) error {
	return w.later(e, func() { w.rt.Fault(e, nil, message) })
}

// A call is a Lua call with the means to read its arguments.
type call struct {
	*script.Call
	w *World
}

func (c call) number(k int) float64      { return c.Args[k].X }
func (c call) point(k int) geom.Vec2     { return geom.V(c.Args[k].X, c.Args[k+1].X) }
func (c call) entity() vm.Entity         { return vm.Entity(c.Args[0].X) }
func (c call) name(k int) vm.Symbol      { return vm.SymbolOf(c.Args[k].Text) }
func (c call) keep(k int) vm.Symbol      { return c.w.content.Symbols.Intern(c.Args[k].Text) }
func (c call) slot() int                 { return c.entity().Slot() }
func (c call) gives(v graph.Value) error { c.Return(v); return nil }

func (c call) numberOr(k int, fallback float64) float64 {
	if k < len(c.Args) {
		return c.number(k)
	}
	return fallback
}

func entityValue(e vm.Entity) graph.Value { return graph.Value{Type: graph.Entity, X: float64(e)} }

func (c call) later(work func()) error { return c.w.later(c.Self, work) }

// The game keeps every text that it is given, so that rewind can bring it back.
const maxKeptText = 64 << 20

func failure(fault string) error {
	if fault == "" {
		return nil
	}
	return errors.New(fault)
}

// function declares a Lua function. Its params are written "name:type", with
// ? after an optional one; the types are f, b, e, s and any.
func (w *World) function(name, params, returns, summary string, run func(call) error) script.Func {
	f := script.Func{Name: name, Returns: returns, Summary: summary}
	for param := range strings.FieldsSeq(params) {
		name, t, _ := strings.Cut(strings.TrimSuffix(param, "?"), ":")
		types := map[string]graph.Type{"b": graph.Bool, "e": graph.Entity, "s": graph.String}
		f.Params = append(f.Params, script.Param{Name: name, Type: types[t], Any: t == "any", Optional: strings.HasSuffix(param, "?")})
	}
	f.Run = func(c *script.Call) error {
		before := w.content.Symbols.Size()
		err := run(call{c, w})
		if size := w.content.Symbols.Size(); size > before && size > maxKeptText {
			return errors.New("scripts have given the game more different texts than the limit of 64 MiB; show changing numbers with {value}")
		}
		return err
	}
	return f
}

// method declares a function of Entity. For an entity that is nil or gone it does nothing and gives nil.
func (w *World) method(name, params, returns, summary string, run func(call) error) script.Func {
	return w.function("Entity."+name, "e:e "+params, returns, summary, func(c call) error {
		if !w.Alive(c.entity()) {
			return nil
		}
		return run(c)
	})
}

func (w *World) propertyFuncs() (funcs []script.Func) {
	for p := range propertyCount {
		name, t, component := p.about()
		params, returns := map[graph.Type]string{graph.Float: "value:f", graph.Bool: "value:b", graph.Vec2: "x:f y:f"}[t], "number"
		if t != graph.Float {
			returns = map[graph.Type]string{graph.Bool: "bool", graph.Vec2: "x, y"}[t]
		}
		words := strings.ReplaceAll(name, "_", " ")
		funcs = append(funcs,
			w.method("get_"+name, "", returns, "Reads its "+words+".", func(c call) error {
				if v, ok := w.get(c.slot(), p); ok {
					c.Return(graph.Value{Type: t, X: v.X, Y: v.Y})
				}
				return nil
			}),
			w.method("set_"+name, params, "", "Sets its "+words+".", func(c call) error {
				if !w.set(c.slot(), p, geom.V(c.number(1), c.numberOr(2, 0))) {
					return errors.New(lacks(component))
				}
				w.locks.lock(c.slot(), p)
				w.solidsListed = w.solidsListed && w.colliders.at(c.slot()) == nil && w.tilemaps.at(c.slot()) == nil
				return nil
			}))
	}
	return funcs
}

func (c call) setVar() error {
	e, name, value := c.entity(), c.Args[1].Text, c.Args[2]
	old, _, exists := c.w.rt.Var(e, c.name(1))
	switch {
	case !exists:
		return fmt.Errorf("%s has no var %q", c.w.Name(e), name)
	case value.Type == graph.Entity && value.X == 0:
		c.w.rt.ClearVar(e, c.name(1))
	case !c.w.rt.SetVar(e, c.name(1), value):
		return fmt.Errorf("var %q is a %s, not a %s", name, old.Type, value.Type)
	}
	return nil
}

// LuaAPI lists the functions that scripts can call, for the manual.
func LuaAPI() []script.Func { return append((&World{}).luaAPI(), script.Builtins()...) }
