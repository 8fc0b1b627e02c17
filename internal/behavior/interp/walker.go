package interp

import (
	"pinwheel/internal/behavior/ops"
)

// MaxStarts is how many nodes one step may start before it waits for the next frame.
const MaxStarts = 1024

// A walker steps the tasks of one lane of a batch.
type walker struct {
	*Batch
	lane   Lane
	tasks  []task
	cells  []float64 // the group's, from the lane's own cell of column 0
	stride int
	flags  []uint8 // the lane's flag bytes
	outer  *walker // for a nested instance, the walker that runs it

	starts  [batchSize]int16  // how many nodes each lane's step has started
	results [batchSize]Status // of lanes that step together
	exiting int               // Exit groups under way, which get starts of their own
	path    []int32           // a stack of running paths
	visits  int

	inputFaulted bool // set by input, for a decorator to fail
}

// begin points the walker at a lane, for one step.
func (w *walker) begin(lane Lane) *walker {
	w.starts[lane] = 0
	return w.point(lane)
}

// point is begin for a step that may be under way.
func (w *walker) point(lane Lane) *walker {
	g, row := w.group, w.firstRow+int(lane)
	w.lane, w.tasks, w.stride = lane, g.program.tasks, g.stride
	w.cells, w.flags = g.cells[row:], g.flagsAt(row)
	return w
}

// outermost is the walker of the entity's own instance, outside any nested one.
func (w *walker) outermost() *walker {
	for w.outer != nil {
		w = w.outer
	}
	return w
}

func (w *walker) cell(column int) *float64      { return &w.cells[column*w.stride] }
func (w *walker) state(t *task, k int) *float64 { return w.cell(t.stateColumn + k) }
func (w *walker) tree(t *task, k int) *float64  { return w.cell(t.treeColumn + k) }
func (w *walker) clock() float64                { return float64(w.rt.frame) - w.cells[colIdle] }
func (w *walker) sel() []Lane                   { return w.allLanes[w.lane : int(w.lane)+1] }
func (w *walker) status(t int32) Status         { return Status(w.flags[t] & statusMask) }
func (w *walker) has(t int32, flag uint8) bool  { return w.flags[t]&flag != 0 }
func (w *walker) setStatus(t int32, s Status)   { w.flags[t] = w.flags[t]&^statusMask | uint8(s) }
func (w *walker) number(o operand) float64      { return w.lanes(o)[w.lane] }

// evaluateInputs runs the code that feeds a task, as a firing of its own. It gives false after a fault.
func (w *walker) evaluateInputs(t *task, first bool) bool {
	code, ok := t.tickInputs, true
	if first {
		code = t.inputs
	}
	if code.from != code.to {
		ok = w.fire(t.node, code, w.sel())
	}
	if w.traced && ok {
		w.tracePins(t.node, w.lane, code.from == t.inputs.from)
	}
	return ok
}

// input evaluates and reads the first input of a decorator or a transition. After a fault it is 0.
func (w *walker) input(t *task) float64 {
	evaluated := w.evaluateInputs(t, true)
	if !evaluated {
		w.inputFaulted = true
		return 0
	}
	return w.number(t.in[0])
}

// test evaluates a Condition or a Transition, and remembers its answer.
func (w *walker) test(t *task) bool {
	w.visits++
	holds := w.input(t) != 0
	w.flags[t.self] |= flagUpToDate | flagTested
	setFlag(&w.flags[t.self], flagAnswer, holds)
	*w.cell(colTested) = taskRef(t.self)
	return holds
}

func (w *walker) countBusy() {
	o := w.outermost()
	if now := o.clock(); *o.cell(colBusyAt) != now {
		*o.cell(colBusyAt), *o.cell(colBusy) = now, 0
	}
	*o.cell(colBusy)++
}

// markEntered marks a task as running.
func (w *walker) markEntered(t *task) {
	w.visits++
	w.meter.work += taskWork
	w.setStatus(t.self, Running)
	w.countBusy()
	if w.traced && w.tracers[w.lane] != nil {
		w.tracers[w.lane].TaskEntered(t.Node)
	}
}

// markLeft gives a running task its result.
func (w *walker) markLeft(t *task, result Status) {
	w.setStatus(t.self, result)
	w.countBusy()
	if w.traced {
		w.recordStatus(w.lane, NodeLeft, t.Node, result)
	}
}

