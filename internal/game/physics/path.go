package physics

import (
	"math"
	"slices"

	"pinwheel/internal/geom"
)

// A search gives up after looking at this many cells.
const maxSearched = 1 << 16

type cell struct{ x, y int32 }

type visit struct {
	from cell
	cost float64
	done bool
}

type candidate struct {
	cell
	estimate float64
}

// A Pathfinder does A* over the cells of a tile map, reusing its memory.
type Pathfinder struct {
	visits map[cell]visit
	open   []candidate // a binary heap
	turns  []geom.Vec2
}

// Find gives the corners of a shortest way between two points, ending with to.
// It goes diagonally where that cuts no corner. The result is good until the
// next call, and nil if there is no way.
func (f *Pathfinder) Find(m PlacedMap, from, to geom.Vec2) []geom.Vec2 {
	if !m.Bounds.Contains(from.Sub(m.Origin)) || !m.Bounds.Contains(to.Sub(m.Origin)) {
		return nil
	}
	cellAt := func(p geom.Vec2) cell {
		return cell{int32(math.Floor((p.X - m.Origin.X) / m.TileSize.X)), int32(math.Floor((p.Y - m.Origin.Y) / m.TileSize.Y))}
	}
	start, goal := cellAt(from), cellAt(to)
	if !m.free(goal) || !f.search(m, start, goal) {
		return nil
	}
	f.turns = append(f.turns[:0], to)
	var heading cell
	for c := goal; c != start; {
		before := f.visits[c].from
		if step := (cell{c.x - before.x, c.y - before.y}); step != heading {
			heading, f.turns = step, append(f.turns, m.centerOf(c).Add(m.Origin))
		}
		c = before
	}
	slices.Reverse(f.turns)
	return f.turns
}

func (m PlacedMap) centerOf(c cell) geom.Vec2 {
	return geom.V(float64(c.x)+0.5, float64(c.y)+0.5).Mul(m.TileSize)
}

func (m PlacedMap) free(c cell) bool {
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
		if here.done {
			continue
		}
		here.done = true
		f.visits[at] = here
		for _, d := range [...]cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
			next, cost := cell{at.x + d.x, at.y + d.y}, here.cost+math.Hypot(float64(d.x), float64(d.y))
			if known, ok := f.visits[next]; ok && known.cost <= cost+1e-9 || !m.free(next) {
				continue
			}
			if d.x != 0 && d.y != 0 && (!m.free(cell{next.x, at.y}) || !m.free(cell{at.x, next.y})) {
				continue
			}
			dx, dy := math.Abs(float64(goal.x-next.x)), math.Abs(float64(goal.y-next.y))
			f.visits[next] = visit{from: at, cost: cost}
			f.push(candidate{next, cost + max(dx, dy) + (math.Sqrt2-1)*min(dx, dy)})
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
