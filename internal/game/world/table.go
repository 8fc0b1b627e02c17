package world

import (
	"iter"
	"unsafe"

	"pinwheel/internal/behavior/vm"
)

// A table holds a component for the entities that have it, packed. The order
// of its rows follows from the order of spawns and despawns alone.
type table[T any] struct {
	rows   []T
	owners []vm.Entity
	index  []int32 // by slot: the row plus one, or 0
}

// at is a slot's component, or nil. It is good until the table next grows or shrinks.
func (t *table[T]) at(slot int) *T {
	if slot < len(t.index) && t.index[slot] != 0 {
		return &t.rows[t.index[slot]-1]
	}
	return nil
}

// put gives an entity the component if has is true, and takes it away if not.
func (t *table[T]) put(e vm.Entity, has bool, value T) {
	switch row := t.at(e.Slot()); {
	case !has:
		t.remove(e)
	case row != nil:
		*row = value
	default:
		for len(t.index) <= e.Slot() {
			t.index = append(t.index, 0)
		}
		t.rows, t.owners = append(t.rows, value), append(t.owners, e)
		t.index[e.Slot()] = int32(len(t.rows))
	}
}

func (t *table[T]) remove(e vm.Entity) {
	if t.at(e.Slot()) == nil {
		return
	}
	row, last := t.index[e.Slot()]-1, len(t.rows)-1
	t.rows[row], t.owners[row] = t.rows[last], t.owners[last]
	t.index[t.owners[row].Slot()] = row + 1
	t.index[e.Slot()] = 0
	t.rows, t.owners = t.rows[:last], t.owners[:last]
}

func (t *table[T]) all() iter.Seq2[vm.Entity, *T] {
	return func(yield func(vm.Entity, *T) bool) {
		for i, e := range t.owners {
			if !yield(e, &t.rows[i]) {
				return
			}
		}
	}
}

// copyFrom gives the bytes that t then holds, as do the other copy functions.
func (t *table[T]) copyFrom(o *table[T]) int {
	return copySlice(&t.rows, o.rows) + copySlice(&t.owners, o.owners) + copySlice(&t.index, o.index)
}

func copySlice[T any](to *[]T, from []T) int {
	var item T
	*to = append((*to)[:0], from...)
	return cap(*to) * int(unsafe.Sizeof(item))
}

// bags gives each entity a short list of named numbers, in the order added,
// linked through one flat pool.
type bags struct {
	heads []int32 // by slot; this and every link is an index plus one
	items []item
	free  int32
}

type item struct {
	key   vm.Symbol
	value float64
	next  int32
}

// link is the link that leads to a key, or the empty one at the list's end.
func (b *bags) link(slot int, key vm.Symbol) *int32 {
	link := &b.heads[slot]
	for *link != 0 && b.items[*link-1].key != key {
		link = &b.items[*link-1].next
	}
	return link
}

func (b *bags) get(slot int, key vm.Symbol) float64 {
	if at := *b.link(slot, key); at != 0 {
		return b.items[at-1].value
	}
	return 0
}

func (b *bags) has(slot int, key vm.Symbol) bool { return *b.link(slot, key) != 0 }

func (b *bags) set(slot int, key vm.Symbol, value float64) {
	if at := *b.link(slot, key); at != 0 {
		b.items[at-1].value = value
		return
	}
	if b.free == 0 {
		b.items = append(b.items, item{})
		b.free = int32(len(b.items))
	}
	at := b.free
	b.free, b.items[at-1] = b.items[at-1].next, item{key: key, value: value}
	*b.link(slot, key) = at
}

func (b *bags) remove(slot int, key vm.Symbol) {
	if link := b.link(slot, key); *link != 0 {
		at := *link
		*link = b.items[at-1].next
		b.items[at-1].next, b.free = b.free, at
	}
}

func (b *bags) clear(slot int) {
	for b.heads[slot] != 0 {
		b.remove(slot, b.items[b.heads[slot]-1].key)
	}
}

func (b *bags) all(slot int) iter.Seq2[vm.Symbol, float64] {
	return func(yield func(vm.Symbol, float64) bool) {
		for at := b.heads[slot]; at != 0 && yield(b.items[at-1].key, b.items[at-1].value); {
			at = b.items[at-1].next
		}
	}
}

func (b *bags) copyFrom(o *bags) int {
	b.free = o.free
	return copySlice(&b.heads, o.heads) + copySlice(&b.items, o.items)
}
