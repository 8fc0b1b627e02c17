package vm

import (
	"slices"

	"pinwheel/internal/behavior/graph"
)

// A task is a node of a tree or a machine, at its place in pre-order. A
// decorated node is a chain: its decorators, outermost first, then its body.
type task struct {
	*Node
	builtin   builtin
	self      int32
	parent    int32 // -1 at the top
	end       int32 // one past its last descendant
	top, body int32 // the ends of its chain
	sibling   int32 // on a chain's top: the next child of the same composite, or -1
	list      graph.List
	tree      int32                           // the top of the tree that it is in
	treeWord  int                             // that tree's first column
	lists     [graph.ListCount][]int32        // the tops of what it owns
	bareTick  func(*Batch, Lane, bool) Status // its op's Tick, if no code feeds it after its start
	polled    bool                            // a Condition that reads the world
	aborts    int                             // a Condition's abort bits
}

// A tree's columns. The root, each branch of a Parallel and each row of a
// state is a tree.
const (
	treeLeaf = iota // the running task as a reference, or negated if it is yet to be entered
	treeAge         // steps taken: the clock of time limits and services, which a push freezes
	treeWake        // the age at which the running path next needs looking at
	treeWords
)

// A task reference in a state word is the task's index plus one, so 0 is none.
func reference(index int32) float64 { return float64(index + 1) }
func referent(word float64) int32   { return int32(word) - 1 }

// plant lays out the tasks under root.
func (a *assembler) plant(root *Node) {
	a.plantChain(root, -1, graph.Children)
	reads := map[*Node]*reading{}
	for i := range a.tasks {
		if t := &a.tasks[i]; t.builtin == condition {
			a.observe(t, reads)
		}
	}
}

func (a *assembler) plantChain(n *Node, parent int32, list graph.List) int32 {
	top := int32(len(a.tasks))
	body := top + int32(len(n.Lists[graph.Decorators]))
	tree, treeWord := top, 0
	switch {
	case !n.Op.Fits(graph.Children):
	case parent < 0 || a.tasks[parent].builtin == parallel || a.tasks[parent].builtin == state:
		treeWord = a.allot(treeWords)
	default:
		tree, treeWord = a.tasks[parent].tree, a.tasks[parent].treeWord
	}
	for _, link := range append(slices.Clone(n.Lists[graph.Decorators]), n) {
		link.task = int32(len(a.tasks))
		a.tasks = append(a.tasks, task{
			Node: link, builtin: link.Op.builtin, self: link.task, parent: parent, top: top, body: body,
			sibling: -1, list: list, tree: tree, treeWord: treeWord,
		})
		parent = link.task
	}
	for l := graph.Services; l < graph.ListCount; l++ {
		var owned []int32
		for i, child := range n.Lists[l] {
			owned = append(owned, a.plantChain(child, body, l))
			if i > 0 {
				a.tasks[owned[i-1]].sibling = owned[i]
			}
		}
		a.tasks[body].lists[l] = owned
	}
	for i := top; i <= body; i++ {
		a.tasks[i].end = int32(len(a.tasks))
	}
	return top
}

// A reading is what a node's inputs depend on.
type reading struct {
	vars  []int
	world bool
}

// Past this many vars a condition is polled, which bounds the compiler's work.
const mostObserved = 64

func (r *reading) add(o *reading) {
	vars := slices.Concat(r.vars, o.vars)
	slices.Sort(vars)
	r.vars = slices.Compact(vars)
	if r.world = r.world || o.world || len(r.vars) > mostObserved; r.world {
		r.vars = nil
	}
}

func readingOf(n *Node, known map[*Node]*reading) *reading {
	if known[n] != nil {
		return known[n]
	}
	r := &reading{world: n.Op.Kind == Data && n.Op.Traits&Pure == 0}
	for _, p := range n.Params {
		if p.Names == NamesVar {
			r.add(&reading{vars: []int{p.Index}})
		}
	}
	for _, in := range n.In {
		switch {
		case in.Source == Wire:
			r.add(readingOf(in.From, known))
		case in.Source == FromVar:
			r.add(&reading{vars: []int{in.Index}})
		case in.namesEntity():
			r.add(&reading{world: true})
		}
	}
	known[n] = r
	return r
}

// observe works out when an aborting condition must be tested again. One that
// aborts lower siblings also depends on its node's other conditions.
func (a *assembler) observe(t *task, known map[*Node]*reading) {
	if t.aborts = t.Params[0].Choice; t.aborts == 0 {
		return
	}
	var reads reading
	for i := t.top; i < t.body; i++ {
		if other := &a.tasks[i]; other == t || other.builtin == condition && t.aborts&abortLower != 0 {
			reads.add(readingOf(other.Node, known))
		}
	}
	t.polled = reads.world
	for _, v := range reads.vars {
		a.Vars[v].observers = append(a.Vars[v].observers, t.self)
	}
}
