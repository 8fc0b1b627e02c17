package project

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"sync"
	"sync/atomic"
	"testing/fstest"

	"pinwheel/internal/safefile"
)

// InMemory returns a store that holds a copy of files. If behind is not nil, each change goes
// there first, and is made only if that succeeds. The store may be read from any goroutine.
func InMemory(files map[string][]byte, behind Writer) *Store {
	m := &memory{behind: behind}
	held := fstest.MapFS{}
	for name, data := range files {
		held[name] = &fstest.MapFile{Data: data}
	}
	m.files.Store(&held)
	return &Store{FS: m, Writer: m}
}

// A memory is files that are replaced as a whole at each change, so that a reader needs no lock.
type memory struct {
	files   atomic.Pointer[fstest.MapFS]
	behind  Writer
	writing sync.Mutex
}

func (m *memory) Open(name string) (fs.File, error) { return m.files.Load().Open(name) }

func (m *memory) Apply(changes ...safefile.Change) error {
	m.writing.Lock()
	defer m.writing.Unlock()
	next := maps.Clone(*m.files.Load())
	for _, c := range changes {
		if c.Remove {
			delete(next, c.Name)
			continue
		}
		if err := checkFileName(next, c.Name); err != nil {
			return &safefile.Error{Name: c.Name, Err: err}
		}
		next[c.Name] = &fstest.MapFile{Data: c.Data}
	}
	if m.behind != nil {
		if err := m.behind.Apply(changes...); err != nil {
			return err
		}
	}
	m.files.Store(&next)
	return nil
}

// checkFileName refuses what a disk would: a name outside the project, a folder's name, and a file as a folder.
func checkFileName(files fstest.MapFS, name string) error {
	if !fs.ValidPath(name) {
		return errors.New("that is not a name for a file in this project")
	}
	if info, err := files.Stat(name); err == nil && info.IsDir() {
		return errors.New("it is a folder")
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if files[dir] != nil {
			return errors.New(dir + " is a file, not a folder")
		}
	}
	return nil
}
