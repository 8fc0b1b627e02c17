package compile

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/source"
)

// adopt resolves the root and every list. Nodes that are reached go first, so
// that a half-built one never takes a child from them.
func (c *compiler) adopt() {
	if root := c.root; root != nil {
		root.listed = true
		c.checkRoot(root)
	}
	for _, reached := range []bool{true, false} {
		for _, n := range c.nodes {
			if n.reached == reached && n.Op != nil {
				c.adoptLists(n)
			}
		}
	}
}

func (c *compiler) checkRoot(root *node) {
	if root.Op != nil && !root.Op.Fits(graph.Children) {
		c.errorf(root, root.scope.doc.Root.Pos, "", " is a %s, and the root must be a task", root.Op.Kind)
	}
}

func (c *compiler) adoptLists(n *node) {
	if inner := n.spliced; inner != nil {
		c.checkRoot(inner)
		c.own(n, inner, graph.Children)
	}
	for l := range graph.ListCount {
		for _, ref := range n.doc.Lists[l] {
			switch child := n.scope.nodes[ref.ID]; {
			case !n.Op.Has(l):
				c.errorf(n, ref.Pos, "", " cannot have %q", l)
			case child == nil:
				c.errorf(n, ref.Pos, "", " lists %q in its %s, and there is no such node%s", ref.ID, l, c.hint(ref.ID, n.scope.ids))
			case child.Op != nil && !child.Op.Fits(l):
				c.errorf(n, ref.Pos, "", " lists %q in its %s, where a %s (%s) does not belong%s", ref.ID, l, child.Op.Kind, child.Op.Name, adviceFor(child, l))
			case child.listed || child.Local == child.scope.doc.Root.ID:
				c.errorf(n, ref.Pos, "", " lists %q, which is already %s; a node has one role", ref.ID, child.role())
			case child.reached == n.reached:
				c.own(n, child, l)
			}
		}
	}
}

func adviceFor(child *node, l graph.List) string {
	switch {
	case l == graph.Decorators || l == graph.Services || l == graph.States || l == graph.Transitions:
	case child.is(vm.Gate):
		return "; put it on an edge from a Do"
	case child.is(vm.Data):
		return "; wire it to a Check"
	}
	return ""
}

func (c *compiler) own(owner, child *node, l graph.List) {
	child.listed, child.owner = true, owner
	owner.Lists[l] = append(owner.Lists[l], child.Node)
}

func (n *node) role() string {
	if n.owner == nil || n.owner.scope != n.scope {
		return "the root"
	}
	return `listed by "` + n.owner.Local + `"`
}

// choice is the text of a param that is one of a list.
func (n *node) choice(param string) string { return n.Params[n.Op.Params.Index(param)].Value.Text }

func (n *node) paramPos(param string) source.Pos { return posOf(n.doc.Param(param)) }

// checkTasks checks a task and all that it owns.
func (c *compiler) checkTasks(n *node, depth int) {
	if n == nil || n.Op == nil {
		return
	}
	if depth > MaxTaskDepth {
		c.errorf(n, n.Pos, "", " is nested deeper than the limit of %d tasks", MaxTaskDepth)
		return
	}
	if w := n.doc.Weight; w != nil {
		if n.Weight = w.Number; w.Number < 0 {
			c.errorf(n, w.Pos, "", " has a negative weight")
		}
	}
	switch n.Op.Name {
	case "Parallel":
		if len(n.doc.Lists[graph.Children]) != 2 {
			c.errorf(n, n.Pos, "", " needs exactly two children: main, then background")
		}
	case "StateMachine":
		if len(n.doc.Lists[graph.States]) == 0 {
			c.errorf(n, n.Pos, "", " needs at least one state")
		}
	case "Condition":
		c.checkAbort(n)
	case "Transition":
		c.checkTransition(n)
	}
	for l, list := range n.Lists {
		for _, child := range list {
			if l := graph.List(l); l == graph.Children || l >= graph.Entry && l <= graph.Exit {
				c.checkTasks(c.byID[child.ID], depth+1)
			} else {
				c.checkTasks(c.byID[child.ID], depth)
			}
		}
	}
}

func (c *compiler) checkAbort(n *node) {
	if abort := n.choice("abort"); n.owner != nil && (abort == "lower" || abort == "both") {
		if parent := n.owner.owner; parent == nil || parent.doc.Op != "Selector" {
			c.errorf(n, n.paramPos("abort"), "abort", " aborts lower siblings, so its node %q must be a child of a Selector", n.owner.Local)
		}
	}
}

func (c *compiler) checkTransition(n *node) {
	state, machine := n.owner, n.owner
	if state != nil && state.is(vm.State) {
		machine = state.owner
	}
	if machine == nil {
		return
	}
	to := &n.Params[n.Op.Params.Index("to")]
	if target := n.scope.nodes[to.Value.Text]; target != nil && target.owner == machine && target.is(vm.State) {
		to.From = target.Node
	} else if c.param(n, "to").Is(source.String) {
		c.errorf(n, n.paramPos("to"), "to", " leads to %q, which is not a state of %q%s", to.Value.Text, machine.Local,
			c.hint(to.Value.Text, func() []string { return localIDs(machine.Lists[graph.States]) }))
	}
	on := n.choice("on")
	switch {
	case on == "event" && n.choice("event") == "":
		c.errorf(n, n.paramPos("on"), "event", ` waits for an event, so it needs param "event"`)
	case on != "event" && n.choice("event") != "":
		c.warnf(n, n.paramPos("event"), "event", ` names an event, which counts only when "on" is "event"`)
	}
	if state == machine {
		return
	}
	switch repeats := state.choice("lifetime") == "repeat"; {
	case n.choice("mode") == "push" && to.From == state.Node:
		c.errorf(n, n.paramPos("to"), "to", " pushes %q onto itself; a state can only switch to itself", state.Local)
	case on == "finish" && repeats && len(state.doc.Lists[graph.Entry]) == 0:
		c.warnf(n, n.paramPos("on"), "on", ` can never fire: %q repeats, so it never finishes; try "iteration"`, state.Local)
	case on == "iteration" && !repeats:
		c.warnf(n, n.paramPos("on"), "on", ` can never fire: %q runs once, so it has no iterations; try "finish"`, state.Local)
	}
}

func localIDs(nodes []*vm.Node) []string {
	ids := make([]string, 0, len(nodes))
	for _, n := range nodes {
		ids = append(ids, n.Local)
	}
	return ids
}
