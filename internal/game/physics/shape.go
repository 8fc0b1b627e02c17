// Package physics sweeps bodies against solids, casts rays, answers spatial
// queries and finds paths. It keeps no simulated state: its indexes are
// rebuilt from the world's.
package physics

import (
	"math"

	"pinwheel/internal/fmath"
	"pinwheel/internal/game/polygon"
	"pinwheel/internal/geom"
)

// Skin is the distance within which two shapes touch. It absorbs rounding, so
// that a body slides over the seam between two flush solids.
const Skin = 1e-6

// A Shape is a box, a circle or a convex polygon. Only a circle has a Radius, and it has no Half.
type Shape struct {
	Center, Half geom.Vec2 // of a box, or of a polygon's bounding box
	Radius       float64
	Polygon      *polygon.Convex
}

// Box returns the shape of a rectangle.
func Box(r geom.Rect) Shape { return Shape{Center: r.Center(), Half: r.Size().Scale(0.5)} }

// Extent returns half the size of the shape's bounding box.
func (s Shape) Extent() geom.Vec2 { return geom.V(s.Half.X+s.Radius, s.Half.Y+s.Radius) }

// Bounds returns the shape's bounding box.
func (s Shape) Bounds() geom.Rect { return geom.Around(s.Center, s.Extent()) }

// Farthest returns the point of the shape that lies farthest along a unit vector, or the middle of an edge that does.
func (s Shape) Farthest(dir geom.Vec2) geom.Vec2 {
	var buffer [4]polygon.Edge
	var best geom.Vec2
	for _, e := range s.edges(&buffer) {
		if e.Normal.Dot(dir) > 1-Skin {
			best = e.From.Add(e.Along().Scale(e.Length / 2))
			break
		}
		if e.From.Dot(dir) > best.Dot(dir) {
			best = e.From
		}
	}
	return s.Center.Add(best).Add(dir.Scale(s.Radius))
}

// Moved returns the shape at another place.
func (s Shape) Moved(d geom.Vec2) Shape {
	s.Center = s.Center.Add(d)
	return s
}

// Overlaps reports whether two shapes overlap by more than Skin.
func (s *Shape) Overlaps(o *Shape) bool {
	dx := math.Abs(s.Center.X-o.Center.X) - s.Half.X - o.Half.X
	dy := math.Abs(s.Center.Y-o.Center.Y) - s.Half.Y - o.Half.Y
	radius := s.Radius + o.Radius - Skin
	switch {
	case !(dx < radius && dy < radius):
		return false
	case s.Polygon != nil || o.Polygon != nil:
		_, separation := s.separation(o)
		return separation < -Skin
	case dx > 0 && dy > 0:
		return geom.V(dx, dy).Squared() < radius*radius
	}
	return true
}

// A Side is one of the four directions, as a bit of a set.
type Side uint8

const (
	Right Side = 1 << iota
	Below
	Left
	Above
)

// Sides lists the four sides, Below first.
func Sides() [4]Side { return [...]Side{Below, Above, Right, Left} }

// Dir is the unit vector toward a side.
func (s Side) Dir() geom.Vec2 {
	switch s {
	case Right:
		return geom.V(1, 0)
	case Below:
		return geom.V(0, 1)
	case Left:
		return geom.V(-1, 0)
	}
	return geom.V(0, -1)
}

// Opposite is the side across from s.
func (s Side) Opposite() Side { return (s<<2 | s>>2) & 15 }

// splitAxes splits a movement into its two sides and distances, x first.
func splitAxes(d geom.Vec2) (sides [2]Side, distances [2]float64) {
	sides = [2]Side{Right, Below}
	if d.X < 0 {
		sides[0] = Left
	}
	if d.Y < 0 {
		sides[1] = Above
	}
	return sides, [2]float64{math.Abs(d.X), math.Abs(d.Y)}
}

// gap returns how far s can move toward a side before it meets o. That is
// negative if they overlap, and infinite if s would never meet o.
func (s *Shape) gap(o *Shape, toward Side) float64 {
	if s.Polygon != nil || o.Polygon != nil {
		gap, _ := s.cast(o, toward.Dir())
		return gap
	}
	d, half := o.Center.Sub(s.Center), s.Half.Add(o.Half)
	// Turn the axes so that the movement is along +x.
	if toward&(Below|Above) != 0 {
		d, half = geom.V(d.Y, d.X), geom.V(half.Y, half.X)
	}
	if toward&(Left|Above) != 0 {
		d.X = -d.X
	}
	radius, lateral := s.Radius+o.Radius, math.Abs(d.Y)-half.Y
	if lateral >= radius-Skin {
		return math.Inf(1)
	}
	extent := half.X + radius
	if lateral > 0 {
		extent = half.X + math.Sqrt(fmath.Mul(radius, radius)-fmath.Mul(lateral, lateral))
	}
	if d.X+extent <= Skin {
		return math.Inf(1)
	}
	return d.X - extent
}

