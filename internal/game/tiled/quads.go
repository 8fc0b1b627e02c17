package tiled

import (
	"image"
	"image/color"
	"math"
	"slices"

	"pinwheel/internal/fmath"
	"pinwheel/internal/geom"
)

// A Quad is one piece of an image to draw.
type Quad struct {
	Image       string      // a project path
	Transparent color.NRGBA // the color to leave out; A is 0 if there is none
	Source      image.Rectangle
	Corners     [4]geom.Vec2 // where the source's top left, top right, bottom left and bottom right land
	Tint        color.NRGBA  // to multiply by; opacity included
	Object      int          // index in Map.Objects, or -1
}

// A sprite is a visible tile object.
type sprite struct {
	tile    *tile
	corners [4]geom.Vec2
	bounds  geom.Rect
	y       float64 // what "top down" sorts by
	alpha   uint8
	object  int
}

// Quads appends what a layer shows in view, in drawing order, millis into the
// tiles' animations. Parallax follows the center of view. It allocates only if into is full.
func (m *Map) Quads(layer int, view geom.Rect, millis int, into []Quad) []Quad {
	l := &m.Layers[layer]
	if !l.Visible || l.tint.A == 0 || view.Empty() {
		return into
	}
	origin := l.Offset
	if still := geom.V(1, 1); l.Parallax != still {
		origin = origin.Add(view.Center().Sub(m.parallaxOrigin).Mul(still.Sub(l.Parallax)))
	}
	view = view.Move(origin.Scale(-1))
	switch l.Kind {
	case TileLayer:
		return m.cellQuads(l, origin, view, millis, into)
	case ImageLayer:
		return l.imageQuads(origin, view, into)
	}
	return l.objectQuads(origin, view, millis, into)
}

// Sprites are in drawing order, which is usually from the top down. So most runs of them lie wholly outside a view.
const spritesInRun = 64

func (l *Layer) boundRuns() {
	for run := range slices.Chunk(l.sprites, spritesInRun) {
		bounds := run[0].bounds
		for _, s := range run {
			bounds = bounds.Union(s.bounds)
		}
		l.runBounds = append(l.runBounds, bounds)
	}
}

func (l *Layer) objectQuads(origin geom.Vec2, view geom.Rect, millis int, into []Quad) []Quad {
	for run, bounds := range l.runBounds {
		if !bounds.Overlaps(view) {
			continue
		}
		for i := run * spritesInRun; i < min((run+1)*spritesInRun, len(l.sprites)); i++ {
			if s := &l.sprites[i]; s.bounds.Overlaps(view) {
				q := l.quad(s.tile.pictureAt(millis), s.corners, origin)
				q.Object, q.Tint.A = s.object, s.alpha
				into = append(into, q)
			}
		}
	}
	return into
}

func (m *Map) cellQuads(l *Layer, origin geom.Vec2, view geom.Rect, millis int, into []Quad) []Quad {
	near := l.cellsNear(view, l.drawBounds, m.TileSize)
	for j := range near.Dy() {
		y := near.Min.Y + j
		if m.upward {
			y = near.Max.Y - 1 - j
		}
		row := l.row(y)
		for i := range near.Dx() {
			x := near.Min.X + i
			if m.leftward {
				x = near.Max.X - 1 - i
			}
			cell := row[x-l.extent.Min.X]
			if cell == 0 {
				continue
			}
			t := m.tiles[cell&idBits]
			p := t.inCell(m.TileSize, cell)
			p.box = p.box.Move(vec(image.Pt(x, y)).Mul(m.TileSize))
			if p.box.Overlaps(view) {
				into = append(into, l.quad(t.pictureAt(millis), p.corners(), origin))
			}
		}
	}
	return into
}

func (l *Layer) imageQuads(origin geom.Vec2, view geom.Rect, into []Quad) []Quad {
	if l.picture.Image == "" {
		return into
	}
	// However wide the view, a repeating image makes only so many quads.
	limit := 1 << 18
	if l.repeatX && l.repeatY {
		limit = 1 << 9
	}
	size := vec(l.picture.Source.Size())
	left, right := visibleRepeats(view.Min.X/size.X, view.Max.X/size.X, l.repeatX, limit)
	top, bottom := visibleRepeats(view.Min.Y/size.Y, view.Max.Y/size.Y, l.repeatY, limit)
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			corner := vec(image.Pt(x, y)).Mul(size)
			into = append(into, l.quad(&l.picture, cornersOf(geom.Rect{Min: corner, Max: corner.Add(size)}), origin))
		}
	}
	return into
}

// visibleRepeats returns the range of an image's repeats that show from low to
// high, which are in image sizes. If there are over limit, it keeps the middle ones.
func visibleRepeats(low, high float64, repeats bool, limit int) (int, int) {
	if !repeats {
		return integersBetween(low-1, high, 0, 1)
	}
	middle, half := fmath.Mul(low+high, 0.5), float64(limit/2)
	return integersBetween(max(low, middle-half)-1, min(high, middle+half), math.MinInt32, math.MaxInt32)
}

func (l *Layer) quad(picture *Tile, corners [4]geom.Vec2, origin geom.Vec2) Quad {
	for i := range corners {
		corners[i] = corners[i].Add(origin)
	}
	return Quad{picture.Image, picture.Transparent, picture.Source, corners, l.tint, -1}
}
