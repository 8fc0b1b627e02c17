package world

import (
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
)

// An entityChange is what a reload means for one entity that it keeps.
type entityChange struct {
	entity     interp.Entity
	from, to   *project.Spec
	oldContent *project.Content
	swap       *interp.Swap
	seed       float64 // the scene's
}

// Reload switches to another version of the project, between frames. Only what
// differs between the two versions affects the running game.
func (w *World) Reload(content *project.Content, renames interp.Renames) {
	old := w.content
	if content == old {
		return
	}
	w.beginPhase()
	w.setContent(content)
	changes := w.matchSpecs(old)
	seed := w.SceneSettings().Seed
	w.placeNewEntities(old, seed)

	w.beginPhase()
	swap := w.rt.BeginSwap(renames)
	for i := range changes {
		c := &changes[i]
		c.oldContent, c.swap, c.seed = old, swap, seed
		w.reloadEntity(c)
	}
	swap.Done()
	w.patchValues(old.Settings)
}

func (w *World) setContent(content *project.Content) {
	if content != w.content {
		w.content = content
		clear(w.access.byProgram) // it would keep the old programs in memory
	}
}

// matchSpecs points each entity at its spec in the new content, which it finds
// by name. It removes the entities that have none, without running OnDespawn.
func (w *World) matchSpecs(old *project.Content) []entityChange {
	inScene := specsByName(w.content, w.SceneName())
	changes := make([]entityChange, 0, len(w.order))
	var gone []interp.Entity
	for _, e := range w.order {
		r := &w.records[e.Slot()]
		from, to := old.Specs[w.specs[e.Slot()]], inScene[r.Name]
		if !r.Placed {
			to = w.content.Prefab(r.Name)
		}
		if to == nil {
			w.deactivate(e)
			gone = append(gone, e)
			continue
		}
		w.specs[e.Slot()] = to.Index
		changes = append(changes, entityChange{entity: e, from: from, to: to})
	}
	w.release(gone)
	return changes
}

// placeNewEntities places what the scene has gained, except an entity that was despawned during play.
func (w *World) placeNewEntities(old *project.Content, seed float64) {
	scene := w.content.Scene(w.SceneName())
	if scene == nil {
		return
	}
	before := specsByName(old, w.SceneName())
	w.place(slices.DeleteFunc(slices.Clone(scene.Entities), func(spec *project.Spec) bool {
		return before[spec.Name] != nil || slices.Contains(w.despawnedNames, spec.Name)
	}), seed)
}

func specsByName(content *project.Content, scene string) map[heap.Handle]*project.Spec {
	specs := map[heap.Handle]*project.Spec{}
	if s := content.Scene(scene); s != nil {
		for _, spec := range s.Entities {
			specs[spec.Name] = spec
		}
	}
	return specs
}

// reloadEntity patches every component before it calls any reload function,
// because swapping a behavior can run flows that read the components.
func (w *World) reloadEntity(c *entityChange) {
	if c.from.Blueprint != c.to.Blueprint {
		for i := range w.components {
			if patch := w.components[i].patch; patch != nil {
				patch(c.entity, c.from.Components, c.to.Components)
			}
		}
	}
	for i := range w.components {
		if reload := w.components[i].reload; reload != nil {
			reload(w, c)
		}
	}
}
