package editor

import (
	"fmt"
	"slices"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

const statusBarHeight = 30

// drawStatus draws the bar under the canvas. It names the entity that the canvas shows live, and says whether the edits are running.
func (e *editor) drawStatus(r ui.Rect, f *workspace.File, live *debug.View) {
	u, t, w, selected := e.u, e.tab(f), e.session.World(), e.session.Selected()
	u.Fill(r, 0, theme.Canvas.Mix(theme.Panel, 0.8))
	r = ui.Inset(r, 4, 4)
	button := func(id ui.ID, label string) bool {
		pressed := u.Button("status/"+id, ui.CutRight(&r, min(u.ButtonWidth(label), r.W()/2)), label)
		ui.CutRight(&r, 4)
		return pressed
	}
	tip := "Enlarge the canvas (F4)"
	if u.ButtonWith("status/enlarge", ui.CutRight(&r, 24), ui.ButtonOptions{Icon: draw.IconExpand, Flat: e.layout.enlarged != enlargedCanvas, On: e.layout.enlarged == enlargedCanvas, Tip: tip}) {
		e.toggleEnlarged(enlargedCanvas)
	}
	ui.CutRight(&r, 4)
	text, color := "", theme.TextFaint
	broken := slices.ContainsFunc(e.session.Content().Problems, func(t source.Problem) bool { return t.File == f.Path && t.Severity == source.Error })
	switch {
	case live != nil && t.restart.message != "" && !broken:
		text, color = t.restart.message, theme.Warning
		if u.IconButton("status/dismiss", ui.CutRight(&r, 24), draw.IconClose, "Leave it running") {
			t.restart.dismiss()
		}
		if button("restart", "Restart "+w.Name(selected)) {
			e.restartEntity()
		}
	case live != nil && live.Paused():
		text, color = w.Name(selected)+" is paused. F7 resumes it, and F8 steps.", theme.Suspended
	case live != nil:
		text, color = "Live on "+w.Name(selected), theme.Success
	default:
		text = e.offerEntities(f, button)
	}
	if broken {
		text, color = "Has errors, so the last good version runs.", theme.Failure
		if e.session.Content().Program(project.AssetRef(f.Path)) == nil {
			text = "Has errors, so it cannot run yet."
		}
	}
	if f.Bytes() == nil {
		text, color = "Deleted. Any edit brings it back.", theme.Warning
	}
	u.Circle(ui.CutLeft(&r, 18).Center(), 3.5, color)
	u.Label(r, text, theme.Dim())
}

// offerEntities draws buttons to select an entity that runs a file, or to attach the file to the selected one.
func (e *editor) offerEntities(f *workspace.File, button func(ui.ID, string) bool) (status string) {
	const popup, maxListed = "status/runners", 500
	u, w, selected := e.u, e.session.World(), e.session.Selected()
	var entities []interp.Entity
	runsFile := map[*interp.Program]bool{}
	var last *interp.Program // Consecutive entities mostly share a program, which saves map lookups.
	runs, known := false, false
	for _, entity := range w.Entities() {
		if program := w.Behaviors().Program(entity); program != last {
			runs, known = runsFile[program]
			if !known {
				runs = e.runs(entity, f.Path)
			}
			last, runsFile[program] = program, runs
		}
		if runs {
			entities = append(entities, entity)
			if len(entities) == maxListed {
				break
			}
		}
	}
	canAttach := selected != 0 && (len(entities) == 0 || w.Behaviors().Program(selected) == nil) && !e.hasBehavior(selected, f.Path)
	if canAttach && button("attach", "Attach to "+w.Name(selected)) {
		e.attach(f.Path, selected)
	}
	if len(entities) == 0 {
		return "Nothing in this scene runs it."
	}
	if len(entities) == 1 && button("watch", "Watch "+w.Name(entities[0])) {
		e.session.Select(entities[0])
	} else if len(entities) > 1 && button("watch", "Watch one…") {
		u.Open(popup, u.Mouse())
	}
	if u.IsOpen(popup) {
		choices := make([]ui.Choice, len(entities))
		for i, entity := range entities {
			choices[i] = ui.Choice{Label: w.Name(entity)}
		}
		i := u.Palette(popup, choices, ui.PaletteOptions{Placeholder: "Entities that run this file", Width: 260})
		if i >= 0 {
			e.session.Select(entities[i])
		}
	}
	switch len(entities) {
	case 1:
		return "1 entity runs it."
	case maxListed:
		return fmt.Sprintf("%d or more entities run it.", maxListed)
	}
	return fmt.Sprintf("%d entities run it.", len(entities))
}
