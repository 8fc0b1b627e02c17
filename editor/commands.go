package editor

import (
	"path"
	"slices"

	"pinwheel/editor/internal/canvas"
	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/workspace"
	"pinwheel/internal/game/project"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

const paletteID = "palette"

// ownCommands work wherever the focus is, so each chord has Ctrl or is a function key. "?" is the one exception.
func (e *Editor) ownCommands() command.List {
	u, p, current, working := e.u, &e.panels, e.files.Current(), e.files.Working()
	fold := func(s *ui.Split) func() { return func() { s.Collapsed = !s.Collapsed } }
	all := e.newCommands()
	add := func(group command.Group, title, chord string, enabled bool, run func()) {
		all = append(all, command.Command{Group: group, Title: title, Chord: chord, Enabled: enabled, Run: run})
	}
	add("File", "Save", "Ctrl+S", true, func() { e.save(nil, e.files.WithLevel(current, working)...) })
	add("File", "Save all", "Ctrl+Shift+S", true, func() { e.save(nil, e.files.Unsaved()...) })
	add("File", "Close tab", "Ctrl+W", current != nil, func() { e.closeTab(current) })
	add("File", "Quit", "Ctrl+Q", true, e.Quit)
	add("Edit", "Undo", "Ctrl+Z", working.CanUndo(), func() { e.retrace("Undone", e.files.Undo) })
	add("Edit", "Redo", "Ctrl+Shift+Z", working.CanRedo(), func() { e.retrace("Redone", e.files.Redo) })
	add("View", "Commands and files…", "Ctrl+P", true, func() { u.Open(paletteID, ui.Vec2{X: u.Window().W()/2 - 260, Y: 60}) })
	add("View", "Shortcuts", "?", true, func() { e.sheet = true })
	add("View", "Enlarge the game", "F3", true, func() { e.enlarge(largeGame) })
	add("View", "Enlarge the canvas", "F4", true, func() { e.enlarge(largeCanvas) })
	add("View", "Toggle the inspector", "Ctrl+I", true, fold(&p.rail))
	add("View", "Toggle the bottom panel", "Ctrl+J", true, fold(&p.bottom))
	add("View", "Reset the layout", "", true, func() { *p = defaultPanels() })
	add("View", "Next tab", "Ctrl+PageDown", current != nil, func() { e.turnTab(1) })
	add("View", "Previous tab", "Ctrl+PageUp", current != nil, func() { e.turnTab(-1) })
	add("View", "Fullscreen", "F11", true, e.host.ToggleFullscreen)
	add("View", "Close the editor", "F1", true, e.toggle)
	add("Game", "Play or pause", "F5", true, func() { e.setPlaying(e.paused) })
	add("Game", "Step a frame", "F6", true, e.stepOnce)
	add("Game", "Slower", "Ctrl+[", true, func() { e.shiftSpeed(-1) })
	add("Game", "Faster", "Ctrl+]", true, func() { e.shiftSpeed(1) })
	add("Game", "Restart the scene", "Ctrl+R", true, func() { e.goToScene(e.session.World().SceneName()) })
	add("Game", "Restart the selected entity", "Ctrl+Shift+R", e.session.Selected() != 0, e.restartEntity)
	return all
}

// commands is everything that the editor can do. The panels take their own shortcuts.
func (e *Editor) commands() command.List {
	all := e.ownCommands()
	f, c := e.current()
	shown := c != nil && e.panels.enlarged != largeGame
	if c == nil {
		c = canvas.New(doc.Open("", doc.Blank(""), e.session.Content().Catalog))
	}
	for _, item := range c.Commands() {
		if run := item.Run; item.Title != "Undo" && item.Title != "Redo" {
			item.Enabled, item.Run = item.Enabled && shown, func() { e.show(f.Path); run() }
			all = append(all, item)
		}
	}
	subject := e.assets.selected
	if current := e.files.Current(); current != nil && e.focus != onAssets {
		subject = current.Path
	}
	for _, item := range e.assetCommands(subject) {
		item.Chord = ""
		all = slices.Insert(all, slices.IndexFunc(all, func(c command.Command) bool { return c.Title == "Close tab" }), item)
	}
	for _, item := range e.stage.Commands() {
		run := item.Run
		item.Enabled, item.Run = item.Enabled && !e.view.Screen.Empty(), func() { e.focus = onGame; run() }
		all = append(all, item)
	}
	return slices.Concat(all, e.debugger.Commands(), e.timeline.Commands())
}

func (e *Editor) shortcuts() {
	if !e.u.PendingKeys() {
		return
	}
	own := e.ownCommands()
	redo := own[slices.IndexFunc(own, func(c command.Command) bool { return c.Title == "Redo" })]
	redo.Chord = "Ctrl+Y"
	e.takeShortcuts(append(own, redo))
}

// takeShortcuts takes a command's chord even while it is disabled, so that no panel acts on it instead.
func (e *Editor) takeShortcuts(commands command.List) {
	dragging := e.u.Input().Buttons[rawinput.MouseLeft].Down
	for _, c := range commands {
		pressed := e.u.Shortcut
		if c.Group == "Edit" || c.Chord == "F6" {
			pressed = e.u.Repeating
		}
		if c.Chord != "" && pressed(c.Chord) {
			if e.muted = rawinput.ParseChord(c.Chord).Mods&rawinput.Ctrl != 0; c.Enabled && (!dragging || c.Group == "Game") {
				c.Run()
			}
		}
	}
}

// retrace undoes or redoes, and says where if that file is not in sight.
func (e *Editor) retrace(word string, do func()) {
	if f := e.files.Working(); f != e.files.Current() {
		e.u.Toast(word+" in "+path.Base(f.Path), theme.Accent)
	} else if _, c := e.current(); c != nil {
		c.Retrace(do)
		return
	}
	do()
}

func (e *Editor) turnTab(by int) {
	tabs := e.files.Tabs()
	e.show(tabs[(slices.Index(tabs, e.files.Current())+by+len(tabs))%len(tabs)].Path)
}

func (e *Editor) closeTab(f *workspace.File) {
	if !f.Unsaved() {
		e.files.Close(f)
		return
	}
	e.question = &question{
		title: "Save " + path.Base(f.Path) + "?", text: "It has edits that are running in the game and are not saved.",
		answers: []answer{
			{"Save", func() { e.save(func() { e.files.Close(f) }, f) }},
			{"Don't save", func() { e.files.Close(f) }},
			{"Cancel", nil},
		},
	}
}

func menuOf(commands command.List) (items []ui.MenuItem) {
	for _, c := range commands {
		items = append(items, ui.MenuItem{Label: c.Title, Chord: c.Chord, Disabled: !c.Enabled, Do: c.Run})
	}
	return items
}

func (e *Editor) menu(title string) (items []ui.MenuItem) {
	groups := []string{title}
	if title == "Debug" {
		groups = []string{"Game", "Debug", "Timeline"}
	}
	sections := []string{"Save", "Rename file…", "Close tab", "Cut", "Select all", "Add a decorator", "Toggle breakpoint", "Enlarge the game", "Next tab", "Frame the selection"}
	all := e.commands()
	for _, group := range groups {
		for i, item := range menuOf(inGroup(all, group)) {
			if len(items) > 0 && (i == 0 || slices.Contains(sections, item.Label)) {
				items = append(items, ui.MenuItem{})
			}
			items = append(items, item)
		}
	}
	return items
}

func inGroup(commands command.List, group string) command.List {
	return slices.DeleteFunc(slices.Clone(commands), func(c command.Command) bool { return string(c.Group) != group })
}

func groups() []string {
	return []string{"File", "Edit", "Node", "View", "Scene", "Game", "Debug", "Timeline"}
}

// drawPalette searches the commands and the project's files together.
func (e *Editor) drawPalette() {
	if !e.u.IsOpen(paletteID) {
		return
	}
	var choices []ui.Choice
	var actions []func()
	all := e.commands()
	for _, group := range groups() {
		for _, c := range inGroup(all, group) {
			if c.Enabled {
				choices, actions = append(choices, ui.Choice{Label: c.Title, Group: group, Chord: c.Chord}), append(actions, c.Run)
			}
		}
	}
	for _, name := range e.session.Content().Paths() {
		if kind := project.KindOf(name); kind != project.Sound && kind != project.Other {
			choices, actions = append(choices, ui.Choice{Label: path.Base(name), Group: "Open", Summary: name}), append(actions, func() { e.show(name) })
		}
	}
	if i := e.u.Palette(paletteID, choices, ui.PaletteOptions{Placeholder: "Run a command or open a file", Width: 520}); i >= 0 {
		actions[i]()
	}
}
