package ui

import (
	"math"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
	"pinwheel/internal/typeset"
)

const (
	codeLineHeight = 18
	codeMargin     = 12     // between the line numbers and the text
	tabAsSpaces    = "    " // how a tab is shown
)

// A ColorRun is a part of a text and its color.
type ColorRun struct {
	typeset.Span
	Color draw.Color
}

// CodeOptions configure a code area. Its functions may be nil.
type CodeOptions struct {
	Keyboard bool   // whether it may take keys while it has the focus
	Comment  string // what starts a line comment, or ""
	// Highlight returns the colored parts of a text, in order.
	Highlight func(text string) []ColorRun
	// OpensBlock reports whether the line after this one is indented further.
	OpensBlock func(line string) bool
	// Annotate draws under the text of a line, which counts from 1. The text ends at rest.
	Annotate func(line int, row, rest Rect)
}

// CodeEdit is what happened to a code area in one frame.
type CodeEdit struct {
	Text    string
	Changed bool
	Step    int // changes with the same Step belong to one undo step, as the letters of a word do
}

// CodeState is the caret and the scrolling of a code area. The caller keeps it. The zero value is ready.
type CodeState struct {
	editing
	lines    []typeset.Span
	runs     []ColorRun
	step     int
	goalX    float64 // where Up and Down try to keep the caret; 0 if it has moved otherwise
	goToLine int
}

// GoTo puts the caret on a line, which counts from 1, and scrolls there.
func (s *CodeState) GoTo(line int) { s.goToLine = max(line, 1) }

// Line is the caret's line, from 1.
func (s *CodeState) Line() int {
	if s.goToLine > 0 || s.lines == nil {
		return max(s.goToLine, 1)
	}
	return s.lineAt(s.caret) + 1
}

func (s *CodeState) lineAt(offset int) int {
	return sort.Search(len(s.lines), func(i int) bool { return s.lines[i].To >= offset })
}

func (s *CodeState) findLines() {
	s.lines = s.lines[:0]
	at := 0
	for line := range strings.SplitSeq(s.text, "\n") {
		s.lines = append(s.lines, typeset.Span{From: at, To: at + len(line)})
		at += len(line) + 1
	}
}

// follow takes a text that was changed elsewhere, as by an undo, and puts the caret where the change ends.
func (s *CodeState) follow(text string) {
	end := 0
	if s.lines != nil {
		end = len(text) - commonSuffixLength(s.text, text)
	}
	s.text = text
	s.move(end, false)
	s.findLines()
}

// commonSuffixLength counts the bytes of whole characters.
func commonSuffixLength(a, b string) (length int) {
	for length < len(a) {
		_, size := utf8.DecodeLastRuneInString(a[:len(a)-length])
		if !strings.HasSuffix(b[:len(b)-length], a[len(a)-length-size:len(a)-length]) {
			break
		}
		length += size
	}
	return length
}

// A codeArea is a code area in one frame.
type codeArea struct {
	*CodeState
	CodeOptions
	u     *UI
	style draw.TextStyle
	view  Rect // where the text shows
}

