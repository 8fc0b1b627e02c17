// Package view is the game's link to Ebitengine: it draws a world, plays its
// sounds and reads the player's devices. It changes nothing that is simulated.
package view

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/tiled"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

// A Renderer draws worlds. The zero value is ready.
type Renderer struct {
	textures textures
	letters  letters
	mesh     mesh
	items    []item
	quads    []tiled.Quad
	canvas   *ebiten.Image

	// For the frame being drawn.
	world  *world.World
	shown  geom.Rect // of the world
	camera geom.Rect
	scale  float64 // pixels of the target to one of the world
}

type itemKind uint8

const (
	tilesItem itemKind = iota
	spriteItem
	textItem
)

// An item is one thing to draw. Within a layer, older entities are below.
type item struct {
	layer  float64
	entity vm.Entity
	kind   itemKind
	sprite *project.Sprite
	text   *project.Text
	tiles  *project.Tilemap
}

// Render draws a part of the world, usually w.View(), about some pixels wide.
// The picture is a whole multiple of the world's pixels if that is to be
// small, so draw it with a linear filter. It is good until the next call.
func (r *Renderer) Render(w *world.World, shown geom.Rect, width float64) *ebiten.Image {
	r.world, r.camera, r.shown, r.scale = w, w.View(), shown, width/shown.W()
	if r.scale > 1 && r.scale < 4 {
		r.scale = math.Ceil(r.scale - 0.01)
	}
	if shown == r.camera {
		r.shown = shown.Move(w.Shaken())
		r.camera = r.shown
	}
	side := func(length float64) int { return int(max(1, min(math.Round(length*r.scale), project.MaxImageSide))) }
	if x, y := side(shown.W()), side(shown.H()); r.canvas == nil || r.canvas.Bounds().Dx() != x || r.canvas.Bounds().Dy() != y {
		if r.canvas != nil {
			r.canvas.Deallocate()
		}
		r.canvas = ebiten.NewImage(x, y)
	}
	r.textures.use(w.Content())
	r.canvas.Fill(nrgba(w.Settings().Background))
	r.mesh.begin(r.canvas)
	r.drawItems()
	r.mesh.flush()
	return r.canvas
}

// Image is a project's image file on the GPU, or nil.
func (r *Renderer) Image(c *project.Content, ref string) *ebiten.Image {
	return r.textures.of(c.AssetAt(ref), color.NRGBA{})
}

// Textures counts the images that are on the GPU.
func (r *Renderer) Textures() int { return len(r.textures.loaded) }

// Particles are drawn at this layer: over most sprites, and under text.
const particleLayer = 50

func (r *Renderer) drawItems() {
	w := r.world
	r.items = r.items[:0]
	for e, t := range w.Tilemaps() {
		r.items = append(r.items, item{layer: t.Layer, entity: e, kind: tilesItem, tiles: t})
	}
	for e, s := range w.Sprites() {
		if s.Color[3] > 0 && (s.RepeatX || r.onScreen(e, s)) {
			r.items = append(r.items, item{layer: s.Layer, entity: e, kind: spriteItem, sprite: s})
		}
	}
	for e, t := range w.Texts() {
		if t.Color[3] > 0 && t.Text != 0 {
			r.items = append(r.items, item{layer: t.Layer, entity: e, kind: textItem, text: t})
		}
	}
	slices.SortFunc(r.items, func(a, b item) int {
		return cmp.Or(cmp.Compare(a.layer, b.layer), cmp.Compare(a.entity, b.entity), cmp.Compare(a.kind, b.kind))
	})
	above, _ := slices.BinarySearchFunc(r.items, particleLayer, func(it item, layer float64) int { return cmp.Compare(it.layer, layer) })
	r.drawEach(r.items[:above])
	for p := range w.Particles {
		r.fill(p.Box, p.Color)
	}
	r.drawEach(r.items[above:])
	r.drawMarkers()
}

func (r *Renderer) drawEach(items []item) {
	for _, it := range items {
		switch it.kind {
		case tilesItem:
			r.drawTiles(it.entity, it.tiles)
		case spriteItem:
			r.drawSprite(it.entity, it.sprite)
		case textItem:
			r.drawText(it.entity, it.text)
		}
	}
}

// snap is where a point of the world lands on the target, on a whole pixel.
// Rounding the point and the camera apart keeps still things from shimmering.
func (r *Renderer) snap(p geom.Vec2) geom.Vec2 {
	round := func(v geom.Vec2) geom.Vec2 { return geom.V(math.Floor(v.X*r.scale+0.5), math.Floor(v.Y*r.scale+0.5)) }
	return round(p).Sub(round(r.shown.Min))
}

func (r *Renderer) fill(box geom.Rect, c project.Color) {
	r.mesh.add(r.textures.white(), whiteTexel(), corners(geom.Rect{Min: r.snap(box.Min), Max: r.snap(box.Max)}), c)
}

func nrgba(c project.Color) color.NRGBA {
	return color.NRGBA{uint8(c[0] * 255), uint8(c[1] * 255), uint8(c[2] * 255), uint8(c[3] * 255)}
}

// drawMarkers flags the entities whose behavior has never compiled.
func (r *Renderer) drawMarkers() {
	w := r.world
	if !w.Content().Problems.HasErrors() {
		return
	}
	for _, e := range w.Entities() {
		if !w.Spec(e).Broken() {
			continue
		}
		at := w.Locate(e).Sub(geom.V(0, w.Extent(e).H()/2+8))
		r.fill(geom.Around(at, geom.V(6, 6)), project.White())
		r.fill(geom.Around(at, geom.V(5, 5)), project.Color{0.9, 0.2, 0.25, 1})
		r.fill(geom.XYWH(at.X-1, at.Y-4, 2, 5), project.White())
		r.fill(geom.XYWH(at.X-1, at.Y+2, 2, 2), project.White())
	}
}
