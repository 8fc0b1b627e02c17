package canvas

import (
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/theme"
)

// paintOverlay draws what does not scroll with the page: the breadcrumb, and the notice of an empty
// or read-only file.
func (c *Canvas) paintOverlay() {
	u, r := c.u, c.rect.Grow(-theme.Gap)
	if len(c.doc.Problems()) > 0 {
		bar := ui.CutTop(&r, 26)
		u.Box(bar, theme.Radius, theme.Panel.Mix(theme.Failure, 0.15), theme.Failure.Alpha(0.5))
		u.Label(ui.Inset(bar, theme.Pad, 0), "Read-only until this is fixed: "+c.doc.Problems()[0].String(), rowStyle())
		ui.CutTop(&r, 4)
	} else if len(c.diagram.boxes)+len(c.diagram.comments) == 0 {
		middle := ui.Centered(r, r.W(), 48)
		u.Label(ui.CutTop(&middle, 24), "Right-click or press Tab to add a node", theme.Body().Center())
		u.Label(middle, "Start with a trigger for a flow, a Selector for a tree, or a State for a machine.", theme.Small().Center())
	}
	if c.isNested() {
		c.paintBreadcrumb(ui.CutTop(&r, 26))
	}
}
