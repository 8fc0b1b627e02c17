package game

import (
	"pinwheel/behavior"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

// Self is the entity that an op is running for. An op writes only to its own
// entity, and sees the others as they were when the phase began.
type Self struct{ actor world.Actor }

// SelfOf is the entity of a call. It panics, which faults the node, if the op
// is running in a behavior.Runtime and not in Pinwheel's world.
func SelfOf(call *behavior.Call) Self { return Self{world.ActorOf((*interp.Call)(call).Place())} }

// Position is its center in the world, in pixels, even if it is a child.
func (s Self) Position() behavior.Vec2 { return behavior.Vec2(s.actor.Position()) }

// SetPosition teleports it.
func (s Self) SetPosition(p behavior.Vec2) { s.actor.SetPosition(geom.Vec2(p)) }

// Velocity is in pixels a second.
func (s Self) Velocity() behavior.Vec2 { return behavior.Vec2(s.actor.Velocity()) }

// SetVelocity sets its velocity.
func (s Self) SetVelocity(v behavior.Vec2) { s.actor.SetVelocity(geom.Vec2(v)) }

// Rotation is in radians, clockwise.
func (s Self) Rotation() float64 { return s.actor.Rotation() }

// SetRotation sets its rotation.
func (s Self) SetRotation(radians float64) { s.actor.SetRotation(radians) }

// PositionOf is where another entity is. It returns false for one that is empty or gone.
func (s Self) PositionOf(e behavior.Entity) (behavior.Vec2, bool) {
	p, alive := s.actor.PositionOf(interp.Entity(e))
	return behavior.Vec2(p), alive
}
