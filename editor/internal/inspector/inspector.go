// Package inspector is the panel that edits whatever is selected, with fields generated from the
// declarations of ops and components.
//
//	requests := r.Draw(u, rect, inspector.Env{Session: s, Files: workspace, Doc: d, Canvas: c})
//
// It shows the first of these that exists: the canvas's selection, the prefab in Env, the selected
// entities, the scene. The caller should therefore clear the canvas's selection when the
// user picks an entity. The open behavior's vars are listed on every page, and the game values on the scene's.
//
// It edits the behavior through its Doc, scenes, prefabs and settings through Files, and
// live values through Session.Do. Widgets have ids under "inspector/".
package inspector

import (
	"bytes"
	"math"

	"pinwheel/editor/internal/canvas"
	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/formulaui"
	"pinwheel/editor/internal/refs"
	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/blame"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// Width is the panel's preferred width, and MinWidth the smallest at which it works.
const Width, MinWidth = 260.0, 220.0

// Files is the project's files, as the inspector edits them.
type Files interface {
	scenefile.Files
	EditSettings(label string, ongoing bool, edit func(settings *source.Value) *source.Value) error
	CanNameGameValue(name string) error
	RenameGameValue(name, to string) error
}

// Env is what the inspector needs from the editor for one frame.
type Env struct {
	Session *session.Session
	Files   Files
	// Doc and Canvas are the open behavior, or both nil. The inspector changes the canvas's selection.
	Doc    *doc.Doc
	Canvas *canvas.Canvas
	// OpenSymbolMenu, if set, opens the context menu of a name that has been right-clicked.
	OpenSymbolMenu func(refs.Symbol)
	// Blame, if set, asks who last changed a subject, up to the end of a frame.
	Blame func(subject blame.Subject, frame int64)
	// Prefab is the project path of a prefab to inspect, or "".
	Prefab string
	// Project asks for the page of the project's settings, which binds keys by the game's Input.
	Project bool
	Input   input.State
	// PrefabParts names what is selected in it: itself, or its descendants. SelectPart changes that.
	PrefabParts []string
	SelectPart  func(name string)
	// Entities is the selected entities, if there are several. Align has the commands that line them, or the prefab's parts, up.
	Entities []interp.Entity
	Align    command.List
	// OpenSheet, if set, shows the image of a spec's sprite, to edit its animations.
	OpenSheet func(spec *project.Spec)
}

// An Inspector is the panel that edits the selection. Between frames it remembers which sections
// are collapsed.
type Inspector struct {
	toggled        map[ui.ID]bool // the sections that the user has switched from their default of open or collapsed
	diverged       map[ui.ID]bool // the entity's fields whose live value has differed from the file's
	overrideSearch string
	liveEdits      map[varKey]*source.Value // what the user has last set each live var to
	addedComponent string                   // to scroll to in the next frame
	openedDetails  ui.ID                    // the var or game value to scroll to
	scrollArea     ui.ID                    // the one being drawn
	draggedKeys    []string                 // of the setting that is being dragged
	draggedAxis    geom.Vec2                // see editedAxis

	firstRows     map[ui.ID]int // an index on the page that shows, for each list
	enlarged      ui.ID         // the list that shows in a dialog, or ""
	enlargedShown bool          // that dialog has been drawn in this frame

	newVar     graph.Var // the var or game value being typed in a popup
	keyPrompt  keyPrompt
	varsOpen   bool    // some var shows its details
	varsHeight float64 // in the last frame

	formulas       formulaui.Editor
	jsons          jsonCache
	parseCache     parseCache
	overridables   overridables
	liveView       liveView
	allowsNegative map[string]bool // by a component field's keys

	// For the frame being drawn.
	form
	Env
	subject  *subject   // nil with no entity and no prefab
	others   []*subject // the rest of the selection that can be edited with it
	deferred []func()
	requests []canvas.Request
}

// New returns an inspector.
func New() *Inspector {
	return &Inspector{liveEdits: map[varKey]*source.Value{}, firstRows: map[ui.ID]int{}, toggled: map[ui.ID]bool{}, diverged: map[ui.ID]bool{}, allowsNegative: map[string]bool{}}
}

// Draw draws the inspector and handles its input for one frame. It returns RenameNode and RenameVar
// requests for Env.Doc, which are valid until the next call.
func (ins *Inspector) Draw(u *ui.UI, rect ui.Rect, env Env) []canvas.Request {
	ins.u, ins.Env, ins.requests = u, env, ins.requests[:0]
	if rect.Empty() {
		return nil
	}
	if !ins.enlargedShown {
		ins.enlarged = ""
	}
	ins.enlargedShown = false
	ins.jsons.nextFrame()
	ins.updateSubject()
	ins.liveView.update(env)
	u.Fill(rect, theme.CardRadius, theme.Panel)

	rect = ui.Inset(rect, 0, 4)
	id, page := ins.choosePage()
	// The open behavior's vars get a pane of their own under a node, and under an entity that does not run it.
	if ins.Doc != nil && (len(ins.Canvas.Selection()) > 0 || ins.subject != nil && len(ins.others) == 0 && !ins.subjectRunsDoc()) {
		share := 0.3
		if ins.varsOpen {
			share = 0.55
		}
		pane := ui.CutBottom(&rect, math.Round(min(ins.varsHeight, rect.H()*share)))
		u.Fill(ui.CutTop(&pane, 1), 0, theme.Border)
		ins.varsHeight = ins.drawScrolling("inspector/vars", pane, func(ui.ID) { ins.drawDocVars() }) + 2
	}
	ins.drawScrolling(id, rect, page)
	ins.formulas.Update(u)

	for _, do := range ins.deferred {
		do()
	}
	ins.deferred = ins.deferred[:0]
	return ins.requests
}

// drawScrolling draws a page in an area that scrolls, and returns the page's height.
func (ins *Inspector) drawScrolling(id ui.ID, area ui.Rect, page func(ui.ID)) float64 {
	ins.remaining = ui.Inset(ins.u.BeginScroll(id, area), margin, 0)
	ins.scrollArea = id
	top := ins.remaining.Min.Y
	page(id)
	ins.space(4)
	ins.u.EndScroll(id, ins.remaining)
	return ins.remaining.Min.Y - top
}

// scrollToDrawn brings into view what has been drawn below a height.
func (ins *Inspector) scrollToDrawn(top float64) {
	area, bottom := ins.scrollArea, ins.remaining.Min.Y
	ins.later(func() { ins.u.ScrollTo(area, top, bottom) })
}

// choosePage picks what to show. The id includes the name of what is shown, so that half-typed text
// is never applied to something else.
func (ins *Inspector) choosePage() (ui.ID, func(ui.ID)) {
	var keys []string
	if ins.Doc != nil {
		keys = ins.Canvas.Selection()
	}
	switch {
	case ins.Project:
		return projectID, ins.drawProjectPage
	case len(keys) == 1:
		return ui.ID("inspector/node").With(keys[0]), func(id ui.ID) { ins.drawNodePage(id, keys[0]) }
	case len(keys) > 1:
		return "inspector/nodes", func(id ui.ID) { ins.drawMultiNodePage(id, keys) }
	case len(ins.others) > 0:
		return ui.ID("inspector/entities").With(ins.subject.name).At(len(ins.others)), ins.drawSeveralPage
	case ins.subject != nil && ins.subject.entity == 0:
		return ui.ID("inspector/prefab").With(ins.subject.name), ins.drawEntityPage
	case ins.subject != nil:
		return ui.ID("inspector/entity").With(ins.subject.name), ins.drawEntityPage
	}
	return ui.ID("inspector/scene").With(ins.Session.World().SceneName()), func(id ui.ID) {
		ins.drawScenePage(id)
		ins.drawDocVars()
		ins.drawGameValues("inspector/values")
	}
}

// later defers a change to the end of the frame, because it may invalidate the data that is being
// drawn.
func (ins *Inspector) later(do func()) { ins.deferred = append(ins.deferred, do) }

// tryLater is later for a change that may fail. Its error is shown as a toast.
func (ins *Inspector) tryLater(do func() error) {
	ins.later(func() {
		if err := do(); err != nil {
			ins.u.Toast(ui.Sentence(err), theme.Warning)
		}
	})
}

// A parseCache holds the last scene or prefab that was parsed, for as long as its text stays the
// same.
type parseCache struct {
	path string
	data []byte
	file *scenefile.File
	err  error
}

func (ins *Inspector) parse(path string) (*scenefile.File, error) {
	p := &ins.parseCache
	if data := ins.Files.Bytes(path); p.path != path || !bytes.Equal(p.data, data) {
		p.path, p.data = path, data
		p.file, p.err = scenefile.Parse(path, data)
	}
	return p.file, p.err
}
