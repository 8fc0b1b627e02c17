package view

import (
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

// A mesh is the quadSink of the GPU. It draws consecutive quads of one texture in one call.
type mesh struct {
	target, texture *ebiten.Image
	vertices        []ebiten.Vertex
	indices         []uint32
}

func (m *mesh) begin(target *ebiten.Image) { m.target, m.texture = target, nil }

func corners(r geom.Rect) [4]geom.Vec2 { return gpu.Corners(r) }

func (m *mesh) add(texture gpu.Texture, from geom.Rect, to [4]geom.Vec2, c component.Color) {
	gpu.EachPart(texture, from, to, func(part *ebiten.Image, from geom.Rect, to [4]geom.Vec2) { m.addPart(part, from, to, c) })
}

func (m *mesh) addPart(texture *ebiten.Image, from geom.Rect, to [4]geom.Vec2, c component.Color) {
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
