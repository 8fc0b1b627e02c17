package project

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"pinwheel/internal/behavior/compile"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/input"
	"pinwheel/internal/source"
)

// A linker fills in a version of the content from its files. It reuses
// whatever has not changed since the last version.
type linker struct {
	*Content
	last              *Content
	edit              *numberEdit // set if only one behavior's numbers have changed
	paths             []string    // including those of removed files
	keysResolved      map[*interp.Program]bool
	entityVarsChanged bool
	compiledAny       bool
	view              *Content          // see newView
	sameOutline       bool              // see describeOutline
	classHints        map[string]string // see classHint

	prefabFiles   map[string]*File // by id
	mergedPrefabs map[string]*mergedPrefab
	merging       []string // the prefabs that are being merged, outermost first
}

func newLinker(next, last *Content) *linker {
	return &linker{Content: next, last: last, keysResolved: map[*interp.Program]bool{}, classHints: map[string]string{}}
}

// newView returns the files and the settings alone, with a limit on hints that all of one linking shares.
func (l *linker) newView() *Content {
	view := &Content{Environment: l.Environment, Settings: l.Settings, fileIndex: l.fileIndex, actions: l.actions, hintsLeft: new(atomic.Int64)}
	view.hintsLeft.Store(maxHints)
	return view
}

// dependencies holds, by path, the versions of the files that a result was made
// from. A nil entry is a file that was looked for and not found.
type dependencies map[string]*File

func (l *linker) unchanged(d dependencies) bool {
	for path, f := range d {
		if l.files[path] != f {
			return false
		}
	}
	return true
}

func (l *linker) link() {
	if l.edit == nil { // A number edit keeps the last version's built-in prefabs.
		l.addBuiltInPrefabs()
	}
	l.indexFiles()
	l.maps, l.prefabs = map[heap.Handle]*tileMap{}, map[heap.Handle]*Spec{}
	l.behaviors, l.scenes, l.merged = map[string]*behavior{}, map[string]*Scene{}, map[string]*mergedScene{}
	for _, path := range l.paths {
		if KindOf(path) != Behavior && !isMedia(path) {
			l.Problems = append(l.Problems, l.files[path].Problems...)
		}
	}
	l.linkSettings()
	l.view = l.newView()
	l.linkDeclarations()
	l.addPrefabs()
	l.outline = l.last.outline
	if l.edit == nil {
		l.outline = l.describeOutline()
	}
	l.sameOutline = l.outline == l.last.outline
	for _, spec := range l.Specs {
		for ref := range spec.Components.Mentions(NamesMap) {
			l.loadMap(ref)
		}
	}
	l.addScenes()
	l.linkMedia()
	l.compileBehaviors()
	l.addSetups()
	if l.edit != nil && !l.compiledAny {
		l.reuseNameChecks()
	} else {
		l.checkNames()
	}
	l.Problems = l.Problems.Sorted()
}

// checkNames compares the names that the files use. No number in a behavior matters to it.
func (l *linker) checkNames() {
	first := len(l.Problems)
	l.findTypedListeners()
	l.checkRefs()
	l.checkEntityNames()
	l.checkTileLayers()
	l.checkComponentNames()
	l.checkLookalikes(NamesTag)
	l.checkLookalikes(ops.NamesEvent)
	l.checkTypos()
	l.checkExploreSettings()
	l.nameProblems = slices.Clone(l.Problems[first:])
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
	l.keys, l.actions = map[heap.Handle]input.Keys{}, map[heap.Handle]input.Keys{}
	for _, a := range l.Settings.Actions {
		l.actions[heap.HandleOf(a.Name)] = a.Keys
	}
}

