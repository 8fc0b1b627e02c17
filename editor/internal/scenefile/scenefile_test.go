package scenefile

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

const scene = "scenes/main.scene"

const sceneText = `{
  "version": 1,
  "gravity": [0, 9e2],
  "entities": [
    {"name": "Door", "components": {"sprite": {"layer": 1.50}}},
    {"name": "Bug 1", "prefab": "bug"},
    {"name": "Bug 2", "prefab": "bug", "components": {"transform": {"position": [5, 6], "rotation": 1}, "collider": {"size": [3, 4]}, "body": null, "tags": ["b"], "sprite": {"animations": {"run": {"frames": [7]}}}, "behavior_graph": {"overrides": {"look": {"entity": "Door"}, "rest": {"seconds": 4}}}}},
    {"name": "Eye", "components": {"camera": {"follow": "Door"}, "text": {"text": "Door"}}}
  ]
}
`

type memory map[string][]byte

func (m memory) Bytes(path string) []byte { return m[path] }
func (m memory) Open(string)              {}
func (m memory) Edit(_ string, _ bool, changes ...project.Change) {
	for _, c := range changes {
		m[c.Path] = c.Data
	}
}

func sample() memory {
	return memory{
		scene: []byte(sceneText),
		"assets/prefabs/bug.prefab": []byte(`{"version": 1, "components": {"tags": ["a"], "body": {}, "collider": {"radius": 5},
			"sprite": {"layer": 2, "animations": {"run": {"frames": [1], "fps": 3}, "sit": {"frames": [2]}}},
			"behavior_graph": {"graph_path": "behaviors/bug.behavior", "vars": {"goal": "Door", "word": "Door"}, "overrides": {"rest": {"seconds": 2}}}}}`),
		"assets/behaviors/bug.behavior": []byte(`{"version": 1, "vars": {"goal": {"type": "entity"}, "word": {"type": "string"}}, "root": "all", "nodes": [
			{"id": "all", "op": "Sequence", "children": ["rest", "go"]},
			{"id": "rest", "op": "Wait", "in": {"seconds": {"value": 1}}},
			{"id": "look", "op": "GetEntityPosition", "in": {"entity": {"value": null}}},
			{"id": "go", "op": "SetPosition", "in": {"pos": {"from": "look"}}}]}`),
	}
}

func (m memory) load(t *testing.T) *project.Content {
	t.Helper()
	var changes []project.Change
	for path, data := range m {
		changes = append(changes, project.Change{Path: path, Data: data})
	}
	content := world.Load(world.Catalog(), changes)
	if content.Problems.HasErrors() {
		t.Fatalf("%s\n%s", content.Problems, m[scene])
	}
	return content
}

func (m memory) edit(t *testing.T, edit func(*File) error) {
	t.Helper()
	if err := Edit(m, scene, "", false, edit); err != nil {
		t.Fatal(err)
	}
}

func specOf(content *project.Content, name string) *project.Spec {
	all := content.Scene("main").Entities
	return all[slices.IndexFunc(all, func(s *project.Spec) bool { return s.Name == heap.HandleOf(name) })]
}

func TestOneValueIsOneLine(t *testing.T) {
	m := sample()
	m.edit(t, func(f *File) error { return f.Move("Bug 1", geom.V(8, 16)) })
	want := strings.Replace(sceneText, `"Bug 1", "prefab": "bug"}`, `"Bug 1", "prefab": "bug", "components": {"transform": {"position": [8, 16]}}}`, 1)
	if string(m[scene]) != want {
		t.Errorf("got\n%s", m[scene])
	}
}

func TestNoChangeKeepsTheBytes(t *testing.T) {
	text := []byte("\ufeff{ \"entities\": [ {\"name\": \"A\"} ],\r\n \"version\": 1 }")
	m := memory{scene: text}
	m.edit(t, func(f *File) error { return f.Revert("A", []string{"sprite", "layer"}, nil) })
	if !bytes.Equal(m[scene], text) {
		t.Errorf("got %q", m[scene])
	}
}

