package editor

import (
	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/debugger"
	"pinwheel/editor/internal/ui"
)

// debuggerPanel is one page of the debugger.
type debuggerPanel struct {
	e    *editor
	page debugger.Page
}

func (p debuggerPanel) title() string { return p.e.debugger.PageTitles()[p.page] }

func (p debuggerPanel) info() panelInfo {
	return panelInfo{dock: dockBottom}
}

func (p debuggerPanel) commands() command.List {
	if p.page != debugger.Debug {
		return nil
	}
	return p.e.debugger.Commands()
}

func (p debuggerPanel) draw(r ui.Rect) {
	p.e.u.ReadOnly(p.e.readOnly(), func() { p.e.debugger.Draw(p.e.u, r, p.page) })
}

// showDebugger opens the editor, if it is closed, on a page of the debugger.
func (e *editor) showDebugger(page debugger.Page) {
	e.open = true
	e.showPanel(debuggerPanel{e, page})
}

// timelinePanel is the bar that rewinds the game.
type timelinePanel struct{ e *editor }

func (p timelinePanel) title() string { return "Timeline" }

func (p timelinePanel) info() panelInfo {
	return panelInfo{dock: dockTimeline, shortcuts: unlessGameHasKeys}
}

func (p timelinePanel) commands() command.List { return p.e.timeline.Commands() }

func (p timelinePanel) draw(r ui.Rect) {
	p.e.u.ReadOnly(p.e.readOnly(), func() { p.e.timeline.Draw(p.e.u, r) })
	if p.e.dialog == nil { // The timeline has a dialog of its own, and only one can show.
		p.e.timeline.Update(p.e.u)
	}
}
