package world

import (
	"math"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// body is the lane's body, or one that has never touched anything.
func (l lane) body() project.Body {
	if b := l.bodies.at(l.slot); b != nil {
		return *b
	}
	return project.Defaults().Body
}

func (l lane) touching(side physics.Side) bool { return physics.Side(l.body().Touching)&side != 0 }

// againstWall looks toward the sign of dir, or both ways for 0.
func (l lane) againstWall(dir float64) bool {
	return dir >= 0 && l.touching(physics.Right) || dir <= 0 && l.touching(physics.Left)
}

// filterOf is what an entity's collider meets, or everything if it has none.
func (w *World) filterOf(e vm.Entity) physics.Filter {
	if c := w.colliders.at(e.Slot()); c != nil {
		return c.filter(e)
	}
	return physics.Filter{Owner: int64(e), Layers: ^uint32(0), Mask: ^uint32(0)}
}

func (l lane) ray(to geom.Vec2, ignore vm.Entity) physics.Hit {
	return l.probes[l.b.Core].Ray(l.pos[l.slot], to, l.filterOf(l.self), int64(ignore))
}

// atLedge reports whether the body stands with no ground just past its leading foot.
func (l lane) atLedge(dir float64) bool {
	shape, has := l.Collider(l.self)
	if !has || dir == 0 || !l.touching(physics.Below) {
		return false
	}
	foot := shape.Center.Add(shape.Reach().Mul(geom.V(math.Copysign(1, dir), 1))).Add(geom.V(math.Copysign(0.5, dir), 0))
	return !l.probes[l.b.Core].Ray(foot.Sub(geom.V(0, 1)), foot.Add(geom.V(0, 4)), l.filterOf(l.self), 0).Found
}

func bodyOps() []vm.Op {
	dir := vm.Float("dir").Try(1)
	return vm.InGroup("Body",
		read("IsOnGround", graph.Bool, "Whether the body stands on something.", nil, nil,
			func(l lane) geom.Vec2 { return truth(l.touching(physics.Below)) }),
		read("TimeSinceGround", graph.Float, "The seconds since the body last stood on something.", nil, nil,
			func(l lane) geom.Vec2 { return scalar(l.body().Airborne * dt) }),
		read("IsAgainstWall", graph.Bool, "Whether a wall touches the body: on the right for dir above 0, the left below 0, or either.", nil, pins(dir.Or(0)),
			func(l lane) geom.Vec2 { return truth(l.againstWall(l.float(0))) }),
		with(read("IsAtLedge", graph.Bool, "Whether the ground ends just ahead: on the right for dir above 0, the left below 0.", nil, pins(dir),
			func(l lane) geom.Vec2 { return truth(l.atLedge(l.float(0))) }), readsSolids),
		read("IsCrushed", graph.Bool, "Whether solids press the body with nowhere for it to go.", nil, nil,
			func(l lane) geom.Vec2 { return truth(l.body().Crushed) }),
		setter("SetGravityScale", gravityScale, vm.Float("scale").Try(1), "Sets how strongly the body falls."),
		setter("SetColliderEnabled", colliderOn, vm.Bool("enabled"), "Turns the collider on or off, as when a door opens."),
		setter("SetColliderSize", colliderSize, vm.Vec2("size").Try(16), "Makes the collider a box of that size."),
		vm.Op{Name: "Raycast", Kind: vm.Data, Traits: readsSolids, In: pins(vm.Vec2("delta")),
			Out:     pins(vm.Bool("hit"), vm.Vec2("point"), vm.Float("distance"), vm.EntityPin("entity")),
			Summary: "The first solid or tile on a line from this entity. With no hit, point is the line's end.",
			Run: func(b *vm.Batch) {
				for _, i := range b.Sel {
					l := laneOf(b, i)
					hit := l.ray(l.pos[l.slot].Add(l.vec(0)), 0)
					reached := l.vec(0).Scale(hit.Fraction)
					l.outputs(truth(hit.Found), l.pos[l.slot].Add(reached), scalar(reached.Len()), identity(vm.Entity(hit.Owner)))
				}
			}},
		with(read("CanSee", graph.Bool, "Whether another entity is within range, with no solid or tile between.", nil,
			pins(vm.EntityPin("entity"), vm.Float("range").Or(200)), func(l lane) geom.Vec2 {
				at := l.positionOf(l.self, l.entity())
				return truth(l.Alive(l.entity()) && at.Sub(l.pos[l.slot]).Len() <= l.float(1) && !l.ray(at, l.entity()).Found)
			}), readsSolids|readsPlaces),
	)
}
