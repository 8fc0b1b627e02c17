package ir

import (
	"iter"
	"maps"
	"slices"

	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/types"
)

// A patch gives a graph other numbers without compiling it again. The patched graph shares its nodes with
// the original, and has copies of the few nodes and inputs that differ. So a number must be read through
// CurrentNode or CurrentInput. A copy is only for that: links and maps always have the original.
type patches struct {
	nodes  map[*Node]*Node   // with another Weight, Folded, Text or Span
	inputs map[*Input]*Input // with another Value, Scale, Offset or Formula
}

// Fork is a graph with the same nodes, whose patches and vars may be changed until it is assembled.
func (g *Graph) Fork() *Graph {
	next := *g
	next.Vars = slices.Clone(g.Vars)
	next.patches = patches{map[*Node]*Node{}, map[*Input]*Input{}}
	maps.Copy(next.patches.nodes, g.patches.nodes)
	maps.Copy(next.patches.inputs, g.patches.inputs)
	return &next
}

// PatchNode gives a copy of a node for the caller to change, in a graph that Fork made.
func (g *Graph) PatchNode(n *Node) *Node {
	patched := *g.CurrentNode(n)
	g.patches.nodes[n] = &patched
	return &patched
}

// PatchInput is PatchNode for an input.
func (g *Graph) PatchInput(in *Input) *Input {
	patched := *g.CurrentInput(in)
	g.patches.inputs[in] = &patched
	return &patched
}

// CurrentNode is the node, or its copy if this graph patches it.
func (g *Graph) CurrentNode(n *Node) *Node { return current(g.patches.nodes, n) }

// CurrentInput is the input, or its copy if this graph patches it.
func (g *Graph) CurrentInput(in *Input) *Input { return current(g.patches.inputs, in) }

func current[T any](patched map[*T]*T, original *T) *T {
	if len(patched) > 0 && patched[original] != nil {
		return patched[original]
	}
	return original
}

// PatchedNodes yields the originals of the nodes that have copies, in no order.
func (g *Graph) PatchedNodes() iter.Seq[*Node] { return maps.Keys(g.patches.nodes) }

// PatchedInputs is PatchedNodes for inputs.
func (g *Graph) PatchedInputs() iter.Seq[*Input] { return maps.Keys(g.patches.inputs) }

// ConstantValue is the value in this graph of an input that IsConstant.
func (g *Graph) ConstantValue(in *Input) types.Value {
	if in.Source == Wire {
		return g.CurrentNode(in.From).Folded[in.Index]
	}
	return g.CurrentInput(in).Value
}

// SameNumbers reports whether two inputs have the same value, scale and offset.
func (in *Input) SameNumbers(o *Input) bool {
	return in.Value == o.Value && in.Scale == o.Scale && in.Offset == o.Offset
}

// Differences lists the inputs that have other numbers in a graph that SharesNodes.
func (g *Graph) Differences(o *Graph) map[*Input]bool {
	differing := map[*Input]bool{}
	for _, side := range []*Graph{g, o} {
		for in := range side.PatchedInputs() {
			if !g.CurrentInput(in).SameNumbers(o.CurrentInput(in)) {
				differing[in] = true
			}
		}
	}
	return differing
}

// SharesNodes reports whether two graphs differ at most in their patches and their vars' defaults.
func (g *Graph) SharesNodes(o *Graph) bool {
	return len(g.Nodes) > 0 && len(o.Nodes) > 0 && g.Nodes[0] == o.Nodes[0]
}

// WithText lays the formula's parts over a text that has other numbers, given where each span has moved.
func (f *Formula) WithText(text string, moved map[formula.Span]formula.Span) *Formula {
	parts := slices.Clone(f.Parts)
	for i := range parts {
		parts[i].Span = moved[parts[i].Span]
	}
	return &Formula{Text: text, Parts: parts}
}
