package ui

import (
	"strings"

	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
	"pinwheel/internal/typeset"
)

// The space between a text field's border and its text.
const fieldPadX, fieldPadY = theme.Pad - 1, 3

// TextOptions configure a text field.
type TextOptions struct {
	Placeholder string
	Icon        draw.Icon // at the left
	Multiline   bool      // wraps; Enter breaks the line and Ctrl+Enter commits
	Invalid     bool      // outlined in red
	Code        *Code     // if set, the field edits code

	enterCommits bool // though it is Multiline; Shift+Enter breaks the line
}

// TextEdit is what happened to a text field in one frame.
type TextEdit struct {
	Text      string // as shown
	Editing   bool
	Changed   bool // Text differs from the last frame's. A search box acts on this
	Committed bool // editing ended with a new Text. An edit to a document acts on this
	Entered   bool // editing ended by Enter
	Canceled  bool // editing ended by Escape, and Text is as it first was
	Ended     bool // editing ended, in any way
}

// field lays out text in a text field. Its points are relative to the start of the text.
type field struct {
	TextOptions
	u     *UI
	inner Rect
	style draw.TextStyle
}

// TextField edits text. It holds what is typed until Enter, Tab or a press elsewhere commits it.
func (u *UI) TextField(id ID, r Rect, value string, o TextOptions) TextEdit {
	if o.Icon == draw.IconSearch {
		return u.textField(id, r, value, o, u.Interact(id, r))
	}
	defer u.dimIfReadOnly(r)
	return u.textField(id, r, value, o, u.interactToEdit(id, r))
}

func (u *UI) textField(id ID, r Rect, value string, o TextOptions, res Response) TextEdit {
	f := field{TextOptions: o, u: u, inner: Inset(r, fieldPadX, fieldPadY), style: theme.Body()}
	if o.Code != nil {
		f.style, f.enterCommits = o.Code.Style, true
	}
	if !o.Multiline || r.H() < f.style.LineHeight()+2*fieldPadY {
		f.inner = Centered(f.inner, f.inner.W(), f.style.LineHeight())
	}
	var icon Rect
	if o.Icon != draw.NoIcon {
		icon = Inset(CutLeft(&f.inner, theme.IconSize+3), 2.5, 0).Move(geom.V(-3, 0))
	}
	u.addTabStop(id, r)
	if res.Hovered || res.Held {
		u.SetCursor(draw.CursorText)
	}
	if res.Pressed {
		u.Focus(id)
	}
	out := TextEdit{Text: value}
	if u.Focused(id) {
		out = u.editField(id, value, f, res)
	}
	u.drawFieldBox(r, res.Hovered, out.Editing, o.Invalid)
	u.Icon(icon, o.Icon, theme.TextDim)
	if out.Text == "" && (!out.Editing || u.in.Composing == "") {
		u.Paragraph(f.inner, o.Placeholder, f.style.In(theme.TextFaint))
	}
	switch {
	case out.Editing:
		u.drawEditing(f)
	case o.Multiline:
		u.Paragraph(f.inner, out.Text, f.style)
	default:
		u.Label(f.inner, OneLine(out.Text), f.style)
	}
	return out
}

// addTabStop lets Tab reach a field.
func (u *UI) addTabStop(id ID, r Rect) {
	if u.Visible(r) && u.Editable() {
		u.fields = append(u.fields, hit{id: id, layer: u.Layer()})
	}
}

func (u *UI) drawFieldBox(r Rect, hovered, active, invalid bool) {
	border := theme.Border
	switch {
	case invalid:
		border = theme.Failure
	case active:
		border = theme.Accent
	case hovered:
		border = theme.WireIdle
	}
	u.Box(r, theme.Radius, theme.Field, border)
}

func (u *UI) editField(id ID, value string, f field, res Response) TextEdit {
	e := &u.edit
	justOpened := e.id != id
	if justOpened {
		*e = editing{id: id, original: value, buffer: buffer{text: value}, blinkFrom: u.in.Tick}
		e.selectAll()
	}
	before := e.buffer
	if res.Pressed || res.Dragging {
		at := f.offsetAt(e.text, u.Mouse().Sub(f.inner.Min).Add(e.scroll))
		e.move(at, res.Dragging || !justOpened && u.in.Mods&rawinput.Shift != 0)
		if res.DoubleClicked {
			e.selectWord()
		} else if res.Pressed && u.pointer.clicks > 2 {
			e.selectAll()
		}
	}
	out, tab := TextEdit{Ended: e.committing}, 0
	// The key that opened a field is not typed into it.
	if !justOpened {
		if u.in.Text != "" {
			e.replace(u.in.Text, f.Multiline, true)
			u.in.Text = ""
		}
		tab = u.fieldKeys(f, &out)
	}
	if out.Canceled {
		e.text = e.original
	}
	if e.buffer != before {
		e.blinkFrom = u.in.Tick
	}
	out.Text, out.Changed, out.Editing = e.text, e.text != before.text, !out.Ended
	if out.Ended {
		out.Committed = e.changed()
		u.Focus("")
		if tab != 0 {
			u.focusNext(id, tab)
		}
	}
	return out
}

