package editor

import (
	"runtime"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/explorer"
	"pinwheel/editor/internal/ui"
)

// explorePanel lets the game play itself, and lists what it never reached.
type explorePanel struct {
	*explorer.Explorer
	e *editor
}

func newExplorePanel(e *editor) *explorePanel {
	p := &explorePanel{e: e}
	p.Explorer = explorer.New(e.session, explorer.Host{
		Cores: runtime.GOMAXPROCS(0) - 1, // One is left for the game.
		Show:  func() { e.showPanel(p) }, Frame: e.game.tools.Frame, Playing: e.playing, Opened: e.runOpened,
	})
	return p
}

func (p *explorePanel) title() string { return p.Title() }

func (p *explorePanel) info() panelInfo { return panelInfo{dock: dockBottom} }

func (p *explorePanel) commands() command.List { return p.Commands() }

func (p *explorePanel) draw(r ui.Rect) { p.Draw(p.e.u, r) }

// drawPicture paints over the game. The paint takes clicks only while the panel shows, and no tool edits the scene.
func (p *explorePanel) drawPicture() {
	e := p.e
	p.DrawPicture(e.u, e.game.view.Viewport, e.game.view.Playing && !e.layout.bottom.Collapsed && !e.rectOf(p).Empty())
}
