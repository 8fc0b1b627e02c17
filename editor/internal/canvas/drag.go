package canvas

import (
	"math"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

type dragKind uint8

const (
	dragNone dragKind = iota
	dragPan
	dragSelect
	dragMove
	dragResize // a comment frame
	dragWire   // from a pin, or from a transition's label to another state
	dragItem   // a state's row, a decorator or a service, to another place in a list
)

// A drag is the mouse drag in progress. The canvas tracks it, because the widget that began it may
// scroll out of view.
type drag struct {
	kind          dragKind
	start         ui.Vec2 // on the page; for panning, in the window
	moved         ui.Vec2
	boxes         []*box
	comment       *commentFrame
	innerComments []*commentFrame // the frames inside comment, which move with it
	from          doc.Endpoint
	node          *nodeView // the dragged item, or the transition that is being given a new target
	keptSelection []string  // the selection that a selection rectangle adds to
}

// beginPanOnSpace begins a pan if Space is held, whatever was pressed.
func (c *Canvas) beginPanOnSpace(res ui.Response) {
	if res.Pressed && c.env.Keyboard && c.u.KeyDown("Space") {
		c.drag = drag{kind: dragPan, start: c.u.Input().Mouse}
	}
}

func (c *Canvas) beginNodeDrag(nv *nodeView, start ui.Vec2) {
	switch slot, _ := c.doc.SlotOf(nv.key); {
	case nv.shape == shapeRow || nv.shape == shapeAttached && len(c.selectedKeys) <= 1:
		c.drag = drag{kind: dragItem, node: nv}
	case nv.shape == shapeTransition:
		c.drag = drag{kind: dragWire, node: nv, from: doc.Endpoint{Node: slot.Owner, Side: doc.ControlOut, Name: transitionPort}, start: nv.bounds().Center()}
	default:
		c.drag = drag{kind: dragMove, start: start}
		for _, b := range c.diagram.boxes[:c.diagram.movable] {
			if b == nv.box || c.boxSelected(b) {
				c.drag.boxes = append(c.drag.boxes, b)
			}
		}
	}
}

// updateDrag continues the drag in progress. Releasing the button ends it, and Escape cancels it.
func (c *Canvas) updateDrag() {
	u := c.u
	if c.drag.kind == dragNone {
		return
	}
	if u.Shortcut("Escape") {
		c.drag = drag{}
		c.later(func() { c.diagram = nil })
		return
	}
	dropped := !u.Input().Buttons[rawinput.MouseLeft].Down
	switch c.drag.kind {
	case dragPan:
		u.SetCursor(draw.CursorMove)
		c.corner, c.drag.start = c.corner.Sub(u.Input().Mouse.Sub(c.drag.start).Scale(1/c.zoom)), u.Input().Mouse
	case dragSelect:
		c.updateSelectionRect()
	case dragMove, dragResize:
		c.updateMove(dropped)
	case dragWire:
		c.updateWireDrag(dropped)
	default:
		c.updateItemDrag(dropped)
	}
	if dropped {
		c.drag = drag{}
	}
}

func (c *Canvas) updateSelectionRect() {
	r := ui.Rect{Min: c.drag.start, Max: c.drag.start}.Union(ui.Rect{Min: c.u.Mouse(), Max: c.u.Mouse()})
	c.u.Fill(r, 0, theme.Accent.Alpha(0.1))
	c.u.Stroke(r, 0, 1/c.zoom, theme.Accent)
	keys := slices.Clone(c.drag.keptSelection)
	for _, n := range c.diagram.boxIndex.query(r, nil) {
		keys = append(keys, c.diagram.boxes[n].main.key)
	}
	c.Select(keys...)
}

// updateMove continues a drag that moves boxes, or moves or resizes a comment frame.
func (c *Canvas) updateMove(dropped bool) {
	c.moveDragged()
	var onto doc.ListSlot
	if len(c.drag.boxes) == 1 && c.drag.comment == nil {
		onto = c.dropSlot(c.drag.boxes[0])
	}
	if onto.Owner != "" {
		c.u.Hint(addPrompt(c.doc, onto), theme.Accent)
	}
	if dropped {
		c.dropBoxes(onto)
	}
}

// moveDragged makes what is dragged follow the pointer. It changes the diagram, and not yet the document.
func (c *Canvas) moveDragged() {
	dr := &c.drag
	total := c.u.Mouse().Sub(dr.start)
	total = geom.V(math.Round(total.X), math.Round(total.Y))
	by := total.Sub(dr.moved)
	if by == (ui.Vec2{}) {
		return
	}
	moveBoxes(dr.boxes, by)
	if f := dr.comment; dr.kind == dragResize {
		to := f.Rect.Max.Add(by)
		f.Rect.Max = geom.V(max(to.X, f.Rect.Min.X+minCommentSize), max(to.Y, f.Rect.Min.Y+minCommentSize))
		total = total.Add(f.Rect.Max.Sub(to))
	} else if f != nil {
		f.Rect = f.Rect.Move(by)
	}
	for _, f := range dr.innerComments {
		f.Rect = f.Rect.Move(by)
	}
	dr.moved = total
	c.diagram.route()
}

// dropBoxes writes a finished move to the document. A single node also joins the list onto, if
// that has an owner, or is inserted into the wire under the pointer.
func (c *Canvas) dropBoxes(onto doc.ListSlot) {
	dr, dg, into := c.drag, c.diagram, c.hover.wire
	c.edit(func() error {
		moved := map[*box]bool{}
		for _, b := range dr.boxes {
			moved[b] = true
		}
		c.doc.Move(dg.positionsWhere(func(b *box) bool { return moved[b] || dg.lacksPosition(b) }))
		switch {
		case dr.comment != nil:
			for _, f := range append(dr.innerComments, dr.comment) {
				c.doc.SetComment(f.index, f.Comment)
			}
		case onto.Owner != "":
			return c.doc.Attach(dr.boxes[0].main.key, onto)
		case into != nil:
			err := c.doc.Splice(dr.boxes[0].main.key, into.Wire)
			c.makeSpaceForSplice(dr.boxes[0].main.key, into.Wire)
			return err
		}
		return nil
	})
}

// dropSlot is the list that an unattached node would join if it were dropped at the pointer: a
// state's group, or a task's decorators or services.
func (c *Canvas) dropSlot(dragged *box) doc.ListSlot {
	at, key := c.u.Mouse(), dragged.main.key
	for _, n := range c.diagram.boxIndex.query(geom.Around(at, geom.V(1, 1)), nil) {
		under := c.diagram.boxes[n]
		if under == dragged || c.doc.IsAttached(key) {
			continue
		}
		lists := []graph.List{graph.Decorators, graph.Services}
		for g, header := range under.main.groupHeaders {
			if under.main.shape == shapeState && at.Y >= under.at.Y+header.Min.Y {
				lists = []graph.List{graph.Entry + graph.List(g)}
			}
		}
		for _, list := range lists {
			if slot := doc.LastSlot(under.main.key, list); c.doc.CanAttach(key, slot) == nil {
				return slot
			}
		}
	}
	return doc.ListSlot{}
}

// updateItemDrag continues the drag of a row, a decorator or a service.
func (c *Canvas) updateItemDrag(dropped bool) {
	nv, to, marker := c.drag.node, c.hover.rowSlot, c.hover.rowMarker
	from, _ := c.doc.SlotOf(nv.key)
	if nv.shape == shapeAttached {
		to, marker = c.slotInStack(from.List)
	}
	if to.Owner == "" {
		c.u.Hint(nv.title, theme.TextDim)
		return
	}
	if err := c.doc.CanAttach(nv.key, to); err != nil {
		c.u.SetCursor(draw.CursorForbidden)
		c.u.Hint(ui.Sentence(err), theme.Failure)
		return
	}
	c.u.Fill(marker, 1, theme.Accent)
	c.u.Hint(nv.title, theme.Accent)
	if from.Owner == to.Owner && from.List == to.List && from.Index < to.Index {
		to.Index--
	}
	if dropped {
		c.edit(func() error { c.savePagePositions(); return c.doc.Attach(nv.key, to) })
	}
}

// slotInStack is the place under the pointer among a task's decorators or services, and the line
// that shows it. The slot has no owner if no node is there.
func (c *Canvas) slotInStack(list graph.List) (slot doc.ListSlot, marker ui.Rect) {
	at := c.u.Mouse()
	under := firstOverlapping(c.diagram.boxes[:c.diagram.movable], geom.Around(at, geom.V(1, 8)))
	if under == nil {
		return slot, marker
	}
	slot = doc.ListSlot{Owner: under.main.key, List: list}
	y := under.at.Y - 1
	if list == graph.Services {
		y = under.main.bounds().Max.Y + 1
	}
	for _, key := range c.doc.Listed(slot.Owner, list) {
		if r := c.diagram.nodes[key].bounds(); at.Y > r.Center().Y {
			slot.Index, y = slot.Index+1, r.Max.Y+1
		}
	}
	return slot, geom.XYWH(under.at.X, y-1.5, under.size.X, 3)
}
