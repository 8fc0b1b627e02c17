package project

import (
	"io/fs"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// A save can briefly leave a file empty, so the watcher waits until there has been
// no notification for debounceTime. It never waits longer than maxDebounceTime.
const (
	debounceTime    = 50 * time.Millisecond
	maxDebounceTime = 500 * time.Millisecond
)

// A Watcher notices changes to a store's folder. Any notification makes it
// compare the whole project with what it last saw, so it needs no rule for
// renames, new folders or overflows.
type Watcher struct {
	store    *Store
	notifier *fsnotify.Watcher
	seen     map[string]stamp
	done     chan struct{}

	lock    sync.Mutex
	pending []Change
}

// A stamp changes when its file does.
type stamp struct {
	size     int64
	modified time.Time
}

// Watch starts watching. Call it before Scan, so that no change is missed between the two.
func (s *Store) Watch() (*Watcher, error) {
	if s.Dir == "" {
		return nil, ErrReadOnly
	}
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	if err := notifier.Add(s.Dir); err != nil {
		_ = notifier.Close()
		return nil, err
	}
	w := &Watcher{store: s, notifier: notifier, done: make(chan struct{})}
	w.seen = w.scan()
	go w.run()
	return w, nil
}

// Take returns the changes since the last call, each file once. A nil Watcher has none.
func (w *Watcher) Take() (changes []Change) {
	if w == nil {
		return nil
	}
	w.lock.Lock()
	defer w.lock.Unlock()
	changes, w.pending = w.pending, nil
	return changes
}

// Close stops watching.
func (w *Watcher) Close() {
	if w != nil {
		_ = w.notifier.Close()
		<-w.done
	}
}

// Watches counts the folders being watched.
func (w *Watcher) Watches() int { return len(w.notifier.WatchList()) }

func (w *Watcher) onDisk(name string) string {
	return filepath.Join(w.store.Dir, filepath.FromSlash(name))
}

func (w *Watcher) run() {
	defer close(w.done)
	named := map[string]bool{}
	var quiet, overdue <-chan time.Time
	for {
		select {
		case event, open := <-w.notifier.Events:
			if !open {
				return
			}
			named[filepath.Clean(event.Name)] = true
		case _, open := <-w.notifier.Errors:
			if !open {
				return
			}
		case <-quiet:
			w.queueChanges(named)
			quiet, overdue = nil, nil
			continue
		case <-overdue:
			w.queueChanges(named)
			overdue = nil
		}
		quiet = time.After(debounceTime)
		if overdue == nil {
			overdue = time.After(maxDebounceTime)
		}
	}
}

// scan returns the stamp of every file. It watches each folder before listing it, so that no new file is missed.
func (w *Watcher) scan() map[string]stamp {
	stamps, folders := map[string]stamp{}, map[string]bool{filepath.Clean(w.store.Dir): true}
	w.store.walk(func(name string, info fs.FileInfo, err error) {
		switch {
		case err != nil:
			stamps[name] = stamp{}
		case info.IsDir():
			folders[w.onDisk(name)] = true
			_ = w.notifier.Add(w.onDisk(name)) // if it is already gone, its parent's watch reports that
		default:
			stamps[name] = stamp{info.Size(), info.ModTime()}
		}
	})
	stale := false
	for _, folder := range w.notifier.WatchList() {
		if !folders[folder] {
			stale = w.notifier.Remove(folder) == nil || stale
		}
	}
	if stale { // removing a moved folder's old name also removed the watch on its new one
		return w.scan()
	}
	return stamps
}

// queueChanges queues the files that differ from the last scan. A file that a
// notification has named is read even if its stamp is the same.
func (w *Watcher) queueChanges(named map[string]bool) {
	now, changed := w.scan(), map[string]Change{}
	for name, after := range now {
		if before, known := w.seen[name]; !known || before != after || named[w.onDisk(name)] {
			changed[name] = w.store.readChange(name)
		}
	}
	for name := range w.seen {
		if _, exists := now[name]; !exists {
			changed[name] = Change{Path: name, Removed: true}
		}
	}
	w.seen = now
	clear(named)
	w.lock.Lock()
	defer w.lock.Unlock()
	w.pending = slices.DeleteFunc(w.pending, func(c Change) bool { return changed[c.Path].Path != "" })
	for _, c := range changed {
		w.pending = append(w.pending, c)
	}
}
