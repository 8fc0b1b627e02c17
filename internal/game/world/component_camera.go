package world

import (
	"math"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// A Camera moves its entity after another. The view is centered on the oldest entity that has one.
type Camera struct {
	Follow          heap.Handle // the target's name
	Offset, Slack   geom.Vec2
	Smoothing, Zoom float64

	FoundTarget bool // until then it jumps to the target, with no smoothing
}

type cameraColumns struct {
	cameras table[Camera]
}

func (c *cameraColumns) declare() componentDecl {
	d := inTable(&c.cameras, &component.Format[Camera]{
		Name: "camera", Summary: "The view centers on the oldest entity with one, within the scene's bounds.",
		Default: Camera{Smoothing: 0.12, Zoom: 1},
		Fields: []component.FieldOf[Camera]{
			component.Name("follow", project.NamesEntity, "The name of the entity to follow.", func(c *Camera) *heap.Handle { return &c.Follow }),
			component.Vec2("offset", "From what it follows.", func(c *Camera) *geom.Vec2 { return &c.Offset }),
			component.Size("slack", "How far the target may stray before the camera moves.", func(c *Camera) *geom.Vec2 { return &c.Slack }),
			component.NonNegative("smoothing", "About how many seconds it takes to catch up.", func(c *Camera) *float64 { return &c.Smoothing }),
			component.NonNegative("zoom", "2 shows half as much.", func(c *Camera) *float64 { return &c.Zoom }),
		},
	})
	d.systems = []system{{afterPlacing, (*World).moveNewCameras}, {afterBarrier, (*World).moveCameras}}
	return d
}

func (w *World) moveNewCameras() {
	for e, c := range w.cameras.all() {
		if !c.FoundTarget {
			w.moveCamera(e, c)
		}
	}
}

func (w *World) moveCameras() {
	for e, c := range w.cameras.all() {
		if !c.FoundTarget || w.runs(e.Slot()) {
			w.moveCamera(e, c)
		}
	}
}

func (w *World) moveCamera(e interp.Entity, c *Camera) {
	target := w.Resolve(e, c.Follow)
	if target == 0 {
		return
	}
	from, to := w.pos[e.Slot()], w.pos[target.Slot()].Add(c.Offset)
	if c.FoundTarget {
		to = geom.Around(to, c.Slack).Clamp(from)
		to = from.Lerp(to, min(1, dt/max(c.Smoothing, dt)))
	}
	to = w.clampToScene(to, w.viewSize(c))
	if to.Finite() {
		w.setPosition(e, to)
		c.FoundTarget = true
	}
}

func (w *World) viewSize(c *Camera) geom.Vec2 {
	const minZoom, maxZoom = 0.05, 100
	return w.content.Settings.View.Scale(1 / max(minZoom, min(c.Zoom, maxZoom)))
}

// clampToScene moves the center of a view so that the view is within the scene's bounds. One that is too large is centered on them.
func (w *World) clampToScene(center, size geom.Vec2) geom.Vec2 {
	bounds := w.SceneSettings().Bounds
	if bounds.Empty() {
		return center
	}
	room := bounds.Size().Sub(size).Scale(0.5)
	return geom.Around(bounds.Center(), geom.V(max(0, room.X), max(0, room.Y))).Clamp(center)
}

// View returns the part of the world that is shown. With no camera, its top left corner is the origin.
func (w *World) View() geom.Rect {
	view, oldest := geom.Rect{Max: w.content.Settings.View}, interp.Entity(math.MaxInt64)
	for e, c := range w.cameras.all() {
		if e < oldest {
			size := w.viewSize(c)
			view, oldest = geom.Around(w.clampToScene(w.pos[e.Slot()], size), size.Scale(0.5)), e
		}
	}
	return view
}

// screenToWorld returns the point of the world under a point of the screen, and the size of a screen pixel in the world.
func (w *World) screenToWorld(p geom.Vec2, camera geom.Rect) (at geom.Vec2, zoom float64) {
	zoom = camera.W() / w.content.Settings.View.X
	return camera.Min.Add(p.Scale(zoom)), zoom
}
