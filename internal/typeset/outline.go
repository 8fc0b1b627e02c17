package typeset

import (
	"image"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// An Outline is a font that scales to any size. A rune that it lacks is drawn as a box, unless
// [IsCJK], and a control character as a space.
type Outline struct {
	Face
	Ascent, Descent float64 // from the baseline to the top and the bottom of a line, at size 1

	font   *sfnt.Font
	buffer sfnt.Buffer
}

// measuringSize is large enough for measurements to lose nothing to rounding.
const measuringSize = 2048

// ParseOutline reads a TrueType or OpenType file.
func ParseOutline(data []byte) (*Outline, error) {
	parsed, err := sfnt.Parse(data)
	if err != nil {
		return nil, err
	}
	o := &Outline{font: parsed}
	metrics, err := parsed.Metrics(&o.buffer, measuringSize, font.HintingNone)
	if err != nil {
		return nil, err
	}
	o.Ascent, o.Descent = float64(metrics.Ascent)/measuringSize, float64(metrics.Descent)/measuringSize
	o.Face = newFace(1, o.measure)
	return o, nil
}

// Has reports whether the font has a glyph for a rune.
func (o *Outline) Has(r rune) bool {
	index, err := o.font.GlyphIndex(&o.buffer, r)
	return err == nil && index != 0
}

func (o *Outline) measure(r rune) float64 {
	if IsCJK(r) && !o.Has(r) {
		return cjkAdvance(r)
	}
	index, _ := o.font.GlyphIndex(&o.buffer, max(r, ' ')) // A failure gives glyph 0, the box.
	advance, _ := o.font.GlyphAdvance(&o.buffer, index, measuringSize, font.HintingNone)
	return float64(advance) / measuringSize
}

// Mask rasterizes a glyph with its origin on the baseline at (shift, 0).
func (o *Outline) Mask(r rune, size, shift float64) *image.Alpha {
	face, err := opentype.NewFace(o.font, &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		return &image.Alpha{}
	}
	bounds, glyph, at, _, _ := face.Glyph(fixed.Point26_6{X: fixed.Int26_6(shift * 64)}, r)
	if glyph == nil { // It is damaged, or in color.
		return &image.Alpha{}
	}
	mask := image.NewAlpha(bounds)
	draw.Draw(mask, bounds, glyph, at, draw.Src)
	return mask
}
