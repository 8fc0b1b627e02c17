package view

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// A mesh gathers quads, and draws each run of one texture in one call.
type mesh struct {
	target, texture *ebiten.Image
	vertices        []ebiten.Vertex
	indices         []uint32
}

func (m *mesh) begin(target *ebiten.Image) { m.target, m.texture = target, nil }

// corners lists top left, top right, bottom left and bottom right.
func corners(r geom.Rect) [4]geom.Vec2 {
	return [4]geom.Vec2{r.Min, geom.V(r.Max.X, r.Min.Y), geom.V(r.Min.X, r.Max.Y), r.Max}
}

func (m *mesh) add(texture *ebiten.Image, from geom.Rect, to [4]geom.Vec2, c project.Color) {
	if texture != m.texture {
		m.flush()
		m.texture = texture
	}
	first := uint32(len(m.vertices))
	for k, p := range corners(from) {
		m.vertices = append(m.vertices, ebiten.Vertex{
			DstX: float32(to[k].X), DstY: float32(to[k].Y), SrcX: float32(p.X), SrcY: float32(p.Y),
			ColorR: float32(c[0]), ColorG: float32(c[1]), ColorB: float32(c[2]), ColorA: float32(c[3]),
		})
	}
	m.indices = append(m.indices, first, first+1, first+2, first+1, first+3, first+2)
}

func (m *mesh) flush() {
	if len(m.indices) > 0 {
		m.target.DrawTriangles32(m.vertices, m.indices, m.texture, nil)
	}
	m.vertices, m.indices = m.vertices[:0], m.indices[:0]
}

// textures keeps the images of one version of a project on the GPU.
type textures struct {
	content *project.Content
	loaded  map[textureKey]*ebiten.Image
	blank   *ebiten.Image
}

type textureKey struct {
	image       image.Image
	transparent color.NRGBA
}

// use lets go of the images that a new version no longer has.
func (t *textures) use(c *project.Content) {
	if t.content == c {
		return
	}
	t.content = c
	current := map[image.Image]bool{}
	for _, path := range c.Paths() {
		current[c.File(path).Image] = true
	}
	for key, texture := range t.loaded {
		if !current[key.image] {
			texture.Deallocate()
			delete(t.loaded, key)
		}
	}
}

// of gives nil for a file that is nil or has never been a good image.
func (t *textures) of(f *project.File, transparent color.NRGBA) *ebiten.Image {
	if f == nil || f.Image == nil {
		return nil
	}
	key := textureKey{f.Image, transparent}
	if t.loaded[key] == nil {
		if t.loaded == nil {
			t.loaded = map[textureKey]*ebiten.Image{}
		}
		t.loaded[key] = ebiten.NewImageFromImage(without(f.Image, transparent))
	}
	return t.loaded[key]
}

func without(picture image.Image, transparent color.NRGBA) image.Image {
	if transparent.A == 0 {
		return picture
	}
	keyed := image.NewNRGBA(picture.Bounds())
	draw.Draw(keyed, keyed.Rect, picture, keyed.Rect.Min, draw.Src)
	for p := keyed.Pix; len(p) > 0; p = p[4:] {
		if p[0] == transparent.R && p[1] == transparent.G && p[2] == transparent.B {
			p[3] = 0
		}
	}
	return keyed
}

func (t *textures) white() *ebiten.Image {
	if t.blank == nil {
		t.blank = ebiten.NewImage(3, 3)
		t.blank.Fill(color.White)
	}
	return t.blank
}

func whiteTexel() geom.Rect { return geom.XYWH(1, 1, 1, 1) }
