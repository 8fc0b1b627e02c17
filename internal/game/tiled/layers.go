package tiled

import (
	"image"
	"image/color"
	"math"

	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A layerStyle is a layer's settings combined with those of the groups around it.
type layerStyle struct {
	hidden           bool
	offset, parallax geom.Vec2
	tint             [4]float64
	solidity         solidity
}

func (d *document) inherit(outer layerStyle, v *source.Value) layerStyle {
	tint := d.color(v, "tintcolor", color.NRGBA{R: 255, G: 255, B: 255, A: 255})
	g := layerStyle{
		hidden:   !d.bool(v, "visible", true) || outer.hidden,
		offset:   outer.offset.Add(d.vec(v, "offsetx", "offsety", geom.Vec2{})),
		parallax: outer.parallax.Mul(d.vec(v, "parallaxx", "parallaxy", geom.V(1, 1))),
		solidity: d.solidity(d.string(v, "class"), d.properties(v)).withDefaults(outer.solidity),
	}
	for i, channel := range [4]uint8{tint.R, tint.G, tint.B, tint.A} {
		g.tint[i] = outer.tint[i] * float64(channel) / 255
	}
	g.tint[3] *= d.fraction(v, "opacity", 1)
	if mode := d.string(v, "mode"); mode != "" && mode != "normal" {
		d.Warnf(v.Get("mode").Pos, "the blend mode %.40q is not supported; the layer is drawn normally", mode)
	}
	return g
}

func channel(fraction float64) uint8 { return uint8(math.Round(fraction * 255)) }

func (l *loader) layers(parent *source.Value, outer layerStyle) {
	for _, v := range l.objects(parent, "layers") {
		g := l.inherit(outer, v)
		layer := Layer{
			Name:     l.string(v, "name"),
			Visible:  !g.hidden,
			Parallax: g.parallax,
			Offset:   g.offset,
			tint:     color.NRGBA{R: channel(g.tint[0]), G: channel(g.tint[1]), B: channel(g.tint[2]), A: channel(g.tint[3])},
			solidity: g.solidity,
		}
		// A layer with parallax is drawn away from its cells, so it is solid only if it says so.
		if g.parallax != geom.V(1, 1) && !g.solidity.isSolid() {
			layer.solidity.solid = no
		}
		switch l.layerType(v) {
		case "group":
			l.layers(v, g)
			continue
		case "tilelayer":
			layer.Offset = layer.Offset.Add(l.vec(v, "x", "y", geom.Vec2{}).Mul(l.m.TileSize))
			l.tileLayer(v, &layer)
		case "objectgroup":
			layer.Kind = ObjectLayer
			l.objectLayer(v, &layer)
		case "imagelayer":
			layer.Kind, layer.picture = ImageLayer, l.picture(l.document, v)
			layer.Offset = layer.Offset.Add(l.vec(v, "x", "y", geom.Vec2{}))
			layer.repeatX, layer.repeatY = l.bool(v, "repeatx", false), l.bool(v, "repeaty", false)
		}
		l.m.Layers = append(l.m.Layers, layer)
	}
}

func (d *document) layerType(layer *source.Value) string {
	d.Require(layer, "a layer", "type")
	return d.choice(layer, "type", "group", "tilelayer", "objectgroup", "imagelayer")
}

func (l *loader) tileLayer(v *source.Value, layer *Layer) {
	before, wasWithin := len(l.Problems), l.cellCount.cells <= maxCells
	g := l.grid(v, l.m.Infinite)
	if len(l.Problems) > before {
		return
	}
	if err := l.cellCount.add(g); err != nil {
		if wasWithin {
			l.Errorf(v.Pos, "%v", err)
		}
		return
	}
	layer.extent, layer.cells = g.extent, make([]uint32, g.extent.Dx()*g.extent.Dy())
	known := map[uint32]uint32{0: 0} // from gid to cell
	var lastGID, lastCell uint32
	for _, c := range g.chunks {
		gids := l.gids(g, c)
		if gids == nil {
			return
		}
		for y := c.area.Min.Y; y < c.area.Max.Y; y, gids = y+1, gids[c.area.Dx():] {
			row := layer.row(y)[c.area.Min.X-g.extent.Min.X:]
			for x, gid := range gids[:c.area.Dx()] {
				if gid != lastGID {
					cell, ok := known[gid]
					if !ok {
						cell, ok = l.cell(layer, gid, c.data.Pos, image.Pt(c.area.Min.X+x, y))
						if !ok {
							return
						}
						known[gid] = cell
					}
					lastGID, lastCell = gid, cell
				}
				row[x] = lastCell
			}
		}
	}
	if !layer.solidBounds.Empty() {
		l.m.solidLayers = append(l.m.solidLayers, len(l.m.Layers))
	}
}

// cell returns the value that a layer stores for gid, or reports that there is no such tile.
func (l *loader) cell(layer *Layer, gid uint32, at source.Pos, where image.Point) (uint32, bool) {
	id := gid & idBits
	if id == 0 {
		return 0, true
	}
	t, unreported := l.sets.find(id)
	if t == nil {
		if unreported {
			l.Errorf(at, "the layer %q has tile %d in cell (%d, %d), but no tileset has that tile", layer.Name, id, where.X, where.Y)
		}
		return 0, false
	}
	return l.m.cell(layer, gid, t), true
}

// cell returns the value that a layer stores for a tile, and grows the layer's drawBounds and solidBounds to fit it.
func (m *Map) cell(layer *Layer, gid uint32, t *tile) uint32 {
	id := gid & idBits
	if m.indexOfTile[id] == 0 {
		numbered := *t
		numbered.gid = id
		m.indexOfTile[id] = uint32(len(m.tiles))
		m.tiles = append(m.tiles, &numbered)
	}
	p := t.inCell(m.TileSize, gid)
	layer.drawBounds = layer.drawBounds.Union(p.box)
	t.eachSolid(p, layer.solidity, t.solidity, func(s Solid) { layer.solidBounds = layer.solidBounds.Union(s.Box) })
	return gid&(FlipX|FlipY|FlipDiagonal) | m.indexOfTile[id]
}
