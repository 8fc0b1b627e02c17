package world

import (
	"errors"
	"iter"
	"unsafe"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/codec"
	"pinwheel/internal/digest"
)

// A table is a column with a row for only some entities, packed so that a system
// can loop over it. An entity loses its row when it is despawned.
type table[T any] struct {
	rows   []T
	owners []interp.Entity // by row
	index  []int32         // by slot: the row plus one, or 0 for none
}

// at returns the row of the entity in a slot, or nil. The pointer is valid until a row is added or removed.
func (t *table[T]) at(slot int) *T {
	if slot < len(t.index) && t.index[slot] != 0 {
		return &t.rows[t.index[slot]-1]
	}
	return nil
}

// rowOf returns the index in rows of an entity that has one.
func (t *table[T]) rowOf(e interp.Entity) int { return int(t.index[e.Slot()]) - 1 }

// put adds or replaces an entity's row.
func (t *table[T]) put(e interp.Entity, value T) {
	if row := t.at(e.Slot()); row != nil {
		*row = value
		return
	}
	for len(t.index) <= e.Slot() {
		t.index = append(t.index, 0)
	}
	t.rows = append(t.rows, value)
	t.owners = append(t.owners, e)
	t.index[e.Slot()] = int32(len(t.rows))
}

// remove deletes an entity's row, if it has one, by moving the last row into its place.
func (t *table[T]) remove(e interp.Entity) {
	if t.at(e.Slot()) == nil {
		return
	}
	row, last := t.rowOf(e), len(t.rows)-1
	t.rows[row], t.owners[row] = t.rows[last], t.owners[last]
	t.index[t.owners[row].Slot()] = int32(row + 1)
	t.index[e.Slot()] = 0
	t.rows, t.owners = t.rows[:last], t.owners[:last]
}

func (t *table[T]) removeAll(entities []interp.Entity) {
	for _, e := range entities {
		t.remove(e)
	}
}

func (t *table[T]) removeAllRows() {
	for _, e := range t.owners {
		t.index[e.Slot()] = 0
	}
	t.rows, t.owners = t.rows[:0], t.owners[:0]
}

func (t *table[T]) all() iter.Seq2[interp.Entity, *T] {
	return func(yield func(interp.Entity, *T) bool) {
		for i, e := range t.owners {
			if !yield(e, &t.rows[i]) {
				return
			}
		}
	}
}

func (t *table[T]) copyFrom(from column) int {
	o := from.(*table[T])
	return copySlice(&t.rows, o.rows) + copySlice(&t.owners, o.owners) + copySlice(&t.index, o.index)
}

func (t *table[T]) hash(h *digest.Hash, entities []interp.Entity) {
	layout := layoutFor[T]()
	h.Int(int64(len(t.rows)))
	for _, e := range entities {
		if row := t.at(e.Slot()); row != nil {
			h.Int(int64(e))
			layout.hash(h, unsafe.Pointer(row))
		}
	}
}

func (t *table[T]) markHandles(m *heap.Marker) { markRows(t.rows, m) }

type encodedTable[T any] struct {
	Owners []interp.Entity
	Rows   []T
}

func (t *table[T]) encode() ([]byte, error) { return codec.Encode(encodedTable[T]{t.owners, t.rows}) }

func (t *table[T]) decode(data []byte, entities *entityColumns) error {
	var encoded encodedTable[T]
	if err := codec.Decode(data, &encoded); err != nil {
		return err
	}
	if len(encoded.Owners) != len(encoded.Rows) {
		return errors.New("its rows and their owners differ in number")
	}
	for i, e := range encoded.Owners {
		if !entities.Alive(e) || t.at(e.Slot()) != nil {
			return errors.New("a row has no living owner of its own")
		}
		t.put(e, encoded.Rows[i])
	}
	return nil
}
