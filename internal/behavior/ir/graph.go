// Package ir is a behavior between the checker and the assembler: a typed
// graph in which every name is resolved and every subtree is spliced in. Package
// passes annotates it, and from then on it is immutable.
package ir

import (
	"iter"

	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// MaxSubtreeDepth is how deep subtrees may nest, spliced or dynamic.
const MaxSubtreeDepth = 32

// A Graph is a behavior that has passed every check, with only the nodes that
// a trigger or the root reaches.
type Graph struct {
	File string
	// Variant tells apart the graphs that entities' overrides make of one file.
	Variant string
	Nodes   []*Node // in file order, and then the parts of formulas
	Vars    []Var
	Root    *Node // may be nil

	byID      map[string]*Node
	varByName map[heap.Handle]int
	patches   patches
}

// New makes a graph of some nodes, and numbers them.
func New(file string, nodes []*Node, vars []Var, root *Node) *Graph {
	g := &Graph{
		File: file, Nodes: nodes, Vars: vars, Root: root,
		byID: make(map[string]*Node, len(nodes)), varByName: make(map[heap.Handle]int, len(vars)),
	}
	for i, n := range nodes {
		n.Index = i
		g.byID[n.ID] = n
	}
	for i, v := range vars {
		g.varByName[heap.HandleOf(v.Name)] = i
	}
	return g
}

// Node finds a node by id, or gives nil.
func (g *Graph) Node(id string) *Node { return g.byID[id] }

// VarIndex finds a var by name, or gives -1.
func (g *Graph) VarIndex(name heap.Handle) int {
	if i, ok := g.varByName[name]; ok {
		return i
	}
	return -1
}

// VarNames lists the names of the vars.
func (g *Graph) VarNames() []string {
	names := make([]string, len(g.Vars))
	for i, v := range g.Vars {
		names[i] = v.Name
	}
	return names
}

// A Var is one variable, of which each entity has a copy.
type Var struct {
	Name    string
	Type    types.Type
	Default types.Value
	Set     bool // whether it starts with Default, or unset
	// File and Pos are those of the declaration that Default comes from, if it is Set.
	File string
	Pos  source.Pos
	// Private says that the var has a role, and so is shared with no other file.
	// In a subtree, its Name is then "subtree/name".
	Private bool
	Local   string // its name in its file
	Within  *Node  // the Subtree that a Private var belongs to, or nil
}

// A Node is one use of an op.
type Node struct {
	Index       int    // in Graph.Nodes
	ID          string // with the ids of the subtrees around it: "outer/inner"
	File, Local string // where it was written, and its id there
	Within      *Node  // the Subtree that spliced it in
	Pos         source.Pos
	Op          *ops.Op
	In          []Input
	Out         ops.Pins
	Params      []Param
	Next        [][]*Node // where the edges lead, for each control port
	Lists       [graph.ListCount][]*Node
	Owner       *Node // the node that lists it, or nil
	Listed      bool  // it is the root, or has an Owner
	Weight      float64
	PinVars     []int // of a Subtree: the var behind each input, then each output

	// Waits says that the node is a task on an edge. Flow is then the trigger or Do whose firing waits for it.
	Waits bool
	Flow  *Node
	// MayWait says that the node Waits, or that edges lead from it to one that does.
	MayWait bool

	// Reader is set on a part of a formula, which is in no file's list of nodes.
	// It is the node that has the formula, and Text is that part of it. A patch may change Text and Span.
	Reader *Node
	Text   string
	Span   formula.Span

	// The passes fill in the rest.

	// Shared says that one firing may reach the node more than once.
	Shared bool
	// Reused says that a part of a formula has several users. It runs once, for the first.
	Reused bool
	// IsRead says that something reads an output.
	IsRead bool
	// FormulaMayFault says that one of the node's formulas can fault.
	FormulaMayFault bool
	// Folded is the outputs of a node that was worked out at compile time.
	Folded []types.Value
	// Fused is set on a node that also does the work of another.
	Fused *Fused
	// FusedInto is the node that does this one's work.
	FusedInto *Node
}

// Fused is the code that does the work of two nodes.
type Fused struct {
	Fusion *ops.Fusion
	Other  *Node
	Code   ops.Code
}

// IsTask reports whether the node is in a tree or a machine, or is a task on an edge.
func (n *Node) IsTask() bool { return n.Listed || n.Waits }

// InFile is the node that a file has: the node itself, or the Reader of a part of a formula.
func (n *Node) InFile() *Node {
	if n.Reader != nil {
		return n.Reader
	}
	return n
}

// Inputs yields the params that are computed while the game runs, and then the inputs.
func (n *Node) Inputs() iter.Seq[*Input] {
	return func(yield func(*Input) bool) {
		for i := range n.Params {
			if n.Params[i].Wired() && !yield(&n.Params[i].Input) {
				return
			}
		}
		for i := range n.In {
			if !yield(&n.In[i]) {
				return
			}
		}
	}
}

// Decider is the data node that gives a transition its answer, looking through
// negations, or the transition itself if there is none.
func (n *Node) Decider() *Node {
	decider := n
	for decider == n || decider.Op.Is(ops.Negates) {
		in := &decider.In[0]
		if in.Source != Wire || in.From.Op.Kind != ops.Data {
			break
		}
		decider = in.From
	}
	return decider
}

// Successors yields the nodes that the node's edges lead to, port by port.
func (n *Node) Successors() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, port := range n.Next {
			for _, next := range port {
				if !yield(next) {
					return
				}
			}
		}
	}
}

