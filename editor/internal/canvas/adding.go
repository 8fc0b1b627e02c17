package canvas

import (
	"errors"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// addNode creates the node chosen in a palette, as one undo step at the end of the frame.
func (c *Canvas) addNode(p *palette, op *ops.Op, with presetParam) {
	c.edit(func() error { return c.createNode(p, op, with) })
}

// createNode adds a node, connects it as the palette asks, and puts it where the palette was
// opened.
func (c *Canvas) createNode(p *palette, op *ops.Op, with presetParam) error {
	d, slot := c.doc, p.slot
	if op == nil {
		return errors.New("there is no such op")
	}
	if slot.Owner == "" && p.from.Side != doc.ControlOut && p.from.Side != doc.ControlIn {
		slot = c.slotOnSelectedTask(op)
	}
	if slot.Owner != "" && p.from.Node == "" {
		err := c.addToList(op.Name, slot)
		with.apply(d, c.singleSelected())
		c.promptAfter(c.singleSelected(), with.name)
		return err
	}
	positions := c.diagram.positionsWhere(c.diagram.lacksPosition)
	key := d.Add(op.Name)
	with.apply(d, key)
	if t, ok := d.TypeOf(p.from); ok && doc.NamesItsInput(op) && p.from.Side == doc.DataIn {
		d.SetFormula(key, op.In[0].Name, doc.LiteralFormula(sampleOf(t)))
	}
	err := c.connectNewNode(p, key, positions)
	if slot.Owner != "" {
		err = errors.Join(err, d.Attach(key, slot))
	}
	positions[key] = doc.Position{At: p.at, Page: c.page}
	d.Move(positions)
	c.Select(key)
	c.syncDiagram()
	c.positionNewNode(key, p)
	if doc.NamesItsInput(op) && p.from.Side != doc.DataOut {
		c.editFormula(doc.Endpoint{Node: key, Side: doc.DataIn, Name: op.In[0].Name})
	} else {
		c.promptAfter(key, with.name)
	}
	return err
}

// sampleOf is a value from which its type can be told: the zero, but with an item in each list.
func sampleOf(t types.Type) types.Value {
	var items []types.Value
	switch {
	case t.IsSimple():
		return types.Value{Type: t}
	case t.IsList():
		items = append(items, sampleOf(t.Item()))
	}
	for _, f := range t.Fields() {
		items = append(items, sampleOf(f.Type))
	}
	return types.Compose(t, items)
}

// connectNewNode wires or attaches a new node to what the palette was opened on. A state with no
// machine gets one, whose position is added to positions.
func (c *Canvas) connectNewNode(p *palette, key string, positions map[string]doc.Position) error {
	d := c.doc
	switch op := d.Op(key); {
	case p.splice != nil:
		return d.Splice(key, *p.splice)
	case isTransitionHandle(p.from):
		if err := d.Attach(key, doc.LastSlot(d.MachineOf(p.from.Node), graph.States)); err != nil {
			return err
		}
		_, err := d.AddTransition(p.from.Node, key)
		return err
	case p.from.Node != "":
		wire, err := d.BestWire(p.from, key)
		if err != nil {
			return err
		}
		if above, listed := d.SlotOf(p.from.Node); listed && p.from.Side == doc.ChildIn {
			return errors.Join(d.Attach(key, above), c.connect(wire))
		}
		return c.connectInOrder(wire, p.at.X)
	case op.Kind == ops.State:
		machine := c.currentMachine()
		if machine == "" {
			machine = d.Add(doc.OpStateMachine)
			positions[machine] = doc.Position{At: p.at.Add(geom.V(8, -100)), Page: c.page}
		}
		return c.connect(doc.Wire{From: doc.Endpoint{Node: machine, Side: doc.ChildOut}, To: doc.Endpoint{Node: key, Side: doc.ChildIn}})
	case op.Fits(graph.Children) && !op.IsInstant() && (!op.FitsEdge() || !c.hasTriggers()):
		return c.setRootIfNone(key)
	}
	return nil
}

// hasTriggers reports whether the file has flows, which a new task may be meant for.
func (c *Canvas) hasTriggers() bool {
	return slices.ContainsFunc(c.doc.Keys(), func(key string) bool { return c.doc.Is(key, ops.Trigger) })
}

// currentMachine is the machine that a new state joins: the selection's, or else the page's first.
func (c *Canvas) currentMachine() string {
	if machine := c.doc.MachineOf(c.singleSelected()); c.diagram.nodes[machine] != nil {
		return machine
	}
	for _, b := range c.diagram.boxes {
		if c.doc.Is(b.main.key, ops.Machine) {
			return b.main.key
		}
	}
	return ""
}

// positionNewNode moves a new node so that its wired pin is where the wire was dropped, it overlaps
// nothing, and it is in view.
func (c *Canvas) positionNewNode(key string, p *palette) {
	node := c.diagram.nodes[key]
	if node == nil || node.box.main != node {
		return
	}
	if i := slices.IndexFunc(node.pins, func(pin pinView) bool { return pin.wired && pin.Side == p.from.Side.Opposite() }); i >= 0 && p.from.Node != "" {
		node.box.at = node.box.at.Sub(node.pins[i].at)
	}
	if p.splice != nil {
		c.makeSpaceForSplice(key, *p.splice)
	} else {
		c.diagram.moveBelowOverlaps([]*box{node.box})
		c.savePositions([]*box{node.box}, true)
	}
	c.panToShow(node.box.rect())
}
