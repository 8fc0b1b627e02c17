package core

import (
	"math"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/fmath"
	"pinwheel/internal/geom"
)

func identity(x float64) float64 { return x }

func makeVec2(b *interp.Batch) {
	x, y := b.OutXY(0)
	each(b.Sel, x, b.In(0), identity)
	each(b.Sel, y, b.In(1), identity)
}

func getY(b *interp.Batch) {
	_, y := b.InXY(0)
	each(b.Sel, b.Out(0), y, identity)
}

func length(b *interp.Batch) {
	x, y := b.InXY(0)
	zip(b.Sel, b.Out(0), x, y, func(x, y float64) float64 { return geom.V(x, y).Len() })
}

func normalize(b *interp.Batch) {
	x, y := b.InXY(0)
	outX, outY := b.OutXY(0)
	for _, i := range b.Sel {
		unit := geom.V(x[i], y[i]).Unit()
		outX[i], outY[i] = unit.X, unit.Y
	}
}

func mathVec2(b *interp.Batch) {
	ax, ay := b.InXY(0)
	bx, by := b.InXY(1)
	x, y := b.OutXY(0)
	arithmetic(b.Param(0).Value.Text, b.Selection(), x, ax, bx)
	arithmetic(b.Param(0).Value.Text, b.Selection(), y, ay, by)
}

func scaleVec2(b *interp.Batch) {
	x, y := b.InXY(0)
	outX, outY := b.OutXY(0)
	arithmetic("Mul", b.Selection(), outX, x, b.In(1))
	arithmetic("Mul", b.Selection(), outY, y, b.In(1))
}

// ofTwoVectors makes the code of an op that gives a float for two vectors.
func ofTwoVectors(f func(a, b geom.Vec2) float64) func(*interp.Batch) {
	return func(b *interp.Batch) {
		ax, ay := b.InXY(0)
		bx, by := b.InXY(1)
		out := b.Out(0)
		for _, i := range b.Sel {
			out[i] = f(geom.V(ax[i], ay[i]), geom.V(bx[i], by[i]))
		}
	}
}

func rotate(b *interp.Batch, i interp.Lane) geom.Vec2 {
	sin, cos := fmath.Sincos(b.In(1)[i])
	v := b.Vec(0, i)
	return geom.V(v.Dot(geom.V(cos, -sin)), v.Dot(geom.V(sin, cos)))
}

func vectors() []ops.Op {
	a, b, in := ops.Vec2("a"), ops.Vec2("b"), ops.Vec2("in")
	return ops.InGroup("Vectors",
		pure("MakeVec2", types.Vec2, "A vec2 from two numbers.", makeVec2, ops.Float("x"), ops.Float("y")),
		pure("GetVec2X", types.Float, "The x of a vec2.", func(b *interp.Batch) { each(b.Sel, b.Out(0), b.In(0), identity) }, in),
		pure("GetVec2Y", types.Float, "The y of a vec2.", getY, in),
		pure("Length", types.Float, "The length of a vec2.", length, in),
		pure("Normalize", types.Vec2, "The same direction at length 1. Zero stays zero.", normalize, in),
		withOperator(pure("MathVec2", types.Vec2, "Arithmetic on each component. Div and Mod by zero give 0.", mathVec2, a, b),
			[]string{"Add", "Sub", "Mul", "Div", "Min", "Max", "Mod"}, "+", "-", "*", "/", "Min", "Max", "%"),
		withFusion(pure("ScaleVec2", types.Vec2, "A vec2 times a number.", scaleVec2, ops.Vec2("v"), ops.Float("s").Suggest(1)), scaledUnit()),
		pure("Distance", types.Float, "The distance between two points.", ofTwoVectors(func(a, b geom.Vec2) float64 { return a.Sub(b).Len() }), a, b),
		pure("Dot", types.Float, "The dot product.", ofTwoVectors(geom.Vec2.Dot), a, b),
		hidden("#rotate", ops.Pure, interp.EachVec2(rotate), "v", "radians"),
	)
}

func randomAndTime() []ops.Op {
	return ops.InGroup("Random and time",
		ops.Op{Name: "GetDeltaTime", Kind: ops.Data, Traits: ops.Pure, Out: ops.Gives(types.Float), Summary: "The length of a frame, in seconds.",
			Code: run(func(b *interp.Batch) { b.Fill(0, geom.V(1/b.Runtime().Rate(), 0)) })},
		ops.Op{Name: "GetAge", Kind: ops.Data, Out: ops.Gives(types.Float), Summary: "The seconds for which this behavior has run. In OnDespawn, its age at the end.",
			Code: run(func(b *interp.Batch) { b.Ages(b.Out(0)) })},
		ops.Op{Name: "RandomFloat", Kind: ops.Data, Traits: ops.Random, In: ops.Pins{ops.Float("min").Or(0), ops.Float("max").Or(1)}, Out: ops.Gives(types.Float),
			Summary: "A random number from min up to max.",
			Code:    run(interp.EachFloat(func(b *interp.Batch, i interp.Lane) float64 { return fmath.Lerp(b.In(0)[i], b.In(1)[i], b.Random(i)) }))},
		ops.Op{Name: "RandomPoint", Kind: ops.Data, Traits: ops.Random, In: ops.Pins{ops.Vec2("center").Or(0), ops.Float("radius").Or(1)}, Out: ops.Gives(types.Vec2),
			Summary: "A random point in a circle.",
			Code: run(interp.EachVec2(func(b *interp.Batch, i interp.Lane) geom.Vec2 {
				sin, cos := fmath.Sincos(2 * math.Pi * b.Random(i))
				return b.Vec(0, i).Add(geom.V(cos, sin).Scale(b.In(1)[i] * math.Sqrt(b.Random(i))))
			}))},
	)
}
