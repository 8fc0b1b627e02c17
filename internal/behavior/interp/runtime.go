package interp

import (
	"iter"
	"math"
	"sync"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/geom"
)

// A Host is the world that a runtime's entities live in. Its ops reach it
// through Batch.Host. Resolve, Locate and Name are called on several cores at once.
type Host interface {
	// Resolve is the living entity that a name means to an entity, or 0. From is 0 if no entity asks.
	Resolve(from Entity, name heap.Handle) Entity
	// Name is an entity's name, or "" if it is long gone.
	Name(Entity) string
	// Locate is an entity's position.
	Locate(Entity) geom.Vec2
	// Program is the behavior that a DynamicSubtree's path names, or nil.
	Program(path string) *Program
}

// Options are a runtime's settings. None but Rate changes a result.
type Options struct {
	Rate      float64 // frames a second; 0 is 60
	Cores     int     // 0 is 1
	BatchSize int     // 0 is the most, 256
	// Heap holds the runtime's values, and those of its host. Nil makes a new one.
	Heap *heap.Heap
	// UserCode, if set, is held while a user's op that is not safe on several cores runs.
	UserCode *sync.Mutex
}

// A Runtime runs the behaviors of a host's entities. Its methods are for one
// goroutine, between phases. Runtimes share nothing that changes.
type Runtime struct {
	state

	host      Host
	heap      *heap.Heap
	observer  Observer // may be nil
	auditor   Auditor  // may be nil
	userCode  *sync.Mutex
	rate      float64
	batchSize int
	groupOf   map[*Program]int32 // as in location
	workers   []*worker
	job       job

	// These last for one frame.
	conversions    conversions
	budget         budget
	ranRoots       bool // the behavior phase is over
	commands       []Command
	signalCommands int      // how many commands signals have set off
	arrived        []Signal // last frame's events
	heard          []Signal // all of this frame's events, for nested instances that start in it
	logs           []LogLine
	newFaults      []Fault
}

// A location is where an entity's row is. Groups count from 1, so the zero value is nowhere.
type location struct{ group, row int32 }

// New makes a runtime with no entities.
func New(host Host, o Options) *Runtime {
	rt := &Runtime{host: host, heap: o.Heap, userCode: o.UserCode, rate: o.Rate, batchSize: o.BatchSize, groupOf: map[*Program]int32{}}
	rt.makeMaps()
	if rt.heap == nil {
		rt.heap = heap.New(nil)
	}
	if rt.rate <= 0 {
		rt.rate = 60
	}
	if rt.batchSize <= 0 || rt.batchSize > batchSize {
		rt.batchSize = batchSize
	}
	for core := range max(o.Cores, 1) {
		rt.workers = append(rt.workers, newWorker(rt, core))
	}
	return rt
}

// Host is the world that the runtime serves.
func (rt *Runtime) Host() Host { return rt.host }

// Heap holds the runtime's texts, lists and records.
func (rt *Runtime) Heap() *heap.Heap { return rt.heap }

// Rate is the number of frames in a second.
func (rt *Runtime) Rate() float64 { return rt.rate }

// Frame counts the frames begun.
func (rt *Runtime) Frame() int64 { return rt.frame }

// Frames is a duration in whole frames. NaN is none, and forever is a very long time.
func (rt *Runtime) Frames(seconds float64) float64 {
	if frames := math.Floor(float64(seconds*rt.rate) + 0.5); frames > 0 {
		return min(frames, 1<<50)
	}
	return 0
}

func (rt *Runtime) clock(in instance) float64 { return float64(rt.frame) - *in.cell(colIdle) }

func (rt *Runtime) find(e Entity) (instance, bool) {
	if slot := e.Slot(); e > 0 && slot < len(rt.locations) && rt.locations[slot].group > 0 {
		in := instance{rt.groups[rt.locations[slot].group-1], int(rt.locations[slot].row)}
		return in, in.entities[in.row] == e
	}
	return instance{}, false
}

// Program is what an entity runs, or nil.
func (rt *Runtime) Program(e Entity) *Program {
	if in, ok := rt.find(e); ok {
		return in.program
	}
	return nil
}

// Programs yields each program that some entity runs, with those entities in
// no set order. It leaves out what only a DynamicSubtree runs.
func (rt *Runtime) Programs() iter.Seq2[*Program, []Entity] {
	return func(yield func(*Program, []Entity) bool) {
		for _, g := range rt.groups {
			if g.depth == 0 && len(g.entities) > 0 && !yield(g.program, g.entities) {
				return
			}
		}
	}
}

// Traits is the union of the traits of every op that some entity may run.
func (rt *Runtime) Traits() ops.Traits {
	var traits ops.Traits
	for p := range rt.Programs() {
		if p.HasDynamicSubtrees() {
			return ^ops.Traits(0)
		}
		traits |= p.Traits
	}
	return traits
}

func (rt *Runtime) newGroup(p *Program) *group {
	p.restoreLiterals(rt.heap)
	return &group{program: p}
}

