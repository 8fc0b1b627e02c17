package valueui

import (
	"math"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

func floatWidget(f field) Edit {
	return Number(f.u, f.id, f.rect, f.value.X, ui.NumberOptions{Invalid: f.Invalid})
}

func boolWidget(f field) Edit {
	on := f.value.X != 0
	return Instant(source.NewBool(!on), f.u.Checkbox(f.id, f.rect, "", on))
}

func vec2Widget(f field) Edit {
	return Vec2(f.u, f.id, f.rect, geom.V(f.value.X, f.value.Y), ui.NumberOptions{Invalid: f.Invalid})
}

func stringWidget(f field) Edit {
	widget := f.u.TextField
	if f.pin.Multiline {
		widget = f.u.TextArea
	}
	e := widget(f.id, f.rect, f.value.Text, ui.TextOptions{Invalid: f.Invalid})
	return Instant(source.NewString(e.Text), e.Committed)
}

// Number draws a number field.
func Number(u *ui.UI, id ui.ID, r ui.Rect, x float64, o ui.NumberOptions) Edit {
	e := u.Number(id, r, x, o)
	return Edit{source.NewNumber(e.Value), e.Changed, e.Done}
}

// Vec2 draws two number fields side by side, with the ids "x" and "y" under id.
func Vec2(u *ui.UI, id ui.ID, r ui.Rect, v geom.Vec2, o ui.NumberOptions) Edit {
	x := u.Number(id.With("x"), ui.Column(r, 0, 2, 3), v.X, o)
	y := u.Number(id.With("y"), ui.Column(r, 1, 2, 3), v.Y, o)
	return Edit{source.NewVec2(geom.V(x.Value, y.Value)), x.Changed || y.Changed, x.Done || y.Done}
}

func numberWidth(u *ui.UI, _ ops.Pin, value *source.Value) float64 {
	const minWidth = 56
	if !value.Is(source.Number) {
		return minWidth
	}
	return max(minWidth, wholePartWidth(u, value.Number))
}

func vec2Width(u *ui.UI, _ ops.Pin, value *source.Value) float64 {
	v, _ := value.Vec2()
	return 2*max(50, wholePartWidth(u, v.X), wholePartWidth(u, v.Y)) + 4
}

// wholePartWidth is enough for a number field, which drops the decimals that do not fit.
func wholePartWidth(u *ui.UI, x float64) float64 {
	return u.Width(ui.FormatNumber(math.Trunc(x)), theme.Body()) + 16
}

func textWidth(u *ui.UI, pin ops.Pin, value *source.Value) float64 {
	text := pin.Default.Text
	if value != nil {
		text = ShortName(pin, value.Text)
		if i := ChoiceIndex(pin, value.Text); i >= 0 {
			text = pin.Choices[i]
		}
	}
	if pin.Multiline {
		return min(max(u.Width(text, theme.Body())+pickerPadding, 110), 230)
	}
	return min(max(u.Width(text, theme.Body())+pickerPadding, 60), 190)
}
