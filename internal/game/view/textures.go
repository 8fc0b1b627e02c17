package view

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/gpu"
)

// textures keeps the images of one version of a project on the GPU.
type textures struct {
	content *project.Content
	loaded  map[textureKey]gpu.Texture
	blank   *ebiten.Image
}

type textureKey struct {
	image       *project.Picture
	transparent color.NRGBA
}

// use switches to a version of the project, and frees the images that it does not have.
func (t *textures) use(c *project.Content) {
	if t.content == c {
		return
	}
	t.content = c
	current := map[*project.Picture]bool{}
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

// of returns a file's texture, in which one color is transparent unless that color's alpha is 0.
// It returns nil if the file is nil or has never been a valid image.
func (t *textures) of(f *project.File, transparent color.NRGBA) gpu.Texture {
	if f == nil || f.Image == nil || f.Image.Pixels() == nil {
		return nil
	}
	key := textureKey{f.Image, transparent}
	if t.loaded[key] == nil {
		if t.loaded == nil {
			t.loaded = map[textureKey]gpu.Texture{}
		}
		t.loaded[key] = gpu.Upload(applyColorKey(f.Image.Pixels(), transparent), gpu.MaxSide())
	}
	return t.loaded[key]
}

func applyColorKey(picture image.Image, transparent color.NRGBA) image.Image {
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

// whiteTexel is the middle of the white texture, where sampling cannot reach an edge.
func whiteTexel() geom.Rect { return geom.XYWH(1, 1, 1, 1) }
