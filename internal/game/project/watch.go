package project

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"

	"pinwheel/internal/source"
)

// A save can briefly leave a file empty, so the watcher waits until there has been
// no notification for debounceTime. It never waits longer than maxDebounceTime.
const (
	debounceTime    = 50 * time.Millisecond
	maxDebounceTime = 500 * time.Millisecond
)

// pollTime is how often the watcher checks for what no notification tells it.
const pollTime = time.Second

// A Watcher notices changes to a store's folder. Any notification makes it
// compare the whole project with what it last saw, so it needs no rule for
// renames, new folders or overflows.
type Watcher struct {
	store    *Store
	notifier *fsnotify.Watcher
	add      func(*fsnotify.Watcher, string) error // the notifier's Add, unless a test replaces it
	root     fs.FileInfo                           // the folder that is watched; nil while there is none at the store's path
	addError error                                 // why some folder has no watch
	seen     map[string]stamp
	stop     context.CancelFunc
	done     chan struct{}

	lock     sync.Mutex
	named    map[string]bool // the paths in notifications since the last scan
	pending  []Change
	problems source.Problems
}

// A stamp changes when its file does.
type stamp struct {
	size     int64
	modified time.Time
}

// Watch starts watching. Call it before Scan, so that no change is missed between the two.
func (s *Store) Watch() (*Watcher, error) { return s.watch((*fsnotify.Watcher).Add) }

func (s *Store) watch(add func(*fsnotify.Watcher, string) error) (*Watcher, error) {
	if s.Dir == "" {
		return nil, ErrReadOnly
	}
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &Watcher{store: s, notifier: notifier, add: add, named: map[string]bool{}, done: make(chan struct{})}
	ctx, stop := context.WithCancel(context.Background())
	w.stop = stop
	notified := make(chan struct{}, 1)
	go w.listen(notified)
	w.root = w.currentRoot()
	w.seen = w.scan()
	w.updateProblems()
	go w.run(ctx, notified)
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

// Problems says why changes may be noticed late, or not at all. A nil Watcher has none.
func (w *Watcher) Problems() source.Problems {
	if w == nil {
		return nil
	}
	w.lock.Lock()
	defer w.lock.Unlock()
	return w.problems
}

func (w *Watcher) updateProblems() {
	var text string
	switch {
	case w.root == nil:
		text = fmt.Sprintf("%v; nothing reloads or can be saved until %s is back", errFolderGone, w.store.Folder.Path)
	case errors.Is(w.addError, syscall.ENOSPC):
		text = "the system's limit on watched folders is used up, so edits take a second to be seen; raise it with: sudo sysctl fs.inotify.max_user_watches=524288"
	case errors.Is(w.addError, syscall.EMFILE):
		text = "the system's limit on open files is used up, so edits take a second to be seen; raise it with ulimit -n"
	case w.addError != nil:
		text = fmt.Sprintf("a folder cannot be watched, so edits in it take a second to be seen: %v", w.addError)
	}
	w.lock.Lock()
	defer w.lock.Unlock()
	w.problems = nil
	if text != "" {
		w.problems = source.Problems{{File: AssetsDir, Severity: source.Warning, Text: text}}
	}
}

// Close stops watching.
func (w *Watcher) Close() {
	if w != nil {
		w.stop()
		<-w.done
	}
}

// Watches counts the folders being watched.
func (w *Watcher) Watches() int { return len(w.notifier.WatchList()) }

func (w *Watcher) onDisk(name string) string {
	return filepath.Join(w.store.Folder.Path, filepath.FromSlash(name))
}

// listen takes the notifications. It has a goroutine of its own because on Windows, adding a
// watch waits for the notifier, which may itself be waiting to deliver one.
func (w *Watcher) listen(notified chan<- struct{}) {
	for {
		select {
		case event, open := <-w.notifier.Events:
			if !open {
				return
			}
			w.lock.Lock()
			w.named[filepath.Clean(event.Name)] = true
			w.lock.Unlock()
		case _, open := <-w.notifier.Errors:
			if !open {
				return
			}
		}
		select {
		case notified <- struct{}{}:
		default:
		}
	}
}

func (w *Watcher) takeNamed() (named map[string]bool) {
	w.lock.Lock()
	defer w.lock.Unlock()
	named, w.named = w.named, map[string]bool{}
	return named
}

// run owns the notifier's watches, and closes it: on Windows, a watch that is added during Close never returns.
func (w *Watcher) run(ctx context.Context, notified <-chan struct{}) {
	defer close(w.done)
	defer w.notifier.Close()
	poll := time.NewTicker(pollTime)
	defer poll.Stop()
	var quiet, overdue <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-notified:
		case <-poll.C:
			if w.addError == nil && os.SameFile(w.root, w.currentRoot()) {
				continue
			}
		case <-quiet:
			w.queueChanges(w.takeNamed())
			quiet, overdue = nil, nil
			continue
		case <-overdue:
			w.queueChanges(w.takeNamed())
			overdue = nil
		}
		quiet = time.After(debounceTime)
		if overdue == nil {
			overdue = time.After(maxDebounceTime)
		}
	}
}

