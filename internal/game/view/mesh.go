package view

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/game/component"
	"pinwheel/internal/geom"
	"pinwheel/internal/gpu"
)

// A quadSink receives everything that the renderer draws, from back to front. Tests record the quads.
type quadSink interface {
	// add draws a rectangle of a texture onto four corners of the target, tinted.
	add(texture gpu.Texture, from geom.Rect, to [4]geom.Vec2, tint component.Color)
	flush()
}

// maxQuadsInCall keeps the vertices small enough to be in the cache when Ebitengine copies them.
const maxQuadsInCall = 1 << 13

// A mesh is the quadSink of the GPU. It draws consecutive quads of one texture in one call.
type mesh struct {
	target   target
	texture  *ebiten.Image
	vertices []ebiten.Vertex
	indices  []uint32 // the same for every call, so they are kept
}

// A target is an *ebiten.Image. Tests count the calls instead.
type target interface {
	DrawTriangles32(vertices []ebiten.Vertex, indices []uint32, source *ebiten.Image, o *ebiten.DrawTrianglesOptions)
}

func (m *mesh) begin(t target) { m.target, m.texture = t, nil }

func corners(r geom.Rect) [4]geom.Vec2 { return gpu.Corners(r) }

func (m *mesh) add(texture gpu.Texture, from geom.Rect, to [4]geom.Vec2, c component.Color) {
	gpu.EachPart(texture, from, to, func(part *ebiten.Image, from geom.Rect, to [4]geom.Vec2) { m.addPart(part, from, to, c) })
}

func (m *mesh) addPart(texture *ebiten.Image, from geom.Rect, to [4]geom.Vec2, c component.Color) {
	if texture != m.texture || len(m.vertices) == 4*maxQuadsInCall {
		m.flush()
		m.texture = texture
	}
	first := len(m.vertices)
	m.vertices = slices.Grow(m.vertices, 4)[:first+4]
	red, green, blue, alpha := float32(c[0]), float32(c[1]), float32(c[2]), float32(c[3])
	sources := corners(from)
	for k := range sources {
		v := &m.vertices[first+k]
		v.DstX, v.DstY, v.SrcX, v.SrcY = float32(to[k].X), float32(to[k].Y), float32(sources[k].X), float32(sources[k].Y)
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = red, green, blue, alpha
	}
}

func (m *mesh) flush() {
	quads := len(m.vertices) / 4
	for len(m.indices) < 6*quads {
		first := uint32(len(m.indices) / 6 * 4)
		m.indices = append(m.indices, first, first+1, first+2, first+1, first+3, first+2)
	}
	if quads > 0 {
		m.target.DrawTriangles32(m.vertices, m.indices[:6*quads], m.texture, nil)
	}
	m.vertices = m.vertices[:0]
}
