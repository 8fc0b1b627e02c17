package interp

import "pinwheel/internal/behavior/graph"

func (w *walker) tickMachines(m *task, sel []Lane) {
	updating, others := splitEqual(w.Batch, w.stateColumn(m, machinePhase), float64(machineUpdating), sel)
	w.tickMachinesAlone(m, others)
	for current := w.stateColumn(m, machineCurrent); len(updating) > 0; {
		ref := current[updating[0]]
		s := &w.tasks[taskIndex(ref)]
		inState, rest := splitEqual(w.Batch, current, ref, updating)
		entering, active := splitEqual(w.Batch, w.stateColumn(s, stateStage), float64(stageEntry), inState)
		w.tickMachinesAlone(m, entering)
		if len(active) < minTogether {
			w.tickMachinesAlone(m, active)
		} else {
			w.updateStates(m, s, active)
		}
		updating = rest
	}
}

func (w *walker) tickMachinesAlone(m *task, sel []Lane) {
	for _, lane := range sel {
		w.results[lane] = w.point(lane).tickMachine(m, false)
	}
}

// updateStates takes lanes whose state is past its Entry.
func (w *walker) updateStates(m, s *task, sel []Lane) {
	ticks := w.stateColumn(m, machineTicks)
	for _, i := range sel {
		ticks[i]++
	}
	if immediate(m) {
		sel = w.checkTransitionsTogether(m, s, sel, Resting, Resting)
	}
	holding, active := splitEqual(w.Batch, w.stateColumn(s, stateStage), float64(stageHolding), sel)
	for results := w.stateColumn(s, stateResult); len(holding) > 0; {
		held := results[holding[0]]
		same, others := splitEqual(w.Batch, results, held, holding)
		w.checkTransitionsTogether(m, s, same, Status(held), Resting)
		holding = others
	}
	w.runActiveGroups(m, s, active)
	running, ended := splitEqual(w.Batch, &w.results, Running, active)
	failed, succeeded := splitEqual(w.Batch, &w.results, Failed, ended)
	w.checkTransitionsTogether(m, s, running, Resting, Resting)
	w.endPasses(m, s, failed, Failed)
	w.endPasses(m, s, succeeded, Succeeded)
}

// endPasses finishes the update of lanes whose Active has just given one result.
func (w *walker) endPasses(m, s *task, sel []Lane, result Status) {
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

// runActiveGroups starts a new pass where the last has ended, and gives each lane's Active one update.
func (w *walker) runActiveGroups(m, s *task, sel []Lane) {
	rows, stages := s.lists[graph.Active], w.stateColumn(s, stateStage)
	if len(rows) > 0 {
		between, _ := splitEqual(w.Batch, stages, float64(stageBetweenPasses), sel)
		for t := rows[0]; t < w.tasks[rows[len(rows)-1]].end && len(between) > 0; t++ {
			flags := w.flagColumn(t)
			for _, i := range between {
				flags.setStatus(i, Resting)
			}
		}
	}
	for _, i := range sel {
		stages[i] = float64(stageActive)
	}
	if together(s, graph.Active) || len(rows) <= 1 {
		w.stepAllRows(rows, sel)
	} else {
		w.stepRowsInOrder(m, rows, sel)
	}
	failed, _ := splitEqual(w.Batch, &w.results, Failed, sel)
	for _, lane := range failed {
		w.point(lane).cancelRows(s)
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
	var next Lanes
	for _, lane := range sel {
		next[lane], w.results[lane] = float64(w.point(lane).nextRow(rows)), Succeeded
	}
	_, sel = splitEqual(w.Batch, &next, -1, sel)
	for len(sel) > 0 {
		row := next[sel[0]]
		same, _ := splitEqual(w.Batch, &next, row, sel)
		w.stepTrees(&w.tasks[int(row)], same)
		for _, lane := range same {
			next[lane] = -1
			if w.results[lane] != Succeeded {
				continue
			}
			if after := w.point(lane).nextRow(rows); immediate(m) {
				next[lane] = float64(after)
			} else if after >= 0 {
				w.results[lane] = Running
			}
		}
		_, sel = splitEqual(w.Batch, &next, -1, sel)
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
			holds, _ := w.testTogether(t, due)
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
