package vm

import (
	"cmp"
	"slices"
	"time"

	"pinwheel/internal/geom"
)

// A Signal is one reason for triggers to fire: an event, a click, a contact.
type Signal struct {
	On      Channel
	Code    uint8  // the channel's own
	Name    Symbol // an event's
	Target  Entity // 0: everyone
	Other   Entity // the sender, or the other party
	Value   float64
	At, Dir geom.Vec2
}

// Send fires the triggers that listen for a signal, at once. An entity that is
// paused gets an event when it next runs, and misses any other signal.
func (rt *Runtime) Send(s *Signal) {
	if s.On == OnEvent {
		rt.heard = append(rt.heard, *s)
		rt.keepForHeld(s, 0)
		if rt.gamePaused && len(rt.waiting) < MaxEvents {
			rt.waiting = append(rt.waiting, *s)
		}
	}
	rt.deliver(s, 0)
}

// deliver looks at the limit only between signals, so batch size cannot change what is dropped.
func (rt *Runtime) deliver(s *Signal, without rowFlags) {
	if rt.answers > maxAnswers {
		return
	}
	q := &rt.workers[0].queue
	first := len(q.commands)
	rt.fireListeners(s, without)
	if rt.answers += len(q.commands) - first; rt.answers > maxAnswers {
		oldest := slices.MinFunc(q.commands[first:], func(a, b Command) int { return cmp.Compare(a.Entity, b.Entity) })
		q.commands = append(q.commands, Command{Entity: oldest.Entity, Node: oldest.Node,
			fault: "the rest of this frame's events and contacts were dropped: they set off more than the limit of 1,000,000 commands"})
	}
}

func (rt *Runtime) fireListeners(s *Signal, without rowFlags) {
	if s.Target != 0 {
		if in, ok := rt.find(s.Target); ok && rt.runs(in.flags[in.row]) && in.flags[in.row]&without == 0 {
			b := rt.single(in)
			b.hear(s, b.every[:1])
		}
		return
	}
	b := rt.workers[0].batch
	for _, g := range rt.groups {
		if !g.hears(s) || g.depth > 0 {
			continue
		}
		start := time.Now()
		for base := 0; base < len(g.entities); base += rt.batchSize {
			b.hear(s, b.chunk(g, base, 0, without))
		}
		g.spent += int64(time.Since(start))
	}
}

func (g *group) hears(s *Signal) bool {
	if s.On == OnEvent {
		return g.program.events[s.Name] != nil || g.program.nests()
	}
	return g.program.Listens(s.On)
}

func (b *Batch) hear(s *Signal, sel []Lane) {
	b.Signal = *s
	p := b.group.program
	if s.On != OnEvent {
		b.fireAll(p.triggers[s.On], sel)
		return
	}
	if l := p.events[s.Name]; l != nil {
		b.fireAll(l.triggers, sel)
	}
	for _, i := range sel {
		b.rt.stamp(b.instance(i), s.Name, b.Clock(i))
	}
}

// deliverWaiting hands over the events that arrived during a pause.
func (rt *Runtime) deliverWaiting() {
	rt.deliverHeld()
	if rt.gamePaused {
		return
	}
	for i := range rt.waiting {
		rt.keepForHeld(&rt.waiting[i], rowExempt)
		rt.deliver(&rt.waiting[i], rowExempt)
	}
	rt.waiting = rt.waiting[:0]
}
