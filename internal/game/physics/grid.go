package physics

import (
	"math"
	"slices"
	"sync"

	"pinwheel/internal/geom"
	"pinwheel/internal/simd"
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
	cellsPerUnit  float64 // the inverse of cellSize
	columns, rows int
	last          geom.Vec2 // the last column and row
	starts        []int32   // of each cell in Points, and then the end
	cells         []int32   // of each point, during Build
	crowded       bool      // some cell has more than maxInCell points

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
	count := g.columns*g.rows + 2
	starts, cells := resized(g.starts, count), resized(g.cells, len(points))
	clear(starts)
	for i, p := range points {
		cell := g.rowAt(p.At.Y)*g.columns + g.columnAt(p.At.X)
		cells[i] = int32(cell)
		starts[cell+2]++
	}
	var total, most int32
	for i, inCell := range starts {
		most = max(most, inCell)
		total += inCell
		starts[i] = total
	}
	sorted := resized(g.Points, len(points))
	simd.PrefetchAll(sorted) // The writes below are scattered, and each would wait for memory.
	for i, cell := range cells {
		next := &starts[cell+1]
		sorted[*next] = points[i]
		*next++
	}
	g.Points, g.starts, g.cells = sorted, starts, cells
	g.crowded = most > maxInCell
	g.treeBuilt = sync.Once{}
}

// resized returns a slice of some length that reuses the memory of s. Its items are not cleared.
func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

// fit places the grid over most of the points. Outliers go in the edge cells,
// so that one entity falling forever does not stretch it.
func (g *Grid) fit(points []Point, minCellSize float64) {
	g.divide(geom.Rect{}, 1)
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
	// Of very many points, some show the extent well enough.
	for i := 0; i < len(points); i += 1 + len(points)/4096 {
		if p := points[i].At; !area.Contains(p) && likely.Contains(p) {
			area = area.Union(geom.Rect{Min: p, Max: p})
		}
	}
	const pointsInCell = 1.6 // on average; the quickest for Nearest
	cells := float64(len(points)) / pointsInCell
	if cell := max(minCellSize, 1e-3, math.Sqrt(area.W()*area.H()/cells), area.W()/cells, area.H()/cells); geom.Finite(cell) {
		g.divide(area, cell)
	}
}

func (g *Grid) divide(area geom.Rect, cellSize float64) {
	g.origin, g.cellSize, g.cellsPerUnit = area.Min, cellSize, 1/cellSize
	g.columns, g.rows = int(area.W()/cellSize)+1, int(area.H()/cellSize)+1
	g.last = geom.V(float64(g.columns-1), float64(g.rows-1))
}

// clampCell gives NaN the first cell.
func clampCell(x, last float64) int {
	switch {
	case x >= last:
		return int(last)
	case x > 0:
		return int(x)
	}
	return 0
}

func (g *Grid) columnAt(x float64) int { return clampCell((x-g.origin.X)*g.cellsPerUnit, g.last.X) }
func (g *Grid) rowAt(y float64) int    { return clampCell((y-g.origin.Y)*g.cellsPerUnit, g.last.Y) }

func (g *Grid) cellOf(p geom.Vec2) (x, y int) { return g.columnAt(p.X), g.rowAt(p.Y) }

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
		// Each id is written, and kept if it is inside, because a branch on that would often be mispredicted.
		row, count := g.row(y, x0, x1), len(into)
		into = slices.Grow(into, len(row))[:count+len(row)]
		for _, p := range row {
			into[count] = int32(p.ID)
			count += bit(p.At.X >= area.Min.X) & bit(p.At.X < area.Max.X) & bit(p.At.Y >= area.Min.Y) & bit(p.At.Y < area.Max.Y)
		}
		into = into[:count]
	}
	return into
}

// bit compiles to no branch.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
