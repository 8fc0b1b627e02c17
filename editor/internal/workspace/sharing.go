package workspace

import (
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
)

// This file is for a game that several editors share: its host's, and those of attached clients.

// sharing is what a File has for that.
type sharing struct {
	accepted []byte // while the workspace is locked, the content to which any edit is rolled back
	shared   []byte // on a client, the content that the host was last known to have too
	edited   bool   // on a client, whether that content was written here
}

// Lock refuses every edit and write, for a reason, until it is called with nil.
func (w *Workspace) Lock(reason error) {
	if w.Locked() == nil && reason != nil {
		for _, f := range w.files {
			f.accepted = f.Bytes()
		}
	}
	if w.Locked() != nil && reason == nil {
		w.gesture = gesture{}
	}
	w.history.Frozen = reason
}

// Locked returns the reason that Lock was given.
func (w *Workspace) Locked() error { return w.history.Frozen }

// unlock lifts any lock until relock is called, for a change that is no new edit by this editor's user.
func (w *Workspace) unlock() (relock func()) {
	reason := w.Locked()
	w.history.Frozen = nil
	return func() { w.Lock(reason) }
}

// rollBack undoes whatever has been edited under a lock. Every edit ends in load, which calls it first.
func (w *Workspace) rollBack() {
	for _, f := range w.files {
		if w.Locked() != nil && !same(f.Bytes(), f.accepted) {
			w.put(f.Path, f.accepted)
			w.notices = append(w.notices, "Nothing was changed: "+w.Locked().Error()+".")
		}
	}
}

// withheld reports whether a client must keep a file from the host for now.
func (w *Workspace) withheld(f *File) bool {
	return w.session.IsReplica() && (w.Locked() != nil || f.conflict)
}

// LoadMoves loads the behaviors in which nodes have only been moved, which matters only to other editors.
func (w *Workspace) LoadMoves() {
	w.load(interp.Renames{}, slices.DeleteFunc(w.all(), func(f *File) bool { return f.Doc == nil })...)
}

// Receive makes a client's edit on the host. A run of them to one file is one undo step.
func (w *Workspace) Receive(changes []project.Change, renames interp.Renames) {
	defer w.unlock()()
	w.record("received", true, changes)
	w.load(renames, w.filesOf(changes)...)
}

// SaveReceived writes a client's files on the host.
func (w *Workspace) SaveReceived(changes []project.Change) error {
	files := w.filesOf(changes)
	if err := w.store.Apply(changes...); err != nil {
		return err
	}
	defer w.unlock()()
	for i, f := range files {
		if !f.Unsaved() {
			f.set(dataOf(changes[i]))
		}
		f.conflict = false
		f.markSaved(dataOf(changes[i]))
		clear(f.companions)
		if f.Bytes() == nil {
			w.dropTab(f)
		}
	}
	w.gesture = gesture{}
	w.load(interp.Renames{}, files...)
	return nil
}

func (w *Workspace) filesOf(changes []project.Change) (files []*File) {
	for _, c := range changes {
		files = append(files, w.file(c.Path))
	}
	return files
}

// SavedVersions returns what the disk holds for each file that the game runs with unsaved edits.
func (w *Workspace) SavedVersions() (versions []project.Change) {
	for _, f := range w.all() {
		if project.KindOf(f.Path) != project.Other && !same(f.loaded, f.saved) {
			versions = append(versions, changeOf(f.Path, f.saved))
		}
	}
	return versions
}

// Follow brings a client's files up to date with its session's, which must have all that the host
// has. It takes the host's SavedVersions, and a name for the host's run. Edits that the host lacks
// are kept, and are loaded once the workspace is unlocked.
func (w *Workspace) Follow(run string, savedVersions []project.Change) {
	restarted := run != w.hostRun
	w.hostRun = run
	saved := map[string][]byte{}
	for _, c := range savedVersions {
		saved[w.file(c.Path).Path] = dataOf(c)
	}
	for _, f := range w.files {
		if project.KindOf(f.Path) == project.Other {
			continue
		}
		if restarted && f.edited {
			f.shared = f.saved // The new run began with what was on the disk.
		}
		running := w.running(f.Path)
		onDisk, unsaved := saved[f.Path]
		if !unsaved {
			onDisk = running
		}
		w.follow(f, running, onDisk)
	}
	w.dropRecovered(func(e entry) bool { return same(w.Bytes(e.Path), e.Text) })
}

func (w *Workspace) follow(f *File, running, onDisk []byte) {
	switch here := f.Bytes(); {
	case same(here, running):
		f.edited, f.conflict = f.edited || !same(here, f.shared), false
	case same(here, f.shared) && !f.conflict:
		w.history.Forget(f.Path) // Undoing an older step would undo the host's edit too.
		f.set(running)
		f.accepted, f.edited = running, false
		if running == nil {
			w.dropTab(f)
		}
	case f.conflict || !same(running, f.shared):
		f.conflict, f.onDisk = true, running
	}
	f.shared, f.loaded = running, running
	if !same(f.saved, onDisk) {
		f.markSaved(onDisk)
	}
}

// dropRecovered stops offering the work of earlier runs that has not been lost after all.
func (w *Workspace) dropRecovered(present func(entry) bool) {
	j := &w.journal
	if len(j.recovered) == 0 {
		return
	}
	j.recovered = slices.DeleteFunc(j.recovered, present)
	if len(j.recovered) == 0 {
		w.Recover(false)
	}
}

// Undelivered lists a client's files with edits that the host is not known to have.
func (w *Workspace) Undelivered() []*File {
	return slices.DeleteFunc(w.Unsaved(), func(f *File) bool {
		return !w.session.IsReplica() || same(f.Bytes(), f.shared) && !project.IsPlay(f.Path)
	})
}

// closeLocked is Close under a lock, which can discard only what the game does not run.
func (w *Workspace) closeLocked(f *File) {
	if slices.Contains(w.Undelivered(), f) {
		f.set(f.shared)
		f.accepted, f.conflict = f.shared, false
		w.history.Forget(f.Path)
	}
	w.dropTab(f)
}

// SaveCopy writes the project, with its unsaved edits, to a folder that is new or empty. It needs no control.
func (w *Workspace) SaveCopy(dir string) error {
	files := map[string][]byte{}
	for _, path := range slices.Concat(w.Paths(), PathsOf(w.Unsaved())) {
		if data := w.Bytes(path); data != nil && (project.KindOf(path) != project.Other || project.IsPlay(path)) {
			files[path] = data
		}
	}
	_, err := project.InMemory(files, nil).CopyTo(dir)
	return err
}

// PathsOf lists the paths of some files.
func PathsOf(files []*File) (paths []string) {
	for _, f := range files {
		paths = append(paths, f.Path)
	}
	return paths
}
