package behavior

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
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
// goroutine. An op may call Send, Var, State and Status, and gets a fault from
// any method that would change an entity: note the wish, and act after Step.
type Runtime struct {
	rt   *interp.Runtime
	host *host
	seed float64
	sent []interp.Signal
	busy bool // an op may be running

	last report // what the last Step gave
}

// NewRuntime makes a runtime with no entities.
func NewRuntime(catalog *Catalog, o Options) (*Runtime, error) {
	switch {
	case catalog == nil || len((*ops.Catalog)(catalog).Ops()) == 0:
		return nil, errors.New("a runtime needs a Catalog that NewCatalog made")
	case o.Files == nil:
		return nil, errors.New("a runtime needs Options.Files")
	case o.Rate < 0 || !geom.Finite(o.Rate):
		return nil, fmt.Errorf("a runtime's Rate cannot be %v", o.Rate)
	}
	h := &host{
		catalog: (*ops.Catalog)(catalog), files: o.Files,
		programs: map[string]*interp.Program{}, names: map[interp.Entity]string{}, byName: map[heap.Handle]interp.Entity{},
	}
	rt := interp.New(h, interp.Options{Rate: o.Rate})
	return &Runtime{rt: rt, host: h, seed: float64(o.Seed)}, nil
}

// enter begins a method that changes entities, which leave ends. Its panic faults the op that called.
func (r *Runtime) enter(method string) {
	if r.busy {
		panic("Runtime." + method + " cannot be called from inside an op; call it after Step")
	}
	r.busy = true
}

func (r *Runtime) leave() { r.busy = false }

// Add makes an entity that runs a file from the next Step on. A file is read
// once, until Reload, and the error has a line for each problem in it.
//
// Entity literals find an entity by its name, unless the name is "" or taken.
// A var's default is looked up at once, so add the entity that it names first.
func (r *Runtime) Add(path, name string) (Entity, error) {
	r.enter("Add")
	defer r.leave()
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
	} else if slot == interp.MaxSlots {
		return 0, fmt.Errorf("a runtime is limited to %d entities", interp.MaxSlots)
	}
	h.serial++
	e, handle := interp.NewEntity(h.serial, slot), heap.HandleOf(name)
	seed := r.seed
	h.names[e] = name
	if name != "" && h.byName[handle] == 0 {
		h.byName[handle] = e
	} else {
		seed += float64(e) // its name does not tell it apart
	}
	r.rt.Attach(e, &interp.Setup{Program: h.programs[path]}, interp.NewStream(seed, handle))
	return Entity(e), nil
}

// Remove fires an entity's OnDespawn and forgets it. It cancels nothing, so
// call Abort first if its tasks must be told.
func (r *Runtime) Remove(e Entity) {
	r.enter("Remove")
	defer r.leave()
	h, id := r.host, interp.Entity(e)
	name, exists := h.names[id]
	if !exists {
		return
	}
	if h.byName[heap.HandleOf(name)] == id {
		delete(h.byName, heap.HandleOf(name))
	}
	r.rt.Despawned(id)
	r.rt.Apply()
	r.rt.Release(id)
	delete(h.names, id)
	h.free = append(h.free, id.Slot())
}

// Step runs one frame of every behavior. The error has a line for each fault:
// a node that failed, while all else went on.
func (r *Runtime) Step() error {
	r.enter("Step")
	defer r.leave()
	r.last = r.last.remainder(r.rt)
	sent := r.sent
	r.sent = nil // what an op sends now is for the next Step
	r.rt.Begin(false)
	r.rt.BeginPhase()
	r.rt.Run(sent)
	r.rt.Apply()
	r.last.collect(r.rt)
	r.rt.CollectGarbage(func(m *heap.Marker) { interp.MarkSignals(m, r.sent) })
	return errors.Join(r.last.faults...)
}

