package canvas

import (
	"strconv"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/editor/doc"
	"pinwheel/internal/editor/ui"
	"pinwheel/internal/geom"
)

func (c *Canvas) paintCard(p *part) {
	u, r := c.u, p.bounds()
	state, live := c.live.state(p)
	word, color := "", ui.InkDim
	switch {
	case state.Active:
		word, color = "active", ui.Running
	case state.Suspended:
		word, color = "suspended", ui.Suspended
	case p.node.Text("when_done") == "return":
		word = "returns"
	case p.node.Text("when_done") == "finish":
		word = "finishes"
	}
	stands := state.Active || state.Suspended
	if stands {
		u.Shadow(r, p.radius(), 9, color.Alpha(0.25))
	}
	c.paintBody(p, ui.Card, glow{})
	head := geom.XYWH(r.Min.X+sidePad, r.Min.Y+1, r.W()-2*sidePad-2, headHeight)
	ui.CutRight(&head, u.Label(head, word, ui.Small().In(color).Right()))
	u.Label(head, p.title, titleStyle())
	for g, heading := range p.groups {
		list := graph.Entry + graph.List(g)
		heading = ui.Inset(heading.Move(p.box.at), 1, 0)
		if c.hover.part == p && u.Mouse().Y >= heading.Min.Y {
			c.hover.place, c.hover.gap = doc.Place{Owner: p.key, List: list}, geom.XYWH(heading.Min.X+3, heading.Max.Y, heading.W()-6, 2)
		}
		u.Fill(heading, 0, ui.Panel)
		add := ui.Centered(ui.CutRight(&heading, 24), 18, 17)
		if u.ButtonWith(p.id.With("add").With(list.String()), add, ui.ButtonOptions{Icon: ui.IconPlus, Flat: true, Color: ui.InkFaint, Tip: "Add a row"}) {
			c.offer(palette{place: doc.Last(p.key, list)})
		}
		ui.CutLeft(&heading, sidePad-1)
		name, count := strings.ToUpper(list.String()), len(p.node.Lists[list])
		style := ui.Style{Font: ui.Bold, Size: 10, Color: ui.InkFaint}
		if count > 0 {
			name, style.Color = name+" "+strconv.Itoa(count), ui.InkDim
		}
		u.Label(heading, name, style)
		if words, color := GroupLook(state, list); live && count > 0 {
			u.Label(heading, words, ui.Small().In(color).Right())
		} else if list == graph.Active && p.node.Text("lifetime") == "repeat" {
			u.Label(heading, "repeats", ui.Small().In(ui.InkFaint).Right())
		}
	}
	if stands {
		u.Stroke(r, p.radius(), 2, color)
	}
}

func (c *Canvas) paintRow(p *part) {
	u, r, g := c.u, p.bounds(), c.live.glow(p)
	u.Fill(r, p.radius(), g.color.Alpha(0.15*g.strength))
	if c.hover.part == p {
		u.Fill(r, p.radius(), ui.Hover)
		c.hover.place, _ = c.doc.PlaceOf(p.key)
		if c.hover.gap = geom.XYWH(r.Min.X, r.Min.Y-1.5, r.W(), 2); u.Mouse().Y > r.Center().Y {
			c.hover.place.Index++
			c.hover.gap = c.hover.gap.Move(geom.V(0, r.H()+1))
		}
	}
	r = ui.CutTop(&r, rowHeight)
	if icon := ui.CutLeft(&r, 22); g.status == vm.Resting {
		u.Circle(icon.Center(), 2, KindColor(p.op).Alpha(0.7))
	} else {
		u.Icon(ui.Centered(icon, 12, 12), g.icon, g.color)
	}
	if more := ui.CutRight(&r, 5+10*graph.Truth(p.deep)); p.deep {
		u.Icon(ui.Centered(more, 11, 11), ui.IconChevronRight, ui.InkDim)
	}
	ui.CutLeft(&r, u.Label(r, p.title, rowStyle())+8)
	if word, _, _ := StatusLook(g.status); word != "" {
		u.Label(r, word, ui.Small().In(g.color).Right())
	} else if r.W() > 36 {
		u.Label(r, p.detail, ui.Small().Right())
	}
}

// arrowLook is a transition's color, and its icon if the running game has asked it.
func (c *Canvas) arrowLook(p *part) (color ui.Color, icon ui.Icon, latched bool) {
	n := c.live.node(p)
	if n == nil {
		return ui.WireIdle, ui.NoIcon, false
	}
	if c.live.view.Status(n) == vm.Succeeded {
		return ui.Success, ui.IconCheck, true
	}
	if answer, asked := c.live.view.Answer(n); asked && !answer && c.live.recent(n) > 0 {
		return ui.WireIdle.Mix(ui.Failure, c.live.recent(n)*0.8), ui.IconCross, false
	}
	return ui.WireIdle, ui.NoIcon, false
}

