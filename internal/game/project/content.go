// Package project turns a project's files into Content: one immutable version
// of everything, checked and compiled. A change to any file makes a new
// version, which keeps the last good form of whatever is now broken.
package project

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/script"
	"pinwheel/internal/game/tiled"
	"pinwheel/internal/source"
)

// An Environment is what all versions of a project share.
type Environment struct {
	Catalog        *ops.Catalog
	ComponentTypes component.Types
	Names          *heap.Heap // the texts that the project's files spell out. Each world's heap is built on it

	wordsInPlays map[string]bool
}

// Content is one version of a project.
type Content struct {
	*Environment
	Settings *Settings
	Problems source.Problems // sorted
	Specs    []*Spec         // of every prefab and every scene's entities

	fileIndex
	behaviors              map[string]*behavior
	maps                   map[heap.Handle]*tileMap
	scenes                 map[string]*Scene
	merged                 map[string]*mergedScene
	prefabs                map[heap.Handle]*Spec
	keys                   map[heap.Handle]input.Keys // by each spelling that a behavior uses
	actions                map[heap.Handle]input.Keys
	gameValues, entityVars ops.Pins
	typedListeners         map[heap.Handle]bool
	unlistedSounds         []UnlistedSound
	nameProblems           source.Problems // those that linker.checkNames found
	outline                string          // see linker.describeOutline
	cost                   int
	version                int           // counts from 1
	fallbacks              []fallback    // oldest first
	hintsLeft              *atomic.Int64 // nil for no limit. See hint
}

// NewContent makes the first version of a project, from all its files. A name in one of the play files counts as used.
func NewContent(catalog *ops.Catalog, components component.Types, files []Change, plays ...[]byte) *Content {
	env := &Environment{Catalog: catalog, ComponentTypes: components, Names: &heap.Heap{}, wordsInPlays: wordsIn(plays)}
	for _, t := range components {
		for _, field := range t.Fields {
			for _, choice := range field.Choices { // a default is one of these, though no file spells it
				env.Names.Intern(choice)
			}
		}
	}
	return (&Content{Environment: env}).With(files)
}

// With returns the version after some files have changed, or c itself if they change nothing.
func (c *Content) With(changes []Change) *Content {
	next := &Content{Environment: c.Environment, fileIndex: fileIndex{files: map[string]*File{}}}
	maps.Copy(next.files, c.files)
	changed, edit := c.files == nil, c.readNumberEdit(changes)
	if edit != nil {
		changed = true
		next.files[edit.file.Path] = edit.file // The loop then finds nothing to read.
		next.cost = len(edit.file.Data)
	}
	for _, change := range changes {
		last := next.files[change.Path]
		if !change.alters(last) {
			continue
		}
		changed = true
		next.files[change.Path] = c.readFile(change, last)
		next.cost += next.files[change.Path].cost()
	}
	if !changed {
		return c
	}
	l := newLinker(next, c)
	l.edit = edit
	l.link()
	if edit != nil && l.compiledAny {
		next.cost = edit.file.cost()
	}
	next.follow(c)
	return next
}

// alters reports whether the change differs from the last version of its file, which may be nil.
func (c Change) alters(last *File) bool {
	if last == nil {
		return !c.Removed
	}
	return c.Removed != last.Removed || c.Err != nil || last.unreadable || !bytes.Equal(c.Data, last.Data)
}

// Estimates of memory use, for Cost.
const (
	parsedBytesPerByte = 12
	bytesPerSpec       = 150
	bytesPerFile       = 100
)

// cost estimates the bytes that a file takes. An image is charged for its pixels, since it may be decoded at any time.
func (f *File) cost() int {
	if f.draftImage != nil {
		return len(f.Data) + f.draftImage.bytes
	}
	return parsedBytesPerByte * len(f.Data)
}

// Fingerprint identifies the project's files. Two versions with the same paths and bytes have the same one.
func (c *Content) Fingerprint() [sha256.Size]byte {
	h := sha256.New()
	for _, path := range c.Paths() {
		data := c.files[path].Data
		fmt.Fprintf(h, "%q %d\n", path, len(data))
		h.Write(data)
	}
	return [sha256.Size]byte(h.Sum(nil))
}

// Cost estimates the bytes that this version holds and does not share with the one before.
func (c *Content) Cost() int { return c.cost + bytesPerSpec*len(c.Specs) + bytesPerFile*len(c.files) }

// Asset returns the file at a clean path from assets/, or nil. It also returns
// a file that has been removed, so that its last good content stays in use.
func (c *Content) Asset(ref heap.Handle) *File {
	if f := c.assets[ref]; f != nil || ref == 0 || len(c.accented) == 0 {
		return f
	}
	return c.find(AssetsDir + "/" + c.Names.Text(ref))
}

// AssetAt is Asset for a path as it is written in a file.
func (c *Content) AssetAt(written string) *File {
	if f := c.assets[heap.HandleOf(written)]; f != nil {
		return f
	}
	path, _ := source.Resolve(AssetsDir, written)
	return c.find(path)
}

// Program returns the last version of a behavior that compiled, or nil. The path is as a file writes it.
func (c *Content) Program(written string) *interp.Program {
	if f := c.AssetAt(written); f != nil {
		if b := c.behaviors[f.Path]; b != nil && b.good != nil {
			return b.good.Program
		}
	}
	return nil
}

// Programs lists every program that a world can run: each behavior's, and the
// variants that entities' overrides make. The order depends only on the files.
func (c *Content) Programs() (programs []*interp.Program) {
	seen := map[*interp.Program]bool{}
	add := func(p *interp.Program) {
		if !seen[p] {
			seen[p] = true
			programs = append(programs, p)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(c.behaviors)) {
		if good := c.behaviors[path].good; good != nil {
			add(good.Program)
		}
	}
	for _, spec := range c.Specs {
		if spec.Setup != nil {
			add(spec.Setup.Program)
		}
	}
	return programs
}

// Script returns the last version that compiled of the script at a project path, or nil.
func (c *Content) Script(path string) *script.Chunk {
	if f := c.find(path); f != nil {
		return f.Chunk
	}
	return nil
}

// Map returns the last good version of a tile map that a scene or a prefab names, or nil.
func (c *Content) Map(ref heap.Handle) *tiled.Map {
	if m := c.maps[ref]; m != nil {
		return m.good
	}
	return nil
}

// Scene returns the last good version of a scene, or nil.
func (c *Content) Scene(name string) *Scene {
	if len(c.accented) > 0 {
		name = IDOf(c.StoredPath(ScenePath(name)))
	}
	return c.scenes[name]
}

// Prefab returns the last good version of a prefab, or nil.
func (c *Content) Prefab(id heap.Handle) *Spec {
	if len(c.accented) > 0 {
		if name := c.Names.Text(id); !isASCII(name) {
			id = heap.HandleOf(c.storedPrefabID(name))
		}
	}
	return c.prefabs[id]
}

// Key returns the key with a name, as a set of one. An unknown name gives the empty set.
func (c *Content) Key(name heap.Handle) input.Keys {
	if keys, ok := c.keys[name]; ok {
		return keys
	}
	return input.Of(c.Names.Text(name))
}

// Action returns the keys that are bound to an input action.
func (c *Content) Action(name heap.Handle) input.Keys { return c.actions[name] }

// Includes lists a behavior's file and the subtrees that it includes, in order.
func (c *Content) Includes(path string) []string {
	if b := c.behaviors[c.StoredPath(path)]; b != nil {
		return slices.Sorted(maps.Keys(b.dependencies))
	}
	return nil
}
