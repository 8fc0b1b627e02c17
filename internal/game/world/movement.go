package world

import (
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/geom"
	"pinwheel/internal/simd"
)

// movement is the working memory of the physics phase. The contact phase reads some of it.
type movement struct {
	// The positions at the start of the phase, by row of each table.
	colliderStarts, bodyStarts, tilemapStarts []geom.Vec2

	impactVelocities []geom.Vec2 // by row of colliders: the velocity before any solid stopped it
	solidIndexes     []int32     // by row of colliders: the index in World.solids, or -1

	mover      physics.Mover
	movingRows []int32 // by index in mover.Bodies: the row of bodies
	slopes     slopeCache
	trails
}

// A slopeCache remembers the last slope limit, since nearly all bodies share one.
type slopeCache struct {
	degrees float64
	limit   physics.SlopeLimit
}

func (c *slopeCache) of(degrees float64) physics.SlopeLimit {
	if degrees != c.degrees || c.limit == (physics.SlopeLimit{}) {
		*c = slopeCache{degrees, physics.NewSlopeLimit(degrees)}
	}
	return c.limit
}

// move is the physics phase.
func (w *World) move() {
	childrenCollide := slices.ContainsFunc(w.attachments.owners, func(e interp.Entity) bool {
		return w.colliders.at(e.Slot()) != nil || w.hitboxes.at(e.Slot()) != nil
	})
	if childrenCollide {
		w.placeChildren() // so that a parent's teleport is no movement of theirs
	}
	w.accelerate()
	w.recordStarts()
	w.integrate()
	for row, e := range w.bodies.owners {
		if c := w.colliders.at(e.Slot()); c != nil && c.Enabled {
			w.pos[e.Slot()] = w.movement.bodyStarts[row] // moveBodies sweeps it from there
		}
	}
	w.applyBounces()
	if len(w.colliders.rows) == 0 {
		return
	}
	if childrenCollide {
		w.placeChildren() // so that a solid child carries what stands on it
	}
	w.buildSolids(true)
	if len(w.bodies.rows) > 0 {
		w.moveBodies()
		w.applyBounces()
	}
}

func (w *World) recordStarts() {
	m := &w.movement
	m.colliderStarts = gather(m.colliderStarts, w.pos, w.colliders.owners)
	m.bodyStarts = gather(m.bodyStarts, w.pos, w.bodies.owners)
	m.tilemapStarts = gather(m.tilemapStarts, w.pos, w.tilemaps.owners)
	m.impactVelocities = gather(m.impactVelocities, w.vel, w.colliders.owners)
	w.beginTrails()
}

// gather returns some entities' values in a column, reusing the memory of into.
func gather(into, column []geom.Vec2, entities []interp.Entity) []geom.Vec2 {
	into = resized(into, len(entities))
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
	for slot := simd.SkipZeros(w.force); slot < len(w.force); slot++ {
		if force := w.force[slot]; force != (geom.Vec2{}) && w.runs(slot) {
			apply(slot, force)
		}
	}
}

// integrate moves everything by its velocity. It can go through all slots, since an unused one has no velocity.
func (w *World) integrate() {
	pos, vel, paused, first := w.pos[:len(w.vel)], w.vel, w.paused, 0
	if !paused {
		first = simd.AddScaled(pos, vel, dt)
	}
	for slot := first; slot < len(vel); slot++ {
		if paused && !w.runsWhenPaused[slot] {
			continue
		}
		if p := pos[slot].Add(vel[slot].Scale(dt)); p.Finite() {
			pos[slot] = p
		} else {
			w.vel[slot] = geom.Vec2{}
			w.rt.Fault(w.records[slot].ID, nil, "it was stopped: its position would not be a finite number")
		}
	}
}

// indexSolids brings w.solids up to date, for rays.
func (w *World) indexSolids() {
	const workPerCollider = 8
	w.rt.Spend(workPerCollider * len(w.colliders.rows)) // a barrier can have any number of phases
	w.buildSolids(false)
}

