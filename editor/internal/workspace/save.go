package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

// ErrConflict stops a save that would overwrite what another program wrote.
var ErrConflict = errors.New("it has changed on disk")

// Save writes files and their companions. A file and its companions are all saved, or all stay
// unsaved. For a read-only project the error is project.ErrReadOnly: see [Workspace.CopyTo].
func (w *Workspace) Save(files ...*File) error {
	var groups [][]*File
	for _, f := range files {
		if !slices.Contains(slices.Concat(groups...), f) {
			groups = append(groups, w.withCompanions(f))
		}
	}
	files = slices.Concat(groups...)
	if w.store.ReadOnly() && slices.ContainsFunc(files, (*File).Unsaved) {
		return project.ErrReadOnly
	}
	w.WriteJournal()
	defer w.WriteJournal()
	defer w.load(interp.Renames{}, files...)
	for _, f := range files {
		w.compareWithDisk(f)
		if f.conflict {
			return fmt.Errorf("cannot save %s: %w", f.Path, ErrConflict)
		}
	}
	var failures []error
	for _, group := range groups {
		failures = append(failures, w.saveGroup(group))
	}
	w.gesture = gesture{}
	return errors.Join(failures...)
}

func (w *Workspace) withCompanions(f *File) []*File {
	group := []*File{f}
	for i := 0; i < len(group); i++ {
		for _, other := range w.all() {
			if group[i].companions[other] && !slices.Contains(group, other) {
				group = append(group, other)
			}
		}
	}
	return group
}

func (w *Workspace) saveGroup(files []*File) error {
	var changes []project.Change
	for _, f := range files {
		if f.Unsaved() {
			changes = append(changes, changeOf(f.Path, f.Bytes()))
		}
	}
	if err := w.write(changes...); err != nil {
		return err
	}
	for _, f := range files {
		f.markSaved(f.Bytes())
		clear(f.companions)
		if f.Bytes() == nil {
			w.dropTab(f)
		}
	}
	return nil
}

// saveTogether makes two files companions until they are next saved.
func saveTogether(a, b *File) {
	if a != b {
		a.companions[b], b.companions[a] = true, true
	}
}

// SaveTogether makes the next save of either file save the other too.
func (w *Workspace) SaveTogether(a, b string) { saveTogether(w.file(a), w.file(b)) }

// WithLevel adds the running scene and its maps to files if any of those is among them, since they are edited in one view.
func (w *Workspace) WithLevel(files ...*File) []*File {
	content, name := w.session.Content(), w.session.World().SceneName()
	level := []*File{w.files[project.ScenePath(name)]}
	if scene := content.Scene(name); scene != nil {
		for _, spec := range scene.Entities {
			if m := content.Asset(component.Get[world.Tilemap](spec.Components).Path); m != nil {
				level = append(level, w.files[m.Path])
			}
		}
	}
	if slices.ContainsFunc(level, func(f *File) bool { return f != nil && slices.Contains(files, f) }) {
		return append(files, level...)
	}
	return files
}

// write makes all the changes on disk, or none.
func (w *Workspace) write(changes ...project.Change) error {
	if w.Locked() != nil || len(changes) == 0 {
		return w.Locked()
	}
	w.writes++
	err := w.store.Apply(changes...)
	if err != nil && !errors.Is(err, project.ErrReadOnly) {
		return fmt.Errorf("cannot save %w", err)
	}
	return err
}

// markSaved records what the disk now holds.
func (f *File) markSaved(data []byte) {
	f.saved = data
	if f.Doc != nil && !f.Unsaved() {
		f.Doc.MarkSaved()
	}
}

// compareWithDisk reloads a file or marks it as in conflict. It reads the disk itself, since
// what the watcher saw may be older than our last save.
func (w *Workspace) compareWithDisk(f *File) {
	if w.session.IsReplica() && !project.IsPlay(f.Path) {
		return // The host watches its own disk. See Follow.
	}
	disk, err := w.store.Read(f.Path)
	switch {
	case project.KindOf(f.Path) == project.Other && !project.IsPlay(f.Path):
		return
	case err == nil:
		disk = nonNil(disk)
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
		f.conflict, f.saved, f.accepted = false, disk, disk
		if project.KindOf(f.Path).IsBinary() {
			f.set(disk)
		} else {
			w.replace(f, disk)
		}
		if disk == nil {
			w.dropTab(f)
		}
	default:
		f.conflict, f.onDisk = true, disk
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
func (f *File) DeletedOnDisk() bool { return f.conflict && f.onDisk == nil }

// Resolve ends a conflict. The version not chosen is one Undo away, and is
// also backed up. The result is the path of that backup, or "".
func (w *Workspace) Resolve(f *File, keepMine bool) (backup string) {
	defer w.unlock()()
	kept, other := f.Bytes(), f.onDisk
	if !keepMine {
		kept, other = other, kept
	}
	f.conflict, f.saved, f.onDisk = false, f.onDisk, nil
	if other != nil {
		w.replace(f, other)
		backup = w.backUp(f.Path, other)
	}
	w.replace(f, kept)
	w.Open(f.Path)
	w.load(interp.Renames{}, f)
	return backup
}

// CopyTo copies a project that has no folder into one, and saves there from then on.
func (w *Workspace) CopyTo(dir string) error {
	store, err := w.store.CopyTo(dir)
	if err != nil {
		return err
	}
	old := w.journal
	w.store = store
	w.journal.open(old.cache, store, "")
	w.WriteJournal()
	old.remove()
	old.unlock()
	return nil
}
