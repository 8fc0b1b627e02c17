package canvas

import (
	"slices"
	"strconv"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/vm"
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
	s, view := c.diagram, c.visibleRect()
	for i := range s.comments {
		c.paintCommentFrame(&s.comments[i])
	}
	s.visibleBoxes, s.visibleWires = s.boxIndex.query(view.Grow(48), s.visibleBoxes), s.wireIndex.query(view, s.visibleWires)
	abortable := c.abortable.by(c.doc, c.singleSelected())
	for _, n := range s.visibleBoxes {
		if b := s.boxes[n]; abortable[b.main.key] {
			c.u.Box(b.rect().Grow(6), theme.CardRadius+5, theme.PinBool.Alpha(0.16), theme.PinBool.Alpha(0.35))
		}
	}
	c.hover.wire = c.wireUnderPointer()
	for _, n := range s.visibleWires {
		c.paintWire(s.wires[n])
	}
	for _, n := range s.visibleBoxes {
		c.paintBox(s.boxes[n])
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
	for _, p := range b.nodes {
		c.handleNode(p, p.bounds())
		switch p.shape {
		case shapeState:
			c.paintState(p)
		case shapeRow:
			c.paintRow(p)
		case shapeTransition:
			c.paintTransitionLabel(p)
		default:
			c.paintNode(p)
		}
		if !p.note.Empty() {
			u.Paragraph(p.note.Move(b.at), p.node.Note, noteStyle())
		}
	}
	for _, p := range b.nodes {
		c.paintSelectionOutline(p)
		c.paintBadges(p)
	}
	for _, p := range b.nodes {
		for i := range p.pins {
			c.paintPin(p, &p.pins[i])
		}
	}
	if c.doc.IsRoot(b.main.key) {
		u.Label(geom.XYWH(r.Min.X+4, r.Min.Y-16, 40, 14), "ROOT", draw.TextStyle{Font: typeset.Bold, Size: 9.5, Color: theme.TextDim})
	}
	if c.singleSelected() == b.main.key && c.drag.kind == dragNone {
		c.paintReorderButtons(b)
	}
}

// paintZoomedOut draws a box as a colored block, with its name as large as fits.
func (c *Canvas) paintZoomedOut(b *box) {
	u, p, r := c.u, b.main, b.rect()
	c.handleNode(p, r)
	fill, g := theme.Card.Mix(KindColor(p.op), 0.2), c.live.highlight(p)
	u.Fill(r, theme.CardRadius, fill.Mix(g.color, 0.45*g.strength))
	if color, _ := c.problemStyle(p); color != 0 {
		u.Stroke(r, theme.CardRadius, 1/c.zoom, color)
	}
	if c.boxSelected(b) {
		u.Stroke(r.Grow(2/c.zoom), theme.CardRadius, 1.5/c.zoom, theme.Accent)
	}
	if slices.ContainsFunc(b.nodes, func(p *nodeView) bool { return c.env.Breakpoints[p.key] }) {
		u.Circle(r.Min, 4/c.zoom, theme.Failure)
	}
	if c.zoom >= titleZoom {
		style := titleStyle().Center()
		style.Size = max(8, min(11/c.zoom, r.H()*0.75, style.Size*(r.W()-12)/max(1, u.Width(p.title, style))))
		u.Label(r, p.title, style)
	}
}

func (p *nodeView) radius() float64 {
	return [...]float64{shapeNode: theme.CardRadius, shapeAttached: theme.CardRadius - 2, shapeState: theme.CardRadius, shapeRow: theme.Radius, shapeTransition: transitionHeight / 2}[p.shape]
}

func (c *Canvas) paintSelectionOutline(p *nodeView) {
	if !c.isSelected[p.key] {
		return
	}
	grow := 3.0
	if p.shape == shapeRow || len(p.box.nodes) > 1 && p.shape != shapeState {
		grow = 1
	}
	c.u.Stroke(p.bounds().Grow(grow), p.radius()+grow, 1.5, theme.Accent)
}

// paintBackground draws a node's fill and border, tinted by its live status.
func (c *Canvas) paintBackground(p *nodeView, fill draw.Color, g highlight) {
	r, width := p.bounds(), 1+0.5*g.strength
	if g.status == vm.Running {
		c.u.Shadow(r, p.radius(), 8, g.color.Alpha(0.22))
		width = 2
	}
	c.u.Fill(r, p.radius(), fill.Mix(g.color, theme.Tint*g.strength))
	edge := theme.Border
	if c.hover.node == p {
		edge = theme.WireIdle
	}
	c.u.Stroke(r, p.radius(), width, edge.Mix(g.color, g.strength))
}

func (c *Canvas) paintNode(p *nodeView) {
	u, r, g, fill, style := c.u, p.bounds(), c.live.highlight(p), theme.Card, titleStyle()
	if p.shape == shapeAttached {
		fill, style.Font, style.Size = theme.Panel.Mix(KindColor(p.op), 0.09), typeset.Medium, 12.5
	}
	c.paintBackground(p, fill, g)
	head := ui.Inset(ui.CutTop(&r, headerHeight), 9, 0)
	if p.priority > 0 {
		number := strconv.Itoa(p.priority)
		badge := ui.Inset(ui.CutLeft(&head, max(16, u.Width(number, theme.Heading())+6)), 0, 5).Move(geom.V(-2, 0))
		u.Fill(badge, 5, KindColor(p.op).Alpha(0.22))
		u.Label(badge, number, theme.Heading().In(KindColor(p.op)).Center())
		ui.CutLeft(&head, 3)
	} else {
		u.Fill(ui.Inset(ui.CutLeft(&head, 3), 0, 7), 1.5, KindColor(p.op))
		ui.CutLeft(&head, 5)
	}
	u.Icon(ui.Centered(ui.CutRight(&head, iconWidth-2), 13, 13), g.icon, g.color.Alpha(g.strength*2))
	if c.live.isPolled(p) {
		u.Icon(ui.Centered(ui.CutRight(&head, iconWidth), 14, 14), draw.IconEye, theme.TextDim)
	}
	ui.CutLeft(&head, u.Label(head, p.title, style)+6)
	if value := c.headerValue(p); value != "" {
		u.Label(head, value, theme.Small().In(valueui.Of(c.live.programNode(p).Out[0].Type).Color).Right())
	} else {
		u.Label(head, p.detail, theme.Small())
	}
	for i := range p.lines {
		c.paintPinLine(p, &p.lines[i], ui.Inset(ui.CutTop(&r, lineHeight), sidePad, 1.5))
	}
	c.paintWhy(p)
}

// headerValue is the live output of a data node that has only one, or "".
func (c *Canvas) headerValue(p *nodeView) string {
	if n := c.live.programNode(p); n != nil && n.Op.Kind == vm.Data && len(n.Out) == 1 {
		return textIfKnown(c.live.view.Output(n, 0))
	}
	return ""
}

// paintWhy shows a condition's operands above its node, while that is selected or hovered.
func (c *Canvas) paintWhy(p *nodeView) {
	if c.singleSelected() != p.key && c.hover.node != p || c.drag.kind != dragNone {
		return
	}
	why := c.live.why(p)
	if why == "" {
		return
	}
	u, color := c.u, theme.Failure
	if strings.HasSuffix(why, "true") {
		color = theme.Success
	}
	over, width := u.RectToWindow(p.bounds()), min(u.Width(why, theme.Small())+18, c.rect.W())
	u.PushLayer(draw.LayerOverlay)
	u.PushClip(c.rect)
	r := geom.XYWH(max(c.rect.Min.X, min(over.Center().X-width/2, c.rect.Max.X-width)), over.Min.Y-27, width, 21)
	u.Box(r, theme.Radius, theme.Field, color)
	u.Label(r, why, theme.Small().In(theme.Text).Center())
	u.Pop()
	u.Pop()
}
