package screen

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/glyphs"
)

// mesh turns shapes, in pixels, into triangles. A smooth edge is a band a pixel wide that fades out.
type mesh struct {
	vertices []ebiten.Vertex
	indices  []uint32
	color    [4]float32 // premultiplied
}

// A band is an outline that lies out pixels outside a shape, with the shape's opacity there.
type band struct{ out, alpha float64 }

func (m *mesh) setColor(c draw.Color) {
	a := float32(c&0xff) / 255
	m.color = [4]float32{float32(c>>24) / 255 * a, float32(c>>16&0xff) / 255 * a, float32(c>>8&0xff) / 255 * a, a}
}

func (m *mesh) next() uint32 { return uint32(len(m.vertices)) }

func (m *mesh) textured(p, src geom.Vec2, alpha float64) {
	a := float32(alpha)
	m.vertices = append(m.vertices, ebiten.Vertex{
		DstX: float32(p.X), DstY: float32(p.Y), SrcX: float32(src.X), SrcY: float32(src.Y),
		ColorR: m.color[0] * a, ColorG: m.color[1] * a, ColorB: m.color[2] * a, ColorA: m.color[3] * a,
	})
}

func (m *mesh) vertex(p geom.Vec2, alpha float64) {
	m.textured(p, geom.V(glyphs.SolidSide/2, glyphs.SolidSide/2), alpha)
}

// join fills the quadrilateral between the edges ab and cd.
func (m *mesh) join(a, b, c, d uint32) { m.indices = append(m.indices, a, b, c, b, d, c) }

func (m *mesh) fan(first, count uint32) {
	for i := first + 2; i < first+count; i++ {
		m.indices = append(m.indices, first, i-1, i)
	}
}

// ring fills between the last two closed outlines, of count vertices each.
func (m *mesh) ring(count uint32) {
	inner, outer := m.next()-2*count, m.next()-count
	for i := range count {
		j := (i + 1) % count
		m.join(inner+i, inner+j, outer+i, outer+j)
	}
}

func (m *mesh) quad(dst, src geom.Rect) {
	first := m.next()
	m.textured(dst.Min, src.Min, 1)
	m.textured(geom.V(dst.Max.X, dst.Min.Y), geom.V(src.Max.X, src.Min.Y), 1)
	m.textured(geom.V(dst.Min.X, dst.Max.Y), geom.V(src.Min.X, src.Max.Y), 1)
	m.textured(dst.Max, src.Max, 1)
	m.join(first, first+1, first+2, first+3)
}

func (m *mesh) fill(r geom.Rect, radius float64) {
	switch {
	case r.Empty():
	case radius < 0.75:
		m.quad(r, geom.XYWH(1, 1, glyphs.SolidSide-2, glyphs.SolidSide-2))
	default:
		m.rounded(r, radius, true, band{-0.5, 1}, band{0.5, 0})
	}
}

func (m *mesh) stroke(r geom.Rect, radius, width float64) {
	if width < 1.25 {
		m.rounded(r, radius, false, band{-1.5, 0}, band{-0.5, min(1, width+0.25)}, band{0.5, 0})
		return
	}
	m.rounded(r, radius, false, band{-width - 0.5, 0}, band{-width + 0.5, 1}, band{-0.5, 1}, band{0.5, 0})
}

func (m *mesh) shadow(r geom.Rect, radius, blur float64) {
	m.rounded(r, max(radius, blur), true, band{-blur, 1}, band{-blur / 2, 0.86}, band{blur / 2, 0.14}, band{blur, 0})
}

// rounded shades between outlines of a rounded rectangle, and within the first if it is solid.
func (m *mesh) rounded(r geom.Rect, radius float64, solid bool, bands ...band) {
	if r.Empty() {
		return
	}
	half := min(r.W(), r.H()) / 2
	radius = min(radius, half)
	steps := min(16, 1+int(math.Sqrt(radius*1.6)))
	count := uint32(4 * (steps + 1))
	var arc [17]geom.Vec2
	for i := range steps + 1 {
		arc[i].Y, arc[i].X = math.Sincos(float64(i) / float64(steps) * math.Pi / 2)
	}
	for n, b := range bands {
		out := max(b.out, -half)
		reach := max(0, radius+out)
		core := r.Grow(out - reach)
		for corner, center := range [...]geom.Vec2{core.Max, geom.V(core.Min.X, core.Max.Y), core.Min, geom.V(core.Max.X, core.Min.Y)} {
			for _, d := range arc[:steps+1] {
				for range corner {
					d = geom.V(-d.Y, d.X)
				}
				m.vertex(center.Add(d.Scale(reach)), b.alpha)
			}
		}
		if n > 0 {
			m.ring(count)
		} else if solid {
			m.fan(m.next()-count, count)
		}
	}
}

// miter is the offset from b that is one unit to the side of both ab and bc, limited at sharp turns.
func miter(a, b, c geom.Vec2) geom.Vec2 {
	in, out := b.Sub(a).Unit(), c.Sub(b).Unit()
	along := in.Add(out).Unit()
	return geom.V(along.Y, -along.X).Scale(1 / max(0.5, along.Dot(in), along.Dot(out)))
}

func (m *mesh) polygon(points []geom.Vec2, scale float64) {
	n := len(points)
	ab, ac := points[1].Sub(points[0]), points[2].Sub(points[0])
	outward := math.Copysign(1, ab.X*ac.Y-ab.Y*ac.X)
	for _, b := range [...]band{{-0.5, 1}, {0.5, 0}} {
		for i, p := range points {
			m.vertex(p.Scale(scale).Add(miter(points[(i+n-1)%n], p, points[(i+1)%n]).Scale(b.out*outward)), b.alpha)
		}
	}
	m.fan(m.next()-2*uint32(n), uint32(n))
	m.ring(uint32(n))
}

func (m *mesh) line(points []geom.Vec2, scale, width float64) {
	half, alpha := max(width, 1)/2, min(1, width+0.25)
	bands := [...]band{{-half - 0.5, 0}, {-half + 0.5, alpha}, {half - 0.5, alpha}, {half + 0.5, 0}}
	for i, p := range points {
		side := miter(points[max(i-1, 0)], p, points[min(i+1, len(points)-1)])
		for _, b := range bands {
			m.vertex(p.Scale(scale).Add(side.Scale(b.out)), b.alpha)
		}
		for v := m.next() - 4; i > 0 && v < m.next()-1; v++ {
			m.join(v-4, v-3, v, v+1)
		}
	}
}
