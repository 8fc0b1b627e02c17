// Package passes analyzes and optimizes a checked graph, before it is assembled.
//
// No pass removes a node. A node that was folded or fused away still runs for
// an entity that the debugger observes, so that its pins have values to show.
package passes

import (
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/types"
)

// An Evaluator runs a pure node on constant inputs. It gives false if the node faults.
type Evaluator func(n *ir.Node, inputs []types.Value) (outputs []types.Value, ok bool)

// Run applies every pass to a graph.
func Run(g *ir.Graph, evaluate Evaluator) {
	markShared(g)
	markFaults(g)
	foldConstants(g, evaluate)
	fuse(g)
}
