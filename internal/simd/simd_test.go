package simd

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"golang.org/x/sys/cpu"

	"pinwheel/internal/geom"
)

func randomLanes(random *rand.Rand) *Lanes {
	odd := []float64{0, math.Copysign(0, -1), 1, -1, 3, 4, 5e-324, 1e-170, -1e160, math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN()}
	var lanes Lanes
	oddShare := random.IntN(3)
	for i := range lanes {
		lanes[i] = 10 * random.NormFloat64()
		if random.IntN(4) < oddShare {
			lanes[i] = odd[random.IntN(len(odd))]
		}
	}
	return &lanes
}

func randomSelection(random *rand.Rand) Selection {
	s, gaps := Selection{MayFill: random.IntN(2) == 0}, random.IntN(3)
	for i := random.IntN(3) * random.IntN(20); i < 256-random.IntN(2)*random.IntN(20); i += 1 + random.IntN(1+gaps) {
		s.Lanes = append(s.Lanes, uint8(i))
	}
	return s
}

func sameBits(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || a != a && b != b
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// wantSomeDone fails if a processor that has the instructions used none.
func wantSomeDone(t *testing.T, name string, done int) {
	t.Helper()
	if runtime.GOARCH == "amd64" && cpu.X86.HasAVX2 && done == 0 {
		t.Errorf("%s did no lane", name)
	}
}

func TestEachKernelGivesTheBitsOfPlainGo(t *testing.T) {
	column := make([]geom.Vec2, 512)
	ids, inOrder := make([]int64, 256), make([]int64, 256)
	for i := range column {
		column[i] = geom.V(float64(i), float64(-i))
	}
	for i := range ids {
		ids[i], inOrder[i] = int64(i*7919), int64(i<<9|(5+i+i/150))
	}
	for name, k := range map[string]struct {
		vector func(s Selection, out, a, b, c *Lanes) []uint8
		plain  func(i uint8, a, b, c float64) float64
	}{
		"Add":         {func(s Selection, out, a, b, _ *Lanes) []uint8 { return Add(s, out, a, b) }, func(_ uint8, a, b, _ float64) float64 { return a + b }},
		"Sub":         {func(s Selection, out, a, b, _ *Lanes) []uint8 { return Sub(s, out, a, b) }, func(_ uint8, a, b, _ float64) float64 { return a - b }},
		"Mul":         {func(s Selection, out, a, b, _ *Lanes) []uint8 { return Mul(s, out, a, b) }, func(_ uint8, a, b, _ float64) float64 { return a * b }},
		"Less":        {func(s Selection, out, a, b, _ *Lanes) []uint8 { return Less(s, out, a, b) }, func(_ uint8, a, b, _ float64) float64 { return truth(a < b) }},
		"LessOrEqual": {func(s Selection, out, a, b, _ *Lanes) []uint8 { return LessOrEqual(s, out, a, b) }, func(_ uint8, a, b, _ float64) float64 { return truth(a <= b) }},
		"Affine": {
			func(s Selection, out, a, _, _ *Lanes) []uint8 { return Affine(s, out, a, 0.9, 0.1) },
			func(_ uint8, a, _, _ float64) float64 { return float64(a*0.9) + 0.1 },
		},
		"SquaredBelow": {
			func(s Selection, out, a, b, _ *Lanes) []uint8 { return SquaredBelow(s, out, a, b, 25) },
			func(_ uint8, a, b, _ float64) float64 { return truth(geom.V(a, b).Squared() < 25) },
		},
		"SquaredAtLeast": {
			func(s Selection, out, a, b, _ *Lanes) []uint8 { return SquaredAtLeast(s, out, a, b, 25) },
			func(_ uint8, a, b, _ float64) float64 { return truth(geom.V(a, b).Squared() >= 25) },
		},
		"ScaledUnit x": {
			func(s Selection, out, a, b, c *Lanes) []uint8 { return ScaledUnit(s, out, new(Lanes), a, b, c) },
			func(_ uint8, a, b, c float64) float64 { return geom.V(a, b).Unit().Scale(c).X },
		},
		"ScaledUnit y": {
			func(s Selection, out, a, b, c *Lanes) []uint8 { return ScaledUnit(s, new(Lanes), out, a, b, c) },
			func(_ uint8, a, b, c float64) float64 { return geom.V(a, b).Unit().Scale(c).Y },
		},
		"Gather x": {
			func(s Selection, out, _, _, _ *Lanes) []uint8 { return Gather(s, out, new(Lanes), ids, 511, column) },
			func(i uint8, _, _, _ float64) float64 { return column[ids[i]&511].X },
		},
		"Gather x, mostly in order": {
			func(s Selection, out, _, _, _ *Lanes) []uint8 {
				return Gather(s, out, new(Lanes), inOrder, 511, column)
			},
			func(i uint8, _, _, _ float64) float64 { return column[inOrder[i]&511].X },
		},
		"Gather y, mostly in order": {
			func(s Selection, out, _, _, _ *Lanes) []uint8 {
				return Gather(s, new(Lanes), out, inOrder, 511, column)
			},
			func(i uint8, _, _, _ float64) float64 { return column[inOrder[i]&511].Y },
		},
		"Gather y": {
			func(s Selection, out, _, _, _ *Lanes) []uint8 { return Gather(s, new(Lanes), out, ids, 511, column) },
			func(i uint8, _, _, _ float64) float64 { return column[ids[i]&511].Y },
		},
	} {
		random, done := rand.New(rand.NewPCG(1, 2)), 0
		for range 200 {
			s, a, b, c, out := randomSelection(random), randomLanes(random), randomLanes(random), randomLanes(random), randomLanes(random)
			want := *out
			rest := k.vector(s, out, a, b, c)
			for _, i := range rest {
				out[i] = k.plain(i, a[i], b[i], c[i])
			}
			for _, i := range s.Lanes {
				want[i] = k.plain(i, a[i], b[i], c[i])
			}
			done += len(s.Lanes) - len(rest)
			for i := range want {
				mayDiffer := s.MayFill && i > int(s.Lanes[0]) && i < int(s.Lanes[len(s.Lanes)-1]) && !slices.Contains(s.Lanes, uint8(i))
				if !mayDiffer && !sameBits(out[i], want[i]) {
					t.Fatalf("%s of %v, %v and %v on lane %d is %v, want %v", name, a[i], b[i], c[i], i, out[i], want[i])
				}
			}
		}
		wantSomeDone(t, name, done)
	}
}

func TestGatherStaysInItsColumn(t *testing.T) {
	s, ids := Selection{Lanes: make([]uint8, 32)}, make([]int64, 32)
	for i := range s.Lanes {
		s.Lanes[i], ids[i] = uint8(i), int64(i)
	}
	if rest := Gather(s, new(Lanes), new(Lanes), ids, 63, make([]geom.Vec2, 31)); len(rest) != 32 {
		t.Errorf("it left %v", rest)
	}
}

func TestScatterStopsAtWhatItMayNotStore(t *testing.T) {
	random, done, ids := rand.New(rand.NewPCG(3, 4)), 0, make([]int64, 256)
	for i := range ids {
		ids[i] = int64(i<<20 | i)
	}
	for range 200 {
		lanes, x, y, column := randomSelection(random).Lanes, randomLanes(random), randomLanes(random), make([]geom.Vec2, 200)
		stored := lanes[:len(lanes)-len(Scatter(lanes, x, y, ids, 1<<20-1, column))]
		want := make([]geom.Vec2, len(column))
		for _, i := range stored {
			want[i] = geom.V(x[i], y[i])
		}
		if !slices.Equal(column, want) || slices.ContainsFunc(column, func(v geom.Vec2) bool { return !v.Finite() }) {
			t.Fatalf("stored %v, want %v", column, want)
		}
		done += len(stored)
	}
	wantSomeDone(t, "Scatter", done)
}

func TestSplitKeepsTheOrderOfLanes(t *testing.T) {
	random, total := rand.New(rand.NewPCG(5, 6)), 0
	for range 200 {
		var cond Lanes
		var yes, no [256]uint8
		share := random.IntN(5)
		for i := range cond {
			cond[i] = truth(random.IntN(4) < share)
		}
		lanes := randomSelection(random).Lanes
		done, count := Split(lanes, &cond, &yes, &no)
		var want [2][]uint8
		for _, i := range lanes[:done] {
			want[int(cond[i])] = append(want[int(cond[i])], i)
		}
		if !slices.Equal(yes[:count], want[1]) || !slices.Equal(no[:done-count], want[0]) {
			t.Fatalf("got %v and %v, want %v", no[:done-count], yes[:count], want)
		}
		total += done
	}
	wantSomeDone(t, "Split", total)
}

func TestAddScaledStopsBeforeASumThatIsNotFinite(t *testing.T) {
	random, total := rand.New(rand.NewPCG(7, 8)), 0
	for range 200 {
		a, b := randomLanes(random), randomLanes(random)
		to, from := make([]geom.Vec2, random.IntN(128)), []geom.Vec2{}
		for i := range to {
			to[i], from = geom.V(float64(i), -0.3), append(from, geom.V(a[i], b[i]))
		}
		want := slices.Clone(to)
		done := AddScaled(to, from, 1.0/60)
		for i := range done {
			want[i] = want[i].Add(from[i].Scale(1.0 / 60))
		}
		if !slices.Equal(to, want) || slices.ContainsFunc(to, func(v geom.Vec2) bool { return !v.Finite() }) {
			t.Fatalf("got %v, want %v", to, want)
		}
		total += done
	}
	wantSomeDone(t, "AddScaled", total)
}

func TestSkipZerosSkipsNothingElse(t *testing.T) {
	total := 0
	for first := range 40 {
		for _, v := range []geom.Vec2{{X: 5e-324}, {Y: -1}} {
			vectors := make([]geom.Vec2, 41)
			vectors[first] = v
			skipped := SkipZeros(vectors)
			if skipped > first {
				t.Errorf("it skipped %d, past %v at %d", skipped, v, first)
			}
			total += skipped
		}
	}
	wantSomeDone(t, "SkipZeros", total)
}
