package interp

import (
	"slices"

	"pinwheel/internal/behavior/ops"
)

// prune cancels, under the old program, the running work that the new one has
// no place for. The nearest surviving owner is left to start again.
func (w *walker) prune(m *mapping) {
	if m.from.Root != nil {
		kept := w.pruneTree(m, &w.tasks[0])
		if !kept {
			w.cancelTree(0)
		}
	}
	for _, flow := range m.from.waitingFlows {
		if flow.Listed { // a Do is pruned with its tree
			continue
		}
		kept := w.pruneWait(m, flow)
		if !kept {
			w.cancelWait(flow)
		}
	}
}

// pruneTree gives false, and does nothing, if the tree's own top must go.
func (w *walker) pruneTree(m *mapping, top *task) bool {
	running, leaf := w.innermost(top)
	if leaf < 0 {
		return true
	}
	var path []*task
	for t := &w.tasks[w.tasks[leaf].body]; t != nil && t.self >= top.self; t = m.from.owner(t) {
		path = append(path, t)
	}
	slices.Reverse(path)
	lost := slices.IndexFunc(path, func(t *task) bool { return !m.survives(t) })
	switch t := &w.tasks[leaf]; {
	case lost == 0:
		return false
	case lost > 0:
		w.restart(top, path[lost-1])
	case running == leaf && t.control.prune != nil:
		kept := t.control.prune(w, m, t)
		if !kept {
			w.restart(top, t)
		}
	}
	return true
}

// restart cancels a running body, and has the next step enter it inside its decorators.
func (w *walker) restart(top, t *task) {
	w.cancelBelow(top, t.self-1)
	w.enterAtNextStep(t)
}

// resume fits the new program's decorators to the work that is running, and
// stops those that have moved away from it.
func (w *walker) resume(m *mapping) {
	if len(w.tasks) == 0 {
		return
	}
	root := &w.tasks[w.tasks[0].body]
	if root.Node == m.to.Root && root.Op.Kind == ops.Machine && (m.from.Root == nil || m.nodes[m.from.Root.Index] != root.Node) {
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
		case t.control.resume != nil:
			t.control.resume(w, t)
		case t.self == t.body:
		case onPath[i] && !running:
			w.setStatus(t.self, Running)
			w.flags[i] |= flagBodyStarted
			if t.control.start != nil {
				t.control.start(w, t)
			}
		case running && !onPath[i]:
			w.setStatus(t.self, Canceled)
		case !m.kept[t.Index] && w.status(t.body) != Running:
			w.setStatus(t.self, w.status(t.body)) // so that a finished row stays finished
		}
	}
}
