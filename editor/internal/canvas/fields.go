package canvas

import (
	"slices"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// paintPinLine draws one line of a node: the output or port at the right, then the label and the
// field, var or wired value at the left.
func (c *Canvas) paintPinLine(nv *nodeView, line *pinLine, r ui.Rect) {
	u := c.u
	if line.right.Node != "" {
		ui.CutRight(&r, u.Label(r, line.right.Name, labelStyle().Right())+5)
		if value := c.live.outputText(nv, line.right.Name); value != "" {
			t, _ := c.doc.TypeOf(line.right)
			ui.CutRight(&r, u.Label(r, value, theme.Small().In(valueui.Of(t).Color).Right()))
		}
	}
	if line.kind == blankLine {
		return
	}
	invalid, style := c.problems.onPin(nv, line.Name), labelStyle()
	if c.live.override(nv, line.Name) != nil {
		style.Color = theme.Accent
		u.Fill(geom.XYWH(r.Min.X-5, r.Min.Y+3, 2, r.H()-6), 1, theme.Accent)
	}
	if invalid {
		style.Color = theme.Failure
	}
	label := ui.CutLeft(&r, nv.labelWidth)
	u.Label(ui.CutTop(&label, lineHeight-3), line.Name, style)
	if line.takesInput {
		c.listenForFormula(nv, line, r)
	}
	switch doc.SourceOf(line.binding) {
	case doc.FromFormula:
		c.paintFormula(nv, line, r)
	case doc.FromWire:
		c.paintWiredValue(nv, line, r)
	case doc.FromVar:
		c.paintVarChip(nv, line, r)
	default:
		c.paintField(nv, line, r)
	}
}

// paintWiredValue draws a wired input's scaling and live value. With no value, it names a source
// that is on another page.
func (c *Canvas) paintWiredValue(nv *nodeView, line *pinLine, r ui.Rect) {
	u, scaling := c.u, scalingText(line.binding)
	distant := c.diagram.distantSource(line.binding)
	ui.CutLeft(&r, u.Label(r, distant+scaling, theme.Small()))
	if text := c.live.inputText(nv, line.Name); text != "" {
		if scaling != "" {
			ui.CutLeft(&r, u.Label(r, " =", theme.Small()))
		}
		u.Label(r.Move(geom.V(3, 0)), text, theme.Small().In(valueui.Of(line.Type).Color))
	} else if distant == "" && c.diagram.nodes[line.binding.From] == nil {
		u.Label(r, line.binding.From, theme.Small())
	}
}

// literal is the value that the file writes for a line, or nil.
func (line *pinLine) literal(n *graph.Node) *source.Value {
	switch {
	case line.binding != nil:
		return line.binding.Value
	case line.kind == paramLine:
		return n.Param(line.Name)
	case line.kind == weightLine:
		return n.Weight
	}
	return nil
}

// paintField draws the widget that edits a param, a weight or an input's literal.
func (c *Canvas) paintField(nv *nodeView, line *pinLine, r ui.Rect) {
	u, value := c.u, line.literal(nv.node)
	if line.takesInput {
		ui.CutRight(&r, 3)
		c.paintVarButton(nv, line, geom.XYWH(r.Max.X, r.Min.Y, sidePad+2, r.H()))
	}
	o := valueui.Options{Invalid: c.problems.onPin(nv, line.Name)}
	if u.IsOpen(line.id.With("popup")) || u.Hot() == line.id {
		o.Choices = c.doc.Choices(nv.key, c.env.Choices)
	}
	e := valueui.Field(u, line.id, r, line.Pin, value, o)
	c.applyFieldEdit(nv.key, line, e)
	if rest, ok := strings.CutPrefix(string(u.Hot()), string(line.id)); ok && (rest == "" || rest == "/x" || rest == "/y") {
		if override := c.live.override(nv, line.Name); override != nil {
			u.Hint("This entity overrides it with "+literalText(line.Type, override)+".", theme.Accent)
		}
		c.hoverInput(nv, line)
	}
}

// hoverInput makes a line's field stand for its pin, so that a wire can be dropped on either.
func (c *Canvas) hoverInput(nv *nodeView, line *pinLine) {
	c.hover.node = nv
	if i := slices.IndexFunc(nv.pins, func(pin pinView) bool { return pin.Endpoint == line.endpoint(nv) }); i >= 0 {
		c.hover.pin = &nv.pins[i]
	}
}

// applyFieldEdit applies a field's edit at the end of the frame, so that a whole drag is one undo step.
func (c *Canvas) applyFieldEdit(key string, line *pinLine, e valueui.Edit) {
	if e.Changed || e.Done {
		c.later(func() { c.doc.Gesture(string(line.id), e.Done, func() { c.setValue(key, line, e) }) })
	}
}

func (c *Canvas) setValue(key string, line *pinLine, e valueui.Edit) {
	switch {
	case !e.Changed:
	case line.kind == paramLine:
		c.doc.SetParam(key, line.Name, e.Value)
	case line.kind == weightLine:
		c.doc.SetWeight(key, max(0, e.Value.Number))
	default:
		c.doc.SetLiteral(key, line.Name, e.Value)
	}
}

// paintVarChip draws an input that reads a var. A click picks another var.
func (c *Canvas) paintVarChip(nv *nodeView, line *pinLine, r ui.Rect) {
	u, color := c.u, valueui.Of(line.Type).Color
	res := u.Interact(line.id, r)
	if u.Hot() == line.id {
		c.hover.node, c.hover.varName = nv, line.binding.Var
	}
	if res.Clicked {
		c.openPalette(palette{from: line.endpoint(nv), varsOnly: true})
	}
	u.Tooltip(line.id, "Reads the var. Click to pick another, or F2 to rename it.")
	valueui.Chip(u, r, line.Type, res.Hovered)
	r = ui.Inset(r, 8, 0)
	ui.CutLeft(&r, u.Label(r, line.binding.Var+scalingText(line.binding), rowStyle())+3)
	u.Label(r, c.live.inputText(nv, line.Name), theme.Small().In(color).Right())
}

// paintVarButton draws the arrow that replaces an input's literal with a formula or a var.
func (c *Canvas) paintVarButton(nv *nodeView, line *pinLine, r ui.Rect) {
	id := nv.id.With("var").With(line.Name)
	res, color := c.u.Interact(id, r), theme.TextDim
	if res.Hovered {
		color = theme.Text
	}
	if c.isSelected[nv.key] || nv.bounds().Contains(c.u.Mouse()) {
		c.u.Icon(ui.Centered(r, 10, 10), draw.IconChevronDown, color)
	}
	c.u.Tooltip(id, "Use a formula (=) or a var instead")
	if res.Clicked {
		c.openPalette(palette{from: line.endpoint(nv), varsOnly: true})
	}
}
