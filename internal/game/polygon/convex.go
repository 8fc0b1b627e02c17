// Package polygon has the convex polygons that colliders and tiles collide as,
// and splits concave outlines into them.
package polygon

import (
	"math"
	"slices"

	"pinwheel/internal/geom"
)

// MaxPoints limits the corners of a Convex, since testing two of them costs the product of their corners.
const MaxPoints = 32

// A Convex is a convex polygon. It never changes, so goroutines may share it.
type Convex struct {
	// Bounds encloses the points that it was made from. The rest is relative to the center of Bounds.
	Bounds geom.Rect
	Edges  []Edge // clockwise on the screen
	Slants []Edge // the edges that are neither level nor upright
}

// An Edge is one side of a Convex.
type Edge struct {
	From, Normal geom.Vec2 // Normal points outward
	Length       float64
}

// Along is the unit vector from the edge's start to its end.
func (e *Edge) Along() geom.Vec2 { return geom.V(-e.Normal.Y, e.Normal.X) }

// New makes a polygon from its corners, in either order. Repeated and collinear
// points are dropped. It returns nil unless the rest is convex, has an area, and
// has at most MaxPoints corners.
func New(points []geom.Vec2) *Convex {
	corners := slices.Compact(slices.Clone(points))
	if last := len(corners) - 1; last > 0 && corners[0] == corners[last] {
		corners = corners[:last]
	}
	if signedArea(corners) < 0 {
		slices.Reverse(corners)
	}
	corners, convex := clockwiseCorners(corners)
	if !convex || len(corners) < 3 || len(corners) > MaxPoints {
		return nil
	}
	c := &Convex{Bounds: geom.Bounds(corners...), Edges: make([]Edge, len(corners))}
	for i, from := range corners {
		d := corners[(i+1)%len(corners)].Sub(from)
		c.Edges[i] = Edge{From: from.Sub(c.Bounds.Center()), Normal: geom.V(d.Y, -d.X).Unit(), Length: d.Len()}
		if d.X != 0 && d.Y != 0 {
			c.Slants = append(c.Slants, c.Edges[i])
		}
	}
	return c
}

func cross(a, b geom.Vec2) float64 { return a.Dot(geom.V(b.Y, -b.X)) }

// signedArea is positive for points that go clockwise on the screen.
func signedArea(points []geom.Vec2) (area float64) {
	for i := 2; i < len(points); i++ {
		area += cross(points[i-1].Sub(points[0]), points[i].Sub(points[0]))
	}
	return area / 2
}

// clockwiseCorners drops the points at which an outline goes straight on. It
// reports whether the outline turns clockwise at all the others, once around.
func clockwiseCorners(points []geom.Vec2) (corners []geom.Vec2, convex bool) {
	const straight = 1e-12 // the sine of an angle that is only rounding
	turnsDownward := 0
	for i, p := range points {
		in, out := p.Sub(points[(i+len(points)-1)%len(points)]).Unit(), points[(i+1)%len(points)].Sub(p).Unit()
		switch turn := cross(in, out); {
		case turn > straight:
			corners = append(corners, p)
		case !(turn >= -straight && in.Dot(out) > 0):
			return nil, false
		}
		if in.Y <= 0 && out.Y > 0 {
			turnsDownward++
		}
	}
	return corners, turnsDownward == 1
}

// Reach returns how far the polygon extends from the center of its bounds, along a unit vector.
func (c *Convex) Reach(dir geom.Vec2) float64 {
	reach := math.Inf(-1)
	for i := range c.Edges {
		reach = max(reach, c.Edges[i].From.Dot(dir))
	}
	return reach
}

// Points returns the corners, with the center of the polygon's bounds at a position.
func (c *Convex) Points(center geom.Vec2) []geom.Vec2 {
	points := make([]geom.Vec2, len(c.Edges))
	for i, e := range c.Edges {
		points[i] = center.Add(e.From)
	}
	return points
}
