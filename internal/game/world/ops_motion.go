package world

import (
	"math"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
)

// load and store are the hot path of nearly every graph, so they have loops of their own.

func load(b *vm.Batch, column []geom.Vec2) {
	x, y := b.OutXY(0)
	entities := b.Entities()
	for _, i := range b.Sel {
		v := column[entities[i].Slot()]
		x[i], y[i] = v.X, v.Y
	}
}

func store(b *vm.Batch, column []geom.Vec2, p property) {
	x, y := b.InXY(0)
	rest := b.Sel
	if len(Of(b).locks.locked) == 0 {
		rest = storeWhileFinite(rest, b.Entities(), x, y, column)
	}
	for _, i := range rest {
		laneOf(b, i).assign(p, geom.V(x[i], y[i]))
	}
}

// storeWhileFinite gives the lanes that are left. With no call in it, its loop stays in registers.
func storeWhileFinite(sel []vm.Lane, entities []vm.Entity, x, y *vm.Lanes, column []geom.Vec2) []vm.Lane {
	for k, i := range sel {
		v := geom.V(x[i], y[i])
		if !geom.Finite(v.X + v.Y) {
			return sel[k:]
		}
		column[entities[i].Slot()] = v
	}
	return nil
}

// toward is the velocity that heads for a point, shortened so as to land on it.
func toward(d geom.Vec2, speed float64) geom.Vec2 {
	if d.Len() <= speed*dt {
		return d.Scale(Rate)
	}
	return d.Unit().Scale(speed)
}

func moveToward(b *vm.Batch) {
	w, speed := Of(b), b.In(1)
	x, y := b.InXY(0)
	for _, i := range b.Sel {
		slot := b.Entity(i).Slot()
		if v := toward(geom.V(x[i], y[i]).Sub(w.pos[slot]), speed[i]); v.Finite() && !w.locks.has(slot, velocity) {
			w.vel[slot] = v
		} else {
			laneOf(b, i).assign(velocity, v)
		}
	}
}

func motionOps() []vm.Op {
	vec := vm.Gives(graph.Vec2)
	bounds := vm.Pin{Name: "bounds", Optional: true, Fields: pins(
		vm.Float("min_x"), vm.Float("min_y"), vm.Float("max_x"), vm.Float("max_y"), vm.Float("damping").Or(1))}
	return vm.InGroup("Motion",
		vm.Op{Name: "GetPosition", Kind: vm.Data, Out: vec, Summary: "This entity's position.",
			Run: func(b *vm.Batch) { load(b, Of(b).pos) }},
		vm.Op{Name: "GetVelocity", Kind: vm.Data, Out: vec, Summary: "This entity's velocity.",
			Run: func(b *vm.Batch) { load(b, Of(b).vel) }},
		getter("GetRotation", rotation, "This entity's rotation."),
		getter("GetScale", scale, "This entity's scale."),
		read("GetVelocityX", graph.Float, "This entity's speed to the right.", nil, nil, func(l lane) geom.Vec2 { return scalar(l.vel[l.slot].X) }),
		read("GetVelocityY", graph.Float, "This entity's speed downward.", nil, nil, func(l lane) geom.Vec2 { return scalar(l.vel[l.slot].Y) }),
		vm.Op{Name: "SetVelocity", Kind: vm.Action, In: pins(vm.Vec2("vel")), Summary: "Sets the velocity, in pixels a second.",
			Run: func(b *vm.Batch) { store(b, Of(b).vel, velocity) }},
		write("SetVelocityX", "Sets the speed to the right, and leaves the other axis.", nil, pins(vm.Float("x")),
			func(l lane) { l.assign(velocity, geom.V(l.float(0), l.vel[l.slot].Y)) }),
		write("SetVelocityY", "Sets the speed downward, and leaves the other axis.", nil, pins(vm.Float("y")),
			func(l lane) { l.assign(velocity, geom.V(l.vel[l.slot].X, l.float(0))) }),
		write("AddVelocity", "Adds to the velocity.", nil, pins(vm.Vec2("delta")),
			func(l lane) { l.assign(velocity, l.vel[l.slot].Add(l.vec(0))) }),
		vm.Op{Name: "SetPosition", Kind: vm.Action, In: pins(vm.Vec2("pos")), Traits: writesPlace, Summary: "Teleports the entity.",
			Run: func(b *vm.Batch) { store(b, Of(b).pos, position) }},
		with(write("Translate", "Teleports the entity by some distance.", nil, pins(vm.Vec2("delta")),
			func(l lane) { l.assign(position, l.pos[l.slot].Add(l.vec(0))) }), writesPlace),
		setter("SetRotation", rotation, vm.Float("rot"), "Sets the rotation, in radians, clockwise."),
		setter("SetScale", scale, vm.Vec2("scale").Try(1), "Sets the scale of the entity's looks."),
		write("ApplyForce", "Accelerates the entity, in the next physics phase only.", nil, pins(vm.Vec2("force")), func(l lane) {
			if !l.addForce(l.slot, l.vec(0)) {
				l.fault(vm.NotFinite)
			}
		}),
		vm.Op{Name: "MoveToward", Kind: vm.Action, In: pins(vm.Vec2("target_pos"), vm.Float("speed").Try(60)), Run: moveToward,
			Summary: "Sets the velocity toward a point, without overshooting it."},
		write("LookAt", "Turns the entity to face a point.", nil, pins(vm.Vec2("target_pos")), func(l lane) {
			if d := l.vec(0).Sub(l.pos[l.slot]); d != (geom.Vec2{}) {
				l.assign(rotation, scalar(math.Atan2(d.Y, d.X)))
			}
		}),
		with(write("BounceOnBounds", "From now on, keeps the entity inside some bounds: by default the scene's, else the view.",
			pins(bounds), nil, bounceOnBounds), vm.SetsUp|vm.OneCore),
	)
}

func bounceOnBounds(l lane) {
	b := bounce{l.Settings().Bounds, 1}
	if n := l.b.Param(0).Numbers; n != nil {
		b = bounce{geom.Rect{Min: geom.V(n[0], n[1]), Max: geom.V(n[2], n[3])}, n[4]}
	} else if b.Bounds.Empty() {
		b.Bounds = geom.Rect{Max: l.content.Settings.View}
	}
	l.bounces.put(l.self, true, b)
}
