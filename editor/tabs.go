package editor

import (
	"maps"
	"path"
	"slices"

	"pinwheel/editor/internal/canvas"
	"pinwheel/editor/internal/gameview"
	"pinwheel/editor/internal/refs"
	"pinwheel/editor/internal/sheetview"
	"pinwheel/editor/internal/textfile"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

// A tab is the editor's view of one open file.
type tab struct {
	canvas       *canvas.Canvas   // nil unless the file is a behavior
	prefab       *gameview.Prefab // see prefabView
	sheet        *sheetview.View  // see sheetView
	text         textfile.View
	asText       bool // whether the settings or a prefab show as text, and not as a page or a picture
	justImported bool // the image has not been clicked since, so Undo takes back its import
	playProblems playProblems
	restart      restartOffer

	openedFrom string // the file whose Subtree was last followed to get here
}

// tab returns a file's tab, which it makes on first use.
func (e *editor) tab(f *workspace.File) *tab {
	t := e.tabs[f]
	if t == nil {
		e.rememberViews()
		maps.DeleteFunc(e.tabs, func(f *workspace.File, _ *tab) bool { return !slices.Contains(e.files.Tabs(), f) })
		t = &tab{}
		if f.Doc != nil {
			t.canvas = canvas.New(f.Doc)
		}
		e.recallView(f, t)
		e.tabs[f] = t
	}
	return t
}

// currentBehavior returns the file that shows and its canvas, or nils if that is not a behavior.
func (e *editor) currentBehavior() (*workspace.File, *canvas.Canvas) {
	if f := e.files.Current(); f != nil && f.Doc != nil {
		return f, e.tab(f).canvas
	}
	return nil, nil
}

// show opens a file in a tab that stays, and gives the document panel the focus.
func (e *editor) show(path string) {
	e.files.Open(path)
	e.focus = e.document
	if refs.IsCode(path) {
		e.u.Focus(textfile.ID(path))
	}
	if e.preview == e.files.Current() {
		e.preview = nil
	}
	if e.layout.enlarged == enlargedGame && project.KindOf(path) != project.SceneKind {
		e.layout.enlarged = enlargedNone
	}
}

func (e *editor) selectEntity(entity interp.Entity) {
	e.session.Select(entity)
	e.showSelected()
}

// showSelected shows the selected entity's behavior on the canvas, and the entity in the inspector.
func (e *editor) showSelected() {
	w, selected, active := e.session.World(), e.session.Selected(), e.files.Active()
	if selected != 0 {
		file := e.session.Content().Asset(component.Get[world.BehaviorGraph](w.Components(selected)).Behavior)
		if f, _ := e.currentBehavior(); file != nil && (f == nil || !e.runs(selected, f.Path)) {
			e.openPreview(file.Path)
		}
	}
	if f := e.files.Current(); f != nil && project.KindOf(f.Path) == project.PrefabKind {
		e.files.Hide() // Otherwise the inspector would keep showing the prefab.
	}
	if _, c := e.currentBehavior(); c != nil {
		c.Select()
	}
	// Selecting is part of arranging a scene, so Undo keeps acting on the scene.
	if active != nil && active.Doc == nil && active.CanUndo() {
		e.files.SetActive(active)
	}
}

// openPreview opens a file in the preview tab. The last preview closes, unless it was edited.
func (e *editor) openPreview(path string) {
	last, tabs := e.preview, len(e.files.Tabs())
	e.files.Open(path)
	if len(e.files.Tabs()) == tabs {
		return
	}
	e.preview = e.files.Current()
	if slices.Contains(e.files.Tabs(), last) && !last.Unsaved() && !last.CanUndo() && !last.CanRedo() {
		e.files.Close(last)
	}
}

// reveal shows a node of a behavior, or just the file if node is "".
func (e *editor) reveal(file, node string) {
	e.show(file)
	if f, c := e.currentBehavior(); f != nil && f.Path == file && node != "" {
		c.Reveal(node)
	}
}

func (e *editor) switchTab(by int) {
	tabs := e.files.Tabs()
	e.show(tabs[(slices.Index(tabs, e.files.Current())+by+len(tabs))%len(tabs)].Path)
}

func (e *editor) closeTab(f *workspace.File) {
	if !f.Unsaved() || e.readOnly() && !slices.Contains(e.files.Undelivered(), f) {
		e.files.Close(f)
		return
	}
	e.dialog = &dialog{
		title: "Save " + path.Base(f.Path) + "?", text: "It has edits that are running in the game and are not saved.",
		answers: []answer{
			{"Save", func() { e.save(func() { e.files.Close(f) }, f) }},
			{"Don't save", func() { e.files.Close(f) }},
			{"Cancel", nil},
		},
	}
}
