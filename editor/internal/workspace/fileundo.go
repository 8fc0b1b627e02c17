package workspace

import (
	"fmt"
	"io/fs"
	"path"
	"slices"

	"pinwheel/editor/internal/history"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
)

// doFileOperation creates or deletes a new step's files, and records the step.
func (w *Workspace) doFileOperation(step *history.Step) error {
	if err := w.createOrDelete(step); err != nil {
		return err
	}
	w.history.Add(step)
	return nil
}

// repeatFileOperation applies a step of f that has just been undone or redone.
func (w *Workspace) repeatFileOperation(f *File, step *history.Step) error {
	if step.OtherPath != "" {
		from := f.Path
		if err := w.renameFile(from, step.OtherPath); err != nil {
			return err
		}
		step.OtherPath = from
		return nil
	}
	if err := w.createOrDelete(step); err != nil {
		return err
	}
	if f.Bytes() == nil {
		w.backUp(f.Path, step.Changes[0].Before)
		w.notices = append(w.notices, fmt.Sprintf("%s is deleted. Restore, in the File menu, brings it back.", path.Base(f.Path)))
	} else if slices.Contains(w.tabs, f) {
		w.Open(f.Path)
	}
	return nil
}

// createOrDelete applies a step whose OnDisk is set, and makes its first file the active one.
// Unsaved edits are deleted with a file, and are unsaved again when it is restored.
func (w *Workspace) createOrDelete(step *history.Step) error {
	var writes []project.Change
	for i, c := range step.Changes {
		f := w.file(c.Path)
		if c.After == nil {
			step.Changes[i].Before, step.OnDisk[c.Path] = f.Bytes(), w.savedContents(f)
		} else if _, err := fs.Stat(w.store.FS, c.Path); f.Bytes() != nil || err == nil && f.saved == nil {
			return errExists(c.Path)
		}
		switch onDisk := step.OnDisk[c.Path]; {
		case onDisk == nil:
		case c.After == nil:
			writes = append(writes, changeOf(c.Path, nil))
		default:
			writes = append(writes, changeOf(c.Path, onDisk))
		}
	}
	if err := w.write(writes...); err != nil {
		return err
	}
	for _, c := range writes {
		w.files[c.Path].saved = dataOf(c)
	}
	for _, c := range step.Changes {
		f := w.files[c.Path]
		f.conflict = false
		if project.KindOf(c.Path) == project.Other && c.After != nil && len(c.After) == 0 {
			c.After = nonNil(f.saved) // the content of such a file is read only when it is needed
		}
		w.put(c.Path, c.After)
		for other := range f.companions {
			delete(other.companions, f)
		}
		clear(f.companions)
	}
	w.gesture, w.active = gesture{}, w.files[step.Changes[0].Path]
	w.deleted = slices.DeleteFunc(w.deleted, func(f *File) bool { return f == w.active })
	if w.active.Bytes() == nil {
		w.deleted = append(w.deleted, w.active)
	}
	w.load(interp.Renames{})
	return nil
}

// savedContents is a file as it is on disk, or nil.
func (w *Workspace) savedContents(f *File) []byte {
	if f.saved == nil {
		return nil
	}
	if data, err := w.store.Read(f.Path); err == nil {
		return nonNil(data)
	}
	return f.saved
}

// LastDeleted is the file that Restore would bring back, or nil.
func (w *Workspace) LastDeleted() *File {
	for _, f := range slices.Backward(w.deleted) {
		if w.files[f.Path] == f && f.Bytes() == nil && (f.CanUndo() || f.CanRedo()) {
			return f
		}
	}
	return nil
}

// Restore brings back the file that was last deleted, whichever file is active.
func (w *Workspace) Restore() {
	f := w.LastDeleted()
	if f.UndoesFileOperation() {
		w.move(f, w.history.Undo, w.history.Redo)
	} else {
		w.move(f, w.history.Redo, w.history.Undo)
	}
}
