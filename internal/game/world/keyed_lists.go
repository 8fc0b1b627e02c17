package world

import (
	"iter"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/codec"
	"pinwheel/internal/digest"
)

// keyedLists is a column that gives each entity a short list of named numbers,
// in the order in which they were added. The lists are linked lists in one pool.
// A link is an index in nodes plus one, and 0 ends a list.
type keyedLists struct {
	heads []int32 // by slot
	nodes []listNode
	free  int32 // the head of the list of unused nodes
}

// A keyedNumber is one item of a list in keyedLists.
type keyedNumber struct {
	Key   heap.Handle
	Value float64
}

type listNode struct {
	keyedNumber
	next int32
}

// linkTo returns the link that leads to a key, or else the one that ends the list.
func (l *keyedLists) linkTo(slot int, key heap.Handle) *int32 {
	link := &l.heads[slot]
	for *link != 0 && l.nodes[*link-1].Key != key {
		link = &l.nodes[*link-1].next
	}
	return link
}

// has is linkTo without its pointers, which takes fewer instructions in a scan of all entities.
func (l *keyedLists) has(slot int, key heap.Handle) bool {
	for at := l.heads[slot]; at != 0; at = l.nodes[at-1].next {
		if l.nodes[at-1].Key == key {
			return true
		}
	}
	return false
}

// get returns 0 for a key that is not there.
func (l *keyedLists) get(slot int, key heap.Handle) float64 {
	if at := *l.linkTo(slot, key); at != 0 {
		return l.nodes[at-1].Value
	}
	return 0
}

// Lists are limited, since every use of one goes through it.
const (
	maxTags         = 256
	maxCustomFields = 10_000
)

// searchSteps is what a script pays to find a key, or to find that it is missing.
func (l *keyedLists) searchSteps(slot int, key heap.Handle) int {
	const keysPerStep = 100
	passed := 0
	for at := l.heads[slot]; at != 0 && l.nodes[at-1].Key != key; at = l.nodes[at-1].next {
		passed++
	}
	return passed / keysPerStep
}

// set returns false, and does nothing, if the key is new and the list has as many as the limit.
func (l *keyedLists) set(slot int, key heap.Handle, value float64, limit int) bool {
	var last int32
	count := 0
	for at := l.heads[slot]; at != 0; at = l.nodes[at-1].next {
		if l.nodes[at-1].Key == key {
			l.nodes[at-1].Value = value
			return true
		}
		last, count = at, count+1
	}
	if count >= limit {
		return false
	}
	l.appendAfter(slot, last, keyedNumber{key, value})
	return true
}

// appendAfter adds an item to a list, given the link to its last node, and returns the link to the new one.
func (l *keyedLists) appendAfter(slot int, last int32, item keyedNumber) int32 {
	if l.free == 0 {
		l.nodes = append(l.nodes, listNode{})
		l.free = int32(len(l.nodes))
	}
	at := l.free
	l.free = l.nodes[at-1].next
	l.nodes[at-1] = listNode{keyedNumber: item}
	if last == 0 {
		l.heads[slot] = at
	} else {
		l.nodes[last-1].next = at
	}
	return at
}

func (l *keyedLists) remove(slot int, key heap.Handle) {
	link := l.linkTo(slot, key)
	at := *link
	if at == 0 {
		return
	}
	*link = l.nodes[at-1].next
	l.nodes[at-1] = listNode{next: l.free}
	l.free = at
}

func (l *keyedLists) clear(slot int) {
	for l.heads[slot] != 0 {
		l.remove(slot, l.nodes[l.heads[slot]-1].Key)
	}
}

func (l *keyedLists) all(slot int) iter.Seq[keyedNumber] {
	return func(yield func(keyedNumber) bool) {
		for at := l.heads[slot]; at != 0; at = l.nodes[at-1].next {
			if !yield(l.nodes[at-1].keyedNumber) {
				return
			}
		}
	}
}

func (l *keyedLists) reserve(slots int) { l.heads = slices.Grow(l.heads, slots) }
func (l *keyedLists) addSlot()          { l.heads = append(l.heads, 0) }

func (l *keyedLists) clearSlots(entities []interp.Entity) {
	for _, e := range entities {
		l.clear(e.Slot())
	}
}

func (l *keyedLists) copyFrom(from column) int {
	o := from.(*keyedLists)
	l.free = o.free
	return copySlice(&l.heads, o.heads) + copySlice(&l.nodes, o.nodes)
}

func (l *keyedLists) hash(h *digest.Hash, entities []interp.Entity) {
	for _, e := range entities {
		for item := range l.all(e.Slot()) {
			h.Floats(float64(item.Key), item.Value)
		}
		h.Int(0)
	}
}

func (l *keyedLists) markHandles(m *heap.Marker) {
	for _, node := range l.nodes {
		m.Keep(node.Key)
	}
}

func (l *keyedLists) encode() ([]byte, error) {
	lists := make([][]keyedNumber, len(l.heads))
	for slot := range lists {
		lists[slot] = slices.Collect(l.all(slot))
	}
	return codec.Encode(lists)
}

func (l *keyedLists) decode(data []byte, entities *entityColumns) error {
	var lists [][]keyedNumber
	if err := codec.Decode(data, &lists); err != nil {
		return err
	}
	for slot, items := range lists {
		l.addSlot()
		for _, item := range items {
			l.set(slot, item.Key, item.Value, maxCustomFields)
		}
	}
	return entities.checkSlotCount(len(lists))
}

// keyWriteSteps is what a script pays to write a key: for the list, the text and the lock.
const keyWriteSteps = 16
