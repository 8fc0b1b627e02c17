// Package fmath holds the floating-point operations whose results can depend
// on the processor, so that the simulation has one place to make them portable.
//
// There are two kinds. Some compilers fuse x*y + z into one instruction that
// rounds once, where others round twice; a product written with [Mul] is never
// fused. And package math computes its transcendental functions differently on
// different processors; the simulation calls the ones here instead. They are made
// of additions, multiplications and divisions alone, have the special cases of
// their namesakes, and are within a few units in the last place of the true value.
//
// The exact functions of package math, such as Sqrt, Abs, Floor, Round and Mod,
// give the same bits everywhere and are called directly. This package's tests
// check that the simulation's packages keep to both rules.
package fmath

// Mul returns x*y, rounded before any addition or subtraction that uses it.
// It costs nothing: the conversion only forbids the compiler to fuse.
func Mul(x, y float64) float64 { return float64(x * y) }

// MulAdd returns x*y + z, rounded twice.
func MulAdd(x, y, z float64) float64 { return Mul(x, y) + z }

// Lerp goes from a at t = 0 to b at t = 1.
func Lerp(a, b, t float64) float64 { return a + Mul(b-a, t) }

// ClampToInt rounds toward zero and keeps within low and high. NaN gives low. A plain
// conversion of NaN, or of a number out of range, differs between processors.
func ClampToInt(x float64, low, high int) int {
	if x > float64(low) {
		return int(min(x, float64(high)))
	}
	return low
}

// cubic returns a + b*x + c*x² + d*x³. Longer polynomials are written with several, which the processor works on side by side.
func cubic(x, a, b, c, d float64) float64 {
	return a + float64(x*(b+float64(x*(c+float64(x*d)))))
}
