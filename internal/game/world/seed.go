package world

import (
	"pinwheel/internal/digest"
)

// A runSeed is what makes one start of a scene differ from another.
type runSeed struct {
	Seed       int64 // of the run
	ScenesLeft int64 // counted only with the setting random_seed
}

// sceneSeed returns the seed of the entities that the present scene places.
func (w *World) sceneSeed() float64 {
	seed := w.SceneSettings().Seed
	if w.runSeed == (runSeed{}) {
		return seed
	}
	var h digest.Hash
	h.Int(w.runSeed.Seed)
	h.Int(w.runSeed.ScenesLeft)
	h.Float(seed)
	return float64(h.Sum() >> 16) // small enough that adding a half to it is exact
}
