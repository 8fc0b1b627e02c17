package physics

import (
	"iter"
	"math"

	"pinwheel/internal/geom"
	"pinwheel/internal/simd"
)

// A closest is the best point so far in a search. Its squared distance is held as
// the bits of a float, which are in the same order and can be chosen with no branch.
type closest struct {
	id      int64
	squared uint64
}

func noClosest() closest { return closest{math.MaxInt64, math.Float64bits(math.Inf(1))} }

// among returns the closest to p of c and some points, other than skip. The lower id wins a tie.
func (c closest) among(points []Point, p geom.Vec2, skip int64) closest {
	for _, o := range points {
		dx, dy := o.At.X-p.X, o.At.Y-p.Y
		squared := math.Float64bits(float64(dx*dx) + float64(dy*dy))
		if o.ID == skip {
			squared = math.MaxUint64
		}
		if squared == c.squared {
			c.id = min(c.id, o.ID)
			continue
		}
		if squared < c.squared {
			c = closest{o.ID, squared}
		}
	}
	return c
}

// isWithin is false for a negative distance.
func (c closest) isWithin(distance float64) bool {
	return math.Float64frombits(c.squared) < distance*math.Abs(distance)
}

func (c closest) nearest() Nearest {
	if c.id == math.MaxInt64 {
		return noNearest()
	}
	return Nearest{ID: c.id, Squared: math.Float64frombits(c.squared)}
}

// slack is the part of a cell by which a distance is shortened, so that rounding cannot hide a point.
const slack = 1e-6

// Nearest finds the point nearest to p, other than skip. The lower id wins a tie.
//
// Most answers are in p's cell or beside it. The rows above and below are read only if they can hold a nearer point.
func (g *Grid) Nearest(p geom.Vec2, skip int64) Nearest {
	at := p.Sub(g.origin).Scale(g.cellsPerUnit)
	if g.crowded || !(at.X >= 1 && at.Y >= 1 && at.X < g.last.X && at.Y < g.last.Y) {
		return g.nearestInSquares(p, skip)
	}
	y := int(at.Y)
	left := y*g.columns + int(at.X) - 1
	threeCells := func(first int) []Point { return g.Points[g.starts[first]:g.starts[first+3]] }
	best := noClosest().among(threeCells(left), p, skip)

	// The nearer of the two other rows comes first. Distances to them are in cells.
	fromMiddle := at.Y - float64(y) - 0.5
	toNearer := g.columns * (2*bit(fromMiddle > 0) - 1)
	if best.isWithin((0.5 - slack - math.Abs(fromMiddle)) * g.cellSize) {
		return best.nearest()
	}
	best = best.among(threeCells(left+toNearer), p, skip)
	if best.isWithin((0.5 - slack + math.Abs(fromMiddle)) * g.cellSize) {
		return best.nearest()
	}
	best = best.among(threeCells(left-toNearer), p, skip)
	if best.isWithin(g.cellSize * (1 - slack)) {
		return best.nearest()
	}
	return g.nearestInSquares(p, skip)
}

// NearestOthers yields the ids of some of Points, each with what Nearest finds for that point other than itself.
func (g *Grid) NearestOthers(first, end int) iter.Seq2[int64, Nearest] {
	return func(yield func(int64, Nearest) bool) {
		var four simd.FourNearest
		covered := g.cellSize * (1 - slack) // All that is this near to a point is in the nine cells around it.
		for chunk := first; chunk < end; chunk += 4 {
			points := g.Points[chunk:min(chunk+4, end)]
			searched := g.nearestToFour(points, &four)
			for i, p := range points {
				found := Nearest{ID: four.ID[i], Squared: four.Squared[i]}
				if !searched || !(found.Squared < covered*covered) {
					found = g.Nearest(p.At, p.ID)
				}
				if !yield(p.ID, found) {
					return
				}
			}
		}
	}
}

// nearestToFour searches the cells around four points at once. It returns false unless they are in one row, away from the edges.
func (g *Grid) nearestToFour(points []Point, out *simd.FourNearest) bool {
	if len(points) < 4 || g.crowded || !simd.Available() {
		return false
	}
	x0, y := g.cellOf(points[0].At)
	x1, lastY := g.cellOf(points[3].At)
	if y != lastY || x0 == 0 || y == 0 || x1 == g.columns-1 || y == g.rows-1 {
		return false
	}
	rows := [3][]Point{g.row(y-1, x0-1, x1+1), g.row(y, x0-1, x1+1), g.row(y+1, x0-1, x1+1)}
	simd.NearestToFour(out, (*[4]Point)(points), &rows)
	return true
}

// nearestInSquares searches ever larger squares of cells around p's, until no cell outside can hold a nearer point.
func (g *Grid) nearestInSquares(p geom.Vec2, skip int64) Nearest {
	const maxLookedAt = 512 // points and rows of cells, before the tree takes over
	best, lookedAt := noClosest(), 0
	cx, cy := g.cellOf(p)
	for reach := 2; ; reach *= 2 {
		x0, x1, y0, y1 := max(cx-reach, 0), min(cx+reach, g.columns-1), max(cy-reach, 0), min(cy+reach, g.rows-1)
		for y := y0; y <= y1; y++ {
			row := g.row(y, x0, x1)
			lookedAt += 1 + len(row)
			if lookedAt > maxLookedAt {
				return g.nearestInTree(p, skip)
			}
			best = best.among(row, p, skip)
		}
		if best.isWithin(float64(reach)*g.cellSize*(1-slack)) || x0 == 0 && y0 == 0 && x1 == g.columns-1 && y1 == g.rows-1 {
			return best.nearest()
		}
	}
}

func (g *Grid) nearestInTree(p geom.Vec2, skip int64) Nearest {
	t, best := g.asTree(), noNearest()
	t.nearest(t.root(), p, skip, &best)
	return best
}
