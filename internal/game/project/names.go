package project

import (
	"fmt"
	"slices"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/input"
	"pinwheel/internal/source"
)

// The kinds of thing that a component's field or an op's param can name.
const (
	NamesKey       vm.Names = "key"
	NamesAction    vm.Names = "action"
	NamesTag       vm.Names = "tag"
	NamesPrefab    vm.Names = "prefab"
	NamesScene     vm.Names = "scene"
	NamesSound     vm.Names = "sound"
	NamesMusic     vm.Names = "music"
	NamesImage     vm.Names = "image"
	NamesMap       vm.Names = "map"
	NamesScript    vm.Names = "script"
	NamesAnimation vm.Names = "animation"
	NamesValue     vm.Names = "game value"
	NamesEntity    vm.Names = "entity"
	NamesEntityVar vm.Names = "entity var" // a var of any behavior
)

// kindNamed returns the kind of file that such a name refers to, or Other if it refers to no file.
func kindNamed(names vm.Names) Kind {
	switch names {
	case vm.NamesBehavior:
		return Behavior
	case NamesScript:
		return Script
	case NamesMap:
		return Map
	case NamesImage:
		return Image
	case NamesSound, NamesMusic:
		return Sound
	case NamesPrefab:
		return PrefabKind
	case NamesScene:
		return SceneKind
	}
	return Other
}

// canBe reports whether a file may be used as that kind. Any .json file may be a map.
func canBe(path string, kind Kind) bool {
	return KindOf(path) == kind || kind == Map && strings.HasSuffix(strings.ToLower(path), ".json") && path != SettingsFile
}

// Check returns a message if nothing of that kind has the name, and else "". The
// severity is Warning if the game can run without the thing.
func (c *Content) Check(names vm.Names, name string) (string, source.Severity) {
	exists, severity := true, source.Warning
	switch kind := kindNamed(names); {
	case names == NamesKey:
		_, exists = input.Parse(name)
		severity = source.Error
	case names == NamesAction:
		_, exists = c.actions[vm.SymbolOf(name)]
	case kind == PrefabKind: // Choices also has a file whose extension is in capitals
		exists = c.File(PrefabPath(name)) != nil || slices.Contains(c.Choices(names), name)
	case kind == SceneKind:
		exists = c.File(ScenePath(name)) != nil || slices.Contains(c.Choices(names), name)
	case kind != Other:
		path, err := source.Resolve(AssetsDir, name)
		if err != nil {
			return err.Error(), source.Error
		}
		exists = c.File(path) != nil && canBe(path, kind)
		if kind != Image && kind != Sound {
			severity = source.Error
		}
	}
	if exists {
		return "", source.Warning
	}
	return fmt.Sprintf("there is no %s %q%s", names, name, source.Hint(name, c.Choices(names))), severity
}

// PrefabVars lists the vars of a prefab's behavior, its subtrees' included.
func (c *Content) PrefabVars(id string) (vars []graph.Var, exists bool) {
	f := c.files[PrefabPath(id)]
	if f == nil || f.prefab == nil {
		return nil, false
	}
	seen, named := map[*File]bool{nil: true}, map[string]bool{}
	var add func(f *File)
	add = func(f *File) {
		if seen[f] || f.goodDoc == nil {
			return
		}
		seen[f] = true
		for _, v := range f.goodDoc.Vars {
			if !named[v.Name] {
				named[v.Name] = true
				vars = append(vars, v)
			}
		}
		for i := range f.goodDoc.Nodes {
			if n := &f.goodDoc.Nodes[i]; n.Op == "Subtree" {
				add(c.AssetAt(n.Text("path")))
			}
		}
	}
	add(c.assets[f.prefab.Behavior])
	return vars, true
}

// Choices lists, in order, the names of one kind that the project knows of.
// Vars and states belong to a document, and are not among them.
func (c *Content) Choices(names vm.Names) (choices []string) {
	kind := kindNamed(names)
	switch {
	case names == NamesKey:
		return input.Names()
	case names == NamesAction:
		for _, a := range c.Settings.Actions {
			choices = append(choices, a.Name)
		}
	case names == NamesEntityVar:
		for _, b := range c.behaviors {
			if b.good != nil {
				choices = append(choices, b.good.Program.VarNames()...)
			}
		}
	case kind != Other:
		for _, path := range c.Paths() {
			if kind == PrefabKind || kind == SceneKind {
				if KindOf(path) == kind {
					choices = append(choices, IDOf(path))
				}
			} else if canBe(path, kind) {
				choices = append(choices, AssetRef(path))
			}
		}
	default:
		choices = c.namesInUse(names)
	}
	slices.Sort(choices)
	return slices.DeleteFunc(slices.Compact(choices), func(name string) bool { return name == "" })
}

// namesInUse collects names of a kind that needs no declaration, such as tags, from the places that use them.
func (c *Content) namesInUse(names vm.Names) (found []string) {
	for _, b := range c.behaviors {
		if b.good != nil {
			eachName(b.good.Program, names, func(_ *vm.Node, name string) { found = append(found, name) })
		}
	}
	for _, v := range c.Settings.Values {
		if names == NamesValue {
			found = append(found, v.Name)
		}
	}
	symbols := map[vm.Symbol]bool{}
	for _, spec := range c.Specs {
		if names == NamesEntity && KindOf(spec.File) != PrefabKind {
			symbols[spec.Name] = true
		}
		for t := range spec.Components.Types() {
			if t.Defines == nil {
				continue
			}
			for _, name := range t.Defines(spec.Components, names) {
				symbols[name] = true
			}
		}
	}
	for symbol := range symbols {
		found = append(found, c.Symbols.Text(symbol))
	}
	return found
}
