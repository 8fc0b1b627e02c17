package main

import (
	"image"
	"image/color"
	"image/draw"
)

const tile = 16

// A canvas is a picture. Methods named by a noun or verb (rect, put) draw on it
// and return it; those named by a participle (outlined) return a changed copy.
type canvas struct{ *image.NRGBA }

func newCanvas(w, h int) canvas { return canvas{image.NewNRGBA(image.Rect(0, 0, w, h))} }
func newTile() canvas           { return newCanvas(tile, tile) }

// paint makes a canvas from the color of each pixel.
func paint(w, h int, at func(x, y int) color.NRGBA) canvas {
	c := newCanvas(w, h)
	for y := range h {
		for x := range w {
			c.set(x, y, at(x, y))
		}
	}
	return c
}

func (c canvas) width() int           { return c.Rect.Dx() }
func (c canvas) height() int          { return c.Rect.Dy() }
func (c canvas) filled(x, y int) bool { return c.NRGBAAt(x, y).A > 0 }

func (c canvas) set(x, y int, col color.NRGBA) canvas {
	c.SetNRGBA(x, y, col)
	return c
}

func (c canvas) rect(x, y, w, h int, col color.NRGBA) canvas {
	for i := range w * h {
		c.set(x+i%w, y+i/w, col)
	}
	return c
}

// block draws a rectangle lit from the top left.
func (c canvas) block(x, y, w, h int, r ramp) canvas {
	return c.rect(x, y, w, h, r.dark).rect(x, y, w-1, h-1, r.light).rect(x+1, y+1, w-2, h-2, r.mid)
}

func (c canvas) line(x0, y0, x1, y1 int, col color.NRGBA) canvas {
	n := max(abs(x1-x0), abs(y1-y0), 1)
	for i := range n + 1 {
		c.set((x0*(n-i)+x1*i+n/2)/n, (y0*(n-i)+y1*i+n/2)/n, col)
	}
	return c
}

// inOval reports whether a pixel is in the oval that fills a w by h box.
func inOval(x, y, w, h int) bool {
	dx, dy := (2*x+1-w)*h, (2*y+1-h)*w
	return dx*dx+dy*dy <= w*w*h*h
}

func (c canvas) oval(x, y, w, h int, col color.NRGBA) canvas {
	return c.ball(x, y, w, h, ramp{col, col, col})
}

// ball draws an oval lit from the top left.
func (c canvas) ball(x, y, w, h int, r ramp) canvas {
	rim := max(1, h/6)
	for i := range w * h {
		px, py := i%w, i/w
		switch {
		case !inOval(px, py, w, h):
		case !inOval(px+rim/2, py+rim, w, h):
			c.set(x+px, y+py, r.dark)
		case !inOval(px-rim/2, py-rim, w, h) && py < h/2:
			c.set(x+px, y+py, r.light)
		default:
			c.set(x+px, y+py, r.mid)
		}
	}
	return c
}

func (c canvas) put(src canvas, x, y int) canvas {
	draw.Draw(c.NRGBA, src.Rect.Add(image.Pt(x, y)), src.NRGBA, image.Point{}, draw.Over)
	return c
}

// putOutlined puts src at x, y with an outline of its own, to separate it from what is behind.
func (c canvas) putOutlined(src canvas, x, y int) canvas {
	return c.put(newCanvas(src.width()+2, src.height()+2).put(src, 1, 1).outlined(), x-1, y-1)
}

// putWrapped puts src so that what leaves one side comes in at the other.
func (c canvas) putWrapped(src canvas, x, y int) {
	c.put(src, x-c.width(), y).put(src, x, y).put(src, x+c.width(), y)
}

func (c canvas) outlined() canvas { return c.outlinedIn(paletteColor('k')) }

func (c canvas) outlinedIn(col color.NRGBA) canvas {
	return paint(c.width(), c.height(), func(x, y int) color.NRGBA {
		if !c.filled(x, y) && (c.filled(x-1, y) || c.filled(x+1, y) || c.filled(x, y-1) || c.filled(x, y+1)) {
			return col
		}
		return c.NRGBAAt(x, y)
	})
}

// recolored passes every visible pixel through change.
func (c canvas) recolored(change func(x, y int, old color.NRGBA) color.NRGBA) canvas {
	return paint(c.width(), c.height(), func(x, y int) color.NRGBA {
		if !c.filled(x, y) {
			return color.NRGBA{}
		}
		return change(x, y, c.NRGBAAt(x, y))
	})
}

func (c canvas) tinted(col color.NRGBA, percent int) canvas {
	return c.recolored(func(_, _ int, old color.NRGBA) color.NRGBA { return mix(old, col, percent) })
}

func (c canvas) mirrored() canvas {
	return paint(c.width(), c.height(), func(x, y int) color.NRGBA { return c.NRGBAAt(c.width()-1-x, y) })
}

func (c canvas) cropped(x, w int) canvas { return newCanvas(w, tile).put(c, -x, 0) }

// spriteSheet lays equal frames in one row.
func spriteSheet(frames ...canvas) canvas {
	w := frames[0].width()
	sheet := newCanvas(w*len(frames), frames[0].height())
	for i, f := range frames {
		sheet.put(f, i*w, 0)
	}
	return sheet
}

// animate lays frames 0 to n-1 in one row.
func animate(n int, frame func(i int) canvas) canvas {
	frames := make([]canvas, n)
	for i := range frames {
		frames[i] = frame(i)
	}
	return spriteSheet(frames...)
}

func abs(n int) int { return max(n, -n) }
