// Package scenefile edits the text of scenes and prefabs. No edit reads the
// running world, so a save holds what the user edited and nothing else.
//
//	err := scenefile.Edit(files, "scenes/main.scene", "Move Guard", false, func(f *scenefile.File) error {
//		return f.Move("Guard", geom.V(120, 64))
//	})
//
// Entities are named as in the scene. A prefab has one, whatever name is given.
package scenefile

import (
	"errors"
	"fmt"
	"path"

	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

// Files is the project as it is being edited, unsaved changes included.
type Files interface {
	// Bytes is a file's content, or nil if there is no such file.
	Bytes(path string) []byte
	// Edit makes one undo step, and reloads the game at once. While ongoing, later
	// calls merge into the step, up to and including the first that is not ongoing.
	// That last call may change nothing.
	Edit(label string, ongoing bool, changes ...project.Change)
	// Open shows a file to the user.
	Open(path string)
}

// A File is a scene or a prefab that can be written back without loss.
type File struct {
	Path string

	data         []byte
	parsed, root *source.Value
}

// Parse reads a scene or a prefab. It refuses one that rewriting would damage.
func Parse(name string, data []byte) (*File, error) {
	refuse := func(why string) (*File, error) {
		return nil, fmt.Errorf("%s cannot be edited here: %s", path.Base(name), why)
	}
	if data == nil {
		return refuse("there is no such file")
	}
	root, problems := source.ParseJSON(name, data)
	r := source.Reader{File: name, Problems: problems}
	if root != nil && r.Version(root, project.Version) {
		checkShape(&r, root)
	}
	for _, p := range r.Problems {
		if p.Severity == source.Error {
			return refuse(fmt.Sprintf("line %d: %s", p.Line, p.Text))
		}
	}
	return &File{Path: name, data: data, parsed: root, root: root}, nil
}

// checkShape reports the errors of structure that would make an edit change the wrong entity.
func checkShape(r *source.Reader, root *source.Value) {
	r.Map(root.Get("components"), `"components"`)
	taken := map[string]bool{}
	for _, e := range r.List(root.Get("entities"), `"entities"`) {
		r.Map(e, "an entity")
		r.Map(e.Get("components"), `"components"`)
		name := r.String(e.Get("name"), "an entity's name")
		if taken[name] {
			r.Errorf(e.Pos, "the name %q is already taken", name)
		}
		taken[name] = true
	}
}

// Bytes is the text to save: as it was read, until an edit makes it canonical.
func (f *File) Bytes() []byte {
	if f.root.Equal(f.parsed) {
		return f.data
	}
	return project.FormatJSON(project.KindOf(f.Path), f.root)
}

// Change is the file's text, for Files.Edit.
func (f *File) Change() project.Change { return project.Change{Path: f.Path, Data: f.Bytes()} }

// Edit applies an edit to a file as one undo step, or as part of an ongoing one.
// If it fails, nothing changes.
func Edit(files Files, path, label string, ongoing bool, edit func(*File) error) error {
	f, err := Parse(path, files.Bytes(path))
	if err == nil {
		err = edit(f)
	}
	if err == nil {
		files.Edit(label, ongoing, f.Change())
	}
	return err
}

// SetSetting sets one of a scene's top-level keys, such as "gravity". Nil removes it.
func (f *File) SetSetting(key string, value *source.Value) error {
	if err := validate(project.SceneKind, emptyFile().With(key, value)); err != nil {
		return err
	}
	f.root = f.root.With(key, value)
	return nil
}

// validate returns the first error that the game's own loader finds in a small file, so that no
// edit writes what cannot be loaded.
func validate(kind project.Kind, root *source.Value) error {
	name := project.PrefabPath("probe")
	if kind == project.SceneKind {
		name = project.ScenePath("probe")
	}
	content := world.Load(&ops.Catalog{}, []project.Change{{Path: name, Data: project.FormatJSON(kind, root)}})
	for _, p := range content.File(name).Problems {
		if p.Severity == source.Error {
			return errors.New(p.Text)
		}
	}
	return nil
}

func emptyFile() *source.Value {
	return source.NewObject().With("version", source.NewNumber(project.Version))
}
