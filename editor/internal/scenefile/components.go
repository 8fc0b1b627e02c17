package scenefile

import (
	"slices"

	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// Behavior is the name of the component that holds a behavior's path, overrides and starting vars.
const Behavior = "behavior_graph"

// OverrideKeys is the way from an entity's components to its override of a node's param or input.
func OverrideKeys(node, field string) []string { return []string{Behavior, "overrides", node, field} }

// VarKeys is the way from an entity's components to its starting value for a var.
func VarKeys(name string) []string { return []string{Behavior, "vars", name} }

// Components is what the file itself writes for an entity, without what a prefab adds. It may be nil.
func (f *File) Components(name string) *source.Value { return f.entry(name).Get("components") }

// Check says why the game would refuse a value at some keys under "components", or gives nil.
func Check(keys []string, value *source.Value) error {
	return refusal(project.PrefabKind, versioned().WithPath(slices.Concat([]string{"components"}, keys), value))
}

// Set writes a value at some keys under an entity's components, such as "sprite", "layer".
func (f *File) Set(name string, keys []string, value *source.Value) error {
	if err := Check(keys, value); err != nil {
		return err
	}
	return f.change(name, func(components *source.Value) *source.Value { return components.WithPath(keys, value) })
}

// Revert undoes a Set, so that the prefab's value or the default shows through. It drops
// what that leaves empty, though a component only if the entity inherits it anyway.
func (f *File) Revert(name string, keys []string, inherited project.PartSet) error {
	return f.change(name, func(components *source.Value) *source.Value {
		if components.Get(keys...) == nil {
			return components
		}
		components = components.WithPath(keys, nil)
		for n := len(keys) - 1; n > 1 || n == 1 && inherits(inherited, keys[0]); n-- {
			if len(components.Get(keys[:n]...).Members()) == 0 {
				components = components.WithPath(keys[:n], nil)
			}
		}
		return components
	})
}

// Move sets where an entity starts.
func (f *File) Move(name string, to geom.Vec2) error {
	return f.Set(name, []string{"transform", "position"}, source.NewVec2(to))
}

// SetBehavior makes an entity run another behavior. The overrides and starting vars of the old one go.
func (f *File) SetBehavior(name, path string) error {
	return f.Set(name, []string{Behavior}, source.NewObject().With("graph_path", source.NewString(path)))
}

// AddComponent gives an entity a component with its defaults, or gives back one that it inherits.
func (f *File) AddComponent(name, component string, inherited project.PartSet) error {
	switch {
	case inherits(inherited, component):
		return f.Revert(name, []string{component}, inherited)
	case component == "tags":
		return f.Set(name, []string{component}, source.NewList())
	}
	return f.Set(name, []string{component}, source.NewObject())
}

// RemoveComponent takes a component away. One that the entity inherits is written as null.
func (f *File) RemoveComponent(name, component string, inherited project.PartSet) error {
	if inherits(inherited, component) {
		return f.Set(name, []string{component}, source.NewNull())
	}
	return f.Revert(name, []string{component}, inherited)
}

func inherits(inherited project.PartSet, component string) bool {
	return slices.ContainsFunc(project.Components(), func(c project.Component) bool {
		return c.Name == component && inherited&c.Bit != 0
	})
}

func (f *File) change(name string, edit func(components *source.Value) *source.Value) error {
	entry := f.entry(name)
	if entry == nil {
		return f.lacks(name)
	}
	components := edit(entry.Get("components"))
	if len(components.Members()) == 0 && !f.isPrefab() {
		components = nil
	}
	f.replace(name, entry.With("components", components))
	return nil
}

// patched is a prefab's components with an entity's own over them, as the game reads the two.
func patched(base, own *source.Value) *source.Value {
	for _, c := range own.Members() {
		under := base.Get(c.Key)
		switch path := c.Value.Get("graph_path"); {
		case c.Value.Is(source.Null):
			base = base.With(c.Key, nil)
			continue
		case c.Key == Behavior && path != nil && !path.Equal(under.Get("graph_path")):
			under = nil
		case c.Key == "collider" && c.Value.Get("size") != nil:
			under = under.With("radius", nil)
		}
		levels := 2
		if c.Key == Behavior {
			levels = 3
		}
		base = base.With(c.Key, merged(under, c.Value, levels))
	}
	return base
}

func merged(base, patch *source.Value, levels int) *source.Value {
	if levels == 0 || !base.Is(source.Object) || !patch.Is(source.Object) {
		return patch
	}
	for _, f := range patch.Fields {
		base = base.With(f.Key, merged(base.Get(f.Key), f.Value, levels-1))
	}
	return base
}
