package scenefile

import (
	"fmt"
	"path"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
)

// LatestSpec is a live entity's spec in the newest files. A rewound world may still hold an older
// one.
func LatestSpec(s *session.Session, e interp.Entity) *project.Spec {
	w, content := s.World(), s.Content()
	spec := w.Spec(e)
	if w.Content() == content {
		return spec
	}
	var candidates []*project.Spec
	if prefab := content.Prefab(spec.Root().Name); prefab != nil && !w.Placed(e) {
		candidates = content.Subtree(prefab)
	}
	if scene := content.Scene(w.SceneName()); scene != nil && w.Placed(e) {
		candidates = scene.Entities
	}
	for _, newer := range candidates {
		if newer.Name == spec.Name {
			return newer
		}
	}
	return spec
}

// WhyNotInScene explains where an entity comes from if its scene file has no entry for it.
// Otherwise it returns "".
func WhyNotInScene(spec *project.Spec) string {
	switch project.KindOf(spec.File) {
	case project.SceneKind:
		return ""
	case project.PrefabKind:
		return "It was spawned while the game ran, so the scene has no entry for it."
	}
	return fmt.Sprintf("It is an object in the map %s. Move it or set its properties in Tiled.", path.Base(spec.File))
}

// DefiningPrefab returns the id of the prefab in which to edit an entity: its own, or that of the ancestor that brings it. It may be "".
func DefiningPrefab(spec *project.Spec) string {
	for spec.Prefab == "" && spec.Parent != nil && (spec.FromPrefab || project.KindOf(spec.File) != project.SceneKind) {
		spec = spec.Parent
	}
	return spec.Prefab
}
