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
	"slices"
	"strings"

	"pinwheel/internal/safefile"
	"pinwheel/internal/source"
)

// The limit on the size of an image or a sound file.
const maxMediaBytes = 256 << 20

// A Store is where a project's files are kept: a folder, memory, or something
// read-only such as the files embedded in a binary.
type Store struct {
	FS     fs.FS
	Writer Writer // changes what FS holds; nil if the store is read-only
	ID     string // tells a project that has no folder from others; may be ""

	Dir string // "" unless it is a folder on disk
	// Folder is the Writer of a folder. Its path is absolute, so that the store stays with that path if the folder is moved or replaced.
	Folder safefile.Folder
}

// A Writer is what keeps a project's files: a folder, a browser's storage or another machine.
type Writer interface {
	// Apply makes all the changes, or none.
	Apply(changes ...safefile.Change) error
}

// ReadOnly reports whether every write fails with [ErrReadOnly].
func (s *Store) ReadOnly() bool { return s.Writer == nil }

// Open opens a folder, and takes back any save that was interrupted there. No path or link reaches outside it.
func Open(dir string) (*Store, error) {
	absolute, err := absolutePath(dir)
	if err == nil {
		_, err = os.ReadDir(absolute)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the folder %q: %w", dir, safefile.Cause(err))
	}
	s := &Store{FS: folderFS(absolute), Dir: dir, Folder: safefile.Folder{Path: absolute}}
	s.Writer = &s.Folder
	if err := s.Folder.Recover(); err != nil {
		return nil, err
	}
	return s, nil
}

// absolutePath is filepath.Abs, but takes ".." as the system does when the working folder was reached through a link.
func absolutePath(dir string) (string, error) {
	if !strings.HasPrefix(filepath.Clean(dir), "..") {
		return filepath.Abs(dir)
	}
	here, err := workingFolder()
	return filepath.Join(here, dir), err
}

func workingFolder() (string, error) {
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(here)
}

// A folderFS is whichever folder is at an absolute path at the time of each call.
type folderFS string

var errFolderGone = errors.New("the project's folder has been moved or deleted")

func (dir folderFS) Open(name string) (fs.File, error) { return inRoot(dir, name, fs.FS.Open) }

func (dir folderFS) Stat(name string) (fs.FileInfo, error) { return inRoot(dir, name, fs.Stat) }

func (dir folderFS) ReadDir(name string) ([]fs.DirEntry, error) { return inRoot(dir, name, fs.ReadDir) }

func inRoot[T any](dir folderFS, name string, do func(fs.FS, string) (T, error)) (none T, err error) {
	root, err := os.OpenRoot(string(dir))
	if errors.Is(err, fs.ErrNotExist) {
		return none, errFolderGone
	}
	if err != nil {
		return none, err
	}
	defer root.Close()
	return do(root.FS(), name)
}

// A Change is a file's new content, or its removal.
type Change struct {
	Path    string
	Data    []byte // nil for a kind of file that Pinwheel does not read
	Err     error  // why it cannot be read
	Removed bool
}

// sizeLimit returns the most bytes that Read takes from a file, and the error for more.
func sizeLimit(name string) (limit int64, tooLarge error) {
	if KindOf(name).IsBinary() {
		return maxMediaBytes, errors.New("the file is over the limit of 256 MiB for an image, a sound or a font")
	}
	return source.MaxText, source.ErrTooLarge
}

// CheckSize returns an error if Read would refuse a file of this name and size.
func CheckSize(name string, size int) error {
	if limit, tooLarge := sizeLimit(name); int64(size) > limit {
		return tooLarge
	}
	return nil
}

// Read reads one file, within the limit for its kind.
func (s *Store) Read(name string) ([]byte, error) {
	limit, tooLarge := sizeLimit(name)
	info, err := fs.Stat(s.FS, name)
	switch {
	case err != nil:
		return nil, safefile.Cause(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not an ordinary file")
	case info.Size() > limit:
		return nil, tooLarge
	}
	file, err := s.FS.Open(name)
	if err != nil {
		return nil, safefile.Cause(err)
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, max(0, info.Size())+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(file, limit+1))
	return slices.Clip(data.Bytes()), safefile.Cause(err)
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
		visit(name, info, safefile.Cause(err))
		if err != nil || !info.IsDir() {
			return
		}
		entries, err := fs.ReadDir(s.FS, name)
		if err != nil {
			visit(name, nil, safefile.Cause(err))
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
var ErrReadOnly = errors.New("this project is built into the program or in a zip file, and has no folder to save in")

// Apply writes and removes files: all of them, or none. It refuses a file that Read would refuse.
// A failure to change a file is a [*safefile.Error].
func (s *Store) Apply(changes ...Change) error {
	if s.ReadOnly() {
		return ErrReadOnly
	}
	writes := make([]safefile.Change, len(changes))
	for i, c := range changes {
		if err := CheckSize(c.Path, len(c.Data)); err != nil && (KindOf(c.Path) != Other || IsPlay(c.Path)) {
			return &safefile.Error{Name: c.Path, Err: err}
		}
		writes[i] = safefile.Change{Name: c.Path, Data: c.Data, Remove: c.Removed}
	}
	return s.Writer.Apply(writes...)
}

// Write saves one file, making its folders. Its error does not name the file.
func (s *Store) Write(name string, data []byte) error {
	return safefile.Cause(s.Apply(Change{Path: name, Data: data}))
}

// IsPlay reports whether a path is that of a play file.
func IsPlay(name string) bool { return strings.EqualFold(path.Ext(name), ".play") }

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
		case IsPlay(name) && !hidden(entry.Name()):
			names = append(names, name)
		}
		return nil
	})
	return names
}

// Create makes a folder if it is missing, and opens it.
func Create(dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the folder %q: %w", dir, safefile.Cause(err))
	}
	return Open(dir)
}

// CopyTo writes the whole project into a folder that is new or empty, and opens it.
func (s *Store) CopyTo(dir string) (*Store, error) {
	to, err := Create(dir)
	if err != nil {
		return nil, err
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return nil, fmt.Errorf("the folder %q is not empty", dir)
	}
	files := s.Scan()
	for _, name := range s.Plays() {
		files = append(files, Change{Path: name})
	}
	for i, f := range files {
		files[i].Data, err = fs.ReadFile(s.FS, f.Path)
		if err != nil {
			return nil, fmt.Errorf("cannot copy %s: %w", f.Path, safefile.Cause(err))
		}
	}
	if err := to.Apply(files...); err != nil {
		return nil, fmt.Errorf("cannot copy %w", err)
	}
	return to, nil
}
