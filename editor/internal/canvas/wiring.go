package canvas

import (
	"errors"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

// handlePin handles the pointer on a pin: hovering, cutting its wires and the start of a new one.
func (c *Canvas) handlePin(nv *nodeView, pin *pinView, r ui.Rect) {
	res := c.u.Interact(pin.id, r)
	if c.u.Hot() == pin.id {
		c.hover.node, c.hover.pin = nv, pin
		c.u.SetCursor(draw.CursorCross)
		c.u.Tooltip(pin.id, c.pinTooltip(nv, pin))
	}
	c.beginPanOnSpace(res)
	switch end := pin.Endpoint; {
	case c.drag.kind == dragPan:
	case res.Pressed && c.modifierHeld(rawinput.Alt):
		c.edit(func() error {
			if pin.wired {
				c.savePagePositions()
			}
			c.doc.DisconnectAll(end)
			return nil
		})
	case res.DragStarted && !c.doc.ReadOnly():
		c.drag = drag{kind: dragWire, from: end, start: nv.box.at.Add(pin.at)}
	case res.RightClicked && !isTransitionHandle(end):
		c.openPalette(palette{from: end})
	}
}

func isTransitionHandle(e doc.Endpoint) bool {
	return e.Side == doc.ControlOut && e.Name == transitionPort
}

func (c *Canvas) pinTooltip(nv *nodeView, pin *pinView) string {
	t, isData := c.doc.TypeOf(pin.Endpoint)
	switch {
	case isData:
		return pin.Name + ": " + t.String() + c.live.pinDetail(nv, pin)
	case pin.Side == doc.ControlOut && pin.Name == ops.FailedPort:
		return "Control leaves here if the task fails."
	case isTransitionHandle(pin.Endpoint) && nv.shape == shapeState:
		return "Drag to a state to add a transition."
	case isTransitionHandle(pin.Endpoint):
		return "Drag to a state to add a transition from any state."
	case pin.Side == doc.ChildOut:
		return "Drag to add to its " + c.doc.ChildList(nv.key).String() + "."
	}
	return "Drag to wire. Alt+click to cut."
}

// wireUnderPointer is the wire that a click would act on, or that a dragged node would be spliced into.
func (c *Canvas) wireUnderPointer() (nearest *wireView) {
	at, radius, key := c.u.Mouse(), wireHitRadius/c.zoom, ""
	if c.drag.kind == dragMove && len(c.drag.boxes) == 1 && c.drag.comment == nil {
		b := c.drag.boxes[0]
		key, radius = b.main.key, 16/c.zoom
		if slices.ContainsFunc(b.main.pins, func(p pinView) bool { return p.wired && p.Side != doc.DataIn }) {
			return nil
		}
	} else if c.drag.kind != dragNone || c.u.Hot() != canvasID {
		return nil
	}
	for _, n := range c.diagram.visibleWires {
		w := c.diagram.wires[n]
		if w.hidden || w.inFormula || !c.diagram.wireIndex.rects[n].Grow(radius).Contains(at) {
			continue
		}
		if distance := w.curve.Distance(at); distance < radius && (key == "" || w.spliceable() && c.doc.CanSplice(key, w.Wire) == nil) {
			nearest, radius = w, distance
		}
	}
	return nearest
}

func (c *Canvas) deleteWire(w *wireView) {
	c.edit(func() error {
		c.savePagePositions()
		if w.label != nil {
			c.doc.Delete(w.label.main.key)
		} else {
			c.doc.Disconnect(w.Wire)
		}
		return nil
	})
}

// mayConnect is a cheap test of whether the dragged wire fits a pin, for dimming the pins that it
// does not.
func (c *Canvas) mayConnect(pin *pinView) bool {
	if pin.Side != c.drag.from.Side.Opposite() || isTransitionHandle(pin.Endpoint) || isTransitionHandle(c.drag.from) {
		return false
	}
	wire := doc.WireBetween(c.drag.from, pin.Endpoint)
	t, isData := c.doc.TypeOf(wire.From)
	return !isData || c.doc.CanFeed(t, wire.To.Node, wire.To.Name)
}

func (c *Canvas) updateWireDrag(dropped bool) {
	u, dr := c.u, c.drag
	pen, end := draw.Pen{Width: 2.5, Color: theme.PinControl}, u.Mouse()
	if t, ok := c.doc.TypeOf(dr.from); ok {
		pen = draw.Pen{Width: 1.75, Color: valueui.Of(t).Color}
	}
	var connect func() error
	var err error
	if nv := c.hover.node; nv != nil && (nv != dr.node && nv.key != dr.from.Node || isTransitionHandle(dr.from) && c.hover.pin == nil && nv != dr.node) {
		connect, end, err = c.wireDropTarget(nv)
	}
	if err != nil {
		pen.Color = theme.Failure
		u.SetCursor(draw.CursorForbidden)
		u.Hint(ui.Sentence(err), theme.Failure)
	}
	switch {
	case isTransitionHandle(dr.from):
		u.Line(pen, dr.start, end.Sub(end.Sub(dr.start).Unit().Scale(8)))
		u.Arrowhead(end, end.Sub(dr.start), 10, pen.Color)
	case dr.from.Side.IsSource():
		u.Wire(pen, curveBetween(dr.from.Side, dr.start, end))
	default:
		u.Wire(pen, curveBetween(dr.from.Side, end, dr.start))
	}
	switch {
	case !dropped || err != nil:
	case connect != nil:
		c.edit(connect)
	case c.hover.node == nil && dr.node == nil && c.rect.Contains(u.Input().Mouse):
		c.openPalette(palette{from: dr.from, start: dr.start, pendingWire: true})
	}
}

// wireDropTarget returns the edit that dropping the dragged wire on a node would make, the point
// where the wire would end, and the reason if it cannot go there.
func (c *Canvas) wireDropTarget(nv *nodeView) (connect func() error, end ui.Vec2, err error) {
	d, dr, end := c.doc, c.drag, c.u.Mouse()
	if isTransitionHandle(dr.from) {
		to := nv.box.main.key
		return func() error {
			if dr.node != nil {
				d.SetParam(dr.node.key, "to", types.StringValue(to).JSON())
				return nil
			}
			key, err := d.AddTransition(dr.from.Node, to)
			c.Select(key)
			c.Prompt(key)
			return err
		}, end, d.CanTransition(dr.from.Node, to)
	}
	if dr.from.Side.IsVertical() {
		nv = nv.box.main
	}
	wire, err := d.BestWire(dr.from, nv.key)
	if pin := c.hover.pin; pin != nil && isTransitionHandle(pin.Endpoint) {
		err = errors.New("that handle only starts transitions")
	} else if pin != nil && (c.u.Hot() == pin.id || dr.from.Side == doc.DataOut) {
		wire = doc.WireBetween(dr.from, pin.Endpoint)
		err = d.CanConnect(wire)
	}
	for _, pin := range nv.pins {
		if err == nil && (pin.Endpoint == wire.From || pin.Endpoint == wire.To) {
			end = nv.box.at.Add(pin.at)
		}
	}
	return func() error { c.savePagePositions(); return c.connectInOrder(wire, c.centerX(wire.To.Node)) }, end, err
}

// connect adds a wire. The top of the file's first tree becomes its root, unless it is on an edge.
func (c *Canvas) connect(wire doc.Wire) error {
	err := c.doc.Connect(wire)
	if top := wire.From.Node; err == nil && wire.From.Side == doc.ChildOut && !c.doc.IsAttached(top) && !c.doc.InFlow(top) {
		return c.setRootIfNone(top)
	}
	return err
}

// connectInOrder is connect, but a new child at x is inserted before the first sibling to its
// right.
func (c *Canvas) connectInOrder(wire doc.Wire, x float64) error {
	siblings := c.doc.Listed(wire.From.Node, graph.Children)
	next := slices.IndexFunc(siblings, func(key string) bool { return c.centerX(key) > x })
	err := c.connect(wire)
	if err == nil && wire.From.Side == doc.ChildOut && next >= 0 && !slices.Contains(siblings, wire.To.Node) {
		c.doc.Shift(wire.To.Node, next-len(siblings))
	}
	return err
}

func (c *Canvas) setRootIfNone(key string) error {
	if c.page != "" || c.doc.Graph().Root.ID != "" || c.doc.Is(key, ops.Action) {
		return nil
	}
	return c.doc.SetRoot(key)
}
