// Package game is Pinwheel's world for Go programs: [Self], through which your
// ops move their entity, and [Game], which runs a project with no window.
package game

import (
	"cmp"
	"errors"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"time"

	"pinwheel/behavior"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

// Options say how to start a Game.
type Options struct {
	// Scene is where it starts. The default is the project's start_scene, or else "main".
	Scene string
	// Ops are your own.
	Ops []behavior.Op
	// Time in the behavior phase past these is reported in Metrics, and
	// changes nothing. The defaults are 2 and 8 ms.
	SoftBudget, HardBudget time.Duration
}

// A Game is a project running with no window. Use it from one goroutine at a time.
// Different games may step at once, provided that any op they share is Concurrent.
type Game struct {
	world    *world.World
	stepping bool
}

// Start loads a project: files holds its scenes and assets folders. The error
// has a line for each problem.
func Start(files fs.FS, o Options) (*Game, error) {
	if files == nil {
		return nil, errors.New("a game needs files")
	}
	if err := project.CheckRoot(files); err != nil {
		return nil, err
	}
	userOps, err := behavior.NewCatalog(o.Ops...)
	if err != nil {
		return nil, err
	}
	catalog, err := world.CatalogWith((*ops.Catalog)(userOps))
	if err != nil {
		return nil, err
	}
	content := world.Load(catalog, (&project.Store{FS: files}).Scan())
	scene := cmp.Or(o.Scene, content.Settings.StartScene)
	if content.Problems.HasErrors() {
		return nil, errors.New(strings.TrimSpace(content.Problems.String()))
	}
	if message, _ := content.Check(project.NamesScene, scene); message != "" {
		return nil, errors.New(message)
	}
	return &Game{world: world.New(content, scene, world.Options{Cores: runtime.GOMAXPROCS(0), SoftBudget: o.SoftBudget, HardBudget: o.HardBudget})}, nil
}

// Step runs one frame, 1/60 s, with these keys held down, named as in play
// files. The error has a line for each fault in the frame and each script that
// it stopped, and the game can go on. With an unknown key, no frame is run.
func (g *Game) Step(keys ...string) error {
	if g.stepping {
		panic("Game.Step cannot be called from inside an op")
	}
	for _, name := range keys {
		if message, _ := g.world.Content().Check(project.NamesKey, name); message != "" {
			return errors.New(message)
		}
	}
	stoppedBefore := g.world.ScriptProblems()
	g.stepping = true
	g.world.Step(input.State{Down: input.Of(keys...)}, nil)
	g.stepping = false
	var errs []error
	for _, fault := range g.world.Behaviors().NewFaults() {
		errs = append(errs, fault)
	}
	for _, p := range g.world.ScriptProblems().Sorted() {
		if !slices.Contains(stoppedBefore, p) {
			errs = append(errs, errors.New(p.String()))
		}
	}
	return errors.Join(errs...)
}

// Position is where the entity with a name is in the world. A child's name is its path, such as "Hero/Sword".
// It returns false if there is none.
func (g *Game) Position(name string) (behavior.Vec2, bool) {
	if e := g.world.Named(name); e != 0 {
		return behavior.Vec2(g.world.Locate(e)), true
	}
	return behavior.Vec2{}, false
}
