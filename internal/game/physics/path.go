package physics

import (
	"math"
	"slices"

	"pinwheel/internal/fmath"
	"pinwheel/internal/geom"
)

// A search gives up after looking at this many cells.
const maxSearched = 1 << 16

type cell struct{ x, y int32 }

// A visit is the cheapest way found so far to a cell.
type visit struct {
	from   cell
	cost   float64
	closed bool
}

// A candidate is a cell in the open set, with the estimated cost of a path through it.
type candidate struct {
	cell
	estimate float64
}

// A Pathfinder does A* over the cells of a tile map, reusing its memory.
type Pathfinder struct {
	visits    map[cell]visit
	open      []candidate // a binary heap
	waypoints []geom.Vec2
}

// Find returns the waypoints of a shortest path between two points, ending with
// to, or nil if there is no path. It goes diagonally where that cuts no corner.
// The result is valid until the next call.
func (f *Pathfinder) Find(m PlacedMap, from, to geom.Vec2) []geom.Vec2 {
	if !m.Bounds.Contains(from.Sub(m.Origin)) || !m.Bounds.Contains(to.Sub(m.Origin)) {
		return nil
	}
	cellAt := func(p geom.Vec2) cell {
		return cell{int32(math.Floor((p.X - m.Origin.X) / m.TileSize.X)), int32(math.Floor((p.Y - m.Origin.Y) / m.TileSize.Y))}
	}
	start, goal := cellAt(from), cellAt(to)
	if !m.walkable(goal) || !f.search(m, start, goal) {
		return nil
	}
	f.waypoints = append(f.waypoints[:0], to)
	var heading cell
	for c := goal; c != start; {
		previous := f.visits[c].from
		if step := (cell{c.x - previous.x, c.y - previous.y}); step != heading {
			heading, f.waypoints = step, append(f.waypoints, m.centerOf(c).Add(m.Origin))
		}
		c = previous
	}
	slices.Reverse(f.waypoints)
	return f.waypoints
}

func (m PlacedMap) centerOf(c cell) geom.Vec2 {
	return geom.V(float64(c.x)+0.5, float64(c.y)+0.5).Mul(m.TileSize)
}

func (m PlacedMap) walkable(c cell) bool {
	return m.Bounds.Contains(m.centerOf(c)) && !m.Blocked(int(c.x), int(c.y))
}

func (f *Pathfinder) search(m PlacedMap, start, goal cell) bool {
	if f.visits == nil {
		f.visits = map[cell]visit{}
	}
	clear(f.visits)
	f.visits[start], f.open = visit{}, append(f.open[:0], candidate{cell: start})
	for len(f.open) > 0 && len(f.visits) < maxSearched {
		at := f.pop()
		here := f.visits[at]
		if at == goal {
			return true
		}
		if here.closed {
			continue
		}
		here.closed = true
		f.visits[at] = here
		for _, d := range [...]cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
			next, cost := cell{at.x + d.x, at.y + d.y}, here.cost+math.Sqrt(float64(d.x*d.x+d.y*d.y))
			if known, ok := f.visits[next]; ok && known.cost <= cost+1e-9 || !m.walkable(next) {
				continue
			}
			if d.x != 0 && d.y != 0 && (!m.walkable(cell{next.x, at.y}) || !m.walkable(cell{at.x, next.y})) {
				continue
			}
			dx, dy := math.Abs(float64(goal.x-next.x)), math.Abs(float64(goal.y-next.y))
			f.visits[next] = visit{from: at, cost: cost}
			f.push(candidate{next, cost + max(dx, dy) + fmath.Mul(math.Sqrt2-1, min(dx, dy))})
		}
	}
	return false
}

// The heap is written out because container/heap would allocate for each item.
func (f *Pathfinder) push(c candidate) {
	f.open = append(f.open, c)
	for i := len(f.open) - 1; i > 0 && f.open[i].estimate < f.open[(i-1)/2].estimate; i = (i - 1) / 2 {
		f.open[i], f.open[(i-1)/2] = f.open[(i-1)/2], f.open[i]
	}
}

func (f *Pathfinder) pop() cell {
	best, last := f.open[0], len(f.open)-1
	f.open[0], f.open = f.open[last], f.open[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && f.open[child+1].estimate < f.open[child].estimate {
			child++
		}
		if f.open[i].estimate <= f.open[child].estimate {
			break
		}
		f.open[i], f.open[child] = f.open[child], f.open[i]
	}
	return best.cell
}
