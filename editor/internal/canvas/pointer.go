package canvas

import (
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/rawinput"
)

// wireHitRadius is how near to a wire the pointer must be to hit it, in window pixels.
const wireHitRadius = 6

func (c *Canvas) modifierHeld(mod rawinput.Mods) bool { return c.u.Input().Mods&mod != 0 }

// handleNode handles the pointer on a node: hovering, selecting, opening and the start of a drag.
func (c *Canvas) handleNode(p *nodeView, r ui.Rect) {
	u := c.u
	res := u.Interact(p.id, r)
	if u.Hot() == p.id {
		c.hover.node = p
		u.Tooltip(p.id, c.nodeTooltip(p))
	}
	c.beginPanOnSpace(res)
	switch {
	case c.drag.kind == dragPan:
	case res.DoubleClicked && (c.isPage(p.key) && p.key != c.page || subtreePath(c.doc, p.key) != ""):
		c.Open(p.key)
	case res.DoubleClicked:
		c.later(c.rename)
	case res.Pressed && c.modifierHeld(rawinput.Alt) && p.shape == shapeTransition:
		c.edit(func() error { c.doc.Delete(p.key); return nil })
	case res.Pressed && c.modifierHeld(rawinput.Shift|rawinput.Ctrl) && c.isSelected[p.key]:
		c.filterSelection(func(key string) bool { return key != p.key })
	case res.Pressed && c.modifierHeld(rawinput.Shift|rawinput.Ctrl):
		c.Select(append(c.selectedKeys, p.key)...)
	case res.Pressed && !c.isSelected[p.key], res.Clicked && !c.modifierHeld(rawinput.Shift|rawinput.Ctrl):
		c.Select(p.key)
	case res.RightClicked:
		if !c.isSelected[p.key] {
			c.Select(p.key)
		}
		u.Open(menuID, u.Mouse())
	}
	if res.DragStarted && c.drag.kind == dragNone && !c.doc.ReadOnly() {
		c.beginNodeDrag(p, res.Start)
	}
}

func (c *Canvas) nodeTooltip(p *nodeView) string {
	tip := c.problemText(p)
	switch {
	case tip != "" || c.live.why(p) != "":
	case p.shape == shapeRow || p.shape == shapeTransition:
		tip = Describe(c.doc, p.key) + "\nDouble-click to open it."
	case c.live.isPolled(p):
		tip = "Polled: it reads the world, so it is tested in every step."
	default:
		tip = p.op.Summary
	}
	if p.note.H() >= maxNoteLines*noteStyle().LineHeight() {
		tip += "\n" + p.node.Note
	}
	return tip
}

// handleBackground handles the pointer on the empty page and on wires.
func (c *Canvas) handleBackground(background ui.Response) {
	w := c.hover.wire
	c.beginPanOnSpace(background)
	switch {
	case c.drag.kind == dragPan:
	case background.Pressed && c.modifierHeld(rawinput.Alt) && w != nil:
		c.deleteWire(w)
	case background.DragStarted:
		c.drag = drag{kind: dragSelect, start: c.toPage(background.Start)}
		if c.modifierHeld(rawinput.Shift | rawinput.Ctrl) {
			c.drag.keptSelection = c.selectedKeys
		}
	case background.Clicked && w != nil && w.label != nil:
		c.Select(w.label.main.key)
	case background.Clicked && !c.modifierHeld(rawinput.Shift|rawinput.Ctrl):
		c.Select()
	case background.RightClicked && w != nil && w.spliceable():
		c.openPalette(palette{from: w.From, splice: &w.Wire})
	case background.RightClicked:
		c.openPalette(palette{})
	}
}
