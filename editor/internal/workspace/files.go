package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"pinwheel/editor/internal/history"
	"pinwheel/editor/internal/refs"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
)

// CanCreate returns the reason why a new file cannot have this path, or nil.
func (w *Workspace) CanCreate(name string) error { return w.CanRename("", name) }

// CanRename is CanCreate for the new path of a file, which may differ from the old one only in case.
func (w *Workspace) CanRename(from, to string) error {
	if err := project.CheckNewPath(to); err != nil {
		return err
	}
	// Some file systems ignore case.
	clashes := func(other string) bool { return other != from && strings.EqualFold(other, to) }
	if from == to || slices.ContainsFunc(w.session.Content().Paths(), clashes) || project.IsPlay(to) && slices.ContainsFunc(w.Plays(), clashes) {
		return errExists(to)
	}
	return nil
}

func errExists(name string) error {
	return fmt.Errorf("there is already a file named %s", path.Base(name))
}

// Create opens a new file, which is unsaved. Undo deletes it.
func (w *Workspace) Create(name string, data []byte) error {
	if err := w.CanCreate(name); err != nil {
		return err
	}
	step := &history.Step{Changes: []history.Change{{Path: name, After: nonNil(data)}}, OnDisk: map[string][]byte{}}
	if err := w.doFileOperation(step); err != nil {
		return err
	}
	w.Open(name)
	return nil
}

// Add writes new files to disk, all or none, as one undo step that belongs to the first. It opens no tab.
func (w *Workspace) Add(files ...project.Change) error {
	step := &history.Step{OnDisk: map[string][]byte{}}
	for _, c := range files {
		if err := w.CanCreate(c.Path); err != nil {
			return err
		}
		step.Changes = append(step.Changes, history.Change{Path: c.Path, After: dataOf(c)})
		step.OnDisk[c.Path] = dataOf(c)
	}
	if len(files) == 0 {
		return nil
	}
	return w.doFileOperation(step)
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

// Delete removes a file at once, as an undo step. It returns the path of its backup, or "".
func (w *Workspace) Delete(name string) (backup string, err error) {
	step := &history.Step{Changes: []history.Change{{Path: name, Before: w.Bytes(name)}}, OnDisk: map[string][]byte{}}
	data, _ := w.contents(name)
	if err := w.doFileOperation(step); err != nil {
		return "", err
	}
	return w.backUp(name, data), nil
}

// RenameFile renames a file within its folder and updates the references to it, on disk at once.
// Unsaved edits in any of those files stay unsaved. It is one undo step.
func (w *Workspace) RenameFile(name, to string) error {
	if err := w.renameFile(name, to); err != nil {
		return err
	}
	w.history.Add(&history.Step{Changes: []history.Change{{Path: to}}, OtherPath: name})
	w.active = w.files[to]
	return nil
}

func (w *Workspace) renameFile(name, to string) error {
	if err := w.CanRename(name, to); err != nil {
		return err
	}
	// The watcher may not have reported a new file yet.
	if _, err := fs.Stat(w.store.FS, to); err == nil && !strings.EqualFold(name, to) {
		return errExists(to)
	}
	if path.Dir(name) != path.Dir(to) || project.KindOf(name) != project.KindOf(to) {
		return errors.New("a file keeps its folder and its kind")
	}
	f, rewrite := w.file(name), fileRename(w.session.Content(), name, to)
	users := []*File{f}
	for _, other := range w.Paths() {
		// A reference may be only in the edited version, or only in the saved one.
		versions := [][]byte{w.Bytes(other)}
		if open := w.files[other]; open != nil {
			versions = append(versions, open.saved)
		}
		if other != name && slices.ContainsFunc(versions, func(data []byte) bool { return !same(data, rewrite(other, data)) }) {
			users = append(users, w.file(other))
		}
	}
	for _, user := range users {
		w.compareWithDisk(user)
		if user.conflict {
			return fmt.Errorf("cannot change %s: %w", user.Path, ErrConflict)
		}
	}
	data, err := w.contents(name)
	if err != nil {
		return err
	}
	var changes []project.Change
	if f.saved != nil {
		disk := f.saved
		if project.KindOf(name) == project.Other {
			disk = data
		}
		changes = append(changes, changeOf(to, rewrite(name, disk)), changeOf(name, nil))
	}
	for _, user := range users[1:] {
		if after := rewrite(user.Path, user.saved); !same(after, user.saved) {
			changes = append(changes, changeOf(user.Path, after))
		}
	}
	w.WriteJournal()
	defer w.WriteJournal()
	if err := w.write(changes...); err != nil {
		return err
	}

	w.history.RenameFile(name, to, rewrite)
	w.dropTab(w.files[to])
	// The session learns of the removal from a File that has no content.
	w.files[name], w.files[to] = &File{Path: name, loaded: f.loaded}, f
	f.Path, f.loaded = to, nil
	if f.Doc != nil {
		f.Doc.File = to
	}
	f.set(rewrite(name, data))
	for _, c := range changes {
		w.files[c.Path].saved = dataOf(c)
	}
	for _, user := range users[1:] {
		if user.Bytes() != nil {
			w.put(user.Path, rewrite(user.Path, user.Bytes()))
		}
	}
	w.load(interp.Renames{})
	delete(w.files, name)
	if w.FileRenamed != nil {
		w.FileRenamed(name, to)
	}
	w.renames = append(w.renames, Rename{Symbol: refs.FileSymbol(name), To: to})
	return nil
}
