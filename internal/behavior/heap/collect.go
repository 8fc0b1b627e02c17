package heap

// A Marker notes which values are still in use, during a collection.
type Marker struct {
	table  *table
	marked []bool // by slot
	bytes  int
	roots  int
}

// Keep marks a value, and all that it refers to. A handle that refers to nothing is ignored.
func (m *Marker) Keep(handle Handle) {
	m.roots++
	if handle == 0 {
		return
	}
	slot, o := m.table.probe(handle)
	if o == nil || m.marked[slot] {
		return
	}
	m.marked[slot] = true
	m.bytes += o.size()
	if o.hasHandles {
		m.KeepAll(o.numbers)
	}
}

// KeepAll marks each number that is a handle. The others do no harm.
func (m *Marker) KeepAll(numbers []float64) {
	for _, x := range numbers {
		if isHandle(x) {
			m.Keep(Handle(x))
		} else {
			m.roots++
		}
	}
}

// Size is about how many bytes the values that are marked so far take.
func (m *Marker) Size() int { return m.bytes }

// NeedsCollection reports whether enough has been added to pay for a collection.
// The allowance grows with the work of the last one, so the cost for each byte is constant.
func (h *Heap) NeedsCollection() bool {
	const leastGarbage, bytesPerRoot = 256 << 10, 16
	return h.bytes-h.liveBytes > leastGarbage+h.liveBytes+bytesPerRoot*h.rootCount
}

// Collect frees every value that markRoots does not keep. Snapshots keep theirs.
func (h *Heap) Collect(markRoots func(*Marker)) {
	t := h.table.Load()
	if t == nil {
		return
	}
	m := &Marker{table: t, marked: make([]bool, len(t.slots))}
	markRoots(m)

	var kept []*object // a new list, since snapshots share the old one
	savedCount, savedBytes := 0, 0
	for i, o := range h.objects {
		if slot, _ := t.probe(o.handle); !m.marked[slot] {
			continue
		}
		kept = append(kept, o)
		if i < h.savedCount {
			savedCount++
			savedBytes += o.size()
		}
	}
	h.objects, h.bytes = kept, m.bytes
	h.savedCount, h.savedBytes = savedCount, savedBytes
	h.liveBytes, h.rootCount = m.bytes, m.roots
	h.table.Store(newTable(kept))
}

// KeepSnapshot marks every value of a snapshot.
func (m *Marker) KeepSnapshot(s Snapshot) {
	for _, o := range s.objects {
		m.Keep(o.handle)
	}
}
