package editor

import (
	"slices"
	"strings"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/theme"
)

// mouseGroup is the heading of the gestures. It is in no menu.
const mouseGroup command.Group = "Mouse"

// gestures lists what the mouse does, in the form of commands.
func gestures() (all command.List) {
	for _, g := range [][2]string{
		{"Pan", "Right or Space drag"}, {"Zoom", "Wheel"}, {"Add a node", "Right click"}, {"Wire", "Drag between pins"},
		{"Cut a wire", "Alt+click"}, {"Add to the selection", "Shift+click"}, {"Box select", "Drag on nothing"},
		{"Open a row", "Double click"}, {"Change a number", "Drag or click it"}, {"Attach a behavior", "Drag it to an entity"},
	} {
		all = append(all, command.Command{Group: mouseGroup, Title: g[0], Chord: g[1]})
	}
	return all
}

// drawShortcuts lists every shortcut and gesture.
func (e *editor) drawShortcuts() {
	const rowHeight, groupGap = 20, 12
	u := e.u
	all := slices.DeleteFunc(append(gestures(), e.commands()...), func(c command.Command) bool { return c.Chord == "" })
	columns := [][]command.Group{
		{mouseGroup, command.File, command.Timeline},
		{command.Edit, command.Node},
		{command.View, command.Debug},
		{command.Game, command.Scene, command.Project},
	}
	tallest := 0.0
	for _, column := range columns {
		height := 0.0
		for _, group := range column {
			height += float64(len(all.InGroup(group))+1)*rowHeight + groupGap
		}
		tallest = max(tallest, height)
	}
	body := func(r ui.Rect) {
		for i, column := range columns {
			area := ui.Column(r, i, len(columns), 28)
			for _, group := range column {
				u.Label(ui.CutTop(&area, rowHeight), strings.ToUpper(string(group)), theme.Heading().In(theme.Accent))
				for _, c := range all.InGroup(group) {
					row, chord := ui.CutTop(&area, rowHeight), u.ChordLabel(c.Chord)
					key := ui.CutRight(&row, max(20, u.Width(chord, theme.Small())+12))
					u.Fill(ui.Inset(key, 0, 1.5), theme.Radius, theme.Control)
					u.Label(key, chord, theme.Small().In(theme.Text).Center())
					u.Label(row, strings.TrimSuffix(c.Title, "…"), theme.Body())
				}
				ui.CutTop(&area, groupGap)
			}
		}
	}
	e.showShortcuts = u.Dialog("sheet", ui.Dialog{Title: "Shortcuts", Buttons: []string{"Close"}, Width: 1220, Body: body, BodyHeight: tallest - groupGap}) < 0
}
