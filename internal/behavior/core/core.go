// Package core declares the ops that need no world: triggers, gates, maths,
// vars, events and the simplest tasks.
package core

import (
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// Ops is every op that any host has.
func Ops() []ops.Op {
	return slices.Concat(triggers(), gates(), interp.ControlOps(), tasks(), vars(), logic(), floats(), vectors(), randomAndTime(), events(), lists(), lambdas(), texts())
}

// run is the code of an op that does all its work at once.
func run(f func(*interp.Batch)) ops.Code { return interp.Code{Run: f} }

// tick is the code of a task that needs no telling when it is canceled.
func tick(f func(b *interp.Batch, i interp.Lane, first bool) interp.Status) ops.Code {
	return interp.Code{Tick: f}
}

// atBarrier is the code of an action that does all its work at the barrier.
func atBarrier(apply func(*interp.Command)) ops.Code {
	return interp.Code{Run: interp.DeferAll, Apply: apply}
}

func fires(*interp.Batch) {}

func triggers() []ops.Op {
	return ops.InGroup("Triggers",
		ops.Op{Name: "OnTick", Keywords: "update step process", Kind: ops.Trigger, On: ops.OnTick, Code: run(fires), Summary: "Fires in every frame."},
		ops.Op{Name: "OnSpawn", Keywords: "start begin ready init", Kind: ops.Trigger, On: ops.OnSpawn, Code: run(fires), Summary: "Fires in the entity's first frame."},
		ops.Op{Name: "OnDespawn", Kind: ops.Trigger, On: ops.OnDespawn, Code: run(fires),
			Summary: "Fires once the entity has gone. Its place, GetAge and GetSpawner are as last seen, and its vars and components read as zero."},
		ops.Op{Name: "OnTimer", Caption: "every {interval_seconds} s", Kind: ops.Trigger, On: ops.OnTimer, State: 2,
			Params: ops.Pins{ops.Float("interval_seconds").Or(1)}, Out: ops.Pins{ops.Float("tick_index")},
			Summary: "Fires each time the interval has passed.",
			Code: run(func(b *interp.Batch) {
				interval, waited, fired, index := b.Number(0), b.State(0), b.State(1), b.Out(0)
				for _, i := range b.Sel {
					waited[i]++
					if waited[i] < b.Frames(interval[i]) {
						b.Block(i)
						continue
					}
					waited[i], index[i] = 0, fired[i]
					fired[i]++
				}
			})},
		ops.Op{Name: "OnEvent", Kind: ops.Trigger, On: ops.OnEvent,
			Params: eventParams(), Out: interp.EventOutputs(types.Float),
			Shape: func(site ops.Site) (in, out ops.Pins) {
				t, _ := site.TypeParam()
				return nil, interp.EventOutputs(t)
			},
			Summary: "Fires once for each event of that name.",
			Code: run(func(b *interp.Batch) {
				b.Fill(0, b.Runtime().EventValueAs(&b.Signal, b.Node.Out[0].Type))
				b.Fill(1, geom.V(float64(b.Signal.Other), 0))
			})},
	)
}

// gate makes the code of a gate that keeps one number.
func gate(passes func(b *interp.Batch, i interp.Lane, state *float64) bool) func(*interp.Batch) {
	return func(b *interp.Batch) {
		state := b.State(0)
		for _, i := range b.Sel {
			passed := passes(b, i, &state[i])
			if !passed {
				b.Block(i)
			}
		}
	}
}

func passUpTo(count float64, passed *float64) bool {
	passes := *passed < count
	*passed += types.Truth(passes)
	return passes
}

func gates() []ops.Op {
	return ops.InGroup("Flow",
		ops.Op{Name: "Once", Kind: ops.Gate, Traits: ops.PassesOnce, State: 1, Summary: "Passes control the first time only.",
			Code: run(gate(func(_ *interp.Batch, _ interp.Lane, passed *float64) bool { return passUpTo(1, passed) }))},
		ops.Op{Name: "ForCount", Caption: "{count} times only", Kind: ops.Gate, State: 1, In: ops.Pins{ops.Float("count").Suggest(3)},
			Summary: "Passes control until it has done so count times.",
			Code:    run(gate(func(b *interp.Batch, i interp.Lane, passed *float64) bool { return passUpTo(b.In(0)[i], passed) }))},
		ops.Op{Name: "Delay", Caption: "delay {seconds} s", Kind: ops.Gate, Traits: ops.CountsVisits, State: 1, In: ops.Pins{ops.Float("seconds").Suggest(1)},
			Summary: "Passes control on every visit made that long or more after the first.",
			Code: run(gate(func(b *interp.Batch, i interp.Lane, first *float64) bool {
				if *first == 0 {
					*first = b.Clock(i)
				}
				return b.Clock(i)-*first >= b.Frames(b.In(0)[i])
			}))},
	)
}

func always(status interp.Status) func(*interp.Batch, interp.Lane, bool) interp.Status {
	return func(*interp.Batch, interp.Lane, bool) interp.Status { return status }
}

func tasks() []ops.Op {
	cond := ops.Pins{ops.Bool("cond")}
	return ops.InGroup("Tasks",
		ops.Op{Name: "Wait", Keywords: "sleep delay", Caption: "wait {seconds} s", Kind: ops.Task, Traits: ops.CountsDown, State: 1, In: ops.Pins{ops.Float("seconds").Suggest(1).ReadAtStart()},
			Summary: "Succeeds after some seconds.",
			Code: tick(func(b *interp.Batch, i interp.Lane, first bool) interp.Status {
				left := &b.State(0)[i]
				*left--
				if first {
					*left = b.Frames(b.In(0)[i])
				}
				return interp.Until(*left <= 0)
			})},
		ops.Op{Name: "WaitUntil", Kind: ops.Task, In: cond, Summary: "Runs until cond holds.",
			Code: tick(func(b *interp.Batch, i interp.Lane, _ bool) interp.Status { return interp.Until(b.In(0)[i] != 0) })},
		ops.Op{Name: "Check", Kind: ops.Task, In: cond, Summary: "Succeeds at once if cond holds, and fails if not.",
			Code: tick(func(b *interp.Batch, i interp.Lane, _ bool) interp.Status { return interp.Outcome(b.In(0)[i] != 0) })},
		ops.Op{Name: "Hold", Kind: ops.Task, Code: tick(always(interp.Running)), Summary: "Never ends."},
		ops.Op{Name: "Succeed", Kind: ops.Task, Code: tick(always(interp.Succeeded)), Summary: "Succeeds at once."},
		ops.Op{Name: "Fail", Kind: ops.Task, Code: tick(always(interp.Failed)), Summary: "Fails at once."},
	)
}

// valueOfVar is a pin called "value", of the type of the var that the node names.
func valueOfVar(site ops.Site) ops.Pins {
	if v := site.Var(site.Node.Text("name")); v != nil {
		return ops.Gives(v.Type)
	}
	return ops.Gives(types.Float)
}

func vars() []ops.Op {
	name := ops.Pins{ops.Named("name", ops.NamesVar)}
	return ops.InGroup("Vars",
		ops.Op{Name: "SetVar", Caption: "{name} = {value}", Kind: ops.Action, Params: name, In: ops.Gives(types.Float),
			Shape:   func(site ops.Site) (in, out ops.Pins) { return valueOfVar(site), nil },
			Summary: "Writes a var. The input has the var's type.",
			Code: run(func(b *interp.Batch) {
				for _, i := range b.Sel {
					b.SetVar(i, b.Vec(0, i), true)
				}
			})},
		ops.Op{Name: "ClearVar", Caption: "clear {name}", Kind: ops.Action, Params: name, Summary: "Unsets a var, which then reads as zero.",
			Code: run(func(b *interp.Batch) {
				for _, i := range b.Sel {
					b.SetVar(i, geom.Vec2{}, false)
				}
			})},
		ops.Op{Name: "IsSet", Kind: ops.Data, Traits: ops.Pure, Params: name, Out: ops.Gives(types.Bool),
			Summary: "Whether a var has been given a value.",
			Code:    run(interp.EachFloat(func(b *interp.Batch, i interp.Lane) float64 { return types.Truth(b.VarIsSet(i)) }))},
	)
}
