package physics

import (
	"math"
	"slices"
	"sync"

	"github.com/solarlune/resolv"

	"pinwheel/internal/game/tiled"
	"pinwheel/internal/geom"
)

// A Filter says who a collider is and what it meets.
type Filter struct {
	Owner        int64 // 0 for tiles
	Layers, Mask uint32
}

// Meets reports whether two colliders of different owners see each other.
func (f Filter) Meets(o Filter) bool {
	return f.Owner != o.Owner && f.Mask&o.Layers != 0 && o.Mask&f.Layers != 0
}

// A Solid stops bodies.
type Solid struct {
	Shape
	Filter
	Moved  geom.Vec2 // in this frame
	OneWay bool
}

// A PlacedMap is a tile map in the world.
type PlacedMap struct {
	*tiled.Map
	Origin, Moved geom.Vec2
}

// Solids indexes everything that stops bodies, with resolv's Space as the broad
// phase. Queries are safe on several goroutines.
type Solids struct {
	Maps []PlacedMap

	solids  []Solid
	proxies []*resolv.Circle // each covers the solid of the same index
	space   *resolv.Space
	area    geom.Rect // what the space covers; all beyond counts as its edge
	cell    float64
	fitted  int     // how many solids there were when the space was made
	fastest float64 // the farthest that any has moved
}

// The space's own units to a cell, since resolv's sizes are integers.
const unitsPerCell = 16

// resolvCounter guards the package-level counter from which resolv numbers new
// shapes, so that several worlds can step at once. The numbers are never read.
var resolvCounter sync.Mutex

// newProxy makes a circle outside the space, where it is in no cell.
func newProxy() *resolv.Circle {
	resolvCounter.Lock()
	defer resolvCounter.Unlock()
	return resolv.NewCircle(-unitsPerCell, -unitsPerCell, 0)
}

// Begin starts listing the solids anew.
func (s *Solids) Begin() { s.solids, s.Maps, s.fastest = s.solids[:0], s.Maps[:0], 0 }

// Add lists a solid, and gives its index.
func (s *Solids) Add(solid Solid) int {
	s.solids = append(s.solids, solid)
	return len(s.solids) - 1
}

// End brings the broad phase up to date with the list.
func (s *Solids) End() {
	if n := len(s.solids); n > 2*s.fitted || n > 0 && !s.area.Overlaps(s.solids[n/2].Bounds()) && !s.area.Overlaps(s.solids[0].Bounds()) {
		s.fit()
	}
	for len(s.proxies) < len(s.solids) {
		proxy := newProxy()
		proxy.SetData(len(s.proxies))
		s.space.Add(proxy)
		s.proxies = append(s.proxies, proxy)
	}
	for i, proxy := range s.proxies {
		if i < len(s.solids) {
			s.Move(i, geom.Vec2{})
		} else if proxy.Radius() > 0 {
			proxy.SetRadius(0) // outside the space, a shape is in no cell
			proxy.SetPosition(-unitsPerCell, -unitsPerCell)
		}
	}
	for _, m := range s.Maps {
		s.fastest = max(s.fastest, math.Abs(m.Moved.X), math.Abs(m.Moved.Y))
	}
}

func (s *Solids) fit() {
	area := geom.Around(s.solids[0].Center, geom.V(1024, 1024))
	for _, solid := range s.solids {
		area = area.Union(geom.Around(solid.Center, geom.V(256, 256)))
	}
	area = area.Intersect(geom.Around(s.solids[0].Center, geom.V(1e12, 1e12)))
	s.area, s.fitted, s.proxies = area, len(s.solids), s.proxies[:0]
	cells := float64(4*len(s.solids) + 64)
	s.cell = max(32, math.Sqrt(area.W()*area.H()/cells), area.W()/cells, area.H()/cells)
	size := s.toSpace(area.Max)
	s.space = resolv.NewSpace(int(size.X)+1, int(size.Y)+1, unitsPerCell, unitsPerCell)
}

func (s *Solids) toSpace(p geom.Vec2) geom.Vec2 {
	return s.area.Clamp(p).Sub(s.area.Min).Scale(unitsPerCell / s.cell)
}

// Move shifts a listed solid.
func (s *Solids) Move(i int, d geom.Vec2) {
	solid, proxy := &s.solids[i], s.proxies[i]
	solid.Center, solid.Moved = solid.Center.Add(d), solid.Moved.Add(d)
	s.fastest = max(s.fastest, math.Abs(solid.Moved.X), math.Abs(solid.Moved.Y))
	bounds := solid.Bounds()
	covered := geom.Rect{Min: s.toSpace(bounds.Min), Max: s.toSpace(bounds.Max)}
	center, radius := covered.Center(), math.Ceil(max(covered.W(), covered.H())/2)+1
	if proxy.Radius() != radius {
		proxy.SetRadius(radius)
	}
	if at := proxy.Position(); at.X != center.X || at.Y != center.Y {
		proxy.SetPosition(center.X, center.Y)
	}
}

// Near appends the solids that overlap an area and that a filter meets, in an
// order that depends only on what they are. Tiles is scratch space.
func (s *Solids) Near(area geom.Rect, who Filter, into []Solid, tiles *[]tiled.Solid) []Solid {
	first := len(into)
	if len(s.solids) > 0 {
		from, to := s.toSpace(area.Min).Scale(1.0/unitsPerCell), s.toSpace(area.Max).Scale(1.0/unitsPerCell)
		for y := int(from.Y); y <= int(to.Y); y++ {
			for x := int(from.X); x <= int(to.X); x++ {
				for _, proxy := range s.space.Cell(x, y).Shapes {
					if solid := &s.solids[proxy.Data().(int)]; who.Meets(solid.Filter) && solid.Bounds().Overlaps(area) {
						into = append(into, *solid)
					}
				}
			}
		}
		slices.SortFunc(into[first:], func(a, b Solid) int { return int(max(-1, min(1, a.Owner-b.Owner))) })
		into = into[:first+len(slices.Compact(into[first:]))]
	}
	ground := Filter{Layers: 1, Mask: ^uint32(0)}
	for i := 0; i < len(s.Maps) && who.Meets(ground); i++ {
		m := &s.Maps[i]
		*tiles = m.Solids(area.Move(m.Origin.Scale(-1)), (*tiles)[:0])
		for _, tile := range *tiles {
			into = append(into, Solid{Shape: Box(tile.Box.Move(m.Origin)), Filter: ground, Moved: m.Moved, OneWay: tile.OneWay})
		}
	}
	return into
}
