package editor

import (
	"fmt"
	"slices"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// drawStatus says under the canvas whose run it shows, and whether the edits are running.
func (e *Editor) drawStatus(r ui.Rect, f *workspace.File, live *vm.View) {
	u, p, w, selected := e.u, e.page(f), e.session.World(), e.session.Selected()
	u.Fill(r, 0, theme.Canvas.Mix(theme.Panel, 0.8))
	r = ui.Inset(r, 4, 4)
	button := func(id ui.ID, label string) bool {
		pressed := u.Button("status/"+id, ui.CutRight(&r, min(u.ButtonWidth(label), r.W()/2)), label)
		ui.CutRight(&r, 4)
		return pressed
	}
	tip := "Enlarge the canvas (F4)"
	if u.ButtonWith("status/enlarge", ui.CutRight(&r, 24), ui.ButtonOptions{Icon: draw.IconExpand, Flat: e.panels.enlarged != largeCanvas, On: e.panels.enlarged == largeCanvas, Tip: tip}) {
		e.enlarge(largeCanvas)
	}
	ui.CutRight(&r, 4)
	text, color := "", theme.TextFaint
	broken := slices.ContainsFunc(e.session.Content().Problems, func(p source.Problem) bool { return p.File == f.Path && p.Severity == source.Error })
	switch {
	case live != nil && p.offer != "" && !broken:
		text, color = p.offer, theme.Warning
		if u.IconButton("status/dismiss", ui.CutRight(&r, 24), draw.IconClose, "Leave it running") {
			p.offer = ""
		}
		if button("restart", "Restart "+w.Name(selected)) {
			e.restartEntity()
		}
	case live != nil && live.Paused():
		text, color = w.Name(selected)+" is paused. F7 resumes it, and F8 steps.", theme.Suspended
	case live != nil:
		text, color = "Live on "+w.Name(selected), theme.Success
	default:
		text = e.offerRunners(f, button)
	}
	if broken {
		text, color = "Has errors, so the last good version runs.", theme.Failure
	}
	if f.Bytes() == nil {
		text, color = "Deleted. Any edit brings it back.", theme.Warning
	}
	u.Circle(ui.CutLeft(&r, 18).Center(), 3.5, color)
	u.Label(r, text, theme.Dim())
}

// offerRunners lets the user pick an entity that runs a file, or give the file to the selected one.
func (e *Editor) offerRunners(f *workspace.File, button func(ui.ID, string) bool) (status string) {
	const popup, most = "status/runners", 500
	u, w, selected := e.u, e.session.World(), e.session.Selected()
	var runners []vm.Entity
	verdicts := map[*vm.Program]bool{}
	var last *vm.Program // neighbors mostly share one
	runs, known := false, false
	for _, entity := range w.Entities() {
		if program := w.Behaviors().Program(entity); program != last {
			if runs, known = verdicts[program]; !known {
				runs = e.runs(entity, f.Path)
			}
			last, verdicts[program] = program, runs
		}
		if runs {
			if runners = append(runners, entity); len(runners) == most {
				break
			}
		}
	}
	if selected != 0 && (len(runners) == 0 || w.Behaviors().Program(selected) == nil) && button("attach", "Attach to "+w.Name(selected)) {
		e.attach(f.Path, selected)
	}
	if len(runners) == 0 {
		return "Nothing in this scene runs it."
	}
	if len(runners) == 1 && button("watch", "Watch "+w.Name(runners[0])) {
		e.session.Select(runners[0])
	} else if len(runners) > 1 && button("watch", "Watch one…") {
		u.Open(popup, u.Mouse())
	}
	if u.IsOpen(popup) {
		choices := make([]ui.Choice, len(runners))
		for i, entity := range runners {
			choices[i] = ui.Choice{Label: w.Name(entity)}
		}
		if i := u.Palette(popup, choices, ui.PaletteOptions{Placeholder: "Entities that run this file", Width: 260}); i >= 0 {
			e.session.Select(runners[i])
		}
	}
	switch len(runners) {
	case 1:
		return "1 entity runs it."
	case most:
		return fmt.Sprintf("%d or more entities run it.", most)
	}
	return fmt.Sprintf("%d entities run it.", len(runners))
}
