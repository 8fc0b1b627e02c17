package fmath

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pinwheel/internal/digest"
)

// A pair is one of our functions and its namesake in package math. Those of one argument ignore y.
type pair struct {
	ours, theirs func(x, y float64) float64
	reach        float64 // random arguments are up to this size
	units        float64 // how far apart the results may be, in units in the last place
}

func pairs() map[string]pair {
	unary := func(ours, theirs func(float64) float64, reach, units float64) pair {
		return pair{func(x, _ float64) float64 { return ours(x) }, func(x, _ float64) float64 { return theirs(x) }, reach, units}
	}
	// Package math's Asin, Acos and Tan lose digits in places, and its Log10 and Pow round several times.
	return map[string]pair{
		"Sin": unary(Sin, math.Sin, 1e5, 2), "Cos": unary(Cos, math.Cos, 1e5, 2), "Tan": unary(Tan, math.Tan, 1e3, 32),
		"Asin": unary(Asin, math.Asin, 0.9, 6), "Acos": unary(Acos, math.Acos, 0.9, 12), "Atan": unary(Atan, math.Atan, 1e3, 3),
		"Sinh": unary(Sinh, math.Sinh, 700, 4), "Cosh": unary(Cosh, math.Cosh, 700, 3), "Tanh": unary(Tanh, math.Tanh, 30, 4),
		"Exp": unary(Exp, math.Exp, 700, 2), "Log": unary(Log, math.Log, 1e9, 1),
		"Log10": unary(Log10, func(x float64) float64 { return math.Log(x) / math.Ln10 }, 1e9, 2),
		"Atan2": {Atan2, math.Atan2, 1e3, 3}, "Pow": {Pow, math.Pow, 20, 24},
	}
}

// eachArgument calls try with seeded numbers of every size up to reach.
func eachArgument(reach float64, try func(x, y float64)) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() float64 {
		return math.Ldexp(MulAdd(2, random.Float64(), -1)*reach, -random.IntN(2)*random.IntN(30))
	}
	for range 20_000 {
		try(draw(), draw())
	}
}

func eachSpecialCase(try func(x, y float64)) {
	special := []float64{0, math.Copysign(0, -1), 1, -1, 0.5, -0.5, 2, -3, 1000, -1000, math.Inf(1), math.Inf(-1), math.NaN()}
	for _, x := range special {
		for _, y := range special {
			try(x, y)
		}
	}
}

func TestFunctionsAgreeWithPackageMath(t *testing.T) {
	for name, p := range pairs() {
		t.Run(name, func(t *testing.T) {
			check := func(x, y float64) {
				got, want := p.ours(x, y), p.theirs(x, y)
				unit := math.Nextafter(math.Abs(want), math.Inf(1)) - math.Abs(want)
				near := want != 0 && math.Abs(got-want) <= p.units*unit
				if !near && digest.Bits(got) != digest.Bits(want) {
					t.Fatalf("at (%v, %v): got %v, want %v", x, y, got, want)
				}
			}
			eachArgument(p.reach, check)
			eachSpecialCase(check)
		})
	}
}

func TestRoundResultsAreExact(t *testing.T) {
	for _, c := range [][2]float64{
		{Pow(2, 10), 1024}, {Pow(10, -2), 0.01}, {Pow(9, 1.5), 27}, {Pow(16, 0.25), 2}, {Pow(8, 1.0/3), 2}, {Pow(1, 0.3), 1},
		{Log(math.E), 1}, {Exp(0), 1}, {Sin(math.Pi / 2), 1}, {Cos(math.Pi), -1},
		{Atan2(3, 3), math.Pi / 4}, {Atan2(1, 0), math.Pi / 2}, {Asin(1), math.Pi / 2}, {Acos(-1), math.Pi},
	} {
		if c[0] != c[1] {
			t.Errorf("got %v, want %v", c[0], c[1])
		}
	}
	for n := -22; n <= 22; n++ {
		if got := Log10(math.Pow10(n)); got != float64(n) {
			t.Errorf("Log10(1e%d) = %v", n, got)
		}
	}
}

func TestSincosIsSinAndCosOnTheUnitCircle(t *testing.T) {
	for _, reach := range []float64{10, 1e12, math.MaxFloat64} {
		eachArgument(reach, func(x, _ float64) {
			sin, cos := Sincos(x)
			if sin != Sin(x) || cos != Cos(x) || math.Abs(math.Hypot(sin, cos)-1) > 1e-15 || math.Abs(sin-math.Sin(x)) > 1e-15*math.Abs(x) {
				t.Fatalf("Sincos(%v) = %v, %v", x, sin, cos)
			}
		})
	}
}

func TestClampToInt(t *testing.T) {
	for x, want := range map[float64]int{2.9: 2, -1.5: -1, -4: -3, 1e300: 7, math.Inf(-1): -3, math.NaN(): -3} {
		if got := ClampToInt(x, -3, 7); got != want {
			t.Errorf("ClampToInt(%v) = %d, want %d", x, got, want)
		}
	}
}

// The results are pinned, so a change in Go or in this package cannot silently change recorded runs.
func TestSameOnEveryProcessor(t *testing.T) {
	var h digest.Hash
	all := pairs()
	for _, name := range slices.Sorted(maps.Keys(all)) {
		add := func(x, y float64) { h.Floats(all[name].ours(x, y), all[name].ours(x, math.Round(y))) }
		eachArgument(all[name].reach, add)
		eachArgument(1e12, add)
		eachSpecialCase(add)
	}
	if got, want := h.Sum(), uint64(0x45346379a938b5aa); got != want {
		t.Errorf("the results hash to %#x, want %#x", got, want)
	}
}
