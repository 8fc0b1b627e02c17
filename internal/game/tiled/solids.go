package tiled

import (
	"cmp"
	"image"
	"math"
	"slices"

	"pinwheel/internal/game/polygon"
	"pinwheel/internal/geom"
)

// A Solid stops bodies. One that is OneWay only stops those that land on it.
type Solid struct {
	Box     geom.Rect
	OneWay  bool
	Polygon *polygon.Convex // its shape inside Box, or nil if it fills Box
}

// A Search collects solids for as long as its allowance of work lasts.
type Search struct {
	Found     []Solid
	Allowance int // it is negative once it has run out, and Found is then incomplete
}

// What a search costs, in units of a few nanoseconds.
const (
	cellsPerUnit = 4
	solidWork    = 8
)

func (s *Search) consider(solid Solid, area geom.Rect) {
	s.Allowance--
	if solid.Box.Overlaps(area) {
		s.Allowance -= solidWork
		s.Found = append(s.Found, solid)
	}
}

// Search appends the solids whose boxes overlap an area, always in the same
// order. It allocates only if s.Found is full.
func (m *Map) Search(area geom.Rect, s *Search) {
	for _, i := range m.solidLayers {
		m.searchLayer(&m.Layers[i], area, s)
	}
	m.objectSolids.search(area, s)
}

func (m *Map) searchLayer(l *Layer, area geom.Rect, s *Search) {
	near := l.cellsNear(area.Move(l.Offset.Scale(-1)), l.solidBounds, m.TileSize)
	s.Allowance--
	if (near.Dx()+1)*near.Dy()/cellsPerUnit > s.Allowance {
		s.Allowance = -1
		return
	}
	s.Allowance -= (near.Dx() + 1) * near.Dy() / cellsPerUnit
	for y := near.Min.Y; y < near.Max.Y; y++ {
		for x, cell := range l.row(y)[near.Min.X-l.extent.Min.X:][:near.Dx()] {
			if cell == 0 {
				continue
			}
			t, corner := m.tiles[cell&idBits], vec(image.Pt(near.Min.X+x, y)).Mul(m.TileSize).Add(l.Offset)
			s.Allowance--
			t.eachSolid(t.inCell(m.TileSize, cell), l.solidity, t.solidity, func(solid Solid) {
				solid.Box = solid.Box.Move(corner)
				s.consider(solid, area)
			})
			if s.Allowance < 0 {
				return
			}
		}
	}
}

// Solids is Search with no limit on its work.
func (m *Map) Solids(area geom.Rect, into []Solid) []Solid {
	s := Search{Found: into, Allowance: math.MaxInt}
	m.Search(area, &s)
	return s.Found
}

// Blocked reports whether the box of a solid that is not one-way overlaps a cell.
func (m *Map) Blocked(x, y int) bool {
	corner := vec(image.Pt(x, y)).Mul(m.TileSize)
	return slices.ContainsFunc(m.Solids(geom.Rect{Min: corner, Max: corner.Add(m.TileSize)}, nil), func(s Solid) bool { return !s.OneWay })
}

// eachSolid visits the solids of t in a cell, given the solidity of its layer and its own.
func (t *tile) eachSolid(p placement, layer, own solidity, visit func(Solid)) {
	all := own.inside(layer)
	switch {
	case all.solid == no:
	case len(t.shapes) > 0:
		for i := range t.shapes {
			s := &t.shapes[i]
			for _, solid := range s.inCell[p.flips/FlipDiagonal] {
				solid.OneWay = cmp.Or(s.oneWay, all.oneWay) == yes
				visit(solid)
			}
		}
	case all.isSolid():
		visit(Solid{Box: p.box, OneWay: all.oneWay == yes})
	}
}

// A tristate is a bool property that may be unset.
type tristate uint8

const (
	unset tristate = iota
	no
	yes
)

// A solidity is the properties "solid" and "one_way".
type solidity struct{ solid, oneWay tristate }

// inside is withDefaults, except that nothing inside a layer marked not solid is solid.
func (s solidity) inside(outer solidity) solidity {
	if outer.solid == no {
		return outer
	}
	return s.withDefaults(outer)
}

func (s solidity) withDefaults(defaults solidity) solidity {
	return solidity{cmp.Or(s.solid, defaults.solid), cmp.Or(s.oneWay, defaults.oneWay)}
}

func (s solidity) isSolid() bool { return s.solid == yes || s.solid == unset && s.oneWay == yes }

// A solidTree is a bounding volume tree laid out in a slice: the middle node is
// the root, and the halves on either side of it are its subtrees.
type solidTree []solidNode

type solidNode struct {
	Solid
	object  int
	subtree geom.Rect
}

// newSolidTree rearranges nodes in place.
func newSolidTree(nodes []solidNode) solidTree {
	if len(nodes) == 0 {
		return nil
	}
	bounds := nodes[0].Box
	for _, n := range nodes {
		bounds = bounds.Union(n.Box)
	}
	axis := geom.V(1, 0)
	if bounds.H() > bounds.W() {
		axis = geom.V(0, 1)
	}
	slices.SortFunc(nodes, func(a, b solidNode) int { return cmp.Compare(a.Box.Min.Dot(axis), b.Box.Min.Dot(axis)) })
	middle := len(nodes) / 2
	nodes[middle].subtree = bounds
	newSolidTree(nodes[:middle])
	newSolidTree(nodes[middle+1:])
	return nodes
}

func (t solidTree) search(area geom.Rect, s *Search) {
	middle := len(t) / 2
	if len(t) == 0 || s.Allowance < 0 || !t[middle].subtree.Overlaps(area) {
		return
	}
	t[:middle].search(area, s)
	s.consider(t[middle].Solid, area)
	t[middle+1:].search(area, s)
}
