package ir

import (
	"maps"

	"pinwheel/internal/behavior/types"
)

// Patches are new values for some inputs and params, each a float or a vec2 that is Literal or Tunable.
type Patches map[*Input]types.Value

// Patched is a graph that has the same nodes, and other values for some literals.
// No check and no pass may have depended on those values.
func (g *Graph) Patched(patches Patches) *Graph {
	next := *g
	next.patches = Patches{}
	maps.Copy(next.patches, g.patches)
	maps.Copy(next.patches, patches)
	return &next
}

// ValueOf is the value in this graph of a Literal, or the default of a Tunable.
func (g *Graph) ValueOf(in *Input) types.Value {
	if value, patched := g.patches[in]; patched {
		return value
	}
	return in.Value
}

// IsPatched reports whether a patch has set an input's value.
func (g *Graph) IsPatched(in *Input) bool {
	_, patched := g.patches[in]
	return patched
}

// Differences lists the inputs that have other values in a graph that SharesNodes.
func (g *Graph) Differences(o *Graph) map[*Input]bool {
	differing := map[*Input]bool{}
	for _, patches := range []Patches{g.patches, o.patches} {
		for in := range patches {
			if g.ValueOf(in) != o.ValueOf(in) {
				differing[in] = true
			}
		}
	}
	return differing
}

// SharesNodes reports whether two graphs differ at most in their patches.
func (g *Graph) SharesNodes(o *Graph) bool {
	return len(g.Nodes) > 0 && len(o.Nodes) > 0 && g.Nodes[0] == o.Nodes[0]
}
