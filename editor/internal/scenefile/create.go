package scenefile

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// NewScene is the text of a scene with nothing in it.
func NewScene() []byte {
	return project.FormatJSON(project.SceneKind, emptyFile().With("entities", source.NewList()))
}

// NewPrefab is the text of a prefab that shows as a plain box.
func NewPrefab() []byte { return NewPrefabWith(source.NewObject()) }

// NewPrefabWith is the text of a prefab that has only a sprite.
func NewPrefabWith(sprite *source.Value) []byte {
	return project.FormatJSON(project.PrefabKind, emptyFile().WithPath([]string{"components", "sprite"}, sprite))
}

// UnusedName adds a number to a name if the project has its file. file gives the path for a name.
func UnusedName(content *project.Content, stem string, file func(name string) string) string {
	name := stem
	for n := 2; exists(content, file(name)); n++ {
		name = stem + "_" + strconv.Itoa(n)
	}
	return name
}

// exists ignores case, as some file systems do.
func exists(content *project.Content, file string) bool {
	return slices.ContainsFunc(content.Paths(), func(p string) bool { return strings.EqualFold(p, file) })
}

// CanCreate says why a new file cannot be created, or returns nil. name is the part of its path
// that the user typed.
func CanCreate(content *project.Content, name, file string) error {
	if err := project.CheckNewName(name, file); err != nil {
		return err
	}
	if exists(content, file) {
		return fmt.Errorf("there is already a %s", path.Base(file))
	}
	return nil
}
