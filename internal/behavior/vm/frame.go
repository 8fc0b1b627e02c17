package vm

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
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

// Begin starts a frame. While the game is paused, only exempt entities run.
// It gives the events that the last frame emitted, which Run delivers.
func (rt *Runtime) Begin(gamePaused bool) []Signal {
	rt.frame++
	rt.gamePaused, rt.answers = gamePaused, 0
	rt.logs, rt.newFaults, rt.heard = rt.logs[:0], rt.newFaults[:0], rt.heard[:0]
	rt.arrived, rt.emitted = append(rt.arrived[:0], rt.emitted...), rt.emitted[:0]
	rt.spendCredits()
	for _, g := range rt.groups {
		g.spent = 0
		if g.depth > 0 || !gamePaused && len(rt.holds) == 0 {
			continue
		}
		for row, flags := range g.flags {
			if !rt.runs(flags) {
				*g.word(colIdle, row)++
			}
		}
	}
	rt.armBreakpoints()
	return rt.arrived
}

func (rt *Runtime) runs(flags rowFlags) bool {
	return flags&rowHeld == 0 && (!rt.gamePaused || flags&rowExempt != 0)
}

// Held reports whether the debugger keeps an entity from running in this frame.
func (rt *Runtime) Held(e Entity) bool {
	if len(rt.holds) == 0 {
		return false
	}
	in, ok := rt.find(e)
	return ok && in.flags[in.row]&rowHeld != 0
}

// Run is the behavior phase. Each entity gets OnSpawn, the events that waited
// for it, last frame's events, these signals in order, OnTimer, OnTick, and
// its root's step.
func (rt *Runtime) Run(signals []Signal) {
	for _, g := range rt.groups {
		rt.spawn(g)
	}
	rt.deliverWaiting()
	for i := range rt.arrived {
		rt.Send(&rt.arrived[i])
	}
	for i := range signals {
		rt.Send(&signals[i])
	}
	for _, g := range rt.groups {
		if p := g.program; g.depth == 0 && len(g.entities) > 0 && (p.Root != nil || p.Listens(OnTick) || p.Listens(OnTimer)) {
			start := time.Now()
			rt.tick(g)
			g.spent += int64(time.Since(start))
		}
	}
	rt.EndPhase()
}

// BeginPhase fixes how entities see each other's vars. It must come before
// Run, and before any phase that the host makes out of Send or Despawned.
func (rt *Runtime) BeginPhase() {
	if rt.Traits()&ReadsVars == 0 {
		return
	}
	for _, g := range rt.groups {
		g.freeze()
	}
}

// thaw has vars read as they are, for work outside a phase, while rows may move.
func (rt *Runtime) thaw() {
	for _, g := range rt.groups {
		g.frozen = g.frozen[:0]
	}
}

func (g *group) freeze() {
	vars := g.program.varColumns
	g.frozen = append(g.frozen[:0], g.words[int(vars.from)*g.stride:int(vars.to)*g.stride]...)
}

// chunk binds the batch to the rows from base on, and selects those that run
// in this frame, have all the flags in with, and none in without.
func (b *Batch) chunk(g *group, base int, with, without rowFlags) []Lane {
	count := min(b.rt.batchSize, len(g.entities)-base)
	b.bind(g, base, count)
	if g.flagged == 0 && with == 0 && !b.rt.gamePaused {
		return b.every[:count]
	}
	sel := b.running[:0]
	for i, flags := range g.flags[base : base+count] {
		if b.rt.runs(flags) && flags&with == with && flags&without == 0 {
			sel = append(sel, Lane(i))
		}
	}
	return sel
}

func (b *Batch) fireAll(triggers []*Node, sel []Lane) {
	for _, n := range triggers {
		b.fire(n.code, sel)
	}
}

func (rt *Runtime) spawn(g *group) {
	b := rt.workers[0].batch
	for base := 0; base < len(g.entities) && g.flagged > 0 && g.depth == 0; base += rt.batchSize {
		sel := b.chunk(g, base, rowFresh, 0)
		b.fireAll(g.program.triggers[OnSpawn], sel)
		for _, i := range sel {
			g.setFlags(base+int(i), g.flags[base+int(i)]&^rowFresh)
		}
	}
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

// Despawned fires an entity's OnDespawn, with its vars read as zero. The host
// calls Release after the commands of that have been applied.
func (rt *Runtime) Despawned(e Entity) {
	in, ok := rt.find(e)
	if !ok || !in.program.Listens(OnDespawn) {
		return
	}
	for v := range in.program.Vars {
		in.writeVar(v, 0, 0, false)
	}
	b := rt.single(in)
	b.fireAll(in.program.triggers[OnDespawn], b.every[:1])
}

// Below this many rows, waking another core costs more than it saves.
const rowsPerCore = 8 * batchSize

// A job is one group's tick, shared out among the cores a few batches at a time.
type job struct {
	group *group
	next  atomic.Int64
	done  sync.WaitGroup
}

type worker struct {
	batch *Batch
	queue queue
	help  func() // made once, so that starting it allocates nothing
}

func newWorker(rt *Runtime) *worker {
	w := &worker{}
	w.batch = newBatch(rt, &w.queue)
	w.batch.Core = len(rt.workers)
	w.help = func() {
		defer rt.job.done.Done()
		w.work(&rt.job)
	}
	return w
}

func (rt *Runtime) tick(g *group) {
	rt.job.group = g
	rt.job.next.Store(0)
	cores := max(1, min(len(rt.workers), len(g.entities)*(batchSize/rt.batchSize)/rowsPerCore))
	if g.program.oneCore {
		cores = 1
	}
	rt.job.done.Add(cores - 1)
	for _, w := range rt.workers[1:cores] {
		go w.help()
	}
	rt.workers[0].work(&rt.job)
	rt.job.done.Wait()
}

func (w *worker) work(j *job) {
	b, g, size := w.batch, j.group, w.batch.rt.batchSize
	const share = 4
	for {
		end := int(j.next.Add(int64(share * size)))
		base := end - share*size
		if base >= len(g.entities) {
			return
		}
		for ; base < min(end, len(g.entities)); base += size {
			sel := b.chunk(g, base, 0, 0)
			b.fireAll(g.program.triggers[OnTimer], sel)
			b.fireAll(g.program.triggers[OnTick], sel)
			if g.program.Root != nil {
				b.walker.stepRoots(sel)
			}
		}
	}
}

// A Load is what one behavior file cost in the last frame.
type Load struct {
	File     string
	Entities int
	Time     time.Duration
}

// Loads appends the load of each file that some entity runs.
func (rt *Runtime) Loads(into []Load) []Load {
	first := len(into)
groups:
	for _, g := range rt.groups {
		if g.depth > 0 || len(g.entities) == 0 {
			continue
		}
		for i := first; i < len(into); i++ {
			if into[i].File == g.program.File {
				into[i].Entities += len(g.entities)
				into[i].Time += time.Duration(g.spent)
				continue groups
			}
		}
		into = append(into, Load{g.program.File, len(g.entities), time.Duration(g.spent)})
	}
	return into
}
