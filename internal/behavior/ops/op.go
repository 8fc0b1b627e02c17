// Package ops is the model of an op: what a kind of node is called, where it
// may stand, and which pins, ports and lists it has. The checker, the editor,
// the schemas and the reference read it. What an op does is its Code, which
// only the interpreter looks into.
package ops

import (
	"slices"

	"pinwheel/internal/behavior/graph"
)

// Kind says where an op can be used.
type Kind uint8

const (
	Trigger    Kind = iota // starts a flow
	Data                   // feeds pins, and is never on an edge
	Gate                   // on an edge: passes control or blocks it
	Action                 // on an edge, or a task that ends at once
	Task                   // a leaf of a tree or a row of a state
	Composite              // a task with children
	Decorator              // wraps a task
	Service                // a trigger that belongs to a task
	Machine                // a task with states
	State                  // in a machine
	Transition             // out of a state
)

func (k Kind) String() string {
	return [...]string{
		"trigger", "data node", "gate", "action", "task", "composite", "decorator", "service", "machine", "state", "transition",
	}[k]
}

// Traits are facts about an op that other code relies on, so that none has to
// know an op by its name.
type Traits uint64

const (
	Pure               Traits = 1 << iota // its outputs follow from its inputs, params and the vars it names
	SetsUp                                // meant to run once, not in every frame
	OneCore                               // not safe on several cores
	ReadsVars                             // reads the vars of other entities
	Foreign                               // a Go user wrote it
	AlsoGate                              // a composite or a decorator that may sit on an edge too
	PassesOnce                            // a gate that passes control only once
	Negates                               // its output is the opposite of its one input
	Includes                              // the file that its first param names is compiled in, as its only child
	LoadsAtRunTime                        // the file that it names is needed only once the node runs
	WeighsChildren                        // its children's "weight" counts
	ChildrenByPriority                    // an earlier child can abort a later one
	Hidden                                // it is a part of formulas only: no file or palette names it
	Random                                // it draws from the entity's random stream
	MayFault                              // a pure op that can fault
	Metered                               // it does loop, list or text work, and is charged for it
	Bound                                 // a data op with no code: the loop that it belongs to sets its output
	Loops                                 // its first port leads to the body of a loop
	EndsLoop                              // it ends the innermost loop
	RunsFlow                              // a task whose edges are a flow of its own, so that it cannot sit on an edge
	CountsDown                            // a task whose first number of state is the frames that it has left
	CountsVisits                          // a gate that blocks the first visit, unless its first input is 0
)

// FailedPort is the port by which a task on an edge leaves when it fails.
const FailedPort = "failed"

// A Channel is a reason for triggers to fire.
type Channel uint8

const (
	OnSpawn Channel = iota
	OnEvent
	OnTimer
	OnTick
	OnDespawn
	OnDamaged // the signal's Value is the amount, and Other the source
	OnDeath
	FirstChannel // the first left to the host
)

// An Op is the whole declaration of a kind of node.
type Op struct {
	Name, Group, Summary string
	Kind                 Kind
	In, Out, Params      Pins
	Traits               Traits
	On                   Channel // a trigger's. On OnEvent, its first param is the event's name
	State                int     // how many numbers each entity keeps for each such node

	// MaxWork is the most that the op's code passes to Batch.Spend for one entity.
	MaxWork int

	// Caption says in a few words what one node does: "{name} += {amount}". A name in braces stands
	// for the value of that param or input. A part in brackets, such as "[ to {target}]", is left
	// out unless the node sets its pin. See CaptionParts for an op that has none.
	Caption string
	// Keywords are other words that a user may search for it by, such as "destroy" for Despawn.
	Keywords string
	// ControlPorts, if set, replaces the ports that the op's Kind gives it. A task on
	// an edge leaves by FailedPort if it fails, and else by the port that its code chooses.
	ControlPorts []string
	// Shape gives the pins of one node, for an op whose pins depend on its params.
	Shape func(Site) (in, out Pins)
	// Check, if set, reports what is wrong with one node beyond its pins and lists.
	Check func(Checker)
	// Fusions are faster ways to run a node of the op together with another.
	Fusions []Fusion
	Code    Code
}

// Code is what an op does when it runs. The interpreter declares the kinds of it.
type Code interface{ OpCode() }

// Is reports whether the op has any of some traits. A nil op has none.
func (op *Op) Is(traits Traits) bool { return op != nil && op.Traits&traits != 0 }

// PinsAt is the op's inputs and outputs on one node.
func (op *Op) PinsAt(site Site) (in, out Pins) {
	if op.Shape != nil {
		return op.Shape(site)
	}
	return op.In, op.Out
}

// FitsEdge reports whether an edge may lead to the op.
func (op *Op) FitsEdge() bool { return op.IsInstant() || op.CanWait() }

// IsInstant reports whether the op can sit on an edge and take no time.
func (op *Op) IsInstant() bool { return op.Kind == Gate || op.Kind == Action || op.Is(AlsoGate) }

// CanWait reports whether the op is a task that can sit on an edge, and make the firing wait.
func (op *Op) CanWait() bool {
	return (op.Kind == Task || op.Kind == Composite || op.Kind == Machine) && !op.Is(RunsFlow)
}

// WaitsOnEdge reports whether a node of the op makes a firing wait, when an edge leads to it.
func (op *Op) WaitsOnEdge(n *graph.Node) bool {
	return op.CanWait() && (!op.Is(AlsoGate) || len(n.Lists[graph.Children]) > 0)
}

// TakesAsInput reports whether a param may be given under "in", and so be computed while the game runs.
func (op *Op) TakesAsInput(param Pin) bool {
	return (op.Kind == Action || op.Kind == Data) && param.Names.mayBeComputed()
}

// Fits reports whether the op may be named in a list. The root fits as Children does.
func (op *Op) Fits(list graph.List) bool {
	switch list {
	case graph.Decorators:
		return op.Kind == Decorator
	case graph.Services:
		return op.Kind == Service
	case graph.States:
		return op.Kind == State
	case graph.Transitions:
		return op.Kind == Transition
	}
	return slices.Contains([]Kind{Action, Task, Composite, Machine}, op.Kind)
}

// Has reports whether a node of the op, when it is not on an edge, may have a list.
func (op *Op) Has(list graph.List) bool {
	switch list {
	case graph.Decorators, graph.Services:
		return op.Fits(graph.Children)
	case graph.Children:
		return op.Kind == Composite && !op.Is(Includes)
	case graph.States:
		return op.Kind == Machine
	case graph.Transitions:
		return op.Kind == Machine || op.Kind == State
	}
	return op.Kind == State
}

// Ports lists the control ports that edges may leave, for a node that is
// listed (owned by another, or the root) or is not.
func (op *Op) Ports(listed bool) []string {
	switch {
	case op.CanWait() && listed:
		return nil
	case op.ControlPorts != nil:
		return op.ControlPorts
	case op.CanWait():
		return []string{graph.DefaultPort, FailedPort}
	case op.Kind == Trigger || op.Kind == Service || op.FitsEdge() && !listed:
		return []string{graph.DefaultPort}
	}
	return nil
}
