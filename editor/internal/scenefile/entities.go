package scenefile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// names is every name in use: the file's, and those that its prefabs and maps bring.
func (f *File) names(content *project.Content) map[heap.Handle]bool {
	names := map[heap.Handle]bool{}
	var add func(a address, entry *source.Value)
	add = func(a address, entry *source.Value) {
		names[heap.HandleOf(f.nameAt(a))] = true
		for _, child := range itemsOf(entry.Get(f.listKey(len(a)))) {
			add(a.child(nameOf(child)), child)
		}
	}
	add(nil, f.root)
	for _, spec := range f.specs(content) {
		names[spec.Name] = true
	}
	return names
}

func (f *File) specs(content *project.Content) []*project.Spec {
	id := project.IDOf(f.Path)
	if prefab := content.Prefab(heap.HandleOf(id)); prefab != nil && f.isPrefab() {
		return content.Subtree(prefab)
	}
	if scene := content.Scene(id); scene != nil && !f.isPrefab() {
		return scene.Entities
	}
	return nil
}

// unusedShortName is name if no child of the parent has it, and otherwise name with the next unused number: "Coin 3".
func (f *File) unusedShortName(content *project.Content, parent address, name string) string {
	names, stem, number := f.names(content), name, 1
	taken := func(name string) bool { return names[heap.HandleOf(f.nameAt(parent.child(name)))] }
	if i := strings.LastIndexByte(name, ' '); i > 0 {
		if n, err := strconv.ParseUint(name[i+1:], 10, 30); err == nil {
			stem, number = name[:i], int(n)
		}
	}
	if taken(name + " 1") { // It joins a numbered series.
		stem, name, number = name, name+" 1", 1
	}
	for taken(name) {
		number++
		name = stem + " " + strconv.Itoa(number)
	}
	return name
}

// Add appends an entity to a scene, and returns its name, which is made unique. The prefab may be
// "".
func (f *File) Add(content *project.Content, name, prefab string, at geom.Vec2) (string, error) {
	return f.Place(content, Starter{Name: cmp.Or(name, FromPrefab(prefab).Name), Prefab: prefab}, at)
}

// Place is Add for any starter. A part of the interface goes on the screen, unless the file is a prefab.
func (f *File) Place(content *project.Content, from Starter, at geom.Vec2) (string, error) {
	if f.isPrefab() {
		name, err := f.AddChild(content, project.IDOf(f.Path), from)
		if err != nil || from.Interface || at == (geom.Vec2{}) {
			return name, err
		}
		return name, f.Move(name, at)
	}
	if from.Interface {
		from.Components = from.Components.WithPath([]string{"box", "fixed"}, source.NewBool(true))
	}
	name := f.addEntry(content, nil, from)
	return name, f.Move(name, at)
}

// AddChild gives an entity a last child, at its own position, and returns the child's name.
func (f *File) AddChild(content *project.Content, parent string, from Starter) (string, error) {
	a, err := f.find(parent)
	if err != nil {
		return "", err
	}
	child := cmp.Or(content.Prefab(heap.HandleOf(from.Prefab)), &project.Spec{Blueprint: &project.Blueprint{}})
	if f.isPrefab() && child.Prefab != "" && slices.ContainsFunc(content.Subtree(child), func(s *project.Spec) bool { return s.Prefab == project.IDOf(f.Path) }) {
		return "", errors.New("a prefab cannot contain itself")
	}
	if err := CheckParent(child, f.spec(content, parent)); err != nil {
		return "", err
	}
	name := f.addEntry(content, a, from)
	if child.Transform.Position == (geom.Vec2{}) {
		return name, nil
	}
	return name, f.Move(name, geom.Vec2{})
}

func (f *File) addEntry(content *project.Content, parent address, from Starter) string {
	name := f.unusedShortName(content, parent, from.Name)
	entry := newEntry(name).With("components", from.Components)
	if from.Prefab != "" {
		entry = entry.With("prefab", source.NewString(from.Prefab))
	}
	f.insert(parent, entry, "")
	return f.nameAt(parent.child(name))
}

// nameFor derives an entity's name from a prefab's id: "Gold coin" from "items/gold_coin".
func nameFor(prefab string) string {
	name := []rune(strings.ReplaceAll(prefab[strings.LastIndexByte(prefab, '/')+1:], "_", " "))
	if len(name) > 0 {
		name[0] = unicode.ToUpper(name[0])
	}
	return string(name)
}

// Duplicate puts a copy of an entity and its descendants after it, and returns the copy's name.
func (f *File) Duplicate(content *project.Content, name string) (string, error) {
	a, err := f.findBelowRoot(name)
	if err != nil {
		return "", err
	}
	short := f.unusedShortName(content, a.parent(), a.shortName())
	f.insert(a.parent(), f.wholeEntry(a).With("name", source.NewString(short)), f.nextSibling(a))
	return f.nameAt(a.parent().child(short)), nil
}

// Delete takes an entity and its descendants out of the file. A prefab's child is marked as removed.
func (f *File) Delete(name string) error {
	a, err := f.findBelowRoot(name)
	if err == nil {
		f.delete(a)
	}
	return err
}

func (f *File) delete(a address) {
	if f.fromPrefab(a) {
		f.editEntry(a, func(*source.Value) *source.Value {
			return newEntry(a.shortName()).With("removed", source.NewBool(true))
		})
		return
	}
	f.removeEntry(a)
	f.dropEmptyPatches(a.parent())
}

// Rename gives an entity another short name, and updates what refers to it in this file.
func (f *File) Rename(content *project.Content, name, to string) error {
	a, err := f.findBelowRoot(name)
	if err != nil {
		return err
	}
	renamed := a.parent().child(to)
	switch {
	case to == a.shortName():
		return nil
	case strings.TrimSpace(to) == "":
		return errors.New("an entity's name cannot be empty")
	case f.nameAt(renamed) != to && strings.Contains(to, "/"):
		return errors.New("a child's name cannot have a slash, which separates it from its parent's")
	case f.names(content)[heap.HandleOf(f.nameAt(renamed))]:
		return fmt.Errorf("the scene already has an entity named %q", f.nameAt(renamed))
	}
	return f.moveEntry(content, a, renamed, f.nextSibling(a))
}
