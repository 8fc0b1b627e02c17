package valueui

import (
	"math"
	"strconv"
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/plural"
	"pinwheel/internal/source"
)

// LiveText is a running game's value, with few enough digits to read as it changes.
func LiveText(v types.Value) string { return Of(v.Type).text(v) }

func floatText(v types.Value) string { return shortNumber(v.X) }

// vec2Text keeps one decimal, so that both numbers fit in the type's LiveWidth.
func vec2Text(v types.Value) string { return formatRounded(v.X, 10) + ", " + formatRounded(v.Y, 10) }

func listText(v types.Value) string { return itemCount(len(v.Items())) }

func itemCount(n int) string {
	if n == 0 {
		return "empty"
	}
	return plural.Count(n, "item")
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
		return summaryOf(len(v.Items), func(i int) string { return Summary(v.Items[i]) })
	case v.Is(source.Object):
		return "{" + summaryOf(len(v.Fields), func(i int) string { return v.Fields[i].Key + ": " + Summary(v.Fields[i].Value) }) + "}"
	case v.Is(source.String) && v.Text != "":
		return v.Text
	case v.Is(source.Bool):
		return v.String()
	}
	return "none"
}

// summaryOf joins the first of some parts, until the line is long.
func summaryOf(count int, part func(i int) string) string {
	const maxLength = 120
	text := ""
	for i := range count {
		if i > 0 {
			text += ", "
		}
		if len(text) > maxLength {
			return text + "…"
		}
		text += part(i)
	}
	return text
}
