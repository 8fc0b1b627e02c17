package project

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/component"
	"pinwheel/internal/source"
)

// The limits on children.
const (
	MaxDepth          = 32     // levels of children below an entity
	maxPrefabEntities = 10_000 // in one prefab, with all that its nested prefabs bring
	maxChildName      = 1000   // bytes in a child's full name
)

// An entityTree is an entity merged with its prefab, with its children merged in
// the same way. Trees share the subtrees that they do not patch, so the size of
// nested prefabs is known before any memory is spent on copies.
type entityTree struct {
	name, prefab         string
	file                 string // in which the entity was last patched
	at                   source.Pos
	blueprint, inherited *Blueprint
	children             []*entityTree
	patches              bool // it takes the place of a prefab's child
	size                 int  // the entities in the tree, or some number over MaxEntities
}

// A merger merges the entities of one file with their prefabs.
type merger struct {
	*linker
	reader       *reader // its problems are dropped, since they were reported when the file was read
	problems     source.Problems
	dependencies dependencies
	usedPrefabs  map[*mergedPrefab]bool

	specs []Spec // parents first
	names map[heap.Handle]bool
}

func (l *linker) newMerger(f *File, entities int) *merger {
	return &merger{
		linker: l, reader: l.newReader(f.Path), dependencies: dependencies{f.Path: f}, usedPrefabs: map[*mergedPrefab]bool{},
		specs: make([]Spec, 0, entities), names: make(map[heap.Handle]bool, entities),
	}
}

func (m *merger) errorf(at source.Pos, format string, args ...any) {
	const maxProblems = 100 // a mistake in a prefab is met once for each copy
	if len(m.problems) < maxProblems {
		m.problems = append(m.problems, source.Problem{File: m.reader.File, Pos: at, Text: fmt.Sprintf(format, args...)})
	}
}

// merge applies what a file writes about an entity to the child that it patches,
// which may be nil. An entity that names another prefab replaces that child.
func (m *merger) merge(e *writtenEntity, base *entityTree) entityTree {
	t := entityTree{name: e.name, prefab: e.prefab, file: m.reader.File, at: e.at, blueprint: e.blueprint}
	if base != nil && (e.prefab == "" || e.prefab == base.prefab) {
		t.prefab = base.prefab
	} else {
		base = m.usePrefab(e.prefab, e.at)
	}
	var components component.Set
	if base != nil {
		t.inherited, t.children, components = base.blueprint, base.children, base.blueprint.Components
	}
	if base != nil || t.blueprint == nil {
		t.blueprint = NewBlueprint(m.reader.Components(e.components, components))
	}
	t.children, t.size = m.mergeChildren(e.children, t.children), 1
	for _, child := range t.children {
		t.size = min(t.size+child.size, MaxEntities+1)
	}
	return t
}

// mergeChildren returns the inherited children, patched, and then the new ones.
func (m *merger) mergeChildren(written []writtenEntity, inherited []*entityTree) []*entityTree {
	if len(written) == 0 {
		return inherited
	}
	children := slices.Clone(inherited)
	for i := range written {
		e := &written[i]
		index := slices.IndexFunc(inherited, func(t *entityTree) bool { return t.name == e.name })
		if index < 0 {
			index, children = len(children), append(children, nil)
		}
		if e.removed {
			children[index] = nil
			continue
		}
		child := m.merge(e, children[index])
		child.patches = index < len(inherited)
		if child.blueprint.Components.Contains("body") {
			m.errorf(e.at, `the child %q has a body, but its parent decides where it is; write "body": null to take a prefab's away`, e.name)
		}
		children[index] = &child
	}
	return slices.DeleteFunc(children, func(t *entityTree) bool { return t == nil })
}

// usePrefab returns a prefab's tree, and makes the file depend on all that went
// into it. It returns nil if there is no such prefab, or if it contains itself.
func (m *merger) usePrefab(id string, at source.Pos) *entityTree {
	if id == "" {
		return nil
	}
	id = m.storedPrefabID(id)
	if first := slices.Index(m.merging, id); first >= 0 {
		m.errorf(at, "the prefab %q contains itself: %s contains %s", id, strings.Join(m.merging[first:], " contains "), id)
		m.dependencies[m.prefabFiles[id].Path] = m.prefabFiles[id]
		return nil
	}
	p := m.mergePrefab(id)
	if p == nil {
		return nil
	}
	if !m.usedPrefabs[p] {
		m.usedPrefabs[p] = true
		maps.Copy(m.dependencies, p.dependencies)
	}
	return &p.tree
}

