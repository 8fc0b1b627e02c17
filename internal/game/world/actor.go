package world

import (
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
)

// CatalogWith is Catalog, and the ops in another catalog that a Go user wrote.
func CatalogWith(theirs *vm.Catalog) (*vm.Catalog, error) {
	c := Catalog()
	for _, op := range theirs.Ops() {
		if op.Traits&vm.Foreign == 0 {
			continue
		}
		if err := c.Add(with(*op, readsPlaces|writesPlace)); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// An Actor is all that a Go user's op may do in the world.
type Actor struct{ l lane }

// ActorOf is the entity on a lane.
func ActorOf(b *vm.Batch, i vm.Lane) Actor {
	if _, ours := b.Host.(*World); !ours {
		panic("it needs Pinwheel's world, and is running without one")
	}
	return Actor{laneOf(b, i)}
}

func (a Actor) Position() geom.Vec2       { return a.l.pos[a.l.slot] }
func (a Actor) Velocity() geom.Vec2       { return a.l.vel[a.l.slot] }
func (a Actor) Rotation() float64         { return a.l.property(rotation).X }
func (a Actor) SetPosition(p geom.Vec2)   { a.l.assign(position, p) }
func (a Actor) SetVelocity(v geom.Vec2)   { a.l.assign(velocity, v) }
func (a Actor) SetRotation(angle float64) { a.l.assign(rotation, scalar(angle)) }

// PositionOf is where another entity was when the phase began, if it is alive.
func (a Actor) PositionOf(e vm.Entity) (geom.Vec2, bool) {
	return a.l.positionOf(a.l.self, e), a.l.Alive(e)
}
