package scenefile

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// CheckParent says why an entity or a prefab cannot be a child of another entity, or returns nil. A nil parent is the scene.
func CheckParent(spec, parent *project.Spec) error {
	if parent == nil {
		return nil
	}
	depth := spec.Height()
	for ancestor := parent; ancestor != nil; ancestor = ancestor.Parent {
		depth++
		if ancestor == spec {
			return errors.New("an entity cannot be inside itself")
		}
	}
	switch {
	case component.Has[world.Body](spec.Components):
		return errors.New("it has a body, which a child cannot have; use Attach to carry it during play")
	case depth > project.MaxDepth:
		return fmt.Errorf("children cannot be nested more than %d levels deep", project.MaxDepth)
	}
	return nil
}

// Reparent makes an entity of a scene the child of another, or with "" of none,
// and returns its new name. It starts at the same place in the world. It goes
// before the new sibling with the given short name, or else last.
func (f *File) Reparent(content *project.Content, name, parent, before string) (string, error) {
	from, err := f.findBelowRoot(name)
	if err != nil {
		return "", err
	}
	to, err := f.findParent(parent)
	if err != nil {
		return "", err
	}
	if slices.Equal(from.parent(), to) {
		return name, f.reorder(from, before)
	}
	spec, parentSpec := f.spec(content, name), f.spec(content, parent)
	if spec == nil || parentSpec == nil && parent != "" {
		return "", errors.New("the scene has errors; fix them first")
	}
	if err := CheckParent(spec, parentSpec); err != nil {
		return "", err
	}
	moved := to.child(f.unusedShortName(content, to, from.shortName()))
	if err := f.moveEntry(content, from, moved, f.firstOwnChild(to, before)); err != nil {
		return "", err
	}
	space := project.WorldSpace()
	if parentSpec != nil {
		space = parentSpec.Space()
	}
	return f.nameAt(moved), f.setTransform(f.nameAt(moved), spec.Transform, space.FromWorld(spec.Start(), spec.Transform))
}

func (f *File) reorder(a address, before string) error {
	if f.fromPrefab(a) {
		return errors.New("a prefab's children keep the order that they have in the prefab")
	}
	before = f.firstOwnChild(a.parent(), before)
	if before != a.shortName() {
		entry := f.entryAt(a)
		f.removeEntry(a)
		f.insert(a.parent(), entry, before)
	}
	return nil
}

// firstOwnChild returns name, unless that is a child from a prefab. Those come
// first whatever the file's order, so the nearest place is before the first other child.
func (f *File) firstOwnChild(parent address, name string) string {
	inherited := f.inheritedChildren(parent)
	if indexOf(inherited, name) < 0 {
		return name
	}
	for _, e := range itemsOf(f.entryAt(parent).Get("children")) {
		if indexOf(inherited, nameOf(e)) < 0 {
			return nameOf(e)
		}
	}
	return ""
}

// moveEntry gives an entity another address. A prefab's child is removed, and replaced by a copy that is the file's own.
func (f *File) moveEntry(content *project.Content, from, to address, before string) error {
	if err := f.renameReferences(content, f.nameAt(from), f.nameAt(to)); err != nil {
		return err
	}
	entry := f.wholeEntry(from).With("name", source.NewString(to.shortName()))
	f.delete(from)
	f.insert(to.parent(), entry, before)
	return nil
}

// setTransform writes the parts of an entity's transform that differ from what they were.
func (f *File) setTransform(name string, old, t project.Transform) error {
	round := func(x float64) float64 { return math.Round(x*1e6)/1e6 + 0 } // adding zero turns -0 into 0
	fields := func(t project.Transform) []source.Field {
		return []source.Field{
			{Key: "position", Value: source.NewVec2(geom.V(round(t.Position.X), round(t.Position.Y)))},
			{Key: "rotation", Value: source.NewNumber(round(t.Rotation))},
			{Key: "scale", Value: source.NewVec2(geom.V(round(t.Scale.X), round(t.Scale.Y)))},
		}
	}
	for i, field := range fields(t) {
		if field.Value.Equal(fields(old)[i].Value) {
			continue
		}
		if err := f.Set(name, []string{"transform", field.Key}, field.Value); err != nil {
			return err
		}
	}
	return nil
}

// spec returns the spec of one of the file's entities, or nil.
func (f *File) spec(content *project.Content, name string) *project.Spec {
	specs, handle := f.specs(content), heap.HandleOf(name)
	if i := slices.IndexFunc(specs, func(s *project.Spec) bool { return s.Name == handle }); i >= 0 {
		return specs[i]
	}
	return nil
}
