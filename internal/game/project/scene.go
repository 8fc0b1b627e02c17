package project

import (
	"fmt"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// MaxEntities is how many entities a world can hold.
const MaxEntities = 200_000

// SceneSettings is all of a scene but its entities.
type SceneSettings struct {
	Seed       float64
	Gravity    geom.Vec2
	Bounds     geom.Rect // Empty if there are none
	Background Color
	Sounds     []string // audio_refs, clean and relative to assets/
}

// A sceneFile is a scene whose form is good, before its names are looked up.
type sceneFile struct {
	SceneSettings
	at       source.Pos
	entities []placed
	refs     []ref
}

// placed is one entity of a scene file.
type placed struct {
	name, prefab string
	at           source.Pos
	components   *source.Value // if it has a prefab
	own          *Blueprint    // if it has none
}

func (r *reader) scene(f *File) *sceneFile {
	// The entities are read as they are parsed. What is wrong with them counts only if the file turns out to be a scene.
	listed := entityList{reader: reader{Reader: source.Reader{File: f.Path}, Kit: r.Kit}, lines: map[string]int{}}
	var v *source.Value
	if v, r.Problems = source.StreamJSON(f.Path, f.Data, "entities", listed.add); v == nil || !r.Version(v, Version) {
		return nil
	}
	r.Object(v, "the scene", "$schema", "version", "seed", "gravity", "bounds", "background", "audio_refs", "entities")
	s := &sceneFile{at: v.Pos, entities: listed.entities, SceneSettings: SceneSettings{
		Seed:       r.Number(v.Get("seed"), `"seed"`, 0),
		Gravity:    r.Vec2(v.Get("gravity"), `"gravity"`, geom.Vec2{}),
		Bounds:     r.bounds(v.Get("bounds")),
		Background: r.color(v.Get("background"), `"background"`, Color{0.11, 0.12, 0.16, 1}),
	}}
	for _, item := range r.List(v.Get("audio_refs"), `"audio_refs"`) {
		s.Sounds = append(s.Sounds, r.asset(item, "a sound", NamesSound))
	}
	r.List(v.Get("entities"), `"entities"`)
	r.Problems, s.refs = append(r.Problems, listed.Problems...), append(listed.refs, r.refs...)
	return s
}

// An entityList reads a scene's entities one by one.
type entityList struct {
	reader
	entities []placed
	lines    map[string]int // by name
	count    int
}

func (l *entityList) add(v *source.Value) {
	if l.count++; l.count == MaxEntities+1 {
		l.Errorf(v.Pos, "the scene is over the limit of 200,000 entities")
	}
	if l.count > MaxEntities {
		return
	}
	e := l.entity(v)
	if line, taken := l.lines[e.name]; taken && e.name != "" {
		l.Errorf(v.Get("name").Pos, "the name %q is already taken, on line %d", e.name, line)
	}
	l.lines[e.name], l.entities = v.Line, append(l.entities, e)
}

func (r *reader) entity(v *source.Value) placed {
	r.Object(v, "an entity", "name", "prefab", "components")
	name := r.Require(v, "an entity", "name")
	e := placed{name: r.String(name, "an entity's name"), prefab: r.String(v.Get("prefab"), `"prefab"`), at: v.Pos, components: v.Get("components")}
	if name.Is(source.String) && e.name == "" {
		r.Errorf(name.Pos, "an entity's name cannot be empty")
	}
	if own := r.blueprint(e.components, nil); e.prefab == "" {
		e.own, e.components = own, nil
	} else {
		r.refs = append(r.refs, ref{NamesPrefab, e.prefab, v.Get("prefab").Pos})
	}
	return e
}

func (r *reader) bounds(v *source.Value) geom.Rect {
	if !r.Object(v, `"bounds"`, "min_x", "min_y", "max_x", "max_y") {
		return geom.Rect{}
	}
	side := func(key string) float64 { return r.Number(r.Require(v, `"bounds"`, key), fmt.Sprintf("%q", key), 0) }
	bounds := geom.Rect{Min: geom.V(side("min_x"), side("min_y")), Max: geom.V(side("max_x"), side("max_y"))}
	if bounds.Empty() {
		r.Errorf(v.Pos, `"bounds" must have each max above its min`)
	}
	return bounds
}

// A prefabFile is a prefab whose form is good.
type prefabFile struct {
	*Blueprint
	refs []ref
}

func (r *reader) prefab(v *source.Value) *prefabFile {
	r.Object(v, "the prefab", "$schema", "version", "components")
	blueprint := r.blueprint(v.Get("components"), nil)
	return &prefabFile{blueprint, r.refs}
}

// A Scene is a scene with everything that it names looked up.
type Scene struct {
	SceneSettings
	Name     string
	Entities []*Spec // those of the file, then its maps' objects
}

// A Spec is all that is needed to make one entity. It is immutable.
type Spec struct {
	*Blueprint
	Index  int32 // in Content.Specs
	Name   vm.Symbol
	Prefab string // the id of the prefab that it is, or is made from
	File   string // the scene, prefab or map that it is written in
	Pos    source.Pos
	Setup  *vm.Setup // nil if it has no behavior, or one that has never compiled
}

// Broken reports whether the entity has a behavior that has never compiled.
func (s *Spec) Broken() bool { return s.Has&HasBehavior != 0 && s.Behavior != 0 && s.Setup == nil }
