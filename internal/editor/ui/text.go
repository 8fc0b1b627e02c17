package ui

import (
	"math"
	"strings"

	"pinwheel/internal/geom"
)

// Style says how text looks. Start from [Body], [Dim], [Small], [Title] or [Heading].
type Style struct {
	Font  Font
	Size  float64
	Color Color
	Align float64 // from 0 at the left to 1 at the right
}

// In is s in another color.
func (s Style) In(c Color) Style { s.Color = c; return s }

// Center is s centered in its rectangle.
func (s Style) Center() Style { s.Align = 0.5; return s }

// Right is s against the right of its rectangle.
func (s Style) Right() Style { s.Align = 1; return s }

// LineHeight is the distance between wrapped lines.
func (s Style) LineHeight() float64 { return math.Round(s.Size * 1.35) }

// Width is how wide text is on one line.
func (u *UI) Width(text string, s Style) float64 {
	var width float64
	for _, r := range text {
		width += u.fonts.Advance(s.Font, r)
	}
	return width * s.Size
}

// fit is the length in bytes of the longest start of text that is no wider than width.
func (u *UI) fit(text string, s Style, width float64) int {
	for i, r := range text {
		if width -= u.fonts.Advance(s.Font, r) * s.Size; width < -0.01 {
			return i
		}
	}
	return len(text)
}

// Label draws one line of text, centered in the height of r, with an ellipsis if it is too wide.
// It returns the width drawn.
func (u *UI) Label(r Rect, text string, s Style) float64 {
	shown := text
	if u.fit(text, s, r.W()) < len(text) {
		room := r.W() - u.Width("…", s)
		if room < 0 {
			return 0
		}
		shown = strings.TrimRight(text[:u.fit(text, s, room)], " ") + "…"
	}
	width, height := u.Width(shown, s), s.LineHeight()
	if shown != "" {
		box := geom.XYWH(r.Min.X+(r.W()-width)*s.Align, r.Center().Y-height/2, width, height)
		u.emit(Cmd{Kind: CmdText, Rect: box, Text: shown, whole: text, Font: s.Font, Size: s.Size, Color: s.Color})
	}
	return width
}

// span is a range of bytes in a text.
type span struct{ from, to int }

// wrap breaks text at newlines, then after spaces, then anywhere. It gives at least one line.
func (u *UI) wrap(text string, s Style, width float64) []span {
	var lines []span
	at := 0
	for line := range strings.SplitSeq(text, "\n") {
		for {
			n := u.fit(line, s, width)
			if n == len(line) {
				break
			}
			if space := strings.LastIndexByte(line[:n+1], ' '); space >= 0 {
				n = space + 1
			}
			if n = max(n, nextRune(line, 0)); n == len(line) {
				break
			}
			lines = append(lines, span{at, at + n})
			at, line = at+n, line[n:]
		}
		lines = append(lines, span{at, at + len(line)})
		at += len(line) + 1
	}
	return lines
}

// ParagraphHeight is how tall text is when wrapped to width.
func (u *UI) ParagraphHeight(text string, s Style, width float64) float64 {
	return float64(len(u.wrap(text, s, width))) * s.LineHeight()
}

// Paragraph draws wrapped text from the top of r, ending in an ellipsis if r is too short.
// It returns the height drawn.
func (u *UI) Paragraph(r Rect, text string, s Style) float64 {
	lines := u.wrap(text, s, r.W())
	if room := max(1, int(r.H()/s.LineHeight()+0.01)); len(lines) > room {
		lines = lines[:room]
		lines[room-1].to = len(text)
	}
	for i, line := range lines {
		row := geom.XYWH(r.Min.X, r.Min.Y+float64(i)*s.LineHeight(), r.W(), s.LineHeight())
		u.Label(row, strings.TrimRight(text[line.from:line.to], " "), s)
	}
	return float64(len(lines)) * s.LineHeight()
}
