package interp

import "pinwheel/internal/behavior/graph"

// ticksAllRows reports whether a group of a state ticks all its rows in each update.
func ticksAllRows(s *task, group graph.List) bool {
	return s.Params[paramEntryRun+int(group-graph.Entry)].Choice == 1
}

// finished reports whether a row has succeeded since it was last cleared. A
// group keeps no cursor besides this, so rows can be edited while it runs.
func (w *walker) finished(row int32) bool {
	return isFinished(w.flags[row], *w.tree(&w.tasks[row], treeLeaf))
}

func isFinished(flags uint8, leaf float64) bool {
	status := Status(flags & statusMask)
	return (status == Succeeded || status == Skipped) && leaf == 0
}

// runGroup gives a state's Entry or Active one update.
func (w *walker) runGroup(m, s *task, group graph.List) Status {
	result, rows := Succeeded, s.lists[group]
	if ticksAllRows(s, group) {
		for _, row := range rows {
			if w.finished(row) {
				continue
			}
			rowResult := w.stepTree(&w.tasks[row])
			if rowResult != Succeeded && result != Failed {
				result = rowResult
			}
		}
	} else {
		for row := w.nextRow(rows); row >= 0 && result == Succeeded; {
			result = w.stepTree(&w.tasks[row])
			if result != Succeeded {
				break
			}
			row = w.nextRow(rows)
			if row >= 0 && !immediate(m) {
				result = Running
			}
		}
	}
	if result == Failed {
		w.cancelRows(s)
	}
	return result
}

// nextRow is the row that is running, else the first unfinished one, else -1.
func (w *walker) nextRow(rows []int32) int32 {
	next := int32(-1)
	for _, row := range rows {
		if w.isRunning(&w.tasks[row]) {
			return row
		}
		if next < 0 && !w.finished(row) {
			next = row
		}
	}
	return next
}

func (w *walker) cancelRows(s *task) {
	for group := graph.Entry; group <= graph.Exit; group++ {
		for _, row := range s.lists[group] {
			w.cancelTree(row)
		}
	}
}

// runExit gives a state's Exit its one update.
func (w *walker) runExit(s *task) {
	w.outermost().exiting++
	stopped := false
	for _, row := range s.lists[graph.Exit] {
		if stopped {
			w.setStatus(w.tasks[row].body, Skipped)
		} else {
			stopped = w.stepTree(&w.tasks[row]) != Succeeded && !ticksAllRows(s, graph.Exit)
		}
	}
	w.cancelRows(s)
	w.outermost().exiting--
}
