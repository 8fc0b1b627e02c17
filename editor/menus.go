package editor

import (
	"path"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/refs"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/game/project"
)

// drawMenuBar returns the width that it took.
func (e *editor) drawMenuBar(r ui.Rect) float64 {
	menus := []command.Group{command.File, command.Edit, command.Node, command.Scene, command.Project, command.View, command.Debug}
	titles := make([]string, len(menus))
	for i, group := range menus {
		titles[i] = string(group)
	}
	return e.u.MenuBar("menu", r, titles, func(i int) []ui.MenuItem {
		if menus[i] == command.Debug {
			return e.menuItems(playbackGroups()...)
		}
		return e.menuItems(menus[i])
	})
}

// menuItems lists the commands of some groups, with a separator between the groups.
func (e *editor) menuItems(groups ...command.Group) (items []ui.MenuItem) {
	all := e.commands()
	for _, group := range groups {
		for i, c := range all.InGroup(group) {
			if len(items) > 0 && (i == 0 || c.Separator) {
				items = append(items, ui.MenuItem{})
			}
			items = append(items, c.MenuItem())
		}
	}
	return items
}

const paletteID, paletteWidth = "palette", 520

func (e *editor) openPalette() {
	e.find.Refresh()
	e.u.Open(paletteID, ui.Vec2{X: (e.u.Window().W() - paletteWidth) / 2, Y: 60})
}

// drawPalette searches the commands and the project's files together.
func (e *editor) drawPalette() {
	if !e.u.IsOpen(paletteID) {
		return
	}
	var choices []ui.Choice
	var actions []func()
	all := e.commands()
	for _, group := range command.Groups() {
		for _, c := range all.InGroup(group) {
			if c.Enabled {
				choices = append(choices, ui.Choice{Label: c.Title, Group: string(group), Chord: c.Chord})
				actions = append(actions, c.Run)
			}
		}
	}
	for _, name := range e.session.Content().Paths() {
		if kind := project.KindOf(name); kind != project.Sound && kind != project.Other {
			choices = append(choices, ui.Choice{Label: path.Base(name), Group: "Open", Summary: name})
			actions = append(actions, func() { e.show(name) })
		}
	}
	for _, s := range e.find.Symbols() {
		if s.Kind != refs.NamesFile {
			choices = append(choices, ui.Choice{Label: s.Title() + ": find references", Group: "Find", Summary: s.Noun(), Variant: true})
			actions = append(actions, func() { e.find.showReferences(s) })
		}
	}
	i := e.u.Palette(paletteID, choices, ui.PaletteOptions{Placeholder: "Run a command or open a file", Width: paletteWidth})
	if i >= 0 {
		actions[i]()
	}
}
