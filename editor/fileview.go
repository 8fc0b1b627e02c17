package editor

import (
	"pinwheel/editor/internal/refs"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/game/project"
	"pinwheel/internal/theme"
)

// drawFile draws a tab that is not a behavior.
func (e *editor) drawFile(r ui.Rect, f *workspace.File) {
	if r.Empty() || e.drawPicture(r, f) {
		return
	}
	u, kind := e.u, project.KindOf(f.Path)
	u.Fill(r, 0, theme.Canvas)
	statusBar := ui.CutBottom(&r, statusBarHeight)
	u.Fill(statusBar, 0, theme.Canvas.Mix(theme.Panel, 0.8))
	statusBar = ui.Inset(statusBar, 4, 4)
	about := "Change it in another program, and it reloads."
	switch {
	case kind == project.SettingsKind:
		about = e.drawSettings(r, &statusBar, f)
	case refs.IsCode(f.Path):
		e.drawText(r, f)
		about = e.drawCodeStatus(&statusBar, f)
	case kind.IsBinary() || kind == project.Other:
		u.Label(r, "There is nothing to show for this file.", theme.Dim().Center())
	default:
		e.drawText(r, f)
	}
	switch id := project.IDOf(f.Path); {
	case kind == project.Map:
		about = "Paint it in the game view, or open it in Tiled."
	case kind == project.SceneKind && id == e.session.World().SceneName():
		about = "This scene is running. Edit it in the game view and the inspector."
	case kind == project.SceneKind && id != "":
		about = "Play this scene to edit it."
		if u.PrimaryButton("status/play", ui.CutRight(&statusBar, 120), "Play this scene") {
			e.goToScene(id)
		}
	}
	u.Label(ui.Inset(statusBar, 6, 0), about, theme.Dim())
}
