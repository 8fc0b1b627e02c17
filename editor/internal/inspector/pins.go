package inspector

import (
	"math"
	"slices"

	"pinwheel/editor/internal/doc"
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
	if len(in) > 0 {
		ins.titledSection("Inputs", func() {
			for _, pin := range in {
				ins.drawInput(id.With("in").With(pin.Name), key, pin)
			}
		})
	}
	if len(out) > 0 {
		ins.titledSection("Outputs", func() {
			for _, pin := range out {
				ins.drawOutput(key, pin)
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
	e := ins.valueField(id, ins.labeled(label, ins.minFieldWidth(pin)), pin, ins.Doc.Node(key).Param(pin.Name), ins.fieldOptions(key, pin))
	ins.applyFieldEdit(id, e.Changed, e.Done, func() { ins.Doc.SetParam(key, pin.Name, e.Value) })
	ins.drawOverrideWarning(key, pin)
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

// drawInput draws an input: a field for its literal, or the var or wire that it reads with its
// scale and live value.
func (ins *Inspector) drawInput(id ui.ID, key string, pin ops.Pin) {
	d, b := ins.Doc, ins.Doc.Node(key).Binding(pin.Name)
	from := doc.SourceOf(b)
	minWidth := ins.minFieldWidth(pin)
	if from == doc.FromVar || from == doc.FromWire {
		minWidth = wideField - buttonWidth
	}
	field := ins.labeled(pin.Name, minWidth+buttonWidth)
	ins.drawSourceMenu(id.With("feed"), &field, key, pin)
	ui.CutRight(&field, 2)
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
		label := b.From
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
	if n := ins.programNode(key); n != nil {
		text := "not read while watched"
		if k := slices.IndexFunc(n.In, func(in ir.Input) bool { return in.Name == pin.Name }); k >= 0 {
			if value, known := ins.liveView.view.Input(n, k); known {
				text = "now " + valueui.Summary(value.JSON())
			}
		}
		ins.liveLine(text, valueui.Of(pin.Type).Color)
	}
}

func (ins *Inspector) drawChip(id ui.ID, field ui.Rect, text string, t types.Type, tip string) bool {
	res := ins.u.Interact(id, field)
	ins.u.Tooltip(id, tip)
	valueui.Chip(ins.u, field, t, res.Hovered)
	ins.u.Label(ui.Inset(field, 9, 0), text, theme.Body())
	return res.Clicked
}

// drawSourceMenu draws the menu that picks an input's source: a literal, a var or another node's
// output.
func (ins *Inspector) drawSourceMenu(id ui.ID, field *ui.Rect, key string, pin ops.Pin) {
	d, menu := ins.Doc, id.With("menu")
	if ins.iconButton(id, field, draw.IconMore, "Feed it from a value, a var or a wire") {
		ins.u.Open(menu, field.Max)
	}
	if !ins.u.IsOpen(menu) {
		return
	}
	choices := []ui.Choice{{Label: "A plain value", Summary: "the default"}}
	edits := []func() error{func() error { d.SetLiteral(key, pin.Name, nil); return nil }}
	color := valueui.Of(pin.Type).Color
	for _, v := range d.Graph().Vars {
		if v.Type == pin.Type {
			choices = append(choices, ui.Choice{Label: v.Name, Group: "Vars", Color: color})
			edits = append(edits, func() error { d.BindVar(key, pin.Name, v.Name); return nil })
		}
	}
	choices = append(choices, ui.Choice{Label: "A new var", Group: "Vars", Summary: d.UnusedVarName(pin.Name)})
	edits = append(edits, func() (err error) {
		name := d.UnusedVarName(pin.Name)
		d.Together(func() {
			err = d.AddVar(name, pin.Type)
			if err != nil {
				return
			}
			if b := d.Node(key).Binding(pin.Name); b != nil && b.Value != nil {
				d.SetVarDefault(name, b.Value)
			} else if pin.HasDefault {
				d.SetVarDefault(name, pin.Default.JSON())
			}
			d.BindVar(key, pin.Name, name)
		})
		return err
	})
	for _, other := range d.Keys() {
		for _, end := range d.Endpoints(other, doc.DataOut) {
			if t, _ := d.TypeOf(end); t == pin.Type && other != key {
				choices = append(choices, ui.Choice{Label: other + " · " + end.Name, Group: "Wires", Color: color})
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

func (ins *Inspector) drawOutput(key string, pin ops.Pin) {
	line := ins.nextRect(theme.FieldHeight)
	text, color := pin.Type.String(), theme.TextDim
	if n := ins.programNode(key); n != nil && n.Out.Index(pin.Name) >= 0 {
		if value, known := ins.liveView.view.Output(n, n.Out.Index(pin.Name)); known {
			text, color = valueui.Summary(value.JSON()), valueui.Of(pin.Type).Color
		}
	}
	ins.drawTypeDot(&line, pin.Type)
	ui.CutLeft(&line, ins.u.Label(line, pin.Name, theme.Dim())+6)
	ins.rightLabel(&line, text, color)
}

func (ins *Inspector) drawTypeDot(line *ui.Rect, t types.Type) {
	ins.u.Circle(ui.CutLeft(line, 8).Center(), 4, valueui.Of(t).Color)
	ui.CutLeft(line, 7)
}

func nonNegative() ui.NumberOptions { return ui.NumberOptions{Max: math.Inf(1)} }
