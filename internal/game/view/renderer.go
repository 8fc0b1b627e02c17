// Package view is the game's link to Ebitengine: it draws a world, plays its
// sounds and reads the player's devices. It changes nothing that is simulated.
package view

import (
	"image"
	"image/color"
	"math"
	"slices"
	"sort"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/tiled"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/glyphs"
	"pinwheel/internal/gpu"
	"pinwheel/internal/typeset"
)

// A Renderer draws worlds. The zero value is ready.
type Renderer struct {
	textures textures
	atlas    *glyphs.Atlas // nil until an outline font is used
	fonts    typeset.Fonts // for the characters that a sheet lacks
	mesh     mesh
	items    []item
	sorter   sorter
	tiles    []tiled.Quad
	canvas   *ebiten.Image

	anyBroken   bool             // whether some entity's behavior has never compiled
	anyBrokenIn *project.Content // the version that anyBroken describes

	// For the frame being drawn.
	quads  quadSink
	world  *world.World
	shown  geom.Rect // the part of the world that is drawn
	camera geom.Rect // the game's own view, which places parallax layers and what is fixed to the screen
	scale  float64   // pixels of the target to one of the world
	origin geom.Vec2 // the top left corner of shown, in whole pixels
}

type itemKind uint8

const (
	tilesItem itemKind = iota
	widgetItem
	spriteItem
	textItem
)

// An item is one thing to draw.
type item struct {
	depth  world.DepthKey
	layer  float64
	entity interp.Entity
	kind   itemKind
	sprite *world.Sprite
}

// Render draws a part of the world, usually w.View(), into an image about width pixels wide.
// Magnifications between 1 and 4 are rounded up to a whole number, to keep pixel art even, so the
// caller should scale the image down smoothly. The image is valid until the next call.
func (r *Renderer) Render(w *world.World, shown geom.Rect, width float64) *ebiten.Image {
	size := r.begin(w, shown, width)
	if r.canvas == nil || r.canvas.Bounds().Size() != size {
		if r.canvas != nil {
			r.canvas.Deallocate()
		}
		r.canvas = ebiten.NewImage(size.X, size.Y)
	}
	r.canvas.Fill(nrgba(w.SceneSettings().Background))
	r.mesh.begin(r.canvas)
	r.draw(&r.mesh)
	return r.canvas
}

// begin sets up the mapping from the world to the target, and returns the target's size.
func (r *Renderer) begin(w *world.World, shown geom.Rect, width float64) image.Point {
	r.world, r.camera, r.shown, r.scale = w, w.View(), shown, width/shown.W()
	if r.scale > 1 && r.scale < 4 {
		r.scale = math.Ceil(r.scale - 0.01)
	}
	longest := float64(min(gpu.MaxSide(), project.MaxImageSide))
	r.scale = min(r.scale, longest/shown.W(), longest/shown.H())
	// Only the game's own camera shakes.
	if shown == r.camera {
		r.shown = shown.Move(w.ShakeOffset())
		r.camera = r.shown
	}
	r.origin = r.toPixel(r.shown.Min)
	r.textures.use(w.Content())
	if !r.drawable() {
		return image.Pt(1, 1)
	}
	side := func(length float64) int { return int(max(1, math.Round(length*r.scale))) }
	return image.Pt(side(shown.W()), side(shown.H()))
}

// drawable is false for a view so far out that a float64 cannot tell its pixels apart, or with no
// finite size. Only the background is drawn then.
func (r *Renderer) drawable() bool {
	const farthest = 1 << 50
	reach := max(r.shown.Min.Len(), r.shown.Max.Len())
	return r.scale > 0 && r.shown.W() > 0 && r.shown.H() > 0 && reach*max(1, r.scale) < farthest
}

// Image is a project's image file on the GPU, or nil.
func (r *Renderer) Image(c *project.Content, ref string) gpu.Texture {
	return r.textures.alone(c.AssetAt(ref))
}

// Textures counts the images that are on the GPU.
func (r *Renderer) Textures() int { return len(r.textures.loaded) }

// Particles are drawn at this layer: over most sprites, and under text.
const particleLayer = 50

