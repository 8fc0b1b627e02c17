// Package fakebrowser is a browser for tests that have no page.
package fakebrowser

import (
	"io/fs"
	"maps"
	"strings"

	"pinwheel/internal/browser"
	"pinwheel/internal/safefile"
)

// A Browser is both a [browser.Browser] and its [browser.Storage].
type Browser struct {
	Refused bool  // whether there is no storage
	Full    bool  // whether only removals succeed
	Chosen  fs.FS // what the user chooses when asked; nil cancels

	Values    map[string][]byte // in the storage
	Locks     map[string]bool   // clear it for a page that has closed
	Downloads map[string][]byte
	Title     string
	Asks      bool // whether it would ask before leaving the page
}

// New makes a browser with empty storage.
func New() *Browser {
	return &Browser{Values: map[string][]byte{}, Locks: map[string]bool{}, Downloads: map[string][]byte{}}
}

func (b *Browser) OpenStorage() (browser.Storage, error) {
	if b.Refused {
		return nil, browser.ErrRefused
	}
	return b, nil
}

func (b *Browser) Download(name string, data []byte) { b.Downloads[name] = data }

func (b *Browser) Choose(bool, ...string) <-chan fs.FS {
	chosen := make(chan fs.FS, 1)
	if b.Chosen != nil {
		chosen <- b.Chosen
	}
	return chosen
}

func (b *Browser) SetTitle(title string) { b.Title = title }

func (b *Browser) AskBeforeLeaving(ask bool) { b.Asks = ask }

func (b *Browser) Apply(changes ...safefile.Change) error {
	next := maps.Clone(b.Values)
	for _, c := range changes {
		switch {
		case c.Remove:
			delete(next, c.Name)
		case b.Full:
			return browser.ErrFull
		default:
			next[c.Name] = c.Data
		}
	}
	b.Values = next
	return nil
}

func (b *Browser) Read(prefix string) (map[string][]byte, error) {
	found := map[string][]byte{}
	for key, value := range b.Values {
		if rest, ok := strings.CutPrefix(key, prefix); ok {
			found[rest] = value
		}
	}
	return found, nil
}

func (b *Browser) TryLock(name string) func() {
	if b.Locks[name] {
		return nil
	}
	b.Locks[name] = true
	return func() { delete(b.Locks, name) }
}

func (*Browser) Persist() {}
