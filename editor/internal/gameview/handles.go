package gameview

import (
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

const handleSize = 7.0

// handles is the small squares by which a rectangle on screen is resized.
type handles struct {
	id        ui.ID
	box       ui.Rect
	color     draw.Color
	edgesOnly bool
	// begin is given the side that is dragged: -1, 0 or 1 on each axis.
	begin func(side geom.Vec2) *drag
}

// runHandles draws a handle on each corner and edge, and runs the drag of one.
func (p *Panel) runHandles(h handles) {
	u := p.u
	for _, name := range anchorPoints() {
		point, _ := world.AnchorPoint(name)
		id, side := h.id.With(name), point.Scale(2).Sub(geom.V(1, 1))
		dragged := p.drag != nil && p.drag.handle == id
		crowded := side.X == 0 && h.box.W() < 3*handleSize || side.Y == 0 && h.box.H() < 2*handleSize
		if name == "center" || crowded && !dragged || h.edgesOnly && side.X*side.Y != 0 {
			continue
		}
		handle := ui.Centered(geom.Around(p.view.Screen.Grow(-handleSize/2).Clamp(pointOf(h.box, point)), geom.Vec2{}), handleSize, handleSize)
		res, color := u.Interact(id, handle.Grow(1)), h.color
		if res.Hovered || res.Held {
			color = theme.Accent
			u.SetCursor(resizeCursor(side))
		}
		u.Fill(handle.Grow(1), 2, theme.Shadow.Alpha(0.8))
		u.Fill(handle, 1.5, color)
		p.dragHandle(id, res, func() *drag { return h.begin(side) })
	}
}

// dragHandle begins and continues the drag of a widget over the picture.
func (p *Panel) dragHandle(id ui.ID, res ui.Response, begin func() *drag) {
	if res.Pressed {
		p.endDrag()
		p.drag = begin()
		p.drag.handle = id
	}
	if res.Held || res.Released {
		p.continueDrag(res)
	}
}

func resizeCursor(side geom.Vec2) draw.Cursor {
	switch {
	case side.X == 0:
		return draw.CursorResizeY
	case side.Y == 0:
		return draw.CursorResizeX
	}
	return draw.CursorCross
}
