// Package workspace is the files that the editor has open, between the disk and the running game.
//
// A behavior is edited through its doc.Doc, and any other file through [Workspace.Edit]. Both
// record their steps in one undo history. [Workspace.Sync] loads the edits into the running game, and
// [Workspace.FilterReloads] keeps a change on disk from overwriting them.
// Unsaved work is also kept in a journal outside the project, for the start after a crash.
package workspace

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/history"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
)

// A Workspace is used from the session's goroutine.
type Workspace struct {
	// FileRenamed, if set, is called after a file is renamed, also by Undo and Redo.
	FileRenamed func(from, to string)

	session *session.Session
	store   *project.Store

	files   map[string]*File
	tabs    []*File
	current *File // the tab that shows
	held    *File // the file whose edits the game is not given yet
	active  *File // the file that Undo and Redo act on

	deleted []*File // the files that Delete, Undo or Redo removed, oldest first

	history history.History
	gesture gesture

	hostRun string // see Follow

	writes  int // see Writes
	journal journal
	notices []string
	renames []Rename
}

// A File is one that has been opened or edited. Nil bytes mean that there is no such file.
type File struct {
	Path string
	Doc  *doc.Doc // nil unless it is a behavior

	text       []byte         // the content, unless there is a Doc
	deletedAt  int            // the Doc's Revision when the file was deleted, so that any edit restores it
	saved      []byte         // what the disk is known to hold
	loaded     []byte         // what the session has
	logic      int            // the Doc's LogicRevision when it was loaded
	conflict   bool           // the file has changed on disk and also has unsaved edits
	onDisk     []byte         // in a conflict, the newer content on disk
	companions map[*File]bool // the files that must be saved with it
	history    *history.History
	sharing
}

// New makes a workspace for a session whose content came from store.
// Journals and backups go in cache. With nil, there are none.
func New(s *session.Session, store *project.Store, cache Cache) *Workspace {
	w := &Workspace{session: s, store: store, files: map[string]*File{}}
	w.journal.open(cache, store, s.Content().Settings.Title)
	return w
}

// Release ends the workspace. Unsaved work stays in the journal, for the next editor to offer.
func (w *Workspace) Release() {
	w.WriteJournal()
	w.journal.unlock()
}

// Store is where the project is saved.
func (w *Workspace) Store() *project.Store { return w.store }

// TakeNotices returns the warnings for the user that have arisen since the last call.
func (w *Workspace) TakeNotices() (notices []string) {
	notices, w.notices = w.notices, nil
	return notices
}

// Bytes is the file with its unsaved edits.
func (f *File) Bytes() []byte {
	switch {
	case f.Doc == nil:
		return f.text
	case f.deleted():
		return nil
	}
	return f.Doc.Bytes()
}

// Unsaved reports whether the file differs from what is on disk.
func (f *File) Unsaved() bool { return f.conflict || !same(f.Bytes(), f.saved) }

func (f *File) set(data []byte) {
	switch {
	case f.Doc == nil:
		f.text = data
	case data == nil:
		f.deletedAt = f.Doc.Revision()
	default:
		f.deletedAt = 0
		f.Doc.SetText(data)
	}
}

func (f *File) deleted() bool { return f.deletedAt == f.Doc.Revision() }

// same is bytes.Equal, except that an empty file differs from a missing one.
func same(a, b []byte) bool { return (a == nil) == (b == nil) && bytes.Equal(a, b) }

func dataOf(c project.Change) []byte {
	if c.Removed {
		return nil
	}
	return nonNil(c.Data)
}

// nonNil makes the content of an empty file differ from nil, which means a missing one.
func nonNil(data []byte) []byte {
	if data == nil {
		return []byte{}
	}
	return data
}

func changeOf(path string, data []byte) project.Change {
	return project.Change{Path: path, Data: data, Removed: data == nil}
}

// Bytes is a file with its unsaved edits, or nil if there is none.
func (w *Workspace) Bytes(path string) []byte {
	if f := w.files[path]; f != nil {
		return f.Bytes()
	}
	if project.IsPlay(path) {
		return w.readPlay(path)
	}
	return w.running(path)
}

// running is a file as the session has it, or nil.
func (w *Workspace) running(path string) []byte {
	if f := w.session.Content().File(path); f != nil {
		return nonNil(f.Data)
	}
	return nil
}

// Unsaved lists the files that differ from the disk, in order.
func (w *Workspace) Unsaved() []*File {
	return slices.DeleteFunc(w.all(), func(f *File) bool { return !f.Unsaved() })
}

func (w *Workspace) all() (files []*File) {
	for _, path := range slices.Sorted(maps.Keys(w.files)) {
		files = append(files, w.files[path])
	}
	return files
}

