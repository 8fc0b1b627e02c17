package vm

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/source"
)

// A Graph is a behavior that has passed every check, with its subtrees spliced
// in and only the nodes that something reaches. Assemble makes it a Program.
type Graph struct {
	File  string
	Nodes []*Node // in file order
	Vars  []Var
	Root  *Node // may be nil
}

// A Var is a var of a program.
type Var struct {
	Name    string
	Type    graph.Type
	Default graph.Value
	Set     bool // whether it starts with Default, or unset

	symbol    Symbol
	column    int
	observers []int32 // the conditions to test again when it changes
}

// A Node is a node of a program.
type Node struct {
	ID          string // with the ids of the subtrees around it: "outer/inner"
	File, Local string // where it was written, and its id there
	Within      *Node  // the Subtree that spliced it in
	Pos         source.Pos
	Op          *Op
	In          []Input
	Out         Pins
	Params      []Param
	Next        [2][]*Node // by control port
	Lists       [graph.ListCount][]*Node
	Weight      float64

	index   int
	task    int32 // its index among the tasks, or -1
	word    int   // its first state column
	out     []operand
	code    span  // all of a data node or a node on edges; a task's inputs
	ticks   span  // the end of code: the inputs that a task reads on every tick
	flow    span  // the edges of a Do or a Service
	shared  bool  // it is a block that others call, not inline
	twin    *Node // a data node whose work this one does too
	paired  bool  // it is such a twin
	need    int   // a shared data node's entry in Batch.needs
	sampled int   // where its pins' values begin in a watch
}

// An Input is one data pin and what feeds it.
type Input struct {
	Pin
	Source        Source
	Value         graph.Value // a Literal, or a Tunable's default
	From          *Node
	Index         int // of From's output, or of the var
	Scale, Offset float64

	column  int // a Tunable's
	operand operand
}

// Source says what feeds an input.
type Source uint8

const (
	Unbound Source = iota // an optional pin, left out
	Literal
	Tunable // a literal that each entity may override
	Wire
	FromVar
)

// A Param is one param's value. A number is an Input, so that it can be
// Tunable. One that names a var has its Index, and one that names a state has it in From.
type Param struct {
	Input
	Symbol  Symbol
	Choice  int
	Numbers []float64 // of its Fields
}

// A Program is a compiled behavior. It is immutable, and entities share it.
type Program struct {
	Graph
	Traits Traits

	byID      map[string]*Node
	varByName map[Symbol]int
	texts     []string // to intern before it runs

	oneCore   bool // its timers, ticks or tasks reach an op that is not safe on several
	code      []instruction
	constants []float64
	registers int
	needs     int
	samples   int
	triggers  [channelCount][]*Node
	events    map[Symbol]*listeners

	tasks     []task
	cooldowns map[Symbol]int // a tag cooldown's column
	tunables  []*Input
	dynamic   []*Node // its DynamicSubtrees

	columns     int // state columns for each entity
	varColumns  span
	causeColumn int // 0 if there is no machine
	bytes       int // for each entity: one for each task, then one for each var
}

// listeners is what one event wakes.
type listeners struct {
	triggers    []*Node
	transitions []*Node
}

// A span is a range of instructions or columns.
type span struct{ from, to int32 }

// Node finds a node by id, or gives nil.
func (p *Program) Node(id string) *Node { return p.byID[id] }

// VarIndex finds a var by name, or gives -1.
func (p *Program) VarIndex(name Symbol) int {
	if i, ok := p.varByName[name]; ok {
		return i
	}
	return -1
}

// Listens reports whether any trigger fires on a channel.
func (p *Program) Listens(on Channel) bool { return len(p.triggers[on]) > 0 }

// Triggers lists the triggers of a channel other than OnEvent. The caller must not change it.
func (p *Program) Triggers(on Channel) []*Node { return p.triggers[on] }

// StateSize is the bytes that one entity's state takes.
func (p *Program) StateSize() int {
	const entityAndFlags, location = 9, 8
	return 8*p.columns + p.bytes + entityAndFlags + location
}

// Priority is a task's place in depth-first order, or -1 for a node of a flow.
func (n *Node) Priority() int { return int(n.task) }

// Polled reports whether a Condition reads the world, and so is tested in every step.
func (p *Program) Polled(n *Node) bool { return n.task >= 0 && p.tasks[n.task].polled }

// The columns that every entity has.
const (
	colIdle   = iota // frames in which the entity did not run, or did not exist
	colRandom        // its Stream
	flowColumns
)

// The columns that an entity with a root has.
const (
	colCompletions = iota + flowColumns
	colResult
	colTested // the last condition tested, as a task reference
	colDraw
	colBusyAt // the clock when colBusy was counted
	colBusy   // nodes entered or left
	colOverranAt
	colRequests
	colPendingPath
	colPendingAnimation
	rootColumns
)

// The columns from causeColumn on: why the last transition latched.
const (
	causeTransition = iota // a task reference
	causeNode              // a node's index
	causeOperands
	causeColumns = causeOperands + 4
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
	Input *Input
	Value graph.Value
}

// A Start overrides a var's starting value.
type Start struct {
	Var   int
	Value graph.Value
}

// start is a var's starting value, and whether it has one.
func (s *Setup) start(v int) (graph.Value, bool) {
	for _, start := range s.Vars {
		if start.Var == v {
			return start.Value, true
		}
	}
	return s.Program.Vars[v].Default, s.Program.Vars[v].Set
}

// VarNames lists the names of the program's vars.
func (p *Program) VarNames() []string {
	names := make([]string, len(p.Vars))
	for i, v := range p.Vars {
		names[i] = v.Name
	}
	return names
}

// Hears reports whether a trigger or a transition waits for an event.
func (p *Program) Hears(event Symbol) bool { return p.events[event] != nil }
