package game

import (
	"time"

	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

// Metrics are one frame's counters.
type Metrics struct {
	// CommandsEmitted counts the spawns, despawns, scene changes and sounds that behaviors queued.
	CommandsEmitted int
	// OverBudget and CriticalOverBudget are how far the behavior phase went over its soft and its hard budget.
	OverBudget, CriticalOverBudget time.Duration
	// Phases is the time in "scripts", "behaviors", "physics", "contacts" and "barrier".
	Phases map[string]time.Duration
	// Files has each behavior, by its path from assets/.
	Files map[string]FileMetrics
}

// FileMetrics are what one behavior file cost in a frame.
type FileMetrics struct {
	Entities int
	Time     time.Duration
}

// Metrics is the last frame's counters.
func (g *Game) Metrics() Metrics {
	counted := g.world.Metrics()
	m := Metrics{
		CommandsEmitted:    counted.Commands,
		OverBudget:         counted.OverBudget,
		CriticalOverBudget: counted.CriticalOverBudget,
		Phases:             map[string]time.Duration{},
		Files:              map[string]FileMetrics{},
	}
	for phase, spent := range counted.Phases {
		m.Phases[world.Phase(phase).String()] = spent
	}
	for _, load := range g.world.Behaviors().Loads(nil) {
		m.Files[project.AssetRef(load.File)] = FileMetrics{load.Entities, load.Time}
	}
	return m
}
