package world

import (
	"sync"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/parallel"
)

// tagIndexes holds an index for each tag that ops have asked about. Each is built on its first use in a phase.
type tagIndexes struct {
	mutex sync.Mutex // ops ask from several cores
	phase int        // counts the phases
	byTag map[heap.Handle]*tagIndex
	loop  parallel.Loop

	scans      int                             // of all entities for one tag, in this phase
	allMembers map[heap.Handle][]physics.Point // of every tag; it is filled in place of scan maxTagScans
}

// A tagIndex is the entities that had one tag when the phase began.
type tagIndex struct {
	phase        int // in which it was built
	level        indexLevel
	members      []physics.Point
	grid         physics.Grid
	nearestOther []interp.Entity // by slot, for each member; or unanswered
}

// unanswered is the nearestOther of a slot that must ask the grid: one with no member, or whose search has work to be charged.
const unanswered interp.Entity = 0

// An indexLevel says how much of a tagIndex is built. Each includes the ones before it.
type indexLevel uint8

const (
	withMembers indexLevel = iota
	withGrid
	withNearestOthers
)

// The indexes are all dropped when there are more than this.
const maxTagIndexes = 1024

// A phase that asks about more tags than this has all of them listed in one pass.
const maxTagScans = 32

func (t *tagIndexes) invalidate() { t.phase, t.scans, t.allMembers = t.phase+1, 0, nil }

// indexOfTag returns a tag's index, built at least up to a level.
func (w *World) indexOfTag(tag heap.Handle, level indexLevel) *tagIndex {
	t := &w.phaseStart.tagIndexes
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.byTag == nil || len(t.byTag) > maxTagIndexes {
		t.byTag = map[heap.Handle]*tagIndex{}
	}
	index := t.byTag[tag]
	if index == nil {
		index = &tagIndex{}
		t.byTag[tag] = index
	}
	if index.phase != t.phase {
		index.phase, index.level = t.phase, withMembers
		index.members = w.appendMembers(index.members[:0], tag)
	}
	if level >= withGrid && index.level < withGrid {
		index.level = withGrid
		index.grid.Build(index.members, 0)
	}
	if level == withNearestOthers && index.level < withNearestOthers {
		index.level = withNearestOthers
		index.nearestOther = cleared(index.nearestOther, len(w.records))
		t.loop.Run((*nearestOtherSearch)(index), len(index.members), w.options.Cores)
	}
	return index
}

func (w *World) appendMembers(members []physics.Point, tag heap.Handle) []physics.Point {
	start := &w.phaseStart
	start.tagIndexes.scans++
	if start.tagIndexes.scans == maxTagScans {
		start.tagIndexes.allMembers = w.membersOfAllTags()
	}
	if all := start.tagIndexes.allMembers; all != nil {
		return append(members, all[tag]...)
	}
	tags, living, pos := start.tags, w.living, start.pos
	for _, e := range w.order {
		if slot := e.Slot(); tags.has(slot, tag) && living[slot] == e {
			members = append(members, physics.Point{At: pos[slot], ID: int64(e)})
		}
	}
	return members
}

func (w *World) membersOfAllTags() map[heap.Handle][]physics.Point {
	start, all := &w.phaseStart, map[heap.Handle][]physics.Point{}
	for _, e := range w.order {
		for tag := range start.tags.all(e.Slot()) {
			if w.Alive(e) {
				all[tag.Key] = append(all[tag.Key], physics.Point{At: start.pos[e.Slot()], ID: int64(e)})
			}
		}
	}
	return all
}

// nearestOtherSearch fills in an index's nearestOther cell by cell. That keeps the grid in
// the processor's cache, so it is faster than asking for each entity in turn.
type nearestOtherSearch tagIndex

func (n *nearestOtherSearch) RunPart(_, first, end int) {
	for id, found := range n.grid.NearestOthers(first, end) {
		if found.Work == 0 {
			n.nearestOther[interp.Entity(id).Slot()] = interp.Entity(found.ID)
		}
	}
}

// nearest returns the member of a tag that is nearest to self. It takes self as it is now, and the others from the index.
func (w *World) nearest(index *tagIndex, tag heap.Handle, self interp.Entity, excludeSelf bool) physics.Nearest {
	found := index.grid.Nearest(w.pos[self.Slot()], int64(self))
	if !excludeSelf && w.hasTag(self, self, tag) && (found.ID == 0 || found.Squared > 0 || int64(self) < found.ID) {
		found.ID = int64(self)
	}
	return found
}
