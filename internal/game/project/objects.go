package project

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/tiled"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// claimNames maps each object's name in its map to one that is free in the
// scene, and marks that as taken. Owner is the entity that has the map.
func claimNames(objects []tiled.Object, owner string, taken map[vm.Symbol]bool) map[string]string {
	names := make(map[string]string, len(objects))
	var clashes []string
	for _, o := range objects {
		if name := o.EntityName(); taken[vm.SymbolOf(name)] {
			clashes = append(clashes, name)
		} else {
			names[name], taken[vm.SymbolOf(name)] = name, true
		}
	}
	for _, name := range clashes {
		free := owner + " " + name
		for taken[vm.SymbolOf(free)] {
			free += "'"
		}
		names[name], taken[vm.SymbolOf(free)] = free, true
	}
	return names
}

// fromObject places a prefab where a map's object is, with its properties as vars.
func fromObject(o tiled.Object, prefab *Blueprint, origin geom.Vec2, names map[string]string) *Blueprint {
	b := *prefab
	b.Transform.Position = origin.Add(o.Center)
	b.Transform.Rotation += o.Rotation
	b.Sprite.FlipX, b.Sprite.FlipY = b.Sprite.FlipX != o.FlipX, b.Sprite.FlipY != o.FlipY
	for i, p := range o.Properties {
		value := p.Value
		if name := names[value.Text]; o.Refers(i) && name != "" {
			value = &source.Value{Kind: source.String, Pos: value.Pos, Text: name}
		}
		if x, y := value.Get("x"), value.Get("y"); x != nil || y != nil { // Tiled has no vec2, so a class with x and y stands in
			value = source.NewVec2(geom.V(numberOr0(x), numberOr0(y)))
		}
		b.Vars = b.Vars.With(p.Key, value)
	}
	return &b
}

func numberOr0(v *source.Value) float64 {
	if v == nil {
		return 0
	}
	return v.Number
}

// Each class is compared with every prefab, so only this many are.
const mostClassesHinted = 256

// misspeltClasses warns of a class that is nearly a prefab's id. Any other may
// be the author's own label.
func misspeltClasses(file string, m *tiled.Map, prefabs []string) (problems source.Problems) {
	seen := map[string]bool{}
	for _, o := range m.Objects {
		class := strings.ToLower(o.Class)
		_, isPrefab := slices.BinarySearch(prefabs, o.Class)
		if isPrefab || seen[o.Class] || len(seen) == mostClassesHinted || class == "" || class == "solid" || class == "one_way" {
			continue
		}
		seen[o.Class] = true
		hint := source.Hint(o.Class, prefabs)
		bare := strings.TrimSuffix(path.Base(class), ".prefab")
		if i := slices.IndexFunc(prefabs, func(id string) bool { return strings.EqualFold(path.Base(id), bare) }); i >= 0 {
			hint = fmt.Sprintf("; did you mean %q?", prefabs[i])
		}
		if hint != "" {
			text := fmt.Sprintf("the class %q names no prefab, so its objects do not become entities%s", o.Class, hint)
			problems = append(problems, source.Problem{File: file, Pos: o.Pos, Severity: source.Warning, Text: text})
		}
	}
	return problems
}
