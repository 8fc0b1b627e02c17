package core

import (
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

// withScalar gives a data op a quicker form for an entity that runs alone.
func withScalar(op ops.Op, scalar func(*ir.Node) interp.Scalar) ops.Op {
	code := op.Code.(interp.Code)
	code.Scalar = scalar
	op.Code = code
	return op
}

// scalarOperator covers the operators of Compare and MathFloat that cost less than setting up a loop.
func scalarOperator(n *ir.Node) interp.Scalar {
	switch n.Param(0).Text {
	case "Eq":
		return func(_ *interp.Batch, a, b float64) float64 { return types.Truth(a == b) }
	case "Ne":
		return func(_ *interp.Batch, a, b float64) float64 { return types.Truth(a != b) }
	case "Lt":
		return func(_ *interp.Batch, a, b float64) float64 { return types.Truth(a < b) }
	case "Le":
		return func(_ *interp.Batch, a, b float64) float64 { return types.Truth(a <= b) }
	case "Gt":
		return func(_ *interp.Batch, a, b float64) float64 { return types.Truth(a > b) }
	case "Ge":
		return func(_ *interp.Batch, a, b float64) float64 { return types.Truth(a >= b) }
	case "Add":
		return func(_ *interp.Batch, a, b float64) float64 { return a + b }
	case "Sub":
		return func(_ *interp.Batch, a, b float64) float64 { return a - b }
	case "Mul":
		return func(_ *interp.Batch, a, b float64) float64 { return a * b }
	case "Div":
		return func(_ *interp.Batch, a, b float64) float64 { return orZero(b, a/b) }
	case "Min":
		return func(_ *interp.Batch, a, b float64) float64 { return min(a, b) }
	case "Max":
		return func(_ *interp.Batch, a, b float64) float64 { return max(a, b) }
	}
	return nil
}
