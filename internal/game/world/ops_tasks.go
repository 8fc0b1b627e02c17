package world

import (
	"math"
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// task declares a task by its tick for one entity, whose inputs are finite. Cancel may be nil.
func task(name, summary string, words int, params, in vm.Pins, tick func(l lane, first bool) vm.Status, cancel func(lane)) vm.Op {
	op := vm.Op{Name: name, Kind: vm.Task, Summary: summary, Words: words, Params: params, In: in}
	op.Tick = func(b *vm.Batch, i vm.Lane, first bool) vm.Status {
		if l := laneOf(b, i); l.finite() {
			return tick(l, first)
		}
		return vm.Failed
	}
	if cancel != nil {
		op.Cancel = func(b *vm.Batch, i vm.Lane) { cancel(laneOf(b, i)) }
	}
	return op
}

// axesParam says which parts of the velocity a movement task takes over. It is its first param.
func axesParam() vm.Pin { return vm.Choice("axes", "auto", "both", "x", "y") }

// axes is 1 for each axis that the task steers. On "auto", what falls walks, and all else flies.
func (l lane) axes() geom.Vec2 {
	switch axes := l.b.Param(0).Value.Text; {
	case axes == "y":
		return geom.V(0, 1)
	case axes == "x", axes == "auto" && l.bodies.at(l.slot) != nil && l.body().GravityScale*l.Settings().Gravity.Y != 0:
		return geom.V(1, 0)
	}
	return geom.V(1, 1)
}

// steer sets the velocity on some axes, and turns the sprite to where it goes.
func (l lane) steer(v, axes geom.Vec2) {
	l.assign(velocity, v.Mul(axes).Add(l.vel[l.slot].Mul(geom.V(1, 1).Sub(axes))))
	if math.Abs(v.X*axes.X) > 1 && !l.locks.has(l.slot, flipX) {
		l.set(l.slot, flipX, truth(v.X < 0))
	}
}

func halt(l lane) { l.steer(geom.Vec2{}, l.axes()) }

// Closer than this is there, whatever the rounding.
const arrived = 1e-6

func moveTo(l lane, _ bool) vm.Status {
	d := l.vec(0).Sub(l.pos[l.slot]).Mul(l.axes())
	if d.Len() <= max(arrived, l.float(2)) {
		halt(l)
		return vm.Succeeded
	}
	if math.Abs(d.X) > arrived && d.Y == 0 && l.againstWall(d.X) {
		halt(l)
		return vm.Failed
	}
	l.steer(toward(d, l.float(1)), l.axes())
	return vm.Running
}

// The words of Patrol.
const (
	patrolDir = iota
	patrolFrom
)

func patrol(l lane, first bool) vm.Status {
	along := geom.V(1, 0)
	if l.b.Param(0).Value.Text == "y" {
		along = geom.V(0, 1)
	}
	dir, at, reach := l.word(patrolDir), l.pos[l.slot].Dot(along), l.float(1)
	if first {
		*dir, *l.word(patrolFrom) = 1-2*l.property(flipX).X*along.X, at
	}
	if blocked := along.X != 0 && (l.againstWall(*dir) || l.atLedge(*dir)); blocked || reach > 0 && (at-*l.word(patrolFrom))**dir >= reach-arrived {
		*dir = -*dir
	}
	l.steer(along.Scale(*dir*l.float(0)), along)
	return vm.Running
}

// The words of Tween.
const (
	tweenFromX = iota
	tweenFromY
	tweenToX
	tweenToY
	tweenFrames
	tweenDone
	tweenWords
)

func tweenInputs(t graph.Type) vm.Pins {
	return pins(vm.Pin{Name: "to", Type: t, AtStart: true}, vm.Float("seconds").Try(1).Once())
}

func tweenShape(site vm.Site) (in, out vm.Pins) {
	if p := strings.ToLower(strings.TrimSpace(site.Node.Text("property"))); p == "rotation" || p == "alpha" {
		return tweenInputs(graph.Float), nil
	}
	return tweenInputs(graph.Vec2), nil
}

func tweened(l lane) property {
	return [...]property{position, position, scale, rotation, alpha}[l.b.Param(0).Choice]
}

// tween moves a position through the velocity, so that a solid carries its riders.
func tween(l lane, first bool) vm.Status {
	p := tweened(l)
	if first {
		from, to := l.property(p), l.vec(0)
		if l.b.Param(0).Value.Text == "offset" {
			to = to.Add(from)
		}
		for k, x := range [tweenWords]float64{from.X, from.Y, to.X, to.Y, max(1, l.rt.Frames(l.float(1)))} {
			*l.word(k) = x
		}
	}
	if *l.word(tweenDone)++; *l.word(tweenDone) > *l.word(tweenFrames) {
		stopTween(l)
		return vm.Succeeded
	}
	t := *l.word(tweenDone) / *l.word(tweenFrames)
	t = [...]float64{t * t * (3 - 2*t), t, t * t, t * (2 - t)}[l.b.Param(1).Choice]
	value := geom.V(*l.word(tweenFromX), *l.word(tweenFromY)).Lerp(geom.V(*l.word(tweenToX), *l.word(tweenToY)), t)
	if p == position {
		p, value = velocity, value.Sub(l.pos[l.slot]).Scale(Rate)
	}
	l.assign(p, value)
	return vm.Running
}

func stopTween(l lane) {
	if tweened(l) == position {
		l.assign(velocity, geom.Vec2{})
	}
}

// The words of a task that makes requests.
const (
	requestID = iota
	requestAt // the frame; the answer comes at its barrier
	requestWords
)

func (l lane) request(kind vm.Request) {
	*l.word(requestID), *l.word(requestAt) = l.b.Issue(l.i, kind), float64(l.Frame())
	l.b.Defer(l.i, *l.word(requestID))
}

func (l lane) waiting() bool { return *l.word(requestAt) == float64(l.Frame()) }

func (l lane) settle(kind vm.Request, how vm.Status) vm.Status {
	l.b.Settle(l.i, kind, *l.word(requestID), how)
	return how
}

func animateToEnd(l lane, first bool) vm.Status {
	if first {
		l.request(vm.AnimationRequest)
	}
	if fault := l.checkAnimation(l.self, l.named()); fault != "" {
		l.fault(fault)
		return l.settle(vm.AnimationRequest, vm.Failed)
	}
	if l.waiting() {
		return vm.Running
	}
	s := l.sprites.at(l.slot)
	if s.Request != *l.word(requestID) { // another animation has taken its place
		return l.settle(vm.AnimationRequest, vm.Failed)
	}
	if _, over := l.Spec(l.self).Animations[l.named()].FrameAt((s.Elapsed + 1) * dt); over {
		return l.settle(vm.AnimationRequest, vm.Succeeded)
	}
	return vm.Running
}

func taskOps() []vm.Op {
	speed, within := vm.Float("speed").Try(60), vm.Float("within").Or(0)
	tweenOp := task("Tween", "Eases a property to a value. An offset is a position from where the entity is.", tweenWords,
		pins(vm.Choice("property", "position", "offset", "scale", "rotation", "alpha"), vm.Choice("ease", "smooth", "linear", "in", "out")),
		tweenInputs(graph.Vec2), tween, stopTween)
	tweenOp.Shape = tweenShape
	animateOp := task("PlayAnimationToEnd", "Plays an animation from its start, and succeeds when one pass is over.", requestWords,
		pins(vm.Named("anim_id", project.NamesAnimation)), nil, animateToEnd, func(l lane) { l.settle(vm.AnimationRequest, vm.Canceled) })
	animateOp.Apply = func(c *vm.Command) {
		if w, name := worldOf(c), c.Node.Params[0].Symbol; w.checkAnimation(c.Entity, name) == "" {
			w.animate(c.Entity, name, c.Extra)
		}
	}
	pathOp := task("FollowPath", "Goes to a point around the tile map's walls. Fails if there is no way.", pathWords,
		nil, pins(vm.Vec2("target"), speed, within), followPath, func(l lane) { endPath(l, vm.Canceled) })
	pathOp.Apply = findRoute
	return vm.InGroup("Tasks",
		task("MoveTo", "Goes straight to a point, and stops. Fails if a wall stops its walk.", 0,
			pins(axesParam()), pins(vm.Vec2("target"), speed, within), moveTo, halt),
		with(task("Patrol", "Goes back and forth for ever. It turns at walls and ledges, and at reach from its start unless that is 0.", 2,
			pins(vm.Choice("axis", "x", "y")), pins(speed, vm.Float("reach").Or(0)), patrol, halt), readsSolids),
		tweenOp, animateOp, pathOp,
	)
}
