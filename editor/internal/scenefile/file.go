// Package scenefile edits the text of scenes and prefabs. No edit reads the
// running world, so a save holds what the user edited and nothing else.
//
//	err := scenefile.Edit(files, "scenes/main.scene", "Move Guard", false, func(f *scenefile.File) error {
//		return f.Move("Guard", geom.V(120, 64))
//	})
//
// Entities go by their full names, such as "Knight/Sword". In a prefab, a name that does not
// start with its id and a slash means the prefab itself. An edit to a prefab's child is written as a patch.
package scenefile

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"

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
	files        Files         // where its prefabs are read. Parse leaves it nil
	renamed      [][2]string   // the entities whose names edits have changed: from, and to
	checked      *source.Value // the last value that Set found valid, under its keys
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
	for _, key := range []string{"entities", "children"} {
		taken := map[string]bool{}
		for _, e := range r.List(root.Get(key), strconv.Quote(key)) {
			r.Map(e, "an entity")
			name := r.String(e.Get("name"), "an entity's name")
			if taken[name] {
				r.Errorf(e.Pos, "the name %q is already taken", name)
			}
			taken[name] = true
			checkShape(r, e)
		}
	}
}

// Load is Parse for one of a project's files. Unlike Parse, it can edit a prefab's children.
func Load(files Files, path string) (*File, error) {
	f, err := Parse(path, files.Bytes(path))
	if err == nil {
		f.files = files
	}
	return f, err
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
	f, err := Load(files, path)
	if err == nil {
		err = edit(f)
	}
	if err != nil {
		return err
	}
	files.Edit(label, ongoing, f.Change())
	if follower, ok := files.(renameFollower); ok {
		for _, names := range f.renamed {
			follower.FollowEntityRename(path, names[0], names[1])
		}
	}
	return nil
}

// A renameFollower is Files that carry an entity's new name to other files, in the step just made.
type renameFollower interface {
	FollowEntityRename(scene, from, to string)
}

// SetSetting sets one of a scene's top-level keys, such as "gravity". Nil removes it.
func (f *File) SetSetting(key string, value *source.Value) error {
	if err := validate(project.SceneKind, emptyFile().With(key, value)); err != nil {
		return err
	}
	f.root = f.root.With(key, value)
	return nil
}

// ListSound adds a sound to a scene's "audio_refs".
func (f *File) ListSound(name string) {
	listed := cmp.Or(f.root.Get("audio_refs"), source.NewList())
	f.root = f.root.With("audio_refs", source.NewList(append(slices.Clone(listed.Items), source.NewString(name))...))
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
