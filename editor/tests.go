package editor

import (
	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/playtests"
	"pinwheel/editor/internal/timeline"
	"pinwheel/editor/internal/ui"
)

// testsPanel lists the project's play tests, and runs them.
type testsPanel struct {
	*playtests.Tests
	e *editor
}

func newTestsPanel(e *editor) *testsPanel {
	p := &testsPanel{e: e}
	p.Tests = playtests.New(e.session, playtests.Host{
		Files: e.files, Show: func() { e.showPanel(p) }, ShowLine: e.showLine, Opened: e.runOpened, FileMenu: p.fileMenu,
	})
	return p
}

func (p *testsPanel) title() string { return p.Title() }

func (p *testsPanel) info() panelInfo { return panelInfo{dock: dockBottom} }

func (p *testsPanel) commands() command.List { return p.Commands() }

func (p *testsPanel) drawButton(r ui.Rect) { p.DrawButton(p.e.u, r) }

func (p *testsPanel) draw(r ui.Rect) { p.Draw(p.e.u, r) }

// fileMenu shows no chords, since those of the file commands work only in Assets.
func (p *testsPanel) fileMenu(path string) []ui.MenuItem {
	commands := p.e.whileReadOnly(p.e.fileCommands(path))
	for i := range commands {
		commands[i].Chord = ""
	}
	return commands.MenuItems()
}

// runOpened pauses a run that has just replaced the game, and selects its player if nothing else is selected.
func (e *editor) runOpened() {
	e.setPlaying(false)
	e.blame.Clear()
	if entity := timeline.PlayerEntity(e.session.World()); entity != 0 && e.session.Selected() == 0 {
		e.selectEntity(entity)
	}
}
