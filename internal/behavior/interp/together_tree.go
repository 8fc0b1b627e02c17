package interp

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
)

// Lanes that are at one place in a tree or a machine are stepped together. Each method
// here and in together_machine.go does for a selection what its singular namesake
// does for one lane, and leaves each lane's result in walker.results. Only the common
// course is written twice: a lane that aborts, ends or changes state goes on alone.
//
// TestSteppingTogetherChangesNothing holds the two forms to the same state and the same work.

// Fewer lanes than this are quicker one at a time.
const minTogether = 6

// mayStepTogether reports whether nothing can tell in which order the batch's lanes run.
func (w *walker) mayStepTogether(sel []Lane) bool {
	return len(sel) >= minTogether && !w.traced && !w.meter.metered && !w.group.program.oneCore
}

func (w *walker) stateColumn(t *task, k int) *Lanes { return w.column(t.stateColumn + k) }
func (w *walker) treeColumn(t *task, k int) *Lanes  { return w.column(t.treeColumn + k) }

// A flagColumn is one task's flag byte on each lane.
type flagColumn struct {
	bytes  []uint8
	stride int
}

func (w *walker) flagColumn(t int32) flagColumn {
	stride := w.group.program.flagBytes
	return flagColumn{w.group.flagBytes[w.firstRow*stride+int(t):], stride}
}

func (c flagColumn) at(i Lane) *uint8           { return &c.bytes[int(i)*c.stride] }
func (c flagColumn) setStatus(i Lane, s Status) { *c.at(i) = *c.at(i)&^statusMask | uint8(s) }

func (w *walker) stepRootsTogether(root *task, sel []Lane) {
	w.point(sel[0])
	clear(w.starts[:])
	if w.tasks[root.body].Op.Kind == ops.Machine { // stepRoot knows whether one that is not running may start
		leaves := w.treeColumn(root, treeLeaf)
		stopped := w.filter(sel, func(i Lane) bool { return leaves[i] == 0 })
		for _, lane := range stopped {
			w.point(lane).stepRoot(root)
		}
		sel = w.without(sel, stopped)
	}
	w.stepTrees(root, sel)
	for _, lane := range sel {
		if result := w.results[lane]; result != Running {
			w.point(lane).completeRoot(result)
		}
	}
}

func (w *walker) stepTrees(top *task, sel []Lane) {
	selections, leaves := w.selectionCount, w.treeColumn(top, treeLeaf)
	isLoneLeaf := top.self == top.body && top.control.enter == nil && len(top.lists[graph.Services]) == 0
	for len(sel) > 0 {
		leaf, same, others := takeAlike(w.Batch, leaves, sel)
		switch {
		case len(same) >= minTogether && leaf > 0:
			w.continueTrees(top, &w.tasks[taskIndex(leaf)], same)
		case len(same) >= minTogether && leaf == 0 && isLoneLeaf:
			w.startLeaves(top, same)
		default:
			w.stepTreesAlone(top, same)
		}
		sel = others
	}
	w.selectionCount = selections
}

func (w *walker) stepTreesAlone(top *task, sel []Lane) {
	for _, lane := range sel {
		w.results[lane] = w.point(lane).stepTree(top)
	}
}

// continueTrees steps trees in which one leaf is running.
func (w *walker) continueTrees(top, leaf *task, sel []Lane) {
	ages, wakeAt := w.treeColumn(top, treeAge), w.treeColumn(top, treeWakeAt)
	awake := w.pushSelection()[:0]
	for _, i := range sel {
		ages[i]++
		if ages[i] >= wakeAt[i] {
			awake = append(awake, i)
		}
	}
	if len(awake) > 0 {
		aborted := w.checkRunningPaths(top, leaf, awake)
		sel, awake = w.without(sel, aborted), w.without(awake, aborted)
	}
	w.tickLeaves(leaf, false, sel)
	for _, lane := range awake {
		switch {
		case w.results[lane] != Running:
		case leaf.neverSleeps:
			wakeAt[lane] = 0
		default:
			w.point(lane).scheduleWake(top, leaf)
		}
	}
	for _, lane := range sel {
		if result := w.results[lane]; result != Running {
			w.point(lane)
			w.results[lane] = w.walk(top, w.end(leaf, result))
		}
	}
}

