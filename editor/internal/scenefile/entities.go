package scenefile

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

func (f *File) isPrefab() bool { return project.KindOf(f.Path) == project.PrefabKind }

func (f *File) entries() []*source.Value {
	if list := f.root.Get("entities"); list != nil {
		return list.Items
	}
	return nil
}

func (f *File) index(name string) int {
	return slices.IndexFunc(f.entries(), func(e *source.Value) bool { return source.TextOf(e.Get("name")) == name })
}

// entry is the object that holds an entity's "components", or nil.
func (f *File) entry(name string) *source.Value {
	if f.isPrefab() {
		return f.root
	}
	if i := f.index(name); i >= 0 {
		return f.entries()[i]
	}
	return nil
}

// replace puts some entries in the place of one that exists.
func (f *File) replace(name string, entries ...*source.Value) {
	if f.isPrefab() {
		f.root = entries[0]
		return
	}
	i := f.index(name)
	f.root = f.root.With("entities", source.NewList(slices.Replace(slices.Clone(f.entries()), i, i+1, entries...)...))
}

func (f *File) lacks(name string) error {
	return fmt.Errorf("%s has no entity %q", path.Base(f.Path), name)
}

// names is every name in use: the file's, and those of its maps' objects.
func (f *File) names(content *project.Content) map[vm.Symbol]bool {
	names := map[vm.Symbol]bool{}
	for _, e := range f.entries() {
		names[vm.SymbolOf(source.TextOf(e.Get("name")))] = true
	}
	for _, spec := range f.specs(content) {
		names[spec.Name] = true
	}
	return names
}

func (f *File) specs(content *project.Content) []*project.Spec {
	if scene := content.Scene(project.IDOf(f.Path)); scene != nil && !f.isPrefab() {
		return scene.Entities
	}
	return nil
}

// FreshName is name if the scene has nothing like it, and otherwise name with the next free number: "Coin 3".
func (f *File) FreshName(content *project.Content, name string) string {
	taken, stem, number := f.names(content), name, 1
	if i := strings.LastIndexByte(name, ' '); i > 0 {
		if n, err := strconv.ParseUint(name[i+1:], 10, 30); err == nil {
			stem, number = name[:i], int(n)
		}
	}
	if taken[vm.SymbolOf(name+" 1")] { // It joins a numbered series.
		stem, name, number = name, name+" 1", 1
	}
	for taken[vm.SymbolOf(name)] {
		number++
		name = stem + " " + strconv.Itoa(number)
	}
	return name
}

// Add puts a new entity last in a scene, and returns its name, which is fresh. The prefab may be "".
func (f *File) Add(content *project.Content, name, prefab string, at geom.Vec2) (string, error) {
	name = f.FreshName(content, cmp.Or(name, NameFor(prefab), "Entity"))
	entry := source.NewObject().With("name", source.NewString(name))
	if prefab != "" {
		entry = entry.With("prefab", source.NewString(prefab))
	}
	f.root = f.root.With("entities", source.NewList(append(slices.Clone(f.entries()), entry)...))
	return name, f.Move(name, at)
}

// NameFor makes an entity's name of a prefab's id: "Gold coin" of "items/gold_coin".
func NameFor(prefab string) string {
	name := []rune(strings.ReplaceAll(prefab[strings.LastIndexByte(prefab, '/')+1:], "_", " "))
	if len(name) > 0 {
		name[0] = unicode.ToUpper(name[0])
	}
	return string(name)
}

// Duplicate puts a copy of an entity after it, at another place, and returns the copy's name.
func (f *File) Duplicate(content *project.Content, name string, at geom.Vec2) (string, error) {
	if f.index(name) < 0 {
		return "", f.lacks(name)
	}
	entry, fresh := f.entry(name), f.FreshName(content, name)
	f.replace(name, entry, entry.With("name", source.NewString(fresh)))
	return fresh, f.Move(fresh, at)
}

