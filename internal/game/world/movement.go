package world

import (
	"math"
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/geom"
)

// movement is the working memory of the physics phase. The contact phase reads some of it.
type movement struct {
	// The positions at the start of the phase, by row of each table.
	colliderStarts, bodyStarts, tilemapStarts []geom.Vec2

	impactVelocities []geom.Vec2 // by row of colliders: the velocity before any solid stopped it
	solidIndexes     []int       // by row of colliders: the index in World.solids, or -1
}

// move is the physics phase.
func (w *World) move() {
	w.accelerate()
	w.recordStarts()
	w.integrate()
	for row, e := range w.bodies.owners {
		if c := w.colliders.at(e.Slot()); c != nil && c.Enabled {
			w.pos[e.Slot()] = w.movement.bodyStarts[row] // moveBody sweeps it from there
		}
	}
	w.applyBounces()
	if len(w.colliders.rows) == 0 {
		return
	}
	w.buildSolids(true)
	for _, solid := range [...]bool{true, false} { // solid bodies go first, since they carry the others
		for e, body := range w.bodies.all() {
			if c := w.colliders.at(e.Slot()); c != nil && c.stopsBodies() == solid && w.runs(e.Slot()) {
				w.moveBody(e, body, c)
			}
		}
	}
	if len(w.bodies.rows) > 0 {
		w.applyBounces()
	}
}

func (w *World) recordStarts() {
	m := &w.movement
	m.colliderStarts = gather(m.colliderStarts, w.pos, w.colliders.owners)
	m.bodyStarts = gather(m.bodyStarts, w.pos, w.bodies.owners)
	m.tilemapStarts = gather(m.tilemapStarts, w.pos, w.tilemaps.owners)
	m.impactVelocities = gather(m.impactVelocities, w.vel, w.colliders.owners)
}

// gather returns some entities' values in a column, reusing the memory of into.
func gather(into, column []geom.Vec2, entities []interp.Entity) []geom.Vec2 {
	into = slices.Grow(into[:0], len(entities))[:len(entities)]
	for i, e := range entities {
		into[i] = column[e.Slot()]
	}
	return into
}

// accelerate adds gravity and forces to velocities, and clears the forces.
func (w *World) accelerate() {
	gravity := w.SceneSettings().Gravity
	apply := func(slot int, acceleration geom.Vec2) {
		if v := w.vel[slot].Add(acceleration.Scale(dt)); v.Finite() {
			w.vel[slot] = v
		}
		w.force[slot] = geom.Vec2{}
	}
	for e, body := range w.bodies.all() {
		if slot := e.Slot(); w.runs(slot) {
			apply(slot, gravity.Scale(body.GravityScale).Add(w.force[slot]))
		}
	}
	for slot, force := range w.force {
		if force != (geom.Vec2{}) && w.runs(slot) {
			apply(slot, force)
		}
	}
}

// integrate moves everything by its velocity. It can go through all slots, since an unused one has no velocity.
func (w *World) integrate() {
	pos, paused := w.pos[:len(w.vel)], w.paused
	for slot, v := range w.vel {
		if paused && !w.runsWhenPaused[slot] {
			continue
		}
		if p := pos[slot].Add(v.Scale(dt)); p.Finite() {
			pos[slot] = p
		} else {
			w.vel[slot] = geom.Vec2{}
			w.rt.Fault(w.records[slot].ID, nil, "it was stopped: its position would not be a finite number")
		}
	}
}

// A bounce keeps an entity's position inside a rectangle. BounceOnBounds sets it.
type bounce struct {
	Bounds  geom.Rect
	Damping float64 // the share of its speed that the entity keeps
}

type bounceColumns struct {
	bounces table[bounce]
}

func (w *World) applyBounces() {
	for e, b := range w.bounces.all() {
		if slot := e.Slot(); w.runs(slot) {
			p, v := &w.pos[slot], &w.vel[slot]
			if p.X < b.Bounds.Min.X || p.X > b.Bounds.Max.X {
				p.X, v.X = bounceBack(p.X, v.X, b.Bounds.Min.X, b.Bounds.Max.X, b.Damping)
			}
			if p.Y < b.Bounds.Min.Y || p.Y > b.Bounds.Max.Y {
				p.Y, v.Y = bounceBack(p.Y, v.Y, b.Bounds.Min.Y, b.Bounds.Max.Y, b.Damping)
			}
		}
	}
}

// bounceBack returns the position and velocity on one axis of an entity that is outside a range.
func bounceBack(p, v, low, high, damping float64) (float64, float64) {
	if inward := math.Copysign(1, low-p); v*inward < 0 && geom.Finite(v*damping) {
		v *= -damping
	}
	return max(low, min(high, p)), v
}

// indexSolids brings w.solids up to date, for rays.
func (w *World) indexSolids() { w.buildSolids(false) }

// buildSolids fills w.solids with the solid colliders and the tile maps. If
// withMotion is set, it also records how far each has moved in this physics phase.
func (w *World) buildSolids(withMotion bool) {
	m := &w.movement
	w.solids.Begin()
	m.solidIndexes = m.solidIndexes[:0]
	for row, e := range w.colliders.owners {
		c, index := &w.colliders.rows[row], -1
		if c.stopsBodies() {
			solid := physics.Solid{Shape: c.shape(w.pos[e.Slot()]), Filter: c.filter(e), OneWay: c.OneWay}
			if withMotion {
				solid.Moved = w.displacement(row)
			}
			index = w.solids.Add(solid)
		}
		m.solidIndexes = append(m.solidIndexes, index)
	}
	for row, e := range w.tilemaps.owners {
		placed := physics.PlacedMap{Map: w.MapOf(e), Origin: w.pos[e.Slot()]}
		if withMotion {
			placed.Moved = placed.Origin.Sub(m.tilemapStarts[row])
		}
		if placed.Map != nil {
			w.solids.Maps = append(w.solids.Maps, placed)
		}
	}
	w.solids.End()
}

// moveBody lets moving solids push and carry a body, and then sweeps it along its velocity.
func (w *World) moveBody(e interp.Entity, body *Body, c *Collider) {
	slot := e.Slot()
	body.FramesInAir++
	body.Touching, body.Crushed = 0, false
	if !c.Enabled {
		return
	}
	probe, start, v := &w.probes[0], c.shape(w.pos[slot]), &w.vel[slot]
	probe.Start(start, c.filter(e), v.Scale(dt))
	body.Crushed = probe.FollowSolids()
	blocked := probe.Slide(v.Scale(dt))
	if blocked&(physics.Left|physics.Right) != 0 {
		v.X = 0
	}
	if blocked&(physics.Above|physics.Below) != 0 {
		v.Y = 0
	}
	body.Touching = probe.Touching()
	if v.Y < 0 { // it is leaving the ground
		body.Touching &^= physics.Below
	}
	if body.Touching&physics.Below != 0 {
		body.FramesInAir = 0
	}
	moved := probe.Shape.Center.Sub(start.Center)
	if p := probe.Shape.Center.Sub(c.Offset); moved != (geom.Vec2{}) && p.Finite() {
		w.pos[slot] = p
	}
	if index := w.movement.solidIndexes[w.colliders.rowOf(e)]; index >= 0 && moved.Finite() {
		w.solids.Move(index, moved)
	}
}
