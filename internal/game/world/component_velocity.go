package world

import (
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// Velocity is the value of the velocity component, in pixels a second.
type Velocity geom.Vec2

type velocityColumns struct {
	vel   bySlot[geom.Vec2]
	force bySlot[geom.Vec2] // the acceleration for the next physics phase
}

func (c *velocityColumns) declare() componentDecl {
	format := &component.Format[Velocity]{
		Name: "velocity", Summary: "How it moves. Every entity has one.", Required: true,
		Fields: []component.FieldOf[Velocity]{
			component.Number("x", "Pixels a second, to the right.", func(v *Velocity) *float64 { return &v.X }),
			component.Number("y", "Pixels a second, down.", func(v *Velocity) *float64 { return &v.Y }),
		},
	}
	add := func(e interp.Entity, from component.Set) { c.vel[e.Slot()] = geom.Vec2(component.Get[Velocity](from)) }
	stop := func(e interp.Entity) { c.vel[e.Slot()], c.force[e.Slot()] = geom.Vec2{}, geom.Vec2{} }
	return componentDecl{
		format: format.Type(),
		add:    add,
		patch: func(e interp.Entity, before, after component.Set) {
			format.Patch((*Velocity)(&c.vel[e.Slot()]), component.Get[Velocity](before), component.Get[Velocity](after))
		},
		restart: func(_ *World, e interp.Entity, from component.Set) { add(e, from) },
		despawn: func(_ *World, e interp.Entity) { c.vel[e.Slot()] = geom.Vec2{} },
		release: stop, // its OnDespawn may have set a velocity
		current: func(e interp.Entity, from component.Set) component.Set {
			return component.Replace(from, Velocity(c.Velocity(e)))
		},
		systems: []system{{inPhysics, (*World).move}},
		lua: []luaFunc{
			entityFunc("apply_force", "x:float y:float", "", "Accelerates it in this frame.", func(call luaCall) error {
				call.w.moves.noteMoved(call.slot())
				added := c.addForce(call.slot(), call.point(1))
				if !added {
					return call.w.scriptFault(call.Self, interp.NotFinite)
				}
				return nil
			}),
		},
	}
}

// Velocity returns a living entity's velocity.
func (c *velocityColumns) Velocity(e interp.Entity) geom.Vec2 { return c.vel[e.Slot()] }

// addForce returns false, and adds nothing, if the sum would not be finite.
func (c *velocityColumns) addForce(slot int, force geom.Vec2) bool {
	sum := c.force[slot].Add(force)
	if sum.Finite() {
		c.force[slot] = sum
	}
	return sum.Finite()
}

func (c *velocityColumns) validate(*project.Content) error { return checkFinite(c.vel) }
