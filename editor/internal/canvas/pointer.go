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
	idle dragKind = iota
	panning
	boxing
	moving
	sizing   // a comment frame
	wiring   // from a pin, or from a transition's label to another state
	carrying // a row
)

// A drag outlives the widget that began it, which may scroll out of view.
type drag struct {
	kind    dragKind
	start   ui.Vec2 // on the page; for panning, in the window
	moved   ui.Vec2
	boxes   []*box
	frame   *frame
	inner   []*frame // those inside it, which move along
	from    doc.End
	part    *part    // what is carried, or the transition that is led elsewhere
	already []string // the selection that a box adds to
}

// wireReach is how near to a wire the pointer must be, in the window.
const wireReach = 6

func (c *Canvas) held(mod rawinput.Mods) bool { return c.u.Input().Mods&mod != 0 }

// beginPanOnSpace begins a pan if Space is held, whatever was pressed.
func (c *Canvas) beginPanOnSpace(res ui.Response) {
	if res.Pressed && c.env.Keyboard && c.u.KeyDown("Space") {
		c.drag = drag{kind: panning, start: c.u.Input().Mouse}
	}
}

// touch makes a part a widget.
func (c *Canvas) touch(p *part, r ui.Rect) {
	u := c.u
	res := u.Interact(p.id, r)
	if u.Hot() == p.id {
		c.hover.part = p
		u.Tooltip(p.id, c.tip(p))
	}
	c.beginPanOnSpace(res)
	switch {
	case c.drag.kind == panning:
	case res.DoubleClicked && (c.opens(p.key) && p.key != c.page || subtreePath(c.doc, p.key) != ""):
		c.Open(p.key)
	case res.DoubleClicked:
		c.later(c.rename)
	case res.Pressed && c.held(rawinput.Alt) && p.shape == pill:
		c.edit(func() error { c.doc.Delete(p.key); return nil })
	case res.Pressed && c.held(rawinput.Shift|rawinput.Ctrl) && c.has[p.key]:
		c.keep(func(key string) bool { return key != p.key })
	case res.Pressed && c.held(rawinput.Shift|rawinput.Ctrl):
		c.Select(append(c.order, p.key)...)
	case res.Pressed && !c.has[p.key], res.Clicked && !c.held(rawinput.Shift|rawinput.Ctrl):
		c.Select(p.key)
	case res.RightClicked:
		if !c.has[p.key] {
			c.Select(p.key)
		}
		u.Open(menuID, u.Mouse())
	}
	if res.DragStarted && c.drag.kind == idle && !c.doc.ReadOnly() {
		c.grab(p, res.Start)
	}
}

func (c *Canvas) tip(p *part) string {
	tip := c.trouble(p)
	switch {
	case tip != "" || c.live.why(p) != "":
	case p.shape == row || p.shape == pill:
		tip = Describe(c.doc, p.key) + "\nDouble-click to open it."
	case c.live.polled(p):
		tip = "Polled: it reads the world, so it is tested in every step."
	default:
		tip = p.op.Summary
	}
	if p.note.H() >= mostNoteLines*noteStyle().LineHeight() {
		tip += "\n" + p.node.Note
	}
	return tip
}

func (c *Canvas) grab(p *part, start ui.Vec2) {
	switch place, _ := c.doc.PlaceOf(p.key); p.shape {
	case row:
		c.drag = drag{kind: carrying, part: p}
	case pill:
		c.drag = drag{kind: wiring, part: p, from: doc.End{Node: place.Owner, Side: doc.Port, Name: transitionPort}, start: p.bounds().Center()}
	default:
		c.drag = drag{kind: moving, start: start}
		for _, b := range c.scene.boxes[:c.scene.movable] {
			if b == p.box || c.selected(b) {
				c.drag.boxes = append(c.drag.boxes, b)
			}
		}
	}
}