// describeOutline summarizes everything that the compiler and the map loader can
// ask about other files. Their results can be reused while it stays the same.
func (l *linker) describeOutline() string {
	var outline strings.Builder
	for _, path := range l.present {
		outline.WriteString(path + "\x00")
		if KindOf(path) == PrefabKind {
			vars, exists := l.PrefabVars(IDOf(path))
			fmt.Fprint(&outline, exists)
			for _, v := range vars {
				fmt.Fprintf(&outline, "%q%q", v.Name, v.Type)
			}
		}
	}
	for _, a := range l.Settings.Actions {
		fmt.Fprintf(&outline, "%q", a.Name)
	}
	for _, v := range l.Settings.Values {
		fmt.Fprintf(&outline, "%q%q%t", v.Name, v.Value.Type, v.Typed)
	}
	return outline.String()
}

// A behavior is the result of compiling one behavior file.
type behavior struct {
	current      *compile.Unit
	good         *compile.Unit // the last version that compiled, or nil
	dependencies dependencies
	tunable      map[compile.Field]bool
	view         *compilerView
}

// compileOptions makes the compiler record in used each file that it opens.
func (c *compilerView) compileOptions(used dependencies) compile.Options {
	return compile.Options{Catalog: c.Catalog, Project: c, Open: func(written string) (string, *graph.Document, source.Problems, error) {
		path, _ := source.Resolve(AssetsDir, written)
		path = c.StoredPath(path)
		used[path] = c.files[path]
		if message, _ := c.Check(ops.NamesBehavior, written); message != "" {
			return "", nil, nil, errors.New(message)
		}
		return path, c.files[path].Doc(), c.files[path].Problems, nil
	}}
}

// tunables finds, for each behavior, the fields that some entity overrides.
func (l *linker) tunables() map[*File]map[compile.Field]bool {
	all := map[*File]map[compile.Field]bool{}
	for _, spec := range l.Specs {
		for _, node := range spec.Overrides.Members() {
			file := l.Asset(spec.Behavior)
			if all[file] == nil {
				all[file] = map[compile.Field]bool{}
			}
			for _, f := range node.Value.Fields {
				all[file][compile.Field{Node: node.Key, Name: f.Key}] = true
			}
		}
	}
	return all
}

func (l *linker) compileBehaviors() {
	tunables := l.tunables()
	for _, f := range l.ofKind(Behavior) {
		tunable, b := tunables[f], l.last.behaviors[f.Path]
		if b == nil || !l.sameOutline || !maps.Equal(tunable, b.tunable) || l.entityVarsChanged && b.view.askedForEntityVars {
			b = l.compileBehavior(f, tunable, b)
		} else if !l.unchanged(b.dependencies) {
			b = l.updateBehavior(f, b)
		}
		l.behaviors[f.Path] = b
		l.Problems = append(l.Problems, b.current.Problems...)
		if b.good != nil {
			l.resolveKeys(b.good.Program)
		}
	}
}

// resolveKeys looks up a program's keys by name now, so that no frame has to.
func (l *linker) resolveKeys(p *interp.Program) {
	if !l.keysResolved[p] {
		l.keysResolved[p] = true
		eachName(p, NamesKey, func(_ *ir.Node, name string) { l.keys[heap.HandleOf(name)] = l.last.Key(l.Names.Intern(name)) })
	}
}

func (l *linker) compileBehavior(f *File, tunable map[compile.Field]bool, last *behavior) *behavior {
	l.compiledAny = true
	b := &behavior{dependencies: dependencies{f.Path: f}, tunable: tunable, view: l.newCompilerView()}
	options := b.view.compileOptions(b.dependencies)
	options.Tunable = tunable
	b.current = compile.File(f.Path, f.Doc(), f.Problems, options)
	if b.current.Program != nil {
		b.good = b.current
	} else if last != nil {
		b.good = last.good
	}
	return b
}

// eachName visits the literals of a program that name one kind of thing.
func eachName(p *interp.Program, names ops.Names, visit func(n *ir.Node, name string)) {
	for _, n := range p.Nodes {
		for i := range n.Params {
			if p := &n.Params[i]; p.Names == names && p.Value.Text != "" {
				visit(n, p.Value.Text)
			}
		}
	}
}