func (c *Canvas) paintArrow(w *wire) {
	p, pen := w.label.main, ui.Pen{Width: max(1.75, 1/c.zoom), Color: ui.WireIdle.Mix(ui.Ink, 0.1)}
	if color, _, latched := c.arrowLook(p); latched {
		pen.Color, pen.Phase = color, float64(c.live.frame%1100)/3
	}
	if c.has[p.key] || c.hover.wire == w || c.u.Hot() == p.id {
		pen.Color = ui.Accent
	}
	if p.node.Text("mode") == "push" {
		pen.Dash, pen.Gap = 6, 5
	}
	curve, heading := w.curve, w.curve[3].Sub(w.curve[2]).Unit()
	curve[3] = curve[3].Sub(heading.Scale(7))
	c.u.Wire(pen, curve)
	c.u.Arrowhead(w.curve[3], heading, 9, pen.Color)
}

func (c *Canvas) paintPill(p *part) {
	u, r, style := c.u, p.bounds(), ui.Small().In(ui.Ink.Mix(ui.InkDim, 0.3)).Center()
	color, icon, _ := c.arrowLook(p)
	u.Box(r, p.radius(), ui.Card, color)
	r = ui.Inset(ui.CutTop(&r, pillHeight), 7, 0)
	if icon != ui.NoIcon {
		u.Icon(ui.Centered(ui.CutLeft(&r, iconWidth-2), 11, 11), icon, color)
	}
	text := p.title
	if why := c.live.why(p); icon == ui.IconCross && why != "" && u.Width(why, style) <= r.W() {
		text = why
	}
	u.Label(r, text, style)
	c.paintWhy(p)
}

func (c *Canvas) paintFrame(f *frame) {
	u, r := c.u, f.Rect
	if !u.Visible(r) {
		return
	}
	edge := ui.Comment.Mix(ui.White, 0.04)
	if c.comment == f.index {
		edge = ui.Accent
	}
	u.Fill(r, ui.CardRadius, ui.Comment.Mix(ui.Accent, 0.03).Alpha(0.9))
	u.Stroke(r, ui.CardRadius, max(1, 1/c.zoom), edge)
	style := ui.Style{Font: ui.Bold, Size: min(28, max(12, 9/c.zoom)), Color: ui.InkDim}
	id, title, grip := canvasID.With("comment").At(f.index), ui.CutTop(&r, 28), ui.Rect{Min: f.Rect.Max.Sub(geom.V(16, 16)), Max: f.Rect.Max}
	u.Label(ui.Inset(title, sidePad, 0), f.Text, style)
	u.Line(ui.Pen{Width: 1.5, Color: ui.InkFaint}, grip.Max.Sub(geom.V(11, 4)), grip.Max.Sub(geom.V(4, 11)))
	c.touchFrame(f, u.Interact(id, title), u.Interact(id.With("size"), grip))
}

// paintChrome draws what floats over the page: the breadcrumb, and what an empty or read-only file has to say.
func (c *Canvas) paintChrome() {
	u, r := c.u, c.rect.Grow(-ui.Gap)
	if c.doc.ReadOnly() {
		bar := ui.CutTop(&r, 26)
		u.Box(bar, ui.Radius, ui.Panel.Mix(ui.Failure, 0.15), ui.Failure.Alpha(0.5))
		u.Label(ui.Inset(bar, ui.Pad, 0), "Read-only until this is fixed: "+c.doc.Problems()[0].String(), rowStyle())
		ui.CutTop(&r, 4)
	} else if len(c.scene.boxes)+len(c.scene.frames) == 0 {
		middle := ui.Centered(r, r.W(), 48)
		u.Label(ui.CutTop(&middle, 24), "Right-click or press Tab to add a node", ui.Body().Center())
		u.Label(middle, "Start with a trigger for a flow, a Selector for a tree, or a State for a machine.", ui.Small().Center())
	}
	if c.page != "" {
		c.paintBreadcrumb(ui.CutTop(&r, 26))
	}
}

// outerPage is the page on which a page's own node is shown in brief.
func (c *Canvas) outerPage(page string) string {
	for p, ok := c.doc.PlaceOf(page); ok; p, ok = c.doc.PlaceOf(p.Owner) {
		if c.opens(p.Owner) && !c.doc.Is(p.Owner, vm.State) {
			return p.Owner
		}
	}
	return ""
}

func (c *Canvas) paintBreadcrumb(r ui.Rect) {
	u, pages := c.u, []string{c.page}
	for pages[0] != "" {
		pages = append([]string{c.outerPage(pages[0])}, pages...)
	}
	for i, page := range pages {
		label := c.doc.File[strings.LastIndexByte(c.doc.File, '/')+1:]
		if place, ok := c.doc.PlaceOf(page); ok && !c.doc.Is(page, vm.State) {
			label = place.Owner + " · " + page
		} else if page != "" {
			label = page
		}
		if i > 0 {
			u.Icon(ui.Centered(ui.CutLeft(&r, 18), 12, 12), ui.IconChevronRight, ui.InkDim)
		}
		if u.ButtonWith(canvasID.With("crumb").At(i), ui.CutLeft(&r, min(u.ButtonWidth(label), 260)), ui.ButtonOptions{Label: label, On: page == c.page}) {
			c.later(func() { c.turnTo(page) })
		}
	}
}
