package project

import (
	"errors"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/game/tiled"
	"pinwheel/internal/source"
)

// Images, sounds and maps are costly to decode, and a project often holds some that the game
// does not use. The linker decodes the maps and images that scenes and prefabs name. Any other
// image is decoded if it is drawn, and a sound when it is played. Verify decodes them all.

// A tileMap is the result of loading one map file.
type tileMap struct {
	good         *tiled.Map // the last version that loaded
	problems     source.Problems
	dependencies dependencies
}

// loadMap loads a map once for this version, and returns its last good form or nil.
func (l *linker) loadMap(ref heap.Handle) *tiled.Map {
	f := l.Asset(ref)
	if f == nil || l.maps[ref] != nil {
		return l.Map(ref)
	}
	m := l.last.maps[ref]
	if m == nil || !l.unchanged(m.dependencies) || !l.sameOutline {
		m = l.readMap(f.Path)
		if m.good == nil {
			m.good = l.last.Map(ref)
		} else {
			l.cost += m.good.Bytes()
		}
	}
	l.maps[ref] = m
	if !f.Removed && !f.unreadable {
		l.Problems = append(l.Problems, m.problems...)
	}
	return m.good
}

func (l *linker) readMap(path string) *tileMap {
	m := &tileMap{dependencies: dependencies{}}
	m.good, m.problems = tiled.Load(path, func(path string) ([]byte, error) {
		m.dependencies[l.StoredPath(path)] = l.find(path)
		if l.File(path) == nil {
			return nil, errors.New("there is no such file" + l.view.hint(path, l.present))
		}
		return l.File(path).Data, nil
	})
	if m.good != nil {
		m.problems = append(m.problems, l.misspelledClasses(path, m.good)...)
		m.good = m.good.WithoutEntities(func(class string) bool { return l.Prefab(heap.HandleOf(class)) != nil })
	}
	return m
}

// tileLayerNames lists the names of the tile layers of every map in use.
func (c *Content) tileLayerNames() (names []string) {
	for _, m := range c.maps {
		if m.good == nil {
			continue
		}
		for _, layer := range m.good.Layers {
			if layer.Kind == tiled.TileLayer {
				names = append(names, layer.Name)
			}
		}
	}
	return names
}

// checkTileLayers warns of a node that names a layer which no map has.
func (l *linker) checkTileLayers() {
	layers := l.Choices(NamesTileLayer)
	for _, f := range l.ofKind(Behavior) {
		program := l.behaviors[f.Path].current.Program
		if program == nil {
			continue
		}
		eachName(program, NamesTileLayer, func(n *ir.Node, name string) {
			if _, found := slices.BinarySearch(layers, name); !found {
				l.warnNodef(n.File, n.Pos, n.Local, "node %q names the tile layer %q, which no map in use has%s", n.Local, name, l.view.hint(name, layers))
			}
		})
	}
}

// isMedia reports whether a file matters only if something names it.
func isMedia(path string) bool {
	kind := KindOf(path)
	return kind == Image || kind == Font || kind == Map || kind == MapPart
}

// mediaInUse finds the images and maps that scenes and prefabs name, and the files that those maps name.
func (l *linker) mediaInUse() map[*File]bool {
	used := map[*File]bool{}
	for _, f := range l.files {
		var refs []ref
		if f.scene != nil {
			refs = f.scene.refs
		} else if f.prefab != nil {
			refs = f.prefab.refs
		}
		for _, r := range refs {
			if (r.names == NamesImage || r.names == NamesFont) && !f.Removed {
				used[l.AssetAt(r.name)] = true
			}
		}
	}
	for _, m := range l.maps {
		for _, f := range m.dependencies {
			used[f] = true
		}
	}
	return used
}

// linkMedia decodes the images in use. What is wrong with a file that nothing uses is only a warning.
func (l *linker) linkMedia() {
	used := l.mediaInUse()
	for _, path := range l.present {
		f := l.files[path]
		if !isMedia(path) {
			continue
		}
		if !used[f] {
			l.Problems = append(l.Problems, asWarnings(f.Problems)...)
			continue
		}
		damage := f.decodeImage()
		l.Problems = append(l.Problems, slices.Concat(f.Problems, damage)...)
		if last := l.last.files[path]; len(damage) > 0 && f != last { // the file is new in this version, so it may still be changed
			f.Image = nil
			if last != nil {
				f.Image = last.Image
			}
		}
	}
}

func asWarnings(problems source.Problems) source.Problems {
	warnings := slices.Clone(problems)
	for i := range warnings {
		warnings[i].Severity = source.Warning
	}
	return warnings
}

// Verify returns Problems, and what is found by decoding every image, sound and map whose path
// is wanted. A damaged image or sound is an error, since a script may use any. What is wrong with
// a map that nothing uses is a warning, unless strictMaps is set: Tiled keeps its rules in maps too.
func (c *Content) Verify(wanted func(path string) bool, strictMaps bool) source.Problems {
	l := newLinker(c, c)
	l.view = l.newView()
	problems := slices.DeleteFunc(slices.Clone(c.Problems), func(p source.Problem) bool { return KindOf(p.File) == Image && wanted(p.File) })
	for _, path := range c.present {
		switch f := c.files[path]; {
		case !wanted(path):
		case KindOf(path) == Image:
			problems = append(problems, slices.Concat(f.Problems, f.decodeDiscarding())...)
		case f.Clip != nil:
			if err := f.Clip.Verify(); err != nil {
				problems = append(problems, source.Problem{File: path, Text: err.Error()})
			}
		case KindOf(path) != Map || f.unreadable || c.maps[heap.HandleOf(AssetRef(path))] != nil:
		case strictMaps:
			problems = append(problems, l.readMap(path).problems...)
		default:
			problems = append(problems, asWarnings(l.readMap(path).problems)...)
		}
	}
	return problems.Sorted()
}

// decodeDiscarding is decodeImage without keeping the pixels, so that checking many images takes the memory of one.
func (f *File) decodeDiscarding() source.Problems {
	scratch := File{Path: f.Path}
	scratch.draftImage, _ = openPicture(f.Data) // its error is in f.Problems
	return scratch.decodeImage()
}
