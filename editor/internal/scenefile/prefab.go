package scenefile

import (
	"fmt"
	"slices"

	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// MakePrefab moves all of an entity but its position into a new prefab, which it returns.
// If the entity had a prefab, the new one starts as a copy of that.
func (f *File) MakePrefab(files Files, name, id string) (project.Change, error) {
	f.files = files
	a, err := f.findBelowRoot(name)
	if err != nil {
		return project.Change{}, err
	}
	return f.moveToPrefab(a, f.wholeEntry(a), id)
}

// ApplyToPrefab moves what the file writes about an entity and its descendants, except
// its position, into the prefab that its entry names. It returns that prefab's new text.
func (f *File) ApplyToPrefab(name string) (project.Change, error) {
	a, err := f.findBelowRoot(name)
	if err != nil {
		return project.Change{}, err
	}
	entry := f.entryAt(a)
	if prefabOf(entry) == "" || f.fromPrefab(a) {
		return project.Change{}, fmt.Errorf("%q is part of its parent's prefab; apply the parent's changes", name)
	}
	return f.moveToPrefab(a, entry, prefabOf(entry))
}

func (f *File) moveToPrefab(a address, entry *source.Value, id string) (project.Change, error) {
	prefab := emptyFile()
	if old := prefabOf(entry); old != "" {
		base, err := Load(f.files, project.PrefabPath(old))
		if err != nil {
			return project.Change{}, err
		}
		prefab = base.root
	}
	keys := []string{"transform", "position"}
	own, position := entry.Get("components"), entry.Get("components").Get(keys...)
	if position != nil {
		own = own.WithPath(keys, nil)
	}
	if len(own.Get("transform").Members()) == 0 {
		own = own.With("transform", nil)
	}
	components := withoutNulls(mergeComponents(mergeComponents(source.NewObject(), prefab.Get("components")), own))
	children := slices.DeleteFunc(mergeChildren(prefab, entry), isRemoved)
	prefab = withChildren(prefab.With("components", components), children)

	placed := newEntry(a.shortName()).With("prefab", source.NewString(id))
	if position != nil {
		placed = placed.WithPath([]string{"components", "transform", "position"}, position)
	}
	f.editEntry(a, func(*source.Value) *source.Value { return placed })
	return project.Change{Path: project.PrefabPath(id), Data: project.FormatJSON(project.PrefabKind, prefab)}, nil
}

func withoutNulls(object *source.Value) *source.Value {
	return source.NewObject(slices.DeleteFunc(slices.Clone(object.Members()), func(f source.Field) bool { return f.Value.Is(source.Null) })...)
}

func withChildren(entry *source.Value, children []*source.Value) *source.Value {
	if len(children) == 0 {
		return entry.With("children", nil)
	}
	return entry.With("children", source.NewList(children...))
}

// mergeEntries overlays an entry on that of the prefab's child that it patches. Either may be nil.
// Nulls and removed children stay, since they may apply to a prefab that the base names.
func mergeEntries(base, own *source.Value) *source.Value {
	switch {
	case own == nil:
		return base
	case base == nil || isRemoved(own) || isRemoved(base) || prefabOf(own) != "" && prefabOf(own) != prefabOf(base):
		return own
	}
	return withChildren(base.With("components", mergeComponents(base.Get("components"), own.Get("components"))), mergeChildren(base, own))
}

// mergeChildren returns the entries of one entry's children, patched by another's, and then the other's own.
func mergeChildren(base, own *source.Value) []*source.Value {
	children := slices.Clone(itemsOf(base.Get("children")))
	for _, child := range itemsOf(own.Get("children")) {
		if i := indexOf(children, nameOf(child)); i >= 0 {
			children[i] = mergeEntries(children[i], child)
		} else {
			children = append(children, child)
		}
	}
	return children
}

// mergeComponents overlays an entity's components on its prefab's, by the rules with which the game
// loads them.
func mergeComponents(base, own *source.Value) *source.Value {
	for _, c := range own.Members() {
		inherited := base.Get(c.Key)
		switch path := c.Value.Get("graph_path"); {
		case c.Value.Is(source.Null):
			base = base.With(c.Key, c.Value)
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
