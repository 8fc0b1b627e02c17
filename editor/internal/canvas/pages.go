package canvas

import (
	"path"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/draw"
	"pinwheel/internal/theme"
)

// isPage reports whether a node opens as a page of its own: a state, a state's row or a transition.
func isPage(d *doc.Doc, key string) bool {
	slot, listed := d.SlotOf(key)
	return listed && (doc.IsRow(slot.List) && d.Is(slot.Owner, ops.State) || slot.List == graph.Transitions && d.Is(key, ops.Transition)) ||
		d.Is(key, ops.State)
}

// subtreePath is the path of the behavior file that a node's params name, or "".
func subtreePath(d *doc.Doc, key string) string {
	if op := d.Op(key); op != nil {
		for _, p := range op.Params {
			if p.Names == ops.NamesBehavior {
				return d.Node(key).Text(p.Name)
			}
		}
	}
	return ""
}

// isPage reports whether a node opens as a page of its own.
func (c *Canvas) isPage(key string) bool { return isPage(c.doc, key) }

// Reveal selects a node, and in the next frame shows its page and brings it into view.
func (c *Canvas) Reveal(key string) {
	c.Select(key)
	c.later(func() {
		for page, seen := "", map[string]bool{}; c.diagram.nodes[key] == nil && !seen[page]; {
			seen[page] = true
			c.showPage(page)
			c.syncDiagram()
			if container := c.diagram.containerOf(key); container != nil {
				page = container.key
			} else if position, _ := c.doc.Position(key); c.isPage(position.Page) {
				page = position.Page
			}
		}
		if nv := c.diagram.nodes[key]; nv != nil {
			c.bringIntoView(nv.box.rect())
		}
	})
}

// Open shows, in the next frame, what a double click on a node would: a row's or a transition's page, or a Subtree's file.
func (c *Canvas) Open(key string) {
	c.later(func() {
		if path := subtreePath(c.doc, key); path != "" {
			c.request(Request{Kind: OpenFile, Name: path})
		} else if c.isPage(key) {
			c.showPage(key)
		}
	})
}

func (c *Canvas) showPage(page string) {
	if page != c.page {
		c.cameras[c.page] = c.camera
		c.page, c.camera, c.selectedComment, c.textInput = page, c.cameras[page], -1, textInput{}
	}
}

// isNested reports whether the page is inside another, or inside another file.
func (c *Canvas) isNested() bool { return c.page != "" || len(c.env.Outer) > 0 }

// goToParent shows the page or the file that contains this one.
func (c *Canvas) goToParent() {
	if c.page != "" {
		c.showPage(c.parentPage(c.page))
	} else if outer := c.env.Outer; len(outer) > 0 {
		c.request(Request{Kind: BackToFile, Name: outer[len(outer)-1]})
	}
}

// parentPage is the page from which a page is opened.
func (c *Canvas) parentPage(page string) string {
	for slot, ok := c.doc.SlotOf(page); ok; slot, ok = c.doc.SlotOf(slot.Owner) {
		if c.isPage(slot.Owner) && !c.doc.Is(slot.Owner, ops.State) {
			return slot.Owner
		}
	}
	return ""
}

func (c *Canvas) paintBreadcrumb(r ui.Rect) {
	u, pages := c.u, []string{c.page}
	for pages[0] != "" {
		pages = append([]string{c.parentPage(pages[0])}, pages...)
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
		if slot, ok := c.doc.SlotOf(page); ok && !c.doc.Is(page, ops.State) {
			label = Title(c.doc, slot.Owner) + " · " + Title(c.doc, page)
		} else if page != "" {
			label = page
		}
		if i > 0 {
			chevron()
		}
		if crumb(canvasID.With("crumb").At(i), label, page == c.page) {
			c.later(func() { c.showPage(page) })
		}
	}
}
