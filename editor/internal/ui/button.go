package ui

import (
	"pinwheel/internal/draw"
	"pinwheel/internal/theme"
)

// ButtonOptions configure a button. The zero value is a plain one with nothing on it.
type ButtonOptions struct {
	Label    string
	Icon     draw.Icon
	Tip      string
	Color    draw.Color // of the label and the icon, if not the usual
	Primary  bool       // the action that a dialog or a panel is for
	Flat     bool       // no background until hovered
	On       bool       // a toggle that is on, or the current tool
	Disabled bool
}

// Button reports whether a plain button was clicked.
func (u *UI) Button(id ID, r Rect, label string) bool {
	return u.ButtonWith(id, r, ButtonOptions{Label: label})
}

// PrimaryButton reports whether a highlighted button was clicked.
func (u *UI) PrimaryButton(id ID, r Rect, label string) bool {
	return u.ButtonWith(id, r, ButtonOptions{Label: label, Primary: true})
}

// IconButton reports whether a flat button with a tooltip was clicked.
func (u *UI) IconButton(id ID, r Rect, icon draw.Icon, tip string) bool {
	return u.ButtonWith(id, r, ButtonOptions{Icon: icon, Tip: tip, Flat: true})
}

// ButtonWidth is the width that suits a label. Add IconSize for an icon beside it.
func (u *UI) ButtonWidth(label string) float64 { return u.Width(label, theme.Body()) + 3*theme.Pad }

// ButtonWith reports whether a button was clicked.
func (u *UI) ButtonWith(id ID, r Rect, o ButtonOptions) bool {
	res := u.Interact(id, r)
	u.Tooltip(id, o.Tip)
	fill, textColor := theme.Control, theme.Text
	switch {
	case o.Primary:
		fill, textColor = theme.Primary, draw.White
	case o.On:
		fill = theme.Selected
	case o.Flat:
		fill = 0
		if !res.Hovered {
			textColor = theme.TextDim.Mix(theme.Text, 0.35)
		}
	}
	if o.Color != 0 {
		textColor = o.Color
	}
	if o.Disabled || !u.Editable() && offersEdit(o.Icon) {
		res, fill, textColor = Response{}, fill.Alpha(0.4), theme.TextFaint
	}
	u.Fill(r, theme.Radius, fill)
	u.drawHover(r, res)
	width := u.Width(o.Label, theme.Body())
	if o.Icon != draw.NoIcon {
		width += theme.IconSize + min(width, 5)
	}
	content := Centered(r, min(width, r.W()-2), r.H())
	if o.Icon != draw.NoIcon {
		u.Icon(CutLeft(&content, theme.IconSize), o.Icon, textColor)
		CutLeft(&content, 5)
	}
	u.Label(content, o.Label, theme.Body().In(textColor))
	return res.activated()
}

// activated reports a release on the widget, even if the pointer has moved since the press.
func (res Response) activated() bool { return res.Released && res.Hovered }

func (u *UI) drawHover(r Rect, res Response) {
	if res.Hovered && res.Held {
		u.Fill(r, theme.Radius, theme.Shadow.Alpha(0.3))
	} else if res.Hovered {
		u.Fill(r, theme.Radius, theme.Hover)
	}
}

// Checkbox draws a box at the left of r and a label after it, and reports whether it was toggled.
func (u *UI) Checkbox(id ID, r Rect, label string, on bool) bool {
	res := u.interactToEdit(id, r)
	defer u.dimIfReadOnly(r)
	box := Centered(CutLeft(&r, theme.IconSize), theme.IconSize, theme.IconSize)
	if on {
		u.Fill(box, theme.Radius, theme.Primary)
		u.Icon(box.Grow(-1), draw.IconCheck, draw.White)
	} else {
		u.Box(box, theme.Radius, theme.Field, theme.WireIdle)
	}
	u.drawHover(box, res)
	CutLeft(&r, theme.Pad)
	u.Label(r, label, theme.Body())
	return res.activated()
}

// Segmented shows a few choices side by side, and returns the chosen one and whether it changed.
func (u *UI) Segmented(id ID, r Rect, labels []string, chosen int) (int, bool) {
	u.Box(r, theme.Radius, theme.Field, theme.Border)
	defer u.dimIfReadOnly(r)
	next := chosen
	for i, label := range labels {
		cell := Column(r, i, len(labels), 0)
		res, style := u.interactToEdit(id.At(i), cell), theme.Dim().Center()
		if i == chosen {
			u.Fill(cell, theme.Radius, theme.Selected)
			style.Color = theme.Text
		}
		u.drawHover(cell, res)
		u.Label(Inset(cell, 3, 0), label, style)
		if res.activated() {
			next = i
		}
	}
	return next, next != chosen
}
