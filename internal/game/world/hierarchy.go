package world

import (
	"errors"
	"fmt"
	"iter"
	"strings"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
)

// hierarchyColumns says which entities are children of which. An entity with
// no parent and no children has no rows here, and so costs nothing.
//
// Links last until an entity is released, so its OnDespawn flows can still ask for its parent.
type hierarchyColumns struct {
	links       table[link]       // of each entity that has a parent or children
	attachments table[attachment] // of each entity that has a parent
	idleBodies  table[idleBody]

	childrenByName map[childName]sameNamed `state:"-"`
}

// A link is an entity's place in its tree. A parent's children form a doubly linked list.
type link struct {
	Parent, Previous, Next interp.Entity
	FirstChild, LastChild  interp.Entity
	ShortName              heap.Handle // by which its parent knows it
}

type childName struct {
	parent interp.Entity
	name   heap.Handle
}

// sameNamed describes the children of one parent that share a name, as copies of a prefab do.
type sameNamed struct {
	first interp.Entity
	count int
}

// linkOf returns a copy of an entity's link, which is zero if it has none.
func (c *hierarchyColumns) linkOf(e interp.Entity) link {
	if l := c.links.at(e.Slot()); l != nil && c.links.owners[c.links.rowOf(e)] == e {
		return *l
	}
	return link{}
}

// Parent returns an entity's parent, or 0.
func (c *hierarchyColumns) Parent(e interp.Entity) interp.Entity { return c.linkOf(e).Parent }

// Children yields an entity's living children: those of its files in order, and then the others as they were attached.
func (w *World) Children(e interp.Entity) iter.Seq[interp.Entity] {
	return func(yield func(interp.Entity) bool) {
		for child := w.linkOf(e).FirstChild; child != 0; child = w.links.at(child.Slot()).Next {
			if w.Alive(child) && !yield(child) {
				return
			}
		}
	}
}

// IsAncestor reports whether e is below an entity in its tree.
func (c *hierarchyColumns) IsAncestor(ancestor, e interp.Entity) bool {
	for e = c.Parent(e); e != 0; e = c.Parent(e) {
		if e == ancestor {
			return true
		}
	}
	return false
}

// eachInTree visits an entity and its living descendants, parents first.
func (w *World) eachInTree(e interp.Entity, visit func(interp.Entity)) {
	visit(e)
	for child := range w.Children(e) {
		w.eachInTree(child, visit)
	}
}

// Child returns an entity's first child with a short name, or its descendant at a path such as "Arm/Hand", or 0.
func (w *World) Child(e interp.Entity, name heap.Handle) interp.Entity {
	if w.linkOf(e).FirstChild == 0 {
		return 0
	}
	if child := w.childrenByName[childName{e, name}].first; w.Alive(child) {
		return child
	}
	if path := w.Text(name); strings.Contains(path, "/") {
		return w.descendantAt(e, path)
	}
	return 0
}

// descendantAt tries each slash in turn, since a short name may contain one.
func (w *World) descendantAt(e interp.Entity, path string) interp.Entity {
	for end := range len(path) + 1 {
		if end < len(path) && path[end] != '/' {
			continue
		}
		child := w.childrenByName[childName{e, heap.HandleOf(path[:end])}].first
		if end < len(path) && child != 0 {
			child = w.descendantAt(child, path[end+1:])
		}
		if w.Alive(child) {
			return child
		}
	}
	return 0
}

// Resolve returns the entity that a name means in an entity's behavior, or 0.
// It looks among the entity's descendants, then among those of each ancestor,
// and last in the scene. So each copy of a prefab finds its own children.
func (w *World) Resolve(from interp.Entity, name heap.Handle) interp.Entity {
	for ; len(w.links.rows) > 0 && from != 0; from = w.Parent(from) {
		if e := w.Child(from, name); e != 0 {
			return e
		}
	}
	return w.Find(name)
}

// link makes an entity that has no parent the last child of another. It stays where it is in the world.
func (w *World) link(e, parent interp.Entity) {
	l := w.linkOf(e)
	l.ShortName = w.Spec(e).ShortName
	w.links.put(e, l)
	w.appendToSiblings(e, parent)
	w.attachments.put(e, newAttachment(w.spaceOf(parent), w.Transform(e)))
}

func (c *hierarchyColumns) appendToSiblings(e, parent interp.Entity) {
	c.links.put(parent, c.linkOf(parent))
	l, p := c.links.at(e.Slot()), c.links.at(parent.Slot())
	l.Parent, l.Previous = parent, p.LastChild
	if p.LastChild == 0 {
		p.FirstChild = e
	} else {
		c.links.at(p.LastChild.Slot()).Next = e
	}
	p.LastChild = e
	c.indexChild(e, l)
}

func (c *hierarchyColumns) removeFromSiblings(e interp.Entity) {
	l := c.links.at(e.Slot())
	c.unindexChild(e, l)
	p := c.links.at(l.Parent.Slot())
	if l.Previous == 0 {
		p.FirstChild = l.Next
	} else {
		c.links.at(l.Previous.Slot()).Next = l.Next
	}
	if l.Next == 0 {
		p.LastChild = l.Previous
	} else {
		c.links.at(l.Next.Slot()).Previous = l.Previous
	}
	l.Parent, l.Previous, l.Next = 0, 0, 0
}