func TestRevertLeavesNoEmptyObjects(t *testing.T) {
	inherited := specOf(sample().load(t), "Bug 1").Components
	for _, keys := range [][]string{OverrideKeys("rest", "seconds"), {"sprite", "layer"}, {"velocity", "x"}} {
		m := sample()
		m.edit(t, func(f *File) error { return f.Set("Bug 1", keys, source.NewNumber(3)) })
		m.edit(t, func(f *File) error { return f.Revert("Bug 1", keys, inherited) })
		if string(m[scene]) != sceneText {
			t.Errorf("%v left\n%s", keys, m[scene])
		}
	}
	m := sample()
	m.edit(t, func(f *File) error {
		return f.Revert("Door", []string{"sprite", "layer"}, world.ComponentTypes().Defaults())
	})
	if !component.Has[world.Sprite](specOf(m.load(t), "Door").Components) {
		t.Error("reverting a component's last field removed the component")
	}
}

func TestEveryComponentComesAndGoes(t *testing.T) {
	inherited := specOf(sample().load(t), "Bug 1").Components
	for _, c := range world.ComponentTypes()[2:] {
		m := sample()
		for range 2 {
			had := specOf(m.load(t), "Bug 1").Components.Contains(c.Name)
			m.edit(t, func(f *File) error {
				if had {
					return f.RemoveComponent("Bug 1", c.Name, inherited)
				}
				return f.AddComponent("Bug 1", c.Name, inherited)
			})
			if has := specOf(m.load(t), "Bug 1").Components.Contains(c.Name); has == had {
				t.Errorf("%s: has is still %v", c.Name, has)
			}
		}
		if string(m[scene]) != sceneText {
			t.Errorf("%s left\n%s", c.Name, m[scene])
		}
	}
}

func TestRefusals(t *testing.T) {
	content := sample().load(t)
	for want, edit := range map[string]func(*File) error{
		"cannot be negative":  func(f *File) error { return f.Set("Door", []string{"collider", "radius"}, source.NewNumber(-1)) },
		"#rrggbb":             func(f *File) error { return f.SetSetting("background", source.NewString("teal")) },
		`no entity "Ghost"`:   func(f *File) error { return f.Delete("Ghost") },
		`entity named "Eye"`:  func(f *File) error { return f.Rename(content, "Door", "Eye") },
		"name cannot be empt": func(f *File) error { return f.Rename(content, "Door", " ") },
	} {
		m := sample()
		if err := Edit(m, scene, "", false, edit); err == nil || !strings.Contains(err.Error(), want) || string(m[scene]) != sceneText {
			t.Errorf("want %q and no change, got %v", want, err)
		}
	}
}

func TestUnreadableFilesAreNotRewritten(t *testing.T) {
	for _, text := range []string{
		``, `[]`, `{"version": 1, "entities": [`, `{"version": 2}`, `{"version": 1, "seed": 1, "seed": 2}`, `{"version": 1, "entities": {}}`,
		`{"version": 1, "entities": [3]}`, `{"version": 1, "entities": [{"name": "A"}, {"name": "A"}]}`, `{"version": 1, "entities": [{"name": "A", "components": []}]}`,
	} {
		m := memory{scene: []byte(text)}
		err := Edit(m, scene, "", false, func(f *File) error { return f.SetSetting("seed", source.NewNumber(7)) })
		if err == nil || !strings.Contains(err.Error(), "main.scene") || string(m[scene]) != text {
			t.Errorf("%s: %v, and now %s", text, err, m[scene])
		}
	}
}

func TestRenameIsFollowed(t *testing.T) {
	m := sample()
	m.edit(t, func(f *File) error { return f.Rename(m.load(t), "Door", `Gate "1"`) })
	content := m.load(t)
	gate, eye, bug := source.NewString(`Gate "1"`), specOf(content, "Eye"), specOf(content, "Bug 2")
	if component.Get[world.Camera](eye.Components).Follow != heap.HandleOf(gate.Text) || !bug.Vars.Get("goal").Equal(gate) || !bug.Overrides.Get("look", "entity").Equal(gate) {
		t.Errorf("a reference stayed behind:\n%s", m[scene])
	}
	if component.Get[world.Text](eye.Components).Text != heap.HandleOf("Door") || bug.Vars.Get("word").Text != "Door" {
		t.Errorf("plain text was renamed:\n%s", m[scene])
	}
}

