package workspace

import (
	"errors"
	"fmt"
	"slices"
	"strings"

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

// RenameGameValue gives a game value a new name, as one undo step: in the settings, in the ops and
// formulas that name it, in overrides, and in components' texts and formulas.
func (w *Workspace) RenameGameValue(name, to string) error {
	if err := w.CanNameGameValue(to); err != nil {
		return err
	}
	w.Sync()
	r := gameValueRename{content: w.session.Content(), from: name, to: to}
	if slices.Contains(r.content.Choices(project.NamesValue), to) {
		return fmt.Errorf("the game already uses a value named %q, which is not declared", to)
	}
	settings, err := w.editedSettings(func(settings *source.Value) *source.Value {
		return settings.With("values", renamedKey(settings.Get("values"), name, to))
	})
	if err != nil {
		return err
	}
	changes := []project.Change{settings}
	for _, c := range w.changesFrom(r.rewrite, project.SettingsFile) {
		changes = append(changes, changeOf(c.Path, c.After))
	}
	w.Edit("Rename "+name, false, changes...)
	w.warnOfMentions(name, func(path string) bool { return project.KindOf(path) == project.Script })
	return nil
}

// A gameValueRename rewrites the files that name a game value.
type gameValueRename struct {
	content  *project.Content
	from, to string
}

func (r gameValueRename) rewrite(path string, data []byte) []byte {
	if project.KindOf(path) != project.Behavior {
		return eachEntity(r.content, r.entity)(path, data)
	}
	d := openBehavior(r.content, path, data)
	d.RenameReferences(project.NamesValue, r.from, r.to)
	return d.Bytes()
}

func (r gameValueRename) entity(behavior string, components *source.Value) *source.Value {
	components = eachOverride(components, func(node source.Field) source.Field {
		if n := compiledNode(r.content, behavior, node.Key); n != nil {
			node.Value = renamedValues(node.Value, n.Op, project.NamesValue, map[string]string{r.from: r.to})
		}
		return node
	})
	// To a component, a var of its entity or of an ancestor hides the game value of that name.
	mayHide := func(name string) bool {
		return runsVar(r.content, behavior, name) || isAnAncestors(r.content, func(behavior string) bool { return runsVar(r.content, behavior, name) })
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
