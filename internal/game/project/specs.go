package project

import (
	"slices"

	"pinwheel/internal/behavior/compile"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/tiled"
	"pinwheel/internal/source"
)

func (l *linker) addSpec(spec *Spec) *Spec {
	spec.Index = int32(len(l.Specs))
	l.Specs = append(l.Specs, spec)
	return spec
}

func (l *linker) addPrefabs() {
	for _, f := range l.ofKind(PrefabKind) {
		switch id := IDOf(f.Path); {
		case id == "" && !f.Removed:
			l.warnf(f.Path, source.Pos{}, "this prefab is not used: prefabs go in %s/", PrefabsDir)
		case id != "" && f.prefab != nil:
			name := l.Names.Intern(id)
			l.prefabs[name] = l.addSpec(&Spec{Blueprint: f.prefab.Blueprint, Name: name, Prefab: id, File: f.Path})
		}
	}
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
		scene := &Scene{SceneSettings: f.scene.SceneSettings, Name: name}
		specs, first := slices.Clone(merged.specs), len(l.Specs)
		for i := range specs {
			l.addSpec(&specs[i])
		}
		scene.Entities = slices.Clip(l.Specs[first:])
		l.merged[name], l.scenes[name] = merged, scene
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
	m := &mergedScene{
		specs:        make([]Spec, 0, len(f.scene.entities)),
		names:        make(map[heap.Handle]bool, len(f.scene.entities)),
		dependencies: dependencies{f.Path: f},
		maps:         map[heap.Handle]*tiled.Map{},
	}
	r := l.newReader(f.Path) // its problems are dropped, since they were reported when the file was read
	for _, e := range f.scene.entities {
		spec := Spec{Blueprint: e.blueprint, Name: l.Names.Intern(e.name), Prefab: e.prefab, File: f.Path, Pos: e.at}
		if e.prefab != "" {
			spec.Blueprint = NewBlueprint(r.Components(e.components, l.usePrefab(m, e.prefab)))
		}
		m.names[spec.Name] = true
		m.specs = append(m.specs, spec)
	}
	for _, owner := range m.specs {
		for ref := range owner.Components.Mentions(NamesMap) {
			l.addMapObjects(m, owner, ref)
		}
	}
	if len(m.specs) > MaxEntities {
		m.specs = m.specs[:MaxEntities]
		m.problems = source.Problems{{File: f.Path, Pos: f.scene.at, Text: "with its maps' objects, the scene is over the limit of 200,000 entities"}}
	}
	return m
}

// usePrefab returns a prefab's components and makes the scene depend on its file. It returns nil if there is no such prefab.
func (l *linker) usePrefab(m *mergedScene, id string) component.Set {
	prefab := l.Prefab(heap.HandleOf(id))
	if prefab == nil {
		return nil
	}
	m.dependencies[prefab.File] = l.files[prefab.File]
	return prefab.Components
}

// addMapObjects adds an entity for each object of the owner's map whose class is a prefab.
func (l *linker) addMapObjects(m *mergedScene, owner Spec, ref heap.Handle) {
	loaded := l.loadMap(ref)
	m.maps[ref] = loaded
	if loaded == nil {
		return
	}
	objects := slices.DeleteFunc(slices.Clone(loaded.Objects), func(o tiled.Object) bool { return l.usePrefab(m, o.Class) == nil })
	names := claimNames(objects, l.Names.Text(owner.Name), m.names)
	for _, o := range objects {
		m.specs = append(m.specs, Spec{
			Blueprint: objectBlueprint(o, l.usePrefab(m, o.Class), owner.Transform.Position, names),
			Name:      l.Names.Intern(names[o.EntityName()]), Prefab: o.Class, File: l.Asset(ref).Path, Pos: o.Pos,
		})
	}
}

// addSetups gives a Setup to each spec whose behavior has compiled. Specs that would get equal setups share one.
func (l *linker) addSetups() {
	type key struct {
		unit            *compile.Unit
		overrides, vars *source.Value
		runsWhenPaused  bool
	}
	setups, reported := make(map[key]*interp.Setup, len(l.Specs)), map[string]bool{}
	for _, spec := range l.Specs {
		f := l.Asset(spec.Behavior)
		if f == nil || l.behaviors[f.Path] == nil || l.behaviors[f.Path].good == nil {
			continue
		}
		k := key{l.behaviors[f.Path].good, spec.Overrides, spec.Vars, spec.Components.RunsWhenPaused()}
		spec.Setup = setups[k]
		if spec.Setup != nil {
			continue
		}
		r := source.Reader{File: spec.File}
		spec.Setup = k.unit.Setup(&r, k.overrides, k.vars)
		spec.Setup.RunsWhenPaused = k.runsWhenPaused
		setups[k] = spec.Setup
		l.resolveKeys(spec.Setup.Program)
		l.reportSetup(spec, r.Problems, reported)
	}
}

// reportSetup reports a problem that entities inherit only once, at their
// prefab. It relies on prefabs coming first in Specs.
func (l *linker) reportSetup(spec *Spec, problems source.Problems, reported map[string]bool) {
	for _, p := range problems {
		if KindOf(spec.File) == PrefabKind {
			reported[spec.Prefab+p.Text] = true
		} else if reported[spec.Prefab+p.Text] {
			continue
		}
		if p.Line == 0 {
			p.Pos = spec.Pos
		}
		if l.File(spec.File) != nil {
			l.Problems = append(l.Problems, p)
		}
	}
}
