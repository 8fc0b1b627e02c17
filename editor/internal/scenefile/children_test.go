package scenefile

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

const knightFile = "assets/prefabs/knight.prefab"

func knights() memory {
	m := sample()
	m[knightFile] = []byte(`{"version": 1, "components": {"sprite": {"flip_x": true}, "behavior_graph": {"graph_path": "behaviors/bug.behavior", "vars": {"goal": "Sword/Tip"}}},
		"children": [{"name": "Sword", "prefab": "bug", "components": {"body": null, "transform": {"position": [8, 0]}}, "children": [{"name": "Tip"}]}, {"name": "A/B"}]}`)
	m[scene] = []byte(`{"version": 1, "entities": [{"name": "Door"}, {"name": "Bug", "prefab": "bug"},
		{"name": "K", "prefab": "knight", "components": {"transform": {"position": [100, 0], "rotation": 1, "scale": [2, 2]}}},
		{"name": "Eye", "components": {"camera": {"follow": "K/Sword/Tip"}}}]}`)
	return m
}

func (m memory) has(t *testing.T, path string, pieces ...string) {
	t.Helper()
	m.load(t)
	for _, piece := range pieces {
		if part, lacks := strings.CutPrefix(piece, "!"); strings.Contains(string(m[path]), part) == lacks {
			t.Fatalf("want %s in\n%s", piece, m[path])
		}
	}
}

func TestAPrefabsChildIsEditedAsAPatch(t *testing.T) {
	m := knights()
	m.edit(t, func(f *File) error { return f.Move("K/Sword/Tip", geom.V(1, 2)) })
	m.has(t, scene, `"children": [
      {"name": "Sword", "children": [
        {"name": "Tip", "components": {"transform": {"position": [1, 2]}}}
      ]}
    ]},`)
	inherited := m.load(t).ComponentTypes.Defaults()
	m.edit(t, func(f *File) error { return f.Revert("K/Sword/Tip", []string{"transform", "position"}, inherited) })
	m.has(t, scene, "!children")
	m.edit(t, func(f *File) error { return f.Delete("K/A/B") })
	m.has(t, scene, `{"name": "A/B", "removed": true}`)
}

func TestRenamingAChildUpdatesWhatNamesIt(t *testing.T) {
	m := knights()
	m.edit(t, func(f *File) error { return f.Rename(m.load(t), "K", "Knight") })
	m.has(t, scene, `"follow": "Knight/Sword/Tip"`, "!goal")
	m.edit(t, func(f *File) error { return f.Rename(m.load(t), "Knight/Sword", "Axe") })
	m.has(t, scene, `"follow": "Knight/Axe/Tip"`, `"goal": "Axe/Tip"`, `{"name": "Sword", "removed": true}`, `{"name": "Axe", "prefab": "bug", "components": {"body": null`)
}

func TestChangesAreAppliedToThePrefab(t *testing.T) {
	m := knights()
	m.edit(t, func(f *File) error { return f.Move("K/Sword", geom.V(1, 2)) })
	m.edit(t, func(f *File) error { return f.Delete("K/A/B") })
	m.edit(t, func(f *File) error {
		if _, err := f.AddChild(m.load(t), "K", FromPrefab("")); err != nil {
			return err
		}
		prefab, err := f.ApplyToPrefab("K")
		m.Edit("", false, prefab)
		return err
	})
	m.has(t, scene, `{"name": "K", "prefab": "knight", "components": {"transform": {"position": [100, 0]}}},`)
	m.has(t, knightFile, `"position": [1, 2]`, `"body": null`, `{"name": "Entity"}`, `{"name": "Tip"}`, "!A/B")
}

func TestEveryStarterLoadsWithoutProblems(t *testing.T) {
	for _, starter := range Starters(sample().load(t)) {
		m := sample()
		m.edit(t, func(f *File) error { _, err := f.Place(m.load(t), starter, geom.V(9, 9)); return err })
		if got, before := m.load(t).Problems, sample().load(t).Problems; len(got) != len(before) {
			t.Errorf("%s: %s", starter.Name, got)
		}
	}
}

// A move in the tree is either refused, or leaves a scene that loads, in which everything starts where it did.
func TestReparentingKeepsEveryPlace(t *testing.T) {
	starts := func(content *project.Content) map[string]int {
		counts := map[string]int{}
		for _, spec := range content.Scene("main").Entities {
			s := spec.Start()
			counts[fmt.Sprintf("%.2f", []float64{s.Position.X + 1000, s.Position.Y + 1000, s.Rotation + 1000, s.Scale.X})]++
		}
		return counts
	}
	m, random, moves := knights(), rand.New(rand.NewPCG(1, 2)), 0
	content := m.load(t)
	want := fmt.Sprint(starts(content))
	for range 60 {
		specs := content.Scene("main").Entities
		pick := func() *project.Spec { return specs[random.IntN(len(specs))] }
		name, parent, before := content.Names.Text(pick().Name), content.Names.Text(pick().Name), content.Names.Text(pick().ShortName)
		if random.IntN(4) == 0 {
			parent = ""
		}
		if Edit(m, scene, "", false, func(f *File) error { _, err := f.Reparent(content, name, parent, before); return err }) == nil {
			moves++
		}
		content = m.load(t)
		if got := fmt.Sprint(starts(content)); got != want {
			t.Fatalf("after %s went under %q:\n%s\nwant\n%s\n%s", name, parent, got, want, m[scene])
		}
	}
	if moves < 20 {
		t.Errorf("only %d moves were made", moves)
	}
}
