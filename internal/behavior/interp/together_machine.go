package interp

import "pinwheel/internal/behavior/graph"

func (w *walker) tickMachines(m *task, sel []Lane) {
	// A lane's place is its state and its stage there. It is -1 between states and in an Entry.
	const stages = int32(stageHolding) + 1
	var places [batchSize]int32
	phases, current := w.stateColumn(m, machinePhase), w.stateColumn(m, machineCurrent)
	for _, i := range sel {
		places[i] = -1
		if phases[i] != float64(machineUpdating) {
			continue
		}
		state := taskIndex(current[i])
		if at := stage(*w.group.cellAt(w.tasks[state].stateColumn+stateStage, w.firstRow+int(i))); at != stageEntry {
			places[i] = state*stages + int32(at)
		}
	}
	for len(sel) > 0 {
		place, same, others := takeAlike(w.Batch, &places, sel)
		if place >= 0 && len(same) >= minTogether {
			w.updateStates(m, &w.tasks[place/stages], stage(place%stages), same)
		} else {
			for _, lane := range same {
				w.results[lane] = w.point(lane).tickMachine(m, false)
			}
		}
		sel = others
	}
}

func (w *walker) updateStates(m, s *task, at stage, sel []Lane) {
	ticks := w.stateColumn(m, machineTicks)
	for _, i := range sel {
		ticks[i]++
	}
	if immediate(m) {
		sel = w.checkTransitionsTogether(m, s, sel, Resting, Resting)
	}
	if at == stageHolding {
		for len(sel) > 0 {
			held, same, others := takeAlike(w.Batch, w.stateColumn(s, stateResult), sel)
			w.checkTransitionsTogether(m, s, same, Status(held), Resting)
			sel = others
		}
		return
	}
	w.runActiveGroups(m, s, at, sel)
	for len(sel) > 0 {
		result, same, others := takeAlike(w.Batch, &w.results, sel)
		if result == Running {
			w.checkTransitionsTogether(m, s, same, Resting, Resting)
		} else {
			w.endPasses(m, s, same, result)
		}
		sel = others
	}
}

// endPasses finishes the update of lanes whose Active has just given one result.
func (w *walker) endPasses(m, s *task, sel []Lane, result Status) {
	if result == Failed {
		for _, lane := range sel {
			w.point(lane).cancelRows(s)
		}
	}
	next, held, pass := stageHolding, result, Resting
	if repeats(s) {
		next, held, pass = stageBetweenPasses, Resting, result
	}
	passes, stages := w.stateColumn(s, statePasses), w.stateColumn(s, stateStage)
	results, resultAt, frame := w.stateColumn(s, stateResult), w.stateColumn(s, stateResultAt), float64(w.rt.frame)
	for _, i := range sel {
		passes[i]++
		stages[i], results[i], resultAt[i] = float64(next), float64(result), frame
	}
	if s.Params[resultEvent(result)].Handle != 0 {
		for _, lane := range sel {
			w.point(lane).setResult(s, result)
		}
	}
	staying := w.checkTransitionsTogether(m, s, sel, held, pass)
	if s.Params[paramWhenDone].Choice != whenDoneStay {
		for _, lane := range staying {
			w.point(lane).beginExit(m, s)
			w.results[lane] = w.finishTick(m, true)
		}
	}
}

// runActiveGroups starts a new pass if the last has ended, and gives each lane's Active one update.
func (w *walker) runActiveGroups(m, s *task, at stage, sel []Lane) {
	rows, stages := s.lists[graph.Active], w.stateColumn(s, stateStage)
	isNewPass := at == stageBetweenPasses && len(rows) > 0
	if isNewPass {
		for t := rows[0]; t < w.tasks[rows[len(rows)-1]].end; t++ {
			flags := w.flagColumn(t)
			for _, i := range sel {
				flags.setStatus(i, Resting)
			}
		}
	}
	for _, i := range sel {
		stages[i] = float64(stageActive)
	}
	switch {
	case isNewPass && len(rows) == 1:
		w.stepTrees(&w.tasks[rows[0]], sel)
	case ticksAllRows(s, graph.Active) || len(rows) <= 1:
		w.stepAllRows(rows, sel)
	default:
		w.stepRowsInOrder(m, rows, sel)
	}
}

func (w *walker) stepAllRows(rows []int32, sel []Lane) {
	var results [batchSize]Status
	for _, i := range sel {
		results[i] = Succeeded
	}
	for _, row := range rows {
		top, flags := &w.tasks[row], w.flagColumn(row)
		leaves := w.treeColumn(top, treeLeaf)
		unfinished := w.filter(sel, func(i Lane) bool { return !isFinished(*flags.at(i), leaves[i]) })
		w.stepTrees(top, unfinished)
		for _, i := range unfinished {
			if w.results[i] != Succeeded && results[i] != Failed {
				results[i] = w.results[i]
			}
		}
	}
	for _, i := range sel {
		w.results[i] = results[i]
	}
}

func (w *walker) stepRowsInOrder(m *task, rows []int32, sel []Lane) {
	var next [batchSize]int32 // the row that each lane steps next, or -1 when it is done
	hasNext := func(i Lane) bool { return next[i] >= 0 }
	for _, lane := range sel {
		next[lane], w.results[lane] = w.point(lane).nextRow(rows), Succeeded
	}
	for sel = w.filter(sel, hasNext); len(sel) > 0; sel = w.filter(sel, hasNext) {
		row, same, _ := takeAlike(w.Batch, &next, sel)
		w.stepTrees(&w.tasks[row], same)
		for _, lane := range same {
			next[lane] = -1
			if w.results[lane] != Succeeded {
				continue
			}
			if after := w.point(lane).nextRow(rows); immediate(m) {
				next[lane] = after
			} else if after >= 0 {
				w.results[lane] = Running
			}
		}
	}
}

// checkTransitionsTogether finishes the tick of the lanes on which a transition latches. It gives the others.
func (w *walker) checkTransitionsTogether(m, s *task, sel []Lane, held, pass Status) []Lane {
	frame, idle, checked := float64(w.rt.frame), w.column(colIdle), w.stateColumn(m, machineChecked)
	for _, owner := range [...]*task{m, s} {
		for _, index := range owner.lists[graph.Transitions] {
			t, due := &w.tasks[index], sel
			switch {
			case len(sel) == 0:
				return nil
			case owner == m && t.Params[paramTo].From == s.Node:
				continue
			case waitsForSignal(t):
				signaledAt := w.stateColumn(t, 0)
				due = w.filter(sel, func(i Lane) bool { return signaledAt[i] > checked[i] })
			case !isDueAfter(t, held, pass):
				continue
			}
			holds := w.testTogether(t, due)
			for _, lane := range holds {
				checked[lane] = frame - idle[lane]
				w.point(lane).latch(m, s, t)
				w.results[lane] = w.finishTick(m, true)
			}
			sel = w.without(sel, holds)
		}
	}
	for _, i := range sel {
		checked[i], w.results[i] = frame-idle[i], Running
	}
	return sel
}