func (c *Canvas) touchFrame(f *frame, title, grip ui.Response) {
	if grip.Hovered || title.Hovered {
		c.u.SetCursor(draw.CursorMove)
	}
	c.beginPanOnSpace(title)
	c.beginPanOnSpace(grip)
	if c.drag.kind == panning {
		return
	}
	if title.Pressed || grip.Pressed || title.RightClicked {
		c.Select()
		c.comment = f.index
	}
	switch {
	case title.RightClicked:
		c.u.Open(menuID, c.u.Mouse())
	case c.doc.ReadOnly():
	case title.DoubleClicked:
		c.later(c.rename)
	case grip.DragStarted:
		c.drag = drag{kind: sizing, start: grip.Start, frame: f}
	case title.DragStarted:
		c.drag = drag{kind: moving, start: title.Start, frame: f}
		for i := range c.scene.frames {
			if other := &c.scene.frames[i]; other != f && holds(f.Rect, other.Rect) {
				c.drag.inner = append(c.drag.inner, other)
			}
		}
		for _, b := range c.scene.boxes[:c.scene.movable] {
			if holds(f.Rect, b.rect()) {
				c.drag.boxes = append(c.drag.boxes, b)
			}
		}
	}
}

// point handles the background, and carries on whatever drag is under way.
func (c *Canvas) point(background ui.Response) {
	w := c.hover.wire
	c.beginPanOnSpace(background)
	switch {
	case c.drag.kind == panning:
	case background.Pressed && c.held(rawinput.Alt) && w != nil:
		c.cut(w)
	case background.DragStarted:
		c.drag = drag{kind: boxing, start: c.toPage(background.Start)}
		if c.held(rawinput.Shift | rawinput.Ctrl) {
			c.drag.already = c.order
		}
	case background.Clicked && w != nil && w.label != nil:
		c.Select(w.label.main.key)
	case background.Clicked && !c.held(rawinput.Shift|rawinput.Ctrl):
		c.Select()
	case background.RightClicked && w != nil && w.spliceable():
		c.offer(palette{from: w.From, into: &w.Link})
	case background.RightClicked:
		c.offer(palette{})
	}
}

// updateDrag continues the drag in progress. Releasing the button ends it, and Escape cancels it.
func (c *Canvas) updateDrag() {
	u := c.u
	if c.drag.kind == idle {
		return
	}
	if u.Shortcut("Escape") {
		c.drag = drag{}
		c.later(func() { c.scene = nil })
		return
	}
	dropped := !u.Input().Buttons[rawinput.MouseLeft].Down
	switch c.drag.kind {
	case panning:
		u.SetCursor(draw.CursorMove)
		c.corner, c.drag.start = c.corner.Sub(u.Input().Mouse.Sub(c.drag.start).Scale(1/c.zoom)), u.Input().Mouse
	case boxing:
		c.dragBox()
	case moving, sizing:
		c.dragBoxes(dropped)
	case wiring:
		c.dragWire(dropped)
	default:
		c.dragRow(dropped)
	}
	if dropped {
		c.drag = drag{}
	}
}

// pin writes a deeper page's automatic positions, since what is cut loose there would otherwise fall to the top page.
func (c *Canvas) pin() {
	if c.page != "" {
		c.doc.Move(c.scene.spots(c.scene.unplaced))
	}
}

func (c *Canvas) dragBox() {
	r := ui.Rect{Min: c.drag.start, Max: c.drag.start}.Union(ui.Rect{Min: c.u.Mouse(), Max: c.u.Mouse()})
	c.u.Fill(r, 0, theme.Accent.Alpha(0.1))
	c.u.Stroke(r, 0, 1/c.zoom, theme.Accent)
	keys := slices.Clone(c.drag.already)
	for _, n := range c.scene.boxIndex.query(r, nil) {
		keys = append(keys, c.scene.boxes[n].main.key)
	}
	c.Select(keys...)
}

