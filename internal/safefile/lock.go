package safefile

import (
	"os"

	"github.com/gofrs/flock"
)

const lockSuffix = ".lock"

// A Lock shows other processes that a file belongs to a living one. The system releases it when its process dies.
type Lock struct{ flock *flock.Flock }

// TryLock locks a file, which need not exist, through another file beside it. It returns nil if
// the lock is already held. Where the file system has no locks, it succeeds.
func TryLock(name string) *Lock {
	l := &Lock{flock.New(name + lockSuffix)}
	if locked, err := l.flock.TryLock(); !locked && err == nil {
		return nil
	}
	return l
}

// Release ends the lock. A nil Lock does nothing.
func (l *Lock) Release() {
	if l != nil {
		_ = l.flock.Close()
		_ = os.Remove(l.flock.Path())
	}
}
