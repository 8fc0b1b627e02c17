package canvas

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
	"pinwheel/internal/typeset"
)

// hover is what the pointer is over in this frame, even during a drag.
type hover struct {
	node      *nodeView
	pin       *pinView
	wire      *wireView
	rowSlot   doc.ListSlot // over a state: where a dragged row would be inserted
	rowMarker ui.Rect      // the line that shows rowSlot
	varName   string
}

func (c *Canvas) paintPage() {
	dg, view := c.diagram, c.visibleRect()
	for i := range dg.comments {
		c.paintCommentFrame(&dg.comments[i])
	}
	dg.visibleBoxes, dg.visibleWires = dg.boxIndex.query(view.Grow(48), dg.visibleBoxes), dg.wireIndex.query(view, dg.visibleWires)
	abortable := c.abortable.by(c.doc, c.singleSelected())
	for _, n := range dg.visibleBoxes {
		if b := dg.boxes[n]; abortable[b.main.key] {
			c.u.Box(b.rect().Grow(6), theme.CardRadius+5, theme.PinBool.Alpha(0.16), theme.PinBool.Alpha(0.35))
		}
	}
	c.hover.wire = c.wireUnderPointer()
	for _, n := range dg.visibleWires {
		c.paintWire(dg.wires[n])
	}
	for _, n := range dg.visibleBoxes {
		c.paintBox(dg.boxes[n])
	}
}

func (c *Canvas) paintBox(b *box) {
	if c.zoom < detailZoom {
		c.paintZoomedOut(b)
		return
	}
	u, r := c.u, b.rect()
	if b.main.shape != shapeTransition {
		u.Shadow(r.Move(geom.V(0, 3)), theme.CardRadius, 7, theme.Shadow.Alpha(0.6))
	}
	for _, nv := range b.nodes {
		c.handleNode(nv, nv.bounds())
		switch nv.shape {
		case shapeState:
			c.paintState(nv)
		case shapeRow:
			c.paintRow(nv)
		case shapeTransition:
			c.paintTransitionLabel(nv)
		default:
			c.paintNode(nv)
		}
		if !nv.note.Empty() {
			u.Paragraph(nv.note.Move(b.at), nv.node.Note, noteStyle())
		}
	}
	for _, nv := range b.nodes {
		c.dim(nv, nv.bounds())
		c.paintSelectionOutline(nv)
		c.paintBadges(nv)
	}
	for _, nv := range b.nodes {
		for i := range nv.pins {
			c.paintPin(nv, &nv.pins[i])
		}
	}
	c.paintProgress(b.main)
	if c.doc.IsRoot(b.main.key) {
		u.Label(geom.XYWH(r.Min.X+4, r.Min.Y-16, 40, 14), "ROOT", draw.TextStyle{Font: typeset.Bold, Size: 9.5, Color: theme.TextDim})
	}
	if c.singleSelected() == b.main.key && c.drag.kind == dragNone {
		c.paintReorderButtons(b)
	}
}

// paintZoomedOut draws a box as a colored block, with its name as large as fits.
func (c *Canvas) paintZoomedOut(b *box) {
	u, nv, r := c.u, b.main, b.rect()
	c.handleNode(nv, r)
	fill, h := theme.Card.Mix(KindColor(nv.op), 0.2), c.live.highlight(nv)
	u.Fill(r, theme.CardRadius, fill.Mix(h.color, 0.45*h.strength))
	if color, _ := c.problemStyle(nv); color != 0 {
		u.Stroke(r, theme.CardRadius, 1/c.zoom, color)
	}
	if c.boxSelected(b) {
		u.Stroke(r.Grow(2/c.zoom), theme.CardRadius, 1.5/c.zoom, theme.Accent)
	}
	if slices.ContainsFunc(b.nodes, func(nv *nodeView) bool { return c.env.Breakpoints[nv.key] }) {
		u.Circle(r.Min, 4/c.zoom, theme.Failure)
	}
	if c.zoom >= titleZoom {
		style, name := titleStyle().Center(), c.diagram.zoomedOutName(nv)
		style.Size = max(8, min(11/c.zoom, r.H()*0.75, style.Size*(r.W()-12)/max(1, u.Width(name, style))))
		u.Label(r, name, style)
	}
	c.dim(nv, r)
}

// dim fades a node into the canvas if the editor asks for that. A row of a dimmed state is faded with the state.
func (c *Canvas) dim(nv *nodeView, r ui.Rect) {
	dimmed := c.env.Dimmed
	if dimmed != nil && dimmed(nv.key) && (nv.shape != shapeRow || !dimmed(nv.box.main.key)) {
		c.u.Fill(r.Grow(1), nv.radius(), theme.Canvas.Alpha(0.68))
	}
}

