package core

import (
	"math"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/fmath"
	"pinwheel/internal/simd"
)

// pure declares a data op whose one output follows from its inputs.
func pure(name string, gives types.Type, summary string, code func(*interp.Batch), in ...ops.Pin) ops.Op {
	return ops.Op{Name: name, Kind: ops.Data, Traits: ops.Pure, Summary: summary, In: in, Out: ops.Gives(gives), Code: run(code)}
}

// withOperator gives an op its required param "op".
func withOperator(op ops.Op, choices []string, aliases ...string) ops.Op {
	op.Params = ops.Pins{{Name: "op", Type: types.String, Choices: choices, Aliases: aliases}}
	return op
}

// zip is small enough to be inlined along with f, so each use is a loop of its own.
func zip(sel []interp.Lane, out, a, b *interp.Lanes, f func(a, b float64) float64) {
	for _, i := range sel {
		out[i] = f(a[i], b[i])
	}
}

func compare(batch *interp.Batch) {
	s, out, a, b := batch.Selection(), batch.Out(0), batch.In(0), batch.In(1)
	switch batch.Param(0).Value.Text {
	case "Eq":
		zip(s.Lanes, out, a, b, func(a, b float64) float64 { return types.Truth(a == b) })
	case "Ne":
		zip(s.Lanes, out, a, b, func(a, b float64) float64 { return types.Truth(a != b) })
	case "Lt":
		zip(simd.Less(s, out, a, b), out, a, b, func(a, b float64) float64 { return types.Truth(a < b) })
	case "Le":
		zip(simd.LessOrEqual(s, out, a, b), out, a, b, func(a, b float64) float64 { return types.Truth(a <= b) })
	case "Gt":
		zip(simd.Less(s, out, b, a), out, a, b, func(a, b float64) float64 { return types.Truth(a > b) })
	case "Ge":
		zip(simd.LessOrEqual(s, out, b, a), out, a, b, func(a, b float64) float64 { return types.Truth(a >= b) })
	}
}

func boolOp(batch *interp.Batch) {
	sel, out, a, b := batch.Sel, batch.Out(0), batch.In(0), batch.In(1)
	switch batch.Param(0).Value.Text {
	case "And":
		zip(sel, out, a, b, func(a, b float64) float64 { return a * b })
	case "Or":
		zip(sel, out, a, b, func(a, b float64) float64 { return max(a, b) })
	case "Xor":
		zip(sel, out, a, b, func(a, b float64) float64 { return types.Truth(a != b) })
	}
}

func same(b *interp.Batch) {
	zip(b.Sel, b.Out(0), b.In(0), b.In(1), func(a, b float64) float64 { return types.Truth(a == b) })
}

func choose(b *interp.Batch) {
	cond := b.In(0)
	for _, i := range b.Sel {
		b.Put(0, i, b.Vec(2-int(cond[i]), i))
	}
}

func logic() []ops.Op {
	a, b, cond := ops.Float("a"), ops.Float("b"), ops.Bool("cond")
	not := pure("Not", types.Bool, "The opposite of a bool.",
		func(b *interp.Batch) { each(b.Sel, b.Out(0), b.In(0), func(x float64) float64 { return 1 - x }) }, ops.Bool("in"))
	not.Traits |= ops.Negates
	return ops.InGroup("Logic",
		withOperator(withFusion(withScalar(pure("Compare", types.Bool, "Compares two numbers.", compare, a, b), scalarOperator), rangeTest()),
			[]string{"Eq", "Ne", "Lt", "Le", "Gt", "Ge"}, "==", "!=", "<", "<=", ">", ">="),
		not,
		withOperator(pure("BoolOp", types.Bool, "And, or, or exclusive or.", boolOp, ops.Bool("a"), ops.Bool("b")),
			[]string{"And", "Or", "Xor"}, "&&", "||", "^"),
		pure("SelectFloat", types.Float, "a if cond holds, else b.", choose, cond, a, b),
		pure("SelectVec2", types.Vec2, "a if cond holds, else b.", choose, cond, ops.Vec2("a"), ops.Vec2("b")),
		pure("SameString", types.Bool, "Whether two strings are equal.", same, ops.String("a"), ops.String("b")),
		pure("SameEntity", types.Bool, "Whether two entities are one, or both empty.", same, ops.EntityPin("a"), ops.EntityPin("b")),
	)
}

func orZero(b, result float64) float64 {
	if b == 0 {
		return 0
	}
	return result
}

