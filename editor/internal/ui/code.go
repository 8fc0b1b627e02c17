package ui

import (
	"strings"

	"pinwheel/internal/draw"
	"pinwheel/internal/typeset"
)

// Code makes a text field one for code. Enter commits it even if it is Multiline, and Shift+Enter
// breaks the line.
type Code struct {
	Style draw.TextStyle
	// DrawLine draws one line of the text while it is being edited.
	DrawLine func(r Rect, text string, line typeset.Span)
}

// CodeHeight is the height of a Multiline field for code that shows all of a text.
func (u *UI) CodeHeight(text string, style draw.TextStyle, width float64) float64 {
	return u.ParagraphHeight(text, style, width-2*fieldPadX) + 2*fieldPadY
}

// StartEditing focuses a text field with a text, which is selected or else has the caret at its end.
func (u *UI) StartEditing(id ID, text string, selected bool) {
	u.Close()
	u.Focus(id)
	u.edit = editing{id: id, original: text, buffer: buffer{text, len(text), len(text)}, blinkFrom: u.in.Tick}
	if selected {
		u.edit.selectAll()
	}
}

// Replace changes part of the text being edited, and puts the caret after the new part.
func (u *UI) Replace(part typeset.Span, with string) {
	u.edit.move(part.From, false)
	u.edit.move(part.To, true)
	u.edit.replace(with, true, false)
}

// Caret is the byte offset of the caret in the text being edited.
func (u *UI) Caret() int { return u.edit.caret }

// TakeKey consumes a press of a chord, or its repeat, before the focused field can get it.
func (u *UI) TakeKey(chord string) bool { return u.consume(chord, true) }

// TakePrefix reports whether the user is replacing all the text of the field with this id, or of a
// field under that id, with something that starts with prefix. It consumes that text and returns
// the rest of it. Call it before the field.
func (u *UI) TakePrefix(id ID, prefix string) (rest string, ok bool) {
	e := &u.edit
	rest, ok = strings.CutPrefix(u.in.Text, prefix)
	if !ok || !e.id.Within(id) || e.selection() != (typeset.Span{To: len(e.text)}) {
		return "", false
	}
	u.in.Text = ""
	return rest, true
}

// Within reports whether id is outer, or the id of a part of it.
func (id ID) Within(outer ID) bool {
	rest, ok := strings.CutPrefix(string(id), string(outer))
	return ok && (rest == "" || rest[0] == '/')
}
