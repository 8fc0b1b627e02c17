package vm

import "pinwheel/internal/behavior/graph"

// The words of a StateMachine. The first three are task references.
const (
	machineCurrent = iota // the active state
	machineNext           // where a latched transition leads; none when the state leaves by when_done
	machineShown          // the state that the latest update belonged to
	machinePhase
	machineChecked // the clock when transitions were last checked
	machineDepth   // suspended states
	machineTicks
	machineResult // Resting if it ended with none
	machineWords
)

// A phase is what a machine's next update will do.
type phase uint8

const (
	machineIdle phase = iota
	machineEntering
	machineResuming
	machineUpdating
	machineExiting
	machineEnded
)

// The words of a State.
const (
	stateStage = iota
	stateResult
	stateResultAt // the frame
	statePasses
	stateDepth   // its place among the suspended states, from 1; 0 if it is not one
	stateEntered // the machine's tick in which it was last entered or resumed
	stateWords
)

// A stage is how far a state has come.
type stage uint8

const (
	stageEntry stage = iota
	stageActive
	stageBetweenPasses
	stageHolding
)

func (w *walker) phase(m *task) phase       { return phase(*w.own(m, machinePhase)) }
func (w *walker) setPhase(m *task, p phase) { *w.own(m, machinePhase) = float64(p) }
func (w *walker) stage(s *task) stage       { return stage(*w.own(s, stateStage)) }
func (w *walker) setStage(s *task, g stage) { *w.own(s, stateStage) = float64(g) }
func (w *walker) stateIn(m *task, k int) *task {
	if i := referent(*w.own(m, k)); i >= 0 {
		return &w.tasks[i]
	}
	return nil
}

func immediate(m *task) bool { return m.Params[0].Choice == 1 }
func repeats(s *task) bool   { return s.Params[paramLifetime].Choice == 1 }

func (w *walker) tickMachine(m *task, first bool) Status {
	if first {
		*w.own(m, machineCurrent), *w.own(m, machineNext) = 0, reference(m.lists[graph.States][0])
		*w.own(m, machineChecked), *w.own(m, machineResult) = w.clock()-1, 0
		w.setPhase(m, machineEntering)
	}
	*w.own(m, machineTicks)++
	for w.update(m) && immediate(m) && w.phase(m) != machineEnded {
	}
	if w.phase(m) != machineEnded {
		return Running
	}
	return Outcome(Status(*w.own(m, machineResult)) != Failed)
}

// update makes one update, and reports whether immediate timing goes on to another.
func (w *walker) update(m *task) (again bool) {
	switch p := w.phase(m); p {
	case machineExiting:
		w.runExit(w.stateIn(m, machineCurrent))
		w.leave(m)
		return true
	case machineEntering, machineResuming:
		s := w.stateIn(m, machineNext)
		if *w.own(s, stateEntered) == *w.own(m, machineTicks) {
			return false
		}
		*w.own(s, stateEntered) = *w.own(m, machineTicks)
		if p == machineEntering {
			w.activate(m, s)
		}
		*w.own(m, machineCurrent), *w.own(m, machineShown), *w.own(m, machineNext) = reference(s.self), reference(s.self), 0
		w.setPhase(m, machineUpdating)
	}
	return w.advance(m, w.stateIn(m, machineCurrent))
}

// activate starts a state afresh.
func (w *walker) activate(m, s *task) {
	if depth := *w.own(s, stateDepth); depth > 0 {
		w.dropFrom(m, depth)
	}
	w.rewind(s)
	w.entered(s)
}

// rewind puts a state before its Entry.
func (w *walker) rewind(s *task) {
	w.clear(s.self+1, s.end)
	w.setStage(s, stageEntry)
	*w.own(s, stateResult), *w.own(s, statePasses) = 0, 0
}

func (w *walker) clear(from, to int32) {
	for t := from; t < to; t++ {
		w.setStatus(t, Resting)
	}
}

// advance moves one group of the active state on, then checks transitions.
func (w *walker) advance(m, s *task) (again bool) {
	if w.stage(s) == stageEntry && len(s.lists[graph.Entry]) == 0 {
		w.setStage(s, stageActive)
	}
	if immediate(m) && w.stage(s) != stageEntry && w.check(m, s, Resting, Resting) {
		return true
	}
	var gave, pass Status // the results that came in this update: any, and a repeat pass's
	switch w.stage(s) {
	case stageEntry:
		switch w.runGroup(m, s, graph.Entry) {
		case Succeeded:
			w.setStage(s, stageActive)
			again = true
		case Failed:
			gave = Failed
			w.setStage(s, stageHolding)
		}
	case stageActive, stageBetweenPasses:
		gave = w.runActive(m, s)
		if w.stage(s) == stageBetweenPasses {
			pass = gave
		}
	}
	if gave != Resting {
		w.giveResult(s, gave)
	}
	held := Resting
	if w.stage(s) == stageHolding {
		held = Status(*w.own(s, stateResult))
	}
	if w.check(m, s, held, pass) {
		return true
	}
	if gave != Resting && s.Params[paramWhenDone].Choice != whenDoneStay {
		w.handOff(m, s)
		return true
	}
	return again
}

// runActive gives Resting until the group, or this pass of it, has a result.
func (w *walker) runActive(m, s *task) Status {
	if rows := s.lists[graph.Active]; w.stage(s) == stageBetweenPasses && len(rows) > 0 {
		w.clear(rows[0], w.tasks[rows[len(rows)-1]].end)
	}
	w.setStage(s, stageActive)
	result := w.runGroup(m, s, graph.Active)
	if result == Running {
		return Resting
	}
	*w.own(s, statePasses)++
	if w.setStage(s, stageHolding); repeats(s) {
		w.setStage(s, stageBetweenPasses)
	}
	return result
}

