// Package core declares the ops that need no world: triggers, gates, maths,
// vars, events and the simplest tasks.
package core

import (
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
)

// Ops is every op that any host has.
func Ops() []vm.Op {
	return slices.Concat(triggers(), gates(), vm.Builtins(), tasks(), vars(), logic(), floats(), vectors(), chances(), messages())
}

func fires(*vm.Batch) {}

func triggers() []vm.Op {
	return vm.InGroup("Triggers",
		vm.Op{Name: "OnTick", Kind: vm.Trigger, On: vm.OnTick, Run: fires, Summary: "Fires in every frame."},
		vm.Op{Name: "OnSpawn", Kind: vm.Trigger, On: vm.OnSpawn, Run: fires, Summary: "Fires in the entity's first frame."},
		vm.Op{Name: "OnDespawn", Kind: vm.Trigger, On: vm.OnDespawn, Run: fires,
			Summary: "Fires once the entity has gone. Its place is as last seen, and all else reads as zero."},
		vm.Op{Name: "OnTimer", Kind: vm.Trigger, On: vm.OnTimer, Words: 2,
			Params: vm.Pins{vm.Float("interval_seconds").Or(1)}, Out: vm.Pins{vm.Float("tick_index")},
			Summary: "Fires each time the interval has passed.",
			Run: func(b *vm.Batch) {
				interval, waited, fired, index := b.Number(0), b.Words(0), b.Words(1), b.Out(0)
				for _, i := range b.Sel {
					if waited[i]++; waited[i] < b.Frames(interval[i]) {
						b.Hold(i)
						continue
					}
					waited[i], index[i] = 0, fired[i]
					fired[i]++
				}
			}},
		vm.Op{Name: "OnEvent", Kind: vm.Trigger, On: vm.OnEvent,
			Params: vm.Pins{vm.Named("name", vm.NamesEvent)}, Out: vm.Pins{vm.Float("value"), vm.EntityPin("sender")},
			Summary: "Fires once for each event of that name.",
			Run: func(b *vm.Batch) {
				b.Fill(0, geom.V(b.Signal.Value, 0))
				b.Fill(1, geom.V(float64(b.Signal.Other), 0))
			}},
	)
}

// gate makes the code of a gate that keeps one number.
func gate(passes func(b *vm.Batch, i vm.Lane, word *float64) bool) func(*vm.Batch) {
	return func(b *vm.Batch) {
		words := b.Words(0)
		for _, i := range b.Sel {
			if !passes(b, i, &words[i]) {
				b.Hold(i)
			}
		}
	}
}

func passesUpTo(count float64, passed *float64) bool {
	passes := *passed < count
	*passed += graph.Truth(passes)
	return passes
}

func gates() []vm.Op {
	return vm.InGroup("Flow",
		vm.Op{Name: "Once", Kind: vm.Gate, Words: 1, Summary: "Passes control the first time only.",
			Run: gate(func(_ *vm.Batch, _ vm.Lane, passed *float64) bool { return passesUpTo(1, passed) })},
		vm.Op{Name: "ForCount", Kind: vm.Gate, Words: 1, In: vm.Pins{vm.Float("count").Try(3)},
			Summary: "Passes control until it has done so count times.",
			Run:     gate(func(b *vm.Batch, i vm.Lane, passed *float64) bool { return passesUpTo(b.In(0)[i], passed) })},
		vm.Op{Name: "Delay", Kind: vm.Gate, Words: 1, In: vm.Pins{vm.Float("seconds").Try(1)},
			Summary: "Passes control on every visit made that long or more after the first.",
			Run: gate(func(b *vm.Batch, i vm.Lane, first *float64) bool {
				if *first == 0 {
					*first = b.Clock(i)
				}
				return b.Clock(i)-*first >= b.Frames(b.In(0)[i])
			})},
	)
}

func always(status vm.Status) func(*vm.Batch, vm.Lane, bool) vm.Status {
	return func(*vm.Batch, vm.Lane, bool) vm.Status { return status }
}

