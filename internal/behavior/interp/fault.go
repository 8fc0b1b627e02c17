package interp

import (
	"fmt"
	"slices"

	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/source"
)

// maxFaults is how many different faults are kept for an entity.
const maxFaults = 16

// A Fault is something that went wrong while the game ran.
type Fault struct {
	Frame   int64 // when it first happened
	Entity  Entity
	Name    string   // the entity's
	Node    *ir.Node // may be nil
	Message string
}

// NodeID is the id of the node at fault, or "".
func (f Fault) NodeID() string {
	if f.Node == nil {
		return ""
	}
	return f.Node.ID
}

// Error is the fault on one line, with its entity, file and node.
func (f Fault) Error() string {
	if f.Node == nil {
		return source.OneLine(fmt.Sprintf("entity %q: %s", f.Name, f.Message))
	}
	return source.OneLine(fmt.Sprintf("entity %q, node %q of %s: %s", f.Name, f.Node.Local, f.Node.File, f.Message))
}

// A FaultList is an entity's faults. Repeats, and any past maxFaults, only count as Overflow.
type FaultList struct {
	Faults   []Fault // never changed once made
	Overflow int
}

// Fault records a fault, between phases or at the barrier. The node may be nil.
func (rt *Runtime) Fault(e Entity, n *ir.Node, message string) {
	f := Fault{rt.frame, e, rt.host.Name(e), n, message}
	rt.newFaults = append(rt.newFaults, f)
	if tracer := rt.tracer(e); tracer != nil && n != nil {
		tracer.Faulted(n)
	}
	list := rt.faults[e]
	if len(list.Faults) == maxFaults || slices.ContainsFunc(list.Faults, func(o Fault) bool { return o.NodeID() == f.NodeID() && o.Message == message }) {
		list.Overflow++
	} else {
		list.Faults = append(slices.Clip(list.Faults), f)
	}
	rt.faults[e] = list
}

// NewFaults is this frame's faults, in barrier order.
func (rt *Runtime) NewFaults() []Fault { return rt.newFaults }

// Faults is what has gone wrong for an entity, with or without a behavior.
func (rt *Runtime) Faults(e Entity) FaultList { return rt.faults[e] }

// ClearFaults empties an entity's list of faults.
func (rt *Runtime) ClearFaults(e Entity) { delete(rt.faults, e) }

// Faulty appends the entities that have faults, oldest first.
func (rt *Runtime) Faulty(into []Entity) []Entity {
	for e := range rt.faults {
		into = append(into, e)
	}
	slices.Sort(into)
	return into
}
