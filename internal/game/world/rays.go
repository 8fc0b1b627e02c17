package world

import (
	"math"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/geom"
)

// ledgeWork is the allowance of the two short rays that look for a ledge.
const ledgeWork = 2000

// workPerLuaStep converts the work of a ray or a path search into a script's steps.
const workPerLuaStep = 8

const rayTooLong = "the ray was cut short: it passes more solids and tiles than the limit for one ray"

// castingRays declares that the op casts rays, whose allowances add up to some work.
func (o op) castingRays(work int) op {
	o.MaxWork = work
	return o.readingSolids()
}

// ray finds the first solid on a line that the lane's entity can hit, apart from one that it ignores.
func (l lane) ray(from, to geom.Vec2, ignore interp.Entity, allowance int) physics.Hit {
	if hasBudget := l.b.Spend(l.i, 0); !hasBudget {
		return physics.Hit{Fraction: 1}
	}
	probe := &l.probes[l.b.Core]
	hit := probe.Ray(from, to, l.filterOf(l.self), int64(ignore), allowance)
	if hasBudget := l.b.Spend(l.i, allowance-max(0, probe.Allowance())); hasBudget && probe.Allowance() < 0 && !hit.Found {
		l.fault(rayTooLong)
	}
	return hit
}

// atLedge reports whether the body stands on the ground, with no ground just past its front corner.
func (l lane) atLedge(dir float64) bool {
	shape, has := l.Collider(l.self)
	if !has || dir == 0 || !l.touches(l.slot, physics.Below) {
		return false
	}
	const depth = 4
	corner := shape.Center.Add(shape.Extent().Mul(geom.V(math.Copysign(1, dir), 1)))
	ahead := corner.Add(geom.V(math.Copysign(0.5, dir), 0))
	if hit := l.ray(ahead.Sub(geom.V(0, 1)), ahead.Add(geom.V(0, depth)), 0, ledgeWork/2); hit.Found {
		return false
	}
	// On a slope or a crest, the front corner may be well above the ground, or a circle's below it.
	drop := physics.NewSlopeLimit(l.body().MaxSlope).Rise(shape.Bounds().W()+1) + depth
	hit := l.ray(ahead.Sub(geom.V(0, shape.Bounds().H())), ahead.Add(geom.V(0, drop)), 0, ledgeWork/2)
	return !hit.Found || hit.Polygon == nil && l.body().Ground.X == 0
}

func raycast(b *interp.Batch) {
	for _, i := range b.Sel {
		l := laneOf(b, i)
		from, delta := l.pos[l.slot], l.vec(0)
		hit := l.ray(from, from.Add(delta), 0, physics.MaxRayWork)
		reached := delta.Scale(hit.Fraction)
		l.setOutputs(fromBool(hit.Found), from.Add(reached), fromFloat(reached.Len()), fromEntity(interp.Entity(hit.Owner)))
	}
}

func canSee(l lane) geom.Vec2 {
	other, reach := l.entityInput(), l.float(1)
	from, to := l.pos[l.slot], l.positionOf(l.self, other)
	return fromBool(l.Alive(other) && to.Sub(from).Len() <= reach && !l.ray(from, to, other, physics.MaxRayWork).Found)
}

func luaRaycast(c luaCall) error {
	w, probe, from, to := c.w, &c.w.probes[0], c.point(0), c.point(2)
	// Indexing is charged even when it is not needed, so that the cost does not depend on earlier calls.
	c.Spend(len(w.colliders.rows) / entitiesPerInstruction)
	if !w.solidsIndexed {
		w.buildSolids(false)
		w.solidsIndexed = true
	}
	hit := probe.Ray(from, to, w.filterOf(c.Self), 0, physics.MaxRayWork)
	c.Spend((physics.MaxRayWork - probe.Allowance()) / workPerLuaStep)
	if hit.Found {
		c.Return(types.Vec2Value(from.Lerp(to, hit.Fraction)), entityValue(interp.Entity(hit.Owner)))
	} else if probe.Allowance() < 0 {
		return w.scriptFault(c.Self, rayTooLong)
	}
	return nil
}
