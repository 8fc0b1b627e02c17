package valueui

import (
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
	"pinwheel/internal/theme"
)

// The choices by which a picker of files gets one that the project lacks.
const (
	NewFile    = "New…"
	ImportFile = "Import…"
)

// FileChoice is NewFile for a kind of name whose files the editor makes, ImportFile for one whose
// files come from elsewhere, and "" for one that names no file.
func FileChoice(kind ops.Names) string {
	switch kind {
	case ops.NamesBehavior, project.NamesScript, project.NamesPrefab, project.NamesScene:
		return NewFile
	case project.NamesImage, project.NamesFont, project.NamesMap, project.NamesSound, project.NamesMusic:
		return ImportFile
	}
	return ""
}

// NamePicker is [ui.UI.Picker] for names of one kind. A picker of files also offers its FileChoice,
// which makes a [ui.UI.Request] with the kind as its topic. The answer counts as picked.
func NamePicker(u *ui.UI, id ui.ID, r ui.Rect, kind ops.Names, label string, o ui.PickerOptions) (picked string, changed bool) {
	extra, existing := FileChoice(kind), o.Choices
	if extra != "" {
		o.Choices = func() []ui.Choice { return append(existing(), ui.Choice{Label: extra, Color: theme.Accent}) }
	}
	picked, changed = u.Picker(id, r, label, o)
	if changed && extra != "" && picked == extra {
		u.Request(id, string(kind))
		return label, false
	}
	if name, ok := u.TakeAnswer(id); ok {
		return name, true
	}
	return picked, changed
}
