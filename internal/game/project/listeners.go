package project

import (
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

// HasTypedListener reports whether some behavior hears an event with a value of another type than float.
func (c *Content) HasTypedListener(event heap.Handle) bool { return c.typedListeners[event] }

func (l *linker) findTypedListeners() {
	l.typedListeners = map[heap.Handle]bool{}
	for _, p := range l.Programs() {
		eachName(p, ops.NamesEvent, func(n *ir.Node, name string) {
			if hearsEvents(n) && namedType(n) != types.Float {
				l.typedListeners[heap.HandleOf(name)] = true
			}
		})
	}
}

func hearsEvents(n *ir.Node) bool { return n.Op.Kind == ops.Trigger || n.Op.Kind == ops.Transition }

// namedType returns the type that a node's param "type" names, or float if it has none.
func namedType(n *ir.Node) types.Type {
	if i := slices.IndexFunc(n.Params, func(p ir.Param) bool { return p.Names == ops.NamesType }); i >= 0 {
		return n.Params[i].NamedType
	}
	return types.Float
}
