package world

import (
	"errors"
	"fmt"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
)

// entityColumns says which entities exist. Each has a slot, which indexes the
// other columns. A slot is living, despawned or free.
//
// An entity goes in three steps. deactivate takes its components away, and its
// OnDespawn flows run. release drops its behavior and its remaining rows. One
// frame later freeDespawned clears its slot: until then, other entities can
// still read its name and tags, which they need when their contacts with it end.
type entityColumns struct {
	records bySlot[record]        // it comes first, since its length is the number of slots
	living  bySlot[interp.Entity] // the entity, or 0. It is apart from records so that Alive touches little memory
	specs   bySlot[int32]         `state:"unhashed"` // an index in Content.Specs, which unrelated edits shift

	lastSerial     int64
	order          list[interp.Entity] // the living, oldest first
	despawned      list[interp.Entity] // released, with slots that are not yet free
	freeSlots      list[int32]
	despawnedNames list[heap.Handle] // of the entities that the scene placed, so that a reload does not bring them back
}

// A record is an entity's identity.
type record struct {
	ID, Spawner interp.Entity
	Name        heap.Handle
	Placed      bool // by the scene, as opposed to spawned
}

// Entities lists the living entities, oldest first. The caller must not change it.
func (c *entityColumns) Entities() []interp.Entity { return c.order }

// Alive reports whether an entity exists.
func (c *entityColumns) Alive(e interp.Entity) bool {
	return e > 0 && e.Slot() < len(c.living) && c.living[e.Slot()] == e
}

// hasSlot reports whether an entity is alive, or was despawned so recently that its slot is not yet free.
func (c *entityColumns) hasSlot(e interp.Entity) bool {
	return e > 0 && e.Slot() < len(c.records) && c.records[e.Slot()].ID == e
}

// Placed reports whether the scene placed a living entity, as opposed to something spawning it.
func (c *entityColumns) Placed(e interp.Entity) bool { return c.records[e.Slot()].Placed }

func (c *entityColumns) checkSlotCount(count int) error {
	if count != len(c.records) {
		return fmt.Errorf("it has %d slots, not %d", count, len(c.records))
	}
	return nil
}

// validate checks that each slot is living, despawned or free, and only one of them.
func (c *entityColumns) validate(content *project.Content) error {
	errSlots := errors.New("its entities and their slots do not match")
	if len(c.order)+len(c.despawned)+len(c.freeSlots) != len(c.records) || len(c.records) > interp.MaxSlots || c.lastSerial < 0 || c.lastSerial > 1<<33 {
		return errSlots
	}
	seen, next := make([]bool, len(c.records)), interp.NewEntity(c.lastSerial+1, 0)
	for i, e := range slices.Concat(c.order, c.despawned) {
		var living interp.Entity
		if i < len(c.order) {
			living = e
		}
		if !c.hasSlot(e) || e >= next || seen[e.Slot()] || c.living[e.Slot()] != living {
			return errSlots
		}
		seen[e.Slot()] = true
	}
	for _, slot := range c.freeSlots {
		if slot < 0 || int(slot) >= len(seen) || seen[slot] || c.living[slot] != 0 {
			return errSlots
		}
		seen[slot] = true
	}
	for _, e := range c.order {
		spec := int(c.specs[e.Slot()])
		if spec < 0 || spec >= len(content.Specs) || content.Specs[spec].Name != c.records[e.Slot()].Name {
			return errors.New("an entity is not in the project's files")
		}
	}
	return nil
}

// Spec returns what a living entity was made from, as the files are now.
func (w *World) Spec(e interp.Entity) *project.Spec { return w.content.Specs[w.specs[e.Slot()]] }

// Name returns an entity's name, or "" if its slot has been freed.
func (w *World) Name(e interp.Entity) string {
	if !w.hasSlot(e) {
		return ""
	}
	return w.Text(w.records[e.Slot()].Name)
}

// Find returns the living entity that the scene placed under a name, or 0.
func (w *World) Find(name heap.Handle) interp.Entity { return w.byName[name] }

// Named is like Find, but falls back to the oldest spawned entity with that name.
func (w *World) Named(name string) interp.Entity {
	handle := heap.HandleOf(name)
	if e := w.Find(handle); e != 0 {
		return e
	}
	for _, e := range w.order {
		if w.records[e.Slot()].Name == handle && w.Alive(e) {
			return e
		}
	}
	return 0
}

func (w *World) indexNames() {
	clear(w.byName)
	for _, e := range w.order {
		if r := &w.records[e.Slot()]; r.Placed {
			w.byName[r.Name] = e
		}
	}
}

