package vm

import (
	"math"

	"pinwheel/internal/geom"
)

// A Host is the world that a runtime's entities live in. Its ops reach it
// through Batch.Host. Find, Locate and Name are called on several cores at once.
type Host interface {
	// Find is the living entity with a name, or 0.
	Find(name Symbol) Entity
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
	Symbols   *Symbols
}

// A Runtime runs the behaviors of a host's entities. Its methods are for one
// goroutine, between phases.
type Runtime struct {
	Snapshot

	host      Host
	symbols   *Symbols
	rate      float64
	batchSize int
	groupOf   map[*Program]int32
	workers   []*worker
	job       job
	commands  []Command
	answers   int      // the commands that this frame's signals have set off
	arrived   []Signal // last frame's events
	heard     []Signal // all of this frame's, for nested instances that start in it

	logs        []LogLine
	newFaults   []Fault
	watchAll    bool
	breakpoints []Breakpoint
	breaksOf    map[*Program][]bool // where all its entities stop
}

// A location is where an entity's row is. The zero value is nowhere.
type location struct{ group, row int32 }

// New makes a runtime with no entities.
func New(host Host, o Options) *Runtime {
	rt := &Runtime{host: host, symbols: o.Symbols, rate: o.Rate, batchSize: o.BatchSize, groupOf: map[*Program]int32{}}
	rt.makeMaps()
	if rt.symbols == nil {
		rt.symbols = &Symbols{}
	}
	if rt.rate <= 0 {
		rt.rate = 60
	}
	if rt.batchSize <= 0 || rt.batchSize > batchSize {
		rt.batchSize = batchSize
	}
	for range max(o.Cores, 1) {
		rt.workers = append(rt.workers, newWorker(rt))
	}
	return rt
}

// Host is the world that the runtime serves.
func (rt *Runtime) Host() Host { return rt.host }

// Symbols is the runtime's strings.
func (rt *Runtime) Symbols() *Symbols { return rt.symbols }

// Rate is the number of frames in a second.
func (rt *Runtime) Rate() float64 { return rt.rate }

// Frame counts the frames begun.
func (rt *Runtime) Frame() int64 { return rt.frame }

func (rt *Runtime) find(e Entity) (instance, bool) {
	if slot := e.Slot(); e > 0 && slot < len(rt.where) && rt.where[slot].group > 0 {
		in := instance{rt.groups[rt.where[slot].group-1], int(rt.where[slot].row)}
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

// Traits is the union of the traits of every program that some entity runs.
func (rt *Runtime) Traits() (traits Traits) {
	for _, g := range rt.groups {
		if len(g.entities) > 0 {
			traits |= g.program.Traits
		}
		if len(g.entities) > 0 && g.program.nests() {
			return ^Traits(0) // what it will run is not known yet
		}
	}
	return traits
}

func (rt *Runtime) newGroup(p *Program) *group {
	for _, text := range p.texts {
		rt.symbols.Intern(text)
	}
	return &group{program: p}
}

// seat gives an entity a row of zeros in its program's group.
func (rt *Runtime) seat(e Entity, p *Program) instance {
	index := rt.groupOf[p]
	if index == 0 {
		rt.groups = append(rt.groups, rt.newGroup(p))
		index = int32(len(rt.groups))
		rt.groupOf[p] = index
	}
	g := rt.groups[index-1]
	for len(rt.where) <= e.Slot() {
		rt.where = append(rt.where, location{})
	}
	row := g.add(e)
	rt.where[e.Slot()] = location{index, int32(row)}
	return instance{g, row}
}

// unseat takes a row out of its group.
func (rt *Runtime) unseat(in instance) {
	moved := in.entities[len(in.entities)-1]
	if in.remove(in.row); in.row < len(in.entities) {
		rt.where[moved.Slot()].row = int32(in.row)
	}
}

// Attach gives an entity a behavior, which starts in the next frame. Entities
// that its vars name must exist by now.
func (rt *Runtime) Attach(e Entity, s *Setup, random Stream) {
	in := rt.seat(e, s.Program)
	*in.at(colRandom) = float64(random)
	rt.initialize(in, s)
}

// initialize turns a row of zeros into an instance that is yet to run.
func (rt *Runtime) initialize(in instance, s *Setup) {
	*in.at(colIdle) = float64(rt.frame)
	rt.tune(in, s)
	for v := range s.Program.Vars {
		rt.startVar(in, s, v)
	}
	rt.flag(in, s, rowFresh)
}

func (rt *Runtime) flag(in instance, s *Setup, flags rowFlags) {
	setBit(&flags, rowExempt, s.RunsWhenPaused)
	in.setFlags(in.row, flags)
	if in.depth == 0 && (rt.watchAll || len(rt.watches) > 0) {
		rt.connectWatch(in)
	}
}

func (rt *Runtime) tune(in instance, s *Setup) {
	for _, input := range s.Program.tunables {
		x, y := numbers(input.Value)
		in.put(input.column, input.Type.Width(), x, y)
	}
	for _, t := range s.Tunings {
		rt.symbols.Intern(t.Value.Text)
		x, y := numbers(t.Value)
		in.put(t.Input.column, t.Input.Type.Width(), x, y)
	}
}

func (rt *Runtime) startVar(in instance, s *Setup, v int) {
	value, set := s.start(v)
	start := rt.Numbers(value)
	in.writeVar(v, start.X, start.Y, set)
}

// Release forgets an entity. Nothing is canceled and no Exit runs.
func (rt *Runtime) Release(e Entity) {
	delete(rt.faults, e)
	in, ok := rt.find(e)
	if !ok {
		return
	}
	rt.releaseNested(in)
	rt.unseat(in)
	rt.where[e.Slot()] = location{}
	delete(rt.holds, e)
	if w := rt.watches[e]; w != nil && w.unclaimed() {
		delete(rt.watches, e)
	}
}

// Reset silently puts an entity's behavior back to its start. Its random stream goes on.
func (rt *Runtime) Reset(e Entity, s *Setup) {
	if in, ok := rt.find(e); ok && in.program == s.Program {
		random := *in.at(colRandom)
		rt.releaseNested(in)
		in.zero(in.row)
		*in.at(colRandom) = random
		rt.initialize(in, s)
		rt.watches[e].clear()
	}
}

// Abort cancels an entity's running tasks, and tells them. Its root starts
// again in its next frame.
func (rt *Runtime) Abort(e Entity) {
	if in, ok := rt.find(e); ok && in.program.Root != nil {
		rt.thaw()
		rt.single(in).walker.begin(0).cancelTree(0)
	}
}

// single binds the first core's batch to one row, as lane 0.
func (rt *Runtime) single(in instance) *Batch {
	b := rt.workers[0].batch
	b.bind(in.group, in.row, 1)
	return b
}

// StartCooldown starts one of an entity's tag cooldowns.
func (rt *Runtime) StartCooldown(e Entity, tag string, seconds float64) {
	if in, ok := rt.find(e); ok {
		if column, ok := in.program.cooldowns[SymbolOf(tag)]; ok {
			*in.at(column) = rt.clock(in) + rt.Frames(seconds)
		}
	}
}

func (rt *Runtime) clock(in instance) float64 { return float64(rt.frame) - *in.at(colIdle) }

// Frames is a duration in whole frames. NaN is none, and forever is a very long time.
func (rt *Runtime) Frames(seconds float64) float64 {
	if frames := math.Floor(seconds*rt.rate + 0.5); frames > 0 {
		return min(frames, 1<<50)
	}
	return 0
}
