package canvas

import (
	"slices"
	"strconv"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
	"pinwheel/internal/typeset"
)

// hover is what the pointer is over in this frame, whatever is being dragged.
type hover struct {
	part  *part
	pin   *pin
	wire  *wire
	place doc.Place // on a card: where a dragged row would go
	gap   ui.Rect   // and the line that shows it
	name  string    // a var
}

func (c *Canvas) paintPage() {
	s, view := c.scene, c.inView()
	for i := range s.frames {
		c.paintFrame(&s.frames[i])
	}
	s.shownBoxes, s.shownWires = s.boxIndex.query(view.Grow(48), s.shownBoxes), s.wireIndex.query(view, s.shownWires)
	shaded := c.abortable.by(c.doc, c.only())
	for _, n := range s.shownBoxes {
		if b := s.boxes[n]; shaded[b.main.key] {
			c.u.Box(b.rect().Grow(6), theme.CardRadius+5, theme.PinBool.Alpha(0.16), theme.PinBool.Alpha(0.35))
		}
	}
	c.hover.wire = c.wireUnderPointer()
	for _, n := range s.shownWires {
		c.paintWire(s.wires[n])
	}
	for _, n := range s.shownBoxes {
		c.paintBox(s.boxes[n])
	}
}

func (c *Canvas) paintBox(b *box) {
	if c.zoom < detailZoom {
		c.paintFar(b)
		return
	}
	u, r := c.u, b.rect()
	if b.main.shape != pill {
		u.Shadow(r.Move(geom.V(0, 3)), theme.CardRadius, 7, theme.Shadow.Alpha(0.6))
	}
	for _, p := range b.parts {
		c.touch(p, p.bounds())
		switch p.shape {
		case card:
			c.paintCard(p)
		case row:
			c.paintRow(p)
		case pill:
			c.paintPill(p)
		default:
			c.paintNode(p)
		}
		if !p.note.Empty() {
			u.Paragraph(p.note.Move(b.at), p.node.Note, noteStyle())
		}
	}
	for _, p := range b.parts {
		c.paintSelected(p)
		c.paintMarks(p)
	}
	for _, p := range b.parts {
		for i := range p.pins {
			c.paintPin(p, &p.pins[i])
		}
	}
	if c.doc.IsRoot(b.main.key) {
		u.Label(geom.XYWH(r.Min.X+4, r.Min.Y-16, 40, 14), "ROOT", draw.TextStyle{Font: typeset.Bold, Size: 9.5, Color: theme.TextDim})
	}
	if c.only() == b.main.key && c.drag.kind == idle {
		c.paintReorder(b)
	}
}

// paintFar draws a box as a colored block, with its name as large as fits.
func (c *Canvas) paintFar(b *box) {
	u, p, r := c.u, b.main, b.rect()
	c.touch(p, r)
	fill, g := theme.Card.Mix(KindColor(p.op), 0.2), c.live.glow(p)
	u.Fill(r, theme.CardRadius, fill.Mix(g.color, 0.45*g.strength))
	if color, _ := c.worst(p); color != 0 {
		u.Stroke(r, theme.CardRadius, 1/c.zoom, color)
	}
	if c.selected(b) {
		u.Stroke(r.Grow(2/c.zoom), theme.CardRadius, 1.5/c.zoom, theme.Accent)
	}
	if slices.ContainsFunc(b.parts, func(p *part) bool { return c.env.Breakpoints[p.key] }) {
		u.Circle(r.Min, 4/c.zoom, theme.Failure)
	}
	if c.zoom >= titleZoom {
		style := titleStyle().Center()
		style.Size = max(8, min(11/c.zoom, r.H()*0.75, style.Size*(r.W()-12)/max(1, u.Width(p.title, style))))
		u.Label(r, p.title, style)
	}
}

func (c *Canvas) selected(b *box) bool {
	return slices.ContainsFunc(b.parts, func(p *part) bool { return c.has[p.key] })
}

func (p *part) radius() float64 {
	return [...]float64{plain: theme.CardRadius, strip: theme.CardRadius - 2, card: theme.CardRadius, row: theme.Radius, pill: pillHeight / 2}[p.shape]
}

func (c *Canvas) paintSelected(p *part) {
	if !c.has[p.key] {
		return
	}
	grow := 3.0
	if p.shape == row || len(p.box.parts) > 1 && p.shape != card {
		grow = 1
	}
	c.u.Stroke(p.bounds().Grow(grow), p.radius()+grow, 1.5, theme.Accent)
}

