package core

import (
	"math"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/fmath"
	"pinwheel/internal/geom"
	"pinwheel/internal/simd"
)

// These fusions are pairs of nodes that most games have in their hottest loops.

func withFusion(op ops.Op, fusion ops.Fusion) ops.Op {
	op.Fusions = append(op.Fusions, fusion)
	return op
}

// The loops are functions of their own, since Go does not inline into a closure whose maker was inlined.

// scaledUnit is ScaleVec2 of Normalize: a direction at some speed.
func scaledUnit() ops.Fusion {
	return ops.Fusion{Name: "scaled unit", With: "Normalize", Code: func(_, _ ops.Constants) ops.Code { return run(scaleUnit) }}
}

func scaleUnit(b *interp.Batch) {
	x, y := b.FusedInXY(0)
	outX, outY := b.OutXY(0)
	scale := b.In(1)
	for _, i := range simd.ScaledUnit(b.Selection(), outX, outY, x, y, scale) {
		v := geom.V(x[i], y[i]).Unit().Scale(scale[i])
		outX[i], outY[i] = v.X, v.Y
	}
}

// rangeTest is Compare of a Length and a constant. It takes no square root for each lane.
func rangeTest() ops.Fusion {
	return ops.Fusion{Name: "range test", With: "Length", Code: func(compare, _ ops.Constants) ops.Code {
		operator := compare.Param(0).Text
		if !compare.IsConstant(1) || operator == "Eq" || operator == "Ne" {
			return nil
		}
		within, passes := operator == "Lt" || operator == "Le", operator == "Le" || operator == "Gt"
		return run(func(b *interp.Batch) { testRange(b, within, leastSquare(b.In(1)[b.Sel[0]], passes)) })
	}}
}

func testRange(b *interp.Batch, within bool, edge float64) {
	x, y := b.FusedInXY(0)
	s, out := b.Selection(), b.Out(0)
	if within {
		zip(simd.SquaredBelow(s, out, x, y, edge), out, x, y, func(x, y float64) float64 { return types.Truth(geom.V(x, y).Squared() < edge) })
	} else {
		zip(simd.SquaredAtLeast(s, out, x, y, edge), out, x, y, func(x, y float64) float64 { return types.Truth(geom.V(x, y).Squared() >= edge) })
	}
}

// sinCos works out the sine and the cosine of one angle for little more than the cost of one.
func sinCos() ops.Fusion {
	return ops.Fusion{Name: "sine and cosine", With: "MathUnary", Siblings: true, Code: func(first, second ops.Constants) ops.Code {
		switch first.Param(0).Text + second.Param(0).Text {
		case "SinCos":
			return run(func(b *interp.Batch) { sinAndCos(b, b.Out(0), b.FusedOut()) })
		case "CosSin":
			return run(func(b *interp.Batch) { sinAndCos(b, b.FusedOut(), b.Out(0)) })
		}
		return nil
	}}
}

func sinAndCos(b *interp.Batch, sin, cos *interp.Lanes) {
	angle := b.In(0)
	for _, i := range b.Sel {
		sin[i], cos[i] = fmath.Sincos(angle[i])
	}
}

// leastSquare is the least number whose rounded root reaches limit, or passes it. The limit must be finite, as constants are.
func leastSquare(limit float64, passes bool) float64 {
	reaches := func(bits uint64) bool {
		root := math.Sqrt(math.Float64frombits(bits))
		return root > limit || root == limit && !passes
	}
	// Numbers that are not negative are in the order of their bits, and the answer is within a few of the square.
	bits := math.Float64bits(float64(limit * limit))
	if limit < 0 {
		bits = 0
	}
	for bits > 0 && reaches(bits-1) {
		bits--
	}
	for !reaches(bits) {
		bits++
	}
	return math.Float64frombits(bits)
}
