// Package safefile is the only code that writes, renames or deletes a user's files. Whenever it
// fails or the process dies, the files are as they were, or wholly as they were meant to be.
//
// One file is written under a hidden name, flushed, and renamed into place. A change to several
// files first writes an undo log. The change is complete once that log is deleted; until then
// [Folder.Recover] takes it back.
package safefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/natefinch/atomic"
	"github.com/rogpeppe/go-internal/robustio"
)

// A Folder is whichever folder is at a path at the time of each call. Names within it have
// slashes, and no name or link reaches outside it.
type Folder struct {
	Path string
	// BeforeStep, if set, is called before each step that changes the disk, and its error fails that step. It is for tests.
	BeforeStep func() error
}

// A Change is a file's new content, or its removal.
type Change struct {
	Name   string
	Data   []byte
	Mode   fs.FileMode // permissions, before the umask; 0 keeps those of the file that is replaced
	Remove bool
}

// An Error says which file could not be changed.
type Error struct {
	Name string
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("%s: %v", e.Name, e.Err) }

func (e *Error) Unwrap() error { return e.Err }

// WriteFile writes one file at any path, and makes its folders. See [Change] for mode.
func WriteFile(name string, data []byte, mode fs.FileMode) error {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return Cause(err)
	}
	return Cause(Folder{Path: filepath.Dir(name)}.change(Change{Name: filepath.Base(name), Data: data, Mode: mode}, newID()))
}

// CheckWritable returns the reason why WriteFile would fail, as far as that can be known ahead. It makes the file's folders.
func CheckWritable(name string) error {
	if _, err := (Folder{}).existingMode(name); err != nil {
		return Cause(err)
	}
	probe := filepath.Join(filepath.Dir(name), newID())
	if err := WriteFile(probe, nil, 0); err != nil {
		return err
	}
	return Remove(probe)
}

// Remove deletes one file at any path, if it is there.
func Remove(name string) error { return Cause(Folder{}.remove(name)) }

// Cause drops the operation and the path from an error, for a message that names the file itself.
func Cause(err error) error {
	if wrapped, ok := errors.AsType[*Error](err); ok {
		return wrapped.Err
	}
	if wrapped, ok := errors.AsType[*os.LinkError](err); ok {
		return wrapped.Err
	}
	if wrapped, ok := errors.AsType[*fs.PathError](err); ok {
		if wrapped.Err.Error() == "path escapes from parent" { // package os does not export this error
			return errors.New("a link leads outside the project")
		}
		return wrapped.Err
	}
	return err
}

// idPrefix starts the name of every file that this package makes for itself. The dot hides it from the project.
const idPrefix = ".pinwheel-"

func newID() string { return idPrefix + rand.Text()[:10] }

// change makes one change atomically. The id names its temporary file.
func (f Folder) change(c Change, id string) error {
	if c.Remove {
		if _, err := f.locate(path.Dir(c.Name)); err != nil {
			return err
		}
		return f.remove(f.join(c.Name))
	}
	target, err := f.locate(c.Name)
	if err != nil {
		return err
	}
	kept, err := f.existingMode(target)
	if err != nil {
		return err
	}
	if err := f.step(func() error { return os.MkdirAll(filepath.Dir(target), 0o777) }); err != nil {
		return err
	}
	temporary := temporaryFor(target, id)
	err = f.create(temporary, c.Data, c.Mode)
	if err == nil && c.Mode == 0 && kept != 0 {
		_ = os.Chmod(temporary, kept) // Some file systems have no permissions.
	}
	if err == nil {
		err = f.step(func() error { return atomic.ReplaceFile(temporary, target) })
	}
	if err != nil {
		_ = f.remove(temporary)
	}
	return err
}

func temporaryFor(target, id string) string { return filepath.Join(filepath.Dir(target), id+".tmp") }

func (f Folder) join(name string) string { return filepath.Join(f.Path, filepath.FromSlash(name)) }

// locate returns the path that a name leads to, through any links. The file need not exist.
func (f Folder) locate(name string) (string, error) {
	root, err := os.OpenRoot(f.Path)
	if err != nil {
		return "", err
	}
	defer root.Close()
	if !filepath.IsLocal(filepath.FromSlash(name)) {
		return "", errors.New("that is not a name for a file in this folder")
	}
	_, err = root.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return f.join(name), nil
	case err != nil:
		return "", err
	}
	return filepath.EvalSymlinks(f.join(name))
}

// existingMode returns a file's permissions, or 0 if it is missing. It fails for a read-only file,
// which a rename would replace without complaint.
func (f Folder) existingMode(name string) (fs.FileMode, error) {
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return 0, nil
	case err != nil:
		return 0, err
	case !info.Mode().IsRegular():
		return 0, errors.New("it is not an ordinary file")
	}
	return info.Mode().Perm(), f.step(func() error {
		file, err := os.OpenFile(name, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return file.Close()
	})
}

// create writes a new file, and waits until it is on the disk.
func (f Folder) create(name string, data []byte, mode fs.FileMode) error {
	if mode == 0 {
		mode = 0o666
	}
	var file *os.File
	err := f.step(func() (err error) {
		file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		return err
	})
	if err != nil {
		return err
	}
	err = f.step(func() error {
		if _, err := file.WriteAt(data, 0); err != nil {
			return err
		}
		return file.Sync()
	})
	return errors.Join(err, file.Close())
}

func (f Folder) remove(name string) error {
	err := f.step(func() error { return os.Remove(name) })
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// step runs one operation on the disk. On Windows a virus scanner or an indexer may hold a file
// for a moment, so there it tries again for about a second.
func (f Folder) step(do func() error) error {
	if f.BeforeStep != nil {
		if err := f.BeforeStep(); err != nil {
			return err
		}
	}
	for wait := time.Millisecond; ; wait *= 2 {
		err := do()
		if !robustio.IsEphemeralError(err) || errors.Is(err, fs.ErrNotExist) || wait > time.Second {
			return err
		}
		time.Sleep(wait)
	}
}