// startLeaves starts trees that consist of one leaf.
func (w *walker) startLeaves(t *task, sel []Lane) {
	outOfStarts := w.filter(sel, func(i Lane) bool { return w.starts[i] >= MaxStarts })
	w.stepTreesAlone(t, outOfStarts)
	sel = w.without(sel, outOfStarts)

	ages, flags := w.treeColumn(t, treeAge), w.flagColumn(t.self)
	frame, idle, busyAt, busy := float64(w.rt.frame), w.column(colIdle), w.column(colBusyAt), w.column(colBusy)
	for _, i := range sel {
		ages[i]++
		w.starts[i]++
		flags.setStatus(i, Running)
		if now := frame - idle[i]; busyAt[i] != now {
			busyAt[i], busy[i] = now, 0
		}
		busy[i]++
	}
	w.visits += len(sel)
	w.meter.work += len(sel) * taskWork

	w.tickLeaves(t, true, sel)
	for _, i := range sel {
		switch result := w.results[i]; result {
		case Succeeded, Failed:
			flags.setStatus(i, result)
			busy[i]++
		case Running:
			w.point(i).walk(t, move{t.self, Running})
		default:
			w.results[i] = w.point(i).end(t, result).result
		}
	}
}

func (w *walker) tickLeaves(t *task, first bool, sel []Lane) {
	switch {
	case t.control.tickTogether != nil && !first:
		t.control.tickTogether(w, t, sel)
	case t.control.tick != nil:
		for _, lane := range sel {
			w.results[lane] = t.control.tick(w.point(lane), t, first)
		}
	default:
		faulted := w.evaluateInputsTogether(t, first, sel)
		for _, lane := range faulted {
			w.results[lane] = Failed
			if !first {
				w.point(lane).cancelLeaf(t)
			}
		}
		w.runLeaves(t, first, w.without(sel, faulted))
	}
}

// runLeaves runs the code of a task's op.
func (w *walker) runLeaves(t *task, first bool, sel []Lane) {
	w.setNode(t.node)
	if t.Tick != nil {
		for _, lane := range sel {
			w.lane = lane
			w.Sel = w.sel()
			w.results[lane] = w.takeMark(t.Tick(w.Batch, lane, first))
		}
		return
	}
	if len(sel) > 0 {
		w.Sel = sel
		t.Run(w.Batch)
	}
	for _, i := range sel {
		w.results[i] = Succeeded
		if mark := w.marks[i]; mark != Resting {
			w.results[i], w.marks[i] = mark, Resting
		}
	}
	w.marked = false
}

// evaluateInputsTogether gives the lanes that faulted.
func (w *walker) evaluateInputsTogether(t *task, first bool, sel []Lane) (faulted []Lane) {
	code := t.tickInputs
	if first {
		code = t.inputs
	}
	if code.from == code.to || len(sel) == 0 {
		return nil
	}
	// Each lane is charged what it would be alone, so that no budget depends on the size of batches.
	m := w.meter
	m.overhead, m.laneOverhead = 0, smallBatchWork
	w.beginFiring(sel)
	w.run(code.from, code.to, sel)
	if w.exitCount > 0 {
		faulted = w.filter(sel, func(i Lane) bool { return w.exits[i] != noExit })
	}
	w.endFiring(sel)
	m.overhead, m.laneOverhead = smallBatchWork, 0
	return faulted
}

