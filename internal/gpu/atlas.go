package gpu

import (
	"image"
	"image/draw"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/geom"
)

const (
	pageSide      = 2048 // which every device allows
	maxPackedSide = 1024
	gap           = 1 // of transparent pixels, so that sampling at a picture's edge cannot reach a neighbor
)

// An Atlas packs small pictures into shared pages, so that one draw call can mix them. The zero value is ready.
type Atlas struct {
	pages   []*ebiten.Image
	shelves []shelf // of the last page, from the top
}

// A shelf is a strip of a page that fills from the left.
type shelf struct{ top, height, used int }

// A region is a texture that lies on a page of an atlas.
type region struct {
	page   *ebiten.Image
	corner geom.Vec2
	bounds image.Rectangle
}

func (r *region) Bounds() image.Rectangle { return r.bounds }

// Deallocate does nothing: the room comes back at [Atlas.Clear].
func (r *region) Deallocate() {}

// Upload copies a picture to the GPU: onto a page, or as [Upload] does if it is large.
func (a *Atlas) Upload(picture image.Image) Texture {
	size := picture.Bounds().Size()
	if max(size.X, size.Y) > maxPackedSide {
		return Upload(picture, MaxSide())
	}
	pixels := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(pixels, pixels.Rect, picture, picture.Bounds().Min, draw.Src)
	at := a.reserve(size.Add(image.Pt(gap, gap)))
	page := a.pages[len(a.pages)-1]
	page.SubImage(pixels.Rect.Add(at)).(*ebiten.Image).WritePixels(pixels.Pix)
	return &region{page, geom.V(float64(at.X), float64(at.Y)), pixels.Rect}
}

// reserve finds room on the last page, after adding one if need be.
func (a *Atlas) reserve(size image.Point) image.Point {
	bottom := gap
	for i := range a.shelves {
		s := &a.shelves[i]
		if size.Y <= s.height && s.used+size.X <= pageSide {
			s.used += size.X
			return image.Pt(s.used-size.X, s.top)
		}
		bottom = s.top + s.height
	}
	if len(a.pages) == 0 || bottom+size.Y > pageSide {
		page := ebiten.NewImageWithOptions(image.Rect(0, 0, pageSide, pageSide), &ebiten.NewImageOptions{Unmanaged: true})
		a.pages, a.shelves, bottom = append(a.pages, page), nil, gap
	}
	a.shelves = append(a.shelves, shelf{top: bottom, height: size.Y, used: gap + size.X})
	return image.Pt(gap, bottom)
}

// Clear frees the pages. The textures that were on them must not be drawn again.
func (a *Atlas) Clear() {
	for _, page := range a.pages {
		page.Deallocate()
	}
	*a = Atlas{}
}
