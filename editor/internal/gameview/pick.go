package gameview

import (
	"cmp"
	"math"
	"slices"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// leastTarget is how wide a small thing is to the pointer, on screen.
const leastTarget = 12.0

// A rank orders what is under the pointer, before size does.
type rank uint8

const (
	thing rank = iota
	unseen
	tile    // a map, where it has a tile
	nothing // a place in the cycle, so that a click on the sky clears the selection
	scenery // a backdrop, or a map where it has none
)

type target struct {
	entity vm.Entity
	rank   rank
	area   float64
}

// invisible reports whether the game draws nothing for an entity.
func invisible(p *project.Parts) bool {
	return (p.Has&project.HasSprite == 0 || p.Sprite.Color[3] == 0) &&
		(p.Has&project.HasText == 0 || p.Text.Text == 0 || p.Text.Color[3] == 0) &&
		(p.Has&project.HasTilemap == 0 || p.Tilemap.Path == 0)
}

// box is what an entity covers on screen. Of an invisible one, that is its collider or its marker.
func (s *Stage) box(e vm.Entity) ui.Rect {
	w := s.world()
	extent := w.Extent(e)
	if parts := w.Parts(e); invisible(&parts) {
		extent = geom.Around(w.Locate(e), geom.Vec2{})
		if shape, ok := w.Collider(e); ok {
			extent = shape.Bounds()
		}
	}
	r := s.view.rect(extent)
	return geom.Around(r.Center(), geom.V(max(r.W(), leastTarget), max(r.H(), leastTarget)).Scale(0.5))
}

// targets lists what is under the pointer, the likeliest first.
func (s *Stage) targets() []target {
	w, mouse, screenful := s.world(), s.u.Mouse(), s.view.rect(s.world().View())
	targets := []target{{rank: nothing}}
	if !s.view.Screen.Contains(mouse) {
		return targets
	}
	var repeating []vm.Entity
	for e, sprite := range w.Sprites() {
		if sprite.RepeatX {
			repeating = append(repeating, e)
		}
	}
	for _, e := range w.Entities() {
		repeats := slices.Contains(repeating, e)
		if !repeats && !w.Extent(e).Union(geom.Around(w.Locate(e), geom.V(1, 1))).Grow(leastTarget/s.view.Zoom()).Contains(s.pointer()) {
			continue
		}
		box, parts := s.box(e), w.Parts(e)
		if repeats {
			box.Min.X, box.Max.X = s.view.Screen.Min.X, s.view.Screen.Max.X
		}
		t := target{entity: e, area: box.W() * box.H()}
		switch {
		case !box.Contains(mouse):
			continue
		case invisible(&parts):
			if t.rank = unseen; s.tool != arrange && (!s.shows.colliders || parts.Has&project.HasCollider == 0) {
				continue
			}
		case parts.Has&project.HasTilemap != 0:
			if t.rank = scenery; s.tileUnder(e).gid != 0 {
				t.rank = tile
			}
		case repeats || t.area > screenful.W()*screenful.H()/3:
			t.rank = scenery
		}
		targets = append(targets, t)
	}
	if e := s.Session.Selected(); s.onGhost() && !slices.ContainsFunc(targets, func(t target) bool { return t.entity == e }) {
		targets = append(targets, target{entity: e})
	}
	slices.SortFunc(targets, func(a, b target) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(math.Round(a.area), math.Round(b.area)), cmp.Compare(b.entity, a.entity))
	})
	return targets
}

// start is where the scene puts the selected entity, if a ghost shows that the game has carried it off.
func (s *Stage) start() (spec *project.Spec, at geom.Vec2, shown bool) {
	w, e := s.world(), s.Session.Selected()
	if s.tool != arrange || e == 0 || !w.Placed(e) {
		return nil, at, false
	}
	spec = scenefile.Written(s.Session, e)
	at = spec.Transform.Position
	return spec, at, !fixed(&spec.Parts) && spec.Has&project.HasCamera == 0 && at.Sub(w.Locate(e)).Len()*s.view.Zoom() > leastTarget
}

// onGhost reports whether the pointer is on the selected entity's ghost, and not on the entity.
func (s *Stage) onGhost() bool {
	spec, at, shown := s.start()
	return shown && s.ghostBox(spec, at).Grow(2).Contains(s.u.Mouse()) && !s.box(s.Session.Selected()).Contains(s.u.Mouse())
}

// pickOnClick selects what is clicked. Another click in the same place goes on to what is behind.
// A click that only gives the game the keys keeps the selection, so that its graph stays live.
func (s *Stage) pickOnClick(res ui.Response) {
	if !res.Clicked {
		return
	}
	targets, next := s.targets(), 0
	if s.arrived && s.tool == play && targets[0].rank > unseen {
		return
	}
	if !s.arrived && s.u.Mouse().Sub(s.clicked).Len() < 4 {
		next = slices.IndexFunc(targets, func(t target) bool { return t.entity == s.Session.Selected() }) + 1
	}
	s.clicked = s.u.Mouse()
	s.choose(targets[next%len(targets)].entity)
}
