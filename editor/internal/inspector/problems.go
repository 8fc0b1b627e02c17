package inspector

import (
	"fmt"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/session"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

func (f *form) problem(p source.Problem) {
	if p.Severity == source.Error {
		f.iconCaption(draw.IconError, capitalize(p.Text), theme.Failure)
	} else {
		f.iconCaption(draw.IconWarning, capitalize(p.Text), theme.Warning)
	}
}

func (ins *Inspector) drawEntityProblems(id ui.ID) {
	s := ins.subject
	for _, p := range ins.Session.Content().Problems {
		// An error anywhere in the file stops all edits of it from reaching the game.
		if p.File == s.path && (s.entity == 0 || p.Severity == source.Error || p.Line == s.spec.Pos.Line) {
			ins.problem(p)
		}
	}
	if s.entity == 0 {
		return
	}
	faults := ins.Session.World().Behaviors().Faults(s.entity).Faults
	for _, f := range faults {
		text := fmt.Sprintf("Fault in frame %d: %s", f.Frame, f.Message)
		if f.Node != nil {
			text = fmt.Sprintf("Fault at %s, in frame %d: %s", f.Node.ID, f.Frame, f.Message)
		}
		ins.iconCaption(draw.IconError, text, theme.Failure)
	}
	if len(faults) > 0 && ins.u.Button(id.With("clear faults"), ins.nextLine(), "Clear faults") {
		ins.later(func() { ins.Session.Do(session.Action{Kind: session.ClearFaults, Entity: s.entity}) })
	}
}

func (ins *Inspector) drawNodeProblems(key string) {
	if len(ins.Doc.Problems()) > 0 {
		ins.iconCaption(draw.IconInfo, ui.Sentence(doc.ErrReadOnly), theme.TextDim)
	}
	for _, p := range ins.Session.Content().Problems {
		if p.File == ins.Doc.File && p.Node == ins.Doc.Node(key).ID {
			ins.problem(p)
		}
	}
	if ins.liveView.entity == 0 {
		return
	}
	for _, f := range ins.Session.World().Behaviors().Faults(ins.liveView.entity).Faults {
		if f.Node != nil && f.Node.File == ins.Doc.File && f.Node.Local == key {
			ins.iconCaption(draw.IconError, fmt.Sprintf("Fault in frame %d: %s", f.Frame, f.Message), theme.Failure)
		}
	}
}
