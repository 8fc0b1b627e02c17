package workspace

import (
	"bytes"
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

	"github.com/natefinch/atomic"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
)

// A journal is one run's unsaved work. Each run has a file of its own, so two
// editors on one project never write over each other's.
type journal struct {
	cache, dir, file string
	written          []entry
	failing          bool
	left             []string // the journals of earlier runs
	recovered        []entry
}

type entry struct {
	Path       string
	Base, Text []byte // on disk, and as edited
}

func (a entry) equal(b entry) bool {
	return a.Path == b.Path && same(a.Base, b.Base) && same(a.Text, b.Text)
}

func (j *journal) open(cache string, store *project.Store, title string) {
	if *j = (journal{cache: cache}); cache == "" {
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
	j.file = filepath.Join(j.dir, fmt.Sprintf("%s-%.6s.unsaved", stamp(), rand.Text()))
	found, _ := os.ReadDir(j.dir)
	for _, item := range found {
		if name := filepath.Join(j.dir, item.Name()); filepath.Ext(name) == ".unsaved" {
			j.read(name, store)
		}
	}
}

func stamp() string { return time.Now().Format("20060102-150405") }

func (j *journal) read(name string, store *project.Store) {
	var entries []entry
	if data, err := os.ReadFile(name); err != nil || json.Unmarshal(data, &entries) != nil {
		return
	}
	j.left = append(j.left, name)
	for _, e := range entries {
		if disk, _ := store.Read(e.Path); fs.ValidPath(e.Path) && !same(disk, e.Text) {
			j.recovered = append(j.recovered, e)
		}
	}
}

func (j *journal) remove() {
	if j.written != nil {
		_ = os.Remove(j.file) // what is left behind is only offered again
	}
	j.written = nil
}

func writeFile(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(name, bytes.NewReader(data))
}

// WriteJournal brings the journal up to date. It costs nothing if it already is.
func (w *Workspace) WriteJournal() {
	j := &w.journal
	var entries []entry
	for _, f := range w.Unsaved() {
		entries = append(entries, entry{f.Path, f.saved, f.Bytes()})
	}
	if j.dir == "" || slices.EqualFunc(entries, j.written, entry.equal) {
		return
	}
	if len(entries) == 0 {
		j.remove()
		return
	}
	data, err := json.Marshal(entries)
	if err == nil {
		err = writeFile(j.file, data)
	}
	if err != nil && !j.failing {
		w.notes = append(w.notes, fmt.Sprintf("Unsaved work will not survive a crash: %v.", err))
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

// Recover brings that work back as unsaved edits, or else sets it aside. A file
// that has changed on disk since is in conflict.
func (w *Workspace) Recover(wanted bool) {
	j := &w.journal
	var first *File
	for _, e := range j.recovered {
		if !wanted {
			w.setAside(e.Path, e.Text)
			continue
		}
		f := w.file(e.Path)
		if f.saved != nil {
			f.replace("Recovered work", e.Text)
		}
		w.put(e.Path, e.Text)
		if w.Open(e.Path); !same(e.Base, f.saved) && !f.conflict {
			f.conflict, f.theirs, f.saved = true, f.saved, e.Base
		}
		if first == nil {
			first = f
		}
		w.link(first, f) // they may be the halves of a rename
	}
	w.load(vm.Renames{})
	if w.WriteJournal(); !j.failing {
		for _, name := range j.left {
			_ = os.Remove(name)
		}
	}
	j.left, j.recovered = nil, nil
}

// Abandon gives up all unsaved work, for quitting without saving.
func (w *Workspace) Abandon() {
	w.journal.remove()
	w.journal.dir = ""
}

// setAside keeps a copy of a version that is leaving the project, and returns where, or "".
func (w *Workspace) setAside(name string, data []byte) string {
	if w.journal.dir == "" || data == nil {
		return ""
	}
	to := filepath.Join(w.journal.dir, fmt.Sprintf("%s-%.3x-%s", stamp(), sha256.Sum256(data), path.Base(name)))
	if writeFile(to, data) != nil {
		return ""
	}
	return to
}
