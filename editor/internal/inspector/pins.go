package inspector

import (
	"cmp"
	"math"
	"slices"

	"pinwheel/editor/internal/canvas"
	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/formulaui"
	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

func (ins *Inspector) drawPins(id ui.ID, key string) {
	params := ins.Doc.Params(key)
	in, out := ins.Doc.Pins(key)
	if len(params) > 0 {
		ins.titledSection("Params", func() {
			for _, pin := range params {
				ins.drawParam(id.With("param").With(pin.Name), key, pin.Name, pin)
			}
		})
	}
	stale := slices.DeleteFunc(slices.Clone(ins.Doc.Node(key).In), func(b graph.Binding) bool { return in.Index(b.Pin) >= 0 })
	if len(in)+len(stale) > 0 {
		ins.titledSection("Inputs", func() {
			for _, pin := range in {
				ins.drawInput(id.With("in").With(pin.Name), key, pin)
			}
			for _, b := range stale {
				ins.drawStaleInput(id.With("stale").With(b.Pin), key, b.Pin)
			}
		})
	}
	if len(out) > 0 {
		ins.titledSection("Outputs", func() {
			for _, pin := range out {
				ins.drawOutput(id.With("out").With(pin.Name), key, pin)
			}
		})
	}
}

func (ins *Inspector) fieldOptions(key string, pin ops.Pin) valueui.Options {
	content := ins.Session.Content()
	return valueui.Options{
		Choices: ins.Doc.Choices(key, content.Choices),
		Invalid: slices.ContainsFunc(content.Problems, func(p source.Problem) bool {
			return p.File == ins.Doc.File && p.Node == key && p.Pin == pin.Name
		}),
	}
}

func (ins *Inspector) drawParam(id ui.ID, key, label string, pin ops.Pin) {
	field := ins.labeled(label, ins.minFieldWidth(pin))
	if ins.Doc.Op(key).TakesAsInput(pin) {
		ins.drawSource(id, &field, key, pin)
	}
	e := ins.valueField(id, field, pin, ins.Doc.Node(key).Param(pin.Name), ins.fieldOptions(key, pin))
	ins.applyFieldEdit(id, e.Changed, e.Done, func() { ins.Doc.SetParam(key, pin.Name, e.Value) })
	ins.drawOverrideWarning(key, pin)
}

// drawStaleInput draws a binding whose pin has gone, as when a Subtree's file has lost an input.
func (ins *Inspector) drawStaleInput(id ui.ID, key, pin string) {
	field := ins.labeled(pin, wideField)
	if ins.iconButton(id, &field, draw.IconClose, "Remove it") {
		ins.later(func() { ins.Doc.SetLiteral(key, pin, nil) })
	}
	ins.rightLabel(&field, "no such input", theme.Failure)
}

// drawOverrideWarning warns that the selected entity overrides a value, so that editing it here
// will not affect that entity.
func (ins *Inspector) drawOverrideWarning(key string, pin ops.Pin) {
	if n := ins.programNode(key); n != nil {
		w := ins.Session.World()
		if value := scenefile.LatestSpec(ins.Session, ins.liveView.entity).Overrides.Get(n.ID, pin.Name); value != nil {
			ins.caption(w.Name(ins.liveView.entity)+" overrides this with "+valueui.Summary(value)+".", theme.Accent)
		}
	}
}

// drawInput draws an input: a field for its literal or its formula, or the var or wire that it reads with its
// scale and live value.
func (ins *Inspector) drawInput(id ui.ID, key string, pin ops.Pin) {
	d, b := ins.Doc, ins.Doc.Node(key).Binding(pin.Name)
	from := doc.SourceOf(b)
	if from == doc.FromFormula {
		ins.drawFormula(id, key, pin, b.Formula.Text)
		return
	}
	minWidth := ins.minFieldWidth(pin)
	if from == doc.FromVar || from == doc.FromWire {
		minWidth = wideField - buttonWidth
	}
	field := ins.labeled(pin.Name, minWidth+buttonWidth)
	ins.drawSource(id, &field, key, pin)
	switch from {
	case doc.Unbound, doc.FromLiteral:
		var value *source.Value
		if b != nil {
			value = b.Value
		}
		e := ins.valueField(id, field, pin, value, ins.fieldOptions(key, pin))
		ins.applyFieldEdit(id, e.Changed, e.Done, func() { d.SetLiteral(key, pin.Name, e.Value) })
		ins.drawOverrideWarning(key, pin)
		return
	case doc.FromVar:
		if ins.drawChip(id, field, b.Var, pin.Type, "Reads this var. Click to pick another.") {
			ins.u.Open(id.With("feed").With("menu"), geom.V(field.Min.X, field.Max.Y))
		}
	case doc.FromWire:
		label := cmp.Or(canvas.Title(d, b.From), b.From)
		if _, out := d.Pins(b.From); len(out) > 1 {
			label += " · " + d.WiredOutput(b).Name
		}
		if ins.drawChip(id, field, "← "+label, pin.Type, "Wired from this node. Click to select it.") && d.Node(b.From) != nil {
			ins.reveal(b.From)
		}
	}
	if valueui.Of(pin.Type).Numeric {
		ins.drawScaling(id, key, b)
	}
	ins.drawLiveInput(id.With("now"), key, pin)
}

// drawFormula draws an input's formula under its name, where it has the panel's whole width.
func (ins *Inspector) drawFormula(id ui.ID, key string, pin ops.Pin, text string) {
	line := ins.nextLine()
	field := ui.Inset(ins.nextRect(formulaui.Size(ins.u, text, ins.contentWidth()).Y+4), 0, 2)
	in := ins.formulaInput(key, pin)
	ins.drawSourceMenu(id, &line, field, key, pin)
	ins.u.Label(line, pin.Name, theme.Dim())
	ins.formulas.Listen(ins.u, id, field, in)
	ins.formulas.Field(ins.u, id, field, in)
	ins.drawLiveInput(id.With("now"), key, pin)
}

func (ins *Inspector) formulaInput(key string, pin ops.Pin) formulaui.Input {
	return formulaui.Input{
		Doc: ins.Doc, Node: key, Pin: pin, Names: ins.Session.Content().Choices, Explain: pin.Type == types.Bool,
		Live: formulaui.Live{View: &ins.liveView.view, Node: ins.programNode(key), Frame: ins.Session.World().Frame()},
	}
}

// drawSource draws the menu at the right of an input's field, and lets "=" turn the field into a formula.
func (ins *Inspector) drawSource(id ui.ID, field *ui.Rect, key string, pin ops.Pin) {
	ins.drawSourceMenu(id, field, *field, key, pin)
	ui.CutRight(field, 2)
	ins.formulas.Listen(ins.u, id, *field, ins.formulaInput(key, pin))
}

func (ins *Inspector) drawLiveInput(id ui.ID, key string, pin ops.Pin) {
	n, color := ins.programNode(key), valueui.Of(pin.Type).Color
	if n == nil {
		return
	}
	k := slices.IndexFunc(n.In, func(in ir.Input) bool { return in.Name == pin.Name })
	if k < 0 {
		return
	}
	if value, known := ins.liveView.view.Input(n, k); known && value.Type == pin.Type {
		ins.drawLiveValue(id, pin, ins.jsonOf(value), color)
	} else {
		ins.liveLine("not read while watched", color)
	}
}

func (ins *Inspector) drawChip(id ui.ID, field ui.Rect, text string, t types.Type, tip string) bool {
	res := ins.u.Interact(id, field)
	ins.u.Tooltip(id, tip)
	valueui.Chip(ins.u, field, t, res.Hovered)
	ins.u.Label(ui.Inset(field, 9, 0), text, theme.Body())
	return res.Clicked
}

// drawSourceMenu draws the menu that picks an input's source: a literal, a formula, a var or another
// node's output. Its button goes at the right of line.
func (ins *Inspector) drawSourceMenu(id ui.ID, line *ui.Rect, field ui.Rect, key string, pin ops.Pin) {
	d, menu := ins.Doc, id.With("feed").With("menu")
	if ins.iconButton(id.With("feed"), line, draw.IconMore, "Feed it from a value, a formula, a var or a wire") {
		ins.u.Open(menu, line.Max)
	}
	if !ins.u.IsOpen(menu) {
		return
	}
	choices := []ui.Choice{{Label: "A plain value", Summary: "the default"}}
	edits := []func() error{func() error { d.SetLiteral(key, pin.Name, nil); return nil }}
	if d.Op(key).Params.Index(pin.Name) >= 0 {
		isInput := d.Node(key).Binding(pin.Name) != nil
		choices[0] = ui.Choice{Label: "An input", Summary: "with a pin, for a wire"}
		if isInput {
			choices[0] = ui.Choice{Label: "A param", Summary: "a fixed name, with no pin"}
		}
		edits[0] = func() error { d.SetParamIsInput(key, pin.Name, !isInput); return nil }
	}
	choices = append(choices, ui.Choice{Label: "A formula", Chord: "="})
	edits = append(edits, func() error { ins.formulas.Open(ins.u, id, field, ins.formulaInput(key, pin)); return nil })
	for _, v := range d.Graph().Vars {
		if d.CanFeed(v.Type, key, pin.Name) {
			choices = append(choices, ui.Choice{Label: v.Name, Group: "Vars", Color: valueui.Of(v.Type).Color})
			edits = append(edits, func() error { d.BindVar(key, pin.Name, v.Name); return nil })
		}
	}
	choices = append(choices, ui.Choice{Label: "A new var", Group: "Vars", Summary: d.UnusedVarName(pin.Name)})
	edits = append(edits, func() error { return d.AddVarForInput(d.UnusedVarName(pin.Name), key, pin.Name) })
	for _, other := range d.Keys() {
		for _, end := range d.Endpoints(other, doc.DataOut) {
			if t, _ := d.TypeOf(end); other != key && d.CanFeed(t, key, pin.Name) {
				choices = append(choices, ui.Choice{Label: other + " · " + end.Name, Summary: canvas.Describe(d, other), Group: "Wires", Color: valueui.Of(t).Color})
				edits = append(edits, func() error {
					return d.Connect(doc.WireBetween(end, doc.Endpoint{Node: key, Side: doc.DataIn, Name: pin.Name}))
				})
			}
		}
	}
	i := ins.u.Palette(menu, choices, ui.PaletteOptions{Placeholder: "Feed " + pin.Name + " from", Width: 260})
	if i >= 0 {
		ins.tryLater(edits[i])
	}
}

func (ins *Inspector) drawScaling(id ui.ID, key string, b *graph.Binding) {
	scale, offset := 1.0, 0.0
	if b.Scale != nil {
		scale = b.Scale.Number
	}
	if b.Offset != nil {
		offset = b.Offset.Number
	}
	field := ins.labeled("", wideField)
	times := ins.u.Number(id.With("scale"), ui.Column(field, 0, 2, 3), scale, ui.NumberOptions{Prefix: "×"})
	plus := ins.u.Number(id.With("offset"), ui.Column(field, 1, 2, 3), offset, ui.NumberOptions{Prefix: "+"})
	ins.u.Tooltip(id.With("scale"), "Scale: the input reads value × scale + offset")
	ins.u.Tooltip(id.With("offset"), "Offset: the input reads value × scale + offset")
	ins.applyFieldEdit(id, times.Changed || plus.Changed, times.Done || plus.Done, func() { ins.Doc.SetScale(key, b.Pin, times.Value, plus.Value) })
}

func (ins *Inspector) drawOutput(id ui.ID, key string, pin ops.Pin) {
	line := ins.nextRect(theme.FieldHeight)
	ins.u.Interact(id.With("type"), line)
	ins.u.Tooltip(id.With("type"), pin.Type.String())
	ins.drawTypeDot(&line, pin.Type)
	ui.CutLeft(&line, ins.u.Label(line, pin.Name, theme.Dim())+6)
	var value types.Value
	known := false
	if n := ins.programNode(key); n != nil && n.Out.Index(pin.Name) >= 0 {
		value, known = ins.liveView.view.Output(n, n.Out.Index(pin.Name))
	}
	switch {
	case !known || value.Type != pin.Type:
		ins.rightLabel(&line, pin.Type.String(), theme.TextDim)
	case pin.Type.IsSimple():
		ins.rightLabel(&line, valueui.Summary(value.JSON()), valueui.Of(pin.Type).Color)
	default:
		ins.drawValue(id, ui.CutRight(&line, wideField+buttonWidth), pin, ins.jsonOf(value))
	}
}

func (ins *Inspector) drawTypeDot(line *ui.Rect, t types.Type) {
	ins.u.Circle(ui.CutLeft(line, 8).Center(), 4, valueui.Of(t).Color)
	ui.CutLeft(line, 7)
}

func nonNegative() ui.NumberOptions { return ui.NumberOptions{Max: math.Inf(1)} }
