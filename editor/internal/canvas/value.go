package canvas

import (
	"slices"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// NamesEntity asks a list of choices for the scene's entities, which an entity literal names.
const NamesEntity vm.Names = "entity"

// ValueOptions dress a ValueField.
type ValueOptions struct {
	Choices func(vm.Names) []string // see Choices; may be nil
	Invalid bool
}

// A ValueEdit is what happened to a ValueField in one frame.
type ValueEdit struct {
	Value   *source.Value // nil leaves the pin out
	Changed bool          // apply Value now
	Done    bool          // the gesture is over: see doc.Doc.Gesture
}

// Choices lists names for the pins of one node: vars, states and cooldowns
// from the document, and the rest from the project, which may be nil.
func Choices(d *doc.Doc, key string, project func(vm.Names) []string) func(vm.Names) []string {
	return func(kind vm.Names) (names []string) {
		switch kind {
		case vm.NamesVar:
			for _, v := range d.Graph().Vars {
				names = append(names, v.Name)
			}
			return names
		case vm.NamesState:
			return d.Listed(d.MachineOf(key), graph.States)
		}
		if project != nil {
			names = slices.Clone(project(kind))
		}
		for _, other := range d.Keys() {
			if op := d.Op(other); op != nil {
				for _, p := range op.Params {
					if name := d.Node(other).Text(p.Name); p.Names == kind && name != "" && !slices.Contains(names, name) {
						names = append(names, name)
					}
				}
			}
		}
		return names
	}
}

const noName = "(none)"

// ValueField edits one value of a pin, as its declaration says. A nil value shows the default.
func ValueField(u *ui.UI, id ui.ID, r ui.Rect, pin vm.Pin, value *source.Value, o ValueOptions) ValueEdit {
	if pin.Fields != nil {
		return objectField(u, id, r, pin, value, o)
	}
	v := pin.Default
	if v.Type = pin.Type; value != nil {
		var err error
		v, err = graph.Literal(pin.Type, value)
		o.Invalid = o.Invalid || err != nil
	}
	switch {
	case pin.Choices != nil || pin.Names != "" || pin.Type == graph.Entity:
		return nameField(u, id, r, pin, v, o)
	case value == nil && !pin.HasDefault:
		set := u.ButtonWith(id, r, ui.ButtonOptions{Label: "unset", Color: theme.TextFaint, Flat: true, Tip: "Click to give it a value"})
		u.Stroke(r, theme.Radius, 1, border(o.Invalid))
		return ValueEdit{v.JSON(), set, set}
	case pin.Type == graph.Bool:
		toggled := u.Checkbox(id, r, "", v.X != 0)
		return ValueEdit{source.NewBool(v.X == 0), toggled, toggled}
	case pin.Type == graph.String:
		e := u.TextField(id, r, v.Text, ui.TextOptions{Invalid: o.Invalid})
		return ValueEdit{source.NewString(e.Text), e.Committed, e.Committed}
	case pin.Type == graph.Vec2:
		x := u.Number(id.With("x"), ui.Column(r, 0, 2, 3), v.X, ui.NumberOptions{Invalid: o.Invalid})
		y := u.Number(id.With("y"), ui.Column(r, 1, 2, 3), v.Y, ui.NumberOptions{Invalid: o.Invalid})
		return ValueEdit{source.NewVec2(geom.V(x.Value, y.Value)), x.Changed || y.Changed, x.Done || y.Done}
	}
	e := u.Number(id, r, v.X, ui.NumberOptions{Invalid: o.Invalid})
	return ValueEdit{source.NewNumber(e.Value), e.Changed, e.Done}
}

func border(invalid bool) draw.Color {
	if invalid {
		return theme.Failure
	}
	return theme.Border
}

// pickerChrome is the width that a picker needs besides its text.
const pickerChrome = 27

// lastName is a name without its folders, and a behavior's without its extension too.
func lastName(pin vm.Pin, name string) string {
	if pin.Names == vm.NamesBehavior {
		name = strings.TrimSuffix(name, ".behavior")
	}
	if pin.Names == "" {
		return name
	}
	return name[strings.LastIndexByte(name, '/')+1:]
}

func nameField(u *ui.UI, id ui.ID, r ui.Rect, pin vm.Pin, v graph.Value, o ValueOptions) ValueEdit {
	kind, clearable := pin.Names, pin.Optional
	if pin.Type == graph.Entity {
		kind, clearable = NamesEntity, true
	}
	if i := choiceIndex(pin, v.Text); i >= 0 {
		v.Text = pin.Choices[i]
	}
	label := v.Text
	if !u.IsOpen(id.With("popup")) && u.Width(label, theme.Body())+pickerChrome > r.W()+1 {
		label = lastName(pin, label)
		u.Tooltip(id, v.Text)
	}
	picked, changed := u.Picker(id, r, label, ui.PickerOptions{
		Placeholder: "none", Invalid: o.Invalid,
		AllowNew: pin.Choices == nil && kind != vm.NamesVar && kind != vm.NamesState,
		Choices: func() (choices []ui.Choice) {
			names := pin.Choices
			if names == nil && o.Choices != nil {
				names = o.Choices(kind)
			}
			for i, name := range names {
				if choices = append(choices, ui.Choice{Label: name}); i < len(pin.Aliases) {
					choices[i].Summary = pin.Aliases[i]
				}
			}
			if clearable && v.Text != "" {
				choices = append(choices, ui.Choice{Label: noName})
			}
			return choices
		},
	})
	if clearable && picked == noName {
		if picked = ""; pin.Optional {
			return ValueEdit{nil, changed, changed}
		}
	}
	return ValueEdit{graph.Value{Type: pin.Type, Text: picked}.JSON(), changed, changed}
}

// objectField edits a param that is an object of numbers, in a popup.
func objectField(u *ui.UI, id ui.ID, r ui.Rect, pin vm.Pin, value *source.Value, o ValueOptions) (edit ValueEdit) {
	var numbers []string
	for _, f := range value.Members() {
		numbers = append(numbers, f.Value.String())
	}
	popup, label := id.With("popup"), strings.Join(numbers, ", ")
	if value == nil {
		label = "unset"
	}
	if u.ButtonWith(id, r, ui.ButtonOptions{Label: label, Color: theme.TextDim, Flat: true}) {
		u.Open(popup, geom.V(r.Min.X, r.Max.Y))
	}
	u.Stroke(r, theme.Radius, 1, border(o.Invalid))
	r, open := u.BeginPopup(popup, 190, float64(len(pin.Fields)+1)*(theme.RowHeight+2)+2*theme.Pad)
	if !open {
		return edit
	}
	defer u.Pop()
	r = r.Grow(-theme.Pad)
	for _, f := range pin.Fields {
		if !value.Get(f.Name).Is(source.Number) {
			value = value.With(f.Name, source.NewNumber(f.Default.X))
		}
	}
	for _, f := range pin.Fields {
		row := ui.Inset(ui.CutTop(&r, theme.RowHeight+2), 0, 2)
		u.Label(ui.CutLeft(&row, 80), f.Name, theme.Dim())
		if e := u.Number(popup.With(f.Name), row, value.Get(f.Name).Number, ui.NumberOptions{}); e.Changed || e.Done {
			edit = ValueEdit{value.With(f.Name, source.NewNumber(e.Value)), e.Changed, e.Done}
		}
	}
	if u.ButtonWith(popup.With("unset"), ui.Inset(r, 0, 2), ui.ButtonOptions{Label: "Unset", Disabled: pin.Required()}) {
		u.Close()
		return ValueEdit{nil, true, true}
	}
	return edit
}
