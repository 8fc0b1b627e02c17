package canvas

import (
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/rawinput"
)

// wireHitRadius is how near to a wire the pointer must be to hit it, in window pixels.
const wireHitRadius = 6

func (c *Canvas) modifierHeld(mod rawinput.Mods) bool { return c.u.Input().Mods&mod != 0 }

// handleNode handles the pointer on a node: hovering, selecting, opening and the start of a drag.
func (c *Canvas) handleNode(nv *nodeView, r ui.Rect) {
	u := c.u
	res := u.Interact(nv.id, r)
	if u.Hot() == nv.id {
		c.hover.node = nv
		u.Tooltip(nv.id, c.nodeTooltip(nv))
	}
	c.beginPanOnSpace(res)
	switch {
	case c.drag.kind == dragPan:
	case res.DoubleClicked && (c.isPage(nv.key) && nv.key != c.page || subtreePath(c.doc, nv.key) != ""):
		c.Open(nv.key)
	case res.DoubleClicked:
		c.later(c.rename)
	case res.Pressed && c.modifierHeld(rawinput.Alt) && nv.shape == shapeTransition:
		c.edit(func() error { c.doc.Delete(nv.key); return nil })
	case res.Pressed && c.modifierHeld(rawinput.Shift|rawinput.Ctrl) && c.isSelected[nv.key]:
		c.filterSelection(func(key string) bool { return key != nv.key })
	case res.Pressed && c.modifierHeld(rawinput.Shift|rawinput.Ctrl):
		c.Select(append(c.selectedKeys, nv.key)...)
	case res.Pressed && !c.isSelected[nv.key], res.Clicked && !c.modifierHeld(rawinput.Shift|rawinput.Ctrl):
		c.Select(nv.key)
	case res.RightClicked:
		if !c.isSelected[nv.key] {
			c.Select(nv.key)
		}
		u.Open(menuID, u.Mouse())
	}
	if res.DragStarted && c.drag.kind == dragNone && !c.doc.ReadOnly() {
		c.beginNodeDrag(nv, res.Start)
	}
}

func (c *Canvas) nodeTooltip(nv *nodeView) string {
	tip := c.problemText(nv)
	switch {
	case tip != "" || c.live.why(nv) != "":
	case nv.shape == shapeRow || nv.shape == shapeTransition:
		tip = Describe(c.doc, nv.key) + "\nDouble-click to open it."
	case c.live.isPolled(nv):
		tip = "Polled: it reads the world, so it is tested in every step."
	default:
		tip = nv.op.Name + ": " + nv.op.Summary
	}
	if nv.note.H() >= maxNoteLines*noteStyle().LineHeight() {
		tip += "\n" + nv.node.Note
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
