package scenefile

import (
	"errors"
	"slices"

	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// Behavior is the name of the component that holds a behavior's path, overrides and starting vars.
const Behavior = "behavior_graph"

// OverrideKeys is the JSON path, under an entity's "components", of its override of a node's param
// or input.
func OverrideKeys(node, field string) []string { return []string{Behavior, "overrides", node, field} }

// VarKeys is the JSON path, under an entity's "components", of its starting value for a var.
func VarKeys(name string) []string { return []string{Behavior, "vars", name} }

// Components is what the file itself writes for an entity, without what a prefab adds. It may be nil.
func (f *File) Components(name string) *source.Value {
	a, err := f.find(name)
	if err != nil {
		return nil
	}
	return f.entryAt(a).Get("components")
}

// Check says why the game would reject a value at a JSON path under "components", or returns nil.
func Check(keys []string, value *source.Value) error {
	return validate(project.PrefabKind, emptyFile().WithPath(slices.Concat([]string{"components"}, keys), value))
}

// Set writes a value at some keys under an entity's components, such as "sprite", "layer".
func (f *File) Set(name string, keys []string, value *source.Value) error {
	// Several entities are often given the same value, and checking it takes far longer than writing it.
	if written := source.NewObject().WithPath(keys, value); !written.Equal(f.checked) {
		if err := Check(keys, value); err != nil {
			return err
		}
		f.checked = written
	}
	return f.editComponents(name, func(components *source.Value) *source.Value { return components.WithPath(keys, value) })
}

// Revert removes a value, so that the prefab's or the default applies again. It also removes the
// objects that this leaves empty, but a whole component only if the entity inherits it.
func (f *File) Revert(name string, keys []string, inherited component.Set) error {
	return f.editComponents(name, func(components *source.Value) *source.Value {
		if components.Get(keys...) == nil {
			return components
		}
		components = components.WithPath(keys, nil)
		for n := len(keys) - 1; n > 1 || n == 1 && inherited.Contains(keys[0]); n-- {
			if len(components.Get(keys[:n]...).Members()) == 0 {
				components = components.WithPath(keys[:n], nil)
			}
		}
		return components
	})
}

// Move sets where an entity starts.
func (f *File) Move(name string, to geom.Vec2) error {
	return f.SetPoint(name, []string{"transform", "position"}, to)
}

// SetPoint is Set for a field that takes any point. It skips the loader's check, so that a drag can move many entities at once.
func (f *File) SetPoint(name string, keys []string, to geom.Vec2) error {
	if !to.Finite() {
		return errors.New("that is too far away")
	}
	return f.editComponents(name, func(components *source.Value) *source.Value { return components.WithPath(keys, source.NewVec2(to)) })
}

// SetBehavior makes an entity run another behavior, and drops its overrides and starting vars.
func (f *File) SetBehavior(name, path string) error {
	return f.Set(name, []string{Behavior}, source.NewObject().With("graph_path", source.NewString(path)))
}

// AddComponent gives an entity a component with its defaults, or restores an inherited one that it
// had removed.
func (f *File) AddComponent(name, componentName string, inherited component.Set) error {
	switch {
	case inherited.Contains(componentName):
		return f.Revert(name, []string{componentName}, inherited)
	case componentName == "tags":
		return f.Set(name, []string{componentName}, source.NewList())
	}
	return f.Set(name, []string{componentName}, source.NewObject())
}

// RemoveComponent takes a component away. One that the entity inherits is written as null.
func (f *File) RemoveComponent(name, componentName string, inherited component.Set) error {
	if inherited.Contains(componentName) {
		return f.Set(name, []string{componentName}, source.NewNull())
	}
	return f.Revert(name, []string{componentName}, inherited)
}

func (f *File) editComponents(name string, edit func(components *source.Value) *source.Value) error {
	a, err := f.find(name)
	if err != nil {
		return err
	}
	f.editEntry(a, func(entry *source.Value) *source.Value {
		components := edit(entry.Get("components"))
		if len(components.Members()) == 0 && len(a) > 0 {
			components = nil
		}
		return entry.With("components", components)
	})
	f.dropEmptyPatches(a)
	return nil
}
