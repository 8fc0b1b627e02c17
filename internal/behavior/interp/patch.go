package interp

import (
	"slices"

	"pinwheel/internal/behavior/ir"
)

// Patched is the program with other values for some literals: see [ir.Graph.Patched].
//
// Equal literals share a constant, so the first patch of one assembles the graph again, to give it its own.
// Later patches share all but the constants with p. So code must read a number from its operand, never from the graph.
func (p *Program) Patched(patches ir.Patches) *Program {
	next := *p
	next.Graph, next.constants, next.tunables = p.Graph.Patched(patches), slices.Clone(p.constants), slices.Clone(p.tunables)
	for in, value := range patches {
		index, hasConstant := p.ownConstants[in]
		switch {
		case in.Source == ir.Tunable:
			k := slices.IndexFunc(p.tunables, func(t tunable) bool { return t.column == p.tunableColumn[in] })
			next.tunables[k].fallback.X, next.tunables[k].fallback.Y = value.X, value.Y
		case hasConstant:
			next.constants[index], next.constants[index+1] = value.X, value.Y
		default:
			return Assemble(next.Graph)
		}
	}
	return &next
}

// ownConstant gives a patched literal a constant that no other uses.
func (a *assembler) ownConstant(in *ir.Input) operand {
	if a.ownConstants == nil {
		a.ownConstants = map[*ir.Input]int32{}
	}
	index, value := int32(len(a.constants)), a.ValueOf(in)
	a.constants, a.ownConstants[in] = append(a.constants, value.X, value.Y), index
	return operand{bank: bankConstants, wide: in.Type.Width() == 2, index: index}
}
