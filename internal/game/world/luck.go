package world

import (
	"pinwheel/internal/digest"
)

// luck is what makes one start of a scene differ from another.
type luck struct {
	Seed       int64 // of the run
	ScenesLeft int64 // counted only with the setting random_seed
}

// sceneSeed returns the seed of the entities that the present scene places.
func (w *World) sceneSeed() float64 {
	seed := w.SceneSettings().Seed
	if w.luck == (luck{}) {
		return seed
	}
	var h digest.Hash
	h.Int(w.luck.Seed)
	h.Int(w.luck.ScenesLeft)
	h.Float(seed)
	return float64(h.Sum() >> 16) // small enough that adding a half to it is exact
}
