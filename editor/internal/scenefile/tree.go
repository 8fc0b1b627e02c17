package scenefile

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// An address is the short names that lead from a file's root to an entity.
// The empty address is the root: a scene's outer object, or a prefab's own entity.
type address []string

func (a address) parent() address           { return a[:len(a)-1] }
func (a address) shortName() string         { return a[len(a)-1] }
func (a address) child(name string) address { return append(slices.Clip(a), name) }

func (f *File) isPrefab() bool { return project.KindOf(f.Path) == project.PrefabKind }

// nameAt returns the full name of the entity at an address.
func (f *File) nameAt(a address) string {
	if f.isPrefab() {
		a = slices.Concat(address{project.IDOf(f.Path)}, a)
	}
	return strings.Join(a, "/")
}

// listKey returns the key of the list of children in an entry at some depth.
func (f *File) listKey(depth int) string {
	if depth == 0 && !f.isPrefab() {
		return "entities"
	}
	return "children"
}

func itemsOf(list *source.Value) []*source.Value {
	if list == nil {
		return nil
	}
	return list.Items
}

func nameOf(entry *source.Value) string   { return source.TextOf(entry.Get("name")) }
func prefabOf(entry *source.Value) string { return source.TextOf(entry.Get("prefab")) }

func indexOf(entries []*source.Value, name string) int {
	return slices.IndexFunc(entries, func(e *source.Value) bool { return nameOf(e) == name })
}

func newEntry(name string) *source.Value {
	return source.NewObject().With("name", source.NewString(name))
}

// find returns the address of an entity that the file writes, or that comes from a prefab that it names.
func (f *File) find(name string) (address, error) {
	rest, isChild := strings.CutPrefix(name, project.IDOf(f.Path)+"/")
	switch {
	case !f.isPrefab():
		rest = name
	case !isChild:
		return nil, nil
	}
	if a := f.search(nil, rest); a != nil {
		return a, nil
	}
	return nil, fmt.Errorf("%s has no entity %q", path.Base(f.Path), name)
}

// search finds a path below a parent. It cannot split the path at its slashes, since a short name may contain one.
func (f *File) search(parent address, name string) address {
	written := itemsOf(f.entryAt(parent).Get(f.listKey(len(parent))))
	if found := f.searchAmong(parent, written, name); found != nil {
		return found
	}
	unpatched := slices.DeleteFunc(f.inheritedChildren(parent), func(e *source.Value) bool { return indexOf(written, nameOf(e)) >= 0 })
	return f.searchAmong(parent, unpatched, name)
}

func (f *File) searchAmong(parent address, entries []*source.Value, name string) address {
	if indexOf(entries, name) >= 0 {
		return parent.child(name)
	}
	for _, e := range entries {
		rest, ok := strings.CutPrefix(name, nameOf(e)+"/")
		if !ok {
			continue
		}
		if found := f.search(parent.child(nameOf(e)), rest); found != nil {
			return found
		}
	}
	return nil
}

// findBelowRoot is find for an edit that a prefab's own entity cannot have.
func (f *File) findBelowRoot(name string) (address, error) {
	a, err := f.find(name)
	if err == nil && len(a) == 0 {
		err = fmt.Errorf("%q is the prefab itself", name)
	}
	return a, err
}

// findParent is find, except that "" is the root.
func (f *File) findParent(name string) (address, error) {
	if name == "" {
		return nil, nil
	}
	return f.find(name)
}

// entryAt returns the object that the file writes for an entity, or nil.
func (f *File) entryAt(a address) *source.Value {
	entry := f.root
	for depth, name := range a {
		entries := itemsOf(entry.Get(f.listKey(depth)))
		i := indexOf(entries, name)
		if i < 0 {
			return nil
		}
		entry = entries[i]
	}
	return entry
}

