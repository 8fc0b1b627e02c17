package behavior

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"pinwheel/internal/behavior/compile"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// Options are a runtime's settings.
type Options struct {
	// Files holds the .behavior files. Paths, in Add and in Subtree nodes, start at its root.
	Files fs.FS
	// Rate is how many times a second you call Step. The default is 60.
	Rate float64
	// Seed and an entity's name decide its random numbers.
	Seed int64
}

// A Runtime runs behaviors for the entities of your own game. Use it from one
// goroutine, and do not call it from inside an op.
type Runtime struct {
	rt   *vm.Runtime
	host *host
	seed float64
	sent []vm.Signal
}

type host struct {
	catalog  *vm.Catalog
	files    fs.FS
	programs map[string]*vm.Program // by path; nil for one that does not compile
	names    map[vm.Entity]string
	byName   map[vm.Symbol]vm.Entity
	free     []int
	serial   int64
}

func (h *host) Find(name vm.Symbol) vm.Entity { return h.byName[name] }
func (h *host) Name(e vm.Entity) string       { return h.names[e] }
func (h *host) Locate(vm.Entity) geom.Vec2    { return geom.Vec2{} }

func (h *host) Program(path string) *vm.Program {
	if _, tried := h.programs[path]; !tried {
		h.programs[path], _ = h.compile(path)
	}
	return h.programs[path]
}

func (h *host) open(written string) (string, *graph.Document, source.Problems, error) {
	path, err := source.Resolve(".", written)
	if err != nil {
		return "", nil, nil, err
	}
	data, err := fs.ReadFile(h.files, path)
	if err != nil {
		return "", nil, nil, err
	}
	doc, problems := graph.Parse(path, data)
	return path, doc, problems, nil
}

func (h *host) compile(written string) (*vm.Program, error) {
	path, doc, problems, err := h.open(written)
	if err != nil {
		return nil, err
	}
	unit := compile.File(path, doc, problems, compile.Options{Catalog: h.catalog, Open: h.open})
	if unit.Program == nil {
		return nil, errors.New(strings.TrimSpace(unit.Problems.String()))
	}
	return unit.Program, nil
}

// NewRuntime makes a runtime with no entities.
func NewRuntime(catalog *Catalog, o Options) *Runtime {
	h := &host{
		catalog: (*vm.Catalog)(catalog), files: o.Files,
		programs: map[string]*vm.Program{}, names: map[vm.Entity]string{}, byName: map[vm.Symbol]vm.Entity{},
	}
	rt := vm.New(h, vm.Options{Rate: o.Rate})
	return &Runtime{rt: rt, host: h, seed: float64(o.Seed)}
}

// Add makes an entity that runs a file from the next Step on. Entity literals
// find it by its name. The error has a line for each problem in the file.
func (r *Runtime) Add(path, name string) (Entity, error) {
	h := r.host
	if h.programs[path] == nil {
		p, err := h.compile(path)
		if err != nil {
			return 0, err
		}
		h.programs[path] = p
	}
	slot := len(h.names)
	if last := len(h.free) - 1; last >= 0 {
		slot, h.free = h.free[last], h.free[:last]
	} else if slot == vm.MaxSlots {
		return 0, fmt.Errorf("a runtime is limited to %d entities", vm.MaxSlots)
	}
	h.serial++
	e, symbol := vm.NewEntity(h.serial, slot), vm.SymbolOf(name)
	seed := r.seed
	if h.names[e] = name; name != "" && h.byName[symbol] == 0 {
		h.byName[symbol] = e
	} else {
		seed += float64(e) // its name does not tell it apart
	}
	r.rt.Attach(e, &vm.Setup{Program: h.programs[path]}, vm.NewStream(seed, symbol))
	return Entity(e), nil
}

// Remove fires an entity's OnDespawn and forgets it. It cancels nothing.
func (r *Runtime) Remove(e Entity) {
	h, id := r.host, vm.Entity(e)
	name, exists := h.names[id]
	if !exists {
		return
	}
	if h.byName[vm.SymbolOf(name)] == id {
		delete(h.byName, vm.SymbolOf(name))
	}
	r.rt.Despawned(id)
	r.rt.Apply()
	r.rt.Release(id)
	delete(h.names, id)
	h.free = append(h.free, id.Slot())
}