// file returns the File for a path, which it starts to track if it is new.
func (w *Workspace) file(path string) *File {
	if f := w.files[path]; f != nil {
		return f
	}
	data := w.Bytes(path)
	f := &File{Path: path, text: data, saved: data, loaded: data, companions: map[*File]bool{}, history: &w.history}
	f.accepted, f.shared = data, data
	if project.KindOf(path) == project.Behavior {
		content := w.session.Content()
		f.Doc = doc.Open(path, data, content.Catalog)
		f.Doc.Project, f.Doc.History = content, &w.history
		f.logic = f.Doc.LogicRevision()
		f.set(data)
	}
	w.files[path] = f
	return f
}

// put sets a file's content, with no undo step. An unsaved file gets a tab, so that the user sees it.
func (w *Workspace) put(path string, data []byte) *File {
	f := w.file(path)
	f.set(data)
	if data == nil && !f.Unsaved() {
		w.dropTab(f)
	} else if f.Unsaved() && w.Locked() == nil && !slices.Contains(w.tabs, f) {
		w.tabs = append(w.tabs, f)
	}
	return f
}

// Tabs is the open files. The caller must not change it.
func (w *Workspace) Tabs() []*File { return w.tabs }

// Current is the tab that shows, or nil.
func (w *Workspace) Current() *File { return w.current }

// Open shows a file, if there is one, and makes it the active one.
func (w *Workspace) Open(path string) {
	if w.Bytes(path) == nil && !slices.Contains(w.tabs, w.files[path]) {
		return
	}
	f := w.file(path)
	if !slices.Contains(w.tabs, f) {
		w.tabs = append(w.tabs, f)
	}
	w.current, w.active = f, f
}

// Hide leaves the tabs open with none showing.
func (w *Workspace) Hide() { w.current = nil }

// Close drops a file's tab and its unsaved edits, with what they did to other files.
func (w *Workspace) Close(f *File) {
	if w.Locked() != nil && f.Unsaved() {
		w.closeLocked(f)
		return
	}
	if f.conflict {
		f.conflict, f.saved = false, f.onDisk
	}
	w.history.ForgetFileOperations(f.Path)
	for f.Unsaved() && f.CanUndo() && len(f.companions) > 0 {
		w.move(f, w.history.Undo, w.history.Redo)
	}
	for f.Unsaved() && f.CanRedo() && f.saved != nil && len(f.companions) > 0 {
		w.move(f, w.history.Redo, w.history.Undo)
	}
	f.set(f.saved)
	w.dropTab(f)
	w.load(interp.Renames{}, f)
	w.history.Forget(f.Path)
	delete(w.files, f.Path)
	for _, other := range w.files {
		delete(other.companions, f)
	}
}

func (w *Workspace) dropTab(f *File) {
	i := slices.Index(w.tabs, f)
	if i < 0 {
		return
	}
	w.tabs = slices.Delete(slices.Clone(w.tabs), i, i+1)
	if w.current == f {
		w.current = nil
		if len(w.tabs) > 0 {
			w.current = w.tabs[min(i, len(w.tabs)-1)]
		}
	}
	if w.active == f {
		w.active = w.current
	}
}

// FilterReloads takes the changes on disk to files that are open here, where they may conflict with
// unsaved edits. It returns the others, for the caller to load.
func (w *Workspace) FilterReloads(changes []project.Change) (others []project.Change) {
	for _, c := range changes {
		f, readByGame := w.files[c.Path], project.KindOf(c.Path) != project.Other || project.IsPlay(c.Path)
		if f != nil && readByGame && c.Err == nil {
			w.compareWithDisk(f)
			continue
		}
		if f != nil && !readByGame {
			f.text, f.saved, f.loaded = dataOf(c), dataOf(c), dataOf(c)
		}
		others = append(others, c)
	}
	return others
}

// Sync loads the files that have changed in the workspace into the running game.
func (w *Workspace) Sync() { w.load(interp.Renames{}) }

// HoldBack keeps a file's edits from the running game until it is saved, or until HoldBack is called
// with another file or nil.
func (w *Workspace) HoldBack(f *File) { w.held = f }

// load gives the session the files that have changed. It skips a file that is held back, and a
// behavior in which nodes have only been moved, unless they are in forced.
func (w *Workspace) load(renames interp.Renames, forced ...*File) {
	w.rollBack()
	var changes []project.Change
	for _, f := range w.files {
		data := f.Bytes()
		onlyMoved := f.Doc != nil && f.logic == f.Doc.LogicRevision() && data != nil && f.loaded != nil && !same(data, f.saved)
		if same(data, f.loaded) || w.withheld(f) || project.IsPlay(f.Path) || (onlyMoved || f == w.held) && !slices.Contains(forced, f) {
			continue
		}
		f.loaded, changes = data, append(changes, changeOf(f.Path, data))
		if f.Doc != nil {
			f.logic = f.Doc.LogicRevision()
		}
	}
	if len(changes) > 0 {
		slices.SortFunc(changes, func(a, b project.Change) int { return strings.Compare(a.Path, b.Path) })
		w.session.Load(changes, renames)
	}
	for _, f := range w.files {
		if f.Doc != nil {
			f.Doc.Project = w.session.Content()
		}
	}
}
