package world

import (
	"reflect"
	"slices"
	"unsafe"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/codec"
	"pinwheel/internal/digest"
)

// A column is one field of the state. What it holds must be plain data: see layoutOf.
type column interface {
	// copyFrom copies a column of the same type, reusing memory. It returns the bytes that this one then holds.
	copyFrom(column) int
	// hash adds the column's content. One that is stored by entity goes through
	// the given entities, so that the order of its rows does not matter.
	hash(h *digest.Hash, entities []interp.Entity)
	// markHandles keeps each handle that the column holds, so that the heap does not free its value.
	markHandles(m *heap.Marker)
	encode() ([]byte, error)
	// decode fills an empty column. The entities' columns have been decoded before any other.
	decode(data []byte, entities *entityColumns) error
}

// A slotColumn has something for every slot.
type slotColumn interface {
	reserve(slots int)
	addSlot()
	// clearSlots prepares the entities' slots for reuse.
	clearSlots([]interp.Entity)
}

// A sparseColumn has a row for some of the living entities.
type sparseColumn interface {
	removeAll([]interp.Entity)
}

// A list is a column of any length.
type list[T any] []T

func (l *list[T]) copyFrom(from column) int { return copySlice(l, *from.(*list[T])) }

func (l *list[T]) hash(h *digest.Hash, _ []interp.Entity) {
	layout := layoutFor[T]()
	h.Int(int64(len(*l)))
	for i := range *l {
		layout.hash(h, unsafe.Pointer(&(*l)[i]))
	}
}

func (l *list[T]) markHandles(m *heap.Marker)                 { markRows(*l, m) }
func (l *list[T]) encode() ([]byte, error)                    { return codec.Encode(l) }
func (l *list[T]) decode(data []byte, _ *entityColumns) error { return codec.Decode(data, l) }

// A bySlot is a column with a value for every entity, indexed by its slot. A new entity's is zero.
type bySlot[T any] []T

func (c *bySlot[T]) copyFrom(from column) int { return copySlice(c, *from.(*bySlot[T])) }

func (c *bySlot[T]) hash(h *digest.Hash, entities []interp.Entity) {
	layout := layoutFor[T]()
	for _, e := range entities {
		layout.hash(h, unsafe.Pointer(&(*c)[e.Slot()]))
	}
}

func (c *bySlot[T]) markHandles(m *heap.Marker) { markRows(*c, m) }
func (c *bySlot[T]) encode() ([]byte, error)    { return codec.Encode(c) }

func (c *bySlot[T]) decode(data []byte, entities *entityColumns) error {
	if err := codec.Decode(data, c); err != nil {
		return err
	}
	return entities.checkSlotCount(len(*c))
}

func (c *bySlot[T]) reserve(slots int) { *c = slices.Grow(*c, slots) }

func (c *bySlot[T]) addSlot() {
	var zero T
	*c = append(*c, zero)
}

func (c *bySlot[T]) clearSlots(entities []interp.Entity) {
	var zero T
	for _, e := range entities {
		(*c)[e.Slot()] = zero
	}
}

// A singleValue is the column for a field that is one piece of plain data.
type singleValue struct{ pointer reflect.Value }

func (v singleValue) layout() memoryLayout { return layoutOf(v.pointer.Type().Elem()) }

func (v singleValue) copyFrom(from column) int {
	v.pointer.Elem().Set(from.(singleValue).pointer.Elem())
	return int(v.pointer.Type().Elem().Size())
}

func (v singleValue) hash(h *digest.Hash, _ []interp.Entity) {
	v.layout().hash(h, v.pointer.UnsafePointer())
}

func (v singleValue) markHandles(m *heap.Marker) {
	v.layout().markHandles(v.pointer.UnsafePointer(), m)
}

func (v singleValue) encode() ([]byte, error) { return codec.Encode(v.pointer.Interface()) }

func (v singleValue) decode(data []byte, _ *entityColumns) error {
	return codec.DecodeInto(data, v.pointer)
}

// copySlice reuses the memory of *to, and returns its size in bytes.
func copySlice[S ~[]T, T any](to *S, from S) int {
	var item T
	*to = append((*to)[:0], from...)
	return cap(*to) * int(unsafe.Sizeof(item))
}

func markRows[T any](rows []T, m *heap.Marker) {
	handles := layoutFor[T]().onlyHandles()
	if len(handles) == 0 {
		return
	}
	for i := range rows {
		handles.markHandles(unsafe.Pointer(&rows[i]), m)
	}
}