// dragBoxes continues a drag that moves boxes, or moves or resizes a comment frame.
func (c *Canvas) dragBoxes(dropped bool) {
	c.moveDragged()
	var onto doc.Place
	if len(c.drag.boxes) == 1 && c.drag.frame == nil {
		onto = c.landing(c.drag.boxes[0])
	}
	if onto.Owner != "" {
		c.u.Hint(addingTo(onto), theme.Accent)
	}
	if dropped {
		c.dropBoxes(onto)
	}
}

// moveDragged makes what is dragged follow the pointer. It changes the diagram, and not yet the document.
func (c *Canvas) moveDragged() {
	g := &c.drag
	total := c.u.Mouse().Sub(g.start)
	total = geom.V(math.Round(total.X), math.Round(total.Y))
	by := total.Sub(g.moved)
	if by == (ui.Vec2{}) {
		return
	}
	slide(g.boxes, by)
	if f := g.frame; g.kind == sizing {
		to := f.Rect.Max.Add(by)
		f.Rect.Max = geom.V(max(to.X, f.Rect.Min.X+leastFrame), max(to.Y, f.Rect.Min.Y+leastFrame))
		total = total.Add(f.Rect.Max.Sub(to))
	} else if f != nil {
		f.Rect = f.Rect.Move(by)
	}
	for _, f := range g.inner {
		f.Rect = f.Rect.Move(by)
	}
	g.moved = total
	c.scene.route()
}

// dropBoxes writes a finished move to the document. A single node also joins the list onto, if
// that has an owner, or is inserted into the wire under the pointer.
func (c *Canvas) dropBoxes(onto doc.Place) {
	g, s, into := c.drag, c.scene, c.hover.wire
	c.edit(func() error {
		moved := map[*box]bool{}
		for _, b := range g.boxes {
			moved[b] = true
		}
		c.doc.Move(s.spots(func(b *box) bool { return moved[b] || s.unplaced(b) }))
		switch {
		case g.frame != nil:
			for _, f := range append(g.inner, g.frame) {
				c.doc.SetComment(f.index, f.Comment)
			}
		case onto.Owner != "":
			return c.doc.Attach(g.boxes[0].main.key, onto)
		case into != nil:
			err := c.doc.Splice(g.boxes[0].main.key, into.Link)
			c.openGap(g.boxes[0].main.key, into.Link)
			return err
		}
		return nil
	})
}

// landing is the list that an unattached node would join if it were dropped here: a card's group, or a task's decorators.
func (c *Canvas) landing(dragged *box) doc.Place {
	at, key := c.u.Mouse(), dragged.main.key
	for _, n := range c.scene.boxIndex.query(geom.Around(at, geom.V(1, 1)), nil) {
		under := c.scene.boxes[n]
		if under == dragged || c.doc.HasRole(key) {
			continue
		}
		lists := []graph.List{graph.Decorators, graph.Services}
		for g, heading := range under.main.groups {
			if under.main.shape == card && at.Y >= under.at.Y+heading.Min.Y {
				lists = []graph.List{graph.Entry + graph.List(g)}
			}
		}
		for _, list := range lists {
			if place := doc.Last(under.main.key, list); c.doc.CanAttach(key, place) == nil {
				return place
			}
		}
	}
	return doc.Place{}
}

func (c *Canvas) dragRow(dropped bool) {
	key, to := c.drag.part.key, c.hover.place
	if to.Owner == "" {
		c.u.Hint(c.drag.part.title, theme.TextDim)
		return
	}
	c.u.Fill(c.hover.gap, 1, theme.Accent)
	c.u.Hint(c.drag.part.title, theme.Accent)
	if from, _ := c.doc.PlaceOf(key); from.Owner == to.Owner && from.List == to.List && from.Index < to.Index {
		to.Index--
	}
	if dropped {
		c.edit(func() error { return c.doc.Attach(key, to) })
	}
}
