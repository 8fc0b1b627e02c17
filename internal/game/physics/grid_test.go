package physics

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pinwheel/internal/geom"
)

// scatter gives clumps, exact ties and far outliers, which are what a grid can get wrong.
func scatter(random *rand.Rand) geom.Vec2 {
	switch random.IntN(10) {
	case 0:
		return geom.V(random.NormFloat64(), random.NormFloat64()).Scale(1e7)
	case 1, 2, 3:
		return geom.V(float64(random.IntN(6)), float64(random.IntN(6)))
	}
	return geom.V(random.Float64(), random.Float64()).Scale(400)
}

func TestNearestAgreesWithLookingAtEveryPoint(t *testing.T) {
	var g Grid
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		points := make([]Point, random.IntN(1500))
		for i := range points {
			points[i] = Point{scatter(random), int64(i + 1)}
		}
		g.Build(points, 0)
		for skip := range int64(50) {
			p, want, best := scatter(random), int64(0), math.Inf(1)
			for _, o := range points {
				if d := o.At.Sub(p); d.Dot(d) < best && o.ID != skip {
					want, best = o.ID, d.Dot(d)
				}
			}
			if got := g.Nearest(p, skip).ID; got != want {
				t.Fatalf("seed %d: got %d, want %d", seed, got, want)
			}
		}
	}
}

func TestNearestOthersAgreesWithNearest(t *testing.T) {
	var g Grid
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 2))
		points := make([]Point, random.IntN(1500))
		for i := range points {
			at := geom.V(random.Float64(), random.Float64()).Scale(40)
			switch seed % 3 {
			case 0:
				at = scatter(random)
			case 1:
				at = geom.V(math.Round(at.X), math.Round(at.Y)) // for ties
			}
			points[i] = Point{at, int64(i + 1)}
		}
		g.Build(points, 0)
		k := random.IntN(1 + len(points)/100)
		for id, got := range g.NearestOthers(k, len(points)) {
			p := g.Points[k]
			if want := g.Nearest(p.At, p.ID); id != p.ID || got != want {
				t.Fatalf("seed %d: point %d has %v, want point %d and %v", seed, id, got, p.ID, want)
			}
			k++
		}
		if k != len(points) {
			t.Fatalf("seed %d: it stopped at %d of %d", seed, k, len(points))
		}
	}
}

func TestNoIndexMissesAnOverlap(t *testing.T) {
	var index ShapeIndex
	var neighbors Neighbors
	var solids Solids
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 1))
		var shapes []Shape
		var all []int32
		solids.Begin()
		for i := range 1 + random.IntN(500) {
			size := geom.V(random.Float64(), random.Float64()).Scale(math.Pow(10, 4*random.Float64()*random.Float64()))
			shapes, all = append(shapes, Shape{Center: scatter(random), Half: size}), append(all, int32(i))
			solids.Add(Solid{Shape: shapes[i], Filter: Filter{int64(i + 1), 1, 1}})
		}
		solids.End()
		index.Build(shapes, all)
		wanted := make([]bool, len(shapes))
		for i := range wanted {
			wanted[i] = random.IntN(4) <= int(seed%4)
		}
		neighbors.Find(&index, wanted, len(shapes)*len(shapes), 1)
		for i, s := range shapes {
			first, end := neighbors.Span(i)
			timesListed := map[int]int{}
			for _, pair := range neighbors.Pairs[first:end] {
				timesListed[int(pair.Other)]++
			}
			if timesListed[i] > 0 || len(timesListed) != int(end-first) || !wanted[i] && end > first {
				t.Fatalf("seed %d: shape %d has the pairs %v", seed, i, neighbors.Pairs[first:end])
			}
			near := query{allowance: MaxBodyWork}
			solids.search(s.Bounds(), Filter{int64(i + 1), 1, 1}, &near)
			for k, o := range shapes {
				inSpace := slices.ContainsFunc(near.found, func(solid Solid) bool { return solid.Owner == int64(k+1) })
				if k != i && s.Overlaps(&o) && (!inSpace || wanted[i] && timesListed[k] == 0) {
					t.Fatalf("seed %d: %v overlaps %v; the solids have it: %v", seed, s, o, inSpace)
				}
			}
		}
	}
}
