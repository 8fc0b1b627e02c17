package tiled

import (
	"cmp"
	"image"
	"slices"

	"pinwheel/internal/geom"
)

// A Solid stops bodies. One that is OneWay only stops those that land on it.
type Solid struct {
	Box    geom.Rect
	OneWay bool
}

// Solids appends the solids that overlap area, always in the same order. It
// allocates only if into is full.
func (m *Map) Solids(area geom.Rect, into []Solid) []Solid {
	m.eachSolid(area, func(s Solid) { into = append(into, s) })
	return into
}

// Blocked reports whether a solid that is not one-way overlaps a cell.
func (m *Map) Blocked(x, y int) bool {
	corner := vec(image.Pt(x, y)).Mul(m.TileSize)
	blocked := false
	m.eachSolid(geom.Rect{Min: corner, Max: corner.Add(m.TileSize)}, func(s Solid) { blocked = blocked || !s.OneWay })
	return blocked
}

func (m *Map) eachSolid(area geom.Rect, visit func(Solid)) {
	for _, i := range m.solidLayers {
		l := &m.Layers[i]
		near := l.cellsNear(area.Move(l.Offset.Scale(-1)), l.solidBounds, m.TileSize)
		for y := near.Min.Y; y < near.Max.Y; y++ {
			for x, cell := range l.row(y)[near.Min.X-l.extent.Min.X:][:near.Dx()] {
				if cell == 0 {
					continue
				}
				t, corner := m.tiles[cell&idBits], vec(image.Pt(near.Min.X+x, y)).Mul(m.TileSize).Add(l.Offset)
				t.eachSolid(t.inCell(m.TileSize, cell), l.solidity, t.solidity, func(s Solid) {
					s.Box = s.Box.Move(corner)
					if s.Box.Overlaps(area) {
						visit(s)
					}
				})
			}
		}
	}
	m.objectSolids.each(area, visit)
}

// eachSolid visits the solids of t, given the solidity of its layer and of the tile or its object.
func (t *tile) eachSolid(p placement, layer, own solidity, visit func(Solid)) {
	all := own.inside(layer)
	switch {
	case all.solid == no:
	case len(t.shapes) > 0:
		for _, s := range t.shapes {
			visit(Solid{p.mapRect(s.box), cmp.Or(s.oneWay, all.oneWay) == yes})
		}
	case all.isSolid():
		visit(Solid{p.box, all.oneWay == yes})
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

func (t solidTree) each(area geom.Rect, visit func(Solid)) {
	middle := len(t) / 2
	if len(t) == 0 || !t[middle].subtree.Overlaps(area) {
		return
	}
	t[:middle].each(area, visit)
	if t[middle].Box.Overlaps(area) {
		visit(t[middle].Solid)
	}
	t[middle+1:].each(area, visit)
}
