package world

import (
	"slices"
	"strconv"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

func quote(text string) string { return strconv.Quote(text) }

// barrier applies the frame's commands. Then OnDespawn flows run, and their
// commands too, until nothing more goes.
func (w *World) barrier() {
	w.freeBuried()
	newest := vm.NewEntity(w.Serial+1, 0)
	w.rt.Apply()
	w.expire()
	for done := 0; done < len(w.dying); {
		round := w.dying[done:]
		done = len(w.dying)
		w.beginPhase()
		for _, e := range round {
			if e < newest { // one spawned in this barrier never had a frame
				w.rt.Despawned(e)
			}
		}
		w.rt.Apply()
	}
	w.bury(w.dying)
	w.dying = w.dying[:0]
	if next := w.nextScene; next != 0 {
		w.nextScene = 0
		w.loadScene(next)
	}
}

func (w *World) expire() {
	for e, left := range w.lifetimes.all() {
		if !w.runs(e.Slot()) || w.rt.Held(e) {
			continue
		}
		if *left--; *left < 0 {
			w.despawn(e)
		}
	}
}

func (w *World) despawn(e vm.Entity) {
	if !w.Alive(e) {
		return
	}
	if r := &w.records[e.Slot()]; r.Placed {
		w.collected = append(w.collected, r.Name)
	}
	w.kill(e)
	w.dying = append(w.dying, e)
}

func (w *World) despawnByTag(tag vm.Symbol) {
	for _, e := range w.order {
		if w.tags.has(e.Slot(), tag) {
			w.despawn(e)
		}
	}
}

const tooManyEntities = "nothing was spawned: the world is at its limit of 200,000 entities"

// spawn makes an entity from a prefab, or gives 0 and a fault.
func (w *World) spawn(id vm.Symbol, at geom.Vec2, spawner vm.Entity, seed float64) (vm.Entity, string) {
	prefab := w.content.Prefab(id)
	switch {
	case prefab == nil:
		return 0, w.noSuch(project.NamesPrefab, id)
	case len(w.order) >= project.MaxEntities:
		return 0, tooManyEntities
	}
	e := w.create(prefab, false)
	w.pos[e.Slot()], w.records[e.Slot()].Spawner = at, spawner
	w.start(e, seed)
	return e, ""
}

func (w *World) noSuch(names vm.Names, name vm.Symbol) string {
	return "no " + string(names) + " named " + quote(w.text(name))
}

// LoadScene changes the scene at once, between frames.
func (w *World) LoadScene(name string) { w.loadScene(w.content.Symbols.Intern(name)) }

func (w *World) loadScene(name vm.Symbol) {
	w.remove(slices.Clone(w.order))
	w.rt.DropWaiting()
	w.collected, w.contacts, w.pending, w.bursts = w.collected[:0], w.contacts[:0], w.pending[:0], w.bursts[:0]
	w.Scene, w.Paused, w.Shake = name, false, shake{}
	if scene := w.content.Scene(w.text(name)); scene != nil {
		w.place(scene.Entities, scene.Seed)
	}
}

// place makes entities of a scene. All exist before any starts, so they can name each other.
func (w *World) place(specs []*project.Spec, seed float64) {
	first := len(w.order)
	w.reserve(len(specs))
	for _, spec := range specs[:min(len(specs), project.MaxEntities-first)] {
		w.create(spec, true)
	}
	for _, e := range w.order[first:] {
		w.start(e, seed)
	}
	w.aim(false)
}

func (w *World) value(name vm.Symbol) *gameValue {
	for i := range w.values {
		if w.values[i].Name == name {
			return &w.values[i]
		}
	}
	return nil
}

func (w *World) setValue(name vm.Symbol, t graph.Type, value geom.Vec2) {
	if v := w.value(name); v != nil {
		v.Type, v.Value = t, value
	} else {
		w.values = append(w.values, gameValue{name, t, value})
	}
}

// addValue gives a fault, or "".
func (w *World) addValue(name vm.Symbol, amount float64) string {
	if v := w.value(name); v != nil && v.Type != graph.Float {
		return "game value " + quote(w.text(name)) + " is a " + v.Type.String() + ", so nothing can be added to it"
	} else if v != nil {
		amount += v.Value.X
	}
	if !geom.Finite(amount) {
		return vm.NotFinite
	}
	w.setValue(name, graph.Float, geom.V(amount, 0))
	return ""
}

func (w *World) resetValues() {
	w.values = w.values[:0]
	for _, v := range w.content.Settings.Values {
		w.setValue(w.content.Symbols.Intern(v.Name), v.Value.Type, w.rt.Numbers(v.Value))
	}
}

// Value is a game value, if it has been set.
func (w *World) Value(name string) (graph.Value, bool) {
	if v := w.value(vm.SymbolOf(name)); v != nil {
		return w.rt.Value(v.Type, v.Value), true
	}
	return graph.Value{}, false
}

// Values lists the game values, in the order they were first set.
func (w *World) Values() (values []project.GameValue) {
	for _, v := range w.values {
		values = append(values, project.GameValue{Name: w.text(v.Name), Value: w.rt.Value(v.Type, v.Value)})
	}
	return values
}

// GamePaused reports whether the game has paused itself.
func (w *World) GamePaused() bool { return w.Paused }
