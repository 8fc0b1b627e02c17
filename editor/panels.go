package editor

import (
	"fmt"
	"path"
	"slices"

	"pinwheel/editor/internal/gameview"
	"pinwheel/editor/internal/inspector"
	"pinwheel/editor/internal/timeline"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/theme"
)

// enlarged is which of the two big views has the window, if either.
type enlarged uint8

const (
	neither enlarged = iota
	largeGame
	largeCanvas
)

// panels is the layout. A size of 0 follows the window until the user drags it.
type panels struct {
	left, game, assets, rail, bottom, lists ui.Split
	enlarged                                enlarged
}

func defaultPanels() panels {
	return panels{
		left:   ui.Split{Min: 320, Keep: 240},
		game:   ui.Split{Min: 140, Keep: 90},
		assets: ui.Split{Min: 120, Keep: 120},
		lists:  ui.Split{Size: 220, Min: 160, Keep: 320},
		rail:   ui.Split{Min: inspector.MinWidth, Keep: 560},
		bottom: ui.Split{Min: 64, Keep: 280, Collapsed: true},
	}
}

func (e *Editor) enlarge(which enlarged) {
	if e.panels.enlarged == which {
		which = neither
	}
	if e.panels.enlarged = which; which == largeGame {
		e.focus = onGame
	}
}

// split is ui.Split with a size to use until the user picks one.
func (e *Editor) split(id ui.ID, r *ui.Rect, side ui.Side, s *ui.Split, usual float64) ui.Rect {
	if s.Size != 0 {
		return e.u.Split("split/"+id, r, side, s)
	}
	s.Size = usual
	panel := e.u.Split("split/"+id, r, side, s)
	if s.Size == usual {
		s.Size = 0
	}
	return panel
}

func (e *Editor) drawPanels() {
	u, p := e.u, &e.panels
	r := u.Window()
	width, height := r.W(), r.H()
	u.Fill(r, 0, theme.Background)
	bar := ui.CutTop(&r, theme.BarHeight)
	r.Min.X, r.Max.X, r.Max.Y = r.Min.X+theme.Gap, r.Max.X-theme.Gap, r.Max.Y-4
	scrubber := ui.CutBottom(&r, timeline.Height+timelineMargin)
	tabs := ui.CutBottom(&r, bottomTabsHeight)
	bottom := e.split("bottom", &r, ui.SideBottom, &p.bottom, float64(int(height/6)))
	railRect := e.split("rail", &r, ui.SideRight, &p.rail, min(320, max(inspector.Width, float64(int(width/6)))))

	var game, scene, assets, center ui.Rect
	switch p.enlarged {
	case largeCanvas:
		center = r
	case largeGame:
		scene = u.Split("split/lists", &r, ui.SideLeft, &p.lists)
		assets, game = ui.CutBottom(&scene, float64(int(scene.H()/2))), r
		ui.CutBottom(&scene, theme.Gap)
	default:
		scene = e.split("left", &r, ui.SideLeft, &p.left, float64(int(width*0.315)))
		if center = r; !scene.Empty() {
			view := e.session.Content().Settings.View
			game = e.split("game", &scene, ui.SideTop, &p.game, float64(int(scene.W()*view.Y/view.X))+gameview.StripHeight)
			assets = e.split("assets", &scene, ui.SideRight, &p.assets, float64(int(scene.W()/2)))
		}
	}
	e.moveFocus(game, assets, bar)
	u.PlaceToasts(ui.Inset(r, 0, gameview.StripHeight)) // clear of the timeline, the vars and the strip

	e.drawStage(game)
	e.drawEntities(scene)
	e.drawAssets(assets)
	e.drawDocument(center, railRect)
	e.drawBottom(ui.Rect{Min: ui.Vec2{X: tabs.Min.X, Y: tabs.Min.Y - bottom.H()}, Max: scrubber.Max})
	e.drawTopBar(bar, center)
	if e.question == nil { // it has a dialog of its own
		e.timeline.Update(u, e.focus != onGame || !e.view.Playing || e.paused)
	}
	e.debugger.Update(u, true)
	e.drawPalette()

	focused := [...]ui.Rect{onGame: game, onEditor: center, onAssets: assets}[e.focus]
	if e.focus == onEditor && center.Empty() {
		focused = railRect
	}
	if !focused.Empty() {
		u.Stroke(focused.Grow(1.5), theme.Radius, 1.5, theme.Accent.Alpha(0.8))
	}
}