// Reload reads every file again, and swaps it in, keeping state. A file that
// does not compile runs on as it was, and the error says why. One that has gone
// is forgotten, unless an entity was added with it and still runs it.
func (r *Runtime) Reload() (err error) {
	r.enter("Reload")
	defer r.leave()
	h, next, used := r.host, map[*interp.Program]*interp.Program{}, map[*interp.Program]bool{}
	for e := range h.names {
		used[r.rt.Program(e)] = true
	}
	for _, path := range slices.Sorted(maps.Keys(h.programs)) {
		switch p, wrong := h.compile(path); {
		case wrong == nil:
			next[h.programs[path]], h.programs[path] = p, p
		case errors.Is(wrong, fs.ErrNotExist) && !used[h.programs[path]]:
			delete(h.programs, path)
		default:
			err = errors.Join(err, wrong)
		}
	}
	swap := r.rt.BeginSwap(interp.Renames{})
	for _, e := range slices.Sorted(maps.Keys(h.names)) {
		if old := r.rt.Program(e); next[old] != nil {
			swap.Move(e, &interp.Setup{Program: old}, &interp.Setup{Program: next[old]})
		}
	}
	swap.Done()
	return err
}

// Send has every behavior hear an event in the next Step.
func (r *Runtime) Send(name string, value float64) {
	r.sent = append(r.sent, interp.Signal{On: ops.OnEvent, Name: heap.HandleOf(name), Value: value})
}

// SendValue is Send for a value of any type. It is converted to the type that each listener declares.
func (r *Runtime) SendValue(name string, value Value) {
	s := interp.Signal{On: ops.OnEvent, Name: heap.HandleOf(name), Value: value.Float()}
	r.rt.SetUntyped(&s, value.v)
	r.sent = append(r.sent, s)
}

// Var reads an entity's var. It gives false if there is none, or it is unset.
func (r *Runtime) Var(e Entity, name string) (Value, bool) {
	value, set, _ := r.rt.Var(interp.Entity(e), heap.HandleOf(name))
	return valueOf(value), set
}

// SetVar writes an entity's var, which must be of the value's type.
func (r *Runtime) SetVar(e Entity, name string, value Value) error {
	r.enter("SetVar")
	defer r.leave()
	p := r.rt.Program(interp.Entity(e))
	if p == nil {
		return fmt.Errorf("there is no entity %d", e)
	}
	i := p.VarIndex(heap.HandleOf(name))
	if i < 0 {
		return fmt.Errorf("%s has no var %q%s", p.File, name, source.Hint(name, p.VarNames()))
	}
	fitted, err := value.fitTo(p.Vars[i].Type)
	if err != nil {
		return fmt.Errorf("var %q %w", name, err)
	}
	written := r.rt.SetVar(interp.Entity(e), heap.HandleOf(name), fitted)
	if !written {
		return fmt.Errorf("var %q: %s", name, interp.NotFinite)
	}
	return nil
}

// State is the id of the current state of an entity's root machine, or "".
func (r *Runtime) State(e Entity) string {
	if view, ok := r.rt.Instance(interp.Entity(e)); ok {
		return view.CurrentState()
	}
	return ""
}

// Status is the last result of a node of an entity's tree or machine. It
// is Resting if there is no such entity or node.
func (r *Runtime) Status(e Entity, node string) Status {
	if view, ok := r.rt.Instance(interp.Entity(e)); ok && view.Program().Node(node) != nil {
		return Status(view.TaskStatus(view.Program().Node(node)))
	}
	return Resting
}

// Abort cancels an entity's running tasks, and tells them. Its root starts again in the next Step.
func (r *Runtime) Abort(e Entity) {
	r.enter("Abort")
	defer r.leave()
	r.rt.Abort(interp.Entity(e))
}

// Reset silently puts an entity's behavior back to its start.
func (r *Runtime) Reset(e Entity) {
	r.enter("Reset")
	defer r.leave()
	r.rt.Reset(interp.Entity(e), &interp.Setup{Program: r.rt.Program(interp.Entity(e))})
}

// StartCooldown starts one of an entity's tag cooldowns.
func (r *Runtime) StartCooldown(e Entity, tag string, seconds float64) {
	r.enter("StartCooldown")
	defer r.leave()
	r.rt.StartCooldown(interp.Entity(e), tag, seconds)
}
