package inspector

import (
	"path"
	"strings"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/component"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// drawComponentField draws one field of a component with its value from the files, and the live
// value if that has differed.
func (ins *Inspector) drawComponentField(id ui.ID, componentName string, f component.Field, live component.Set) {
	s, names := ins.subject, ins.Session.Content().Names
	of := func(s *subject) setting {
		return setting{
			label: f.Name, tip: f.Summary, keys: []string{componentName, f.Name}, isOverride: s.hasPrefab && (f.Name != "position" || s.spec.FromPrefab),
			value: f.JSON(s.spec.Components, names), inherited: f.JSON(s.inherited.Components, names),
		}
	}
	st := of(s)
	st.of = of
	// Once shown, the live value keeps its space, so that the page does not jump as the game runs.
	now, color := f.JSON(live, ins.Session.World().Behaviors().Heap()), theme.TextFaint
	if valueui.Summary(now) != valueui.Summary(st.value) { // compared rounded, since an eased value may never quite arrive
		color = theme.Running
		ins.diverged[id] = ins.diverged[id] || !ins.u.Input().Buttons[rawinput.MouseLeft].Down
	}
	minWidth := wideField
	if f.Kind == component.NumberField || f.Kind == component.BoolField {
		minWidth = narrowField
	}
	field := ins.drawSettingLabel(id, st, minWidth)
	beside := ins.diverged[id] && minWidth == narrowField && field.W() >= wideField
	if beside {
		ins.u.Label(ui.CutRight(&field, 64), "now "+valueui.Summary(now), theme.Small().In(color).Right())
	}
	if s.readOnlyReason != "" {
		ins.u.Label(field, fieldText(f, st.value), theme.Body())
	} else {
		ins.commitSetting(st, ins.drawFieldWidget(id, field, f, st))
	}
	if ins.diverged[id] && !beside {
		ins.liveLine("now "+fieldText(f, now), color)
	}
}

func fieldText(f component.Field, v *source.Value) string {
	switch {
	case f.Kind == component.LayersField && len(v.Items) == layerCount:
		return "all"
	case isFile(f.Names) && v.Text != "":
		return path.Base(v.Text)
	}
	return valueui.Summary(v)
}

func (ins *Inspector) drawFieldWidget(id ui.ID, field ui.Rect, f component.Field, st setting) valueui.Edit {
	switch f.Kind {
	case component.NumberField:
		return valueui.Number(ins.u, id, field, st.value.Number, ins.numberLimits(st.keys, source.NewNumber(-1)))
	case component.Vec2Field:
		v, _ := st.value.Vec2()
		return valueui.Vec2(ins.u, id, field, v, ins.numberLimits(st.keys, source.NewVec2(geom.V(-1, -1))))
	case component.BoolField:
		return valueui.Instant(source.NewBool(!st.value.Bool), ins.u.Checkbox(id, field, "", st.value.Bool))
	case component.ColorField:
		return ins.drawColorField(id, field, st.value.Text)
	case component.LayersField:
		return ins.drawLayersField(id, field, fieldText(f, st.value), st.value)
	}
	if f.Names != "" {
		picked, changed := ins.drawNamePicker(id, field, f.Names, st.value.Text, "none")
		return valueui.Instant(source.NewString(picked), changed)
	}
	pin := ops.String(f.Name)
	pin.Choices, pin.Multiline = f.Choices, f.Syntax == component.TemplateSyntax
	return ins.valueField(id, field, pin, st.value, valueui.Options{})
}

// numberLimits limits a number field to zero and above if the game rejects a negative value at
// those keys.
func (ins *Inspector) numberLimits(keys []string, negative *source.Value) ui.NumberOptions {
	name := strings.Join(keys, " ")
	if _, known := ins.allowsNegative[name]; !known {
		ins.allowsNegative[name] = scenefile.Check(keys, negative) == nil
	}
	if ins.allowsNegative[name] {
		return ui.NumberOptions{}
	}
	return nonNegative()
}
