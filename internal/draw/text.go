package draw

import (
	"math"
	"strings"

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
	return d.fonts.Get(s.Font).Width(text, s.Size)
}

// Label draws one line of text, centered in the height of r, with an ellipsis if it is too wide.
// It returns the width drawn.
func (d *Builder) Label(r geom.Rect, text string, s TextStyle) float64 {
	font, shown := d.fonts.Get(s.Font), text
	if font.Fit(text, s.Size, r.W()) < len(text) {
		room := r.W() - d.Width("…", s)
		if room < 0 {
			return 0
		}
		shown = strings.TrimRight(text[:font.Fit(text, s.Size, room)], " ") + "…"
	}
	width, height := d.Width(shown, s), s.LineHeight()
	if shown != "" {
		box := geom.XYWH(r.Min.X+(r.W()-width)*s.Align, r.Center().Y-height/2, width, height)
		d.emit(Cmd{Kind: CmdText, Rect: box, Text: shown, fullText: text, Font: s.Font, Size: s.Size, Color: s.Color})
	}
	return width
}

// Wrap breaks text into lines no wider than width. See [typeset.Face.Wrap].
func (d *Builder) Wrap(text string, s TextStyle, width float64) []typeset.Span {
	return d.fonts.Get(s.Font).Wrap(text, s.Size, width)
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
