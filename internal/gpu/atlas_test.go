package gpu

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/geom"
)

func TestPackedPicturesStayOnTheirPagesAndApart(t *testing.T) {
	var a Atlas
	defer a.Clear()
	random, onPage := rand.New(rand.NewPCG(1, 1)), map[*ebiten.Image][]geom.Rect{}
	for range 60 {
		picture := image.NewRGBA(image.Rect(0, 0, 1+random.IntN(600), 1+random.IntN(600)))
		texture, whole := a.Upload(picture), geom.FromImageRect(picture.Rect)
		EachPart(texture, whole, Corners(whole), func(page *ebiten.Image, from geom.Rect, _ [4]geom.Vec2) {
			padded := from.Grow(gap)
			if texture.Bounds() != picture.Rect || from.Size() != whole.Size() || padded.Intersect(geom.FromImageRect(page.Bounds())) != padded {
				t.Fatalf("%v is at %v", picture.Rect, from)
			}
			for _, other := range onPage[page] {
				if other.Overlaps(padded) {
					t.Fatalf("%v touches %v", from, other)
				}
			}
			onPage[page] = append(onPage[page], from)
		})
	}
	if len(onPage) < 2 || len(onPage) > 4 {
		t.Errorf("they take %d pages", len(onPage))
	}
}
