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
	if newer := content.Prefab(spec.Name); newer != nil && !w.Placed(e) {
		return newer
	}
	if scene := content.Scene(w.SceneName()); scene != nil && w.Placed(e) {
		for _, newer := range scene.Entities {
			if newer.Name == spec.Name {
				return newer
			}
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
