package behavior

import "pinwheel/internal/fmath"

// Sincos is like math.Sincos, but gives the same bits on every processor. So
// do [Atan2], [Exp], [Log] and [Pow]. An op that uses these, and writes x*y + z
// as float64(x*y) + z, replays alike on every machine.
func Sincos(radians float64) (sin, cos float64) { return fmath.Sincos(radians) }

// Atan2 is like math.Atan2, but gives the same bits on every processor.
func Atan2(y, x float64) float64 { return fmath.Atan2(y, x) }

// Exp is like math.Exp, but gives the same bits on every processor.
func Exp(x float64) float64 { return fmath.Exp(x) }

// Log is like math.Log, but gives the same bits on every processor.
func Log(x float64) float64 { return fmath.Log(x) }

// Pow is like math.Pow, but gives the same bits on every processor.
func Pow(x, y float64) float64 { return fmath.Pow(x, y) }
