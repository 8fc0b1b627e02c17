package view

import (
	"image"
	"image/color"
	"image/draw"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/gpu"
)

// textures keeps the images of one version of a project on the GPU. Each method
// returns nil for a file that is missing or has never been a valid image.
type textures struct {
	content *project.Content
	atlas   gpu.Atlas
	loaded  map[textureKey]gpu.Texture
	blank   gpu.Texture

	// These remember what names mean in content.
	assets   map[heap.Handle]gpu.Texture
	tilesets map[tilesetKey]gpu.Texture
}

type textureKey struct {
	image       *project.Picture
	transparent color.NRGBA // the color to leave out, unless its alpha is 0
	alone       bool        // it is not in the atlas
}

type tilesetKey struct {
	path        string
	transparent color.NRGBA
}

// use switches to a version of the project. If that lacks an image that is loaded, all are freed, since the atlas cannot free one.
func (t *textures) use(c *project.Content) {
	if t.content == c {
		return
	}
	current := map[*project.Picture]bool{}
	for _, path := range c.Paths() {
		current[c.File(path).Image] = true
	}
	for ref := range t.assets {
		if f := c.Asset(ref); f != nil { // A removed file stays in use.
			current[f.Image] = true
		}
	}
	t.content, t.assets, t.tilesets = c, map[heap.Handle]gpu.Texture{}, map[tilesetKey]gpu.Texture{}
	for key := range t.loaded {
		if !current[key.image] {
			t.freeAll()
			break
		}
	}
}

func (t *textures) freeAll() {
	for _, texture := range t.loaded {
		texture.Deallocate()
	}
	t.atlas.Clear()
	t.loaded, t.blank = nil, nil
}

// asset returns the texture of the image that a component names.
func (t *textures) asset(ref heap.Handle) gpu.Texture {
	texture, known := t.assets[ref]
	if !known {
		texture = t.load(t.content.Asset(ref), textureKey{})
		t.assets[ref] = texture
	}
	return texture
}

// tileset returns the texture of the image at a project path.
func (t *textures) tileset(path string, transparent color.NRGBA) gpu.Texture {
	texture, known := t.tilesets[tilesetKey{path, transparent}]
	if !known {
		texture = t.load(t.content.File(path), textureKey{transparent: transparent})
		t.tilesets[tilesetKey{path, transparent}] = texture
	}
	return texture
}

// alone returns a texture that shares its images with no other, as smooth scaling needs.
func (t *textures) alone(f *project.File) gpu.Texture { return t.load(f, textureKey{alone: true}) }

// load fills in the key's image from a file.
func (t *textures) load(f *project.File, key textureKey) gpu.Texture {
	if f == nil || f.Image == nil || f.Image.Pixels() == nil {
		return nil
	}
	key.image = f.Image
	if t.loaded == nil {
		t.loaded = map[textureKey]gpu.Texture{}
	}
	switch {
	case t.loaded[key] != nil:
	case key.alone:
		t.loaded[key] = gpu.Upload(f.Image.Pixels(), gpu.MaxSide())
	default:
		t.loaded[key] = t.atlas.Upload(applyColorKey(f.Image.Pixels(), key.transparent))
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

func (t *textures) white() gpu.Texture {
	if t.blank == nil {
		pixels := image.NewRGBA(image.Rect(0, 0, 3, 3))
		draw.Draw(pixels, pixels.Rect, image.White, image.Point{}, draw.Src)
		t.blank = t.atlas.Upload(pixels)
	}
	return t.blank
}

// whiteTexel is the middle of the white texture, where sampling cannot reach an edge.
func whiteTexel() geom.Rect { return geom.XYWH(1, 1, 1, 1) }