// touches reports whether o touches one side of s.
func (s *Shape) touches(o *Shape, side Side) bool { return math.Abs(s.gap(o, side)) <= Skin }

// leastPenetration returns the side of s on which o overlaps it least, and by how much.
func (s *Shape) leastPenetration(o *Shape) (side Side, depth float64) {
	side, depth = Below, math.Inf(1)
	for _, toward := range Sides() {
		if d := -s.gap(o, toward); d > -Skin && d < depth {
			side, depth = toward, d
		}
	}
	return side, depth
}

// A Touch says where a shape meets another: on which of its sides, and the normal that points toward it.
type Touch struct {
	Side   Side // 0 if they do not meet
	Normal geom.Vec2
}

// Reversed is the touch as the other shape has it.
func (t Touch) Reversed() Touch { return Touch{t.Side.Opposite(), geom.Vec2{}.Sub(t.Normal)} }

func touchOn(side Side) Touch { return Touch{side, side.Opposite().Dir()} }

// touchAlong takes the side that a normal is nearest to.
func touchAlong(normal geom.Vec2) Touch {
	sides, lengths := splitAxes(normal)
	if lengths[0] > lengths[1] {
		return Touch{sides[0].Opposite(), normal}
	}
	return Touch{sides[1].Opposite(), normal}
}

// Impact returns where s ran into a shape that it overlaps, given how far it has just moved relative to that.
func (s *Shape) Impact(o *Shape, relative geom.Vec2) Touch {
	if s.Polygon == nil && o.Polygon == nil {
		return touchOn(s.impactSide(o, relative))
	}
	if before := s.Moved(relative.Scale(-1)); !before.Overlaps(o) {
		if touch := before.Sweep(o, relative); touch.Side != 0 {
			return touch
		}
	}
	normal, _ := s.separation(o)
	return touchAlong(normal)
}

// Sweep returns where s first meets o, if it overlaps it anywhere along a movement.
func (s *Shape) Sweep(o *Shape, d geom.Vec2) Touch {
	if s.Overlaps(o) {
		normal, _ := s.separation(o)
		return touchAlong(normal)
	}
	if dir, length := polar(d); length > 0 {
		if gap, normal := s.cast(o, dir); gap < length-Skin {
			return touchAlong(normal)
		}
	}
	return Touch{}
}

// polar splits a movement into its direction and its length, without overflow.
func polar(d geom.Vec2) (dir geom.Vec2, length float64) {
	longer := max(math.Abs(d.X), math.Abs(d.Y))
	if !(longer > 0) {
		return geom.Vec2{}, 0
	}
	scaled := geom.V(d.X/longer, d.Y/longer)
	return scaled.Unit(), min(math.MaxFloat64, scaled.Len()*longer)
}

func (s *Shape) impactSide(o *Shape, relative geom.Vec2) Side {
	sides, distances := splitAxes(relative)
	before, extent := o.Center.Sub(s.Center).Add(relative), s.Extent().Add(o.Extent())
	gaps := [2]float64{math.Abs(before.X) - extent.X, math.Abs(before.Y) - extent.Y}
	// The impact is on the axis whose gap closed last.
	impact, latest := Side(0), math.Inf(-1)
	for axis, gap := range gaps {
		if gap >= -Skin && distances[axis] > 0 && gap/distances[axis] >= latest {
			impact, latest = sides[axis], gap/distances[axis]
		}
	}
	if impact == 0 {
		impact, _ = s.leastPenetration(o)
	}
	return impact
}

// rayEntry returns the fraction of d at which a ray enters the shape from
// outside. That is over 1 if it does not.
func (s *Shape) rayEntry(from, d geom.Vec2) float64 {
	const miss = 2
	p := from.Sub(s.Center)
	if s.Radius > 0 {
		a, b, c := d.Dot(d), p.Dot(d), p.Dot(p)-fmath.Mul(s.Radius, s.Radius)
		if discriminant := fmath.Mul(b, b) - fmath.Mul(a, c); c >= 0 && b < 0 && discriminant > 0 {
			return (-b - math.Sqrt(discriminant)) / a
		}
		return miss
	}
	enter, leave := math.Inf(-1), math.Inf(1)
	for _, axis := range [...][3]float64{{p.X, d.X, s.Half.X}, {p.Y, d.Y, s.Half.Y}} {
		at, speed, half := axis[0], axis[1], axis[2]
		if speed == 0 {
			if math.Abs(at) > half {
				return miss
			}
			continue
		}
		near, far := (-half-at)/speed, (half-at)/speed
		enter, leave = max(enter, min(near, far)), min(leave, max(near, far))
	}
	for _, e := range s.slants() {
		outside, closing := p.Sub(e.From).Dot(e.Normal), -d.Dot(e.Normal)
		switch {
		case closing > 0:
			enter = max(enter, outside/closing)
		case closing < 0:
			leave = min(leave, outside/closing)
		case outside > 0:
			return miss
		}
	}
	if enter < 0 || enter >= leave {
		return miss
	}
	return enter
}
