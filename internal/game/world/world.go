// Package world is the game itself: entities, the frame, and the ops and Lua
// functions that act on them. It is headless and deterministic: the same
// content and input give the same state, bit for bit, on one platform.
package world

import (
	"time"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/script"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// Rate is the number of frames in a second.
const Rate = 60

const dt = 1.0 / Rate

// Options are a world's settings. None of them changes a result.
type Options struct {
	Cores, BatchSize int
	// Time in the behavior phase past these is reported. 0 is 2 and 8 ms.
	SoftBudget, HardBudget time.Duration
}

// A World is one running game. All worlds of a process must be used from one goroutine.
type World struct {
	state
	content *project.Content
	rt      *vm.Runtime
	scripts *script.Runner
	options Options

	scriptRuns func(vm.Entity) bool // made once, since a method value allocates

	// Indexes, rebuilt from the state.
	byName  map[vm.Symbol]vm.Entity // the scene's own entities
	others  others
	solids  physics.Solids
	probes  []physics.Probe // one for each core
	motion  motion
	paths   physics.Pathfinder
	axis    [4]input.Keys
	buttons [2]input.Keys

	// This frame's.
	pressed, released input.Keys
	pointer           geom.Vec2 // the mouse, in the world
	signals           []vm.Signal
	locks             locks
	orders            int  // the commands that scripts have queued
	solidsListed      bool // since a script last moved one
	dying             []vm.Entity
	swept             map[vm.Symbol]int // by tag: how much of order DespawnByTag has been through
	nextScene         vm.Symbol
	sounds            []Sound
	metrics           Metrics
}

// New starts a game in a scene. If the scene is missing or has never been
// good, the world is empty until a reload brings it.
func New(content *project.Content, scene string, o Options) *World {
	w := &World{content: content, options: o, byName: map[vm.Symbol]vm.Entity{}, swept: map[vm.Symbol]int{}, probes: make([]physics.Probe, max(1, o.Cores))}
	w.rt = vm.New(w, vm.Options{Rate: Rate, Cores: o.Cores, BatchSize: o.BatchSize, Symbols: content.Symbols})
	w.scripts = script.NewRunner(w.luaAPI(), content.Symbols, w.scriptFault)
	w.scriptRuns = func(e vm.Entity) bool { return w.runs(e.Slot()) }
	for i := range w.probes {
		w.probes[i].Solids = &w.solids
	}
	w.axis = [4]input.Keys{
		input.Of("ArrowLeft", "A", "PadLeft"), input.Of("ArrowRight", "D", "PadRight"),
		input.Of("ArrowUp", "W", "PadUp"), input.Of("ArrowDown", "S", "PadDown"),
	}
	w.buttons = [2]input.Keys{input.Of("MouseLeft"), input.Of("MouseRight")}
	w.resetValues()
	w.loadScene(content.Symbols.Intern(scene))
	return w
}

// Step runs one frame. Events are heard as if a script had sent them.
func (w *World) Step(in input.State, events []vm.Signal) {
	clock := stopwatch{time.Now()}
	w.clearOutput()
	arrived := w.rt.Begin(w.Paused)
	if !w.Paused {
		w.Ticks++
	}
	w.readInput(in)

	w.runScripts(arrived, events)
	w.metrics.Phases[ScriptPhase] = clock.lap()

	w.releaseDamage()
	w.signalInput()
	w.beginPhase()
	w.rt.Run(w.signals)
	w.metrics.Phases[BehaviorPhase] = clock.lap()

	w.move()
	w.metrics.Phases[PhysicsPhase] = clock.lap()

	w.touch()
	w.metrics.Phases[ContactPhase] = clock.lap()

	w.age()
	w.barrier()
	w.follow()
	w.locks.clear()
	w.metrics.Phases[BarrierPhase] = clock.lap()
	w.metrics.judge(w.options)
}

func (w *World) clearOutput() {
	w.signals, w.sounds, w.metrics = w.signals[:0], w.sounds[:0], Metrics{}
}

// runs reports whether the game's own pause lets an entity go on.
func (w *World) runs(slot int) bool { return !w.Paused || w.records[slot].Exempt }

// age moves on the clocks of components.
func (w *World) age() {
	for e, s := range w.sprites.all() {
		if !s.Stopped && s.Animation != 0 && w.runs(e.Slot()) {
			s.Elapsed++
		}
	}
	for e, h := range w.healths.all() {
		if h.Invulnerable > 0 && w.runs(e.Slot()) {
			h.Invulnerable--
		}
	}
	for len(w.bursts) > 0 && w.Ticks > w.bursts[0].Born+w.bursts[0].Frames {
		w.bursts = w.bursts[:copy(w.bursts, w.bursts[1:])]
	}
}

// Frame is the number of the last frame run, from 1.
func (w *World) Frame() int64 { return w.rt.Frame() }

// Content is the version of the project that the world runs.
func (w *World) Content() *project.Content { return w.content }

// Behaviors is the runtime of the entities' behaviors.
func (w *World) Behaviors() *vm.Runtime { return w.rt }

// SceneName is the name of the current scene.
func (w *World) SceneName() string { return w.text(w.Scene) }

// Settings is the current scene's settings.
func (w *World) Settings() project.SceneSettings {
	if scene := w.content.Scene(w.SceneName()); scene != nil {
		return scene.SceneSettings
	}
	return project.SceneSettings{}
}

// ScriptProblems says why each stopped script has stopped.
func (w *World) ScriptProblems() source.Problems { return w.scripts.Problems() }

func (w *World) text(s vm.Symbol) string { return w.content.Symbols.Text(s) }

// Find is the living entity that the scene has placed under a name, or 0.
func (w *World) Find(name vm.Symbol) vm.Entity { return w.byName[name] }

// Named is Find, or else the oldest spawned entity of that name.
func (w *World) Named(name string) vm.Entity {
	symbol := vm.SymbolOf(name)
	for i := 0; w.byName[symbol] == 0 && i < len(w.order); i++ {
		if e := w.order[i]; w.records[e.Slot()].Name == symbol && w.Alive(e) {
			return e
		}
	}
	return w.byName[symbol]
}

// known reports whether an entity is alive, or has only just gone.
func (w *World) known(e vm.Entity) bool {
	return e > 0 && e.Slot() < len(w.records) && w.records[e.Slot()].ID == e
}

// Alive reports whether an entity exists.
func (w *World) Alive(e vm.Entity) bool {
	return e > 0 && e.Slot() < len(w.living) && w.living[e.Slot()] == e
}

// Name is an entity's name, or "" if it is long gone.
func (w *World) Name(e vm.Entity) string {
	if !w.known(e) {
		return ""
	}
	return w.text(w.records[e.Slot()].Name)
}

// Locate is a living entity's position.
func (w *World) Locate(e vm.Entity) geom.Vec2 { return w.pos[e.Slot()] }

// Program is the behavior at a path, for DynamicSubtree.
func (w *World) Program(path string) *vm.Program { return w.content.Program(path) }

// Of is the world that a batch of one of this package's catalogs runs in.
func Of(b *vm.Batch) *World { return b.Host.(*World) }

func worldOf(c *vm.Command) *World { return c.Runtime.Host().(*World) }

// GamePaused reports whether the game has paused itself.
func (w *World) GamePaused() bool { return w.Paused }
