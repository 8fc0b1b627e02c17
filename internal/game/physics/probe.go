package physics

import (
	"math"

	"pinwheel/internal/game/tiled"
	"pinwheel/internal/geom"
)

// A Probe moves one body at a time among the solids, and casts rays at them.
// It caches the solids around the body, so each goroutine needs its own.
type Probe struct {
	Solids *Solids
	Shape  Shape // the body at its current position

	filter     Filter
	near       []Solid // every solid that overlaps cachedArea
	cachedArea geom.Rect
	tiles      []tiled.Solid // scratch space
}

// Start begins with a new body, and caches the solids along its expected movement d.
func (p *Probe) Start(shape Shape, filter Filter, d geom.Vec2) {
	p.Shape, p.filter = shape, filter
	ahead := geom.Around(geom.Vec2{}, geom.V(32, 32)).Clamp(d)
	p.cache(shape.Bounds().Union(shape.Bounds().Move(ahead)).Grow(p.Solids.maxMoved))
}

// cache replaces the cached solids with those in an area.
func (p *Probe) cache(area geom.Rect) {
	p.cachedArea = area.Grow(1)
	p.near = p.Solids.Near(p.cachedArea, p.filter, p.near[:0], &p.tiles)
}

// ensureCached refreshes the cache unless it has every solid that touches an area.
func (p *Probe) ensureCached(area geom.Rect) {
	if wanted := area.Grow(2 * Skin); p.cachedArea.Union(wanted) != p.cachedArea {
		p.cache(area)
	}
}

// Near returns the solids that touch or overlap the body, and perhaps some that do not.
func (p *Probe) Near() []Solid {
	p.ensureCached(p.Shape.Bounds())
	return p.near
}

// sweep moves the body toward a side, by distance or until it meets a solid.
// It reports whether a solid stopped it.
func (p *Probe) sweep(toward Side, distance float64) (stopped bool) {
	if distance == 0 {
		return false
	}
	bounds := p.Shape.Bounds()
	p.ensureCached(bounds.Union(bounds.Move(toward.Dir().Scale(distance))))
	for i := range p.near {
		if gap := p.Shape.gap(p.near[i].Shape, toward); gap >= -Skin && gap < distance && p.near[i].stops(toward) {
			distance, stopped = gap, true
		}
	}
	p.Shape = p.Shape.moved(toward.Dir().Scale(distance))
	return stopped
}

// Slide moves the body by d, x first and then y, and returns the sides on which it was stopped.
func (p *Probe) Slide(d geom.Vec2) (stopped Side) {
	sides, distances := splitAxes(d)
	// A long diagonal move is cut into substeps no longer than the body.
	// Otherwise its x and y legs would go around a solid on the diagonal.
	extent := p.Shape.Extent()
	substeps := max(1, min(64, math.Ceil(min(distances[0], distances[1])/max(1, min(extent.X, extent.Y)))))
	for range int(substeps) {
		for axis, side := range sides {
			if stopped&side == 0 && p.sweep(side, distances[axis]/substeps) {
				stopped |= side
			}
		}
	}
	return stopped
}

// FollowSolids lets the solids that moved in this frame carry or push the
// body, and then moves it out of any that it slightly overlaps. It reports
// whether the body is crushed: left inside a solid, with no short way out.
func (p *Probe) FollowSolids() (crushed bool) {
	var carried, pushed geom.Vec2
	for i := range p.near {
		s := &p.near[i]
		if s.Moved == (geom.Vec2{}) {
			continue
		}
		if p.Shape.Touches(s.beforeMoving(), Below) && carried == (geom.Vec2{}) {
			carried = s.Moved
		} else if push := p.pushFrom(s); push.Len() > pushed.Len() {
			pushed = push
		}
	}
	if d := carried.Add(pushed); d != (geom.Vec2{}) {
		// Up first and down last, so that the platform underfoot is never in the way.
		p.Slide(geom.V(0, min(d.Y, 0)))
		p.Slide(geom.V(d.X, 0))
		p.Slide(geom.V(0, max(d.Y, 0)))
	}
	return p.depenetrate()
}

// pushFrom returns how far a solid's movement pushes the body.
func (p *Probe) pushFrom(s *Solid) (push geom.Vec2) {
	shape := s.beforeMoving()
	sides, distances := splitAxes(s.Moved)
	for axis, side := range sides {
		gap := shape.gap(p.Shape.moved(push), side)
		if gap >= -Skin && gap < distances[axis] && s.stops(side.Opposite()) {
			push = push.Add(side.Dir().Scale(distances[axis] - gap))
		}
		shape = shape.moved(side.Dir().Scale(distances[axis]))
	}
	return push
}

// depenetrate moves the body out of each solid that it overlaps, the shortest
// way. It reports whether one is too deep to leave, or the way out is blocked.
func (p *Probe) depenetrate() (stuck bool) {
	// Moving may refresh the cache, so it is asked for again each time.
	for i := 0; i < len(p.Near()); i++ {
		if s := p.near[i]; !s.OneWay && p.Shape.Overlaps(s.Shape) {
			side, depth := p.Shape.leastPenetration(s.Shape)
			extent := p.Shape.Extent()
			stuck = depth > 2*max(extent.X, extent.Y) || p.sweep(side.Opposite(), depth) || stuck
		}
	}
	return stuck
}

// Touching returns the sides on which a solid touches the body.
func (p *Probe) Touching() (sides Side) {
	for i := range p.Near() {
		sides |= p.near[i].TouchingSide(p.Shape)
	}
	return sides
}

// A Hit is the result of a ray cast.
type Hit struct {
	Fraction float64 // of the ray's length; 1 if it hit nothing
	Owner    int64
	Found    bool
}

// Ray finds the first solid between two points. It ignores the solids of one
// owner, and one-way solids unless it points mostly down.
func (p *Probe) Ray(from, to geom.Vec2, filter Filter, ignore int64) Hit {
	hit, d := Hit{Fraction: 1}, to.Sub(from)
	if !d.Finite() {
		return hit
	}
	p.filter = filter
	// Going segment by segment keeps each query small, and ends at the first hit.
	segments := max(1, min(1024, math.Ceil(d.Len()/64)))
	for segment := 0.0; segment < segments && hit.Fraction > segment/segments; segment++ {
		a, b := from.Lerp(to, segment/segments), from.Lerp(to, (segment+1)/segments)
		p.cache(geom.Rect{Min: a, Max: a}.Union(geom.Rect{Min: b, Max: b}))
		for i := range p.near {
			s := &p.near[i]
			if s.Owner != 0 && s.Owner == ignore || s.OneWay && d.Y <= math.Abs(d.X) {
				continue
			}
			if fraction := s.rayEntry(from, d); fraction < hit.Fraction {
				hit = Hit{fraction, s.Owner, true}
			}
		}
	}
	return hit
}
