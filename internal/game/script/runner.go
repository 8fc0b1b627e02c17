package script

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/source"
)

// A Runner runs the scripts of one world. It is not safe on several cores.
type Runner struct {
	api     []Func
	symbols *vm.Symbols
	fault   func(vm.Entity, string) error

	scripts   []*script               // oldest entity first
	listeners map[vm.Symbol][]*script // likewise
	modules   map[*Chunk]*module

	lua        *lua.LState // opened for the first script
	stringMeta *lua.LTable
	addresses  *regexp.Regexp
	encoder    encoder
	call       Call

	// For the frame in progress.
	frame   []*script
	current *script
	queue   []event
	sent    []vm.Signal
}

// A record is all that a script is between frames.
type record struct {
	entity        vm.Entity
	chunk         *Chunk
	random        vm.Stream
	state         image
	initial       image // what the file started `state` as
	started       bool
	reloaded      bool
	subscriptions []subscription // replaced, never changed, so snapshots share it
	waiting       []event
	problem       *source.Problem // why it stopped
}

// A script is a record, with the Lua values that stand for it.
type script struct {
	record
	module *module // nil until prepared
	root   *lua.LTable
	tidy   map[*lua.LTable]int // the tables in the last image

	// For the frame in progress.
	runs     bool
	steps    int
	sends    int
	wrote    bool
	deletes  map[*lua.LTable]int
	hookLine int // the best line known, for an error that has none
}

// NewRunner makes a runner whose scripts can call api. Event names are interned in symbols.
// A call that is dropped goes to fault, whose error is raised in the script.
func NewRunner(api []Func, symbols *vm.Symbols, fault func(e vm.Entity, message string) error) *Runner {
	return &Runner{
		api: api, symbols: symbols, fault: fault,
		listeners: map[vm.Symbol][]*script{}, modules: map[*Chunk]*module{},
	}
}

// Attach gives an entity a script, from the next Run. If it has one, this is a
// reload: `state`, subscriptions and the random stream are kept, a stopped
// script runs again, and on_start runs only if it has never finished.
// A Func may attach and detach scripts, but not reload them.
func (r *Runner) Attach(e vm.Entity, chunk *Chunk, random vm.Stream) {
	i, found := search(r.scripts, e)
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
}

// Detach removes an entity's script, if it has one.
func (r *Runner) Detach(e vm.Entity) {
	i, found := search(r.scripts, e)
	if !found {
		return
	}
	s := r.scripts[i]
	for _, sub := range s.subscriptions {
		r.unlisten(s, sub.name)
	}
	s.runs = false
	r.scripts = slices.Delete(r.scripts, i, i+1)
}

func search(scripts []*script, e vm.Entity) (int, bool) {
	return slices.BinarySearchFunc(scripts, e, func(s *script, e vm.Entity) int { return cmp.Compare(s.entity, e) })
}

// Run runs one frame in three rounds, each oldest entity first: on_start of new
// scripts, events, and on_update. What scripts send is delivered at the end of
// each round. Events wait for a script that runs refuses; a nil runs refuses none.
//
// It returns what scripts sent, without At, in a slice that the next Run reuses.
func (r *Runner) Run(dt float64, events []vm.Signal, runs func(vm.Entity) bool) (sent []vm.Signal) {
	if len(r.scripts) == 0 {
		return nil
	}
	r.sent, r.frame = r.sent[:0], append(r.frame[:0], r.scripts...)
	for _, s := range r.frame {
		s.runs, s.steps, s.sends, s.hookLine = runs == nil || runs(s.entity), maxSteps, 0, 0
		if s.module == nil && s.problem == nil {
			r.prepare(s)
		}
	}
	for _, s := range r.frame {
		if s.active() && !s.started {
			r.hook(s, "on_start", entity(s.entity))
			r.settle(s)
			s.started = s.problem == nil
		}
	}
	r.deliverWaiting()
	r.deliverQueue()
	for _, signal := range events {
		if signal.On == vm.OnEvent {
			r.deliver(event{Signal: signal})
		}
	}
	r.deliverQueue()
	for _, s := range r.frame {
		if s.active() {
			r.hook(s, "on_update", entity(s.entity), lua.LNumber(dt))
			r.settle(s)
		}
	}
	r.deliverQueue()
	for _, s := range r.frame {
		r.settle(s)
		if s.problem != nil {
			*s = script{record: s.record}
			s.waiting = nil
		}
	}
	clear(r.frame)
	return r.sent
}

