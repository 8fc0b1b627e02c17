package compile

import (
	"slices"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/source"
)

func (c *compiler) resolveEdges() {
	for _, e := range c.edges {
		from, to := e.scope.nodes[e.From.ID], e.scope.nodes[e.To.ID]
		switch {
		case from == nil:
			c.fileErrorf(e.scope, e.From.Pos, "an edge leaves %q, and there is no such node%s", e.From.ID, c.hint(e.From.ID, e.scope.ids))
		case to == nil:
			c.errorf(from, e.To.Pos, "", " has an edge to %q, and there is no such node%s", e.To.ID, c.hint(e.To.ID, e.scope.ids))
		case from.Op != nil && to.Op != nil:
			c.resolveEdge(e.Edge, from, to)
		}
	}
}

func (c *compiler) resolveEdge(e graph.Edge, from, to *node) {
	ports := from.Op.Ports(from.Listed)
	port := slices.Index(ports, e.Port())
	refuse := func(why string) {
		if from.reached {
			c.errorf(to, e.To.Pos, "", " %s", why)
		} else {
			c.errorf(from, e.To.Pos, "", " leads to %q, which %s", to.Local, why)
		}
	}
	switch {
	case len(ports) == 0 && from.is(ops.Data):
		c.errorf(from, e.From.Pos, "", " only gives data, so no edge can leave it; wire its output to a pin")
	case len(ports) == 0 && from.Listed:
		c.errorf(from, e.From.Pos, "", " is %s, so no edge can leave it; a Do runs a flow from a tree or a state", from.role())
	case len(ports) == 0:
		c.errorf(from, e.From.Pos, "", " has no control port, so no edge can leave it")
	case port < 0:
		c.errorf(from, e.Pos, "", " has no control port %q%s", e.Port(), source.HintOrList(e.Port(), ports))
	case to.is(ops.Data):
		refuse("only gives data, so it is never on an edge; wire its output to a pin")
	case to.is(ops.Trigger) || to.is(ops.Service):
		refuse("starts a flow, so no edge can lead to it")
	case to.Op.Is(ops.RunsFlow):
		refuse("runs a flow from a tree or a state, so it cannot sit on an edge; lead the edge to what it would run")
	case !to.Op.FitsEdge():
		refuse("cannot sit on an edge; it belongs to a task or a state")
	case to.Listed && to.reached == from.reached:
		refuse("is on an edge and also " + to.role() + "; a node has one role")
	case to.reached == from.reached:
		if from.next == nil {
			from.next, from.Next = make([][]*node, len(ports)), make([][]*ir.Node, len(ports))
		}
		from.next[port] = append(from.next[port], to)
		from.Next[port] = append(from.Next[port], to.Node)
		to.Waits = to.Op.WaitsOnEdge(to.doc)
		if !to.Waits && slices.ContainsFunc(to.doc.Lists[:], func(list []graph.Ref) bool { return len(list) > 0 }) {
			refuse("is on an edge, so it cannot list children, decorators or services")
		}
	}
}

func (n *node) targets() []*node { return slices.Concat(n.next...) }

// controlled lists the nodes that control can go to from n, by edges and by lists.
func (n *node) controlled() []*node {
	if !n.reached { // lists that nothing reaches may go round in a circle, harmlessly
		return n.targets()
	}
	return append(n.targets(), n.owned...)
}

func (c *compiler) checkFlows() {
	control, controlOK := c.sortByLinks((*node).controlled, " is in a cycle of edges: ")
	data, dataOK := c.sortByLinks(func(n *node) []*node { return n.sources }, " is in a cycle of data wires: ")
	if controlOK && dataOK {
		c.checkRuns(control)
		c.checkFirings(control, data)
		c.checkSetup()
	}
}

// sortByLinks lists each reached node after all that it links to, and reports every
// cycle. It gives false if a reached node is in one.
func (c *compiler) sortByLinks(links func(*node) []*node, complaint string) (order []*node, ok bool) {
	const open, done = 1, 2
	marks := make([]int8, len(c.nodes))
	var path []*node
	var visit func(n *node)
	ok = true
	visit = func(n *node) {
		switch marks[n.ordinal] {
		case open:
			if len(c.problems) < maxHints || ok && n.reached {
				c.errorf(n, n.Pos, "", "%s%s", complaint, describeCycle(path[slices.Index(path, n):]))
			}
			ok = ok && !n.reached
		case 0:
			marks[n.ordinal] = open
			path = append(path, n)
			for _, next := range links(n) {
				visit(next)
			}
			marks[n.ordinal] = done
			path = path[:len(path)-1]
			if n.reached {
				order = append(order, n)
			}
		}
	}
	for _, n := range c.nodes {
		visit(n)
	}
	return order, ok
}

func describeCycle(cycle []*node) string {
	const shown = 12
	var ids []string
	for _, n := range cycle[:min(len(cycle), shown)] {
		ids = append(ids, n.Local)
	}
	if len(cycle) > shown {
		ids = append(ids, "...")
	}
	return strings.Join(append(ids, cycle[0].Local), " → ")
}

// startsFlow reports whether a node's edges are a firing of their own.
func (n *node) startsFlow() bool { return n.is(ops.Trigger) || n.Listed }

// checkRuns bounds the work of one firing, which joins can make exponential.
func (c *compiler) checkRuns(order []*node) {
	runs := make([]int, len(c.nodes))
	for _, n := range order {
		runs[n.ordinal] = 1
		for _, port := range n.next {
			sum := 0
			for _, next := range port {
				sum = min(sum+runs[next.ordinal], maxRuns)
			}
			runs[n.ordinal] = max(runs[n.ordinal], 1+sum)
		}
		if runs[n.ordinal] > maxRuns && n.startsFlow() {
			c.errorf(n, n.Pos, "", " could run more nodes in one firing than the limit of 1,000,000: a node runs once for each edge that leads to it")
		}
	}
}

// checkSetup warns of setup that would run in every frame.
func (c *compiler) checkSetup() {
	seen := make([]bool, len(c.nodes))
	var visit func(n *node)
	visit = func(n *node) {
		if seen[n.ordinal] || n.Op.Is(ops.PassesOnce) || n.Waits {
			return
		}
		seen[n.ordinal] = true
		if n.Op.Is(ops.SetsUp) {
			c.warnf(n, n.Pos, "", " is setup, and OnTick runs it in every frame; use OnSpawn, or put a Once before it")
		}
		for _, next := range n.targets() {
			visit(next)
		}
	}
	for _, n := range c.nodes {
		if n.is(ops.Trigger) && n.Op.On == ops.OnTick {
			visit(n)
		}
	}
}