func TestUnusedNames(t *testing.T) {
	content := sample().load(t)
	f, _ := Parse(scene, []byte(sceneText))
	for name, want := range map[string]string{"Bug": "Bug 3", "Moth": "Moth", "Bug 1": "Bug 3", "Door": "Door 2", nameFor("items/gold_coin"): "Gold coin"} {
		if got := f.unusedShortName(content, nil, name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestMakePrefabChangesNothingInTheGame(t *testing.T) {
	for _, name := range []string{"Door", "Bug 1", "Bug 2", "Eye"} {
		m := sample()
		before := specOf(m.load(t), name)
		m.edit(t, func(f *File) error {
			prefab, err := f.MakePrefab(m, name, "made")
			m.Edit("", false, prefab)
			return err
		})
		content := m.load(t)
		after := specOf(content, name)
		if after.Prefab != "made" || !sameComponents(content, after, before) || !after.Overrides.Equal(before.Overrides) || !after.Vars.Equal(before.Vars) {
			t.Errorf("%s differs:\n%s", name, m[project.PrefabPath("made")])
		}
		if content.Prefab(heap.HandleOf("made")).Transform.Position != (geom.Vec2{}) {
			t.Errorf("%s took its position into the prefab", name)
		}
	}
}

func TestRandomEditsStayReadableAndCanonical(t *testing.T) {
	random, m := rand.New(rand.NewPCG(1, 2)), sample()
	m[scene], m[project.PrefabPath("box")] = NewScene(), NewPrefab()
	for range 300 {
		content, name := m.load(t), ""
		if all := content.Scene("main").Entities; len(all) > 0 {
			name = content.Names.Text(all[random.IntN(len(all))].Name)
		}
		at := geom.V(float64(random.IntN(99)), random.Float64())
		m.edit(t, func(f *File) (err error) {
			switch choice := random.IntN(6); {
			case name == "" || choice == 0:
				_, err = f.Add(content, "", []string{"", "bug", "box"}[random.IntN(3)], at)
			case choice == 1:
				_, err = f.Duplicate(content, name)
			case choice == 2:
				err = f.Delete(name)
			case choice == 3:
				err = f.Rename(content, name, f.unusedShortName(content, nil, "é\"\n"))
			case choice == 4:
				err = f.SetBehavior(name, "behaviors/bug.behavior")
			default:
				err = f.Set(name, VarKeys("goal"), source.NewString(name))
			}
			return err
		})
		if again, _ := project.Format(scene, m[scene]); !bytes.Equal(again, m[scene]) {
			t.Fatalf("not canonical:\n%s", m[scene])
		}
	}
}

func sameComponents(content *project.Content, a, b *project.Spec) bool {
	for _, c := range content.ComponentTypes {
		if a.Components.Contains(c.Name) != b.Components.Contains(c.Name) {
			return false
		}
		for _, f := range c.Fields {
			if !f.JSON(a.Components, content.Names).Equal(f.JSON(b.Components, content.Names)) {
				return false
			}
		}
	}
	return slices.Equal(component.Get[world.Tags](a.Components), component.Get[world.Tags](b.Components)) &&
		reflect.DeepEqual(component.Get[world.Animations](a.Components), component.Get[world.Animations](b.Components))
}

func TestNamesOfNewPrefabs(t *testing.T) {
	content := world.Load(world.Catalog(), nil)
	for name, allowed := range map[string]bool{"Tom's coin": true, "": false, ".coin": false, "a/b": false, "a?": false, "aux": false} {
		if err := CanCreate(content, name, project.PrefabPath(name)); (err == nil) != allowed {
			t.Errorf("%q: %v", name, err)
		}
	}
}
