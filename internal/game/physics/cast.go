package physics

import (
	"math"

	"pinwheel/internal/fmath"
	"pinwheel/internal/game/polygon"
	"pinwheel/internal/geom"
)

// This file moves any shape against any other in any direction. Boxes and
// polygons go by separating axes, and circles by edges and corners. Every normal
// points from the other shape to the one that moves.

// cast returns how far s can move along a unit vector before it meets o, and the
// normal there. The distance is negative if they overlap, and infinite if they
// would never overlap by more than Skin.
func (s *Shape) cast(o *Shape, dir geom.Vec2) (gap float64, normal geom.Vec2) {
	switch {
	case s.Radius > 0:
		return castCircle(s, o, dir)
	case o.Radius > 0:
		gap, normal = castCircle(o, s, dir.Scale(-1))
		return gap, geom.Vec2{}.Sub(normal)
	}
	d, half := s.Center.Sub(o.Center), s.Half.Add(o.Half)
	c := clipper{enter: math.Inf(-1), leave: math.Inf(1), gap: math.Inf(-1)}
	c.clipBetween(geom.V(1, 0), d.X, half.X, dir.X)
	c.clipBetween(geom.V(0, 1), d.Y, half.Y, dir.Y)
	if c.misses() {
		return math.Inf(1), geom.Vec2{}
	}
	for _, e := range o.slants() {
		c.clip(e.Normal, s.beyond(&e, d), -dir.Dot(e.Normal))
	}
	for _, e := range s.slants() {
		c.clip(e.Normal.Scale(-1), o.beyond(&e, d.Scale(-1)), dir.Dot(e.Normal))
	}
	switch {
	case c.misses():
		return math.Inf(1), geom.Vec2{}
	case c.enter >= 0:
		return max(c.gap, 0), c.normal
	}
	return c.gap, c.normal
}

func (s *Shape) slants() []polygon.Edge {
	if s.Polygon == nil {
		return nil
	}
	return s.Polygon.Slants
}

// beyond returns how far a box or a polygon lies outside an edge of another, from whose center it is at d.
func (s *Shape) beyond(e *polygon.Edge, d geom.Vec2) float64 {
	if s.Polygon != nil {
		return d.Sub(e.From).Dot(e.Normal) - s.Polygon.Reach(e.Normal.Scale(-1))
	}
	return d.Sub(e.From).Dot(e.Normal) - s.Half.Dot(geom.V(math.Abs(e.Normal.X), math.Abs(e.Normal.Y)))
}

// A clipper narrows a line down to the part along which two shapes overlap by more than Skin.
type clipper struct {
	enter, leave float64
	gap          float64   // where they first touch, which is a little before enter
	normal       geom.Vec2 // at enter
}

func (c *clipper) misses() bool { return !(c.enter < c.leave && c.leave > 0) }

// clip applies one separating axis, given the distance along it and the rate at which that shrinks.
func (c *clipper) clip(normal geom.Vec2, separation, closing float64) {
	const parallel = 1e-12 // a rate that is only rounding
	switch {
	case closing > parallel:
		c.gap = max(c.gap, separation/closing)
		if enter := (separation + Skin) / closing; enter > c.enter {
			c.enter, c.normal = enter, normal
		}
	case closing < -parallel:
		c.leave = min(c.leave, (separation+Skin)/closing)
	case separation >= -Skin:
		c.leave = math.Inf(-1)
	}
}

// clipBetween applies both ends of the x or the y axis.
func (c *clipper) clipBetween(axis geom.Vec2, at, half, speed float64) {
	c.clip(axis, at-half, -speed)
	c.clip(geom.Vec2{}.Sub(axis), -at-half, speed)
}

// edges returns the outline of a shape around its center. A circle's is its center alone.
func (s *Shape) edges(buffer *[4]polygon.Edge) []polygon.Edge {
	if s.Polygon != nil {
		return s.Polygon.Edges
	}
	x, y := s.Half.X, s.Half.Y
	*buffer = [4]polygon.Edge{
		{From: geom.V(-x, -y), Normal: geom.V(0, -1), Length: 2 * x}, {From: geom.V(x, -y), Normal: geom.V(1, 0), Length: 2 * y},
		{From: geom.V(x, y), Normal: geom.V(0, 1), Length: 2 * x}, {From: geom.V(-x, y), Normal: geom.V(-1, 0), Length: 2 * y},
	}
	return buffer[:]
}

func castCircle(circle, o *Shape, dir geom.Vec2) (gap float64, normal geom.Vec2) {
	var buffer [4]polygon.Edge
	edges, from, radius := o.edges(&buffer), circle.Center.Sub(o.Center), circle.Radius+o.Radius
	enter, _ := enterRounded(edges, from, dir, max(radius-Skin, radius/2))
	if math.IsInf(enter, 1) || enter < 0 && !circle.Overlaps(o) {
		return math.Inf(1), geom.Vec2{}
	}
	gap, normal = enterRounded(edges, from, dir, radius)
	if enter >= 0 {
		gap = max(gap, 0)
	}
	return gap, normal
}

// enterRounded returns where a line first comes within a radius of an outline, which may be behind from.
func enterRounded(edges []polygon.Edge, from, dir geom.Vec2, radius float64) (enter float64, normal geom.Vec2) {
	enter = math.Inf(1)
	for i := range edges {
		e := &edges[i]
		d := from.Sub(e.From)
		if closing := -dir.Dot(e.Normal); closing > 0 {
			t := (d.Dot(e.Normal) - radius) / closing
			if along := d.Add(dir.Scale(t)).Dot(e.Along()); along >= 0 && along <= e.Length {
				return t, e.Normal
			}
		}
		lateral := d.Dot(geom.V(dir.Y, -dir.X))
		if squared := fmath.Mul(radius, radius) - fmath.Mul(lateral, lateral); squared > 0 {
			if t := -d.Dot(dir) - math.Sqrt(squared); t < enter {
				enter, normal = t, d.Add(dir.Scale(t)).Unit()
			}
		}
	}
	return enter, normal
}

// separation returns the direction in which s is best separated from o, and by
// how much. That is negative if they overlap.
func (s *Shape) separation(o *Shape) (normal geom.Vec2, distance float64) {
	if s.Radius == 0 && o.Radius > 0 {
		normal, distance = o.separation(s)
		return geom.Vec2{}.Sub(normal), distance
	}
	var buffer [4]polygon.Edge
	d := s.Center.Sub(o.Center)
	distance = math.Inf(-1)
	try := func(n geom.Vec2, separation float64) {
		if separation > distance {
			normal, distance = n, separation
		}
	}
	for _, e := range o.edges(&buffer) {
		try(e.Normal, s.beyond(&e, d))
	}
	if s.Radius == 0 {
		for _, e := range s.slants() {
			try(e.Normal.Scale(-1), o.beyond(&e, d.Scale(-1)))
		}
		return normal, distance
	}
	edges := o.edges(&buffer)
	for i, e := range edges {
		if away := d.Sub(e.From); away.Dot(e.Along()) < 0 && away.Dot(edges[(i+len(edges)-1)%len(edges)].Along()) > 0 {
			try(away.Unit(), away.Len()) // the center is nearest to this corner
		}
	}
	return normal, distance - s.Radius - o.Radius
}
