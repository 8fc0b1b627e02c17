package project

import (
	"slices"

	"pinwheel/internal/behavior/compile"
	"pinwheel/internal/behavior/vm"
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
			name := l.Symbols.Intern(id)
			l.prefabs[name] = l.addSpec(&Spec{Blueprint: f.prefab.Blueprint, Name: name, Prefab: id, File: f.Path})
		}
	}
}

// A mergedScene is a scene's entities with their prefabs and maps worked in.
type mergedScene struct {
	specs    []Spec
	names    map[vm.Symbol]bool
	problems source.Problems
	uses     uses
	maps     map[vm.Symbol]*tiled.Map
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
		if merged == nil || !l.stillMerged(merged) {
			merged = l.mergeScene(f)
		}
		scene := &Scene{SceneSettings: f.scene.SceneSettings, Name: name}
		specs, first := slices.Clone(merged.specs), len(l.Specs)
		for i := range specs {
			l.addSpec(&specs[i])
		}
		scene.Entities = slices.Clip(l.Specs[first:])
		if l.merged[name], l.scenes[name] = merged, scene; !f.Removed {
			l.Problems = append(l.Problems, merged.problems...)
		}
	}
}

func (l *linker) stillMerged(m *mergedScene) bool {
	for ref, loaded := range m.maps {
		if l.loadMap(ref) != loaded {
			return false
		}
	}
	return l.unchanged(m.uses) && l.outline == l.last.outline
}

func (l *linker) mergeScene(f *File) *mergedScene {
	m := &mergedScene{specs: make([]Spec, 0, len(f.scene.entities)), uses: uses{f.Path: f}, maps: map[vm.Symbol]*tiled.Map{}}
	quiet := &reader{Kit: l.Kit} // the file's own problems are already known
	base := func(id string) *Blueprint {
		prefab := l.Prefab(vm.SymbolOf(id))
		if prefab == nil {
			return nil
		}
		m.uses[prefab.File] = l.files[prefab.File]
		return prefab.Blueprint
	}
	taken := make(map[vm.Symbol]bool, len(f.scene.entities))
	for _, e := range f.scene.entities {
		spec := Spec{Blueprint: e.own, Name: l.Symbols.Intern(e.name), Prefab: e.prefab, File: f.Path, Pos: e.at}
		if e.prefab != "" {
			spec.Blueprint = quiet.blueprint(e.components, base(e.prefab))
		}
		taken[spec.Name], m.specs = true, append(m.specs, spec)
	}
	for _, owner := range m.specs {
		if owner.Has&HasTilemap == 0 {
			continue
		}
		ref := owner.Tilemap.Path
		if m.maps[ref] = l.loadMap(ref); m.maps[ref] == nil {
			continue
		}
		objects := slices.DeleteFunc(slices.Clone(m.maps[ref].Objects), func(o tiled.Object) bool { return base(o.Class) == nil })
		names := claimNames(objects, l.Symbols.Text(owner.Name), taken)
		for _, o := range objects {
			m.specs = append(m.specs, Spec{
				Blueprint: fromObject(o, base(o.Class), owner.Transform.Position, names),
				Name:      l.Symbols.Intern(names[o.EntityName()]), Prefab: o.Class, File: l.assets[ref].Path, Pos: o.Pos,
			})
		}
	}
	if m.names = taken; len(m.specs) > MaxEntities {
		m.specs = m.specs[:MaxEntities]
		m.problems = source.Problems{{File: f.Path, Pos: f.scene.at, Text: "with its maps' objects, the scene is over the limit of 200,000 entities"}}
	}
	return m
}

// setUp gives each spec its setup. Prefabs come first in Specs, so what an
// entity inherits has been reported at the prefab by the time it is met again.
func (l *linker) setUp() {
	type key struct {
		unit            *compile.Unit
		overrides, vars *source.Value
		exempt          bool
	}
	made, said := make(map[key]*vm.Setup, len(l.Specs)), map[string]bool{}
	for _, spec := range l.Specs {
		f := l.assets[spec.Behavior]
		if spec.Has&HasBehavior == 0 || f == nil || l.behaviors[f.Path] == nil || l.behaviors[f.Path].good == nil {
			continue
		}
		k := key{l.behaviors[f.Path].good, spec.Overrides, spec.Vars, spec.RunsWhenPaused()}
		if spec.Setup = made[k]; spec.Setup == nil {
			r := source.Reader{File: spec.File}
			spec.Setup = k.unit.Setup(&r, k.overrides, k.vars)
			spec.Setup.RunsWhenPaused, made[k] = k.exempt, spec.Setup
			l.learnKeys(spec.Setup.Program)
			for _, p := range r.Problems {
				if KindOf(spec.File) == PrefabKind {
					said[spec.Prefab+p.Text] = true
				} else if said[spec.Prefab+p.Text] {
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
	}
}

// RunsWhenPaused reports whether the entity goes on while the game has paused itself.
func (p *Parts) RunsWhenPaused() bool { return p.Has&HasPause != 0 && p.Pause.KeepsRunning }
