package gameview

import (
	"math"
	"strings"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// This file has the handles that resize and anchor the selected box of the interface.

func offsetKeys() []string   { return []string{"box", "offset"} }
func positionKeys() []string { return []string{"transform", "position"} }

// isBox reports whether an entity is a rectangle of the interface.
func isBox(w *world.World, e interp.Entity) bool {
	g := w.Widget(e)
	return g != nil && g.Boxed
}

// anchorOf returns the name of the anchor that an entity's files give it.
func (p *Panel) anchorOf(e interp.Entity) string {
	if set := scenefile.LatestSpec(p.Session, e).Components; component.Has[world.Box](set) {
		return p.Session.Content().Names.Text(component.Get[world.Box](set).Anchor)
	}
	return "none"
}

// placeField returns the field that moves an entity, and its value in the files.
// That is its box's offset if an anchor or a layout places it, and else its position.
func (p *Panel) placeField(e interp.Entity) (keys []string, value geom.Vec2) {
	spec := scenefile.LatestSpec(p.Session, e)
	if p.arranged(e) {
		return offsetKeys(), component.Get[world.Box](spec.Components).Offset
	}
	return positionKeys(), spec.Transform.Position
}

func (p *Panel) arranged(e interp.Entity) bool {
	g := p.world().Widget(e)
	return g != nil && g.Arranged
}

// onScreen reports whether a living entity is drawn in screen space.
func (p *Panel) onScreen(e interp.Entity) bool {
	if g := p.world().Widget(e); g != nil {
		return g.Fixed
	}
	return fixedToScreen(p.world().Components(e))
}

// toOwnPixels converts a distance in the world to the pixels in which an entity is placed: the screen's, or the world's.
func (p *Panel) toOwnPixels(e interp.Entity, by geom.Vec2) geom.Vec2 {
	if p.onScreen(e) {
		return by.Scale(p.Session.Content().Settings.View.X / p.world().View().W())
	}
	return by
}

// anchorArea returns the rectangle in the world to which a box is anchored, and the size there of a pixel of its offset.
func (p *Panel) anchorArea(e interp.Entity) (area geom.Rect, pixel float64) {
	w := p.world()
	if parent := w.Parent(e); parent != 0 && w.Widget(parent) != nil {
		box, zoom := w.Widget(parent).Placement(w, parent, w.View())
		padding := w.Widget(parent).Padding.Scale(zoom)
		return ui.Inset(box, padding.X, padding.Y), zoom
	}
	return w.View(), w.View().W() / p.Session.Content().Settings.View.X
}

// pointOf returns a point of a rectangle, from 0 to 1 on each axis.
func pointOf(r geom.Rect, point geom.Vec2) geom.Vec2 { return r.Min.Add(r.Size().Mul(point)) }

func rounded(v geom.Vec2) geom.Vec2 {
	return geom.V(math.Round(v.X)+0, math.Round(v.Y)+0) // Adding zero clears the sign of -0.
}

// editableBox returns the selected entity if it is a box that the arrange tool can change, and else 0.
func (p *Panel) editableBox() interp.Entity {
	if e := p.only(); p.tool == arrangeTool && e != 0 && isBox(p.world(), e) && p.checkEditable(e) == nil {
		return e
	}
	return 0
}

// setAnchor anchors a box and leaves it where it is. Choosing its present anchor again moves it onto that point.
func (p *Panel) setAnchor(e interp.Entity, anchor string) {
	w, spec := p.world(), scenefile.LatestSpec(p.Session, e)
	fields := source.NewObject().With("anchor", source.NewString(anchor))
	offset, wasArranged := geom.Vec2{}, p.arranged(e)
	point, anchored := world.AnchorPoint(anchor)
	switch area, pixel := p.anchorArea(e); {
	case anchor == "fill":
		fields = fields.With("size", source.NewVec2(geom.Vec2{}))
	case anchored && anchor != p.anchorOf(e) && pixel > 0:
		offset = rounded(pointOf(w.Bounds(e), point).Sub(pointOf(area, point)).Scale(1 / pixel))
	case !anchored && w.Widget(e).Root == e && w.Widget(e).Fixed:
		fields = fields.With("fixed", source.NewBool(true))
	}
	if offset != component.Get[world.Box](spec.Components).Offset {
		fields = fields.With("offset", source.NewVec2(offset))
	}
	position := w.Relative(e).Position
	p.editEntity(e, "Anchor", func(f *scenefile.File, name string) error {
		for _, field := range fields.Fields {
			if err := f.Set(name, []string{"box", field.Key}, field.Value); err != nil {
				return err
			}
		}
		if wasArranged && !anchored {
			return f.Move(name, position)
		}
		return nil
	})
}

func labelOf(name string) string {
	return strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], "_", " ")
}

// drawAnchorMenu draws the toolbar's button for the selected box's anchor. Its icon is a grid with that point lit.
func (p *Panel) drawAnchorMenu(r ui.Rect, e interp.Entity) {
	current := p.anchorOf(e)
	p.menuButton(p.id.With("anchor"), r, ui.ButtonOptions{Tip: "Anchor: " + labelOf(current)}, func() (items []ui.MenuItem) {
		for _, anchor := range world.Anchors() {
			choose := func() { p.later(func() { p.setAnchor(e, anchor) }) }
			items = append(items, ui.MenuItem{Label: labelOf(anchor), Checked: anchor == current, Do: choose})
		}
		return items
	})
	for _, anchor := range anchorPoints() {
		point, _ := world.AnchorPoint(anchor)
		at := pointOf(ui.Centered(r, 10, 10), point)
		if anchor == current || current == "fill" {
			p.u.Circle(at, 2.2, theme.Accent)
		} else {
			p.u.Circle(at, 1.2, theme.TextDim)
		}
	}
}

