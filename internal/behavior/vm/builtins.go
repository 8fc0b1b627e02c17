package vm

import "slices"

// builtin marks the ops that steer control, which the machine runs itself.
type builtin uint8

const (
	plain builtin = iota
	branch
	do
	sequence
	selector
	randomSelector
	parallel
	subtree
	dynamicSubtree
	condition
	cooldown
	tagCooldown
	setTagCooldown
	timeLimit
	loop
	invert
	forceSuccess
	forceFailure
	chance
	service
	machine
	state
	transition
)

// A Condition's abort param is a set of these bits.
const (
	abortSelf = 1 << iota
	abortLower
)

// The params of a State and a Transition, and their choices, in declared order.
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

const (
	paramTo = iota
	paramOn
	paramEvent
	paramResult
	paramMode
)

const (
	whenDoneStay = iota
	whenDoneReturn
	whenDoneFinish
)

const (
	onContinuous = iota
	onFinish
	onIteration
	onEvent
)

// Builtins is the ops that steer control.
func Builtins() []Op {
	seconds := Pins{Float("seconds").Try(1)}
	tag := Pins{Named("tag", NamesCooldown)}
	run := func(name string) Pin { return Choice(name, "in_order", "together") }
	return slices.Concat(
		InGroup("Flow",
			Op{Name: "If", Kind: Gate, builtin: branch, In: Pins{Bool("cond")},
				Summary: "A branch: passes control to then or to else."},
		),
		InGroup("Composites",
			Op{Name: "Sequence", Kind: Composite, builtin: sequence, Run: func(*Batch) {},
				Summary: "Runs its children in order until one fails. In a flow, passes control on."},
			Op{Name: "Selector", Kind: Composite, builtin: selector,
				Summary: "Tries its children in order until one succeeds."},
			Op{Name: "RandomSelector", Kind: Composite, builtin: randomSelector, Params: Pins{Float("fail_weight").Or(0)},
				Summary: "Draws among its children, by weight, until one succeeds."},
			Op{Name: "Parallel", Kind: Composite, builtin: parallel, Words: 1, Params: Pins{Choice("finish", "immediate", "delayed")},
				Summary: "Runs a main child and a background child at once, and has main's result."},
			Op{Name: "Subtree", Kind: Composite, builtin: subtree, Params: Pins{Named("path", NamesBehavior)},
				Summary: "Splices in another behavior file, sharing vars by name."},
			Op{Name: "DynamicSubtree", Kind: Task, builtin: dynamicSubtree, Traits: OneCore, Words: 2,
				In:      Pins{Named("path", NamesBehavior).Once()},
				Summary: "Runs the root of a behavior file that is chosen while the game runs."},
		),
		InGroup("Decorators",
			Op{Name: "Condition", Kind: Decorator, builtin: condition, In: Pins{Bool("cond")},
				Params:  Pins{Choice("abort", "none", "self", "lower", "both")},
				Summary: "Refuses entry unless cond holds. It can also abort its node, or later siblings."},
			Op{Name: "Cooldown", Kind: Decorator, builtin: cooldown, In: seconds, Words: 2, Run: cooldownGate,
				Summary: "Refuses entry for some seconds after its node ends. In a flow, passes at most that often."},
			Op{Name: "TagCooldown", Kind: Decorator, builtin: tagCooldown, Params: tag,
				Summary: "Refuses entry while the named cooldown runs."},
			Op{Name: "SetTagCooldown", Kind: Decorator, builtin: setTagCooldown, Params: tag, In: seconds, Words: 2,
				Summary: "Starts the named cooldown when its node ends."},
			Op{Name: "TimeLimit", Kind: Decorator, builtin: timeLimit, In: seconds, Words: 1,
				Summary: "Cancels its node and fails after some seconds."},
			Op{Name: "Loop", Kind: Decorator, builtin: loop, In: Pins{Float("count").Or(0)}, Words: 3,
				Summary: "Repeats its node count times (0: without end), and stops at a failure."},
			Op{Name: "Invert", Kind: Decorator, builtin: invert, Summary: "Swaps success and failure."},
			Op{Name: "ForceSuccess", Kind: Decorator, builtin: forceSuccess, Summary: "Succeeds whatever its node does."},
			Op{Name: "ForceFailure", Kind: Decorator, builtin: forceFailure, Summary: "Fails whatever its node does."},
			Op{Name: "Chance", Kind: Decorator, builtin: chance, In: Pins{Float("probability").Try(0.5)},
				Summary: "Refuses entry unless a random draw falls under probability."},
			Op{Name: "Service", Kind: Service, builtin: service, Words: 1, Params: Pins{Float("interval").Or(0.5), Float("deviation").Or(0)},
				Summary: "Runs a flow when its node is entered, and every interval seconds while it runs."},
		),
		InGroup("Tasks",
			Op{Name: "Do", Kind: Task, builtin: do, Summary: "Runs a flow, and succeeds."},
		),
		InGroup("Machines",
			Op{Name: "StateMachine", Kind: Machine, builtin: machine, Words: machineWords,
				Params:  Pins{Choice("timing", "stepped", "immediate")},
				Summary: "Runs one of its states at a time, starting with the first."},
			Op{Name: "State", Kind: State, builtin: state, Words: stateWords, Apply: emitStateEvent,
				Params: Pins{
					run("entry_run"), run("active_run"), run("exit_run"),
					Choice("lifetime", "once", "repeat"), Choice("when_done", "stay", "return", "finish"),
					Choice("result", "use", "success", "failure"),
					Named("success_event", NamesEvent).Maybe(), Named("failure_event", NamesEvent).Maybe(),
				},
				Summary: "Runs its Entry rows, then its Active rows, and its Exit rows on the way out."},
			Op{Name: "Transition", Kind: Transition, builtin: transition, Words: 1, In: Pins{Bool("cond").Or(1)},
				Params: Pins{
					Named("to", NamesState), Choice("on", "continuous", "finish", "iteration", "event"),
					Named("event", NamesEvent).Maybe(), Choice("result", "any", "success", "failure"), Choice("mode", "switch", "push"),
				},
				Summary: "Leaves for another state when cond holds."},
		),
	)
}

func cooldownGate(b *Batch) {
	seconds, until := b.In(0), b.Words(0)
	for _, i := range b.Sel {
		if now := b.Clock(i); now < until[i] {
			b.Hold(i)
		} else {
			until[i] = now + b.Frames(seconds[i])
		}
	}
}
