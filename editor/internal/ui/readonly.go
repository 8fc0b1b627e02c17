package ui

import (
	"pinwheel/internal/draw"
	"pinwheel/internal/theme"
)

// ReadOnly draws contents, in which the widgets that edit a value are dimmed and inert if on is true.
// Search boxes, popups and dialogs still work.
func (u *UI) ReadOnly(on bool, contents func()) {
	was := u.readOnly
	u.readOnly = on
	contents()
	u.readOnly = was
}

// Editable reports whether a widget that is drawn now may edit its value.
func (u *UI) Editable() bool { return !u.readOnly || u.Layer() >= draw.LayerDialog }

// interactToEdit is Interact for a widget that edits a value. Call dimIfReadOnly once it is drawn.
func (u *UI) interactToEdit(id ID, r Rect) Response {
	res := u.Interact(id, r)
	if u.Editable() {
		return res
	}
	if u.Focused(id) {
		u.Focus("")
	}
	return Response{}
}

// offersEdit reports whether a button with an icon can only be for editing.
func offersEdit(icon draw.Icon) bool {
	return icon == draw.IconPlus || icon == draw.IconTrash || icon == draw.IconBrush || icon == draw.IconEraser
}

func (u *UI) dimIfReadOnly(r Rect) {
	if !u.Editable() {
		u.Fill(r, theme.Radius, theme.Panel.Alpha(0.4))
	}
}
