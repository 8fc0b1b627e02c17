package gpu

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/geom"
)

func TestAnImageOverTheLimitIsDrawnInParts(t *testing.T) {
	texture := Upload(image.NewNRGBA(image.Rect(0, 0, 40, 20)), 16)
	var got []geom.Rect
	add := func(part *ebiten.Image, from geom.Rect, to [4]geom.Vec2) {
		if size := part.Bounds().Size(); max(size.X, size.Y) > 16 || from.Intersect(geom.FromImageRect(part.Bounds())) != from {
			t.Errorf("%v is taken from a part at %v", from, part.Bounds())
		}
		got = append(got, from, geom.Bounds(to[:]...))
	}
	mirrored := Corners(geom.Rect{Min: geom.V(64, 0), Max: geom.V(0, 8)})
	EachPart(texture, geom.XYWH(8, 0, 32, 4), mirrored, add)
	EachPart(texture, geom.XYWH(8, 0, 32, 4), Corners(geom.XYWH(math.NaN(), 0, 1, 1)), add)
	want := []geom.Rect{
		geom.XYWH(8, 0, 8, 4), geom.XYWH(48, 0, 16, 8), geom.XYWH(16, 0, 16, 4), geom.XYWH(16, 0, 32, 8), geom.XYWH(32, 0, 8, 4), geom.XYWH(0, 0, 16, 8),
	}
	if !slices.Equal(got, want) || texture.Bounds() != image.Rect(0, 0, 40, 20) {
		t.Errorf("drew %v of %v", got, texture.Bounds())
	}
}
