package world

import (
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/geom"
)

// Teleport puts an entity at a point of the world, at rest, and makes the cameras jump to what they follow. Call it between frames.
func (w *World) Teleport(e interp.Entity, to geom.Vec2) {
	if !w.Alive(e) || !to.Finite() {
		return
	}
	w.setPosition(e, to)
	w.vel[e.Slot()] = geom.Vec2{}
	w.placeChildren()
	for _, c := range w.cameras.all() {
		c.FoundTarget = false
	}
	w.moveNewCameras()
	w.placeChildren()
	w.updateInterface()
}
