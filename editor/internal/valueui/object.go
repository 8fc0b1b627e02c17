package valueui

import (
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// objectField edits a param that is an object of numbers, in a popup.
func objectField(u *ui.UI, id ui.ID, r ui.Rect, pin ops.Pin, value *source.Value, o Options) (edit Edit) {
	var numbers []string
	for _, f := range value.Members() {
		numbers = append(numbers, f.Value.String())
	}
	popup, label := id.With("popup"), strings.Join(numbers, ", ")
	if value == nil {
		label = "unset"
	}
	if u.ButtonWith(id, r, ui.ButtonOptions{Label: label, Color: theme.TextDim, Flat: true}) {
		u.Open(popup, geom.V(r.Min.X, r.Max.Y))
	}
	u.Stroke(r, theme.Radius, 1, borderColor(o.Invalid))
	r, open := u.BeginPopup(popup, 190, float64(len(pin.Fields)+1)*(theme.RowHeight+2)+2*theme.Pad)
	if !open {
		return edit
	}
	defer u.Pop()
	r = r.Grow(-theme.Pad)
	for _, f := range pin.Fields {
		if !value.Get(f.Name).Is(source.Number) {
			value = value.With(f.Name, source.NewNumber(f.Default.X))
		}
	}
	for _, f := range pin.Fields {
		row := ui.Inset(ui.CutTop(&r, theme.RowHeight+2), 0, 2)
		u.Label(ui.CutLeft(&row, 80), f.Name, theme.Dim())
		e := Number(u, popup.With(f.Name), row, value.Get(f.Name).Number, ui.NumberOptions{})
		if e.Changed || e.Done {
			edit = Edit{value.With(f.Name, e.Value), e.Changed, e.Done}
		}
	}
	if u.ButtonWith(popup.With("unset"), ui.Inset(r, 0, 2), ui.ButtonOptions{Label: "Unset", Disabled: pin.Required()}) {
		u.Close()
		return Instant(nil, true)
	}
	return edit
}
