// Package saves is what a game keeps between runs: the format of a save file,
// and the folder or browser storage that holds a game's files.
//
// A world never touches storage. It starts with the text of every file, and
// reports what it wants written, so a replay needs no disk and changes none.
package saves

import (
	"fmt"
	"slices"

	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// Version is the newest format of a save file.
const Version = 1

// A Save is the content of one file. Everything in it goes by name, so it can be read into a game that has changed.
type Save struct {
	Scene      string
	Values     []Value // game values that the settings declare
	Undeclared []Value // those that the game made as it ran
	Scenes     []Scene
}

// A Value is a game value or a var. An entity in it has a name and no id.
type Value struct {
	Name  string
	Value types.Value
	Unset bool
}

// A Scene is what is remembered of one scene's entities.
type Scene struct {
	Name     string
	Entities []Entity
}

// An Entity is how an entity differs from what its files say. A nil field does not differ.
type Entity struct {
	Name              string
	Gone              bool
	Position          *geom.Vec2
	Health, MaxHealth *float64
	Vars              []Value
}

// Unchanged reports whether there is nothing to remember about the entity.
func (e Entity) Unchanged() bool {
	return !e.Gone && e.Position == nil && e.Health == nil && e.MaxHealth == nil && len(e.Vars) == 0
}

// Without leaves out each part that was already so in an earlier description of the entity.
func (e Entity) Without(earlier Entity) Entity {
	e.Gone = e.Gone && !earlier.Gone
	e.Position = unless(e.Position, earlier.Position)
	e.Health = unless(e.Health, earlier.Health)
	e.MaxHealth = unless(e.MaxHealth, earlier.MaxHealth)
	e.Vars = slices.DeleteFunc(slices.Clone(e.Vars), func(v Value) bool { return slices.Contains(earlier.Vars, v) })
	return e
}

func unless[T comparable](value, same *T) *T {
	if value != nil && same != nil && *value == *same {
		return nil
	}
	return value
}

// Format returns the text of the save's file, with a line for each value and each entity.
func (s Save) Format() string {
	return string(source.Format(s.JSON(), func(path []string) bool { return len(path) < 2 || len(path) == 2 && path[0] == "scenes" }))
}

// JSON returns the save as Parse reads it.
func (s Save) JSON() *source.Value {
	var file, scenes source.ObjectBuilder
	file.AddNumber("version", Version)
	file.AddTextUnlessEmpty("scene", s.Scene)
	file.AddUnlessEmpty("values", valuesJSON(s.Values))
	file.AddUnlessEmpty("undeclared_values", valuesJSON(s.Undeclared))
	for _, scene := range s.Scenes {
		var entities source.ObjectBuilder
		for _, e := range scene.Entities {
			entities.Add(e.Name, e.json())
		}
		scenes.AddUnlessEmpty(scene.Name, entities.Object())
	}
	file.AddUnlessEmpty("scenes", scenes.Object())
	return file.Object()
}

func (e Entity) json() *source.Value {
	var o source.ObjectBuilder
	if e.Gone {
		o.Add("gone", source.NewBool(true))
	}
	if e.Position != nil {
		o.Add("position", source.NewVec2(*e.Position))
	}
	if e.Health != nil {
		o.AddNumber("health", *e.Health)
	}
	if e.MaxHealth != nil {
		o.AddNumber("max_health", *e.MaxHealth)
	}
	o.AddUnlessEmpty("vars", valuesJSON(e.Vars))
	return o.Object()
}

// valuesJSON spells out a value's type unless its JSON shows it.
func valuesJSON(values []Value) *source.Value {
	var all source.ObjectBuilder
	for _, v := range values {
		switch t := v.Value.Type; {
		case v.Unset:
			all.Add(v.Name, source.NewNull())
		case t.IsSimple() && t != types.Entity:
			all.Add(v.Name, v.Value.JSON())
		default:
			var typed source.ObjectBuilder
			typed.AddText("type", t.String())
			typed.Add("value", v.Value.JSON())
			all.Add(v.Name, typed.Object())
		}
	}
	return all.Object()
}

// Parse reads a save file. With any problem, the save is of no use. Unknown keys are passed over.
func Parse(name, text string) (Save, source.Problems) {
	file, problems := source.ParseJSON(name, []byte(text))
	r := reader{source.Reader{File: name, Problems: problems}}
	if file == nil {
		return Save{}, r.Problems
	}
	r.Map(file, "a save")
	if len(r.Problems) > 0 || r.Require(file, "a save", "version") == nil || !r.Version(file, Version) {
		return Save{}, r.Problems
	}
	s := Save{
		Scene:      r.String(file.Get("scene"), `"scene"`),
		Values:     r.values(file.Get("values"), `"values"`),
		Undeclared: r.values(file.Get("undeclared_values"), `"undeclared_values"`),
	}
	for _, written := range r.Map(file.Get("scenes"), `"scenes"`) {
		scene := Scene{Name: written.Key}
		for _, e := range r.Map(written.Value, "a scene") {
			scene.Entities = append(scene.Entities, r.entity(e))
		}
		s.Scenes = append(s.Scenes, scene)
	}
	return s, r.Problems
}

type reader struct{ source.Reader }

func (r *reader) entity(f source.Field) Entity {
	r.Map(f.Value, "an entity")
	number := func(key string) *float64 {
		if f.Value.Get(key) == nil {
			return nil
		}
		return new(r.Number(f.Value.Get(key), key, 0))
	}
	e := Entity{
		Name: f.Key, Gone: r.Bool(f.Value.Get("gone"), "gone", false),
		Health: number("health"), MaxHealth: number("max_health"), Vars: r.values(f.Value.Get("vars"), "vars"),
	}
	if position := f.Value.Get("position"); position != nil {
		e.Position = new(r.Vec2(position, "position", geom.Vec2{}))
	}
	return e
}

func (r *reader) values(written *source.Value, what string) (values []Value) {
	for _, f := range r.Map(written, what) {
		values = append(values, r.value(f))
	}
	return values
}

func (r *reader) value(f source.Field) Value {
	what, written, t := fmt.Sprintf("the value %.60q", f.Key), f.Value, types.Vec2
	switch written.Kind {
	case source.Null:
		return Value{Name: f.Key, Unset: true}
	case source.List:
	case source.Object:
		var known bool
		t, known = types.Parse(r.String(written.Get("type"), "the type of "+what))
		written = written.Get("value")
		if !known || written == nil {
			r.Errorf(f.Pos, `%s needs a known "type" and a "value"`, what)
			return Value{}
		}
	default:
		t = types.Infer(written).Type
	}
	value, err := types.FromJSON(t, written)
	if err != nil {
		r.Errorf(written.Pos, "%s %v", what, err)
	}
	return Value{Name: f.Key, Value: value}
}
