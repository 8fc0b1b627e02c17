package canvas

import (
	"slices"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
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
			c.u.Toast(ui.Sentence(doc.ErrReadOnly), theme.Warning)
			return
		case isTransition(p.from):
			c.add(&p, c.doc.Catalog().Op(doc.OpState), preset{})
			return
		case p.varsOnly:
			p.prompt = "Pick a var"
		case p.place.Owner != "":
			p.prompt = addingTo(p.place)
		}
		c.listVars(&p)
		for _, op := range c.doc.Catalog().Ops() {
			if !p.varsOnly && c.fits(&p, op) {
				c.listOp(&p, op)
			}
		}
		c.show(p)
	})
}

func addingTo(place doc.Place) string {
	list := place.List.String()
	if doc.IsRow(place.List) {
		list = strings.ToUpper(list[:1]) + list[1:] + " rows"
	}
	return "Add to the " + list + " of " + place.Owner
}

// A preset is a param that a new node starts with, if it has a name.
type preset struct{ name, value string }

func (p preset) apply(d *doc.Doc, key string) {
	if p.name != "" {
		d.SetParam(key, p.name, source.NewString(p.value))
	}
}

// listOp offers an op, and for a search the op with each operator or var that it can take, so that ">" finds a comparison.
func (c *Canvas) listOp(p *palette, op *vm.Op) {
	choice := ui.Choice{Label: op.Name, Group: op.Group, Summary: op.Summary, Color: KindColor(op)}
	p.list(choice, func() { c.add(p, op, preset{}) })
	variant := func(words string, with preset) {
		choice.Label, choice.Variant = op.Name+" "+words, true
		p.list(choice, func() { c.add(p, op, with) })
	}
	for _, param := range op.Params {
		for i, operator := range param.Choices {
			if param.Name == operatorParam {
				words := operator
				if i < len(param.Aliases) {
					words += " " + param.Aliases[i]
				}
				variant(words, preset{param.Name, operator})
			}
		}
		// For a data wire, addVarChoices lists the vars of its type instead.
		if _, typed := c.doc.TypeOf(p.from); param.Names == vm.NamesVar && !typed {
			for _, v := range c.doc.Graph().Vars {
				variant(v.Name, preset{param.Name, v.Name})
			}
		}
	}
}

func (c *Canvas) show(p palette) {
	c.palette = p
	c.u.Open(paletteID, p.at.Scale(c.zoom).Add(c.origin()))
}

// paintPendingWire keeps a dropped wire on screen while the palette asks what it should lead to.
func (c *Canvas) paintPendingWire() {
	p := &c.palette
	if !p.dangling || !c.u.IsOpen(paletteID) {
		return
	}
	from, to := p.start, p.at
	if !p.from.Side.Leads() {
		from, to = to, from
	}
	c.u.Wire(draw.Pen{Width: 2, Color: theme.TextDim}, curveBetween(p.from.Side, from, to))
}

func (c *Canvas) popups() {
	u, p := c.u, &c.palette
	if u.IsOpen(menuID) {
		u.Menu(menuID, c.menu())
	}
	i := u.Palette(paletteID, p.choices, ui.PaletteOptions{Placeholder: p.prompt})
	if i >= 0 {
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
			c.add(p, d.Catalog().Op(doc.OpSetVar), preset{"name", name})
		} else {
			c.edit(func() error { c.pin(); d.BindVar(e.Node, e.Name, name); return nil })
		}
	}
	for _, v := range d.Graph().Vars {
		if v.Type == t {
			label := v.Name
			if e.Side == doc.Output {
				label = "Set " + label
			}
			p.list(ui.Choice{Label: label, Group: "Vars", Summary: "A " + t.String() + " var.", Color: valueui.Of(t).Color}, func() { use(v.Name) })
		}
	}
	summary := "Makes a var that starts with this input's value."
	if e.Side == doc.Output {
		summary = "Makes a var, and writes this output to it."
	}
	p.list(ui.Choice{Label: "New var", Group: "Vars", Summary: summary}, func() {
		c.typeAt(typing{kind: newVar, from: *p, text: d.FreshVar(e.Name), rect: geom.XYWH(p.at.X-60, p.at.Y-11, 150, theme.FieldHeight)})
	})
	if e.Side == doc.Input && d.Node(e.Node).Binding(e.Name) != nil {
		p.list(ui.Choice{Label: "Reset", Group: "Vars", Summary: "Frees the input of its value, var or wire."}, func() {
			c.edit(func() error { c.pin(); d.SetLiteral(e.Node, e.Name, nil); return nil })
		})
	}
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
