package canvas

import (
	"errors"
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/editor/doc"
	"pinwheel/internal/editor/ui"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

const (
	paletteID = canvasID + "/palette"
	menuID    = canvasID + "/menu"
)

// A palette is a list of things to add, and where the one chosen will go.
type palette struct {
	from     doc.End   // what it is wired to, if Node is set
	into     *doc.Link // the wire that it is spliced into
	place    doc.Place // the list that it joins, if Owner is set
	varsOnly bool
	dangling bool // a wire from start waits for it
	start    ui.Vec2

	at      ui.Vec2
	prompt  string
	choices []ui.Choice
	actions []func()
}

func (p *palette) list(choice ui.Choice, action func()) {
	p.choices, p.actions = append(p.choices, choice), append(p.actions, action)
}

// offer opens the palette on what fits.
func (c *Canvas) offer(p palette) {
	p.at, p.prompt = c.pointer(), "Add a node"
	c.later(func() {
		switch {
		case c.doc.ReadOnly():
			c.u.Toast(sentence(doc.ErrReadOnly), ui.Warning)
			return
		case isTransition(p.from):
			c.add(&p, c.doc.Catalog().Op("State"), "")
			return
		case p.varsOnly:
			p.prompt = "Pick a var"
		case p.place.Owner != "":
			p.prompt = "Add to the " + p.place.List.String() + " of " + p.place.Owner
		}
		c.listVars(&p)
		for _, op := range c.doc.Catalog().Ops() {
			if !p.varsOnly && c.fits(&p, op) {
				p.list(ui.Choice{Label: op.Name, Group: op.Group, Summary: op.Summary, Color: KindColor(op)}, func() { c.add(&p, op, "") })
			}
		}
		c.show(p)
	})
}

func (c *Canvas) show(p palette) {
	c.palette = p
	c.u.Open(paletteID, p.at.Scale(c.zoom).Add(c.origin()))
}

func (c *Canvas) popups() {
	u, p := c.u, &c.palette
	if u.IsOpen(menuID) {
		u.Menu(menuID, c.menu())
	}
	if i := u.Palette(paletteID, p.choices, ui.PaletteOptions{Placeholder: p.prompt}); i >= 0 {
		p.actions[i]()
	}
}

func hasType(pins vm.Pins, t graph.Type) bool {
	return slices.ContainsFunc(pins, func(p vm.Pin) bool { return p.Type == t })
}

func (c *Canvas) fits(p *palette, op *vm.Op) bool {
	switch {
	case op.Kind == vm.Transition || op.Kind == vm.Trigger && c.page != "":
		return false
	case p.place.Owner != "":
		return c.doc.Accepts(p.place, op) == nil
	case p.into != nil:
		return c.mates(p.into.From, op) && c.mates(p.into.To, op)
	case p.from.Node != "":
		return c.mates(p.from, op)
	case op.Kind == vm.Decorator || op.Kind == vm.Service:
		return op.FitsEdge() || c.stackFor(op).Owner != ""
	}
	return true
}

// mates reports whether a new node of an op would have an end for a wire from e.
func (c *Canvas) mates(e doc.End, op *vm.Op) bool {
	t, _ := c.doc.TypeOf(e)
	switch e.Side {
	case doc.Output:
		return hasType(op.In, t) && (op.Kind != vm.Decorator || op.FitsEdge() || c.stackFor(op).Owner != "")
	case doc.Input:
		return hasType(op.Out, t) && op.Kind == vm.Data
	case doc.Port:
		return op.FitsEdge()
	case doc.Enter:
		return op.Ports(false) != nil && op.Kind != vm.Service
	case doc.Below:
		return op.Fits(c.doc.ListBelow(e.Node))
	}
	if c.doc.Is(e.Node, vm.State) {
		return op.Has(graph.States)
	}
	return op.Has(graph.Children)
}

// stackFor is where a decorator or a service would go on the selected task, if one is.
func (c *Canvas) stackFor(op *vm.Op) doc.Place {
	for _, list := range []graph.List{graph.Decorators, graph.Services} {
		if place := doc.Last(c.only(), list); c.doc.InTree(place.Owner) && c.doc.Accepts(place, op) == nil {
			return place
		}
	}
	return doc.Place{}
}

// listVars offers the vars that an input can read, or that an output can be written to.
func (c *Canvas) listVars(p *palette) {
	d, e := c.doc, p.from
	t, isData := d.TypeOf(e)
	if !isData || p.into != nil {
		return
	}
	use := func(name string) {
		if e.Side == doc.Output {
			c.add(p, d.Catalog().Op("SetVar"), name)
		} else {
			c.edit(func() error { c.pin(); d.BindVar(e.Node, e.Name, name); return nil })
		}
	}
	for _, v := range d.Graph().Vars {
		if label := v.Name; v.Type == t {
			if e.Side == doc.Output {
				label = "Set " + label
			}
			p.list(ui.Choice{Label: label, Group: "Vars", Summary: "A " + t.String() + " var.", Color: TypeColor(t)}, func() { use(v.Name) })
		}
	}
	if e.Side != doc.Input {
		return
	}
	p.list(ui.Choice{Label: "New var", Group: "Vars", Summary: "Makes a var that starts with this input's value."}, func() {
		c.typeAt(typing{kind: newVar, key: e.Node, pin: e.Name, text: d.FreshVar(e.Name), rect: geom.XYWH(p.at.X-60, p.at.Y-11, 150, ui.FieldHeight)})
	})
	if d.Node(e.Node).Binding(e.Name) != nil {
		p.list(ui.Choice{Label: "Reset", Group: "Vars", Summary: "Frees the input of its value, var or wire."}, func() {
			c.edit(func() error { c.pin(); d.SetLiteral(e.Node, e.Name, nil); return nil })
		})
	}
}

// add makes the chosen node, joins it up and puts it where the palette was opened. It may name a var.
func (c *Canvas) add(p *palette, op *vm.Op, name string) {
	c.edit(func() error {
		d, place := c.doc, p.place
		if op == nil {
			return errors.New("there is no such op")
		}
		if place.Owner == "" && p.from.Side != doc.Port && p.from.Side != doc.Enter {
			place = c.stackFor(op)
		}
		if place.Owner != "" && p.from.Node == "" {
			return c.addAt(op.Name, place)
		}
		spots := c.scene.spots(c.scene.unplaced)
		key := d.Add(op.Name)
		if name != "" {
			d.SetParam(key, "name", source.NewString(name))
		}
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
	})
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
			machine = d.Add("StateMachine")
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
	r := part.box.rect()
	if i := slices.IndexFunc(part.pins, func(pin pin) bool { return pin.wired && pin.Side == p.from.Side.Mate() }); i >= 0 && p.from.Node != "" {
		r = r.Move(part.pins[i].at.Scale(-1))
	}
	for clear := false; !clear; {
		clear = true
		for _, n := range c.scene.boxIndex.query(r.Grow(4), nil) {
			if other := c.scene.boxes[n]; other != part.box && n < c.scene.movable && other.rect().Overlaps(r.Grow(4)) {
				r, clear = r.Move(geom.V(0, other.rect().Max.Y+12-r.Min.Y)), false
			}
		}
	}
	c.doc.Move(map[string]doc.Spot{key: {At: r.Min, Page: c.page}})
	c.panToShow(r)
}

// find opens a search of every node in the file.
func (c *Canvas) find() {
	view := c.inView()
	p := palette{prompt: "Find a node by name, op, value or note", at: geom.V(view.Center().X-220/c.zoom, view.Min.Y+12/c.zoom)}
	for _, key := range c.doc.Keys() {
		summary := Describe(c.doc, key)
		if note := c.doc.Node(key).Note; note != "" {
			summary += " · " + note
		}
		p.list(ui.Choice{Label: key, Summary: summary, Color: KindColor(c.doc.Op(key))}, func() { c.Reveal(key) })
	}
	c.show(p)
}
