// Package fmath holds the floating-point operations whose results can depend
// on the processor, so that the simulation has one place to make them portable.
//
// There are two kinds. Some compilers fuse x*y + z into one instruction that
// rounds once, where others round twice; a product written with [Mul] is never
// fused. And package math computes its transcendental functions differently on
// different processors; the simulation calls the ones here instead, which for
// now pass through to package math.
//
// The exact functions of package math, such as Sqrt, Abs, Floor, Round and Mod,
// give the same bits everywhere and are called directly. This package's tests
// check that the simulation's packages keep to both rules.
package fmath

import "math"

// Mul returns x*y, rounded before any addition or subtraction that uses it.
// It costs nothing: the conversion only forbids the compiler to fuse.
func Mul(x, y float64) float64 { return float64(x * y) }

// MulAdd returns x*y + z, rounded twice.
func MulAdd(x, y, z float64) float64 { return Mul(x, y) + z }

// Lerp goes from a at t = 0 to b at t = 1.
func Lerp(a, b, t float64) float64 { return a + Mul(b-a, t) }

// Each of these returns what the function of that name in package math does.

func Sin(x float64) float64               { return math.Sin(x) }
func Cos(x float64) float64               { return math.Cos(x) }
func Sincos(x float64) (sin, cos float64) { return math.Sincos(x) }
func Tan(x float64) float64               { return math.Tan(x) }
func Asin(x float64) float64              { return math.Asin(x) }
func Acos(x float64) float64              { return math.Acos(x) }
func Atan(x float64) float64              { return math.Atan(x) }
func Atan2(y, x float64) float64          { return math.Atan2(y, x) }
func Sinh(x float64) float64              { return math.Sinh(x) }
func Cosh(x float64) float64              { return math.Cosh(x) }
func Tanh(x float64) float64              { return math.Tanh(x) }
func Pow(x, y float64) float64            { return math.Pow(x, y) }
func Exp(x float64) float64               { return math.Exp(x) }
func Log(x float64) float64               { return math.Log(x) }
func Log10(x float64) float64             { return math.Log10(x) }
func Hypot(x, y float64) float64          { return math.Hypot(x, y) }
