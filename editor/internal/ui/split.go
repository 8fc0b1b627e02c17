package ui

import (
	"pinwheel/internal/draw"
	"pinwheel/internal/theme"
)

// Side is an edge of a rectangle.
type Side uint8

const (
	SideLeft Side = iota
	SideRight
	SideTop
	SideBottom
)

// Split is the size of a panel that the user can resize and collapse. The caller keeps it.
type Split struct {
	Size      float64
	Min       float64 // dragging to under half of this collapses the panel
	Keep      float64 // room always left for the rest
	Collapsed bool
}

// Split cuts a panel, and a Gap that is its handle, from one side of r. The panel is empty when
// collapsed. A double click on the handle collapses it, and a click brings it back.
func (u *UI) Split(id ID, r *Rect, side Side, s *Split) Rect {
	cut, room, cursor := CutLeft, r.W(), draw.CursorResizeX
	dragged := u.Mouse().X - r.Min.X
	switch side {
	case SideRight:
		cut, dragged = CutRight, r.Max.X-u.Mouse().X
	case SideTop:
		cut, dragged, room, cursor = CutTop, u.Mouse().Y-r.Min.Y, r.H(), draw.CursorResizeY
	case SideBottom:
		cut, dragged, room, cursor = CutBottom, r.Max.Y-u.Mouse().Y, r.H(), draw.CursorResizeY
	}
	maxSize := room - theme.Gap - s.Keep
	size := clamp(s.Size, s.Min, maxSize)
	if s.Collapsed {
		size = 0
	}
	panel, handle := cut(r, size), cut(r, theme.Gap)
	res := u.Interact(id, handle)
	switch {
	case res.Dragging:
		s.Collapsed = dragged < s.Min/2
		if !s.Collapsed {
			s.Size = clamp(dragged-theme.Gap/2, s.Min, maxSize)
		}
	case res.Clicked && (s.Collapsed || u.pointer.clicks == 2):
		s.Collapsed = !s.Collapsed
	}
	color := theme.WireIdle
	if res.Hovered || res.Held {
		u.SetCursor(cursor)
		color = theme.Accent
	} else if !s.Collapsed {
		return panel
	}
	if cursor == draw.CursorResizeX {
		u.Fill(Centered(handle, 3, 40), 1.5, color)
	} else {
		u.Fill(Centered(handle, 40, 3), 1.5, color)
	}
	return panel
}