// anchorPoints lists the anchors that are one of the nine points.
func anchorPoints() []string { return world.Anchors()[1:10] }

// drawAnchors outlines the area to which a box can be anchored, with a pin to click at each of its nine points.
func (p *Panel) drawAnchors(e interp.Entity) {
	const radius, minSide = 4.0, 48.0
	inWorld, _ := p.anchorArea(e)
	u, current, box := p.u, p.anchorOf(e), p.screenBounds(e)
	if current == "none" && (p.arranged(e) || !p.onScreen(e) && p.world().Widget(e).Root == e) {
		return // A layout or the world places it. The toolbar's menu can still anchor it.
	}
	area := p.view.RectToScreen(inWorld)
	p.drawDashed(area, theme.Accent.Alpha(0.7))
	for _, anchor := range anchorPoints() {
		point, _ := world.AnchorPoint(anchor)
		at := p.view.Screen.Grow(-radius - 1).Clamp(pointOf(area, point))
		if anchor == current {
			u.Line(draw.Pen{Width: 1, Color: theme.Accent}, at, pointOf(box, point))
			u.Circle(at, radius+1, theme.Shadow.Alpha(0.7))
			u.Circle(at, radius, theme.Accent)
		}
		if min(area.W(), area.H()) < minSide || box.Grow(handleSize).Contains(at) || p.drag != nil {
			continue
		}
		id := p.id.With("anchor").With(anchor)
		res := u.Interact(id, geom.Around(at, geom.V(radius+3, radius+3)))
		if anchor != current {
			u.Circle(at, radius, theme.Background.Alpha(0.8))
			u.Ring(at, radius, 1.5, theme.Accent)
			u.Tooltip(id, "Anchor it here")
		} else {
			u.Tooltip(id, "Move it onto its anchor")
		}
		if res.Hovered {
			u.Ring(at, radius+2.5, 1.5, draw.White)
			u.SetCursor(draw.CursorHand)
		}
		if res.Clicked {
			p.later(func() { p.setAnchor(e, anchor) })
		}
	}
}

// A resize is the drag of one of a box's handles.
type resize struct {
	side         geom.Vec2 // see runHandles
	size, given  geom.Vec2 // as it was laid out, and as the files gave it
	scale        geom.Vec2 // in the world or on the screen
	pivot        geom.Vec2 // the point of the box that stays when its size changes, from 0 to 1
	fills, moves bool      // moves is unset for a box that a layout places
}

func (p *Panel) beginResize(e interp.Entity, side geom.Vec2) *drag {
	w, d := p.world(), p.newDrag(e, "Resize")
	pivot, anchored := world.AnchorPoint(p.anchorOf(e))
	scale := w.Transform(e).Scale
	r := &resize{
		side: side, size: w.Widget(e).Size, given: component.Get[world.Box](scenefile.LatestSpec(p.Session, e).Components).Size,
		scale: geom.V(math.Abs(scale.X), math.Abs(scale.Y)), pivot: pivot, fills: p.anchorOf(e) == "fill", moves: anchored || !p.arranged(e),
	}
	d.update = func(by geom.Vec2) { p.updateResize(d, r, p.toOwnPixels(e, by)) }
	return d
}

// updateResize changes the size, and moves the box so that its opposite edges stay where they are.
func (p *Panel) updateResize(d *drag, r *resize, by geom.Vec2) {
	grown := inSpace(project.Transform{Scale: r.scale}.Space(geom.V(1, 1)), by).Mul(r.side)
	size := p.snap(r.size.Add(grown), 0)
	var given, change geom.Vec2
	given.X, change.X = r.resizeAxis(r.side.X, r.size.X, r.given.X, size.X)
	given.Y, change.Y = r.resizeAxis(r.side.Y, r.size.Y, r.given.Y, size.Y)
	p.u.Hint(ui.FormatNumber(r.size.X+change.X)+" × "+ui.FormatNumber(r.size.Y+change.Y), theme.Selected)

	fixedEdge := geom.V(1, 1).Sub(r.side).Scale(0.5)
	to := d.from.Add(inSpace(d.space, change.Mul(r.scale).Mul(r.pivot.Sub(fixedEdge))))
	p.editDragged(d, given, func(f *scenefile.File) error {
		if err := f.Set(d.name, []string{"box", "size"}, source.NewVec2(given)); err != nil {
			return err
		}
		if _, now := p.placeField(d.entity); !r.moves || to == now {
			return nil
		}
		return f.Set(d.name, d.keys, source.NewVec2(to))
	})
}

// resizeAxis returns the length to write, and by how much the box grows. One that goes by the room around it still does.
func (r *resize) resizeAxis(side, size, given, wanted float64) (length, change float64) {
	if side == 0 {
		return given, 0
	}
	change = max(1, wanted) - size
	if relative := given < 0 || r.fills && given == 0; relative && (given+change < 0 || r.fills && given+change == 0) {
		return given + change, change
	}
	return size + change, change
}
