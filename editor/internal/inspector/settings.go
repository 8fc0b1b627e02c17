package inspector

import (
	"strings"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// A setting is one value that the subject's file can write: a component's field, an override or a
// starting var.
type setting struct {
	label, tip string
	keys       []string      // under "components"
	value      *source.Value // the effective one
	inherited  *source.Value // the value if the file did not write it
	isOverride bool          // writing it overrides another file's value

	of func(*subject) setting // the same setting of another subject; nil if it is shown for one only
}

// commitSetting writes an edit to the subject's file. A value equal to the inherited one is removed
// from the file instead.
func (ins *Inspector) commitSetting(st setting, e valueui.Edit) {
	if !e.Changed && !e.Done {
		return
	}
	if edited := editedAxis(st.value, e.Value); edited != (geom.Vec2{}) {
		ins.draggedAxis = edited
	}
	first, axis := ins.subject, ins.draggedAxis
	ins.draggedKeys = st.keys
	if e.Done {
		ins.draggedKeys, ins.draggedAxis = nil, geom.Vec2{}
	}
	ins.editSubjects("Set "+strings.Join(st.keys[max(0, len(st.keys)-2):], " ")+" of "+ins.subjectsName(), !e.Done, func(f *scenefile.File, s *subject) error {
		own, value := st, e.Value
		if s != first && st.of != nil {
			own = st.of(s)
			value = withChangedAxes(own.value, value, axis)
		}
		switch {
		case !e.Changed:
			return nil
		case value == nil || value.Equal(own.inherited):
			return f.Revert(s.name, st.keys, s.inherited.Components)
		}
		return f.Set(s.name, st.keys, value)
	})
}

// drawSettingLabel draws a setting's label, with a revert button if the file writes it, and returns
// the rectangle for its field.
func (ins *Inspector) drawSettingLabel(id ui.ID, st setting, minWidth float64) ui.Rect {
	written, style := ins.subject.own.Get(st.keys...) != nil, theme.Dim()
	width := ins.u.Width(st.label, style)
	if ins.subject.readOnlyReason == "" {
		width += buttonWidth - 4
	}
	label, field := ins.splitLine(width, minWidth)
	res := ins.u.Interact(id.With("label"), label)
	tip := st.tip
	switch {
	case ins.mixed(st):
		tip, style.Color = mixedTip, theme.Running
		ins.drawMixedMark(label)
		ins.commitSetting(st, valueui.Instant(st.value, res.Clicked))
	case written && st.isOverride:
		style.Color = theme.Accent
		ins.u.Fill(ui.Centered(ui.Rect{Min: label.Min, Max: ui.Vec2{X: label.Min.X - 9, Y: label.Max.Y}}, 2, 14), 1, theme.Accent)
	case written:
		style.Color = theme.Text
	}
	ins.u.Tooltip(id.With("label"), tip)
	if written && (st.isOverride || label.Union(field).Contains(ins.u.Mouse())) {
		ui.CutRight(&label, 1)
		if ins.iconButton(id.With("revert"), &label, draw.IconRevert, "Revert to "+valueui.Summary(st.inherited)) {
			ins.commitSetting(st, valueui.Instant(nil, true))
		}
	}
	ins.u.Label(label, st.label, style)
	return field
}

// drawSetting draws the label and the field of a setting that has a pin's type.
func (ins *Inspector) drawSetting(id ui.ID, st setting, pin ops.Pin, o valueui.Options) {
	field := ins.drawSettingLabel(id, st, ins.minFieldWidth(pin))
	if ins.subject.readOnlyReason != "" {
		ins.drawValue(id, field, pin, st.value)
		return
	}
	ins.commitSetting(st, ins.valueField(id, field, pin, st.value, o))
}
