package inspector

import (
	"math"
	"slices"
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

const (
	margin      = 8.0
	lineHeight  = theme.FieldHeight + 4
	buttonWidth = 20.0
	// The least room for a field, short of which it goes under its label.
	narrow, wide = 56.0, 112.0
)

// A form lays lines out from the top down, some of them on cards.
type form struct {
	u      *ui.UI
	rest   ui.Rect
	onCard bool
}

// take is the next line. A card's height is not known until it ends, so each line paints its own stretch of it.
func (f *form) take(height float64) ui.Rect {
	line := ui.CutTop(&f.rest, math.Ceil(height))
	if !f.onCard {
		return ui.Inset(line, 2, 0)
	}
	f.u.Fill(line, 0, theme.Card)
	f.u.Fill(geom.XYWH(line.Min.X, line.Min.Y, line.W(), line.H()+theme.CardRadius), theme.CardRadius, theme.Card)
	return ui.Inset(line, margin+1, 0)
}

func (f *form) space(height float64) { f.take(height) }

// line is the next line, as tall as a field.
func (f *form) line() ui.Rect { return ui.Inset(f.take(lineHeight), 0, 2) }

// card draws a card. Its head is given to body, which draws the rest.
func (f *form) card(body func(head ui.Rect)) {
	f.space(7)
	f.u.Fill(geom.XYWH(f.rest.Min.X, f.rest.Min.Y, f.rest.W(), 26+theme.CardRadius), theme.CardRadius, theme.Card)
	head := ui.Inset(ui.CutTop(&f.rest, 26), margin+1, 0)
	ui.CutTop(&head, 6)
	f.onCard = true
	body(head)
	f.onCard = false
	f.space(theme.CardRadius)
}

// titled is a card with only a title in its head.
func (f *form) titled(title string, body func()) {
	f.card(func(head ui.Rect) {
		f.u.Label(head, title, theme.Title())
		body()
	})
}

// heading starts a section, and returns what is left of its line.
func (f *form) heading(text string) ui.Rect {
	f.space(7)
	line := f.take(theme.FieldHeight)
	ui.CutLeft(&line, f.u.Label(line, strings.ToUpper(text), theme.Heading())+theme.Pad)
	return line
}

func (f *form) inner() float64 {
	if f.onCard {
		return f.rest.W() - 2*(margin+1)
	}
	return f.rest.W() - 4
}

// caption is some small wrapped text.
func (f *form) caption(text string, color draw.Color) {
	style := theme.Small().In(color)
	height := f.u.ParagraphHeight(text, style, f.inner())
	f.u.Paragraph(ui.Inset(f.take(height+4), 0, 1.5), text, style)
}

// remark is a caption after an icon.
func (f *form) remark(icon draw.Icon, text string, color draw.Color) {
	style := theme.Small().In(color)
	height := f.u.ParagraphHeight(text, style, f.inner()-buttonWidth)
	line := ui.Inset(f.take(height+7), 0, 3)
	gutter := ui.CutLeft(&line, buttonWidth)
	f.u.Icon(geom.XYWH(gutter.Min.X, gutter.Min.Y, 14, style.LineHeight()), icon, color)
	f.u.Paragraph(line, text, style)
}

func (f *form) problem(p source.Problem) {
	if p.Severity == source.Error {
		f.remark(draw.IconError, capital(p.Text), theme.Failure)
	} else {
		f.remark(draw.IconWarning, capital(p.Text), theme.Warning)
	}
}

func (f *form) fitsBeside(labelWidth, least float64) bool {
	return f.inner()-math.Ceil(labelWidth)-6 >= least
}

// split takes the room for a label of some width and for its field.
func (f *form) split(labelWidth, least float64) (label, field ui.Rect) {
	field = f.line()
	width := max(math.Round(field.W()*0.4), math.Ceil(labelWidth)+6)
	if field.W()-width < least { // Narrow the label column before the field.
		width = math.Ceil(labelWidth) + 6
	}
	if !f.fitsBeside(labelWidth, least) {
		return field, f.line()
	}
	return ui.CutLeft(&field, width), field
}

// labeled draws a label, and returns the room for its field.
func (f *form) labeled(text string, least float64) ui.Rect {
	label, field := f.split(f.u.Width(text, theme.Dim()), least)
	f.u.Label(label, text, theme.Dim())
	return field
}

// link is text that leads somewhere.
func (f *form) link(id ui.ID, r ui.Rect, text, tip string) bool {
	res, style := f.u.Interact(id, r), theme.Body().In(theme.Accent)
	if res.Hovered {
		f.u.SetCursor(draw.CursorHand)
		style.Color = theme.Accent.Mix(draw.White, 0.4)
	}
	f.u.Tooltip(id, tip)
	f.u.Label(r, text, style)
	return res.Clicked
}

// button cuts a small button from the right of a line.
func (f *form) button(id ui.ID, line *ui.Rect, icon draw.Icon, tip string) bool {
	return f.u.IconButton(id, ui.Centered(ui.CutRight(line, buttonWidth), buttonWidth, buttonWidth), icon, tip)
}

// aside cuts a small remark, such as a status, from the right of a line.
func (f *form) aside(line *ui.Rect, text string, color draw.Color) {
	if text != "" {
		ui.CutRight(line, f.u.Label(*line, text, theme.Small().In(color).Right())+6)
	}
}

// now is a line for a live value, under the field that it belongs to.
func (f *form) now(text string, color draw.Color) {
	f.u.Label(f.take(16), text, theme.Small().In(color).Right())
}

// choiceWidth is what a pin's choices need to stand side by side.
func (f *form) choiceWidth(pin vm.Pin) (width float64) {
	for _, choice := range pin.Choices {
		width = max(width, f.u.Width(spoken(choice), theme.Body())+9)
	}
	return width * float64(len(pin.Choices))
}

// room is the least width for a pin's field.
func (f *form) room(pin vm.Pin) float64 {
	if pin.Fields == nil && valueui.Of(pin.Type).Narrow {
		return narrow
	}
	return wide
}

// value edits a pin's value. A choice shows all its options if they fit.
func (f *form) value(id ui.ID, r ui.Rect, pin vm.Pin, value *source.Value, o valueui.Options) valueui.Edit {
	current := pin.Default.Text
	if value != nil {
		current = value.Text
	}
	chosen := slices.Index(pin.Choices, current)
	if chosen < 0 || f.choiceWidth(pin) > r.W() {
		return valueui.Field(f.u, id, r, pin, value, o)
	}
	labels := make([]string, len(pin.Choices))
	for i, choice := range pin.Choices {
		labels[i] = spoken(choice)
	}
	chosen, changed := f.u.Segmented(id, r, labels, chosen)
	return valueui.Instant(source.NewString(pin.Choices[chosen]), changed)
}

// fold draws a card's title as a switch, and reports whether the card is open.
func (r *Rail) fold(id ui.ID, head ui.Rect, title string, open bool) bool {
	if r.u.Interact(id, head).Clicked {
		r.flipped[id] = !r.flipped[id]
	}
	icon := draw.IconChevronRight
	open = open != r.flipped[id]
	if open {
		icon = draw.IconChevronDown
	}
	r.u.Icon(ui.CutLeft(&head, 14).Move(geom.V(-3, 0)), icon, theme.TextDim)
	r.u.Label(head, title, theme.Title())
	return open
}

func asChoices(names []string) []ui.Choice {
	choices := make([]ui.Choice, len(names))
	for i, name := range names {
		choices[i].Label = name
	}
	return choices
}
