package project

import (
	"bytes"
	"fmt"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// MaxEntities is how many entities a world can hold.
const MaxEntities = 200_000

// SceneSettings is everything in a scene except its entities.
type SceneSettings struct {
	Seed       float64
	Gravity    geom.Vec2
	Bounds     geom.Rect // Empty if there are none
	Background component.Color
	Sounds     []string // audio_refs, clean and relative to assets/
}

// A sceneFile is a scene that parsed without errors. The names in it have not been looked up.
type sceneFile struct {
	SceneSettings
	at       source.Pos
	entities []writtenEntity
	refs     []ref
}

// A writtenEntity is one entity as a scene or a prefab writes it.
type writtenEntity struct {
	name, prefab string
	at           source.Pos
	components   *source.Value // set if it may patch something, to be read again on top of that
	blueprint    *Blueprint    // set if it names no prefab
	children     []writtenEntity
	removed      bool // it takes away the prefab's child of its name
}

func (r *reader) scene(f *File) *sceneFile {
	// Entities are read during parsing, to save memory. They have a reader of
	// their own, because their problems count only if the whole file parses.
	room := min(bytes.Count(f.Data, []byte(`name"`)), MaxEntities) // Leaving out the first quote makes the search faster, since quotes are common.
	list := entityList{reader: r.env.newReader(f.Path), entities: make([]writtenEntity, 0, room), lines: make(map[string]int, room)}
	list.refs = make([]ref, 0, room)
	v, problems := source.StreamJSON(f.Path, f.Data, "entities", list.add)
	r.Problems = problems
	if v == nil || !r.Version(v, Version) {
		return nil
	}
	r.Object(v, "the scene", "$schema", "version", "seed", "gravity", "bounds", "background", "audio_refs", "entities")
	s := &sceneFile{at: v.Pos, entities: list.entities, SceneSettings: SceneSettings{
		Seed:       r.Number(v.Get("seed"), `"seed"`, 0),
		Gravity:    r.Vec2(v.Get("gravity"), `"gravity"`, geom.Vec2{}),
		Bounds:     r.bounds(v.Get("bounds")),
		Background: r.Color(v.Get("background"), `"background"`, component.Color{0.11, 0.12, 0.16, 1}),
	}}
	for _, item := range r.List(v.Get("audio_refs"), `"audio_refs"`) {
		s.Sounds = append(s.Sounds, r.asset(item, "a sound", NamesSound))
	}
	r.List(v.Get("entities"), `"entities"`)
	r.Problems = append(r.Problems, list.Problems...)
	s.refs = append(list.refs, r.refs...)
	return s
}

// An entityList reads a scene's entities, or one entity's children, one by one.
type entityList struct {
	*reader
	entities []writtenEntity
	lines    map[string]int // the line on which each name was last used
	count    int
	nested   bool // they are children
}

func (l *entityList) add(v *source.Value) {
	l.count++
	if l.count == MaxEntities+1 {
		l.Errorf(v.Pos, "the scene is over the limit of 200,000 entities")
	}
	if l.count > MaxEntities {
		return
	}
	e := l.entity(v, l.nested)
	if line, taken := l.lines[e.name]; taken && e.name != "" {
		l.Errorf(v.Get("name").Pos, "the name %q is already taken, on line %d", e.name, line)
	}
	l.lines[e.name] = v.Line
	l.entities = append(l.entities, e)
}

func (r *reader) entity(v *source.Value, isChild bool) writtenEntity {
	if isChild {
		r.Object(v, "a child", "name", "prefab", "removed", "components", "children")
	} else {
		r.Object(v, "an entity", "name", "prefab", "components", "children")
	}
	name := r.Require(v, "an entity", "name")
	e := writtenEntity{name: r.String(name, "an entity's name"), prefab: r.String(v.Get("prefab"), `"prefab"`), at: v.Pos}
	if name.Is(source.String) && e.name == "" {
		r.Errorf(name.Pos, "an entity's name cannot be empty")
	}
	components := r.Components(v.Get("components"), nil)
	if e.prefab == "" {
		e.blueprint = NewBlueprint(components)
	} else {
		r.refs = append(r.refs, ref{NamesPrefab, e.prefab, v.Get("prefab").Pos})
	}
	if e.prefab != "" || isChild {
		e.components = v.Get("components").Keep()
	}
	e.removed, e.children = r.Bool(v.Get("removed"), `"removed"`, false), r.children(v)
	return e
}

func (r *reader) children(parent *source.Value) []writtenEntity {
	items := r.List(parent.Get("children"), `"children"`)
	if len(items) == 0 {
		return nil
	}
	list := entityList{reader: r, lines: map[string]int{}, nested: true}
	for _, v := range items {
		list.add(v)
	}
	return list.entities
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

// A prefabFile is a prefab that parsed without errors.
type prefabFile struct {
	writtenEntity
	refs []ref
}

func (r *reader) prefab(v *source.Value) *prefabFile {
	r.Object(v, "the prefab", "$schema", "version", "components", "children")
	root := writtenEntity{blueprint: NewBlueprint(r.Components(v.Get("components"), nil)), children: r.children(v)}
	return &prefabFile{root, r.refs}
}

// A Scene is a scene with everything that it names looked up.
type Scene struct {
	SceneSettings
	Name     string
	Entities []*Spec // those of the file, then its maps' objects. Each is followed by its descendants
}

// A Spec is everything needed to create one entity. It is immutable.
type Spec struct {
	*Blueprint
	Index  int32       // in Content.Specs
	Name   heap.Handle // a child's is "Parent/Child"
	Prefab string      // the id of the prefab that it is, or is made from
	File   string      // the scene, prefab or map that it is written in
	Pos    source.Pos
	Setup  *interp.Setup // nil if it has no behavior, or one that has never compiled

	Inherited *Blueprint  // of the prefab, or the prefab's child, that it patches. It may be nil
	ShortName heap.Handle // its name without its parent's
	Parent    *Spec       // if set, the transform is relative to it
	Children  []*Spec

	// FromPrefab is set for a child that an ancestor's prefab brings, whether or not File patches it.
	FromPrefab bool

	descendants int32
}

// Broken reports whether the entity has a behavior that has never compiled.
func (s *Spec) Broken() bool { return s.Behavior != 0 && s.Setup == nil }
