package inspector

import (
	"fmt"
	"slices"
	"strings"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// The names by which a picker offers a list and a record.
const listKind, recordKind = "list", "record"

// kindOf is a simple type's name, or else listKind or recordKind.
func kindOf(t types.Type) string {
	switch {
	case t.IsList():
		return listKind
	case t.IsRecord():
		return recordKind
	}
	return t.String()
}

// typeOfKind is the type that a picked kind or a typed spelling makes of the present one, which
// becomes the item of a list or the first field of a record.
func typeOfKind(picked string, present types.Type) (types.Type, error) {
	switch {
	case picked == listKind:
		return types.ListOf(present), nil
	case picked == recordKind && present.Item().IsRecord():
		return present.Item(), nil
	case picked == recordKind:
		return types.RecordOf(types.Field{Name: "value", Type: present}), nil
	}
	t, err := types.FromText(picked)
	if err != nil {
		return present, fmt.Errorf("%.60q is not a type%w", picked, err)
	}
	return t, nil
}

// typeField draws a picker for a type, and under it the type of a list's items or a record's
// fields. It returns the type as the user has left it.
func (ins *Inspector) typeField(id ui.ID, r ui.Rect, t types.Type) types.Type {
	edited := ins.typeParts(id, r, t)
	if len(edited) > types.MaxSpelling {
		ins.u.Toast("A type cannot be longer than 2,000 characters.", theme.Warning)
		return t
	}
	return edited
}

func (ins *Inspector) typeParts(id ui.ID, r ui.Rect, t types.Type) types.Type {
	ins.u.Tooltip(id, t.String())
	picked, changed := ins.u.Picker(id, r, kindOf(t), ui.PickerOptions{AllowNew: true, Choices: ins.typeChoices})
	edited := t
	if !t.IsSimple() {
		ins.indented(valueui.Of(t).Color, func() {
			if t.IsList() {
				edited = types.ListOf(ins.typeParts(id.With("item"), ins.labeled("of", narrowField), t.Item()))
			} else {
				edited = ins.recordFields(id, t.Fields())
			}
		})
	}
	if !changed {
		return edited
	}
	edited, err := typeOfKind(picked, t)
	if err != nil {
		ins.u.Toast(ui.Sentence(err), theme.Warning)
	}
	return edited
}

func (ins *Inspector) typeChoices() (choices []ui.Choice) {
	for _, t := range types.Simple() {
		choices = append(choices, ui.Choice{Label: t.String(), Color: valueui.Of(t).Color})
	}
	choices = append(choices,
		ui.Choice{Label: listKind, Summary: "any number of items", Color: theme.PinList},
		ui.Choice{Label: recordKind, Summary: "named fields", Color: theme.PinRecord})
	for _, t := range doc.CompositeTypes(ins.Session.Content()) {
		choices = append(choices, ui.Choice{Label: t.String(), Group: "In this project", Color: valueui.Of(t).Color})
	}
	return choices
}

// recordFields draws a line for each of a record's fields, and returns the record.
func (ins *Inspector) recordFields(id ui.ID, fields []types.Field) types.Type {
	edited, removed := slices.Clone(fields), -1
	for i, f := range fields {
		id, line := id.With("field").At(i), ins.nextLine()
		line.Max.X += 4
		remove := ui.ButtonOptions{Icon: draw.IconMinus, Tip: "Remove this field", Flat: true, Disabled: len(fields) == 1}
		if ins.u.ButtonWith(id.With("remove"), ui.CutRight(&line, buttonWidth), remove) {
			removed = i
		}
		e := ins.u.TextField(id.With("name"), ui.Column(line, 0, 2, columnGap), f.Name, ui.TextOptions{})
		if name := strings.TrimSpace(e.Text); e.Committed && name != f.Name && ins.checkFieldName(name, fields) {
			edited[i].Name = name
		}
		edited[i].Type = ins.typeParts(id.With("type"), ui.Column(line, 1, 2, columnGap), f.Type)
	}
	e := ins.u.TextField(id.With("add"), ins.nextLine(), "", ui.TextOptions{Icon: draw.IconPlus, Placeholder: "Add a field"})
	if name := strings.TrimSpace(e.Text); e.Committed && name != "" && ins.checkFieldName(name, fields) {
		edited = append(edited, types.Field{Name: name})
	}
	if removed >= 0 {
		edited = slices.Delete(edited, removed, removed+1)
	}
	return types.RecordOf(edited...)
}

// checkFieldName reports whether a record can have another field of some name, and tells the user if not.
func (ins *Inspector) checkFieldName(name string, fields []types.Field) bool {
	switch {
	case !types.IsWord(name):
		ins.u.Toast("A field's name is a word of letters, digits and underscores, and does not start with a digit.", theme.Warning)
	case slices.ContainsFunc(fields, func(f types.Field) bool { return f.Name == name }):
		ins.u.Toast(fmt.Sprintf("There is already a field named %q.", name), theme.Warning)
	default:
		return true
	}
	return false
}

// typeParam is typeField for a param that names a type.
func (ins *Inspector) typeParam(id ui.ID, r ui.Rect, pin ops.Pin, value *source.Value) valueui.Edit {
	s, _ := pin.Read(value)
	t := ins.typeField(id, r, s.Type)
	return valueui.Instant(source.NewString(t.String()), t != s.Type)
}
