package interp

import (
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

// estimateWork is about the most work that one entity's triggers and root can
// do in a phase. It only decides which groups run metered.
func (a *assembler) estimateWork() int {
	e := estimator{assembler: a, known: make([]int, len(a.Nodes))}
	total := 0
	for _, n := range a.Nodes {
		if n.Op.Kind == ops.Trigger || n.Op.Kind == ops.Data && n.Shared {
			total = addWork(total, e.work(n))
		}
	}
	if a.Root != nil {
		total = addWork(total, e.work(a.Root)*(1+smallBatchWork))
	}
	return total
}

func addWork(a, b int) int { return min(a+b, MaxFrameWork) }

type estimator struct {
	*assembler
	known []int // by node
}

func (e *estimator) work(from *ir.Node) int {
	if e.known[from.Index] > 0 {
		return e.known[from.Index]
	}
	n := e.nodeOf(from)
	work := 1 + n.Op.MaxWork + int(types.Truth(n.Apply != nil))*commandWork + int(types.Truth(n.IsTask()))*taskWork
	for in := range n.Inputs() {
		if in.Source == ir.Wire && in.From.Op.Kind == ops.Data && !in.From.Shared && !in.From.Reused {
			work = addWork(work, e.work(in.From))
		}
	}
	for next := range n.Successors() {
		work = addWork(work, e.work(next))
	}
	repeats := false
	for _, list := range n.Lists {
		for _, child := range list {
			work = addWork(work, e.work(child))
			repeats = repeats || e.nodeOf(child).control.beforeChild != nil
		}
	}
	if repeats {
		const usualPasses = 16
		work = min(work, MaxFrameWork/usualPasses) * usualPasses
	}
	e.known[from.Index] = work
	return work
}