func (w *walker) giveResult(s *task, result Status) {
	*w.own(s, stateResult), *w.own(s, stateResultAt) = float64(result), float64(w.rt.frame)
	if event := resultEvent(result); s.Params[event].Symbol != 0 {
		w.Node = s.Node
		w.Defer(w.lane, float64(event))
	}
	if w.observed {
		w.record(w.lane, Result, s.Node, graph.StringValue(result.String()))
	}
}

// resultEvent is the param of a State that names the event for a result.
func resultEvent(result Status) int {
	if result == Failed {
		return paramFailureEvent
	}
	return paramSuccessEvent
}

// check latches the first transition that holds. A finish transition is looked
// at only if held is a result, and an iteration one only if pass is.
func (w *walker) check(m, s *task, held, pass Status) bool {
	since := *w.own(m, machineChecked)
	*w.own(m, machineChecked) = w.clock()
	for _, owner := range [...]*task{m, s} {
		for _, i := range owner.lists[graph.Transitions] {
			t := &w.tasks[i]
			if (owner == s || t.Params[paramTo].From != s.Node) && w.due(t, since, held, pass) && w.test(t) {
				w.latch(m, s, t)
				return true
			}
		}
	}
	return false
}

func (w *walker) due(t *task, since float64, held, pass Status) bool {
	result := held
	switch t.Params[paramOn].Choice {
	case onContinuous:
		return true
	case onEvent:
		return *w.own(t, 0) > since
	case onIteration:
		result = pass
	}
	wanted := [...]Status{result, Succeeded, Failed}[t.Params[paramResult].Choice]
	return result != Resting && result == wanted
}

func (w *walker) latch(m, s, t *task) {
	const push = 1
	to := t.Params[paramTo].From
	w.noteCause(t)
	w.entered(t)
	w.left(t, Succeeded)
	w.record(w.lane, TransitionFired, t.Node, graph.StringValue(to.ID))
	*w.own(m, machineNext) = reference(to.task)
	if t.Params[paramMode].Choice != push {
		w.handOff(m, s)
		return
	}
	*w.own(m, machineDepth)++
	*w.own(s, stateDepth), *w.own(m, machineCurrent) = *w.own(m, machineDepth), 0
	w.setPhase(m, machineEntering)
}

// handOff stops a state's rows, and leaves it now or after its Exit.
func (w *walker) handOff(m, s *task) {
	w.cancelRows(s)
	for _, row := range s.lists[graph.Exit] {
		w.setStatus(w.tasks[row].body, Deferred)
	}
	if w.setPhase(m, machineExiting); len(s.lists[graph.Exit]) == 0 {
		w.leave(m)
	}
}

// leave closes the active state, whose Exit has run, and sets what comes next.
func (w *walker) leave(m *task) {
	s := w.stateIn(m, machineCurrent)
	w.close(s)
	*w.own(m, machineCurrent) = 0
	finishes := s.Params[paramWhenDone].Choice == whenDoneFinish
	switch {
	case *w.own(m, machineNext) != 0:
		w.setPhase(m, machineEntering)
	case !finishes && *w.own(m, machineDepth) > 0:
		resumed := reference(w.popSuspended(m).self)
		*w.own(m, machineCurrent), *w.own(m, machineNext) = resumed, resumed
		w.setPhase(m, machineResuming)
	default:
		if finishes {
			results := [...]float64{*w.own(s, stateResult), float64(Succeeded), float64(Failed)}
			*w.own(m, machineResult) = results[s.Params[paramStateResult].Choice]
		}
		w.dropFrom(m, 1)
		w.setPhase(m, machineEnded)
	}
}

func (w *walker) close(s *task) {
	if result := Status(*w.own(s, stateResult)); result != Resting {
		w.left(s, result)
	} else {
		w.left(s, Canceled)
	}
}

func (w *walker) popSuspended(m *task) (newest *task) {
	for _, i := range m.lists[graph.States] {
		if s := &w.tasks[i]; *w.own(s, stateDepth) == *w.own(m, machineDepth) {
			newest = s
		}
	}
	*w.own(newest, stateDepth) = 0
	*w.own(m, machineDepth)--
	return newest
}

// dropFrom drops the suspended states from a depth on, newest first, with no Exit.
func (w *walker) dropFrom(m *task, depth float64) {
	for *w.own(m, machineDepth) >= depth {
		s := w.popSuspended(m)
		w.cancelRows(s)
		w.close(s)
	}
}

func (w *walker) cancelMachine(m *task) {
	if s := w.stateIn(m, machineCurrent); s != nil {
		w.cancelRows(s)
		w.runExit(s)
		w.close(s)
	}
	w.dropFrom(m, 1)
	*w.own(m, machineCurrent), *w.own(m, machineNext) = 0, 0
	w.setPhase(m, machineIdle)
}

// noteCause keeps the operands that decided a transition, while its registers still hold them.
func (w *walker) noteCause(t *task) {
	decider := t.Node
	for (decider == t.Node || decider.Op.Name == "Not") && decider.In[0].Source == Wire {
		decider = decider.In[0].From
	}
	cause := w.group.program.causeColumn
	*w.word(cause + causeTransition), *w.word(cause + causeNode) = reference(t.self), float64(decider.index)
	for k := range min(2, len(decider.In)) {
		v := w.read(decider.In[k].operand, decider.In[k].Type, w.lane)
		*w.word(cause + causeOperands + 2*k), *w.word(cause + causeOperands + 2*k + 1) = v.X, v.Y
	}
}
