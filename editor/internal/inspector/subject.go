package inspector

import (
	"strings"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// A subject is the entity or the prefab being inspected.
type subject struct {
	name, path string
	entity     vm.Entity          // 0 for a prefab
	spec       *project.Spec      // nil for a prefab that has never loaded
	base       *project.Blueprint // what it would be if its file said nothing
	own        *source.Value      // the components that its file writes
	hasPrefab  bool
	locked     string // why it cannot be edited, or ""
}

func (r *Rail) findSubject() {
	content, last := r.Session.Content(), r.subject
	s := &subject{base: &project.Blueprint{Parts: project.Defaults()}}
	switch e := r.Session.Selected(); {
	case r.Prefab != "":
		s.name, s.path = project.IDOf(r.Prefab), r.Prefab
		s.spec = content.Prefab(vm.SymbolOf(s.name))
	case e != 0:
		s.entity, s.name, s.spec = e, r.Session.World().Name(e), scenefile.Written(r.Session, e)
		s.path, s.locked = s.spec.File, scenefile.Elsewhere(s.spec)
		if prefab := content.Prefab(vm.SymbolOf(s.spec.Prefab)); prefab != nil {
			s.base, s.hasPrefab = prefab.Blueprint, true
		}
	default:
		r.subject = nil
		return
	}
	if s.locked == "" {
		if file, err := r.parse(s.path); err != nil {
			s.locked = capital(err.Error())
		} else {
			s.own = file.Components(s.name)
		}
	}
	r.subject = s
	if last == nil || last.name != s.name || last.path != s.path {
		clear(r.strayed)
		r.search = ""
	}
}

// inheritedBehavior is the base, unless the subject runs another behavior, which takes none of its overrides and vars.
func (s *subject) inheritedBehavior() *project.Blueprint {
	if s.base.Behavior != s.spec.Behavior {
		return &project.Blueprint{}
	}
	return s.base
}

// edit changes the subject's file.
func (r *Rail) edit(label string, ongoing bool, edit func(f *scenefile.File) error) {
	s := r.subject
	if s.locked != "" {
		r.u.Toast(s.locked, theme.Warning)
		return
	}
	r.try(func() error { return scenefile.Edit(r.Files, s.path, label, ongoing, edit) })
}

// A slot is one value of the subject's.
type slot struct {
	label, tip string
	keys       []string // under "components"
	value      *source.Value
	under      *source.Value // as it is, and as it would be if the file did not write it
	marked     bool          // writing it overrides another file
}

// commit writes an edit of a slot. A value that is the same as what lies under it is left out of the file.
func (r *Rail) commit(at slot, e valueui.Edit) {
	if !e.Changed && !e.Done {
		return
	}
	s := r.subject
	r.dragged = at.keys
	if e.Done {
		r.dragged = nil
	}
	r.edit("Set "+strings.Join(at.keys[max(0, len(at.keys)-2):], " ")+" of "+s.name, !e.Done, func(f *scenefile.File) error {
		switch {
		case !e.Changed:
			return nil
		case e.Value == nil || e.Value.Equal(at.under):
			return f.Revert(s.name, at.keys, s.base.Has)
		}
		return f.Set(s.name, at.keys, e.Value)
	})
}

// slotLabel draws a slot's label, with a revert button if the file writes it, and returns the room for its field.
func (r *Rail) slotLabel(id ui.ID, at slot, least float64) ui.Rect {
	written, style := r.subject.own.Get(at.keys...) != nil, theme.Dim()
	width := r.u.Width(at.label, style)
	if r.subject.locked == "" {
		width += buttonWidth - 4
	}
	label, field := r.split(width, least)
	r.u.Interact(id.With("label"), label)
	r.u.Tooltip(id.With("label"), at.tip)
	switch {
	case written && at.marked:
		style.Color = theme.Accent
		r.u.Fill(ui.Centered(ui.Rect{Min: label.Min, Max: ui.Vec2{X: label.Min.X - 9, Y: label.Max.Y}}, 2, 14), 1, theme.Accent)
	case written:
		style.Color = theme.Text
	}
	if written && (at.marked || label.Union(field).Contains(r.u.Mouse())) {
		ui.CutRight(&label, 1)
		if r.button(id.With("revert"), &label, draw.IconRevert, "Revert to "+valueui.Summary(at.under)) {
			r.commit(at, valueui.Instant(nil, true))
		}
	}
	r.u.Label(label, at.label, style)
	return field
}

// pinSlot is a line for an override or a starting value.
func (r *Rail) pinSlot(id ui.ID, at slot, pin vm.Pin, o valueui.Options) {
	field := r.slotLabel(id, at, r.room(pin))
	if r.subject.locked != "" {
		r.u.Label(field, valueui.Summary(at.value), theme.Body())
		return
	}
	r.commit(at, r.value(id, field, pin, at.value, o))
}
