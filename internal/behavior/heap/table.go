package heap

import (
	"math/bits"
	"sync/atomic"
)

// A table finds objects by handle, with linear probing. Formulas read it for
// each item of a list, on every core, so a lookup takes no lock. A handle is
// already a hash, and serves as the first index. A nil table is empty.
type table struct {
	slots []atomic.Pointer[object] // a power of two, at most half of them in use
}

func newTable(objects []*object) *table {
	t := &table{slots: make([]atomic.Pointer[object], max(64, 1<<bits.Len(uint(3*len(objects)))))}
	for _, o := range objects {
		t.insert(o)
	}
	return t
}

func (t *table) hasRoomFor(count int) bool { return t != nil && 2*count <= len(t.slots) }

// probe gives the slot that holds a handle, or else the empty slot where it belongs.
func (t *table) probe(handle Handle) (int, *object) {
	mask := len(t.slots) - 1
	for i := int(handle) & mask; ; i = (i + 1) & mask {
		if o := t.slots[i].Load(); o == nil || o.handle == handle {
			return i, o
		}
	}
}

func (t *table) find(handle Handle) *object {
	if t == nil {
		return nil
	}
	_, o := t.probe(handle)
	return o
}

func (t *table) insert(o *object) {
	slot, _ := t.probe(o.handle)
	t.slots[slot].Store(o)
}
