package editor

import (
	"fmt"
	"path"
	"slices"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/theme"
)

// drawTopBar draws the menus, the tabs of the open files, and the playback controls.
func (e *editor) drawTopBar(r ui.Rect) {
	u := e.u
	r = ui.Inset(r, theme.Gap, 0)
	ui.CutLeft(&r, e.drawMenuBar(r)+theme.Gap)

	tip := func(text, chord string) string { return text + " (" + u.ChordLabel(chord) + ")" }
	if u.ButtonWith("bar/close", ui.Centered(ui.CutRight(&r, 68), 68, 26), ui.ButtonOptions{Label: "F1 close", Flat: true, Color: theme.TextDim}) {
		e.toggle()
	}
	button := func(id ui.ID, o ui.ButtonOptions) bool {
		o.Flat = !o.On
		return u.ButtonWith("bar/"+id, ui.Centered(ui.CutRight(&r, 30), 28, 26), o)
	}
	if button("help", ui.ButtonOptions{Label: "?", Tip: "Shortcuts (?)", Color: theme.TextDim}) {
		e.showShortcuts = true
	}
	ui.CutRight(&r, theme.Gap)
	if button("enlarge", ui.ButtonOptions{Icon: draw.IconExpand, On: e.layout.enlarged == enlargedGame, Tip: tip("Enlarge the game", "F3")}) {
		e.toggleEnlarged(enlargedGame)
	}
	e.drawSpeed(ui.Centered(ui.CutRight(&r, 56), 54, 26))
	off := e.readOnly()
	if button("restart", ui.ButtonOptions{Icon: draw.IconRestart, Disabled: off, Tip: tip("Restart the scene", "Ctrl+R")}) {
		e.restartScene()
	}
	if button("step", ui.ButtonOptions{Icon: draw.IconStep, Disabled: off, Tip: tip("Step a frame", "F6")}) {
		e.player.StepFrame()
	}
	if button("pause", ui.ButtonOptions{Icon: draw.IconPause, Disabled: off, On: !e.playing(), Tip: tip("Pause", "F5")}) {
		e.setPlaying(!e.playing())
	}
	if button("play", ui.ButtonOptions{Icon: draw.IconPlay, Disabled: off, On: e.playing(), Tip: tip("Play", "F5")}) {
		e.setPlaying(true)
	}
	ui.CutRight(&r, theme.Gap)
	e.page.drawWarning(&r)
	ui.CutTop(&r, 6)
	r.Min.X = min(r.Max.X, max(r.Min.X, e.docks[dockCenter].rect.Min.X))
	e.drawTabs(r)
}

func (e *editor) drawSpeed(r ui.Rect) {
	u, label := e.u, func(speed float64) string { return fmt.Sprintf("%g×", speed) }
	if u.ButtonWith("bar/speed", r, ui.ButtonOptions{Label: label(e.speed), Tip: "Speed", Flat: e.speed == normalSpeed, On: e.speed != normalSpeed, Disabled: e.readOnly() || e.session.IsReplica()}) {
		u.Open("bar/speeds", ui.Vec2{X: r.Min.X, Y: r.Max.Y + 3})
	}
	if u.IsOpen("bar/speeds") {
		var items []ui.MenuItem
		for _, speed := range speeds() {
			items = append(items, ui.MenuItem{Label: label(speed), Checked: speed == e.speed, Do: func() { e.speed = speed }})
		}
		u.Menu("bar/speeds", items)
	}
}

func (e *editor) drawTabs(r ui.Rect) {
	files := e.files.Tabs()
	tabs := make([]ui.Tab, len(files))
	for i, f := range files {
		tabs[i] = ui.Tab{Label: path.Base(f.Path), Tip: f.Path, Unsaved: f.Unsaved(), Closable: true}
	}
	switch event := e.u.Tabs("tabs", r, tabs, slices.Index(files, e.files.Current())); {
	case event.Closed >= 0:
		e.closeTab(files[event.Closed])
	case event.Selected >= 0:
		e.show(files[event.Selected].Path)
	}
}
