// Package editor is the overlay on a running game: it places the panels, wires them to the
// workspace and the session, and decides when the game steps and who has the keyboard.
//
// It needs no display. Each tick, input goes in and a frame of draw commands comes out, in which
// the game is the image gameview.GameImage.
package editor

import (
	"pinwheel/editor/internal/canvas"
	"pinwheel/editor/internal/debugger"
	"pinwheel/editor/internal/gameview"
	"pinwheel/editor/internal/inspector"
	"pinwheel/editor/internal/timeline"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

// GameImage is the key of the image that shows the game.
const GameImage = gameview.GameImage

// A Host is the window around the editor.
type Host interface {
	// Read is the player's input in this tick, from the devices that the game may have. The game is drawn in area.
	Read(keyboard, buttons bool, area ui.Rect) input.State
	// Played is called after each frame of the game that the player sees.
	Played(w *world.World)
	// ToggleFullscreen is F11.
	ToggleFullscreen()
}

// Options say what to run.
type Options struct {
	Session   *session.Session
	Store     *project.Store
	Watcher   *project.Watcher // may be nil
	Host      Host
	Clipboard rawinput.Clipboard // may be nil
	Cache     string             // the folder for unsaved work; "" keeps none
	Enabled   bool               // whether there is an editor at all, or only the game
	Open      bool               // whether it starts open
}

// Unsaved work is written as each drag or click ends, and otherwise after at most journalEvery ticks.
const journalEvery = 15

// An Editor runs one game. It is for one goroutine.
type Editor struct {
	u       *ui.UI
	host    Host
	session *session.Session
	files   *workspace.Workspace

	enabled, open  bool
	quitting, done bool
	focus          focus
	scene          string // that selectPlayer last looked in
	transport
	panels panels

	stage    *gameview.Stage
	view     gameview.View
	rail     *inspector.Rail
	timeline *timeline.Timeline
	debugger *debugger.Debugger
	pages    map[*workspace.File]*page
	preview  *workspace.File // a tab that only a selection opened, and that the next may take
	entities entityList
	assets   assetTree
	bottom   bottomPanel

	question  *question
	postponed postponed
	sheet     bool
}

// focus is the part that was clicked last, and so has the keys.
type focus uint8

const (
	onGame focus = iota
	onEditor
	onAssets
)

// New makes the editor of a session. It starts open if there is work to recover.
func New(o Options) *Editor {
	if !o.Enabled {
		o.Cache = ""
	}
	e := &Editor{
		u: ui.New(o.Clipboard), host: o.Host, session: o.Session, enabled: o.Enabled,
		files: workspace.New(o.Session, o.Store, o.Watcher, o.Cache),
		stage: gameview.New(), rail: inspector.New(), pages: map[*workspace.File]*page{},
		transport: transport{speed: normalSpeed}, panels: defaultPanels(), assets: newAssetTree(),
	}
	e.timeline = timeline.New(e.session, timeline.Host{
		Playing: e.playing, SetPlaying: e.setPlaying, Step: e.stepOnce, Select: e.selectEntity,
		Exists: func(path string) bool { _, err := e.files.Store().Read(path); return err == nil },
		Write:  e.writeBeside,
	})
	e.debugger = debugger.New(e.session, debugger.Host{
		Playing: e.playing, SetPlaying: e.setPlaying, Step: e.stepOnce, Select: e.selectEntity, Reveal: e.reveal,
		Show: func(p debugger.Page) { e.open = e.enabled; e.showBottom(debuggerTabs + int(p)) },
	})
	if o.Enabled && (o.Open || len(e.files.Recoverable()) > 0) {
		e.toggle()
	}
	return e
}

// Release lets go of the files. Work that is still unsaved is offered at the next start.
func (e *Editor) Release() { e.files.Release() }

// Update runs one tick of the game and the editor. The frame is good until the next.
func (e *Editor) Update(in rawinput.Snapshot) *draw.Frame {
	u := e.u
	u.Begin(in)
	e.files.Sync()
	if u.Shortcut("F11") {
		e.host.ToggleFullscreen()
	}
	if e.enabled && u.Shortcut("F1") {
		e.toggle()
	}
	if e.open {
		e.shortcuts()
	}
	e.play()
	if e.open && e.scene != e.session.World().SceneName() {
		e.selectPlayer()
	}
	if e.open {
		e.drawPanels()
	} else {
		e.drawGame()
	}
	e.drawDialogs()
	e.files.Sync()
	for _, note := range e.files.Notes() {
		u.Toast(note, theme.Warning)
	}
	if left := in.Buttons[rawinput.MouseLeft]; left.Released || !left.Down && in.Tick%journalEvery == 0 {
		e.files.WriteJournal()
	}
	return u.End()
}

func (e *Editor) toggle() {
	if e.open = !e.open; !e.open {
		e.setPlaying(true)
	} else {
		e.selectPlayer()
	}
}

// selectPlayer gives an empty canvas the player's behavior.
func (e *Editor) selectPlayer() {
	w := e.session.World()
	if e.scene = w.SceneName(); e.session.Selected() != 0 || len(e.files.Tabs()) > 0 {
		return
	}
	if player := timeline.Player(w); player != 0 {
		e.selectEntity(player)
	}
}

// View is the part of the world that gameview.GameImage shows, and where.
func (e *Editor) View() gameview.View { return e.view }

// Quit asks to end the program, which is over once Done. Unsaved work is asked about first.
func (e *Editor) Quit() { e.quitting = true }

// Done reports whether the program is to end.
func (e *Editor) Done() bool { return e.done }

// Title is the window's title.
func (e *Editor) Title() string {
	title := e.session.Content().Settings.Title
	for _, f := range e.files.Tabs() {
		if f.Unsaved() {
			return title + " (unsaved)"
		}
	}
	return title
}

// current is the behavior on show and its canvas, or nils.
func (e *Editor) current() (*workspace.File, *canvas.Canvas) {
	if f := e.files.Current(); f != nil && f.Doc != nil {
		return f, e.page(f).canvas
	}
	return nil, nil
}
