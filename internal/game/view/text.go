package view

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gobold"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// A font sheet holds ASCII from the space on.
const fontColumns, fontRows = 16, 6

// letters is the smooth font, and the widths of the glyphs of each font sheet.
type letters struct {
	smooth *text.GoTextFaceSource
	widths map[image.Image]*[fontColumns * fontRows]int
}

func cellOf(sheet image.Image, glyph int) image.Rectangle {
	size := image.Pt(sheet.Bounds().Dx()/fontColumns, sheet.Bounds().Dy()/fontRows)
	return image.Rectangle{Max: size}.Add(image.Pt(glyph%fontColumns*size.X, glyph/fontColumns*size.Y))
}

// widthsOf measures each glyph by its pixels. An empty one is a space.
func (l *letters) widthsOf(sheet image.Image) *[fontColumns * fontRows]int {
	if l.widths[sheet] != nil {
		return l.widths[sheet]
	}
	if l.widths == nil || len(l.widths) > 16 {
		l.widths = map[image.Image]*[fontColumns * fontRows]int{}
	}
	widths := new([fontColumns * fontRows]int)
	for glyph := range widths {
		cell := cellOf(sheet, glyph)
		for i := range cell.Dx() * cell.Dy() {
			if _, _, _, a := sheet.At(cell.Min.X+i%cell.Dx(), cell.Min.Y+i/cell.Dx()).RGBA(); a > 0 {
				widths[glyph] = max(widths[glyph], i%cell.Dx()+1)
			}
		}
		if widths[glyph] == 0 {
			widths[glyph] = cell.Dx() / 3
		}
	}
	l.widths[sheet] = widths
	return widths
}

func glyphOf(r rune) int {
	if r < ' ' || r > 127 {
		r = '?'
	}
	return int(r - ' ')
}

// A pen draws one line with its anchor at a point of the target.
type pen func(line string, at geom.Vec2, c project.Color)

func (r *Renderer) drawText(e vm.Entity, t *project.Text) {
	at, zoom := r.world.TextPlace(e, t, r.camera)
	size := t.Size * zoom * r.scale
	if size < 1 || size > 2048 {
		return
	}
	anchor := map[vm.Symbol]float64{vm.SymbolOf("center"): 0.5, vm.SymbolOf("right"): 1}[t.Align]
	write, outline := r.smoothPen(size, anchor), max(1, math.Round(size/14))
	if f := r.world.Content().Asset(t.Font); f != nil && f.Image != nil && !cellOf(f.Image, 0).Empty() {
		outline = size / float64(cellOf(f.Image, 0).Dy())
		write = r.sheetPen(f, outline, anchor)
	}
	lines := strings.Split(r.world.Words(e, t), "\n")
	shadow, pitch := t.Shadow, size*1.2
	shadow[3] *= t.Color[3]
	for i, line := range lines {
		top := r.snap(at).Add(geom.V(0, math.Round(float64(i)*pitch-(float64(len(lines)-1)*pitch+size)/2)))
		if top.Y > r.shown.H()*r.scale || top.Y+pitch < 0 {
			continue
		}
		for k := 0; k < 9 && shadow[3] > 0; k++ {
			write(line, top.Add(geom.V(float64(k%3-1), float64(k/3-1)).Scale(outline)), shadow)
		}
		write(line, top, t.Color)
	}
}

func (r *Renderer) sheetPen(f *project.File, scale, anchor float64) pen {
	texture, widths := r.textures.of(f, color.NRGBA{}), r.letters.widthsOf(f.Image)
	return func(line string, at geom.Vec2, c project.Color) {
		width := -1
		for _, letter := range line {
			width += widths[glyphOf(letter)] + 1
		}
		at.X -= math.Round(float64(width) * anchor * scale)
		for _, letter := range line {
			cell := cellOf(f.Image, glyphOf(letter))
			from := geom.XYWH(float64(cell.Min.X), float64(cell.Min.Y), float64(cell.Dx()), float64(cell.Dy()))
			r.mesh.add(texture, from, corners(geom.Rect{Min: at, Max: at.Add(from.Size().Scale(scale))}), c)
			at.X += float64(widths[glyphOf(letter)]+1) * scale
		}
	}
}

func (r *Renderer) smoothPen(size, anchor float64) pen {
	return func(line string, at geom.Vec2, c project.Color) {
		if r.letters.smooth == nil {
			r.letters.smooth, _ = text.NewGoTextFaceSource(bytes.NewReader(gobold.TTF)) // a constant that parses
		}
		r.mesh.flush()
		face := &text.GoTextFace{Source: r.letters.smooth, Size: math.Round(size * 0.85)}
		var options text.DrawOptions
		width, _ := text.Measure(line, face, 0)
		options.GeoM.Translate(math.Round(at.X-width*anchor), at.Y)
		options.ColorScale.ScaleWithColor(nrgba(c))
		text.Draw(r.canvas, line, face, &options)
	}
}
