package world

import (
	"slices"

	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/digest"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/script"
)

// A Snapshot is a world at the end of a frame. The zero value is ready for
// Save, which reuses a snapshot's memory.
type Snapshot struct {
	state     *state
	content   *project.Content
	behaviors interp.Snapshot // with the heap
	watches   debug.Snapshot
	scripts   script.Snapshot
	size      int
}

// Size estimates the bytes that the snapshot holds.
func (s *Snapshot) Size() int { return s.size }

// Content returns the version of the project that the snapshot ran.
func (s *Snapshot) Content() *project.Content { return s.content }

func newState() *state {
	s := &state{}
	s.findColumns()
	return s
}

// Save takes a snapshot. Call it directly after New, Step or Restore.
func (w *World) Save(into *Snapshot) {
	const overhead = 6 << 10 // the state's own struct and its lists of columns
	if into.state == nil {
		into.state = newState()
	}
	into.content = w.content
	w.rt.Save(&into.behaviors)
	w.debugger.Save(&into.watches)
	w.scripts.Save(&into.scripts)
	stateSize := into.state.copyFrom(&w.state)
	into.size = stateSize + into.behaviors.Size() + into.watches.Size() + into.scripts.Size() + overhead
}

// Restore puts the world in the state of a snapshot, and switches it to that
// snapshot's content. The snapshot may come from any world of the same project.
func (w *World) Restore(from *Snapshot) {
	w.setContent(from.content)
	w.copyFrom(from.state)
	w.rt.Restore(&from.behaviors)
	w.debugger.Restore(&from.watches)
	w.scripts.Restore(&from.scripts)
	w.clearOutput()
	w.despawning, w.nextScene = w.despawning[:0], 0
	w.indexNames()
	w.rebuildEditedMaps()
	w.indexChildren()
}

// Hash returns a digest of all simulated state, and of nothing else.
func (w *World) Hash() uint64 {
	var h digest.Hash
	entities := slices.Concat(w.order, w.despawned)
	h.Int(w.rt.Frame())
	for _, c := range w.columns {
		if c.hashed {
			c.hash(&h, entities)
		}
	}
	for _, e := range entities {
		w.rt.HashEntity(&h, e)
	}
	w.rt.Hash(&h)
	w.scripts.Hash(&h)
	return h.Sum()
}
