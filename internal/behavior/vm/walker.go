package vm

import "pinwheel/internal/behavior/graph"

// MaxStarts is how many nodes one step may start before it waits for the next frame.
const MaxStarts = 1024

// A walker steps the tasks of one lane of a batch.
type walker struct {
	*Batch
	lane   Lane
	tasks  []task
	words  []float64 // the batch's state, from the lane's own word of column 0
	stride int
	bytes  []uint8
	outer  *walker // for a nested instance, the one that runs it

	starts  int
	exiting int // Exit groups under way, which get starts of their own
	path    []int32
	visits  int
}

// begin points the walker at a lane, for one step.
func (w *walker) begin(lane Lane) *walker {
	g := w.group
	w.lane, w.tasks, w.stride = lane, g.program.tasks, g.stride
	w.words, w.bytes = g.words[w.base+int(lane):], g.bytesOf(w.base+int(lane))
	w.starts = 0
	return w
}

// owner is the walker of the entity's own instance, outside any nested one.
func (w *walker) owner() *walker {
	for w.outer != nil {
		w = w.outer
	}
	return w
}

func (w *walker) word(column int) *float64     { return &w.words[column*w.stride] }
func (w *walker) own(t *task, k int) *float64  { return w.word(t.word + k) }
func (w *walker) tree(t *task, k int) *float64 { return w.word(t.treeWord + k) }
func (w *walker) clock() float64               { return float64(w.rt.frame) - w.words[colIdle] }
func (w *walker) sel() []Lane                  { return w.every[w.lane : int(w.lane)+1] }
func (w *walker) status(t int32) Status        { return Status(w.bytes[t] & statusBits) }
func (w *walker) has(t int32, bit uint8) bool  { return w.bytes[t]&bit != 0 }
func (w *walker) setStatus(t int32, s Status)  { w.bytes[t] = w.bytes[t]&^statusBits | uint8(s) }
func (w *walker) number(in *Input) float64     { return w.lanes(in.operand)[w.lane] }

// evaluate runs the code that feeds a task's inputs, as a firing of its own.
func (w *walker) evaluate(t *task, code span) {
	if code.from != code.to {
		w.fire(code, w.sel())
	}
	if w.observed {
		w.sample(t.Node, w.lane, code.from == t.code.from)
	}
}

// input evaluates and reads the one input of a decorator or a transition.
func (w *walker) input(t *task) float64 {
	w.evaluate(t, t.code)
	return w.number(&t.In[0])
}

// test asks a Condition or a Transition, and remembers its answer.
func (w *walker) test(t *task) bool {
	w.visits++
	holds := w.input(t) != 0
	w.bytes[t.self] |= bitKnown | bitTested
	setBit(&w.bytes[t.self], bitAnswer, holds)
	*w.word(colTested) = reference(t.self)
	if w.observed && t.builtin == condition && t.In[0].Source == FromVar {
		w.recordVar(w.lane, VarRead, t.Node, t.In[0].Index)
	}
	return holds
}

func (w *walker) countBusy() {
	o := w.owner()
	if now := o.clock(); *o.word(colBusyAt) != now {
		*o.word(colBusyAt), *o.word(colBusy) = now, 0
	}
	*o.word(colBusy)++
}

// entered marks a task as running.
func (w *walker) entered(t *task) {
	w.visits++
	w.setStatus(t.self, Running)
	w.countBusy()
	if w.observed {
		w.observeEntry(t)
	}
}

// left gives a running task its result.
func (w *walker) left(t *task, result Status) {
	w.setStatus(t.self, result)
	w.countBusy()
	if w.observed {
		w.record(w.lane, NodeLeft, t.Node, graph.StringValue(result.String()))
	}
}

