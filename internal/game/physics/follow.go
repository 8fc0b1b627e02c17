package physics

import (
	"math"

	"pinwheel/internal/geom"
)

// followSolids lets the solids that have moved in this frame carry or push the body.
func (p *slider) followSolids() {
	start, m := p.Shape, p.mover.memberOf(p.body)
	if m != nil {
		start.Center = m.start
	}
	var carried, pushed geom.Vec2
	var carrier, pusher Solid
	solids := p.around(start.Bounds())
	for i := range solids {
		s := &solids[i]
		if s.Movement == (geom.Vec2{}) || s.body != 0 && p.mover.Bodies[s.body-1].SolidIndex < 0 {
			continue
		}
		switch before := s.beforeMoving(); {
		case start.touches(&before, Below):
			if carried == (geom.Vec2{}) || s.Movement.Y < carried.Y {
				carried, carrier = s.Movement, *s
			}
		case m != nil && s.body != 0 && !s.OneWay: // it has made this body give way already
		default:
			if push := pushFrom(s, start); push.Squared() > pushed.Squared() {
				pushed, pusher = push, *s
			}
		}
	}
	d := carried.Add(pushed)
	if m != nil {
		d = geom.V(stillToGo(d.X, m.followed.X), stillToGo(d.Y, m.followed.Y))
	}
	if d == (geom.Vec2{}) {
		return
	}
	from, sideways := p.checkpoint(), carrying
	wasClear := !p.Shape.Overlaps(&carrier.Shape)
	p.passes = carried
	if pushed != (geom.Vec2{}) {
		p.passes, sideways = pusher.Movement, crushing
	}
	// Up first and down last, so that the platform underfoot is never in the way.
	p.exert(crushing)
	stopped := p.moveVertically(Above, max(-d.Y, 0))
	p.exert(sideways)
	stopped = p.moveAcross(d.X, pushed.X != 0 && carried == geom.Vec2{}) || stopped
	stopped = p.moveVertically(Below, max(d.Y, 0)) || stopped
	p.passes = geom.Vec2{}
	if carrier.body != 0 && !carrier.OneWay && wasClear && p.Shape.Overlaps(&carrier.Shape) {
		p.goBack(from) // A solid body has gone where there is no room on top, so its rider stays behind.
	}
	if stopped && pushed != (geom.Vec2{}) && !pusher.OneWay && hasPassed(&pusher, &p.Shape, pushed) {
		p.body.Crushed = true
	}
	if m != nil {
		m.followed = m.followed.Add(p.Shape.Center.Sub(from.center))
	}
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
		if s.OneWay || !p.Shape.Overlaps(&s.Shape) || s.body != 0 && p.mover.Bodies[s.body-1].SolidIndex < 0 {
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
