package world

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// A property is a field of an entity that ops and scripts both read and write.
type property uint8

const (
	position property = iota
	velocity
	rotation
	scale
	alpha
	flipX
	gravityScale
	colliderOn
	colliderSize
	health
	invulnerable
	hitboxOn
	propertyCount

	// These can be locked too, and have functions of their own.
	tint
	words
	animation
)

// about is a property's name in Lua, its type, and the component that holds it.
func (p property) about() (name string, t graph.Type, component string) {
	a := [...]struct {
		name      string
		t         graph.Type
		component string
	}{
		{"position", graph.Vec2, ""}, {"velocity", graph.Vec2, ""}, {"rotation", graph.Float, ""}, {"scale", graph.Vec2, ""},
		{"alpha", graph.Float, "sprite or text"}, {"flip_x", graph.Bool, "sprite"}, {"gravity_scale", graph.Float, "body"},
		{"collider_enabled", graph.Bool, "collider"}, {"collider_size", graph.Vec2, "collider"},
		{"health", graph.Float, "health"}, {"invulnerable_seconds", graph.Float, "health"}, {"hitbox_enabled", graph.Bool, "hitbox"},
	}[p]
	return a.name, a.t, a.component
}

// colorOf is the color of an entity's sprite, or else of its text, or nil.
func (w *World) colorOf(slot int) *project.Color {
	if s := w.sprites.at(slot); s != nil {
		return &s.Color
	}
	if t := w.texts.at(slot); t != nil {
		return &t.Color
	}
	return nil
}

// get reads a property, or gives false if the entity lacks its component.
func (w *World) get(slot int, p property) (v geom.Vec2, ok bool) { return w.access(slot, p, nil) }

// set writes a finite value, or gives false if the entity lacks the component.
func (w *World) set(slot int, p property, v geom.Vec2) bool {
	_, ok := w.access(slot, p, &v)
	return ok
}

// access reads a property, after writing it if to is not nil.
func (w *World) access(slot int, p property, to *geom.Vec2) (geom.Vec2, bool) {
	vector := func(field *geom.Vec2) (geom.Vec2, bool) { gather(field, to); return *field, true }
	number := func(field *float64, convert func(float64) float64) (geom.Vec2, bool) {
		if to != nil {
			*field = convert(to.X)
		}
		return scalar(*field), true
	}
	flag := func(field *bool) (geom.Vec2, bool) {
		if to != nil {
			*field = to.X != 0
		}
		return truth(*field), true
	}
	asIs := func(x float64) float64 { return x }
	switch c, h := w.colliders.at(slot), w.healths.at(slot); {
	case p == position:
		return vector(&w.pos[slot])
	case p == velocity:
		return vector(&w.vel[slot])
	case p == rotation:
		return number(&w.records[slot].Rotation, asIs)
	case p == scale:
		return vector(&w.records[slot].Scale)
	case p == alpha && w.colorOf(slot) != nil:
		return number(&w.colorOf(slot)[3], unit)
	case p == flipX && w.sprites.at(slot) != nil:
		return flag(&w.sprites.at(slot).FlipX)
	case p == gravityScale && w.bodies.at(slot) != nil:
		return number(&w.bodies.at(slot).GravityScale, asIs)
	case p == colliderOn && c != nil:
		return flag(&c.Enabled)
	case p == colliderSize && c != nil:
		if to != nil {
			c.Size, c.Radius = geom.V(max(0, to.X), max(0, to.Y)), 0
		}
		return c.shape(geom.Vec2{}).Bounds().Size(), true
	case p == health && h != nil:
		number(&h.Lost, func(left float64) float64 { return h.Max - max(0, min(h.Max, left)) })
		return scalar(max(0, h.Max-h.Lost)), true
	case p == invulnerable && h != nil:
		number(&h.Invulnerable, w.rt.Frames)
		return scalar(h.Invulnerable * dt), true
	case p == hitboxOn && w.hitboxes.at(slot) != nil:
		return flag(&w.hitboxes.at(slot).Enabled)
	}
	return geom.Vec2{}, false
}

func lacks(component string) string { return "the entity has no " + component + " component" }

// property reads one of the lane's own. It is zero if the component is missing.
func (l lane) property(p property) geom.Vec2 {
	v, _ := l.get(l.slot, p)
	return v
}

// assign writes one of the lane's own properties, as a behavior may.
func (l lane) assign(p property, v geom.Vec2) {
	switch {
	case !v.Finite():
		l.fault(vm.NotFinite)
	case l.locks.has(l.slot, p):
		l.b.Skip(l.i)
	case !l.set(l.slot, p, v):
		_, _, component := p.about()
		l.missing(component)
	}
}

// missing faults for a component that the entity lacks, unless it has gone with the entity.
func (l lane) missing(component string) {
	if l.Alive(l.self) {
		l.fault(lacks(component))
	}
}

func getter(name string, p property, summary string) vm.Op {
	_, t, _ := p.about()
	return read(name, t, summary, nil, nil, func(l lane) geom.Vec2 { return l.property(p) })
}

func setter(name string, p property, in vm.Pin, summary string) vm.Op {
	return write(name, summary, nil, pins(in), func(l lane) { l.assign(p, l.vec(0)) })
}
