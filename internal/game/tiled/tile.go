package tiled

import (
	"image"
	"math"
	"sort"

	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A tile is a picture with its properties, collision shapes and animation.
type tile struct {
	picture    Tile
	gid        uint32 // only in Map.tiles
	set        *tileset
	class      string
	properties []source.Field
	solidity   solidity
	shapes     []shape
	frames     []frame
}

// A frame is one picture of an animation.
type frame struct {
	picture Tile
	end     int64 // in milliseconds from the start of the animation
}

func (t *tile) size() geom.Vec2 { return vec(t.picture.Source.Size()) }

func (t *tile) pictureAt(millis int) *Tile {
	if len(t.frames) == 0 {
		return &t.picture
	}
	length := max(t.frames[len(t.frames)-1].end, 1)
	now := (int64(millis)%length + length) % length
	i := sort.Search(len(t.frames), func(i int) bool { return t.frames[i].end > now })
	return &t.frames[i%len(t.frames)].picture
}

// A placement is where a tile's picture lies, and how it is flipped there.
type placement struct {
	box   geom.Rect
	flips uint32
}

// inCell places t relative to the top left corner of a cell.
func (t *tile) inCell(cell geom.Vec2, flips uint32) placement {
	size := t.size()
	if t.set.fitsGrid {
		size = cell
	}
	return t.place(geom.V(0, cell.Y), size, flips)
}

// place puts t with its bottom left corner at a point, stretched to size.
func (t *tile) place(bottomLeft, size geom.Vec2, flips uint32) placement {
	natural, drawn := t.size(), size
	if t.set.keepsAspect {
		drawn = natural.Scale(min(size.X/natural.X, size.Y/natural.Y))
	}
	offset := t.set.offset.Mul(geom.V(drawn.X/natural.X, drawn.Y/natural.Y))
	if flips&FlipDiagonal != 0 {
		size, drawn = geom.V(size.Y, size.X), geom.V(drawn.Y, drawn.X)
	}
	center := bottomLeft.Add(offset).Add(geom.V(size.X, -size.Y).Scale(0.5))
	return placement{geom.Around(center, drawn.Scale(0.5)), flips}
}

// mapPoint converts a point from fractions of the picture to pixels.
func (p placement) mapPoint(point geom.Vec2) geom.Vec2 {
	if p.flips&FlipDiagonal != 0 {
		point.X, point.Y = point.Y, point.X
	}
	if p.flips&FlipX != 0 {
		point.X = 1 - point.X
	}
	if p.flips&FlipY != 0 {
		point.Y = 1 - point.Y
	}
	return p.box.Min.Add(point.Mul(p.box.Size()))
}

func (p placement) corners() [4]geom.Vec2 {
	return [4]geom.Vec2{p.mapPoint(geom.V(0, 0)), p.mapPoint(geom.V(1, 0)), p.mapPoint(geom.V(0, 1)), p.mapPoint(geom.V(1, 1))}
}

func cornersOf(r geom.Rect) [4]geom.Vec2 {
	return [4]geom.Vec2{r.Min, {X: r.Max.X, Y: r.Min.Y}, {X: r.Min.X, Y: r.Max.Y}, r.Max}
}

func vec(p image.Point) geom.Vec2 { return geom.V(float64(p.X), float64(p.Y)) }

// integersBetween returns the half-open range of integers strictly between low and
// high, kept within from and to. It clamps before converting, so any float is safe.
func integersBetween(low, high float64, from, to int) (int, int) {
	first, end := max(math.Floor(low)+1, float64(from)), min(math.Ceil(high), float64(to))
	if first < end {
		return int(first), int(end)
	}
	return 0, 0
}
