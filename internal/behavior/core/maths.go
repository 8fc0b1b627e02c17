package core

import (
	"math"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
)

// pure declares a data op whose one output follows from its inputs.
func pure(name string, gives graph.Type, summary string, run func(*vm.Batch), in ...vm.Pin) vm.Op {
	return vm.Op{Name: name, Kind: vm.Data, Traits: vm.Pure, Summary: summary, In: in, Out: vm.Gives(gives), Run: run}
}

// withOperator gives an op its required param "op".
func withOperator(op vm.Op, choices []string, aliases ...string) vm.Op {
	op.Params = vm.Pins{{Name: "op", Type: graph.String, Choices: choices, Aliases: aliases}}
	return op
}

// zip is small enough to be inlined along with f, so each use is a loop of its own.
func zip(sel []vm.Lane, out, a, b *vm.Lanes, f func(a, b float64) float64) {
	for _, i := range sel {
		out[i] = f(a[i], b[i])
	}
}

func compare(batch *vm.Batch) {
	sel, out, a, b := batch.Sel, batch.Out(0), batch.In(0), batch.In(1)
	switch batch.Param(0).Value.Text {
	case "Eq":
		zip(sel, out, a, b, func(a, b float64) float64 { return graph.Truth(a == b) })
	case "Ne":
		zip(sel, out, a, b, func(a, b float64) float64 { return graph.Truth(a != b) })
	case "Lt":
		zip(sel, out, a, b, func(a, b float64) float64 { return graph.Truth(a < b) })
	case "Le":
		zip(sel, out, a, b, func(a, b float64) float64 { return graph.Truth(a <= b) })
	case "Gt":
		zip(sel, out, a, b, func(a, b float64) float64 { return graph.Truth(a > b) })
	case "Ge":
		zip(sel, out, a, b, func(a, b float64) float64 { return graph.Truth(a >= b) })
	}
}

func boolOp(batch *vm.Batch) {
	sel, out, a, b := batch.Sel, batch.Out(0), batch.In(0), batch.In(1)
	switch batch.Param(0).Value.Text {
	case "And":
		zip(sel, out, a, b, func(a, b float64) float64 { return a * b })
	case "Or":
		zip(sel, out, a, b, func(a, b float64) float64 { return a + b - a*b })
	case "Xor":
		zip(sel, out, a, b, func(a, b float64) float64 { return graph.Truth(a != b) })
	}
}

func same(b *vm.Batch) {
	zip(b.Sel, b.Out(0), b.In(0), b.In(1), func(a, b float64) float64 { return graph.Truth(a == b) })
}

func choose(b *vm.Batch) {
	cond := b.In(0)
	for _, i := range b.Sel {
		b.Put(0, i, b.Vec(2-int(cond[i]), i))
	}
}

func logic() []vm.Op {
	a, b, cond := vm.Float("a"), vm.Float("b"), vm.Bool("cond")
	return vm.InGroup("Logic",
		withOperator(fusing(pure("Compare", graph.Bool, "Compares two numbers.", compare, a, b), fuseRangeTest),
			[]string{"Eq", "Ne", "Lt", "Le", "Gt", "Ge"}, "==", "!=", "<", "<=", ">", ">="),
		pure("Not", graph.Bool, "The opposite of a bool.",
			vm.EachFloat(func(b *vm.Batch, i vm.Lane) float64 { return 1 - b.In(0)[i] }), vm.Bool("in")),
		withOperator(pure("BoolOp", graph.Bool, "And, or, or exclusive or.", boolOp, vm.Bool("a"), vm.Bool("b")),
			[]string{"And", "Or", "Xor"}, "&&", "||", "^"),
		pure("SelectFloat", graph.Float, "a if cond holds, else b.", choose, cond, a, b),
		pure("SelectVec2", graph.Vec2, "a if cond holds, else b.", choose, cond, vm.Vec2("a"), vm.Vec2("b")),
		pure("SameString", graph.Bool, "Whether two strings are equal.", same, vm.String("a"), vm.String("b")),
		pure("SameEntity", graph.Bool, "Whether two entities are one, or both empty.", same, vm.EntityPin("a"), vm.EntityPin("b")),
	)
}

func orZero(b, result float64) float64 {
	if b == 0 {
		return 0
	}
	return result
}

