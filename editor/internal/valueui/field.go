package valueui

import (
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// Options are the optional settings of a Field.
type Options struct {
	Choices func(ops.Names) []string // lists the names that a picker offers; may be nil
	Invalid bool                     // marks the field as having a problem
}

// An Edit is what the user did to a field in one frame.
type Edit struct {
	Value   *source.Value // nil removes the value from the file
	Changed bool          // Value is new, and should be applied now
	Done    bool          // the drag or the typing has ended, and with it the undo step
}

// Instant is an edit that ends as it is made, such as a click on a checkbox.
func Instant(value *source.Value, changed bool) Edit {
	return Edit{Value: value, Changed: changed, Done: changed}
}

// A field is what a type's widget needs to draw one value.
type field struct {
	Options
	u     *ui.UI
	id    ui.ID
	rect  ui.Rect
	pin   ops.Pin
	value types.Value
}

// Field draws the widget that edits a pin's value. A nil value shows the pin's default.
// A list or a record needs more room than a field has, so it is only summed up here.
func Field(u *ui.UI, id ui.ID, r ui.Rect, pin ops.Pin, value *source.Value, o Options) Edit {
	if pin.Fields != nil {
		return objectField(u, id, r, pin, value, o)
	}
	f := field{Options: o, u: u, id: id, rect: r, pin: pin, value: pin.Default}
	f.value.Type = pin.Type
	if !pin.Type.IsSimple() {
		drawComposite(f, value)
		return Edit{}
	}
	if value != nil {
		var err error
		f.value, err = types.FromJSON(pin.Type, value)
		f.Invalid = f.Invalid || err != nil
	}
	style := Of(pin.Type)
	switch {
	case isPicked(pin):
		return namePicker(f, style.names)
	case value == nil && !pin.HasDefault:
		return unsetButton(f)
	}
	return style.widget(f)
}

// isPicked reports whether a pin's field is a picker.
func isPicked(pin ops.Pin) bool {
	return pin.Choices != nil || pin.Names != "" || Of(pin.Type).names != ""
}

// Activate opens the picker of the Field at r, or starts the typing in it.
func Activate(u *ui.UI, id ui.ID, r ui.Rect, pin ops.Pin) {
	if isPicked(pin) {
		u.Open(id.With("popup"), geom.V(r.Min.X, r.Max.Y+2))
	} else {
		u.Focus(id)
	}
}

// IsActive reports whether the user is typing in a Field, picking in it, or making a file for it.
func IsActive(u *ui.UI, id ui.ID) bool {
	return u.Focused(id) || u.IsOpen(id.With("popup")) || u.Awaits(id)
}

// FieldHeight is the height at which a Field of some width shows a value. Only prose takes several lines.
func FieldHeight(u *ui.UI, pin ops.Pin, value *source.Value, width float64) float64 {
	const maxLines = 6
	if !pin.Multiline {
		return theme.FieldHeight
	}
	return u.TextAreaHeight(source.TextOf(value), width, maxLines)
}

// FieldWidth is the width that Field needs on a node to show a value.
func FieldWidth(u *ui.UI, pin ops.Pin, value *source.Value) float64 {
	if pin.Fields != nil {
		return vec2Width(u, pin, value)
	}
	return Of(pin.Type).width(u, pin, value)
}

// unsetButton stands in for a value that has no default. A click sets the type's zero.
func unsetButton(f field) Edit {
	clicked := f.u.ButtonWith(f.id, f.rect, ui.ButtonOptions{Label: "unset", Color: theme.TextFaint, Flat: true, Tip: "Click to give it a value"})
	f.u.Stroke(f.rect, theme.Radius, 1, borderColor(f.Invalid))
	return Instant(f.value.JSON(), clicked)
}

func borderColor(invalid bool) draw.Color {
	if invalid {
		return theme.Failure
	}
	return theme.Border
}

// Chip draws the rounded background that replaces a field when a var or a wire feeds the input.
func Chip(u *ui.UI, r ui.Rect, t types.Type, hovered bool) {
	color := Of(t).Color
	u.Box(r, r.H()/2, theme.Field.Mix(color, 0.14), color.Alpha(0.35+0.4*types.Truth(hovered)))
}
