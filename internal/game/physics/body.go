package physics

import (
	"math"

	"pinwheel/internal/game/tiled"
	"pinwheel/internal/geom"
)

// A Probe asks about solids for one body after another. Each goroutine needs its own.
type Probe struct {
	Solids *Solids
	Shape  Shape // the body, wherever it has got to

	who   Filter
	near  []Solid
	known geom.Rect // near holds all that is in here
	tiles []tiled.Solid
}

// Start takes up a body that expects to move about d.
func (p *Probe) Start(shape Shape, who Filter, d geom.Vec2) {
	p.Shape, p.who = shape, who
	ahead := geom.Around(geom.Vec2{}, geom.V(32, 32)).Clamp(d)
	p.look(shape.Bounds().Union(shape.Bounds().Move(ahead)).Grow(p.Solids.fastest))
}

func (p *Probe) look(area geom.Rect) {
	p.known = area.Grow(1)
	p.near = p.Solids.Near(p.known, p.who, p.near[:0], &p.tiles)
}

// cover makes sure that near holds all that touches an area.
func (p *Probe) cover(area geom.Rect) {
	if wanted := area.Grow(2 * Skin); p.known.Union(wanted) != p.known {
		p.look(area)
	}
}

// Near is the solids that touch or overlap the body, and some that do not.
func (p *Probe) Near() []Solid {
	p.cover(p.Shape.Bounds())
	return p.near
}

// Stops reports whether a solid stops what comes toward it from a side.
func (s *Solid) Stops(toward Side) bool { return !s.OneWay || toward == Below }

// sweep moves the body toward a side as far as it can, and reports whether it was stopped short.
func (p *Probe) sweep(toward Side, distance float64) (stopped bool) {
	if distance == 0 {
		return false
	}
	bounds := p.Shape.Bounds()
	p.cover(bounds.Union(bounds.Move(toward.Dir().Scale(distance))))
	for i := range p.near {
		if gap := p.Shape.Gap(p.near[i].Shape, toward); gap >= -Skin && gap < distance && p.near[i].Stops(toward) {
			distance, stopped = gap, true
		}
	}
	p.Shape = p.Shape.Moved(toward.Dir().Scale(distance))
	return stopped
}

// Slide moves the body by d, one axis at a time, and gives the sides on which it was stopped.
func (p *Probe) Slide(d geom.Vec2) (stopped Side) {
	sides, distances := steps(d)
	// A long diagonal goes in stairs, so that it does not step around what lies on it.
	reach := p.Shape.Reach()
	stairs := max(1, min(64, math.Ceil(min(distances[0], distances[1])/max(1, min(reach.X, reach.Y)))))
	for range int(stairs) {
		for axis, side := range sides {
			if stopped&side == 0 && p.sweep(side, distances[axis]/stairs) {
				stopped |= side
			}
		}
	}
	return stopped
}

// Yield lets the solids that have moved carry the body or push it, and frees
// it from one that it was put slightly inside. It reports whether it is crushed.
func (p *Probe) Yield() (crushed bool) {
	var carried, pushed geom.Vec2
	for i := range p.near {
		s := &p.near[i]
		if s.Moved == (geom.Vec2{}) {
			continue
		}
		before := s.Moved.Scale(-1)
		if p.Shape.Touches(s.Shape.Moved(before), Below) && carried == (geom.Vec2{}) {
			carried = s.Moved
		} else if push := p.pushOf(s); push.Len() > pushed.Len() {
			pushed = push
		}
	}
	if d := carried.Add(pushed); d != (geom.Vec2{}) {
		// Up first and down last, so that the carrier is never in the way.
		p.Slide(geom.V(0, min(d.Y, 0)))
		p.Slide(geom.V(d.X, 0))
		p.Slide(geom.V(0, max(d.Y, 0)))
	}
	for i := 0; i < len(p.Near()); i++ {
		if s := p.near[i]; !s.OneWay && p.Shape.Overlaps(s.Shape) {
			side, depth := p.Shape.Shallowest(s.Shape)
			reach := p.Shape.Reach()
			crushed = depth > 2*max(reach.X, reach.Y) || p.sweep(side.Opposite(), depth) || crushed
		}
	}
	return crushed
}

// pushOf is how far a solid that has moved shoves the body.
func (p *Probe) pushOf(s *Solid) (push geom.Vec2) {
	shape := s.Shape.Moved(s.Moved.Scale(-1))
	sides, distances := steps(s.Moved)
	for axis, side := range sides {
		gap := shape.Gap(p.Shape.Moved(push), side)
		if gap >= -Skin && gap < distances[axis] && s.Stops(side.Opposite()) {
			push = push.Add(side.Dir().Scale(distances[axis] - gap))
		}
		shape = shape.Moved(side.Dir().Scale(distances[axis]))
	}
	return push
}

// Touching is the sides on which a solid lies against the body.
func (p *Probe) Touching() (sides Side) {
	for i := range p.Near() {
		sides |= p.near[i].Against(p.Shape)
	}
	return sides
}

// Against is the side of a body that the solid lies against, or 0.
func (s *Solid) Against(body Shape) Side {
	for _, side := range Sides() {
		if s.Stops(side) && body.Touches(s.Shape, side) {
			return side
		}
	}
	return 0
}

// A Hit is where a ray met a solid.
type Hit struct {
	Fraction float64 // of the way; 1 if it met nothing
	Owner    int64
	Found    bool
}

// Ray finds the first solid from one point to another. It passes through
// one-way solids unless it points down, and through those of an owner to ignore.
func (p *Probe) Ray(from, to geom.Vec2, who Filter, ignore int64) Hit {
	hit, d := Hit{Fraction: 1}, to.Sub(from)
	if !d.Finite() {
		return hit
	}
	p.who = who
	pieces := max(1, min(1024, math.Ceil(d.Len()/64)))
	for piece := 0.0; piece < pieces && hit.Fraction > piece/pieces; piece++ {
		a, b := from.Lerp(to, piece/pieces), from.Lerp(to, (piece+1)/pieces)
		p.look(geom.Rect{Min: a, Max: a}.Union(geom.Rect{Min: b, Max: b}))
		for i := range p.near {
			s := &p.near[i]
			if s.Owner != 0 && s.Owner == ignore || s.OneWay && d.Y <= math.Abs(d.X) {
				continue
			}
			if at := s.ray(from, d); at < hit.Fraction {
				hit = Hit{at, s.Owner, true}
			}
		}
	}
	return hit
}
