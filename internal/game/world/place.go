package world

import (
	"math"
	"strings"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// onScreen is the point of the world under a point of the screen, and the world's pixels to one of the screen's.
func (w *World) onScreen(p geom.Vec2, camera geom.Rect) (at geom.Vec2, zoom float64) {
	zoom = camera.W() / w.content.Settings.View.X
	return camera.Min.Add(p.Scale(zoom)), zoom
}

// SpritePlace is where in the world a sprite appears under a camera, before it
// is rotated. Half is negative on an axis on which it is mirrored.
func (w *World) SpritePlace(e vm.Entity, s *project.Sprite, camera geom.Rect) (center, half geom.Vec2) {
	stretch := w.records[e.Slot()].Scale
	if s.FlipX {
		stretch.X = -stretch.X
	}
	if s.FlipY {
		stretch.Y = -stretch.Y
	}
	center, half = w.pos[e.Slot()].Add(s.Offset.Mul(stretch)), w.SpriteSize(s).Mul(stretch).Scale(0.5)
	if s.Fixed {
		center, zoom := w.onScreen(center, camera)
		return center, half.Scale(zoom)
	}
	return center.Add(camera.Min.Mul(geom.V(1, 1).Sub(s.Parallax))), half
}

// TextPlace is where in the world a text's anchor appears under a camera, and how much it is enlarged.
func (w *World) TextPlace(e vm.Entity, t *project.Text, camera geom.Rect) (at geom.Vec2, zoom float64) {
	at, zoom = w.pos[e.Slot()].Add(t.Offset), 1
	if t.Fixed {
		at, zoom = w.onScreen(at, camera)
	}
	return at, zoom * math.Abs(w.records[e.Slot()].Scale.Y)
}

// Extent is about what a living entity covers in the world: its sprite, else
// its collider, its text or its map, else a small box.
func (w *World) Extent(e vm.Entity) geom.Rect {
	slot := e.Slot()
	if s := w.sprites.at(slot); s != nil {
		center, half := w.SpritePlace(e, s, w.View())
		return geom.Around(center, geom.V(math.Abs(half.X), math.Abs(half.Y)))
	}
	if shape, ok := w.Collider(e); ok {
		return shape.Bounds()
	}
	if t := w.texts.at(slot); t != nil {
		at, zoom := w.TextPlace(e, t, w.View())
		lines, longest := strings.Split(w.Words(e, t), "\n"), 1
		for _, line := range lines {
			longest = max(longest, len([]rune(line)))
		}
		half := geom.V(float64(longest)*0.27, float64(len(lines))*0.6).Scale(t.Size * zoom)
		at.X += map[string]float64{"left": half.X, "right": -half.X}[w.text(t.Align)]
		return geom.Around(at, half)
	}
	if t := w.tilemaps.at(slot); t != nil && w.content.Map(t.Path) != nil {
		return w.content.Map(t.Path).Bounds.Move(w.pos[slot])
	}
	return geom.Around(w.pos[slot], geom.V(4, 4))
}
