package physics

import (
	"math"
	"slices"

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
}

// sampleSize is how many items are looked at to choose the size of a cell.
const sampleSize = 64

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
	var xs, ys [sampleSize]float64
	for i := range sampleSize {
		p := points[i*len(points)/sampleSize].At
		xs[i], ys[i] = p.X, p.Y
	}
	slices.Sort(xs[:])
	slices.Sort(ys[:])
	const trim = sampleSize / 8
	core := geom.Rect{Min: geom.V(xs[trim], ys[trim]), Max: geom.V(xs[sampleSize-1-trim], ys[sampleSize-1-trim])}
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

// Nearest returns the id of the point nearest to p, other than skip, and its
// squared distance. The lower id wins a tie. The id is 0 if there is none.
// The points must have been indexed in order of id.
func (g *Grid) Nearest(p geom.Vec2, skip int64) (id int64, squared float64) {
	squared = math.Inf(1)
	consider := func(points []Point) {
		for _, o := range points {
			d := o.At.Sub(p)
			if dd := d.Dot(d); dd <= squared && o.ID != skip && (dd < squared || o.ID < id || id == 0) {
				id, squared = o.ID, dd
				if dd == 0 {
					return // or many points on one spot would take quadratic time
				}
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
		searched := float64(ring) * g.cellSize * (1 - 1e-9)
		if squared < searched*searched || x0 == 0 && y0 == 0 && x1 == g.columns-1 && y1 == g.rows-1 {
			return id, squared
		}
	}
}