func arithmetic(operator string, sel []vm.Lane, out, a, b *vm.Lanes) {
	switch operator {
	case "Add":
		zip(sel, out, a, b, func(a, b float64) float64 { return a + b })
	case "Sub":
		zip(sel, out, a, b, func(a, b float64) float64 { return a - b })
	case "Mul":
		zip(sel, out, a, b, func(a, b float64) float64 { return a * b })
	case "Div":
		zip(sel, out, a, b, func(a, b float64) float64 { return orZero(b, a/b) })
	case "Min":
		zip(sel, out, a, b, func(a, b float64) float64 { return min(a, b) })
	case "Max":
		zip(sel, out, a, b, func(a, b float64) float64 { return max(a, b) })
	case "Mod":
		zip(sel, out, a, b, func(a, b float64) float64 { return orZero(b, math.Mod(a, b)) })
	case "Pow":
		zip(sel, out, a, b, math.Pow)
	}
}

func each(sel []vm.Lane, out, in *vm.Lanes, f func(float64) float64) {
	for _, i := range sel {
		out[i] = f(in[i])
	}
}

func unary(b *vm.Batch) {
	sel, out, in := b.Sel, b.Out(0), b.In(0)
	switch b.Param(0).Value.Text {
	case "Abs":
		each(sel, out, in, math.Abs)
	case "Sign":
		each(sel, out, in, func(x float64) float64 { return graph.Truth(x > 0) - graph.Truth(x < 0) })
	case "Neg":
		each(sel, out, in, func(x float64) float64 { return 0 - x })
	case "Sqrt":
		each(sel, out, in, func(x float64) float64 { return math.Sqrt(max(x, 0)) })
	case "Sin":
		each(sel, out, in, math.Sin)
	case "Cos":
		each(sel, out, in, math.Cos)
	case "Tan":
		each(sel, out, in, math.Tan)
	case "Floor":
		each(sel, out, in, math.Floor)
	case "Ceil":
		each(sel, out, in, math.Ceil)
	case "Round":
		each(sel, out, in, math.Round)
	}
}

// pairSinCos works out a sine and a cosine of one angle for little more than the price of one.
func pairSinCos(first, second *vm.Node) func(*vm.Batch) {
	order := first.Params[0].Value.Text + second.Params[0].Value.Text
	if order != "SinCos" && order != "CosSin" {
		return nil
	}
	return func(b *vm.Batch) {
		sin, cos, angle := b.Out(0), b.PairOut(), b.In(0)
		if order == "CosSin" {
			sin, cos = cos, sin
		}
		for _, i := range b.Sel {
			sin[i], cos[i] = math.Sincos(angle[i])
		}
	}
}

// ternary makes the code of an op on three floats.
func ternary(f func(a, b, c float64) float64) func(*vm.Batch) {
	return func(batch *vm.Batch) {
		out, a, b, c := batch.Out(0), batch.In(0), batch.In(1), batch.In(2)
		for _, i := range batch.Sel {
			out[i] = f(a[i], b[i], c[i])
		}
	}
}

func floats() []vm.Op {
	a, b, in := vm.Float("a"), vm.Float("b"), vm.Float("in")
	function := withOperator(pure("MathUnary", graph.Float, "A function of one number. Angles are radians.", unary, in),
		[]string{"Abs", "Sign", "Neg", "Sqrt", "Sin", "Cos", "Tan", "Floor", "Ceil", "Round"})
	function.Pair = pairSinCos
	return vm.InGroup("Maths",
		withOperator(pure("MathFloat", graph.Float, "Arithmetic on two numbers. Div and Mod by zero give 0.",
			func(b *vm.Batch) { arithmetic(b.Param(0).Value.Text, b.Sel, b.Out(0), b.In(0), b.In(1)) }, a, b),
			[]string{"Add", "Sub", "Mul", "Div", "Min", "Max", "Mod", "Pow"}, "+", "-", "*", "/", "Min", "Max", "%", "^"),
		function,
		pure("Lerp", graph.Float, "Goes from a at t = 0 to b at t = 1, and beyond.",
			ternary(func(a, b, t float64) float64 { return a + (b-a)*t }), a, b, vm.Float("t")),
		pure("Clamp", graph.Float, "Keeps a number between min and max. min wins if they cross.",
			ternary(func(x, low, high float64) float64 { return max(low, min(x, high)) }), in, vm.Float("min"), vm.Float("max")),
		pure("Approach", graph.Float, "Moves a number toward a target by at most step.",
			ternary(func(x, target, step float64) float64 { return max(x-step, min(target, x+step)) }), in, vm.Float("target"), vm.Float("step")),
		pure("Atan2", graph.Float, "The angle of a direction, clockwise from the right.",
			func(b *vm.Batch) { zip(b.Sel, b.Out(0), b.In(0), b.In(1), math.Atan2) }, vm.Float("y"), vm.Float("x")),
	)
}
