package fmath

import "math"

// ln 2 is the sum of these. The first has 32 bits, so its product with an exponent is exact.
const (
	ln2High = 0xb17217f7p-32
	ln2Low  = math.Ln2 - ln2High
)

// Exp returns e to the power of x.
func Exp(x float64) float64 { return expWide(wide{x, 0}) }

func expWide(x wide) float64 {
	const beyondRange = 800
	switch {
	case math.IsNaN(x.high):
		return math.NaN()
	case x.high > beyondRange:
		return math.Inf(1)
	case x.high < -beyondRange:
		return 0
	}
	fraction, exponent := splitExp(x)
	return math.Ldexp(1+fraction, exponent)
}

// splitExp returns eˣ as (1 + fraction) × 2^exponent. It sums the Taylor series to r¹³, which is enough up to ln 2 / 2.
func splitExp(x wide) (fraction float64, exponent int) {
	count := math.RoundToEven(x.high * math.Log2E)
	rest := sum(x.high-Mul(count, ln2High), x.low-Mul(count, ln2Low))
	r := rest.high
	r2 := r * r
	r4 := r2 * r2
	head := cubic(r, 1.0/2, 1.0/6, 1.0/24, 1.0/120)
	middle := cubic(r, 1.0/720, 1.0/5040, 1.0/40320, 1.0/362880)
	tail := cubic(r, 1.0/3628800, 1.0/39916800, 1.0/479001600, 1.0/6227020800)
	return r + (rest.low + Mul(r2, head+Mul(r4, middle+Mul(r4, tail)))), int(count)
}

// expm1 returns eˣ - 1, which stays accurate near 0. x must be from 0 to 700.
func expm1(x float64) float64 {
	fraction, exponent := splitExp(wide{x, 0})
	return math.Ldexp(fraction, exponent) + (math.Ldexp(1, exponent) - 1)
}

// Log returns the natural logarithm.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case math.IsInf(x, 1):
		return x
	case x > 0:
		return logWide(x).high
	}
	return math.NaN()
}

// Log10 returns the decimal logarithm. That of a power of ten is whole.
func Log10(x float64) float64 {
	if !isPositiveAndFinite(x) {
		return Log(x)
	}
	const (
		high = 0x6f2dec54p-32
		low  = math.Log10E - high
	)
	ln := logWide(x)
	product := ln.times(high)
	return product.high + (product.low + Mul(ln.high, low))
}

func isPositiveAndFinite(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// logWide takes a positive and finite x. It writes that as m × 2^exponent with m
// near 1, and sums the series ln m = 2(s + s³/3 + s⁵/5 + …) for s = (m-1)/(m+1).
func logWide(x float64) wide {
	m, exponent := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, exponent = Mul(2, m), exponent-1
	}
	s := sum(m, 1).reciprocal().times(m - 1)
	s2 := s.high * s.high
	s8 := (s2 * s2) * (s2 * s2)
	head := cubic(s2, 1.0/3, 1.0/5, 1.0/7, 1.0/9)
	middle := cubic(s2, 1.0/11, 1.0/13, 1.0/15, 1.0/17)
	tail := cubic(s2, 1.0/19, 1.0/21, 1.0/23, 1.0/25)
	series := s.low + Mul(s.high*s2, head+Mul(s8, middle+Mul(s8, tail)))

	count := float64(exponent)
	large := sum(Mul(count, ln2High), Mul(2, s.high))
	return sum(large.high, large.low+Mul(2, series)+Mul(count, ln2Low))
}

// Pow returns x to the power of y.
func Pow(x, y float64) float64 {
	if y == math.Floor(y) || math.Abs(y) == 0.5 || math.IsNaN(y) || !isPositiveAndFinite(x) {
		// Package math then only multiplies, takes a root or gives a special case, which is the same everywhere.
		return math.Pow(x, y)
	}
	return expWide(logWide(x).times(y))
}

// Above this, e⁻ˣ is too small to change the sum or the difference of eˣ and it.
const largeHyperbolic = 20

// Sinh returns the hyperbolic sine.
func Sinh(x float64) float64 {
	size := math.Abs(x)
	if size < largeHyperbolic {
		grown := expm1(size)
		return math.Copysign((grown+grown/(grown+1))/2, x)
	}
	return math.Copysign(Cosh(x), x)
}

// Cosh returns the hyperbolic cosine.
func Cosh(x float64) float64 {
	size := math.Abs(x)
	if size < largeHyperbolic {
		grown := Exp(size)
		return (grown + 1/grown) / 2
	}
	return Exp(size) / 2
}

// Tanh returns the hyperbolic tangent.
func Tanh(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	grown := expm1(Mul(2, min(math.Abs(x), largeHyperbolic)))
	return math.Copysign(grown/(grown+2), x)
}