// zoomedOutName is all that a node says from afar: what it does if that is short, or else an id
// that its author chose, or else its op.
func (dg *diagram) zoomedOutName(nv *nodeView) string {
	if nv.farName != "" {
		return nv.farName
	}
	const maxLength = 22
	text, _ := Headline(dg.doc, nv.key)
	switch {
	case nv.shape != shapeNode:
		nv.farName = nv.title
	case utf8.RuneCountInString(text) <= maxLength:
		nv.farName = text
	case doc.HasDefaultID(nv.node):
		nv.farName = nv.node.Op
	default:
		nv.farName = nv.node.ID
	}
	return nv.farName
}

func (nv *nodeView) radius() float64 {
	return [...]float64{shapeNode: theme.CardRadius, shapeAttached: theme.CardRadius - 2, shapeState: theme.CardRadius, shapeRow: theme.Radius, shapeTransition: transitionHeight / 2}[nv.shape]
}

func (c *Canvas) paintSelectionOutline(nv *nodeView) {
	if !c.isSelected[nv.key] {
		return
	}
	grow := 3.0
	if nv.shape == shapeRow || len(nv.box.nodes) > 1 && nv.shape != shapeState {
		grow = 1
	}
	c.u.Stroke(nv.bounds().Grow(grow), nv.radius()+grow, 1.5, theme.Accent)
}

// paintBackground draws a node's fill and border, tinted by its live status.
func (c *Canvas) paintBackground(nv *nodeView, fill draw.Color, h highlight) {
	r, width := nv.bounds(), 1+0.5*h.strength
	if h.status == interp.Running {
		c.u.Shadow(r, nv.radius(), 8, h.color.Alpha(0.22))
		width = 2
	}
	c.u.Fill(r, nv.radius(), fill.Mix(h.color, theme.Tint*h.strength))
	edge := theme.Border
	if c.hover.node == nv {
		edge = theme.WireIdle
	}
	c.u.Stroke(r, nv.radius(), width, edge.Mix(h.color, h.strength))
}

func (c *Canvas) paintNode(nv *nodeView) {
	u, r, h, fill, style := c.u, nv.bounds(), c.live.highlight(nv), theme.Card, titleStyle()
	if nv.shape == shapeAttached {
		fill, style.Font, style.Size = theme.Panel.Mix(KindColor(nv.op), 0.09), typeset.Medium, 12.5
	}
	c.paintBackground(nv, fill, h)
	header := ui.Inset(ui.CutTop(&r, headerHeight), 9, 0)
	if nv.priority > 0 {
		number := strconv.Itoa(nv.priority)
		badge := ui.Inset(ui.CutLeft(&header, max(16, u.Width(number, theme.Heading())+6)), 0, 5).Move(geom.V(-2, 0))
		u.Fill(badge, 5, KindColor(nv.op).Alpha(0.22))
		u.Label(badge, number, theme.Heading().In(KindColor(nv.op)).Center())
		ui.CutLeft(&header, 3)
	} else {
		u.Fill(ui.Inset(ui.CutLeft(&header, 3), 0, 7), 1.5, KindColor(nv.op))
		ui.CutLeft(&header, 5)
	}
	u.Icon(ui.Centered(ui.CutRight(&header, iconWidth-2), 13, 13), h.icon, h.color.Alpha(h.strength*2))
	if c.live.isPolled(nv) {
		u.Icon(ui.Centered(ui.CutRight(&header, iconWidth), 14, 14), draw.IconEye, theme.TextDim)
	}
	ui.CutLeft(&header, u.Label(header, nv.title, style)+6)
	if value := c.headerValue(nv); value != "" {
		u.Label(header, value, theme.Small().In(valueui.Of(c.live.programNode(nv).Out[0].Type).Color).Right())
	} else {
		u.Label(header, nv.detail, theme.Small())
	}
	for i := range nv.lines {
		c.paintPinLine(nv, &nv.lines[i], ui.Inset(ui.CutTop(&r, nv.lines[i].height()), sidePad, 1.5))
	}
	c.paintWhy(nv)
}

// headerValue is the live output of a data node that has only one, or "".
func (c *Canvas) headerValue(nv *nodeView) string {
	if n := c.live.programNode(nv); n != nil && n.Op.Kind == ops.Data && len(n.Out) == 1 {
		return textIfKnown(c.live.view.Output(n, 0))
	}
	return ""
}

// paintWhy shows a condition's operands above its node, while that is selected or hovered.
func (c *Canvas) paintWhy(nv *nodeView) {
	if c.singleSelected() != nv.key && c.hover.node != nv || c.drag.kind != dragNone {
		return
	}
	why := c.live.why(nv)
	if why == "" {
		return
	}
	u, color := c.u, theme.Failure
	if strings.HasSuffix(why, "true") {
		color = theme.Success
	}
	over, width := u.RectToWindow(nv.bounds()), min(u.Width(why, theme.Small())+18, c.rect.W())
	u.PushLayer(draw.LayerOverlay)
	u.PushClip(c.rect)
	r := geom.XYWH(max(c.rect.Min.X, min(over.Center().X-width/2, c.rect.Max.X-width)), over.Min.Y-27, width, 21)
	u.Box(r, theme.Radius, theme.Field, color)
	u.Label(r, why, theme.Small().In(theme.Text).Center())
	u.Pop()
	u.Pop()
}
