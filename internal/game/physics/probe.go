package physics

import (
	"math"

	"pinwheel/internal/game/polygon"
	"pinwheel/internal/geom"
)

// A Probe looks at the solids around one shape or ray at a time, for as long as
// its allowance of work lasts. It caches them, so each goroutine needs its own.
type Probe struct {
	Solids *Solids
	Shape  Shape // at its current position

	query      // found has every solid that overlaps cachedArea
	cachedArea geom.Rect
	filter     Filter
	bystanders *Solids // more that stops the shape, or nil
	passWork   int     // what it costs to test the shape against all of found
	sloped     bool    // the shape is a polygon, or has been near one
}

// Start begins with a new shape.
func (p *Probe) Start(shape Shape, filter Filter, allowance int) {
	p.Shape, p.filter, p.allowance = shape, filter, allowance
	p.found = p.found[:0]
	p.cachedArea = geom.Rect{}
	p.passWork = 0
	p.sloped = shape.Polygon != nil
}

// Allowance returns the work that the probe has left. If that is negative, its last answers were incomplete.
func (p *Probe) Allowance() int { return p.allowance }

// cache replaces the cached solids with those in an area.
func (p *Probe) cache(area geom.Rect) {
	p.found, p.cachedArea = p.found[:0], area.Grow(1)
	p.Solids.search(p.cachedArea, p.filter, &p.query)
	if p.bystanders != nil {
		p.bystanders.search(p.cachedArea, p.filter, &p.query)
	}
	if p.allowance < 0 {
		p.found, p.cachedArea = p.found[:0], geom.Rect{}
	}
	p.passWork = len(p.found)
	for i := range p.found {
		if c := p.found[i].Polygon; c != nil {
			p.passWork, p.sloped = p.passWork+len(c.Edges), true
		}
	}
	if c := p.Shape.Polygon; c != nil {
		p.passWork *= len(c.Edges)
	}
}

// covers reports whether the cache has every solid that touches an area.
func (p *Probe) covers(area geom.Rect) bool {
	c := &p.cachedArea
	return area.Min.X-2*Skin >= c.Min.X && area.Min.Y-2*Skin >= c.Min.Y && area.Max.X+2*Skin <= c.Max.X && area.Max.Y+2*Skin <= c.Max.Y
}

// Near returns the solids that touch or overlap the shape, and perhaps some that do not.
func (p *Probe) Near() []Solid { return p.around(p.Shape.Bounds()) }

// around returns the solids that touch an area and perhaps others, and charges for testing them.
func (p *Probe) around(area geom.Rect) []Solid {
	if !p.covers(area) {
		p.cache(area)
	}
	p.allowance -= p.passWork
	return p.found
}

// along visits the solids near a movement of the shape, a stretch at a time.
// Visit returns the distance beyond which nothing matters any more.
//
// Stretches grow where there is little to find and shrink where there is much,
// so a long movement costs about what lies along it.
func (p *Probe) along(dir geom.Vec2, distance float64, visit func([]Solid) float64) {
	const shortest, cheap, expensive = 64, 16, 512
	bounds := p.Shape.Bounds()
	for from, length := 0.0, float64(shortest); from < distance && p.allowance >= 0; {
		to, before, reserve := min(distance, from+length), p.allowance, 0
		if length > shortest {
			reserve = max(0, before-expensive)
		}
		p.allowance -= reserve
		solids := p.around(bounds.Move(dir.Scale(from)).Union(bounds.Move(dir.Scale(to))))
		complete := p.allowance >= 0
		p.allowance += reserve
		if !complete {
			length /= 4
			continue
		}
		from, distance = to, visit(solids)
		if before-p.allowance <= cheap+2*len(p.Solids.Maps) {
			length = min(4*length, math.MaxFloat64)
		}
	}
}

// Crossed returns where the shape first enters a tile along a movement. One-way tiles do not count.
func (p *Probe) Crossed(d geom.Vec2) (touch Touch) {
	dir, distance := polar(d)
	p.along(dir, distance, func(solids []Solid) float64 {
		for i := range solids {
			if s := &solids[i]; s.Owner == 0 && !s.OneWay {
				if gap, normal := p.Shape.cast(&s.Shape, dir); gap >= -Skin && gap < distance-Skin {
					distance, touch = gap, touchAlong(normal)
				}
			}
		}
		return distance
	})
	return touch
}

// MaxRayWork is the allowance of one ray. It lasts for a thousand tiles or more.
const MaxRayWork = 20_000

// A Hit is the result of a ray cast.
type Hit struct {
	Fraction float64 // of the ray's length; 1 if it hit nothing
	Owner    int64
	Found    bool
	Polygon  *polygon.Convex // the shape that it hit, if that is one
}

// Ray finds the first solid between two points. It ignores the solids of one
// owner, and one-way solids unless it points mostly down. The lower owner wins a tie, and tiles come last.
func (p *Probe) Ray(from, to geom.Vec2, filter Filter, ignore int64, allowance int) Hit {
	p.Start(Shape{Center: from}, filter, allowance)
	hit, d := Hit{Fraction: 1}, to.Sub(from)
	if !d.Finite() {
		return hit
	}
	dir, length := polar(d)
	p.along(dir, length, func(solids []Solid) float64 {
		for i := range solids {
			s := &solids[i]
			if s.Owner != 0 && s.Owner == ignore || s.OneWay && d.Y <= math.Abs(d.X) {
				continue
			}
			fraction := s.rayEntry(from, d)
			if fraction < hit.Fraction || fraction == hit.Fraction && s.Owner != 0 && s.Owner < hit.Owner {
				hit = Hit{fraction, s.Owner, true, s.Polygon}
			}
		}
		return length * hit.Fraction
	})
	return hit
}
