package world

import (
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/geom"
)

// An idleBody is the body of an entity that has a parent. It is kept out of the table of bodies, so physics passes it over.
type idleBody struct {
	Body     Body
	Velocity geom.Vec2 // the entity's, set aside while physics runs
}

// bodyOrIdleAt returns an entity's body whether or not it is idle, or nil.
func (w *World) bodyOrIdleAt(slot int) *Body {
	if idle := w.idleBodies.at(slot); idle != nil {
		return &idle.Body
	}
	return w.bodyAt(slot)
}

func (w *World) makeBodyIdle(e interp.Entity) {
	if body := w.bodies.at(e.Slot()); body != nil {
		w.idleBodies.put(e, idleBody{Body: *body})
		w.bodies.remove(e)
	}
}

func (w *World) wakeBody(e interp.Entity) {
	if idle := w.idleBodies.at(e.Slot()); idle != nil {
		w.bodies.put(e, idle.Body)
		w.idleBodies.remove(e)
	}
}

// stopBody ends the motion and the contacts of a body that is picked up.
func (w *World) stopBody(e interp.Entity) {
	body := w.bodies.at(e.Slot())
	body.Touching, body.Crushed, w.vel[e.Slot()] = 0, false, geom.Vec2{}
}

// holdIdleBodies keeps physics from moving the idle bodies. They get their velocities
// back from releaseIdleBodies, so one can be thrown in the frame in which it is detached.
// A second call before that would lose the velocities.
func (w *World) holdIdleBodies() {
	for e, idle := range w.idleBodies.all() {
		slot := e.Slot()
		idle.Velocity, w.vel[slot], w.force[slot] = w.vel[slot], geom.Vec2{}, geom.Vec2{}
	}
}

func (w *World) releaseIdleBodies() {
	for e, idle := range w.idleBodies.all() {
		w.vel[e.Slot()], idle.Velocity = idle.Velocity, geom.Vec2{}
	}
}
