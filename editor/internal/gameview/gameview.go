// Package gameview is the editor's game view: picking, a free camera, what is drawn
// over the game, and the tools that arrange entities and paint tiles. A [Prefab] is the same view of one prefab on its own.
//
//	view := panel.Draw(u, rect, gameview.Env{Session: game, Selection: selected, Files: workspace, Keyboard: focused})
//
// The panel draws its own background, its toolbar, and the game as the image [player.GameImage].
// The window renders that image for the viewport that Draw returns.
//
// It selects through Selection and edits through Files. The caller handles undo.
// Its widgets have ids under "gameview/", or a prefab's under "prefab/".
package gameview

import (
	"cmp"
	"fmt"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/selection"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/player"
	"pinwheel/internal/theme"
)

const (
	// PrefabPayload is the kind of ui.Payload that can be dropped on the panel. Its Value is the prefab's id.
	PrefabPayload = "prefab"
	// FilePayload is another such kind. Its Value is the project path of an image or a map.
	FilePayload = "file"
	// ToolbarHeight is what the toolbar takes from the panel's height.
	ToolbarHeight = 30.0
)

// Env is all that a frame needs from outside.
type Env struct {
	Session   *session.Session
	Selection *selection.Set
	Files     scenefile.Files
	// Keyboard is whether the panel has the focus. Its shortcuts then work, except with the play tool.
	Keyboard bool
	// MenuItems, if set, lists more items for the context menu of the selected entity.
	MenuItems func() []ui.MenuItem
}

// A View is the panel's state after a Draw.
type View struct {
	player.Viewport // of the game's camera, or of the free one

	Playing  bool // the play tool is on, so the game may have the keys and the mouse
	Dragging bool // something is being dragged: do not step the game in this tick
	Picked   bool // the user has just selected an entity, perhaps the same one, or none
	Started  bool // the user has just asked to play from a point: let the game run
}

type tool uint8

const (
	playTool tool = iota
	arrangeTool
	paintTool
	eraseTool
)

// PictureID is the id of the widget that shows the game.
const PictureID ui.ID = "gameview/picture"

// A Panel is the game view, with its tool, its camera and any drag in progress.
type Panel struct {
	id     ui.ID
	image  string // the key of the rendered world
	prefab string // the path of the prefab that it edits, or "" for the scene

	tool         tool
	camera       camera
	overlays     struct{ colliders, hitboxes, solids bool }
	grid         float64   // the step that positions snap to; 1 is whole pixels
	clicked      ui.Vec2   // where the last pick was
	pressedScene string    // the scene that was running at the last press
	justFocused  bool      // the last press is the one that gave the panel the focus
	menuAt       geom.Vec2 // where in the world an open menu adds an entity
	drag         *drag
	pointDrag    *pointDrag
	marquee      *marquee
	lastStart    start
	brush        brush
	dialog       *nameDialog

	pending []func() // commands to run in the next Draw

	// For the frame being drawn.
	Env
	u    *ui.UI
	view View
}

// New makes a panel with the play tool and the game's camera.
func New() *Panel { return &Panel{id: "gameview", image: player.GameImage, grid: 8} }

// Draw handles one tick of input and draws the panel.
func (p *Panel) Draw(u *ui.UI, r ui.Rect, env Env) View {
	if u.PressedIn(r) {
		p.justFocused = !p.Keyboard
		p.pressedScene = env.Session.World().SceneName()
	}
	p.u, p.Env, p.view.Dragging, p.view.Picked, p.view.Started = u, env, false, false, false
	switch {
	case p.tool != playTool && !u.Editable():
		p.setTool(playTool)
	case p.tool == playTool && u.Editable() && p.prefab != "": // A prefab's toolbar has no way to choose a tool.
		p.setTool(arrangeTool)
	}
	whole := r
	toolbar := ui.CutBottom(&r, ToolbarHeight)
	p.camera.area = r
	p.updateViewport()
	if env.Keyboard && p.tool != playTool {
		p.runShortcuts()
	}
	for len(p.pending) > 0 {
		do := p.pending[0]
		p.pending = p.pending[1:]
		do()
	}
	if r.W() >= 1 && r.H() >= 1 {
		u.Fill(whole, theme.CardRadius, theme.Panel)
		p.drawPicture(r)
		p.drawToolbar(toolbar)
	}
	p.drawMenus()
	p.drawDialog()
	p.view.Playing = p.tool == playTool
	return p.view
}

func (p *Panel) drawPicture(r ui.Rect) {
	u := p.u
	u.PushClip(r)
	defer u.Pop()
	res := u.Area(p.pictureID(), r)
	p.panAndZoom(res)
	p.updateViewport()
	u.Image(p.view.Screen, p.image, ui.Rect{}, draw.White)
	if !p.camera.free {
		u.Stroke(p.view.Screen, 0, 1, theme.TextFaint)
	}
	u.PushClip(p.view.Screen)
	defer u.Pop()
	switch p.tool {
	case playTool:
		p.pickOnClick(res)
	case arrangeTool:
		if reshaping := p.editPolygon(res); !reshaping {
			p.runArrangeTool(res)
		}
	default:
		p.runPaintTool(res)
	}
	p.acceptPrefab()
	p.acceptFile()
	p.drawOverlays(res)
	if p.tool == arrangeTool {
		p.runShapeHandles()
		p.drawPolygonHandles()
	}
}

// world must not be cached, since a selection or an edit may replace it.
func (p *Panel) world() *world.World { return p.Session.World() }

func (p *Panel) pictureID() ui.ID { return p.id.With("picture") }

// path is the file that the panel edits.
func (p *Panel) path() string { return cmp.Or(p.prefab, project.ScenePath(p.world().SceneName())) }

// pointer is where the mouse is in the world.
func (p *Panel) pointer() geom.Vec2 { return p.view.ToWorld(p.u.Mouse()) }

func (p *Panel) later(do func()) { p.pending = append(p.pending, do) }

func (p *Panel) selectEntities(entities ...interp.Entity) {
	if len(entities) > selection.Max {
		p.u.Toast(fmt.Sprintf("Only the first %d are selected.", selection.Max), theme.Warning)
	}
	p.Selection.Replace(entities...)
	p.view.Picked = true
}

// succeeded reports whether err is nil, and otherwise shows it in a toast.
func (p *Panel) succeeded(err error) bool {
	if err != nil {
		p.warn(err)
	}
	return err == nil
}

func (p *Panel) warn(err error) { p.u.Toast(ui.Sentence(err), theme.Warning) }
