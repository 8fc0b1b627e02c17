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

func (r *Rail) pins(id ui.ID, key string) {
	params := r.Doc.Op(key).Params
	in, out := r.Doc.Pins(key)
	if len(params) > 0 {
		r.titled("Params", func() {
			for _, pin := range params {
				r.param(id.With("param").With(pin.Name), key, pin.Name, pin)
			}
		})
	}
	if len(in) > 0 {
		r.titled("Inputs", func() {
			for _, pin := range in {
				r.input(id.With("in").With(pin.Name), key, pin)
			}
		})
	}
	if len(out) > 0 {
		r.titled("Outputs", func() {
			for _, pin := range out {
				r.output(key, pin)
			}
		})
	}
}

func (r *Rail) options(key string, pin vm.Pin) valueui.Options {
	content := r.Session.Content()
	return valueui.Options{
		Choices: r.Doc.Choices(key, content.Choices),
		Invalid: slices.ContainsFunc(content.Problems, func(p source.Problem) bool {
			return p.File == r.Doc.File && p.Node == key && p.Pin == pin.Name
		}),
	}
}

func (r *Rail) param(id ui.ID, key, label string, pin vm.Pin) {
	e := r.value(id, r.labeled(label, r.room(pin)), pin, r.Doc.Node(key).Param(pin.Name), r.options(key, pin))
	r.gesture(id, e.Changed, e.Done, func() { r.Doc.SetParam(key, pin.Name, e.Value) })
	r.overridden(key, pin)
}

// overridden warns that the selected entity will not feel a change to a value.
func (r *Rail) overridden(key string, pin vm.Pin) {
	if n := r.live(key); n != nil {
		w := r.Session.World()
		if value := scenefile.Written(r.Session, r.running.entity).Overrides.Get(n.ID, pin.Name); value != nil {
			r.caption(w.Name(r.running.entity)+" overrides this with "+valueui.Summary(value)+".", theme.Accent)
		}
	}
}

func (r *Rail) input(id ui.ID, key string, pin vm.Pin) {
	d, b := r.Doc, r.Doc.Node(key).Binding(pin.Name)
	fed := b != nil && b.Value == nil
	least := r.room(pin)
	if fed {
		least = wide - buttonWidth
	}
	field := r.labeled(pin.Name, least+buttonWidth)
	r.feeds(id.With("feed"), &field, key, pin)
	ui.CutRight(&field, 2)
	switch {
	case !fed:
		var value *source.Value
		if b != nil {
			value = b.Value
		}
		e := r.value(id, field, pin, value, r.options(key, pin))
		r.gesture(id, e.Changed, e.Done, func() { d.SetLiteral(key, pin.Name, e.Value) })
		r.overridden(key, pin)
		return
	case b.From == "":
		if r.chip(id, field, b.Var, pin.Type, "Reads this var. Click to pick another.") {
			r.u.Open(id.With("feed").With("menu"), geom.V(field.Min.X, field.Max.Y))
		}
	default:
		from := b.From
		if _, out := d.Pins(b.From); len(out) > 1 {
			from += " · " + d.Source(b).Name
		}
		if r.chip(id, field, "← "+from, pin.Type, "Wired from this node. Click to select it.") && d.Node(b.From) != nil {
			r.reveal(b.From)
		}
	}
	if valueui.Of(pin.Type).Numeric {
		r.scaling(id, key, b)
	}
	if n := r.live(key); n != nil {
		text := "not read while watched"
		if k := slices.IndexFunc(n.In, func(in vm.Input) bool { return in.Name == pin.Name }); k >= 0 {
			if value, known := r.running.view.Input(n, k); known {
				text = "now " + valueui.Summary(value.JSON())
			}
		}
		r.now(text, valueui.Of(pin.Type).Color)
	}
}

func (r *Rail) chip(id ui.ID, field ui.Rect, text string, t graph.Type, tip string) bool {
	res := r.u.Interact(id, field)
	r.u.Tooltip(id, tip)
	valueui.Chip(r.u, field, t, res.Hovered)
	r.u.Label(ui.Inset(field, 9, 0), text, theme.Body())
	return res.Clicked
}

// feeds is the menu of what can feed an input: a value, a var, or an output that fits.
func (r *Rail) feeds(id ui.ID, field *ui.Rect, key string, pin vm.Pin) {
	d, menu := r.Doc, id.With("menu")
	if r.button(id, field, draw.IconMore, "Feed it from a value, a var or a wire") {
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
	choices = append(choices, ui.Choice{Label: "A new var", Group: "Vars", Summary: d.FreshVar(pin.Name)})
	edits = append(edits, func() (err error) {
		name := d.FreshVar(pin.Name)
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
		for _, end := range d.Ends(other, doc.Output) {
			if t, _ := d.TypeOf(end); t == pin.Type && other != key {
				choices = append(choices, ui.Choice{Label: other + " · " + end.Name, Group: "Wires", Color: color})
				edits = append(edits, func() error { return d.Wire(doc.Join(end, doc.End{Node: key, Side: doc.Input, Name: pin.Name})) })
			}
		}
	}
	i := r.u.Palette(menu, choices, ui.PaletteOptions{Placeholder: "Feed " + pin.Name + " from", Width: 260})
	if i >= 0 {
		r.try(edits[i])
	}
}

func (r *Rail) scaling(id ui.ID, key string, b *graph.Binding) {
	scale, offset := 1.0, 0.0
	if b.Scale != nil {
		scale = b.Scale.Number
	}
	if b.Offset != nil {
		offset = b.Offset.Number
	}
	field := r.labeled("", wide)
	times := r.u.Number(id.With("scale"), ui.Column(field, 0, 2, 3), scale, ui.NumberOptions{Prefix: "×"})
	plus := r.u.Number(id.With("offset"), ui.Column(field, 1, 2, 3), offset, ui.NumberOptions{Prefix: "+"})
	r.u.Tooltip(id.With("scale"), "Scale: the input reads value × scale + offset")
	r.u.Tooltip(id.With("offset"), "Offset: the input reads value × scale + offset")
	r.gesture(id, times.Changed || plus.Changed, times.Done || plus.Done, func() { r.Doc.SetScale(key, b.Pin, times.Value, plus.Value) })
}

func (r *Rail) output(key string, pin vm.Pin) {
	line := r.take(theme.FieldHeight)
	text, color := pin.Type.String(), theme.TextDim
	if n := r.live(key); n != nil && n.Out.Index(pin.Name) >= 0 {
		if value, known := r.running.view.Output(n, n.Out.Index(pin.Name)); known {
			text, color = valueui.Summary(value.JSON()), valueui.Of(pin.Type).Color
		}
	}
	r.dot(&line, pin.Type)
	ui.CutLeft(&line, r.u.Label(line, pin.Name, theme.Dim())+6)
	r.aside(&line, text, color)
}

func (r *Rail) dot(line *ui.Rect, t graph.Type) {
	r.u.Circle(ui.CutLeft(line, 8).Center(), 4, valueui.Of(t).Color)
	ui.CutLeft(line, 7)
}

func unsigned() ui.NumberOptions { return ui.NumberOptions{Max: math.Inf(1)} }