// fieldKeys consumes the field's keys. It returns 1 for Tab, -1 for Shift+Tab, and otherwise 0.
func (u *UI) fieldKeys(f field, out *TextEdit) (tab int) {
	others := u.keys[:0]
	for _, press := range u.keys {
		switch {
		case out.Ended:
			u.laterKeys = append(u.laterKeys, press)
		case f.editKey(&u.edit, press):
		case press.Key == "Enter" && !press.Repeat:
			out.Ended, out.Entered = true, true
			others = append(others, press) // It is a dialog's default button too.
		case press.Key == "Escape":
			out.Ended, out.Canceled = true, true
			others = append(others, press)
		case press.Key == "Tab":
			out.Ended, tab = true, 1
			if press.Mods&rawinput.Shift != 0 {
				tab = -1
			}
		case isShortcut(press) && u.Layer() < draw.LayerDialog:
			out.Ended = true
			u.laterKeys = append(u.laterKeys, press)
		default:
			others = append(others, press)
		}
	}
	u.keys = others
	return tab
}

// isShortcut reports whether a key press cannot be typing. Ctrl with Alt can be, since that is AltGr.
func isShortcut(press rawinput.KeyPress) bool {
	return press.Mods&(rawinput.Ctrl|rawinput.Alt) == rawinput.Ctrl || press.Key.IsFunction()
}

func (u *UI) drawEditing(f field) {
	e, height := &u.edit, f.style.LineHeight()
	text, caret, marked := e.text, e.caret, e.selection()
	composing := u.in.Composing != ""
	if composing {
		text = text[:marked.From] + u.in.Composing + text[marked.To:]
		marked.To = marked.From + len(u.in.Composing)
		caret = marked.To
	}
	at, lines := f.pointOf(text, caret), f.lines(text)
	if !f.Multiline {
		e.scroll.X = clamp(clamp(e.scroll.X, at.X-f.inner.W(), at.X), 0, u.Width(text, f.style)-f.inner.W())
	}
	e.scroll.Y = clamp(clamp(e.scroll.Y, at.Y+height-f.inner.H(), at.Y), 0, float64(len(lines))*height-f.inner.H())
	origin := f.inner.Min.Sub(e.scroll)
	u.PushClip(f.inner.Grow(1.5))
	for i, line := range lines {
		row := geom.XYWH(origin.X, origin.Y+float64(i)*height, u.Width(text[line.From:line.To], f.style), height)
		if from, to := max(marked.From, line.From), min(marked.To, line.To); from < to {
			mark := geom.XYWH(row.Min.X+u.Width(text[line.From:from], f.style), row.Min.Y, u.Width(text[from:to], f.style), height)
			if composing {
				u.Fill(CutBottom(&mark, 1), 0, theme.Text)
			} else {
				u.Fill(mark, 0, theme.Primary)
			}
		}
		if f.Code != nil {
			f.Code.DrawLine(row, text, line)
		} else {
			u.Label(row, text[line.From:line.To], f.style)
		}
	}
	bar := geom.XYWH(origin.X+at.X, origin.Y+at.Y+1, 1, height-2)
	if e.caretShows(u.in.Tick) {
		u.Fill(bar, 0, theme.Text)
	}
	u.Pop()
	u.SetCaret(string(e.id), bar)
}

func (f field) lines(text string) []typeset.Span {
	if !f.Multiline {
		return []typeset.Span{{To: len(text)}}
	}
	return f.u.Wrap(text, f.style, f.inner.W())
}

func lineOf(lines []typeset.Span, offset int) int {
	i := len(lines) - 1
	for lines[i].From > offset {
		i--
	}
	return i
}

// caretRange is where a caret can be on a line. It leaves out the space at which the line wrapped.
func caretRange(lines []typeset.Span, i int, text string) typeset.Span {
	line := lines[i]
	if i+1 < len(lines) && lines[i+1].From == line.To && strings.HasSuffix(text[:line.To], " ") {
		line.To--
	}
	return line
}

func (f field) pointOf(text string, offset int) Vec2 {
	lines := f.lines(text)
	i := lineOf(lines, offset)
	return geom.V(f.u.Width(text[lines[i].From:offset], f.style), float64(i)*f.style.LineHeight())
}

func (f field) offsetAt(text string, p Vec2) int {
	lines := f.lines(text)
	line := caretRange(lines, clamp(int(p.Y/f.style.LineHeight()), 0, len(lines)-1), text)
	return line.From + offsetInLine(text[line.From:line.To], p.X, func(s string) float64 { return f.u.Width(s, f.style) })
}

// offsetInLine finds the gap between two characters that is nearest to x.
func offsetInLine(line string, x float64, width func(string) float64) int {
	for i, r := range line {
		advance := width(string(r))
		if x < advance/2 {
			return i
		}
		x -= advance
	}
	return len(line)
}
