package editor

import (
	"fmt"
	"slices"
	"strconv"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// problemsPanel lists the errors and warnings in the project's files, and the faults of running entities.
type problemsPanel struct {
	e      *editor
	faulty []interp.Entity

	cached     []problem
	cachedTick int
}

func (p *problemsPanel) title() string { return "Problems " + strconv.Itoa(len(p.list())) }

func (p *problemsPanel) info() panelInfo { return panelInfo{dock: dockBottom} }

func (p *problemsPanel) commands() command.List { return nil }

// A problem is an error or a warning in a file, or a fault of a running entity.
type problem struct {
	source.Problem
	entity interp.Entity
}

func severityStyle(s source.Severity) (draw.Icon, draw.Color) {
	if s == source.Error {
		return draw.IconError, theme.Failure
	}
	return draw.IconWarning, theme.Warning
}

// list is the errors, then the faults, then the warnings. It is collected once in a tick.
func (p *problemsPanel) list() []problem {
	if tick := p.e.u.Input().Tick; tick != p.cachedTick {
		p.cached, p.cachedTick = p.collect(), tick
	}
	return p.cached
}

func (p *problemsPanel) collect() (all []problem) {
	const maxEntities = 200
	for _, found := range p.e.player.Problems() {
		all = append(all, problem{Problem: found})
	}
	rt := p.e.session.World().Behaviors()
	p.faulty = rt.Faulty(p.faulty[:0])
	for _, entity := range p.faulty[:min(len(p.faulty), maxEntities)] {
		for _, f := range rt.Faults(entity).Faults {
			fault := source.Problem{Text: fmt.Sprintf("%s, in frame %d: %s", f.Name, f.Frame, f.Message)}
			if f.Node != nil {
				fault.File, fault.Pos, fault.Node = f.Node.File, f.Node.Pos, f.Node.Local
			}
			all = append(all, problem{fault, entity})
		}
	}
	slices.SortStableFunc(all, func(a, b problem) int { return int(a.Severity) - int(b.Severity) })
	return all
}

// drawFirst shows the most severe problem, for when the list is hidden.
func (p *problemsPanel) drawFirst(r ui.Rect) {
	e, problems := p.e, p.list()
	if len(problems) == 0 {
		return
	}
	res := e.u.Interact("problems/first", r)
	if res.Hovered {
		e.u.Fill(r, theme.Radius, theme.Hover)
	}
	drawProblem(e.u, "problems/first", r, problems[0])
	if res.Clicked {
		e.goTo(problems[0])
	}
}

func (p *problemsPanel) draw(r ui.Rect) {
	e, problems := p.e, p.list()
	if len(problems) == 0 {
		e.u.Label(r, "No problems", theme.Dim().Center())
	}
	event := e.u.List("problems", r, ui.ListOptions{Count: len(problems), Selected: -1, RowHeight: 22}, func(row ui.Row) {
		drawProblem(e.u, row.ID, row.Rect, problems[row.Index])
	})
	if event.Selected >= 0 {
		e.goTo(problems[event.Selected])
	}
}

func drawProblem(u *ui.UI, id ui.ID, r ui.Rect, p problem) {
	place := project.AssetRef(p.File)
	if p.Line > 0 {
		place += fmt.Sprintf(":%d:%d", p.Line, p.Col)
	}
	r = ui.Inset(r, theme.Pad, 0)
	icon, color := severityStyle(p.Severity)
	u.Icon(ui.CutLeft(&r, 14), icon, color)
	ui.CutLeft(&r, theme.Pad)
	u.Label(ui.CutRight(&r, min(r.W()/3, u.Width(place, theme.Small()))+theme.Pad), place, theme.Small().Right())
	u.Label(r, p.Text, theme.Body())
	if u.Width(p.Text, theme.Body()) > r.W() {
		u.Tooltip(id, p.Text)
	}
}

// goTo shows a problem's node, or else its line.
func (e *editor) goTo(p problem) {
	if p.entity != 0 && e.session.World().Alive(p.entity) {
		e.selectEntity(p.entity)
	}
	e.reveal(p.File, p.Node)
	e.showLine(p.File, p.Line)
}
