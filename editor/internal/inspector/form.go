package inspector

import (
	"math"
	"slices"
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

const (
	margin      = 8.0
	lineHeight  = theme.FieldHeight + 4
	buttonWidth = 20.0
	// narrowField and wideField are the minimum widths of fields. With less, a field goes under its
	// label.
	narrowField, wideField = 56.0, 112.0
)

// A form lays out lines from top to bottom. A section is a run of lines on a rounded background.
type form struct {
	u         *ui.UI
	remaining ui.Rect
	inSection bool
	indent    float64
}

// nextRect takes the next line of some height. A section's height is unknown until it ends, so each
// line paints its own part of the background.
func (f *form) nextRect(height float64) ui.Rect {
	line := ui.CutTop(&f.remaining, math.Ceil(height))
	inner := ui.Inset(line, 2, 0)
	if f.inSection {
		f.u.Fill(line, 0, theme.Card)
		f.u.Fill(geom.XYWH(line.Min.X, line.Min.Y, line.W(), line.H()+theme.CardRadius), theme.CardRadius, theme.Card)
		inner = ui.Inset(line, margin+1, 0)
	}
	ui.CutLeft(&inner, f.indent)
	return inner
}

// indented draws lines that belong to the one above, with a rule of some color at their left.
func (f *form) indented(color draw.Color, body func()) {
	const step = 7
	top := f.nextRect(1)
	f.indent += step
	body()
	f.indent -= step
	f.u.Fill(geom.XYWH(top.Min.X+1, top.Max.Y, 1.5, f.nextRect(3).Min.Y-top.Max.Y), 0, color.Alpha(0.45))
}

func (f *form) space(height float64) { f.nextRect(height) }

// nextLine takes the next line, as tall as a field.
func (f *form) nextLine() ui.Rect { return ui.Inset(f.nextRect(lineHeight), 0, 2) }

// section draws a section. body gets the header's rectangle, and draws the header and the lines.
func (f *form) section(body func(head ui.Rect)) {
	f.space(7)
	f.u.Fill(geom.XYWH(f.remaining.Min.X, f.remaining.Min.Y, f.remaining.W(), 26+theme.CardRadius), theme.CardRadius, theme.Card)
	head := ui.Inset(ui.CutTop(&f.remaining, 26), margin+1, 0)
	ui.CutTop(&head, 6)
	f.inSection = true
	body(head)
	f.inSection = false
	f.space(theme.CardRadius)
}

// titledSection is a section whose header has only a title.
func (f *form) titledSection(title string, body func()) {
	f.section(func(head ui.Rect) {
		f.u.Label(head, title, theme.Title())
		body()
	})
}

// heading draws a heading above some sections, and returns the rest of its line.
func (f *form) heading(text string) ui.Rect {
	f.space(7)
	line := f.nextRect(theme.FieldHeight)
	ui.CutLeft(&line, f.u.Label(line, strings.ToUpper(text), theme.Heading())+theme.Pad)
	return line
}

func (f *form) contentWidth() float64 {
	if f.inSection {
		return f.remaining.W() - 2*(margin+1) - f.indent
	}
	return f.remaining.W() - 4 - f.indent
}

// caption draws small wrapped text.
func (f *form) caption(text string, color draw.Color) {
	style := theme.Small().In(color)
	height := f.u.ParagraphHeight(text, style, f.contentWidth())
	f.u.Paragraph(ui.Inset(f.nextRect(height+4), 0, 1.5), text, style)
}

// iconCaption draws a caption after an icon.
func (f *form) iconCaption(icon draw.Icon, text string, color draw.Color) {
	style := theme.Small().In(color)
	height := f.u.ParagraphHeight(text, style, f.contentWidth()-buttonWidth)
	line := ui.Inset(f.nextRect(height+7), 0, 3)
	gutter := ui.CutLeft(&line, buttonWidth)
	f.u.Icon(geom.XYWH(gutter.Min.X, gutter.Min.Y, 14, style.LineHeight()), icon, color)
	f.u.Paragraph(line, text, style)
}

func (f *form) fitsBeside(labelWidth, minWidth float64) bool {
	return f.contentWidth()-math.Ceil(labelWidth)-6 >= minWidth
}

// splitLine takes the rectangles for a label and its field: on one line if the field gets minWidth
// there, and otherwise on two.
func (f *form) splitLine(labelWidth, minWidth float64) (label, field ui.Rect) {
	field = f.nextLine()
	width := max(math.Round(field.W()*0.4), math.Ceil(labelWidth)+6)
	if field.W()-width < minWidth { // Narrow the label column before the field.
		width = math.Ceil(labelWidth) + 6
	}
	if !f.fitsBeside(labelWidth, minWidth) {
		return field, f.nextLine()
	}
	return ui.CutLeft(&field, width), field
}

// labeled draws a label, and returns the rectangle for its field.
func (f *form) labeled(text string, minWidth float64) ui.Rect {
	label, field := f.splitLine(f.u.Width(text, theme.Dim()), minWidth)
	f.u.Label(label, text, theme.Dim())
	return field
}

// link draws clickable text, and reports whether it was clicked.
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

// iconButton draws a small button at the right of a line, and shortens the line.
func (f *form) iconButton(id ui.ID, line *ui.Rect, icon draw.Icon, tip string) bool {
	return f.u.IconButton(id, ui.Centered(ui.CutRight(line, buttonWidth), buttonWidth, buttonWidth), icon, tip)
}

// rightLabel draws small text, such as a status, at the right of a line, and shortens the line.
func (f *form) rightLabel(line *ui.Rect, text string, color draw.Color) {
	if text != "" {
		ui.CutRight(line, f.u.Label(*line, text, theme.Small().In(color).Right())+6)
	}
}

// liveLine draws a live value on a line of its own, under the field that it belongs to.
func (f *form) liveLine(text string, color draw.Color) {
	f.u.Label(f.nextRect(16), text, theme.Small().In(color).Right())
}

// segmentedWidth is what a pin's choices need to stand side by side.
func (f *form) segmentedWidth(pin ops.Pin) (width float64) {
	for _, choice := range pin.Choices {
		width = max(width, f.u.Width(labelOf(choice), theme.Body())+9)
	}
	return width * float64(len(pin.Choices))
}

// minFieldWidth is the minimum width of a pin's field.
func (f *form) minFieldWidth(pin ops.Pin) float64 {
	if pin.Fields == nil && valueui.Of(pin.Type).Narrow {
		return narrowField
	}
	return wideField
}

// valueField draws the field for a pin's value. A pin with choices shows them side by side if they
// fit. A list, a record, a type or a long text goes on in the lines below.
func (ins *Inspector) valueField(id ui.ID, r ui.Rect, pin ops.Pin, value *source.Value, o valueui.Options) valueui.Edit {
	ins.offerMenu(r, pin.Names, source.TextOf(value))
	switch {
	case pin.Names == ops.NamesType:
		return ins.typeParam(id, r, pin, value)
	case !pin.Type.IsSimple() && value == nil && pin.HasDefault:
		value = ins.jsonOf(pin.Default)
		fallthrough
	case !pin.Type.IsSimple():
		return table{Inspector: ins, options: o}.field(id, r, pin.Name, pin.Type, value)
	}
	if valueui.FieldHeight(ins.u, pin, value, r.W()) > theme.FieldHeight {
		r = ui.Inset(ins.nextRect(valueui.FieldHeight(ins.u, pin, value, ins.contentWidth())+4), 0, 2)
	}
	current := pin.Default.Text
	if value != nil {
		current = value.Text
	}
	chosen := slices.Index(pin.Choices, current)
	if chosen < 0 || ins.segmentedWidth(pin) > r.W() {
		return valueui.Field(ins.u, id, r, pin, value, o)
	}
	labels := make([]string, len(pin.Choices))
	for i, choice := range pin.Choices {
		labels[i] = labelOf(choice)
	}
	chosen, changed := ins.u.Segmented(id, r, labels, chosen)
	return valueui.Instant(source.NewString(pin.Choices[chosen]), changed)
}

// drawValue is valueField for a value that cannot be edited.
func (ins *Inspector) drawValue(id ui.ID, r ui.Rect, pin ops.Pin, value *source.Value) {
	if pin.Type.IsSimple() {
		ins.u.Label(r, valueui.Summary(value), theme.Body())
	} else {
		table{Inspector: ins, readOnly: true}.field(id, r, pin.Name, pin.Type, value)
	}
}

// drawLiveValue draws a value of the running game under the field that it belongs to.
func (ins *Inspector) drawLiveValue(id ui.ID, pin ops.Pin, value *source.Value, color draw.Color) {
	if pin.Type.IsSimple() {
		ins.liveLine("now "+valueui.Summary(value), color)
		return
	}
	label, field := ins.splitLine(ins.u.Width("now", theme.Small()), wideField)
	ins.u.Label(ui.Inset(label, 6, 0), "now", theme.Small().In(color).Right())
	ins.drawValue(id, field, pin, value)
}

// collapsible draws a section's title as a toggle, and reports whether the section is open.
func (ins *Inspector) collapsible(id ui.ID, head ui.Rect, title string, open bool) bool {
	if ins.u.Interact(id, head).Clicked {
		ins.toggled[id] = !ins.toggled[id]
	}
	icon := draw.IconChevronRight
	open = open != ins.toggled[id]
	if open {
		icon = draw.IconChevronDown
	}
	ins.u.Icon(ui.CutLeft(&head, 14).Move(geom.V(-3, 0)), icon, theme.TextDim)
	ins.u.Label(head, title, theme.Title())
	return open
}

func asChoices(names []string) []ui.Choice {
	choices := make([]ui.Choice, len(names))
	for i, name := range names {
		choices[i].Label = name
	}
	return choices
}
