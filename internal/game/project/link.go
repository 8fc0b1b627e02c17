package project

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pinwheel/internal/behavior/compile"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/tiled"
	"pinwheel/internal/source"
)

// A linker fills in a version of the content from its files. It takes over
// from the last version whatever has not changed.
type linker struct {
	*Content
	last    *Content
	paths   []string // removed files too
	learned map[*vm.Program]bool
}

// uses is the versions of the files that something was made from. Nil stands
// for one that was looked for and missing.
type uses map[string]*File

func (l *linker) unchanged(u uses) bool {
	for path, f := range u {
		if l.files[path] != f {
			return false
		}
	}
	return true
}

func (l *linker) link() {
	l.paths = slices.Sorted(maps.Keys(l.files))
	l.assets, l.maps, l.prefabs = map[vm.Symbol]*File{}, map[vm.Symbol]*tileMap{}, map[vm.Symbol]*Spec{}
	l.behaviors, l.scenes, l.merged = map[string]*behavior{}, map[string]*Scene{}, map[string]*mergedScene{}
	for _, path := range l.paths {
		l.acceptDraft(l.files[path])
		l.assets[l.Symbols.Intern(AssetRef(path))] = l.files[path]
		if KindOf(path) != Behavior {
			l.Problems = append(l.Problems, l.files[path].Problems...)
		}
	}
	l.linkSettings()
	l.addPrefabs()
	l.outline = l.describeOutline()
	for _, f := range l.ofKind(Map) {
		l.loadMap(vm.SymbolOf(AssetRef(f.Path)))
	}
	for _, spec := range l.Specs {
		l.loadMap(spec.Tilemap.Path)
	}
	l.addScenes()
	l.compileBehaviors()
	l.setUp()
	l.checkRefs()
	l.checkEntityNames()
	l.checkLookalikes(NamesTag)
	l.checkLookalikes(vm.NamesEvent)
	l.Problems = l.Problems.Sorted()
}

func (l *linker) ofKind(kind Kind) (files []*File) {
	for _, path := range l.paths {
		if KindOf(path) == kind {
			files = append(files, l.files[path])
		}
	}
	return files
}

func (l *linker) warnf(file string, at source.Pos, format string, args ...any) {
	l.Problems = append(l.Problems, source.Problem{File: file, Pos: at, Severity: source.Warning, Text: fmt.Sprintf(format, args...)})
}

func (l *linker) linkSettings() {
	l.Settings = defaultSettings()
	if f := l.File(SettingsFile); f != nil && f.settings != nil {
		l.Settings = f.settings
	}
	l.keys, l.actions = map[vm.Symbol]input.Keys{}, map[vm.Symbol]input.Keys{}
	for _, a := range l.Settings.Actions {
		l.actions[vm.SymbolOf(a.Name)] = a.Keys
	}
}

// describeOutline sums up all that the compiler and the map loader can ask
// about other files. While it stays the same, their results stand.
func (l *linker) describeOutline() string {
	var outline strings.Builder
	for _, path := range l.Paths() {
		outline.WriteString(path + "\x00")
		if KindOf(path) == PrefabKind {
			vars, exists := l.PrefabVars(IDOf(path))
			fmt.Fprint(&outline, exists)
			for _, v := range vars {
				fmt.Fprintf(&outline, "%q%d", v.Name, v.Type)
			}
		}
	}
	for _, a := range l.Settings.Actions {
		fmt.Fprintf(&outline, "%q", a.Name)
	}
	return outline.String()
}

type tileMap struct {
	good     *tiled.Map
	problems source.Problems
	uses     uses
}