// unlink takes an entity from its parent, if it has one.
func (c *hierarchyColumns) unlink(e interp.Entity) {
	parent := c.Parent(e)
	if parent == 0 {
		return
	}
	c.removeFromSiblings(e)
	c.attachments.remove(e)
	for _, each := range [...]interp.Entity{e, parent} {
		if l := c.linkOf(each); l.Parent == 0 && l.FirstChild == 0 {
			c.links.remove(each)
		}
	}
}

// indexChild adds a parent's last child to childrenByName.
func (c *hierarchyColumns) indexChild(e interp.Entity, l *link) {
	if c.childrenByName == nil {
		c.childrenByName = map[childName]sameNamed{}
	}
	key := childName{l.Parent, l.ShortName}
	same := c.childrenByName[key]
	if same.count == 0 {
		same.first = e
	}
	same.count++
	c.childrenByName[key] = same
}

func (c *hierarchyColumns) unindexChild(e interp.Entity, l *link) {
	key := childName{l.Parent, l.ShortName}
	same := c.childrenByName[key]
	same.count--
	if same.count == 0 {
		delete(c.childrenByName, key)
		return
	}
	for same.first == e || c.linkOf(same.first).ShortName != key.name {
		same.first = c.linkOf(same.first).Next
	}
	c.childrenByName[key] = same
}

func (c *hierarchyColumns) indexChildren() {
	clear(c.childrenByName)
	for i := range c.links.rows {
		for child := c.links.rows[i].FirstChild; child != 0; child = c.links.at(child.Slot()).Next {
			c.indexChild(child, c.links.at(child.Slot()))
		}
	}
}

// attach gives a living entity another parent, or returns a fault message. It does nothing if the parent is gone.
func (w *World) attach(e, parent interp.Entity) string {
	switch {
	case !w.Alive(e) || !w.Alive(parent) || w.Parent(e) == parent:
		return ""
	case e == parent || w.IsAncestor(e, parent):
		return fmt.Sprintf("%q cannot be attached to %q: that would make a cycle", w.Name(e), w.Name(parent))
	case w.depth(parent)+1+w.height(e) > project.MaxDepth:
		return fmt.Sprintf("%q cannot be attached to %q: that would pass the limit of %d levels of children", w.Name(e), w.Name(parent), project.MaxDepth)
	}
	w.unlink(e)
	w.link(e, parent)
	if w.bodies.at(e.Slot()) != nil {
		w.stopBody(e)
	}
	w.eachInTree(e, w.inheritFromParent)
	return ""
}

// detach takes a living entity from its parent. It stays where it is in the world.
func (w *World) detach(e interp.Entity) {
	if w.Alive(e) && w.Parent(e) != 0 {
		w.unlink(e)
		w.eachInTree(e, w.inheritFromParent)
	}
}

// inheritFromParent brings up to date what depends on an entity's parent, apart from its place.
func (w *World) inheritFromParent(e interp.Entity) {
	w.inheritPause(e)
	if w.Parent(e) == 0 {
		w.wakeBody(e)
	} else {
		w.makeBodyIdle(e)
	}
}

// depth counts an entity's ancestors.
func (c *hierarchyColumns) depth(e interp.Entity) (levels int) {
	for e = c.Parent(e); e != 0; e = c.Parent(e) {
		levels++
	}
	return levels
}

// height counts the levels of children below an entity.
func (w *World) height(e interp.Entity) (levels int) {
	for child := range w.Children(e) {
		levels = max(levels, 1+w.height(child))
	}
	return levels
}

// releaseLinks takes deactivated entities out of their trees. A child that still lives is detached.
func (w *World) releaseLinks(entities []interp.Entity) {
	for i := 0; i < len(entities) && len(w.links.rows) > 0; i++ {
		e := entities[i]
		for child := w.linkOf(e).FirstChild; child != 0; child = w.linkOf(e).FirstChild {
			w.detach(child)
			w.unlink(child)
		}
		w.unlink(e)
	}
}

// validate checks that the links form trees, and that the children are the entities with attachments.
func (c *hierarchyColumns) validate(*project.Content) error {
	errLinks := errors.New("its parents and children do not match")
	children, reached := 0, 0
	var visit func(e interp.Entity, depth int) bool
	visit = func(e interp.Entity, depth int) bool {
		reached++
		var previous interp.Entity
		for child := c.linkOf(e).FirstChild; child != 0; child = c.linkOf(child).Next {
			children++
			if l := c.linkOf(child); l.Parent != e || l.Previous != previous || c.attachments.at(child.Slot()) == nil {
				return false
			}
			if depth > 2*project.MaxDepth || !visit(child, depth+1) { // a reload can add levels below an attached entity
				return false
			}
			previous = child
		}
		return previous == c.linkOf(e).LastChild
	}
	for e, l := range c.links.all() {
		if l.Parent == 0 && (l.Previous != 0 || l.Next != 0 || !visit(e, 0)) {
			return errLinks
		}
	}
	if reached != len(c.links.rows) || children != len(c.attachments.rows) {
		return errLinks
	}
	for e := range c.idleBodies.all() {
		if c.Parent(e) == 0 {
			return errLinks
		}
	}
	return nil
}

// isInside reports whether an entity is another, or one of its descendants.
func (w *World) isInside(e, outer interp.Entity) bool {
	return e != 0 && e == outer || w.IsAncestor(outer, e)
}
