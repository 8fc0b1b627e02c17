// Package tiled reads the orthogonal maps that the Tiled editor saves, answers
// what is solid and what to draw, and paints cells into JSON maps.
//
// Coordinates are pixels from the top left corner of cell (0, 0). An infinite
// map may reach left of and above that.
package tiled

import (
	"image"
	"image/color"
	"slices"

	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// The high bits of a gid flip its tile. The diagonal flip comes first.
const (
	FlipX        uint32 = 1 << 31
	FlipY        uint32 = 1 << 30
	FlipDiagonal uint32 = 1 << 29

	idBits uint32 = 1<<28 - 1 // the fourth high bit means nothing on a square grid
)

// A Map never changes once loaded, so goroutines may share it. WithEdits makes another.
type Map struct {
	TileSize   geom.Vec2
	Bounds     geom.Rect   // the grid; of an infinite map, the cells that hold a tile
	Background color.NRGBA // A is 0 if there is none
	Infinite   bool
	Paintable  bool    // the file is JSON, so Paint can edit it
	Layers     []Layer // in drawing order, with groups flattened
	Objects    []Object
	Tilesets   []Tileset
	Images     []string // the project path of every image, sorted

	parallaxOrigin   geom.Vec2
	leftward, upward bool              // the render order
	tiles            []*tile           // those that cells use; tiles[0] stands for an empty cell
	indexOfTile      map[uint32]uint32 // from gid to index in tiles
	sets             tileRanges
	solidLayers      []int
	objectSolids     solidTree
}

// LayerKind tells what a layer holds.
type LayerKind uint8

const (
	TileLayer LayerKind = iota
	ObjectLayer
	ImageLayer
)

// A Layer is one layer, with the settings that it inherits from its groups applied.
type Layer struct {
	Name     string
	Kind     LayerKind
	Visible  bool
	Parallax geom.Vec2
	Offset   geom.Vec2

	tint     color.NRGBA // opacity included
	solidity solidity

	extent      image.Rectangle  // of cells
	cells       []uint32         // flip bits, and an index in Map.tiles
	editedRows  map[int][]uint32 // by y: the rows that WithEdits has replaced
	drawBounds  geom.Rect        // of every tile's picture, relative to its cell's top left corner
	solidBounds geom.Rect        // the same, of every tile's solids

	sprites   []sprite
	runBounds []geom.Rect // of each run of spritesInRun sprites

	picture          Tile
	repeatX, repeatY bool
}

// A Tileset is one page of a tile palette.
type Tileset struct {
	Name    string
	Columns int // 0 for a collection of images
	Tiles   []Tile
}

// A Tile is a part of an image, and the number by which cells refer to it.
type Tile struct {
	GID         uint32
	Image       string      // a project path
	Transparent color.NRGBA // the color to leave out; A is 0 if there is none
	Source      image.Rectangle
}

// An Object is an object of an object layer, with what it inherits from its template and its tile.
type Object struct {
	ID           int
	Name, Class  string
	Center, Size geom.Vec2
	Rotation     float64 // radians, clockwise about Center
	FlipX, FlipY bool
	Layer        int            // index in Map.Layers
	Properties   []source.Field // a reference to an object is its EntityName
	Pos          source.Pos

	entityName string
	references []int // indexes in Properties, ascending
}

// Refers reports whether the ith property is a reference to an object.
func (o Object) Refers(i int) bool {
	_, found := slices.BinarySearch(o.references, i)
	return found
}

// EntityName is unique within the map: the object's name if no other has it,
// or else its name or class and its id, as in "coin 12".
func (o Object) EntityName() string { return o.entityName }

// GID is the tile in a cell of a layer, with its flip bits, or 0 for none.
func (m *Map) GID(layer, x, y int) uint32 {
	if layer < 0 || layer >= len(m.Layers) || !image.Pt(x, y).In(m.Layers[layer].extent) {
		return 0
	}
	l := &m.Layers[layer]
	cell := l.row(y)[x-l.extent.Min.X]
	if cell == 0 {
		return 0
	}
	return cell&^idBits | m.tiles[cell&idBits].gid
}

// Bytes estimates the memory that the map's cells take, which a compressed file does not show.
func (m *Map) Bytes() (bytes int) {
	for i := range m.Layers {
		bytes += 4 * m.Layers[i].extent.Dx() * m.Layers[i].extent.Dy()
	}
	return bytes
}

// WithoutEntities is m without the solids of the objects whose class names a
// prefab, which would otherwise stay behind when the entity moves.
func (m *Map) WithoutEntities(isPrefab func(class string) bool) *Map {
	rest := *m
	rest.objectSolids = newSolidTree(slices.DeleteFunc(slices.Clone(m.objectSolids), func(n solidNode) bool {
		return isPrefab(m.Objects[n.object].Class)
	}))
	return &rest
}

func (l *Layer) row(y int) []uint32 {
	if edited := l.editedRows[y]; edited != nil {
		return edited
	}
	width := l.extent.Dx()
	return l.cells[(y-l.extent.Min.Y)*width:][:width]
}

// cellsNear returns the cells whose content can overlap area. bounds encloses
// any cell's content, relative to the cell's top left corner.
func (l *Layer) cellsNear(area, bounds geom.Rect, size geom.Vec2) image.Rectangle {
	var near image.Rectangle
	near.Min.X, near.Max.X = integersBetween((area.Min.X-bounds.Max.X)/size.X, (area.Max.X-bounds.Min.X)/size.X, l.extent.Min.X, l.extent.Max.X)
	near.Min.Y, near.Max.Y = integersBetween((area.Min.Y-bounds.Max.Y)/size.Y, (area.Max.Y-bounds.Min.Y)/size.Y, l.extent.Min.Y, l.extent.Max.Y)
	if near.Empty() {
		return image.Rectangle{}
	}
	return near
}
