package valueui

import (
	"cmp"
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// Brief is a written value in a few words. It looks at only the first items of a list.
func Brief(t types.Type, value *source.Value) string {
	switch {
	case t.IsList() && value.Is(source.List):
		return itemCount(len(value.Items))
	case t.IsRecord() && value.Is(source.Object):
		var texts []string
		for _, f := range t.Fields() {
			texts = append(texts, Brief(f.Type, cmp.Or(value.Get(f.Name), types.Value{Type: f.Type}.JSON())))
		}
		return strings.Join(texts, ", ")
	case t == types.Vec2 && value.Is(source.List):
		return "(" + Summary(value) + ")"
	}
	return Summary(value)
}

// CompositeBox draws the background of the field of a list or a record.
func CompositeBox(u *ui.UI, r ui.Rect, t types.Type, hovered, invalid bool) {
	u.Box(r, theme.Radius, theme.Field.Mix(Of(t).Color, 0.08+0.1*types.Truth(hovered)), borderColor(invalid))
}

// compositeText has a short list's items, and otherwise is Brief.
func compositeText(pin ops.Pin, value *source.Value) string {
	const maxLength = 24
	switch {
	case value == nil && pin.HasDefault:
		return LiveText(pin.Default)
	case value.Is(source.List) && len(value.Items) > 0 && pin.Type.Item().IsSimple() && len(Summary(value)) <= maxLength:
		return "[" + Summary(value) + "]"
	}
	return Brief(pin.Type, value)
}

func compositeWidth(u *ui.UI, pin ops.Pin, value *source.Value) float64 {
	return min(max(u.Width(compositeText(pin, value), theme.Body())+2*theme.Pad, 60), 190)
}

// drawComposite takes no clicks, so that one on it selects the node, whose inspector has the table.
func drawComposite(f field, value *source.Value) {
	CompositeBox(f.u, f.rect, f.pin.Type, false, f.Invalid)
	f.u.Label(ui.Inset(f.rect, theme.Pad-1, 0), compositeText(f.pin, value), theme.Body())
}
