package gameview

import (
	"math"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

const minZoom, maxZoom = 0.03, 24.0

// farthest keeps the free camera where a pixel is still a distance that numbers can hold.
const farthest = 1e9

// A camera is the game's, fitted into the area, until the user pans or zooms and so sets it free.
type camera struct {
	area   ui.Rect
	free   bool
	center geom.Vec2
	zoom   float64
}

// look works out what the picture shows.
func (s *Stage) look() {
	c, game := &s.camera, s.world().View()
	area := geom.V(max(1, c.area.W()), max(1, c.area.H()))
	if c.free {
		s.view.Screen = ui.Rect{Min: c.area.Min, Max: c.area.Min.Add(area)}
		s.view.World = geom.Around(c.center, area.Scale(0.5/c.zoom))
		return
	}
	c.center, c.zoom = game.Center(), min(area.X/game.W(), area.Y/game.H())
	size := game.Size().Scale(c.zoom)
	corner := c.area.Center().Sub(size.Scale(0.5))
	s.view.Screen = geom.XYWH(math.Round(corner.X), math.Round(corner.Y), max(1, math.Round(size.X)), max(1, math.Round(size.Y)))
	s.view.World = game
}

func (s *Stage) steer(res ui.Response) {
	// While playing, the right button may be one of the game's.
	if s.tool != play || s.u.Input().Buttons[rawinput.MouseMiddle].Down {
		s.camera.pan(res.Pan)
	}
	if res.Wheel.Y != 0 {
		s.camera.zoomAbout(s.u.Mouse(), res.Wheel.Y)
	}
}

func (c *camera) moveTo(center geom.Vec2) {
	c.free, c.center = true, geom.Around(geom.Vec2{}, geom.V(farthest, farthest)).Clamp(center)
}

func (c *camera) pan(by ui.Vec2) {
	if by != (ui.Vec2{}) {
		c.moveTo(c.center.Sub(by.Scale(1 / c.zoom)))
	}
}

func (c *camera) zoomAbout(p ui.Vec2, notches float64) {
	arm := p.Sub(c.area.Center())
	under := c.center.Add(arm.Scale(1 / c.zoom))
	c.zoom = max(minZoom, min(c.zoom*math.Pow(1.2, notches), maxZoom))
	c.moveTo(under.Sub(arm.Scale(1 / c.zoom)))
}

// frame shows all of a part of the world, at no more than some zoom.
func (c *camera) frame(r geom.Rect, most float64) {
	c.zoom = max(minZoom, min(most, 0.92*c.area.W()/max(1, r.W()), 0.92*c.area.H()/max(1, r.H())))
	c.moveTo(r.Center())
}

// Reveal brings the selected entity into view in the next frame, with the free camera if need be.
func (s *Stage) Reveal() {
	s.later(func() {
		e, c := s.Session.Selected(), &s.camera
		if e == 0 || s.world().Extent(e).Overlaps(s.view.World) {
			return
		}
		extent, bounds := s.world().Extent(e), s.world().Settings().Bounds
		// Keeping to the bounds, as the game's camera does, shows the level and not the void around it.
		if c.frame(extent, c.zoom); bounds.Contains(extent.Center()) {
			room := bounds.Size().Sub(c.area.Size().Scale(1 / c.zoom)).Scale(0.5)
			c.moveTo(geom.Around(bounds.Center(), geom.V(max(0, room.X), max(0, room.Y))).Clamp(c.center))
		}
	})
}

// frameSelection frames the selected entity, or else the whole level.
func (s *Stage) frameSelection() {
	w := s.world()
	if e := s.Session.Selected(); e != 0 {
		s.camera.frame(w.Extent(e), max(2, s.camera.zoom))
		return
	}
	level := w.Settings().Bounds
	if level.Empty() {
		level = w.View()
		for _, e := range w.Entities() {
			level = level.Union(w.Extent(e))
		}
	}
	s.camera.frame(level, maxZoom)
}
