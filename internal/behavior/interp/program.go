package interp

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// A Program is a compiled behavior. It is immutable, and entities and worlds share it.
type Program struct {
	*ir.Graph
	Traits ops.Traits // the union of its ops'

	nodes []node      // by ir.Node.Index
	vars  []varLayout // by index in Vars

	code        []instruction
	constants   []float64
	literals    heap.Snapshot // the values that constants refer to
	own         ownConstants
	registers   int
	shared      int          // how many data nodes are Shared
	oneCore     bool         // its timers, ticks or tasks reach an op that is not safe on several
	triggers    [][]*ir.Node // by channel
	events      map[heap.Handle]*listeners
	transitions [ops.FirstChannel][]*node // those that wait for a signal other than an event
	metered     bool                      // it always runs metered: see budget.go
	maxWork     int

	tasks           []task
	cooldowns       map[heap.Handle]int // a tag cooldown's column
	tunables        []tunable
	tunableColumn   map[*ir.Input]int
	dynamicSubtrees []*node
	waitingFlows    []*node // the triggers and Dos whose flows may wait

	columns       int // how many each entity has
	varColumns    span
	handleColumns []int // those that hold heap handles
	causeColumn   int   // 0 if there is no state machine
	flagBytes     int   // for each entity: one for each task, then one for each var
}

// A node is an ir.Node with its place in a program.
type node struct {
	*ir.Node
	Code
	in, params, out []operand
	results         []operand // where others read the outputs: out, unless the node keeps a copy
	kept            []keptValue
	layout          Layout // of its first output, if that is a list or a record
	mayFill         bool   // see Batch.Selection
	stateColumn     int
	task            int32  // its index among the tasks, or -1
	block           span   // the code of a data node, or of a node in a flow with all that follows it
	ports           []span // the edges of a node that has several ports
	inputs          span   // the code that feeds a task
	tickInputs      span   // the end of inputs: what a task reads on every tick
	flow            span   // the edges of a Do or a Service
	sharedIndex     int    // a Shared data node's entry in Batch.evaluated
	emitted         bool

	// These are set on a node that may wait: see wait.go.
	incoming   []incomingEdge
	edgeColumn int
	waitColumn int
	failedPort int
}

// A keptValue is a typed value that each entity keeps for a node.
type keptValue struct {
	operand
	typ types.Type
}

type varLayout struct {
	name       heap.Handle
	column     int
	wide       bool    // it has two columns
	dependents []int32 // the conditions to test again when it changes
}

// A tunable is an input that each entity has a column for.
type tunable struct {
	column   int
	wide     bool
	fallback geom.Vec2 // for an entity that does not override it
}

// listeners is what one event wakes.
type listeners struct {
	triggers    []*ir.Node
	transitions []*node
}

// A span is a range of instructions or columns.
type span struct{ from, to int32 }

// restoreLiterals gives a heap the values that the program's constants refer to.
func (p *Program) restoreLiterals(h *heap.Heap) {
	h.Restore(p.literals)
	h.Restore(p.own.values)
}

// Listens reports whether a trigger or a transition may wait on a channel other than OnEvent.
func (p *Program) Listens(on ops.Channel) bool {
	return len(p.Triggers(on)) > 0 || latchesTransitions(on) && (len(p.transitions[on]) > 0 || p.HasDynamicSubtrees())
}

// Triggers lists the triggers of a channel other than OnEvent. The caller must not change it.
func (p *Program) Triggers(on ops.Channel) []*ir.Node {
	if int(on) < len(p.triggers) {
		return p.triggers[on]
	}
	return nil
}

// Hears reports whether a trigger or a transition waits for an event.
func (p *Program) Hears(event heap.Handle) bool { return p.events[event] != nil }

// HasDynamicSubtrees reports whether the program may run others, which are not known until it does.
func (p *Program) HasDynamicSubtrees() bool { return len(p.dynamicSubtrees) > 0 }

// StateSize is the bytes that one entity's state takes.
func (p *Program) StateSize() int {
	const entityAndFlags, location = 9, 8
	return 8*p.columns + p.flagBytes + entityAndFlags + location
}

// Priority is a task's place in depth-first order, or -1 for a node of a flow.
func (p *Program) Priority(n *ir.Node) int { return int(p.nodes[n.Index].task) }

// Polled reports whether a Condition reads the world, and so is tested in every step.
func (p *Program) Polled(n *ir.Node) bool {
	t := p.nodes[n.Index].task
	return t >= 0 && p.tasks[t].polled
}

// The columns that every entity has.
const (
	colIdle   = iota // frames in which the entity did not run, or did not exist
	colRandom        // its Stream
	flowColumns
)

// The columns that an entity with tasks has.
const (
	colCompletions = iota + flowColumns
	colResult
	colTested    // the last condition tested, as a task reference
	colDraw      // the last random number
	colBusyAt    // the clock when colBusy was counted
	colBusy      // nodes entered or left
	colOverranAt // the clock when a step last ran out of starts
	colRequests
	colPendingPath
	colPendingAnimation
	taskColumns
)

// A Setup is how one entity runs a program. It is immutable.
type Setup struct {
	Program        *Program
	Tunings        []Tuning
	Vars           []Start
	RunsWhenPaused bool
}

// A Tuning overrides a Tunable input.
type Tuning struct {
	Input *ir.Input
	Value types.Value
}

// A Start overrides a var's starting value.
type Start struct {
	Var   int
	Value types.Value
}

// start is a var's starting value, and whether it has one.
func (s *Setup) start(v int) (types.Value, bool) {
	for _, start := range s.Vars {
		if start.Var == v {
			return start.Value, true
		}
	}
	return s.Program.Vars[v].Default, s.Program.Vars[v].Set
}