// reserve makes room for more entities, so that a large scene's columns are not copied as they grow.
func (w *World) reserve(count int) {
	for _, c := range w.slotColumns {
		c.reserve(max(0, count-len(w.freeSlots)))
	}
	w.order = slices.Grow(w.order, count)
	if len(w.byName) == 0 {
		w.byName = make(map[heap.Handle]interp.Entity, count)
	}
}

func (w *World) takeSlot() int {
	if last := len(w.freeSlots) - 1; last >= 0 {
		slot := w.freeSlots[last]
		w.freeSlots = w.freeSlots[:last]
		return int(slot)
	}
	for _, c := range w.slotColumns {
		c.addSlot()
	}
	return len(w.records) - 1
}

// create makes an entity with its components. The caller must then call start.
func (w *World) create(spec *project.Spec, placed bool) interp.Entity {
	slot := w.takeSlot()
	w.lastSerial++
	e := interp.NewEntity(w.lastSerial, slot)
	w.living[slot], w.specs[slot] = e, spec.Index
	w.records[slot] = record{ID: e, Name: spec.Name, Placed: placed}
	w.order = append(w.order, e)
	if placed {
		w.byName[spec.Name] = e
	}
	for t := range spec.Components.Types() {
		if add := w.components[t.Index].add; add != nil {
			add(e, spec.Components)
		}
	}
	return e
}

// createChild is create for a spec that has a parent. The child is placed or spawned, as its parent was.
func (w *World) createChild(spec *project.Spec, parent interp.Entity) interp.Entity {
	e := w.create(spec, w.Placed(parent))
	w.records[e.Slot()].Spawner = w.records[parent.Slot()].Spawner
	w.link(e, parent)
	w.setRelative(e, spec.Transform)
	return e
}

// createDescendants creates an entity's children from its spec, and theirs.
func (w *World) createDescendants(e interp.Entity) {
	for _, spec := range w.Spec(e).Children {
		w.createDescendants(w.createChild(spec, e))
	}
}

// startFrom starts the entities from an index in order onward. They all exist by then, so they can refer to each other.
func (w *World) startFrom(first int, seed float64) {
	for _, e := range w.order[first:] {
		w.start(e, seed)
	}
}

// start starts a new entity's behavior and script. The seed decides their random numbers.
func (w *World) start(e interp.Entity, seed float64) {
	for t := range w.Spec(e).Components.Types() {
		if start := w.components[t.Index].start; start != nil {
			start(w, e, seed)
		}
	}
	if w.Parent(e) != 0 {
		w.inheritFromParent(e)
	}
}

// Restart puts one entity back as its files describe it. It keeps its id and its
// position, and its OnSpawn and its first Entry run again.
func (w *World) Restart(e interp.Entity) {
	if !w.Alive(e) {
		return
	}
	w.bounces.remove(e)
	w.lifetimes.remove(e)
	w.tags.clear(e.Slot()) // it may have gained tags and custom fields though its files give it none
	w.custom.clear(e.Slot())
	w.rt.ClearFaults(e)
	set := w.Spec(e).Components
	w.wakeBody(e)
	for t := range set.Types() {
		if restart := w.components[t.Index].restart; restart != nil {
			restart(w, e, set)
		}
	}
	w.setItemVars(e, nil)
	w.setHidden(e, startsHidden(set))
	w.inheritFromParent(e)
	w.placeChildren()
}

// deactivate ends an entity's life and takes away its components.
func (w *World) deactivate(e interp.Entity) {
	w.living[e.Slot()] = 0
	if r := &w.records[e.Slot()]; r.Placed {
		delete(w.byName, r.Name)
	}
	for i := range w.components {
		if despawn := w.components[i].despawn; despawn != nil {
			despawn(w, e)
		}
	}
}

// release drops all that deactivated entities still have, except their slots.
func (w *World) release(entities []interp.Entity) {
	if len(entities) == 0 {
		return
	}
	for _, e := range entities {
		w.rt.Release(e)
	}
	w.releaseLinks(entities)
	for i := range w.components {
		if release := w.components[i].release; release != nil {
			for _, e := range entities {
				release(e)
			}
		}
	}
	for _, t := range w.tables {
		t.removeAll(entities)
	}
	w.despawned = append(w.despawned, entities...)
	w.order = slices.DeleteFunc(w.order, func(e interp.Entity) bool { return !w.Alive(e) })
}

func (w *World) freeDespawned() {
	if len(w.despawned) == 0 {
		return
	}
	for _, c := range w.slotColumns {
		c.clearSlots(w.despawned)
	}
	for _, e := range w.despawned {
		w.freeSlots = append(w.freeSlots, int32(e.Slot()))
	}
	w.despawned = w.despawned[:0]
}
