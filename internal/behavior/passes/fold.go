package passes

import (
	"slices"

	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

// foldConstants works out each pure node whose inputs are all constant.
func foldConstants(g *ir.Graph, evaluate Evaluator) {
	eachFoldable(g, func(n *ir.Node) {
		outputs, ok := evaluate(n, constantInputs(g, n))
		if ok {
			n.Folded = outputs
		}
	})
}

// Refold evaluates again the nodes that depend on what a graph patches and its earlier version does not.
// It gives false if compiling would now fold other nodes, or if a folded node has another param.
func Refold(g, before *ir.Graph, evaluate Evaluator) bool {
	hasChanged := func(in *ir.Input) bool {
		return g.CurrentInput(in) != before.CurrentInput(in) || in.Source == ir.Wire && g.CurrentNode(in.From) != before.CurrentNode(in.From)
	}
	foldsAlike := true
	eachFoldable(g, func(n *ir.Node) {
		inputChanged := false
		for k := range n.In {
			inputChanged = inputChanged || hasChanged(&n.In[k])
		}
		for k := range n.Params {
			foldsAlike = foldsAlike && !hasChanged(&n.Params[k].Input)
		}
		if !inputChanged || !foldsAlike {
			return
		}
		outputs, ok := evaluate(n, constantInputs(g, n))
		foldsAlike = ok == (n.Folded != nil)
		if ok {
			g.PatchNode(n).Folded = outputs
		}
	})
	return foldsAlike
}

// eachFoldable visits the foldable nodes whose inputs are all constant, each after those that feed it.
func eachFoldable(g *ir.Graph, visit func(n *ir.Node)) {
	seen := make([]bool, len(g.Nodes))
	var walk func(n *ir.Node)
	walk = func(n *ir.Node) {
		if seen[n.Index] || !isFoldable(n) {
			return
		}
		seen[n.Index] = true
		for k := range n.In {
			if n.In[k].Source == ir.Wire {
				walk(n.In[k].From)
			}
			if !n.IsConstant(k) {
				return
			}
		}
		visit(n)
	}
	for _, n := range g.Nodes {
		walk(n)
	}
}

func constantInputs(g *ir.Graph, n *ir.Node) []types.Value {
	values := make([]types.Value, len(n.In))
	for k := range n.In {
		values[k] = g.ConstantValue(&n.In[k])
	}
	return values
}

// isFoldable leaves out a pure node with no inputs, whose value belongs to
// the entity or the runtime, and one with a param that differs between entities.
func isFoldable(n *ir.Node) bool {
	varies := func(p ir.Param) bool { return p.Source == ir.Tunable || p.Wired() || p.Names == ops.NamesVar }
	return n.Op.Kind == ops.Data && n.Op.Is(ops.Pure) && len(n.In) > 0 && !slices.ContainsFunc(n.Params, varies)
}