// currentRoot returns the folder that is now at the store's path, or nil.
func (w *Watcher) currentRoot() fs.FileInfo {
	info, err := fs.Stat(w.store.FS, ".")
	if err != nil {
		return nil
	}
	return info
}

// scan returns the stamp of every file. It watches each folder before listing it, so that no new file is missed.
func (w *Watcher) scan() map[string]stamp {
	stamps, folders := map[string]stamp{}, map[string]bool{}
	w.addError = nil
	watch := func(name string) {
		folders[w.onDisk(name)] = true
		// If the folder is already gone, its parent's watch reports that.
		if err := w.add(w.notifier, w.onDisk(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			w.addError = fmt.Errorf("%s: %w", name, err)
		}
	}
	watch(".")
	w.store.walk(func(name string, info fs.FileInfo, err error) {
		switch {
		case err != nil:
			stamps[name] = stamp{}
		case info.IsDir():
			watch(name)
		default:
			stamps[name] = stamp{info.Size(), info.ModTime()}
		}
	})
	removedSome := w.unwatchAllBut(folders)
	if removedSome { // Removing a moved folder's old name also removed the watch on its new one.
		return w.scan()
	}
	return stamps
}

// unwatchAllBut reports whether it removed any watch.
func (w *Watcher) unwatchAllBut(folders map[string]bool) bool {
	before := w.notifier.WatchList()
	for _, folder := range before {
		if !folders[folder] {
			_ = w.notifier.Remove(folder)
		}
	}
	return len(w.notifier.WatchList()) < len(before)
}

// queueChanges queues the files that differ from the last scan. A file that a notification has
// named, or any in a folder that has replaced the project's, is read even if its stamp is the same.
func (w *Watcher) queueChanges(named map[string]bool) {
	defer w.updateProblems()
	root := w.currentRoot()
	replaced := !os.SameFile(w.root, root)
	w.root = root
	if replaced {
		w.unwatchAllBut(nil)
	}
	if root == nil {
		return
	}
	now, changed := w.scan(), map[string]Change{}
	for name, after := range now {
		if before, known := w.seen[name]; !known || before != after || replaced || named[w.onDisk(name)] {
			changed[name] = w.store.readChange(name)
		}
	}
	for name := range w.seen {
		if _, exists := now[name]; !exists {
			changed[name] = Change{Path: name, Removed: true}
		}
	}
	w.seen = now
	w.lock.Lock()
	defer w.lock.Unlock()
	w.pending = slices.DeleteFunc(w.pending, func(c Change) bool { return changed[c.Path].Path != "" })
	for _, c := range changed {
		w.pending = append(w.pending, c)
	}
}
