package tiled

import (
	"cmp"
	"math"

	"pinwheel/internal/game/polygon"
	"pinwheel/internal/geom"
)

// A shape is one of a tile's collision shapes. Its box and points are fractions of the tile's picture.
type shape struct {
	box    geom.Rect
	points []geom.Vec2 // of a polygon; nil if the shape is its box
	oneWay tristate
	inCell [8][]Solid // by flip bits, relative to a cell's top left corner
}

// addShape gives a tile the collision shape that an object describes; what names it in warnings.
func (l *loader) addShape(d *document, t *tile, o *rawObject, what string) {
	solids := l.solidsOf(d, o, what)
	if len(solids) == 0 {
		return
	}
	box, perPixel := o.boundsInLayer(o.outline()...), geom.V(1/t.size().X, 1/t.size().Y)
	s := shape{box: geom.Rect{Min: box.Min.Mul(perPixel), Max: box.Max.Mul(perPixel)}, oneWay: o.solidity.oneWay}
	if len(solids) > 1 || solids[0].Polygon != nil {
		withinLimit := l.reserveParts(d, o.Pos, len(s.inCell)*len(o.points))
		if !withinLimit {
			return
		}
		s.points = mapPoints(o.points, func(p geom.Vec2) geom.Vec2 { return o.toLayer(p).Mul(perPixel) })
	}
	for flips := range s.inCell {
		p := t.inCell(l.m.TileSize, uint32(flips)*FlipDiagonal)
		if s.points == nil {
			s.inCell[flips] = []Solid{{Box: p.mapRect(s.box)}}
		} else {
			s.inCell[flips], _ = polygonSolids(mapPoints(s.points, p.mapRounded)) // solidsOf has warned
		}
	}
	t.shapes = append(t.shapes, s)
}

// solidsOf returns what an object that is not a tile collides as, in its layer's
// coordinates. It warns if that is not the object's shape; what names it in the warning.
func (l *loader) solidsOf(d *document, o *rawObject, what string) []Solid {
	box, kind := o.boundsInLayer(o.outline()...), cmp.Or(o.shape, "rectangle")
	solids := []Solid{{Box: box}}
	switch {
	case box.Empty():
		solids = nil
	case kind == "polygon" && len(o.points) > 0:
		var err error
		solids, err = polygonSolids(mapPoints(o.points, o.toLayer))
		if err != nil {
			d.warnOnce(err.Error(), o.Pos, "%s is a solid polygon that %v, so it collides as its bounding box, like any other such in this file", what, err)
		}
		withinLimit := l.reserveParts(d, o.Pos, len(solids))
		if !withinLimit {
			return nil
		}
	case kind != "rectangle" && kind != "text":
		d.warnOnce(kind, o.Pos, "%s is a solid %s, which collides as its bounding box, like any other in this file; a polygon collides as drawn", what, kind)
	default:
		o.warnIfRotated(d, what)
	}
	if len(solids) == 0 {
		d.warnOnce("empty "+kind, o.Pos, "%s is a solid %s with no area, so it stops nothing, like any other such in this file", what, kind)
	}
	return solids
}

func (o *rawObject) warnIfRotated(d *document, what string) {
	if !o.axisAligned() {
		d.warnOnce("rotated", o.Pos, "%s is a rotated solid, which collides as its bounding box, like any other in this file; a polygon collides as drawn", what)
	}
}

// polygonSolids returns the convex pieces of an outline. With an error, it returns the bounding box.
func polygonSolids(points []geom.Vec2) ([]Solid, error) {
	pieces, err := polygon.Split(points)
	if err != nil {
		return []Solid{{Box: geom.Bounds(points...)}}, err
	}
	solids := make([]Solid, len(pieces))
	for i, piece := range pieces {
		solids[i].Box = piece.Bounds
		if len(piece.Slants) > 0 {
			solids[i].Polygon = piece
		}
	}
	return solids, nil
}

// addTileObjectSolids records the solids of an object that shows a tile.
func (l *loader) addTileObjectSolids(o *rawObject, p placement, layer *Layer) {
	all := o.solidity.withDefaults(o.tile.solidity).inside(layer.solidity)
	addBox := func(box geom.Rect, oneWay bool) {
		o.warnIfRotated(l.document, o.label())
		corners := cornersOf(box)
		l.addSolid(Solid{Box: o.boundsInLayer(corners[:]...).Move(layer.Offset), OneWay: oneWay})
	}
	if all.solid == no {
		return
	}
	if len(o.tile.shapes) == 0 && all.isSolid() {
		addBox(p.box, all.oneWay == yes)
	}
	for _, s := range o.tile.shapes {
		oneWay := cmp.Or(s.oneWay, all.oneWay) == yes
		if s.points == nil {
			addBox(p.mapRect(s.box), oneWay)
			continue
		}
		withinLimit := l.reserveParts(l.document, o.Pos, len(s.points))
		if withinLimit {
			solids, _ := polygonSolids(mapPoints(s.points, func(point geom.Vec2) geom.Vec2 { return o.toLayer(p.mapRounded(point)) }))
			for _, solid := range solids {
				l.addSolid(Solid{solid.Box.Move(layer.Offset), oneWay, solid.Polygon})
			}
		}
	}
}

func mapPoints(points []geom.Vec2, f func(geom.Vec2) geom.Vec2) []geom.Vec2 {
	mapped := make([]geom.Vec2, len(points))
	for i, p := range points {
		mapped[i] = f(p)
	}
	return mapped
}

// mapRounded is mapPoint, rounded to undo the error of dividing by the picture's size, so that floors stay level.
func (p placement) mapRounded(fraction geom.Vec2) geom.Vec2 {
	const grain = 1 << 16
	v := p.mapPoint(fraction)
	return geom.V(math.RoundToEven(v.X*grain)/grain, math.RoundToEven(v.Y*grain)/grain)
}

func (p placement) mapRect(fraction geom.Rect) geom.Rect {
	return geom.Bounds(p.mapRounded(fraction.Min), p.mapRounded(fraction.Max))
}
