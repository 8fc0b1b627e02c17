package canvas

import (
	"strconv"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
	"pinwheel/internal/typeset"
)

func (c *Canvas) paintState(nv *nodeView) {
	u, r := c.u, nv.bounds()
	state, live := c.live.state(nv)
	label, color := "", theme.TextDim
	switch {
	case state.Active:
		label, color = "active", theme.Running
	case state.Suspended:
		label, color = "suspended", theme.Suspended
	case nv.node.Text("when_done") == "return":
		label = "returns"
	case nv.node.Text("when_done") == "finish":
		label = "finishes"
	}
	current := state.Active || state.Suspended
	if current {
		u.Shadow(r, nv.radius(), 9, color.Alpha(0.25))
	}
	c.paintBackground(nv, theme.Card, highlight{})
	head := geom.XYWH(r.Min.X+sidePad, r.Min.Y+1, r.W()-2*sidePad-2, headerHeight)
	ui.CutRight(&head, u.Label(head, label, theme.Small().In(color).Right()))
	u.Label(head, nv.title, titleStyle())
	for g, heading := range nv.groupHeaders {
		list := graph.Entry + graph.List(g)
		heading = ui.Inset(heading.Move(nv.box.at), 1, 0)
		if c.hover.node == nv && u.Mouse().Y >= heading.Min.Y {
			c.hover.rowSlot, c.hover.rowMarker = doc.ListSlot{Owner: nv.key, List: list}, geom.XYWH(heading.Min.X+3, heading.Max.Y, heading.W()-6, 2)
		}
		u.Fill(heading, 0, theme.Panel)
		add := ui.Centered(ui.CutRight(&heading, 24), 18, 17)
		if u.ButtonWith(nv.id.With("add").With(list.String()), add, ui.ButtonOptions{Icon: draw.IconPlus, Flat: true, Color: theme.TextFaint, Tip: "Add a row"}) {
			c.openPalette(palette{slot: doc.LastSlot(nv.key, list)})
		}
		ui.CutLeft(&heading, sidePad-1)
		name, count := strings.ToUpper(list.String()), len(nv.node.Lists[list])
		style := draw.TextStyle{Font: typeset.Bold, Size: 10, Color: theme.TextFaint}
		if count > 0 {
			name, style.Color = name+" "+strconv.Itoa(count), theme.TextDim
		}
		ui.CutLeft(&heading, u.Label(heading, name, style)+4)
		if text, color := GroupStyle(state, list); live && count > 0 {
			if _, pass, ok := strings.Cut(text, " · "); ok && u.Width(text, theme.Small()) > heading.W() {
				text = pass
			}
			u.Label(heading, text, theme.Small().In(color).Right())
		} else if list == graph.Active && nv.node.Text("lifetime") == "repeat" {
			u.Label(heading, "repeats", theme.Small().In(theme.TextFaint).Right())
		}
	}
	if current {
		u.Stroke(r, nv.radius(), 2, color)
	}
}

func (c *Canvas) paintRow(nv *nodeView) {
	u, r, h := c.u, nv.bounds(), c.live.highlight(nv)
	word, _, _ := StatusStyle(h.status)
	if state, _ := c.live.state(nv.box.main); state.Suspended && h.status == interp.Running {
		h.icon, h.color = draw.IconPause, theme.Suspended
	}
	u.Fill(r, nv.radius(), h.color.Alpha(0.15*h.strength))
	if c.hover.node == nv {
		u.Fill(r, nv.radius(), theme.Hover)
		c.hover.rowSlot, _ = c.doc.SlotOf(nv.key)
		c.hover.rowMarker = geom.XYWH(r.Min.X, r.Min.Y-1.5, r.W(), 2)
		if u.Mouse().Y > r.Center().Y {
			c.hover.rowSlot.Index++
			c.hover.rowMarker = c.hover.rowMarker.Move(geom.V(0, r.H()+1))
		}
	}
	r = ui.CutTop(&r, rowHeight)
	icon := ui.CutLeft(&r, 22)
	if h.status == interp.Resting {
		u.Circle(icon.Center(), 2, KindColor(nv.op).Alpha(0.7))
	} else {
		u.Icon(ui.Centered(icon, 12, 12), h.icon, h.color)
	}
	more := ui.CutRight(&r, 5+10*types.Truth(nv.hasContents))
	if nv.hasContents {
		u.Icon(ui.Centered(more, 11, 11), draw.IconChevronRight, theme.TextDim)
	}
	ui.CutLeft(&r, u.Label(r, nv.title, rowStyle())+8)
	if word != "" {
		u.Label(r, word, theme.Small().In(h.color).Right())
	} else if u.Width(nv.detail, theme.Small()) <= r.W() {
		u.Label(r, nv.detail, theme.Small().Right())
	} else if u.Width(nv.node.Op, theme.Small()) <= r.W() {
		u.Label(r, nv.node.Op, theme.Small().Right())
	}
}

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
