package world

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// barrier applies the frame's commands. It then runs the OnDespawn flows of what
// they despawned, and applies those flows' commands, until nothing more is despawned.
func (w *World) barrier() {
	w.freeDespawned()
	clear(w.despawnByTagDone)
	firstSpawned := interp.NewEntity(w.lastSerial+1, 0)
	w.applyCommands()
	w.expireLifetimes()
	for done := 0; done < len(w.despawning); {
		round := w.despawning[done:]
		done = len(w.despawning)
		w.beginPhase()
		for _, e := range round {
			if e < firstSpawned { // an entity spawned in this barrier never ran, so it gets no OnDespawn
				w.rt.Despawned(e)
			}
		}
		w.applyCommands()
	}
	w.release(w.despawning)
	w.despawning = w.despawning[:0]
	if next := w.nextScene; next != 0 {
		w.nextScene = 0
		w.loadScene(next)
	}
	w.closePayments(func(payer interp.Entity) bool { return !w.Alive(payer) })
}

func (w *World) applyCommands() {
	w.rt.Apply()
	w.storeListEdits()
}

// spawn makes an entity from a prefab, or returns 0 and a fault message.
func (w *World) spawn(id heap.Handle, at geom.Vec2, spawner interp.Entity, seed float64) (interp.Entity, string) {
	prefab := w.content.Prefab(id)
	switch {
	case prefab == nil:
		return 0, w.notFound(project.NamesPrefab, id)
	case len(w.order) >= project.MaxEntities:
		return 0, "nothing was spawned: the world is at its limit of 200,000 entities"
	}
	e := w.create(prefab, false)
	w.pos[e.Slot()], w.records[e.Slot()].Spawner = at, spawner
	w.start(e, seed)
	return e, ""
}

// despawn may only be called during the barrier.
func (w *World) despawn(e interp.Entity) {
	if !w.Alive(e) {
		return
	}
	if r := &w.records[e.Slot()]; r.Placed {
		w.despawnedNames = append(w.despawnedNames, r.Name)
	}
	w.deactivate(e)
	w.despawning = append(w.despawning, e)
}

// despawnByTag looks at each entity once in a barrier, however many commands name the tag.
func (w *World) despawnByTag(tag heap.Handle) {
	for _, e := range w.order[w.despawnByTagDone[tag]:] {
		if w.tags.has(e.Slot(), tag) {
			w.despawn(e)
		}
	}
	w.despawnByTagDone[tag] = len(w.order)
}

type lifetimeColumns struct {
	lifetimes table[float64] // the frames left until the entity is despawned
}

// despawnAfter gives an entity a lifetime, unless it already has one.
func (w *World) despawnAfter(e interp.Entity, seconds float64) {
	if w.lifetimes.at(e.Slot()) == nil {
		w.lifetimes.put(e, w.rt.Frames(seconds))
	}
}

func (w *World) expireLifetimes() {
	for e, left := range w.lifetimes.all() {
		if !w.runs(e.Slot()) || w.rt.SkipsFrame(e) {
			continue
		}
		*left--
		if *left < 0 {
			w.despawn(e)
		}
	}
}
