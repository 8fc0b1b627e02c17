package world

import "pinwheel/internal/behavior/heap"

// locks records what scripts have written in this frame. Behaviors may not write it again.
type locks struct {
	byProperty [][]bool       // by property, then by slot. Each grows as needed
	held       []propertyLock // what is true in byProperty, so that clearing is cheap
	keys       map[keyLock]bool
}

type propertyLock struct {
	slot     int
	property propertyID
}

// A keyLock is a lock on one tag or one custom field of an entity.
type keyLock struct {
	slot int
	key  heap.Handle
}

func (ls *locks) lock(slot int, p propertyID) {
	if ls.has(slot, p) {
		return
	}
	for len(ls.byProperty) <= int(p) {
		ls.byProperty = append(ls.byProperty, nil)
	}
	for len(ls.byProperty[p]) <= slot {
		ls.byProperty[p] = append(ls.byProperty[p], false)
	}
	ls.byProperty[p][slot] = true
	ls.held = append(ls.held, propertyLock{slot, p})
}

func (ls *locks) has(slot int, p propertyID) bool {
	return int(p) < len(ls.byProperty) && slot < len(ls.byProperty[p]) && ls.byProperty[p][slot]
}

// empty reports whether no property is locked.
func (ls *locks) empty() bool { return len(ls.held) == 0 }

func (ls *locks) lockKey(slot int, key heap.Handle) {
	if ls.keys == nil {
		ls.keys = map[keyLock]bool{}
	}
	ls.keys[keyLock{slot, key}] = true
}

func (ls *locks) hasKey(slot int, key heap.Handle) bool { return ls.keys[keyLock{slot, key}] }

func (ls *locks) clear() {
	for _, l := range ls.held {
		ls.byProperty[l.property][l.slot] = false
	}
	ls.held = ls.held[:0]
	clear(ls.keys)
}
