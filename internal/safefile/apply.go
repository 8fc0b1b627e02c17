package safefile

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

const logSuffix = ".undo"

// An undoLog is what it takes to revert a change to several files.
type undoLog struct {
	Files   []undoEntry // in the order in which they are changed
	Folders []string    // those that the change makes
}

type undoEntry struct {
	Before Change
	After  []byte // the hash of the new content, or nil for a removal
}

// Apply makes all the changes, or none. A rename is a write and a removal. A failure to change a file is an [*Error].
func (f Folder) Apply(changes ...Change) error {
	if len(changes) <= 1 {
		return f.changeEach(changes, newID())
	}
	changes = ordered(changes)
	log, err := f.undoLogFor(changes)
	if err != nil {
		return err
	}
	var id string
	var lock *Lock
	for lock == nil {
		id = newID()
		lock = TryLock(f.join(id + logSuffix))
	}
	defer lock.Release()
	encoded, err := json.Marshal(log)
	if err == nil {
		err = f.create(f.join(id+logSuffix), encoded, 0o600)
	}
	if err == nil {
		err = f.changeEach(changes, id)
	}
	if err == nil {
		err = f.remove(f.join(id + logSuffix))
	}
	if err == nil {
		return nil
	}
	_ = f.undo(id) // If this fails too, the log stays for Recover.
	if _, named := errors.AsType[*Error](err); !named {
		return &Error{changes[0].Name, Cause(err)}
	}
	return err
}

func (f Folder) changeEach(changes []Change, id string) error {
	for _, c := range changes {
		if err := f.change(c, id); err != nil {
			return &Error{c.Name, Cause(err)}
		}
	}
	return nil
}

// ordered puts removals last, so that a program that is watching never finds a renamed file under
// neither name. A rename that changes only case removes first: on Windows and macOS both names are one file.
func ordered(changes []Change) []Change {
	var first, writes, last []Change
	for _, c := range changes {
		switch {
		case !c.Remove:
			writes = append(writes, c)
		case slices.ContainsFunc(changes, func(other Change) bool { return !other.Remove && strings.EqualFold(other.Name, c.Name) }):
			first = append(first, c)
		default:
			last = append(last, c)
		}
	}
	return slices.Concat(first, writes, last)
}

func (f Folder) undoLogFor(changes []Change) (log undoLog, err error) {
	for i, c := range changes {
		before, err := f.read(c.Name)
		if err != nil {
			return log, &Error{c.Name, Cause(err)}
		}
		if slices.ContainsFunc(changes[:i], func(earlier Change) bool { return earlier.Remove && f.sameEntry(earlier.Name, c.Name) }) {
			before = Change{Name: c.Name, Remove: true}
		}
		log.Files = append(log.Files, undoEntry{before, hashOf(c)})
		for dir := path.Dir(c.Name); dir != "." && !slices.Contains(log.Folders, dir); dir = path.Dir(dir) {
			if _, err := os.Lstat(f.join(dir)); errors.Is(err, fs.ErrNotExist) {
				log.Folders = append(log.Folders, dir)
			}
		}
	}
	slices.Sort(log.Folders)
	return log, nil
}

// sameEntry reports whether two names differ only in case, on a file system that ignores it.
func (f Folder) sameEntry(a, b string) bool {
	first, errFirst := os.Lstat(f.join(a))
	second, errSecond := os.Lstat(f.join(b))
	return strings.EqualFold(a, b) && errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// read returns the change that would put a file back as it is now.
func (f Folder) read(name string) (Change, error) {
	target, err := f.locate(name)
	if err != nil {
		return Change{}, err
	}
	mode, err := f.existingMode(target)
	if err != nil || mode == 0 {
		return Change{Name: name, Remove: true}, err
	}
	data, err := os.ReadFile(target)
	return Change{Name: name, Data: data, Mode: mode}, err
}

func hashOf(c Change) []byte {
	if c.Remove {
		return nil
	}
	sum := sha256.Sum256(c.Data)
	return sum[:]
}

// Recover takes back any change to several files that a dead process left half done. Call it before reading the folder.
func (f Folder) Recover() error {
	entries, _ := os.ReadDir(f.Path) // A folder that cannot be listed is its reader's error to report.
	for _, entry := range entries {
		id, isLog := strings.CutSuffix(strings.TrimSuffix(entry.Name(), lockSuffix), logSuffix)
		if !isLog || !strings.HasPrefix(id, idPrefix) {
			continue
		}
		lock := TryLock(f.join(id + logSuffix))
		if lock == nil {
			continue
		}
		err := f.undo(id)
		lock.Release()
		if err != nil {
			return fmt.Errorf("a save was interrupted, and cannot be taken back (delete %s to go on without that): %w", f.join(id+logSuffix), err)
		}
	}
	return nil
}

// undo reverts what a log lists, and deletes the log. It can be interrupted and run again.
func (f Folder) undo(id string) error {
	encoded, err := os.ReadFile(f.join(id + logSuffix))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var log undoLog
	_ = json.Unmarshal(encoded, &log) // A log that is cut short lists nothing, and no file had been changed.
	for _, entry := range slices.Backward(log.Files) {
		if err := f.revert(entry, id); err != nil {
			return &Error{entry.Before.Name, Cause(err)}
		}
	}
	for _, dir := range slices.Backward(log.Folders) {
		if _, err := f.locate(dir); err == nil && isEmptyFolder(f.join(dir)) {
			_ = f.remove(f.join(dir)) // An empty folder that stays does no harm.
		}
	}
	return f.remove(f.join(id + logSuffix))
}

func isEmptyFolder(name string) bool {
	entries, err := os.ReadDir(name)
	return err == nil && len(entries) == 0
}

// revert puts one file back. It leaves alone a file that was never changed, or that someone has edited since.
func (f Folder) revert(entry undoEntry, id string) error {
	target, err := f.locate(entry.Before.Name)
	if err != nil {
		return err
	}
	if err := f.remove(temporaryFor(target, id)); err != nil {
		return err
	}
	now, err := f.read(entry.Before.Name)
	if err != nil || !bytes.Equal(hashOf(now), entry.After) {
		return err
	}
	return f.change(entry.Before, id)
}
