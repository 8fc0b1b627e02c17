// Package command declares what the user can ask the editor to do. The menus, the command palette,
// the shortcut sheet and the shortcuts themselves all follow from these declarations.
package command

import (
	"slices"

	"pinwheel/editor/internal/ui"
)

// An ID names a command in code and tests, as in "edit.undo". Titles are only for people.
type ID string

// A Group is the menu, and the heading in the palette and the shortcut sheet, that a command is under.
type Group string

const (
	File     Group = "File"
	Edit     Group = "Edit"
	Node     Group = "Node"
	View     Group = "View"
	Scene    Group = "Scene"
	Project  Group = "Project"
	Game     Group = "Game"
	Debug    Group = "Debug"
	Timeline Group = "Timeline"
)

// Groups lists every group.
func Groups() []Group { return []Group{File, Edit, Node, View, Scene, Project, Game, Debug, Timeline} }

// A Command is one thing that the editor can do. It describes the editor's state at the time it
// was listed, so it is not kept from one frame to the next.
type Command struct {
	ID       ID
	Group    Group
	Title    string
	Chord    string // such as "Ctrl+Z"; may be ""
	AltChord string // a second shortcut, which is not shown; may be ""
	Repeats  bool   // whether holding the chord runs it again

	Separator bool // whether a line goes above it in the menu bar's menu
	Passive   bool // whether it changes neither the game nor a file, and so needs no control of a shared game
	Enabled   bool
	Run       func()
}

// NeedsControl reports whether the command is off while another editor controls the game.
func (c Command) NeedsControl() bool { return !c.Passive && c.Group != View && c.Group != Timeline }

// Pressed reports whether one of the command's chords was pressed, and consumes the key press.
func (c Command) Pressed(u *ui.UI) bool {
	pressed := u.Shortcut
	if c.Repeats {
		pressed = u.Repeating
	}
	return c.Chord != "" && pressed(c.Chord) || c.AltChord != "" && pressed(c.AltChord)
}

// MenuItem is the command as a line of a menu.
func (c Command) MenuItem() ui.MenuItem {
	return ui.MenuItem{Label: c.Title, Chord: c.Chord, Disabled: !c.Enabled, Do: c.Run}
}

// A List is commands in the order in which menus show them.
type List []Command

// Find returns the command with an id. If there is none, it returns a disabled one that does nothing.
func (l List) Find(id ID) Command {
	for _, c := range l {
		if c.ID == id {
			return c
		}
	}
	return Command{Run: func() {}}
}

// InGroup returns the commands of one group.
func (l List) InGroup(group Group) List {
	return slices.DeleteFunc(slices.Clone(l), func(c Command) bool { return c.Group != group })
}

// Without returns the commands that have none of these ids.
func (l List) Without(ids ...ID) List {
	return slices.DeleteFunc(slices.Clone(l), func(c Command) bool { return slices.Contains(ids, c.ID) })
}

// Deferred returns the commands with each Run passed to schedule instead of called. A panel uses
// it for commands that must run during its next Draw. A disabled command schedules nothing.
func (l List) Deferred(schedule func(run func())) List {
	deferred := slices.Clone(l)
	for i, c := range l {
		deferred[i].Run = func() {
			if c.Enabled {
				schedule(c.Run)
			}
		}
	}
	return deferred
}

// MenuItems is the commands as the lines of a context menu.
func (l List) MenuItems() []ui.MenuItem {
	items := make([]ui.MenuItem, len(l))
	for i, c := range l {
		items[i] = c.MenuItem()
	}
	return items
}

// RunShortcuts runs each enabled command whose chord was pressed.
func (l List) RunShortcuts(u *ui.UI) {
	for _, c := range l {
		if c.Enabled && c.Pressed(u) {
			c.Run()
		}
	}
}
