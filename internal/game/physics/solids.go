package physics

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/solarlune/resolv"

	"pinwheel/internal/game/tiled"
	"pinwheel/internal/geom"
)

// A Filter is a collider's owner, the layers that it is on, and the layers that it collides with.
type Filter struct {
	Owner        int64 // 0 for tiles
	Layers, Mask uint32
}

// Meets reports whether two colliders can collide: their owners differ, and each
// is on a layer in the other's mask.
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

// stops reports whether the solid stops a body that moves toward a side.
func (s *Solid) stops(toward Side) bool { return !s.OneWay || toward == Below }

func (s *Solid) beforeMoving() Shape { return s.moved(s.Moved.Scale(-1)) }

// TouchingSide returns the side of a body that the solid touches and blocks, or 0.
func (s *Solid) TouchingSide(body Shape) Side {
	for _, side := range Sides() {
		if s.stops(side) && body.Touches(s.Shape, side) {
			return side
		}
	}
	return 0
}

// A PlacedMap is a tile map at a position in the world.
type PlacedMap struct {
	*tiled.Map
	Origin, Moved geom.Vec2
}

// Solids indexes everything that stops bodies, with resolv's Space as the broad
// phase. Queries are safe on several goroutines.
type Solids struct {
	Maps []PlacedMap

	solids   []Solid
	proxies  []*resolv.Circle // in the space; each encloses the solid of the same index
	space    *resolv.Space
	area     geom.Rect // of the world that the space covers; what is outside goes in the edge cells
	cellSize float64   // in pixels
	sizedFor int       // how many solids there were when the space was made
	maxMoved float64   // the farthest that a solid or a map moved in this frame
}

// unitsPerCell is a cell's size in the space's coordinates, since resolv's sizes are integers.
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

// Begin empties the list of solids. Calls to Add follow, and then End.
func (s *Solids) Begin() { s.solids, s.Maps, s.maxMoved = s.solids[:0], s.Maps[:0], 0 }

// Add appends a solid and returns its index.
func (s *Solids) Add(solid Solid) int {
	s.solids = append(s.solids, solid)
	return len(s.solids) - 1
}

// End brings the broad phase up to date with the list.
func (s *Solids) End() {
	if s.outgrown() {
		s.resize()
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
		s.maxMoved = max(s.maxMoved, math.Abs(m.Moved.X), math.Abs(m.Moved.Y))
	}
}

// outgrown reports whether the solids have doubled in number since the space
// was made, or a sample of two has left it.
func (s *Solids) outgrown() bool {
	n := len(s.solids)
	return n > 2*s.sizedFor || n > 0 && !s.area.Overlaps(s.solids[n/2].Bounds()) && !s.area.Overlaps(s.solids[0].Bounds())
}

// resize makes an empty space around the solids, with a few cells for each.
func (s *Solids) resize() {
	area := geom.Around(s.solids[0].Center, geom.V(1024, 1024))
	for _, solid := range s.solids {
		area = area.Union(geom.Around(solid.Center, geom.V(256, 256)))
	}
	area = area.Intersect(geom.Around(s.solids[0].Center, geom.V(1e12, 1e12)))
	s.area, s.sizedFor, s.proxies = area, len(s.solids), s.proxies[:0]
	cells := float64(4*len(s.solids) + 64)
	s.cellSize = max(32, math.Sqrt(area.W()*area.H()/cells), area.W()/cells, area.H()/cells)
	size := s.toSpace(area.Max)
	s.space = resolv.NewSpace(int(size.X)+1, int(size.Y)+1, unitsPerCell, unitsPerCell)
}

func (s *Solids) toSpace(p geom.Vec2) geom.Vec2 {
	return s.area.Clamp(p).Sub(s.area.Min).Scale(unitsPerCell / s.cellSize)
}

// Move moves the solid at an index by d.
func (s *Solids) Move(i int, d geom.Vec2) {
	solid, proxy := &s.solids[i], s.proxies[i]
	solid.Center, solid.Moved = solid.Center.Add(d), solid.Moved.Add(d)
	s.maxMoved = max(s.maxMoved, math.Abs(solid.Moved.X), math.Abs(solid.Moved.Y))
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

// Near appends the solids that overlap an area and can collide with filter:
// those of entities in order of owner, and then tiles. tiles is scratch space.
func (s *Solids) Near(area geom.Rect, filter Filter, into []Solid, tiles *[]tiled.Solid) []Solid {
	first := len(into)
	if len(s.solids) > 0 {
		from, to := s.toSpace(area.Min).Scale(1.0/unitsPerCell), s.toSpace(area.Max).Scale(1.0/unitsPerCell)
		for y := int(from.Y); y <= int(to.Y); y++ {
			for x := int(from.X); x <= int(to.X); x++ {
				for _, proxy := range s.space.Cell(x, y).Shapes {
					if solid := &s.solids[proxy.Data().(int)]; filter.Meets(solid.Filter) && solid.Bounds().Overlaps(area) {
						into = append(into, *solid)
					}
				}
			}
		}
		slices.SortFunc(into[first:], func(a, b Solid) int { return cmp.Compare(a.Owner, b.Owner) })
		into = into[:first+len(slices.Compact(into[first:]))]
	}
	tileFilter := Filter{Layers: 1, Mask: ^uint32(0)}
	if !filter.Meets(tileFilter) {
		return into
	}
	for i := range s.Maps {
		m := &s.Maps[i]
		*tiles = m.Solids(area.Move(m.Origin.Scale(-1)), (*tiles)[:0])
		for _, tile := range *tiles {
			into = append(into, Solid{Shape: Box(tile.Box.Move(m.Origin)), Filter: tileFilter, Moved: m.Moved, OneWay: tile.OneWay})
		}
	}
	return into
}