// Step runs one frame of every behavior.
func (r *Runtime) Step() {
	r.rt.Begin(false)
	r.rt.BeginPhase()
	r.rt.Run(r.sent)
	r.rt.Apply()
	r.sent = r.sent[:0]
}

// Reload reads every file again, and swaps it in, keeping state. A file that
// does not compile runs on as it was, and the error says why.
func (r *Runtime) Reload() (err error) {
	h, next := r.host, map[*vm.Program]*vm.Program{}
	for _, path := range slices.Sorted(maps.Keys(h.programs)) {
		if p, wrong := h.compile(path); wrong != nil {
			err = errors.Join(err, wrong)
		} else {
			next[h.programs[path]], h.programs[path] = p, p
		}
	}
	swap := r.rt.BeginSwap(vm.Renames{})
	for _, e := range slices.Sorted(maps.Keys(h.names)) {
		if old := r.rt.Program(e); next[old] != nil {
			swap.Move(e, &vm.Setup{Program: old}, &vm.Setup{Program: next[old]})
		}
	}
	swap.Done()
	return err
}

// Send has every behavior hear an event in the next Step.
func (r *Runtime) Send(name string, value float64) {
	r.sent = append(r.sent, vm.Signal{On: vm.OnEvent, Name: vm.SymbolOf(name), Value: value})
}

// Var reads an entity's var. It gives false if there is none, or it is unset.
func (r *Runtime) Var(e Entity, name string) (Value, bool) {
	value, set, _ := r.rt.Var(vm.Entity(e), vm.SymbolOf(name))
	return Value{value}, set
}

// SetVar writes an entity's var. It gives false if there is none of that name
// and type, or the value is not finite.
func (r *Runtime) SetVar(e Entity, name string, value Value) bool {
	return r.rt.SetVar(vm.Entity(e), vm.SymbolOf(name), value.v)
}

// State is the id of the current state of an entity's root machine, or "".
func (r *Runtime) State(e Entity) string {
	if view, ok := r.rt.View(vm.Entity(e)); ok {
		return view.CurrentState()
	}
	return ""
}

// Status is the last result of a node of an entity's tree or machine.
func (r *Runtime) Status(e Entity, node string) Status {
	if view, ok := r.rt.View(vm.Entity(e)); ok && view.Program().Node(node) != nil {
		return Status(view.Status(view.Program().Node(node)))
	}
	return Resting
}

// Abort cancels an entity's running tasks, and tells them. Its root starts again in the next Step.
func (r *Runtime) Abort(e Entity) { r.rt.Abort(vm.Entity(e)) }

// Reset silently puts an entity's behavior back to its start.
func (r *Runtime) Reset(e Entity) {
	r.rt.Reset(vm.Entity(e), &vm.Setup{Program: r.rt.Program(vm.Entity(e))})
}

// StartCooldown starts one of an entity's tag cooldowns.
func (r *Runtime) StartCooldown(e Entity, tag string, seconds float64) {
	r.rt.StartCooldown(vm.Entity(e), tag, seconds)
}

// An Event is one that a behavior emitted.
type Event struct {
	Name   string
	Value  float64
	Sender Entity
}

// Events lists what the last Step emitted. Behaviors hear them in the next.
func (r *Runtime) Events() (events []Event) {
	for _, s := range r.rt.Emitted() {
		events = append(events, Event{r.rt.Symbols().Text(s.Name), s.Value, Entity(s.Other)})
	}
	return events
}

// Log lists what the last Step logged and what faulted in it, a line each.
func (r *Runtime) Log() (lines []string) {
	for _, l := range r.rt.Logs() {
		line := l.Entity + ": " + l.Label
		if l.HasValue {
			line += " " + graph.FloatValue(l.Value).String()
		}
		lines = append(lines, source.OneLine(line))
	}
	for _, f := range r.rt.NewFaults() {
		lines = append(lines, source.OneLine(fmt.Sprintf("%s: fault in node %q: %s", f.Name, f.NodeID(), f.Message)))
	}
	return lines
}
