// Package geom has 2D vectors and rectangles. Units are pixels, and y points down.
//
// Each product is converted to float64, which stops the compiler from fusing it
// with an addition (see package fmath). fmath.Mul would make some methods too
// large to inline.
package geom

import "math"

// Vec2 is a point or a direction.
type Vec2 struct{ X, Y float64 }

// V is short for Vec2{x, y}.
func V(x, y float64) Vec2 { return Vec2{x, y} }

func (v Vec2) Add(o Vec2) Vec2      { return Vec2{v.X + o.X, v.Y + o.Y} }
func (v Vec2) Sub(o Vec2) Vec2      { return Vec2{v.X - o.X, v.Y - o.Y} }
func (v Vec2) Mul(o Vec2) Vec2      { return Vec2{float64(v.X * o.X), float64(v.Y * o.Y)} }
func (v Vec2) Scale(s float64) Vec2 { return Vec2{float64(v.X * s), float64(v.Y * s)} }
func (v Vec2) Dot(o Vec2) float64   { return float64(v.X*o.X) + float64(v.Y*o.Y) }
func (v Vec2) Squared() float64     { return float64(v.X*v.X) + float64(v.Y*v.Y) }
func (v Vec2) Len() float64         { return math.Sqrt(v.Squared()) }

// Lerp goes from v at t = 0 to o at t = 1.
func (v Vec2) Lerp(o Vec2, t float64) Vec2 { return v.Add(o.Sub(v).Scale(t)) }

// Unit is v at length 1. Zero stays zero.
func (v Vec2) Unit() Vec2 {
	length := math.Sqrt(v.Squared())
	if v.X*v.Y != 0 {
		return v.Scale(1 / length)
	}
	if length == 0 {
		return Vec2{}
	}
	// Dividing is slower than scaling, but gives exactly 1 along an axis.
	return Vec2{v.X / length, v.Y / length}
}

// Finite reports whether neither component is NaN or infinite.
func (v Vec2) Finite() bool { return float64(v.X*0)+float64(v.Y*0) == 0 }

// Finite reports whether x is neither NaN nor infinite.
func Finite(x float64) bool { return x*0 == 0 }

// Rect is an axis-aligned rectangle. It includes Min and excludes Max.
type Rect struct{ Min, Max Vec2 }

// XYWH is the rectangle with its top left corner at (x, y).
func XYWH(x, y, w, h float64) Rect { return Rect{Vec2{x, y}, Vec2{x + w, y + h}} }

// Around is the rectangle with that center and half size.
func Around(center, half Vec2) Rect { return Rect{center.Sub(half), center.Add(half)} }

// Bounds is the bounding box of the points, or the zero Rect if there are none.
func Bounds(points ...Vec2) (r Rect) {
	for i, p := range points {
		if i == 0 {
			r = Rect{p, p}
		}
		r = r.Union(Rect{p, p})
	}
	return r
}

func (r Rect) W() float64       { return r.Max.X - r.Min.X }
func (r Rect) H() float64       { return r.Max.Y - r.Min.Y }
func (r Rect) Size() Vec2       { return r.Max.Sub(r.Min) }
func (r Rect) Center() Vec2     { return r.Min.Add(r.Max).Scale(0.5) }
func (r Rect) Empty() bool      { return r.Min.X >= r.Max.X || r.Min.Y >= r.Max.Y }
func (r Rect) Move(d Vec2) Rect { return Rect{r.Min.Add(d), r.Max.Add(d)} }

// Grow moves every side outward by d, or inward if d is negative.
func (r Rect) Grow(d float64) Rect { return Rect{r.Min.Sub(Vec2{d, d}), r.Max.Add(Vec2{d, d})} }

// Contains reports whether p is inside r.
func (r Rect) Contains(p Vec2) bool {
	return p.X >= r.Min.X && p.X < r.Max.X && p.Y >= r.Min.Y && p.Y < r.Max.Y
}

// Overlaps reports whether r and o share some area. Touching is not enough.
func (r Rect) Overlaps(o Rect) bool {
	return r.Min.X < o.Max.X && o.Min.X < r.Max.X && r.Min.Y < o.Max.Y && o.Min.Y < r.Max.Y
}

// Union is the smallest rectangle that holds both.
func (r Rect) Union(o Rect) Rect {
	return Rect{Vec2{min(r.Min.X, o.Min.X), min(r.Min.Y, o.Min.Y)}, Vec2{max(r.Max.X, o.Max.X), max(r.Max.Y, o.Max.Y)}}
}

// Intersect is the area that r and o share, which may be Empty.
func (r Rect) Intersect(o Rect) Rect {
	return Rect{Vec2{max(r.Min.X, o.Min.X), max(r.Min.Y, o.Min.Y)}, Vec2{min(r.Max.X, o.Max.X), min(r.Max.Y, o.Max.Y)}}
}

// Clamp is the point of r nearest to p.
func (r Rect) Clamp(p Vec2) Vec2 {
	return Vec2{max(r.Min.X, min(r.Max.X, p.X)), max(r.Min.Y, min(r.Max.Y, p.Y))}
}
