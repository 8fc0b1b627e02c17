package editor

import (
	"fmt"
	"testing"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/theme"
)

// counterPanel is all that a new panel has to declare.
type counterPanel struct {
	e     *editor
	dock  dock
	count int
}

func (p *counterPanel) title() string { return "Counter" }

func (p *counterPanel) info() panelInfo {
	return panelInfo{dock: p.dock, focusable: true, shortcuts: whenFocused}
}

func (p *counterPanel) draw(r ui.Rect) { p.e.u.Label(r, fmt.Sprint("count ", p.count), theme.Body()) }

func (p *counterPanel) commands() command.List {
	return command.List{{ID: "counter.add", Group: command.View, Title: "Count one more", Chord: "K", Enabled: true, Run: func() { p.count++ }}}
}

func TestANewPanelGetsATabTheFocusAndItsCommands(t *testing.T) {
	for _, d := range []dock{dockScene, dockRight, dockBottom} {
		r := newRig(t)
		r.e.addPanel(&counterPanel{e: r.e, dock: d})
		r.Step(2)
		r.Click("Counter")
		r.Click("#gameview/picture")
		r.Key("K")
		r.Click("count 0")
		r.Key("K")
		r.Find("count 1")
		r.Click("View")
		r.Click("Count one more")
		r.runCommand("Count one more")
		r.Find("count 3")
		r.Key("?")
		r.Find("Count one more")
	}
}
