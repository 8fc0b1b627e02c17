// Package glyphs keeps rasterized glyphs and icons on the GPU, and turns a line of text into
// textured quads. The editor's painter and the game's renderer both draw text through it.
package glyphs

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/sysfont"
	"pinwheel/internal/typeset"
)

const (
	atlasSide = 2048
	// SolidSide is the side of the white square in the atlas's top left corner, for untextured shapes to sample.
	SolidSide = 4
	// A mask with a longer side gets a texture of its own, so that a few large glyphs cannot fill the atlas.
	maxPackedSide = 256
	// maxLargePixels bounds the total area of those textures.
	maxLargePixels = 32 << 20
)

// A Quad is a part of a texture, and where it goes. The texture is white, and is to be tinted.
type Quad struct {
	Texture        *ebiten.Image
	Source, Target geom.Rect
}

// key identifies a glyph or an icon at one size.
type key struct {
	font        *typeset.Outline
	r           rune
	size, shift float32
	icon        draw.Icon
}

// An Atlas packs masks into rows of one texture. When it is full it starts again empty, which bounds its memory.
type Atlas struct {
	flush    func()
	coverage [256]uint8 // a glyph's opacity, by how much of a pixel it covers
	system   sysfont.Fonts

	texture     *ebiten.Image
	quads       map[key]Quad // each with its Target relative to the mask's origin
	next        image.Point
	rowHeight   int
	largePixels int
}

// NewAtlas makes an atlas. A gamma below 1 thickens glyphs, and 1 leaves them as rasterized.
// The atlas calls flush before it starts again, for the caller to draw the quads that it still holds.
func NewAtlas(gamma float64, flush func()) *Atlas {
	a := &Atlas{
		flush:   flush,
		texture: ebiten.NewImageWithOptions(image.Rect(0, 0, atlasSide, atlasSide), &ebiten.NewImageOptions{Unmanaged: true}),
		quads:   map[key]Quad{},
	}
	for i := range a.coverage {
		a.coverage[i] = uint8(255*math.Pow(float64(i)/255, gamma) + 0.5)
	}
	solid := image.NewAlpha(image.Rect(0, 0, SolidSide, SolidSide))
	for i := range solid.Pix {
		solid.Pix[i] = 0xff
	}
	write(a.texture, image.Point{}, solid)
	a.reset()
	return a
}

// Texture is the one that holds the white square, and all but the largest masks.
func (a *Atlas) Texture() *ebiten.Image { return a.texture }

// A Line is one line of text to draw. All its lengths are in pixels of the target.
type Line struct {
	Text     string
	Font     *typeset.Outline
	Size     float64   // for placing the glyphs
	MaskSize float64   // for rasterizing them; rounding it lets nearby sizes share masks
	Origin   geom.Vec2 // where the baseline starts; Y is a whole number

	Subpixels  int     // a glyph's X is rounded down to one of this many places within a pixel
	MinX, MaxX float64 // glyphs that are well outside are left out
}

// Text calls add with the quad of each visible glyph of a line.
func (a *Atlas) Text(line Line, add func(Quad)) {
	steps := float64(line.Subpixels)
	for r, offset := range line.Font.Glyphs(line.Text, line.Size) {
		x := line.Origin.X + offset
		if x-line.Size >= line.MaxX {
			return
		}
		if r <= ' ' || x+2*line.Size <= line.MinX {
			continue
		}
		pixel := math.Floor(x)
		k := key{font: line.Font, r: r, size: float32(line.MaskSize), shift: float32(math.Floor((x-pixel)*steps) / steps)}
		add(a.quad(k, geom.V(pixel, line.Origin.Y)))
	}
}

// Icon returns the quad of an icon with a side of some pixels.
func (a *Atlas) Icon(icon draw.Icon, topLeft geom.Vec2, side int) Quad {
	return a.quad(key{icon: icon, size: float32(side)}, topLeft)
}

func (a *Atlas) quad(k key, origin geom.Vec2) Quad {
	q, ok := a.quads[k]
	if !ok {
		q = a.store(a.rasterize(k))
		a.quads[k] = q
	}
	q.Target = q.Target.Move(origin)
	return q
}

func (a *Atlas) rasterize(k key) *image.Alpha {
	if k.font == nil {
		return k.icon.Mask(int(k.size))
	}
	mask := a.glyphMask(k)
	for i, covered := range mask.Pix {
		mask.Pix[i] = a.coverage[covered]
	}
	return mask
}

func (a *Atlas) glyphMask(k key) *image.Alpha {
	size, shift := float64(k.size), float64(k.shift)
	if typeset.IsCJK(k.r) && !k.font.Has(k.r) {
		if mask := a.system.Mask(k.r, size, shift); mask != nil {
			return mask
		}
	}
	return k.font.Mask(k.r, size, shift)
}

// store puts a mask on the GPU.
func (a *Atlas) store(mask *image.Alpha) Quad {
	size := mask.Rect.Size()
	texture, at := a.texture, image.Point{}
	switch {
	case mask.Rect.Empty():
		return Quad{Texture: texture}
	case max(size.X, size.Y) > maxPackedSide:
		texture = a.allocateLarge(size)
	default:
		at = a.allocatePacked(size)
	}
	write(texture, at, mask)
	return Quad{Texture: texture, Source: geom.FromImageRect(image.Rectangle{Max: size}.Add(at)), Target: geom.FromImageRect(mask.Rect)}
}

func (a *Atlas) allocateLarge(size image.Point) *ebiten.Image {
	if a.largePixels+size.X*size.Y > maxLargePixels {
		a.flush()
		a.reset()
	}
	a.largePixels += size.X * size.Y
	return ebiten.NewImage(size.X, size.Y)
}

func (a *Atlas) allocatePacked(size image.Point) image.Point {
	if a.next.X+size.X > atlasSide {
		a.next, a.rowHeight = image.Pt(0, a.next.Y+a.rowHeight), 0
	}
	if a.next.Y+size.Y > atlasSide {
		a.flush()
		a.reset()
	}
	at := a.next
	a.next.X += size.X
	a.rowHeight = max(a.rowHeight, size.Y)
	return at
}

func (a *Atlas) reset() {
	for _, q := range a.quads {
		if q.Texture != a.texture {
			q.Texture.Deallocate()
		}
	}
	clear(a.quads)
	a.next, a.rowHeight, a.largePixels = image.Pt(SolidSide, 0), SolidSide, 0
}

func write(texture *ebiten.Image, at image.Point, mask *image.Alpha) {
	rgba := make([]byte, 0, 4*len(mask.Pix))
	for _, v := range mask.Pix {
		rgba = append(rgba, v, v, v, v)
	}
	texture.SubImage(image.Rectangle{Min: at, Max: at.Add(mask.Rect.Size())}).(*ebiten.Image).WritePixels(rgba)
}
