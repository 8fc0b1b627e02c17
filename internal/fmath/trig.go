package fmath

import "math"

// Sin returns the sine of an angle in radians.
func Sin(x float64) float64 {
	rest, quarters := reduce(x)
	return sineAfter(rest, quarters)
}

// Cos returns the cosine of an angle in radians.
func Cos(x float64) float64 {
	rest, quarters := reduce(x)
	return sineAfter(rest, quarters+1)
}

// Sincos returns Sin(x) and Cos(x).
func Sincos(x float64) (sin, cos float64) {
	rest, quarters := reduce(x)
	sin, cos = sinNearZero(rest), cosNearZero(rest)
	if quarters&1 != 0 {
		sin, cos = cos, -sin
	}
	if quarters&2 != 0 {
		sin, cos = -sin, -cos
	}
	return sin, cos
}

// Tan returns the tangent of an angle in radians.
func Tan(x float64) float64 {
	sin, cos := Sincos(x)
	return sin / cos
}

// reduce splits an angle into whole quarter turns and a rest between -π/4 and π/4.
func reduce(x float64) (rest float64, quarters int) {
	// π/2 is the sum of these. The first two have 24 bits, so their products with a count below 2²⁹ are exact.
	const (
		high   = 0xc90fdap-23
		middle = 0xa22168p-47
		low    = math.Pi/2 - high - middle
	)
	switch size := math.Abs(x); {
	case size <= math.Pi/4:
		return x, 0
	case size < 1<<29:
	case size <= math.MaxFloat64:
		// Dropping the whole turns so is about as exact as x itself is.
		turns := x / (2 * math.Pi)
		x = Mul(turns-math.Floor(turns), 2*math.Pi)
	default:
		return math.NaN(), 0
	}
	count := math.RoundToEven(x * (2 / math.Pi))
	return x - Mul(count, high) - Mul(count, middle) - Mul(count, low), int(count)
}

// sineAfter returns the sine of x plus some quarter turns.
func sineAfter(x float64, quarters int) float64 {
	switch quarters & 3 {
	case 0:
		return sinNearZero(x)
	case 1:
		return cosNearZero(x)
	case 2:
		return -sinNearZero(x)
	}
	return -cosNearZero(x)
}

// sinNearZero sums the Taylor series to x¹⁷, which is enough up to π/4.
func sinNearZero(x float64) float64 {
	if x == 0 {
		return x // with its sign
	}
	x2 := x * x
	x4 := x2 * x2
	head := cubic(x2, -1.0/6, 1.0/120, -1.0/5040, 1.0/362880)
	tail := cubic(x2, -1.0/39916800, 1.0/6227020800, -1.0/1307674368000, 1.0/355687428096000)
	return x + Mul(x*x2, head+Mul(x4*x4, tail))
}

// cosNearZero sums the Taylor series to x¹⁶, which is enough up to π/4.
func cosNearZero(x float64) float64 {
	x2 := x * x
	x4 := x2 * x2
	head := cubic(x2, -1.0/2, 1.0/24, -1.0/720, 1.0/40320)
	tail := cubic(x2, -1.0/3628800, 1.0/479001600, -1.0/87178291200, 1.0/20922789888000)
	return 1 + Mul(x2, head+Mul(x4*x4, tail))
}

// Atan returns the angle whose tangent is x.
func Atan(x float64) float64 {
	switch size := math.Abs(x); {
	case size <= 1:
		return math.Copysign(atanUpToOne(size), x)
	case size > 1:
		return math.Copysign(math.Pi/2-atanUpToOne(1/size), x)
	}
	return math.NaN()
}

// atanUpToOne starts from the nearest multiple of 1/4, whose angle is known.
// That leaves at most 1/8, for which the Taylor series to t¹⁷ is enough.
func atanUpToOne(x float64) float64 {
	known := [...]float64{0, 0.24497866312686415417, 0.46364760900080611621, 0.64350110879328438680, math.Pi / 4}
	quarters := math.RoundToEven(4 * x)
	near := Mul(quarters, 0.25)
	t := (x - near) / (1 + Mul(x, near))
	t2 := t * t
	t4 := t2 * t2
	head := cubic(t2, -1.0/3, 1.0/5, -1.0/7, 1.0/9)
	tail := cubic(t2, -1.0/11, 1.0/13, -1.0/15, 1.0/17)
	return known[int(quarters)] + (t + Mul(t*t2, head+Mul(t4*t4, tail)))
}

// Atan2 returns the angle of the point (x, y), from -π to π.
func Atan2(y, x float64) float64 {
	width, height := math.Abs(x), math.Abs(y)
	var angle float64
	switch {
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case height == 0:
		angle = 0
	case height == width: // both may be infinite
		angle = math.Pi / 4
	default:
		angle = Atan(height / width)
	}
	if math.Signbit(x) {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// Asin returns the angle whose sine is x.
func Asin(x float64) float64 { return Atan2(x, otherLeg(x)) }

// Acos returns the angle whose cosine is x.
func Acos(x float64) float64 { return Atan2(otherLeg(x), x) }

// otherLeg returns √(1 - x²), in a form that stays accurate near 1.
func otherLeg(x float64) float64 { return math.Sqrt((1 - x) * (1 + x)) }
