package ui

import (
	"math"

	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

const (
	scrollBarWidth = 10
	wheelStep      = 3 * theme.RowHeight
)

type scroll struct {
	offset, height float64
	view           Rect
	atEnd          bool
}

// BeginScroll starts a clipped area that scrolls up and down. Cut the contents from the top of the
// rectangle that it returns, which is practically endless, and give what is left to EndScroll.
func (u *UI) BeginScroll(id ID, r Rect) Rect {
	return u.beginScroll(id, r, u.scrolls[id].height)
}

func (u *UI) beginScroll(id ID, r Rect, height float64) Rect {
	s, res := u.scrolls[id], u.Area(id, r)
	s.view, s.height = r, height
	s.offset = clamp(s.offset-res.Wheel.Y*wheelStep-res.Pan.Y, 0, height-r.H())
	u.scrolls[id] = s
	u.PushClip(r)
	if height > r.H() {
		CutRight(&r, scrollBarWidth)
	}
	return geom.XYWH(r.Min.X, r.Min.Y-math.Round(s.offset), r.W(), 1e9)
}

// EndScroll ends a scroll area, whose contents reach down to the top of rest.
func (u *UI) EndScroll(id ID, rest Rect) {
	s := u.scrolls[id]
	s.height = rest.Min.Y - (s.view.Min.Y - math.Round(s.offset))
	hidden := s.height - s.view.H()
	if view := s.view; hidden > 0 {
		track := Inset(CutRight(&view, scrollBarWidth), 0, 2)
		length := min(track.H(), max(24, track.H()*s.view.H()/s.height))
		travel := max(1, track.H()-length)
		res := u.Interact(id.With("bar"), track)
		if y := u.Mouse().Y - track.Min.Y; res.Pressed && math.Abs(y-length/2-travel*s.offset/hidden) > length/2 {
			s.offset = (y - length/2) / travel * hidden
		}
		s.offset = clamp(s.offset+res.Delta.Y/travel*hidden, 0, hidden)
		color := theme.Control
		if res.Hovered || res.Held {
			color = theme.WireIdle
		}
		u.Fill(geom.XYWH(track.Min.X+3, track.Min.Y+travel*s.offset/hidden, 5, length), 2.5, color)
	}
	s.atEnd = s.offset >= hidden-1
	u.scrolls[id] = s
	u.Pop()
}

// ScrollTo scrolls an area so that, from the next frame, it shows what it has just drawn between
// two heights. Call it after EndScroll.
func (u *UI) ScrollTo(id ID, top, bottom float64) {
	s := u.scrolls[id]
	origin := s.view.Min.Y - math.Round(s.offset)
	u.scrollIntoView(id, top-origin, bottom-origin, s.view.H())
}

// scrollIntoView scrolls just enough to show the contents from top to bottom in a view of this height.
func (u *UI) scrollIntoView(id ID, top, bottom, viewHeight float64) {
	s := u.scrolls[id]
	s.offset = min(top, max(s.offset, bottom-viewHeight))
	u.scrolls[id] = s
}

// ListOptions describe a list's rows.
type ListOptions struct {
	Count     int
	Selected  int     // -1 for none; it is scrolled into view when it changes
	RowHeight float64 // 0 means theme.RowHeight
	Follow    bool    // stay at the end as rows are added, like a log
}

// ListEvent is what the user did to a list. Each field is a row, or -1.
type ListEvent struct {
	Selected  int // by either button, or by the arrows once the list has been clicked
	Activated int // by a double click or Enter
	Context   int // by a right click
}

// Row is one row of a list, with its background already drawn.
type Row struct {
	Response
	ID    ID
	Index int
	Rect  Rect
}

// List is a scrolling list that calls drawRow for the rows in view only. Rows may hold widgets.
func (u *UI) List(id ID, r Rect, o ListOptions, drawRow func(Row)) ListEvent {
	event, step := ListEvent{-1, -1, -1}, o.RowHeight
	if step == 0 {
		step = theme.RowHeight
	}
	if u.Focused(id) && o.Count > 0 && !u.KeyboardBusy() {
		if to := u.moveByKeys(o.Selected, o.Count, int(r.H()/step)); to != o.Selected {
			event.Selected = to
		}
		if o.Selected >= 0 && o.Selected < o.Count && u.consume("Enter", false) {
			event.Activated = o.Selected
		}
	}
	height := float64(o.Count) * step
	if s, known := u.scrolls[id]; o.Follow && (s.atEnd || !known) {
		u.scrollIntoView(id, height, height, r.H())
	}
	if u.newlySelected(id, o.Selected) && o.Selected >= 0 {
		u.scrollIntoView(id, float64(o.Selected)*step, float64(o.Selected+1)*step, r.H())
	}
	content := u.beginScroll(id, r, height)
	for i := int((r.Min.Y - content.Min.Y) / step); i < o.Count && content.Min.Y+float64(i)*step < r.Max.Y; i++ {
		row := Row{ID: id.At(i), Index: i, Rect: geom.XYWH(content.Min.X, content.Min.Y+float64(i)*step, content.W(), step)}
		row.Response = u.Interact(row.ID, row.Rect)
		if row.Clicked || row.RightClicked {
			event.Selected = i
			u.Focus(id)
		}
		if row.Clicked && u.pointer.clicks == 2 {
			event.Activated = i
		}
		if row.RightClicked {
			event.Context = i
		}
		if i == o.Selected {
			u.Fill(row.Rect, theme.Radius, theme.Selected)
		} else if row.Hovered {
			u.Fill(row.Rect, theme.Radius, theme.Hover)
		}
		drawRow(row)
	}
	content.Min.Y += height
	u.EndScroll(id, content)
	return event
}

func (u *UI) newlySelected(id ID, selected int) bool {
	last, known := u.shown[id]
	u.shown[id] = selected
	return !known || last != selected
}

// moveByKeys moves a selection among count rows by this frame's arrow and page keys.
func (u *UI) moveByKeys(at, count, page int) int {
	for _, key := range [...]struct {
		chord string
		by    int
	}{{"Down", 1}, {"Up", -1}, {"PageDown", page}, {"PageUp", -page}} {
		for u.consume(key.chord, true) {
			at = clamp(at+key.by, 0, count-1)
		}
	}
	return at
}

// RowText fills a row in the usual way: an optional icon, a name, and a dim detail at the right.
func (u *UI) RowText(r Rect, icon draw.Icon, name, detail string) {
	r = Inset(r, theme.Pad, 0)
	if icon != draw.NoIcon {
		u.Icon(CutLeft(&r, theme.IconSize), icon, theme.TextDim)
		CutLeft(&r, 6)
	}
	if detail != "" {
		room := max(r.W()/3, r.W()-u.Width(name, theme.Body())-theme.Pad)
		u.Label(CutRight(&r, min(room, u.Width(detail, theme.Small()))), detail, theme.Small().Right())
		CutRight(&r, theme.Pad)
	}
	u.Label(r, name, theme.Body())
}
