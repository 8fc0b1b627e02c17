package world

import "pinwheel/internal/behavior/interp"

type lifetimeColumns struct {
	lifetimes table[float64] // the frames left until the entity is despawned
}

// despawnAfter gives an entity a lifetime, unless it already has one.
func (w *World) despawnAfter(e interp.Entity, seconds float64) {
	if w.lifetimes.at(e.Slot()) == nil {
		w.lifetimes.put(e, w.rt.Frames(seconds))
	}
}

func (w *World) expireLifetimes() {
	for e, left := range w.lifetimes.all() {
		if !w.runs(e.Slot()) || w.rt.SkipsFrame(e) {
			continue
		}
		*left--
		if *left < 0 {
			w.despawn(e)
		}
	}
}
