package editor

import (
	"slices"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/debugger"
	"pinwheel/editor/internal/gameview"
	"pinwheel/editor/internal/inspector"
	"pinwheel/editor/internal/selection"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/theme"
)

// A panel is a part of the editor's window. To add one, write a type with these methods and list
// it in addPanels. Its place, its tab, its focus, its menu items and its shortcuts follow.
type panel interface {
	// title labels the panel's tab, in a dock that has several panels.
	title() string
	info() panelInfo
	// draw is called in each tick in which the panel is the selected one of its dock. If the dock is
	// hidden the rectangle is empty, except that the bottom dock then draws no panel at all.
	draw(r ui.Rect)
	// commands lists what the panel can do now, whether or not it shows.
	commands() command.List
}

// panelInfo is the facts about a panel that never change.
type panelInfo struct {
	dock      dock
	focusable bool // whether a click gives it the focus. A click on any other panel focuses the document
	shortcuts shortcutScope
}

// A shortcutScope says when the chords of a panel's commands work.
type shortcutScope uint8

const (
	always            shortcutScope = iota
	whenFocused                     // the panel has the focus
	unlessGameHasKeys               // the game is paused, or does not have the keyboard
	handledByPanel                  // the panel reads them itself, in draw
)

// addPanels lists the panels. Their order is that of their tabs, and of their commands in each menu.
func (e *editor) addPanels() {
	e.game = &gamePanel{e: e, tools: gameview.New(), selection: selection.New(e.session)}
	e.assets = newAssetsPanel(e)
	e.document = &documentPanel{e}
	e.problems = &problemsPanel{e: e}
	e.tests = newTestsPanel(e)
	e.explore = newExplorePanel(e)
	e.blame = newBlamePanel(e)
	e.find = newFindPanel(e)
	all := []panel{
		e.game,
		&scenePanel{e: e},
		e.assets,
		e.document,
		&inspectorPanel{e, inspector.New()},
		e.problems,
		e.find,
		logPanel{e},
		debuggerPanel{e, debugger.History},
		debuggerPanel{e, debugger.Debug},
		e.blame,
		debuggerPanel{e, debugger.Performance},
		e.tests,
		e.explore,
		timelinePanel{e},
	}
	for _, p := range all {
		e.addPanel(p)
	}
}

// A dock is a region of the window that holds panels. See layout.go for where each is.
type dock uint8

const (
	dockGame dock = iota
	dockScene
	dockAssets
	dockCenter
	dockRight
	dockBottom
	dockTimeline
	dockCount
)

type dockState struct {
	rect     ui.Rect // in this tick; empty if the dock is hidden
	panels   []panel
	selected int // among panels
}

const tabStripHeight = 28

func (e *editor) addPanel(p panel) {
	e.panels = append(e.panels, p)
	state := &e.docks[p.info().dock]
	state.panels = append(state.panels, p)
}

func (d *dockState) titles() []string {
	titles := make([]string, len(d.panels))
	for i, p := range d.panels {
		titles[i] = p.title()
	}
	return titles
}

// showPanel selects a panel's tab, and expands the bottom dock if the panel is there.
func (e *editor) showPanel(p panel) {
	d := p.info().dock
	e.docks[d].selected = slices.Index(e.docks[d].panels, p)
	if d == dockBottom {
		e.layout.bottom.Collapsed = false
	}
}

// drawDock draws a dock's selected panel, under a strip of tabs if there are several.
func (e *editor) drawDock(d dock) {
	state := &e.docks[d]
	r := state.rect
	if len(state.panels) > 1 && !r.Empty() {
		state.selected = e.u.TextTabs(ui.ID("dock").At(int(d)), ui.CutTop(&r, tabStripHeight), state.titles(), state.selected)
	}
	state.panels[state.selected].draw(r)
}

// rectOf is the rectangle of a panel's dock, or an empty one if the panel does not show.
func (e *editor) rectOf(p panel) ui.Rect {
	d := &e.docks[p.info().dock]
	if d.panels[d.selected] != p {
		return ui.Rect{}
	}
	return d.rect
}

// updateFocus moves the focus after a press anywhere but in the top bar, and away from a hidden panel.
func (e *editor) updateFocus(topBar ui.Rect) {
	if e.u.PressedIn(e.u.Window()) && !e.u.PressedIn(topBar) {
		e.focus = e.document
		for _, p := range e.panels {
			if p.info().focusable && e.u.PressedIn(e.rectOf(p)) {
				e.focus = p
			}
		}
	}
	// The game loses the focus only as it disappears, since Play gives the keyboard even to a hidden game.
	gameWasHidden := e.focus == e.game && e.game.view.Screen.Empty()
	if e.rectOf(e.focus).Empty() && !gameWasHidden {
		e.focus = e.document
	}
}

func (e *editor) drawFocusOutline() {
	r := e.rectOf(e.focus)
	if e.focus == e.document && r.Empty() {
		r = e.docks[dockRight].rect
	}
	if !r.Empty() {
		e.u.Stroke(r.Grow(1.5), theme.Radius, 1.5, theme.Accent.Alpha(0.8))
	}
}

func (e *editor) runPanelShortcuts() {
	if !e.u.PendingKeys() {
		return
	}
	for _, p := range e.panels {
		scope := p.info().shortcuts
		if scope == always || scope == whenFocused && e.focus == p || scope == unlessGameHasKeys && (!e.game.wantsInput() || !e.playing()) {
			e.runShortcuts(p.commands())
		}
	}
}

// drawPanelFrame draws a side panel's background and heading. It returns the room beside the heading, and the room below.
func drawPanelFrame(u *ui.UI, r ui.Rect, title string) (beside, below ui.Rect) {
	u.Fill(r, theme.CardRadius, theme.Panel)
	r = r.Grow(-4)
	beside = ui.CutTop(&r, 24)
	ui.CutLeft(&beside, theme.Pad)
	ui.CutLeft(&beside, u.Label(beside, title, theme.Heading())+theme.Pad)
	return beside, r
}
