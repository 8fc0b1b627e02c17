package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math"

	"golang.org/x/image/vector"

	"pinwheel/internal/geom"
)

// A shade is a color reduced to five bits a channel.
type shade uint16

const shades = 1 << 15

// An animation is frames that will share one palette.
type animation struct {
	bounds image.Rectangle
	frames [][]shade
	delays []int
	totals [shades]struct{ r, g, b, count int }
}

func (a *animation) add(screen image.Image, pointer geom.Vec2, pressed bool, delay int) {
	a.bounds = screen.Bounds()
	picture := image.NewRGBA(a.bounds)
	draw.Draw(picture, a.bounds, screen, a.bounds.Min, draw.Src)
	drawPointer(picture, pointer, pressed)
	frame := make([]shade, len(picture.Pix)/4)
	for i := range frame {
		r, g, b := int(picture.Pix[4*i]), int(picture.Pix[4*i+1]), int(picture.Pix[4*i+2])
		frame[i] = shade(r>>3<<10 | g>>3<<5 | b>>3)
		t := &a.totals[frame[i]]
		t.r, t.g, t.b, t.count = t.r+r, t.g+g, t.b+b, t.count+1
	}
	a.frames, a.delays = append(a.frames, frame), append(a.delays, delay)
}

// drawPointer draws an arrow, since screenshots have none, with a halo while the button is down.
func drawPointer(picture *image.RGBA, at geom.Vec2, pressed bool) {
	const reach = 40
	fill := func(c color.Color, points []geom.Vec2) {
		shape := vector.NewRasterizer(2*reach, 2*reach)
		shape.MoveTo(float32(reach+points[0].X), float32(reach+points[0].Y))
		for _, p := range points[1:] {
			shape.LineTo(float32(reach+p.X), float32(reach+p.Y))
		}
		shape.ClosePath()
		mask := image.NewAlpha(shape.Bounds())
		shape.Draw(mask, mask.Rect, image.Opaque, image.Point{})
		draw.DrawMask(picture, mask.Rect.Add(image.Pt(int(at.X)-reach, int(at.Y)-reach)), image.NewUniform(c), image.Point{}, mask, image.Point{}, draw.Over)
	}
	if pressed {
		halo := make([]geom.Vec2, 32)
		for i := range halo {
			y, x := math.Sincos(2 * math.Pi * float64(i) / float64(len(halo)))
			halo[i] = geom.V(x, y).Scale(17)
		}
		fill(color.NRGBA{255, 216, 61, 110}, halo)
	}
	fill(color.Black, []geom.Vec2{geom.V(-2, -4), geom.V(22, 19), geom.V(9, 20), geom.V(-2, 29)})
	fill(color.White, []geom.Vec2{geom.V(0, 0), geom.V(17.5, 17), geom.V(8, 18), geom.V(0, 24.5)})
}

// palette picks colors one at a time, each the shade with the largest error so
// far. The index maps each shade to its color. Color 0 is transparent.
func (a *animation) palette() (palette color.Palette, index *[shades]uint8) {
	palette, index = color.Palette{color.Transparent}, new([shades]uint8)
	var errs [shades]float64
	for s := range errs {
		errs[s] = 1 << 20
	}
	for len(palette) < 256 {
		worst, most := 0, 0.0
		for s, t := range &a.totals {
			// The square root keeps large flat areas from taking every color from the small sprites.
			if loss := errs[s] * math.Sqrt(float64(t.count)); loss > most {
				worst, most = s, loss
			}
		}
		if most == 0 {
			break
		}
		w := a.totals[worst]
		r, g, b := w.r/w.count, w.g/w.count, w.b/w.count
		for s, t := range &a.totals {
			if t.count == 0 {
				continue
			}
			dr, dg, db := t.r/t.count-r, t.g/t.count-g, t.b/t.count-b
			if e := float64(dr*dr + dg*dg + db*db); e < errs[s] {
				errs[s], index[s] = e, uint8(len(palette))
			}
		}
		palette = append(palette, color.RGBA{uint8(r), uint8(g), uint8(b), 255})
	}
	return palette, index
}

// encode writes each frame as what changed since the one before.
func (a *animation) encode() ([]byte, error) {
	palette, index := a.palette()
	file := gif.GIF{Delay: a.delays, Config: image.Config{ColorModel: palette, Width: a.bounds.Dx(), Height: a.bounds.Dy()}}
	shown := make([]uint8, len(a.frames[0]))
	for _, frame := range a.frames {
		picture := image.NewPaletted(a.bounds, palette)
		for i, s := range frame {
			if index[s] != shown[i] {
				picture.Pix[i], shown[i] = index[s], index[s]
			}
		}
		file.Image, file.Disposal = append(file.Image, picture), append(file.Disposal, gif.DisposalNone)
	}
	var data bytes.Buffer
	err := gif.EncodeAll(&data, &file)
	return data.Bytes(), err
}
