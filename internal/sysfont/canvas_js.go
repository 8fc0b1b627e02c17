package sysfont

import (
	"image"
	"math"
	"strconv"
	"syscall/js"
)

// A source is a canvas on which the browser draws with its own fonts. It adds no font to the download.
type source struct{ canvas, context js.Value }

func openSource() *source {
	canvas := js.Global().Get("document").Call("createElement", "canvas")
	return &source{canvas, canvas.Call("getContext", "2d", map[string]any{"willReadFrequently": true})}
}

func (s *source) mask(r rune, size, shift float64) *image.Alpha {
	pixels := func(ems float64) int { return int(math.Ceil(ems * size)) }
	bounds := image.Rect(-1, -pixels(1), pixels(1)+2, pixels(0.3))
	s.canvas.Set("width", bounds.Dx()) // This also clears it.
	s.canvas.Set("height", bounds.Dy())
	s.context.Set("font", strconv.FormatFloat(size, 'f', 2, 64)+"px sans-serif")
	s.context.Call("fillText", string(r), shift-float64(bounds.Min.X), -bounds.Min.Y)
	rgba := make([]byte, 4*bounds.Dx()*bounds.Dy())
	js.CopyBytesToGo(rgba, s.context.Call("getImageData", 0, 0, bounds.Dx(), bounds.Dy()).Get("data"))
	mask := image.NewAlpha(bounds)
	for i := range mask.Pix {
		mask.Pix[i] = rgba[4*i+3]
	}
	return mask
}
