package core

import (
	"math"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
)

func itself(x float64) float64 { return x }

func makeVec2(b *vm.Batch) {
	x, y := b.OutXY(0)
	each(b.Sel, x, b.In(0), itself)
	each(b.Sel, y, b.In(1), itself)
}

func getY(b *vm.Batch) {
	_, y := b.InXY(0)
	each(b.Sel, b.Out(0), y, itself)
}

func length(b *vm.Batch) {
	x, y := b.InXY(0)
	zip(b.Sel, b.Out(0), x, y, func(x, y float64) float64 { return geom.V(x, y).Len() })
}

func normalize(b *vm.Batch) {
	x, y := b.InXY(0)
	outX, outY := b.OutXY(0)
	for _, i := range b.Sel {
		unit := geom.V(x[i], y[i]).Unit()
		outX[i], outY[i] = unit.X, unit.Y
	}
}

func mathVec2(b *vm.Batch) {
	ax, ay := b.InXY(0)
	bx, by := b.InXY(1)
	x, y := b.OutXY(0)
	switch operator := b.Param(0).Value.Text; operator {
	case "Add": // the usual two take one pass
		for _, i := range b.Sel {
			x[i], y[i] = ax[i]+bx[i], ay[i]+by[i]
		}
	case "Sub":
		for _, i := range b.Sel {
			x[i], y[i] = ax[i]-bx[i], ay[i]-by[i]
		}
	default:
		arithmetic(operator, b.Sel, x, ax, bx)
		arithmetic(operator, b.Sel, y, ay, by)
	}
}

func scaleVec2(b *vm.Batch) {
	x, y := b.InXY(0)
	outX, outY := b.OutXY(0)
	scale := b.In(1)
	for _, i := range b.Sel {
		outX[i], outY[i] = x[i]*scale[i], y[i]*scale[i]
	}
}

// measure makes the code of an op that gives a float for two vectors.
func measure(f func(a, b geom.Vec2) float64) func(*vm.Batch) {
	return func(b *vm.Batch) {
		ax, ay := b.InXY(0)
		bx, by := b.InXY(1)
		out := b.Out(0)
		for _, i := range b.Sel {
			out[i] = f(geom.V(ax[i], ay[i]), geom.V(bx[i], by[i]))
		}
	}
}

func vectors() []vm.Op {
	a, b, in := vm.Vec2("a"), vm.Vec2("b"), vm.Vec2("in")
	return vm.InGroup("Vectors",
		pure("MakeVec2", graph.Vec2, "A vec2 from two numbers.", makeVec2, vm.Float("x"), vm.Float("y")),
		pure("GetVec2X", graph.Float, "The x of a vec2.", func(b *vm.Batch) { each(b.Sel, b.Out(0), b.In(0), itself) }, in),
		pure("GetVec2Y", graph.Float, "The y of a vec2.", getY, in),
		pure("Length", graph.Float, "The length of a vec2.", length, in),
		pure("Normalize", graph.Vec2, "The same direction at length 1. Zero stays zero.", normalize, in),
		withOperator(pure("MathVec2", graph.Vec2, "Arithmetic on each component. Div by zero gives 0.", mathVec2, a, b),
			[]string{"Add", "Sub", "Mul", "Div", "Min", "Max"}, "+", "-", "*", "/"),
		fusing(pure("ScaleVec2", graph.Vec2, "A vec2 times a number.", scaleVec2, vm.Vec2("v"), vm.Float("s").Try(1)), fuseScaledUnit),
		pure("Distance", graph.Float, "The distance between two points.", measure(func(a, b geom.Vec2) float64 { return a.Sub(b).Len() }), a, b),
		pure("Dot", graph.Float, "The dot product.", measure(geom.Vec2.Dot), a, b),
	)
}

func chances() []vm.Op {
	return vm.InGroup("Random and time",
		vm.Op{Name: "GetDeltaTime", Kind: vm.Data, Traits: vm.Pure, Out: vm.Gives(graph.Float), Summary: "The length of a frame, in seconds.",
			Run: func(b *vm.Batch) { b.Fill(0, geom.V(1/b.Runtime().Rate(), 0)) }},
		vm.Op{Name: "GetAge", Kind: vm.Data, Out: vm.Gives(graph.Float), Summary: "The seconds for which this behavior has run.",
			Run: func(b *vm.Batch) { b.Ages(b.Out(0)) }},
		vm.Op{Name: "RandomFloat", Kind: vm.Data, In: vm.Pins{vm.Float("min").Or(0), vm.Float("max").Or(1)}, Out: vm.Gives(graph.Float),
			Summary: "A random number from min up to max.",
			Run:     vm.EachFloat(func(b *vm.Batch, i vm.Lane) float64 { return b.In(0)[i] + (b.In(1)[i]-b.In(0)[i])*b.Random(i) })},
		vm.Op{Name: "RandomPoint", Kind: vm.Data, In: vm.Pins{vm.Vec2("center").Or(0), vm.Float("radius").Or(1)}, Out: vm.Gives(graph.Vec2),
			Summary: "A random point in a circle.",
			Run: vm.EachVec2(func(b *vm.Batch, i vm.Lane) geom.Vec2 {
				sin, cos := math.Sincos(2 * math.Pi * b.Random(i))
				return b.Vec(0, i).Add(geom.V(cos, sin).Scale(b.In(1)[i] * math.Sqrt(b.Random(i))))
			})},
	)
}
