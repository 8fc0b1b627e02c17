package project

import (
	"slices"

	"pinwheel/internal/behavior/compile"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/tiled"
	"pinwheel/internal/source"
)

// A mergedPrefab is a prefab with the prefabs that its children name merged in.
type mergedPrefab struct {
	tree         entityTree
	dependencies dependencies
}

func (l *linker) addPrefabs() {
	l.prefabFiles, l.mergedPrefabs = map[string]*File{}, map[string]*mergedPrefab{}
	files := l.ofKind(PrefabKind)
	for _, f := range files {
		switch id := IDOf(f.Path); {
		case id == "" && !f.Removed:
			l.warnf(f.Path, source.Pos{}, "this prefab is not used: prefabs go in %s/", PrefabsDir)
		case id != "" && f.prefab != nil:
			l.prefabFiles[id] = f
		}
	}
	for _, f := range files {
		l.mergePrefab(IDOf(f.Path))
	}
}

// mergePrefab adds a prefab's specs once, after those of the prefabs that it contains. It returns nil if there is no such prefab.
func (l *linker) mergePrefab(id string) *mergedPrefab {
	f := l.prefabFiles[id]
	if f == nil || l.mergedPrefabs[id] != nil {
		return l.mergedPrefabs[id]
	}
	m := l.newMerger(f, 1)
	l.merging = append(l.merging, id)
	tree := m.merge(&f.prefab.writtenEntity, nil)
	l.merging = l.merging[:len(l.merging)-1]
	tree.name, tree.prefab = id, id
	if tree.size > maxPrefabEntities || len(l.Specs)+tree.size > MaxEntities {
		m.errorf(source.Pos{Line: 1, Col: 1}, "with the prefabs that it contains, the prefab is over the limit of 10,000 entities, or of 200,000 in all prefabs")
		tree.children, tree.size = nil, 1
	}
	m.addTree(&tree, f.Path)
	l.prefabs[heap.HandleOf(id)] = l.adoptSpecs(m.specs)[0]
	l.mergedPrefabs[id] = &mergedPrefab{tree, m.dependencies}
	if !f.Removed {
		l.Problems = append(l.Problems, m.problems...)
	}
	return l.mergedPrefabs[id]
}

// A mergedScene is a scene's entities merged with their prefabs, followed by its maps' objects.
type mergedScene struct {
	specs        []Spec
	names        map[heap.Handle]bool
	problems     source.Problems
	dependencies dependencies
	maps         map[heap.Handle]*tiled.Map
}

func (l *linker) addScenes() {
	for _, f := range l.ofKind(SceneKind) {
		name := IDOf(f.Path)
		if name == "" && !f.Removed {
			l.warnf(f.Path, source.Pos{}, "this scene is not used: scenes go in %s/", ScenesDir)
		}
		if name == "" || f.scene == nil {
			continue
		}
		merged := l.last.merged[name]
		if merged == nil || !l.canReuse(merged) {
			merged = l.mergeScene(f)
		}
		l.merged[name] = merged
		l.scenes[name] = &Scene{SceneSettings: f.scene.SceneSettings, Name: name, Entities: l.adoptSpecs(merged.specs)}
		if !f.Removed {
			l.Problems = append(l.Problems, merged.problems...)
		}
	}
}

// canReuse reports whether everything that a scene was merged from is unchanged.
func (l *linker) canReuse(m *mergedScene) bool {
	for ref, loaded := range m.maps {
		if l.loadMap(ref) != loaded {
			return false
		}
	}
	return l.unchanged(m.dependencies) && l.sameOutline
}

func (l *linker) mergeScene(f *File) *mergedScene {
	m, maps := l.newMerger(f, len(f.scene.entities)), map[heap.Handle]*tiled.Map{}
	fits := true
	add := func(t entityTree, file string) {
		fits = fits && len(m.specs)+t.size <= MaxEntities
		if fits {
			m.addTree(&t, file)
		}
	}
	for i := 0; i < len(f.scene.entities) && fits; i++ {
		add(m.merge(&f.scene.entities[i], nil), f.Path)
	}
	cause := "its entities' children"
	if fits {
		cause = "its maps' objects"
	}
	for i, owner := range m.specs {
		for ref := range owner.Components.Mentions(NamesMap) {
			maps[ref] = l.loadMap(ref)
			for _, object := range m.mapObjects(maps[ref], ref, i) {
				add(object, object.file)
			}
		}
	}
	if !fits {
		m.errorf(f.scene.at, "with %s, the scene is over the limit of 200,000 entities", cause)
	}
	return &mergedScene{m.specs, m.names, m.problems, m.dependencies, maps}
}

