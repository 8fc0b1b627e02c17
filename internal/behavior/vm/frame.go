package vm

import (
	"time"
)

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
