package script

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/source"
)

// A Runner runs the scripts of one world, on one goroutine at a time. Runners
// share nothing that changes.
type Runner struct {
	api    []Func
	texts  *heap.Heap
	values EventValues
	fault  func(interp.Entity, string) error

	auditor interp.Auditor // may be nil

	scripts   []*script                 // oldest entity first
	listeners map[heap.Handle][]*script // likewise; a stopped script is in no list
	modules   map[*Chunk]*module

	// These are made for the first script.
	lua          *lua.LState   // the running interpreter: interpreters[depth]
	interpreters []*lua.LState // one for hooks, and one for each level of pcall
	depth        int
	stringMeta   *lua.LTable
	addresses    *regexp.Regexp

	encoder encoder
	call    Call

	// These are for the frame in progress.
	frame     []*script // the scripts as the frame began
	pool      int       // steps; see resetBudget
	current   *script
	stepsLeft int // for the running hook
	queue     []event
	sent      []interp.Signal
}

// A record is the part of a script that lasts between frames. It holds no Lua value.
type record struct {
	entity        interp.Entity
	chunk         *Chunk
	random        interp.Stream
	state         serialized
	initial       serialized      // `state` as file-level code left it
	started       bool            // on_start has finished
	reloaded      bool            // chunk has changed since the script last ran
	subscriptions []subscription  // replaced and never changed, so snapshots share it
	waiting       []event         // that came while it was paused
	problem       *source.Problem // why it stopped
}

// A script is a record with the Lua values that are built from it.
type script struct {
	record
	module     *module // nil until it is instantiated
	stateTable *lua.LTable
	committed  map[*lua.LTable]int // the tables that were last serialized

	// These are for the frame in progress.
	running     bool // it is neither paused nor detached
	steps       int  // left of its own limit
	reserve     int  // left of its share of the frame's budget
	sends       int
	wrote       bool // to any table, so `state` may have changed
	deletedKeys map[*lua.LTable]int
	hookLine    int // the best line known, for an error that has none
}

func (s *script) active() bool { return s.running && s.problem == nil }

// NewRunner makes a runner whose scripts can call api. The names of the events
// that they send are interned in texts. The runner never reads one back, so it
// has nothing to mark when that heap is collected.
//
// fault is told of each call that is dropped, and an error that it
// returns is raised in the script.
func NewRunner(api []Func, texts *heap.Heap, values EventValues, fault func(e interp.Entity, message string) error) *Runner {
	return &Runner{
		api: api, texts: texts, values: values, fault: fault,
		listeners: map[heap.Handle][]*script{}, modules: map[*Chunk]*module{},
	}
}

// Attach gives an entity a script, from the next Run. If it has one, this is a
// reload: `state`, subscriptions and the random stream are kept, a stopped
// script runs again, and on_start runs only if it has never finished.
// A Func may attach and detach scripts, but not reload them.
func (r *Runner) Attach(e interp.Entity, chunk *Chunk, random interp.Stream) {
	i, found := indexOf(r.scripts, e)
	if !found {
		r.scripts = slices.Insert(r.scripts, i, &script{record: record{entity: e, chunk: chunk, random: random}})
		return
	}
	s := r.scripts[i]
	*s = script{record: s.record}
	s.chunk, s.reloaded, s.problem = chunk, true, nil
	if !s.started {
		s.state = ""
	}
	r.listenAll(s)
}

// Detach removes an entity's script, if it has one.
func (r *Runner) Detach(e interp.Entity) {
	i, found := indexOf(r.scripts, e)
	if !found {
		return
	}
	r.unlistenAll(r.scripts[i])
	r.scripts[i].running = false
	r.scripts = slices.Delete(r.scripts, i, i+1)
}

func indexOf(scripts []*script, e interp.Entity) (int, bool) {
	return slices.BinarySearchFunc(scripts, e, func(s *script, e interp.Entity) int { return cmp.Compare(s.entity, e) })
}

// Run runs one frame in three rounds, each oldest entity first: on_start of new
// scripts, events, and on_update. What scripts send is delivered at the end of
// each round. A script for which running returns false is paused, and its
// events wait for it; if running is nil, none is paused.
//
// It returns what scripts sent, without At, in a slice that the next Run reuses.
func (r *Runner) Run(dt float64, events []interp.Signal, running func(interp.Entity) bool) (sent []interp.Signal) {
	if len(r.scripts) == 0 {
		return nil
	}
	r.beginFrame(running)
	for _, s := range r.frame {
		if s.active() && !s.started {
			r.callHook(s, "on_start", entity(s.entity))
			r.commitState(s)
			s.started = s.problem == nil
		}
	}
	r.deliverWaiting()
	r.deliverQueue()
	for _, signal := range events {
		if signal.On == ops.OnEvent {
			r.deliver(event{Signal: signal})
		}
	}
	r.deliverQueue()
	for _, s := range r.frame {
		if s.active() {
			r.callHook(s, "on_update", entity(s.entity), lua.LNumber(dt))
			r.commitState(s)
		}
	}
	r.deliverQueue()
	r.endFrame()
	return r.sent
}

func (r *Runner) beginFrame(running func(interp.Entity) bool) {
	r.sent = r.sent[:0]
	r.frame = append(r.frame[:0], r.scripts...)
	r.resetBudget()
	for _, s := range r.frame {
		s.running, s.sends, s.hookLine = running == nil || running(s.entity), 0, 0
		if s.module == nil && s.problem == nil {
			r.instantiate(s)
		}
	}
}

// endFrame commits what event hooks wrote, and frees the Lua values of stopped scripts.
func (r *Runner) endFrame() {
	for _, s := range r.frame {
		r.commitState(s)
		if s.problem != nil {
			*s = script{record: s.record}
			s.waiting = nil
		}
	}
	clear(r.frame)
}

// callHook calls a script's global function, if it has one of that name.
func (r *Runner) callHook(s *script, name string, args ...lua.LValue) {
	if function := s.module.hook(name); function != nil {
		if !function.IsG {
			s.hookLine = function.Proto.LineDefined
		}
		r.callAs(s, function, args...)
	}
}

// callAs calls a function with a script's `state` and budget. An error stops the script.
func (r *Runner) callAs(s *script, function *lua.LFunction, args ...lua.LValue) {
	globals, granted := s.module.globals, r.available(s)
	r.current, r.stepsLeft = s, granted-callCost
	r.stringMeta.RawSetString("__index", s.module.strings)
	globals.RawSetString("state", s.stateTable)
	r.lua.Push(function)
	err := protectedCall(r.lua, r.push(args...), 0)
	s.stateTable = globals.RawGetString("state").(*lua.LTable)

	spent := granted - max(r.stepsLeft, 0)
	s.steps -= spent
	r.withdraw(s, spent)
	if err != nil {
		line, message := r.splitError(err)
		r.stop(s, line, message)
		r.resetLua()
	}
	if s.problem != nil {
		r.commitState(s) // now, so that many runaway scripts do not hold their memory all at once
		s.stateTable = nil
	}
}

// stop stops a script until it is reloaded. Only the first reason is kept.
func (r *Runner) stop(s *script, line int, reason string) {
	if s.problem == nil {
		s.problem = &source.Problem{File: s.chunk.file, Pos: source.Pos{Line: max(line, 1), Col: 1}, Text: fmt.Sprintf("%.500s", reason)}
		r.unlistenAll(s)
	}
}

// Problems returns one problem for each stopped script.
func (r *Runner) Problems() source.Problems {
	var problems source.Problems
	for _, s := range r.scripts {
		if s.problem != nil {
			problems = append(problems, *s.problem)
		}
	}
	return problems
}
