package world

import (
	"iter"
	"math"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// A SpriteFinder finds the sprites that show in a part of a world. The zero value is ready.
//
// Any entity may move in any frame, and an index would have to be told of each move. So the finder
// scans the flat columns of positions and scales instead, and the simulation does nothing for it.
// It relies on a sprite's size, offset and way of scrolling being those that its files give it.
type SpriteFinder struct {
	content *project.Content
	reach   []float32 // by spec: see reachOf
	near    []int32   // slots
}

// Showing yields the sprites that may overlap an area under a camera, whether or not they are hidden.
func (f *SpriteFinder) Showing(w *World, area, camera geom.Rect) iter.Seq2[interp.Entity, *Sprite] {
	f.measure(w.content)
	f.scan(w, area.Grow(1)) // the margin covers rounding
	return func(yield func(interp.Entity, *Sprite) bool) {
		visit := func(e interp.Entity, s *Sprite) bool { return !s.shows(w, e, area, camera) || yield(e, s) }
		for _, slot := range f.near {
			if s := w.sprites.at(int(slot)); s != nil {
				if e := w.records[slot].ID; !w.inFixedBox(e) && !visit(e, s) {
					return
				}
			}
		}
		for e, g := range w.widgets.all() { // The position of what is in a fixed box is not in the world.
			if s := w.sprites.at(e.Slot()); s != nil && g.Fixed && !visit(e, s) {
				return
			}
		}
	}
}

// shows reports whether a sprite overlaps an area at some rotation.
func (s *Sprite) shows(w *World, e interp.Entity, area, camera geom.Rect) bool {
	center, half := s.Placement(w, e, camera)
	return s.RepeatX || geom.Around(center, geom.Vec2{}).Grow(half.Len()).Overlaps(area)
}

func (f *SpriteFinder) measure(content *project.Content) {
	if f.content == content {
		return
	}
	f.content, f.reach = content, f.reach[:0]
	for _, spec := range content.Specs {
		f.reach = append(f.reach, reachOf(spec, content))
	}
}

// reachOf is how far from its position an entity's sprite can show, at a scale of 1. It is infinite if that depends on the camera.
func reachOf(spec *project.Spec, content *project.Content) float32 {
	if !component.Has[Sprite](spec.Components) {
		return 0
	}
	s := component.Get[Sprite](spec.Components)
	reach := s.Offset.Len() + s.Size(content).Scale(0.5).Len()
	if s.Fixed || s.RepeatX || s.Parallax != geom.V(1, 1) || reach >= math.MaxFloat32 {
		return float32(math.Inf(1))
	}
	return math.Nextafter32(float32(reach), math.MaxFloat32)
}

// scan lists the slots whose sprites could reach an area. Some may have no sprite, or no entity.
func (f *SpriteFinder) scan(w *World, area geom.Rect) {
	center, half := area.Center(), area.Size().Scale(0.5)
	near, reaches, scales, specs := f.near[:0], f.reach, w.scales[:len(w.pos)], w.specs[:len(w.pos)]
	for slot, p := range w.pos {
		spec := int(specs[slot])
		if uint(spec) >= uint(len(reaches)) { // a free slot has the spec of some earlier version
			continue
		}
		reach := float64(float64(reaches[spec]) * (math.Abs(scales[slot].X) + math.Abs(scales[slot].Y)))
		if math.Abs(p.X-center.X) > half.X+reach || math.Abs(p.Y-center.Y) > half.Y+reach {
			continue
		}
		near = append(near, int32(slot))
	}
	f.near = near
}
