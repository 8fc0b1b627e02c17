// Package workspace is the files that the editor has open, between the disk and the running game.
//
// A behavior is edited through its doc.Doc, and any other file through [Workspace.Edit]. Each has
// its own undo history. [Workspace.Sync] hands what has changed, here or on disk, to the session.
// Unsaved work is also kept in a journal outside the project, for the start after a crash.
package workspace

import (
	"bytes"
	"maps"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
)

// A Workspace is used from the session's goroutine.
type Workspace struct {
	session *session.Session
	store   *project.Store
	watcher *project.Watcher
	adopted bool // the store and the watcher were opened here

	files   map[string]*File
	tabs    []*File
	current *File // the tab that shows
	working *File // what Undo and Redo act on
	ongoing *File // whose last step later edits may join

	journal journal
	notes   []string
}

// A File is one that has been opened or edited. Nil bytes mean that there is no such file.
type File struct {
	Path string
	Doc  *doc.Doc // nil unless it is a behavior

	text       []byte // unless there is a Doc
	goneAt     int    // the Doc's Revision while its file does not exist, so that any edit brings it back
	saved      []byte // what the disk is known to hold
	loaded     []byte // what the session has
	logic      int    // the Doc's LogicRevision when it was loaded
	conflict   bool
	theirs     []byte // what the disk holds instead, in a conflict
	companions map[*File]bool
	undo, redo []step
}

// New makes a workspace for a session whose content came from store. The watcher may be nil.
// Journals and set-aside versions go under the folder cache; with "", there are none.
func New(s *session.Session, store *project.Store, watcher *project.Watcher, cache string) *Workspace {
	w := &Workspace{session: s, store: store, watcher: watcher, files: map[string]*File{}}
	w.journal.open(cache, store, s.Content().Settings.Title)
	return w
}

// Release lets go of what the workspace opened. Unsaved work stays in the journal.
func (w *Workspace) Release() {
	w.WriteJournal()
	if w.adopted {
		w.watcher.Close()
		w.store.Close()
	}
}

// Store is where the project is saved.
func (w *Workspace) Store() *project.Store { return w.store }

// Notes takes what the user should be told of, since the last call.
func (w *Workspace) Notes() (notes []string) {
	notes, w.notes = w.notes, nil
	return notes
}

// Bytes is the file with its unsaved edits.
func (f *File) Bytes() []byte {
	switch {
	case f.Doc == nil:
		return f.text
	case f.gone():
		return nil
	}
	return f.Doc.Bytes()
}

// Unsaved reports whether the file differs from what is on disk.
func (f *File) Unsaved() bool { return f.conflict || !same(f.Bytes(), f.saved) }

func (f *File) set(data []byte) {
	if f.Doc == nil {
		f.text = data
	} else if f.goneAt = f.Doc.Revision(); data != nil {
		f.goneAt = 0
		f.Doc.Replace(data)
	}
}

func (f *File) gone() bool { return f.goneAt == f.Doc.Revision() }

func same(a, b []byte) bool { return (a == nil) == (b == nil) && bytes.Equal(a, b) }

func dataOf(c project.Change) []byte {
	if c.Removed {
		return nil
	}
	return present(c.Data)
}

// present tells an empty file from a missing one.
func present(data []byte) []byte {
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
	if f := w.session.Content().File(path); f != nil {
		return present(f.Data)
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

// file starts keeping track of a path.
func (w *Workspace) file(path string) *File {
	if f := w.files[path]; f != nil {
		return f
	}
	data := w.Bytes(path)
	f := &File{Path: path, text: data, saved: data, loaded: data, companions: map[*File]bool{}}
	if project.KindOf(path) == project.Behavior {
		w.openDoc(f, data)
	}
	w.files[path] = f
	return f
}

func (w *Workspace) openDoc(f *File, data []byte) {
	content := w.session.Content()
	f.Doc = doc.Open(f.Path, data, content.Catalog)
	f.set(data)
	f.Doc.Project, f.logic = content, f.Doc.LogicRevision()
}

// put changes a file from outside its own edits, and gives it a tab so that its unsaved mark shows.
func (w *Workspace) put(path string, data []byte) *File {
	f := w.file(path)
	if f.Doc != nil && f.gone() && data != nil && len(f.Doc.Bytes()) == 0 {
		w.openDoc(f, data) // undo must not lead back to an empty file
	}
	if f.set(data); data == nil && !f.Unsaved() {
		w.dropTab(f)
	} else if f.Unsaved() && !slices.Contains(w.tabs, f) {
		w.tabs = append(w.tabs, f)
	}
	return f
}

// Tabs is the open files. The caller must not change it.
func (w *Workspace) Tabs() []*File { return w.tabs }

// Current is the tab that shows, or nil.
func (w *Workspace) Current() *File { return w.current }

// Open shows a file, if there is one, and makes it the one worked in.
func (w *Workspace) Open(path string) {
	if w.Bytes(path) == nil && !slices.Contains(w.tabs, w.files[path]) {
		return
	}
	f := w.file(path)
	if !slices.Contains(w.tabs, f) {
		w.tabs = append(w.tabs, f)
	}
	w.current, w.working = f, f
}

// Hide leaves the tabs open with none showing.
func (w *Workspace) Hide() { w.current = nil }

// Close drops a file's tab and its unsaved edits, with what they did to other files.
func (w *Workspace) Close(f *File) {
	if f.conflict {
		f.conflict, f.saved = false, f.theirs
	}
	for f.Unsaved() && f.CanUndo() && len(f.companions) > 0 {
		w.undo(f)
	}
	for f.Unsaved() && f.CanRedo() && f.saved != nil && len(f.companions) > 0 {
		w.redo(f)
	}
	f.set(f.saved)
	w.dropTab(f)
	w.load(vm.Renames{}, f)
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
		if w.current = nil; len(w.tabs) > 0 {
			w.current = w.tabs[min(i, len(w.tabs)-1)]
		}
	}
	if w.working == f {
		w.working = w.current
	}
}

// Sync takes in the changes on disk, and gives the session those and every edit of logic.
func (w *Workspace) Sync() {
	var changes []project.Change
	for _, c := range w.watcher.Take() {
		if f := w.files[c.Path]; f == nil || c.Err != nil || project.KindOf(c.Path) == project.Other {
			changes = append(changes, c)
			if f != nil && project.KindOf(c.Path) == project.Other {
				f.text, f.saved, f.loaded = dataOf(c), dataOf(c), dataOf(c)
			}
		} else {
			w.compareWithDisk(f)
		}
	}
	if len(changes) > 0 {
		w.session.Load(changes, vm.Renames{})
	}
	w.load(vm.Renames{})
}

// load gives the session what it lacks. A behavior whose nodes have only moved waits, unless it is listed.
func (w *Workspace) load(renames vm.Renames, whole ...*File) {
	var changes []project.Change
	for _, f := range w.files {
		data := f.Bytes()
		moved := f.Doc != nil && f.logic == f.Doc.LogicRevision() && data != nil && f.loaded != nil && !same(data, f.saved)
		if same(data, f.loaded) || moved && !slices.Contains(whole, f) {
			continue
		}
		f.loaded, changes = data, append(changes, changeOf(f.Path, data))
		if f.Doc != nil {
			f.logic = f.Doc.LogicRevision()
		}
	}
	if len(changes) > 0 {
		slices.SortFunc(changes, func(a, b project.Change) int { return bytes.Compare([]byte(a.Path), []byte(b.Path)) })
		w.session.Load(changes, renames)
	}
	for _, f := range w.files {
		if f.Doc != nil {
			f.Doc.Project = w.session.Content()
		}
	}
}
