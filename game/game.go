// Package game is Pinwheel's world for Go programs: [Self], through which your
// ops move their entity, and [Game], which runs a project with no window.
package game

import (
	"cmp"
	"errors"
	"io/fs"
	"runtime"
	"strings"
	"time"

	"pinwheel/behavior"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

// Options say how to start a Game.
type Options struct {
	// Scene is where it starts. The default is "main".
	Scene string
	// Ops are your own.
	Ops []behavior.Op
	// Time in the behavior phase past these is reported in Metrics, and
	// changes nothing. The defaults are 2 and 8 ms.
	SoftBudget, HardBudget time.Duration
}

// A Game is a project running with no window. Use all the games of a process from one goroutine.
type Game struct{ world *world.World }

// Start loads a project: files holds its scenes and assets folders. The error
// has a line for each problem.
func Start(files fs.FS, o Options) (*Game, error) {
	theirs, err := behavior.NewCatalog(o.Ops...)
	if err != nil {
		return nil, err
	}
	catalog, err := world.CatalogWith((*vm.Catalog)(theirs))
	if err != nil {
		return nil, err
	}
	content, scene := project.Load(catalog, (&project.Store{FS: files}).Scan()), cmp.Or(o.Scene, "main")
	if content.Problems.HasErrors() {
		return nil, errors.New(strings.TrimSpace(content.Problems.String()))
	}
	if wrong, _ := content.Check(project.NamesScene, scene); wrong != "" {
		return nil, errors.New(wrong)
	}
	return &Game{world.New(content, scene, world.Options{Cores: runtime.GOMAXPROCS(0), SoftBudget: o.SoftBudget, HardBudget: o.HardBudget})}, nil
}

// Step runs one frame, 1/60 s, with the keys of these names held down.
func (g *Game) Step(keys ...string) { g.world.Step(input.State{Down: input.Of(keys...)}, nil) }

// Position is where the entity with a name is. It gives false if there is none.
func (g *Game) Position(name string) (behavior.Vec2, bool) {
	if e := g.world.Named(name); e != 0 {
		return behavior.Vec2(g.world.Locate(e)), true
	}
	return behavior.Vec2{}, false
}

// Metrics are one frame's counters.
type Metrics struct {
	// CommandsEmitted counts the spawns, despawns, scene changes and sounds that behaviors queued.
	CommandsEmitted int
	// How far the behavior phase went over its soft and its hard budget.
	OverBudget, CriticalOverBudget time.Duration
	// Phases is the time in "scripts", "behaviors", "physics", "contacts" and "barrier".
	Phases map[string]time.Duration
	// Files is the load of each behavior, by its path from assets/.
	Files map[string]Load
}

// A Load is what one behavior file cost in a frame.
type Load struct {
	Entities int
	Time     time.Duration
}

// Metrics is the last frame's counters.
func (g *Game) Metrics() Metrics {
	counted := g.world.Metrics()
	m := Metrics{counted.Commands, counted.OverBudget, counted.CriticalOverBudget, map[string]time.Duration{}, map[string]Load{}}
	for phase, spent := range counted.Phases {
		m.Phases[world.Phase(phase).String()] = spent
	}
	for _, load := range g.world.Behaviors().Loads(nil) {
		m.Files[project.AssetRef(load.File)] = Load{load.Entities, load.Time}
	}
	return m
}