func arithmetic(operator string, s simd.Selection, out, a, b *interp.Lanes) {
	sel := s.Lanes
	switch operator {
	case "Add":
		zip(simd.Add(s, out, a, b), out, a, b, func(a, b float64) float64 { return a + b })
	case "Sub":
		zip(simd.Sub(s, out, a, b), out, a, b, func(a, b float64) float64 { return a - b })
	case "Mul":
		zip(simd.Mul(s, out, a, b), out, a, b, func(a, b float64) float64 { return a * b })
	case "Div":
		zip(sel, out, a, b, func(a, b float64) float64 { return orZero(b, a/b) })
	case "Min":
		zip(sel, out, a, b, func(a, b float64) float64 { return min(a, b) })
	case "Max":
		zip(sel, out, a, b, func(a, b float64) float64 { return max(a, b) })
	case "Mod":
		zip(sel, out, a, b, func(a, b float64) float64 { return orZero(b, math.Mod(a, b)) })
	case "Pow":
		zip(sel, out, a, b, fmath.Pow)
	}
}

func mathFloat(b *interp.Batch) {
	arithmetic(b.Param(0).Value.Text, b.Selection(), b.Out(0), b.In(0), b.In(1))
}

func each(sel []interp.Lane, out, in *interp.Lanes, f func(float64) float64) {
	for _, i := range sel {
		out[i] = f(in[i])
	}
}

func unary(b *interp.Batch) {
	sel, out, in := b.Sel, b.Out(0), b.In(0)
	switch b.Param(0).Value.Text {
	case "Abs":
		each(sel, out, in, math.Abs)
	case "Sign":
		each(sel, out, in, func(x float64) float64 { return types.Truth(x > 0) - types.Truth(x < 0) })
	case "Neg":
		each(sel, out, in, func(x float64) float64 { return 0 - x })
	case "Sqrt":
		each(sel, out, in, func(x float64) float64 { return math.Sqrt(max(x, 0)) })
	case "Sin":
		each(sel, out, in, fmath.Sin)
	case "Cos":
		each(sel, out, in, fmath.Cos)
	case "Tan":
		each(sel, out, in, fmath.Tan)
	case "Floor":
		each(sel, out, in, math.Floor)
	case "Ceil":
		each(sel, out, in, math.Ceil)
	case "Round":
		each(sel, out, in, math.Round)
	}
}

// ternary makes the code of an op on three floats.
func ternary(f func(a, b, c float64) float64) func(*interp.Batch) {
	return func(batch *interp.Batch) {
		out, a, b, c := batch.Out(0), batch.In(0), batch.In(1), batch.In(2)
		for _, i := range batch.Sel {
			out[i] = f(a[i], b[i], c[i])
		}
	}
}

// formulaOp passes its input on, so that a formula has a name and a place.
func formulaOp() ops.Op {
	pins := func(t types.Type) (in, out ops.Pins) {
		return ops.Pins{{Name: "value", Type: t, AnyType: true}}, ops.Gives(t)
	}
	in, out := pins(types.Float)
	return ops.Op{
		Name: "Formula", Kind: ops.Data, Traits: ops.Pure, In: in, Out: out,
		Summary: "Gives its input, of any type: a formula with a name, worked out once for all that read it.",
		Shape:   func(site ops.Site) (in, out ops.Pins) { return pins(site.TypeOf("value", types.Float)) },
		Code:    run(func(b *interp.Batch) { b.CopyInput(0) }),
	}
}

func floats() []ops.Op {
	a, b, in := ops.Float("a"), ops.Float("b"), ops.Float("in")
	function := withOperator(pure("MathUnary", types.Float, "A function of one number. Angles are radians.", unary, in),
		[]string{"Abs", "Sign", "Neg", "Sqrt", "Sin", "Cos", "Tan", "Floor", "Ceil", "Round"})
	return ops.InGroup("Maths",
		formulaOp(),
		withOperator(withScalar(pure("MathFloat", types.Float, "Arithmetic on two numbers. Div and Mod by zero give 0.", mathFloat, a, b), scalarOperator),
			[]string{"Add", "Sub", "Mul", "Div", "Min", "Max", "Mod", "Pow"}, "+", "-", "*", "/", "Min", "Max", "%", "^"),
		withFusion(function, sinCos()),
		pure("Lerp", types.Float, "Goes from a at t = 0 to b at t = 1, and beyond.",
			ternary(fmath.Lerp), a, b, ops.Float("t")),
		pure("Clamp", types.Float, "Keeps a number between min and max. min wins if they cross.",
			ternary(func(x, low, high float64) float64 { return max(low, min(x, high)) }), in, ops.Float("min"), ops.Float("max")),
		pure("Approach", types.Float, "Moves a number toward a target by at most step.",
			ternary(func(x, target, step float64) float64 { return max(x-step, min(target, x+step)) }), in, ops.Float("target"), ops.Float("step")),
		pure("Atan2", types.Float, "The angle of a direction, clockwise from the right.",
			func(b *interp.Batch) { zip(b.Sel, b.Out(0), b.In(0), b.In(1), fmath.Atan2) }, ops.Float("y"), ops.Float("x")),
	)
}
