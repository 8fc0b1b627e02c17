// Package gameview is the editor's game view: picking, a free camera, what is drawn
// over the game, and the tools that arrange entities and paint tiles.
//
//	view := s.Draw(u, rect, gameview.Env{Session: game, Files: workspace, Keyboard: clickedLast})
//
// The stage draws its own background, its tool strip, and the game as the image
// GameImage. The painter answers that key with view.World rendered view.Pixels
// wide, and any other key with the image at that path from assets/.
//
// It selects through Session.Select and edits through Files. Undo is the caller's.
// Widgets have ids under "stage/", and the picture is "stage/view".
package gameview

import (
	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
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

// Pixels is how wide to render the picture at a display scale. One that is shown smaller than life
// is rendered up to twice as large, since dropping rows and columns of pixel art changes its letters.
func (v View) Pixels(scale float64) float64 {
	shown := v.Screen.W() * scale
	return max(shown, min(v.World.W(), 2*shown))
}

// ToScreen is where a point of the world is on screen.
func (v View) ToScreen(p geom.Vec2) ui.Vec2 {
	return v.Screen.Min.Add(p.Sub(v.World.Min).Scale(v.Zoom()))
}

// ToWorld is the opposite of ToScreen.
func (v View) ToWorld(p ui.Vec2) geom.Vec2 {
	return v.World.Min.Add(p.Sub(v.Screen.Min).Scale(1 / v.Zoom()))
}

func (v View) rect(r geom.Rect) ui.Rect {
	return ui.Rect{Min: v.ToScreen(r.Min), Max: v.ToScreen(r.Max)}
}

type tool uint8

const (
	play tool = iota
	arrange
	paint
	erase
)

const viewID ui.ID = "stage/view"

// A Stage is the game view's tool, camera and gesture.
type Stage struct {
	tool    tool
	camera  camera
	shows   struct{ colliders, hitboxes, solids bool }
	grid    float64 // that moves snap to; 1 is whole pixels
	clicked ui.Vec2 // where the last pick was
	arrived bool    // the last press is the one that gave the stage the keyboard
	menuAt  geom.Vec2
	grab    *grab
	brush   brush
	asking  *question

	pending []func()

	// For the frame being drawn.
	Env
	u    *ui.UI
	view View
}

// New makes a stage with the play tool and the game's camera.
func New() *Stage { return &Stage{grid: 8} }

// Draw runs the stage for a frame.
func (s *Stage) Draw(u *ui.UI, r ui.Rect, env Env) View {
	if u.PressedIn(r) {
		s.arrived = !s.Keyboard
	}
	s.u, s.Env, s.view.Hold, s.view.Picked = u, env, false, false
	whole := r
	strip := ui.CutBottom(&r, StripHeight)
	s.camera.area = r
	s.look()
	if env.Keyboard && s.tool != play {
		s.shortcuts()
	}
	for len(s.pending) > 0 {
		do := s.pending[0]
		s.pending = s.pending[1:]
		do()
	}
	if r.W() >= 1 && r.H() >= 1 {
		u.Fill(whole, theme.CardRadius, theme.Panel)
		s.picture(r)
		s.strip(strip)
	}
	s.ask()
	s.view.Playing = s.tool == play
	return s.view
}

func (s *Stage) picture(r ui.Rect) {
	u := s.u
	u.PushClip(r)
	defer u.Pop()
	res := u.Area(viewID, r)
	s.steer(res)
	s.look()
	u.Image(s.view.Screen, GameImage, ui.Rect{}, draw.White)
	u.PushClip(s.view.Screen)
	defer u.Pop()
	switch s.tool {
	case play:
		s.pickOnClick(res)
	case arrange:
		s.arrange(res)
	default:
		s.paint(res)
	}
	s.drop()
	s.overlay(res)
}

// world is asked for at each use, since a selection or an edit may replace it.
func (s *Stage) world() *world.World { return s.Session.World() }

func (s *Stage) scenePath() string { return project.ScenePath(s.world().SceneName()) }

// pointer is where the mouse is in the world.
func (s *Stage) pointer() geom.Vec2 { return s.view.ToWorld(s.u.Mouse()) }

func (s *Stage) later(do func()) { s.pending = append(s.pending, do) }

func (s *Stage) choose(e vm.Entity) {
	s.Session.Select(e)
	s.view.Picked = true
}

// succeeded tells the user of an error, if there is one.
func (s *Stage) succeeded(err error) bool {
	if err != nil {
		s.u.Toast(ui.Sentence(err), theme.Warning)
	}
	return err == nil
}
