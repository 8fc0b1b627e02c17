package inspector

import (
	"path"
	"slices"
	"strconv"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

func isFile(names ops.Names) bool {
	return slices.Contains([]ops.Names{ops.NamesBehavior, project.NamesImage, project.NamesFont, project.NamesMap, project.NamesScript, project.NamesSound}, names)
}

// drawNamePicker picks one of the project's names, or "". A long path is shown as its base name.
func (ins *Inspector) drawNamePicker(id ui.ID, field ui.Rect, names ops.Names, current, placeholder string) (string, bool) {
	content, label := ins.Session.Content(), current
	if isFile(names) && current != "" && ins.u.Width(current, theme.Body()) > field.W()-26 {
		label = path.Base(current)
	}
	ins.u.Tooltip(id, current)
	ins.offerMenu(field, names, current)
	picked, changed := valueui.NamePicker(ins.u, id, field, names, label, ui.PickerOptions{
		Placeholder: placeholder, AllowNew: !isFile(names),
		Invalid: isFile(names) && current != "" && content.AssetAt(current) == nil,
		Choices: func() []ui.Choice {
			choices := asChoices(content.Choices(names))
			if names == project.NamesAnimation {
				choices = asChoices(ins.animationNames())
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

// drawColorField draws a color as hex text, and a swatch that opens a field for each channel.
func (ins *Inspector) drawColorField(id ui.ID, field ui.Rect, hex string) valueui.Edit {
	c, _ := component.ParseColor(hex)
	swatch, popup := ui.CutLeft(&field, theme.FieldHeight), id.With("popup")
	if ins.u.Interact(id.With("swatch"), swatch).Clicked {
		ins.u.Open(popup, geom.V(swatch.Min.X, swatch.Max.Y+2))
	}
	var packed draw.Color
	for _, channel := range c {
		packed = packed<<8 | draw.Color(channel*255+0.5)
	}
	ins.u.Box(swatch, theme.Radius, packed, theme.WireIdle)
	ui.CutLeft(&field, 3)
	text := ins.u.TextField(id, field, hex, ui.TextOptions{})
	if typed, ok := component.ParseColor(text.Text); ok {
		text.Text = typed.Hex()
	}
	edit := valueui.Instant(source.NewString(text.Text), text.Committed)
	box, open := ins.u.BeginPopup(popup, 170, 4*lineHeight+2*theme.Pad)
	if !open {
		return edit
	}
	defer ins.u.Pop()
	box = box.Grow(-theme.Pad)
	for i, name := range []string{"red", "green", "blue", "opacity"} {
		line := ui.Inset(ui.CutTop(&box, lineHeight), 0, 2)
		ins.u.Label(ui.CutLeft(&line, 60), name, theme.Dim())
		e := ins.u.Number(popup.With(name), line, float64(int(c[i]*255+0.5)), ui.NumberOptions{Max: 255, Step: 1, Integer: true})
		if e.Changed || e.Done {
			c[i] = e.Value / 255
			edit = valueui.Edit{Value: source.NewString(c.Hex()), Changed: e.Changed, Done: e.Done}
		}
	}
	return edit
}

const layerCount = 32

// drawLayersField draws a button that opens a toggle for each collision layer.
func (ins *Inspector) drawLayersField(id ui.ID, field ui.Rect, label string, value *source.Value) (edit valueui.Edit) {
	const columns, cell = 8, 26.0
	popup := id.With("popup")
	if ins.u.Button(id, field, label) {
		ins.u.Open(popup, geom.V(field.Min.X, field.Max.Y+2))
	}
	box, open := ins.u.BeginPopup(popup, columns*cell+2*theme.Pad, (layerCount/columns+1)*cell+2*theme.Pad)
	if !open {
		return edit
	}
	defer ins.u.Pop()
	box = box.Grow(-theme.Pad)
	footer := ui.CutBottom(&box, theme.FieldHeight)
	all, none := ins.u.Button(popup.With("all"), ui.Column(footer, 0, 2, 4), "All"), ins.u.Button(popup.With("none"), ui.Column(footer, 1, 2, 4), "None")
	next := source.NewList()
	for i := range layerCount {
		layer := source.NewNumber(float64(i + 1))
		on := slices.ContainsFunc(value.Items, layer.Equal)
		at := geom.XYWH(box.Min.X+float64(i%columns)*cell, box.Min.Y+float64(i/columns)*cell, cell, cell).Grow(-1)
		toggled := ins.u.ButtonWith(popup.At(i+1), at, ui.ButtonOptions{Label: strconv.Itoa(i + 1), On: on, Flat: true})
		if all || !none && on != toggled {
			next.Items = append(next.Items, layer)
		}
	}
	return valueui.Instant(next, !next.Equal(value))
}