// editEntry replaces an entity's entry. A prefab's child that has none gets one first, and so do its ancestors.
func (f *File) editEntry(a address, edit func(entry *source.Value) *source.Value) {
	if len(a) == 0 {
		f.root = edit(f.root)
		return
	}
	f.editChildren(a.parent(), func(entries []*source.Value) []*source.Value {
		i := indexOf(entries, a.shortName())
		if i < 0 {
			i, entries = len(entries), append(entries, newEntry(a.shortName()))
		}
		entries[i] = edit(entries[i])
		return entries
	})
}

// editChildren replaces the entries of an entity's children. Edit may change the slice that it is given.
func (f *File) editChildren(parent address, edit func(entries []*source.Value) []*source.Value) {
	key := f.listKey(len(parent))
	f.editEntry(parent, func(entry *source.Value) *source.Value {
		entries := edit(slices.Clone(itemsOf(entry.Get(key))))
		if len(entries) == 0 && key == "children" {
			return entry.With(key, nil)
		}
		return entry.With(key, source.NewList(entries...))
	})
}

// insert adds an entry to a parent's children: before the sibling with a name, or else last.
func (f *File) insert(parent address, entry *source.Value, before string) {
	f.editChildren(parent, func(entries []*source.Value) []*source.Value {
		if i := indexOf(entries, before); i >= 0 {
			return slices.Insert(entries, i, entry)
		}
		return append(entries, entry)
	})
}

// nextSibling returns the short name of the entry after an entity's, or "".
func (f *File) nextSibling(a address) string {
	entries := itemsOf(f.entryAt(a.parent()).Get(f.listKey(len(a) - 1)))
	if i := indexOf(entries, a.shortName()); i >= 0 && i+1 < len(entries) {
		return nameOf(entries[i+1])
	}
	return ""
}

func (f *File) removeEntry(a address) {
	f.editChildren(a.parent(), func(entries []*source.Value) []*source.Value {
		return slices.DeleteFunc(entries, func(e *source.Value) bool { return nameOf(e) == a.shortName() })
	})
}

// dropEmptyPatches removes the entries at and above an entity's that only name a prefab's child.
func (f *File) dropEmptyPatches(a address) {
	for ; len(a) > 0 && len(f.entryAt(a).Members()) == 1 && f.fromPrefab(a); a = a.parent() {
		f.removeEntry(a)
	}
}

// fromPrefab reports whether an entity would be there without its entry, as the child of an ancestor's prefab.
func (f *File) fromPrefab(a address) bool {
	return len(a) > 0 && indexOf(f.inheritedChildren(a.parent()), a.shortName()) >= 0
}

// inheritedChildren returns the entries of the children that an entity has before the file patches them.
func (f *File) inheritedChildren(a address) []*source.Value {
	if len(a) == 0 {
		return nil
	}
	inherited := f.inheritedEntry(a)
	prefab := prefabOf(mergeEntries(inherited, f.entryAt(a)))
	if prefab != prefabOf(inherited) {
		inherited = nil
	}
	return slices.DeleteFunc(mergeChildren(f.prefabRoot(prefab), inherited), isRemoved)
}

// inheritedEntry returns the prefab's child that an entity patches, or nil.
func (f *File) inheritedEntry(a address) *source.Value {
	entries := f.inheritedChildren(a.parent())
	if i := indexOf(entries, a.shortName()); i >= 0 {
		return entries[i]
	}
	return nil
}

// wholeEntry returns an entry that makes the same entity under any parent.
func (f *File) wholeEntry(a address) *source.Value {
	return mergeEntries(f.inheritedEntry(a), f.entryAt(a))
}

// prefabRoot returns what a prefab's file holds, or nil if that cannot be read.
func (f *File) prefabRoot(id string) *source.Value {
	if id == "" || f.files == nil {
		return nil
	}
	prefab, err := Parse(project.PrefabPath(id), f.files.Bytes(project.PrefabPath(id)))
	if err != nil {
		return nil
	}
	return prefab.root
}

func isRemoved(entry *source.Value) bool {
	removed := entry.Get("removed")
	return removed != nil && removed.Bool
}
