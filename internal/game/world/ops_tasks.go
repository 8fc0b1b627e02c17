package world

import (
	"math"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

func taskOps() []op {
	speed, within := ops.Float("speed").Suggest(60), ops.Float("within").Or(0)
	return inGroup("Tasks",
		taskOp("MoveTo", "Goes straight to a point, and stops. Fails if a wall stops its walk.", 0,
			pins(ops.Choice("axes", "auto", "both", "x", "y")), pins(ops.Vec2("target"), speed, within), moveTo, stopMoving,
		).captioned("move to {target}").writing(velocity, flipX),
		taskOp("Patrol", "Goes back and forth for ever. It turns at walls and ledges, and at reach from its start unless that is 0.", patrolStateSize,
			pins(ops.Choice("axis", "x", "y")), pins(speed, ops.Float("reach").Or(0)), patrol, stopMoving,
		).captioned("patrol at speed {speed}").writing(velocity, flipX).castingRays(ledgeWork),
		tweenOp(),
		taskOp("PlayAnimationToEnd", "Plays an animation from its start, and succeeds when one pass is over.", requestStateSize,
			pins(ops.Named("anim_id", project.NamesAnimation)), nil, playAnimationToEnd, func(l lane) { l.settleRequest(interp.AnimationRequest, interp.Canceled) },
		).captioned("animate {anim_id} to its end").applying(answerAnimationRequest),
		taskOp("FollowPath", "Goes to a point around the tile map's walls. Fails if there is no way.", pathStateSize,
			nil, pins(ops.Vec2("target"), speed, within), followPath, func(l lane) { stopFollowingPath(l, interp.Canceled) },
		).captioned("follow a path to {target}").applying(answerPathRequest).writing(velocity, flipX),
	)
}

func bothAxes() geom.Vec2 { return geom.V(1, 1) }

// axes returns 1 for each axis that a movement task controls, as its first param
// says. With "auto", an entity that falls moves only sideways, and any other on both axes.
func (l lane) axes() geom.Vec2 {
	switch axes := l.textParam(0); {
	case axes == "y":
		return geom.V(0, 1)
	case axes == "x", axes == "auto" && l.bodies.at(l.slot) != nil && l.body().GravityScale*l.SceneSettings().Gravity.Y != 0:
		return geom.V(1, 0)
	}
	return bothAxes()
}

// steer sets the velocity on some axes, and flips the sprite, if there is one, to face that way.
func (l lane) steer(v, axes geom.Vec2) {
	l.set(velocity, v.Mul(axes).Add(l.vel[l.slot].Mul(bothAxes().Sub(axes))))
	if s := l.sprites.at(l.slot); s != nil && math.Abs(v.X*axes.X) > 1 && !l.locks.has(l.slot, flipX) {
		s.FlipX = v.X < 0
	}
}

func stopMoving(l lane) { l.steer(geom.Vec2{}, l.axes()) }

// An entity this close to a point has arrived. It allows for rounding.
const arrivalDistance = 1e-6

func moveTo(l lane, _ bool) interp.Status {
	target, speed, within := l.vec(0), l.float(1), l.float(2)
	d := target.Sub(l.pos[l.slot]).Mul(l.axes())
	if d.Len() <= max(arrivalDistance, within) {
		stopMoving(l)
		return interp.Succeeded
	}
	if math.Abs(d.X) > arrivalDistance && d.Y == 0 && l.againstWall(d.X) {
		stopMoving(l)
		return interp.Failed
	}
	l.steer(velocityToward(d, speed), l.axes())
	return interp.Running
}

// The node state of Patrol.
const (
	patrolDirection = iota // 1 or -1
	patrolStart            // the starting position along the axis
	patrolStateSize
)

func patrol(l lane, first bool) interp.Status {
	axis, speed, reach := l.axes(), l.float(0), l.float(1)
	direction, start, at := l.nodeState(patrolDirection), l.nodeState(patrolStart), l.pos[l.slot].Dot(axis)
	horizontal := axis.X != 0
	if first {
		*direction, *start = 1, at
		if horizontal {
			*direction = l.facing()
		}
	}
	blocked := horizontal && (l.againstWall(*direction) || l.atLedge(*direction))
	traveled := (at - *start) * *direction
	if blocked || reach > 0 && traveled >= reach-arrivalDistance {
		*direction = -*direction
	}
	l.steer(axis.Scale(*direction*speed), axis)
	return interp.Running
}

// The node state of a task that sends requests. A request is a command, so it is answered at that frame's barrier.
const (
	requestID = iota
	requestFrame
	requestStateSize
)

func (l lane) sendRequest(kind interp.Request) {
	id := l.b.BeginRequest(l.i, kind)
	*l.nodeState(requestID), *l.nodeState(requestFrame) = id, float64(l.Frame())
	l.b.Defer(l.i, id)
}

func (l lane) awaitingAnswer() bool { return *l.nodeState(requestFrame) == float64(l.Frame()) }

// settleRequest records how the request ended, and returns that status.
func (l lane) settleRequest(kind interp.Request, status interp.Status) interp.Status {
	l.b.EndRequest(l.i, kind, *l.nodeState(requestID), status)
	return status
}

func playAnimationToEnd(l lane, first bool) interp.Status {
	name := l.nameParam()
	if first {
		l.sendRequest(interp.AnimationRequest)
	}
	if fault := l.checkAnimation(l.self, name); fault != "" {
		l.fault(fault)
		return l.settleRequest(interp.AnimationRequest, interp.Failed)
	}
	if l.awaitingAnswer() {
		return interp.Running
	}
	s := l.sprites.at(l.slot)
	if s.Request != *l.nodeState(requestID) { // another animation has replaced it
		return l.settleRequest(interp.AnimationRequest, interp.Failed)
	}
	if _, finished := l.findAnimation(l.self, name).frameAt((s.Elapsed + 1) * dt); finished {
		return l.settleRequest(interp.AnimationRequest, interp.Succeeded)
	}
	return interp.Running
}

func answerAnimationRequest(w *World, c *interp.Command) {
	if name := c.Node.Params[0].Handle; w.checkAnimation(c.Entity, name) == "" {
		w.playAnimation(c.Entity, name, c.Extra)
	}
}
