package project

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/tiled"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// claimNames gives each object a name that is unique in the scene, and adds it
// to taken. The result is keyed by the objects' names in the map. A name that
// clashes gets the name of the map's owner as a prefix.
func claimNames(objects []tiled.Object, owner string, taken map[heap.Handle]bool) map[string]string {
	names := make(map[string]string, len(objects))
	var clashes []string
	for _, o := range objects {
		if name := o.EntityName(); taken[heap.HandleOf(name)] {
			clashes = append(clashes, name)
		} else {
			names[name], taken[heap.HandleOf(name)] = name, true
		}
	}
	for _, name := range clashes {
		free := owner + " " + name
		for taken[heap.HandleOf(free)] {
			free += "'"
		}
		names[name], taken[heap.HandleOf(free)] = free, true
	}
	return names
}

// objectBlueprint places a prefab where a map's object is. The object's properties become starting vars.
func objectBlueprint(o tiled.Object, prefab component.Set, origin geom.Vec2, names map[string]string) *Blueprint {
	transform := component.Get[Transform](prefab)
	transform.Position = origin.Add(o.Center)
	transform.Rotation += o.Rotation

	behavior := component.Get[BehaviorGraph](prefab)
	for i, p := range o.Properties {
		value := p.Value
		if name := names[value.Text]; o.Refers(i) && name != "" {
			value = &source.Value{Kind: source.String, Pos: value.Pos, Text: name}
		}
		if x, y := value.Get("x"), value.Get("y"); x != nil || y != nil { // Tiled has no vec2, so a class with x and y stands for one
			value = source.NewVec2(geom.V(numberOr0(x), numberOr0(y)))
		}
		behavior.Vars = behavior.Vars.With(p.Key, value)
	}

	components := component.Replace(component.Replace(prefab, transform), behavior)
	for t := range prefab.Types() {
		if t.Flip != nil && (o.FlipX || o.FlipY) {
			components = t.Flip(components, o.FlipX, o.FlipY)
		}
	}
	return NewBlueprint(components)
}

func numberOr0(v *source.Value) float64 {
	if v == nil {
		return 0
	}
	return v.Number
}

// misspelledClasses warns of a class that is nearly a prefab's id. Other unknown
// classes are left alone, since authors use them as labels.
func (l *linker) misspelledClasses(file string, m *tiled.Map) (problems source.Problems) {
	seen := map[string]bool{}
	for _, o := range m.Objects {
		class := strings.ToLower(o.Class)
		if seen[o.Class] || class == "" || class == "solid" || class == "one_way" || l.hasFileNamed(PrefabKind, o.Class) || l.File(PrefabPath(o.Class)) != nil {
			continue
		}
		seen[o.Class] = true
		if hint := l.classHint(o.Class); hint != "" {
			text := fmt.Sprintf("the class %q names no prefab, so its objects do not become entities%s", o.Class, hint)
			problems = append(problems, source.Problem{File: file, Pos: o.Pos, Severity: source.Warning, Text: text})
		}
	}
	return problems
}

// Each class is compared with every prefab, so the number of classes checked is limited.
const maxClassesChecked = 256

// classHint suggests the prefab that a class may have meant, or returns "".
func (l *linker) classHint(class string) string {
	hint, known := l.classHints[class]
	if known || len(l.classHints) == maxClassesChecked {
		return hint
	}
	prefabs, bare := l.byKind[PrefabKind], strings.TrimSuffix(path.Base(strings.ToLower(class)), ".prefab")
	hint = source.Hint(class, prefabs)
	if i := slices.IndexFunc(prefabs, func(id string) bool { return strings.EqualFold(path.Base(id), bare) }); i >= 0 {
		hint = fmt.Sprintf("; did you mean %q?", prefabs[i])
	}
	l.classHints[class] = hint
	return hint
}
