package project

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"pinwheel/internal/behavior/heap"
)

// A fileIndex is the files of one version, with what is needed to find them by name.
type fileIndex struct {
	files   map[string]*File
	assets  map[heap.Handle]*File // by path from assets/
	present []string              // the paths of the files that have not been removed, in order
	byKind  map[Kind][]string     // how other files name each file of a kind, in order
	// accented has the paths that are not plain ASCII, by their composed form (NFC).
	// A letter and its accent may be stored as one character or as two.
	accented map[string]string
}

func (l *linker) indexFiles() {
	l.paths = slices.Sorted(maps.Keys(l.files))
	l.assets = map[heap.Handle]*File{}
	l.byKind = map[Kind][]string{}
	l.accented = map[string]string{}
	for _, path := range l.paths {
		removed := l.files[path].Removed
		if composed := norm.NFC.String(path); !isASCII(path) && (!removed || l.accented[composed] == "") {
			l.accented[composed] = path
			l.internSpellings(AssetRef(path))
			l.internSpellings(IDOf(path))
		}
		if !removed {
			l.present = append(l.present, path)
			l.addByKind(path)
		}
	}
	for kind, names := range l.byKind {
		slices.Sort(names)
		l.byKind[kind] = slices.Compact(names)
	}
	for _, path := range l.paths {
		l.acceptDraft(l.files[path])
	}
	for _, path := range l.paths {
		l.assets[l.Names.Intern(AssetRef(path))] = l.find(path)
	}
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

// internSpellings lets a lookup by handle find the text of a name that is made while the game runs.
func (l *linker) internSpellings(name string) {
	l.Names.Intern(norm.NFC.String(name))
	l.Names.Intern(norm.NFD.String(name))
}

func (x *fileIndex) addByKind(path string) {
	kind, name := KindOf(path), AssetRef(path)
	if kind == PrefabKind || kind == SceneKind {
		name = IDOf(path)
	} else if canBe(path, Map) {
		kind = Map
	}
	if name != "" {
		x.byKind[kind] = append(x.byKind[kind], name)
	}
	if kind == Image {
		x.byKind[Font] = append(x.byKind[Font], name)
	}
}

// StoredPath returns a path as its file's name is stored, which may differ in
// how accents are encoded. A path that names no file is returned as it is.
func (x *fileIndex) StoredPath(path string) string {
	if f := x.files[path]; len(x.accented) == 0 || f != nil && !f.Removed {
		return path
	}
	if stored, ok := x.accented[norm.NFC.String(path)]; ok {
		return stored
	}
	return path
}

// storedPrefabID is StoredPath for a prefab's id.
func (x *fileIndex) storedPrefabID(id string) string {
	if isASCII(id) {
		return id
	}
	return IDOf(x.StoredPath(PrefabPath(id)))
}

// find returns the file at a path, even one that has been removed, or nil.
func (x *fileIndex) find(path string) *File { return x.files[x.StoredPath(path)] }

// File returns the file at a project path, or nil if there is none.
func (x *fileIndex) File(path string) *File {
	if f := x.find(path); f != nil && !f.Removed {
		return f
	}
	return nil
}

// Paths lists the project's files, in order.
func (x *fileIndex) Paths() []string { return slices.Clone(x.present) }
