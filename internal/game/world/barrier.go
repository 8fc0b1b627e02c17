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
		w.despawnDescendants(done)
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
	w.serveSlotRequests()
	if next := w.nextScene; next != 0 {
		w.nextScene = 0
		w.enterSystem(SystemScene, 0)
		w.loadScene(next)
		w.leaveSystem()
	}
	w.closePayments(func(payer interp.Entity) bool { return !w.Alive(payer) })
}

func (w *World) applyCommands() {
	w.rt.Apply()
	w.storeListEdits()
}

// spawn makes an entity from a prefab, with its children, or returns 0 and a fault message. The parent
// is living, or 0 for none. The entity is attached before it starts, so its vars can name its siblings.
func (w *World) spawn(id heap.Handle, at geom.Vec2, spawner, parent interp.Entity, seed float64) (interp.Entity, string) {
	prefab := w.content.Prefab(id)
	switch {
	case prefab == nil:
		return 0, w.notFound(project.NamesPrefab, id)
	case len(w.order)+len(w.content.Subtree(prefab)) > project.MaxEntities:
		return 0, "nothing was spawned: the world is at its limit of 200,000 entities"
	case parent != 0 && w.depth(parent)+1+prefab.Height() > project.MaxDepth:
		return 0, "nothing was spawned: it would pass the limit of 32 levels of children"
	}
	first := len(w.order)
	e := w.create(prefab, false)
	w.setPosition(e, at)
	w.records[e.Slot()].Spawner = spawner
	w.createDescendants(e)
	w.attach(e, parent)
	w.startFrom(first, seed)
	return e, ""
}

// despawn may only be called during the barrier, which then despawns the entity's descendants.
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

// despawnDescendants despawns the descendants of the entities in despawning, from an index
// onward. It runs after the commands, so a child that detaches in its parent's last frame lives.
func (w *World) despawnDescendants(first int) {
	for i := first; i < len(w.despawning) && len(w.attachments.rows) > 0; i++ {
		for child := range w.Children(w.despawning[i]) {
			w.despawn(child)
		}
	}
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
