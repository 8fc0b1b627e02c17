package vm

import (
	"math"

	"pinwheel/internal/behavior/graph"
)

// A move is where a walk goes next: into a task, or out of one with a result.
type move struct {
	task   int32
	result Status // Resting to go in
}

func into(t int32) move { return move{t, Resting} }

// underWay reports whether the tree with this top has begun and not ended.
func (w *walker) underWay(top *task) bool { return *w.tree(top, treeLeaf) != 0 }

// stepTree gives the tree with this top one step.
func (w *walker) stepTree(top *task) Status {
	age := w.tree(top, treeAge)
	*age++
	leaf := *w.tree(top, treeLeaf)
	if leaf == 0 {
		return w.walk(top, into(top.self))
	}
	settled := *age < *w.tree(top, treeWake)
	if !settled {
		if next, aborted := w.review(top); aborted {
			return w.walk(top, next)
		}
		if leaf < 0 {
			return w.walk(top, into(referent(-leaf)))
		}
	}
	t := &w.tasks[referent(leaf)]
	if result := w.tickLeaf(t, false); result != Running {
		return w.walk(top, w.end(t, result))
	}
	if !settled {
		w.settle(top, t)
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
			*w.tree(top, treeLeaf) = reference(t.self)
			w.settle(top, t)
			return Running
		case m.result == Deferred:
			w.postpone(t)
			return Running
		case t == top:
			*w.tree(top, treeLeaf) = 0
			return m.result
		default:
			m = w.ascend(t, m.result)
		}
	}
}

// postpone makes the next step of t's tree enter it.
func (w *walker) postpone(t *task) {
	*w.tree(t, treeLeaf), *w.tree(t, treeWake) = -reference(t.self), 0
}

// end gives a task its result, and moves out of it.
func (w *walker) end(t *task, result Status) move {
	w.left(t, result)
	if result == Skipped {
		result = Succeeded
	}
	return move{t.self, result}
}

// mayStart counts a start, and faults when the step has had too many.
func (w *walker) mayStart(t *task) bool {
	o, limit := w.owner(), MaxStarts
	if o.exiting > 0 {
		limit *= 2
	}
	if o.starts < limit {
		o.starts++
		return true
	}
	w.setStatus(t.body, Failed)
	if now := o.clock(); *o.word(colOverranAt) != now {
		*o.word(colOverranAt) = now
		w.report(w.lane, w.tasks[t.body].Node, "overran: the step started 1,024 nodes and did not settle, so it goes on in the next frame")
	}
	return false
}

func (w *walker) enter(t *task) move {
	looped := t.self != t.top && w.tasks[t.parent].builtin == loop
	if (t.self == t.top || looped && *w.own(&w.tasks[t.parent], loopPasses) > 0) && !w.mayStart(t) {
		return move{t.self, Deferred}
	}
	if looped {
		*w.own(&w.tasks[t.parent], loopBegan) = *w.tree(t, treeAge)
	}
	if t.self != t.body {
		return w.enterDecorator(t)
	}
	for d := t.top; d < t.body; d++ {
		w.bytes[d] |= bitRan
	}
	w.entered(t)
	for _, s := range t.lists[graph.Services] {
		w.serve(t, &w.tasks[s])
	}
	children := t.lists[graph.Children]
	switch t.builtin {
	case sequence, subtree, selector:
		if len(children) == 0 {
			return w.end(t, Outcome(t.builtin != selector))
		}
		return into(children[0])
	case randomSelector:
		for _, child := range children {
			w.bytes[child] &^= bitTried
		}
		return w.draw(t)
	}
	if result := w.tickLeaf(t, true); result != Running {
		return w.end(t, result)
	}
	return move{t.self, Running}
}

// ascend hands a result to a task's parent.
func (w *walker) ascend(child *task, result Status) move {
	t := &w.tasks[child.parent]
	switch {
	case t.self != t.body:
		return w.leaveDecorator(t, result)
	case t.builtin == randomSelector && result == Failed:
		return w.draw(t)
	case child.sibling >= 0 && t.builtin != randomSelector && (result == Succeeded) == (t.builtin == sequence):
		return into(child.sibling)
	}
	return w.end(t, result)
}

// draw picks one of a RandomSelector's untried children, or fails.
func (w *walker) draw(t *task) move {
	weight := func(child int32) float64 {
		if w.has(child, bitTried) {
			return 0
		}
		return w.tasks[w.tasks[child].body].Weight
	}
	total := 0.0
	for _, child := range t.lists[graph.Children] {
		total += weight(child)
	}
	if total > 0 {
		rest := w.Random(w.lane) * (total + max(0, w.number(&t.Params[0].Input)))
		for _, child := range t.lists[graph.Children] {
			if rest -= weight(child); rest < 0 {
				w.bytes[child] |= bitTried
				return into(child)
			}
		}
	}
	return w.end(t, Failed)
}