// paintBody fills a part with its live tint.
func (c *Canvas) paintBody(p *part, fill draw.Color, g glow) {
	r, width := p.bounds(), 1+0.5*g.strength
	if g.status == vm.Running {
		c.u.Shadow(r, p.radius(), 8, g.color.Alpha(0.22))
		width = 2
	}
	c.u.Fill(r, p.radius(), fill.Mix(g.color, theme.Tint*g.strength))
	edge := theme.Border
	if c.hover.part == p {
		edge = theme.WireIdle
	}
	c.u.Stroke(r, p.radius(), width, edge.Mix(g.color, g.strength))
}

func (c *Canvas) paintNode(p *part) {
	u, r, g, fill, style := c.u, p.bounds(), c.live.glow(p), theme.Card, titleStyle()
	if p.shape == strip {
		fill, style.Font, style.Size = theme.Panel.Mix(KindColor(p.op), 0.09), typeset.Medium, 12.5
	}
	c.paintBody(p, fill, g)
	head := ui.Inset(ui.CutTop(&r, headHeight), 9, 0)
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
	if c.live.polled(p) {
		u.Icon(ui.Centered(ui.CutRight(&head, iconWidth), 14, 14), draw.IconEye, theme.TextDim)
	}
	ui.CutLeft(&head, u.Label(head, p.title, style)+6)
	if value := c.headValue(p); value != "" {
		u.Label(head, value, theme.Small().In(valueui.Of(c.live.node(p).Out[0].Type).Color).Right())
	} else {
		u.Label(head, p.detail, theme.Small())
	}
	for i := range p.lines {
		c.paintLine(p, &p.lines[i], ui.Inset(ui.CutTop(&r, lineHeight), sidePad, 1.5))
	}
	c.paintWhy(p)
}

func (c *Canvas) headValue(p *part) string {
	if n := c.live.node(p); n != nil && n.Op.Kind == vm.Data && len(n.Out) == 1 {
		return shown(c.live.view.Output(n, 0))
	}
	return ""
}

// paintWhy floats a condition's operands over a part that is selected or pointed at.
func (c *Canvas) paintWhy(p *part) {
	if c.only() != p.key && c.hover.part != p || c.drag.kind != idle {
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

// worst is the color and icon of a part's worst problem, if it has one.
func (c *Canvas) worst(p *part) (draw.Color, draw.Icon) {
	switch problems := source.Problems(c.marks.on[p]); {
	case problems.HasErrors() || p.op == nil:
		return theme.Failure, draw.IconError
	case len(problems) > 0:
		return theme.Warning, draw.IconWarning
	}
	return 0, draw.NoIcon
}

func (c *Canvas) paintMarks(p *part) {
	u, r := c.u, p.bounds()
	left, right := r.Min.Add(geom.V(1, 1)), geom.V(r.Max.X-5, r.Min.Y-1)
	if p.shape == row {
		left, right = geom.V(r.Min.X-4, r.Min.Y+rowHeight/2), geom.V(r.Max.X+4, r.Min.Y+rowHeight/2)
	}
	if c.env.Breakpoints[p.key] {
		u.Circle(left, 7, theme.Canvas)
		u.Circle(left, 5, theme.Failure)
	}
	color, icon := c.worst(p)
	if color == 0 {
		return
	}
	if color == theme.Failure {
		u.Stroke(r, p.radius(), 1.5, color)
	}
	id, badge := p.id.With("problem"), geom.Around(right, geom.V(7, 7))
	u.Interact(id, badge)
	u.Circle(right, 8.5, theme.Canvas)
	u.Icon(badge, icon, color)
	if u.Hot() == id {
		u.Hint(c.trouble(p), color)
	}
}

func (c *Canvas) trouble(p *part) string {
	var lines []string
	for _, problem := range c.marks.on[p] {
		lines = append(lines, problem.Text)
	}
	if len(lines) == 0 && p.op == nil {
		return "There is no op named " + strconv.Quote(p.node.Op) + "."
	}
	return strings.Join(lines[:min(len(lines), 6)], "\n")
}

// paintReorder offers a selected child the buttons that change its place among its siblings.
func (c *Canvas) paintReorder(b *box) {
	place, listed := c.doc.PlaceOf(b.main.key)
	if !listed || place.List != graph.Children {
		return
	}
	for _, by := range []int{-1, 1} {
		if !c.canShift(by) {
			continue
		}
		id, icon, tip := b.main.id.With("earlier"), draw.IconChevronLeft, "Run earlier"
		if by > 0 {
			id, icon, tip = b.main.id.With("later"), draw.IconChevronRight, "Run later"
		}
		r := geom.Around(b.at.Add(geom.V(b.size.X/2+float64(by)*32, -14)), geom.V(10, 9))
		if c.u.ButtonWith(id, r, ui.ButtonOptions{Icon: icon, Tip: tip}) {
			c.shift(by)
		}
	}
}

// selectionBounds encloses the selected boxes. It is empty if there are none.
func (c *Canvas) selectionBounds() ui.Rect { return extent(filterBoxes(c.scene.boxes, c.selected)) }
