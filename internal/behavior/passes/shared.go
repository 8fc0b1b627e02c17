package passes

import (
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
)

// markShared finds the nodes that one firing may reach more than once: those
// that several edges lead to, and data nodes that have several users or whose
// one user may run repeatedly.
func markShared(g *ir.Graph) {
	uses := make([]int, len(g.Nodes))
	repeats := make([]bool, len(g.Nodes))
	var markRepeats func(n *ir.Node)
	markRepeats = func(n *ir.Node) {
		if repeats[n.Index] {
			return
		}
		repeats[n.Index] = true
		for next := range n.Successors() {
			markRepeats(next)
		}
	}
	for _, n := range g.Nodes {
		for next := range n.Successors() {
			uses[next.Index]++
			if uses[next.Index] > 1 {
				next.Shared = true
				markRepeats(next)
			}
		}
	}
	for _, n := range g.Nodes {
		for _, in := range n.In {
			if in.Source != ir.Wire || in.From.Op.Kind != ops.Data {
				continue
			}
			uses[in.From.Index]++
			if uses[in.From.Index] > 1 || repeats[n.Index] {
				in.From.Shared = true
			}
		}
	}
}
