package vm

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/source"
)

// Kind says where an op can be used.
type Kind uint8

const (
	Trigger    Kind = iota // starts a flow
	Data                   // feeds pins, and is never on an edge
	Gate                   // on an edge: passes control or holds it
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

// Traits are facts about an op that the compiler and the host rely on. A
// program's traits are the union of its ops'.
type Traits uint32

const (
	Pure       Traits = 1 << iota // its outputs follow from its inputs, params and the vars it names
	SetsUp                        // meant to run once, not in every frame
	OneCore                       // not safe on several cores
	ReadsVars                     // reads the vars of other entities
	Foreign                       // a Go user wrote it
	FirstTrait                    // the first bit left to the host
)

// A Channel is a reason for triggers to fire.
type Channel uint8

const (
	OnSpawn Channel = iota
	OnEvent
	OnTimer
	OnTick
	OnDespawn
	FirstChannel // the first left to the host
	channelCount = 12
)

// An Op is the whole declaration of a kind of node. The compiler, the editor,
// the schema and the reference all read it.
type Op struct {
	Name, Group, Summary string
	Kind                 Kind
	In, Out, Params      Pins
	Traits               Traits
	On                   Channel // a trigger's. On OnEvent, its first param is the event's name
	Words                int     // numbers that each entity keeps for each such node

	// Shape gives the pins of one node, for an op whose pins depend on its params.
	Shape func(Site) (in, out Pins)
	// Run is the code of a trigger, data node, gate or action, over Batch.Sel.
	Run func(*Batch)
	// Pair, if set, may give code that does the work of two data nodes of this
	// op at once. They have one input, the same, and feed one node. The second's
	// output is Batch.PairOut.
	Pair func(first, second *Node) func(*Batch)
	// Fuse, if set, may give code that does the work of a data node and of the
	// pure one that feeds only its first input, whose inputs are Batch.FusedXY.
	// It runs in their place while nobody watches, so it must give the same bits.
	Fuse func(n, from *Node) func(*Batch)
	// Tick is a task's code. It is called with first set when the task starts.
	Tick func(b *Batch, lane Lane, first bool) Status
	// Cancel, if set, tells a running task that it is cut off.
	Cancel func(b *Batch, lane Lane)
	// Apply carries out, at the barrier, what Batch.Defer queued.
	Apply func(*Command)

	builtin builtin
}

// A Site is what an op's Shape may ask about a node's surroundings.
type Site struct {
	Node    *graph.Node
	Var     func(name string) *graph.Var
	Project Project // may be nil
}

// A Project is what the compiler may ask about the files around a behavior.
type Project interface {
	// Check says what is wrong with a name, as the end of a sentence, or gives "".
	Check(names Names, name string) (string, source.Severity)
	// PrefabVars lists the vars of a prefab's behavior, if there is such a prefab.
	PrefabVars(id string) ([]graph.Var, bool)
}

// PinsAt is the op's inputs and outputs on one node.
func (op *Op) PinsAt(site Site) (in, out Pins) {
	if op.Shape != nil {
		return op.Shape(site)
	}
	return op.In, op.Out
}

// FitsEdge reports whether an edge may lead to the op. Sequence and Cooldown
// do, as gates, besides their role in trees.
func (op *Op) FitsEdge() bool {
	return op.Kind == Gate || op.Kind == Action || op.builtin == sequence || op.builtin == cooldown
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
	return op.Kind == Action || op.Kind == Task || op.Kind == Composite || op.Kind == Machine
}

// Has reports whether a node of the op, when it is not on an edge, may have a list.
func (op *Op) Has(list graph.List) bool {
	switch list {
	case graph.Decorators, graph.Services:
		return op.Fits(graph.Children)
	case graph.Children:
		return op.Kind == Composite && op.builtin != subtree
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
	case op.builtin == branch:
		return []string{"then", "else"}
	case op.Kind == Trigger || op.Kind == Service || op.builtin == do || op.FitsEdge() && !listed:
		return []string{graph.DefaultPort}
	}
	return nil
}
