package interp

import (
	"maps"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/digest"
)

// state is all that a runtime keeps between two frames, apart from its heap.
type state struct {
	frame      int64
	gamePaused bool
	heapIsFull bool // more than maxHeapSize was in use at the end of the last frame
	groups     []*group
	locations  []location // by slot
	emitted    []Signal   // events for the next frame
	waiting    []Signal   // events for the entities that the game's pause has stopped

	// These are restored, and not hashed.
	pauses map[Entity]*pause
	faults map[Entity]FaultList
}

func (s *state) makeMaps() {
	if s.pauses == nil {
		s.pauses, s.faults = map[Entity]*pause{}, map[Entity]FaultList{}
	}
}

func (s *state) copyFrom(o *state, form cellForm) {
	s.makeMaps()
	s.frame, s.gamePaused, s.heapIsFull = o.frame, o.gamePaused, o.heapIsFull
	for len(s.groups) < len(o.groups) {
		s.groups = append(s.groups, &group{})
	}
	s.groups = slices.Delete(s.groups, len(o.groups), len(s.groups))
	for i, g := range o.groups {
		s.groups[i].copyFrom(g, form)
	}
	s.locations = append(s.locations[:0], o.locations...)
	s.emitted = append(s.emitted[:0], o.emitted...)
	s.waiting = append(s.waiting[:0], o.waiting...)
	clear(s.pauses)
	for e, p := range o.pauses {
		s.pauses[e] = &pause{p.paused, p.steps, slices.Clone(p.events)}
	}
	clear(s.faults)
	maps.Copy(s.faults, o.faults)
}

// A Snapshot is a runtime and its heap between two frames. The zero value is
// ready for Save, which reuses its memory.
type Snapshot struct {
	state
	heap heap.Snapshot
}

// Save copies the runtime's state. No command may be waiting for the barrier.
func (rt *Runtime) Save(into *Snapshot) {
	into.copyFrom(&rt.state, packed)
	into.heap = rt.heap.Save()
}

// Restore goes back, or forward, to a snapshot of any runtime. Afterwards no entity is traced.
func (rt *Runtime) Restore(from *Snapshot) {
	rt.copyFrom(&from.state, strided)
	rt.heap.Restore(from.heap)
	rt.dropCommands()
	rt.logs, rt.newFaults = rt.logs[:0], rt.newFaults[:0]
	rt.indexGroups()
	for _, g := range rt.groups {
		for row := 0; g.flaggedRows > 0 && row < len(g.entities); row++ {
			instance{g, row}.setRowFlag(rowTraced, false)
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
			rt.locations[e.Slot()].group = int32(i + 1)
		}
	}
}

// Size is about how many bytes the snapshot holds. Heap values that it shares
// with the snapshot before it are not counted.
func (s *Snapshot) Size() int {
	const signal, fault = 104, 80
	size := s.heap.Size() + 8*cap(s.locations) + signal*(cap(s.emitted)+cap(s.waiting)) + fault*len(s.faults)
	for _, g := range s.groups {
		size += 8*(cap(g.cells)+cap(g.entities)) + cap(g.rowFlags) + cap(g.flagBytes)
	}
	return size
}

// Hash adds the events that are on their way.
func (rt *Runtime) Hash(h *digest.Hash) {
	for _, events := range [...][]Signal{rt.emitted, rt.waiting} {
		h.Int(int64(len(events)))
		for _, s := range events {
			h.Floats(float64(s.Name), float64(s.Target), float64(s.Other), s.Value, s.At.X, s.At.Y, float64(s.Type), s.Data.X, s.Data.Y)
		}
	}
}

// HashEntity adds the state of one entity's behavior.
func (rt *Runtime) HashEntity(h *digest.Hash, e Entity) {
	if in, ok := rt.find(e); ok {
		h.Int(int64(in.rowFlags[in.row] & (rowNew | rowRunsWhenPaused)))
		rt.hashInstance(h, in)
	}
}

func (rt *Runtime) hashInstance(h *digest.Hash, in instance) {
	for column := range in.program.columns {
		h.Float(*in.cell(column))
	}
	for _, b := range in.flags() {
		h.Int(int64(b))
	}
	for _, n := range in.program.dynamicSubtrees {
		if inner, ok := rt.nestedIn(in, n); ok {
			rt.hashInstance(h, inner)
		}
	}
}

// DropWaiting forgets the events that a pause held back, for a change of scene.
func (rt *Runtime) DropWaiting() { rt.waiting = rt.waiting[:0] }
