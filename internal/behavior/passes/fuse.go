package passes

import (
	"slices"

	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
)

// fuse applies the ops' fusions. A node takes part in at most one.
func fuse(g *ir.Graph) {
	// The trace shows the inputs of what decided a transition, so those must have values.
	decides := map[*ir.Node]bool{}
	for _, n := range g.Nodes {
		fuseSiblings(g, n)
		if n.Op.Kind == ops.Transition {
			decides[n.Decider()] = true
		}
	}
	for _, n := range g.Nodes {
		if len(n.In) == 0 || n.In[0].Scaled() || decides[n] {
			continue
		}
		if producer := soleProducer(&n.In[0]); producer != nil && producer.Op.Is(ops.Pure) {
			tryFusions(n, producer, false)
		}
	}
}

// fuseSiblings looks for two nodes that feed n from one source. The one on the
// earlier input does the work of both, since it runs first.
func fuseSiblings(g *ir.Graph, n *ir.Node) {
	for i := range n.In {
		first := soleProducer(&n.In[i])
		if first == nil || len(first.Op.Fusions) == 0 {
			continue
		}
		for k := i + 1; k < len(n.In); k++ {
			second := soleProducer(&n.In[k])
			if second != nil && n.In[i].AtStart == n.In[k].AtStart && haveSameInput(g, first, second) {
				tryFusions(first, second, true)
			}
		}
	}
}

// soleProducer is the data node that feeds an input and nothing else, or nil.
func soleProducer(in *ir.Input) *ir.Node {
	if in.Source != ir.Wire || in.From.Op.Kind != ops.Data || in.From.Shared || in.From.Reused || in.Lazy || in.From.FormulaMayFault {
		return nil
	}
	return in.From
}

func haveSameInput(g *ir.Graph, a, b *ir.Node) bool {
	if len(a.In) != 1 || len(b.In) != 1 {
		return false
	}
	x, y := g.CurrentInput(&a.In[0]), g.CurrentInput(&b.In[0])
	return x.Wired() && x.Source == y.Source && x.From == y.From && x.Index == y.Index && x.SameNumbers(y)
}

// FusesAlike reports whether a patch to a node's scale or offset leaves it the same partners for a fusion of siblings.
func FusesAlike(g, before *ir.Graph, n *ir.Node) bool {
	return !slices.ContainsFunc(g.Nodes, func(other *ir.Node) bool { return haveSameInput(g, n, other) != haveSameInput(before, n, other) })
}

func isOptimized(n *ir.Node) bool { return n.Folded != nil || n.Fused != nil || n.FusedInto != nil }

func tryFusions(n, other *ir.Node, siblings bool) {
	for i := range n.Op.Fusions {
		fusion := &n.Op.Fusions[i]
		if fusion.Siblings != siblings || fusion.With != other.Op.Name || isOptimized(n) || isOptimized(other) {
			continue
		}
		if code := fusion.Code(n, other); code != nil {
			n.Fused = &ir.Fused{Fusion: fusion, Other: other, Code: code}
			other.FusedInto = n
		}
	}
}
