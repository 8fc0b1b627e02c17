package physics

import (
	"cmp"
	"math"
	"slices"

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
	Movement geom.Vec2 // in this frame
	Carrier  int64     // an owner that it does not stop, since that carries it; or 0
	OneWay   bool

	body int32 // if it is a body that a Mover is moving: its index there, plus one
}

func (s *Solid) beforeMoving() Shape { return s.Moved(s.Movement.Scale(-1)) }

// path encloses the solid throughout its movement. It is finite, whatever the solid is.
func (s *Solid) path() geom.Rect {
	bounds := s.Bounds()
	if s.Movement != (geom.Vec2{}) {
		bounds = bounds.Union(bounds.Move(s.Movement.Scale(-1)))
	}
	if bounds.Min.Finite() && bounds.Max.Finite() {
		return bounds
	}
	if !bounds.Overlaps(everywhere()) {
		return geom.Rect{}
	}
	return bounds.Intersect(everywhere())
}

func everywhere() geom.Rect { return geom.Rect{}.Grow(math.MaxFloat64) }

// compareSolids orders solids by their geometry, so that no result depends on the order of entities.
func compareSolids(a, b Solid) int {
	if a.Center != b.Center {
		return compareVectors(a.Center, b.Center)
	}
	return cmp.Or(compareVectors(a.Half, b.Half), cmp.Compare(a.Radius, b.Radius), compareVectors(a.Movement, b.Movement))
}

func compareVectors(a, b geom.Vec2) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) }

// A PlacedMap is a tile map at a position in the world.
type PlacedMap struct {
	*tiled.Map
	Origin, Movement geom.Vec2
}

// Solids indexes everything that stops bodies. Queries are safe on several goroutines.
type Solids struct {
	Maps []PlacedMap

	solids []Solid
	broad  broadPhase
}

// Begin empties the list of solids. Calls to Add follow, and then End.
func (s *Solids) Begin() {
	s.solids, s.Maps, s.broad.boxes = s.solids[:0], s.Maps[:0], s.broad.boxes[:0]
}

// Add appends a solid and returns its index.
func (s *Solids) Add(solid Solid) int {
	s.solids = append(s.solids, solid)
	s.broad.boxes = append(s.broad.boxes, solid.path())
	return len(s.solids) - 1
}

// End brings the broad phase up to date with the list.
func (s *Solids) End() { s.broad.update() }

// place moves the solid at an index.
func (s *Solids) place(i int, center, movement geom.Vec2) {
	solid := &s.solids[i]
	solid.Center, solid.Movement = center, movement
	s.broad.move(i, solid.path())
}

// What a query costs, in units of a few nanoseconds. Work is counted by what a
// query finds, never by how it found it, since the broad phase has a history.
const (
	queryWork       = 4
	entitySolidWork = 16
)

// A query collects solids for as long as its allowance of work lasts.
type query struct {
	found     []Solid
	allowance int // it is negative once it has run out, and found is then incomplete

	indexes []int32 // scratch space
	tiles   []tiled.Solid
}

// search appends the solids that can collide with a filter and whose paths
// overlap an area: those of entities, and then tiles.
func (s *Solids) search(area geom.Rect, filter Filter, q *query) {
	q.allowance -= queryWork
	if len(s.solids) > 0 {
		s.searchEntities(area, filter, q)
	}
	if filter.Meets(tileFilter()) {
		for i := range s.Maps {
			s.Maps[i].search(area, q)
		}
	}
}

func (s *Solids) searchEntities(area geom.Rect, filter Filter, q *query) {
	q.indexes = s.broad.search(area, q.allowance/entitySolidWork, q.indexes[:0])
	q.allowance = max(-1, q.allowance-len(q.indexes)*entitySolidWork)
	if q.allowance < 0 {
		return
	}
	first := len(q.found)
	for _, i := range q.indexes {
		if solid := &s.solids[i]; filter.Meets(solid.Filter) && solid.Carrier != filter.Owner {
			q.found = append(q.found, *solid)
		}
	}
	if len(q.found) > first+1 {
		slices.SortFunc(q.found[first:], compareSolids)
	}
}

// MeetsTiles reports whether a collider can collide with a map.
func (f Filter) MeetsTiles() bool { return f.Meets(tileFilter()) }

func tileFilter() Filter { return Filter{Layers: 1, Mask: ^uint32(0)} }

func (m *PlacedMap) search(area geom.Rect, q *query) {
	if m.Movement != (geom.Vec2{}) {
		area = area.Union(area.Move(m.Movement))
	}
	search := tiled.Search{Found: q.tiles[:0], Allowance: q.allowance - 1}
	m.Search(area.Move(m.Origin.Scale(-1)), &search)
	q.tiles, q.allowance = search.Found, search.Allowance
	for i := range q.tiles {
		tile := &q.tiles[i]
		box := tile.Box.Move(m.Origin)
		q.found = append(q.found, Solid{
			Shape:  Shape{Center: box.Center(), Half: box.Size().Scale(0.5), Polygon: tile.Polygon},
			Filter: tileFilter(), Movement: m.Movement, OneWay: tile.OneWay,
		})
	}
}
