package world

import (
	"slices"
	"strconv"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

func quote(text string) string { return strconv.Quote(text) }

// barrier applies the frame's commands. Then OnDespawn flows run, and their
// commands too, until nothing more goes.
func (w *World) barrier() {
	w.freeBuried()
	clear(w.swept)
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

// despawnAfter never resets a lifetime that is running.
func (w *World) despawnAfter(e vm.Entity, seconds float64) {
	if w.lifetimes.at(e.Slot()) == nil {
		w.lifetimes.put(e, true, w.rt.Frames(seconds))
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

// despawnByTag looks at an entity once in a barrier, however many ask.
func (w *World) despawnByTag(tag vm.Symbol) {
	for _, e := range w.order[w.swept[tag]:] {
		if w.tags.has(e.Slot(), tag) {
			w.despawn(e)
		}
	}
	w.swept[tag] = len(w.order)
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
