package editor

import (
	"strconv"

	"pinwheel/editor/internal/command"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/theme"
)

// logPanel lists what the game's Log nodes and scripts have written.
type logPanel struct{ e *editor }

func (p logPanel) title() string { return "Log" }

func (p logPanel) info() panelInfo { return panelInfo{dock: dockBottom} }

func (p logPanel) commands() command.List { return nil }

func (p logPanel) drawButton(r ui.Rect) {
	if p.e.u.ButtonWith("log/clear", r, ui.ButtonOptions{Label: "Clear", Flat: true, Color: theme.TextDim}) {
		p.e.session.ClearLog()
	}
}

func (p logPanel) draw(r ui.Rect) {
	u, lines := p.e.u, p.e.session.Log()
	if len(lines) == 0 {
		u.Label(r, "What Log nodes and scripts write shows here", theme.Dim().Center())
	}
	u.List("log", r, ui.ListOptions{Count: len(lines), Selected: -1, RowHeight: 20, Follow: true}, func(row ui.Row) {
		line, r := lines[row.Index], ui.Inset(row.Rect, theme.Pad, 0)
		u.Label(ui.CutLeft(&r, 56), strconv.FormatInt(line.Frame, 10), theme.Dim().In(theme.TextFaint))
		u.Label(ui.CutLeft(&r, 140), line.Entity, theme.Dim())
		ui.CutLeft(&r, u.Label(r, line.Label, theme.Body())+theme.Pad)
		if line.HasValue {
			u.Label(r, ui.FormatNumber(line.Value), theme.Body().In(theme.PinFloat))
		}
	})
}
