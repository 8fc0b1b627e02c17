// Package debug watches a runtime: the statuses of flows, the values on pins,
// each entity's history, and breakpoints. It keeps these only for the entities
// that somebody looks at, and it never changes a result.
package debug

import (
	"maps"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
)

// A Debugger watches one runtime. Its methods are for the runtime's goroutine, between frames.
type Debugger struct {
	rt          *interp.Runtime
	watches     map[interp.Entity]*watch
	watchAll    bool
	breakpoints []Breakpoint
	stopsOf     map[*interp.Program][]bool // by node: where all of the program's entities stop
}

// New makes a debugger, and makes it the runtime's observer.
func New(rt *interp.Runtime) *Debugger {
	d := &Debugger{rt: rt, watches: map[interp.Entity]*watch{}}
	rt.SetObserver(observer{d})
	return d
}

// Watch starts keeping an entity's flow statuses and pin values, until a matching Unwatch.
func (d *Debugger) Watch(e interp.Entity) { d.ensureWatch(e).viewers++ }

// Unwatch undoes one Watch.
func (d *Debugger) Unwatch(e interp.Entity) {
	if w := d.watches[e]; w != nil && w.viewers > 0 {
		w.viewers--
		d.dropIfUnused(e)
	}
}

// WatchAll watches every entity, present and future.
func (d *Debugger) WatchAll() {
	d.watchAll = true
	for _, entities := range d.rt.Programs() {
		for _, e := range entities {
			d.ensureWatch(e)
		}
	}
}

// ensureWatch makes sure that an entity is watched, now or whenever it exists.
func (d *Debugger) ensureWatch(e interp.Entity) *watch {
	w := d.watches[e]
	if w == nil {
		w = &watch{rt: d.rt}
		d.watches[e] = w
	}
	if p := d.rt.Program(e); p != nil {
		w.setProgram(p)
		d.rt.SetTraced(e, true)
	}
	return w
}

func (d *Debugger) dropIfUnused(e interp.Entity) {
	if w := d.watches[e]; w != nil && w.unused() && !d.watchAll {
		delete(d.watches, e)
		d.rt.SetTraced(e, false)
	}
}

// An observer is a Debugger as its runtime sees it.
type observer struct{ *Debugger }

func (o observer) FrameBegan() { o.armBreakpoints() }

func (o observer) Attached(e interp.Entity, _ *interp.Program) bool {
	if !o.watchAll && o.watches[e] == nil {
		return false
	}
	o.ensureWatch(e)
	return true
}

func (o observer) Released(e interp.Entity) {
	if w := o.watches[e]; w != nil && w.unused() {
		delete(o.watches, e)
	}
}

func (o observer) Tracer(e interp.Entity) interp.Tracer {
	if w := o.watches[e]; w != nil {
		return w
	}
	return nil
}

func (o observer) Mark(m *heap.Marker) {
	for _, w := range o.watches {
		for _, v := range w.pins {
			m.KeepAll([]float64{v.X})
		}
	}
}

// A Snapshot is what a debugger has seen of each watched entity. The zero
// value is ready for Save, which reuses its memory.
type Snapshot struct{ seen map[interp.Entity]*lastRun }

// Save goes with a Save of the runtime.
func (d *Debugger) Save(into *Snapshot) {
	if into.seen == nil {
		into.seen = map[interp.Entity]*lastRun{}
	}
	maps.DeleteFunc(into.seen, func(e interp.Entity, _ *lastRun) bool { return d.watches[e] == nil })
	for e, w := range d.watches {
		if into.seen[e] == nil {
			into.seen[e] = &lastRun{}
		}
		into.seen[e].copyFrom(&w.lastRun)
	}
}

// Restore must follow each Restore of the runtime. What is watched now stays watched.
func (d *Debugger) Restore(from *Snapshot) {
	maps.DeleteFunc(d.watches, func(_ interp.Entity, w *watch) bool { return w.unused() })
	if d.watchAll {
		d.WatchAll()
	}
	for e, w := range d.watches {
		d.ensureWatch(e)
		w.Reset()
		w.history.dropAfter(d.rt.Frame())
		if seen := from.seen[e]; seen != nil && seen.program == w.program {
			w.copyFrom(seen)
		}
	}
}

// Size is about how many bytes the snapshot holds.
func (s *Snapshot) Size() (size int) {
	for _, seen := range s.seen {
		size += 24*cap(seen.nodes) + 16*cap(seen.pins)
	}
	return size
}
