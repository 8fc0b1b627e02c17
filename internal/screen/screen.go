// Package screen connects to Ebitengine: it reads the window's input into a [rawinput.Snapshot],
// and paints a [draw.Frame].
//
//	s := screen.New()
//
//	func (g *game) LayoutF(w, h float64) (float64, float64) { return s.Layout(w, h) }
//	func (g *game) Update() error {
//		s.Show(update(s.Input()))
//		return nil
//	}
//	func (g *game) Draw(dst *ebiten.Image) { s.Paint(dst, images) }
//
// Everything but images is triangles over one texture of glyphs and icons, with edges feathered by
// a pixel, so a run of commands under one clip is one draw call with the cheapest of shaders.
package screen

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/gpu"
)

// Screen is one window's input and output.
type Screen struct {
	size  geom.Vec2 // in device pixels
	scale float64
	tick  int
	frame *draw.Frame

	buttons [3]button
	keys    *keySource

	painter painter
	probe   probe
}

// New makes a Screen. It needs no window yet.
func New() *Screen {
	return &Screen{scale: 1, frame: &draw.Frame{}, keys: newKeySource()}
}

// Layout is the game's LayoutF. It makes the screen image one pixel to each of the display's.
func (s *Screen) Layout(outsideWidth, outsideHeight float64) (width, height float64) {
	device := 1.0
	if monitor := ebiten.Monitor(); monitor != nil {
		device = monitor.DeviceScaleFactor()
	}
	s.scale = displayScale(device)
	s.size = geom.V(max(1, outsideWidth*device), max(1, outsideHeight*device))
	return s.size.X, s.size.Y
}

// Scale is how many pixels of the screen image make one of a frame's units.
func (s *Screen) Scale() float64 { return s.scale }

// Show makes frame the one to paint, and applies its cursor and its caret. Call it in every
// Update, with nil when there is nothing to show.
func (s *Screen) Show(frame *draw.Frame) {
	if frame == nil {
		frame = &draw.Frame{}
	}
	s.frame = frame
	s.keys.setField(frame.Field, pixels(frame.Caret, s.scale))
	ebiten.SetCursorShape([...]ebiten.CursorShapeType{
		draw.CursorArrow:     ebiten.CursorShapeDefault,
		draw.CursorText:      ebiten.CursorShapeText,
		draw.CursorHand:      ebiten.CursorShapePointer,
		draw.CursorCross:     ebiten.CursorShapeCrosshair,
		draw.CursorMove:      ebiten.CursorShapeMove,
		draw.CursorResizeX:   ebiten.CursorShapeEWResize,
		draw.CursorResizeY:   ebiten.CursorShapeNSResize,
		draw.CursorForbidden: ebiten.CursorShapeNotAllowed,
	}[frame.Cursor])
	s.probe.report(frame)
}

// Paint draws the frame last shown over dst. It asks images for each key given to [draw.Builder.Image], and
// draws nothing for a nil.
func (s *Screen) Paint(dst *ebiten.Image, images func(key string) gpu.Texture) {
	if s.probe.wantsPaint() {
		s.painter.paint(dst, s.frame, images)
	}
}

func pixels(r geom.Rect, scale float64) image.Rectangle {
	at := func(x float64) int { return int(math.Round(x * scale)) }
	return image.Rect(at(r.Min.X), at(r.Min.Y), at(r.Max.X), at(r.Max.Y))
}
