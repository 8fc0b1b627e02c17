package valueui

import (
	"math"
	"strconv"
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// LiveText is a running game's value, with few enough digits to read as it changes.
func LiveText(v types.Value) string { return Of(v.Type).text(v) }

func floatText(v types.Value) string { return shortNumber(v.X) }

// vec2Text keeps one decimal, so that both numbers fit in the type's LiveWidth.
func vec2Text(v types.Value) string { return formatRounded(v.X, 10) + ", " + formatRounded(v.Y, 10) }

func listText(v types.Value) string {
	if v.IsZero() {
		return "empty"
	}
	return ui.Count(len(v.Items()), "item")
}

func recordText(v types.Value) string {
	var texts []string
	for _, field := range v.Items() {
		texts = append(texts, LiveText(field))
	}
	return "{" + strings.Join(texts, ", ") + "}"
}

// shortNumber keeps two decimals below 10, and one from there up.
func shortNumber(x float64) string {
	if math.Abs(x) < 10 {
		return formatRounded(x, 100)
	}
	return formatRounded(x, 10)
}

// formatRounded rounds x to a multiple of 1/scale. A huge number gets an exponent instead.
func formatRounded(x, scale float64) string {
	if math.Abs(x) > 1e12 {
		return strconv.FormatFloat(x, 'g', 3, 64)
	}
	return ui.FormatNumber(math.Round(x*scale) / scale)
}

// Summary is any JSON value as one short line, with its numbers rounded and its text unquoted.
func Summary(v *source.Value) string {
	switch {
	case v == nil:
		return "unset"
	case v.Is(source.Number):
		return shortNumber(v.Number)
	case v.Is(source.List) && len(v.Items) > 0:
		items := make([]string, len(v.Items))
		for i, item := range v.Items {
			items[i] = Summary(item)
		}
		return strings.Join(items, ", ")
	case v.Is(source.String) && v.Text != "":
		return v.Text
	case v.Is(source.Bool), v.Is(source.Object):
		return v.String()
	}
	return "none"
}
