package layout

import (
	"cmp"
	"math/rand/v2"
	"testing"

	"pinwheel/internal/geom"
)

func boxes(random *rand.Rand, n int) []Item {
	items := make([]Item, n)
	for i := range items {
		items[i].Size = geom.V(float64(100+random.IntN(120)), float64(26+random.IntN(150)))
	}
	return items
}

func TestNothingOverlapsWhateverTheLinks(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		items := boxes(random, 1+random.IntN(50))
		var links []Link
		for i := range items {
			links = append(links, Link{From: random.IntN(len(items)), To: random.IntN(len(items)), Kind: Kind(random.IntN(5))})
			if seed%2 == 1 {
				items[i].Constraint, items[i].At, items[i].Frame = Constraint(random.IntN(3)), geom.V(float64(i*250), float64(random.IntN(300))), random.IntN(3)
			}
		}
		at := Arrange(items, links, nil)
		for i, a := range items {
			if a.Constraint == Fixed && at[i] != a.At || !at[i].Finite() {
				t.Fatalf("seed %d moved %d to %v", seed, i, at[i])
			}
			for j, b := range items[:i] {
				if (geom.Rect{Min: at[i], Max: at[i].Add(a.Size)}).Overlaps(geom.Rect{Min: at[j], Max: at[j].Add(b.Size)}) {
					t.Fatalf("seed %d: %d overlaps %d", seed, i, j)
				}
			}
		}
	}
}

func TestDirections(t *testing.T) {
	for seed := range uint64(100) {
		for _, kind := range []Kind{Control, Data, Child} {
			random := rand.New(rand.NewPCG(seed, 0))
			items := boxes(random, 30)
			var links []Link
			for i := 1; i < len(items); i++ {
				l := Link{From: random.IntN(i), To: i, Kind: kind}
				if kind == Data {
					l.From, l.To = l.To, l.From
				}
				links = append(links, l)
				if kind == Control {
					links = append(links, Link{From: random.IntN(i), To: i})
				}
			}
			at, right := Arrange(items, links, nil), map[int]float64{}
			for _, l := range links {
				gap := at[l.To].Sub(at[l.From].Add(items[l.From].Size))
				last, later := right[l.From]
				if kind != Child && gap.X <= 0 || kind == Child && (gap.Y <= 0 || later && at[l.To].X <= last) {
					t.Fatalf("seed %d: link %+v runs the wrong way", seed, l)
				}
				right[l.From] = at[l.To].X + items[l.To].Size.X
			}
		}
	}
}

func TestANewBoxGoesBesideItsNeighbor(t *testing.T) {
	size := geom.V(100, 50)
	at := Arrange([]Item{{Size: size, At: geom.V(900, -400), Constraint: Fixed}, {Size: size}}, []Link{{From: 0, To: 1}}, nil)
	if want := geom.V(1000+flowGap, -400); at[1] != want {
		t.Errorf("it went to %v, want %v", at[1], want)
	}
}

func BenchmarkArrange5000(b *testing.B) {
	for kind, name := range []string{"flow", "data", "tree"} {
		b.Run(name, func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 0))
			items, links := boxes(random, 5000), []Link{}
			for i := 1; i < len(items); i++ {
				links = append(links, Link{From: random.IntN(i), To: i, Kind: Kind(kind)})
			}
			for b.Loop() {
				Arrange(items, links, nil)
			}
		})
	}
}

func TestAServiceLeavesRoomForChildWires(t *testing.T) {
	size := geom.V(100, 80)
	items := []Item{{Size: size}, {Size: size}, {Size: size}, {Size: size}}
	at := Arrange(items, []Link{{From: 0, To: 1, Kind: Child}, {From: 0, To: 2, Kind: Control}, {From: 3, To: 2, Kind: Data}}, nil)
	if at[3].X < at[0].X+size.X || at[3].Y > at[0].Y {
		t.Errorf("the flow's data is at %v, under the parent at %v", at[3], at[0])
	}
}

func TestDataFromATriggerRunsForward(t *testing.T) {
	size := geom.V(100, 80)
	items := []Item{{Size: size}, {Size: size}, {Size: size}, {Size: size}}
	links := []Link{{From: 0, To: 1}, {From: 0, To: 2, Kind: Data}, {From: 2, To: 3, Kind: Data}, {From: 3, To: 1, Kind: Data}}
	at := Arrange(items, links, nil)
	for _, l := range links {
		if at[l.To].X <= at[l.From].X+size.X {
			t.Errorf("%+v runs backward in %v", l, at)
		}
	}
}

func TestALeafsLongFlowHangsBelowItsSiblings(t *testing.T) {
	items := make([]Item, 6)
	for i := range items {
		items[i].Size = geom.V(150, 60)
	}
	links := []Link{{From: 0, To: 1, Kind: Child}, {From: 0, To: 2, Kind: Child}, {From: 1, To: 3}, {From: 3, To: 4}, {From: 4, To: 5}}
	if at := Arrange(items, links, nil); at[2].X > at[1].X+150+flowGap || at[3].Y < at[2].Y+60 || at[3].X <= at[1].X+150 {
		t.Errorf("it is laid out as %v", at)
	}
}

func TestDataWithSeveralUsersRunsForwardToAll(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		items, links := boxes(random, 12), []Link{{From: 0, To: 1}}
		for i := 2; i < len(items); i++ {
			for range 2 {
				links = append(links, Link{From: i, To: 1 + random.IntN(i-1), Kind: Data})
			}
		}
		random.Shuffle(len(links), func(i, j int) { links[i], links[j] = links[j], links[i] })
		at := Arrange(items, links, nil)
		for _, l := range links {
			if at[l.To].X <= at[l.From].X+items[l.From].Size.X {
				t.Fatalf("seed %d: %+v runs backward", seed, l)
			}
		}
	}
}

func TestSharedDataStaysNearAReader(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		const flows, data = 6, 3
		items, links := boxes(random, 2*flows+data), []Link{}
		for k := range flows {
			links = append(links, Link{From: 2 * k, To: 2*k + 1})
			if seed%2 == 1 {
				at := geom.V(float64(random.IntN(3000)), float64(500*k))
				items[2*k].Constraint, items[2*k].At = Fixed, at
			}
		}
		for i := 2 * flows; i < len(items); i++ {
			for range 2 {
				links = append(links, Link{From: i, To: 2*random.IntN(flows) + 1, Kind: Data})
			}
		}
		at, nearest := Arrange(items, links, nil), map[int]float64{}
		rect := func(i int) geom.Rect { return geom.Rect{Min: at[i], Max: at[i].Add(items[i].Size)} }
		for _, l := range links[flows:] {
			gap := gapBetween(rect(l.From), rect(l.To))
			nearest[l.From] = min(gap, cmp.Or(nearest[l.From], gap))
		}
		for i, gap := range nearest {
			if gap > 2*maxDataGap {
				t.Errorf("seed %d: %d is %.0f from its nearest reader", seed, i, gap)
			}
		}
	}
}

func TestDataSharedByTwoFlowsRunsForwardToBoth(t *testing.T) {
	items := make([]Item, 7)
	for i := range items {
		items[i].Size = geom.V(150, 60)
	}
	links := []Link{{From: 0, To: 1}, {From: 1, To: 2}, {From: 2, To: 3}, {From: 4, To: 5}, {From: 6, To: 3, Kind: Data}, {From: 6, To: 5, Kind: Data}}
	if at := Arrange(items, links, nil); at[6].X+150 >= min(at[3].X, at[5].X) {
		t.Errorf("it is laid out as %v", at)
	}
}
