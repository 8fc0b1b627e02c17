package interp

import (
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ir"
)

// A task is a node of a tree or a state machine, at its place in pre-order. A
// decorated node is a chain of tasks: its decorators, outermost first, then the
// node itself, which is the chain's body. The chain's first task is its top.
type task struct {
	*node
	control    *control // the node's, one load nearer
	self       int32
	parent     int32 // -1 at the root, and on an edge
	end        int32 // one past its last descendant
	top, body  int32
	sibling    int32 // on a top: the next child of the same owner, or -1
	list       graph.List
	treeTop    int32                           // the top of the tree that it is in
	treeColumn int                             // that tree's first column
	lists      [graph.ListCount][]int32        // the tops of what it owns
	directTick func(*Batch, Lane, bool) Status // its op's Tick, if no code feeds it after its start

	conditions  []*task // on a top: the chain's Conditions
	polled      bool    // a Condition that reads the world
	aborts      int     // a Condition's abort bits
	neverSleeps bool    // while it runs, a polled condition must be tested in every step
}

// A tree's columns. The root, each child of a Parallel, each row of a state and each task on an edge is a tree.
const (
	treeLeaf   = iota // the running task as a reference, or negated if it is yet to be entered
	treeAge           // steps taken: the clock of time limits and services, which stops in a suspended state
	treeWakeAt        // the age at which the running path must next be checked for aborts and services
	treeColumns
)

// A task reference in a column is the task's index plus one, so 0 is none.
func taskRef(index int32) float64 { return float64(index + 1) }
func taskIndex(ref float64) int32 { return int32(ref) - 1 }

// headsTree reports whether t is the body of a tree's top chain.
func (t *task) headsTree() bool { return t.self == t.body && t.top == t.treeTop && t.treeColumn != 0 }

// layOutTasks puts the root's tree first, and then the tasks on edges.
func (a *assembler) layOutTasks() {
	if a.Root != nil {
		a.layOutChain(a.Root, -1, graph.Children)
	}
	for _, n := range a.Nodes {
		if n.Waits {
			a.layOutChain(n, -1, graph.Children)
		}
	}
	for i := range a.tasks {
		if t := &a.tasks[i]; t.control.link != nil {
			t.control.link(a, t)
		}
	}
	a.findDependencies()
	a.findSleepless()
}

// layOutChain adds a node's chain and all that it owns, and gives the chain's top.
func (a *assembler) layOutChain(n *ir.Node, parent int32, list graph.List) int32 {
	top := int32(len(a.tasks))
	body := top + int32(len(n.Lists[graph.Decorators]))
	treeTop, treeColumn := top, 0
	switch {
	case !n.Op.Fits(graph.Children): // a state, a transition or a service is in no tree
	case parent < 0 || a.tasks[parent].control.childTrees:
		treeColumn = a.allocate(treeColumns)
	default:
		treeTop, treeColumn = a.tasks[parent].treeTop, a.tasks[parent].treeColumn
	}
	for _, member := range append(slices.Clone(n.Lists[graph.Decorators]), n) {
		link := a.nodeOf(member)
		link.task = int32(len(a.tasks))
		a.tasks = append(a.tasks, task{
			node: link, control: link.control, self: link.task, parent: parent, top: top, body: body,
			sibling: -1, list: list, treeTop: treeTop, treeColumn: treeColumn,
		})
		parent = link.task
	}
	for l := graph.Services; l < graph.ListCount; l++ {
		var owned []int32
		for i, child := range n.Lists[l] {
			owned = append(owned, a.layOutChain(child, body, l))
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
