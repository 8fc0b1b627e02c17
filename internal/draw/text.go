package draw

import (
	"math"
	"strings"
	"unicode/utf8"

	"pinwheel/internal/geom"
	"pinwheel/internal/typeset"
)

// TextStyle says how text looks. Package theme has the usual ones.
type TextStyle struct {
	Font  typeset.Font
	Size  float64
	Color Color
	Align float64 // from 0 at the left to 1 at the right
}

// In is s in another color.
func (s TextStyle) In(c Color) TextStyle { s.Color = c; return s }

// Center is s centered in its rectangle.
func (s TextStyle) Center() TextStyle { s.Align = 0.5; return s }

// Right is s against the right of its rectangle.
func (s TextStyle) Right() TextStyle { s.Align = 1; return s }

// LineHeight is the distance between wrapped lines.
func (s TextStyle) LineHeight() float64 { return math.Round(s.Size * 1.35) }

// Width is how wide text is on one line.
func (d *Builder) Width(text string, s TextStyle) float64 {
	var width float64
	for _, r := range text {
		width += d.fonts.Advance(s.Font, r)
	}
	return width * s.Size
}

// fit is the length in bytes of the longest start of text that is no wider than width.
func (d *Builder) fit(text string, s TextStyle, width float64) int {
	for i, r := range text {
		if width -= d.fonts.Advance(s.Font, r) * s.Size; width < -0.01 {
			return i
		}
	}
	return len(text)
}

// Label draws one line of text, centered in the height of r, with an ellipsis if it is too wide.
// It returns the width drawn.
func (d *Builder) Label(r geom.Rect, text string, s TextStyle) float64 {
	shown := text
	if d.fit(text, s, r.W()) < len(text) {
		room := r.W() - d.Width("…", s)
		if room < 0 {
			return 0
		}
		shown = strings.TrimRight(text[:d.fit(text, s, room)], " ") + "…"
	}
	width, height := d.Width(shown, s), s.LineHeight()
	if shown != "" {
		box := geom.XYWH(r.Min.X+(r.W()-width)*s.Align, r.Center().Y-height/2, width, height)
		d.emit(Cmd{Kind: CmdText, Rect: box, Text: shown, whole: text, Font: s.Font, Size: s.Size, Color: s.Color})
	}
	return width
}

// Wrap breaks text at newlines, then after spaces, then anywhere. It gives at least one line.
func (d *Builder) Wrap(text string, s TextStyle, width float64) []typeset.Span {
	var lines []typeset.Span
	at := 0
	for line := range strings.SplitSeq(text, "\n") {
		for {
			n := d.fit(line, s, width)
			if n == len(line) {
				break
			}
			if space := strings.LastIndexByte(line[:n+1], ' '); space >= 0 {
				n = space + 1
			}
			_, first := utf8.DecodeRuneInString(line)
			n = max(n, first)
			if n == len(line) {
				break
			}
			lines = append(lines, typeset.Span{From: at, To: at + n})
			at, line = at+n, line[n:]
		}
		lines = append(lines, typeset.Span{From: at, To: at + len(line)})
		at += len(line) + 1
	}
	return lines
}

// ParagraphHeight is how tall text is when wrapped to width.
func (d *Builder) ParagraphHeight(text string, s TextStyle, width float64) float64 {
	return float64(len(d.Wrap(text, s, width))) * s.LineHeight()
}

// Paragraph draws wrapped text from the top of r, ending in an ellipsis if r is too short.
// It returns the height drawn.
func (d *Builder) Paragraph(r geom.Rect, text string, s TextStyle) float64 {
	lines := d.Wrap(text, s, r.W())
	if room := max(1, int(r.H()/s.LineHeight()+0.01)); len(lines) > room {
		lines = lines[:room]
		lines[room-1].To = len(text)
	}
	for i, line := range lines {
		row := geom.XYWH(r.Min.X, r.Min.Y+float64(i)*s.LineHeight(), r.W(), s.LineHeight())
		d.Label(row, strings.TrimRight(text[line.From:line.To], " "), s)
	}
	return float64(len(lines)) * s.LineHeight()
}
