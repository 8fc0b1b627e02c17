package gameview

import (
	"fmt"
	"math"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

const minZoom, maxZoom = 0.03, 24.0

// maxCoordinate keeps the free camera where a float64 can still tell pixels apart.
const maxCoordinate = 1e9

// A camera follows the game's camera until the user pans or zooms, which makes it free.
type camera struct {
	area   ui.Rect
	free   bool
	center geom.Vec2
	zoom   float64
}

// updateViewport works out what the picture shows.
func (p *Panel) updateViewport() {
	c, game := &p.camera, p.world().View()
	if game.Empty() && !c.free { // The game's camera is so far out that its edges round to one number.
		c.zoom = 1
		c.moveTo(geom.Vec2{})
	}
	area := geom.V(max(1, c.area.W()), max(1, c.area.H()))
	if c.free {
		p.view.Screen = ui.Rect{Min: c.area.Min, Max: c.area.Min.Add(area)}
		p.view.World = geom.Around(c.center, area.Scale(0.5/c.zoom))
		return
	}
	c.center, c.zoom = game.Center(), min(area.X/game.W(), area.Y/game.H())
	size := game.Size().Scale(c.zoom)
	corner := c.area.Center().Sub(size.Scale(0.5))
	p.view.Screen = geom.XYWH(math.Round(corner.X), math.Round(corner.Y), max(1, math.Round(size.X)), max(1, math.Round(size.Y)))
	p.view.World = game
}

func (p *Panel) panAndZoom(res ui.Response) {
	// While playing, the game may use the right button.
	if p.tool != playTool || p.u.Input().Buttons[rawinput.MouseMiddle].Down {
		p.camera.pan(res.Pan)
	}
	if res.Wheel.Y != 0 {
		p.camera.zoomAbout(p.u.Mouse(), res.Wheel.Y)
	}
}

func (c *camera) percent() string { return fmt.Sprintf("%.0f%%", 100*c.zoom) }

func (c *camera) moveTo(center geom.Vec2) {
	c.free, c.center = true, geom.Around(geom.Vec2{}, geom.V(maxCoordinate, maxCoordinate)).Clamp(center)
}

func (c *camera) pan(by ui.Vec2) {
	if by != (ui.Vec2{}) {
		c.moveTo(c.center.Sub(by.Scale(1 / c.zoom)))
	}
}

func (c *camera) zoomAbout(pt ui.Vec2, notches float64) {
	offset := pt.Sub(c.area.Center())
	under := c.center.Add(offset.Scale(1 / c.zoom))
	c.zoom = max(minZoom, min(c.zoom*math.Pow(1.2, notches), maxZoom))
	c.moveTo(under.Sub(offset.Scale(1 / c.zoom)))
}

// frame fits a part of the world into the area, at a zoom of at most limit.
func (c *camera) frame(r geom.Rect, limit float64) {
	c.zoom = max(minZoom, min(limit, 0.92*c.area.W()/max(1, r.W()), 0.92*c.area.H()/max(1, r.H())))
	c.moveTo(r.Center())
}

// Frame fits a part of the world into the picture, with the free camera.
func (p *Panel) Frame(r geom.Rect) { p.camera.frame(r, maxZoom) }

// Reveal brings the selected entity into view in the next frame, with the free camera if need be.
func (p *Panel) Reveal() {
	p.later(func() {
		e, c := p.Session.Selected(), &p.camera
		if e == 0 || p.world().Bounds(e).Overlaps(p.view.World) {
			return
		}
		extent, bounds := p.world().Bounds(e), p.world().SceneSettings().Bounds
		// Keeping to the bounds, as the game's camera does, shows the level and not the void around it.
		c.frame(extent, c.zoom)
		if bounds.Contains(extent.Center()) {
			room := bounds.Size().Sub(c.area.Size().Scale(1 / c.zoom)).Scale(0.5)
			c.moveTo(geom.Around(bounds.Center(), geom.V(max(0, room.X), max(0, room.Y))).Clamp(c.center))
		}
	})
}

// frameSelection frames the selected entities, or else the whole level.
func (p *Panel) frameSelection() {
	w := p.world()
	if p.prefab != "" {
		p.framePrefab()
		return
	}
	if selected := p.Selection.Entities(); len(selected) > 0 {
		p.camera.frame(boundsOf(selected, w.Bounds), max(2, p.camera.zoom))
		return
	}
	level := w.SceneSettings().Bounds
	if level.Empty() {
		level = w.View()
		for _, e := range w.Entities() {
			level = level.Union(w.Bounds(e))
		}
	}
	p.camera.frame(level, maxZoom)
}
