package physics

import (
	"math"
	"slices"

	"pinwheel/internal/geom"
)

// A Point is a place, and whose it is.
type Point struct {
	At geom.Vec2
	ID int64
}

// A Grid sorts points into cells in linear time. It is rebuilt, not updated,
// so it has no history. Once built, it is safe on several cores.
type Grid struct {
	Points []Point // by cell, row by row

	origin        geom.Vec2
	cell          float64
	columns, rows int
	starts        []int32 // of each cell in Points, and then the end
	cells         []int32
}

// Sampling this many items is enough to size a grid.
const samples = 64

// Build indexes points, in cells no smaller than minCell.
func (g *Grid) Build(points []Point, minCell float64) {
	g.fit(points, minCell)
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

// fit covers where most of the points are. Strays count as being in the edge
// cells, so that one entity falling forever does not stretch the grid.
func (g *Grid) fit(points []Point, minCell float64) {
	g.origin, g.cell, g.columns, g.rows = geom.Vec2{}, 1, 1, 1
	if len(points) <= 8 {
		return
	}
	var xs, ys [samples]float64
	for i := range samples {
		p := points[i*len(points)/samples].At
		xs[i], ys[i] = p.X, p.Y
	}
	slices.Sort(xs[:])
	slices.Sort(ys[:])
	const trim = samples / 8
	core := geom.Rect{Min: geom.V(xs[trim], ys[trim]), Max: geom.V(xs[samples-1-trim], ys[samples-1-trim])}
	likely, area := geom.Around(core.Center(), core.Size().Scale(1.5)), core
	for _, p := range points {
		if !area.Contains(p.At) && likely.Contains(p.At) {
			area = area.Union(geom.Rect{Min: p.At, Max: p.At})
		}
	}
	cells := float64(len(points)) / 2
	if cell := max(minCell, 1e-3, math.Sqrt(area.W()*area.H()/cells), area.W()/cells, area.H()/cells); geom.Finite(cell) {
		g.origin, g.cell, g.columns, g.rows = area.Min, cell, int(area.W()/cell)+1, int(area.H()/cell)+1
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
	return clampCell((p.X-g.origin.X)/g.cell, g.columns), clampCell((p.Y-g.origin.Y)/g.cell, g.rows)
}

// row is the points in cells x0 to x1 of a row.
func (g *Grid) row(y, x0, x1 int) []Point {
	return g.Points[g.starts[y*g.columns+x0]:g.starts[y*g.columns+x1+1]]
}

// Nearest is the id of the point nearest to p, other than skip, and the square
// of its distance. The lower id wins a tie. It gives 0 if there is none.
// The points must have been indexed in order of id.
func (g *Grid) Nearest(p geom.Vec2, skip int64) (id int64, squared float64) {
	squared = math.Inf(1)
	consider := func(points []Point) {
		for _, o := range points {
			d := o.At.Sub(p)
			if dd := d.Dot(d); dd <= squared && o.ID != skip && (dd < squared || o.ID < id || id == 0) {
				if id, squared = o.ID, dd; dd == 0 {
					return // so that a pile on one spot is not searched by each of its members
				}
			}
		}
	}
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
		searched := float64(ring) * g.cell * (1 - 1e-9)
		if squared < searched*searched || x0 == 0 && y0 == 0 && x1 == g.columns-1 && y1 == g.rows-1 {
			return id, squared
		}
	}
}

// Boxes finds the shapes that may overlap an area. Shapes much larger than
// most go in a coarser index of their own.
type Boxes struct {
	grid   Grid
	reach  float64
	small  []Point
	large  []int32
	coarse *Boxes
}

// Build indexes some of a list of shapes.
func (b *Boxes) Build(shapes []Shape, which []int32) {
	b.small, b.large, b.reach = b.small[:0], b.large[:0], 0
	reachOf := func(i int32) float64 { return max(shapes[i].Half.X, shapes[i].Half.Y) + shapes[i].Radius }
	var sizes [samples]float64
	for i := 0; i < samples && len(which) > 0; i++ {
		sizes[i] = reachOf(which[i*len(which)/samples])
	}
	slices.Sort(sizes[:])
	for _, i := range which {
		if reach := reachOf(i); reach > 2*sizes[samples*3/4] {
			b.large = append(b.large, i)
		} else {
			b.small, b.reach = append(b.small, Point{shapes[i].Center, int64(i)}), max(b.reach, reach)
		}
	}
	b.grid.Build(b.small, 2*b.reach)
	if len(b.large) > 0 {
		if b.coarse == nil {
			b.coarse = &Boxes{}
		}
		b.coarse.Build(shapes, b.large)
	}
}

// Neighbours is, for some shapes, the others that may touch them.
type Neighbours struct {
	spans [][2]int32 // by shape, in list
	list  []int32
}

// Of lists the neighbours of a shape that asked, in no useful order.
func (n *Neighbours) Of(shape int) []int32 { return n.list[n.spans[shape][0]:n.spans[shape][1]] }

// Join finds the neighbours of each indexed shape that is asking. It goes
// through them cell by cell, which in a large world is several times quicker
// than calling Near for each, since the cells that it needs are in the cache.
// It gives up, with false, once it has found more than limit in all.
func (b *Boxes) Join(asking []bool, limit int, into *Neighbours) bool {
	into.spans, into.list = slices.Grow(into.spans[:0], len(asking))[:len(asking)], into.list[:0]
	for level := b; ; level = level.coarse {
		for _, p := range level.grid.Points {
			if !asking[p.ID] {
				continue
			}
			first := len(into.list)
			into.list = b.Near(geom.Around(p.At, geom.V(level.reach, level.reach)), into.list)
			if self := slices.Index(into.list[first:], int32(p.ID)); self >= 0 {
				into.list[first+self] = into.list[len(into.list)-1]
				into.list = into.list[:len(into.list)-1]
			}
			into.spans[p.ID] = [2]int32{int32(first), int32(len(into.list))}
			if len(into.list) > limit {
				return false
			}
		}
		if len(level.large) == 0 {
			return true
		}
	}
}

// Near appends the indexes of the shapes that may touch an area, in no useful order.
func (b *Boxes) Near(area geom.Rect, into []int32) []int32 {
	grown := area.Grow(b.reach + 2*Skin)
	x0, y0 := b.grid.cellOf(grown.Min)
	x1, y1 := b.grid.cellOf(grown.Max)
	for y := y0; y <= y1; y++ {
		for _, p := range b.grid.row(y, x0, x1) {
			if grown.Contains(p.At) {
				into = append(into, int32(p.ID))
			}
		}
	}
	if len(b.large) > 0 {
		return b.coarse.Near(area, into)
	}
	return into
}
