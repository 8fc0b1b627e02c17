package canvas

import (
	"strconv"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/layout"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

func (c *Canvas) paintPin(nv *nodeView, pin *pinView) {
	u, at, color := c.u, nv.box.at.Add(pin.at), pin.color
	hit := geom.Around(at, geom.V(pinHitRadius, pinHitRadius))
	if pin.Side.IsVertical() {
		hit = geom.Around(at, geom.V(2*pinHitRadius, pinHitRadius-2))
	} else if pin.Side.IsSource() {
		hit = hit.Move(geom.V(pinHitRadius-3, 0))
	}
	c.handlePin(nv, pin, hit)
	if pin.isParam && !c.showsParamPin(nv, pin) {
		return
	}
	switch {
	case pin.Side == doc.DataIn && c.problems.onPin(nv, pin.Name):
		color = theme.Failure
	case c.drag.kind == dragWire && c.drag.from != pin.Endpoint && !c.mayConnect(pin):
		color = color.Mix(theme.Card, 0.7)
	}
	if c.hover.pin == pin && u.Hot() == pin.id {
		u.Circle(at, 9, color.Alpha(0.25))
	}
	switch {
	case pin.Side.IsData() && !pin.valueType.IsSimple():
		c.paintCompositePin(at, pin, color)
	case pin.Side.IsData():
		u.Circle(at, 4.5, color)
		if !pin.wired {
			u.Circle(at, 3, theme.Canvas)
		}
	case pin.Side.IsVertical():
		r := geom.Around(at, geom.V(8, 3))
		if pin.wired {
			u.Fill(r, 3, theme.TextDim)
		} else {
			u.Box(r, 3, theme.Canvas, color.Mix(theme.Card, 0.5))
		}
	case pin.Name == transitionPort:
		u.Box(geom.Around(at, geom.V(7, 7)), 7, theme.Card, theme.WireIdle)
		u.Icon(geom.Around(at, geom.V(5, 5)), draw.IconChevronRight, color.Mix(theme.Card, 0.2))
	default:
		u.Arrowhead(at.Add(geom.V(6, 0)), geom.V(1, 0), 10, color)
		if !pin.wired {
			u.Arrowhead(at.Add(geom.V(3.4, 0)), geom.V(1, 0), 6.1, theme.Canvas)
		}
	}
}

// showsParamPin reports whether to draw the pin of a param that is not yet an input.
func (c *Canvas) showsParamPin(nv *nodeView, pin *pinView) bool {
	if c.drag.kind == dragWire {
		return c.drag.from == pin.Endpoint || c.mayConnect(pin)
	}
	return c.isSelected[nv.key] || c.u.Hot().Within(nv.id)
}

// paintCompositePin draws a list's pin as a square, and a record's as a diamond.
func (c *Canvas) paintCompositePin(at ui.Vec2, pin *pinView, color draw.Color) {
	fill := func(radius float64, color draw.Color) {
		if pin.valueType.IsList() {
			c.u.Fill(geom.Around(at, geom.V(radius, radius)), 1, color)
			return
		}
		across, down := geom.V(radius*1.35, 0), geom.V(0, radius*1.35)
		c.u.Triangle(at.Sub(across), at.Sub(down), at.Add(down), color)
		c.u.Triangle(at.Add(across), at.Sub(down), at.Add(down), color)
		c.u.Line(draw.Pen{Width: 1, Color: color}, at.Sub(down.Scale(0.9)), at.Add(down.Scale(0.9))) // hides the seam
	}
	fill(4.5, color)
	if !pin.wired {
		fill(3, theme.Canvas)
	}
}

// dataPen is the pen for a data wire. That of a list or a record is thick, and one that a formula reads is dashed.
func (c *Canvas) dataPen(w *wireView) draw.Pen {
	pen := draw.Pen{Width: 1.5, Color: w.color.Alpha(0.85)}
	switch {
	case w.inFormula:
		pen.Dash, pen.Gap = 4, 4
		if !c.isSelected[w.from.key] && !c.isSelected[w.to.key] && !c.u.Hot().Within(w.to.id) && !c.u.Hot().Within(w.from.id) {
			pen.Color = w.color.Alpha(0.45)
		}
	case w.valueType.IsList():
		pen.Width = 4.5
	case w.valueType.IsRecord():
		pen.Width = 3
	}
	return pen
}

func (c *Canvas) paintWire(w *wireView) {
	if w.hidden {
		return
	}
	u, pen := c.u, draw.Pen{Width: 2.5, Color: theme.WireIdle}
	var pulse float64
	switch w.kind {
	case layout.Transition:
		c.paintArrow(w)
		return
	case layout.Data:
		pen = c.dataPen(w)
	case layout.Control:
		pulse = c.live.wireRecency(w)
		pen.Color = theme.WireIdle.Mix(theme.Text, 0.2).Mix(theme.Success, pulse)
		if c.live.leadsToWait(w) {
			pen.Color, pulse = theme.Running, 0
		}
	case layout.Member:
		pen.Width = 1.5
		if w.order > 1 {
			pen.Dash, pen.Gap, pen.Color = 2, 5, theme.TextFaint
		}
	default:
		h := c.live.highlight(w.to)
		pen.Width, pen.Color = 1.5, pen.Color.Mix(h.color, h.strength*0.6)
		if h.status == interp.Running {
			pen.Width, pen.Color, pulse = 3, h.color, 1
		}
	}
	if c.isSelected[w.from.key] || c.isSelected[w.to.key] {
		pen.Width, pen.Color = pen.Width+0.75, pen.Color.Mix(draw.White, 0.2)
	}
	if c.hover.wire == w {
		u.Wire(draw.Pen{Width: pen.Width + 5, Color: theme.Accent.Alpha(0.35)}, w.curve)
	}
	pen.Width = max(pen.Width, 1/c.zoom)
	u.Wire(pen, w.curve)
	if c.zoom < detailZoom {
		return
	}
	for i := 0; i < 2 && pulse > 0; i++ {
		t := float64((c.live.frame+int64(i)*20)%40) / 40
		u.Circle(w.curve.At(t), 3, pen.Color.Mix(draw.White, 0.5).Alpha(pulse))
	}
	switch {
	case w.valueType.IsList() && !w.inFormula: // a dark core makes it a double line
		u.Wire(draw.Pen{Width: pen.Width - 3, Color: theme.Canvas}, w.curve)
	case w.kind == layout.Member && w.order == 1:
		u.Arrowhead(w.curve[3], geom.V(0, 1), 8, pen.Color)
		u.Label(geom.XYWH(w.curve[3].X+8, w.curve[3].Y-26, 40, 14), "start", theme.Small().In(theme.TextFaint))
	case w.kind == layout.Control && w.order > 0:
		badge := geom.Around(w.curve.At(0.6), geom.V(7, 7))
		u.Box(badge, 7, theme.Canvas, pen.Color)
		u.Label(badge.Grow(4), strconv.Itoa(w.order), draw.TextStyle{Size: 10, Color: theme.Text}.Center())
	}
}
