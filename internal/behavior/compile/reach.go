package compile

import (
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
)

// usedNodes finds the nodes that the root and the triggers lead to, through lists and edges.
func (s *scope) usedNodes(root *node) map[*node]bool {
	targets := map[string][]string{}
	for _, e := range s.doc.Edges {
		targets[e.From.ID] = append(targets[e.From.ID], e.To.ID)
	}
	used := map[*node]bool{nil: true}
	var visit func(n *node)
	visit = func(n *node) {
		if used[n] {
			return
		}
		used[n] = true
		for _, list := range n.doc.Lists {
			for _, ref := range list {
				visit(s.nodes[ref.ID])
			}
		}
		for _, id := range targets[n.Local] {
			visit(s.nodes[id])
		}
	}
	visit(root)
	for _, n := range s.nodes {
		if n.is(ops.Trigger) {
			visit(n)
		}
	}
	return used
}

// markReached marks what the triggers and the root lead to, by any link.
func (c *compiler) markReached() {
	targets := make([][]*node, len(c.nodes))
	for _, e := range c.edges {
		if from := e.scope.nodes[e.From.ID]; from != nil {
			targets[from.ordinal] = append(targets[from.ordinal], e.scope.nodes[e.To.ID])
		}
	}
	var visit func(n *node)
	visit = func(n *node) {
		if n == nil || n.reached {
			return
		}
		n.reached = true
		visit(n.spliced)
		for _, next := range targets[n.ordinal] {
			visit(next)
		}
		for _, list := range n.doc.Lists {
			for _, ref := range list {
				visit(n.scope.nodes[ref.ID])
			}
		}
		for _, id := range n.readsFrom() {
			if from := n.scope.nodes[id]; from != nil && (from.Op == nil || from.Op.Kind == ops.Data) {
				visit(from)
			}
		}
	}
	visit(c.root)
	for _, n := range c.nodes {
		if n.is(ops.Trigger) {
			visit(n)
		}
	}
	for _, n := range c.nodes {
		if !n.reached {
			c.warnf(n, n.Pos, "", " never runs: nothing reaches it")
		}
	}
}

// readsFrom lists the ids that the node's wires and formulas name.
func (n *node) readsFrom() (ids []string) {
	for _, b := range n.doc.In {
		ids = append(ids, b.From)
	}
	for _, f := range n.formulas {
		for _, r := range f.References {
			if r.Names == typecheck.NamesNode {
				ids = append(ids, r.Name)
			}
		}
	}
	return ids
}
