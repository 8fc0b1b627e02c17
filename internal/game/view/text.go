package view

import (
	"math"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/glyphs"
	"pinwheel/internal/gpu"
	"pinwheel/internal/typeset"
)

// The largest text that is drawn, in pixels of the target.
const maxTextSize = 2048

// A textStyle is how one entity's text is drawn. Lengths are in pixels of the target.
type textStyle struct {
	world.Font
	texture gpu.Texture // of a sheet
	size    float64
	align   float64 // from 0 at the left to 1 at the right
}

// drawText draws its shadow as an outline all around.
func (r *Renderer) drawText(e interp.Entity, t *world.Text) {
	w := r.world
	anchor, zoom := t.Placement(w, e, r.camera)
	align, size := t.Alignment(w), t.Size*zoom*r.scale
	if !(size >= 1 && size <= maxTextSize) {
		return
	}
	layout := t.LayOut(w, e)
	style := textStyle{Font: layout.Font, size: size, align: align.X}
	shadowWidth := max(1, math.Round(size/14))
	if style.Sheet != nil {
		style.texture, shadowWidth = r.textures.asset(t.Font), style.Sheet.Scale(size)
	}
	tint, shadow := t.Color, t.Shadow
	if g := w.Widget(e); g != nil {
		tint[3] *= g.Opacity
	}
	shadow[3] *= tint[3]

	pitch := size * world.LineSpacing
	height := float64(len(layout.Lines)-1)*pitch + size
	for i, line := range layout.Lines {
		top := r.snap(anchor).Add(geom.V(0, math.Round(float64(i)*pitch-height*align.Y)))
		if top.Y > r.shown.H()*r.scale || top.Y+pitch < 0 {
			continue
		}
		for k := 0; k < 9 && shadow[3] > 0; k++ {
			r.drawLine(line, style, top.Add(geom.V(float64(k%3-1), float64(k/3-1)).Scale(shadowWidth)), shadow)
		}
		r.drawLine(line, style, top, tint)
	}
}

// drawLine draws what has been revealed of a line. The whole line is aligned about a point on its top edge.
func (r *Renderer) drawLine(line world.TextLine, style textStyle, top geom.Vec2, c component.Color) {
	if style.Sheet != nil {
		r.drawSheetLine(line, style, top, c)
	} else {
		r.drawOutlineLine(line, style, top, c)
	}
}

func (r *Renderer) drawSheetLine(line world.TextLine, style textStyle, top geom.Vec2, c component.Color) {
	sheet, scale := style.Sheet, style.Sheet.Scale(style.size)
	width := sheet.Width(line.Text, sheet.CellHeight()) - typeset.SheetSpacing // in the sheet's pixels
	left := top.X - math.Round(width*style.align*scale)
	for letter, x := range sheet.Glyphs(line.Shown, style.size) {
		if typeset.IsCJK(letter) {
			const baseline, size = 0.8, 0.9 // as parts of a cell's height
			origin := geom.V(left+x, math.Round(top.Y+baseline*style.size))
			r.drawGlyphs(glyphs.Line{Text: string(letter), Font: r.fonts.Get(typeset.Regular), Size: size * style.size, Origin: origin, Subpixels: 1}, c)
			continue
		}
		cell := geom.FromImageRect(sheet.Cell(letter))
		r.quads.add(style.texture, cell, corners(geom.XYWH(left+x, top.Y, cell.W()*scale, cell.H()*scale)), c)
	}
}

func (r *Renderer) drawOutlineLine(line world.TextLine, style textStyle, top geom.Vec2, c component.Color) {
	font, size := style.Outline, style.size*style.Scale
	height := (font.Ascent + font.Descent) * size
	r.drawGlyphs(glyphs.Line{
		Text: line.Shown, Font: font, Size: size,
		Origin:    geom.V(math.Round(top.X-font.Width(line.Text, size)*style.align), top.Y+math.Round(font.Ascent*size+(style.size-height)/2)),
		Subpixels: subpixels(height),
	}, c)
}

func (r *Renderer) drawGlyphs(line glyphs.Line, c component.Color) {
	if r.atlas == nil {
		r.atlas = glyphs.NewAtlas(1, func() { r.quads.flush() })
	}
	line.MaskSize, line.MaxX = math.Round(line.Size), r.shown.W()*r.scale
	r.atlas.Text(line, func(q glyphs.Quad) { r.quads.add(q.Texture, q.Source, corners(q.Target), c) })
}

// subpixels is how finely to place glyphs in a line of some height. Uneven gaps show most in small text.
func subpixels(lineHeight float64) int {
	steps := 8
	for limit := 20.0; steps > 1 && lineHeight >= limit; limit *= 2 {
		steps /= 2
	}
	return steps
}
