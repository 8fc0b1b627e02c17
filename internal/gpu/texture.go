// Package gpu puts images of any size on the GPU. One over the device's limit is kept and drawn in parts,
// and small ones can share an [Atlas].
package gpu

import (
	"image"
	"image/draw"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/geom"
)

// A Texture is an *ebiten.Image, or whatever [Upload] or an [Atlas] returns. Draw it through [EachPart].
type Texture interface {
	Bounds() image.Rectangle
	Deallocate()
}

// MaxSide is the longest side that one image can have on this device.
func MaxSide() int {
	const beforeStart, padding = 4096, 1 // Ebitengine pads an image by a pixel.
	if side := ebiten.MaxImageSize(); side > 0 {
		return side - padding
	}
	return beforeStart - padding
}

// A split is a texture in parts, each with the bounds that it has in the whole.
type split struct {
	bounds image.Rectangle
	parts  []*ebiten.Image
}

func (s *split) Bounds() image.Rectangle { return s.bounds }

func (s *split) Deallocate() {
	for _, part := range s.parts {
		part.Deallocate()
	}
}

// Upload copies a picture to the GPU, in parts with no side over maxSide.
func Upload(picture image.Image, maxSide int) Texture {
	whole := picture.Bounds()
	if max(whole.Dx(), whole.Dy()) <= maxSide {
		return ebiten.NewImageFromImage(picture)
	}
	s := &split{bounds: whole}
	for y := whole.Min.Y; y < whole.Max.Y; y += maxSide {
		for x := whole.Min.X; x < whole.Max.X; x += maxSide {
			pixels := image.NewRGBA(image.Rect(x, y, x+maxSide, y+maxSide).Intersect(whole))
			draw.Draw(pixels, pixels.Rect, picture, pixels.Rect.Min, draw.Src)
			s.parts = append(s.parts, ebiten.NewImageFromImageWithOptions(pixels, &ebiten.NewImageFromImageOptions{PreserveBounds: true}))
		}
	}
	return s
}

// Corners lists top left, top right, bottom left and bottom right.
func Corners(r geom.Rect) [4]geom.Vec2 {
	return [4]geom.Vec2{r.Min, geom.V(r.Max.X, r.Min.Y), geom.V(r.Min.X, r.Max.Y), r.Max}
}

// EachPart calls add for each image that it takes to draw a rectangle of a texture onto four
// corners. It skips a quad with a coordinate that the GPU cannot hold, such as NaN.
func EachPart(t Texture, from geom.Rect, to [4]geom.Vec2, add func(part *ebiten.Image, from geom.Rect, to [4]geom.Vec2)) {
	if !Holds(to[0].X, to[0].Y, to[1].X, to[1].Y, to[2].X, to[2].Y, to[3].X, to[3].Y) {
		return
	}
	switch t := t.(type) {
	case *region:
		add(t.page, from.Move(t.corner), to)
	case *ebiten.Image:
		add(t, from, to)
	case *split:
		t.eachPart(from, to, add)
	}
}

func (s *split) eachPart(from geom.Rect, to [4]geom.Vec2, add func(part *ebiten.Image, from geom.Rect, to [4]geom.Vec2)) {
	between := func(a, b geom.Vec2, t float64) geom.Vec2 { return a.Add(b.Sub(a).Scale(t)) }
	for _, part := range s.parts {
		piece := from.Intersect(geom.FromImageRect(part.Bounds()))
		if piece.Empty() {
			continue
		}
		quad := Corners(piece)
		for k, p := range quad {
			across, down := (p.X-from.Min.X)/from.W(), (p.Y-from.Min.Y)/from.H()
			quad[k] = between(between(to[0], to[1], across), between(to[2], to[3], across), down)
		}
		add(part, piece, quad)
	}
}

// Holds reports whether each number is finite as a float32.
func Holds(numbers ...float64) bool {
	for _, x := range numbers {
		if !(math.Abs(x) <= math.MaxFloat32) {
			return false
		}
	}
	return true
}
