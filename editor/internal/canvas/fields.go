package canvas

import (
	"slices"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// paintPinLine draws one line of a node: the output or port at the right, then the label and the
// field, var or wired value at the left.
func (c *Canvas) paintPinLine(p *nodeView, l *pinLine, r ui.Rect) {
	u := c.u
	if l.right.Node != "" {
		ui.CutRight(&r, u.Label(r, l.right.Name, labelStyle().Right())+5)
		if value := c.live.outputText(p, l.right.Name); value != "" {
			t, _ := c.doc.TypeOf(l.right)
			ui.CutRight(&r, u.Label(r, value, theme.Small().In(valueui.Of(t).Color).Right()))
		}
	}
	if l.kind == blankLine {
		return
	}
	invalid, style := c.problems.onPin(p, l.Name), labelStyle()
	override := c.live.override(p, l.Name)
	if override != nil {
		style.Color = theme.Accent
		u.Fill(geom.XYWH(r.Min.X-5, r.Min.Y+3, 2, r.H()-6), 1, theme.Accent)
	}
	if invalid {
		style.Color = theme.Failure
	}
	u.Label(ui.CutLeft(&r, p.labelWidth), l.Name, style)
	value, live := p.node.Param(l.Name), theme.Small().In(valueui.Of(l.Type).Color)
	switch b := l.binding; {
	case l.wired():
		ui.CutLeft(&r, u.Label(r, scalingText(b), theme.Small()))
		if text := c.live.inputText(p, l.Name); text != "" {
			if scalingText(b) != "" {
				ui.CutLeft(&r, u.Label(r, " =", theme.Small()))
			}
			u.Label(r.Move(geom.V(3, 0)), text, live)
		} else if c.diagram.nodes[b.From] == nil {
			u.Label(r, b.From, theme.Small())
		}
		return
	case b != nil && b.Value == nil:
		c.paintVarChip(p, l, r)
		return
	case b != nil:
		value = b.Value
	case l.kind == inputLine:
		value = nil
	case l.kind == weightLine:
		value = p.node.Weight
	}
	if l.kind == inputLine {
		ui.CutRight(&r, 3)
		c.paintVarButton(p, l, geom.XYWH(r.Max.X, r.Min.Y, sidePad+2, r.H()))
	}
	o := valueui.Options{Invalid: invalid}
	if u.IsOpen(l.id.With("popup")) || u.Hot() == l.id {
		o.Choices = c.doc.Choices(p.key, c.env.Choices)
	}
	e := valueui.Field(u, l.id, r, l.Pin, value, o)
	if e.Changed || e.Done {
		c.later(func() { c.doc.Gesture(string(l.id), e.Done, func() { c.setValue(p.key, l, e) }) })
	}
	if rest, ok := strings.CutPrefix(string(u.Hot()), string(l.id)); ok && (rest == "" || rest == "/x" || rest == "/y") {
		if override != nil {
			u.Hint("This entity overrides it with "+literalText(l.Type, override)+".", theme.Accent)
		}
		c.hover.node = p
		if i := slices.IndexFunc(p.pins, func(pin pinView) bool { return pin.Side == doc.DataIn && pin.Name == l.Name }); i >= 0 {
			c.hover.pin = &p.pins[i]
		}
	}
}

func (c *Canvas) setValue(key string, l *pinLine, e valueui.Edit) {
	switch {
	case !e.Changed:
	case l.kind == paramLine:
		c.doc.SetParam(key, l.Name, e.Value)
	case l.kind == weightLine:
		c.doc.SetWeight(key, max(0, e.Value.Number))
	default:
		c.doc.SetLiteral(key, l.Name, e.Value)
	}
}

// paintVarChip draws an input that reads a var. A click picks another var.
func (c *Canvas) paintVarChip(p *nodeView, l *pinLine, r ui.Rect) {
	u, color := c.u, valueui.Of(l.Type).Color
	res := u.Interact(l.id, r)
	if u.Hot() == l.id {
		c.hover.node, c.hover.varName = p, l.binding.Var
	}
	if res.Clicked {
		c.openPalette(palette{from: doc.Endpoint{Node: p.key, Side: doc.DataIn, Name: l.Name}, varsOnly: true})
	}
	u.Tooltip(l.id, "Reads the var. Click to pick another, or F2 to rename it.")
	valueui.Chip(u, r, l.Type, res.Hovered)
	r = ui.Inset(r, 8, 0)
	ui.CutLeft(&r, u.Label(r, l.binding.Var+scalingText(l.binding), rowStyle())+3)
	u.Label(r, c.live.inputText(p, l.Name), theme.Small().In(color).Right())
}

// paintVarButton draws the arrow that replaces an input's literal with a var.
func (c *Canvas) paintVarButton(p *nodeView, l *pinLine, r ui.Rect) {
	id := p.id.With("var").With(l.Name)
	res, color := c.u.Interact(id, r), theme.TextDim
	if res.Hovered {
		color = theme.Text
	}
	if c.isSelected[p.key] || p.bounds().Contains(c.u.Mouse()) {
		c.u.Icon(ui.Centered(r, 10, 10), draw.IconChevronDown, color)
	}
	c.u.Tooltip(id, "Read a var instead")
	if res.Clicked {
		c.openPalette(palette{from: doc.Endpoint{Node: p.key, Side: doc.DataIn, Name: l.Name}, varsOnly: true})
	}
}
