package interp

import "pinwheel/internal/behavior/heap"

// CollectGarbage frees the values that nothing holds, if enough have been made
// for that to pay. The host calls it between frames, and markHost must keep
// every handle that the host holds.
func (rt *Runtime) CollectGarbage(markHost func(*heap.Marker)) {
	clear(rt.conversions.done)
	// What is in use is never more than the heap's size, so whether it is over the
	// limit does not depend on when collections have run.
	rt.heapIsFull = false
	if !rt.heap.NeedsCollection() && rt.heap.Size() <= maxHeapSize {
		return
	}
	rt.heap.Collect(func(m *heap.Marker) {
		rt.mark(m)
		markHost(m)
		rt.heapIsFull = m.Size() > maxHeapSize
		if rt.observer != nil {
			rt.observer.Mark(m)
		}
	})
}

func (rt *Runtime) mark(m *heap.Marker) {
	for _, g := range rt.groups {
		m.Keep(g.path)
		m.KeepSnapshot(g.program.literals)
		m.KeepSnapshot(g.program.own.values)
		for _, column := range g.program.handleColumns {
			m.KeepAll(g.rowsOf(column))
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
		s := &signals[i]
		m.Keep(s.Name)
		m.Keep(s.Type)
		m.KeepAll([]float64{s.Data.X})
	}
}

func markCommands(m *heap.Marker, commands []Command) {
	for _, c := range commands {
		for k := 0; c.Node != nil && k < len(c.Node.Params); k++ {
			m.Keep(c.Node.Params[k].Handle)
		}
		for k, v := range c.inputs {
			if c.Node.In[k].Type.OnHeap() {
				m.Keep(heap.Handle(v.X))
			}
		}
	}
}
