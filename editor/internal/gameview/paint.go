package gameview

import (
	"fmt"
	"image"
	"iter"
	"math"
	"path"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/tiled"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

const (
	flips = tiled.FlipX | tiled.FlipY | tiled.FlipDiagonal
	// mostCells is the most that one sweep of the pointer paints, which on an infinite map has no other bound.
	mostCells = 1 << 18
)

// A brush is where tiles go, and which.
type brush struct {
	owner  vm.Symbol // the name of the entity with the map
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
	stopped     bool
}

// A sheet is one tile layer of a map in the world.
type sheet struct {
	*tiled.Map
	owner  vm.Entity
	path   string
	layer  int
	origin geom.Vec2
}

// sheets lists every tile layer that the scene has, in drawing order within each map.
func (s *Stage) sheets() (sheets []sheet) {
	w, content := s.world(), s.Session.Content()
	for e, t := range w.Tilemaps() {
		m := content.Map(t.Path)
		if m == nil {
			continue
		}
		for i, layer := range m.Layers {
			if layer.Kind == tiled.TileLayer {
				drift := s.view.World.Center().Sub(w.Locate(e)).Mul(geom.V(1, 1).Sub(layer.Parallax))
				sheets = append(sheets, sheet{m, e, content.Asset(t.Path).Path, i, w.Locate(e).Add(layer.Offset).Add(drift)})
			}
		}
	}
	return sheets
}

// sheet is the layer being painted. If the one chosen is gone, it chooses the one with the most ground in view.
func (s *Stage) sheet() (best sheet, ok bool) {
	b, most := &s.brush, -1
	sheets := s.sheets()
	for _, h := range sheets {
		if s.world().Spec(h.owner).Name == b.owner && h.layer == b.layer {
			return h, true
		}
	}
	for _, h := range sheets {
		score := h.solidTiles(s.view.World)
		if h.Paintable {
			score += mostCells
		}
		if score >= most {
			best, most = h, score
		}
	}
	if most >= 0 {
		s.paintOn(best)
	}
	return best, most >= 0
}

func (s *Stage) paintOn(h sheet) {
	s.brush.owner, s.brush.layer = s.world().Spec(h.owner).Name, h.layer
}

// laid yields the layer's tiles in view, or in a corner of a huge view.
func (h sheet) laid(view geom.Rect) iter.Seq2[image.Point, uint32] {
	const most = 100
	corner, far := h.cell(view.Min), h.cell(view.Max)
	return func(yield func(image.Point, uint32) bool) {
		for y := corner.Y; y <= min(far.Y, corner.Y+most); y++ {
			for x := corner.X; x <= min(far.X, corner.X+most); x++ {
				if gid := h.GID(h.layer, x, y); gid != 0 && !yield(image.Pt(x, y), gid) {
					return
				}
			}
		}
	}
}

func (h sheet) solidTiles(view geom.Rect) (count int) {
	for c := range h.laid(view) {
		if h.Blocked(c.X, c.Y) {
			count++
		}
	}
	return count
}

// commonest is the tile that the layer has most of in view, or 0.
func (h sheet) commonest(view geom.Rect) (best uint32) {
	counts := map[uint32]int{}
	for _, gid := range h.laid(view) {
		gid &^= flips
		if counts[gid]++; counts[gid] > counts[best] {
			best = gid
		}
	}
	return best
}

func (h sheet) cell(p geom.Vec2) image.Point {
	p = geom.Around(geom.Vec2{}, geom.V(farthest, farthest)).Clamp(p.Sub(h.origin))
	return image.Pt(int(math.Floor(p.X/h.TileSize.X)), int(math.Floor(p.Y/h.TileSize.Y)))
}

// area is what the cells from one corner to another cover in the world.
func (h sheet) area(a, b image.Point) geom.Rect {
	one := func(c image.Point) geom.Rect {
		return geom.XYWH(float64(c.X)*h.TileSize.X, float64(c.Y)*h.TileSize.Y, h.TileSize.X, h.TileSize.Y)
	}
	return one(a).Union(one(b)).Move(h.origin)
}

func (h sheet) holds(c image.Point) bool {
	return h.Infinite || h.Bounds.Move(h.origin).Contains(h.area(c, c).Center())
}

// tile finds a tile of the palette. It falls back on the first, and gives false if there is none.
func (h sheet) tile(gid uint32) (first tiled.Tile, ok bool) {
	for _, set := range h.Tilesets {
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

type laidTile struct {
	sheet
	gid uint32
}

// tileUnder is the topmost tile of an entity's map at the pointer. Its gid is 0 if there is none.
func (s *Stage) tileUnder(e vm.Entity) (top laidTile) {
	for _, h := range s.sheets() {
		c := h.cell(s.pointer())
		if gid := h.GID(h.layer, c.X, c.Y); h.owner == e && gid != 0 && h.Layers[h.layer].Visible {
			top = laidTile{h, gid}
		}
	}
	return top
}

func (s *Stage) paint(res ui.Response) {
	b := &s.brush
	h, ok := s.sheet()
	notice := func(text string) { s.label(s.view.Screen.Center().X, s.view.Screen.Max.Y-6, text, theme.Warning) }
	switch {
	case !ok:
		notice("The scene has no tile map yet.")
	case !h.Paintable:
		notice("Only a JSON map (.tmj) can be painted here.")
	case !h.Layers[h.layer].Visible:
		notice("This layer is hidden.")
	}
	if !ok || !h.Paintable {
		s.endStroke()
		s.camera.pan(res.Delta)
		return
	}
	if res.RightClicked {
		if top := s.tileUnder(h.owner); top.gid != 0 {
			b.gid, s.tool = top.gid, paint
			s.paintOn(top.sheet)
		}
	}
	if b.gid == 0 {
		b.gid = h.commonest(s.view.World)
	}
	if t, _ := h.tile(b.gid); t.GID != b.gid&^flips {
		b.gid = t.GID
	}
	at := h.cell(s.pointer())
	if res.Pressed && s.view.Screen.Contains(s.u.Mouse()) {
		s.endStroke()
		label := map[tool]string{paint: "Paint tiles", erase: "Erase tiles"}[s.tool]
		b.stroke = &stroke{label: label, path: h.path, before: s.Files.Bytes(h.path), first: at, last: at, box: s.u.Input().Mods&rawinput.Shift != 0}
	}
	s.lattice(h)
	corner := at
	switch k := b.stroke; {
	case k == nil || k.stopped || k.path != h.path:
	case s.u.Shortcut("Escape"):
		if k.painted {
			s.Files.Edit(k.label, false, project.Change{Path: k.path, Data: k.before})
		}
		k.stopped, k.painted = true, false
	case k.box:
		if corner = k.first; res.Released {
			s.lay(h, cellsWithin(k.first, at))
		}
	default:
		s.lay(h, cellsAlong(k.last, at))
		k.last = at
	}
	if res.Hovered || res.Held {
		s.cursor(h, corner, at)
	}
	if s.view.Hold = res.Held; !res.Held {
		s.endStroke()
	}
}

func (s *Stage) endStroke() {
	if k := s.brush.stroke; k != nil && k.painted {
		s.closeStep(k.label, k.path)
	}
	s.brush.stroke = nil
}

// lay puts the brush's tile in some cells, as part of the stroke.
func (s *Stage) lay(h sheet, places []image.Point) {
	k, gid := s.brush.stroke, s.brush.gid
	if s.tool == erase {
		gid = 0
	}
	var cells []tiled.Cell
	for _, c := range places {
		if h.holds(c) && h.GID(h.layer, c.X, c.Y) != gid {
			cells = append(cells, tiled.Cell{X: c.X, Y: c.Y, GID: gid})
		}
	}
	if len(cells) == 0 {
		return
	}
	data, err := tiled.PaintCells(k.path, s.Files.Bytes(k.path), h.layer, cells)
	if err != nil {
		k.stopped = !s.succeeded(fmt.Errorf("%s cannot be painted: %w", path.Base(k.path), err))
		return
	}
	s.Files.Edit(k.label, true, project.Change{Path: k.path, Data: data})
	k.painted = true
}

// cellsAlong is the cells of a line, so that a quick stroke leaves no gaps.
func cellsAlong(from, to image.Point) (cells []image.Point) {
	d := to.Sub(from)
	steps := min(max(d.X, -d.X, d.Y, -d.Y), mostCells)
	for i := range steps {
		t := float64(i) / float64(steps)
		cells = append(cells, from.Add(image.Pt(int(math.Round(t*float64(d.X))), int(math.Round(t*float64(d.Y))))))
	}
	return append(cells, to)
}

func cellsWithin(a, b image.Point) (cells []image.Point) {
	for y := min(a.Y, b.Y); y <= max(a.Y, b.Y) && len(cells) < mostCells; y++ {
		for x := min(a.X, b.X); x <= max(a.X, b.X) && len(cells) < mostCells; x++ {
			cells = append(cells, image.Pt(x, y))
		}
	}
	return cells
}

// lattice draws the edges of the cells, if they are large enough to aim at.
func (s *Stage) lattice(h sheet) {
	r := s.view.Screen
	if !h.Infinite {
		whole := s.view.rect(h.Bounds.Move(h.origin))
		s.dashed(whole, draw.White.Alpha(0.6))
		r = r.Intersect(whole)
	}
	step, corner := h.TileSize.Scale(s.view.Zoom()), h.cell(s.view.ToWorld(r.Min))
	if min(step.X, step.Y) < 8 || r.Empty() {
		return
	}
	start, color := s.view.ToScreen(h.area(corner, corner).Max), theme.Shadow.Alpha(0.22)
	for x := max(start.X, r.Min.X); x < r.Max.X; x += step.X {
		s.u.Fill(geom.XYWH(math.Round(x), r.Min.Y, 1, r.H()), 0, color)
	}
	for y := max(start.Y, r.Min.Y); y < r.Max.Y; y += step.Y {
		s.u.Fill(geom.XYWH(r.Min.X, math.Round(y), r.W(), 1), 0, color)
	}
}

func (s *Stage) cursor(h sheet, corner, at image.Point) {
	if !h.holds(at) && corner == at {
		s.u.SetCursor(draw.CursorForbidden)
		return
	}
	color := theme.Failure
	if t, ok := h.tile(s.brush.gid); ok && s.tool == paint {
		color = draw.White
		s.drawTile(s.view.rect(h.area(at, at)), t, draw.White.Alpha(0.75))
	}
	s.outline(s.view.rect(h.area(corner, at)).Grow(1), 0, color)
}

func (s *Stage) drawTile(r ui.Rect, t tiled.Tile, tint draw.Color) {
	from := geom.XYWH(float64(t.Source.Min.X), float64(t.Source.Min.Y), float64(t.Source.Dx()), float64(t.Source.Dy()))
	s.u.Image(r, project.AssetRef(t.Image), from, tint)
}
