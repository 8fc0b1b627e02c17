package world

import (
	"fmt"
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/fmath"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// The node state of a tween.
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

// otherTweenTargets lists every other number and vec2 among the properties.
func otherTweenTargets() (targets []tweenTarget) {
	for id, p := range propertyTable() {
		if p.tweenRank == 0 && p.Name != "" && (p.Type == types.Float || p.Type == types.Vec2) {
			targets = append(targets, tweenTarget{name: p.Name, property: propertyID(id)})
		}
	}
	return targets
}

func easeParam() ops.Pin { return ops.Choice("ease", "smooth", "linear", "in", "out") }

func tweenInputs(t types.Type) ops.Pins {
	return pins(ops.Pin{Name: "to", Type: t, AtStart: true}, ops.Float("seconds").Suggest(1).ReadAtStart())
}

func tweenOp() op {
	return propertyTween("Tween", "Eases a property to a value. An offset is a position from where the entity is.", tweenTargets())
}

// otherTweenOps lists the tweens that Tween's choices leave out.
func otherTweenOps() []op {
	ofVar := taskOp("TweenVar", "Eases a var, a float or a vec2, to a value.", tweenStateSize,
		pins(ops.Named("name", ops.NamesVar), easeParam()), tweenInputs(types.Float), tweenVar, func(lane) {}).captioned("ease {name} to {to} in {seconds} s")
	ofVar.Shape = func(site ops.Site) (in, out ops.Pins) {
		if v := site.Var(site.Node.Text("name")); v != nil && v.Type == types.Vec2 {
			return tweenInputs(types.Vec2), nil
		}
		return tweenInputs(types.Float), nil
	}
	ofValue := taskOp("TweenGameValue", "Eases a game value that is a number, such as pinwheel_music_volume.", tweenStateSize,
		pins(ops.Named("name", project.NamesValue), easeParam()), tweenInputs(types.Float), tweenGameValue, func(lane) {},
	).captioned("ease {name} to {to} in {seconds} s").applying(func(w *World, c *interp.Command) {
		w.setValue(c.Node.Params[0].Handle, types.Float, fromFloat(c.Extra))
	})
	return inGroup("Tasks", propertyTween("TweenProperty", "Eases any property that Tween does not offer.", otherTweenTargets()), ofVar, ofValue)
}

func tweenVar(l lane, first bool) interp.Status {
	from, t := l.b.OwnVar(l.i)
	if t != types.Float && t != types.Vec2 {
		l.fault(fmt.Sprintf("var %q is %s, and only a float or a vec2 can be tweened", l.textParam(0), t.WithArticle()))
		return interp.Failed
	}
	if first {
		l.startTween(from, l.vec(0))
	}
	value, running := l.stepTween()
	if running {
		l.b.SetVar(l.i, value, true)
	}
	return interp.Until(!running)
}

func tweenGameValue(l lane, first bool) interp.Status {
	if first {
		from := scope{l.World}.GameValue(l.textParam(0))
		if from.Type != types.Float {
			l.fault(fmt.Sprintf("game value %q is %s, and only a float can be tweened", l.textParam(0), from.Type.WithArticle()))
			return interp.Failed
		}
		l.startTween(from.Vec2, l.vec(0))
	}
	value, running := l.stepTween()
	switch {
	case !value.Finite():
		l.fault(interp.NotFinite)
		return interp.Failed
	case running:
		l.b.Defer(l.i, value.X)
	}
	return interp.Until(!running)
}

func propertyTween(name, summary string, targets []tweenTarget) op {
	table := propertyTable()
	var names []string
	var writes []propertyID
	for _, t := range targets {
		names = append(names, t.name)
		writes = union(writes, []propertyID{t.written()})
	}
	inputs := func(t tweenTarget) ops.Pins { return tweenInputs(table[t.property].Type) }
	o := taskOp(name, summary, tweenStateSize, pins(ops.Choice("property", names...), easeParam()), inputs(targets[0]),
		func(l lane, first bool) interp.Status { return targets[l.b.Param(0).Choice].tick(l, first) },
		func(l lane) { targets[l.b.Param(0).Choice].stop(l) }).captioned("ease {property} to {to} in {seconds} s")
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
	l.startTween(from, to)
}

func (l lane) startTween(from, to geom.Vec2) {
	*l.nodeState(tweenFromX), *l.nodeState(tweenFromY) = from.X, from.Y
	*l.nodeState(tweenToX), *l.nodeState(tweenToY) = to.X, to.Y
	*l.nodeState(tweenFrames), *l.nodeState(tweenElapsed) = max(1, l.rt.Frames(l.float(1))), 0
}

// stepTween returns the value for this frame, or false once the last has been returned.
func (l lane) stepTween() (value geom.Vec2, running bool) {
	*l.nodeState(tweenElapsed)++
	elapsed, frames := *l.nodeState(tweenElapsed), *l.nodeState(tweenFrames)
	if elapsed > frames {
		return value, false
	}
	from, to := geom.V(*l.nodeState(tweenFromX), *l.nodeState(tweenFromY)), geom.V(*l.nodeState(tweenToX), *l.nodeState(tweenToY))
	if elapsed == frames {
		return to, true // Lerp could round to a value beside it
	}
	return from.Lerp(to, ease(l.textParam(1), elapsed/frames)), true
}

func (t tweenTarget) tick(l lane, first bool) interp.Status {
	if first {
		t.start(l)
	}
	value, running := l.stepTween()
	if !running {
		t.stop(l)
		return interp.Succeeded
	}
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
