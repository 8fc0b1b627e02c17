package physics

import (
	"math"

	"pinwheel/internal/fmath"
	"pinwheel/internal/geom"
)

// A slider moves one body among the solids.
type slider struct {
	Probe
	mover *Mover
	body  *Body
	depth int // how many other bodies are waiting for this one to give way

	force    force
	passes   geom.Vec2 // solids with this movement are no obstacle, since they are what moves the body
	flying   bool
	metSlant bool      // a surface that is neither level nor upright has stopped it
	wall     geom.Vec2 // the normal of what last stopped it sideways
}

// A heading is a direction of movement.
type heading struct {
	dir  geom.Vec2 // of length 1
	side Side      // the same, or 0 if dir is not along an axis
}

func toward(side Side) heading { return heading{side.Dir(), side} }

// A stop is how a sweep ended.
type stop struct {
	distance float64
	normal   geom.Vec2 // zero if nothing was in the way
	owner    int64
}

func (s *stop) hit() bool { return s.normal != geom.Vec2{} }

// gapTo returns how far the body can go before a solid stops it, and the normal there.
// The distance is infinite for a solid that lets it pass, or that it is inside.
func (p *slider) gapTo(s *Solid, h heading) (gap float64, normal geom.Vec2) {
	// Away from slopes, a circle that does not bounce stops at a corner as it does at a side.
	round := (p.sloped || p.flying) && p.Shape.Radius+s.Radius > 0
	if h.side != 0 && s.Polygon == nil && p.Shape.Polygon == nil && !round {
		gap, normal = p.Shape.gap(&s.Shape, h.side), geom.Vec2{}.Sub(h.dir)
	} else {
		gap, normal = p.Shape.cast(&s.Shape, h.dir)
	}
	switch {
	case !(gap >= -Skin),
		s.OneWay && h.side != Below && !p.body.MaxSlope.isFloor(normal),
		s.Movement == p.passes && p.passes != (geom.Vec2{}):
		return math.Inf(1), geom.Vec2{}
	}
	return gap, normal
}

// nearest shortens a stop to the first of some solids.
func (p *slider) nearest(solids []Solid, h heading, first *stop, skipMovable bool) {
	for i := range solids {
		s := &solids[i]
		gap, normal := p.gapTo(s, h)
		if gap > first.distance+Skin {
			continue
		}
		switch {
		case s.body != 0 && skipMovable && p.mayMove(s, h, normal):
		case first.hit() && !p.flying && gap > first.distance-Skin:
			// Of two surfaces that it meets at once, the flatter one decides.
			first.distance = min(first.distance, gap)
			if math.Abs(normal.Y) > math.Abs(first.normal.Y) {
				first.normal, first.owner = normal, s.Owner
			}
		case s.body != 0 && gap > first.distance-Skin/1024: // it has given way, but for rounding
		case gap < first.distance:
			*first = stop{gap, normal, s.Owner}
		}
	}
}

// look finds how far the body can go, up to a distance.
func (p *slider) look(h heading, distance float64, skipMovable bool) stop {
	first, bounds := stop{distance: distance}, p.Shape.Bounds()
	if area := bounds.Union(bounds.Move(h.dir.Scale(distance))); p.covers(area) {
		p.nearest(p.around(area), h, &first, skipMovable)
	} else {
		p.along(h.dir, distance, func(solids []Solid) float64 {
			p.nearest(solids, h, &first, skipMovable)
			return first.distance
		})
	}
	if p.allowance < 0 {
		return stop{}
	}
	return first
}

// sweep moves the body in a straight line, by a distance or until it meets a solid.
func (p *slider) sweep(h heading, distance float64) stop {
	if distance == 0 {
		return stop{}
	}
	if p.force != noForce {
		p.clearWay(h, distance)
	}
	end := p.look(h, distance, false)
	p.Shape.Center = p.Shape.Center.Add(h.dir.Scale(end.distance))
	if end.hit() {
		p.metSlant = p.metSlant || end.normal.X != 0 && end.normal.Y != 0
		if b := p.body; b.Bounce > 0 || b.Swept {
			p.mover.Bumps = append(p.mover.Bumps, Bump{b.Owner, end.owner, p.Shape.Center, b.MaxSlope.touchAlong(end.normal)})
		}
	}
	return end
}

// A checkpoint lets a movement be tried and taken back.
type checkpoint struct {
	center geom.Vec2
	bumps  int
}

func (p *slider) checkpoint() checkpoint { return checkpoint{p.Shape.Center, len(p.mover.Bumps)} }

