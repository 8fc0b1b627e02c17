package passes

import (
	"slices"

	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

// foldConstants works out each pure node whose inputs are all constant.
func foldConstants(g *ir.Graph, evaluate Evaluator) {
	visited := make([]bool, len(g.Nodes))
	var fold func(n *ir.Node)
	fold = func(n *ir.Node) {
		if visited[n.Index] || !isFoldable(n) {
			return
		}
		visited[n.Index] = true
		var inputs []types.Value
		for k, in := range n.In {
			if in.Source == ir.Wire {
				fold(in.From)
			}
			value, constant := n.Input(k)
			if !constant {
				return
			}
			inputs = append(inputs, value)
		}
		if outputs, ok := evaluate(n, inputs); ok {
			n.Folded = outputs
		}
	}
	for _, n := range g.Nodes {
		fold(n)
	}
}

// isFoldable leaves out a pure node with no inputs, whose value belongs to
// the entity or the runtime, and one with a param that differs between entities.
func isFoldable(n *ir.Node) bool {
	varies := func(p ir.Param) bool { return p.Source == ir.Tunable || p.Wired() || p.Names == ops.NamesVar }
	return n.Op.Kind == ops.Data && n.Op.Is(ops.Pure) && len(n.In) > 0 && !slices.ContainsFunc(n.Params, varies)
}
