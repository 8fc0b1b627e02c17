// Package physics moves shapes among solids without passing through them, and
// finds what is near what. It keeps no simulated state: its indexes are
// rebuilt from the world's.
package physics

import (
	"math"

	"pinwheel/internal/geom"
)

// Skin is the distance within which two shapes touch. It absorbs rounding, so
// that a body slides over the seam between two flush solids.
const Skin = 1e-6

// A Shape is a box with rounded corners. A plain box has no Radius, and a circle no Half.
type Shape struct {
	Center, Half geom.Vec2
	Radius       float64
}

// Box is the shape of a rectangle.
func Box(r geom.Rect) Shape { return Shape{Center: r.Center(), Half: r.Size().Scale(0.5)} }

// Reach is how far the shape extends from its centre.
func (s Shape) Reach() geom.Vec2 { return geom.V(s.Half.X+s.Radius, s.Half.Y+s.Radius) }

// Bounds is the rectangle around the shape.
func (s Shape) Bounds() geom.Rect { return geom.Around(s.Center, s.Reach()) }

// Moved is the shape some way off.
func (s Shape) Moved(d geom.Vec2) Shape { s.Center = s.Center.Add(d); return s }

// Overlaps reports whether two shapes share more than their skins.
func (s Shape) Overlaps(o Shape) bool {
	dx := math.Abs(s.Center.X-o.Center.X) - s.Half.X - o.Half.X
	dy := math.Abs(s.Center.Y-o.Center.Y) - s.Half.Y - o.Half.Y
	radius := s.Radius + o.Radius - Skin
	if dx > 0 && dy > 0 {
		return radius > 0 && dx*dx+dy*dy < radius*radius
	}
	return dx < radius && dy < radius
}

// A Side is one of the four directions, as a bit of a set.
type Side uint8

const (
	Right Side = 1 << iota
	Below
	Left
	Above
)

// Sides lists the four, floors first.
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

// steps splits a movement into its two sides and distances, x first.
func steps(d geom.Vec2) (sides [2]Side, distances [2]float64) {
	sides = [2]Side{Right, Below}
	if d.X < 0 {
		sides[0] = Left
	}
	if d.Y < 0 {
		sides[1] = Above
	}
	return sides, [2]float64{math.Abs(d.X), math.Abs(d.Y)}
}

// Gap is how far s can go toward a side before it meets o. It is negative if
// they overlap, and infinite if o is behind or out of the way.
func (s Shape) Gap(o Shape, toward Side) float64 {
	d, half := o.Center.Sub(s.Center), s.Half.Add(o.Half)
	if toward&(Below|Above) != 0 {
		d, half = geom.V(d.Y, d.X), geom.V(half.Y, half.X)
	}
	if toward&(Left|Above) != 0 {
		d.X = -d.X
	}
	radius, aside := s.Radius+o.Radius, math.Abs(d.Y)-half.Y
	if aside >= radius-Skin {
		return math.Inf(1)
	}
	reach := half.X + radius
	if aside > 0 {
		reach = half.X + math.Sqrt(radius*radius-aside*aside)
	}
	if d.X+reach <= Skin {
		return math.Inf(1)
	}
	return d.X - reach
}

// Touches reports whether o lies against one side of s.
func (s Shape) Touches(o Shape, side Side) bool { return math.Abs(s.Gap(o, side)) <= Skin }

// Shallowest is the side of s on which an overlapping o is least deep, and that depth.
func (s Shape) Shallowest(o Shape) (side Side, depth float64) {
	side, depth = Below, math.Inf(1)
	for _, toward := range Sides() {
		if d := -s.Gap(o, toward); d > -Skin && d < depth {
			side, depth = toward, d
		}
	}
	return side, depth
}

// Met is the side of s on which it ran into o, given how far each has just moved.
func (s Shape) Met(o Shape, moved, otherMoved geom.Vec2) Side {
	relative := moved.Sub(otherMoved)
	sides, distances := steps(relative)
	before, reach := o.Center.Sub(s.Center).Add(relative), s.Reach().Add(o.Reach())
	gaps := [2]float64{math.Abs(before.X) - reach.X, math.Abs(before.Y) - reach.Y}
	met, latest := Side(0), math.Inf(-1)
	for axis, gap := range gaps {
		if gap >= -Skin && distances[axis] > 0 && gap/distances[axis] >= latest {
			met, latest = sides[axis], gap/distances[axis]
		}
	}
	if met == 0 {
		met, _ = s.Shallowest(o)
	}
	return met
}

// ray is the fraction of d at which a ray from outside the shape enters it, or more than 1.
func (s Shape) ray(from, d geom.Vec2) float64 {
	const miss = 2
	p := from.Sub(s.Center)
	if s.Radius > 0 {
		a, b, c := d.Dot(d), p.Dot(d), p.Dot(p)-s.Radius*s.Radius
		if root := b*b - a*c; c >= 0 && b < 0 && root > 0 {
			return (-b - math.Sqrt(root)) / a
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
	if enter < 0 || enter >= leave {
		return miss
	}
	return enter
}
