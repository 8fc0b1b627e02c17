package physics

import (
	"math"
	"slices"

	"pinwheel/internal/fmath"
	"pinwheel/internal/geom"
)

const (
	maxSearched = 1 << 16   // cells, after which a search gives up
	MaxPathWork = 6_000_000 // the allowance of one search, in units of a few nanoseconds
	cellWork    = 24
)

// A Pathfinder does A* over the cells of a tile map, reusing its memory.
//
// A body that does not fit in a cell needs a block of them. Its search is over
// blocks, each named by its top left cell.
type Pathfinder struct {
	Work int // that the last search took

	m      PlacedMap
	block  geom.Vec2 // in cells
	offset geom.Vec2 // of a block's center from the position of the entity in it
	query

	cells     cellTable
	open      []candidate // a binary heap
	flood     []cell      // those from which the goal is known to be reachable
	waypoints []geom.Vec2
}

// A candidate is a cell in the open set, with the estimated cost of a path through it.
type candidate struct {
	cell
	estimate float64
}

// Find returns the waypoints of a shortest path between two points, ending with
// to, or nil if there is no path. It goes diagonally where that cuts no corner.
// The path leaves room for a box around the position, which may be empty.
// The result is valid until the next call.
func (f *Pathfinder) Find(m PlacedMap, from, to geom.Vec2, box geom.Rect) []geom.Vec2 {
	f.Work = 1
	if !m.Bounds.Contains(from.Sub(m.Origin)) || !m.Bounds.Contains(to.Sub(m.Origin)) {
		return nil
	}
	f.m, f.block, f.offset, f.allowance = m, geom.V(1, 1), geom.Vec2{}, MaxPathWork
	oneCell := geom.Around(geom.Vec2{}, m.TileSize.Scale(0.5)).Grow(Skin)
	fitsCell := oneCell.Union(box) == oneCell
	if !fitsCell {
		cellsFor := func(size, tile float64) float64 { return max(1, min(1<<16, math.Ceil((size-Skin)/tile))) }
		f.block = geom.V(cellsFor(box.W(), m.TileSize.X), cellsFor(box.H(), m.TileSize.Y))
		f.offset = box.Center()
		if !f.block.Finite() || !m.Bounds.Grow(1<<24).Contains(from.Add(f.offset).Sub(m.Origin)) {
			return nil
		}
	}
	f.cells.clear()
	start := f.cellAt(from)
	goal, found := f.goalNear(to, fitsCell)
	found = found && f.search(start, goal)
	f.Work = MaxPathWork - f.allowance
	if !found {
		return nil
	}
	f.waypoints = append(f.waypoints[:0], to)
	var heading cell
	for c := goal; c != start; c = c.plus(heading.reversed()) {
		if step := steps()[f.cells.at(c).step]; step != heading {
			heading = step
			f.waypoints = append(f.waypoints, f.positionIn(c))
		}
	}
	// A wide body first lines up with its first stretch, or it could catch on the edge of a gap that just fits it.
	switch lane := f.positionIn(start); {
	case fitsCell || !f.walkable(start):
	case heading.x == 0 && heading.y != 0:
		f.waypoints = append(f.waypoints, geom.V(lane.X, from.Y))
	case heading.y == 0 && heading.x != 0:
		f.waypoints = append(f.waypoints, geom.V(from.X, lane.Y))
	}
	slices.Reverse(f.waypoints)
	return f.waypoints
}

// cellAt returns the block that is nearest to an entity at a position.
func (f *Pathfinder) cellAt(position geom.Vec2) cell {
	p, shift := position.Add(f.offset).Sub(f.m.Origin), f.block.Sub(geom.V(1, 1)).Scale(0.5)
	return cell{int32(math.Floor(p.X/f.m.TileSize.X - shift.X)), int32(math.Floor(p.Y/f.m.TileSize.Y - shift.Y))}
}

// areaOf returns what a block covers, in the map's coordinates.
func (f *Pathfinder) areaOf(c cell) geom.Rect {
	corner := geom.V(float64(c.x), float64(c.y))
	return geom.Rect{Min: corner.Mul(f.m.TileSize), Max: corner.Add(f.block).Mul(f.m.TileSize)}
}

func (f *Pathfinder) positionIn(c cell) geom.Vec2 {
	return f.areaOf(c).Center().Add(f.m.Origin).Sub(f.offset)
}

