package inspector

import (
	"strings"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/vm"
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
func (r *Inspector) commitSetting(at setting, e valueui.Edit) {
	if !e.Changed && !e.Done {
		return
	}
	s := r.subject
	r.draggedKeys = at.keys
	if e.Done {
		r.draggedKeys = nil
	}
	r.editSubject("Set "+strings.Join(at.keys[max(0, len(at.keys)-2):], " ")+" of "+s.name, !e.Done, func(f *scenefile.File) error {
		switch {
		case !e.Changed:
			return nil
		case e.Value == nil || e.Value.Equal(at.inherited):
			return f.Revert(s.name, at.keys, s.inherited.Has)
		}
		return f.Set(s.name, at.keys, e.Value)
	})
}

// drawSettingLabel draws a setting's label, with a revert button if the file writes it, and returns
// the rectangle for its field.
func (r *Inspector) drawSettingLabel(id ui.ID, at setting, minWidth float64) ui.Rect {
	written, style := r.subject.own.Get(at.keys...) != nil, theme.Dim()
	width := r.u.Width(at.label, style)
	if r.subject.readOnlyReason == "" {
		width += buttonWidth - 4
	}
	label, field := r.splitLine(width, minWidth)
	r.u.Interact(id.With("label"), label)
	r.u.Tooltip(id.With("label"), at.tip)
	switch {
	case written && at.isOverride:
		style.Color = theme.Accent
		r.u.Fill(ui.Centered(ui.Rect{Min: label.Min, Max: ui.Vec2{X: label.Min.X - 9, Y: label.Max.Y}}, 2, 14), 1, theme.Accent)
	case written:
		style.Color = theme.Text
	}
	if written && (at.isOverride || label.Union(field).Contains(r.u.Mouse())) {
		ui.CutRight(&label, 1)
		if r.iconButton(id.With("revert"), &label, draw.IconRevert, "Revert to "+valueui.Summary(at.inherited)) {
			r.commitSetting(at, valueui.Instant(nil, true))
		}
	}
	r.u.Label(label, at.label, style)
	return field
}

// drawSetting draws the label and the field of a setting that has a pin's type.
func (r *Inspector) drawSetting(id ui.ID, at setting, pin vm.Pin, o valueui.Options) {
	field := r.drawSettingLabel(id, at, r.minFieldWidth(pin))
	if r.subject.readOnlyReason != "" {
		r.u.Label(field, valueui.Summary(at.value), theme.Body())
		return
	}
	r.commitSetting(at, r.valueField(id, field, pin, at.value, o))
}
