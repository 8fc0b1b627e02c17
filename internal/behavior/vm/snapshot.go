package vm

import (
	"maps"
	"slices"
)

// A Snapshot is all of a runtime's state between two frames. The zero value is
// ready for Save, which reuses its memory.
type Snapshot struct {
	frame      int64
	gamePaused bool
	groups     []*group
	where      []location // by slot
	emitted    []Signal   // events for the next frame
	waiting    []Signal   // events for the entities that the game's pause has stopped

	// The debugger's. They are restored, and not hashed.
	holds   map[Entity]*hold
	faults  map[Entity]FaultList
	watches map[Entity]*watch
}

func (s *Snapshot) makeMaps() {
	if s.holds == nil {
		s.holds, s.faults, s.watches = map[Entity]*hold{}, map[Entity]FaultList{}, map[Entity]*watch{}
	}
}

// copyFrom copies everything but the watches.
func (s *Snapshot) copyFrom(o *Snapshot) {
	s.makeMaps()
	s.frame, s.gamePaused = o.frame, o.gamePaused
	for len(s.groups) < len(o.groups) {
		s.groups = append(s.groups, &group{})
	}
	s.groups = slices.Delete(s.groups, len(o.groups), len(s.groups))
	for i, g := range o.groups {
		s.groups[i].copyFrom(g)
	}
	s.where = append(s.where[:0], o.where...)
	s.emitted = append(s.emitted[:0], o.emitted...)
	s.waiting = append(s.waiting[:0], o.waiting...)
	clear(s.holds)
	for e, h := range o.holds {
		s.holds[e] = &hold{h.paused, h.credits, slices.Clone(h.events)}
	}
	clear(s.faults)
	maps.Copy(s.faults, o.faults)
}

// Save copies the runtime's state. No command may be waiting for the barrier.
func (rt *Runtime) Save(into *Snapshot) {
	into.copyFrom(&rt.Snapshot)
	maps.DeleteFunc(into.watches, func(e Entity, _ *watch) bool { return rt.watches[e] == nil })
	for e, w := range rt.watches {
		if into.watches[e] == nil {
			into.watches[e] = &watch{}
		}
		into.watches[e].copySeen(w)
	}
}

// Restore goes back, or forward, to a snapshot of this runtime or of another
// with the same Symbols. What is watched now stays watched.
func (rt *Runtime) Restore(from *Snapshot) {
	rt.copyFrom(from)
	rt.dropCommands()
	rt.logs, rt.newFaults = rt.logs[:0], rt.newFaults[:0]
	rt.indexGroups()
	maps.DeleteFunc(rt.watches, func(_ Entity, w *watch) bool { return w.unclaimed() })
	for _, w := range rt.watches {
		w.clear()
		w.history.dropAfter(rt.frame)
	}
	for _, g := range rt.groups {
		for row := 0; g.depth == 0 && row < len(g.entities); row++ {
			g.setFlags(row, g.flags[row]&^rowWatched)
			if rt.watchAll || len(rt.watches) > 0 {
				rt.connectWatch(instance{g, row})
			}
		}
	}
	for e, seen := range from.watches {
		if w := rt.watches[e]; w != nil && w.program == seen.program {
			w.copySeen(seen)
		}
	}
}

func (rt *Runtime) indexGroups() {
	clear(rt.groupOf)
	for i, g := range rt.groups {
		if g.depth > 0 {
			continue
		}
		rt.groupOf[g.program] = int32(i + 1)
		for _, e := range g.entities {
			rt.where[e.Slot()].group = int32(i + 1)
		}
	}
}

// Size is about how many bytes the snapshot holds.
func (s *Snapshot) Size() int {
	const signal, fault = 72, 80
	size := 8*cap(s.where) + signal*(cap(s.emitted)+cap(s.waiting)) + fault*len(s.faults)
	for _, g := range s.groups {
		size += 8*(cap(g.words)+cap(g.entities)) + cap(g.flags) + cap(g.bytes)
	}
	for _, w := range s.watches {
		size += 16*cap(w.marks) + 8*cap(w.samples)
	}
	return size
}

// Hash adds the events that are on their way.
func (rt *Runtime) Hash(h *Hash) {
	for _, events := range [...][]Signal{rt.emitted, rt.waiting} {
		h.Int(int64(len(events)))
		for _, s := range events {
			h.Floats(float64(s.Name), float64(s.Target), float64(s.Other), s.Value, s.At.X, s.At.Y)
		}
	}
}

// HashEntity adds the state of one entity's behavior.
func (rt *Runtime) HashEntity(h *Hash, e Entity) {
	if in, ok := rt.find(e); ok {
		h.Int(int64(in.flags[in.row] & (rowFresh | rowExempt)))
		rt.hashInstance(h, in)
	}
}

func (rt *Runtime) hashInstance(h *Hash, in instance) {
	for column := range in.program.columns {
		h.Float(*in.at(column))
	}
	for _, b := range in.flagsOf() {
		h.Int(int64(b))
	}
	for _, n := range in.program.dynamic {
		if inner, ok := rt.nestedIn(in, n); ok {
			rt.hashInstance(h, inner)
		}
	}
}

// DropWaiting forgets the events that a pause held back, for a change of scene.
func (rt *Runtime) DropWaiting() { rt.waiting = rt.waiting[:0] }
