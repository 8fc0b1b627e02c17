package compile

import (
	"slices"

	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
)

// A nodePair is up to two of the nodes in a set, which is enough to tell one from many.
type nodePair [2]*node

func (p *nodePair) add(others nodePair) {
	for _, n := range others {
		switch {
		case p[0] == nil:
			p[0] = n
		case n != nil && n != p[0]:
			p[1] = n
		}
	}
}

// arrivals is what is known of the ways in which control can reach a node.
type arrivals struct {
	flows       nodePair // the triggers, Services and Dos whose firings run it
	triggers    nodePair // the same, but a tree on an edge belongs to the firing that started it
	inEdgeTree  bool
	outsideLoop bool // some way is through no loop's body
	repeated    bool // some way is not once, from OnSpawn
}

// checkFirings follows control from each trigger and task. Each node in control comes after all that it leads to.
func (c *compiler) checkFirings(control, data []*node) {
	for _, n := range control {
		n.MayWait = n.Waits || slices.ContainsFunc(n.targets(), func(next *node) bool { return next.MayWait })
	}
	reads := c.triggersRead(data)
	all := make([]arrivals, len(c.nodes))
	for _, n := range slices.Backward(control) {
		a := all[n.ordinal]
		if n.startsFlow() {
			a.flows, a.outsideLoop, a.repeated = nodePair{n}, true, !n.is(ops.Trigger) || n.Op.On != ops.OnSpawn
			if !a.inEdgeTree {
				a.triggers = a.flows
			}
		}
		c.checkArrivals(n, a)
		c.checkReads(n, a.triggers, reads[n.ordinal])
		for port, targets := range n.next {
			isBody := n.Op.Is(ops.Loops) && port == 0
			bodyWaits := isBody && slices.ContainsFunc(targets, func(next *node) bool { return next.MayWait })
			for _, next := range targets {
				to := all[next.ordinal]
				to.flows.add(a.flows)
				to.triggers.add(a.triggers)
				to.outsideLoop = to.outsideLoop || a.outsideLoop && !isBody
				// A node that two edges lead to may be visited before a wait, and again after it.
				to.repeated = to.repeated || a.repeated || bodyWaits || all[next.ordinal].flows[0] != nil && a.flows[0].MayWait
				all[next.ordinal] = to
			}
		}
		if n.Waits || a.inEdgeTree {
			for _, child := range n.owned {
				all[child.ordinal] = arrivals{triggers: a.triggers, inEdgeTree: true}
			}
		}
	}
}

func (c *compiler) checkArrivals(n *node, a arrivals) {
	flow := a.flows[0]
	switch {
	case flow == nil: // a data node, or one that only a faulty edge leads to
	case n.Waits && a.flows[1] != nil:
		c.errorf(n, n.Pos, "", " waits, so it belongs to one flow, and both %q and %q reach it; give each a copy", flow.Local, a.flows[1].Local)
	case n.Waits && flow.is(ops.Service):
		c.errorf(n, n.Pos, "", " takes time, and the flow of the service %q must end at once", flow.Local)
	case n.Waits && flow.is(ops.Trigger) && flow.Op.On == ops.OnDespawn:
		c.errorf(n, n.Pos, "", " takes time, and the entity is gone once %q has fired", flow.Local)
	case n.Waits:
		n.Flow = flow.Node
	case n.Op.Is(ops.EndsLoop) && a.outsideLoop:
		c.errorf(n, n.Pos, "", " can be reached outside a loop; lead to it only from the body of a ForEach")
	case n.Op.Is(ops.CountsVisits) && !a.repeated:
		c.noteChecked(n, &n.In[0])
		if seconds := n.In[0]; seconds.Source == ir.Literal && seconds.Value.X > 0 {
			c.warnf(n, n.Pos, "", " can never pass, since OnSpawn visits it only once; to go on later, use a Wait")
		}
	}
}

// triggersRead finds, for each node, the triggers whose outputs it reads through data nodes.
func (c *compiler) triggersRead(data []*node) []nodePair {
	reads := make([]nodePair, len(c.nodes))
	for _, n := range data {
		var triggers nodePair
		for _, from := range n.sources {
			if from.is(ops.Trigger) {
				triggers.add(nodePair{from})
			} else {
				triggers.add(reads[from.ordinal])
			}
		}
		reads[n.ordinal] = triggers
	}
	return reads
}

// checkReads checks that a trigger's outputs are read only in its own firing.
func (c *compiler) checkReads(n *node, firedBy, reads nodePair) {
	for _, trigger := range reads {
		for _, other := range firedBy {
			if trigger == nil || other == nil || other == trigger {
				continue
			}
			where := `"` + other.Local + `" reaches it`
			if other == n {
				where = "it runs in a tree or a state"
			}
			c.errorf(n, n.Pos, "", " reads an output of trigger %q, which has a value only while it fires, and %s; pass the value through a var", trigger.Local, where)
			return
		}
	}
}
