// Package editor is the overlay on a running game. It docks the panels, connects them to the open
// files and the session, and tells the player when the game may run and who has the keyboard.
//
// Its API is not promised. It takes internal types, and is exported only for package tools.
//
// The package needs no display: in each tick an input snapshot goes in and a draw list comes out.
package editor

import (
	"slices"

	"pinwheel/editor/internal/debugger"
	"pinwheel/editor/internal/exporter"
	"pinwheel/editor/internal/gameview"
	"pinwheel/editor/internal/inspector"
	"pinwheel/editor/internal/timeline"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/attach/client"
	"pinwheel/internal/attach/host"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/player"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

// Options configure an editor.
type Options struct {
	Store     *project.Store     // where the player's project came from
	Clipboard rawinput.Clipboard // may be nil
	CacheDir  string             // keeps unsaved work across a crash; "" keeps none
	Open      bool               // whether the editor starts open
	Page      *Page              // set if Store is kept in a browser, which then has the cache too

	Host    *host.Host     // set if other editors may attach to the player
	Address string         // what they attach with; may be ""
	Client  *client.Client // set if the player follows a game that runs elsewhere
}

// Attach puts an editor over a player. It starts open if there is unsaved work to recover.
// Call detach after the run. Work that is unsaved then is offered at the next start.
func Attach(p *player.Player, o Options) (detach func()) { return newEditor(p, o).release }

// The journal of unsaved work is written as each drag or click ends, and otherwise this often.
const journalTicks = 15

// An editor is the [player.Overlay]. It is for one goroutine.
type editor struct {
	u       *ui.UI
	player  *player.Player
	session *session.Session
	files   *workspace.Workspace
	watcher *project.Watcher // nil until a built-in project is copied to a folder
	page    *page

	allowSmallWindow bool // whether the user has chosen to edit in one

	remote remote

	open      bool
	quitting  bool   // whether the user has asked to quit, and has yet to be asked about unsaved work
	lastScene string // the scene in which selectPlayer last looked
	playback

	layout layout
	panels []panel
	docks  [dockCount]dockState
	focus  panel

	// The panels that other parts of the editor call.
	game     *gamePanel
	assets   *assetsPanel
	document *documentPanel
	problems *problemsPanel
	find     *findPanel
	blame    blamePanel
	tests    *testsPanel
	explore  *explorePanel
	timeline *timeline.Timeline
	debugger *debugger.Debugger
	exporter *exporter.Exporter

	settingsPage *inspector.Inspector
	bindingKey   bool // whether that page is waiting for a key
	drafting     bool // whether the canvas is asking about a new transition
	memory       memory
	recalledTabs bool // whether the tabs are those of the last run, and no entity has been selected since

	tabs    map[*workspace.File]*tab
	preview *workspace.File // a tab that a selection opened, and that the next selection may replace

	typedAt    int    // the tick in which a file's text was last typed in
	textEditor string // the command of the user's own editor, once it is known

	dialog        *dialog
	postponed     postponed
	showShortcuts bool
}

func newEditor(p *player.Player, o Options) *editor {
	e := &editor{
		u: newUI(o.Clipboard), player: p, session: p.Session(),
		files: workspace.New(p.Session(), o.Store, o.cache()), tabs: map[*workspace.File]*tab{},
		playback: playback{speed: normalSpeed}, layout: defaultLayout(),
	}
	e.timeline = timeline.New(e.session, timeline.Host{
		Playing: e.playing, SetPlaying: e.setPlaying, Step: p.StepFrame, Select: e.selectEntity,
		Exists: e.existsOnDisk, Write: e.writeToDisk,
	})
	e.debugger = debugger.New(e.session, debugger.Host{
		Playing: e.playing, SetPlaying: e.setPlaying, Step: p.StepFrame, Select: e.selectEntity,
		Reveal: e.reveal, Show: e.showDebugger,
	})
	e.files.FileRenamed = e.followRename
	e.share(remote{host: o.Host, address: o.Address, client: o.Client})
	e.exporter, e.settingsPage = exporter.New(e.session, e.files), inspector.New()
	e.addPanels()
	e.recall()
	e.focus = e.game
	if o.Open || len(e.files.Recoverable()) > 0 {
		e.toggle()
	}
	if o.Page != nil {
		e.startPage(*o.Page)
	}
	p.SetOverlay(e)
	return e
}

func (e *editor) release() {
	e.remember()
	e.exporter.Close()
	e.watcher.Close()
	e.explore.Clear()
	e.files.Release()
}

func (e *editor) FilterReloads(changes []project.Change) []project.Change {
	return e.files.FilterReloads(changes)
}

func (e *editor) BeginTick(in rawinput.Snapshot) player.Control {
	e.u.Begin(in)
	e.followLink()
	e.loadTypedText()
	e.files.Sync()
	e.runGlobalShortcuts()
	return e.control()
}

func (e *editor) FrameSimulated() {
	// A client's breakpoint must not open the editor over the game of whoever plays.
	if !e.clientHasControl() {
		e.debugger.FrameSimulated()
	}
	e.blame.FrameSimulated()
}

func (e *editor) EndTick() (*draw.Frame, player.Viewport) {
	e.bindingKey, e.drafting = false, false
	switch {
	case !e.open:
		e.drawClosed()
	case e.windowTooSmall():
		e.drawTooSmall()
	default:
		if e.lastScene != e.session.World().SceneName() {
			e.selectPlayer()
		}
		e.drawOpen()
	}
	if e.dialog == nil { // These have dialogs of their own, and only one can show.
		e.exporter.Update(e.u)
		e.tests.Update(e.u)
	}
	e.drawDialogs()
	e.files.Sync()
	if e.open {
		e.explore.Update()
	}
	for _, notice := range e.files.TakeNotices() {
		e.u.Toast(notice, theme.Warning)
	}
	in := e.u.Input()
	if left := in.Buttons[rawinput.MouseLeft]; left.Released || !left.Down && in.Tick%journalTicks == 0 {
		e.shareMoves()
		e.files.WriteJournal()
	}
	if e.open && in.Tick%rememberTicks == 0 {
		e.remember()
	}
	e.page.endTick()
	return e.u.End(), e.game.view.Viewport
}

func (e *editor) Title(game string) string {
	if e.remote.client != nil {
		game += " (attached)"
	}
	if slices.ContainsFunc(e.files.Tabs(), (*workspace.File).Unsaved) {
		return game + " (unsaved)"
	}
	return game
}

func (e *editor) CloseRequested() { e.quitting = true }

func (e *editor) toggle() {
	e.open = !e.open
	if e.open {
		e.selectPlayer()
	} else if !e.clientHasControl() {
		e.setPlaying(true)
	}
}

// drawClosed draws the game as the player alone would, and a hint on how to open the editor.
func (e *editor) drawClosed() {
	const hint = "F1  editor"
	u := e.u
	e.game.view = gameview.View{Viewport: e.player.Draw(&u.Builder), Playing: true}
	room := u.Window().Grow(-theme.Gap)
	footer := ui.CutBottom(&room, player.FooterHeight)
	pill := ui.CutRight(&footer, u.Width(hint, theme.Small())+2*theme.Pad)
	u.Fill(pill, pill.H()/2, theme.Background.Alpha(0.6))
	u.Label(pill, hint, theme.Small().In(theme.Text).Center())
	// A page's visitor has read no manual, and their F1 may set the screen's brightness.
	if u.Input().InPage && u.Interact("hint", pill).Clicked {
		e.toggle()
	}
	e.drawLinkPill(footer)
}

// selectPlayer selects the entity that the user plays, if nothing is selected and no file is open.
// It also does so if the last run left that entity's behavior on the canvas.
func (e *editor) selectPlayer() {
	w := e.session.World()
	e.lastScene = w.SceneName()
	e.recalledTabs = e.recalledTabs && !e.session.Following()
	entity := timeline.PlayerEntity(w)
	switch f, _ := e.currentBehavior(); {
	case e.session.Selected() != 0 || entity == 0:
	case len(e.files.Tabs()) == 0, e.recalledTabs && f != nil && e.runs(entity, f.Path):
		e.selectEntity(entity)
	}
}
