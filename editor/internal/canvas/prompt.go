package canvas

import (
	"slices"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

const promptID = canvasID + "/prompt"

// onParam is the name of the param that says when a transition is tested.
const onParam = "on"

// A prompt is a field that floats under a new row or transition, which has no fields of its own.
type prompt struct {
	key    string // "" if there is none
	line   pinLine
	opened bool
}

// Prompt gets a new node ready for its next step, in the next frame: a state has its name being
// typed, a transition asks for its "on", and any other node for the first value that it needs.
func (c *Canvas) Prompt(key string) { c.promptAfter(key, "") }

// Drafting reports whether the user is still being asked about a new transition. Until the user has
// answered, its condition is always true, so the running game should not get it.
func (c *Canvas) Drafting() bool { return c.drafting }

func (c *Canvas) isPrompting() bool {
	return c.prompt.key != "" || c.textInput.kind == editingNewState || c.formulas.IsOpen()
}

// promptAfter is Prompt for a node that has its values up to a pin.
func (c *Canvas) promptAfter(key, pin string) {
	c.later(func() {
		nv := c.diagram.nodes[key]
		if nv == nil || nv.op == nil {
			return
		}
		c.drafting = nv.shape == shapeTransition || len(c.doc.TransitionsTo(key)) > 0
		if nv.shape == shapeState {
			c.openTextInput(textInput{kind: editingNewState, key: key, text: key, rect: nv.bounds().Grow(-2)})
			return
		}
		line, ok := c.nextNeeded(nv, pin)
		switch {
		case !ok:
		case nv.shape == shapeTransition && line.Name == condInput:
			c.openFormula(promptID, nv, &line, nv.bounds())
		case nv.shape == shapeRow || nv.shape == shapeTransition:
			line.id = promptID.With(line.Name)
			c.prompt = prompt{key: key, line: line}
		default:
			c.activateField(nv, line.Name)
		}
	})
}

// nextNeeded finds the first of a node's params and inputs, after the named one, that the user should fill in now.
func (c *Canvas) nextNeeded(nv *nodeView, after string) (pinLine, bool) {
	var lines []pinLine
	for _, pin := range c.doc.Params(nv.key) {
		lines = append(lines, pinLine{Pin: pin, kind: paramLine, takesInput: nv.op.TakesAsInput(pin)})
	}
	in, _ := c.doc.Pins(nv.key)
	for _, pin := range in {
		lines = append(lines, pinLine{Pin: pin, kind: inputLine, takesInput: true, binding: nv.node.Binding(pin.Name)})
	}
	for _, line := range lines[1+slices.IndexFunc(lines, func(line pinLine) bool { return line.Name == after }):] {
		if isNeeded(nv, &line) {
			return line, true
		}
	}
	return pinLine{}, false
}

func isNeeded(nv *nodeView, line *pinLine) bool {
	value := line.literal(nv.node)
	switch on := nv.node.Text(onParam); {
	case line.binding != nil && value == nil || line.Fields != nil:
		return false
	case nv.shape == shapeTransition:
		return line.Name == onParam || line.Names == ops.NamesEvent && on == "event" || line.Name == condInput && on == ""
	case line.Type == types.String:
		return line.Required() && (line.Choices != nil || value == nil || value.Text == "")
	}
	// A row shows a number only in its caption.
	return nv.shape == shapeRow && line.Type == types.Float && slices.ContainsFunc(nv.op.CaptionParts(), func(part ops.CaptionPart) bool {
		return part.Pin == line.Name && !part.Optional
	})
}

// activateField opens the picker on one of a node's lines, or starts the typing there.
func (c *Canvas) activateField(nv *nodeView, name string) {
	i := slices.IndexFunc(nv.lines, func(line pinLine) bool { return line.Name == name })
	if i < 0 {
		return
	}
	if c.zoom < detailZoom { // its fields are not drawn
		c.bringIntoView(nv.box.rect())
	}
	c.u.PushView(c.origin(), c.zoom)
	valueui.Activate(c.u, nv.lines[i].id, nv.fieldRect(&nv.lines[i]), nv.lines[i].Pin)
	c.u.Pop()
}

// paintPrompt draws the open prompt, at 100% whatever the zoom. It closes when its field is left.
func (c *Canvas) paintPrompt() {
	u, p := c.u, c.prompt
	nv, line := c.diagram.nodes[p.key], &p.line
	if nv == nil || p.opened && !valueui.IsActive(u, line.id) {
		c.prompt = prompt{}
		return
	}
	const fieldWidth, margin = 220, 5
	labelWidth, anchor := u.Width(line.Name, theme.Dim())+2*theme.Pad, u.RectToWindow(nv.bounds().Grow(3))
	u.PushLayer(draw.LayerOverlay)
	defer u.Pop()
	card := u.PlacePopup(anchor, labelWidth+fieldWidth+2*margin, theme.FieldHeight+2*margin)
	u.Interact(promptID, card)
	u.Card(card)
	r := card.Grow(-margin)
	u.Label(ui.CutLeft(&r, labelWidth), line.Name, theme.Dim().Center())
	pin, wasTyping := line.Pin, u.Focused(line.id)
	if pin.Choices != nil {
		pin.Default.Text = "" // so that picking the default counts too
	}
	if !p.opened {
		c.prompt.opened = true
		valueui.Activate(u, line.id, r, pin)
	}
	if line.takesInput {
		c.formulas.Listen(u, line.id, r, c.formulaInput(nv, line))
	}
	e := valueui.Field(u, line.id, r, pin, line.literal(nv.node), valueui.Options{Choices: c.doc.Choices(p.key, c.env.Choices)})
	if e.Changed && pin.Choices != nil && e.Value.Text == line.Default.Text {
		e.Value = nil
	}
	c.applyFieldEdit(p.key, line, e)
	clickedAway := u.Input().Buttons[rawinput.MouseLeft].Down
	if !clickedAway && !u.Focused(line.id) && (e.Done || wasTyping && u.TakeKey("Enter")) {
		c.prompt = prompt{}
		c.promptAfter(p.key, line.Name)
	}
}

// nameNewState gives a new state the name that was typed, in the undo step that made the state.
func (c *Canvas) nameNewState(key, name string) {
	c.later(func() {
		if err := c.doc.CanRenameNode(key, name); err != nil {
			c.u.Toast(ui.Sentence(err), theme.Warning)
			c.Prompt(key)
			return
		}
		c.doc.Amend(func() { c.doc.NameNewState(key, name) })
		if name != key && c.doc.Node(key) != nil { // that step has been closed
			c.request(Request{Kind: RenameNode, Name: key, To: name})
		}
		for _, transition := range c.doc.TransitionsTo(name) {
			if !c.u.Input().Buttons[rawinput.MouseLeft].Down {
				c.Select(transition)
				c.Prompt(transition)
			}
		}
	})
}

// fieldRect is where a line's field is on the page.
func (nv *nodeView) fieldRect(line *pinLine) ui.Rect {
	left := sidePad + nv.labelWidth
	return geom.XYWH(left, line.top, nv.rect.W()-left-sidePad, line.height()).Move(nv.box.at)
}
