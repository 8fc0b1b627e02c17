package interp

import (
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/types"
)

// Equal values share a constant, so a value that a patch has changed gets one of its own.
type ownConstants struct {
	ofInput  map[*ir.Input]int32
	ofFolded map[*ir.Node]int32 // that of its first output, which the others follow
	values   heap.Snapshot      // what they, and patched tunables, refer to
}

// Patched is the program for a fork of its graph.
//
// The first patch of a value assembles the graph again, to give it its own constant. Later
// patches share all but the constants with p. So an op must read a number from its operand, never from the graph.
func (p *Program) Patched(g *ir.Graph) *Program {
	if !p.own.covers(g) {
		return Assemble(g)
	}
	next := *p
	next.Graph = g
	next.constants, next.tunables = slices.Clone(p.constants), slices.Clone(p.tunables)
	next.writePatches()
	return &next
}

// covers reports whether each value that a graph patches has a constant of its own.
func (c *ownConstants) covers(g *ir.Graph) bool {
	for in := range g.PatchedInputs() {
		if _, has := c.ofInput[in]; !has && in.Source == ir.Literal {
			return false
		}
	}
	for n := range g.PatchedNodes() {
		if _, has := c.ofFolded[n]; !has && n.Folded != nil {
			return false
		}
	}
	return true
}

// writePatches stores the patched values in their own constants, and as their tunables' fallbacks.
func (p *Program) writePatches() {
	var h heap.Heap
	write := func(index int32, value types.Value) {
		v := literalNumbers(&h, value)
		p.constants[index], p.constants[index+1] = v.X, v.Y
	}
	for in := range p.PatchedInputs() {
		switch in.Source {
		case ir.Literal:
			write(p.own.ofInput[in], p.CurrentInput(in).Value)
		case ir.Tunable:
			k := slices.IndexFunc(p.tunables, func(t tunable) bool { return t.column == p.tunableColumn[in] })
			p.tunables[k].fallback = literalNumbers(&h, p.CurrentInput(in).Value)
		}
	}
	for n := range p.PatchedNodes() {
		for k, value := range p.CurrentNode(n).Folded {
			write(p.own.ofFolded[n]+2*int32(k), value)
		}
	}
	p.own.values = h.Save()
}

// reserveConstants adds room for some values, which writePatches fills, and gives the index of the first.
func (a *assembler) reserveConstants(count int) int32 {
	first := len(a.constants)
	a.constants = append(a.constants, make([]float64, 2*count)...)
	return int32(first)
}

// literalConstant is the operand of a Literal or Unbound input.
func (a *assembler) literalConstant(in *ir.Input) operand {
	if a.CurrentInput(in) == in {
		return a.constant(in.Type, in.Value)
	}
	a.own.ofInput[in] = a.reserveConstants(1)
	return constantAt(a.own.ofInput[in], in.Type)
}

// layOutFolded gives a folded node's outputs constants of their own, if a patch has changed them.
func (a *assembler) layOutFolded(n *ir.Node) {
	if n.Folded != nil && a.CurrentNode(n) != n {
		a.own.ofFolded[n] = a.reserveConstants(len(n.Folded))
	}
}

// foldedConstant is the operand of a folded node's output.
func (a *assembler) foldedConstant(n *ir.Node, output int) operand {
	if first, isOwn := a.own.ofFolded[n]; isOwn {
		return constantAt(first+2*int32(output), n.Out[output].Type)
	}
	return a.constant(n.Out[output].Type, n.Folded[output])
}
