package gameview

import (
	"cmp"
	"math"
	"slices"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

// minTargetSize is the least size on screen of the area in which a click picks an entity.
const minTargetSize = 12.0

// A rank is the priority of a target under the pointer, lowest first. Within a rank, the smaller target wins.
type rank uint8

const (
	rankVisible rank = iota
	rankInvisible
	rankTile    // a map, where it has a tile
	rankNone    // no entity, so that a click on the sky clears the selection
	rankScenery // a backdrop, or a map where it has none
)

type target struct {
	entity interp.Entity
	rank   rank
	area   float64
}

// invisible reports whether the game draws nothing for an entity.
func invisible(w *world.World, e interp.Entity) bool {
	if isBox(w, e) && slices.ContainsFunc([]string{"panel", "button", "bar", "slider"}, w.Spec(e).Components.Contains) {
		return false
	}
	sprite, text, tilemap := world.Get[world.Sprite](w, e), world.Get[world.Text](w, e), world.Get[world.Tilemap](w, e)
	return (sprite == nil || sprite.Color[3] == 0) &&
		(text == nil || text.Text == 0 || text.Color[3] == 0) &&
		(tilemap == nil || tilemap.Path == 0)
}

// screenBounds is what an entity covers on screen. For an invisible one, that is its collider or its marker.
func (p *Panel) screenBounds(e interp.Entity) ui.Rect {
	w := p.world()
	extent := w.Bounds(e)
	if invisible(w, e) && !isBox(w, e) {
		extent = geom.Around(w.Locate(e), geom.Vec2{})
		if shape, ok := w.Collider(e); ok {
			extent = shape.Bounds()
		}
	}
	r := p.view.RectToScreen(extent)
	return geom.Around(r.Center(), geom.V(max(r.W(), minTargetSize), max(r.H(), minTargetSize)).Scale(0.5))
}

// isBackdrop reports whether an entity covers so much that a click or a marquee should pass over it, as a picture behind the level does.
func (p *Panel) isBackdrop(e interp.Entity) bool {
	w := p.world()
	sprite, size, view := world.Get[world.Sprite](w, e), w.Bounds(e).Size(), w.View().Size()
	return sprite != nil && sprite.RepeatX || size.X*size.Y > view.X*view.Y/3
}

// targets lists what is under the pointer, the likeliest first.
func (p *Panel) targets() []target {
	w, mouse := p.world(), p.u.Mouse()
	targets := []target{{rank: rankNone}}
	if !p.view.Screen.Contains(mouse) {
		return targets
	}
	var repeating []interp.Entity
	for e, sprite := range world.All[world.Sprite](w) {
		if sprite.RepeatX {
			repeating = append(repeating, e)
		}
	}
	for _, e := range w.Entities() {
		if w.Hidden(e) && e != p.Session.Selected() {
			continue
		}
		repeats := slices.Contains(repeating, e)
		if !repeats && !w.Bounds(e).Union(geom.Around(w.Locate(e), geom.V(1, 1))).Grow(minTargetSize/p.view.Zoom()).Contains(p.pointer()) {
			continue
		}
		box := p.screenBounds(e)
		if repeats {
			box.Min.X, box.Max.X = p.view.Screen.Min.X, p.view.Screen.Max.X
		}
		t := target{entity: e, area: box.W() * box.H()}
		switch {
		case !box.Contains(mouse):
			continue
		case invisible(w, e):
			t.rank = rankInvisible
			if isBox(w, e) && p.isBackdrop(e) { // such as a HUD's, which fills the view
				t.rank = rankScenery
			}
			if p.tool != arrangeTool && (!p.overlays.colliders || world.Get[world.Collider](w, e) == nil) {
				continue
			}
		case world.Get[world.Tilemap](w, e) != nil:
			t.rank = rankScenery
			if p.tileUnder(e).gid != 0 {
				t.rank = rankTile
			}
		case p.isBackdrop(e):
			t.rank = rankScenery
		}
		targets = append(targets, t)
	}
	if e := p.Session.Selected(); p.onGhost() && !slices.ContainsFunc(targets, func(t target) bool { return t.entity == e }) {
		targets = append(targets, target{entity: e})
	}
	slices.SortFunc(targets, func(a, b target) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(math.Round(a.area), math.Round(b.area)), cmp.Compare(b.entity, a.entity))
	})
	return targets
}

// startPosition is where the scene file puts the selected entity. A ghost is shown there once the game has moved the entity away.
func (p *Panel) startPosition() (spec *project.Spec, at geom.Vec2, shown bool) {
	w, e := p.world(), p.only()
	if p.tool != arrangeTool || e == 0 || !w.Placed(e) {
		return nil, at, false
	}
	spec = scenefile.LatestSpec(p.Session, e)
	at = p.placeSpace(e).ToWorld(spec.Transform).Position
	return spec, at, !p.onScreen(e) && !p.arranged(e) && !component.Has[world.Camera](spec.Components) && at.Sub(w.Locate(e)).Len()*p.view.Zoom() > minTargetSize
}

// onGhost reports whether the pointer is on the selected entity's ghost, and not on the entity.
func (p *Panel) onGhost() bool {
	spec, at, shown := p.startPosition()
	return shown && p.ghostBox(spec, at).Grow(2).Contains(p.u.Mouse()) && !p.screenBounds(p.Session.Selected()).Contains(p.u.Mouse())
}

// pickOnClick selects what is clicked. Another click in the same place goes on to what is behind. With Shift, it adds or removes.
// A click that only gives the game the focus keeps the selection, so that its graph stays live.
// So does one that changed the scene, as a menu's button may.
func (p *Panel) pickOnClick(res ui.Response) {
	if !res.Clicked || p.pressedScene != p.world().SceneName() {
		return
	}
	targets, next := p.targets(), 0
	if p.tool == arrangeTool && p.u.Input().Mods&rawinput.Shift != 0 {
		p.Selection.Toggle(targets[0].entity)
		p.view.Picked = true
		return
	}
	if p.justFocused && p.tool == playTool && targets[0].rank > rankInvisible {
		return
	}
	if !p.justFocused && len(p.Selection.Entities()) <= 1 && p.u.Mouse().Sub(p.clicked).Len() < 4 {
		next = slices.IndexFunc(targets, func(t target) bool { return t.entity == p.Session.Selected() }) + 1
	}
	p.clicked = p.u.Mouse()
	p.selectEntities(targets[next%len(targets)].entity)
}
