package interp

import (
	"cmp"
	"slices"
	"time"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// A Signal is one reason for triggers to fire: an event, a click, a contact.
type Signal struct {
	On      ops.Channel
	Code    uint8       // the channel's own
	Name    heap.Handle // an event's
	Target  Entity      // 0: everyone
	Other   Entity      // the sender, or the other party
	Value   float64
	At, Dir geom.Vec2

	// An event's value is Value if it is a float. One of any other type is Data.
	Type heap.Handle // of the type's spelling
	Data geom.Vec2
	// Untyped says that a script or a play file sent Data, which is converted to each listener's type.
	Untyped bool
}

// SetUntyped gives an event a value whose type was not declared. Listeners of floats still get s.Value.
func (rt *Runtime) SetUntyped(s *Signal, value types.Value) {
	s.Type, s.Data, s.Untyped = rt.heap.Intern(string(value.Type)), rt.Numbers(value), true
}

func (rt *Runtime) typeOf(s *Signal) types.Type { return types.Type(rt.heap.Text(s.Type)) }

// EventValue is an event's value, of the type that it was sent with.
func (rt *Runtime) EventValue(s *Signal) types.Value {
	if s.Type == 0 {
		return types.FloatValue(s.Value)
	}
	return rt.Value(rt.typeOf(s), s.Data)
}

// EventValueAs is what a listener of a type gets: zero if a graph sent another type.
func (rt *Runtime) EventValueAs(s *Signal, t types.Type) geom.Vec2 {
	switch {
	case t == types.Float:
		return geom.V(s.Value, 0)
	case s.Untyped:
		return rt.Convert(s.Data, rt.typeOf(s), t)
	}
	return rt.ConvertCompatible(s.Data, rt.typeOf(s), t)
}

// Send fires the triggers that listen for a signal, at once. An entity that is
// paused gets an event when it next runs, and misses any other signal.
func (rt *Runtime) Send(s *Signal) {
	if latchesTransitions(s.On) && !rt.ranRoots {
		rt.heard = append(rt.heard, *s)
	}
	if s.On == ops.OnEvent {
		rt.heard = append(rt.heard, *s)
		rt.keepForPaused(s, 0)
		if rt.gamePaused && len(rt.waiting) < MaxEvents {
			rt.waiting = append(rt.waiting, *s)
		}
	}
	rt.deliver(s, 0)
}

// deliver checks the limit only between signals, so batch size cannot change what is dropped.
func (rt *Runtime) deliver(s *Signal, without rowFlags) {
	if rt.signalCommands > maxSignalCommands || rt.budget.reported {
		return
	}
	q := &rt.workers[0].queue
	first := len(q.commands)
	rt.fireListeners(s, without)
	rt.signalCommands += len(q.commands) - first
	if rt.signalCommands > maxSignalCommands {
		oldest := slices.MinFunc(q.commands[first:], func(a, b Command) int { return cmp.Compare(a.Entity, b.Entity) })
		q.commands = append(q.commands, Command{Entity: oldest.Entity, Node: oldest.Node,
			fault: "the rest of this frame's events and contacts were dropped: they set off more than the limit of 1,000,000 commands"})
	}
}

func (rt *Runtime) fireListeners(s *Signal, without rowFlags) {
	if s.Target != 0 {
		if in, ok := rt.find(s.Target); ok && rt.runs(in.rowFlags[in.row]) && in.rowFlags[in.row]&without == 0 {
			b := rt.bindRow(in)
			b.fireSignal(s, b.allLanes[:1])
		}
		return
	}
	b := rt.workers[0].batch
	for _, g := range rt.groups {
		if !g.hears(s) || g.depth > 0 {
			continue
		}
		start := time.Now()
		size := rt.planBatches(g)
		for first := 0; first < len(g.entities); first += size {
			b.fireSignal(s, b.bindRunning(g, first, size, 0, without))
		}
		g.nanoseconds += int64(time.Since(start))
	}
}

func (g *group) hears(s *Signal) bool {
	if s.On == ops.OnEvent {
		return g.program.events[s.Name] != nil || g.program.HasDynamicSubtrees()
	}
	return g.program.Listens(s.On)
}

func (b *Batch) fireSignal(s *Signal, sel []Lane) {
	b.Signal = *s
	p := b.group.program
	if s.On != ops.OnEvent {
		b.fireAll(p.Triggers(s.On), sel)
	} else if l := p.events[s.Name]; l != nil {
		b.fireAll(l.triggers, sel)
	}
	if len(p.transitionsFor(s)) == 0 && !p.HasDynamicSubtrees() {
		return
	}
	b.meter.work += len(sel) * (1 + len(p.transitionsFor(s)))
	for _, i := range sel {
		b.rt.noteSignal(b.instance(i), s, b.Clock(i))
	}
}

// deliverWaiting hands over the events that arrived during a pause.
func (rt *Runtime) deliverWaiting() {
	rt.deliverToResumed()
	if rt.gamePaused {
		return
	}
	for i := range rt.waiting {
		rt.keepForPaused(&rt.waiting[i], rowRunsWhenPaused)
		rt.deliver(&rt.waiting[i], rowRunsWhenPaused)
	}
	rt.waiting = rt.waiting[:0]
}
