package workspace

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
	"pinwheel/internal/safefile"
)

// A journal is one run's unsaved work. Each run has a file of its own, and holds a lock on it, so
// that another editor on the project can tell it from one that a dead run left.
type journal struct {
	cache, dir, file string
	written          []entry
	failing          bool     // whether the last write failed
	earlier          []string // the journals of earlier runs
	recovered        []entry
	lock             *safefile.Lock // on file, from its first write
	earlierLocks     []*safefile.Lock
}

type entry struct {
	Path       string
	Base, Text []byte // on disk, and as edited
}

func (a entry) equal(b entry) bool {
	return a.Path == b.Path && same(a.Base, b.Base) && same(a.Text, b.Text)
}

func (j *journal) open(cache string, store *project.Store, title string) {
	*j = journal{cache: cache}
	if cache == "" {
		return
	}
	identity := "built in: " + title
	if store.Dir != "" {
		identity, _ = filepath.Abs(store.Dir)
		if resolved, err := filepath.EvalSymlinks(identity); err == nil {
			identity = resolved
		}
	}
	j.dir = filepath.Join(cache, fmt.Sprintf("%.8x", sha256.Sum256([]byte(identity))))
	j.file = filepath.Join(j.dir, fmt.Sprintf("%s-%.6s.unsaved", timestamp(), rand.Text()))
	found, _ := os.ReadDir(j.dir)
	for _, item := range found {
		if name := filepath.Join(j.dir, item.Name()); filepath.Ext(name) == ".unsaved" {
			j.read(name, store)
		}
	}
}

func timestamp() string { return time.Now().Format("20060102-150405") }

func (j *journal) read(name string, store *project.Store) {
	lock := safefile.TryLock(name)
	if lock == nil {
		return
	}
	j.earlierLocks = append(j.earlierLocks, lock)
	var entries []entry
	if data, err := os.ReadFile(name); err != nil || json.Unmarshal(data, &entries) != nil {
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
		_ = safefile.Remove(j.file) // If this fails, the work is offered again at the next start.
	}
	j.written = nil
}

// unlock lets other editors offer whatever this one has neither saved nor discarded.
func (j *journal) unlock() {
	for _, lock := range append(j.earlierLocks, j.lock) {
		lock.Release()
	}
	j.lock, j.earlierLocks = nil, nil
}

func (j *journal) write(entries []entry) error {
	data, err := json.Marshal(entries)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(j.dir, 0o700); err != nil {
		return err
	}
	if j.lock == nil {
		j.lock = safefile.TryLock(j.file)
	}
	return safefile.WriteFile(j.file, data, 0o600)
}

// WriteJournal brings the journal up to date. It costs nothing if it already is.
func (w *Workspace) WriteJournal() {
	j := &w.journal
	var entries []entry
	for _, f := range w.Unsaved() {
		entries = append(entries, entry{f.Path, f.saved, f.Bytes()})
	}
	if j.dir == "" || !j.failing && slices.EqualFunc(entries, j.written, entry.equal) {
		return
	}
	if len(entries) == 0 {
		j.remove()
		return
	}
	err := j.write(entries)
	if err != nil && !j.failing {
		w.notices = append(w.notices, fmt.Sprintf("Unsaved work will not survive a crash: %v.", err))
	}
	j.written, j.failing = entries, err != nil
}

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
	if !j.failing {
		for _, name := range j.earlier {
			_ = safefile.Remove(name)
		}
	}
	j.earlier, j.recovered = nil, nil
}

// Abandon discards all unsaved work, for quitting without saving.
func (w *Workspace) Abandon() {
	w.journal.remove()
	w.journal.dir = ""
}

// backUp copies a version that is about to be lost to the cache folder. It returns the copy's path, or "".
func (w *Workspace) backUp(name string, data []byte) string {
	if w.journal.dir == "" || data == nil {
		return ""
	}
	to := filepath.Join(w.journal.dir, fmt.Sprintf("%s-%.3x-%s", timestamp(), sha256.Sum256(data), path.Base(name)))
	if safefile.WriteFile(to, data, 0o600) != nil {
		return ""
	}
	return to
}
