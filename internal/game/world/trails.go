package world

import (
	"cmp"
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/geom"
)

// trails says where entities went during the physics phase, for contacts that were over by its end.
type trails struct {
	anySwept     bool
	starts, ends []geom.Vec2 // by slot; they are kept only if something is swept
	bumps        []bump      // by entity, and then in order
}

// A bump is one entity's side of a physics.Bump.
type bump struct {
	entity interp.Entity
	contact
	reported bool      // as a contact. A trigger's are not
	turned   bool      // the entity is the body, and not what it ran into
	at       geom.Vec2 // the body's position then
}

func (w *World) isSwept(e interp.Entity) bool {
	c, h := w.colliders.at(e.Slot()), w.hitboxes.at(e.Slot())
	return c != nil && c.Swept || h != nil && h.Swept
}

func (w *World) beginTrails() {
	t := &w.movement.trails
	t.bumps = t.bumps[:0]
	t.anySwept = w.hasSwept()
	if t.anySwept {
		t.starts = append(t.starts[:0], w.pos...)
	}
}

func (w *World) hasSwept() bool {
	for i := range w.colliders.rows {
		if w.colliders.rows[i].Swept {
			return true
		}
	}
	return slices.ContainsFunc(w.hitboxes.rows, func(h Hitbox) bool { return h.Swept })
}

func (w *World) endTrails() {
	if t := &w.movement.trails; t.anySwept {
		t.ends = append(t.ends[:0], w.pos...)
	}
}

func (w *World) recordBumps() {
	t := &w.movement.trails
	for _, b := range w.movement.mover.Bumps {
		e, other := interp.Entity(b.Owner), interp.Entity(b.Other)
		c := w.colliders.at(e.Slot())
		t.bumps = append(t.bumps, bump{e, contactAt(other, b.Touch), !c.Trigger, true, b.At.Sub(w.centerOffset(e, c))})
		if other != 0 && !c.Trigger {
			t.bumps = append(t.bumps, bump{entity: other, contact: contactAt(e, b.Reversed()), reported: true})
		}
	}
	slices.SortStableFunc(t.bumps, func(a, b bump) int { return cmp.Compare(a.entity, b.entity) })
}

func (t *trails) bumpsOf(e interp.Entity) []bump {
	byEntity := func(b bump, e interp.Entity) int { return cmp.Compare(b.entity, e) }
	first, _ := slices.BinarySearchFunc(t.bumps, e, byEntity)
	count, _ := slices.BinarySearchFunc(t.bumps[first:], e+1, byEntity)
	return t.bumps[first:][:count]
}

// appendBumps appends a contact for each of an entity's bumps.
func (w *World) appendBumps(contacts []contact, e interp.Entity) []contact {
	for _, b := range w.movement.bumpsOf(e) {
		if b.reported && (b.Other == 0 || w.runs(b.Other.Slot())) {
			contacts = append(contacts, b.contact)
		}
	}
	return contacts
}

// A trail is the corners of an entity's way through the physics phase, relative to where it is now.
type trail struct {
	corners [8]geom.Vec2 // later turns are left out
	count   int
}

// trailOf returns just the present place of an entity that a flow has teleported since.
func (w *World) trailOf(e interp.Entity) trail {
	now, t := w.pos[e.Slot()], &w.movement.trails
	if e.Slot() >= len(t.starts) || now != t.ends[e.Slot()] {
		return trail{count: 2}
	}
	way := trail{count: 1}
	way.corners[0] = t.starts[e.Slot()].Sub(now)
	if w.isSwept(e) {
		for _, b := range t.bumpsOf(e) {
			if corner := b.at.Sub(now); b.turned && way.count < len(way.corners)-1 && corner != way.corners[way.count-1] {
				way.corners[way.count], way.count = corner, way.count+1
			}
		}
	}
	way.count++
	return way
}

// sweptBox returns a box around an entity's shape throughout the physics phase, or just the shape if nothing is swept.
func (w *World) sweptBox(e interp.Entity, shape physics.Shape) physics.Shape {
	if !w.movement.anySwept {
		return shape
	}
	way := w.trailOf(e)
	corners := geom.Bounds(way.corners[:way.count]...)
	return shape.Moved(corners.Min).Path(corners.Size())
}

// passedThrough returns where a shape of one entity met a shape of another during the physics phase.
// If skipStart is set, an overlap that they began with does not count.
func (w *World) passedThrough(e interp.Entity, shape *physics.Shape, other interp.Entity, otherShape *physics.Shape, skipStart bool) physics.Touch {
	way, otherWay := w.trailOf(e), w.trailOf(other)
	if otherWay.count > way.count {
		return w.passedThrough(other, otherShape, e, shape, skipStart).Reversed()
	}
	// The other is taken to have moved straight, and both at a steady speed.
	length, covered := way.length(), 0.0
	from := way.corners[0].Sub(otherWay.corners[0])
	for i := 1; i < way.count; i++ {
		covered += way.corners[i].Sub(way.corners[i-1]).Len()
		to, start := way.corners[i], shape.Moved(from)
		if covered < length {
			to = to.Sub(otherWay.corners[0].Scale(1 - covered/length))
		}
		skipStart = skipStart && start.Overlaps(otherShape)
		if touch := start.Sweep(otherShape, to.Sub(from)); touch.Side != 0 && !skipStart {
			return touch
		}
		from = to
	}
	return physics.Touch{}
}

func (t *trail) length() (length float64) {
	for i := 1; i < t.count; i++ {
		length += t.corners[i].Sub(t.corners[i-1]).Len()
	}
	return length
}
