package interp

import (
	"cmp"
	"fmt"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// MaxEvents is how many events one frame may carry.
const MaxEvents = 100_000

// maxSignalCommands is how many commands the signals of one frame may set off. A crowd
// that answers an event with the same event would otherwise fill any memory.
const maxSignalCommands = 1_000_000

// A Command is something that a node asked for, to be done at the barrier.
type Command struct {
	Entity  Entity
	Node    *ir.Node
	At      geom.Vec2 // where the entity was when it asked
	Extra   float64   // the op's own to use
	Runtime *Runtime

	inputs []geom.Vec2
	apply  func(*Command)
	fault  string
	work   func() // the host's own, with no node
	order  int
}

// In is the node's kth input as it was when the command was issued.
func (c *Command) In(k int) geom.Vec2 { return c.inputs[k] }

// Has reports whether the kth input, an optional one, is bound.
func (c *Command) Has(k int) bool { return c.Node.In[k].Source != ir.Unbound }

// Fault says that the command could not be carried out. A run of commands that
// meet the same limit makes one fault.
func (c *Command) Fault(message string) {
	faults := c.Runtime.newFaults
	if last := len(faults) - 1; last < 0 || faults[last].Entity != c.Entity || faults[last].Node != c.Node || faults[last].Message != message {
		c.Runtime.Fault(c.Entity, c.Node, message)
	}
}

// A queue is one core's commands.
type queue struct {
	commands []Command
	inputs   []geom.Vec2
}

// Defer queues the op's Apply for a lane, with a copy of the node's inputs.
// If one is not finite it faults instead.
func (b *Batch) Defer(i Lane, extra float64) {
	q := b.queue
	first := len(q.inputs)
	for k := range b.Node.In {
		v := b.Vec(k, i)
		if !v.Finite() {
			b.Fault(i, fmt.Sprintf("input %q is not a finite number", b.Node.In[k].Name))
			return
		}
		q.inputs = append(q.inputs, v)
	}
	b.meter.work += commandWork
	e := b.Entity(i)
	q.commands = append(q.commands, Command{Entity: e, Node: b.Node, At: b.Host.Locate(e), Extra: extra, apply: b.node.Apply, inputs: q.inputs[first:]})
}

// DeferAll is the Run of an op that does all its work in Apply.
func DeferAll(b *Batch) {
	for _, i := range b.Sel {
		b.Defer(i, 0)
	}
}

func (b *Batch) queueFault(i Lane, n *ir.Node, message string) {
	b.meter.work += commandWork
	b.queue.commands = append(b.queue.commands, Command{Entity: b.Entity(i), Node: n.InFile(), fault: message})
}

// Defer queues work of the host's for the barrier, as a command of an entity in the present phase.
func (rt *Runtime) Defer(e Entity, work func()) {
	q := &rt.workers[0].queue
	q.commands = append(q.commands, Command{Entity: e, work: work})
}

// EndPhase orders the commands issued since the last call: oldest entity
// first, and each entity's in the order issued. An entity's work on the first
// core always comes before its work on another, so the queues go in order.
func (rt *Runtime) EndPhase() {
	first := len(rt.commands)
	for _, w := range rt.workers {
		rt.commands = append(rt.commands, w.queue.commands...)
		w.queue.commands = w.queue.commands[:0]
	}
	phase := rt.commands[first:]
	for i := range phase {
		phase[i].order, phase[i].Runtime = i, rt
	}
	slices.SortFunc(phase, func(a, b Command) int { return cmp.Or(cmp.Compare(a.Entity, b.Entity), a.order-b.order) })
}

// Apply is the barrier: it ends the phase and carries out every command.
func (rt *Runtime) Apply() {
	rt.EndPhase()
	for i := range rt.commands {
		switch c := &rt.commands[i]; {
		case c.fault != "":
			rt.Fault(c.Entity, c.Node, c.fault)
		case c.work != nil:
			c.work()
		case rt.auditor != nil:
			rt.applyAudited(c)
		default:
			c.apply(c)
		}
	}
	rt.dropCommands()
}

func (rt *Runtime) dropCommands() {
	rt.commands = rt.commands[:0]
	for _, w := range rt.workers {
		w.queue.commands, w.queue.inputs = w.queue.commands[:0], w.queue.inputs[:0]
	}
}

// Emit sends an event, which arrives in the next frame. Target may be 0, for all.
func (c *Command) Emit(name heap.Handle, t types.Type, value geom.Vec2, target Entity) {
	rt := c.Runtime
	if len(rt.emitted) == MaxEvents {
		c.Fault("the event was dropped: a frame is limited to 100,000 events")
		return
	}
	s := Signal{On: ops.OnEvent, Name: name, Target: target, Other: c.Entity, At: c.At}
	if t == types.Float {
		s.Value = value.X
	} else {
		s.Type, s.Data = rt.heap.Intern(string(t)), value
	}
	rt.emitted = append(rt.emitted, s)
	if rt.auditor != nil {
		rt.auditor.Sent(s)
	}
}

// A LogLine is one line that a behavior or a script logged.
type LogLine struct {
	Entity, Label string
	Value         float64
	HasValue      bool
}

// Log adds a line to this frame's log.
func (rt *Runtime) Log(e Entity, label string, value float64, hasValue bool) {
	rt.logs = append(rt.logs, LogLine{rt.host.Name(e), label, value, hasValue})
}

// Logs is this frame's log, in barrier order.
func (rt *Runtime) Logs() []LogLine { return rt.logs }

// Emitted is the events that this frame sent to the next.
func (rt *Runtime) Emitted() []Signal { return rt.emitted }
