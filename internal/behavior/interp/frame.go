package interp

import (
	"time"

	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/geom"
)

// Begin starts a frame. While the game is paused, only the entities whose setup says so run.
// It gives the events that the last frame emitted, which Run delivers.
func (rt *Runtime) Begin(gamePaused bool) []Signal {
	rt.frame++
	rt.gamePaused, rt.signalCommands, rt.ranRoots = gamePaused, 0, false
	rt.resetBudgets()
	rt.logs, rt.newFaults, rt.heard = rt.logs[:0], rt.newFaults[:0], rt.heard[:0]
	rt.arrived = append(rt.arrived[:0], rt.emitted...)
	rt.emitted = rt.emitted[:0]
	rt.applyPauses()
	for _, g := range rt.groups {
		g.nanoseconds = 0
		if g.depth > 0 || !gamePaused && len(rt.pauses) == 0 {
			continue
		}
		for row, flags := range g.rowFlags {
			if !rt.runs(flags) {
				*g.cellAt(colIdle, row)++
			}
		}
	}
	if rt.observer != nil {
		rt.observer.FrameBegan()
	}
	return rt.arrived
}

func (rt *Runtime) runs(flags rowFlags) bool {
	return flags&rowPaused == 0 && (!rt.gamePaused || flags&rowRunsWhenPaused != 0)
}

// Run is the behavior phase. Each entity gets a tick of its waiting firings,
// OnSpawn, the events that waited for it, last frame's events, these signals in
// order, OnTimer, OnTick, and its root's step.
func (rt *Runtime) Run(signals []Signal) {
	for _, g := range rt.groups {
		if g.depth == 0 && len(g.program.waitingFlows) > 0 {
			start := time.Now()
			rt.resumeTriggers(g)
			g.nanoseconds += int64(time.Since(start))
		}
		rt.fireOnSpawn(g)
	}
	rt.deliverWaiting()
	for i := range rt.arrived {
		rt.Send(&rt.arrived[i])
	}
	for i := range signals {
		rt.Send(&signals[i])
	}
	for _, g := range rt.groups {
		p := g.program
		if g.depth == 0 && len(g.entities) > 0 && (p.Root != nil || p.Listens(ops.OnTick) || p.Listens(ops.OnTimer)) {
			start := time.Now()
			rt.tick(g)
			g.nanoseconds += int64(time.Since(start))
		}
	}
	rt.ranRoots = true
	rt.EndPhase()
}

// BeginPhase fixes how entities see each other's vars. It must come before
// Run, and before any phase that the host makes out of Send or Despawned.
func (rt *Runtime) BeginPhase() {
	if rt.Traits()&ops.ReadsVars == 0 {
		return
	}
	for _, g := range rt.groups {
		vars := g.program.varColumns
		g.phaseVars = append(g.phaseVars[:0], g.cells[int(vars.from)*g.stride:int(vars.to)*g.stride]...)
	}
}

// leavePhase prepares for work between frames. Vars are read as they are, since rows may move.
func (rt *Runtime) leavePhase() {
	rt.resetBudgets()
	for _, g := range rt.groups {
		g.phaseVars = g.phaseVars[:0]
	}
}

// bindRunning binds the batch to up to size rows from firstRow on, and selects those
// that run in this frame, have all the flags in with, and none in without.
func (b *Batch) bindRunning(g *group, firstRow, size int, with, without rowFlags) []Lane {
	count := min(size, len(g.entities)-firstRow)
	b.bind(g, firstRow, count)
	if g.flaggedRows == 0 && with == 0 && !b.rt.gamePaused {
		return b.allLanes[:count]
	}
	sel := b.runningLanes[:0]
	for i, flags := range g.rowFlags[firstRow : firstRow+count] {
		if b.rt.runs(flags) && flags&with == with && flags&without == 0 {
			sel = append(sel, Lane(i))
		}
	}
	return sel
}

func (b *Batch) fireAll(triggers []*ir.Node, sel []Lane) {
	for _, trigger := range triggers {
		n := b.group.program.nodeOf(trigger)
		b.fire(n, n.block, sel)
	}
}

func (rt *Runtime) fireOnSpawn(g *group) {
	b, size := rt.workers[0].batch, rt.planBatches(g)
	for first := 0; first < len(g.entities) && g.flaggedRows > 0 && g.depth == 0; first += size {
		sel := b.bindRunning(g, first, size, rowNew, 0)
		b.fireAll(g.program.Triggers(ops.OnSpawn), sel)
		for _, i := range sel {
			b.instance(i).setRowFlag(rowNew, false)
		}
	}
}

// Despawned fires an entity's OnDespawn, with its vars read as zero. The host
// calls Release after the commands of that have been applied.
func (rt *Runtime) Despawned(e Entity) {
	in, ok := rt.find(e)
	if !ok || !in.program.Listens(ops.OnDespawn) {
		return
	}
	for v := range in.program.Vars {
		in.writeVar(v, geom.Vec2{}, false)
	}
	b := rt.bindRow(in)
	b.fireAll(in.program.Triggers(ops.OnDespawn), b.allLanes[:1])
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
	for _, g := range rt.groups {
		if g.depth > 0 || len(g.entities) == 0 {
			continue
		}
		i := first
		for i < len(into) && into[i].File != g.program.File {
			i++
		}
		if i == len(into) {
			into = append(into, Load{File: g.program.File})
		}
		into[i].Entities += len(g.entities)
		into[i].Time += time.Duration(g.nanoseconds)
	}
	return into
}
