// Package browser is what the editor has in a page in place of a disk: a [Library] of projects in
// the browser's storage, downloads, and files that the user chooses.
//
// Only the implementation of [Browser] needs a page, so the rest is tested with package fakebrowser.
package browser

import (
	"errors"
	"io/fs"

	"pinwheel/internal/game/project"
)

// A Browser is the page that the editor runs in. Its methods may wait, so an event handler must not call them.
type Browser interface {
	// OpenStorage fails if the browser refuses the page any.
	OpenStorage() (Storage, error)
	// Download hands the user a file.
	Download(name string, data []byte)
	// Choose asks the user for files with some extensions, such as ".zip". The channel gets nothing if they cancel.
	Choose(several bool, extensions ...string) <-chan fs.FS
	// SetTitle names the page's tab.
	SetTitle(title string)
	// AskBeforeLeaving sets whether the browser asks before it closes or reloads the page.
	AskBeforeLeaving(ask bool)
}

// Storage holds values by key, for all the pages of one origin.
type Storage interface {
	// Writer takes a change's name as its key.
	project.Writer
	// Read returns the values whose keys start with a prefix, by the rest of the key.
	Read(prefix string) (map[string][]byte, error)
	// TryLock claims a name until unlock is called or the page closes. It returns nil if the name is taken.
	TryLock(name string) (unlock func())
	// Persist asks the browser not to clear the storage when the disk runs low.
	Persist()
}

// The failures of Storage.
var (
	ErrFull    = errors.New("the browser's storage is full")
	ErrRefused = errors.New("the browser refuses this page its storage")
)
