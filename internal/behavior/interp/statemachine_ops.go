package interp

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// The params of a State, in declared order.
const (
	paramEntryRun = iota
	paramActiveRun
	paramExitRun
	paramLifetime
	paramWhenDone
	paramStateResult
	paramSuccessEvent
	paramFailureEvent
)

// The choices of a State's when_done.
const (
	whenDoneStay = iota
	whenDoneReturn
	whenDoneFinish
)

// The params of a Transition, in declared order.
const (
	paramTo = iota
	paramOn
	paramEvent
	paramResult
	paramMode
)

// The choices of a Transition's on.
const (
	onContinuous = iota
	onFinish
	onIteration
	onEvent
	onDamaged
	onDeath
)

func stateMachineOp() ops.Op {
	return ops.Op{
		Name: "StateMachine", Kind: ops.Machine, State: machineStateSize,
		Params:  ops.Pins{ops.Choice("timing", "stepped", "immediate")},
		Summary: "Runs one of its states at a time, starting with the first.",
		Check: func(n ops.Checker) {
			if n.Count(graph.States) == 0 {
				n.Errorf("", " needs at least one state")
			}
		},
		Code: Code{control: &control{
			tick: (*walker).tickMachine, cancel: (*walker).cancelMachine, prune: (*walker).pruneMachine, taskRefs: machineShown + 1,
			tickTogether: (*walker).tickMachines,
			layOut: func(a *assembler, _ *node) {
				if a.causeColumn == 0 {
					a.layOutCause()
				}
			},
		}},
	}
}

func stateOp() ops.Op {
	run := func(name string) ops.Pin { return ops.Choice(name, "in_order", "together") }
	return ops.Op{
		Name: "State", Kind: ops.State, State: stateStateSize,
		Params: ops.Pins{
			run("entry_run"), run("active_run"), run("exit_run"),
			ops.Choice("lifetime", "once", "repeat"), ops.Choice("when_done", "stay", "return", "finish"),
			ops.Choice("result", "use", "success", "failure"),
			ops.Named("success_event", ops.NamesEvent).OrNone(), ops.Named("failure_event", ops.NamesEvent).OrNone(),
		},
		Summary: "Runs its Entry rows, then its Active rows, and its Exit rows on the way out.",
		Code: Code{
			// The command's Extra is the param that names the event.
			Apply:   func(c *Command) { c.Emit(c.Node.Params[int(c.Extra)].Handle, types.Float, geom.Vec2{}, 0) },
			control: &control{childTrees: true, resume: (*walker).resumeIfRepeating},
		},
	}
}

// A Transition's state is the clock at which its signal last came.
func transitionOp() ops.Op {
	cond := ops.Pins{ops.Bool("cond").Or(1)}
	return ops.Op{
		Name: "Transition", Kind: ops.Transition, State: 1, In: cond,
		Params: ops.Pins{
			ops.Named("to", ops.NamesState), transitionTrigger(),
			ops.Named("event", ops.NamesEvent).OrNone(), ops.Choice("result", "any", "success", "failure"), ops.Choice("mode", "switch", "push"),
			ops.TypeParam(),
		},
		Summary: "Leaves for another state when cond holds. Its outputs are those of the event, or the damage, that last made it leave.",
		Check:   checkTransition,
		Out:     EventOutputs(types.Float),
		Shape: func(site ops.Site) (in, out ops.Pins) {
			t, _ := site.TypeParam()
			return cond, EventOutputs(t)
		},
		Code: Code{control: &control{layOut: (*assembler).layOutTransition, ownResults: pendingResults}},
	}
}

// transitionTrigger is the param "on", which says when a transition is tested.
func transitionTrigger() ops.Pin {
	on := ops.Choice("on", "continuous", "finish", "iteration", "event", "damaged", "death")
	on.Meanings = []string{
		"as soon as a condition holds", "when the state has finished", "after each pass of its Active rows",
		"when an event comes", "when the entity is hurt", "when its health runs out",
	}
	return on
}

// EventOutputs is the outputs of a node that hears an event.
func EventOutputs(t types.Type) ops.Pins { return append(ops.Gives(t), ops.EntityPin("sender")) }

func checkTransition(n ops.Checker) {
	on, state := n.Text("on"), n.Owner()
	switch {
	case on == "event" && n.Text("event") == "":
		n.Errorf("event", ` waits for an event, so it needs param "event"`)
	case on != "event" && n.Text("event") != "":
		n.Warnf("event", ` names an event, which counts only when "on" is "event"`)
	}
	if state == nil || state.Op().Kind != ops.State {
		return
	}
	switch repeats := state.Text("lifetime") == "repeat"; {
	case n.Text("mode") == "push" && n.Text("to") == state.ID():
		n.Errorf("to", " pushes %q onto itself; a state can only switch to itself", state.ID())
	case on == "finish" && repeats && state.Count(graph.Entry) == 0:
		n.Warnf("on", ` can never fire: %q repeats, so it never finishes; try "iteration"`, state.ID())
	case on == "iteration" && !repeats:
		n.Warnf("on", ` can never fire: %q runs once, so it has no iterations; try "finish"`, state.ID())
	}
}
