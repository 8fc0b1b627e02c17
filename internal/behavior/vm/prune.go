package vm

import (
	"slices"

	"pinwheel/internal/behavior/graph"
)

// owner is the body or state that lists t's chain, or nil for the root.
func (p *Program) owner(t *task) *task {
	if parent := p.tasks[t.top].parent; parent >= 0 {
		return &p.tasks[parent]
	}
	return nil
}

// survives reports whether a body or a state is still there, in the same list of the same owner.
func (p *plan) survives(t *task) bool {
	n := p.nodes[t.index]
	if n == nil {
		return false
	}
	now := &p.to.tasks[n.task]
	before, after := p.from.owner(t), p.to.owner(now)
	if before == nil || after == nil {
		return before == nil && after == nil
	}
	swapped := before.builtin == parallel && (p.from.tasks[t.top].sibling < 0) != (p.to.tasks[now.top].sibling < 0)
	return p.nodes[before.index] == after.Node && t.list == now.list && !swapped
}

// prune cancels, under the old program, the running work that the new one has
// no place for. The nearest surviving owner is left to start again.
func (w *walker) prune(p *plan) {
	if len(w.tasks) > 0 && !w.pruneTree(p, &w.tasks[0]) {
		w.cancelTree(0)
	}
}

// pruneTree gives false, and does nothing, if the tree's own top must go.
func (w *walker) pruneTree(p *plan, top *task) bool {
	running, leaf := w.innermost(top)
	if leaf < 0 {
		return true
	}
	var path []*task
	for t := &w.tasks[w.tasks[leaf].body]; t != nil && t.self >= top.self; t = p.from.owner(t) {
		path = append(path, t)
	}
	slices.Reverse(path)
	lost := slices.IndexFunc(path, func(t *task) bool { return !p.survives(t) })
	switch {
	case lost == 0:
		return false
	case lost > 0:
		w.restart(top, path[lost-1])
	case running == leaf && !w.pruneLeaf(p, &w.tasks[leaf]):
		w.restart(top, &w.tasks[leaf])
	}
	return true
}

// restart cancels a running body, and has the next step enter it inside its decorators.
func (w *walker) restart(top, t *task) {
	w.cancelBelow(top, t.self-1)
	w.postpone(t)
}

// pruneLeaf gives false if the leaf must start again.
func (w *walker) pruneLeaf(p *plan, t *task) bool {
	switch t.builtin {
	case parallel:
		return !slices.ContainsFunc(t.lists[graph.Children], func(branch int32) bool {
			return !p.survives(&w.tasks[w.tasks[branch].body]) || !w.pruneTree(p, &w.tasks[branch])
		})
	case machine:
		return w.pruneMachine(p, t)
	}
	return true
}

func (w *walker) pruneMachine(p *plan, m *task) bool {
	next := w.stateIn(m, machineNext)
	for _, i := range m.lists[graph.States] {
		if s := &w.tasks[i]; (s == next || w.status(i) == Running) && !p.survives(s) {
			return false
		}
	}
	for _, i := range m.lists[graph.States] {
		s := &w.tasks[i]
		rows := slices.Concat(s.lists[graph.Entry], s.lists[graph.Active])
		if slices.ContainsFunc(rows, func(row int32) bool { return !w.pruneTree(p, &w.tasks[row]) }) {
			w.cancelRows(s)
			w.rewind(s)
		}
	}
	return true
}

// adopt fits the new program's decorators and services to the work that is
// under way, and stops those that have moved away from it.
func (w *walker) adopt(p *plan) {
	if len(w.tasks) == 0 {
		return
	}
	if root := &w.tasks[w.tasks[0].body]; root.builtin == machine && (p.from.Root == nil || p.nodes[p.from.Root.index] != root.Node) {
		w.setPhase(root, machineIdle) // only a machine that ended as the root stays ended
	}
	onPath := make([]bool, len(w.tasks))
	for i := range w.tasks {
		if t := &w.tasks[i]; t.headsTree() {
			running, _ := w.innermost(&w.tasks[t.top])
			for k := running; k >= t.top; k = w.tasks[k].parent {
				onPath[k] = true
			}
		}
	}
	for i := range w.tasks {
		t := &w.tasks[i]
		switch running := w.status(t.self) == Running; {
		case t.builtin == state:
			w.adoptLifetime(t)
		case t.self == t.body:
		case onPath[i] && !running:
			w.setStatus(t.self, Running)
			w.bytes[i] |= bitRan
			w.arm(t)
		case running && !onPath[i]:
			w.setStatus(t.self, Canceled)
		case !p.kept[t.index] && w.status(t.body) != Running:
			w.setStatus(t.self, w.status(t.body)) // so that a finished row stays finished
		}
	}
}

// adoptLifetime sets a state going again if it holds Active's result and is now to repeat.
func (w *walker) adoptLifetime(s *task) {
	if repeats(s) && w.stage(s) == stageHolding && *w.own(s, statePasses) > 0 {
		w.setStage(s, stageBetweenPasses)
	}
}