func (p *slider) goBack(to checkpoint) {
	p.Shape.Center, p.mover.Bumps = to.center, p.mover.Bumps[:to.bumps]
}

// slide moves the body by d, x first and then y, and returns the sides on which it was stopped.
func (p *slider) slide(d geom.Vec2) (stopped Side) {
	sides, distances := splitAxes(d)
	walking := p.body.walks() && d.Y >= 0
	// A long move is cut into substeps no longer than the body. Otherwise its x and y
	// legs would go around a solid on the diagonal, or leave the ground at a crest.
	extent, length := p.Shape.Extent(), min(distances[0], distances[1])
	if walking && p.sloped {
		length = distances[0]
	}
	substeps := max(1, min(64, math.Ceil(length/max(1, min(extent.X, extent.Y)))))
	run, fall := distances[0]/substeps, distances[1]/substeps
	for range int(substeps) {
		top := p.Shape.Center.Y
		moved := run > 0 && stopped&sides[0] == 0
		if moved {
			blocked := p.moveSideways(sides[0], run, walking)
			if blocked {
				stopped |= sides[0]
			}
		}
		if walking && p.sloped && moved {
			walking = p.keepToGround(max(0, top-p.Shape.Center.Y) + p.body.MaxSlope.Rise(run) + stepHeight)
			stopped &^= Below
			if walking {
				stopped |= Below
			}
		}
		if stopped&sides[1] == 0 {
			blocked := p.moveVertically(sides[1], fall)
			if blocked {
				stopped |= sides[1]
			}
		}
	}
	return stopped
}

// stepHeight is the lip that a body walks over near a slope, since tiles' polygons are seldom drawn flush.
const stepHeight = 1

// maxTurns limits the surfaces that one leg of a movement follows.
const maxTurns = 32

// moveSideways follows gentle surfaces at full horizontal speed. It reports whether something stopped the body.
func (p *slider) moveSideways(side Side, run float64, walking bool) (stopped bool) {
	h, stalls := toward(side), 0
	for range maxTurns {
		share := math.Abs(h.dir.X)
		end := p.sweep(h, run/share)
		if !end.hit() {
			return false
		}
		run = max(0, run-fmath.Mul(end.distance, share))
		p.wall = end.normal
		stalls++
		if end.distance > Skin {
			stalls = 0
		}
		switch {
		case stalls > 2: // between a floor and a ceiling
			return true
		case !p.body.MaxSlope.isGentle(end.normal):
			return !walking || !p.sloped || end.normal.Y != 0 || p.stepUp(side, run)
		case end.normal.X == 0:
			h = toward(side)
		default:
			h = heading{dir: tangent(end.normal, side.Dir())}
		}
	}
	return true
}

// stepUp tries to go on over a lip. It reports whether something stopped the body all the same.
func (p *slider) stepUp(side Side, run float64) (stopped bool) {
	start := p.checkpoint()
	p.sweep(toward(Above), stepHeight)
	stopped = p.moveSideways(side, run, false)
	if math.Abs(p.Shape.Center.X-start.center.X) <= Skin {
		p.goBack(start)
	}
	return stopped
}

// tangent returns the direction along a surface that is nearer to dir.
func tangent(normal, dir geom.Vec2) geom.Vec2 {
	along := geom.V(-normal.Y, normal.X)
	if along.Dot(dir) < 0 {
		return along.Scale(-1)
	}
	return along
}

// moveVertically slides along steep surfaces. It reports whether something stopped the body.
func (p *slider) moveVertically(side Side, distance float64) (stopped bool) {
	h := toward(side)
	for range maxTurns {
		end := p.sweep(h, distance)
		if !end.hit() {
			return false
		}
		if p.body.MaxSlope.isGentle(end.normal) {
			return true
		}
		along := tangent(end.normal, side.Dir())
		if h.side == 0 && along.X*h.dir.X <= 0 { // at the bottom of a V
			return true
		}
		distance, h = fmath.Mul(max(0, distance-end.distance), along.Dot(h.dir)), heading{dir: along}
	}
	return true
}

// keepToGround moves the body down onto ground that is within reach, if there is any.
func (p *slider) keepToGround(reach float64) bool {
	start, force := p.checkpoint(), p.force
	p.force = noForce
	landed := p.moveVertically(Below, reach)
	p.force = force
	if !landed {
		p.goBack(start)
	}
	return landed
}

// restingSpeed is the rebound, in frames' worth of gravity, below which a body stays down.
const restingSpeed = 1.5

