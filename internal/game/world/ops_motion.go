package world

import (
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/fmath"
	"pinwheel/internal/geom"
)

func motionOps() []op {
	bounds := ops.Pin{Name: "bounds", Optional: true, Fields: pins(
		ops.Float("min_x"), ops.Float("min_y"), ops.Float("max_x"), ops.Float("max_y"), ops.Float("damping").Or(1))}
	return inGroup("Motion",
		getterOp(position), getterOp(velocity), getterOp(rotation), getterOp(scale),
		dataOp("GetVelocityX", types.Float, "This entity's speed to the right.", nil, nil, func(l lane) geom.Vec2 { return fromFloat(l.vel[l.slot].X) }),
		dataOp("GetVelocityY", types.Float, "This entity's speed downward.", nil, nil, func(l lane) geom.Vec2 { return fromFloat(l.vel[l.slot].Y) }),
		setterOp(velocity),
		actionOp("SetVelocityX", "Sets the speed to the right, and leaves the other axis.", nil, pins(ops.Float("x")),
			func(l lane) { l.set(velocity, geom.V(l.float(0), l.vel[l.slot].Y)) }).captioned("velocity.x = {x}").writing(velocity),
		actionOp("SetVelocityY", "Sets the speed downward, and leaves the other axis.", nil, pins(ops.Float("y")),
			func(l lane) { l.set(velocity, geom.V(l.vel[l.slot].X, l.float(0))) }).captioned("velocity.y = {y}").writing(velocity),
		actionOp("AddVelocity", "Adds to the velocity.", nil, pins(ops.Vec2("delta")),
			func(l lane) { l.set(velocity, l.vel[l.slot].Add(l.vec(0))) }).captioned("velocity += {delta}").writing(velocity),
		setterOp(position),
		actionOp("Translate", "Teleports the entity by some distance.", nil, pins(ops.Vec2("delta")),
			func(l lane) { l.set(position, l.pos[l.slot].Add(l.vec(0))) }).captioned("position += {delta}").writing(position),
		setterOp(rotation), setterOp(scale),
		actionOp("ApplyForce", "Accelerates the entity, in the next physics phase only.", nil, pins(ops.Vec2("force")), applyForce),
		batchOp(ops.Op{Name: "MoveToward", Caption: "move toward {target_pos}", Kind: ops.Action, In: pins(ops.Vec2("target_pos"), ops.Float("speed").Suggest(60)),
			Summary: "Sets the velocity toward a point, without overshooting it."}, moveToward).writing(velocity),
		actionOp("LookAt", "Turns the entity to face a point.", nil, pins(ops.Vec2("target_pos")), lookAt).writing(rotation),
		actionOp("BounceOnBounds", "From now on, keeps the entity inside some bounds: by default the scene's, else the view.",
			pins(bounds), nil, bounceOnBounds).withTraits(ops.SetsUp|ops.OneCore),
	)
}

func applyForce(l lane) {
	added := l.addForce(l.slot, l.vec(0))
	if !added {
		l.fault(interp.NotFinite)
	}
}

// velocityToward returns the velocity that heads along d at a speed, or slower if that would overshoot in one frame.
func velocityToward(d geom.Vec2, speed float64) geom.Vec2 {
	if d.Len() <= speed*dt {
		return d.Scale(Rate)
	}
	return d.Unit().Scale(speed)
}

func moveToward(b *interp.Batch) {
	w, speed := worldOf(b), b.In(1)
	x, y := b.InXY(0)
	for rest := b.Sel; len(rest) > 0; rest = rest[1:] {
		if w.locks.empty() {
			rest = w.setVelocitiesToward(rest, b.Entities(), x, y, speed)
		}
		if len(rest) == 0 {
			return
		}
		l := laneOf(b, rest[0])
		l.set(velocity, velocityToward(geom.V(x[l.i], y[l.i]).Sub(w.pos[l.slot]), speed[l.i]))
	}
}

// setVelocitiesToward is velocityToward in a loop with no call. It stops at a lane that heads along an axis or would fault, and returns the rest.
func (w *World) setVelocitiesToward(sel []interp.Lane, entities []interp.Entity, x, y, speed *interp.Lanes) []interp.Lane {
	pos, vel := w.pos, w.vel[:len(w.pos)]
	for k, i := range sel {
		slot := entities[i].Slot()
		d := geom.V(x[i], y[i]).Sub(pos[slot])
		length := d.Len()
		v := d.Scale(1 / length).Scale(speed[i])
		if length <= speed[i]*dt {
			v = d.Scale(Rate)
		} else if d.X*d.Y == 0 {
			return sel[k:]
		}
		if !geom.Finite(v.X + v.Y) {
			return sel[k:]
		}
		vel[slot] = v
	}
	return nil
}

func lookAt(l lane) {
	if d := l.vec(0).Sub(l.pos[l.slot]); d != (geom.Vec2{}) {
		l.set(rotation, fromFloat(fmath.Atan2(d.Y, d.X)))
	}
}

func bounceOnBounds(l lane) {
	b := bounce{Bounds: l.SceneSettings().Bounds, Damping: 1}
	if n := l.b.Param(0).Numbers; n != nil {
		b = bounce{Bounds: geom.Rect{Min: geom.V(n[0], n[1]), Max: geom.V(n[2], n[3])}, Damping: n[4]}
	} else if b.Bounds.Empty() {
		b.Bounds = geom.Rect{Max: l.content.Settings.View}
	}
	l.bounces.put(l.self, b)
}