func (w *World) solidOf(row int, withMotion bool) physics.Solid {
	e, c := w.colliders.owners[row], &w.colliders.rows[row]
	solid := physics.Solid{Shape: w.shapeOf(e, c), Filter: c.filter(e), OneWay: c.OneWay}
	for parent := w.Parent(e); parent != 0; parent = w.Parent(parent) {
		solid.Carrier = int64(parent)
	}
	if withMotion {
		solid.Movement = w.displacement(row)
	}
	return solid
}

// buildSolids fills w.solids with the solid colliders and the tile maps. If
// withMotion is set, it also records how far each has moved in this physics phase.
func (w *World) buildSolids(withMotion bool) {
	m := &w.movement
	w.solids.Begin()
	rows := w.colliders.rows
	indexes := resized(m.solidIndexes, len(rows))
	for row := range rows {
		indexes[row] = -1
		if rows[row].stopsBodies() {
			indexes[row] = int32(w.solids.Add(w.solidOf(row, withMotion)))
		}
	}
	m.solidIndexes = indexes
	for row, e := range w.tilemaps.owners {
		placed := physics.PlacedMap{Map: w.MapOf(e), Origin: w.pos[e.Slot()]}
		if withMotion {
			placed.Movement = placed.Origin.Sub(m.tilemapStarts[row])
		}
		if placed.Map != nil {
			w.solids.Maps = append(w.solids.Maps, placed)
		}
	}
	w.solids.End()
}

const tooMuchToCollideWith = "it was stopped: bodies are over the limit of work in one frame, as when thousands of solids or tiles overlap them"

// moveBodies lets moving solids push and carry the bodies, and sweeps them along their velocities.
func (w *World) moveBodies() {
	m, faulted := &w.movement, false
	w.listMovingBodies()
	m.mover.Move(&w.solids, dt)
	for i, row := range m.movingRows {
		e, body, moved := w.bodies.owners[row], &w.bodies.rows[row], &m.mover.Bodies[i]
		slot := e.Slot()
		body.Touching = moved.Touching
		body.Ground = moved.Ground
		body.Crushed = moved.Crushed
		w.vel[slot] = moved.Velocity
		if body.Touching&physics.Below != 0 {
			body.FramesInAir = 0
		}
		offset := w.centerOffset(e, w.colliders.at(slot))
		if p := moved.Center.Sub(offset); moved.Center != w.pos[slot].Add(offset) && p.Finite() {
			w.pos[slot] = p
		}
		if moved.OutOfWork && !faulted {
			faulted = true
			w.rt.Fault(e, nil, tooMuchToCollideWith)
		}
	}
	w.recordBumps()
}

func (w *World) listMovingBodies() {
	m, gravity := &w.movement, w.SceneSettings().Gravity.Scale(dt)
	m.mover.Bodies = slices.Grow(m.mover.Bodies[:0], len(w.bodies.rows))
	m.movingRows = m.movingRows[:0]
	for row, e := range w.bodies.owners {
		body, c := &w.bodies.rows[row], w.colliders.at(e.Slot())
		if c == nil || !w.runs(e.Slot()) {
			continue
		}
		body.FramesInAir++
		if !c.Enabled {
			body.Touching, body.Ground, body.Crushed = 0, geom.Vec2{}, false
			continue
		}
		m.movingRows = append(m.movingRows, int32(row))
		m.mover.Bodies = append(m.mover.Bodies, physics.Body{
			Shape: w.shapeOf(e, c), Filter: c.filter(e), Velocity: w.vel[e.Slot()], Gravity: gravity.Scale(body.GravityScale),
			SolidIndex: m.solidIndexes[w.colliders.rowOf(e)], Ground: body.Ground,
			Bounce: body.Bounce, Friction: body.Friction, MaxSlope: m.slopes.of(body.MaxSlope), Pushable: body.Pushable,
			Trigger: c.Trigger, Swept: m.anySwept && w.isSwept(e),
		})
	}
}
