package world

import (
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/project"
)

// SceneName returns the name of the current scene.
func (w *World) SceneName() string { return w.Text(w.scene) }

// SceneSettings returns the current scene's settings.
func (w *World) SceneSettings() project.SceneSettings {
	if scene := w.content.Scene(w.SceneName()); scene != nil {
		return scene.SceneSettings
	}
	return project.SceneSettings{}
}

// checkScene returns a fault message unless there is a scene with that name.
func (w *World) checkScene(name heap.Handle) string {
	if w.content.Scene(w.Text(name)) == nil {
		return w.notFound(project.NamesScene, name)
	}
	return ""
}

// LoadScene changes the scene at once. Call it between frames.
func (w *World) LoadScene(name string) { w.loadScene(w.Intern(name)) }

func (w *World) loadScene(name heap.Handle) {
	w.replaceEntities(name)
	w.updateInterface()
}

// replaceEntities removes every entity without running OnDespawn, and places those of a scene. The caller
// then sets any game values and calls updateInterface, whose first choice of focus lasts.
func (w *World) replaceEntities(name heap.Handle) {
	w.leaveScene()
	for _, e := range w.order {
		w.deactivate(e)
	}
	w.release(slices.Clone(w.order))
	w.rt.DropWaiting()
	w.moves.invalidate() // so that the slots of active entities are watched again
	w.despawnedNames, w.bursts = w.despawnedNames[:0], w.bursts[:0]
	w.scene, w.paused, w.shake = name, false, shake{}
	w.runSystems(afterUnloading)
	if scene := w.content.Scene(w.Text(name)); scene != nil {
		w.placeRemembered(scene)
	}
}

// leaveScene notes what is to outlast the present scene.
func (w *World) leaveScene() {
	w.rememberScene()
	w.lastReset = reset{}
	if w.scene != 0 && w.content.Settings.RandomSeed {
		w.runSeed.ScenesLeft++
	}
}

// place creates entities of a scene. Each parent must exist, or come before its children.
func (w *World) place(specs []*project.Spec, seed float64) {
	first := len(w.order)
	w.reserve(len(specs))
	for _, spec := range specs[:min(len(specs), project.MaxEntities-first)] {
		if spec.Parent == nil {
			w.create(spec, true)
		} else if parent := w.Find(spec.Parent.Name); parent != 0 { // on a reload, the parent may have been despawned
			w.createChild(spec, parent)
		}
	}
	w.startFrom(first, seed)
	w.runSystems(afterPlacing)
	w.placeChildren()
}