func (r *Renderer) draw(sink quadSink) {
	if !r.drawable() {
		return
	}
	w := r.world
	r.quads = sink
	r.collectItems()
	order := r.sorter.sort(r.items)
	above := sort.Search(len(order), func(i int) bool { return r.items[order[i].item].layer >= particleLayer })
	r.drawEach(order[:above])
	for p := range w.Particles {
		r.fill(p.Box, p.Color)
	}
	r.drawEach(order[above:])
	if fade := w.Fade(); fade[3] > 0 {
		r.fill(r.camera.Grow(1).Intersect(r.shown.Grow(1)), fade)
	}
	r.drawErrorMarkers()
	sink.flush()
}

// collectItems lists what may be in view. An entity's things are listed, and so drawn, in the order of their kinds.
func (r *Renderer) collectItems() {
	w := r.world
	r.items = r.items[:0]
	for e, t := range world.All[world.Tilemap](w) {
		r.addItem(tilesItem, e, t.Layer, nil)
	}
	for e := range world.All[world.Widget](w) {
		if s := r.surfaceOf(e); s.box.Grow(s.pixel).Overlaps(r.shown) {
			r.addItem(widgetItem, e, 0, nil)
		}
	}
	for e, s := range w.SpritesShowing(r.shown, r.camera) {
		if s.Color[3] > 0 {
			r.addItem(spriteItem, e, s.Layer, s)
		}
	}
	for e, t := range world.All[world.Text](w) {
		if t.Color[3] > 0 && t.Text != 0 && t.MayShow(w, e, r.shown, r.camera) {
			r.addItem(textItem, e, t.Layer, nil)
		}
	}
}

func (r *Renderer) addItem(kind itemKind, e interp.Entity, layer float64, s *world.Sprite) {
	if !r.world.Hidden(e) {
		depth := r.world.Depth(e, layer)
		r.items = append(r.items, item{depth: depth.Key(), layer: depth.Layer, entity: e, kind: kind, sprite: s})
	}
}

func (r *Renderer) drawEach(order []sortEntry) {
	for _, entry := range order {
		switch it := &r.items[entry.item]; it.kind {
		case tilesItem:
			r.drawTiles(it.entity)
		case widgetItem:
			r.drawWidget(it.entity)
		case spriteItem:
			r.drawSprite(it.entity, it.sprite)
		case textItem:
			r.drawText(it.entity, world.Get[world.Text](r.world, it.entity))
		}
	}
}

// snap is where a point of the world lands on the target, on a whole pixel.
// The point and the camera are rounded separately, so that things at rest do not jitter against each other.
func (r *Renderer) snap(p geom.Vec2) geom.Vec2 {
	return r.toPixel(p).Sub(r.origin)
}

func (r *Renderer) toPixel(p geom.Vec2) geom.Vec2 {
	return geom.V(math.Floor(p.X*r.scale+0.5), math.Floor(p.Y*r.scale+0.5))
}

func (r *Renderer) fill(box geom.Rect, c component.Color) {
	r.quads.add(r.textures.white(), whiteTexel(), corners(geom.Rect{Min: r.snap(box.Min), Max: r.snap(box.Max)}), c)
}

func nrgba(c component.Color) color.NRGBA {
	return color.NRGBA{uint8(c[0] * 255), uint8(c[1] * 255), uint8(c[2] * 255), uint8(c[3] * 255)}
}

// drawErrorMarkers puts an exclamation mark over each entity whose behavior has never compiled.
func (r *Renderer) drawErrorMarkers() {
	w := r.world
	if c := w.Content(); c != r.anyBrokenIn {
		r.anyBrokenIn, r.anyBroken = c, c.Problems.HasErrors() && slices.ContainsFunc(c.Specs, (*project.Spec).Broken)
	}
	if !r.anyBroken {
		return
	}
	for _, e := range w.Entities() {
		if !w.Spec(e).Broken() {
			continue
		}
		at := w.Locate(e).Sub(geom.V(0, w.Bounds(e).H()/2+8))
		r.fill(geom.Around(at, geom.V(6, 6)), component.White())
		r.fill(geom.Around(at, geom.V(5, 5)), component.Color{0.9, 0.2, 0.25, 1})
		r.fill(geom.XYWH(at.X-1, at.Y-4, 2, 5), component.White())
		r.fill(geom.XYWH(at.X-1, at.Y+2, 2, 2), component.White())
	}
}
