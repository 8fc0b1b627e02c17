package canvas

import (
	"errors"
	"math"
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/editor/doc"
	"pinwheel/internal/editor/layout"
	"pinwheel/internal/editor/ui"
	"pinwheel/internal/geom"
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
	from    doc.End
	part    *part    // what is carried, or the transition that is led elsewhere
	already []string // the selection that a box adds to
}

// wireReach is how near to a wire the pointer must be, in the window.
const wireReach = 6

func (c *Canvas) held(mod ui.Mods) bool { return c.u.Input().Mods&mod != 0 }

// startsPan begins a pan if Space is held, whatever was pressed.
func (c *Canvas) startsPan(res ui.Response) bool {
	if res.Pressed && c.env.Keyboard && c.u.KeyDown("Space") {
		c.drag = drag{kind: panning, start: c.u.Input().Mouse}
	}
	return c.drag.kind == panning
}

// touch makes a part a widget.
func (c *Canvas) touch(p *part, r ui.Rect) {
	u := c.u
	res := u.Interact(p.id, r)
	if u.Hot() == p.id {
		c.hover.part = p
		u.Tooltip(p.id, c.tip(p))
	}
	switch {
	case c.startsPan(res):
	case res.DoubleClicked && (c.opens(p.key) && p.key != c.page || subtreePath(c.doc, p.key) != ""):
		c.Open(p.key)
	case res.DoubleClicked:
		c.later(c.rename)
	case res.Pressed && c.held(ui.Alt) && p.shape == pill:
		c.edit(func() error { c.doc.Delete(p.key); return nil })
	case res.Pressed && c.held(ui.Shift|ui.Ctrl) && c.has[p.key]:
		c.keep(func(key string) bool { return key != p.key })
	case res.Pressed && c.held(ui.Shift|ui.Ctrl):
		c.Select(append(c.order, p.key)...)
	case res.Pressed && !c.has[p.key], res.Clicked && !c.held(ui.Shift|ui.Ctrl):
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
	case p.polled:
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

func (c *Canvas) touchPin(p *part, pin *pin, r ui.Rect) {
	res := c.u.Interact(pin.id, r)
	if c.u.Hot() == pin.id {
		c.hover.part, c.hover.pin = p, pin
		c.u.SetCursor(ui.CursorCross)
		c.u.Tooltip(pin.id, c.pinTip(p, pin))
	}
	switch end := pin.End; {
	case c.startsPan(res):
	case res.Pressed && c.held(ui.Alt):
		c.edit(func() error { c.doc.CutAll(end); return nil })
	case res.DragStarted && !c.doc.ReadOnly():
		c.drag = drag{kind: wiring, from: end, start: p.box.at.Add(pin.at)}
	case res.RightClicked && !isTransition(end):
		c.offer(palette{from: end})
	}
}

func isTransition(e doc.End) bool { return e.Side == doc.Port && e.Name == transitionPort }

func (c *Canvas) pinTip(p *part, pin *pin) string {
	t, isData := c.doc.TypeOf(pin.End)
	switch {
	case isData:
		return pin.Name + ": " + t.String()
	case isTransition(pin.End) && p.shape == card:
		return "Drag to a state to add a transition."
	case isTransition(pin.End):
		return "Drag to a state to add a transition from any state."
	case pin.Side == doc.Below:
		return "Drag to add to its " + c.doc.ListBelow(p.key).String() + "."
	}
	return "Drag to wire. Alt+click to cut."
}

func (c *Canvas) touchFrame(f *frame, title, grip ui.Response) {
	if grip.Hovered || title.Hovered {
		c.u.SetCursor(ui.CursorMove)
	}
	if c.startsPan(title) || c.startsPan(grip) {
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
		for _, b := range c.scene.boxes[:c.scene.movable] {
			if holds(f.Rect, b.rect()) {
				c.drag.boxes = append(c.drag.boxes, b)
			}
		}
	}
}

// wireUnderPointer is the wire that a click would act on, or that a dragged node would be spliced into.
func (c *Canvas) wireUnderPointer() (nearest *wire) {
	at, reach, key := c.u.Mouse(), wireReach/c.zoom, ""
	if c.drag.kind == moving && len(c.drag.boxes) == 1 && c.drag.frame == nil {
		b := c.drag.boxes[0]
		if key, reach = b.main.key, 16/c.zoom; slices.ContainsFunc(b.main.pins, func(p pin) bool { return p.wired && p.Side != doc.Input }) {
			return nil
		}
	} else if c.drag.kind != idle || c.u.Hot() != canvasID {
		return nil
	}
	for _, n := range c.scene.shownWires {
		w := c.scene.wires[n]
		if w.hidden || !c.scene.wireIndex.rects[n].Grow(reach).Contains(at) {
			continue
		}
		if distance := w.curve.Distance(at); distance < reach && (key == "" || w.kind <= layout.Child && c.doc.CanSplice(key, w.Link) == nil) {
			nearest, reach = w, distance
		}
	}
	return nearest
}

// point handles the background, and carries on whatever drag is under way.
func (c *Canvas) point(background ui.Response) {
	u, w := c.u, c.hover.wire
	switch {
	case c.startsPan(background):
	case background.Pressed && c.held(ui.Alt) && w != nil:
		c.cut(w)
	case background.DragStarted:
		if c.drag = (drag{kind: boxing, start: c.toPage(u.ToWindow(background.Start))}); c.held(ui.Shift | ui.Ctrl) {
			c.drag.already = c.order
		}
	case background.Clicked && w != nil && w.label != nil:
		c.Select(w.label.main.key)
	case background.Clicked && !c.held(ui.Shift|ui.Ctrl):
		c.Select()
	case background.RightClicked && w != nil && w.kind <= layout.Child:
		c.offer(palette{from: w.From, into: &w.Link})
	case background.RightClicked:
		c.offer(palette{})
	}
	if c.drag.kind == idle {
		return
	}
	if u.Shortcut("Escape") {
		c.drag = drag{}
		c.later(func() { c.scene = nil })
		return
	}
	dropped := !u.Input().Buttons[ui.MouseLeft].Down
	switch c.drag.kind {
	case panning:
		u.SetCursor(ui.CursorMove)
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

func (c *Canvas) cut(w *wire) {
	c.edit(func() error {
		c.pin()
		if w.label != nil {
			c.doc.Delete(w.label.main.key)
		} else {
			c.doc.Cut(w.Link)
		}
		return nil
	})
}

// pin writes the automatic positions of a page that the file does not fix by
// structure alone: on a deeper page, what is cut loose would otherwise fall to the top.
func (c *Canvas) pin() {
	if c.page != "" {
		c.doc.Move(c.scene.spots(c.scene.unplaced))
	}
}

func (c *Canvas) dragBox() {
	r := ui.Rect{Min: c.drag.start, Max: c.drag.start}.Union(ui.Rect{Min: c.u.Mouse(), Max: c.u.Mouse()})
	c.u.Fill(r, 0, ui.Accent.Alpha(0.1))
	c.u.Stroke(r, 0, 1/c.zoom, ui.Accent)
	keys := slices.Clone(c.drag.already)
	for _, n := range c.scene.boxIndex.query(r, nil) {
		keys = append(keys, c.scene.boxes[n].main.key)
	}
	c.Select(keys...)
}

func (c *Canvas) dragBoxes(dropped bool) {
	g, s := &c.drag, c.scene
	total := c.u.Mouse().Sub(g.start)
	total = geom.V(math.Round(total.X), math.Round(total.Y))
	if by := total.Sub(g.moved); by != (ui.Vec2{}) {
		for _, b := range g.boxes {
			b.at = b.at.Add(by)
		}
		if f := g.frame; g.kind == sizing {
			to := f.Rect.Max.Add(by)
			f.Rect.Max = geom.V(max(to.X, f.Rect.Min.X+leastFrame), max(to.Y, f.Rect.Min.Y+leastFrame))
			total = total.Add(f.Rect.Max.Sub(to))
		} else if f != nil {
			f.Rect = f.Rect.Move(by)
		}
		g.moved = total
		s.route()
	}
	boxes, f, into := g.boxes, g.frame, c.hover.wire
	var onto doc.Place
	if len(boxes) == 1 && f == nil {
		onto = c.landing(boxes[0])
	}
	if onto.Owner != "" {
		c.u.Hint("Add to the "+onto.List.String()+" of "+onto.Owner, ui.Accent)
	}
	if !dropped {
		return
	}
	c.edit(func() error {
		moved := map[*box]bool{}
		for _, b := range boxes {
			moved[b] = true
		}
		c.doc.Move(s.spots(func(b *box) bool { return moved[b] || s.unplaced(b) }))
		switch {
		case f != nil:
			c.doc.SetComment(f.index, f.Comment)
		case onto.Owner != "":
			return c.doc.Attach(boxes[0].main.key, onto)
		case into != nil:
			return c.doc.Splice(boxes[0].main.key, into.Link)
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
		c.u.Hint(c.drag.part.title, ui.InkDim)
		return
	}
	c.u.Fill(c.hover.gap, 1, ui.Accent)
	c.u.Hint(c.drag.part.title, ui.Accent)
	if from, _ := c.doc.PlaceOf(key); from.Owner == to.Owner && from.List == to.List && from.Index < to.Index {
		to.Index--
	}
	if dropped {
		c.edit(func() error { return c.doc.Attach(key, to) })
	}
}

// couldJoin is a quick guess at whether the dragged wire fits a pin, for dimming those that do not.
func (c *Canvas) couldJoin(pin *pin) bool {
	gives, _ := c.doc.TypeOf(c.drag.from)
	takes, _ := c.doc.TypeOf(pin.End)
	return pin.Side == c.drag.from.Side.Mate() && gives == takes && !isTransition(pin.End) && !isTransition(c.drag.from)
}

func (c *Canvas) dragWire(dropped bool) {
	u, g := c.u, c.drag
	pen, end := ui.Pen{Width: 2.5, Color: ui.PinControl}, u.Mouse()
	if t, ok := c.doc.TypeOf(g.from); ok {
		pen = ui.Pen{Width: 1.75, Color: TypeColor(t)}
	}
	var land func() error
	var err error
	if p := c.hover.part; p != nil && (p != g.part && p.key != g.from.Node || isTransition(g.from) && c.hover.pin == nil && p != g.part) {
		land, end, err = c.target(p)
	}
	if err != nil {
		pen.Color = ui.Failure
		u.SetCursor(ui.CursorForbidden)
		u.Hint(sentence(err), ui.Failure)
	}
	switch {
	case isTransition(g.from):
		u.Line(pen, g.start, end.Sub(end.Sub(g.start).Unit().Scale(8)))
		u.Arrowhead(end, end.Sub(g.start), 10, pen.Color)
	case g.from.Side.Leads():
		u.Wire(pen, curveBetween(g.from.Side, g.start, end))
	default:
		u.Wire(pen, curveBetween(g.from.Side, end, g.start))
	}
	switch {
	case !dropped || err != nil:
	case land != nil:
		c.edit(land)
	case c.hover.part == nil && g.part == nil && c.rect.Contains(u.Input().Mouse):
		c.offer(palette{from: g.from, start: g.start, dangling: true})
	}
}

// target is what dropping the dragged wire on a part would do, where it would end, and why it cannot.
func (c *Canvas) target(p *part) (land func() error, end ui.Vec2, err error) {
	d, g, end := c.doc, c.drag, c.u.Mouse()
	if isTransition(g.from) {
		to := p.box.main.key
		return func() error {
			if g.part != nil {
				d.SetParam(g.part.key, "to", graph.StringValue(to).JSON())
				return nil
			}
			key, err := d.AddTransition(g.from.Node, to)
			c.Select(key)
			return err
		}, end, d.CanTransition(g.from.Node, to)
	}
	if g.from.Side >= doc.Below {
		p = p.box.main
	}
	l, err := d.Fit(g.from, p.key)
	if pin := c.hover.pin; pin != nil && isTransition(pin.End) {
		err = errors.New("that handle only starts transitions")
	} else if pin != nil && (c.u.Hot() == pin.id || g.from.Side == doc.Output) {
		l = doc.Join(g.from, pin.End)
		err = d.CanWire(l)
	}
	for _, pin := range p.pins {
		if err == nil && (pin.End == l.From || pin.End == l.To) {
			end = p.box.at.Add(pin.at)
		}
	}
	return func() error { c.pin(); return c.wire(l) }, end, err
}

// wire makes a link. The first tree of a file becomes its root.
func (c *Canvas) wire(l doc.Link) error {
	err := c.doc.Wire(l)
	if top := l.From.Node; err == nil && l.From.Side == doc.Below && !c.doc.HasRole(top) {
		return c.rootIfNone(top)
	}
	return err
}

func (c *Canvas) rootIfNone(key string) error {
	if c.page != "" || c.doc.Graph().Root.ID != "" || c.doc.Is(key, vm.Action) {
		return nil
	}
	return c.doc.SetRoot(key)
}