func tasks() []vm.Op {
	cond := vm.Pins{vm.Bool("cond")}
	return vm.InGroup("Tasks",
		vm.Op{Name: "Wait", Kind: vm.Task, Words: 1, In: vm.Pins{vm.Float("seconds").Try(1).Once()},
			Summary: "Succeeds after some seconds.",
			Tick: func(b *vm.Batch, i vm.Lane, first bool) vm.Status {
				left := &b.Words(0)[i]
				if *left--; first {
					*left = b.Frames(b.In(0)[i])
				}
				return vm.Until(*left <= 0)
			}},
		vm.Op{Name: "WaitUntil", Kind: vm.Task, In: cond, Summary: "Runs until cond holds.",
			Tick: func(b *vm.Batch, i vm.Lane, _ bool) vm.Status { return vm.Until(b.In(0)[i] != 0) }},
		vm.Op{Name: "Check", Kind: vm.Task, In: cond, Summary: "Succeeds at once if cond holds, and fails if not.",
			Tick: func(b *vm.Batch, i vm.Lane, _ bool) vm.Status { return vm.Outcome(b.In(0)[i] != 0) }},
		vm.Op{Name: "Hold", Kind: vm.Task, Tick: always(vm.Running), Summary: "Never ends."},
		vm.Op{Name: "Succeed", Kind: vm.Task, Tick: always(vm.Succeeded), Summary: "Succeeds at once."},
		vm.Op{Name: "Fail", Kind: vm.Task, Tick: always(vm.Failed), Summary: "Fails at once."},
	)
}

// valueOfVar is a pin called "value", of the type of the var that the node names.
func valueOfVar(site vm.Site) vm.Pins {
	if v := site.Var(site.Node.Text("name")); v != nil {
		return vm.Gives(v.Type)
	}
	return vm.Gives(graph.Float)
}

func vars() []vm.Op {
	name := vm.Pins{vm.Named("name", vm.NamesVar)}
	return vm.InGroup("Vars",
		vm.Op{Name: "SetVar", Kind: vm.Action, Params: name, In: vm.Gives(graph.Float),
			Shape:   func(site vm.Site) (in, out vm.Pins) { return valueOfVar(site), nil },
			Summary: "Writes a var. The input has the var's type.",
			Run: func(b *vm.Batch) {
				for _, i := range b.Sel {
					b.SetVar(i, b.Vec(0, i), true)
				}
			}},
		vm.Op{Name: "ClearVar", Kind: vm.Action, Params: name, Summary: "Unsets a var, which then reads as zero.",
			Run: func(b *vm.Batch) {
				for _, i := range b.Sel {
					b.SetVar(i, geom.Vec2{}, false)
				}
			}},
		vm.Op{Name: "IsSet", Kind: vm.Data, Traits: vm.Pure, Params: name, Out: vm.Gives(graph.Bool),
			Summary: "Whether a var has been given a value.",
			Run:     vm.EachFloat(func(b *vm.Batch, i vm.Lane) float64 { return graph.Truth(b.VarIsSet(i)) })},
	)
}

func messages() []vm.Op {
	event := vm.Pins{vm.Named("name", vm.NamesEvent)}
	return vm.InGroup("Events",
		vm.Op{Name: "EmitEvent", Kind: vm.Action, Params: event, In: vm.Pins{vm.Float("value").Or(0)},
			Summary: "Sends an event to every behavior and script, in the next frame.",
			Run:     vm.DeferAll, Apply: func(c *vm.Command) { c.Emit(c.Node.Params[0].Symbol, c.In(0).X, 0) }},
		vm.Op{Name: "SendEvent", Kind: vm.Action, Params: event, In: vm.Pins{vm.EntityPin("to"), vm.Float("value").Or(0)},
			Summary: "Sends an event to one entity, in the next frame.",
			Run:     vm.DeferAll, Apply: func(c *vm.Command) {
				if to := vm.Entity(c.In(0).X); to != 0 {
					c.Emit(c.Node.Params[0].Symbol, c.In(1).X, to)
				}
			}},
		vm.Op{Name: "Log", Kind: vm.Action, Params: vm.Pins{vm.String("label")}, In: vm.Pins{vm.Float("value").Maybe()},
			Summary: "Prints a line in the log.",
			Run:     vm.DeferAll, Apply: func(c *vm.Command) { c.Runtime.Log(c.Entity, c.Node.Params[0].Value.Text, c.In(0).X, c.Has(0)) }},
	)
}
