package world

import (
	"cmp"
	"math"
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
	seed := w.sceneSeed()
	w.placeNewEntities(old, seed)
	w.spawnNewChildren(changes, seed)

	w.beginPhase()
	swap := w.rt.BeginSwap(renames)
	for i := range changes {
		c := &changes[i]
		c.oldContent, c.swap, c.seed = old, swap, seed
		w.reloadEntity(c)
	}
	swap.Done()
	w.reloadHierarchy(changes)
	w.patchValues(old.Settings)
	w.readSavedValues(old.Settings)
	w.rebuildEditedMaps()
	w.updateInterface()
}

// setContent begins a reload or a restore.
func (w *World) setContent(content *project.Content) {
	w.moves.invalidate()
	if content != w.content {
		w.content = content
		clear(w.access.byProgram) // it would keep the old programs in memory
	}
}

// matchSpecs points each entity at its spec in the new content, which it finds by name.
// It removes the entities that have none, with their spawned descendants, and runs no OnDespawn.
func (w *World) matchSpecs(old *project.Content) []entityChange {
	inScene, inPrefabs := specsByName(w.content, w.SceneName()), prefabSpecsByName(w.content)
	changes := make([]entityChange, 0, len(w.order))
	var gone []interp.Entity
	for _, e := range w.order {
		r := &w.records[e.Slot()]
		from, to := old.Specs[w.specs[e.Slot()]], inScene[r.Name]
		if !r.Placed {
			to = inPrefabs[[2]heap.Handle{from.Root().Name, r.Name}]
		}
		if to == nil {
			w.deactivate(e)
			gone = append(gone, e)
			continue
		}
		w.specs[e.Slot()] = to.Index
		changes = append(changes, entityChange{entity: e, from: from, to: to})
	}
	for i := 0; i < len(gone); i++ {
		for child := range w.Children(gone[i]) {
			if !w.Placed(child) {
				w.deactivate(child)
				gone = append(gone, child)
			}
		}
	}
	w.release(gone)
	return slices.DeleteFunc(changes, func(c entityChange) bool { return !w.Alive(c.entity) })
}

// prefabSpecsByName returns the specs of all prefabs and their descendants, by the prefab's id and their own name.
func prefabSpecsByName(content *project.Content) map[[2]heap.Handle]*project.Spec {
	specs := map[[2]heap.Handle]*project.Spec{}
	for _, spec := range content.Specs {
		if project.KindOf(spec.File) != project.PrefabKind { // prefabs come first
			break
		}
		specs[[2]heap.Handle{spec.Root().Name, spec.Name}] = spec
	}
	return specs
}

// spawnNewChildren gives each spawned entity the children that its prefab has gained.
func (w *World) spawnNewChildren(changes []entityChange, seed float64) {
	gained := map[*project.Spec][]*project.Spec{}
	for _, c := range changes {
		if len(c.to.Children) == 0 || w.Placed(c.entity) {
			continue
		}
		if _, known := gained[c.to]; !known {
			gained[c.to] = slices.DeleteFunc(slices.Clone(c.to.Children), func(s *project.Spec) bool { return c.from.Child(s.ShortName) != nil })
		}
		first := len(w.order)
		for _, spec := range gained[c.to] {
			if len(w.order)+len(w.content.Subtree(spec)) <= project.MaxEntities {
				w.createDescendants(w.createChild(spec, c.entity))
			}
		}
		w.startFrom(first, seed+float64(c.entity))
	}
}

// reloadHierarchy applies what the files now say about the parents and the order of the entities that were kept.
func (w *World) reloadHierarchy(changes []entityChange) {
	for _, c := range changes {
		if w.Placed(c.entity) && parentName(c.from) != parentName(c.to) { // as when "A/B" becomes the child B of A
			w.detach(c.entity)
			w.attach(c.entity, w.Find(parentName(c.to)))
			w.setRelative(c.entity, c.to.Transform)
		}
	}
	for _, c := range changes {
		if len(c.to.Children) > 0 {
			w.sortChildren(c.entity)
		}
	}
	for i := 0; i < len(w.links.rows); i++ {
		if w.links.rows[i].Parent == 0 {
			w.eachInTree(w.links.owners[i], w.inheritFromParent)
		}
	}
	w.placeChildren()
}

func parentName(s *project.Spec) heap.Handle {
	if s.Parent == nil {
		return 0
	}
	return s.Parent.Name
}

// sortChildren puts an entity's children in the order of its file. Those that were attached during play follow.
func (w *World) sortChildren(e interp.Entity) {
	rank := func(child interp.Entity) int32 {
		if spec := w.Spec(child); spec.Parent == w.Spec(e) {
			return spec.Index
		}
		return math.MaxInt32
	}
	children := slices.Collect(w.Children(e))
	byRank := func(a, b interp.Entity) int { return cmp.Compare(rank(a), rank(b)) }
	if slices.IsSortedFunc(children, byRank) {
		return
	}
	slices.SortStableFunc(children, byRank)
	for _, child := range children {
		w.removeFromSiblings(child)
		w.appendToSiblings(child, e)
	}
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
		w.patchComponents(c)
	}
	for i := range w.components {
		if reload := w.components[i].reload; reload != nil {
			reload(w, c)
		}
	}
}

func (w *World) patchComponents(c *entityChange) {
	e := c.entity
	inWorld, relative := w.Transform(e), w.Relative(e)
	if c.to.Parent != nil { // its file's transform is relative, so that is what a change applies to
		w.setTransform(e, relative)
	}
	w.wakeBody(e)
	for i := range w.components {
		if patch := w.components[i].patch; patch != nil {
			patch(e, c.from.Components, c.to.Components)
		}
	}
	if c.to.Parent == nil {
		return
	}
	patched := w.Transform(e)
	w.setTransform(e, inWorld)
	if patched != relative && w.Parent(e) != 0 {
		w.setRelative(e, patched)
	}
}
