package inspector

import (
	"path"
	"strings"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// drawComponentField draws one field of a component with its value from the files, and the live
// value if that has differed.
func (r *Inspector) drawComponentField(id ui.ID, component string, f project.Field, live *project.Parts) {
	s, symbols := r.subject, r.Session.Content().Symbols
	at := setting{
		label: f.Name, tip: f.Summary, keys: []string{component, f.Name}, isOverride: s.hasPrefab && f.Name != "position",
		value: f.JSON(&s.spec.Parts, symbols), inherited: f.JSON(&s.inherited.Parts, symbols),
	}
	// Once shown, the live value keeps its space, so that the page does not jump as the game runs.
	now, color := f.JSON(live, symbols), theme.TextFaint
	if valueui.Summary(now) != valueui.Summary(at.value) { // compared rounded, since an eased value may never quite arrive
		color = theme.Running
		r.diverged[id] = r.diverged[id] || !r.u.Input().Buttons[rawinput.MouseLeft].Down
	}
	minWidth := wideField
	if f.Kind == project.NumberField || f.Kind == project.BoolField {
		minWidth = narrowField
	}
	field := r.drawSettingLabel(id, at, minWidth)
	beside := r.diverged[id] && minWidth == narrowField && field.W() >= wideField
	if beside {
		r.u.Label(ui.CutRight(&field, 64), "now "+valueui.Summary(now), theme.Small().In(color).Right())
	}
	if s.readOnlyReason != "" {
		r.u.Label(field, fieldText(f, at.value), theme.Body())
	} else {
		r.commitSetting(at, r.drawFieldWidget(id, field, f, at))
	}
	if r.diverged[id] && !beside {
		r.liveLine("now "+fieldText(f, now), color)
	}
}

func fieldText(f project.Field, v *source.Value) string {
	switch {
	case f.Kind == project.LayersField && len(v.Items) == layerCount:
		return "all"
	case isFile(f.Names) && v.Text != "":
		return path.Base(v.Text)
	}
	return valueui.Summary(v)
}

func (r *Inspector) drawFieldWidget(id ui.ID, field ui.Rect, f project.Field, at setting) valueui.Edit {
	switch f.Kind {
	case project.NumberField:
		return valueui.Number(r.u, id, field, at.value.Number, r.numberLimits(at.keys, source.NewNumber(-1)))
	case project.Vec2Field:
		v, _ := at.value.Vec2()
		return valueui.Vec2(r.u, id, field, v, r.numberLimits(at.keys, source.NewVec2(geom.V(-1, -1))))
	case project.BoolField:
		return valueui.Instant(source.NewBool(!at.value.Bool), r.u.Checkbox(id, field, "", at.value.Bool))
	case project.ColorField:
		return r.drawColorField(id, field, at.value.Text)
	case project.LayersField:
		return r.drawLayersField(id, field, fieldText(f, at.value), at.value)
	}
	if f.Names != "" {
		picked, changed := r.drawNamePicker(id, field, f.Names, at.value.Text, "none")
		return valueui.Instant(source.NewString(picked), changed)
	}
	pin := vm.String(f.Name)
	pin.Choices = f.Choices
	return r.valueField(id, field, pin, at.value, valueui.Options{})
}

// numberLimits limits a number field to zero and above if the game rejects a negative value at
// those keys.
func (r *Inspector) numberLimits(keys []string, negative *source.Value) ui.NumberOptions {
	name := strings.Join(keys, " ")
	if _, known := r.allowsNegative[name]; !known {
		r.allowsNegative[name] = scenefile.Check(keys, negative) == nil
	}
	if r.allowsNegative[name] {
		return ui.NumberOptions{}
	}
	return nonNegative()
}
