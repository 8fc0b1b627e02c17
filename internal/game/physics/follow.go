package physics

import (
	"math"

	"pinwheel/internal/geom"
)

// An influence is the solid that carries or pushes a body, and how far. It is zero if there is none.
type influence struct {
	solid    Solid
	movement geom.Vec2
}

func (f *influence) acts() bool { return f.movement != geom.Vec2{} }

// followSolids lets the solids that have moved in this frame carry or push the body.
func (p *slider) followSolids() {
	m := p.mover.memberOf(p.body)
	var carry, push influence
	p.findInfluences(m, &carry, &push)
	d := carry.movement.Add(push.movement)
	if m != nil {
		d = geom.V(stillToGo(d.X, m.followed.X), stillToGo(d.Y, m.followed.Y))
	}
	if d == (geom.Vec2{}) {
		return
	}
	from, wasClear := p.checkpoint(), !p.Shape.Overlaps(&carry.solid.Shape)
	stopped := p.moveWith(d, &carry, &push)
	if carrier := &carry.solid; carrier.body != 0 && !carrier.OneWay && wasClear && p.Shape.Overlaps(&carrier.Shape) {
		p.goBack(from) // A solid body has gone where there is no room on top, so its rider stays behind.
	}
	if stopped && push.acts() && !push.solid.OneWay && hasPassed(&push.solid, &p.Shape, push.movement) {
		p.body.Crushed = true
	}
	if m != nil {
		m.followed = m.followed.Add(p.Shape.Center.Sub(from.center))
	}
}

// findInfluences finds the solid underfoot that rises most, and the one that pushes furthest.
func (p *slider) findInfluences(m *member, carry, push *influence) {
	start := p.Shape
	if m != nil {
		start.Center = m.start
	}
	solids := p.around(start.Bounds())
	for i := range solids {
		s := &solids[i]
		if s.Movement == (geom.Vec2{}) || p.isBystander(s) {
			continue
		}
		switch before := s.beforeMoving(); {
		case start.touches(&before, Below):
			if !carry.acts() || s.Movement.Y < carry.movement.Y {
				*carry = influence{*s, s.Movement}
			}
		case m != nil && s.body != 0 && !s.OneWay: // it has made this body give way already
		default:
			if by := pushFrom(s, start); by.Squared() > push.movement.Squared() {
				*push = influence{*s, by}
			}
		}
	}
}

// isBystander reports whether a shape is that of a body which is not solid.
func (p *slider) isBystander(s *Solid) bool {
	return s.body != 0 && p.mover.Bodies[s.body-1].SolidIndex < 0
}

// moveWith moves the body by d, and reports whether anything stopped it.
// It goes up first and down last, so that the platform underfoot is never in the way.
func (p *slider) moveWith(d geom.Vec2, carry, push *influence) (stopped bool) {
	sideways := carrying
	p.passes = carry.movement
	if push.acts() {
		p.passes, sideways = push.solid.Movement, crushing
	}
	p.exert(crushing)
	stoppedAbove := p.moveVertically(Above, max(-d.Y, 0))
	p.exert(sideways)
	stoppedBeside := p.moveAcross(d.X, push.movement.X != 0 && !carry.acts())
	stoppedBelow := p.moveVertically(Below, max(d.Y, 0))
	p.passes = geom.Vec2{}
	return stoppedAbove || stoppedBeside || stoppedBelow
}

// moveAcross moves the body sideways, along the ground if it is told to and stands on some.
func (p *slider) moveAcross(dx float64, alongGround bool) (stopped bool) {
	if alongGround {
		return p.slide(geom.V(dx, 0))&(Left|Right) != 0
	}
	sides, distances := splitAxes(geom.V(dx, 0))
	return p.moveSideways(sides[0], distances[0], false)
}

// stillToGo returns the part of a wanted movement along one axis that has not been made.
func stillToGo(wanted, made float64) float64 {
	if rest := wanted - made; rest*wanted > 0 && math.Abs(rest) > Skin/1024 {
		return rest
	}
	return 0
}

// hasPassed reports whether a solid has gone wholly through a body that it should have pushed.
func hasPassed(s *Solid, body *Shape, push geom.Vec2) bool {
	return !body.Overlaps(&s.Shape) && s.Center.Sub(body.Center).Dot(push) > 0
}

// pushFrom returns how far a solid's movement pushes a body.
func pushFrom(s *Solid, body Shape) (push geom.Vec2) {
	shape := s.beforeMoving()
	sides, distances := splitAxes(s.Movement)
	for axis, side := range sides {
		pushed := body.Moved(push)
		gap := shape.gap(&pushed, side)
		if gap >= -Skin && gap < distances[axis] && (!s.OneWay || side == Above) {
			push = push.Add(side.Dir().Scale(distances[axis] - gap))
		}
		shape = shape.Moved(side.Dir().Scale(distances[axis]))
	}
	return push
}

// depenetrate moves the body out of each solid that it overlaps, the shortest
// way. It is crushed if one is too deep to leave, or the way out is blocked.
func (p *slider) depenetrate() {
	const maxOverlaps = 16
	p.exert(crushing)
	solids, overlaps := p.Near(), 0
	for i := 0; i < len(solids); i++ {
		s := &solids[i]
		if s.OneWay || !p.Shape.Overlaps(&s.Shape) || p.isBystander(s) {
			continue
		}
		overlaps++
		if overlaps > maxOverlaps {
			p.body.Crushed = true
			return
		}
		side, depth := p.Shape.leastPenetration(&s.Shape)
		if extent := p.Shape.Extent(); !(depth <= 2*max(extent.X, extent.Y)) || math.IsInf(depth, 0) {
			p.body.Crushed = true
			continue
		}
		end := p.sweep(toward(side.Opposite()), depth)
		p.body.Crushed = p.body.Crushed || end.hit()
		solids = p.Near() // moving may have refreshed the cache
	}
}
