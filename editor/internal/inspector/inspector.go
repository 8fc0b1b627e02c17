// Package inspector is the panel that edits whatever is selected, with fields generated from the
// declarations of ops and components.
//
//	requests := r.Draw(u, rect, inspector.Env{Session: s, Files: workspace, Doc: d, Canvas: c})
//
// It shows the first of these that exists: the canvas's selection, the prefab in Env, the session's
// selected entity, the scene. The caller should therefore clear the canvas's selection when the
// user picks an entity. The open behavior's vars are listed on every page.
//
// It edits the behavior through its Doc, scenes and prefabs through Files, and
// live values through Session.Do. Widgets have ids under "inspector/".
package inspector

import (
	"bytes"
	"math"
	"strings"
	"unicode"

	"pinwheel/editor/internal/canvas"
	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/game/session"
	"pinwheel/internal/theme"
)

// Width is the width that the rail is made for. It works from MinWidth up.
const Width, MinWidth = 260.0, 220.0

// Env is all that a frame needs from outside.
type Env struct {
	Session *session.Session
	Files   scenefile.Files
	// Doc and Canvas are the behavior on show, or both nil. The rail changes the canvas's selection.
	Doc    *doc.Doc
	Canvas *canvas.Canvas
	// Prefab is the project path of a prefab to inspect, or "".
	Prefab string
}

// A Rail remembers what is folded and how far each page is scrolled.
type Rail struct {
	flipped map[ui.ID]bool // cards that the user has folded, or unfolded
	strayed map[ui.ID]bool // the entity's fields whose live value has differed from the file's
	search  string         // among the entity's overrides
	added   string         // a new component, to scroll to
	dragged []string       // the keys of the slot whose edit is ongoing

	newVar     graph.Var // being named
	varsOpen   bool      // some var shows its details
	varsHeight float64   // in the last frame

	parsed   parsed
	tunables tunables
	running  running
	signed   map[string]bool // whether a component's field may be negative

	// For the frame being drawn.
	form
	Env
	subject  *subject // nil with no entity and no prefab
	pending  []func()
	requests []canvas.Request
}

// New makes a rail.
func New() *Rail {
	return &Rail{newVar: graph.Var{Type: graph.Float}, flipped: map[ui.ID]bool{}, strayed: map[ui.ID]bool{}, signed: map[string]bool{}}
}

// Draw runs the rail for a frame, its background included. It returns the canvas's
// kinds of request, RenameNode and RenameVar, for Env.Doc. They are good until the next frame.
func (r *Rail) Draw(u *ui.UI, rect ui.Rect, env Env) []canvas.Request {
	r.u, r.Env, r.requests = u, env, r.requests[:0]
	if rect.Empty() {
		return nil
	}
	r.findSubject()
	r.running.follow(env)
	u.Fill(rect, theme.CardRadius, theme.Panel)

	rect = ui.Inset(rect, 0, 4)
	id, page := r.page()
	// The open behavior's vars get a pane of their own under a node, and under an entity that does not run it.
	if r.Doc != nil && (len(r.Canvas.Selection()) > 0 || r.subject != nil && !r.runsDoc()) {
		share := 0.3
		if r.varsOpen {
			share = 0.55
		}
		pane := ui.CutBottom(&rect, math.Round(min(r.varsHeight, rect.H()*share)))
		u.Fill(ui.CutTop(&pane, 1), 0, theme.Border)
		r.varsHeight = r.scroll("inspector/vars", pane, func(ui.ID) { r.docVars() }) + 2
	}
	r.scroll(id, rect, page)

	for _, do := range r.pending {
		do()
	}
	r.pending = r.pending[:0]
	return r.requests
}

// scroll draws a page in an area that scrolls, and returns the page's height.
func (r *Rail) scroll(id ui.ID, area ui.Rect, page func(ui.ID)) float64 {
	r.rest = ui.Inset(r.u.BeginScroll(id, area), margin, 0)
	top := r.rest.Min.Y
	page(id)
	r.space(4)
	r.u.EndScroll(id, r.rest)
	return r.rest.Min.Y - top
}

// page picks what to show. Its id holds the identity of that, so that typed text never lands on something else.
func (r *Rail) page() (ui.ID, func(ui.ID)) {
	var keys []string
	if r.Doc != nil {
		keys = r.Canvas.Selection()
	}
	switch {
	case len(keys) == 1:
		return ui.ID("inspector/node").With(keys[0]), func(id ui.ID) { r.node(id, keys[0]) }
	case len(keys) > 1:
		return "inspector/nodes", func(id ui.ID) { r.nodes(id, keys) }
	case r.subject != nil && r.subject.entity == 0:
		return ui.ID("inspector/prefab").With(r.subject.name), r.entity
	case r.subject != nil:
		return ui.ID("inspector/entity").With(r.subject.name), r.entity
	}
	return ui.ID("inspector/scene").With(r.Session.World().SceneName()), func(id ui.ID) { r.scene(id); r.docVars() }
}

// later holds a change back until the page is drawn, since it may pull the page's data from under it.
func (r *Rail) later(do func()) { r.pending = append(r.pending, do) }

// try is later for a change that may be refused.
func (r *Rail) try(do func() error) {
	r.later(func() {
		if err := do(); err != nil {
			r.u.Toast(capital(err.Error())+".", theme.Warning)
		}
	})
}

// parsed is the last scene or prefab read, kept while its text stays the same.
type parsed struct {
	path string
	data []byte
	file *scenefile.File
	err  error
}

func (r *Rail) parse(path string) (*scenefile.File, error) {
	p := &r.parsed
	if data := r.Files.Bytes(path); p.path != path || !bytes.Equal(p.data, data) {
		p.path, p.data = path, data
		p.file, p.err = scenefile.Parse(path, data)
	}
	return p.file, p.err
}

func capital(text string) string {
	letters := []rune(text)
	if first, _, _ := strings.Cut(text, " "); first != "" && !strings.Contains(first, ".") { // A file's name keeps its case.
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}

// spoken is a name from a file as a label: "In order" for "in_order".
func spoken(name string) string { return capital(strings.ReplaceAll(name, "_", " ")) }
