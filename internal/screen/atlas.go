package screen

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/draw"
	"pinwheel/internal/typeset"
)

const (
	atlasSide = 2048
	solidSide = 4   // the white square in the corner, which untextured shapes sample
	maxMask   = 192 // larger glyphs and icons are stretched from this size
)

// maskKey is a glyph or an icon at one size.
type maskKey struct {
	size  float32
	r     rune
	font  typeset.Font
	icon  draw.Icon
	shift uint8 // in quarters of a pixel
}

// slot is where a mask is in the atlas, and where it goes from its origin.
type slot struct {
	at     image.Point
	bounds image.Rectangle
}

// atlas packs masks in rows. When it is full it starts again, which is what bounds it.
type atlas struct {
	image     *ebiten.Image
	slots     map[maskKey]slot
	next      image.Point
	rowHeight int
}

func newAtlas() *atlas {
	a := &atlas{
		image: ebiten.NewImageWithOptions(image.Rect(0, 0, atlasSide, atlasSide), &ebiten.NewImageOptions{Unmanaged: true}),
		slots: map[maskKey]slot{},
	}
	solid := image.NewAlpha(image.Rect(0, 0, solidSide, solidSide))
	for i := range solid.Pix {
		solid.Pix[i] = 0xff
	}
	a.write(image.Point{}, solid)
	a.reset()
	return a
}

func (a *atlas) reset() {
	clear(a.slots)
	a.next, a.rowHeight = image.Pt(solidSide, 0), solidSide
}

// add reports false if there is no room.
func (a *atlas) add(key maskKey, mask *image.Alpha) bool {
	size := mask.Rect.Size()
	if a.next.X+size.X > atlasSide {
		a.next, a.rowHeight = image.Pt(0, a.next.Y+a.rowHeight), 0
	}
	if a.next.Y+size.Y > atlasSide {
		return false
	}
	if !mask.Rect.Empty() {
		a.write(a.next, mask)
	}
	a.slots[key] = slot{a.next, mask.Rect}
	a.next.X += size.X
	a.rowHeight = max(a.rowHeight, size.Y)
	return true
}

func (a *atlas) write(at image.Point, mask *image.Alpha) {
	rgba := make([]byte, 0, 4*len(mask.Pix))
	for _, v := range mask.Pix {
		rgba = append(rgba, v, v, v, v)
	}
	a.image.SubImage(image.Rectangle{Min: at, Max: at.Add(mask.Rect.Size())}).(*ebiten.Image).WritePixels(rgba)
}
