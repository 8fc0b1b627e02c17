package canvas

import (
	"errors"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
)

// add makes the chosen node, joins it up and puts it where the palette was opened.
func (c *Canvas) add(p *palette, op *vm.Op, with preset) {
	c.edit(func() error { return c.addNow(p, op, with) })
}

func (c *Canvas) addNow(p *palette, op *vm.Op, with preset) error {
	d, place := c.doc, p.place
	if op == nil {
		return errors.New("there is no such op")
	}
	if place.Owner == "" && p.from.Side != doc.Port && p.from.Side != doc.Enter {
		place = c.stackFor(op)
	}
	if place.Owner != "" && p.from.Node == "" {
		err := c.addAt(op.Name, place)
		with.apply(d, c.only())
		return err
	}
	spots := c.scene.spots(c.scene.unplaced)
	key := d.Add(op.Name)
	with.apply(d, key)
	err := c.join(p, key, spots)
	if place.Owner != "" {
		err = errors.Join(err, d.Attach(key, place))
	}
	spots[key] = doc.Spot{At: p.at, Page: c.page}
	d.Move(spots)
	c.Select(key)
	c.sync()
	c.seat(key, p)
	return err
}

func (c *Canvas) join(p *palette, key string, spots map[string]doc.Spot) error {
	d := c.doc
	switch op := d.Op(key); {
	case p.into != nil:
		return d.Splice(key, *p.into)
	case isTransition(p.from):
		if err := d.Attach(key, doc.Last(d.MachineOf(p.from.Node), graph.States)); err != nil {
			return err
		}
		_, err := d.AddTransition(p.from.Node, key)
		return err
	case p.from.Node != "":
		l, err := d.Fit(p.from, key)
		if err != nil {
			return err
		}
		if above, listed := d.PlaceOf(p.from.Node); listed && p.from.Side == doc.Above {
			return errors.Join(d.Attach(key, above), c.wire(l))
		}
		return c.wireAt(l, p.at.X)
	case op.Kind == vm.State:
		machine := c.machine()
		if machine == "" {
			machine = d.Add(doc.OpStateMachine)
			spots[machine] = doc.Spot{At: p.at.Add(geom.V(8, -100)), Page: c.page}
		}
		return c.wire(doc.Link{From: doc.End{Node: machine, Side: doc.Below}, To: doc.End{Node: key, Side: doc.Above}})
	case op.Fits(graph.Children) && !op.FitsEdge():
		return c.rootIfNone(key)
	}
	return nil
}

// machine is the one that a new state joins: the selection's, or else the page's first.
func (c *Canvas) machine() string {
	if machine := c.doc.MachineOf(c.only()); c.scene.parts[machine] != nil {
		return machine
	}
	for _, b := range c.scene.boxes {
		if c.doc.Is(b.main.key, vm.Machine) {
			return b.main.key
		}
	}
	return ""
}

// seat moves a new node, now measured, so that its wired pin is where the wire was dropped, off other nodes, and in view.
func (c *Canvas) seat(key string, p *palette) {
	part := c.scene.parts[key]
	if part == nil || part.box.main != part {
		return
	}
	if i := slices.IndexFunc(part.pins, func(pin pin) bool { return pin.wired && pin.Side == p.from.Side.Mate() }); i >= 0 && p.from.Node != "" {
		part.box.at = part.box.at.Sub(part.pins[i].at)
	}
	if p.into != nil {
		c.openGap(key, *p.into)
	} else {
		c.scene.dropClear([]*box{part.box})
		c.record([]*box{part.box}, true)
	}
	c.panToShow(part.box.rect())
}
