package interp

import (
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/digest"
)

// withComputedNames wraps the code of a node that has a param under "in". The
// op sees a copy of the node in which the param is a literal, so no op needs
// code of its own for this.
func withComputedNames(run func(*Batch)) func(*Batch) {
	return func(b *Batch) {
		n, all := b.node, b.Sel
		for rest := all; len(rest) > 0; rest = rest[len(b.Sel):] {
			names, count := b.computedNames(n, rest[0]), 1
			for count < len(rest) && b.computedNames(n, rest[count]) == names {
				count++
			}
			b.Node, b.Sel = b.nodeWithNames(n, rest[0], names), rest[:count:count]
			run(b)
			b.Sel = rest[:count]
		}
		b.Node, b.Sel = n.Node, all
	}
}

type namedNodeKey struct {
	node  *node
	names digest.Hash
}

func (b *Batch) computedNames(n *node, i Lane) (names digest.Hash) {
	for k := range n.Params {
		if n.Params[k].Wired() {
			names.Float(b.lanes(n.params[k])[i])
		}
	}
	return names
}

func (b *Batch) nodeWithNames(n *node, i Lane, names digest.Hash) *ir.Node {
	const maxCached = 1024
	key := namedNodeKey{n, names}
	if named := b.namedNodes[key]; named != nil {
		return named
	}
	if b.namedNodes == nil || len(b.namedNodes) == maxCached {
		b.namedNodes = map[namedNodeKey]*ir.Node{}
	}
	named := *n.Node
	named.Params = slices.Clone(n.Params)
	for k := range named.Params {
		if p := &named.Params[k]; p.Wired() {
			p.Source, p.Computed, p.Handle = ir.Literal, true, heap.Handle(b.lanes(n.params[k])[i])
			p.Value = types.StringValue(b.rt.heap.Text(p.Handle))
		}
	}
	b.namedNodes[key] = &named
	return &named
}

// forgetNamedNodes empties the caches of nodeWithNames, in which each entry keeps a whole program in memory.
func (rt *Runtime) forgetNamedNodes() {
	rt.eachBatch(func(b *Batch) { b.namedNodes = nil })
}
