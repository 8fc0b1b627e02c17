package world

import (
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/fmath"
	"pinwheel/internal/geom"
)

// The node state of Tween.
const (
	tweenFromX = iota
	tweenFromY
	tweenToX
	tweenToY
	tweenFrames
	tweenElapsed
	tweenStateSize
)

// A tweenTarget is one choice of Tween's param "property".
type tweenTarget struct {
	name     string
	property propertyID
	relative bool // the input "to" is added to the starting value
}

// tweenTargets lists the properties that can be tweened, and "offset", which is a relative position.
func tweenTargets() (targets []tweenTarget) {
	table := propertyTable()
	for id, p := range table {
		if p.tweenRank > 0 {
			targets = append(targets, tweenTarget{name: p.Name, property: propertyID(id)})
		}
	}
	targets = append(targets, tweenTarget{name: "offset", property: position, relative: true})
	slices.SortStableFunc(targets, func(a, b tweenTarget) int { return table[a.property].tweenRank - table[b.property].tweenRank })
	return targets
}

func tweenOp() op {
	targets, table := tweenTargets(), propertyTable()
	var names []string
	var writes []propertyID
	for _, t := range targets {
		names, writes = append(names, t.name), union(writes, []propertyID{t.written()})
	}
	inputs := func(t tweenTarget) ops.Pins {
		return pins(ops.Pin{Name: "to", Type: table[t.property].Type, AtStart: true}, ops.Float("seconds").Suggest(1).ReadAtStart())
	}
	o := taskOp("Tween", "Eases a property to a value. An offset is a position from where the entity is.", tweenStateSize,
		pins(ops.Choice("property", names...), ops.Choice("ease", "smooth", "linear", "in", "out")), inputs(targets[0]),
		func(l lane, first bool) interp.Status { return targets[l.b.Param(0).Choice].tick(l, first) },
		func(l lane) { targets[l.b.Param(0).Choice].stop(l) })
	o.Shape = func(site ops.Site) (in, out ops.Pins) {
		chosen := max(0, slices.Index(names, writtenChoice(site, "property")))
		return inputs(targets[chosen]), nil
	}
	return o.writing(writes...)
}

// written returns the property that the tween sets. It changes a position
// through the velocity, so that a solid carries what stands on it.
func (t tweenTarget) written() propertyID {
	if t.property == position {
		return velocity
	}
	return t.property
}

func (t tweenTarget) start(l lane) {
	from, to := l.get(t.property), l.vec(0)
	if t.relative {
		to = to.Add(from)
	}
	*l.nodeState(tweenFromX), *l.nodeState(tweenFromY) = from.X, from.Y
	*l.nodeState(tweenToX), *l.nodeState(tweenToY) = to.X, to.Y
	*l.nodeState(tweenFrames), *l.nodeState(tweenElapsed) = max(1, l.rt.Frames(l.float(1))), 0
}

func (t tweenTarget) tick(l lane, first bool) interp.Status {
	if first {
		t.start(l)
	}
	*l.nodeState(tweenElapsed)++
	elapsed, frames := *l.nodeState(tweenElapsed), *l.nodeState(tweenFrames)
	if elapsed > frames {
		t.stop(l)
		return interp.Succeeded
	}
	from, to := geom.V(*l.nodeState(tweenFromX), *l.nodeState(tweenFromY)), geom.V(*l.nodeState(tweenToX), *l.nodeState(tweenToY))
	value := from.Lerp(to, ease(l.textParam(1), elapsed/frames))
	if t.property == position {
		value = value.Sub(l.pos[l.slot]).Scale(Rate)
	}
	l.set(t.written(), value)
	return interp.Running
}

func (t tweenTarget) stop(l lane) {
	if t.property == position {
		l.set(velocity, geom.Vec2{})
	}
}

// ease maps the share of the time that has passed to the share of the distance.
func ease(curve string, t float64) float64 {
	switch curve {
	case "linear":
		return t
	case "in":
		return t * t
	case "out":
		return t * (2 - t)
	}
	return t * t * (3 - fmath.Mul(2, t))
}
