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

// StartEditing focuses a text field with a text, all of which is selected.
func (u *UI) StartEditing(id ID, text string) {
	u.Close()
	u.Focus(id)
	u.edit = editing{id: id, original: text, buffer: buffer{text: text}, blinkFrom: u.in.Tick}
	u.edit.selectAll()
}

// Replace changes part of the text being edited, and puts the caret after the new part.
func (u *UI) Replace(part typeset.Span, with string) {
	u.edit.move(part.From, false)
	u.edit.move(part.To, true)
	u.edit.replace(with, true, false)
}

// Caret is the byte offset of the caret in the text being edited.
func (u *UI) Caret() int { return u.edit.caret }

// MoveCaret puts the caret at a byte offset, with nothing selected.
func (u *UI) MoveCaret(offset int) { u.edit.move(min(offset, len(u.edit.text)), false) }

// TakeKey consumes a press of a chord, or its repeat, before the focused field can get it.
func (u *UI) TakeKey(chord string) bool { return u.consume(chord, true) }

// TakePrefix reports whether the user types a prefix into the field with this id, or one under that
// id, as the first keystroke or in place of all its text. It consumes the prefix, and leaves the
// rest to whichever field then has the focus. Call it before the field.
func (u *UI) TakePrefix(id ID, prefix string) bool {
	e := &u.edit
	rest, ok := strings.CutPrefix(u.in.Text, prefix)
	if !ok || !e.id.Within(id) || len(e.undo) > 0 && e.selection() != (typeset.Span{To: len(e.text)}) {
		return false
	}
	u.in.Text = rest
	return true
}

// Within reports whether id is outer, or the id of a part of it.
func (id ID) Within(outer ID) bool {
	rest, ok := strings.CutPrefix(string(id), string(outer))
	return ok && (rest == "" || rest[0] == '/')
}
