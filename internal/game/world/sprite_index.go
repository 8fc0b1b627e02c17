package world

import (
	"iter"
	"math"
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// A spriteIndex finds the sprites in a part of the world. It is built when first asked, so a game that is not drawn has none.
//
// An entity that the simulation visits in every frame is active: it may move at any time, on any core,
// and is tested in each search. Any other is in a grid, and whatever moves it must call noteMoved.
// A sprite's size, offset and way of scrolling must stay those that its files give it.
type spriteIndex struct {
	reach        []float32 // by spec: see reachOf
	alwaysTested []int32   // the slots of active entities, and of sprites that are too large for the grid
	grid         spriteGrid
	near         []int32 // the slots that a search has found
}

// moves lists the slots whose place in a spriteIndex is out of date.
type moves struct {
	// watched says, by slot, that a move must be listed. It is false for a slot that is always tested, so
	// noteMoved writes nothing while behaviors run. It is empty while there is no index.
	watched []bool
	moved   []int32
}

// noteMoved must be called when an entity's position, scale, velocity or force is set,
// unless the entity is active or was spawned in this frame.
func (m *moves) noteMoved(slot int) {
	if slot < len(m.watched) && m.watched[slot] {
		m.watched[slot] = false
		m.moved = append(m.moved, int32(slot))
	}
}

// invalidate has the next search build the index again.
func (m *moves) invalidate() { m.watched, m.moved = m.watched[:0], m.moved[:0] }

// SpritesShowing yields the sprites that may overlap an area under a camera, whether or not they are hidden.
func (w *World) SpritesShowing(area, camera geom.Rect) iter.Seq2[interp.Entity, *Sprite] {
	index := &w.spriteIndex
	index.update(w)
	index.search(w, area.Grow(1)) // the margin covers rounding
	return func(yield func(interp.Entity, *Sprite) bool) {
		for _, slot := range index.near {
			e, s := w.records[slot].ID, w.sprites.at(int(slot))
			if s != nil && s.shows(w, e, area, camera) && !yield(e, s) {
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

// update inserts the slots that have moved, and those that are new.
func (x *spriteIndex) update(w *World) {
	m := &w.moves
	if len(m.watched) == 0 {
		x.reset(w.content)
	}
	for slot := len(m.watched); slot < len(w.pos); slot++ {
		m.watched = append(m.watched, false)
		x.insert(w, slot)
	}
	for _, slot := range m.moved {
		x.grid.remove(slot)
		x.insert(w, int(slot))
	}
	m.moved = m.moved[:0]
}

func (x *spriteIndex) reset(content *project.Content) {
	x.reach, x.alwaysTested = x.reach[:0], x.alwaysTested[:0]
	x.grid.clear()
	for _, spec := range content.Specs {
		x.reach = append(x.reach, reachOf(spec, content))
	}
}

// insert watches a slot, and puts any sprite in the grid, unless it must always be tested. That then lasts until a reset.
func (x *spriteIndex) insert(w *World, slot int) {
	e, hasSprite := w.records[slot].ID, w.sprites.at(slot) != nil
	fitsGrid := scaledReach(x.reach, w.specs[slot], w.scales[slot]) <= spriteCellSide
	if w.Alive(e) && w.isActive(e) || hasSprite && !fitsGrid {
		x.alwaysTested = append(x.alwaysTested, int32(slot))
		return
	}
	w.moves.watched[slot] = true
	if hasSprite {
		x.grid.add(int32(slot), w.pos[slot])
	}
}

// isActive reports whether a behavior, physics or a parent may move a living entity.
func (w *World) isActive(e interp.Entity) bool {
	slot, still := e.Slot(), geom.Vec2{}
	return w.Spec(e).Behavior != 0 || w.Parent(e) != 0 || w.vel[slot] != still || w.force[slot] != still ||
		w.bodies.at(slot) != nil || w.bounces.at(slot) != nil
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

// scaledReach is how far a sprite can show, given the reaches of the specs. It is NaN for an infinite reach at a scale of 0.
func scaledReach(reaches []float32, spec int32, scale geom.Vec2) float64 {
	if uint(spec) >= uint(len(reaches)) { // a free slot has the spec of some earlier version
		return 0
	}
	return float64(float64(reaches[spec]) * (math.Abs(scale.X) + math.Abs(scale.Y)))
}

// search lists the slots whose sprites could reach an area. Some may have no sprite, or no entity.
func (x *spriteIndex) search(w *World, area geom.Rect) {
	x.near = x.near[:0]
	x.addNear(w, area, x.alwaysTested)
	x.addNear(w, area, x.grid.slotsNear(area))
	if len(w.widgets.rows) == 0 {
		return
	}
	// The position of what is in a fixed box is not in the world, so all of those are near.
	x.near = slices.DeleteFunc(x.near, func(slot int32) bool { return w.inFixedBox(w.records[slot].ID) })
	for e, g := range w.widgets.all() {
		if g.Fixed {
			x.near = append(x.near, int32(e.Slot()))
		}
	}
}

func (x *spriteIndex) addNear(w *World, area geom.Rect, slots []int32) {
	center, half := area.Center(), area.Size().Scale(0.5)
	near, reaches, positions, scales, specs := x.near, x.reach, w.pos, w.scales[:len(w.pos)], w.specs[:len(w.pos)]
	for _, slot := range slots {
		p, reach := positions[slot], scaledReach(reaches, specs[slot], scales[slot])
		if math.Abs(p.X-center.X) > half.X+reach || math.Abs(p.Y-center.Y) > half.Y+reach {
			continue
		}
		near = append(near, slot)
	}
	x.near = near
}
