package interp

import (
	"math"

	"pinwheel/internal/behavior/graph"
)

// A move is where a walk goes next: into a task, or out of one with a result.
type move struct {
	task   int32
	result Status // Resting to go in; Deferred to go in at the next step
}

func into(t int32) move { return move{t, Resting} }

// isRunning reports whether the tree with this top has begun and not ended.
func (w *walker) isRunning(top *task) bool { return *w.tree(top, treeLeaf) != 0 }

// stepTree gives the tree with this top one step. A tree sleeps until an abort
// or a service may be due, and meanwhile only its running leaf is ticked.
func (w *walker) stepTree(top *task) Status {
	age := w.tree(top, treeAge)
	*age++
	leaf := *w.tree(top, treeLeaf)
	if leaf == 0 {
		return w.walk(top, into(top.self))
	}
	asleep := *age < *w.tree(top, treeWakeAt)
	if !asleep {
		next, aborted := w.checkRunningPath(top)
		if aborted {
			return w.walk(top, next)
		}
		if leaf < 0 {
			return w.walk(top, into(taskIndex(-leaf)))
		}
	}
	t := &w.tasks[taskIndex(leaf)]
	result := w.tickLeaf(t, false)
	if result != Running {
		return w.walk(top, w.end(t, result))
	}
	if !asleep {
		w.scheduleWake(top, t)
	}
	return Running
}

// walk goes on until a task is running or the top has ended.
func (w *walker) walk(top *task, m move) Status {
	for {
		t := &w.tasks[m.task]
		switch {
		case m.result == Resting:
			m = w.enter(t)
		case m.result == Running:
			*w.tree(top, treeLeaf) = taskRef(t.self)
			w.scheduleWake(top, t)
			return Running
		case m.result == Deferred:
			w.enterAtNextStep(t)
			return Running
		case t == top:
			*w.tree(top, treeLeaf) = 0
			return m.result
		default:
			parent := &w.tasks[t.parent]
			m = parent.control.childEnded(w, parent, t, m.result)
		}
	}
}

func (w *walker) enterAtNextStep(t *task) {
	*w.tree(t, treeLeaf), *w.tree(t, treeWakeAt) = -taskRef(t.self), 0
}

// end gives a task its result, and moves out of it.
func (w *walker) end(t *task, result Status) move {
	w.markLeft(t, result)
	if result == Skipped {
		result = Succeeded
	}
	return move{t.self, result}
}

// countStart counts the start of a task. It faults, and gives false, when the step has had too many.
func (w *walker) countStart(t *task) bool {
	o, limit := w.outermost(), MaxStarts
	if o.exiting > 0 {
		limit *= 2
	}
	if int(o.starts[o.lane]) < limit {
		o.starts[o.lane]++
		return true
	}
	w.setStatus(t.body, Failed)
	if now := o.clock(); *o.cell(colOverranAt) != now {
		*o.cell(colOverranAt) = now
		w.queueFault(w.lane, w.tasks[t.body].Node, "overran: the step started 1,024 nodes and did not settle, so it goes on in the next frame")
	}
	return false
}

// mayEnter asks a task's decorator, or for the top of a chain the step's limit.
func (w *walker) mayEnter(t *task) bool {
	if t.self == t.top {
		return w.countStart(t)
	}
	parent := &w.tasks[t.parent]
	return parent.control.beforeChild == nil || parent.control.beforeChild(w, parent, t)
}

func (w *walker) enter(t *task) move {
	allowed := w.mayEnter(t)
	if !allowed {
		return move{t.self, Deferred}
	}
	w.markEntered(t)
	if t.self == t.body {
		for d := t.top; d < t.body; d++ {
			w.flags[d] |= flagBodyStarted
		}
		for _, s := range t.lists[graph.Services] {
			w.runService(t, &w.tasks[s])
		}
	}
	if t.control.enter != nil {
		return t.control.enter(w, t)
	}
	result := w.tickLeaf(t, true)
	if result != Running {
		return w.end(t, result)
	}
	return move{t.self, Running}
}

// innermost is the deepest running task of a tree, or -1 if there is none,
// and the task that it is running or about to enter.
func (w *walker) innermost(top *task) (running, leaf int32) {
	ref := *w.tree(top, treeLeaf)
	leaf = taskIndex(math.Abs(ref))
	switch {
	case ref >= 0:
		return leaf, leaf
	case leaf == top.self:
		return -1, leaf
	}
	return w.tasks[leaf].parent, leaf
}

// checkRunningPath goes down the running path for aborts and, if there is
// none, fires the services that are due.
func (w *walker) checkRunningPath(top *task) (next move, aborted bool) {
	running, leaf := w.innermost(top)
	base := len(w.path)
	for t := running; t >= top.self; t = w.tasks[t].parent {
		w.path = append(w.path, t)
	}
	depth := len(w.path)
	for i := depth - 1; i >= base && !aborted; i-- {
		w.visits++
		if t := &w.tasks[w.path[i]]; t.control.abort != nil {
			next, aborted = t.control.abort(w, top, t, leaf)
		}
	}
	for i := depth - 1; i >= base && !aborted; i-- {
		w.runDueServices(top, &w.tasks[w.path[i]])
	}
	w.path = w.path[:base]
	return next, aborted
}

func (w *walker) runDueServices(top, t *task) {
	for _, s := range t.lists[graph.Services] {
		if *w.tree(top, treeAge) >= *w.state(&w.tasks[s], 0) {
			w.runService(t, &w.tasks[s])
		}
	}
}

// scheduleWake works out how long the path down to a running leaf needs no checking.
func (w *walker) scheduleWake(top, leaf *task) {
	wakeAt := math.MaxFloat64
	if leaf.neverSleeps {
		wakeAt = 0
	}
	for i := leaf.self; i >= top.self && wakeAt > 0; i = w.tasks[i].parent {
		t := &w.tasks[i]
		for _, s := range t.lists[graph.Services] {
			wakeAt = min(wakeAt, *w.state(&w.tasks[s], 0))
		}
		if t.control.wakeAt != nil {
			wakeAt = min(wakeAt, t.control.wakeAt(w, t, leaf.self))
		}
	}
	*w.tree(top, treeWakeAt) = wakeAt
}

// cancelTree cancels whatever runs in the tree with this top.
func (w *walker) cancelTree(top int32) { w.cancelBelow(&w.tasks[top], top-1) }

// cancelBelow cancels the running path from its leaf up to, and not including, keep.
func (w *walker) cancelBelow(top *task, keep int32) {
	running, leaf := w.innermost(top)
	*w.tree(top, treeLeaf) = 0
	for i := running; i > keep; i = w.tasks[i].parent {
		t := &w.tasks[i]
		if i == leaf {
			w.cancelLeaf(t)
		}
		if t.control.exit != nil {
			t.control.exit(w, t)
		}
		w.markLeft(t, Canceled)
	}
}
