package world

import (
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// An attachment says where a child is in relation to its parent.
//
// The transform columns hold every entity's place in the world, and anything may
// write a child's. Where they differ from InWorld, the child has been moved, and
// its relative transform follows from Space. So a behavior can read and write its
// entity's transform in either form without looking at another entity.
type attachment struct {
	Relative Transform
	Space    project.Space // the parent's, when the child was last put in place
	InWorld  Transform     // the child's, at that time
}

func newAttachment(space project.Space, inWorld Transform) attachment {
	return attachment{space.FromWorld(inWorld, project.WorldSpace().Transform), space, inWorld}
}

// relativeAt returns the relative transform of a child that is now at a place in the world.
// What has not changed is not converted, so that rounding cannot make it drift.
func (a *attachment) relativeAt(now Transform) Transform {
	if now == a.InWorld {
		return a.Relative
	}
	relative, converted := a.Relative, a.Space.FromWorld(now, a.Relative)
	if now.Position != a.InWorld.Position {
		relative.Position = converted.Position
	}
	if now.Rotation != a.InWorld.Rotation && geom.Finite(converted.Rotation) {
		relative.Rotation = converted.Rotation
	}
	if now.Scale != a.InWorld.Scale {
		relative.Scale = converted.Scale
	}
	return relative
}

// Relative returns a living entity's transform in relation to its parent, or in the world if it has none.
func (w *World) Relative(e interp.Entity) Transform {
	if a := w.attachments.at(e.Slot()); a != nil {
		return a.relativeAt(w.Transform(e))
	}
	return w.Transform(e)
}

// setRelative moves an entity at once. Its descendants follow when children are next placed.
func (w *World) setRelative(e interp.Entity, t Transform) {
	a := w.attachments.at(e.Slot())
	if a == nil {
		w.setTransform(e, t)
		return
	}
	a.Relative = t
	if inWorld := a.Space.ToWorld(t); inWorld.Finite() {
		w.setTransform(e, inWorld)
	}
	a.InWorld = w.Transform(e)
}

// ParentSpace returns the space in which a living entity was last put in place.
func (w *World) ParentSpace(e interp.Entity) project.Space {
	if a := w.attachments.at(e.Slot()); a != nil {
		return a.Space
	}
	return project.WorldSpace()
}

// spaceOf returns the space of an entity's children.
func (w *World) spaceOf(e interp.Entity) project.Space {
	mirror := geom.V(1, 1)
	if s := w.sprites.at(e.Slot()); s != nil {
		mirror = s.mirror()
	}
	return w.Transform(e).Space(mirror)
}

func (s *Sprite) mirror() geom.Vec2 {
	mirror := geom.V(1, 1)
	if s.FlipX {
		mirror.X = -1
	}
	if s.FlipY {
		mirror.Y = -1
	}
	return mirror
}

func spriteMirror(set component.Set) geom.Vec2 {
	s := component.Get[Sprite](set)
	return s.mirror()
}

// placeChildren puts every child where its parent now has it. Calling it again changes nothing.
func (w *World) placeChildren() {
	for i := range w.links.rows {
		if l := &w.links.rows[i]; l.Parent == 0 {
			w.placeSiblings(l.FirstChild, w.spaceOf(w.links.owners[i]))
		}
	}
}

// placeDescendants is placeChildren for the entities below one.
func (w *World) placeDescendants(e interp.Entity) {
	w.placeSiblings(w.linkOf(e).FirstChild, w.spaceOf(e))
}

func (w *World) placeSiblings(first interp.Entity, space project.Space) {
	for e := first; e != 0; {
		l, a, now := w.links.at(e.Slot()), w.attachments.at(e.Slot()), w.Transform(e)
		if now != a.InWorld {
			a.Relative, a.InWorld = a.relativeAt(now), now
		}
		if a.Space != space {
			a.Space = space
			w.setRelative(e, a.Relative)
		}
		if l.FirstChild != 0 {
			w.placeSiblings(l.FirstChild, w.spaceOf(e))
		}
		e = l.Next
	}
}
