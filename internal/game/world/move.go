package world

import (
	"math"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// A collider is the component, and where its entity's contacts are.
type collider struct {
	project.Collider
	First, Contacts int32
}

func (c *collider) stops() bool { return c.Enabled && (c.Solid || c.OneWay) && !c.Trigger }

func (c *collider) filter(e vm.Entity) physics.Filter {
	return physics.Filter{Owner: int64(e), Layers: c.Layers, Mask: c.Mask}
}

func (c *collider) shape(at geom.Vec2) physics.Shape {
	if c.Radius > 0 {
		return physics.Shape{Center: at.Add(c.Offset), Radius: c.Radius}
	}
	return physics.Shape{Center: at.Add(c.Offset), Half: c.Size.Scale(0.5)}
}

// A bounce keeps an entity's position inside a rectangle.
type bounce struct {
	Bounds  geom.Rect
	Damping float64
}

// motion is what the physics phase leaves for the contacts.
type motion struct {
	from     []geom.Vec2 // by row of colliders: where each began
	wanted   []geom.Vec2 // likewise: its velocity before anything stopped it
	solid    []int       // likewise: its index among the solids
	starts   []geom.Vec2 // by row of bodies
	mapsFrom []geom.Vec2 // by row of tilemaps

	shapes     []physics.Shape // by row of colliders
	enabled    []int32
	boxes      physics.Boxes
	listening  []bool // by row of colliders
	neighbours physics.Neighbours
	candidates []candidate
	near       []int32
	found      []contact
	spare      []contact // last frame's contacts, whose memory the next reuses
	signals    []vm.Signal
}

// move is the physics phase.
func (w *World) move() {
	m := &w.motion
	w.accelerate()
	m.from, m.wanted, m.starts, m.mapsFrom = m.from[:0], m.wanted[:0], m.starts[:0], m.mapsFrom[:0]
	for _, e := range w.colliders.owners {
		m.from, m.wanted = append(m.from, w.pos[e.Slot()]), append(m.wanted, w.vel[e.Slot()])
	}
	for _, e := range w.bodies.owners {
		m.starts = append(m.starts, w.pos[e.Slot()])
	}
	for _, e := range w.tilemaps.owners {
		m.mapsFrom = append(m.mapsFrom, w.pos[e.Slot()])
	}
	w.integrate()
	for row, e := range w.bodies.owners {
		if c := w.colliders.at(e.Slot()); c != nil && c.Enabled {
			w.pos[e.Slot()] = m.starts[row] // it is swept below
		}
	}
	w.bounceAll()
	if len(w.colliders.rows) == 0 {
		return
	}
	w.listSolids(true)
	for _, solid := range [...]bool{true, false} { // solids first, since they carry the others
		for e, body := range w.bodies.all() {
			if c := w.colliders.at(e.Slot()); c != nil && c.stops() == solid && w.runs(e.Slot()) {
				w.moveBody(e, body, c)
			}
		}
	}
	if len(w.bodies.rows) > 0 {
		w.bounceAll()
	}
}

// addForce gives false, and adds nothing, if the sum would not be finite.
func (w *World) addForce(slot int, force geom.Vec2) bool {
	sum := w.force[slot].Add(force)
	if sum.Finite() {
		w.force[slot] = sum
	}
	return sum.Finite()
}

func (w *World) accelerate() {
	gravity := w.Settings().Gravity
	push := func(slot int, acceleration geom.Vec2) {
		if v := w.vel[slot].Add(acceleration.Scale(dt)); v.Finite() {
			w.vel[slot] = v
		}
		w.force[slot] = geom.Vec2{}
	}
	for e, body := range w.bodies.all() {
		if slot := e.Slot(); w.runs(slot) {
			push(slot, gravity.Scale(body.GravityScale).Add(w.force[slot]))
		}
	}
	for slot, force := range w.force {
		if force != (geom.Vec2{}) && w.runs(slot) {
			push(slot, force)
		}
	}
}

// integrate moves everything by its velocity. A free slot has none.
func (w *World) integrate() {
	pos, paused := w.pos[:len(w.vel)], w.Paused
	for slot, v := range w.vel {
		if paused && !w.records[slot].Exempt {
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

func (w *World) bounceAll() {
	reflect := func(p, v *float64, low, high, damping float64) {
		if *p < low || *p > high {
			inward := math.Copysign(1, low-*p)
			if *p = max(low, min(high, *p)); *v*inward < 0 && geom.Finite(*v*damping) {
				*v *= -damping
			}
		}
	}
	for e, b := range w.bounces.all() {
		if slot := e.Slot(); w.runs(slot) {
			reflect(&w.pos[slot].X, &w.vel[slot].X, b.Bounds.Min.X, b.Bounds.Max.X, b.Damping)
			reflect(&w.pos[slot].Y, &w.vel[slot].Y, b.Bounds.Min.Y, b.Bounds.Max.Y, b.Damping)
		}
	}
}

func (w *World) indexSolids() { w.listSolids(false) }

// listSolids indexes the solids where they are. If moved, each has come from
// where the physics phase found it.
func (w *World) listSolids(moved bool) {
	m := &w.motion
	w.solids.Begin()
	m.solid = m.solid[:0]
	for row, e := range w.colliders.owners {
		c, index := &w.colliders.rows[row], -1
		if c.stops() {
			solid := physics.Solid{Shape: c.shape(w.pos[e.Slot()]), Filter: c.filter(e), OneWay: c.OneWay}
			if moved {
				solid.Moved = w.pos[e.Slot()].Sub(m.from[row])
			}
			index = w.solids.Add(solid)
		}
		m.solid = append(m.solid, index)
	}
	for row, e := range w.tilemaps.owners {
		placed := physics.PlacedMap{Map: w.content.Map(w.tilemaps.rows[row].Path), Origin: w.pos[e.Slot()]}
		if moved {
			placed.Moved = placed.Origin.Sub(m.mapsFrom[row])
		}
		if placed.Map != nil {
			w.solids.Maps = append(w.solids.Maps, placed)
		}
	}
	w.solids.End()
}

func (w *World) moveBody(e vm.Entity, body *project.Body, c *collider) {
	slot := e.Slot()
	body.Airborne++
	if body.Touching, body.Crushed = 0, false; !c.Enabled {
		return
	}
	probe, start, v := &w.probes[0], c.shape(w.pos[slot]), &w.vel[slot]
	probe.Start(start, c.filter(e), v.Scale(dt))
	body.Crushed = probe.Yield()
	stopped := probe.Slide(v.Scale(dt))
	if stopped&(physics.Left|physics.Right) != 0 {
		v.X = 0
	}
	if stopped&(physics.Above|physics.Below) != 0 {
		v.Y = 0
	}
	touching := probe.Touching()
	if v.Y < 0 {
		touching &^= physics.Below
	}
	if body.Touching = uint8(touching); touching&physics.Below != 0 {
		body.Airborne = 0
	}
	moved := probe.Shape.Center.Sub(start.Center)
	if p := probe.Shape.Center.Sub(c.Offset); moved != (geom.Vec2{}) && p.Finite() {
		w.pos[slot] = p
	}
	if index := w.motion.solid[w.colliders.index[slot]-1]; index >= 0 && moved.Finite() {
		w.solids.Move(index, moved)
	}
}