// goalNear returns the block in which a path to a target ends. For a wide body that is
// the nearest free one that reaches the target, since a target is often beside a wall.
func (f *Pathfinder) goalNear(target geom.Vec2, fitsCell bool) (goal cell, found bool) {
	nearest := f.cellAt(target)
	if free := f.walkable(nearest); free || fitsCell {
		return nearest, free
	}
	reach, best := cell{int32(f.block.X+1) / 2, int32(f.block.Y+1) / 2}, math.Inf(1)
	for y := -reach.y; y <= reach.y; y++ {
		for x := -reach.x; x <= reach.x && f.allowance >= 0; x++ {
			c := nearest.plus(cell{x, y})
			f.allowance--
			covers := f.areaOf(c).Contains(target.Sub(f.m.Origin))
			if squared := f.positionIn(c).Sub(target).Squared(); covers && squared < best && f.walkable(c) {
				goal, best, found = c, squared, true
			}
		}
	}
	return goal, found
}

func (f *Pathfinder) walkable(c cell) bool {
	v := f.cells.at(c)
	if v.flags&examined == 0 {
		v.flags |= examined
		if f.isFree(f.areaOf(c)) {
			v.flags |= free
		}
	}
	return v.flags&free != 0
}

func (f *Pathfinder) isFree(area geom.Rect) bool {
	f.allowance -= cellWork
	if !f.m.Bounds.Contains(area.Center()) {
		return false
	}
	f.found = f.found[:0]
	(&PlacedMap{Map: f.m.Map}).search(area, &f.query)
	box := Box(area)
	for i := range f.found {
		if s := &f.found[i]; !s.OneWay && (s.Polygon == nil || box.Overlaps(&s.Shape)) {
			return false
		}
	}
	return f.allowance >= 0
}

// steps lists the moves to a neighbor, the straight ones first.
func steps() [8]cell {
	return [...]cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}
}

func (f *Pathfinder) search(start, goal cell) bool {
	const floodAfter = 256 // cells. Most searches are over sooner
	f.cells.at(start).flags |= reached
	f.cells.at(goal).flags |= flooded
	f.open = append(f.open[:0], candidate{cell: start})
	f.flood = append(f.flood[:0], goal)
	connected, floodedFrom := false, 0
	for count := 1; len(f.open) > 0 && count < maxSearched && f.allowance >= 0; {
		at := f.pop()
		if at == goal {
			return true
		}
		count += f.expand(at, goal)
		// A flood from the goal soon shows if that is walled in, however large the rest of the map is.
		if count > floodAfter && !connected {
			if floodedFrom == len(f.flood) {
				return false
			}
			connected = f.floodFrom(f.flood[floodedFrom])
			floodedFrom++
		}
	}
	return false
}

// expand puts a cell's neighbors in the open set, and returns how many of them had not been reached before.
func (f *Pathfinder) expand(at, goal cell) (added int) {
	here := f.cells.at(at)
	if here.flags&closed != 0 {
		return 0
	}
	here.flags |= closed
	f.allowance -= cellWork
	for step, d := range steps() {
		next, cost := at.plus(d), here.cost+math.Sqrt(float64(d.x*d.x+d.y*d.y))
		there := f.cells.at(next)
		if there.flags&reached != 0 && there.cost <= cost+1e-9 || !f.walkable(next) {
			continue
		}
		if d.x != 0 && d.y != 0 && (!f.walkable(cell{next.x, at.y}) || !f.walkable(cell{at.x, next.y})) {
			continue
		}
		if there.flags&reached == 0 {
			added++
		}
		there.cost, there.step, there.flags = cost, uint8(step), there.flags&^closed|reached
		dx, dy := math.Abs(float64(goal.x-next.x)), math.Abs(float64(goal.y-next.y))
		f.push(candidate{next, cost + max(dx, dy) + fmath.Mul(math.Sqrt2-1, min(dx, dy))})
	}
	return added
}

// floodFrom adds a cell's free neighbors to the flood. It reports whether the search has reached one of them.
func (f *Pathfinder) floodFrom(at cell) bool {
	all := steps()
	for _, d := range all[:4] {
		next := at.plus(d)
		v := f.cells.at(next)
		if v.flags&reached != 0 {
			return true
		}
		if v.flags&flooded == 0 && f.walkable(next) {
			v.flags |= flooded
			f.flood = append(f.flood, next)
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
