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

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/types"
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

// replaceEntry replaces an existing entity's entry with any number of entries.
func (f *File) replaceEntry(name string, entries ...*source.Value) {
	if f.isPrefab() {
		f.root = entries[0]
		return
	}
	i := f.index(name)
	f.root = f.root.With("entities", source.NewList(slices.Replace(slices.Clone(f.entries()), i, i+1, entries...)...))
}

func (f *File) noSuchEntity(name string) error {
	return fmt.Errorf("%s has no entity %q", path.Base(f.Path), name)
}

// names is every name in use: the file's, and those of its maps' objects.
func (f *File) names(content *project.Content) map[heap.Handle]bool {
	names := map[heap.Handle]bool{}
	for _, e := range f.entries() {
		names[heap.HandleOf(source.TextOf(e.Get("name")))] = true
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

// UnusedName is name if no entity has it, and otherwise name with the next unused number: "Coin 3".
func (f *File) UnusedName(content *project.Content, name string) string {
	taken, stem, number := f.names(content), name, 1
	if i := strings.LastIndexByte(name, ' '); i > 0 {
		if n, err := strconv.ParseUint(name[i+1:], 10, 30); err == nil {
			stem, number = name[:i], int(n)
		}
	}
	if taken[heap.HandleOf(name+" 1")] { // It joins a numbered series.
		stem, name, number = name, name+" 1", 1
	}
	for taken[heap.HandleOf(name)] {
		number++
		name = stem + " " + strconv.Itoa(number)
	}
	return name
}

// Add appends an entity to a scene, and returns its name, which is made unique. The prefab may be
// "".
func (f *File) Add(content *project.Content, name, prefab string, at geom.Vec2) (string, error) {
	name = f.UnusedName(content, cmp.Or(name, NameFor(prefab), "Entity"))
	entry := source.NewObject().With("name", source.NewString(name))
	if prefab != "" {
		entry = entry.With("prefab", source.NewString(prefab))
	}
	f.root = f.root.With("entities", source.NewList(append(slices.Clone(f.entries()), entry)...))
	return name, f.Move(name, at)
}

// NameFor derives an entity's name from a prefab's id: "Gold coin" from "items/gold_coin".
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
		return "", f.noSuchEntity(name)
	}
	entry, copyName := f.entry(name), f.UnusedName(content, name)
	f.replaceEntry(name, entry, entry.With("name", source.NewString(copyName)))
	return copyName, f.Move(copyName, at)
}

// Delete takes an entity out of a scene.
func (f *File) Delete(name string) error {
	if f.index(name) < 0 {
		return f.noSuchEntity(name)
	}
	f.replaceEntry(name)
	return nil
}

// Rename renames an entity, and updates the cameras, starting vars and overrides in this scene that
// refer to it, including those inherited from a prefab.
func (f *File) Rename(content *project.Content, name, to string) error {
	switch {
	case f.index(name) < 0:
		return f.noSuchEntity(name)
	case to == name:
		return nil
	case strings.TrimSpace(to) == "":
		return errors.New("an entity's name cannot be empty")
	case f.names(content)[heap.HandleOf(to)]:
		return fmt.Errorf("the scene already has an entity named %q", to)
	}
	for _, spec := range f.specs(content) {
		for _, keys := range referencesTo(content, spec, name) {
			if spec.File != f.Path {
				break
			}
			if err := f.Set(content.Names.Text(spec.Name), keys, source.NewString(to)); err != nil {
				return err
			}
		}
	}
	f.replaceEntry(name, f.entry(name).With("name", source.NewString(to)))
	return nil
}

// referencesTo lists the JSON paths of an entity's values that name another entity.
func referencesTo(content *project.Content, spec *project.Spec, name string) (paths [][]string) {
	for _, c := range content.ComponentTypes {
		for _, field := range c.Fields {
			if spec.Components.Contains(c.Name) && field.Names == project.NamesEntity && field.JSON(spec.Components, content.Names).Text == name {
				paths = append(paths, []string{c.Name, field.Name})
			}
		}
	}
	if spec.Setup == nil {
		return paths
	}
	program := spec.Setup.Program
	for _, start := range spec.Setup.Vars {
		if start.Value.Type == types.Entity && start.Value.Text == name {
			paths = append(paths, VarKeys(program.Vars[start.Var].Name))
		}
	}
	for _, node := range spec.Overrides.Members() {
		if n := program.Node(node.Key); n != nil {
			for _, in := range n.In {
				if in.Type == types.Entity && source.TextOf(node.Value.Get(in.Name)) == name {
					paths = append(paths, OverrideKeys(node.Key, in.Name))
				}
			}
		}
	}
	return paths
}
