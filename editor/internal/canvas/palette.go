package canvas

import (
	"slices"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

const (
	paletteID = canvasID + "/palette"
	menuID    = canvasID + "/menu"
)

// A palette is a searchable list of nodes or vars to add, and says where the chosen one will go.
type palette struct {
	from        doc.Endpoint // the endpoint that it is wired to, if Node is set
	splice      *doc.Wire    // the wire that it is inserted into, or nil
	slot        doc.ListSlot // the list that it joins, if Owner is set
	varsOnly    bool
	pendingWire bool // a wire was dropped here, and is drawn from start while the palette is open
	start       ui.Vec2

	at      ui.Vec2
	prompt  string
	choices []ui.Choice
	actions []func()
}

func (p *palette) add(choice ui.Choice, action func()) {
	p.choices, p.actions = append(p.choices, choice), append(p.actions, action)
}

// openPalette opens the palette with the ops and vars that fit where p says.
func (c *Canvas) openPalette(p palette) {
	p.at, p.prompt = c.insertionPoint(), "Add a node"
	c.later(func() {
		switch {
		case c.doc.ReadOnly():
			c.u.Toast(ui.Sentence(c.doc.WhyReadOnly()), theme.Warning)
			return
		case isTransitionHandle(p.from):
			c.addNode(&p, c.doc.Catalog().Op(doc.OpState), presetParam{})
			return
		case p.varsOnly:
			p.prompt = "Pick a var, or type = for a formula"
		case p.slot.Owner != "":
			p.prompt = addPrompt(c.doc, p.slot)
		}
		c.addVarChoices(&p)
		c.addSourceChoices(&p)
		for _, op := range c.doc.Catalog().Ops() {
			if !p.varsOnly && c.opFits(&p, op) {
				c.addOpChoices(&p, op)
			}
		}
		c.showPalette(p)
	})
}

func addPrompt(d *doc.Doc, slot doc.ListSlot) string {
	list := slot.List.String()
	if doc.IsRow(slot.List) {
		list = strings.ToUpper(list[:1]) + list[1:] + " rows"
	}
	return "Add to the " + list + " of " + Title(d, slot.Owner)
}

// A presetParam is a param that a new node starts with. The zero value sets nothing.
type presetParam struct{ name, value string }

func (p presetParam) apply(d *doc.Doc, key string) {
	if p.name != "" {
		d.SetParam(key, p.name, source.NewString(p.value))
	}
}

// addOpChoices adds an op to the palette, with a variant for each operator, var or game value that it takes, so
// that a search for ">" finds a comparison.
func (c *Canvas) addOpChoices(p *palette, op *ops.Op) {
	choice := ui.Choice{Label: op.Name, Group: op.Group, Summary: op.Summary, Keywords: op.Keywords, Color: KindColor(op)}
	p.add(choice, func() { c.addNode(p, op, presetParam{}) })
	variant := func(suffix string, with presetParam) {
		choice.Label, choice.Keywords, choice.Variant = op.Name+" "+suffix, "", true
		p.add(choice, func() { c.addNode(p, op, with) })
	}
	for _, param := range op.Params {
		for i, operator := range param.Choices {
			if param.Name == operatorParam {
				suffix := operator
				if i < len(param.Aliases) {
					suffix += " " + param.Aliases[i]
				}
				variant(suffix, presetParam{param.Name, operator})
			}
		}
		// For a data wire, addVarChoices lists the vars of its type instead.
		if _, typed := c.doc.TypeOf(p.from); param.Names == ops.NamesVar && !typed {
			for _, v := range c.doc.Graph().Vars {
				variant(v.Name, presetParam{param.Name, v.Name})
			}
		}
		if param.Names == project.NamesValue && c.doc.Project != nil {
			for _, v := range c.doc.Project.GameValues() {
				variant(v.Name, presetParam{param.Name, v.Name})
			}
		}
	}
}

func (c *Canvas) showPalette(p palette) {
	c.palette = p
	c.u.Open(paletteID, p.at.Scale(c.zoom).Add(c.origin()))
}

// paintPendingWire keeps a dropped wire on screen while the palette asks what it should lead to.
func (c *Canvas) paintPendingWire() {
	p := &c.palette
	if !p.pendingWire || !c.u.IsOpen(paletteID) {
		return
	}
	from, to := p.start, p.at
	if !p.from.Side.IsSource() {
		from, to = to, from
	}
	c.u.Wire(draw.Pen{Width: 2, Color: theme.TextDim}, curveBetween(p.from.Side, from, to))
}

func (c *Canvas) drawPopups() {
	u, p := c.u, &c.palette
	if u.IsOpen(menuID) {
		u.Menu(menuID, c.contextMenu())
	}
	i := u.Palette(paletteID, p.choices, ui.PaletteOptions{Placeholder: p.prompt})
	if i >= 0 {
		p.actions[i]()
	}
}

// opFits reports whether a node of an op can go where the palette would put it.
func (c *Canvas) opFits(p *palette, op *ops.Op) bool {
	switch {
	case op.Kind == ops.Transition || op.Kind == ops.Trigger && c.page != "":
		return false
	case p.slot.Owner != "":
		return c.doc.Accepts(p.slot, op) == nil
	case p.splice != nil:
		return c.opConnects(p.splice.From, op) && c.opConnects(p.splice.To, op)
	case p.from.Node != "":
		return c.opConnects(p.from, op)
	case op.Kind == ops.Decorator || op.Kind == ops.Service:
		return op.FitsEdge() || c.slotOnSelectedTask(op).Owner != ""
	}
	return true
}

// opConnects reports whether a new node of an op would have an endpoint that can be wired to e.
func (c *Canvas) opConnects(e doc.Endpoint, op *ops.Op) bool {
	t, _ := c.doc.TypeOf(e)
	switch e.Side {
	case doc.DataOut:
		return slices.ContainsFunc(op.In, func(in ops.Pin) bool { return doc.Feeds(t, in) }) && (op.Kind != ops.Decorator || op.FitsEdge() || c.slotOnSelectedTask(op).Owner != "")
	case doc.DataIn:
		return doc.NamesItsInput(op) || op.Kind == ops.Data && slices.ContainsFunc(op.Out, func(out ops.Pin) bool { return c.doc.CanFeed(out.Type, e.Node, e.Name) })
	case doc.ControlOut:
		return op.FitsEdge()
	case doc.ControlIn:
		return len(op.Ports(false)) > 0 && op.Kind != ops.Service
	case doc.ChildOut:
		return op.Fits(c.doc.ChildList(e.Node))
	}
	if c.doc.Is(e.Node, ops.State) {
		return op.Has(graph.States)
	}
	return op.Has(graph.Children)
}

// slotOnSelectedTask is where a decorator or a service would attach to the selected task. It is
// zero if it would not.
func (c *Canvas) slotOnSelectedTask(op *ops.Op) doc.ListSlot {
	for _, list := range []graph.List{graph.Decorators, graph.Services} {
		if slot := doc.LastSlot(c.singleSelected(), list); (c.doc.InTree(slot.Owner) || c.doc.WaitsOnEdge(slot.Owner)) && c.doc.Accepts(slot, op) == nil {
			return slot
		}
	}
	return doc.ListSlot{}
}

// addVarChoices adds to the palette the vars that an input can read, or that an output can be
// written to.
func (c *Canvas) addVarChoices(p *palette) {
	d, e := c.doc, p.from
	t, isData := d.TypeOf(e)
	if !isData || p.splice != nil {
		return
	}
	use := func(name string) {
		if e.Side == doc.DataOut {
			c.addNode(p, d.Catalog().Op(doc.OpSetVar), presetParam{"name", name})
		} else {
			c.edit(func() error { c.savePagePositions(); d.BindVar(e.Node, e.Name, name); return nil })
		}
	}
	for _, v := range d.Graph().Vars {
		if e.Side == doc.DataOut && types.Compatible(t, v.Type) || e.Side == doc.DataIn && d.CanFeed(v.Type, e.Node, e.Name) {
			label := v.Name
			if e.Side == doc.DataOut {
				label = "Set " + label
			}
			p.add(ui.Choice{Label: label, Group: "Vars", Summary: "A " + v.Type.String() + " var.", Color: valueui.Of(v.Type).Color}, func() { use(v.Name) })
		}
	}
	summary := "Makes a var that starts with this input's value."
	if e.Side == doc.DataOut {
		summary = "Makes a var, and writes this output to it."
	}
	p.add(ui.Choice{Label: "New var", Group: "Vars", Summary: summary}, func() {
		c.openTextInput(textInput{kind: editingNewVar, palette: *p, text: d.UnusedVarName(e.Name), rect: geom.XYWH(p.at.X-60, p.at.Y-11, 150, theme.FieldHeight)})
	})
	if e.Side == doc.DataIn && d.Node(e.Node).Binding(e.Name) != nil {
		p.add(ui.Choice{Label: "Reset", Group: "Vars", Summary: "Frees the input of its value, var, wire or formula."}, func() {
			c.edit(func() error { c.savePagePositions(); d.SetLiteral(e.Node, e.Name, nil); return nil })
		})
	}
}

// addSourceChoices adds to the palette of an input a formula, and the outputs that no wire can be
// dragged from, because they are on other pages.
func (c *Canvas) addSourceChoices(p *palette) {
	d, e := c.doc, p.from
	if e.Side != doc.DataIn || p.splice != nil {
		return
	}
	p.add(ui.Choice{Label: "= formula", Summary: "Works the value out from vars, nodes and functions.", Color: theme.Accent}, func() { c.editFormula(e) })
	for _, key := range d.Keys() {
		if !d.Is(key, ops.Transition) || !hasSignal(d.Node(key)) || key == c.page {
			continue
		}
		for _, output := range d.Endpoints(key, doc.DataOut) {
			if wire := (doc.Wire{From: output, To: e}); d.CanConnect(wire) == nil {
				t, _ := d.TypeOf(output)
				choice := ui.Choice{Label: key + "." + output.Name, Group: "Transitions", Summary: Describe(d, key), Color: valueui.Of(t).Color}
				p.add(choice, func() { c.edit(func() error { c.savePagePositions(); return d.Connect(wire) }) })
			}
		}
	}
}

// openSearch opens a search of every node in the file.
func (c *Canvas) openSearch() {
	view := c.visibleRect()
	p := palette{prompt: "Find a node by name, op, value or note", at: geom.V(view.Center().X-220/c.zoom, view.Min.Y+12/c.zoom)}
	for _, key := range c.doc.Keys() {
		n := c.doc.Node(key)
		label, about := key, []string{Describe(c.doc, key), n.Op}
		if doc.HasDefaultID(n) && !c.doc.Is(key, ops.State) {
			label, about = about[0], []string{n.Op, key}
		}
		if n.Note != "" {
			about = append(about, n.Note)
		}
		p.add(ui.Choice{Label: label, Summary: strings.Join(about, " · "), Color: KindColor(c.doc.Op(key))}, func() { c.Reveal(key) })
	}
	c.showPalette(p)
}
