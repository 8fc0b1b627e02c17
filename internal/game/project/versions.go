package project

import (
	"bytes"
	"errors"
	"maps"
	"slices"

	"pinwheel/internal/source"
)

// A fallback is an earlier version from which a later one takes the last good form of some files.
type fallback struct {
	version int
	files   map[string]*File
	paths   []string // that broke or were removed in the next version, and still are
}

// stalePaths returns the files whose last good form may be in use.
func (c *Content) stalePaths() map[string]bool {
	stale := map[string]bool{}
	for _, p := range c.Problems {
		if p.Severity == source.Error {
			stale[p.File] = true
		}
	}
	for path, f := range c.files {
		if b := c.behaviors[path]; f.Removed || b != nil && b.good != b.current {
			stale[path] = true
		}
	}
	for ref, m := range c.maps {
		if m.problems.HasErrors() {
			stale[c.Asset(ref).Path] = true
		}
	}
	return stale
}

// follow numbers a version that has just been linked, and notes which earlier ones it depends on.
func (c *Content) follow(last *Content) {
	c.version = last.version + 1
	stale, wasStale := c.stalePaths(), last.stalePaths()
	for _, f := range last.fallbacks {
		f.paths = slices.DeleteFunc(slices.Clone(f.paths), func(path string) bool { return !stale[path] })
		c.fallbacks = append(c.fallbacks, f)
	}
	maps.DeleteFunc(stale, func(path string, _ bool) bool { return wasStale[path] })
	c.fallbacks = append(c.fallbacks, fallback{last.version, last.files, slices.Collect(maps.Keys(stale))})
	// An older fallback stays as long as a newer one does, which may have been built on it.
	for n := len(c.fallbacks); n > 0 && len(c.fallbacks[n-1].paths) == 0; n-- {
		c.fallbacks = slices.Delete(c.fallbacks, n-1, n)
	}
}

// StepsFrom returns the changes that lead from an earlier version to this one, for WithSteps. With nil,
// they start from no files. There is more than one step if a broken or removed file runs in its last good form.
func (c *Content) StepsFrom(earlier *Content) (steps [][]Change) {
	if earlier == nil {
		earlier = &Content{}
	}
	files := earlier.files
	for _, f := range c.fallbacks {
		if f.version > earlier.version {
			steps = append(steps, difference(files, f.files))
			files = f.files
		}
	}
	return append(steps, difference(files, c.files))
}

func difference(from, to map[string]*File) (changes []Change) {
	for _, path := range slices.Sorted(maps.Keys(to)) {
		switch old, f := from[path], to[path]; {
		case f.Removed && (old == nil || old.Removed):
		case f.Removed:
			changes = append(changes, Change{Path: path, Removed: true})
		case f.unreadable:
			changes = append(changes, Change{Path: path, Err: errors.New("it is unreadable")})
		case old == nil || old.Removed || old.unreadable || !bytes.Equal(old.Data, f.Data):
			changes = append(changes, Change{Path: path, Data: f.Data})
		}
	}
	for path, old := range from {
		if to[path] == nil && !old.Removed {
			changes = append(changes, Change{Path: path, Removed: true})
		}
	}
	return changes
}

// WithSteps is With for each step in turn.
func (c *Content) WithSteps(steps [][]Change) *Content {
	for _, changes := range steps {
		c = c.With(changes)
	}
	return c
}

// Rebuild makes a version of this project from the result of StepsFrom(nil).
func (env *Environment) Rebuild(steps [][]Change) *Content {
	return (&Content{Environment: env}).With(nil).WithSteps(steps)
}
