package scenefile

import (
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// MakePrefab moves all of an entity but its position into a new prefab, which it returns.
// If the entity had a prefab, the new one starts as a copy of that.
func (f *File) MakePrefab(files Files, name, id string) (project.Change, error) {
	if f.index(name) < 0 {
		return project.Change{}, f.noSuchEntity(name)
	}
	entry, components := f.entry(name), source.NewObject()
	if old := source.TextOf(entry.Get("prefab")); old != "" {
		base, err := Parse(project.PrefabPath(old), files.Bytes(project.PrefabPath(old)))
		if err != nil {
			return project.Change{}, err
		}
		components = mergeComponents(components, base.Components(""))
	}
	components = mergeComponents(components, entry.Get("components"))
	var kept *source.Value
	if position := components.Get("transform", "position"); position != nil {
		keys := []string{"transform", "position"}
		kept, components = kept.WithPath(keys, position), components.WithPath(keys, nil)
	}
	if len(components.Get("transform").Members()) == 0 {
		components = components.With("transform", nil)
	}
	f.replaceEntry(name, entry.With("prefab", source.NewString(id)).With("components", kept))
	return project.Change{Path: project.PrefabPath(id), Data: project.FormatJSON(project.PrefabKind, emptyFile().With("components", components))}, nil
}

// mergeComponents overlays an entity's components on its prefab's, by the rules with which the game
// loads them.
func mergeComponents(base, own *source.Value) *source.Value {
	for _, c := range own.Members() {
		inherited := base.Get(c.Key)
		switch path := c.Value.Get("graph_path"); {
		case c.Value.Is(source.Null):
			base = base.With(c.Key, nil)
			continue
		case c.Key == Behavior && path != nil && !path.Equal(inherited.Get("graph_path")):
			inherited = nil
		case c.Key == "collider" && c.Value.Get("size") != nil:
			inherited = inherited.With("radius", nil)
		}
		levels := 2
		if c.Key == Behavior {
			levels = 3
		}
		base = base.With(c.Key, mergeObjects(inherited, c.Value, levels))
	}
	return base
}

// mergeObjects overlays patch on base, key by key for some levels of nesting.
func mergeObjects(base, patch *source.Value, levels int) *source.Value {
	if levels == 0 || !base.Is(source.Object) || !patch.Is(source.Object) {
		return patch
	}
	for _, f := range patch.Fields {
		base = base.With(f.Key, mergeObjects(base.Get(f.Key), f.Value, levels-1))
	}
	return base
}
