package view

import (
	"image"
	"image/color"
	"math"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

// sheetFrame returns where a frame is in a sheet. With no size, it is the whole sheet.
func sheetFrame(sheet image.Rectangle, size geom.Vec2, frame int) geom.Rect {
	whole := geom.FromImageRect(sheet)
	if size.X <= 0 || size.Y <= 0 {
		return whole
	}
	columns, rows := world.SheetLayout(sheet.Size(), size)
	frame %= columns * rows
	return geom.XYWH(float64(frame%columns)*size.X, float64(frame/columns)*size.Y, size.X, size.Y).Intersect(whole)
}

func (r *Renderer) drawSprite(e interp.Entity, s *world.Sprite) {
	w := r.world
	texture, from, tint := r.textures.asset(s.Image), whiteTexel(), s.Color
	if texture != nil {
		from = sheetFrame(texture.Bounds(), s.Size(w.Content()), s.CurrentFrame(w, e))
	} else {
		texture = r.textures.white()
		if s.Image != 0 {
			tint = component.Color{1, 0, 1, 1} // Magenta shows that the image is missing.
		}
	}
	if g := w.Widget(e); g != nil {
		tint = r.tintInBox(e, g, tint)
	}
	center, half := s.Placement(w, e, r.camera)
	copies, step := 1.0, 2*math.Abs(half.X)
	if s.RepeatX && step*r.scale >= 1 {
		center.X -= math.Ceil((center.X-r.shown.Min.X)/step) * step
		copies = math.Ceil(r.shown.W()/step) + 2
	}
	sin, cos := math.Sincos(w.Transform(e).Rotation)
	for i := range int(copies) {
		at := center.Add(geom.V(float64(i)*step, 0))
		if sin == 0 { // Snapping each corner leaves no gaps between neighbors.
			r.quads.add(texture, from, corners(geom.Rect{Min: r.snap(at.Sub(half.Scale(cos))), Max: r.snap(at.Add(half.Scale(cos)))}), tint)
			continue
		}
		quad := corners(geom.Around(geom.Vec2{}, half))
		for k, p := range quad {
			quad[k] = r.snap(at).Add(geom.V(p.X*cos-p.Y*sin, p.X*sin+p.Y*cos).Scale(r.scale))
		}
		r.quads.add(texture, from, quad, tint)
	}
}

func (r *Renderer) drawTiles(e interp.Entity) {
	content, origin := r.world.Content(), r.world.Locate(e)
	m := r.world.MapOf(e)
	if m == nil {
		return
	}
	if b := m.Background; b.A != 0 {
		r.fill(m.Bounds.Move(origin).Intersect(r.shown), colorOf(b))
	}
	for layer := range m.Layers {
		r.tiles = m.Quads(layer, r.shown.Move(origin.Scale(-1)), int(r.world.Seconds()*1000), r.tiles[:0])
		for i := range r.tiles {
			q := &r.tiles[i]
			// A tile object that spawns a prefab is drawn as that entity.
			if q.Object >= 0 && content.ClassIsPrefab(m.Objects[q.Object].Class) {
				continue
			}
			if texture := r.textures.tileset(q.Image, q.Transparent); texture != nil {
				for k, p := range q.Corners {
					q.Corners[k] = r.snap(p.Add(origin))
				}
				r.quads.add(texture, geom.FromImageRect(q.Source), q.Corners, colorOf(q.Tint))
			}
		}
	}
}

func colorOf(c color.NRGBA) component.Color {
	return component.Color{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255, float64(c.A) / 255}
}