func (s *script) active() bool { return s.runs && s.problem == nil }

func (r *Runner) hook(s *script, name string, args ...lua.LValue) {
	if function := s.module.hook(name); function != nil {
		if !function.IsG {
			s.hookLine = function.Proto.LineDefined
		}
		r.enter(s, function, args...)
	}
}

// enter calls a function as a script. An error stops the script.
func (r *Runner) enter(s *script, function *lua.LFunction, args ...lua.LValue) {
	globals := s.module.globals
	r.current = s
	r.stringMeta.RawSetString("__index", s.module.strings)
	globals.RawSetString("state", s.root)
	err := r.protect(function, args)
	s.root = globals.RawGetString("state").(*lua.LTable)
	if err != nil {
		s.stop(r.explain(err))
		r.openLua() // an overflow leaves its mark on the interpreter
	}
	if s.problem != nil {
		r.settle(s) // now, so that many runaway scripts do not hold their memory all at once
		s.root = nil
	}
}

// protect is PCall, which itself panics if the stack fills up just as a function starts.
func (r *Runner) protect(function *lua.LFunction, args []lua.LValue) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("stack overflow")
		}
	}()
	r.lua.Push(function)
	return r.lua.PCall(r.results(args...), 0, nil)
}

// thrown is the value that an error carries, without addresses.
func (r *Runner) thrown(err error) lua.LValue {
	var value lua.LValue = lua.LString(err.Error())
	if e, ok := errors.AsType[*lua.ApiError](err); ok {
		value = e.Object
	}
	if message, ok := value.(lua.LString); ok {
		return lua.LString(r.addresses.ReplaceAllString(string(message), "$1"))
	}
	return value
}

// explain splits an error into its line and its text.
func (r *Runner) explain(err error) (int, string) {
	line, message := r.current.hookLine, text(r.thrown(err))
	if rest, ok := strings.CutPrefix(message, r.current.chunk.file+":"); ok {
		number, rest, _ := strings.Cut(rest, ": ")
		if n, err := strconv.Atoi(number); err == nil {
			line, message = n, rest
		}
	}
	switch {
	case isOverflow(message):
		message = fmt.Sprintf("over the limit of %d calls inside each other, or of the values they hold; is there an endless recursion?", maxCalls)
	case message == "attempt to call a non-function object":
		message = "attempt to call something that is not a function; is its name spelled right?"
	case strings.HasPrefix(message, "attempt to index a non-table object(userdata)"):
		message = "an entity has no fields or methods; pass it to a function of Entity, as in Entity.get_position(e)"
	}
	return line, message
}

func isOverflow(message string) bool {
	return strings.HasSuffix(message, "stack overflow") || strings.HasSuffix(message, "registry overflow")
}

// stop records why a script stopped. The first reason stands.
func (s *script) stop(line int, reason string) {
	s.steps = -1
	if s.problem == nil {
		s.problem = &source.Problem{File: s.chunk.file, Pos: source.Pos{Line: max(line, 1), Col: 1}, Text: fmt.Sprintf("%.500s", reason)}
	}
}

// Problems has one problem for each stopped script, until it is reloaded.
func (r *Runner) Problems() source.Problems {
	var problems source.Problems
	for _, s := range r.scripts {
		if s.problem != nil {
			problems = append(problems, *s.problem)
		}
	}
	return problems
}