// CodeArea edits the text of a whole file, with line numbers. It does not wrap. Each change is
// reported at once, and undo is left to the caller. Shortcuts that are not for editing text still
// reach the rest of the program.
func (u *UI) CodeArea(id ID, r Rect, s *CodeState, text string, o CodeOptions) CodeEdit {
	a := codeArea{CodeState: s, CodeOptions: o, u: u, style: theme.Code(), view: r}
	shown, isNew := s.buffer, s.lines == nil
	if text != s.text || isNew {
		s.follow(text)
	}
	gutter := u.Width(strconv.Itoa(max(len(s.lines), 100)), a.style) + 2*codeMargin
	CutLeft(&a.view, gutter)
	CutRight(&a.view, scrollBarWidth)
	active := o.Keyboard && u.Focused(id) && !u.KeyboardBusy()
	if active {
		u.typingCode = true
		before := s.buffer
		a.takeKeys()
		if s.text != before.text && !u.Editable() {
			s.buffer = before
			s.findLines()
		}
	}
	a.scrollToCaret(id, s.buffer != shown)
	if (isNew || s.text != shown.text) && o.Highlight != nil {
		s.runs = o.Highlight(s.text)
	}

	scrollID := id.With("scroll")
	if u.pointer.area.id == scrollID {
		a.scrollSideways()
	}
	content := u.beginScroll(scrollID, r, a.height())
	origin := geom.V(a.view.Min.X-s.scroll.X, content.Min.Y+codeMargin/2)
	a.takePointer(id, u.Interact(id, r), origin)
	if s.buffer != shown {
		s.blinkFrom = u.in.Tick
	}
	a.draw(r, origin, active)
	if active {
		a.drawCaret(id, origin)
	}
	content.Min.Y += a.height()
	u.EndScroll(scrollID, content)
	return CodeEdit{Text: s.text, Changed: s.text != text, Step: s.step}
}

func (a codeArea) height() float64 { return float64(len(a.lines)+1)*codeLineHeight + codeMargin }

func (a codeArea) width(text string) float64 {
	return a.u.Width(strings.ReplaceAll(text, "\t", tabAsSpaces), a.style)
}

// pointOf is the top left corner of the character at an offset, from the start of the text.
func (a codeArea) pointOf(offset int) Vec2 {
	i := a.lineAt(offset)
	return geom.V(a.width(a.text[a.lines[i].From:offset]), float64(i)*codeLineHeight)
}

func (a codeArea) offsetAt(p Vec2) int {
	line := a.lines[clamp(int(math.Floor(p.Y/codeLineHeight)), 0, len(a.lines)-1)]
	return line.From + offsetInLine(a.text[line.From:line.To], p.X, a.width)
}

// scrollSideways follows a wheel that tilts, or any wheel with Shift.
func (a codeArea) scrollSideways() {
	in := &a.u.in
	if in.Mods&rawinput.Shift != 0 && in.Wheel.X == 0 {
		in.Wheel = geom.V(in.Wheel.Y, 0)
	}
	if in.Wheel.X == 0 {
		return
	}
	widest := 0.0
	for _, line := range a.lines {
		widest = max(widest, a.width(a.text[line.From:line.To]))
	}
	a.scroll.X = clamp(a.scroll.X-in.Wheel.X*wheelStep, 0, widest+2*codeMargin-a.view.W())
}

// scrollToCaret carries out a GoTo, and otherwise scrolls only if the caret has moved.
func (a codeArea) scrollToCaret(id ID, moved bool) {
	margin := float64(codeLineHeight)
	if a.goToLine > 0 {
		line := a.lines[min(a.goToLine, len(a.lines))-1]
		a.move(line.From+len(indentOf(a.text[line.From:line.To])), false)
		a.goToLine, moved, margin = 0, true, a.view.H()/3
	}
	if moved {
		at := a.pointOf(a.caret)
		a.u.scrollIntoView(id.With("scroll"), at.Y-margin, at.Y+codeLineHeight+margin, a.view.H())
		a.scroll.X = max(0, clamp(a.scroll.X, at.X+2*codeMargin-a.view.W(), at.X-4*codeMargin))
	}
}

func (a codeArea) takePointer(id ID, res Response, origin Vec2) {
	u := a.u
	if res.Hovered || res.Held {
		u.SetCursor(draw.CursorText)
	}
	if !res.Pressed && !res.Dragging {
		return
	}
	u.Focus(id)
	a.goalX = 0
	a.move(a.offsetAt(u.Mouse().Sub(origin)), res.Dragging || u.in.Mods&rawinput.Shift != 0)
	switch {
	case res.Dragging:
		a.scrollToCaret(id, !a.view.Contains(u.Mouse()))
	case res.DoubleClicked:
		a.selectWord()
	case u.pointer.clicks > 2:
		line := a.lines[a.lineAt(a.caret)]
		a.anchor, a.caret = line.From, min(line.To+1, len(a.text))
	}
}

