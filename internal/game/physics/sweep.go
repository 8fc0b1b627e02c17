package physics

import "math"

// A pointPair is two indexes in a grid's Points.
type pointPair struct{ a, b int32 }

// sweep adds the pairs that some of the level's points make with the points after them.
//
// It lists pairs to test, and then tests them. Each is a long loop with few branches, where
// one loop for each point would have a length that the processor cannot predict.
func (s *neighborSearch) sweep(first, end int, part *searchPart) {
	const blockSize = 128
	g, reach := &s.level.grid, 2*s.level.maxExtent+2*Skin
	// Centers this close on both axes must overlap. The 0.99 allows for rounding.
	overlapDistance := float64(0.99*2*s.level.minCore) - 2*Skin
	for ; first < end && len(part.pairs) <= s.limit; first += blockSize {
		part.untested = g.appendLaterPoints(part.untested[:0], first, min(first+blockSize, end), reach)
		for _, near := range keepWithin(part.untested, g.Points, reach) {
			a, b := &g.Points[near.a], &g.Points[near.b]
			certain := bit(math.Abs(b.At.X-a.At.X) < overlapDistance)&bit(math.Abs(b.At.Y-a.At.Y) < overlapDistance) != 0
			if s.wanted[a.ID] {
				part.pairs = append(part.pairs, Pair{int32(a.ID), int32(b.ID), certain})
			}
			if s.wanted[b.ID] {
				part.pairs = append(part.pairs, Pair{int32(b.ID), int32(a.ID), certain})
			}
		}
	}
}

// appendLaterPoints pairs each of some points with those after it in the cells within its reach.
func (g *Grid) appendLaterPoints(pairs []pointPair, first, end int, reach float64) []pointPair {
	starts := g.starts
	for k := int32(first); k < int32(end); k++ {
		at := g.Points[k].At
		x0, x1 := g.columnAt(at.X-reach), g.columnAt(at.X+reach)+1
		y0, y1 := g.rowAt(at.Y), g.rowAt(at.Y+reach)
		pairs = appendRun(pairs, k, k+1, starts[y0*g.columns+x1]-k-1)
		lastRow := starts[y1*g.columns:]
		pairs = appendRun(pairs, k, lastRow[x0], (lastRow[x1]-lastRow[x0])*int32(bit(y1 > y0)))
		for y := y0 + 1; y < y1; y++ {
			row := starts[y*g.columns:]
			pairs = appendRun(pairs, k, row[x0], row[x1]-row[x0])
		}
	}
	return pairs
}

// appendRun pairs a point with a run of others. It writes four pairs however few it keeps, so that a short run takes no branch.
func appendRun(pairs []pointPair, a, first, count int32) []pointPair {
	length := len(pairs) + int(count)
	pairs = append(pairs, pointPair{a, first}, pointPair{a, first + 1}, pointPair{a, first + 2}, pointPair{a, first + 3})
	for b := first + 4; b < first+count; b++ {
		pairs = append(pairs, pointPair{a, b})
	}
	return pairs[:length]
}

// keepWithin filters pairs in place, keeping those that are within a distance on both axes.
func keepWithin(pairs []pointPair, points []Point, distance float64) []pointPair {
	kept := 0
	for _, pair := range pairs {
		a, b := points[pair.a].At, points[pair.b].At
		pairs[kept] = pair
		kept += bit(math.Abs(b.X-a.X) <= distance) & bit(math.Abs(b.Y-a.Y) <= distance)
	}
	return pairs[:kept]
}
