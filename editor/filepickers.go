package editor

import (
	"cmp"
	"slices"

	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
)

// serveFilePickers asks for the file that a picker has requested, and ends the request once the
// dialogs have closed. Call it after they are drawn.
func (e *editor) serveFilePickers() {
	kind, isNew := ops.Names(e.u.RequestTopic()), e.u.TakeRequest()
	imports := valueui.FileChoice(kind) == valueui.ImportFile
	switch {
	case isNew && imports:
		e.assets.askImport()
	case isNew:
		e.askNewForPicker(kind)
	case imports && e.page.choosing():
		// The request waits for the browser's chooser.
	case !e.u.DialogShown():
		if name, picked := e.u.EndRequest(); picked {
			e.showPickedFile(kind, name)
		}
	}
}

// askNewForPicker makes a file without opening it, so that the picker stays on screen.
func (e *editor) askNewForPicker(kind ops.Names) {
	t := templateFor(kind)
	t.name = string(kind)
	e.askName(t.prompt(), func(name string) error {
		err := e.files.Add(project.Change{Path: name, Data: t.textFor(name, e.session.Content().Catalog)})
		e.offerToPicker(name)
		return err
	})
}

// offerToPicker gives a picker that has requested a file the first of some files that suits it, and
// reports whether there was one.
func (e *editor) offerToPicker(paths ...string) bool {
	kind := ops.Names(e.u.RequestTopic())
	if kind == "" {
		return false
	}
	e.files.Sync()
	suitable := e.session.Content().Choices(kind)
	for _, path := range paths {
		if name := cmp.Or(project.IDOf(path), project.AssetRef(path)); slices.Contains(suitable, name) {
			e.u.Answer(name)
			return true
		}
	}
	return false
}

// showPickedFile opens a file that was made for a picker, and is still empty. A scene is not
// opened, since it would replace the one being edited.
func (e *editor) showPickedFile(kind ops.Names, name string) {
	from := e.files.Current()
	switch kind {
	case project.NamesPrefab:
		e.show(project.PrefabPath(name))
	case ops.NamesBehavior, project.NamesScript:
		e.show(project.AssetsDir + "/" + name)
	}
	if shown := e.files.Current(); from != nil && shown != from {
		e.tab(shown).openedFrom = from.Path
	}
}
