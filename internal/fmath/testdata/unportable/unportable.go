// Package unportable breaks the rules of package fmath on each line marked
// "want", to show that the checks can fail.
package unportable

import (
	"math"

	"pinwheel/internal/fmath"
)

func Add(x, y, z float64) float64       { return x*y + z }     // want fused
func Subtract(x, y, z float64) float64  { return z - x*y }     // want fused
func Reverse(x, y, z float64) float64   { return x*y - z }     // want fused
func Negate(x, y, z float64) float64    { return -z - x*y }    // want fused
func Single(x, y, z float32) float32    { return x*y + z }     // want fused
func Halve(x, z float64) float64        { return x/2 + z }     // want fused
func Sine(x float64) float64            { return math.Sin(x) } // want math
func Power() func(x, y float64) float64 { return math.Pow }    // want math

func Portable(x, y, z float64) float64 {
	return fmath.Mul(x, y) + fmath.MulAdd(x, y, z) - fmath.Lerp(x, y, z) + fmath.Sin(math.Sqrt(x))
}
