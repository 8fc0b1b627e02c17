// Package world is the running game: its entities and their components, the
// frame, and the ops and Lua functions that act on them. It needs no window, and
// is deterministic: the same content and input give the same state, bit for bit.
//
// Each component is declared in one file, component_NAME.go, and listed in
// componentColumns. Each property is one row of propertyTable.
package world

import (
	"fmt"
	"time"

	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/fmath"
	"pinwheel/internal/game/binding"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/saves"
	"pinwheel/internal/game/script"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// Rate is the number of frames in a second.
const Rate = 60

// dt is the length of a frame in seconds.
const dt = 1.0 / Rate

// Options are a world's settings. Only Seed and Saves change a result.
type Options struct {
	Seed  int64       // of the run's random numbers
	Saves saves.Files // what the run finds saved

	Cores, BatchSize int
	// A behavior phase that takes longer than these is reported in Metrics. The defaults are 2 and 8 ms.
	SoftBudget, HardBudget time.Duration
}

// A World is one running game. It is used from one goroutine at a time. Worlds
// share only immutable content, so several may step at once.
type World struct {
	state
	content  *project.Content
	rt       *interp.Runtime
	debugger *debug.Debugger
	scripts  *script.Runner
	options  Options

	// These are built once, from the declarations of components, properties and ops.
	components []componentDecl // by component.Type.Index
	systems    [scheduleCount][]namedSystem
	properties []property
	access     accessTables

	// Indexes and working memory. None of it is saved in a snapshot.
	byName      map[heap.Handle]interp.Entity // the living entities that the scene placed
	phaseStart  phaseStart
	solids      physics.Solids
	probes      []physics.Probe // one for each core
	movement    movement
	pathfinder  physics.Pathfinder
	keys        fixedKeys
	fonts       fontCache
	spriteIndex spriteIndex
	formulas    *binding.Evaluator       // of components
	scriptRuns  func(interp.Entity) bool // made once, since making it in each frame would allocate

	// These describe the current frame only.
	interfaceScratch
	deviceKeys, gameKeys keyEdges // as they are, and without what the interface has taken
	quit                 bool
	mouseInWorld         geom.Vec2
	signals              []interp.Signal // for the behavior phase
	locks                locks
	scriptCommands       int  // how many commands scripts have queued
	scriptPathWork       int  // of their path searches
	solidsIndexed        bool // whether solids is up to date for scripts
	despawning           []interp.Entity
	despawnByTagDone     map[heap.Handle]int // by tag: how many entities of order DespawnByTag has looked at
	nextScene            heap.Handle
	sounds               []Sound
	metrics              Metrics
}

// Load makes the first version of a project's content, from all its files.
func Load(catalog *ops.Catalog, files []project.Change) *project.Content {
	return project.NewContent(catalog, ComponentTypes(), files)
}

// New starts a game in a scene. If the scene is missing or has always had
// errors, the world is empty until a reload brings it.
func New(content *project.Content, scene string, o Options) *World {
	w := &World{
		content:          content,
		options:          o,
		properties:       propertyTable(),
		access:           newAccessTables(),
		byName:           map[heap.Handle]interp.Entity{},
		probes:           make([]physics.Probe, max(1, o.Cores)),
		keys:             newFixedKeys(),
		despawnByTagDone: map[heap.Handle]int{},
	}
	w.findColumns()
	w.components = w.declareComponents()
	for _, c := range w.components {
		for _, s := range c.systems {
			w.systems[s.schedule] = append(w.systems[s.schedule], namedSystem{systemName(c.format.Name, s.schedule), s.run})
		}
	}
	for i := range w.probes {
		w.probes[i].Solids = &w.solids
	}
	w.rt = interp.New(w, interp.Options{Rate: Rate, Cores: o.Cores, BatchSize: o.BatchSize, Heap: heap.New(content.Names), UserCode: content.Catalog.UserCode()})
	w.debugger = debug.New(w.rt)
	w.formulas = binding.NewEvaluator(scope{w}, w.rt)
	w.scripts = script.NewRunner(w.luaAPI(), w.rt.Heap(), eventValues{w}, w.scriptFault)
	w.scriptRuns = func(e interp.Entity) bool { return w.Alive(e) && w.runs(e.Slot()) }
	w.runSeed.Seed = o.Seed
	w.resetValues()
	w.replaceEntities(w.Intern(scene))
	w.readSaves(o.Saves) // after the entities, since a saved value may name one
	w.updateInterface()
	return w
}

// Frame returns the number of the last frame that ran. The first is 1.
func (w *World) Frame() int64 { return w.rt.Frame() }

// Seconds returns how long the game has run, not counting its own pauses.
func (w *World) Seconds() float64 { return fmath.Mul(float64(w.ticks), dt) }

// GamePaused reports whether the game has paused itself.
func (w *World) GamePaused() bool { return w.paused }

// Content returns the version of the project that the world runs.
func (w *World) Content() *project.Content { return w.content }

// Behaviors returns the runtime of the entities' behaviors.
func (w *World) Behaviors() *interp.Runtime { return w.rt }

// Debugger returns the debugger of the entities' behaviors.
func (w *World) Debugger() *debug.Debugger { return w.debugger }

// ScriptProblems says why each stopped script has stopped.
func (w *World) ScriptProblems() source.Problems { return w.scripts.Problems() }

// Program returns the behavior at a path, for DynamicSubtree.
func (w *World) Program(path string) *interp.Program { return w.content.Program(path) }

// Text returns the text that a handle in this world's state stands for.
func (w *World) Text(handle heap.Handle) string { return w.rt.Heap().Text(handle) }

// Intern stores a text in the world's heap. Unless the state holds the handle, the text may be freed at the end of the next frame.
func (w *World) Intern(text string) heap.Handle { return w.rt.Heap().Intern(text) }

// notFound returns the fault message for a name that refers to nothing.
func (w *World) notFound(kind ops.Names, name heap.Handle) string {
	return fmt.Sprintf("no %s named %q", kind, w.Text(name))
}
