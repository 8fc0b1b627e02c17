package world

import (
	"math"

	"pinwheel/internal/geom"
)

// A bounce keeps an entity's position inside a rectangle. BounceOnBounds sets it.
type bounce struct {
	Bounds  geom.Rect
	Damping float64 // the share of its speed that the entity keeps
}

type bounceColumns struct {
	bounces table[bounce]
}

func (w *World) applyBounces() {
	for e, b := range w.bounces.all() {
		if slot := e.Slot(); w.runs(slot) {
			p, v := &w.pos[slot], &w.vel[slot]
			if p.X < b.Bounds.Min.X || p.X > b.Bounds.Max.X {
				p.X, v.X = bounceBack(p.X, v.X, b.Bounds.Min.X, b.Bounds.Max.X, b.Damping)
			}
			if p.Y < b.Bounds.Min.Y || p.Y > b.Bounds.Max.Y {
				p.Y, v.Y = bounceBack(p.Y, v.Y, b.Bounds.Min.Y, b.Bounds.Max.Y, b.Damping)
			}
		}
	}
}

// bounceBack returns the position and velocity on one axis of an entity that is outside a range.
func bounceBack(p, v, low, high, damping float64) (float64, float64) {
	if inward := math.Copysign(1, low-p); v*inward < 0 && geom.Finite(v*damping) {
		v *= -damping
	}
	return max(low, min(high, p)), v
}
