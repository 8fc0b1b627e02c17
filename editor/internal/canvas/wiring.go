package canvas

import (
	"errors"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

func (c *Canvas) touchPin(p *part, pin *pin, r ui.Rect) {
	res := c.u.Interact(pin.id, r)
	if c.u.Hot() == pin.id {
		c.hover.part, c.hover.pin = p, pin
		c.u.SetCursor(draw.CursorCross)
		c.u.Tooltip(pin.id, c.pinTip(p, pin))
	}
	c.beginPanOnSpace(res)
	switch end := pin.End; {
	case c.drag.kind == panning:
	case res.Pressed && c.held(rawinput.Alt):
		c.edit(func() error {
			if pin.wired {
				c.pin()
			}
			c.doc.CutAll(end)
			return nil
		})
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

// wireUnderPointer is the wire that a click would act on, or that a dragged node would be spliced into.
func (c *Canvas) wireUnderPointer() (nearest *wire) {
	at, reach, key := c.u.Mouse(), wireReach/c.zoom, ""
	if c.drag.kind == moving && len(c.drag.boxes) == 1 && c.drag.frame == nil {
		b := c.drag.boxes[0]
		key, reach = b.main.key, 16/c.zoom
		if slices.ContainsFunc(b.main.pins, func(p pin) bool { return p.wired && p.Side != doc.Input }) {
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
		if distance := w.curve.Distance(at); distance < reach && (key == "" || w.spliceable() && c.doc.CanSplice(key, w.Link) == nil) {
			nearest, reach = w, distance
		}
	}
	return nearest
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

// couldJoin is a quick guess at whether the dragged wire fits a pin, for dimming those that do not.
func (c *Canvas) couldJoin(pin *pin) bool {
	gives, _ := c.doc.TypeOf(c.drag.from)
	takes, _ := c.doc.TypeOf(pin.End)
	return pin.Side == c.drag.from.Side.Mate() && gives == takes && !isTransition(pin.End) && !isTransition(c.drag.from)
}

func (c *Canvas) dragWire(dropped bool) {
	u, g := c.u, c.drag
	pen, end := draw.Pen{Width: 2.5, Color: theme.PinControl}, u.Mouse()
	if t, ok := c.doc.TypeOf(g.from); ok {
		pen = draw.Pen{Width: 1.75, Color: valueui.Of(t).Color}
	}
	var land func() error
	var err error
	if p := c.hover.part; p != nil && (p != g.part && p.key != g.from.Node || isTransition(g.from) && c.hover.pin == nil && p != g.part) {
		land, end, err = c.target(p)
	}
	if err != nil {
		pen.Color = theme.Failure
		u.SetCursor(draw.CursorForbidden)
		u.Hint(ui.Sentence(err), theme.Failure)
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
	if g.from.Side.IsVertical() {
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
	return func() error { c.pin(); return c.wireAt(l, c.middleOf(l.To.Node)) }, end, err
}

// wire makes a link. The first tree of a file becomes its root.
func (c *Canvas) wire(l doc.Link) error {
	err := c.doc.Wire(l)
	if top := l.From.Node; err == nil && l.From.Side == doc.Below && !c.doc.HasRole(top) {
		return c.rootIfNone(top)
	}
	return err
}

// wireAt is wire, but a new child that stands at x runs before the first sibling to its right.
func (c *Canvas) wireAt(l doc.Link, x float64) error {
	siblings := c.doc.Listed(l.From.Node, graph.Children)
	next := slices.IndexFunc(siblings, func(key string) bool { return c.middleOf(key) > x })
	err := c.wire(l)
	if err == nil && l.From.Side == doc.Below && next >= 0 && !slices.Contains(siblings, l.To.Node) {
		c.doc.Shift(l.To.Node, next-len(siblings))
	}
	return err
}

// middleOf is how far across the page a node is, or 0 if it is not on it.
func (c *Canvas) middleOf(key string) float64 {
	if p := c.scene.parts[key]; p != nil {
		return p.box.rect().Center().X
	}
	return 0
}

func (c *Canvas) rootIfNone(key string) error {
	if c.page != "" || c.doc.Graph().Root.ID != "" || c.doc.Is(key, vm.Action) {
		return nil
	}
	return c.doc.SetRoot(key)
}
