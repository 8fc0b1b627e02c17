package ui

import (
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// popup is the one open menu, palette or picker.
type popup struct {
	id         ID
	anchor     Rect // in the window
	seen       bool // it has been drawn in this frame
	justOpened bool // it has not been drawn yet
	highlight  int
	mouse      Vec2 // where the pointer last set the highlight, so that a still pointer does not undo the arrow keys
	query      string
}

// Open opens the Menu or Palette with this id at a point of the current view.
func (u *UI) Open(id ID, at Vec2) { u.open(id, pointRect(u.ToWindow(at))) }

func (u *UI) open(id ID, anchor Rect) {
	u.popup = popup{id: id, anchor: anchor, seen: true, justOpened: true, highlight: -1, mouse: u.in.Mouse}
	delete(u.scrolls, id.With("list"))
}

// IsOpen reports whether the popup with this id is open.
func (u *UI) IsOpen(id ID) bool { return u.popup.id == id }

// Close closes any popup.
func (u *UI) Close() { u.popup.id = "" }

// BeginPopup starts a custom popup that Open has opened, and returns its rectangle. Escape or a
// press outside closes it. If ok, end it with Pop.
func (u *UI) BeginPopup(id ID, w, h float64) (r Rect, ok bool) {
	if !u.IsOpen(id) {
		return Rect{}, false
	}
	r = u.PlacePopup(u.popup.anchor, w, h)
	return r, u.beginPopup(id, r)
}

func (u *UI) beginPopup(id ID, r Rect) bool {
	u.PushLayer(draw.LayerPopup)
	outside := id.With("outside")
	if u.pointer.pressed && u.Hot() == outside || u.consume("Escape", false) {
		u.Close()
		u.Pop()
		return false
	}
	u.popup.seen = true
	u.Interact(outside, u.Window())
	u.Interact(id, r)
	u.Card(r)
	return true
}

// Card draws the background of something that floats.
func (u *UI) Card(r Rect) {
	u.Shadow(r.Move(geom.V(0, 5)), theme.CardRadius, 14, theme.Shadow)
	u.Box(r, theme.CardRadius, theme.Card, theme.Control.Mix(theme.WireIdle, 0.3))
}

// highlightHovered moves the popup's highlight to a row that the pointer has moved onto.
func (u *UI) highlightHovered(res Response, row int) {
	if res.Hovered && u.in.Mouse != u.popup.mouse {
		u.popup.highlight, u.popup.mouse = row, u.in.Mouse
	}
}
