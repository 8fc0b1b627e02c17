package ui

import (
	"strings"

	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// The limits of a text area that has outgrown its rectangle. More lines than this scroll.
const textAreaMinWidth, textAreaMaxLines = 280, 12

// TextArea is a text field that takes several lines, such as a line of dialogue. Enter commits it,
// and Shift+Enter breaks the line. It can be as small as any field: while it is edited, a text that
// does not fit floats over its neighbors in a box that grows.
func (u *UI) TextArea(id ID, r Rect, value string, o TextOptions) TextEdit {
	o.enterCommits = true
	o.Multiline = u.Focused(id) || r.H() >= textHeight(2)
	if !u.Focused(id) || u.edit.id != id || !u.Visible(r) || u.textAreaLines(u.edit.text, r.W()) <= linesIn(r) {
		return u.TextField(id, r, value, o)
	}
	const hint, hintHeight = "Shift+Enter starts a new line", 18
	anchor := u.RectToWindow(r)
	width := max(anchor.W(), textAreaMinWidth)
	height := textHeight(min(u.textAreaLines(u.edit.text, width), textAreaMaxLines))
	u.addTabStop(id, r)
	u.PushLayer(max(u.Layer(), draw.LayerOverlay))
	defer u.Pop()
	box := u.PlacePopup(pointRect(anchor.Min), width, height+hintHeight)
	res := u.Interact(id, box)
	u.Shadow(box.Move(geom.V(0, 3)), theme.Radius, 8, theme.Shadow)
	u.Fill(box, theme.Radius, theme.Control)
	u.Label(Inset(CutBottom(&box, hintHeight), theme.Pad, 0), hint, theme.Small())
	return u.textField(id, box, value, o, res)
}

// TextAreaHeight is the height at which a text area shows a text, up to some lines of it.
func (u *UI) TextAreaHeight(text string, width float64, maxLines int) float64 {
	if lines := min(u.textAreaLines(text, width), maxLines); lines > 1 {
		return textHeight(lines)
	}
	return theme.FieldHeight
}

func (u *UI) textAreaLines(text string, width float64) int {
	return len(u.Wrap(text, theme.Body(), width-2*fieldPadX))
}

func textHeight(lines int) float64 { return float64(lines)*theme.Body().LineHeight() + 2*fieldPadY }

func linesIn(r Rect) int {
	const tolerance = 0.01
	return max(1, int((r.H()-2*fieldPadY)/theme.Body().LineHeight()+tolerance))
}

// OneLine shows a text's line breaks as marks.
func OneLine(text string) string { return strings.ReplaceAll(text, "\n", " ¶ ") }
