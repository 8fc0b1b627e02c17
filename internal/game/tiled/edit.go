package tiled

import (
	"image"
	"maps"
	"math"
	"slices"

	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// TileInfo is what a game can ask about the tile in a cell.
type TileInfo struct {
	ID         uint32 // its gid without flip bits, or 0 for an empty cell
	Class      string
	Solid      bool // whether any of it stops bodies from every side
	Properties []source.Field
}

// TileLayer returns the index of the topmost tile layer with a name, or -1.
func (m *Map) TileLayer(name string) int {
	for i := range slices.Backward(m.Layers) {
		if m.Layers[i].Kind == TileLayer && m.Layers[i].Name == name {
			return i
		}
	}
	return -1
}

// CellAt returns the cell of a layer that holds a point, and whether it is within the map's bounds.
func (m *Map) CellAt(layer int, point geom.Vec2) (image.Point, bool) {
	point = point.Sub(m.Layers[layer].Offset)
	if !m.Bounds.Contains(point) {
		return image.Point{}, false
	}
	return m.cellOf(point), true
}

func (m *Map) cellOf(point geom.Vec2) image.Point {
	return image.Pt(int(math.Floor(point.X/m.TileSize.X)), int(math.Floor(point.Y/m.TileSize.Y)))
}

// TileAt describes the tile of a layer whose cell holds a point.
func (m *Map) TileAt(layer int, point geom.Vec2) TileInfo {
	l := &m.Layers[layer]
	at, inside := m.CellAt(layer, point)
	if !inside || !at.In(l.extent) {
		return TileInfo{}
	}
	cell := l.row(at.Y)[at.X-l.extent.Min.X]
	if cell == 0 {
		return TileInfo{}
	}
	t := m.tiles[cell&idBits]
	info := TileInfo{ID: t.gid, Class: t.class, Properties: t.properties}
	t.eachSolid(t.inCell(m.TileSize, cell), l.solidity, t.solidity, func(s Solid) { info.Solid = info.Solid || !s.OneWay })
	return info
}

// HasTile reports whether a cell can hold a gid: it is 0, or one of the map's tilesets has it.
func (m *Map) HasTile(gid uint32) bool {
	t, _ := m.sets.find(gid)
	return gid == 0 || t != nil
}

// An Edit puts a tile in a cell of a layer.
type Edit struct {
	Layer int
	At    image.Point
	GID   uint32
}

// WithEdits returns a map with some cells changed, which shares the other rows with m. It passes
// over an edit whose layer, cell or tile the map does not have.
func (m *Map) WithEdits(edits []Edit) *Map {
	next := *m
	next.Layers = slices.Clone(m.Layers)
	next.tiles = slices.Clip(m.tiles)
	next.indexOfTile = maps.Clone(m.indexOfTile)
	grid := image.Rectangle{m.cellOf(m.Bounds.Min), m.cellOf(m.Bounds.Max)}
	copiedLayers, copiedRows := map[int]bool{}, map[[2]int]bool{}
	for _, e := range edits {
		if e.Layer < 0 || m.Layers[e.Layer].Kind != TileLayer || !e.At.In(grid) || !m.HasTile(e.GID) {
			continue
		}
		l := &next.Layers[e.Layer]
		if !copiedLayers[e.Layer] {
			copiedLayers[e.Layer] = true
			l.prepareForEdits(grid)
		}
		if row := [2]int{e.Layer, e.At.Y}; !copiedRows[row] {
			copiedRows[row] = true
			l.editedRows[e.At.Y] = slices.Clone(l.row(e.At.Y))
		}
		var cell uint32
		if t, _ := m.sets.find(e.GID); t != nil {
			cell = next.cell(l, e.GID, t)
		}
		l.editedRows[e.At.Y][e.At.X-l.extent.Min.X] = cell
	}
	next.solidLayers = nil
	for i := range next.Layers {
		if !next.Layers[i].solidBounds.Empty() {
			next.solidLayers = append(next.solidLayers, i)
		}
	}
	return &next
}

// prepareForEdits gives a copied layer its own editedRows. A layer of an infinite map may be smaller than the grid, and is widened to it.
func (l *Layer) prepareForEdits(grid image.Rectangle) {
	old := *l
	l.editedRows = map[int][]uint32{}
	if grid.In(l.extent) {
		maps.Copy(l.editedRows, old.editedRows)
		return
	}
	l.extent = grid.Union(old.extent)
	l.cells = make([]uint32, l.extent.Dx()*l.extent.Dy())
	for y := old.extent.Min.Y; y < old.extent.Max.Y && !old.extent.Empty(); y++ {
		copy(l.row(y)[old.extent.Min.X-l.extent.Min.X:], old.row(y))
	}
}
