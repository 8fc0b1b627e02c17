package script

import (
	"slices"
	"unsafe"

	"pinwheel/internal/digest"
)

// A Snapshot is the state of every script between two frames, with its chunk.
// It holds no Lua value, so any Runner with the same API can restore it.
type Snapshot struct {
	records []record
}

// Save overwrites into, reusing its memory.
func (r *Runner) Save(into *Snapshot) {
	clear(into.records)
	into.records = into.records[:0]
	for _, s := range r.scripts {
		into.records = append(into.records, s.clone())
	}
}

// Restore replaces every script with those saved.
func (r *Runner) Restore(from *Snapshot) {
	clear(r.listeners)
	clear(r.scripts)
	r.scripts = r.scripts[:0]
	for i := range from.records {
		s := &script{record: from.records[i].clone()}
		r.scripts = append(r.scripts, s)
		if s.problem == nil {
			r.listenAll(s)
		}
	}
}

func (c *record) clone() record {
	clone := *c
	clone.waiting = slices.Clone(c.waiting)
	return clone
}

// Size is about how many bytes the snapshot holds, counting what it may share with others.
func (s *Snapshot) Size() int {
	size := cap(s.records) * int(unsafe.Sizeof(record{}))
	for _, c := range s.records {
		size += len(c.state) + len(c.subscriptions)*int(unsafe.Sizeof(subscription{}))
		for _, e := range c.waiting {
			size += int(unsafe.Sizeof(e)) + len(e.data) + len(e.value.Text) + len(e.value.Packed)
		}
	}
	return size
}

// Hash adds every script's state to h. Their code is left out.
func (r *Runner) Hash(h *digest.Hash) {
	h.Int(int64(len(r.scripts)))
	for _, s := range r.scripts {
		h.Int(int64(s.entity))
		h.Int(int64(s.random))
		h.Bools(s.started, s.problem != nil)
		s.state.hash(h)
		h.Int(int64(len(s.subscriptions)))
		for _, sub := range s.subscriptions {
			h.Int(int64(sub.name))
			h.Int(int64(sub.entity))
		}
		h.Int(int64(len(s.waiting)))
		for _, e := range s.waiting {
			h.Int(int64(e.Name))
			h.Int(int64(e.Other))
			h.Floats(e.Value, e.At.X, e.At.Y)
			e.data.hash(h)
			h.Int(int64(e.Type))
			h.Floats(e.Data.X, e.Data.Y)
		}
	}
}
