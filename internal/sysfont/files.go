//go:build !js

package sysfont

import (
	"image"
	"io"
	"log"
	"math"
	"os"
	"path/filepath"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
	"golang.org/x/image/vector"
)

// A source is the font files that are installed.
type source struct{ fonts *fontscan.FontMap }

func openSource() *source {
	fonts := fontscan.NewFontMap(log.New(io.Discard, "", 0))
	if cache, err := os.UserCacheDir(); err == nil {
		_ = fonts.UseSystemFonts(filepath.Join(cache, "pinwheel")) // With no fonts, no rune is found.
	}
	fonts.SetQuery(fontscan.Query{Families: []string{fontscan.SansSerif}})
	return &source{fonts}
}

func (s *source) mask(r rune, size, shift float64) *image.Alpha {
	s.fonts.SetScript(language.LookupScript(r))
	face := s.fonts.ResolveFace(r)
	if face == nil {
		return nil
	}
	glyph, hasGlyph := face.NominalGlyph(r)
	outline, hasOutline := face.GlyphDataOutline(glyph)
	if !hasGlyph || !hasOutline {
		return nil
	}
	return rasterize(outline, size/float64(face.Upem()), shift, int(math.Ceil(2*size)))
}

// rasterize fills an outline, whose Y axis points up. It cuts off what is farther than reach from the origin.
func rasterize(outline font.GlyphOutline, scale, shift float64, reach int) *image.Alpha {
	place := func(p font.SegmentPoint) (x, y float64) { return float64(p.X)*scale + shift, -float64(p.Y) * scale }
	var bounds image.Rectangle
	for _, segment := range outline.Segments {
		for _, p := range segment.ArgsSlice() {
			x, y := place(p)
			pixel := image.Pt(int(math.Floor(x)), int(math.Floor(y)))
			bounds = bounds.Union(image.Rectangle{Min: pixel, Max: pixel.Add(image.Pt(1, 1))})
		}
	}
	bounds = bounds.Intersect(image.Rect(-reach, -reach, reach, reach))
	pen := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for i, segment := range outline.Segments {
		var xs, ys [3]float32
		for k, p := range segment.ArgsSlice() {
			x, y := place(p)
			xs[k], ys[k] = float32(x)-float32(bounds.Min.X), float32(y)-float32(bounds.Min.Y)
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			if i > 0 {
				pen.ClosePath()
			}
			pen.MoveTo(xs[0], ys[0])
		case opentype.SegmentOpLineTo:
			pen.LineTo(xs[0], ys[0])
		case opentype.SegmentOpQuadTo:
			pen.QuadTo(xs[0], ys[0], xs[1], ys[1])
		case opentype.SegmentOpCubeTo:
			pen.CubeTo(xs[0], ys[0], xs[1], ys[1], xs[2], ys[2])
		}
	}
	pen.ClosePath()
	mask := image.NewAlpha(bounds)
	pen.Draw(mask, bounds, image.Opaque, image.Point{})
	return mask
}
