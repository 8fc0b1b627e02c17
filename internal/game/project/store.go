package project

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"pinwheel/internal/source"
)

// The limit on the size of an image or a sound file.
const maxMediaBytes = 256 << 20

// A Store is where a project's files are kept: a folder, or something
// read-only such as the files embedded in a binary.
type Store struct {
	FS  fs.FS
	Dir string // "" unless it is a folder on disk

	root *os.Root
}

// Open opens a folder. No path or link reaches outside it.
func Open(dir string) (*Store, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot open the folder %q: %w", dir, cause(err))
	}
	return &Store{FS: root.FS(), Dir: dir, root: root}, nil
}

// Close releases the folder.
func (s *Store) Close() {
	if s.root != nil {
		_ = s.root.Close()
	}
}

// IsProject reports whether a folder looks like a project.
func IsProject(dir string) bool {
	info, err := os.Stat(filepath.Join(dir, ScenesDir))
	return err == nil && info.IsDir()
}

// CheckRoot returns an error if files that a Go program supplies are not a project.
func CheckRoot(files fs.FS) error {
	if _, err := fs.Stat(files, ScenesDir); err != nil {
		return errors.New("the project's files have no scenes folder at their root; if it is deeper, pass them through fs.Sub")
	}
	return nil
}

// cause drops the operation and path from an error, for a message that names the file itself.
func cause(err error) error {
	if wrapped, ok := errors.AsType[*fs.PathError](err); ok {
		if strings.Contains(wrapped.Err.Error(), "escapes") {
			return errors.New("a link leads outside the project")
		}
		return wrapped.Err
	}
	return err
}

// A Change is a file's new content, or its removal.
type Change struct {
	Path    string
	Data    []byte // nil for a kind of file that Pinwheel does not read
	Err     error  // why it cannot be read
	Removed bool
}

// Read reads one file, within the limit for its kind.
func (s *Store) Read(name string) ([]byte, error) {
	limit, tooLarge := int64(source.MaxText), source.ErrTooLarge
	if kind := KindOf(name); kind == Image || kind == Sound {
		limit, tooLarge = maxMediaBytes, errors.New("the file is over the limit of 256 MiB for an image or a sound")
	}
	switch info, err := fs.Stat(s.FS, name); {
	case err != nil:
		return nil, cause(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not an ordinary file")
	case info.Size() > limit:
		return nil, tooLarge
	}
	file, err := s.FS.Open(name)
	if err != nil {
		return nil, cause(err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	return data, cause(err)
}

func (s *Store) readChange(name string) Change {
	if KindOf(name) == Other {
		return Change{Path: name}
	}
	data, err := s.Read(name)
	return Change{Path: name, Data: data, Err: err}
}

// hidden reports whether a name is that of a hidden file or a text editor's backup.
func hidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") }

// walk visits the project's folders and files. It follows links that stay inside
// the project, except those that would make it loop.
func (s *Store) walk(visit func(name string, info fs.FileInfo, err error)) {
	var enter func(name string, ancestors []fs.FileInfo)
	enter = func(name string, ancestors []fs.FileInfo) {
		info, err := fs.Stat(s.FS, name)
		if errors.Is(err, fs.ErrNotExist) {
			return
		}
		for _, ancestor := range ancestors {
			if err == nil && os.SameFile(ancestor, info) {
				return
			}
		}
		visit(name, info, cause(err))
		if err != nil || !info.IsDir() {
			return
		}
		entries, err := fs.ReadDir(s.FS, name)
		if err != nil {
			visit(name, nil, cause(err))
		}
		for _, entry := range entries {
			if !hidden(entry.Name()) {
				enter(path.Join(name, entry.Name()), append(ancestors, info))
			}
		}
	}
	for _, name := range []string{SettingsFile, ScenesDir, AssetsDir} {
		enter(name, nil)
	}
}

// Scan reads every file of the project.
func (s *Store) Scan() (changes []Change) {
	s.walk(func(name string, info fs.FileInfo, err error) {
		if err != nil {
			changes = append(changes, Change{Path: name, Err: err})
		} else if !info.IsDir() {
			changes = append(changes, s.readChange(name))
		}
	})
	return changes
}

// ErrReadOnly is the error for a write to a project that has no folder.
var ErrReadOnly = errors.New("this project is built into the program, and has no folder to save in")

// Write saves a file atomically, making its folders.
func (s *Store) Write(name string, data []byte) error {
	if s.root == nil {
		return ErrReadOnly
	}
	if err := s.root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return cause(err)
	}
	// Opening it through the root refuses a link that leads outside, and a read-only file.
	_, statErr := s.root.Stat(name)
	isNew := statErr != nil
	file, err := s.root.OpenFile(name, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return cause(err)
	}
	_ = file.Close()
	target, err := filepath.EvalSymlinks(filepath.Join(s.Dir, filepath.FromSlash(name)))
	if err == nil {
		err = atomic.WriteFile(target, bytes.NewReader(data))
	}
	if err != nil && isNew {
		_ = s.root.Remove(name)
	}
	return cause(err)
}

// Remove deletes a file.
func (s *Store) Remove(name string) error {
	if s.root == nil {
		return ErrReadOnly
	}
	return cause(s.root.Remove(name))
}

// Plays lists the project's play files, wherever they are. It skips
// testdata folders and projects inside this one.
func (s *Store) Plays() (names []string) {
	_ = fs.WalkDir(s.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fs.SkipDir // a folder that cannot be listed holds no test that could be run
		case name == ".":
		case entry.IsDir():
			if _, err := fs.Stat(s.FS, path.Join(name, ScenesDir)); err == nil || hidden(entry.Name()) || entry.Name() == "testdata" {
				return fs.SkipDir
			}
		case strings.EqualFold(path.Ext(name), ".play") && !hidden(entry.Name()):
			names = append(names, name)
		}
		return nil
	})
	return names
}

// CopyTo writes the whole project into a folder that is new or empty, and opens it.
func (s *Store) CopyTo(dir string) (*Store, error) {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return nil, fmt.Errorf("the folder %q is not empty", dir)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the folder %q: %w", dir, cause(err))
	}
	to, err := Open(dir)
	if err != nil {
		return nil, err
	}
	names := s.Plays()
	for _, c := range s.Scan() {
		names = append(names, c.Path)
	}
	for _, name := range names {
		data, err := fs.ReadFile(s.FS, name)
		if err == nil {
			err = to.Write(name, data)
		}
		if err != nil {
			to.Close()
			return nil, fmt.Errorf("cannot copy %s: %w", name, err)
		}
	}
	return to, nil
}
