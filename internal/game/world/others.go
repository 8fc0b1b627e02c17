package world

import (
	"slices"
	"sync"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/geom"
)

// What the world's ops read of other entities, and write of their own. A phase
// copies only what some running op reads and another writes.
const (
	readsPlaces = vm.FirstTrait << iota
	writesPlace
	readsSpeeds
	readsTags
	writesTags
	readsSolids
)

// others is every entity as it was when the phase began.
type others struct {
	pos, vel []geom.Vec2
	tags     *bags

	posCopy, velCopy []geom.Vec2
	tagsCopy         bags

	lock    sync.Mutex
	phase   int
	indexes map[vm.Symbol]*tagIndex
}

// A tagIndex is the entities with one tag. It is built on first use in a phase.
type tagIndex struct {
	phase   int
	members []physics.Point
	grid    physics.Grid
	built   detail
	mates   []vm.Entity // by slot: each member's nearest other
}

func (w *World) beginPhase() {
	traits := w.rt.Traits()
	w.see(traits)
	w.rt.BeginPhase()
	if traits&readsSolids != 0 {
		w.indexSolids()
	}
}

// see fixes how others look until the next call, given what may run meanwhile.
func (w *World) see(traits vm.Traits) {
	o := &w.others
	o.phase++
	o.pos, o.vel, o.tags = w.pos, w.vel, &w.tags
	if traits&readsPlaces != 0 && traits&writesPlace != 0 {
		copySlice(&o.posCopy, w.pos)
		o.pos = o.posCopy
	}
	if traits&readsSpeeds != 0 {
		copySlice(&o.velCopy, w.vel)
		o.vel = o.velCopy
	}
	if traits&readsTags != 0 && traits&writesTags != 0 {
		o.tagsCopy.copyFrom(&w.tags)
		o.tags = &o.tagsCopy
	}
}

// How much of a tag's index a caller needs.
type detail uint8

const (
	members detail = iota
	grid
	mates
)

func (w *World) tagged(tag vm.Symbol, need detail) *tagIndex {
	o := &w.others
	o.lock.Lock()
	defer o.lock.Unlock()
	if o.indexes == nil || len(o.indexes) > 1024 {
		o.indexes = map[vm.Symbol]*tagIndex{}
	}
	index := o.indexes[tag]
	if index == nil {
		index = &tagIndex{}
		o.indexes[tag] = index
	}
	if index.phase != o.phase {
		index.phase, index.members, index.built = o.phase, index.members[:0], members
		for _, e := range w.order {
			if slot := e.Slot(); o.tags.has(slot, tag) && w.living[slot] == e {
				index.members = append(index.members, physics.Point{At: o.pos[slot], ID: int64(e)})
			}
		}
	}
	if need >= grid && index.built < grid {
		index.built = grid
		index.grid.Build(index.members, 0)
	}
	// Going cell by cell keeps the grid in the cache, which asking one entity at a time does not.
	if need == mates && index.built < mates {
		index.built, index.mates = mates, slices.Grow(index.mates[:0], len(w.records))[:len(w.records)]
		for _, p := range index.grid.Points {
			id, _ := index.grid.Nearest(p.At, p.ID)
			index.mates[vm.Entity(p.ID).Slot()] = vm.Entity(id)
		}
	}
	return index
}

// nearest takes self as it is now, and the others from the index.
func (w *World) nearest(index *tagIndex, tag vm.Symbol, self vm.Entity, excludeSelf bool) vm.Entity {
	id, squared := index.grid.Nearest(w.pos[self.Slot()], int64(self))
	if !excludeSelf && w.hasTag(self, self, tag) && (id == 0 || squared > 0 || self < vm.Entity(id)) {
		return self
	}
	return vm.Entity(id)
}

// hasTag is whether e has a tag, as self sees it.
func (w *World) hasTag(self, e vm.Entity, tag vm.Symbol) bool {
	if e == self {
		return w.Alive(e) && w.tags.has(e.Slot(), tag)
	}
	return w.Alive(e) && w.others.tags.has(e.Slot(), tag)
}
