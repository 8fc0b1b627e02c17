package canvas

import (
	"path"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
	"pinwheel/internal/typeset"
)

func (c *Canvas) paintFrame(f *frame) {
	u, r := c.u, f.Rect
	if !u.Visible(r) {
		return
	}
	edge := theme.Comment.Mix(draw.White, 0.04)
	if c.comment == f.index {
		edge = theme.Accent
	}
	u.Fill(r, theme.CardRadius, theme.Comment.Mix(theme.Accent, 0.03).Alpha(0.9))
	u.Stroke(r, theme.CardRadius, max(1, 1/c.zoom), edge)
	style := draw.TextStyle{Font: typeset.Bold, Size: min(28, max(12, 9/c.zoom)), Color: theme.TextDim}
	id, title, grip := canvasID.With("comment").At(f.index), ui.CutTop(&r, 28), ui.Rect{Min: f.Rect.Max.Sub(geom.V(16, 16)), Max: f.Rect.Max}
	u.Label(ui.Inset(title, sidePad, 0), f.Text, style)
	u.Line(draw.Pen{Width: 1.5, Color: theme.TextFaint}, grip.Max.Sub(geom.V(11, 4)), grip.Max.Sub(geom.V(4, 11)))
	c.touchFrame(f, u.Interact(id, title), u.Interact(id.With("size"), grip))
}

// paintChrome draws what floats over the page: the breadcrumb, and what an empty or read-only file has to say.
func (c *Canvas) paintChrome() {
	u, r := c.u, c.rect.Grow(-theme.Gap)
	if c.doc.ReadOnly() {
		bar := ui.CutTop(&r, 26)
		u.Box(bar, theme.Radius, theme.Panel.Mix(theme.Failure, 0.15), theme.Failure.Alpha(0.5))
		u.Label(ui.Inset(bar, theme.Pad, 0), "Read-only until this is fixed: "+c.doc.Problems()[0].String(), rowStyle())
		ui.CutTop(&r, 4)
	} else if len(c.scene.boxes)+len(c.scene.frames) == 0 {
		middle := ui.Centered(r, r.W(), 48)
		u.Label(ui.CutTop(&middle, 24), "Right-click or press Tab to add a node", theme.Body().Center())
		u.Label(middle, "Start with a trigger for a flow, a Selector for a tree, or a State for a machine.", theme.Small().Center())
	}
	if c.nested() {
		c.paintBreadcrumb(ui.CutTop(&r, 26))
	}
}

// nested reports whether the page is inside another, or inside another file.
func (c *Canvas) nested() bool { return c.page != "" || len(c.env.Outer) > 0 }

func (c *Canvas) backOut() {
	if c.page != "" {
		c.turnTo(c.outerPage(c.page))
	} else if outer := c.env.Outer; len(outer) > 0 {
		c.request(Request{Kind: BackToFile, Name: outer[len(outer)-1]})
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
	chevron := func() { u.Icon(ui.Centered(ui.CutLeft(&r, 18), 12, 12), draw.IconChevronRight, theme.TextDim) }
	crumb := func(id ui.ID, label string, on bool) bool {
		return u.ButtonWith(id, ui.CutLeft(&r, min(u.ButtonWidth(label), 260)), ui.ButtonOptions{Label: label, On: on})
	}
	for i, file := range c.env.Outer {
		if crumb(canvasID.With("outer").At(i), path.Base(file), false) {
			c.request(Request{Kind: BackToFile, Name: file})
		}
		chevron()
	}
	for i, page := range pages {
		label := path.Base(c.doc.File)
		if place, ok := c.doc.PlaceOf(page); ok && !c.doc.Is(page, vm.State) {
			label = place.Owner + " · " + page
		} else if page != "" {
			label = page
		}
		if i > 0 {
			chevron()
		}
		if crumb(canvasID.With("crumb").At(i), label, page == c.page) {
			c.later(func() { c.turnTo(page) })
		}
	}
}
