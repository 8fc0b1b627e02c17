package fmath

// A wide number is the sum of two floats, and has about twice the digits of one.
// The technique is known as double-double arithmetic. Pow needs it, since it
// multiplies the error of a logarithm by the exponent.
type wide struct{ high, low float64 }

// sum returns a + b exactly.
func sum(a, b float64) wide {
	rounded := a + b
	fromB := rounded - a
	return wide{rounded, (a - (rounded - fromB)) + (b - fromB)}
}

// halves splits x into two floats of 26 bits each, whose products are exact.
func halves(x float64) (high, low float64) {
	scaled := Mul(x, 1<<27+1)
	high = scaled - (scaled - x)
	return high, x - high
}

func (w wide) times(x float64) wide {
	a, b := halves(w.high)
	c, d := halves(x)
	rounded := Mul(w.high, x)
	lost := Mul(a, c) - rounded + Mul(a, d) + Mul(b, c) + Mul(b, d)
	return sum(rounded, lost+Mul(w.low, x))
}

func (w wide) reciprocal() wide {
	guess := 1 / w.high
	nearOne := w.times(guess)
	return sum(guess, Mul(1-nearOne.high-nearOne.low, guess))
}
