package core

import (
	"math"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
)

// Common pairs of nodes, each done in one pass. Every one gives the very bits that the two nodes would.

func fusing(op vm.Op, fuse func(n, from *vm.Node) func(*vm.Batch)) vm.Op {
	op.Fuse = fuse
	return op
}

// fuseScaledUnit is a direction at some speed.
func fuseScaledUnit(_, from *vm.Node) func(*vm.Batch) {
	if from.Op.Name != "Normalize" {
		return nil
	}
	return func(b *vm.Batch) {
		x, y := b.FusedXY(0)
		outX, outY := b.OutXY(0)
		scale := b.In(1)
		for _, i := range b.Sel {
			v := geom.V(x[i], y[i]).Unit().Scale(scale[i])
			outX[i], outY[i] = v.X, v.Y
		}
	}
}

// fuseRangeTest compares a length with a constant, and takes no square root.
func fuseRangeTest(n, from *vm.Node) func(*vm.Batch) {
	operator := n.Params[0].Value.Text
	if from.Op.Name != "Length" || n.In[1].Source != vm.Literal || operator == "Eq" || operator == "Ne" {
		return nil
	}
	within, edge := operator == "Lt" || operator == "Le", leastSquare(n.In[1].Value.X, operator == "Le" || operator == "Gt")
	return func(b *vm.Batch) {
		if x, y := b.FusedXY(0); within {
			zip(b.Sel, b.Out(0), x, y, func(x, y float64) float64 { return graph.Truth(geom.V(x, y).Squared() < edge) })
		} else {
			zip(b.Sel, b.Out(0), x, y, func(x, y float64) float64 { return graph.Truth(geom.V(x, y).Squared() >= edge) })
		}
	}
}

// leastSquare is the least number whose rounded root reaches limit, or passes it.
func leastSquare(limit float64, passes bool) float64 {
	// Numbers that are not negative are in the order of their bits.
	low, high := uint64(0), math.Float64bits(math.Inf(1))
	for low < high {
		middle := (low + high) / 2
		if root := math.Sqrt(math.Float64frombits(middle)); root > limit || root == limit && !passes {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return math.Float64frombits(low)
}
