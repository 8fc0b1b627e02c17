package interp

import (
	"slices"

	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
)

// An Author is something that can change the game: a node, a line of a script, or a system of the host's.
type Author struct {
	Entity Entity // whose node or script it is. A system may have one too
	Node   *ir.Node
	Script string // a path
	Line   int
	System string // in words, such as "physics"

	// Deferred says that the node or the line ran earlier, and its command is now carried out.
	Deferred bool
	// Signal is what fired a trigger or called a script's hook, if Heard is set.
	Signal Signal
	Heard  bool
}

// An Auditor is told who is at work, so that it can tell who made a change. It hears of every command
// and script, but of nodes only on traced entities. A runtime that has one must use one core.
type Auditor interface {
	// Enter and Leave enclose an author's work. They nest.
	Enter(Author)
	Leave()
	// Sent is called when the innermost author sends an event.
	Sent(Signal)
}

// SetAuditor gives the runtime its one auditor.
func (rt *Runtime) SetAuditor(a Auditor) { rt.auditor = a }

// Auditor is the runtime's auditor, or nil.
func (rt *Runtime) Auditor() Auditor { return rt.auditor }

// enterNode tells the auditor, if there is one, that a node starts work on each traced lane.
func (b *Batch) enterNode(n *node, sel []Lane) {
	if b.rt.auditor == nil {
		return
	}
	heard := n.Op.Kind == ops.Trigger && !slices.Contains([]ops.Channel{ops.OnSpawn, ops.OnTimer, ops.OnTick, ops.OnDespawn}, n.Op.On)
	for _, i := range sel {
		if b.tracers[i] != nil {
			b.rt.auditor.Enter(Author{Entity: b.Entity(i), Node: n.Node, Signal: b.Signal, Heard: heard})
		}
	}
}

// leaveNode ends what enterNode began.
func (b *Batch) leaveNode(sel []Lane) {
	for _, i := range sel {
		if b.rt.auditor != nil && b.tracers[i] != nil {
			b.rt.auditor.Leave()
		}
	}
}

// applyAudited carries out a node's command.
func (rt *Runtime) applyAudited(c *Command) {
	rt.auditor.Enter(Author{Entity: c.Entity, Node: c.Node, Deferred: true})
	c.apply(c)
	rt.auditor.Leave()
}