// serve fires a service of owner, and sets when it is next due.
func (w *walker) serve(owner, s *task) {
	w.entered(s)
	w.fire(s.flow, w.sel())
	w.left(s, Succeeded)
	interval := w.number(&s.Params[0].Input)
	if deviation := w.number(&s.Params[1].Input); deviation != 0 {
		interval += (2*w.Random(w.lane) - 1) * deviation
	}
	*w.own(s, 0) = *w.tree(owner, treeAge) + max(1, w.Frames(interval))
}

// innermost is the deepest running task of a tree, or -1 if there is none,
// and the task that it is running or about to enter.
func (w *walker) innermost(top *task) (running, leaf int32) {
	word := *w.tree(top, treeLeaf)
	leaf = referent(math.Abs(word))
	switch {
	case word >= 0:
		return leaf, leaf
	case leaf == top.self:
		return -1, leaf
	}
	return w.tasks[leaf].parent, leaf
}

// review goes down the running path for aborts and, if there is none, fires
// the services that are due.
func (w *walker) review(top *task) (next move, aborted bool) {
	running, leaf := w.innermost(top)
	base := len(w.path)
	for t := running; t >= top.self; t = w.tasks[t].parent {
		w.path = append(w.path, t)
	}
	depth, age := len(w.path), *w.tree(top, treeAge)
	for i := depth - 1; i >= base && !aborted; i-- {
		w.visits++
		next, aborted = w.abortAt(top, &w.tasks[w.path[i]], leaf)
	}
	for i := depth - 1; i >= base && !aborted; i-- {
		t := &w.tasks[w.path[i]]
		for _, s := range t.lists[graph.Services] {
			if age >= *w.own(&w.tasks[s], 0) {
				w.serve(t, &w.tasks[s])
			}
		}
	}
	w.path = w.path[:base]
	return next, aborted
}

// inDoubt reports whether a condition's answer may have changed.
func (w *walker) inDoubt(t *task) bool { return t.polled || !w.has(t.self, bitKnown) }

func (w *walker) abortAt(top, t *task, leaf int32) (move, bool) {
	expired := t.builtin == timeLimit && *w.tree(t, treeAge) >= *w.own(t, 0)
	if expired || t.aborts&abortSelf != 0 && w.inDoubt(t) && !w.test(t) {
		w.cancelBelow(top, t.self)
		return w.end(t, Failed), true
	}
	if t.builtin == selector {
		for _, child := range t.lists[graph.Children] {
			if w.tasks[child].end > leaf {
				break
			}
			if w.takesOver(&w.tasks[child]) {
				w.cancelBelow(top, t.self)
				return into(child), true
			}
		}
	}
	return move{}, false
}

// takesOver reports whether a condition that aborts lower siblings has come
// true on this chain, and the chain's other conditions hold.
func (w *walker) takesOver(chain *task) bool {
	links := w.tasks[chain.self:chain.body]
	for i := range links {
		t := &links[i]
		if t.aborts&abortLower == 0 || !w.inDoubt(t) {
			continue
		}
		if held := w.has(t.self, bitAnswer); !w.test(t) || held {
			continue
		}
		others := true
		for k := range links {
			if other := &links[k]; others && other != t && other.builtin == condition {
				others = w.test(other)
			}
		}
		if others {
			return true
		}
		w.bytes[t.self] &^= bitAnswer
	}
	return false
}

// settle works out how long the path down to a running leaf can be left alone.
func (w *walker) settle(top, leaf *task) {
	wake := math.MaxFloat64
	for i := leaf.self; i >= top.self && wake > 0; i = w.tasks[i].parent {
		t := &w.tasks[i]
		for _, s := range t.lists[graph.Services] {
			wake = min(wake, *w.own(&w.tasks[s], 0))
		}
		switch {
		case t.builtin == timeLimit:
			wake = min(wake, *w.own(t, 0))
		case t.aborts&abortSelf != 0 && w.inDoubt(t), t.builtin == selector && w.doubtsBefore(t, leaf.self):
			wake = 0
		}
	}
	*w.tree(top, treeWake) = wake
}

func (w *walker) doubtsBefore(selector *task, leaf int32) bool {
	for _, child := range selector.lists[graph.Children] {
		if w.tasks[child].end > leaf {
			break
		}
		for d := child; d < w.tasks[child].body; d++ {
			if t := &w.tasks[d]; t.aborts&abortLower != 0 && w.inDoubt(t) {
				return true
			}
		}
	}
	return false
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
		w.startCooldown(t)
		w.left(t, Canceled)
	}
}