// stepRoots gives each lane's root its one step of the frame.
func (w *walker) stepRoots(sel []Lane) {
	tasks := w.group.program.tasks
	root, overhead, selections := &tasks[0], w.meter.overhead, w.selectionCount
	w.meter.overhead = smallBatchWork
	together := w.mayStepTogether(sel)
	if !together || tasks[root.body].Op.Kind != ops.Machine {
		sel = w.stepRootsAlone(root, sel, together)
	}
	if len(sel) > 0 {
		w.stepRootsTogether(root, sel)
	}
	w.meter.overhead, w.selectionCount = overhead, selections
}

// stepRootsAlone steps the lanes in turn. With onlySleeping, it leaves the others, and pushes their selection.
func (w *walker) stepRootsAlone(root *task, sel []Lane, onlySleeping bool) (left []Lane) {
	tasks := w.group.program.tasks
	leaves, ages, wakeAt := w.treeColumn(root, treeLeaf), w.treeColumn(root, treeAge), w.treeColumn(root, treeWakeAt)
	left = w.pushSelection()[:0]
	for _, lane := range sel {
		// A sleeping tree whose task needs no inputs costs only that task's tick.
		if age, leaf := ages[lane]+1, int(leaves[lane]); age < wakeAt[lane] && leaf > 0 && !w.traced {
			if t := &tasks[leaf-1]; t.directTick != nil {
				ages[lane], w.lane = age, lane
				if w.node != t.node {
					w.setNode(t.node)
				}
				result := t.directTick(w.Batch, lane, false)
				if result != Running || w.marked {
					w.begin(lane).finishDirectTick(root, t, result)
				}
				continue
			}
		}
		if onlySleeping {
			left = append(left, lane)
		} else {
			w.begin(lane).stepRoot(root)
		}
	}
	return left
}

func (w *walker) stepRoot(root *task) {
	body := &w.tasks[root.body]
	if body.Op.Kind == ops.Machine && w.phase(body) == machineEnded && !w.isRunning(root) {
		return
	}
	skip := w.skipForBudget(w.lane, body.Node)
	switch tracer := w.tracers[w.lane]; {
	case skip:
	case tracer != nil:
		tracer.StepBegan()
		w.completeRoot(w.stepTree(root))
		tracer.StepEnded()
	default:
		w.completeRoot(w.stepTree(root))
	}
}

func (w *walker) finishDirectTick(root, t *task, result Status) {
	result = w.takeMark(result)
	if result != Running {
		w.completeRoot(w.walk(root, w.end(t, result)))
	}
}

// completeRoot notes the root's result, if it has ended.
func (w *walker) completeRoot(result Status) {
	if result != Running {
		*w.cell(colCompletions)++
		*w.cell(colResult) = float64(result)
		w.recordStatus(w.lane, Result, w.group.program.Root, result)
	}
}

// Visits counts the nodes that steps have entered, tested or looked at, apart
// from ticking a running task. A sleeping tree adds nothing to it.
func (rt *Runtime) Visits() (visits int) {
	rt.eachBatch(func(b *Batch) { visits += b.walker.visits })
	return visits
}

// tickLeaf ticks a task that is at the end of its tree's running path.
func (w *walker) tickLeaf(t *task, first bool) Status {
	if t.control.tick != nil {
		return t.control.tick(w, t, first)
	}
	evaluated := w.evaluateInputs(t, first)
	if !evaluated {
		if !first { // it was running, and must stop what it has begun
			w.cancelLeaf(t)
		}
		return Failed
	}
	w.setNode(t.node)
	w.Sel = w.sel()
	if w.traced {
		w.enterNode(t.node, w.sel())
	}
	result := Succeeded
	if t.Tick != nil {
		result = t.Tick(w.Batch, w.lane, first)
	} else {
		t.Run(w.Batch)
	}
	if w.traced {
		w.leaveNode(w.sel())
		if len(t.out) > 0 {
			w.tracePins(t.node, w.lane, first)
		}
	}
	return w.takeMark(result)
}

// takeMark is a task's result, given what its code marked on the lane. It clears the mark.
func (w *walker) takeMark(result Status) Status {
	if w.marked {
		// A running task whose write was dropped goes on.
		if mark := w.marks[w.lane]; mark == Failed || result == Succeeded {
			result = mark
		}
		w.marks[w.lane], w.marked = Resting, false
	}
	return result
}

// cancelLeaf tells a running leaf that it is cut off.
func (w *walker) cancelLeaf(t *task) {
	switch {
	case t.control.cancel != nil:
		t.control.cancel(w, t)
	case t.Cancel != nil:
		w.setNode(t.node)
		w.Sel = w.sel()
		w.enterNode(t.node, w.sel())
		t.Cancel(w.Batch, w.lane)
		w.leaveNode(w.sel())
		w.marks[w.lane], w.marked = Resting, false
	}
}