// testTogether gives the lanes on which a Condition or a Transition holds.
func (w *walker) testTogether(t *task, sel []Lane) []Lane {
	faulted := w.evaluateInputsTogether(t, true, sel)
	answers, flags, tested, ref := w.lanes(t.in[0]), w.flagColumn(t.self), w.column(colTested), taskRef(t.self)
	holds := w.filter(w.without(sel, faulted), func(i Lane) bool { return answers[i] != 0 })
	for _, i := range sel {
		*flags.at(i) = *flags.at(i)&^flagAnswer | flagUpToDate | flagTested
		tested[i] = ref
	}
	for _, i := range holds {
		*flags.at(i) |= flagAnswer
	}
	w.visits += len(sel)
	return holds
}

// checkRunningPaths gives the lanes that aborted. Those have finished their step.
func (w *walker) checkRunningPaths(top, leaf *task, sel []Lane) (aborted []Lane) {
	base, running := len(w.path), sel
	for t := leaf.self; t >= top.self; t = w.tasks[t].parent {
		w.path = append(w.path, t)
	}
	depth := len(w.path)
	for i := depth - 1; i >= base; i-- {
		w.visits += len(running)
		switch t := &w.tasks[w.path[i]]; {
		case t.control.abortTogether != nil:
			running = t.control.abortTogether(w, top, t, leaf.self, running)
		case t.control.abort != nil:
			running = w.without(running, w.abortEach(top, running, func() (move, bool) { return t.control.abort(w, top, t, leaf.self) }))
		}
	}
	for i := depth - 1; i >= base; i-- {
		t := &w.tasks[w.path[i]]
		for k := 0; k < len(running) && len(t.lists[graph.Services]) > 0; k++ {
			w.point(running[k]).runDueServices(top, t)
		}
	}
	w.path = w.path[:base]
	return w.without(sel, running)
}

// abortEach points the walker at each lane and calls abort. It finishes the step of the lanes that abort, and gives those.
func (w *walker) abortEach(top *task, sel []Lane, abort func() (next move, aborted bool)) []Lane {
	aborted := w.pushSelection()[:0]
	for _, lane := range sel {
		w.point(lane)
		next, didAbort := abort()
		if didAbort {
			w.results[lane] = w.walk(top, next)
			aborted = append(aborted, lane)
		}
	}
	return aborted
}

func (w *walker) needingTest(t *task, sel []Lane) []Lane {
	if t.polled {
		return sel
	}
	flags := w.flagColumn(t.self)
	return w.filter(sel, func(i Lane) bool { return *flags.at(i)&flagUpToDate == 0 })
}

// abortWhereFalse is the abortTogether of a Condition.
func (w *walker) abortWhereFalse(top, t *task, _ int32, sel []Lane) []Lane {
	if t.aborts&abortSelf == 0 {
		return sel
	}
	due := w.needingTest(t, sel)
	fails := w.without(due, w.testTogether(t, due))
	return w.without(sel, w.abortEach(top, fails, func() (move, bool) { return w.abortAndFail(top, t), true }))
}

// abortForEarlierChildren is the abortTogether of a Selector.
func (w *walker) abortForEarlierChildren(top, selector *task, leaf int32, sel []Lane) []Lane {
	for _, index := range selector.lists[graph.Children] {
		child := &w.tasks[index]
		if child.end > leaf {
			break
		}
		for _, t := range child.conditions {
			if t.aborts&abortLower == 0 {
				continue
			}
			due, flags := w.needingTest(t, sel), w.flagColumn(t.self)
			var heldBefore [batchSize]bool
			for _, i := range due {
				heldBefore[i] = *flags.at(i)&flagAnswer != 0
			}
			cameTrue := w.filter(w.testTogether(t, due), func(i Lane) bool { return !heldBefore[i] })
			aborted := w.abortEach(top, cameTrue, func() (move, bool) {
				preempts := w.confirmPreemption(child, t)
				if preempts {
					w.cancelBelow(top, selector.self)
				}
				return into(index), preempts
			})
			sel = w.without(sel, aborted)
		}
	}
	return sel
}
