package physics

import (
	"math"
	"slices"
	"sync"

	"pinwheel/internal/geom"
)

// A Point is a position with an id.
type Point struct {
	At geom.Vec2
	ID int64
}

// A Grid is a uniform grid of points, built by a counting sort. It is rebuilt
// and never updated, so results do not depend on earlier frames. Queries are
// safe on several goroutines.
type Grid struct {
	Points []Point // by cell, row by row

	origin        geom.Vec2
	cellSize      float64
	columns, rows int
	starts        []int32 // of each cell in Points, and then the end
	cells         []int32 // of each point, during Build
	crowded       bool    // some cell has more than maxInCell points

	tree      tree // of the points, for queries that the grid would answer slowly
	treeBuilt sync.Once
}

const maxInCell = 128

const maxSampleSize = 64

// sampleSize is how many items are looked at to choose the size of a cell. In a small
// game, sorting a large sample would cost more than all the queries.
func sampleSize(items int) int { return max(8, min(items/4, maxSampleSize)) }

// Build indexes points, in cells no smaller than minCellSize.
func (g *Grid) Build(points []Point, minCellSize float64) {
	g.fit(points, minCellSize)
	cells := g.columns*g.rows + 2
	g.starts = slices.Grow(g.starts[:0], cells)[:cells]
	clear(g.starts)
	g.cells = g.cells[:0]
	for _, p := range points {
		x, y := g.cellOf(p.At)
		g.cells = append(g.cells, int32(y*g.columns+x))
		g.starts[y*g.columns+x+2]++
	}
	g.crowded, g.treeBuilt = len(points) > maxInCell && slices.Max(g.starts) > maxInCell, sync.Once{}
	for i := 2; i < len(g.starts); i++ {
		g.starts[i] += g.starts[i-1]
	}
	g.Points = slices.Grow(g.Points[:0], len(points))[:len(points)]
	for i, cell := range g.cells {
		g.Points[g.starts[cell+1]] = points[i]
		g.starts[cell+1]++
	}
}

// fit places the grid over most of the points. Outliers go in the edge cells,
// so that one entity falling forever does not stretch it.
func (g *Grid) fit(points []Point, minCellSize float64) {
	g.origin, g.cellSize, g.columns, g.rows = geom.Vec2{}, 1, 1, 1
	if len(points) <= 8 {
		return
	}
	var xs, ys [maxSampleSize]float64
	count := sampleSize(len(points))
	for i := range count {
		p := points[i*len(points)/count].At
		xs[i], ys[i] = p.X, p.Y
	}
	slices.Sort(xs[:count])
	slices.Sort(ys[:count])
	trim := count / 8
	core := geom.Rect{Min: geom.V(xs[trim], ys[trim]), Max: geom.V(xs[count-1-trim], ys[count-1-trim])}
	likely, area := geom.Around(core.Center(), core.Size().Scale(1.5)), core
	for _, p := range points {
		if !area.Contains(p.At) && likely.Contains(p.At) {
			area = area.Union(geom.Rect{Min: p.At, Max: p.At})
		}
	}
	cells := float64(len(points)) / 2
	if cell := max(minCellSize, 1e-3, math.Sqrt(area.W()*area.H()/cells), area.W()/cells, area.H()/cells); geom.Finite(cell) {
		g.origin, g.cellSize, g.columns, g.rows = area.Min, cell, int(area.W()/cell)+1, int(area.H()/cell)+1
	}
}

func clampCell(x float64, count int) int {
	switch {
	case x >= float64(count):
		return count - 1
	case x > 0:
		return int(x)
	}
	return 0
}

func (g *Grid) cellOf(p geom.Vec2) (x, y int) {
	return clampCell((p.X-g.origin.X)/g.cellSize, g.columns), clampCell((p.Y-g.origin.Y)/g.cellSize, g.rows)
}

// row returns the points in cells x0 to x1 of a row.
func (g *Grid) row(y, x0, x1 int) []Point {
	return g.Points[g.starts[y*g.columns+x0]:g.starts[y*g.columns+x1+1]]
}

// asTree builds the tree on its first use.
func (g *Grid) asTree() *tree {
	g.treeBuilt.Do(func() {
		g.tree.items = g.tree.items[:0]
		for _, p := range g.Points {
			g.tree.items = append(g.tree.items, treeItem{geom.Bounds(p.At), p.ID})
		}
		g.tree.build()
	})
	return &g.tree
}

// within appends the ids of the points in an area.
func (g *Grid) within(area geom.Rect, into []int32) []int32 {
	if g.crowded {
		t := g.asTree()
		return t.search(t.root(), area, math.MaxInt, into)
	}
	x0, y0 := g.cellOf(area.Min)
	x1, y1 := g.cellOf(area.Max)
	for y := y0; y <= y1; y++ {
		for _, p := range g.row(y, x0, x1) {
			if area.Contains(p.At) {
				into = append(into, int32(p.ID))
			}
		}
	}
	return into
}

// Nearest finds the point nearest to p, other than skip. The lower id wins a tie.
func (g *Grid) Nearest(p geom.Vec2, skip int64) Nearest {
	const maxLookedAt = 512 // points and rows of cells, before the tree takes over
	best, lookedAt := noNearest(), 0
	consider := func(points []Point) {
		lookedAt += 1 + len(points)
		if lookedAt > maxLookedAt {
			return
		}
		for _, o := range points {
			if squared := o.At.Sub(p).Squared(); best.beats(o.ID, squared) && o.ID != skip {
				best.ID, best.Squared = o.ID, squared
			}
		}
	}
	// Search rings of cells around p's, until no farther ring can hold a nearer point.
	cx, cy := g.cellOf(p)
	for ring := 1; ; ring++ {
		x0, x1, y0, y1 := max(cx-ring, 0), min(cx+ring, g.columns-1), max(cy-ring, 0), min(cy+ring, g.rows-1)
		for y := y0; y <= y1; y++ {
			if ring == 1 || y == cy-ring || y == cy+ring {
				consider(g.row(y, x0, x1))
				continue
			}
			if x0 == cx-ring {
				consider(g.row(y, x0, x0))
			}
			if x1 == cx+ring {
				consider(g.row(y, x1, x1))
			}
		}
		if lookedAt > maxLookedAt {
			return g.nearestInTree(p, skip)
		}
		searched := float64(ring) * g.cellSize * (1 - 1e-9)
		if best.Squared < searched*searched || x0 == 0 && y0 == 0 && x1 == g.columns-1 && y1 == g.rows-1 {
			return best
		}
	}
}

func (g *Grid) nearestInTree(p geom.Vec2, skip int64) Nearest {
	t, best := g.asTree(), noNearest()
	t.nearest(t.root(), p, skip, &best)
	return best
}
