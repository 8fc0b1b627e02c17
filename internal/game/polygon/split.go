package polygon

import (
	"cmp"
	"errors"
	"slices"

	"pinwheel/internal/geom"
)

// A span is an edge of an outline that is not upright, from left to right.
type span struct {
	left, right geom.Vec2

	// While the span is the top of an unfinished piece: the piece's bottom, and the x at which it began.
	bottom *span
	since  float64
}

func (s *span) at(x float64) geom.Vec2 {
	if x == s.right.X {
		return s.right
	}
	return geom.V(x, s.left.Lerp(s.right, (x-s.left.X)/(s.right.X-s.left.X)).Y)
}

// maxCrossings limits how often, on average, the upright line through a corner may cross the outline.
const maxCrossings = 128

// Split cuts an outline into convex pieces. A convex outline stays whole. Any
// other becomes trapezoids with upright sides, so that no cut is a surface on
// which a body could land. An error completes the words "a polygon that".
func Split(points []geom.Vec2) ([]*Convex, error) {
	if whole := New(points); whole != nil {
		return []*Convex{whole}, nil
	}
	waiting, xs := spansOf(points)
	var pieces []*Convex
	finish := func(top *span, x float64) {
		if top.bottom == nil {
			return
		}
		if piece := trapezoid(top, x); piece != nil {
			pieces = append(pieces, piece)
		}
		top.bottom = nil
	}
	var active []*span // those over the strip between two neighbors in xs, from top to bottom
	crossings := 0
	for i, x := range xs {
		for _, s := range active {
			if s.right.X == x {
				finish(s, x)
			}
		}
		active = slices.DeleteFunc(active, func(s *span) bool { return s.right.X == x })
		for len(waiting) > 0 && waiting[0].left.X == x {
			active, waiting = append(active, &waiting[0]), waiting[1:]
		}
		crossings += len(active)
		if crossings > maxCrossings*len(points) {
			return nil, errors.New("winds back and forth too often")
		}
		if len(active) > 0 {
			crossed := sortSpans(active, x, xs[i+1])
			if crossed {
				return nil, errors.New("crosses itself")
			}
		}
		for k := 0; k < len(active); k += 2 {
			top, bottom := active[k], active[k+1]
			finish(bottom, x)
			if top.bottom != bottom {
				finish(top, x)
				top.bottom, top.since = bottom, x
			}
		}
	}
	return pieces, nil
}

// spansOf returns an outline's spans by their left ends, and the x of its corners in order.
func spansOf(points []geom.Vec2) (spans []span, xs []float64) {
	for i, a := range points {
		b := points[(i+1)%len(points)]
		xs = append(xs, a.X)
		if a.X < b.X {
			spans = append(spans, span{left: a, right: b})
		} else if b.X < a.X {
			spans = append(spans, span{left: b, right: a})
		}
	}
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.left.X, b.left.X) })
	slices.Sort(xs)
	return spans, slices.Compact(xs)
}

// trapezoid returns the piece under a span that ends at x, or nil if it has no area.
func trapezoid(top *span, x float64) *Convex {
	corners := []geom.Vec2{top.at(top.since), top.at(x), top.bottom.at(x), top.bottom.at(top.since)}
	// Where the two spans meet, rounding may have put the bottom above the top.
	corners[2].Y, corners[3].Y = max(corners[2].Y, corners[1].Y), max(corners[3].Y, corners[0].Y)
	return New(corners)
}

// sortSpans orders the spans over a strip from top to bottom. It reports whether two cross there.
func sortSpans(spans []*span, left, right float64) (crossed bool) {
	const rounding = 1e-9
	slices.SortStableFunc(spans, func(a, b *span) int {
		return cmp.Compare(a.at(left).Y+a.at(right).Y, b.at(left).Y+b.at(right).Y)
	})
	for i := 1; i < len(spans); i++ {
		if spans[i-1].at(left).Y > spans[i].at(left).Y+rounding || spans[i-1].at(right).Y > spans[i].at(right).Y+rounding {
			return true
		}
	}
	return false
}
