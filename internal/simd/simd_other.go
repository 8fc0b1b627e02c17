//go:build !amd64

package simd

import "pinwheel/internal/geom"

// With no vector instructions, every lane is left to the caller. See simd_amd64.go for what each function does.

func Add(s Selection, _, _, _ *Lanes) []uint8                       { return s.Lanes }
func Sub(s Selection, _, _, _ *Lanes) []uint8                       { return s.Lanes }
func Mul(s Selection, _, _, _ *Lanes) []uint8                       { return s.Lanes }
func Less(s Selection, _, _, _ *Lanes) []uint8                      { return s.Lanes }
func LessOrEqual(s Selection, _, _, _ *Lanes) []uint8               { return s.Lanes }
func Affine(s Selection, _, _ *Lanes, _, _ float64) []uint8         { return s.Lanes }
func SquaredBelow(s Selection, _, _, _ *Lanes, _ float64) []uint8   { return s.Lanes }
func SquaredAtLeast(s Selection, _, _, _ *Lanes, _ float64) []uint8 { return s.Lanes }
func ScaledUnit(s Selection, _, _, _, _, _ *Lanes) []uint8          { return s.Lanes }

func Split(_ []uint8, _ *Lanes, _, _ *[256]uint8) (done, count int) { return 0, 0 }

func Gather[ID ~int64](s Selection, _, _ *Lanes, _ []ID, _ int64, _ []geom.Vec2) []uint8 {
	return s.Lanes
}

func Scatter[ID ~int64](lanes []uint8, _, _ *Lanes, _ []ID, _ int64, _ []geom.Vec2) []uint8 {
	return lanes
}

func Available() bool                                           { return false }
func NearestToFour[P Point](_ *FourNearest, _ *[4]P, _ *[3][]P) {}

func AddScaled(_, _ []geom.Vec2, _ float64) (done int)        { return 0 }
func SkipZeros(_ []geom.Vec2) int                             { return 0 }
func Prefetch[T any](_ *T)                                    {}
func PrefetchAll[T any](_ []T)                                {}
func PrefetchEach[T any](_ []uint8, _ *Lanes, _ int64, _ []T) {}