// addTree adds the specs of an entity that has no parent, and of its descendants.
func (m *merger) addTree(t *entityTree, file string) {
	m.addSpecs(t, Spec{File: file, Pos: t.at}, t.name, 0)
}

// addSpecs adds a spec for each entity of a tree. A child that the file does
// not mention gets the position of the nearest ancestor that it does.
func (m *merger) addSpecs(t *entityTree, parent Spec, name string, depth int) {
	spec := Spec{Blueprint: t.blueprint, Inherited: t.inherited, Prefab: t.prefab, File: parent.File, Pos: parent.Pos}
	spec.FromPrefab = t.patches || t.file != spec.File
	if t.file == spec.File {
		spec.Pos = t.at
	}
	switch {
	case depth > MaxDepth:
		m.errorf(spec.Pos, "%q is nested deeper than the limit of %d levels of children", name, MaxDepth)
		return
	case depth > 0 && len(name) > maxChildName:
		m.errorf(spec.Pos, "the name %.60q... is over the limit of 1,000 bytes, with those of its parents", name)
		return
	}
	spec.Name = m.Names.Intern(name)
	spec.ShortName = spec.Name
	if depth > 0 {
		spec.ShortName = m.Names.Intern(t.name)
	}
	if m.names[spec.Name] {
		m.errorf(spec.Pos, "the name %q is already taken: a child's name is its parent's, a slash, and its own", name)
		return
	}
	m.names[spec.Name] = true
	index := len(m.specs)
	m.specs = append(m.specs, spec)
	for _, child := range t.children {
		m.addSpecs(child, spec, name+"/"+child.name, depth+1)
	}
	m.specs[index].descendants = int32(len(m.specs) - index - 1)
}

// adoptSpecs adds copies of merged specs to the content, and links parents and children.
func (l *linker) adoptSpecs(merged []Spec) []*Spec {
	specs, first := slices.Clone(merged), len(l.Specs)
	l.Specs = slices.Grow(l.Specs, len(specs))
	for i := range specs {
		spec := &specs[i]
		spec.Index = int32(len(l.Specs))
		l.Specs = append(l.Specs, spec)
		for k := i + 1; k <= i+int(spec.descendants); k += 1 + int(specs[k].descendants) {
			spec.Children, specs[k].Parent = append(spec.Children, &specs[k]), spec
		}
	}
	return slices.Clip(l.Specs[first:])
}

// Subtree lists a spec and its descendants, with each parent before its children.
func (c *Content) Subtree(s *Spec) []*Spec { return c.Specs[s.Index:][:1+s.descendants] }

// Root returns the ancestor that has no parent, which may be the spec itself.
func (s *Spec) Root() *Spec {
	for s.Parent != nil {
		s = s.Parent
	}
	return s
}

// Height counts the levels of children below a spec.
func (s *Spec) Height() (levels int) {
	for _, child := range s.Children {
		levels = max(levels, 1+child.Height())
	}
	return levels
}

// Child returns the child with a short name, or nil.
func (s *Spec) Child(shortName heap.Handle) *Spec {
	for _, child := range s.Children {
		if child.ShortName == shortName {
			return child
		}
	}
	return nil
}

// namesRelative reports whether a name is the path from an entity, or from one of its ancestors, to one of a scene's names.
func (l *linker) namesRelative(from *Spec, name string, scene map[heap.Handle]bool) bool {
	for ; from != nil; from = from.Parent {
		if scene[heap.HandleOf(l.Names.Text(from.Name)+"/"+name)] {
			return true
		}
	}
	return false
}

// relativeNames returns every path from an entity to one of its descendants.
func (c *Content) relativeNames() map[string]bool {
	paths := map[string]bool{}
	for _, spec := range c.Specs {
		for ancestor := spec.Parent; ancestor != nil; ancestor = ancestor.Parent {
			paths[c.Names.Text(spec.Name)[len(c.Names.Text(ancestor.Name))+1:]] = true
		}
	}
	return paths
}
