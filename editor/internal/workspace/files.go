package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"pinwheel/editor/internal/history"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// CanCreate returns the reason why a new file cannot have this path, or nil.
func (w *Workspace) CanCreate(name string) error {
	for part := range strings.SplitSeq(name, "/") {
		switch {
		case strings.TrimSpace(part) == "" || strings.HasPrefix(part, "."):
			return errors.New("a name cannot be empty or start with a dot")
		case strings.ContainsAny(part, `\:*?"'<>|&`) || strings.ContainsFunc(part, unicode.IsControl):
			return errors.New(`a name cannot have any of \ : * ? " ' < > | &`)
		}
	}
	// Some file systems ignore case.
	if slices.ContainsFunc(w.session.Content().Paths(), func(other string) bool { return strings.EqualFold(other, name) }) {
		return fmt.Errorf("there is already a file named %s", path.Base(name))
	}
	return nil
}

// Create opens a new file, which is unsaved.
func (w *Workspace) Create(name string, data []byte) error {
	if err := w.CanCreate(name); err != nil {
		return err
	}
	w.put(name, data)
	w.load(interp.Renames{})
	w.Open(name)
	return nil
}

// contents is Bytes, even for a kind of file that the game does not read.
func (w *Workspace) contents(name string) ([]byte, error) {
	if f := w.session.Content().File(name); f == nil || len(f.Data) > 0 {
		if data := w.Bytes(name); data != nil {
			return data, nil
		}
	}
	data, err := w.store.Read(name)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	return nonNil(data), nil
}

// Duplicate opens a copy of a file, with its unsaved edits.
func (w *Workspace) Duplicate(name, to string) error {
	data, err := w.contents(name)
	if err != nil {
		return err
	}
	return w.Create(to, data)
}

// Delete removes a file at once, and returns the path of its backup, or "".
func (w *Workspace) Delete(name string) (backup string, err error) {
	f := w.file(name)
	data, _ := w.contents(name)
	if f.saved != nil && w.store.Dir == "" {
		return "", project.ErrReadOnly
	}
	backup = w.backUp(name, data)
	if err := w.write(f, nil); err != nil {
		return "", err
	}
	f.conflict = false
	clear(f.companions)
	w.Close(f)
	return backup, nil
}

// RenameFile renames a file within its folder and updates the references to it, on disk at once.
// Unsaved edits in any of those files stay unsaved.
func (w *Workspace) RenameFile(name, to string) error {
	if err := w.CanCreate(to); err != nil {
		return err
	}
	if path.Dir(name) != path.Dir(to) || project.KindOf(name) != project.KindOf(to) {
		return errors.New("a file keeps its folder and its kind")
	}
	f, rewrite := w.file(name), fileRename(name, to)
	data, err := w.contents(name)
	if err != nil {
		return err
	}
	changes := w.changesFrom(rewrite, name)
	if w.store.Dir == "" && f.saved != nil {
		return project.ErrReadOnly
	}
	users := []*File{f}
	for _, c := range changes {
		users = append(users, w.file(c.Path))
	}
	for _, user := range users {
		w.compareWithDisk(user)
		if user.conflict {
			return fmt.Errorf("cannot change %s: %w", user.Path, ErrConflict)
		}
	}
	// The new file is written first and the old one is removed last, so the project on disk works at every point.
	old := &File{Path: name, saved: f.saved, loaded: f.loaded, companions: map[*File]bool{}, history: &w.history}
	if f.saved != nil {
		disk := f.saved
		if project.KindOf(name) == project.Other {
			disk = data
		}
		if err := w.store.Write(to, rewrite(name, disk)); err != nil {
			return fmt.Errorf("cannot write %s: %w", to, err)
		}
		f.saved = rewrite(name, disk)
	}
	w.history.RenameFile(name, to, rewrite)
	w.dropTab(w.files[to])
	w.files[name], w.files[to] = old, f
	f.Path, f.loaded = to, nil
	if f.Doc != nil {
		f.Doc.File = to
	}
	f.set(rewrite(name, data))
	var failures []error
	for _, user := range users[1:] {
		if user.saved != nil {
			failures = append(failures, w.write(user, rewrite(user.Path, user.saved)))
		}
		if user.Bytes() != nil {
			w.put(user.Path, rewrite(user.Path, user.Bytes()))
		}
	}
	err = errors.Join(failures...)
	if err == nil {
		err = w.write(old, nil)
	}
	if err != nil {
		old.text = old.saved
	}
	w.load(interp.Renames{})
	if old.text == nil {
		delete(w.files, name)
	}
	if kind := project.KindOf(name); kind == project.SceneKind || kind == project.PrefabKind {
		w.warnOfMentions(project.IDOf(name), func(other string) bool { return kind == project.SceneKind || project.KindOf(other) == project.Script })
	}
	return err
}

// fileRename replaces the references to a file as text, which works for JSON, XML and Lua alike.
func fileRename(from, to string) history.Rewrite {
	base, id := regexp.QuoteMeta(path.Base(from)), regexp.QuoteMeta(project.IDOf(from))
	quoted := regexp.MustCompile(`["']([^"'\n]*` + base + `)["']`)
	keyed := func(keys string) *regexp.Regexp {
		return regexp.MustCompile(`(\b(?:` + keys + `)"?\s*[:=]\s*")` + id + `"`)
	}
	return func(name string, data []byte) []byte {
		kind := project.KindOf(name)
		if kind == project.Image || kind == project.Sound || kind == project.Other {
			return data
		}
		text, err := source.Text(data)
		if err != nil {
			return data
		}
		dir, inTiled := project.AssetsDir, kind == project.Map || kind == project.MapPart
		if inTiled {
			dir = path.Dir(name)
		}
		out := quoted.ReplaceAllFunc(text, func(match []byte) []byte {
			end := len(match) - 1
			written := strings.NewReplacer(`\/`, "/", `\\`, "/").Replace(string(match[1:end]))
			if target, _ := source.Resolve(dir, written); target != from {
				return match
			}
			return slices.Concat(match[:end-len(path.Base(from))], []byte(path.Base(to)), match[end:])
		})
		newID := []byte("${1}" + strings.ReplaceAll(project.IDOf(to), "$", "$$") + `"`)
		switch renamed := project.KindOf(from); {
		case renamed == project.SceneKind:
			out = keyed("scene_id").ReplaceAll(out, newID)
		case renamed == project.PrefabKind && !inTiled:
			out = keyed("prefab|prefab_id").ReplaceAll(out, newID)
		case renamed == project.PrefabKind && !isTiledType(project.IDOf(from)):
			out = keyed("type|class").ReplaceAll(out, newID)
		}
		if bytes.Equal(out, text) {
			return data
		}
		return out
	}
}

// isTiledType reports whether Tiled itself writes a word as a "type".
func isTiledType(word string) bool {
	return slices.Contains(strings.Fields("map tileset template group tilelayer objectgroup imagelayer string int float bool color file object class"), word)
}