// moveFocus gives the keys to the part that was pressed. The top bar leaves them where they are.
func (e *Editor) moveFocus(game, assets, bar ui.Rect) {
	switch u := e.u; {
	case u.PressedIn(game):
		e.focus = onGame
	case u.PressedIn(assets):
		e.focus = onAssets
	case u.PressedIn(u.Window()) && !u.PressedIn(bar),
		e.focus == onGame && game.Empty() && !e.view.Screen.Empty(), // Play can still give a hidden game the keys
		e.focus == onAssets && assets.Empty():
		e.focus = onEditor
	}
}

func (e *Editor) drawStage(r ui.Rect) {
	if r.Empty() {
		e.view = gameview.View{Playing: true}
		return
	}
	e.view = e.stage.Draw(e.u, r, gameview.Env{Session: e.session, Files: e.files, Keyboard: e.focus == onGame})
	if e.view.Picked {
		e.focus = onGame // a dropped prefab was pressed in Assets, where Delete would act on its file
		e.showSelected()
	}
	e.timeline.DrawTrails(e.u, e.view.Screen, e.view.ToScreen)
	e.dropBehaviorOnGame()
}

// panel draws a panel's background and heading. It returns the room beside the heading, and below.
func (e *Editor) panel(r ui.Rect, title string) (beside, below ui.Rect) {
	e.u.Fill(r, theme.CardRadius, theme.Panel)
	r = r.Grow(-4)
	beside = ui.CutTop(&r, 24)
	ui.CutLeft(&beside, theme.Pad)
	ui.CutLeft(&beside, e.u.Label(beside, title, theme.Heading())+theme.Pad)
	return beside, r
}

func (e *Editor) drawTopBar(r, center ui.Rect) {
	u := e.u
	r = ui.Inset(r, theme.Gap, 0)
	titles := []string{"File", "Edit", "Node", "Scene", "View", "Debug"}
	ui.CutLeft(&r, u.MenuBar("menu", r, titles, func(i int) []ui.MenuItem { return e.menu(titles[i]) })+theme.Gap)

	tip := func(text, chord string) string { return text + " (" + u.ChordLabel(chord) + ")" }
	if u.ButtonWith("bar/close", ui.Centered(ui.CutRight(&r, 68), 68, 26), ui.ButtonOptions{Label: "F1 close", Flat: true, Color: theme.TextDim}) {
		e.toggle()
	}
	button := func(id ui.ID, o ui.ButtonOptions) bool {
		o.Flat = !o.On
		return u.ButtonWith("bar/"+id, ui.Centered(ui.CutRight(&r, 30), 28, 26), o)
	}
	if button("help", ui.ButtonOptions{Label: "?", Tip: "Shortcuts (?)", Color: theme.TextDim}) {
		e.sheet = true
	}
	ui.CutRight(&r, theme.Gap)
	if button("enlarge", ui.ButtonOptions{Icon: draw.IconExpand, On: e.panels.enlarged == largeGame, Tip: tip("Enlarge the game", "F3")}) {
		e.enlarge(largeGame)
	}
	e.drawSpeed(ui.Centered(ui.CutRight(&r, 56), 54, 26))
	if button("restart", ui.ButtonOptions{Icon: draw.IconRestart, Tip: tip("Restart the scene", "Ctrl+R")}) {
		e.goToScene(e.session.World().SceneName())
	}
	if button("step", ui.ButtonOptions{Icon: draw.IconStep, Tip: tip("Step a frame", "F6")}) {
		e.stepOnce()
	}
	if button("pause", ui.ButtonOptions{Icon: draw.IconPause, On: e.paused, Tip: tip("Pause", "F5")}) {
		e.setPlaying(e.paused)
	}
	if button("play", ui.ButtonOptions{Icon: draw.IconPlay, On: !e.paused, Tip: tip("Play", "F5")}) {
		e.setPlaying(true)
	}
	ui.CutRight(&r, theme.Gap)
	ui.CutTop(&r, 6)
	r.Min.X = min(r.Max.X, max(r.Min.X, center.Min.X))
	e.drawTabs(r)
}

func (e *Editor) drawSpeed(r ui.Rect) {
	u, label := e.u, func(speed float64) string { return fmt.Sprintf("%g×", speed) }
	if u.ButtonWith("bar/speed", r, ui.ButtonOptions{Label: label(e.speed), Tip: "Speed", Flat: e.speed == normalSpeed, On: e.speed != normalSpeed}) {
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

func (e *Editor) drawTabs(r ui.Rect) {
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

// show opens a file because the user asked for it by name.
func (e *Editor) show(path string) {
	e.files.Open(path)
	if e.focus = onEditor; e.preview == e.files.Current() {
		e.preview = nil
	}
	if e.panels.enlarged == largeGame && project.KindOf(path) != project.SceneKind {
		e.panels.enlarged = neither
	}
}
