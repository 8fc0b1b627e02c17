package ui

import (
	"slices"

	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

const maxToastWidth = 488

type toast struct {
	text  string
	color draw.Color
	until int
}

// Toast shows a message for a few seconds, or until it is clicked. Its color is Success, Warning,
// Failure or Accent.
func (u *UI) Toast(text string, color draw.Color) {
	u.toasts = slices.DeleteFunc(u.toasts, func(t toast) bool { return t.text == text })
	u.toasts = append(u.toasts, toast{text, color, u.in.Tick + toastTicks + 2*len(text)})
}

// PlaceToasts keeps this frame's toasts at the bottom right of a part of the window, if they fit there.
func (u *UI) PlaceToasts(r Rect) {
	if r.W() >= 300 && r.H() >= 200 {
		u.toastRoom = r
	}
}

// KeepToastsOff stacks this frame's toasts above a part of the current view, if it is in their corner.
func (u *UI) KeepToastsOff(r Rect) {
	r, room := u.RectToWindow(r), &u.toastRoom
	if r.Max.X > room.Max.X-maxToastWidth && r.Min.X < room.Max.X && r.Min.Y > room.Center().Y {
		room.Max.Y = min(room.Max.Y, r.Min.Y+theme.Gap)
	}
}

func (u *UI) drawToasts() {
	u.toasts = slices.DeleteFunc(u.toasts, func(t toast) bool { return t.until <= u.in.Tick })
	u.PushLayer(draw.LayerDialog) // over any dialog, since they are drawn last, and under menus
	defer u.Pop()
	const margins = theme.IconSize + theme.Pad + 24
	if u.dialog != "" { // In the middle of the window, they would cover its buttons.
		u.toastRoom = u.Window()
	}
	room := u.toastRoom.Grow(-2 * theme.Gap)
	for i := len(u.toasts) - 1; i >= 0 && room.H() > u.toastRoom.H()/2; i-- {
		t, icon := &u.toasts[i], draw.IconInfo
		switch t.color {
		case theme.Success:
			icon = draw.IconCheck
		case theme.Warning:
			icon = draw.IconWarning
		case theme.Failure:
			icon = draw.IconError
		}
		width := min(u.Width(t.text, theme.Body())+1, maxToastWidth-margins, room.W()-margins)
		strip := CutBottom(&room, u.ParagraphHeight(t.text, theme.Body(), width)+20)
		CutBottom(&room, theme.Gap)
		r := CutRight(&strip, width+margins)
		res := u.Interact(ID("toast").At(i), r)
		if res.Clicked {
			t.until = 0
		} else if res.Hovered {
			t.until = max(t.until, u.in.Tick+tooltipTicks)
		}
		u.Card(r)
		r = Inset(r, 12, 10)
		u.Icon(geom.XYWH(r.Min.X, r.Min.Y+1, theme.IconSize, theme.IconSize), icon, t.color)
		CutLeft(&r, theme.IconSize+theme.Pad)
		u.Paragraph(r, t.text, theme.Body())
	}
}
