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

// kindNamed is the kind of file that a name stands for, or Other.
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

func holds(path string, kind Kind) bool {
	return KindOf(path) == kind || kind == Map && strings.HasSuffix(strings.ToLower(path), ".json") && path != SettingsFile
}

// Check says what is wrong with a name, or gives "". What the game can run
// without is a warning.
func (c *Content) Check(names vm.Names, name string) (string, source.Severity) {
	severity := source.Warning
	switch kind := kindNamed(names); {
	case names == NamesKey:
		if _, ok := input.Parse(name); ok {
			return "", severity
		}
		severity = source.Error
	case names == NamesAction:
		if _, ok := c.actions[vm.SymbolOf(name)]; ok {
			return "", severity
		}
	case kind == Other, kind == PrefabKind && c.File(PrefabPath(name)) != nil, kind == SceneKind && c.File(ScenePath(name)) != nil:
		return "", severity
	case kind == PrefabKind || kind == SceneKind:
		if slices.Contains(c.Choices(names), name) { // its extension is in capitals
			return "", severity
		}
	default:
		path, err := source.Resolve(AssetsDir, name)
		if err != nil {
			return err.Error(), source.Error
		}
		if c.File(path) != nil && holds(path, kind) {
			return "", severity
		}
		if kind != Image && kind != Sound {
			severity = source.Error
		}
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
		if seen[f] || f.lastDoc == nil {
			return
		}
		seen[f] = true
		for _, v := range f.lastDoc.Vars {
			if !named[v.Name] {
				named[v.Name], vars = true, append(vars, v)
			}
		}
		for i := range f.lastDoc.Nodes {
			if n := &f.lastDoc.Nodes[i]; n.Op == "Subtree" {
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
			} else if holds(path, kind) {
				choices = append(choices, AssetRef(path))
			}
		}
	default:
		choices = c.inUse(names)
	}
	slices.Sort(choices)
	return slices.DeleteFunc(slices.Compact(choices), func(name string) bool { return name == "" })
}

// inUse lists names that are not declared anywhere, from where they are used.
func (c *Content) inUse(names vm.Names) (found []string) {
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
		switch names {
		case NamesTag:
			for _, tag := range spec.Tags {
				symbols[tag] = true
			}
		case NamesAnimation:
			for name := range spec.Animations {
				symbols[name] = true
			}
		case NamesEntity:
			symbols[spec.Name] = symbols[spec.Name] || KindOf(spec.File) != PrefabKind
		}
	}
	for symbol, wanted := range symbols {
		if wanted {
			found = append(found, c.Symbols.Text(symbol))
		}
	}
	return found
}
