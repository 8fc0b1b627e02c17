package workspace

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"time"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
)

// A journal is one run's unsaved work. Each run has a file of its own, and holds a lock on it, so
// that another editor on the project can tell it from one that a dead run left.
type journal struct {
	cache     Cache  // nil if there is no journal
	dir, file string // in the cache
	written   []entry
	failure   error    // of the last write
	earlier   []string // the journals of earlier runs
	recovered []entry
	locked    bool // whether file is locked, as it is from its first write
	unlocks   []func()
	abandoned bool
}

type entry struct {
	Path       string
	Base, Text []byte // on disk, and as edited
}

func (a entry) equal(b entry) bool {
	return a.Path == b.Path && same(a.Base, b.Base) && same(a.Text, b.Text)
}

func (j *journal) open(cache Cache, store *project.Store, title string) {
	*j = journal{cache: cache}
	if cache == nil {
		return
	}
	j.dir = cacheFolder(store, title)
	j.file = path.Join(j.dir, fmt.Sprintf("%s-%.6s.unsaved", timestamp(), rand.Text()))
	for _, name := range cache.List(j.dir) {
		if path.Ext(name) == ".unsaved" {
			j.read(path.Join(j.dir, name), store)
		}
	}
}

func timestamp() string { return time.Now().Format("20060102-150405") }

func (j *journal) read(name string, store *project.Store) {
	locked := j.lock(name)
	if !locked {
		return
	}
	var entries []entry
	if data, err := j.cache.Read(name); err != nil || json.Unmarshal(data, &entries) != nil {
		return
	}
	j.earlier = append(j.earlier, name)
	for _, e := range entries {
		if disk, _ := store.Read(e.Path); fs.ValidPath(e.Path) && !same(disk, e.Text) {
			j.recovered = append(j.recovered, e)
		}
	}
}

func (j *journal) remove() {
	if j.written != nil {
		_ = j.cache.Remove(j.file) // If this fails, the work is offered again at the next start.
	}
	j.written, j.failure = nil, nil
}

func (j *journal) lock(name string) bool {
	unlock := j.cache.TryLock(name)
	if unlock != nil {
		j.unlocks = append(j.unlocks, unlock)
	}
	return unlock != nil
}

// unlock lets other editors offer whatever this one has neither saved nor discarded.
func (j *journal) unlock() {
	for _, unlock := range j.unlocks {
		unlock()
	}
	j.locked, j.unlocks = false, nil
}

func (j *journal) write(entries []entry) error {
	data, err := json.Marshal(entries)
	if err != nil {
		return err
	}
	if !j.locked {
		j.locked = j.lock(j.file)
	}
	return j.cache.Write(j.file, data)
}

// WriteJournal brings the journal up to date. It costs nothing if it already is.
func (w *Workspace) WriteJournal() {
	j := &w.journal
	var entries []entry
	for _, f := range w.Unsaved() {
		entries = append(entries, entry{f.Path, f.saved, f.Bytes()})
	}
	if j.cache == nil || j.abandoned || j.failure == nil && slices.EqualFunc(entries, j.written, entry.equal) {
		return
	}
	if len(entries) == 0 {
		j.remove()
		return
	}
	err := j.write(entries)
	if err != nil && j.failure == nil {
		w.notices = append(w.notices, fmt.Sprintf("Unsaved work will not survive a crash: %v.", err))
	}
	j.written, j.failure = entries, err
}

// JournalFailure is why the journal lacks some unsaved work, or nil.
func (w *Workspace) JournalFailure() error { return w.journal.failure }

// Recoverable lists the files that an earlier run left unsaved.
func (w *Workspace) Recoverable() (paths []string) {
	for _, e := range w.journal.recovered {
		paths = append(paths, e.Path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Recover restores that work as unsaved edits if it is wanted, and otherwise backs it up. A file
// that has changed on disk since is in conflict.
func (w *Workspace) Recover(wanted bool) {
	defer w.unlock()()
	j := &w.journal
	var first *File
	for _, e := range j.recovered {
		if !wanted {
			w.backUp(e.Path, e.Text)
			continue
		}
		f := w.file(e.Path)
		if f.saved != nil {
			w.replace(f, e.Text)
		}
		w.put(e.Path, e.Text)
		w.Open(e.Path)
		if !same(e.Base, f.saved) && !f.conflict {
			f.conflict, f.onDisk, f.saved = true, f.saved, e.Base
		}
		if first == nil {
			first = f
		}
		saveTogether(first, f) // They may be parts of one rename.
	}
	w.load(interp.Renames{})
	w.WriteJournal()
	if j.failure == nil {
		for _, name := range j.earlier {
			_ = j.cache.Remove(name)
		}
	}
	j.earlier, j.recovered = nil, nil
}

// Abandon discards all unsaved work, for quitting without saving.
func (w *Workspace) Abandon() {
	w.journal.remove()
	w.journal.abandoned = true
}
