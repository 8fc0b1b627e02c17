package view

import (
	"image/color"
	"math"
	"strings"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/glyphs"
	"pinwheel/internal/gpu"
	"pinwheel/internal/typeset"
)

const (
	lineSpacing = 1.2 // times the text's size
	// The built-in font is drawn this much smaller than the text's size, so that a line is about that tall.
	builtInFontScale = 0.85
	maxTextSize      = 2048 // in pixels of the target
	maxCachedSheets  = 16
)

// fonts caches what the renderer needs to draw text.
type fonts struct {
	builtIn typeset.Fonts
	sheets  map[*project.Picture]*typeset.Sheet
	atlas   *glyphs.Atlas // nil until the built-in font is used
}

// sheet returns the bitmap font in a file, or nil if there is none.
func (f *fonts) sheet(file *project.File) *typeset.Sheet {
	if file == nil || file.Image == nil || file.Image.Pixels() == nil {
		return nil
	}
	sheet, ok := f.sheets[file.Image]
	if !ok {
		if f.sheets == nil || len(f.sheets) > maxCachedSheets {
			f.sheets = map[*project.Picture]*typeset.Sheet{}
		}
		sheet = typeset.NewSheet(file.Image.Pixels())
		f.sheets[file.Image] = sheet
	}
	return sheet
}

// A textStyle is how one entity's text is drawn. Lengths are in pixels of the target.
type textStyle struct {
	sheet   *typeset.Sheet // nil for the built-in font
	texture gpu.Texture    // of the sheet
	size    float64
	align   float64 // from 0 at the left to 1 at the right
}

func alignment(name heap.Handle) float64 {
	switch name {
	case heap.HandleOf("center"):
		return 0.5
	case heap.HandleOf("right"):
		return 1
	}
	return 0
}

// drawText centers the lines vertically on the text's anchor. Its shadow is an outline all around.
func (r *Renderer) drawText(e interp.Entity, t *world.Text) {
	anchor, zoom := t.Placement(r.world, e, r.camera)
	style := textStyle{size: t.Size * zoom * r.scale, align: alignment(t.Align)}
	if !(style.size >= 1 && style.size <= maxTextSize) {
		return
	}
	text, file := t.DisplayText(r.world, e), r.world.Content().Asset(t.Font)
	shadowWidth := max(1, math.Round(style.size/14))
	style.sheet = r.fonts.sheet(file)
	if style.sheet != nil {
		style.texture, shadowWidth = r.textures.of(file, color.NRGBA{}), style.sheet.Scale(style.size)
	} else {
		text = typeset.Normalize(text)
	}
	shadow := t.Shadow
	shadow[3] *= t.Color[3]

	lines, pitch := strings.Split(text, "\n"), style.size*lineSpacing
	height := float64(len(lines)-1)*pitch + style.size
	for i, line := range lines {
		top := r.snap(anchor).Add(geom.V(0, math.Round(float64(i)*pitch-height/2)))
		if top.Y > r.shown.H()*r.scale || top.Y+pitch < 0 {
			continue
		}
		for k := 0; k < 9 && shadow[3] > 0; k++ {
			r.drawLine(line, style, top.Add(geom.V(float64(k%3-1), float64(k/3-1)).Scale(shadowWidth)), shadow)
		}
		r.drawLine(line, style, top, t.Color)
	}
}

// drawLine draws one line, aligned about a point on its top edge.
func (r *Renderer) drawLine(line string, style textStyle, top geom.Vec2, c component.Color) {
	if style.sheet != nil {
		r.drawSheetLine(line, style, top, c)
	} else {
		r.drawOutlineLine(line, style, top, c)
	}
}

func (r *Renderer) drawSheetLine(line string, style textStyle, top geom.Vec2, c component.Color) {
	sheet, scale := style.sheet, style.sheet.Scale(style.size)
	width := sheet.Width(line, sheet.CellHeight()) - typeset.SheetSpacing // in the sheet's pixels
	left := top.X - math.Round(width*style.align*scale)
	for letter, x := range sheet.Glyphs(line, style.size) {
		cell := geom.FromImageRect(sheet.Cell(letter))
		r.quads.add(style.texture, cell, corners(geom.XYWH(left+x, top.Y, cell.W()*scale, cell.H()*scale)), c)
	}
}

func (r *Renderer) drawOutlineLine(line string, style textStyle, top geom.Vec2, c component.Color) {
	if r.fonts.atlas == nil {
		r.fonts.atlas = glyphs.NewAtlas(1, func() { r.quads.flush() })
	}
	font, size := r.fonts.builtIn.Get(typeset.Bold), math.Round(style.size*builtInFontScale)
	r.fonts.atlas.Text(glyphs.Line{
		Text: line, Font: font, Size: size, MaskSize: size,
		Origin:    geom.V(math.Round(top.X-font.Width(line, size)*style.align), top.Y+math.Floor(font.Ascent*size)),
		Subpixels: subpixels((font.Ascent + font.Descent) * size),
		MaxX:      r.shown.W() * r.scale,
	}, func(q glyphs.Quad) { r.quads.add(q.Texture, q.Source, corners(q.Target), c) })
}

// subpixels is how finely to place glyphs in a line of some height. Uneven gaps show most in small text.
func subpixels(lineHeight float64) int {
	steps := 8
	for limit := 20.0; steps > 1 && lineHeight >= limit; limit *= 2 {
		steps /= 2
	}
	return steps
}
