package world

import (
	"math"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

type shake struct {
	Strength      float64
	Start, Frames int64 // in ticks
}

func (w *World) follow() { w.aim(true) }

// aim puts each new camera on its target, and if ease is set moves the others toward theirs.
func (w *World) aim(ease bool) {
	for e, c := range w.cameras.all() {
		target := w.Find(c.Follow)
		if target == 0 || c.Placed && (!ease || !w.runs(e.Slot())) {
			continue
		}
		at, goal := w.pos[e.Slot()], w.pos[target.Slot()].Add(c.Offset)
		if c.Placed {
			goal = geom.Around(goal, c.Slack).Clamp(at)
			goal = at.Lerp(goal, min(1, dt/max(c.Smoothing, dt)))
		}
		if goal = w.confine(goal, w.viewSize(c)); goal.Finite() {
			w.pos[e.Slot()], c.Placed = goal, true
		}
	}
}

func (w *World) viewSize(c *project.Camera) geom.Vec2 {
	return w.content.Settings.View.Scale(1 / max(0.05, min(c.Zoom, 100)))
}

// confine keeps a view of some size within the scene's bounds, or centres it on them.
func (w *World) confine(center, size geom.Vec2) geom.Vec2 {
	bounds := w.Settings().Bounds
	if bounds.Empty() {
		return center
	}
	room := bounds.Size().Sub(size).Scale(0.5)
	return geom.Around(bounds.Center(), geom.V(max(0, room.X), max(0, room.Y))).Clamp(center)
}

// View is the part of the world that the camera shows. With none, its top left corner is the origin.
func (w *World) View() geom.Rect {
	view, oldest := geom.Rect{Max: w.content.Settings.View}, vm.Entity(math.MaxInt64)
	for e, c := range w.cameras.all() {
		if size := w.viewSize(c); e < oldest {
			view, oldest = geom.Around(w.confine(w.pos[e.Slot()], size), size.Scale(0.5)), e
		}
	}
	return view
}

// Shaken is how far the camera's shake throws the picture in this frame.
func (w *World) Shaken() geom.Vec2 {
	left := float64(w.Shake.Start + w.Shake.Frames - w.Ticks)
	if left <= 0 || w.Paused {
		return geom.Vec2{}
	}
	random := vm.NewStream(float64(w.Ticks), 0)
	return geom.V(2*random.Next()-1, 2*random.Next()-1).Scale(w.Shake.Strength * left / float64(w.Shake.Frames))
}

// mouse is where the pointer is in the world.
func (w *World) mouse() geom.Vec2 {
	view := w.View()
	return view.Min.Add(w.Input.Mouse.Scale(view.W() / w.content.Settings.View.X))
}
