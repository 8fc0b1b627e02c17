package inspector

import (
	"math"
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

func (r *Inspector) drawPins(id ui.ID, key string) {
	params := r.Doc.Op(key).Params
	in, out := r.Doc.Pins(key)
	if len(params) > 0 {
		r.titledSection("Params", func() {
			for _, pin := range params {
				r.drawParam(id.With("param").With(pin.Name), key, pin.Name, pin)
			}
		})
	}
	if len(in) > 0 {
		r.titledSection("Inputs", func() {
			for _, pin := range in {
				r.drawInput(id.With("in").With(pin.Name), key, pin)
			}
		})
	}
	if len(out) > 0 {
		r.titledSection("Outputs", func() {
			for _, pin := range out {
				r.drawOutput(key, pin)
			}
		})
	}
}

func (r *Inspector) fieldOptions(key string, pin vm.Pin) valueui.Options {
	content := r.Session.Content()
	return valueui.Options{
		Choices: r.Doc.Choices(key, content.Choices),
		Invalid: slices.ContainsFunc(content.Problems, func(p source.Problem) bool {
			return p.File == r.Doc.File && p.Node == key && p.Pin == pin.Name
		}),
	}
}

func (r *Inspector) drawParam(id ui.ID, key, label string, pin vm.Pin) {
	e := r.valueField(id, r.labeled(label, r.minFieldWidth(pin)), pin, r.Doc.Node(key).Param(pin.Name), r.fieldOptions(key, pin))
	r.applyFieldEdit(id, e.Changed, e.Done, func() { r.Doc.SetParam(key, pin.Name, e.Value) })
	r.drawOverrideWarning(key, pin)
}

// drawOverrideWarning warns that the selected entity overrides a value, so that editing it here
// will not affect that entity.
func (r *Inspector) drawOverrideWarning(key string, pin vm.Pin) {
	if n := r.programNode(key); n != nil {
		w := r.Session.World()
		if value := scenefile.LatestSpec(r.Session, r.liveView.entity).Overrides.Get(n.ID, pin.Name); value != nil {
			r.caption(w.Name(r.liveView.entity)+" overrides this with "+valueui.Summary(value)+".", theme.Accent)
		}
	}
}

// drawInput draws an input: a field for its literal, or the var or wire that it reads with its
// scale and live value.
func (r *Inspector) drawInput(id ui.ID, key string, pin vm.Pin) {
	d, b := r.Doc, r.Doc.Node(key).Binding(pin.Name)
	bound := b != nil && b.Value == nil
	minWidth := r.minFieldWidth(pin)
	if bound {
		minWidth = wideField - buttonWidth
	}
	field := r.labeled(pin.Name, minWidth+buttonWidth)
	r.drawSourceMenu(id.With("feed"), &field, key, pin)
	ui.CutRight(&field, 2)
	switch {
	case !bound:
		var value *source.Value
		if b != nil {
			value = b.Value
		}
		e := r.valueField(id, field, pin, value, r.fieldOptions(key, pin))
		r.applyFieldEdit(id, e.Changed, e.Done, func() { d.SetLiteral(key, pin.Name, e.Value) })
		r.drawOverrideWarning(key, pin)
		return
	case b.From == "":
		if r.drawChip(id, field, b.Var, pin.Type, "Reads this var. Click to pick another.") {
			r.u.Open(id.With("feed").With("menu"), geom.V(field.Min.X, field.Max.Y))
		}
	default:
		from := b.From
		if _, out := d.Pins(b.From); len(out) > 1 {
			from += " · " + d.Source(b).Name
		}
		if r.drawChip(id, field, "← "+from, pin.Type, "Wired from this node. Click to select it.") && d.Node(b.From) != nil {
			r.reveal(b.From)
		}
	}
	if valueui.Of(pin.Type).Numeric {
		r.drawScaling(id, key, b)
	}
	if n := r.programNode(key); n != nil {
		text := "not read while watched"
		if k := slices.IndexFunc(n.In, func(in vm.Input) bool { return in.Name == pin.Name }); k >= 0 {
			if value, known := r.liveView.view.Input(n, k); known {
				text = "now " + valueui.Summary(value.JSON())
			}
		}
		r.liveLine(text, valueui.Of(pin.Type).Color)
	}
}

func (r *Inspector) drawChip(id ui.ID, field ui.Rect, text string, t graph.Type, tip string) bool {
	res := r.u.Interact(id, field)
	r.u.Tooltip(id, tip)
	valueui.Chip(r.u, field, t, res.Hovered)
	r.u.Label(ui.Inset(field, 9, 0), text, theme.Body())
	return res.Clicked
}

// drawSourceMenu draws the menu that picks an input's source: a literal, a var or another node's
// output.
func (r *Inspector) drawSourceMenu(id ui.ID, field *ui.Rect, key string, pin vm.Pin) {
	d, menu := r.Doc, id.With("menu")
	if r.iconButton(id, field, draw.IconMore, "Feed it from a value, a var or a wire") {
		r.u.Open(menu, field.Max)
	}
	if !r.u.IsOpen(menu) {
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
	i := r.u.Palette(menu, choices, ui.PaletteOptions{Placeholder: "Feed " + pin.Name + " from", Width: 260})
	if i >= 0 {
		r.tryLater(edits[i])
	}
}

func (r *Inspector) drawScaling(id ui.ID, key string, b *graph.Binding) {
	scale, offset := 1.0, 0.0
	if b.Scale != nil {
		scale = b.Scale.Number
	}
	if b.Offset != nil {
		offset = b.Offset.Number
	}
	field := r.labeled("", wideField)
	times := r.u.Number(id.With("scale"), ui.Column(field, 0, 2, 3), scale, ui.NumberOptions{Prefix: "×"})
	plus := r.u.Number(id.With("offset"), ui.Column(field, 1, 2, 3), offset, ui.NumberOptions{Prefix: "+"})
	r.u.Tooltip(id.With("scale"), "Scale: the input reads value × scale + offset")
	r.u.Tooltip(id.With("offset"), "Offset: the input reads value × scale + offset")
	r.applyFieldEdit(id, times.Changed || plus.Changed, times.Done || plus.Done, func() { r.Doc.SetScale(key, b.Pin, times.Value, plus.Value) })
}

func (r *Inspector) drawOutput(key string, pin vm.Pin) {
	line := r.nextRect(theme.FieldHeight)
	text, color := pin.Type.String(), theme.TextDim
	if n := r.programNode(key); n != nil && n.Out.Index(pin.Name) >= 0 {
		if value, known := r.liveView.view.Output(n, n.Out.Index(pin.Name)); known {
			text, color = valueui.Summary(value.JSON()), valueui.Of(pin.Type).Color
		}
	}
	r.drawTypeDot(&line, pin.Type)
	ui.CutLeft(&line, r.u.Label(line, pin.Name, theme.Dim())+6)
	r.rightLabel(&line, text, color)
}

func (r *Inspector) drawTypeDot(line *ui.Rect, t graph.Type) {
	r.u.Circle(ui.CutLeft(line, 8).Center(), 4, valueui.Of(t).Color)
	ui.CutLeft(line, 7)
}

func nonNegative() ui.NumberOptions { return ui.NumberOptions{Max: math.Inf(1)} }
