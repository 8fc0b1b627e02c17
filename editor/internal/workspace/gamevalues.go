package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pinwheel/editor/internal/refs"
	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
)

// EditSettings changes the project's settings as Edit does, and creates their file if there is none.
func (w *Workspace) EditSettings(label string, ongoing bool, edit func(settings *source.Value) *source.Value) error {
	change, err := w.editedSettings(edit)
	if err == nil {
		w.Edit(label, ongoing, change)
	}
	return err
}

func (w *Workspace) editedSettings(edit func(settings *source.Value) *source.Value) (project.Change, error) {
	data, before := w.Bytes(project.SettingsFile), source.NewObject().With("version", source.NewNumber(1))
	if data != nil {
		var problems source.Problems
		before, problems = source.ParseJSON(project.SettingsFile, data)
		hasError := func(p source.Problem) bool { return p.File == project.SettingsFile && p.Severity == source.Error }
		if problems.HasErrors() || slices.ContainsFunc(w.session.Content().Problems, hasError) {
			return project.Change{}, fmt.Errorf("%s has an error; fix that first", project.SettingsFile)
		}
	}
	if after := edit(before); !after.Equal(before) {
		data = project.FormatJSON(project.KindOf(project.SettingsFile), after)
	}
	return changeOf(project.SettingsFile, data), nil
}

// CanNameGameValue says why a new game value cannot have a name, or returns nil.
func (w *Workspace) CanNameGameValue(name string) error {
	if strings.TrimSpace(name) == "" {
		return errors.New("a game value needs a name")
	}
	if _, taken := w.session.Content().Settings.Value(name); taken {
		return fmt.Errorf("there is already a game value named %q", name)
	}
	return nil
}

// RenameGameValue gives a game value a new name, as one undo step: in the settings, in the ops and formulas
// that name it, in overrides, in components' texts and formulas, and in scripts and play files.
func (w *Workspace) RenameGameValue(name, to string) error {
	return w.Rename(refs.Symbol{Kind: project.NamesValue, Name: name}, to)
}

// SavesWarning says what renaming a game value does to players' saves, or returns "" if no save can hold it.
func (w *Workspace) SavesWarning(name string) string {
	content := w.session.Content()
	savesSlots := func(path string) bool {
		return !project.KindOf(path).IsBinary() && (bytes.Contains(w.Bytes(path), []byte(`"SaveGame"`)) || bytes.Contains(w.Bytes(path), []byte("Game.save")))
	}
	if declared, _ := content.Settings.Value(name); !declared.Saved && !slices.ContainsFunc(content.Paths(), savesSlots) {
		return ""
	}
	return fmt.Sprintf("Saves that players already have hold %q under that name. After a rename, they get its starting value instead.", name)
}

// gameValueInSettings renames a game value's declaration.
func (r nameRename) gameValueInSettings(data []byte) []byte {
	before, problems := source.ParseJSON(project.SettingsFile, data)
	if problems.HasErrors() || before.Get("values", r.from) == nil {
		return data
	}
	return project.FormatJSON(project.SettingsKind, before.With("values", renamedKey(before.Get("values"), r.from, r.to)))
}

// gameValueInFormulas renames a game value in the formulas of an entity that runs a behavior.
func (r nameRename) gameValueInFormulas(behavior string, components *source.Value) *source.Value {
	// To a component, a var of its entity or of an ancestor hides the game value of that name.
	mayHide := func(name string) bool {
		return refs.RunsVar(r.content, behavior, name) || isAnAncestors(r.content, func(behavior string) bool { return refs.RunsVar(r.content, behavior, name) })
	}
	return componentRename{
		bare: func(name string) string {
			switch {
			case name != r.from || mayHide(name):
				return ""
			case r.to == "value" || mayHide(r.to):
				return "game." + formula.QuoteName(r.to)
			}
			return formula.QuoteName(r.to)
		},
		field: func(base, name string) string {
			if base == "game" && name == r.from {
				return formula.QuoteName(r.to)
			}
			return ""
		},
	}.apply(r.content, components)
}
