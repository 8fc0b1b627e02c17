// Package interp assembles checked graphs into programs, and runs them. It
// knows no world: the host's ops do.
//
// # The machine
//
// Every value is one float64, or two for a vec2: see package types.
//
// A Program is immutable and shared. The entities that run it are the rows of
// one group, whose state is stored by column: a few columns for bookkeeping,
// then the vars, the overridden literals, and each node's state. A snapshot
// copies the columns, a hash scans them, and a reload maps them by node id.
//
// Flows are a flat list of instructions. One instruction runs over a Batch of
// up to 256 neighboring rows. A row's place in the batch is its lane, and a
// selection lists the lanes that control has reached. A branch splits the
// selection. An operand is a column of one of three banks: the group's state,
// its constants, or scratch registers. One run of a trigger's flow is a firing,
// in which each data node runs at most once. The commonest data ops also have a
// Scalar, which spares a selection of one lane the setting up of a loop.
//
// Trees and state machines are a flat array of tasks in depth-first pre-order,
// with a decorator as the parent of what it wraps. A walker steps them one lane
// at a time, or several that are at one place together, and runs the same instructions for their inputs.
// A control node, such as Sequence or If, is an op whose Code has hooks into
// the assembler and the walker: see control.go.
//
// An op writes only to its own entity. All else is a Command, applied at the
// barrier in an order that no goroutine decides.
//
// Package debug follows a runtime through an Observer, and reads it through Instance.
package interp
