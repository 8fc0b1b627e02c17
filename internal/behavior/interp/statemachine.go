package interp

import (
	"slices"

	"pinwheel/internal/behavior/graph"
)

// The state of a StateMachine. The first three are task references.
const (
	machineCurrent = iota // the active state
	machineNext           // where a latched transition leads; none when the state leaves by when_done
	machineShown          // the state that the latest update belonged to
	machinePhase
	machineChecked // the clock when transitions were last checked
	machineDepth   // suspended states
	machineTicks
	machineResult // Resting if it ended with none
	machineStateSize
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

// The state of a State.
const (
	stateStage = iota
	stateResult
	stateResultAt // the frame
	statePasses
	stateDepth   // its place among the suspended states, from 1; 0 if it is not one
	stateEntered // the machine's tick in which it was last entered or resumed
	stateStateSize
)

// A stage is how far a state has come.
type stage uint8

const (
	stageEntry stage = iota
	stageActive
	stageBetweenPasses
	stageHolding // it has a result, and runs nothing
)

func (w *walker) phase(m *task) phase       { return phase(*w.state(m, machinePhase)) }
func (w *walker) setPhase(m *task, p phase) { *w.state(m, machinePhase) = float64(p) }
func (w *walker) stage(s *task) stage       { return stage(*w.state(s, stateStage)) }
func (w *walker) setStage(s *task, g stage) { *w.state(s, stateStage) = float64(g) }

// stateIn is the State that the kth number of a machine's state refers to, or nil.
func (w *walker) stateIn(m *task, k int) *task {
	if i := taskIndex(*w.state(m, k)); i >= 0 {
		return &w.tasks[i]
	}
	return nil
}

func immediate(m *task) bool { return m.Params[0].Choice == 1 }
func repeats(s *task) bool   { return s.Params[paramLifetime].Choice == 1 }

func (w *walker) tickMachine(m *task, first bool) Status {
	if first {
		*w.state(m, machineCurrent), *w.state(m, machineNext) = 0, taskRef(m.lists[graph.States][0])
		*w.state(m, machineChecked), *w.state(m, machineResult) = w.clock()-1, 0
		w.setPhase(m, machineEntering)
	}
	*w.state(m, machineTicks)++
	again := w.updateMachine(m)
	return w.finishTick(m, again)
}

// finishTick makes the further updates of immediate timing, and gives the machine's status.
func (w *walker) finishTick(m *task, again bool) Status {
	for again && immediate(m) && w.phase(m) != machineEnded {
		again = w.updateMachine(m)
	}
	if w.phase(m) != machineEnded {
		return Running
	}
	return Outcome(Status(*w.state(m, machineResult)) != Failed)
}

// updateMachine makes one update, and reports whether immediate timing goes on to another.
func (w *walker) updateMachine(m *task) (again bool) {
	switch p := w.phase(m); p {
	case machineExiting:
		w.runExit(w.stateIn(m, machineCurrent))
		w.leaveState(m)
		return true
	case machineEntering, machineResuming:
		s := w.stateIn(m, machineNext)
		if *w.state(s, stateEntered) == *w.state(m, machineTicks) {
			return false
		}
		*w.state(s, stateEntered) = *w.state(m, machineTicks)
		if p == machineEntering {
			w.activate(m, s)
		}
		*w.state(m, machineCurrent) = taskRef(s.self)
		*w.state(m, machineShown) = taskRef(s.self)
		*w.state(m, machineNext) = 0
		w.setPhase(m, machineUpdating)
	}
	return w.updateState(m, w.stateIn(m, machineCurrent))
}

// activate starts a state afresh.
func (w *walker) activate(m, s *task) {
	if depth := *w.state(s, stateDepth); depth > 0 {
		w.dropSuspended(m, depth)
	}
	w.resetState(s)
	w.markEntered(s)
}

// resetState puts a state before its Entry.
func (w *walker) resetState(s *task) {
	w.clearStatuses(s.self+1, s.end)
	w.setStage(s, stageEntry)
	*w.state(s, stateResult), *w.state(s, statePasses) = 0, 0
}

func (w *walker) clearStatuses(from, to int32) {
	for t := from; t < to; t++ {
		w.setStatus(t, Resting)
	}
}

// updateState moves one group of the active state on, then checks transitions.
func (w *walker) updateState(m, s *task) (again bool) {
	if w.stage(s) == stageEntry && len(s.lists[graph.Entry]) == 0 {
		w.setStage(s, stageActive)
	}
	if immediate(m) && w.stage(s) != stageEntry {
		latched := w.checkTransitions(m, s, Resting, Resting)
		if latched {
			return true
		}
	}
	var result, pass Status // the results that came in this update: any, and a repeat pass's
	switch w.stage(s) {
	case stageEntry:
		entryResult := w.runGroup(m, s, graph.Entry)
		switch entryResult {
		case Succeeded:
			w.setStage(s, stageActive)
			again = true
		case Failed:
			result = Failed
			w.setStage(s, stageHolding)
		}
	case stageActive, stageBetweenPasses:
		result = w.runActive(m, s)
		if w.stage(s) == stageBetweenPasses {
			pass = result
		}
	}
	if result != Resting {
		w.setResult(s, result)
	}
	held := Resting
	if w.stage(s) == stageHolding {
		held = Status(*w.state(s, stateResult))
	}
	latched := w.checkTransitions(m, s, held, pass)
	if latched {
		return true
	}
	if result != Resting && s.Params[paramWhenDone].Choice != whenDoneStay {
		w.beginExit(m, s)
		return true
	}
	return again
}

// runActive gives Resting until the group, or this pass of it, has a result.
func (w *walker) runActive(m, s *task) Status {
	if rows := s.lists[graph.Active]; w.stage(s) == stageBetweenPasses && len(rows) > 0 {
		w.clearStatuses(rows[0], w.tasks[rows[len(rows)-1]].end)
	}
	w.setStage(s, stageActive)
	result := w.runGroup(m, s, graph.Active)
	if result == Running {
		return Resting
	}
	*w.state(s, statePasses)++
	if repeats(s) {
		w.setStage(s, stageBetweenPasses)
	} else {
		w.setStage(s, stageHolding)
	}
	return result
}

func (w *walker) setResult(s *task, result Status) {
	*w.state(s, stateResult), *w.state(s, stateResultAt) = float64(result), float64(w.rt.frame)
	if event := resultEvent(result); s.Params[event].Handle != 0 {
		w.setNode(s.node)
		w.Defer(w.lane, float64(event))
	}
	if w.traced {
		w.recordStatus(w.lane, Result, s.Node, result)
	}
}

// resultEvent is the param of a State that names the event for a result.
func resultEvent(result Status) int {
	if result == Failed {
		return paramFailureEvent
	}
	return paramSuccessEvent
}

// beginExit stops a state's rows, and leaves it now or after its Exit.
func (w *walker) beginExit(m, s *task) {
	w.cancelRows(s)
	for _, row := range s.lists[graph.Exit] {
		w.setStatus(w.tasks[row].body, Deferred)
	}
	w.setPhase(m, machineExiting)
	if len(s.lists[graph.Exit]) == 0 {
		w.leaveState(m)
	}
}

// leaveState closes the active state, whose Exit has run, and sets what comes next.
func (w *walker) leaveState(m *task) {
	s := w.stateIn(m, machineCurrent)
	w.closeState(s)
	*w.state(m, machineCurrent) = 0
	finishes := s.Params[paramWhenDone].Choice == whenDoneFinish
	switch {
	case *w.state(m, machineNext) != 0:
		w.setPhase(m, machineEntering)
	case !finishes && *w.state(m, machineDepth) > 0:
		resumed := taskRef(w.popSuspended(m).self)
		*w.state(m, machineCurrent), *w.state(m, machineNext) = resumed, resumed
		w.setPhase(m, machineResuming)
	default:
		if finishes {
			results := [...]float64{*w.state(s, stateResult), float64(Succeeded), float64(Failed)}
			*w.state(m, machineResult) = results[s.Params[paramStateResult].Choice]
		}
		w.dropSuspended(m, 1)
		w.setPhase(m, machineEnded)
	}
}

func (w *walker) closeState(s *task) {
	if result := Status(*w.state(s, stateResult)); result != Resting {
		w.markLeft(s, result)
	} else {
		w.markLeft(s, Canceled)
	}
}

func (w *walker) popSuspended(m *task) (newest *task) {
	for _, i := range m.lists[graph.States] {
		if s := &w.tasks[i]; *w.state(s, stateDepth) == *w.state(m, machineDepth) {
			newest = s
		}
	}
	*w.state(newest, stateDepth) = 0
	*w.state(m, machineDepth)--
	return newest
}

// dropSuspended drops the suspended states from a depth on, newest first, with no Exit.
func (w *walker) dropSuspended(m *task, depth float64) {
	for *w.state(m, machineDepth) >= depth {
		s := w.popSuspended(m)
		w.cancelRows(s)
		w.closeState(s)
	}
}

func (w *walker) cancelMachine(m *task) {
	if s := w.stateIn(m, machineCurrent); s != nil {
		w.cancelRows(s)
		w.runExit(s)
		w.closeState(s)
	}
	w.dropSuspended(m, 1)
	*w.state(m, machineCurrent), *w.state(m, machineNext) = 0, 0
	w.setPhase(m, machineIdle)
}

// pruneMachine restarts the machine if a state that it is in has gone, and a state if a running row has.
func (w *walker) pruneMachine(reload *mapping, m *task) bool {
	next := w.stateIn(m, machineNext)
	for _, i := range m.lists[graph.States] {
		if s := &w.tasks[i]; (s == next || w.status(i) == Running) && !reload.survives(s) {
			return false
		}
	}
	for _, i := range m.lists[graph.States] {
		s := &w.tasks[i]
		for _, row := range slices.Concat(s.lists[graph.Entry], s.lists[graph.Active]) {
			kept := w.pruneTree(reload, &w.tasks[row])
			if !kept {
				w.cancelRows(s)
				w.resetState(s)
				break
			}
		}
	}
	return true
}

// resumeIfRepeating sets a state going again if it holds Active's result and is now to repeat.
func (w *walker) resumeIfRepeating(s *task) {
	if repeats(s) && w.stage(s) == stageHolding && *w.state(s, statePasses) > 0 {
		w.setStage(s, stageBetweenPasses)
	}
}
