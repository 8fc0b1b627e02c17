package interp

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

// The columns from causeColumn on: why the last transition latched.
const (
	causeTransition = iota // a task reference
	causeNode              // a node's index
	causeOperands          // its first two inputs, two numbers each
	causeColumns    = causeOperands + 4
)

func (a *assembler) layOutCause() {
	a.causeColumn = a.allocate(causeColumns)
	// An operand may be of any type.
	a.handleColumns = append(a.handleColumns, a.causeColumn+causeOperands, a.causeColumn+causeOperands+2)
}

// checkTransitions latches the first transition that holds, and reports whether
// one did. A finish transition is tested only if held is a result, and an
// iteration one only if pass is.
func (w *walker) checkTransitions(m, s *task, held, pass Status) bool {
	since := *w.state(m, machineChecked)
	*w.state(m, machineChecked) = w.clock()
	for _, owner := range [...]*task{m, s} {
		for _, i := range owner.lists[graph.Transitions] {
			t := &w.tasks[i]
			if owner == m && t.Params[paramTo].From == s.Node || !w.isDue(t, since, held, pass) {
				continue
			}
			holds := w.test(t)
			if holds {
				w.latch(m, s, t)
				return true
			}
		}
	}
	return false
}

// isDue reports whether what a transition's param "on" waits for has happened.
func (w *walker) isDue(t *task, since float64, held, pass Status) bool {
	result := held
	switch t.Params[paramOn].Choice {
	case onContinuous:
		return true
	case onEvent:
		return *w.state(t, 0) > since
	case onIteration:
		result = pass
	}
	wanted := [...]Status{result, Succeeded, Failed}[t.Params[paramResult].Choice]
	return result != Resting && result == wanted
}

// latch commits the machine to a transition. Later updates carry it out.
func (w *walker) latch(m, s, t *task) {
	const push = 1
	to := t.Params[paramTo].From
	w.saveCause(t)
	w.markEntered(t)
	w.markLeft(t, Succeeded)
	w.record(w.lane, TransitionFired, t.Node, types.StringValue(to.ID))
	*w.state(m, machineNext) = taskRef(w.group.program.nodeOf(to).task)
	if t.Params[paramMode].Choice != push {
		w.beginExit(m, s)
		return
	}
	*w.state(m, machineDepth)++
	*w.state(s, stateDepth), *w.state(m, machineCurrent) = *w.state(m, machineDepth), 0
	w.setPhase(m, machineEntering)
}

// saveCause keeps the operands that decided a transition, while its registers still hold them.
func (w *walker) saveCause(t *task) {
	p, decider := w.group.program, t.Node
	for (decider == t.Node || decider.Op.Is(ops.Negates)) && decider.In[0].Source == ir.Wire {
		decider = decider.In[0].From
	}
	*w.cell(p.causeColumn + causeTransition), *w.cell(p.causeColumn + causeNode) = taskRef(t.self), float64(decider.Index)
	for k := range min(2, len(decider.In)) {
		v := w.read(p.nodeOf(decider).in[k], w.lane)
		column := p.causeColumn + causeOperands + 2*k
		*w.cell(column), *w.cell(column + 1) = v.X, v.Y
	}
}

// noteEvent tells an instance's event transitions, and its nested instances', that an event has come.
func (rt *Runtime) noteEvent(in instance, s *Signal, clock float64) {
	if l := in.program.events[s.Name]; l != nil {
		for _, t := range l.transitions {
			*in.cell(t.stateColumn) = clock
		}
	}
	for _, n := range in.program.dynamicSubtrees {
		if inner, ok := rt.nestedIn(in, n); ok {
			rt.noteEvent(inner, s, clock)
		}
	}
}
