// Package compile checks behavior documents, and takes them through the other
// stages: graph.Document, ir.Graph, the passes, interp.Program.
//
// The checker splices subtrees in, finds what the triggers and the root reach,
// binds each node's params and pins, and checks the shape of flows and tasks. It
// reports every problem, and those of a node that nothing reaches only warn.
package compile

import (
	"fmt"
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/passes"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/source"
)

// The limits of one behavior.
const (
	maxNodes     = 20_000
	maxTaskDepth = 256
	maxRuns      = 1_000_000
)

// A Field is a param or an input of a node, by the node's id.
type Field struct{ Node, Name string }

// Options are what a behavior is compiled against.
type Options struct {
	Catalog *ops.Catalog
	// Open reads a file that a Subtree names. The document is nil if the file
	// is broken, and the error says why there is no such file.
	Open    func(path string) (file string, doc *graph.Document, problems source.Problems, err error)
	Project ops.Project // may be nil
	// Tunable is the fields that some entity overrides. Each becomes a column.
	Tunable map[Field]bool
}

// A Unit is the outcome of compiling one file.
type Unit struct {
	Program  *interp.Program // nil if there is an error
	Problems source.Problems

	file      string
	doc       func() *graph.Document // which a patched unit needs only for a new variant
	options   Options
	unused    map[string]bool         // ids that are in the file and not in the program
	overrides map[Field]*source.Value // a variant's
	variants  map[string]*Unit
	checked   map[writtenInput]bool // the inputs whose values some check has looked at
}

// File compiles a document. The unit's problems include those that Parse found.
func File(file string, doc *graph.Document, parsed source.Problems, o Options) *Unit {
	return compile(file, doc, parsed, o, nil)
}

type compiler struct {
	Options
	overrides map[Field]*source.Value
	nodes     []*node
	byID      map[string]*node
	parts     []*ir.Node // of formulas
	edges     []edge
	opened    map[string]*openedFile // by path
	vars      []ir.Var
	varIndex  map[string]int
	root      *node
	problems  []problem
	checked   map[writtenInput]bool // the Unit's
	tooLarge  bool
}

// A problem remembers its node, to become a warning if nothing reaches that.
type problem struct {
	source.Problem
	node *node
}

// A node is a document's node, and what has been worked out about it.
type node struct {
	*ir.Node
	ordinal  int // its index in compiler.nodes
	doc      *graph.Node
	scope    *scope
	pins     ops.Pins                      // its inputs
	formulas map[string]*typecheck.Formula // by pin
	inner    *scope                        // a Subtree's file
	spliced  *node                         // that file's root
	owned    []*node                       // what it lists
	reached  bool
	owner    *node
	next     [][]*node // by control port
	sources  []*node   // the nodes that its inputs come from: data nodes and triggers
}

type edge struct {
	graph.Edge
	scope *scope
}

func compile(file string, doc *graph.Document, parsed source.Problems, o Options, overrides map[Field]*source.Value) *Unit {
	u := &Unit{file: file, doc: func() *graph.Document { return doc }, options: o, overrides: overrides, Problems: slices.Clone(parsed), unused: map[string]bool{}, checked: map[writtenInput]bool{}}
	if doc == nil {
		return u
	}
	c := &compiler{Options: o, checked: u.checked, overrides: overrides, byID: make(map[string]*node, len(doc.Nodes)), varIndex: map[string]int{}, opened: map[string]*openedFile{}}
	c.root = c.splice(&scope{file: file, doc: doc})
	if !c.tooLarge {
		c.check()
	}
	for _, p := range c.problems {
		if p.node != nil && !p.node.reached && !c.tooLarge {
			p.Severity = source.Warning
		}
		u.Problems = append(u.Problems, p.Problem)
	}
	u.Problems = u.Problems.Sorted()
	if u.Problems.HasErrors() {
		return u
	}
	var reached []*ir.Node
	for _, n := range c.nodes {
		if n.reached {
			reached = append(reached, n.Node)
		} else {
			u.unused[n.ID] = true
		}
	}
	for _, part := range c.parts {
		if c.byID[part.Reader.ID].reached {
			reached = append(reached, part)
		}
	}
	var root *ir.Node
	if c.root != nil {
		root = c.root.Node
	}
	g := ir.New(file, reached, c.vars, root)
	g.Variant = variantKey(overrides)
	var evaluator interp.Evaluator
	passes.Run(g, evaluator.Evaluate)
	u.Program = interp.Assemble(g)
	return u
}

func (c *compiler) check() {
	for _, n := range c.nodes {
		if n.Op != nil {
			c.addPins(n)
		}
		if n.Op != nil && !n.hasUnknownType() {
			c.checkFormulas(n)
		}
	}
	c.markReached()
	for _, n := range c.nodes {
		if n.Op != nil {
			c.bindParams(n)
			c.bindInputs(n)
			c.bindPinVars(n)
		}
	}
	c.resolveLists()
	c.resolveEdges()
	c.checkTasks(c.root, 1)
	for _, n := range c.nodes {
		switch {
		case !n.reached || n.Op == nil || n.Listed:
		case n.Waits:
			c.checkTasks(n, 1)
		case n.Op.Check != nil && (n.is(ops.Action) || n.is(ops.Gate) || n.is(ops.Data)):
			n.Op.Check(checker{c, n})
		}
	}
	c.checkFlows()
}

// errorf reports a node's error. The format goes on from `node "id" (Op)`.
func (c *compiler) errorf(n *node, at source.Pos, pin, format string, args ...any) {
	if at.Line == 0 {
		at = n.doc.Pos
	}
	text := fmt.Sprintf("node %q", n.Local)
	if n.Op != nil {
		text += " (" + n.Op.Name + ")"
	}
	c.problems = append(c.problems, problem{node: n, Problem: source.Problem{
		File: n.File, Pos: at, Node: n.Local, Pin: pin, Text: text + fmt.Sprintf(format, args...),
	}})
}

func (c *compiler) warnf(n *node, at source.Pos, pin, format string, args ...any) {
	c.errorf(n, at, pin, format, args...)
	c.problems[len(c.problems)-1].Severity = source.Warning
}

// fileErrorf reports an error that belongs to no node.
func (c *compiler) fileErrorf(s *scope, at source.Pos, format string, args ...any) {
	c.problems = append(c.problems, problem{Problem: source.Problem{File: s.file, Pos: at, Text: fmt.Sprintf(format, args...)}})
}

// Past this many problems, spelling hints cost more time than they save.
const maxHints = 100

// hint suggests a spelling. The candidates are only listed when it is worth it.
func (c *compiler) hint(word string, candidates func() []string) string {
	if len(c.problems) > maxHints {
		return ""
	}
	return source.Hint(word, candidates())
}
