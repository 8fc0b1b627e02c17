package editor

import (
	"path"
	"slices"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/game/input"
	"pinwheel/internal/player"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

const toggleChord = "F1"

// globalCommands belong to no panel. They work wherever the focus is, so each chord but "?" has
// Ctrl or is a function key.
func (e *editor) globalCommands() command.List {
	l, current, active := &e.layout, e.files.Current(), e.files.Active()
	toggle := func(s *ui.Split) func() { return func() { s.Collapsed = !s.Collapsed } }
	return slices.Concat(e.newFileCommands(), e.page.commands(), e.projectCommands(), command.List{
		{ID: "file.save", Group: command.File, Title: "Save", Chord: "Ctrl+S", Separator: true, Enabled: true, Run: func() { e.save(nil, e.files.WithLevel(current, active)...) }},
		{ID: "file.saveAll", Group: command.File, Title: "Save all", Chord: "Ctrl+Shift+S", Enabled: true, Run: func() { e.save(nil, e.files.Unsaved()...) }},

		{ID: "edit.undo", Group: command.Edit, Title: "Undo", Chord: "Ctrl+Z", Repeats: !active.UndoesFileOperation(), Enabled: active.CanUndo(), Run: func() { e.undoAndReveal("Undone", e.files.Undo) }},
		{ID: "edit.redo", Group: command.Edit, Title: "Redo", Chord: "Ctrl+Shift+Z", AltChord: "Ctrl+Y", Repeats: true, Enabled: active.CanRedo(), Run: func() { e.undoAndReveal("Redone", e.files.Redo) }},

		{ID: "view.palette", Group: command.View, Title: "Commands and files…", Chord: "Ctrl+P", Enabled: true, Run: e.openPalette},
		{ID: "view.shortcuts", Group: command.View, Title: "Shortcuts", Chord: "?", Enabled: true, Run: func() { e.showShortcuts = true }},
		{ID: "view.enlargeGame", Group: command.View, Title: "Enlarge the game", Chord: "F3", Separator: true, Enabled: true, Run: func() { e.toggleEnlarged(enlargedGame) }},
		{ID: "view.enlargeCanvas", Group: command.View, Title: "Enlarge the canvas", Chord: "F4", Enabled: true, Run: func() { e.toggleEnlarged(enlargedCanvas) }},
		{ID: "view.toggleInspector", Group: command.View, Title: "Toggle the inspector", Chord: "Ctrl+I", Enabled: true, Run: toggle(&l.right)},
		{ID: "view.toggleBottom", Group: command.View, Title: "Toggle the bottom panel", Chord: "Ctrl+J", Enabled: true, Run: toggle(&l.bottom)},
		{ID: "view.resetLayout", Group: command.View, Title: "Reset the layout", Enabled: true, Run: func() { *l = defaultLayout() }},
		{ID: "view.nextTab", Group: command.View, Title: "Next tab", Chord: "Ctrl+PageDown", Separator: true, Enabled: current != nil, Run: func() { e.switchTab(1) }},
		{ID: "view.previousTab", Group: command.View, Title: "Previous tab", Chord: "Ctrl+PageUp", Enabled: current != nil, Run: func() { e.switchTab(-1) }},
		{ID: "view.fullscreen", Group: command.View, Title: "Fullscreen", Chord: player.FullscreenChord, Enabled: true, Run: e.player.ToggleFullscreen},
		{ID: "view.closeEditor", Group: command.View, Title: "Close the editor", Chord: toggleChord, Enabled: true, Run: e.toggle},

		{ID: "game.playOrPause", Group: command.Game, Title: "Play or pause", Chord: "F5", Enabled: true, Run: func() { e.setPlaying(!e.playing()) }},
		{ID: "game.step", Group: command.Game, Title: "Step a frame", Chord: "F6", Repeats: true, Enabled: true, Run: e.player.StepFrame},
		{ID: "game.slower", Group: command.Game, Title: "Slower", Chord: "Ctrl+[", Enabled: !e.session.IsReplica(), Run: func() { e.changeSpeed(-1) }},
		{ID: "game.faster", Group: command.Game, Title: "Faster", Chord: "Ctrl+]", Enabled: !e.session.IsReplica(), Run: func() { e.changeSpeed(1) }},
		{ID: "game.restart", Group: command.Game, Title: "Restart the game", Chord: "Ctrl+F5", Separator: true, Enabled: !e.session.IsReplica(), Run: func() { e.restartGame(e.session.Content().Settings.StartScene) }},
		{ID: "game.restartHere", Group: command.Game, Title: "Restart the game in this scene", Chord: "Ctrl+Shift+F5", Enabled: !e.session.IsReplica(), Run: func() { e.restartGame(e.session.World().SceneName()) }},
		{ID: "game.restartScene", Group: command.Game, Title: "Restart the scene", Chord: "Ctrl+R", Enabled: true, Run: e.restartScene},
		{ID: "game.restartEntity", Group: command.Game, Title: "Restart the selected entity", Chord: "Ctrl+Shift+R", Enabled: e.session.Selected() != 0, Run: e.restartEntity},
	})
}

// closeCommands are global too. They are listed after the panels' commands, so that they end the File menu.
func (e *editor) closeCommands() command.List {
	current := e.files.Current()
	all := slices.Concat(e.remoteCommands(), command.List{
		{ID: "file.closeTab", Group: command.File, Title: "Close tab", Chord: "Ctrl+W", Passive: true, Separator: true, Enabled: current != nil, Run: func() { e.closeTab(current) }},
		{ID: "file.quit", Group: command.File, Title: "Quit", Chord: "Ctrl+Q", Passive: true, Enabled: true, Run: e.CloseRequested},
	})
	if e.u.Input().InPage { // A page cannot close itself.
		return all.Without("file.quit")
	}
	return all
}

// commands is everything that the editor can do.
func (e *editor) commands() command.List {
	all := e.globalCommands()
	for _, p := range e.panels {
		all = append(all, p.commands()...)
	}
	return e.whileReadOnly(append(all, e.closeCommands()...))
}

func (e *editor) runGlobalShortcuts() {
	// These two also work while the editor is closed, and during a drag.
	if e.u.Shortcut(player.FullscreenChord) {
		e.player.ToggleFullscreen()
	}
	if e.u.Shortcut(toggleChord) {
		e.toggle()
	}
	if e.open && e.u.PendingKeys() {
		e.runShortcuts(append(e.globalCommands(), e.closeCommands()...))
	}
}

// runShortcuts runs the commands whose chords were pressed. It consumes the chord of a disabled
// command too, so that no panel acts on it instead. A drag allows only commands that edit nothing.
func (e *editor) runShortcuts(commands command.List) {
	dragging := e.u.Input().Buttons[rawinput.MouseLeft].Down
	for _, c := range e.whileReadOnly(commands) {
		if !c.Pressed(e.u) {
			continue
		}
		chord := rawinput.ParseChord(c.Chord)
		e.shortcutHeld = chord.Mods&rawinput.Ctrl != 0
		if chord.Key.IsFunction() {
			e.functionKeys = e.functionKeys.Or(input.Of(string(chord.Key)))
		}
		if c.Enabled && (!dragging || slices.Contains(playbackGroups(), c.Group)) {
			e.files.HoldBack(nil)
			e.files.Sync()
			c.Run()
		}
	}
}

// playbackGroups are the groups whose commands control the running game.
func playbackGroups() []command.Group {
	return []command.Group{command.Game, command.Debug, command.Timeline}
}

// undoAndReveal undoes or redoes, and shows where. For a file that is not in view, it says so in a toast.
func (e *editor) undoAndReveal(verb string, undoOrRedo func()) {
	if f := e.files.Active(); f != e.files.Current() {
		e.u.Toast(verb+" in "+path.Base(f.Path), theme.Accent)
	} else if _, c := e.currentBehavior(); c != nil {
		c.UndoAndReveal(undoOrRedo)
		return
	}
	undoOrRedo()
}
