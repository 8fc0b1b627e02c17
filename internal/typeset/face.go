// Package typeset measures, wraps and rasterizes text, for the editor and the game alike. It needs
// no display.
//
// A font is an [Outline], read from a TrueType file, or a [Sheet], an image with a grid of glyphs.
// Both have a [Face], which does all layout. Text is set left to right, one glyph to a rune, with
// no kerning and no hinting, so widths scale exactly with the size. They are the same on every processor.
package typeset

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"pinwheel/internal/fmath"
)

// A Face lays out text in one font. It is for one goroutine.
type Face struct {
	em      float64 // the size at which measure's results are in pixels
	measure func(r rune) float64
	latin   [256]float64
	others  map[rune]float64
}

func newFace(em float64, measure func(r rune) float64) Face {
	f := Face{em: em, measure: measure, others: map[rune]float64{}}
	for r := range f.latin {
		f.latin[r] = measure(rune(r))
	}
	return f
}

// advance is the distance from a glyph's origin to the next one's, at the size em.
func (f *Face) advance(r rune) float64 {
	if r < 256 {
		return f.latin[r]
	}
	return f.cachedAdvance(r)
}

func (f *Face) cachedAdvance(r rune) float64 {
	advance, ok := f.others[r]
	if !ok {
		advance = f.measure(r)
		f.others[r] = advance
	}
	return advance
}

// Width is how wide text is on one line.
func (f *Face) Width(text string, size float64) float64 {
	var width float64
	for _, r := range text {
		width += f.advance(r)
	}
	return fmath.Mul(width, size/f.em)
}

// Glyphs yields each rune of a line, with the distance of its origin from the line's start.
func (f *Face) Glyphs(line string, size float64) iter.Seq2[rune, float64] {
	return func(yield func(rune, float64) bool) {
		x, scale := 0.0, size/f.em
		for _, r := range line {
			if !yield(r, x) {
				return
			}
			x += fmath.Mul(f.advance(r), scale)
		}
	}
}

// Fit is the length in bytes of the longest prefix of text that is no wider than width.
func (f *Face) Fit(text string, size, width float64) int {
	const tolerance = 0.01 // so that a text fits its own width, whatever the rounding
	scale := size / f.em
	for i, r := range text {
		width -= fmath.Mul(f.advance(r), scale)
		if width < -tolerance {
			return i
		}
	}
	return len(text)
}

// Span is a range of bytes in a text.
type Span struct{ From, To int }

// Wrap breaks text into lines no wider than width, which may be infinite. It breaks at newlines,
// then after spaces or between Chinese or Japanese characters, then anywhere. A line keeps the space
// that it ends with, but not the newline. There is always at least one line.
func (f *Face) Wrap(text string, size, width float64) (lines []Span) {
	f.EachLine(text, size, width, func(line Span) { lines = append(lines, line) })
	return lines
}

// EachLine visits the lines that Wrap returns.
func (f *Face) EachLine(text string, size, width float64, visit func(Span)) {
	at := 0
	for rest := range strings.SplitSeq(text, "\n") {
		for n := f.firstLine(rest, size, width); n < len(rest); n = f.firstLine(rest, size, width) {
			visit(Span{at, at + n})
			at, rest = at+n, rest[n:]
		}
		visit(Span{at, at + len(rest)})
		at += len(rest) + 1
	}
}

// firstLine is the length in bytes of a paragraph's first line, which has at least one rune.
func (f *Face) firstLine(paragraph string, size, width float64) int {
	n := f.Fit(paragraph, size, width)
	if n == len(paragraph) {
		return n
	}
	afterSpace := strings.LastIndexByte(paragraph[:n+1], ' ') + 1
	if end := max(afterSpace, lastCJKBreak(paragraph, n)); end > 0 {
		return end
	}
	_, firstRune := utf8.DecodeRuneInString(paragraph)
	return max(n, firstRune)
}

// Normalize prepares text for one glyph to a rune. It joins letters with their accents, and drops
// the characters that have no glyph by design, such as joiners and variation selectors.
func Normalize(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf && unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, norm.NFC.String(text))
}
