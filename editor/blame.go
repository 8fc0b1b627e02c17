package editor

import (
	"pinwheel/editor/internal/blameui"
	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/ui"
)

// blamePanel shows the chain of answers to "Who changed this?".
type blamePanel struct {
	*blameui.Panel
	e *editor
}

func newBlamePanel(e *editor) blamePanel {
	return blamePanel{blameui.New(e.session, blameui.Host{
		SetPlaying: e.setPlaying, Select: e.selectEntity, Place: e.place, GoTo: e.goToPlace,
		Show: func() { e.showPanel(e.blame) },
	}), e}
}

func (p blamePanel) title() string { return "Who changed?" }

func (p blamePanel) info() panelInfo { return panelInfo{dock: dockBottom} }

func (p blamePanel) commands() command.List { return p.Commands() }

func (p blamePanel) draw(r ui.Rect) { p.Draw(p.e.u, r) }

// place is the file that shows, with its selected node.
func (e *editor) place() (place blameui.Place) {
	if f := e.files.Current(); f != nil {
		place.File = f.Path
	}
	if _, c := e.currentBehavior(); c != nil && len(c.Selection()) == 1 {
		place.Node = c.Selection()[0]
	}
	return place
}

func (e *editor) goToPlace(place blameui.Place) {
	if place.Line > 0 {
		e.showLine(place.File, place.Line)
	} else {
		e.reveal(place.File, place.Node)
	}
}
