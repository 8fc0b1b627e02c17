package ui

import (
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

// Tab is one tab of a strip.
type Tab struct {
	Label    string
	Tip      string
	Unsaved  bool
	Closable bool
}

// TabEvent is what the user did to a strip of tabs. Each field is a tab, or -1.
type TabEvent struct {
	Selected int
	Closed   int // by its cross or the middle button
}

// Tabs draws a strip of tabs, for the top edge of an area in the color theme.Canvas. When they do not fit it scrolls, and a
// button lists them all.
func (u *UI) Tabs(id ID, r Rect, tabs []Tab, current int) TabEvent {
	event := TabEvent{-1, -1}
	edges := make([]float64, len(tabs)+1)
	for i, tab := range tabs {
		width := min(220, u.Width(tab.Label, theme.Body())) + 28
		if tab.Closable || tab.Unsaved {
			width += theme.IconSize
		}
		edges[i+1] = edges[i] + width
	}
	total := edges[len(tabs)]
	if total > r.W() {
		event.Selected = u.tabOverflow(id.With("all"), Centered(CutRight(&r, 28), 24, 24), tabs, current)
	}
	s := u.scrolls[id]
	if resized := s.view.W() != r.W(); (u.newlySelected(id, current) || resized) && current >= 0 && current < len(tabs) {
		s.offset = min(edges[current], max(s.offset, edges[current+1]-r.W()))
	}
	wheel := u.Area(id, r).Wheel
	s.view, s.offset = r, clamp(s.offset-(wheel.X+wheel.Y)*wheelStep, 0, total-r.W())
	u.scrolls[id] = s
	u.PushClip(r)
	defer u.Pop()
	for i, tab := range tabs {
		box := geom.XYWH(r.Min.X+edges[i]-s.offset, r.Min.Y, edges[i+1]-edges[i], r.H())
		tabID, closeID := id.At(i), id.At(i).With("close")
		res, style := u.Interact(tabID, box), theme.Dim()
		u.Tooltip(tabID, tab.Tip)
		hovered := res.Hovered || u.Hot() == closeID
		shape := geom.XYWH(box.Min.X, box.Min.Y, box.W(), box.H()+theme.CardRadius)
		if i == current {
			u.Fill(shape, theme.CardRadius, theme.Canvas)
			style = theme.Body()
		} else if hovered {
			u.Fill(shape, theme.CardRadius, theme.Hover.Alpha(0.6))
		}
		CutLeft(&box, 14)
		if tab.Closable || tab.Unsaved {
			mark := Centered(CutRight(&box, theme.IconSize+14), 18, 18)
			if tab.Unsaved && (!hovered || !tab.Closable) {
				u.Circle(mark.Center(), 3.5, theme.Running)
			}
			if tab.Closable && u.tabClose(closeID, mark, hovered || i == current && !tab.Unsaved) {
				event.Closed = i
			}
		}
		if shown := min(box.Max.X, r.Max.X) - max(box.Min.X, r.Min.X); shown > box.W()/2 { // A label that is mostly cut off looks like a glitch.
			u.Label(box, tab.Label, style)
		}
		switch p := &u.pointer; {
		case res.Pressed:
			event.Selected = i
		case hovered && tab.Closable && p.released && p.button == rawinput.MouseMiddle && !p.dragging:
			event.Closed = i
		}
	}
	return event
}

func (u *UI) tabClose(id ID, r Rect, shown bool) bool {
	res := u.Interact(id, r)
	if shown {
		u.drawHover(r, res)
		u.Icon(r.Grow(-1), draw.IconClose, theme.TextDim)
	}
	return res.activated()
}

func (u *UI) tabOverflow(id ID, r Rect, tabs []Tab, current int) int {
	chosen, menu := -1, id.With("menu")
	if u.IconButton(id, r, draw.IconChevronDown, "All tabs") {
		u.open(menu, u.RectToWindow(r))
	}
	if u.IsOpen(menu) {
		items := make([]MenuItem, len(tabs))
		for i, tab := range tabs {
			items[i] = MenuItem{Label: tab.Label, Checked: i == current}
		}
		chosen = u.Menu(menu, items)
	}
	return chosen
}

// TextTabs draws tabs as plain labels, with the current one underlined. It returns the current one.
func (u *UI) TextTabs(id ID, r Rect, labels []string, current int) int {
	next := current
	for i, label := range labels {
		cell := CutLeft(&r, u.ButtonWidth(label))
		res, style := u.Interact(id.At(i), cell), theme.Dim().Center()
		if i == current || res.Hovered {
			style.Color = theme.Text
		}
		u.Label(cell, label, style)
		if i == current {
			u.Fill(Inset(CutBottom(&cell, 2), 1.5*theme.Pad, 0), 1, theme.Accent)
		}
		if res.Pressed {
			next = i
		}
	}
	return next
}