// moveByVelocity is the body's own movement. What stops it changes its velocity.
func (p *slider) moveByVelocity(dt float64) {
	b, v := p.body, &p.body.Velocity
	if b.Bounce > 0 && !(b.walks() && v.Y*b.Bounce < restingSpeed*b.Gravity.Y) {
		p.fly(v.Scale(dt))
		return
	}
	start := p.checkpoint()
	p.metSlant = false
	stopped := p.slide(v.Scale(dt))
	if p.metSlant && !b.falls() { // with no gravity, every slope is a wall
		p.goBack(start)
		p.fly(v.Scale(dt))
		return
	}
	p.loseVelocity(stopped)
}

func (p *slider) loseVelocity(stopped Side) {
	b := p.body
	b.stopped = stopped
	if stopped&(Above|Below) != 0 {
		b.Velocity.Y = 0
	}
	switch {
	case stopped&(Left|Right) == 0:
	case b.Bounce > 0:
		b.Velocity = rebound(b.Velocity, p.wall, b.Bounce)
	default:
		b.Velocity.X = 0
	}
}

// rebound turns back a share of the part of v that goes into a surface, and drops the rest of that part.
func rebound(v, normal geom.Vec2, share float64) geom.Vec2 {
	into := normal.Scale(min(0, v.Dot(normal)))
	if turned := v.Sub(into).Sub(into.Scale(share)); turned.Finite() {
		return turned
	}
	return geom.Vec2{}
}

// fly moves the body straight along d, and turns it at the true angle of each surface that it meets.
func (p *slider) fly(d geom.Vec2) {
	b, wanted := p.body, d
	for range maxTurns {
		dir, length := polar(d)
		p.flying = true
		end := p.sweep(heading{dir: dir}, length)
		p.flying = false
		if !end.hit() {
			return
		}
		b.stopped |= touchAlong(end.normal).Side
		d = dir.Scale(length - end.distance)
		bounce, weight := b.Bounce, -b.Gravity.Dot(end.normal)
		if -b.Velocity.Dot(end.normal)*bounce < restingSpeed*weight {
			if b.falls() && b.MaxSlope.isFloor(end.normal) {
				b.Ground, b.Velocity.Y = end.normal, 0
				p.loseVelocity(p.slide(geom.V(d.X, 0)))
				return
			}
			bounce = 0
		}
		b.Velocity = rebound(b.Velocity, end.normal, bounce)
		if bounce < 1 && weight > 0 {
			// Rising for the rest of the frame would gain a little height for nothing, enough to keep small bounces going.
			d = rebound(d, end.normal, 0)
		} else {
			d = rebound(d, end.normal, bounce)
		}
		if bounce == 0 && d.Dot(wanted) <= 0 { // in a corner
			b.Velocity = geom.Vec2{}
			return
		}
	}
}

// settle records what the body touches, and lets the ground slow it.
func (p *slider) settle() {
	b, leans := p.body, false
	b.Touching, b.Ground = 0, geom.Vec2{}
	solids := p.Near()
	for i := range solids {
		s := &solids[i]
		touch := p.Shape.restsAgainst(s, b.MaxSlope, p.sloped || b.Bounce > 0)
		switch {
		case touch.Side == 0:
			continue
		case touch.Side == Below && touch.Normal.Y < b.Ground.Y:
			b.Ground = touch.Normal
		case s.body != 0 && b.stopped&touch.Side == 0 && p.mover.wasPushed(s, touch.Side):
			continue // it is no wall while it gives way
		case p.sloped && touch.Normal.Y == 0 && b.stopped&touch.Side == 0 && p.isLip(s, touch.Side):
			continue
		}
		b.Touching |= touch.Side
		leans = leans || touch.Normal.Y < 0
	}
	if leans && b.Touching&(Left|Right|Below) == Left|Right { // it stands in a V
		b.Touching, b.Ground = b.Touching|Below, Above.Dir()
	}
	if b.Velocity.Y < 0 { // it is leaving the ground
		b.Touching, b.Ground = b.Touching&^Below, geom.Vec2{}
	}
	if b.Friction > 0 && b.walks() {
		b.Velocity.X = math.Copysign(max(0, math.Abs(b.Velocity.X)-fmath.Mul(b.Friction, b.Gravity.Y)), b.Velocity.X) + 0
	}
}

// isLip reports whether a solid that touches a side of the body is low enough to step over.
func (p *slider) isLip(s *Solid, side Side) bool {
	raised := p.Shape.Moved(geom.V(0, -stepHeight))
	return !raised.touches(&s.Shape, side)
}