func (a codeArea) draw(r Rect, origin Vec2, active bool) {
	u, caretLine, selected := a.u, a.lineAt(a.caret), a.selection()
	first := max(0, int((r.Min.Y-origin.Y)/codeLineHeight))
	for i := first; i < len(a.lines) && origin.Y+float64(i)*codeLineHeight < r.Max.Y; i++ {
		line, row := a.lines[i], geom.XYWH(r.Min.X, origin.Y+float64(i)*codeLineHeight, r.W(), codeLineHeight)
		// part is the rectangle of a range of the line.
		part := func(from, to int) Rect {
			return geom.XYWH(origin.X+a.width(a.text[line.From:from]), row.Min.Y, a.width(a.text[from:to]), codeLineHeight)
		}
		numberStyle := a.style.In(theme.TextFaint).Right()
		if i == caretLine {
			u.Fill(row, 0, theme.Hover.Alpha(0.7))
			numberStyle.Color = theme.Text
		}
		if a.Annotate != nil {
			rest := row
			CutRight(&rest, scrollBarWidth)
			CutLeft(&rest, max(a.view.Min.X, part(line.From, line.To).Max.X+2*codeMargin)-row.Min.X)
			a.Annotate(i+1, row, rest)
		}
		u.Label(geom.XYWH(r.Min.X, row.Min.Y, a.view.Min.X-codeMargin-r.Min.X, codeLineHeight), strconv.Itoa(i+1), numberStyle)
		u.PushClip(a.view.Grow(1))
		if from, to := max(selected.From, line.From), min(selected.To, line.To); from < to || from == to && selected.To > line.To {
			mark, color := part(from, to), theme.Control
			if selected.To > line.To {
				mark.Max.X += a.width(" ") // It stands for the line break.
			}
			if active {
				color = theme.Selected
			}
			u.Fill(mark, 0, color)
		}
		a.drawLine(line, geom.V(origin.X, row.Min.Y))
		u.Pop()
	}
}

// drawLine draws a line's text in its colors, as far as the view reaches.
func (a codeArea) drawLine(line typeset.Span, at Vec2) {
	next := sort.Search(len(a.runs), func(i int) bool { return a.runs[i].To > line.From })
	for from := line.From; from < line.To && at.X < a.view.Max.X; {
		to, color := line.To, a.style.Color
		if next < len(a.runs) && a.runs[next].From <= from {
			to, color = min(to, a.runs[next].To), a.runs[next].Color
			next++
		} else if next < len(a.runs) {
			to = min(to, a.runs[next].From)
		}
		text := strings.ReplaceAll(a.text[from:to], "\t", tabAsSpaces)
		at.X += a.u.Label(geom.XYWH(at.X, at.Y, a.width(text), codeLineHeight), text, a.style.In(color))
		from = to
	}
}

// drawCaret also draws the input method's unfinished text, over what follows the caret.
func (a codeArea) drawCaret(id ID, origin Vec2) {
	u, at := a.u, origin.Add(a.pointOf(a.caret))
	u.PushClip(a.view.Grow(1))
	defer u.Pop()
	if u.in.Composing != "" {
		box := geom.XYWH(at.X, at.Y, a.width(u.in.Composing), codeLineHeight)
		u.Fill(box, 0, theme.Control)
		u.Label(box, u.in.Composing, a.style)
		at.X = box.Max.X
	}
	bar := geom.XYWH(at.X, at.Y+1, 1.5, codeLineHeight-2)
	if a.caretShows(u.in.Tick) {
		u.Fill(bar, 0, theme.Text)
	}
	u.SetCaret(string(id), bar)
}
