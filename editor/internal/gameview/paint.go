package gameview

import (
	"fmt"
	"image"
	"iter"
	"math"
	"path"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/tiled"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

const (
	flips = tiled.FlipX | tiled.FlipY | tiled.FlipDiagonal
	// maxCells is the most that one move of the pointer paints, which on an infinite map has no other bound.
	maxCells = 1 << 18
)

// A brush is where tiles go, and which.
type brush struct {
	owner  heap.Handle // the name of the entity with the map
	layer  int
	gid    uint32
	stroke *stroke
}

// A stroke lasts from a press to its release.
type stroke struct {
	label, path string
	before      []byte // the map, for Escape
	first, last image.Point
	box         bool // it fills a rectangle when it ends
	painted     bool // an undo step is open
	stopped     bool // by Escape or an error
}

// A tileLayer is one tile layer of a map in the world.
type tileLayer struct {
	*tiled.Map
	owner  interp.Entity
	path   string
	layer  int
	origin geom.Vec2
}

// tileLayers lists every tile layer that the scene has, in drawing order within each map.
func (p *Panel) tileLayers() (layers []tileLayer) {
	w, content := p.world(), p.Session.Content()
	for e, t := range world.All[world.Tilemap](w) {
		m := content.Map(t.Path)
		if m == nil {
			continue
		}
		for i, layer := range m.Layers {
			if layer.Kind == tiled.TileLayer {
				drift := p.view.World.Center().Sub(w.Locate(e)).Mul(geom.V(1, 1).Sub(layer.Parallax))
				layers = append(layers, tileLayer{m, e, content.Asset(t.Path).Path, i, w.Locate(e).Add(layer.Offset).Add(drift)})
			}
		}
	}
	return layers
}

// currentLayer is the layer being painted. If the chosen one is gone, it chooses the one with the most solid tiles in view.
func (p *Panel) currentLayer() (best tileLayer, ok bool) {
	b, most := &p.brush, -1
	layers := p.tileLayers()
	for _, l := range layers {
		if p.world().Spec(l.owner).Name == b.owner && l.layer == b.layer {
			return l, true
		}
	}
	for _, l := range layers {
		score := l.solidTiles(p.view.World)
		if l.Paintable {
			score += maxCells
		}
		if score >= most {
			best, most = l, score
		}
	}
	if most >= 0 {
		p.paintOn(best)
	}
	return best, most >= 0
}

func (p *Panel) paintOn(l tileLayer) {
	p.brush.owner, p.brush.layer = p.world().Spec(l.owner).Name, l.layer
}

// tilesIn yields the layer's tiles in view, or in a corner of a huge view.
func (l tileLayer) tilesIn(view geom.Rect) iter.Seq2[image.Point, uint32] {
	const most = 100
	corner, far := l.cell(view.Min), l.cell(view.Max)
	return func(yield func(image.Point, uint32) bool) {
		for y := corner.Y; y <= min(far.Y, corner.Y+most); y++ {
			for x := corner.X; x <= min(far.X, corner.X+most); x++ {
				if gid := l.GID(l.layer, x, y); gid != 0 && !yield(image.Pt(x, y), gid) {
					return
				}
			}
		}
	}
}

func (l tileLayer) solidTiles(view geom.Rect) (count int) {
	for c := range l.tilesIn(view) {
		if l.Blocked(c.X, c.Y) {
			count++
		}
	}
	return count
}

// mostCommonTile is the tile that the layer has most of in view, or 0.
func (l tileLayer) mostCommonTile(view geom.Rect) (best uint32) {
	counts := map[uint32]int{}
	for _, gid := range l.tilesIn(view) {
		gid &^= flips
		counts[gid]++
		if counts[gid] > counts[best] {
			best = gid
		}
	}
	return best
}

func (l tileLayer) cell(pt geom.Vec2) image.Point {
	pt = geom.Around(geom.Vec2{}, geom.V(maxCoordinate, maxCoordinate)).Clamp(pt.Sub(l.origin))
	return image.Pt(int(math.Floor(pt.X/l.TileSize.X)), int(math.Floor(pt.Y/l.TileSize.Y)))
}

// area is what the cells from one corner to another cover in the world.
func (l tileLayer) area(a, b image.Point) geom.Rect {
	one := func(c image.Point) geom.Rect {
		return geom.XYWH(float64(c.X)*l.TileSize.X, float64(c.Y)*l.TileSize.Y, l.TileSize.X, l.TileSize.Y)
	}
	return one(a).Union(one(b)).Move(l.origin)
}

func (l tileLayer) contains(c image.Point) bool {
	return l.Infinite || l.Bounds.Move(l.origin).Contains(l.area(c, c).Center())
}

// tile finds a tile of the palette. It falls back on the first, and reports false if there is none.
func (l tileLayer) tile(gid uint32) (first tiled.Tile, ok bool) {
	for _, set := range l.Tilesets {
		for _, t := range set.Tiles {
			if t.GID == gid&^flips {
				return t, true
			}
			if !ok {
				first, ok = t, true
			}
		}
	}
	return first, ok
}

type placedTile struct {
	tileLayer
	gid uint32
}

// tileUnder is the topmost tile of an entity's map at the pointer. Its gid is 0 if there is none.
func (p *Panel) tileUnder(e interp.Entity) (top placedTile) {
	for _, l := range p.tileLayers() {
		c := l.cell(p.pointer())
		if gid := l.GID(l.layer, c.X, c.Y); l.owner == e && gid != 0 && l.Layers[l.layer].Visible {
			top = placedTile{l, gid}
		}
	}
	return top
}

func (p *Panel) runPaintTool(res ui.Response) {
	b := &p.brush
	l, ok := p.currentLayer()
	notice := func(text string) { p.drawLabel(p.view.Screen.Center().X, p.view.Screen.Max.Y-6, text, theme.Warning) }
	switch {
	case !ok:
		notice("The scene has no tile map yet.")
	case !l.Paintable:
		notice("Only a JSON map (.tmj) can be painted here.")
	case !l.Layers[l.layer].Visible:
		notice("This layer is hidden.")
	}
	if !ok || !l.Paintable {
		p.endStroke()
		p.camera.pan(res.Delta)
		return
	}
	if res.RightClicked {
		if top := p.tileUnder(l.owner); top.gid != 0 {
			b.gid, p.tool = top.gid, paintTool
			p.paintOn(top.tileLayer)
		}
	}
	if b.gid == 0 {
		b.gid = l.mostCommonTile(p.view.World)
	}
	if t, _ := l.tile(b.gid); t.GID != b.gid&^flips {
		b.gid = t.GID
	}
	at := l.cell(p.pointer())
	if res.Pressed && p.view.Screen.Contains(p.u.Mouse()) {
		p.endStroke()
		label := map[tool]string{paintTool: "Paint tiles", eraseTool: "Erase tiles"}[p.tool]
		b.stroke = &stroke{label: label, path: l.path, before: p.Files.Bytes(l.path), first: at, last: at, box: p.u.Input().Mods&rawinput.Shift != 0}
	}
	p.drawGrid(l)
	corner := at
	switch s := b.stroke; {
	case s == nil || s.stopped || s.path != l.path:
	case p.u.Shortcut("Escape"):
		if s.painted {
			p.Files.Edit(s.label, false, project.Change{Path: s.path, Data: s.before})
		}
		s.stopped, s.painted = true, false
	case s.box:
		corner = s.first
		if res.Released {
			p.paintCells(l, cellsWithin(s.first, at))
		}
	default:
		p.paintCells(l, cellsAlong(s.last, at))
		s.last = at
	}
	if res.Hovered || res.Held {
		p.drawBrush(l, corner, at)
	}
	p.view.Dragging = res.Held
	if !res.Held {
		p.endStroke()
	}
}

func (p *Panel) endStroke() {
	if s := p.brush.stroke; s != nil && s.painted {
		p.endUndoStep(s.label, s.path)
	}
	p.brush.stroke = nil
}

// paintCells puts the brush's tile in some cells, as part of the stroke.
func (p *Panel) paintCells(l tileLayer, places []image.Point) {
	s, gid := p.brush.stroke, p.brush.gid
	if p.tool == eraseTool {
		gid = 0
	}
	var cells []tiled.Cell
	for _, c := range places {
		if l.contains(c) && l.GID(l.layer, c.X, c.Y) != gid {
			cells = append(cells, tiled.Cell{X: c.X, Y: c.Y, GID: gid})
		}
	}
	if len(cells) == 0 {
		return
	}
	data, err := tiled.PaintCells(s.path, p.Files.Bytes(s.path), l.layer, cells)
	if err != nil {
		p.warn(fmt.Errorf("%s cannot be painted: %w", path.Base(s.path), err))
		s.stopped = true
		return
	}
	p.Files.Edit(s.label, true, project.Change{Path: s.path, Data: data})
	s.painted = true
}

// cellsAlong is the cells of a line, so that a quick stroke leaves no gaps.
func cellsAlong(from, to image.Point) (cells []image.Point) {
	d := to.Sub(from)
	steps := min(max(d.X, -d.X, d.Y, -d.Y), maxCells)
	for i := range steps {
		t := float64(i) / float64(steps)
		cells = append(cells, from.Add(image.Pt(int(math.Round(t*float64(d.X))), int(math.Round(t*float64(d.Y))))))
	}
	return append(cells, to)
}

func cellsWithin(a, b image.Point) (cells []image.Point) {
	for y := min(a.Y, b.Y); y <= max(a.Y, b.Y) && len(cells) < maxCells; y++ {
		for x := min(a.X, b.X); x <= max(a.X, b.X) && len(cells) < maxCells; x++ {
			cells = append(cells, image.Pt(x, y))
		}
	}
	return cells
}

// drawGrid draws the edges of the cells, if they are large enough to aim at.
func (p *Panel) drawGrid(l tileLayer) {
	r := p.view.Screen
	if !l.Infinite {
		whole := p.view.RectToScreen(l.Bounds.Move(l.origin))
		p.drawDashed(whole, draw.White.Alpha(0.6))
		r = r.Intersect(whole)
	}
	step, corner := l.TileSize.Scale(p.view.Zoom()), l.cell(p.view.ToWorld(r.Min))
	if min(step.X, step.Y) < 8 || r.Empty() {
		return
	}
	start, color := p.view.ToScreen(l.area(corner, corner).Max), theme.Shadow.Alpha(0.22)
	for x := max(start.X, r.Min.X); x < r.Max.X; x += step.X {
		p.u.Fill(geom.XYWH(math.Round(x), r.Min.Y, 1, r.H()), 0, color)
	}
	for y := max(start.Y, r.Min.Y); y < r.Max.Y; y += step.Y {
		p.u.Fill(geom.XYWH(r.Min.X, math.Round(y), r.W(), 1), 0, color)
	}
}

func (p *Panel) drawBrush(l tileLayer, corner, at image.Point) {
	if !l.contains(at) && corner == at {
		p.u.SetCursor(draw.CursorForbidden)
		return
	}
	color := theme.Failure
	if t, ok := l.tile(p.brush.gid); ok && p.tool == paintTool {
		color = draw.White
		p.drawTile(p.view.RectToScreen(l.area(at, at)), t, draw.White.Alpha(0.75))
	}
	p.drawOutline(p.view.RectToScreen(l.area(corner, at)).Grow(1), 0, color)
}

func (p *Panel) drawTile(r ui.Rect, t tiled.Tile, tint draw.Color) {
	p.u.Image(r, project.AssetRef(t.Image), geom.FromImageRect(t.Source), tint)
}
