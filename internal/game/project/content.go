// Package project turns a project's files into Content: one immutable version
// of everything, checked and compiled. A change to any file makes a new
// version, which keeps the last good form of whatever is now broken.
package project

import (
	"bytes"
	"maps"
	"slices"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/tiled"
	"pinwheel/internal/source"
)

// A Kit is what all versions of a project share.
type Kit struct {
	Catalog    *vm.Catalog
	Symbols    *vm.Symbols
	Components []Component

	componentNames []string
}

// Content is one version of a project.
type Content struct {
	*Kit
	Settings *Settings
	Problems source.Problems // sorted
	Specs    []*Spec         // of every prefab and every scene's entities

	files     map[string]*File
	assets    map[vm.Symbol]*File // by path from assets/
	behaviors map[string]*behavior
	maps      map[vm.Symbol]*tileMap
	scenes    map[string]*Scene
	merged    map[string]*mergedScene
	prefabs   map[vm.Symbol]*Spec
	keys      map[vm.Symbol]input.Keys // by each spelling that a behavior uses
	actions   map[vm.Symbol]input.Keys
	outline   string
	cost      int
}

// Load makes the first version of a project, from all its files.
func Load(catalog *vm.Catalog, files []Change) *Content {
	kit := &Kit{Catalog: catalog, Symbols: &vm.Symbols{}, Components: Components()}
	for _, c := range kit.Components {
		kit.componentNames = append(kit.componentNames, c.Name)
	}
	for _, align := range []string{"left", "center", "right"} {
		kit.Symbols.Intern(align)
	}
	return (&Content{Kit: kit}).With(files)
}

// With is the version after some files have changed. It is c itself if they change nothing.
func (c *Content) With(changes []Change) *Content {
	next := &Content{Kit: c.Kit, files: map[string]*File{}}
	maps.Copy(next.files, c.files)
	changed := c.files == nil
	for _, change := range changes {
		last := next.files[change.Path]
		if last == nil && change.Removed ||
			last != nil && last.Removed == change.Removed && change.Err == nil && !last.unreadable && bytes.Equal(last.Data, change.Data) {
			continue
		}
		changed = true
		next.cost += 12 * len(change.Data)
		next.files[change.Path] = c.readFile(change, last)
	}
	if !changed {
		return c
	}
	(&linker{Content: next, last: c, learned: map[*vm.Program]bool{}}).link()
	return next
}

// Cost is about how many bytes this version holds that the one before did not.
func (c *Content) Cost() int { return c.cost + 150*len(c.Specs) + 100*len(c.files) }

// File is a file by its project path, or nil if there is none.
func (c *Content) File(path string) *File {
	if f := c.files[path]; f != nil && !f.Removed {
		return f
	}
	return nil
}

// Paths lists the project's files, in order.
func (c *Content) Paths() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.files)), func(path string) bool { return c.files[path].Removed })
}

// Asset is a file by its clean path from assets/, or nil. One that has been
// removed is still given, for its last good content.
func (c *Content) Asset(ref vm.Symbol) *File { return c.assets[ref] }

// AssetAt is Asset for a path as it is written in a file.
func (c *Content) AssetAt(written string) *File {
	if f := c.assets[vm.SymbolOf(written)]; f != nil {
		return f
	}
	path, _ := source.Resolve(AssetsDir, written)
	return c.files[path]
}

// Program is the last version of a behavior that compiled, or nil. The path is as written in a file.
func (c *Content) Program(written string) *vm.Program {
	if f := c.AssetAt(written); f != nil {
		if b := c.behaviors[f.Path]; b != nil && b.good != nil {
			return b.good.Program
		}
	}
	return nil
}

// Map is the last good version of a tile map, or nil.
func (c *Content) Map(ref vm.Symbol) *tiled.Map {
	if m := c.maps[ref]; m != nil {
		return m.good
	}
	return nil
}

// Scene is the last good version of a scene, or nil.
func (c *Content) Scene(name string) *Scene { return c.scenes[name] }

// Prefab is the last good version of a prefab, or nil.
func (c *Content) Prefab(id vm.Symbol) *Spec { return c.prefabs[id] }

// Key is the key that a name in one of the project's behaviors stands for, as a set.
func (c *Content) Key(name vm.Symbol) input.Keys {
	if keys, ok := c.keys[name]; ok {
		return keys
	}
	return input.Of(c.Symbols.Text(name))
}

// Action is the keys of an input action.
func (c *Content) Action(name vm.Symbol) input.Keys { return c.actions[name] }

// Includes lists a behavior's file and the files that it splices in, in order.
func (c *Content) Includes(path string) []string {
	if b := c.behaviors[path]; b != nil {
		return slices.Sorted(maps.Keys(b.uses))
	}
	return nil
}