// stepRoots gives each lane's root its one step of the frame.
func (w *walker) stepRoots(sel []Lane) {
	root := &w.group.program.tasks[0]
	body := &w.group.program.tasks[root.body]
	leaves, ages, wakes := w.column(root.treeWord+treeLeaf), w.column(root.treeWord+treeAge), w.column(root.treeWord+treeWake)
	for _, lane := range sel {
		// A settled tree whose task needs no inputs costs only that task's tick.
		if ages[lane]+1 < wakes[lane] && leaves[lane] > 0 && !w.observed {
			if t := &w.group.program.tasks[referent(leaves[lane])]; t.bareTick != nil {
				ages[lane]++
				w.Node, w.lane = t.Node, lane
				if result := t.bareTick(w.Batch, lane, false); result != Running || w.marked {
					w.begin(lane).finishBare(root, t, result)
				}
				continue
			}
		}
		w.begin(lane)
		if body.builtin == machine && w.phase(body) == machineEnded && !w.underWay(root) {
			continue
		}
		if w.observed {
			w.watches[lane].beginStep()
		}
		w.complete(w.stepTree(root))
		if w.observed {
			w.watches[lane].endStep(w.rt.frame)
		}
	}
}

func (w *walker) finishBare(root, t *task, result Status) {
	if result = w.unmark(result); result != Running {
		w.complete(w.walk(root, w.end(t, result)))
	}
}

// complete notes the root's result, if it has ended.
func (w *walker) complete(result Status) {
	if result != Running {
		*w.word(colCompletions)++
		*w.word(colResult) = float64(result)
		w.record(w.lane, Result, w.group.program.Root, graph.StringValue(result.String()))
	}
}

// Visits counts the nodes that steps have entered, tested or looked at, apart
// from ticking a running task. A settled tree adds nothing to it.
func (rt *Runtime) Visits() (visits int) {
	for _, w := range rt.workers {
		for b := w.batch; b != nil; b = b.nested {
			visits += b.walker.visits
		}
	}
	return visits
}

// tickLeaf ticks a task that is at the end of its tree's running path.
func (w *walker) tickLeaf(t *task, first bool) Status {
	switch t.builtin {
	case parallel:
		return w.tickParallel(t, first)
	case machine:
		return w.tickMachine(t, first)
	case do:
		w.fire(t.flow, w.sel())
		return Succeeded
	}
	if first {
		w.evaluate(t, t.code)
	} else {
		w.evaluate(t, t.ticks)
	}
	if t.builtin == dynamicSubtree {
		return w.tickNested(t, first)
	}
	w.Node, w.Sel = t.Node, w.sel()
	result := Succeeded
	if t.Op.Tick != nil {
		result = t.Op.Tick(w.Batch, w.lane, first)
	} else {
		t.Op.Run(w.Batch)
	}
	return w.unmark(result)
}

// unmark is a task's result, given what its code marked on the lane.
func (w *walker) unmark(result Status) Status {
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
	case t.builtin == parallel:
		for _, branch := range t.lists[graph.Children] {
			w.cancelTree(branch)
		}
	case t.builtin == machine:
		w.cancelMachine(t)
	case t.builtin == dynamicSubtree:
		w.cancelNested(t)
	case t.Op.Cancel != nil:
		w.Node, w.Sel = t.Node, w.sel()
		t.Op.Cancel(w.Batch, w.lane)
		w.marks[w.lane], w.marked = Resting, false
	}
}

// tickParallel keeps main's result in its word while the background finishes.
func (w *walker) tickParallel(t *task, first bool) Status {
	const delayed = 1
	main, background := &w.tasks[t.lists[graph.Children][0]], &w.tasks[t.lists[graph.Children][1]]
	result := w.own(t, 0)
	if first || Status(*result) == Running {
		*result = float64(w.stepTree(main))
	}
	switch {
	case Status(*result) == Running:
		w.stepTree(background)
	case t.Params[0].Choice != delayed || !w.underWay(background):
		w.cancelTree(background.self)
	case w.stepTree(background) == Running:
		return Running
	}
	return Status(*result)
}
