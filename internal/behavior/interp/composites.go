package interp

import (
	"math"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
)

// inOrder is the control of a composite that goes on to its next child as long as each gives one result.
func inOrder(goOn Status) *control {
	return &control{
		enter: func(w *walker, t *task) move {
			if len(t.lists[graph.Children]) == 0 {
				return w.end(t, goOn)
			}
			return into(t.lists[graph.Children][0])
		},
		childEnded: func(w *walker, t, child *task, result Status) move {
			if child.sibling >= 0 && result == goOn {
				return into(child.sibling)
			}
			return w.end(t, result)
		},
	}
}

func sequenceOp() ops.Op {
	return ops.Op{
		Name: "Sequence", Kind: ops.Composite, Traits: ops.AlsoGate,
		Summary: "Runs its children in order until one fails. In a flow, passes control on.",
		Code:    Code{Run: func(*Batch) {}, control: inOrder(Succeeded)},
	}
}

func selectorOp() ops.Op {
	c := inOrder(Failed)
	c.abort = (*walker).abortForEarlierChild
	c.abortTogether = (*walker).abortForEarlierChildren
	c.wakeAt = (*walker).earlierChildrenWakeAt
	return ops.Op{
		Name: "Selector", Kind: ops.Composite, Traits: ops.ChildrenByPriority,
		Summary: "Tries its children in order until one succeeds.",
		Code:    Code{control: c},
	}
}

// abortForEarlierChild goes to the first child, before the running one, whose conditions have come true.
func (w *walker) abortForEarlierChild(top, selector *task, leaf int32) (move, bool) {
	for _, child := range selector.lists[graph.Children] {
		if w.tasks[child].end > leaf {
			break
		}
		preempts := w.testPreemption(&w.tasks[child])
		if preempts {
			w.cancelBelow(top, selector.self)
			return into(child), true
		}
	}
	return move{}, false
}

// earlierChildrenWakeAt is 0 if a condition that could abort the running child needs testing.
func (w *walker) earlierChildrenWakeAt(selector *task, leaf int32) float64 {
	for _, child := range selector.lists[graph.Children] {
		if w.tasks[child].end > leaf {
			break
		}
		for _, c := range w.tasks[child].conditions {
			if c.aborts&abortLower != 0 && w.needsTest(c) {
				return 0
			}
		}
	}
	return math.MaxFloat64
}

func randomSelectorOp() ops.Op {
	return ops.Op{
		Name: "RandomSelector", Kind: ops.Composite, Traits: ops.WeighsChildren, Params: ops.Pins{ops.Float("fail_weight").Or(0)},
		Summary: "Draws among its children, by weight, until one succeeds.",
		Code: Code{control: &control{
			enter: func(w *walker, t *task) move {
				for _, child := range t.lists[graph.Children] {
					w.flags[child] &^= flagTried
				}
				return w.drawChild(t)
			},
			childEnded: func(w *walker, t, _ *task, result Status) move {
				if result == Failed {
					return w.drawChild(t)
				}
				return w.end(t, result)
			},
		}},
	}
}

// drawChild picks one of a RandomSelector's untried children, or fails.
func (w *walker) drawChild(t *task) move {
	weight := func(child int32) float64 {
		if w.has(child, flagTried) {
			return 0
		}
		return w.group.program.CurrentNode(w.tasks[w.tasks[child].body].Node).Weight
	}
	total := 0.0
	for _, child := range t.lists[graph.Children] {
		total += weight(child)
	}
	if total <= 0 {
		return w.end(t, Failed)
	}
	failWeight := max(0, w.number(t.params[0]))
	rest := float64(w.Random(w.lane) * (total + failWeight))
	for _, child := range t.lists[graph.Children] {
		rest -= weight(child)
		if rest < 0 {
			w.flags[child] |= flagTried
			return into(child)
		}
	}
	return w.end(t, Failed)
}

func parallelOp() ops.Op {
	return ops.Op{
		Name: "Parallel", Kind: ops.Composite, State: 1, Params: ops.Pins{ops.Choice("finish", "immediate", "delayed")},
		Summary: "Runs a main child and a background child at once, and has main's result.",
		Check: func(n ops.Checker) {
			if n.Count(graph.Children) != 2 {
				n.Errorf("", " needs exactly two children: main, then background")
			}
		},
		Code: Code{control: &control{
			childTrees: true, positional: true, tick: (*walker).tickParallel,
			cancel: func(w *walker, t *task) {
				for _, child := range t.lists[graph.Children] {
					w.cancelTree(child)
				}
			},
			prune: func(w *walker, m *mapping, t *task) bool {
				for _, child := range t.lists[graph.Children] {
					top := &w.tasks[child]
					if !m.survives(&w.tasks[top.body]) {
						return false
					}
					kept := w.pruneTree(m, top)
					if !kept {
						return false
					}
				}
				return true
			},
		}},
	}
}

// tickParallel keeps main's result in the node's state while the background finishes.
func (w *walker) tickParallel(t *task, first bool) Status {
	const delayed = 1
	main, background := &w.tasks[t.lists[graph.Children][0]], &w.tasks[t.lists[graph.Children][1]]
	result := w.state(t, 0)
	if first || Status(*result) == Running {
		*result = float64(w.stepTree(main))
	}
	switch {
	case Status(*result) == Running:
		w.stepTree(background)
	case t.Params[0].Choice != delayed || !w.isRunning(background):
		w.cancelTree(background.self)
	default:
		backgroundResult := w.stepTree(background)
		if backgroundResult == Running {
			return Running
		}
	}
	return Status(*result)
}
