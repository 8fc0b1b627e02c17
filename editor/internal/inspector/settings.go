package inspector

import (
	"strings"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/draw"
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
}

// commitSetting writes an edit to the subject's file. A value equal to the inherited one is removed
// from the file instead.
func (ins *Inspector) commitSetting(st setting, e valueui.Edit) {
	if !e.Changed && !e.Done {
		return
	}
	s := ins.subject
	ins.draggedKeys = st.keys
	if e.Done {
		ins.draggedKeys = nil
	}
	ins.editSubject("Set "+strings.Join(st.keys[max(0, len(st.keys)-2):], " ")+" of "+s.name, !e.Done, func(f *scenefile.File) error {
		switch {
		case !e.Changed:
			return nil
		case e.Value == nil || e.Value.Equal(st.inherited):
			return f.Revert(s.name, st.keys, s.inherited.Components)
		}
		return f.Set(s.name, st.keys, e.Value)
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
	ins.u.Interact(id.With("label"), label)
	ins.u.Tooltip(id.With("label"), st.tip)
	switch {
	case written && st.isOverride:
		style.Color = theme.Accent
		ins.u.Fill(ui.Centered(ui.Rect{Min: label.Min, Max: ui.Vec2{X: label.Min.X - 9, Y: label.Max.Y}}, 2, 14), 1, theme.Accent)
	case written:
		style.Color = theme.Text
	}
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
