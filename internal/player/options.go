package player

import (
	"math/rand/v2"
	"runtime"

	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

// WorldOptions returns the options for a person's run: every core, and a new seed if the project asks for one.
func WorldOptions(settings *project.Settings) world.Options {
	o := world.Options{Cores: runtime.GOMAXPROCS(0)}
	if settings.RandomSeed {
		o.Seed = 1 + rand.Int64N(1e9)
	}
	return o
}
