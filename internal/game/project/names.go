package project

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/typecheck"
	"pinwheel/internal/game/input"
	"pinwheel/internal/source"
)

// The kinds of thing that a component's field or an op's param can name.
const (
	NamesKey       ops.Names = "key"
	NamesAction    ops.Names = "action"
	NamesTag                 = ops.NamesTag
	NamesPrefab              = ops.NamesPrefab
	NamesScene               = ops.NamesScene
	NamesSound               = ops.NamesSound
	NamesMusic               = ops.NamesMusic
	NamesImage     ops.Names = "image"
	NamesFont      ops.Names = "font"
	NamesMap       ops.Names = "map"
	NamesTileLayer ops.Names = "tile layer"
	NamesScript    ops.Names = "script"
	NamesAnimation           = ops.NamesAnimation
	NamesValue               = typecheck.NamesGameValue
	NamesEntity    ops.Names = "entity"
	NamesChild     ops.Names = "child"                  // by its path from an ancestor
	NamesEntityVar           = typecheck.NamesEntityVar // a var of any behavior
)

// kindNamed returns the kind of file that such a name refers to, or Other if it refers to no file.
func kindNamed(names ops.Names) Kind {
	switch names {
	case ops.NamesBehavior:
		return Behavior
	case NamesScript:
		return Script
	case NamesMap:
		return Map
	case NamesFont:
		return Font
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

// canBe reports whether a file may be used as that kind. Any .json file may be a map, and any image a font.
func canBe(path string, kind Kind) bool {
	return KindOf(path) == kind || kind == Font && KindOf(path) == Image || kind == Map && strings.HasSuffix(strings.ToLower(path), ".json") && path != SettingsFile
}

// Check returns a message if nothing of that kind has the name, and else "". The
// severity is Warning if the game can run without the thing.
func (c *Content) Check(names ops.Names, name string) (string, source.Severity) {
	exists, severity := true, source.Warning
	switch kind := kindNamed(names); {
	case names == NamesKey:
		_, exists = input.Parse(name)
		severity = source.Error
	case names == NamesAction:
		_, exists = c.actions[heap.HandleOf(name)]
	case kind == PrefabKind: // its extension may be in capitals
		exists = c.File(PrefabPath(name)) != nil || builtInPrefabs()[name] != "" || c.hasFileNamed(kind, name)
	case kind == SceneKind:
		exists = c.File(ScenePath(name)) != nil || c.hasFileNamed(kind, name)
	case kind != Other:
		path, err := source.Resolve(AssetsDir, name)
		if err != nil {
			return err.Error(), source.Error
		}
		exists = c.File(path) != nil && canBe(path, kind)
		if !kind.IsBinary() {
			severity = source.Error
		}
	}
	if exists {
		return "", source.Warning
	}
	candidates := c.byKind[kindNamed(names)]
	if kindNamed(names) == Other {
		candidates = c.Choices(names)
	}
	return fmt.Sprintf("there is no %s %q%s", names, name, c.hint(name, candidates)), severity
}

func (c *Content) hasFileNamed(kind Kind, name string) bool {
	_, found := slices.BinarySearch(c.byKind[kind], name)
	return found
}

// A hint compares a name with every candidate. When a moved folder breaks thousands of names, only this many get one.
const maxHints = 100

// hint suggests a path that lacks only its folders, or else a spelling, within the limit of one linking.
func (c *Content) hint(name string, candidates []string) string {
	if c.hintsLeft != nil {
		left := c.hintsLeft.Add(-1)
		if left < 0 {
			return ""
		}
	}
	ending := "/" + name
	if i := slices.IndexFunc(candidates, func(path string) bool { return strings.HasSuffix(path, ending) }); i >= 0 {
		return fmt.Sprintf("; did you mean %q?", candidates[i])
	}
	return source.Hint(name, candidates)
}

// PrefabVars lists the vars of a prefab's behavior, with those that its subtrees share with it.
func (c *Content) PrefabVars(id string) (vars []graph.Var, exists bool) {
	f := c.find(PrefabPath(id))
	if f == nil || f.prefab == nil {
		return nil, false
	}
	seen, named := map[*File]bool{nil: true}, map[string]bool{}
	var add func(f *File, isSubtree bool)
	add = func(f *File, isSubtree bool) {
		if seen[f] || f.goodDoc == nil {
			return
		}
		seen[f] = true
		for _, v := range f.goodDoc.Vars {
			if !named[v.Name] && (v.Role == graph.Shared || !isSubtree) {
				named[v.Name] = true
				vars = append(vars, v)
			}
		}
		for i := range f.goodDoc.Nodes {
			n := &f.goodDoc.Nodes[i]
			if op := c.Catalog.Op(n.Op); op.Is(ops.Includes) {
				add(c.AssetAt(n.Text(op.Params[0].Name)), true)
			}
		}
	}
	add(c.Asset(f.prefab.blueprint.Behavior), false)
	return vars, true
}

// Choices lists, in order, the names of one kind that the project knows of.
// Vars and states belong to a document, and are not among them.
func (c *Content) Choices(names ops.Names) (choices []string) {
	kind := kindNamed(names)
	switch {
	case names == NamesKey:
		return input.Names()
	case names == NamesAction:
		for _, a := range c.Settings.Actions {
			choices = append(choices, a.Name)
		}
	case names == NamesChild:
		choices = slices.Collect(maps.Keys(c.relativeNames()))
	case names == NamesTileLayer:
		choices = c.tileLayerNames()
	case names == NamesEntityVar:
		for _, b := range c.behaviors {
			if b.good != nil {
				choices = append(choices, b.good.Program.VarNames()...)
			}
		}
	case kind != Other:
		return slices.Clone(c.byKind[kind])
	default:
		choices = c.namesInUse(names)
	}
	slices.Sort(choices)
	return slices.DeleteFunc(slices.Compact(choices), func(name string) bool { return name == "" })
}

// namesInUse collects names of a kind that needs no declaration, such as tags, from the places that use them.
func (c *Content) namesInUse(names ops.Names) (found []string) {
	for _, b := range c.behaviors {
		if b.good != nil {
			eachName(b.good.Program, names, func(_ *ir.Node, name string) { found = append(found, name) })
		}
	}
	for _, v := range c.Settings.Values {
		if names == NamesValue {
			found = append(found, v.Name)
		}
	}
	return append(found, c.namesInComponents(names)...)
}

// namesInComponents collects the names of one kind that entities' components introduce.
func (c *Content) namesInComponents(names ops.Names) (found []string) {
	handles := map[heap.Handle]bool{}
	for _, spec := range c.Specs {
		if names == NamesEntity && KindOf(spec.File) != PrefabKind {
			handles[spec.Name] = true
		}
		for t := range spec.Components.Types() {
			if t.Defines == nil {
				continue
			}
			for _, name := range t.Defines(spec.Components, names) {
				handles[name] = true
			}
		}
	}
	for handle := range handles {
		found = append(found, c.Names.Text(handle))
	}
	return found
}
