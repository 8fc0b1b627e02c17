package interp

import "pinwheel/internal/behavior/heap"

// CollectGarbage frees the values that nothing holds, if enough have been made
// for that to pay. The host calls it between frames, and markHost must keep
// every handle that the host holds.
func (rt *Runtime) CollectGarbage(markHost func(*heap.Marker)) {
	if !rt.heap.NeedsCollection() {
		return
	}
	rt.heap.Collect(func(m *heap.Marker) {
		rt.mark(m)
		markHost(m)
		if rt.observer != nil {
			rt.observer.Mark(m)
		}
	})
}

func (rt *Runtime) mark(m *heap.Marker) {
	for _, g := range rt.groups {
		m.Keep(g.path)
		m.KeepSnapshot(g.program.literals)
		for _, column := range g.program.handleColumns {
			m.KeepAll(g.cells[column*g.stride:][:len(g.entities)])
		}
	}
	MarkSignals(m, rt.emitted)
	MarkSignals(m, rt.waiting)
	for _, p := range rt.pauses {
		MarkSignals(m, p.events)
	}
	// Canceling a task between frames can leave commands for the next barrier.
	markCommands(m, rt.commands)
	for _, w := range rt.workers {
		markCommands(m, w.queue.commands)
	}
}

// MarkSignals keeps the values that some signals refer to.
func MarkSignals(m *heap.Marker, signals []Signal) {
	for i := range signals {
		m.Keep(signals[i].Name)
	}
}

func markCommands(m *heap.Marker, commands []Command) {
	for _, c := range commands {
		for k, v := range c.inputs {
			if c.Node.In[k].Type.OnHeap() {
				m.Keep(heap.Handle(v.X))
			}
		}
	}
}
