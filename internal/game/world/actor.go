package world

import (
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/geom"
)

// An Actor is an entity as a Go user's op sees it. Its methods are all that such an op can do in the world.
type Actor struct{ l lane }

// actorAccess returns what an Actor's methods access.
func actorAccess() *access {
	return &access{reads: []propertyID{position}, writes: []propertyID{position, velocity, rotation}}
}

// ActorOf returns the entity on a lane. It panics if the batch is not running in a World.
func ActorOf(b *interp.Batch, i interp.Lane) Actor {
	if _, ok := b.Host.(*World); !ok {
		panic("it needs Pinwheel's world, and is running without one")
	}
	return Actor{laneOf(b, i)}
}

func (a Actor) Position() geom.Vec2       { return a.l.pos[a.l.slot] }
func (a Actor) Velocity() geom.Vec2       { return a.l.vel[a.l.slot] }
func (a Actor) Rotation() float64         { return a.l.rotations[a.l.slot] }
func (a Actor) SetPosition(p geom.Vec2)   { a.l.set(position, p) }
func (a Actor) SetVelocity(v geom.Vec2)   { a.l.set(velocity, v) }
func (a Actor) SetRotation(angle float64) { a.l.set(rotation, fromFloat(angle)) }

// PositionOf returns where another entity was when the phase began, and whether it is alive.
func (a Actor) PositionOf(e interp.Entity) (geom.Vec2, bool) {
	return a.l.positionOf(a.l.self, e), a.l.Alive(e)
}
