package passes

import (
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
)

// markShared finds the nodes that one firing may reach more than once: those
// that several edges lead to, and data nodes that have several users or whose
// one user may run repeatedly, as a part of a formula may.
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
		for in := range n.Inputs() {
			if in.Source != ir.Wire {
				continue
			}
			from := in.From
			from.IsRead = true
			if from.Op.Kind != ops.Data {
				continue
			}
			uses[from.Index]++
			if from.Reader != nil { // a formula is worked out afresh each time that its pin is read
				from.Reused = uses[from.Index] > 1
			} else if uses[from.Index] > 1 || repeats[n.Index] || n.Reader != nil {
				from.Shared = true
			}
		}
	}
}

// markFaults finds the nodes that have a formula which can fault.
func markFaults(g *ir.Graph) {
	for _, n := range g.Nodes {
		if n.Reader != nil && (n.Op.Is(ops.MayFault) || !n.Op.Is(ops.Pure)) {
			n.Reader.FormulaMayFault = true
		}
	}
}
