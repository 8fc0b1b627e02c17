package canvas

import (
	"slices"
	"strconv"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/editor/doc"
	"pinwheel/internal/editor/layout"
	"pinwheel/internal/editor/ui"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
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
	shaded := c.marks.interrupted(c.only())
	for _, n := range s.shownBoxes {
		if b := s.boxes[n]; shaded[b.main.key] {
			c.u.Box(b.rect().Grow(8), ui.CardRadius+6, ui.PinBool.Alpha(0.16), ui.PinBool.Alpha(0.35))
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
		u.Shadow(r.Move(geom.V(0, 3)), ui.CardRadius, 7, ui.Shade.Alpha(0.6))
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
		u.Label(geom.XYWH(r.Min.X+4, r.Min.Y-16, 40, 14), "ROOT", ui.Style{Font: ui.Bold, Size: 9.5, Color: ui.InkDim})
	}
	if c.only() == b.main.key && c.drag.kind == idle {
		c.paintReorder(b)
	}
}

// paintFar draws a box as a colored block, with its name as large as fits.
func (c *Canvas) paintFar(b *box) {
	u, p, r := c.u, b.main, b.rect()
	c.touch(p, r)
	fill, g := ui.Card.Mix(KindColor(p.op), 0.2), c.live.glow(p)
	u.Fill(r, ui.CardRadius, fill.Mix(g.color, 0.45*g.strength))
	if color, _ := c.worst(p); color != 0 {
		u.Stroke(r, ui.CardRadius, 1/c.zoom, color)
	}
	if c.selected(b) {
		u.Stroke(r.Grow(2/c.zoom), ui.CardRadius, 1.5/c.zoom, ui.Accent)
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
	return [...]float64{plain: ui.CardRadius, strip: ui.CardRadius - 2, card: ui.CardRadius, row: ui.Radius, pill: pillHeight / 2}[p.shape]
}

func (c *Canvas) paintSelected(p *part) {
	if !c.has[p.key] {
		return
	}
	grow := 3.0
	if p.shape == row || len(p.box.parts) > 1 && p.shape != card {
		grow = 1
	}
	c.u.Stroke(p.bounds().Grow(grow), p.radius()+grow, 1.5, ui.Accent)
}

// paintBody fills a part with its live tint.
func (c *Canvas) paintBody(p *part, fill ui.Color, g glow) {
	r, width := p.bounds(), 1+0.5*g.strength
	if g.status == vm.Running {
		c.u.Shadow(r, p.radius(), 8, g.color.Alpha(0.22))
		width = 2
	}
	c.u.Fill(r, p.radius(), fill.Mix(g.color, ui.Tint*g.strength))
	edge := ui.Border
	if c.hover.part == p {
		edge = ui.WireIdle
	}
	c.u.Stroke(r, p.radius(), width, edge.Mix(g.color, g.strength))
}

func (c *Canvas) paintNode(p *part) {
	u, r, g, fill, style := c.u, p.bounds(), c.live.glow(p), ui.Card, titleStyle()
	if p.shape == strip {
		fill, style.Font, style.Size = ui.Panel.Mix(KindColor(p.op), 0.09), ui.Medium, 12.5
	}
	c.paintBody(p, fill, g)
	head := ui.Inset(ui.CutTop(&r, headHeight), 9, 0)
	if p.priority > 0 {
		number := strconv.Itoa(p.priority)
		badge := ui.Inset(ui.CutLeft(&head, max(16, u.Width(number, ui.Heading())+6)), 0, 5).Move(geom.V(-2, 0))
		u.Fill(badge, 5, KindColor(p.op).Alpha(0.22))
		u.Label(badge, number, ui.Heading().In(KindColor(p.op)).Center())
		ui.CutLeft(&head, 3)
	} else {
		u.Fill(ui.Inset(ui.CutLeft(&head, 3), 0, 7), 1.5, KindColor(p.op))
		ui.CutLeft(&head, 5)
	}
	u.Icon(ui.Centered(ui.CutRight(&head, iconWidth-2), 13, 13), g.icon, g.color.Alpha(g.strength*2))
	if p.polled {
		eye := ui.CutRight(&head, iconWidth)
		u.Icon(ui.Centered(eye, 14, 14), ui.IconEye, ui.InkDim)
	}
	ui.CutLeft(&head, u.Label(head, p.title, style)+6)
	if value := c.headValue(p); value != "" {
		u.Label(head, value, ui.Small().In(TypeColor(c.live.node(p).Out[0].Type)).Right())
	} else {
		u.Label(head, p.detail, ui.Small())
	}
	for i := range p.lines {
		c.paintLine(p, &p.lines[i], ui.Inset(ui.CutTop(&r, lineHeight), sidePad, 1.5))
	}
	if p.shape == strip || c.hover.part == p || c.has[p.key] {
		c.paintWhy(p)
	}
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
	u, color := c.u, ui.Failure
	if strings.HasSuffix(why, "true") {
		color = ui.Success
	}
	over, width := u.RectToWindow(p.bounds()), min(u.Width(why, ui.Small())+18, c.rect.W())
	u.PushLayer(ui.LayerOverlay)
	u.PushClip(c.rect)
	r := geom.XYWH(max(c.rect.Min.X, min(over.Center().X-width/2, c.rect.Max.X-width)), over.Min.Y-27, width, 21)
	u.Box(r, ui.Radius, ui.Well, color)
	u.Label(r, why, ui.Small().In(ui.Ink).Center())
	u.Pop()
	u.Pop()
}

func (c *Canvas) paintLine(p *part, l *line, r ui.Rect) {
	u := c.u
	if l.right.Node != "" {
		ui.CutRight(&r, u.Label(r, l.right.Name, labelStyle().Right())+5)
		if value := c.live.output(p, l.right.Name); value != "" {
			t, _ := c.doc.TypeOf(l.right)
			ui.CutRight(&r, u.Label(r, value, ui.Small().In(TypeColor(t)).Right()))
		}
	}
	if l.kind == blank {
		return
	}
	invalid, style := c.marks.onPin(p, l.Name), labelStyle()
	if invalid {
		style.Color = ui.Failure
	}
	u.Label(ui.CutLeft(&r, p.labelWidth), l.Name, style)
	value, live := p.node.Param(l.Name), ui.Small().In(TypeColor(l.Type))
	switch b := l.binding; {
	case l.wired():
		ui.CutLeft(&r, u.Label(r, scaling(b), ui.Small()))
		if text := c.live.input(p, l.Name); text != "" {
			u.Label(r.Move(geom.V(2, 0)), text, live)
		} else if c.scene.parts[b.From] == nil {
			u.Label(r, b.From, ui.Small())
		}
		return
	case b != nil && b.Value == nil:
		c.paintVar(p, l, r)
		return
	case b != nil:
		value = b.Value
	case l.kind == input:
		value = nil
	case l.kind == weight:
		value = p.node.Weight
	}
	if l.kind == input {
		ui.CutRight(&r, 3)
		c.paintVarButton(p, l, geom.XYWH(r.Max.X, r.Min.Y, sidePad+2, r.H()))
	}
	o := ValueOptions{Invalid: invalid}
	if u.IsOpen(l.id.With("popup")) || u.Hot() == l.id {
		o.Choices = Choices(c.doc, p.key, c.env.Choices)
	}
	if e := ValueField(u, l.id, r, l.Pin, value, o); e.Changed || e.Done {
		c.later(func() { c.doc.Gesture(string(l.id), e.Done, func() { c.setValue(p.key, l, e) }) })
	}
	if u.Hot() == l.id || strings.HasPrefix(string(u.Hot()), string(l.id)) {
		c.hover.part = p
		if i := slices.IndexFunc(p.pins, func(pin pin) bool { return pin.Side == doc.Input && pin.Name == l.Name }); i >= 0 {
			c.hover.pin = &p.pins[i]
		}
	}
}

func (c *Canvas) setValue(key string, l *line, e ValueEdit) {
	switch {
	case !e.Changed:
	case l.kind == param:
		c.doc.SetParam(key, l.Name, e.Value)
	case l.kind == weight:
		c.doc.SetWeight(key, max(0, e.Value.Number))
	default:
		c.doc.SetLiteral(key, l.Name, e.Value)
	}
}

// paintVar draws an input that reads a var, as a chip that picks another.
func (c *Canvas) paintVar(p *part, l *line, r ui.Rect) {
	u, color := c.u, TypeColor(l.Type)
	res := u.Interact(l.id, r)
	if u.Hot() == l.id {
		c.hover.part, c.hover.name = p, l.binding.Var
	}
	if res.Clicked {
		c.offer(palette{from: doc.End{Node: p.key, Side: doc.Input, Name: l.Name}, varsOnly: true})
	}
	u.Tooltip(l.id, "Reads the var. Click to pick another, or F2 to rename it.")
	u.Box(r, r.H()/2, ui.Well.Mix(color, 0.14), color.Alpha(0.35+0.4*graph.Truth(res.Hovered)))
	r = ui.Inset(r, 8, 0)
	ui.CutLeft(&r, u.Label(r, l.binding.Var+scaling(l.binding), rowStyle())+3)
	u.Label(r, c.live.input(p, l.Name), ui.Small().In(color).Right())
}

func (c *Canvas) paintVarButton(p *part, l *line, r ui.Rect) {
	id := p.id.With("var").With(l.Name)
	res, color := c.u.Interact(id, r), ui.InkFaint
	if res.Hovered {
		color = ui.Ink
	}
	c.u.Icon(ui.Centered(r, 10, 10), ui.IconChevronDown, color)
	c.u.Tooltip(id, "Read a var instead")
	if res.Clicked {
		c.offer(palette{from: doc.End{Node: p.key, Side: doc.Input, Name: l.Name}, varsOnly: true})
	}
}

func (c *Canvas) paintPin(p *part, pin *pin) {
	u, at, color := c.u, p.box.at.Add(pin.at), pin.color
	hit := geom.Around(at, geom.V(pinReach, pinReach))
	if pin.Side >= doc.Below {
		hit = geom.Around(at, geom.V(2*pinReach, pinReach-2))
	} else if pin.Side.Leads() {
		hit = hit.Move(geom.V(pinReach-3, 0))
	}
	c.touchPin(p, pin, hit)
	switch {
	case pin.Side == doc.Input && c.marks.onPin(p, pin.Name):
		color = ui.Failure
	case c.drag.kind == wiring && c.drag.from != pin.End && !c.couldJoin(pin):
		color = color.Mix(ui.Card, 0.7)
	}
	if c.hover.pin == pin && u.Hot() == pin.id {
		u.Circle(at, 9, color.Alpha(0.25))
	}
	switch {
	case pin.Side <= doc.Input:
		if u.Circle(at, 4.5, color); !pin.wired {
			u.Circle(at, 3, ui.Canvas)
		}
	case pin.Side >= doc.Below:
		r := geom.Around(at, geom.V(8, 3))
		if pin.wired {
			u.Fill(r, 3, ui.InkDim)
		} else {
			u.Box(r, 3, ui.Canvas, color.Mix(ui.Card, 0.5))
		}
	case pin.Name == transitionPort:
		u.Box(geom.Around(at, geom.V(7, 7)), 7, ui.Card, ui.WireIdle)
		u.Icon(geom.Around(at, geom.V(5, 5)), ui.IconChevronRight, color.Mix(ui.Card, 0.2))
	default:
		if u.Arrowhead(at.Add(geom.V(6, 0)), geom.V(1, 0), 10, color); !pin.wired {
			u.Arrowhead(at.Add(geom.V(3.4, 0)), geom.V(1, 0), 6.1, ui.Canvas)
		}
	}
}

// worst is the color and icon of a part's worst problem, if it has one.
func (c *Canvas) worst(p *part) (ui.Color, ui.Icon) {
	switch problems := source.Problems(c.marks.on[p]); {
	case problems.HasErrors() || p.op == nil:
		return ui.Failure, ui.IconError
	case len(problems) > 0:
		return ui.Warning, ui.IconWarning
	}
	return 0, ui.NoIcon
}

func (c *Canvas) paintMarks(p *part) {
	u, r := c.u, p.bounds()
	left, right := r.Min.Add(geom.V(1, 1)), geom.V(r.Max.X-5, r.Min.Y-1)
	if p.shape == row {
		left, right = geom.V(r.Min.X-4, r.Min.Y+rowHeight/2), geom.V(r.Max.X+4, r.Min.Y+rowHeight/2)
	}
	if c.env.Breakpoints[p.key] {
		u.Circle(left, 7, ui.Canvas)
		u.Circle(left, 5, ui.Failure)
	}
	color, icon := c.worst(p)
	if color == 0 {
		return
	}
	if color == ui.Failure {
		u.Stroke(r, p.radius(), 1.5, color)
	}
	id, badge := p.id.With("problem"), geom.Around(right, geom.V(7, 7))
	u.Interact(id, badge)
	u.Circle(right, 8.5, ui.Canvas)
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
		id, icon, tip := b.main.id.With("earlier"), ui.IconChevronLeft, "Run earlier"
		if by > 0 {
			id, icon, tip = b.main.id.With("later"), ui.IconChevronRight, "Run later"
		}
		r := geom.Around(b.at.Add(geom.V(b.size.X/2+float64(by)*32, -14)), geom.V(10, 9))
		if c.u.ButtonWith(id, r, ui.ButtonOptions{Icon: icon, Tip: tip}) {
			c.shift(by)
		}
	}
}

func (c *Canvas) paintWire(w *wire) {
	if w.hidden {
		return
	}
	u, pen := c.u, ui.Pen{Width: 2.5, Color: ui.WireIdle}
	var pulse float64
	switch w.kind {
	case layout.Transition:
		c.paintArrow(w)
		return
	case layout.Data:
		pen = ui.Pen{Width: 1.5, Color: w.color.Alpha(0.85)}
	case layout.Control:
		pulse = c.live.passed(w)
		pen.Color = ui.WireIdle.Mix(ui.Ink, 0.2).Mix(ui.Success, pulse)
	case layout.Member:
		if pen.Width = 1.5; w.order > 1 {
			pen.Dash, pen.Gap, pen.Color = 2, 5, ui.InkFaint
		}
	default:
		g := c.live.glow(w.to)
		if pen.Width, pen.Color = 1.5, pen.Color.Mix(g.color, g.strength*0.6); g.status == vm.Running {
			pen.Width, pen.Color, pulse = 3, g.color, 1
		}
	}
	if c.hover.wire == w {
		u.Wire(ui.Pen{Width: pen.Width + 5, Color: ui.Accent.Alpha(0.35)}, w.curve)
	}
	pen.Width = max(pen.Width, 1/c.zoom)
	u.Wire(pen, w.curve)
	if c.zoom < detailZoom {
		return
	}
	for i := 0; i < 2 && pulse > 0; i++ {
		t := float64((c.live.frame+int64(i)*20)%40) / 40
		u.Circle(w.curve.At(t), 3, pen.Color.Mix(ui.White, 0.5).Alpha(pulse))
	}
	switch {
	case w.kind == layout.Member && w.order == 1:
		u.Arrowhead(w.curve[3], geom.V(0, 1), 8, pen.Color)
		u.Label(geom.XYWH(w.curve[3].X+8, w.curve[3].Y-26, 40, 14), "start", ui.Small().In(ui.InkFaint))
	case w.kind == layout.Control && w.order > 0:
		badge := geom.Around(w.curve.At(0.6), geom.V(7, 7))
		u.Box(badge, 7, ui.Canvas, pen.Color)
		u.Label(badge.Grow(4), strconv.Itoa(w.order), ui.Style{Size: 10, Color: ui.Ink}.Center())
	}
}
