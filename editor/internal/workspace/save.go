package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
)

// ErrConflict stops a save that would overwrite what another program wrote.
var ErrConflict = errors.New("it has changed on disk")

// Save writes files and their companions. Those that fail stay unsaved. For a
// project with no folder the error is project.ErrReadOnly: see [Workspace.MoveTo].
func (w *Workspace) Save(files ...*File) error {
	files = slices.Clone(files)
	for i := 0; i < len(files); i++ {
		for _, other := range w.all() {
			if files[i].companions[other] && !slices.Contains(files, other) {
				files = append(files, other)
			}
		}
	}
	if w.store.Dir == "" && slices.ContainsFunc(files, (*File).Unsaved) {
		return project.ErrReadOnly
	}
	defer w.WriteJournal()
	defer w.load(vm.Renames{}, files...)
	for _, f := range files {
		if w.compareWithDisk(f); f.conflict {
			return fmt.Errorf("cannot save %s: %w", f.Path, ErrConflict)
		}
	}
	var failures []error
	for _, f := range files {
		failures = append(failures, w.write(f, f.Bytes()))
	}
	if err := errors.Join(failures...); err != nil {
		return err
	}
	for _, f := range files {
		if clear(f.companions); f.Bytes() == nil {
			w.dropTab(f)
		}
	}
	w.ongoing = nil
	return nil
}

// WithLevel adds the running scene and its maps to files if any of those is among them, since they are edited in one view.
func (w *Workspace) WithLevel(files ...*File) []*File {
	content, name := w.session.Content(), w.session.World().SceneName()
	level := []*File{w.files[project.ScenePath(name)]}
	if scene := content.Scene(name); scene != nil {
		for _, spec := range scene.Entities {
			if m := content.Asset(spec.Tilemap.Path); m != nil {
				level = append(level, w.files[m.Path])
			}
		}
	}
	if slices.ContainsFunc(level, func(f *File) bool { return f != nil && slices.Contains(files, f) }) {
		return append(files, level...)
	}
	return files
}

// write puts bytes on disk, unless they are there.
func (w *Workspace) write(f *File, data []byte) (err error) {
	switch {
	case same(data, f.saved):
		return nil
	case data == nil:
		err = w.store.Remove(f.Path)
	default:
		err = w.store.Write(f.Path, data)
	}
	if err != nil {
		return fmt.Errorf("cannot save %s: %w", f.Path, err)
	}
	if f.saved = data; f.Doc != nil && !f.Unsaved() {
		f.Doc.MarkSaved()
	}
	return nil
}

// compareWithDisk reads a file afresh, since what the watcher saw may be older than our last save.
func (w *Workspace) compareWithDisk(f *File) {
	disk, err := w.store.Read(f.Path)
	switch {
	case project.KindOf(f.Path) == project.Other:
		return
	case err == nil:
		disk = present(disk)
	case errors.Is(err, fs.ErrNotExist):
		disk = nil
	default:
		return
	}
	switch {
	case same(disk, f.saved):
		f.conflict = false
	case same(disk, f.Bytes()):
		f.conflict, f.saved = false, disk
	case same(f.Bytes(), f.saved):
		f.conflict, f.saved = false, disk
		if kind := project.KindOf(f.Path); kind == project.Image || kind == project.Sound {
			f.set(disk)
		} else {
			f.replace("Change on disk", disk)
		}
		if disk == nil {
			w.dropTab(f)
		}
	default:
		f.conflict, f.theirs = true, disk
	}
}

// Conflict is a file that has changed on disk under unsaved edits, or nil.
func (w *Workspace) Conflict() (first *File) {
	for _, f := range w.files {
		if f.conflict && (first == nil || f.Path < first.Path) {
			first = f
		}
	}
	return first
}

// DeletedOnDisk reports whether a conflict is with a deletion.
func (f *File) DeletedOnDisk() bool { return f.conflict && f.theirs == nil }

// Resolve ends a conflict. The version not chosen is one Undo away, and is
// also set aside in a file, whose path is returned if it could be written.
func (w *Workspace) Resolve(f *File, keepMine bool) (aside string) {
	kept, other := f.Bytes(), f.theirs
	if !keepMine {
		kept, other = other, kept
	}
	f.conflict, f.saved, f.theirs = false, f.theirs, nil
	if other != nil {
		f.replace("Other version", other)
		aside = w.setAside(f.Path, other)
	}
	f.replace("Chosen version", kept)
	w.Open(f.Path)
	w.load(vm.Renames{}, f)
	return aside
}

// MoveTo copies a project that has no folder into one, which is saved in and watched from then on.
func (w *Workspace) MoveTo(dir string) error {
	store, err := w.store.CopyTo(dir)
	if err != nil {
		return err
	}
	watcher, err := store.Watch()
	if err != nil {
		w.notes = append(w.notes, fmt.Sprintf("Files will not reload when they change: %v.", err))
	}
	w.store, w.watcher, w.adopted = store, watcher, true
	w.journal.remove()
	w.journal.open(w.journal.cache, store, "")
	w.WriteJournal()
	return nil
}
