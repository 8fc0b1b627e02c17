package world

import "pinwheel/internal/behavior/vm"

// locks is what scripts have written in this frame, and behaviors so may not.
type locks struct {
	fields []uint16 // by slot: a bit for each property
	locked []int
	keyed  map[keyedLock]bool // tags and custom fields
}

type keyedLock struct {
	slot int
	key  vm.Symbol
}

func (ls *locks) lock(slot int, p property) {
	for len(ls.fields) <= slot {
		ls.fields = append(ls.fields, 0)
	}
	if ls.fields[slot] == 0 {
		ls.locked = append(ls.locked, slot)
	}
	ls.fields[slot] |= 1 << p
}

func (ls *locks) has(slot int, p property) bool {
	return slot < len(ls.fields) && ls.fields[slot]&(1<<p) != 0
}

func (ls *locks) lockKey(slot int, key vm.Symbol) {
	if ls.keyed == nil {
		ls.keyed = map[keyedLock]bool{}
	}
	ls.keyed[keyedLock{slot, key}] = true
}

func (ls *locks) hasKey(slot int, key vm.Symbol) bool { return ls.keyed[keyedLock{slot, key}] }

func (ls *locks) clear() {
	for _, slot := range ls.locked {
		ls.fields[slot] = 0
	}
	ls.locked = ls.locked[:0]
	clear(ls.keyed)
}
