package editor

import (
	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/inspector"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/game/project"
	"pinwheel/internal/theme"
)

const settingsPageWidth = 680

func (e *editor) projectCommands() command.List {
	all := append(command.List{
		{ID: "project.settings", Group: command.Project, Title: "Project settings", Chord: "Ctrl+,", Passive: true, Enabled: true, Run: e.showSettings},
		{ID: "file.export", Group: command.Project, Title: "Export the game…", Chord: "Ctrl+Shift+E", Passive: true, Enabled: true, Run: e.exporter.Open},
	}, e.textCommands()...)
	if e.u.Input().InPage { // A page has no disk and no other programs, and exports by a download.
		return all.Without("file.export", "file.openExternally", "file.chooseEditor")
	}
	return all
}

// showSettings opens the settings' page, and creates their file if there is none.
func (e *editor) showSettings() {
	if e.files.Bytes(project.SettingsFile) == nil {
		e.succeeded(e.files.Create(project.SettingsFile, []byte("{\n  \"version\": 1\n}\n")))
	}
	e.show(project.SettingsFile)
	if f := e.files.Current(); f != nil {
		e.tab(f).asText = false
	}
}

// drawSettings draws the settings as a page, or as text if the user asks or they have errors. It
// returns what to say in the status bar.
func (e *editor) drawSettings(r ui.Rect, bar *ui.Rect, f *workspace.File) string {
	u, t := e.u, e.tab(f)
	file := e.session.Content().File(f.Path)
	broken := file != nil && file.Problems.HasErrors()
	t.asText = t.asText || broken
	if u.ButtonWith("status/text", ui.CutRight(bar, 72), ui.ButtonOptions{Label: "As text", On: t.asText, Disabled: broken}) {
		t.asText = !t.asText
	}
	if t.asText {
		e.drawText(r, f)
	} else {
		u.Fill(r, 0, theme.Panel)
		env := inspector.Env{Session: e.session, Files: showingFiles{e.files, e}, Project: true, Input: e.player.Input()}
		e.settingsPage.Draw(u, ui.Centered(r, min(r.W(), settingsPageWidth), r.H()), env)
		e.bindingKey = e.settingsPage.WantsGameInput()
	}
	if broken {
		return "It has errors, so the last good settings apply."
	}
	return "The project's settings."
}