// Delete takes an entity out of a scene.
func (f *File) Delete(name string) error {
	if f.index(name) < 0 {
		return f.lacks(name)
	}
	f.replace(name)
	return nil
}

// Rename gives an entity a new name. The cameras, starting vars and overrides that name it
// in this scene follow, even where they have the name from their prefab.
func (f *File) Rename(content *project.Content, name, to string) error {
	switch {
	case f.index(name) < 0:
		return f.lacks(name)
	case to == name:
		return nil
	case strings.TrimSpace(to) == "":
		return errors.New("an entity's name cannot be empty")
	case f.names(content)[vm.SymbolOf(to)]:
		return fmt.Errorf("the scene already has an entity named %q", to)
	}
	for _, spec := range f.specs(content) {
		for _, keys := range mentions(content, spec, name) {
			if spec.File != f.Path {
				break
			}
			if err := f.Set(content.Symbols.Text(spec.Name), keys, source.NewString(to)); err != nil {
				return err
			}
		}
	}
	f.replace(name, f.entry(name).With("name", source.NewString(to)))
	return nil
}

// mentions lists the ways to the values in which one entity names another.
func mentions(content *project.Content, spec *project.Spec, name string) (ways [][]string) {
	for _, c := range content.Components {
		for _, field := range c.Fields {
			if spec.Has&c.Bit != 0 && field.Names == project.NamesEntity && field.JSON(&spec.Parts, content.Symbols).Text == name {
				ways = append(ways, []string{c.Name, field.Name})
			}
		}
	}
	if spec.Setup == nil {
		return ways
	}
	program := spec.Setup.Program
	for _, start := range spec.Setup.Vars {
		if start.Value.Type == graph.Entity && start.Value.Text == name {
			ways = append(ways, VarKeys(program.Vars[start.Var].Name))
		}
	}
	for _, node := range spec.Overrides.Members() {
		if n := program.Node(node.Key); n != nil {
			for _, in := range n.In {
				if in.Type == graph.Entity && source.TextOf(node.Value.Get(in.Name)) == name {
					ways = append(ways, OverrideKeys(node.Key, in.Name))
				}
			}
		}
	}
	return ways
}

// CanCreate says why a new file cannot have a name, which is the part of its path that the user typed, or gives nil.
func CanCreate(content *project.Content, name, file string) error {
	odd := func(r rune) bool { return unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|`, r) }
	switch {
	case name == "":
		return errors.New("it needs a name")
	case strings.ContainsFunc(name, odd) || strings.HasPrefix(name, "."):
		return errors.New(`a name cannot start with a dot, or hold / \ : * ? " < > |`)
	case slices.ContainsFunc(content.Paths(), func(p string) bool { return strings.EqualFold(p, file) }):
		return fmt.Errorf("there is already a %s", path.Base(file))
	}
	return nil
}

// MakePrefab moves all of an entity but its position into a new prefab, which it returns.
// If the entity had a prefab, the new one starts as a copy of that.
func (f *File) MakePrefab(files Files, name, id string) (project.Change, error) {
	if f.index(name) < 0 {
		return project.Change{}, f.lacks(name)
	}
	entry, components := f.entry(name), source.NewObject()
	if old := source.TextOf(entry.Get("prefab")); old != "" {
		base, err := Parse(project.PrefabPath(old), files.Bytes(project.PrefabPath(old)))
		if err != nil {
			return project.Change{}, err
		}
		components = patched(components, base.Components(""))
	}
	components = patched(components, entry.Get("components"))
	var kept *source.Value
	if position := components.Get("transform", "position"); position != nil {
		keys := []string{"transform", "position"}
		kept, components = kept.WithPath(keys, position), components.WithPath(keys, nil)
	}
	if len(components.Get("transform").Members()) == 0 {
		components = components.With("transform", nil)
	}
	f.replace(name, entry.With("prefab", source.NewString(id)).With("components", kept))
	return project.Change{Path: project.PrefabPath(id), Data: project.FormatJSON(project.PrefabKind, versioned().With("components", components))}, nil
}