func (l *linker) loadMap(ref vm.Symbol) *tiled.Map {
	f := l.assets[ref]
	if f == nil || l.maps[ref] != nil {
		return l.Map(ref)
	}
	m := l.last.maps[ref]
	if m == nil || !l.unchanged(m.uses) || l.outline != l.last.outline {
		m = &tileMap{good: l.last.Map(ref), uses: uses{}}
		var loaded *tiled.Map
		loaded, m.problems = tiled.Load(f.Path, func(path string) ([]byte, error) {
			if m.uses[path] = l.files[path]; l.File(path) == nil {
				return nil, errors.New("there is no such file" + source.Hint(path, l.Paths()))
			}
			return l.files[path].Data, nil
		})
		if loaded != nil {
			m.problems = append(m.problems, misspeltClasses(f.Path, loaded, l.Choices(NamesPrefab))...)
			m.good = loaded.WithoutEntities(func(class string) bool { return l.Prefab(vm.SymbolOf(class)) != nil })
		}
	}
	if l.maps[ref] = m; !f.Removed && !f.unreadable {
		l.Problems = append(l.Problems, m.problems...)
	}
	return m.good
}

type behavior struct {
	current, good *compile.Unit
	uses          uses
	tunable       map[compile.Field]bool
}

func (c *Content) compileOptions(used uses) compile.Options {
	return compile.Options{Catalog: c.Catalog, Project: c, Open: func(written string) (string, *graph.Document, source.Problems, error) {
		path, _ := source.Resolve(AssetsDir, written)
		used[path] = c.files[path]
		if wrong, _ := c.Check(vm.NamesBehavior, written); wrong != "" {
			return "", nil, nil, errors.New(wrong)
		}
		return path, c.files[path].Doc, c.files[path].Problems, nil
	}}
}

// tunables finds, for each behavior, the fields that some entity overrides.
func (l *linker) tunables() map[vm.Symbol]map[compile.Field]bool {
	all := map[vm.Symbol]map[compile.Field]bool{}
	for _, spec := range l.Specs {
		for _, node := range spec.Overrides.Members() {
			if all[spec.Behavior] == nil {
				all[spec.Behavior] = map[compile.Field]bool{}
			}
			for _, f := range node.Value.Fields {
				all[spec.Behavior][compile.Field{Node: node.Key, Name: f.Key}] = true
			}
		}
	}
	return all
}

func (l *linker) compileBehaviors() {
	tunables := l.tunables()
	for _, f := range l.ofKind(Behavior) {
		tunable, b := tunables[vm.SymbolOf(AssetRef(f.Path))], l.last.behaviors[f.Path]
		if b == nil || !l.unchanged(b.uses) || l.outline != l.last.outline || !maps.Equal(tunable, b.tunable) {
			b = l.compileBehavior(f, tunable, b)
		}
		l.behaviors[f.Path] = b
		l.Problems = append(l.Problems, b.current.Problems...)
		if b.good != nil {
			l.learnKeys(b.good.Program)
		}
	}
}

// learnKeys looks up a program's keys by name now, so that no frame has to.
func (l *linker) learnKeys(p *vm.Program) {
	if !l.learned[p] {
		l.learned[p] = true
		eachName(p, NamesKey, func(_ *vm.Node, name string) { l.keys[vm.SymbolOf(name)] = l.last.Key(l.Symbols.Intern(name)) })
	}
}

func (l *linker) compileBehavior(f *File, tunable map[compile.Field]bool, last *behavior) *behavior {
	b := &behavior{uses: uses{f.Path: f}, tunable: tunable}
	options := l.detached().compileOptions(b.uses)
	options.Tunable = tunable
	b.current = compile.File(f.Path, f.Doc, f.Problems, options)
	if b.good = b.current; b.current.Program == nil {
		if b.good = nil; last != nil {
			b.good = last.good
		}
	}
	return b
}

// detached is as much of the content as the compiler asks about. A compiled
// behavior keeps it, and so must not keep whole versions alive in a chain.
func (l *linker) detached() *Content {
	return &Content{Kit: l.Kit, Settings: l.Settings, files: l.files, assets: l.assets, actions: l.actions}
}

// eachName visits the literals of a program that name one kind of thing.
func eachName(p *vm.Program, names vm.Names, visit func(n *vm.Node, name string)) {
	for _, n := range p.Nodes {
		for i := range n.Params {
			if p := &n.Params[i]; p.Names == names && p.Value.Text != "" {
				visit(n, p.Value.Text)
			}
		}
	}
}