// Param is the value of the node's kth param.
// It ignores patches.
func (n *Node) Param(k int) types.Value { return n.Params[k].Value }

// IsConstant reports whether the node's kth input is the same for every entity and frame.
func (n *Node) IsConstant(k int) bool {
	in := &n.In[k]
	return in.Source == Literal && !in.NamesEntity() || in.Source == Wire && in.From.Folded != nil && !in.Scaled()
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

// An Input is one data pin and what feeds it.
type Input struct {
	ops.Pin
	Source        Source
	Value         types.Value // a Literal, or a Tunable's default. See also Graph.CurrentInput
	From          *Node
	Index         int // of From's output, or of the var
	Scale, Offset float64
	Formula       *Formula // set if the file has one here. The other fields then say what it compiled to
}

// A Formula says which inputs the parts of a formula's text became.
type Formula struct {
	Text  string
	Parts []Part // each after the parts inside it, so the whole is last
}

// A Part is a piece of a formula that has a value.
type Part struct {
	formula.Span
	Consumer *Node  // the call that it is an argument of, or for the whole, the node that has the formula
	Input    *Input // one of Consumer's
}

// PartAt is the innermost part that covers an offset in the text.
func (f *Formula) PartAt(offset int) (Part, bool) {
	for _, p := range f.Parts {
		if p.Contains(offset) {
			return p, true
		}
	}
	return Part{}, false
}

// Wired reports whether a node or a var feeds the input.
func (in *Input) Wired() bool { return in.Source == Wire || in.Source == FromVar }

// Scaled reports whether the input has a scale or an offset to apply.
func (in *Input) Scaled() bool { return in.Wired() && (in.Scale != 1 || in.Offset != 0) }

// NamesEntity reports whether the input is looked up in the scene by name.
func (in *Input) NamesEntity() bool {
	return in.Type == types.Entity && (in.Source == Tunable || in.Value.Text != "")
}

// A Param is one param's value. It is an Input so that a number can be Tunable,
// and a name Wired. One that names a var has its Index, and one that names a state has it in From.
type Param struct {
	Input
	Handle    heap.Handle // of its text
	Choice    int         // its index among the pin's Choices
	Numbers   []float64   // of its Fields
	NamedType types.Type  // of an ops.TypeParam
	Computed  bool        // the name was worked out while the game ran, so no check has seen it
}
