package interp

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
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
	if waitsForSignal(t) {
		return *w.state(t, 0) > since
	}
	return isDueAfter(t, held, pass)
}

func waitsForSignal(t *task) bool {
	on := t.Params[paramOn].Choice
	return on == onEvent || on == onDamaged || on == onDeath
}

// isDueAfter is isDue for a transition that waits for no signal.
func isDueAfter(t *task, held, pass Status) bool {
	result := held
	switch t.Params[paramOn].Choice {
	case onContinuous:
		return true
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
	if t.IsRead {
		w.copyLanes(t.out[keptValueOut], t.kept[keptPendingValue].operand, w.sel())
		w.copyLanes(t.out[keptSenderOut], t.kept[keptPendingSender].operand, w.sel())
		if w.traced {
			w.tracePins(t.node, w.lane, true)
		}
	}
	w.markEntered(t)
	w.markLeft(t, Succeeded)
	w.record(w.lane, TransitionFired, t.Node, types.StringValue(to.ID))
	w.enterNode(t.node, w.sel())
	w.leaveNode(w.sel())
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
	p := w.group.program
	decider := p.nodeOf(t.Decider())
	*w.cell(p.causeColumn + causeTransition) = taskRef(t.self)
	*w.cell(p.causeColumn + causeNode) = float64(decider.Index)
	for k := range min(2, len(decider.In)) {
		var v geom.Vec2
		switch in := &decider.In[k]; {
		case !in.Lazy:
			v = w.read(decider.in[k], w.lane)
		case in.Type == decider.Out[0].Type: // it may have been skipped, and if not, it is the result
			v = w.read(decider.out[0], w.lane)
		}
		column := p.causeColumn + causeOperands + 2*k
		*w.cell(column), *w.cell(column + 1) = v.X, v.Y
	}
}

// A Transition whose outputs are read keeps them, and also those of the first
// signal that has come since its machine last checked.
const (
	keptValueOut = iota
	keptSenderOut
	keptPendingValue
	keptPendingSender
)

// latchesTransitions reports whether a transition can wait on a channel other than OnEvent.
func latchesTransitions(on ops.Channel) bool { return on == ops.OnDamaged || on == ops.OnDeath }

func (p *Program) transitionsFor(s *Signal) []*node {
	switch {
	case latchesTransitions(s.On):
		return p.transitions[s.On]
	case s.On == ops.OnEvent && p.events[s.Name] != nil:
		return p.events[s.Name].transitions
	}
	return nil
}

func (a *assembler) layOutTransition(n *node) {
	switch n.Params[paramOn].Choice {
	case onEvent:
		l := a.listenersOf(n.Params[paramEvent].Handle)
		l.transitions = append(l.transitions, n)
	case onDamaged:
		a.transitions[ops.OnDamaged] = append(a.transitions[ops.OnDamaged], n)
	case onDeath:
		a.transitions[ops.OnDeath] = append(a.transitions[ops.OnDeath], n)
	}
	for k, pin := range n.Out {
		if n.IsRead {
			n.out[k] = a.keep(n, pin.Type)
		} else {
			n.out[k] = a.constant(pin.Type, types.Value{})
		}
	}
	for k := 0; n.IsRead && k < len(n.Out); k++ {
		a.keep(n, n.Out[k].Type)
	}
}

// pendingResults lets a transition's own cond test the signal that it is about to latch for.
func pendingResults(n *node) []operand {
	if !n.IsRead {
		return n.results
	}
	return []operand{n.kept[keptPendingValue].operand, n.kept[keptPendingSender].operand}
}

// noteSignal tells an instance's transitions, and its nested instances', that a signal has come.
func (rt *Runtime) noteSignal(in instance, s *Signal, clock float64) {
	arrival := clock
	if rt.ranRoots { // machines will see it in the next frame
		arrival++
	}
	for _, n := range in.program.transitionsFor(s) {
		if n.IsRead && !in.hasPendingSignal(n, arrival) {
			value := rt.EventValueAs(s, n.Out[0].Type)
			if s.On == ops.OnDeath {
				value = geom.Vec2{}
			}
			in.writeKept(n.kept[keptPendingValue], value)
			in.writeKept(n.kept[keptPendingSender], geom.V(float64(s.Other), 0))
		}
		*in.cell(n.stateColumn) = max(*in.cell(n.stateColumn), arrival)
	}
	for _, n := range in.program.dynamicSubtrees {
		if inner, ok := rt.nestedIn(in, n); ok {
			rt.noteSignal(inner, s, clock)
		}
	}
}

// hasPendingSignal reports whether a transition has had a signal that its machine will see when it next checks.
func (in instance) hasPendingSignal(n *node, arrival float64) bool {
	owner := n.Owner
	for owner.Op.Kind != ops.Machine {
		owner = owner.Owner
	}
	machine, last := in.program.nodeOf(owner), *in.cell(n.stateColumn)
	return last == arrival || in.status(machine.task) == Running && last > *in.cell(machine.stateColumn + machineChecked)
}
