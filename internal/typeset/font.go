// Package typeset measures, wraps and rasterizes text.
package typeset

import (
	"image"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Font is one of the Go fonts.
type Font uint8

const (
	Regular Font = iota
	Medium
	Bold
	Mono
	fontCount
)

// CapHeight is the height of a capital as a share of the size. Text is centered by it.
const CapHeight = 0.72

// Fonts measures and rasterizes glyphs. Nothing is hinted, so widths scale exactly with the zoom.
type Fonts struct {
	faces  [fontCount]*sfnt.Font
	latin  [fontCount][256]float64
	others map[fontRune]float64
	buffer sfnt.Buffer
}

type fontRune struct {
	font Font
	r    rune
}

// NewFonts loads the fonts.
func NewFonts() *Fonts {
	f := &Fonts{others: map[fontRune]float64{}}
	for i, ttf := range [fontCount][]byte{goregular.TTF, gomedium.TTF, gobold.TTF, gomono.TTF} {
		face, err := sfnt.Parse(ttf)
		if err != nil {
			panic(err) // The fonts are compiled in.
		}
		f.faces[i] = face
		for r := range f.latin[i] {
			f.latin[i][r] = f.measure(Font(i), max(rune(r), ' '))
		}
	}
	return f
}

func (f *Fonts) measure(which Font, r rune) float64 {
	const size = 2048
	// A missing glyph is glyph 0, a box, and is measured as that.
	index, _ := f.faces[which].GlyphIndex(&f.buffer, r)
	advance, _ := f.faces[which].GlyphAdvance(&f.buffer, index, size, font.HintingNone)
	return float64(advance) / size
}

// Advance is the width of r at size 1. A control character is as wide as a space.
func (f *Fonts) Advance(which Font, r rune) float64 {
	if r < 256 {
		return f.latin[which][r]
	}
	advance, ok := f.others[fontRune{which, r}]
	if !ok {
		advance = f.measure(which, r)
		f.others[fontRune{which, r}] = advance
	}
	return advance
}

// Mask rasterizes r with its origin on the baseline at (shift, 0).
func (f *Fonts) Mask(which Font, r rune, size, shift float64) *image.Alpha {
	face, err := opentype.NewFace(f.faces[which], &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		return &image.Alpha{}
	}
	bounds, glyph, at, _, _ := face.Glyph(fixed.Point26_6{X: fixed.Int26_6(shift * 64)}, r)
	mask := image.NewAlpha(bounds)
	for i := range mask.Pix {
		_, _, _, a := glyph.At(at.X+i%mask.Stride, at.Y+i/mask.Stride).RGBA()
		// Light text on a dark ground looks thin when blended without gamma.
		mask.Pix[i] = uint8(255*math.Pow(float64(a)/0xffff, 0.82) + 0.5)
	}
	return mask
}

// Span is a range of bytes in a text.
type Span struct{ From, To int }
