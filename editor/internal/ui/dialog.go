package ui

import (
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
	"pinwheel/internal/typeset"
)

// DialogMargin is the space between the edge of a dialog and what it holds.
const DialogMargin = 20

// Dialog describes a modal dialog.
type Dialog struct {
	Title   string
	Text    string
	Buttons []string // from the right; Enter chooses the first, and Escape the last
	Width   float64  // 0 picks one

	Body       func(r Rect) // draws any widgets between the text and the buttons
	BodyHeight float64
	Focus      ID   // a field in Body to start typing in
	Invalid    bool // disables the first button
	MouseOnly  bool // Enter and Escape choose nothing
}

// Dialog shows a dialog that blocks everything else, and returns the button chosen, or -1.
func (u *UI) Dialog(id ID, d Dialog) int {
	const margin, titleHeight, buttonHeight = DialogMargin, 30, 28
	u.PushLayer(draw.LayerDialog)
	defer u.Pop()
	justOpened := u.lastDialog != id
	if justOpened && u.popup.id == "" && u.Commit() {
		return -1
	}
	u.dialog = id
	if justOpened {
		u.Close()
		u.Focus(d.Focus)
	}
	popupOpen := u.popup.id != ""
	buttonWidth := func(label string) float64 { return max(80, u.ButtonWidth(label)) }
	width := 2*margin - theme.Gap
	for _, label := range d.Buttons {
		width += buttonWidth(label) + theme.Gap
	}
	width = min(max(width, d.Width, 420), u.in.Size.X-2*theme.Gap)
	textHeight := 0.0
	if d.Text != "" {
		textHeight = u.ParagraphHeight(d.Text, theme.Body(), width-2*margin) + theme.Gap
	}
	r := Centered(u.Window(), width, min(u.in.Size.Y-2*theme.Gap, 2*margin+titleHeight+textHeight+d.BodyHeight+2*theme.Gap+buttonHeight))
	u.Interact(id.With("outside"), u.Window())
	u.Fill(u.Window(), 0, theme.Shadow)
	u.Interact(id, r)
	u.Card(r)
	r = r.Grow(-margin)
	u.Label(CutTop(&r, titleHeight).Move(geom.V(0, -6)), d.Title, draw.TextStyle{Font: typeset.Bold, Size: 15, Color: theme.Text})
	buttons := CutBottom(&r, buttonHeight)
	CutBottom(&r, 2*theme.Gap)
	u.Paragraph(CutTop(&r, textHeight), d.Text, theme.Body().In(theme.Text.Mix(theme.TextDim, 0.4)))
	if d.Body != nil {
		d.Body(r)
	}
	chosen := -1
	for i, label := range d.Buttons {
		o := ButtonOptions{Label: label, Primary: i == 0 && !d.MouseOnly, Disabled: i == 0 && d.Invalid}
		if u.ButtonWith(id.At(i), CutRight(&buttons, buttonWidth(label)), o) {
			chosen = i
		}
		CutRight(&buttons, theme.Gap)
	}
	switch {
	case justOpened || popupOpen || d.MouseOnly || len(d.Buttons) == 0:
	case u.consume("Escape", false):
		chosen = len(d.Buttons) - 1
	case u.consume("Enter", false):
		if d.Invalid {
			u.Focus(d.Focus)
		} else {
			chosen = 0
		}
	}
	return chosen
}
