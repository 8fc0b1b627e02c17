package inspector

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// field is one field of a component: what the files say, and beside it what the game has made of that.
func (r *Rail) field(id ui.ID, component string, f project.Field, live *project.Parts) {
	s, symbols := r.subject, r.Session.Content().Symbols
	at := slot{
		label: f.Name, tip: f.Summary, keys: []string{component, f.Name}, marked: s.hasPrefab && f.Name != "position",
		value: f.JSON(&s.spec.Parts, symbols), under: f.JSON(&s.base.Parts, symbols),
	}
	// Once shown, the live value keeps its space, so that the page does not jump as the game runs.
	now, color := f.JSON(live, symbols), theme.TextFaint
	if valueui.Summary(now) != valueui.Summary(at.value) { // compared rounded, since an eased value may never quite arrive
		color = theme.Running
		r.strayed[id] = r.strayed[id] || !r.u.Input().Buttons[rawinput.MouseLeft].Down
	}
	least := wide
	if f.Kind == project.NumberField || f.Kind == project.BoolField {
		least = narrow
	}
	field := r.slotLabel(id, at, least)
	beside := r.strayed[id] && least == narrow && field.W() >= wide
	if beside {
		r.u.Label(ui.CutRight(&field, 64), "now "+valueui.Summary(now), theme.Small().In(color).Right())
	}
	if s.locked != "" {
		r.u.Label(field, shown(f, at.value), theme.Body())
	} else {
		r.commit(at, r.fieldWidget(id, field, f, at))
	}
	if r.strayed[id] && !beside {
		r.now("now "+shown(f, now), color)
	}
}

func shown(f project.Field, v *source.Value) string {
	switch {
	case f.Kind == project.LayersField && len(v.Items) == layerCount:
		return "all"
	case isFile(f.Names) && v.Text != "":
		return path.Base(v.Text)
	}
	return valueui.Summary(v)
}

func (r *Rail) fieldWidget(id ui.ID, field ui.Rect, f project.Field, at slot) valueui.Edit {
	switch f.Kind {
	case project.NumberField:
		return valueui.Number(r.u, id, field, at.value.Number, r.limits(at.keys, source.NewNumber(-1)))
	case project.Vec2Field:
		v, _ := at.value.Vec2()
		return valueui.Vec2(r.u, id, field, v, r.limits(at.keys, source.NewVec2(geom.V(-1, -1))))
	case project.BoolField:
		return valueui.Instant(source.NewBool(!at.value.Bool), r.u.Checkbox(id, field, "", at.value.Bool))
	case project.ColorField:
		return r.color(id, field, at.value.Text)
	case project.LayersField:
		return r.layers(id, field, shown(f, at.value), at.value)
	}
	if f.Names != "" {
		picked, changed := r.namePicker(id, field, f.Names, at.value.Text, "none")
		return valueui.Instant(source.NewString(picked), changed)
	}
	pin := vm.String(f.Name)
	pin.Choices = f.Choices
	return r.value(id, field, pin, at.value, valueui.Options{})
}

// limits stops a field at zero if the game refuses a negative value there.
func (r *Rail) limits(keys []string, negative *source.Value) ui.NumberOptions {
	name := strings.Join(keys, " ")
	if _, known := r.signed[name]; !known {
		r.signed[name] = scenefile.Check(keys, negative) == nil
	}
	if r.signed[name] {
		return ui.NumberOptions{}
	}
	return unsigned()
}

func isFile(names vm.Names) bool {
	return slices.Contains([]vm.Names{vm.NamesBehavior, project.NamesImage, project.NamesMap, project.NamesScript, project.NamesSound}, names)
}

