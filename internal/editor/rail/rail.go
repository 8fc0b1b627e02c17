// Package rail is the inspector: fields for whatever is selected, made from the
// declarations of ops and components.
//
//	requests := r.Draw(u, rect, rail.Env{Session: s, Files: workspace, Doc: d, Canvas: c})
//
// It shows the first of these that there is: the canvas's selection, the prefab
// in Env, the session's selected entity, the scene. The open behavior's vars go
// with each. So clear the canvas's selection when the user picks an entity.
//
// It edits the behavior through its Doc, scenes and prefabs through Files, and
// live values through Session.Do. Widgets have ids under "rail/".
package rail

import (
	"pinwheel/internal/editor/canvas"
	"pinwheel/internal/editor/doc"
	"pinwheel/internal/editor/scenefile"
	"pinwheel/internal/editor/ui"
	"pinwheel/internal/game/session"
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
type Rail struct{}

// New makes a rail.
func New() *Rail { return &Rail{} }

// Draw runs the rail for a frame, its background included. It returns the canvas's
// kinds of request, RenameNode and RenameVar, for Env.Doc. They are good until the next frame.
func (r *Rail) Draw(u *ui.UI, rect ui.Rect, env Env) []canvas.Request {
	u.Fill(rect, ui.CardRadius, ui.Panel)
	return nil
}