// mapObjects returns an entity for each object of a map whose class is a prefab. The owner is an index in m.specs.
func (m *merger) mapObjects(loaded *tiled.Map, ref heap.Handle, owner int) (trees []entityTree) {
	if loaded == nil {
		return nil
	}
	objects := slices.DeleteFunc(slices.Clone(loaded.Objects), func(o tiled.Object) bool {
		return m.usePrefab(o.Class, o.Pos) == nil || m.isBuiltInPrefab(o.Class)
	})
	names, origin := claimNames(objects, m.Names.Text(m.specs[owner].Name), m.names), startOf(m.specs, owner).Position
	for _, o := range objects {
		t := *m.usePrefab(o.Class, o.Pos)
		t.name, t.file, t.at = names[o.EntityName()], m.Asset(ref).Path, o.Pos
		t.blueprint, t.inherited = objectBlueprint(o, t.blueprint.Components, origin, names), t.blueprint
		delete(m.names, heap.HandleOf(t.name)) // addTree takes it again
		trees = append(trees, t)
	}
	return trees
}

// startOf returns where in the world one of a scene's merged specs starts.
func startOf(specs []Spec, index int) Transform {
	for i := index - 1; i >= 0 && specs[index].ShortName != specs[index].Name; i-- {
		if i+int(specs[i].descendants) >= index {
			return startOf(specs, i).Space(specs[i].Components.Mirror()).ToWorld(specs[index].Transform)
		}
	}
	return specs[index].Transform
}

// addSetups gives a Setup to each spec whose behavior has compiled. Specs that would get equal setups share one.
func (l *linker) addSetups() {
	type key struct {
		unit            *compile.Unit
		overrides, vars *source.Value
		runsWhenPaused  bool
	}
	setups, reported := map[key]*interp.Setup{}, map[source.Problem]bool{}
	units := map[heap.Handle]*compile.Unit{}
	for _, spec := range l.Specs {
		unit, known := units[spec.Behavior]
		if !known {
			unit = l.goodUnit(spec.Behavior)
			units[spec.Behavior] = unit
		}
		if unit == nil {
			continue
		}
		k := key{unit, spec.Overrides, spec.Vars, spec.Components.RunsWhenPaused()}
		spec.Setup = setups[k]
		if spec.Setup != nil {
			continue
		}
		r := source.Reader{File: spec.File}
		spec.Setup = unit.Setup(&r, k.overrides, k.vars)
		spec.Setup.RunsWhenPaused = k.runsWhenPaused
		// No other entity can share the overrides or vars of one that stands alone, so a large scene needs few entries.
		standsAlone := spec.Inherited == nil && spec.Prefab == "" && spec.Parent == nil
		if !standsAlone || k.overrides == nil && k.vars == nil {
			setups[k] = spec.Setup
		}
		l.resolveKeys(spec.Setup.Program)
		l.reportSetup(spec, r.Problems, reported)
	}
}

// goodUnit returns the last version of a behavior that compiled, or nil.
func (l *linker) goodUnit(path heap.Handle) *compile.Unit {
	if f := l.Asset(path); f != nil && l.behaviors[f.Path] != nil {
		return l.behaviors[f.Path].good
	}
	return nil
}

// reportSetup reports a problem that entities inherit only once, at their
// prefab. It relies on a prefab coming before its users in Specs.
func (l *linker) reportSetup(spec *Spec, problems source.Problems, reported map[source.Problem]bool) {
	for _, p := range problems {
		inAnyFile := source.Problem{Pos: p.Pos, Text: p.Text}
		if spec.Inherited != nil && reported[inAnyFile] {
			continue
		}
		if KindOf(spec.File) == PrefabKind {
			reported[inAnyFile] = true
		}
		if p.Line == 0 {
			p.Pos = spec.Pos
		}
		if l.File(spec.File) != nil {
			l.Problems = append(l.Problems, p)
		}
	}
}
