package scenefile

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// NewScene is the text of a scene with nothing in it.
func NewScene() []byte {
	return project.FormatJSON(project.SceneKind, emptyFile().With("entities", source.NewList()))
}

// NewPrefab is the text of a prefab that shows as a plain box.
func NewPrefab() []byte {
	return project.FormatJSON(project.PrefabKind, emptyFile().WithPath([]string{"components", "sprite"}, source.NewObject()))
}

// CanCreate says why a new file cannot be created, or returns nil. name is the part of its path
// that the user typed.
func CanCreate(content *project.Content, name, file string) error {
	forbidden := func(r rune) bool { return unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|`, r) }
	switch {
	case name == "":
		return errors.New("it needs a name")
	case strings.ContainsFunc(name, forbidden) || strings.HasPrefix(name, "."):
		return errors.New(`a name cannot start with a dot, or hold / \ : * ? " < > |`)
	case slices.ContainsFunc(content.Paths(), func(p string) bool { return strings.EqualFold(p, file) }):
		return fmt.Errorf("there is already a %s", path.Base(file))
	}
	return nil
}
