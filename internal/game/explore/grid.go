package explore

import (
	"math"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/fmath"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

// A square is one of those that a grid divides a level into.
type square struct{ x, y int }

func (s square) plus(o square) square { return square{s.x + o.x, s.y + o.y} }

// stepsTo is the distance along the axes.
func (s square) stepsTo(o square) int { return max(s.x-o.x, o.x-s.x) + max(s.y-o.y, o.y-s.y) }

func neighborSteps() [4]square { return [...]square{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} }

// maxGridSquares is the size of the largest level whose walls are taken into account when estimating distances.
const maxGridSquares = 1 << 16

// A grid divides a level into squares about the size of the player, and knows which of them began solid.
type grid struct {
	size          float64
	origin        square
	width, height int
	solid         []bool
	bounds        geom.Rect // of all that the level began with
}

func newGrid(w *world.World, player interp.Entity) grid {
	const smallest, usual, largest = 4, 16, 256
	g := grid{size: usual, bounds: w.SceneSettings().Bounds}
	if shape, ok := w.Collider(player); player != 0 && ok {
		g.size = smallest
		for g.size < min(largest, max(shape.Bounds().W(), shape.Bounds().H())) {
			g.size *= 2
		}
	}
	if size := w.Content().Settings.Explore.Grid; size > 0 {
		g.size = size
	}
	if player == 0 {
		return g
	}
	g.bounds = g.bounds.Union(area(w, player))
	for _, e := range w.Entities() {
		if _, collides := w.Collider(e); collides || w.MapOf(e) != nil {
			g.bounds = g.bounds.Union(area(w, e))
		}
	}
	first, last := g.squareAt(g.bounds.Min).plus(square{-1, -1}), g.squareAt(g.bounds.Max).plus(square{1, 1})
	if width, height := last.x-first.x+1, last.y-first.y+1; width <= maxGridSquares/height {
		g.origin, g.width, g.height = first, width, height
	}
	isSolid := w.SolidTest(player)
	for i := range g.width * g.height {
		g.solid = append(g.solid, isSolid(g.rect(g.squareOf(i)).Grow(fmath.Mul(g.size, -0.25))))
	}
	return g
}

func (g *grid) squareAt(p geom.Vec2) square {
	const limit = 1 << 24
	index := func(x float64) int { return int(max(-limit, min(math.Floor(x/g.size), limit))) }
	return square{index(p.X), index(p.Y)}
}

func (g *grid) rect(s square) geom.Rect {
	corner := geom.V(float64(s.x), float64(s.y))
	return geom.Rect{Min: corner.Scale(g.size), Max: corner.Add(geom.V(1, 1)).Scale(g.size)}
}

func (g *grid) squareOf(index int) square {
	return g.origin.plus(square{index % g.width, index / g.width})
}

func (g *grid) indexOf(s square) (int, bool) {
	x, y := s.x-g.origin.x, s.y-g.origin.y
	return y*g.width + x, x >= 0 && y >= 0 && x < g.width && y < g.height
}

// A field estimates the distance from each square to a goal, in squares. It knows nothing of gravity,
// and takes a solid as slow to cross rather than impossible, since it may be a door. It is immutable.
type field struct {
	grid  *grid
	goal  square
	steps []int32 // nil if the goal is off the grid
}

func (g *grid) fieldTo(goal square) *field {
	const solidCost = 12
	f := &field{grid: g, goal: goal}
	first, ok := g.indexOf(goal)
	if !ok {
		return f
	}
	f.steps = make([]int32, len(g.solid))
	for i := range f.steps {
		f.steps[i] = math.MaxInt32
	}
	f.steps[first] = 0
	// This is Dijkstra's algorithm, with a bucket for each distance that is still open.
	var buckets [solidCost + 1][]int
	buckets[0] = []int{first}
	for distance, open := int32(0), 1; open > 0; distance++ {
		bucket := &buckets[int(distance)%len(buckets)]
		for _, index := range *bucket {
			for _, step := range neighborSteps() {
				next, inside := g.indexOf(g.squareOf(index).plus(step))
				through := distance + 1
				if inside && g.solid[next] {
					through = distance + solidCost
				}
				if inside && through < f.steps[next] {
					f.steps[next] = through
					buckets[int(through)%len(buckets)] = append(buckets[int(through)%len(buckets)], next)
					open++
				}
			}
		}
		open -= len(*bucket)
		*bucket = (*bucket)[:0]
	}
	return f
}

func (f *field) distance(from square) int {
	if f.steps == nil {
		return from.stepsTo(f.goal)
	}
	g := f.grid
	nearest := square{max(g.origin.x, min(from.x, g.origin.x+g.width-1)), max(g.origin.y, min(from.y, g.origin.y+g.height-1))}
	index, _ := g.indexOf(nearest)
	return int(f.steps[index]) + from.stepsTo(nearest)
}

// ahead returns the square that is some steps nearer to the goal. It takes turns between the axes where it can.
func (f *field) ahead(from square, steps int) square {
	for turn := range steps {
		best := from
		for i := range 4 {
			if next := from.plus(neighborSteps()[(i+2*turn)%4]); f.distance(next) < f.distance(best) {
				best = next
			}
		}
		from = best
	}
	return from
}
