// Package stage is the editor's game view: picking, a free camera, what is drawn
// over the game, and the tools that arrange entities and paint tiles.
//
//	view := s.Draw(u, rect, stage.Env{Session: game, Files: workspace, Keyboard: clickedLast})
//
// The stage draws its own background, its tool strip, and the game as the image
// GameImage. The painter answers that key with view.World rendered view.Screen.W()
// units wide, and any other key with the image at that path from assets/.
//
// It selects through Session.Select and edits through Files. Undo is the caller's.
// Widgets have ids under "stage/", and the picture is "stage/view".
package stage

import (
	"pinwheel/internal/editor/canvas"
	"pinwheel/internal/editor/scenefile"
	"pinwheel/internal/editor/ui"
	"pinwheel/internal/game/session"
	"pinwheel/internal/geom"
)

const (
	// GameImage is the key of the game's picture, for ui.Image.
	GameImage = "<game>"
	// PrefabPayload is the kind of ui.Payload that can be dropped on the stage. Its Value is the prefab's id.
	PrefabPayload = "prefab"
	// StripHeight is what the tool strip takes from the stage's height.
	StripHeight = 30.0
)

// Env is all that a frame needs from outside.
type Env struct {
	Session *session.Session
	Files   scenefile.Files
	// Keyboard is whether the stage was clicked last. Unless View.Playing, it then takes its shortcuts.
	Keyboard bool
}

// A View is how the stage stands after a frame.
type View struct {
	Screen ui.Rect   // where the picture is; clip to it when drawing over the game
	World  geom.Rect // what it shows: World().View(), or the free camera's

	Playing bool // the play tool is on, so the game may have the keys and the mouse
	Hold    bool // something is being dragged: do not step the game in this tick
	Picked  bool // the user has just selected an entity, perhaps the same one, or none
}

// Zoom is the units on screen to one pixel of the world.
func (v View) Zoom() float64 { return v.Screen.W() / v.World.W() }

// ToScreen is where a point of the world is on screen.
func (v View) ToScreen(p geom.Vec2) ui.Vec2 {
	return v.Screen.Min.Add(p.Sub(v.World.Min).Scale(v.Zoom()))
}

// ToWorld is the opposite of ToScreen.
func (v View) ToWorld(p ui.Vec2) geom.Vec2 {
	return v.World.Min.Add(p.Sub(v.Screen.Min).Scale(1 / v.Zoom()))
}

// A Stage is the game view's tool, camera and gesture.
type Stage struct{}

// New makes a stage with the play tool and the game's camera.
func New() *Stage { return &Stage{} }

// Draw runs the stage for a frame.
func (s *Stage) Draw(u *ui.UI, r ui.Rect, env Env) View {
	ui.CutBottom(&r, StripHeight)
	u.Image(r, GameImage, ui.Rect{}, ui.White)
	return View{Screen: r, World: env.Session.World().View(), Playing: true}
}

// Commands lists all that the stage can do, in the group "Scene", as of its last
// Draw. Each takes effect in the next. Their shortcuts work while it has the keyboard.
func (s *Stage) Commands() []canvas.Command { return nil }

// Reveal brings the selected entity into view in the next frame, with the free camera if need be.
func (s *Stage) Reveal() {}
