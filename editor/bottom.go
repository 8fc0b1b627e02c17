package editor

import (
	"fmt"
	"slices"
	"strconv"

	"pinwheel/editor/internal/debugger"
	"pinwheel/editor/internal/timeline"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

const bottomTabsHeight, timelineMargin = 28, 4

// The bottom panel's tabs. The debugger's pages come last.
const (
	problemsTab = iota
	logTab
	debuggerTabs
)

type bottomPanel struct {
	tab    int
	faulty []vm.Entity
}

// A problem is one of a file's, or a fault of a running entity.
type problem struct {
	source.Problem
	entity vm.Entity
}

func severityLook(s source.Severity) (draw.Icon, draw.Color) {
	if s == source.Error {
		return draw.IconError, theme.Failure
	}
	return draw.IconWarning, theme.Warning
}

// problems lists the errors, then the faults, then the warnings.
func (e *Editor) problems() (all []problem) {
	const mostFaulty = 200
	for _, p := range e.session.Problems() {
		all = append(all, problem{Problem: p})
	}
	rt := e.session.World().Behaviors()
	e.bottom.faulty = rt.Faulty(e.bottom.faulty[:0])
	for _, entity := range e.bottom.faulty[:min(len(e.bottom.faulty), mostFaulty)] {
		for _, f := range rt.Faults(entity).Faults {
			p := source.Problem{Text: fmt.Sprintf("%s, in frame %d: %s", f.Name, f.Frame, f.Message)}
			if f.Node != nil {
				p.File, p.Pos, p.Node = f.Node.File, f.Node.Pos, f.Node.Local
			}
			all = append(all, problem{p, entity})
		}
	}
	slices.SortStableFunc(all, func(a, b problem) int { return int(a.Severity) - int(b.Severity) })
	return all
}

func (e *Editor) showBottom(tab int) { e.bottom.tab, e.panels.bottom.Collapsed = tab, false }

func (e *Editor) drawBottom(r ui.Rect) {
	u, split, problems := e.u, &e.panels.bottom, e.problems()
	u.Fill(r, theme.CardRadius, theme.Panel)
	ui.CutBottom(&r, timelineMargin)
	e.timeline.Draw(u, ui.Inset(ui.CutBottom(&r, timeline.Height), theme.Pad, 0))
	bar := ui.Inset(ui.CutTop(&r, bottomTabsHeight), 4, 0)
	icon, shown := draw.IconChevronDown, e.bottom.tab
	if split.Collapsed {
		icon, shown = draw.IconChevronUp, -1
	}
	if u.IconButton("bottom/fold", ui.Inset(ui.CutRight(&bar, 24), 0, 2), icon, "Show or hide this panel ("+u.ChordLabel("Ctrl+J")+")") {
		split.Collapsed = !split.Collapsed
	}
	labels := append([]string{"Problems " + strconv.Itoa(len(problems)), "Log"}, e.debugger.Pages()...)
	if tab := u.TextTabs("bottom/tabs", bar, labels, shown); tab != shown {
		e.showBottom(tab)
	}
	for _, label := range labels {
		ui.CutLeft(&bar, u.ButtonWidth(label))
	}
	if len(problems) > 0 && shown != problemsTab {
		e.drawFirstProblem(ui.Inset(bar, theme.Pad, 3), problems[0])
	}
	if r = ui.Inset(r, 4, 2); shown < 0 || r.Empty() {
		return
	}
	switch shown {
	case problemsTab:
		e.drawProblems(r, problems)
	case logTab:
		if u.ButtonWith("log/clear", ui.Inset(ui.CutRight(&bar, 56), 0, 3), ui.ButtonOptions{Label: "Clear", Flat: true, Color: theme.TextDim}) {
			e.session.ClearLog()
		}
		e.drawLog(r)
	default:
		e.debugger.Draw(u, r, debugger.Page(shown-debuggerTabs))
	}
}

// drawFirstProblem keeps the worst problem in sight while the list is not.
func (e *Editor) drawFirstProblem(r ui.Rect, p problem) {
	ui.CutRight(&r, 56)
	res := e.u.Interact("problems/first", r)
	if res.Hovered {
		e.u.Fill(r, theme.Radius, theme.Hover)
	}
	if e.drawProblem("problems/first", r, p); res.Clicked {
		e.goTo(p)
	}
}

func (e *Editor) drawProblems(r ui.Rect, problems []problem) {
	if len(problems) == 0 {
		e.u.Label(r, "No problems", theme.Dim().Center())
	}
	event := e.u.List("problems", r, ui.ListOptions{Count: len(problems), Selected: -1, RowHeight: 22}, func(row ui.Row) {
		e.drawProblem(row.ID, row.Rect, problems[row.Index])
	})
	if event.Selected >= 0 {
		e.goTo(problems[event.Selected])
	}
}

func (e *Editor) drawProblem(id ui.ID, r ui.Rect, p problem) {
	u, place := e.u, project.AssetRef(p.File)
	if p.Line > 0 {
		place += fmt.Sprintf(":%d:%d", p.Line, p.Col)
	}
	r = ui.Inset(r, theme.Pad, 0)
	icon, color := severityLook(p.Severity)
	u.Icon(ui.CutLeft(&r, 14), icon, color)
	ui.CutLeft(&r, theme.Pad)
	u.Label(ui.CutRight(&r, min(r.W()/3, u.Width(place, theme.Small()))+theme.Pad), place, theme.Small().Right())
	if u.Label(r, p.Text, theme.Body()); u.Width(p.Text, theme.Body()) > r.W() {
		u.Tooltip(id, p.Text)
	}
}

// goTo shows a problem's node, or else its line.
func (e *Editor) goTo(p problem) {
	if p.entity != 0 && e.session.World().Alive(p.entity) {
		e.selectEntity(p.entity)
	}
	e.reveal(p.File, p.Node)
	if f := e.files.Current(); f != nil && f.Path == p.File {
		e.page(f).text.line = p.Line - 1
	}
}

func (e *Editor) drawLog(r ui.Rect) {
	u, lines := e.u, e.session.Log()
	if len(lines) == 0 {
		u.Label(r, "What Log nodes and scripts write shows here", theme.Dim().Center())
	}
	u.List("log", r, ui.ListOptions{Count: len(lines), Selected: -1, RowHeight: 20, Follow: true}, func(row ui.Row) {
		line, r := lines[row.Index], ui.Inset(row.Rect, theme.Pad, 0)
		u.Label(ui.CutLeft(&r, 56), strconv.FormatInt(line.Frame, 10), theme.Dim().In(theme.TextFaint))
		u.Label(ui.CutLeft(&r, 140), line.Entity, theme.Dim())
		ui.CutLeft(&r, u.Label(r, line.Label, theme.Body())+theme.Pad)
		if line.HasValue {
			u.Label(r, ui.FormatNumber(line.Value), theme.Body().In(theme.PinFloat))
		}
	})
}