// namePicker picks one of the project's names, or "". A file goes by its base name while the list is shut.
func (r *Rail) namePicker(id ui.ID, field ui.Rect, names vm.Names, current, placeholder string) (string, bool) {
	content, label := r.Session.Content(), current
	if isFile(names) && current != "" && r.u.Width(current, theme.Body()) > field.W()-26 {
		label = path.Base(current)
	}
	r.u.Tooltip(id, current)
	picked, changed := r.u.Picker(id, field, label, ui.PickerOptions{
		Placeholder: placeholder, AllowNew: !isFile(names),
		Invalid: isFile(names) && current != "" && content.AssetAt(current) == nil,
		Choices: func() []ui.Choice {
			choices := asChoices(content.Choices(names))
			if names == project.NamesAnimation {
				choices = asChoices(r.animationNames())
			}
			if current != "" {
				choices = append(choices, ui.Choice{Label: valueui.NoName})
			}
			return choices
		},
	})
	if picked == valueui.NoName {
		picked = ""
	}
	return picked, changed && picked != current
}

// color is a swatch that opens a number for each channel, and the color as text.
func (r *Rail) color(id ui.ID, field ui.Rect, hex string) valueui.Edit {
	c, _ := project.ParseColor(hex)
	swatch, popup := ui.CutLeft(&field, theme.FieldHeight), id.With("popup")
	if r.u.Interact(id.With("swatch"), swatch).Clicked {
		r.u.Open(popup, geom.V(swatch.Min.X, swatch.Max.Y+2))
	}
	var packed draw.Color
	for _, channel := range c {
		packed = packed<<8 | draw.Color(channel*255+0.5)
	}
	r.u.Box(swatch, theme.Radius, packed, theme.WireIdle)
	ui.CutLeft(&field, 3)
	text := r.u.TextField(id, field, hex, ui.TextOptions{})
	if typed, ok := project.ParseColor(text.Text); ok {
		text.Text = typed.Hex()
	}
	edit := valueui.Instant(source.NewString(text.Text), text.Committed)
	box, open := r.u.BeginPopup(popup, 170, 4*lineHeight+2*theme.Pad)
	if !open {
		return edit
	}
	defer r.u.Pop()
	box = box.Grow(-theme.Pad)
	for i, name := range []string{"red", "green", "blue", "opacity"} {
		line := ui.Inset(ui.CutTop(&box, lineHeight), 0, 2)
		r.u.Label(ui.CutLeft(&line, 60), name, theme.Dim())
		e := r.u.Number(popup.With(name), line, float64(int(c[i]*255+0.5)), ui.NumberOptions{Max: 255, Step: 1, Integer: true})
		if e.Changed || e.Done {
			c[i] = e.Value / 255
			edit = valueui.Edit{Value: source.NewString(c.Hex()), Changed: e.Changed, Done: e.Done}
		}
	}
	return edit
}

const layerCount = 32

// layers is a button that opens a switch for each layer.
func (r *Rail) layers(id ui.ID, field ui.Rect, label string, value *source.Value) (edit valueui.Edit) {
	const across, cell = 8, 26.0
	popup := id.With("popup")
	if r.u.Button(id, field, label) {
		r.u.Open(popup, geom.V(field.Min.X, field.Max.Y+2))
	}
	box, open := r.u.BeginPopup(popup, across*cell+2*theme.Pad, (layerCount/across+1)*cell+2*theme.Pad)
	if !open {
		return edit
	}
	defer r.u.Pop()
	box = box.Grow(-theme.Pad)
	foot := ui.CutBottom(&box, theme.FieldHeight)
	all, none := r.u.Button(popup.With("all"), ui.Column(foot, 0, 2, 4), "All"), r.u.Button(popup.With("none"), ui.Column(foot, 1, 2, 4), "None")
	next := source.NewList()
	for i := range layerCount {
		layer := source.NewNumber(float64(i + 1))
		on := slices.ContainsFunc(value.Items, layer.Equal)
		at := geom.XYWH(box.Min.X+float64(i%across)*cell, box.Min.Y+float64(i/across)*cell, cell, cell).Grow(-1)
		toggled := r.u.ButtonWith(popup.At(i+1), at, ui.ButtonOptions{Label: strconv.Itoa(i + 1), On: on, Flat: true})
		if all || !none && on != toggled {
			next.Items = append(next.Items, layer)
		}
	}
	return valueui.Instant(next, !next.Equal(value))
}
