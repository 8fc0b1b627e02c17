package canvas

import (
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/theme"
)

// transitionStyle is a transition's color and icon, which show the result of its last test in the
// running game.
func (c *Canvas) transitionStyle(nv *nodeView) (color draw.Color, icon draw.Icon, fired bool) {
	n := c.live.programNode(nv)
	if n == nil {
		return theme.WireIdle, draw.NoIcon, false
	}
	if c.live.view.Status(n) == interp.Succeeded {
		return theme.Success, draw.IconCheck, true
	}
	if answer, tested := c.live.view.Answer(n); tested && !answer && c.live.recency(n) > 0 {
		return theme.WireIdle.Mix(theme.Failure, c.live.recency(n)*0.8), draw.IconCross, false
	}
	return theme.WireIdle, draw.NoIcon, false
}

func (c *Canvas) paintArrow(w *wireView) {
	nv, pen := w.label.main, draw.Pen{Width: max(1.75, 1/c.zoom), Color: theme.WireIdle.Mix(theme.Text, 0.1)}
	if color, _, fired := c.transitionStyle(nv); fired {
		pen.Color, pen.Phase = color, float64(c.live.frame%1100)/3
	}
	if c.isSelected[nv.key] || c.hover.wire == w || c.u.Hot() == nv.id {
		pen.Color = theme.Accent
	}
	if nv.node.Text("mode") == "push" {
		pen.Dash, pen.Gap = 6, 5
	}
	curve, direction := w.curve, w.curve[3].Sub(w.curve[2]).Unit()
	curve[3] = curve[3].Sub(direction.Scale(7))
	c.u.Wire(pen, curve)
	c.u.Arrowhead(w.curve[3], direction, 9, pen.Color)
	if label := w.label.rect(); w.curve.Distance(label.Center()) > label.H() && !label.Contains(w.labelAnchor) {
		c.u.Line(draw.Pen{Width: 1, Color: pen.Color, Dash: 2, Gap: 3}, w.labelAnchor, label.Center())
	}
}

func (c *Canvas) paintTransitionLabel(nv *nodeView) {
	u, r, style := c.u, nv.bounds(), theme.Small().In(theme.Text.Mix(theme.TextDim, 0.3)).Center()
	color, icon, _ := c.transitionStyle(nv)
	u.Box(r, nv.radius(), theme.Card, color)
	r = ui.Inset(ui.CutTop(&r, transitionHeight), 7, 0)
	if icon != draw.NoIcon {
		u.Icon(ui.Centered(ui.CutLeft(&r, iconWidth-2), 11, 11), icon, color)
	}
	text, why := nv.title, c.live.why(nv)
	if why != "" && strings.HasPrefix(nv.title, anyStatePrefix) {
		why = anyStatePrefix + why
	}
	if icon == draw.IconCross && why != "" && nv.node.Text("on") != "event" && u.Width(why, style) <= r.W() {
		text = why
	} else {
		c.paintWhy(nv)
	}
	u.Label(r, text, style)
}
