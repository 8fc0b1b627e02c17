package valueui

import (
	"cmp"
	"slices"
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/theme"
)

// NamesEntity asks Options.Choices for the names of the scene's entities.
const NamesEntity ops.Names = "entity"

// NoName is the choice that clears a picker.
const NoName = "(none)"

// pickerPadding is the width that a picker needs besides its text.
const pickerPadding = 27

// ShortName is a file's name without its folders, and a behavior's without its extension too.
func ShortName(pin ops.Pin, name string) string {
	if pin.Names == ops.NamesBehavior {
		name = strings.TrimSuffix(name, ".behavior")
	}
	if pin.Names == "" || pin.Names == ops.NamesType {
		return name
	}
	return name[strings.LastIndexByte(name, '/')+1:]
}

// ChoiceIndex finds text among a pin's choices or their aliases, ignoring case. It returns -1 if it is neither.
func ChoiceIndex(pin ops.Pin, text string) int {
	same := func(choice string) bool { return strings.EqualFold(choice, strings.TrimSpace(text)) }
	return max(slices.IndexFunc(pin.Choices, same), slices.IndexFunc(pin.Aliases, same))
}

// namePicker picks one of a pin's choices, or the name of something in the project. typeNames is
// the kind of name that the pin's type calls for, or "" to go by the pin.
func namePicker(f field, typeNames ops.Names) Edit {
	u, pin, current := f.u, f.pin, f.value.Text
	kind, clearable := cmp.Or(typeNames, pin.Names), pin.Optional || typeNames != ""
	if i := ChoiceIndex(pin, current); i >= 0 {
		current = pin.Choices[i]
	}
	label := current
	if !u.IsOpen(f.id.With("popup")) && u.Width(label, theme.Body())+pickerPadding > f.rect.W()+1 {
		label = ShortName(pin, label)
		u.Tooltip(f.id, current)
	}
	picked, changed := NamePicker(u, f.id, f.rect, kind, label, ui.PickerOptions{
		Placeholder: "none", Invalid: f.Invalid,
		AllowNew: (pin.Choices == nil || kind == ops.NamesType) && kind != ops.NamesVar && kind != ops.NamesState,
		Choices:  func() []ui.Choice { return f.choices(kind, clearable && current != "") },
	})
	if clearable && picked == NoName {
		if pin.Optional {
			return Instant(nil, changed)
		}
		picked = ""
	}
	return Instant(types.Value{Type: pin.Type, Text: picked}.JSON(), changed)
}

func (f field) choices(kind ops.Names, offerNoName bool) (choices []ui.Choice) {
	names := f.pin.Choices
	if (names == nil || kind == ops.NamesType) && f.Choices != nil {
		names = slices.Concat(names, f.Choices(kind))
	}
	for i, name := range names {
		choice := ui.Choice{Label: name}
		if i < len(f.pin.Aliases) {
			choice.Summary = f.pin.Aliases[i]
		}
		if i < len(f.pin.Meanings) {
			choice.Summary = f.pin.Meanings[i]
		}
		choices = append(choices, choice)
	}
	if offerNoName {
		choices = append(choices, ui.Choice{Label: NoName})
	}
	return choices
}