// addRow gives an entity a row of zeros in its program's group.
func (rt *Runtime) addRow(e Entity, p *Program) instance {
	index := rt.groupOf[p]
	if index == 0 {
		rt.groups = append(rt.groups, rt.newGroup(p))
		index = int32(len(rt.groups))
		rt.groupOf[p] = index
	}
	g := rt.groups[index-1]
	row := g.add(e)
	rt.setLocation(e, location{index, int32(row)})
	return instance{g, row}
}

func (rt *Runtime) setLocation(e Entity, at location) {
	for len(rt.locations) <= e.Slot() {
		rt.locations = append(rt.locations, location{})
	}
	rt.locations[e.Slot()] = at
}

func (rt *Runtime) removeRow(in instance) {
	moved := in.entities[len(in.entities)-1]
	in.remove(in.row)
	if in.row < len(in.entities) {
		rt.locations[moved.Slot()].row = int32(in.row)
	}
}

// bindRow binds the first core's batch to one row, as lane 0.
func (rt *Runtime) bindRow(in instance) *Batch {
	b := rt.workers[0].batch
	b.meter.setMetered(true)
	b.bind(in.group, in.row, 1)
	return b
}

// walkerFor is a walker of one row, for work outside a step.
func (rt *Runtime) walkerFor(in instance) *walker { return rt.bindRow(in).walker.begin(0) }

// Attach gives an entity a behavior, which starts in the next frame. Entities
// that its vars name must exist by now.
func (rt *Runtime) Attach(e Entity, s *Setup, random Stream) {
	in := rt.addRow(e, s.Program)
	*in.cell(colRandom) = float64(random)
	rt.initialize(in, s)
	rt.initRowFlags(in, s, rowNew)
}

// initialize turns a row of zeros into an instance that is yet to run.
func (rt *Runtime) initialize(in instance, s *Setup) {
	*in.cell(colIdle) = float64(rt.frame)
	rt.applyTunings(in, s)
	for v := range s.Program.Vars {
		rt.resetVar(in, s, v)
	}
}

// initRowFlags gives a row these flags, with those that follow from its setup and the observer.
func (rt *Runtime) initRowFlags(in instance, s *Setup, flags rowFlags) {
	traced := rt.observer != nil && rt.observer.Attached(in.entities[in.row], in.program)
	setFlag(&flags, rowTraced, traced)
	setFlag(&flags, rowRunsWhenPaused, s.RunsWhenPaused)
	in.setRowFlags(in.row, flags)
}

func (rt *Runtime) applyTunings(in instance, s *Setup) {
	for _, t := range s.Program.tunables {
		in.write(t.column, t.wide, t.fallback)
	}
	for _, t := range s.Tunings {
		in.write(s.Program.tunableColumn[t.Input], t.Input.Type.Width() == 2, literalNumbers(rt.heap, t.Value))
	}
}

func (rt *Runtime) resetVar(in instance, s *Setup, v int) {
	value, set := s.start(v)
	in.writeVar(v, rt.numbersFor(in.entities[in.row], value), set)
}

// Release forgets an entity. Nothing is canceled and no Exit runs.
func (rt *Runtime) Release(e Entity) {
	delete(rt.faults, e)
	in, ok := rt.find(e)
	if !ok {
		return
	}
	rt.releaseNested(in)
	rt.removeRow(in)
	rt.locations[e.Slot()] = location{}
	delete(rt.pauses, e)
	if rt.observer != nil {
		rt.observer.Released(e)
	}
}

// Reset silently puts an entity's behavior back to its start. Its random stream goes on.
func (rt *Runtime) Reset(e Entity, s *Setup) {
	in, ok := rt.find(e)
	if !ok || in.program != s.Program {
		return
	}
	random := *in.cell(colRandom)
	rt.releaseNested(in)
	in.zero(in.row)
	*in.cell(colRandom) = random
	rt.initialize(in, s)
	rt.initRowFlags(in, s, rowNew)
	if tracer := rt.tracer(e); tracer != nil {
		tracer.Reset()
	}
}

// Abort cancels an entity's running tasks, and tells them. Its waiting
// firings are dropped, and its root starts again in its next frame.
func (rt *Runtime) Abort(e Entity) {
	in, ok := rt.find(e)
	if !ok {
		return
	}
	rt.leavePhase()
	w := rt.walkerFor(in)
	if in.program.Root != nil {
		w.cancelTree(0)
	}
	for _, flow := range in.program.waitingFlows {
		w.cancelWait(flow)
	}
}

// StartCooldown starts one of an entity's tag cooldowns.
func (rt *Runtime) StartCooldown(e Entity, tag string, seconds float64) {
	in, ok := rt.find(e)
	if !ok {
		return
	}
	if column, ok := in.program.cooldowns[heap.HandleOf(tag)]; ok {
		*in.cell(column) = rt.clock(in) + rt.Frames(seconds)
	}
}
