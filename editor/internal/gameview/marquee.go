package gameview

import (
	"pinwheel/editor/internal/selection"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

// A marquee is the drag of a box that selects what it touches.
type marquee struct {
	start    geom.Vec2 // in the world
	dragging bool
	canceled bool
	touched  []interp.Entity
}

func (p *Panel) marqueeBox() ui.Rect {
	return geom.Bounds(p.view.ToScreen(p.marquee.start), p.u.Mouse())
}

// continueMarquee selects only at the release, since each new selection makes the session replay.
func (p *Panel) continueMarquee(res ui.Response) {
	m := p.marquee
	m.canceled = m.canceled || res.Dragging && p.u.Shortcut("Escape")
	m.dragging = res.Dragging && !m.canceled
	if m.dragging {
		box := p.marqueeBox()
		m.touched = p.selectable(func(e interp.Entity) bool { return p.screenBounds(e).Overlaps(box) })
	}
	p.view.Dragging = m.dragging
	if res.Held {
		return
	}
	p.marquee = nil
	switch {
	case !m.dragging:
	case p.u.Input().Mods&rawinput.Shift != 0:
		p.selectEntities(append(p.Selection.Entities(), m.touched...)...)
	default:
		p.selectEntities(m.touched...)
	}
}

// selectable lists the outermost entities that pass a test, except maps, backdrops and what is hidden.
func (p *Panel) selectable(test func(interp.Entity) bool) (entities []interp.Entity) {
	w, root := p.world(), p.root()
	for _, e := range w.Entities() {
		if e != root && !w.Hidden(e) && test(e) && world.Get[world.Tilemap](w, e) == nil && !p.isBackdrop(e) {
			entities = append(entities, e)
		}
	}
	return selection.Outermost(w, entities)
}

func (p *Panel) selectAll() {
	p.setTool(arrangeTool)
	p.selectEntities(p.selectable(func(e interp.Entity) bool { return p.checkEditable(e) == nil })...)
}

func (p *Panel) drawMarquee() {
	m := p.marquee
	if m == nil || !m.dragging {
		return
	}
	for _, e := range m.touched[:min(len(m.touched), maxMarks)] {
		p.u.Stroke(p.screenBounds(e).Grow(2), 3, 1.5, theme.Accent)
	}
	p.drawOutline(p.marqueeBox(), 0, theme.Accent)
}
