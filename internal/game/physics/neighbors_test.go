package physics

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pinwheel/internal/geom"
)

func TestAShapeThatIsNotIndexedKeepsNoNeighborsFromBefore(t *testing.T) {
	shape := Box(geom.XYWH(0, 0, 8, 8))
	var index ShapeIndex
	var neighbors Neighbors
	index.Build([]Shape{shape, shape, shape}, []int32{0, 1, 2})
	neighbors.Find(&index, []bool{true, true, true}, 100, 1)
	index.Build([]Shape{shape, shape}, []int32{1})
	neighbors.Find(&index, []bool{true, true}, 100, 1)
	if got := neighbors.Pairs; len(got) > 0 {
		t.Errorf("got %v", got)
	}
}

func TestNeighborsAreTheSameOnAnyNumberOfCores(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var shapes []Shape
	var all []int32
	for i := range 20_000 {
		size := 4 + 40*float64(bit(i%50 == 0))
		shapes = append(shapes, Shape{Center: geom.V(random.Float64(), random.Float64()).Scale(4000), Half: geom.V(size, size)})
		all = append(all, int32(i))
	}
	var index ShapeIndex
	var one, several Neighbors
	index.Build(shapes, all)
	wanted := slices.Repeat([]bool{true}, len(shapes))
	one.Find(&index, wanted, math.MaxInt, 1)
	count := len(one.Pairs)
	fits := several.Find(&index, wanted, count, 3)
	for _, pairs := range [][]Pair{one.Pairs, several.Pairs} {
		slices.SortFunc(pairs, func(a, b Pair) int { return cmp.Or(cmp.Compare(a.Shape, b.Shape), cmp.Compare(a.Other, b.Other)) })
	}
	if !fits || count == 0 || !slices.Equal(one.Pairs, several.Pairs) {
		t.Errorf("one core found %d pairs, and three found %d or others", count, len(several.Pairs))
	}
	fits = several.Find(&index, wanted, count-1, 3)
	if fits || len(several.Pairs) > 0 {
		t.Errorf("%d pairs were listed past the limit", len(several.Pairs))
	}
}

func TestCertainPairsOverlap(t *testing.T) {
	random, certain := rand.New(rand.NewPCG(3, 4)), 0
	for range 40 {
		var shapes []Shape
		var all []int32
		for i := range int32(200) {
			shape := Shape{Center: geom.V(random.Float64(), random.Float64()).Scale(120), Radius: 4 + random.Float64()}
			if random.IntN(2) == 0 {
				shape.Half, shape.Radius = geom.V(3+random.Float64(), 3+2*random.Float64()), 0
			}
			shapes, all = append(shapes, shape), append(all, i)
		}
		var index ShapeIndex
		var neighbors Neighbors
		index.Build(shapes, all)
		neighbors.Find(&index, slices.Repeat([]bool{true}, len(shapes)), math.MaxInt, 1)
		for _, pair := range neighbors.Pairs {
			certain += bit(pair.Certain)
			if pair.Certain && !shapes[pair.Shape].Overlaps(&shapes[pair.Other]) {
				t.Fatalf("%v does not overlap %v", shapes[pair.Shape], shapes[pair.Other])
			}
		}
	}
	if certain == 0 {
		t.Error("no pair was certain")
	}
}

func TestTheSweepPairsAllShapesWithinReach(t *testing.T) {
	var index ShapeIndex
	var neighbors Neighbors
	for seed := range uint64(24) {
		random := rand.New(rand.NewPCG(seed, 3))
		half := Skin * []float64{0.2, 3, 1000}[seed%3]
		side := half * []float64{12, 40, 200, 600}[seed%4]
		shapes, all, wanted := make([]Shape, 400), make([]int32, 400), make([]bool, 400)
		for i := range shapes {
			shapes[i] = Shape{Center: geom.V(random.Float64(), random.Float64()).Scale(side), Half: geom.V(half, half)}
			all[i], wanted[i] = int32(i), true
		}
		index.Build(shapes, all)
		neighbors.Find(&index, wanted, len(shapes)*len(shapes), 1)
		for i, s := range shapes {
			var got, want []int32
			for k, o := range shapes {
				if d := o.Center.Sub(s.Center); k != i && max(math.Abs(d.X), math.Abs(d.Y)) <= 2*half+2*Skin {
					want = append(want, int32(k))
				}
			}
			first, end := neighbors.Span(i)
			for _, pair := range neighbors.Pairs[first:end] {
				got = append(got, pair.Other)
			}
			slices.Sort(got)
			if !slices.Equal(got, want) {
				t.Fatalf("seed %d: shape %d is paired with %v, want %v", seed, i, got, want)
			}
		}
	}
}

func TestLaterPointsAreListedOnceOverSeveralRows(t *testing.T) {
	random, points := rand.New(rand.NewPCG(1, 4)), make([]Point, 300)
	for i := range points {
		points[i].At = geom.V(random.Float64(), random.Float64()).Scale(100)
	}
	var g Grid
	g.Build(points, 0)
	reach := 3.5 * g.cellSize
	var all []pointPair
	for a := range int32(len(points)) {
		for b := a + 1; b < int32(len(points)); b++ {
			all = append(all, pointPair{a, b})
		}
	}
	got, want := keepWithin(g.appendLaterPoints(nil, 0, len(points), reach), g.Points, reach), keepWithin(all, g.Points, reach)
	slices.SortFunc(got, func(p, q pointPair) int { return cmp.Or(cmp.Compare(p.a, q.a), cmp.Compare(p.b, q.b)) })
	if !slices.Equal(got, want) {
		t.Errorf("got %d pairs, want %d", len(got), len(want))
	}
}
