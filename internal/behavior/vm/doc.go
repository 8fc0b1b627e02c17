// Package vm runs behaviors. It knows no world: the host's ops do.
//
// # The machine
//
// Every value is one float64, or two for a vec2. A bool is 0 or 1, an entity
// is its id, and a string is its Symbol.
//
// A Program is immutable and shared. The entities that run it are the rows of
// one group, whose state is a slab of columns: a few for bookkeeping, then the
// vars, the overridden literals, and each node's words. A snapshot copies the
// slab, a hash scans it, and a reload maps its columns by node id.
//
// Flows are a flat list of instructions. One instruction runs over a Batch of
// up to 256 neighbouring rows, through a selection that lists the lanes still
// under control. A branch splits the selection. An operand is a column of one
// of three banks: the group's state, its constants, or scratch registers.
//
// Trees and machines are a flat array of tasks in depth-first pre-order, with
// a decorator as the parent of what it wraps. They step one lane at a time,
// and run the same instructions for their data pins, as a batch of one.
//
// An op writes only to its own entity. All else is a Command, applied at the
// barrier in an order that no goroutine decides.
package vm
