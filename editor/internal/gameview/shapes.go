package gameview

import (
	"math"

	"pinwheel/editor/internal/scenefile"
	"pinwheel/editor/internal/sheet"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// This file has the handles that move and resize the selected entity's collider and hitbox.

const collider, hitbox = "collider", "hitbox"

type shapeForm uint8

const (
	boxForm shapeForm = iota
	circleForm
	polygonForm
)

// A shape is a collider or a hitbox of an entity.
type shape struct {
	entity    interp.Entity
	component string
	form      shapeForm
	bounds    geom.Rect // in the world
	offset    geom.Vec2 // as the file writes it
	mirror    geom.Vec2 // -1 on an axis on which the offset is flipped, and else 1
	color     draw.Color
}

// shapeOf returns an entity's collider or hitbox, even one that is not enabled.
func (p *Panel) shapeOf(e interp.Entity, componentName string) (s shape, ok bool) {
	w := p.world()
	s = shape{entity: e, component: componentName, mirror: geom.V(1, 1)}
	if c := world.Get[world.Collider](w, e); c != nil && componentName == collider {
		inWorld, _ := w.Collider(e)
		s.bounds, s.offset, s.color = inWorld.Bounds(), c.Offset, colliderColor(c)
		if c.IsPolygon {
			s.form = polygonForm
		} else if c.Radius > 0 {
			s.form = circleForm
		}
		return s, true
	}
	if h := world.Get[world.Hitbox](w, e); h != nil && componentName == hitbox {
		if sprite := world.Get[world.Sprite](w, e); sprite != nil && sprite.FlipX {
			s.mirror.X = -1
		}
		s.bounds, s.offset, s.color = geom.Around(w.Locate(e).Add(h.Offset.Mul(s.mirror)), h.Size.Scale(0.5)), h.Offset, theme.Failure
		return s, true
	}
	return s, false
}

// runShapeHandles puts handles on those of the selected entity's shapes that show.
func (p *Panel) runShapeHandles() {
	e := p.only()
	if e == 0 || p.checkEditable(e) != nil {
		return
	}
	if s, ok := p.shapeOf(e, collider); ok && (p.overlays.colliders || invisible(p.world(), e) && p.prefab == "") {
		p.runShape(s, -1)
	}
	if s, ok := p.shapeOf(e, hitbox); ok && p.overlays.hitboxes {
		p.drawDashed(p.view.RectToScreen(s.bounds), s.color) // The overlay leaves out one that is not enabled.
		p.runShape(s, 1)
	}
}

// runShape draws a shape's handles, and under it a tag by which it is moved. The tag is to one side, to leave room for the other shape's.
func (p *Panel) runShape(s shape, side float64) {
	const smallest = 20 // on screen. Handles would cover a smaller shape, and keep its entity from being dragged
	u, id, box := p.u, p.id.With(s.component), p.view.RectToScreen(s.bounds)
	dragged := p.drag != nil && p.drag.handle.Within(id)
	if !box.Overlaps(p.view.Screen) || max(box.W(), box.H()) < smallest && !dragged {
		return
	}
	if s.form != polygonForm {
		begin := func(side geom.Vec2) *drag { return p.beginShapeResize(s, side) }
		p.runHandles(handles{id: id, box: box, color: s.color, edgesOnly: s.form == circleForm, begin: begin})
	}
	style := theme.Small().In(s.color).Center()
	half := geom.V(math.Ceil(u.Width(s.component, style)/2)+6, 9)
	at := ui.Inset(p.view.Screen, half.X+2, half.Y+2).Clamp(geom.V(box.Center().X+side*(half.X+1), box.Max.Y+half.Y+7))
	tag := geom.Around(rounded(at), half)
	res := u.Interact(id.With("tag"), tag)
	u.Box(tag, theme.Radius, theme.Panel.Alpha(0.92), s.color.Alpha(0.6))
	u.Label(tag, s.component, style)
	u.Tooltip(id.With("tag"), "Drag to move it, or click for its shape")
	if res.Hovered {
		u.SetCursor(draw.CursorMove)
	}
	p.dragHandle(id.With("tag"), res, func() *drag { return p.beginShapeMove(s) })
	if res.Clicked || res.RightClicked {
		u.Open(id.With("menu"), geom.V(tag.Min.X, tag.Max.Y+2))
	}
	if u.IsOpen(id.With("menu")) {
		u.Menu(id.With("menu"), p.shapeMenu(s))
	}
}

func (p *Panel) beginShapeMove(s shape) *drag {
	d := p.newDrag(s.entity, "Move the "+s.component+" of")
	d.update = func(by geom.Vec2) {
		to := s.offset.Add(rounded(by.Mul(s.mirror)))
		p.u.Hint(ui.FormatNumber(to.X)+", "+ui.FormatNumber(to.Y), theme.Selected)
		p.editDragged(d, to, func(f *scenefile.File) error { return f.SetPoint(d.name, []string{s.component, "offset"}, to) })
	}
	return d
}

// beginShapeResize starts a drag that moves some edges by whole pixels. A circle keeps its center, and with Shift so does a box.
func (p *Panel) beginShapeResize(s shape, side geom.Vec2) *drag {
	d, centered := p.newDrag(s.entity, "Resize the "+s.component+" of"), s.form == circleForm || p.u.Input().Mods&rawinput.Shift != 0
	d.update = func(by geom.Vec2) {
		grown, was := rounded(by).Mul(side), s.bounds.Size()
		if s.form == circleForm {
			grown = geom.V(grown.X+grown.Y, grown.X+grown.Y)
		}
		if centered {
			grown = grown.Scale(2)
		}
		size, center := geom.V(max(1, was.X+grown.X), max(1, was.Y+grown.Y)), s.bounds.Center()
		if !centered {
			center = center.Add(size.Sub(was).Mul(side).Scale(0.5))
		}
		p.u.Hint(ui.FormatNumber(size.X)+" × "+ui.FormatNumber(size.Y), theme.Selected)
		p.editDragged(d, size, func(f *scenefile.File) error { return p.writeShape(f, s, s.form, geom.Around(center, size.Scale(0.5))) })
	}
	return d
}

// writeShape gives a shape a form that fills a rectangle of the world.
func (p *Panel) writeShape(f *scenefile.File, s shape, form shapeForm, bounds geom.Rect) error {
	tidy := func(v geom.Vec2) geom.Vec2 { return rounded(v.Scale(1000)).Scale(1.0 / 1000) } // A live position may have many digits.
	name, size := p.world().Name(s.entity), tidy(bounds.Size())
	key, value := "size", source.NewVec2(size)
	switch half := size.Scale(0.5); form {
	case circleForm:
		key, value = "radius", source.NewNumber(max(half.X, half.Y))
	case polygonForm:
		key, value = "points", pointsJSON([]geom.Vec2{half.Scale(-1), geom.V(half.X, -half.Y), half, geom.V(-half.X, half.Y)})
	}
	if err := f.Set(name, []string{s.component, key}, value); err != nil {
		return err
	}
	for _, other := range []string{"size", "radius", "points"} {
		if other == key {
			continue
		}
		if err := f.Revert(name, []string{s.component, other}, component.Set{}); err != nil {
			return err
		}
	}
	offset := tidy(bounds.Center().Sub(p.world().Locate(s.entity)).Mul(s.mirror))
	if now, _ := p.shapeOf(s.entity, s.component); offset == now.offset {
		return nil
	}
	return f.SetPoint(name, []string{s.component, "offset"}, offset)
}

func (p *Panel) reshape(s shape, form shapeForm, bounds geom.Rect) {
	p.editEntity(s.entity, "Shape the "+s.component+" of", func(f *scenefile.File, _ string) error { return p.writeShape(f, s, form, bounds) })
}

func (p *Panel) shapeMenu(s shape) (items []ui.MenuItem) {
	if s.component == collider {
		for form, label := range []string{boxForm: "Box", circleForm: "Circle", polygonForm: "Polygon"} {
			choose := func() {
				if shapeForm(form) != s.form {
					p.later(func() { p.reshape(s, shapeForm(form), s.bounds) })
				}
			}
			items = append(items, ui.MenuItem{Label: label, Checked: shapeForm(form) == s.form, Do: choose})
		}
		items = append(items, ui.MenuItem{})
	}
	fit := func() { p.later(func() { p.reshape(s, s.form, sheet.PictureBounds(p.world(), s.entity)) }) }
	return append(items, ui.MenuItem{Label: "Fit the picture", Disabled: world.Get[world.Sprite](p.world(), s.entity) == nil, Do: fit})
}

// drawShapeButton shows or hides one kind of shape. If the selected entity has none, it adds one that fits its picture.
func (p *Panel) drawShapeButton(r *ui.Rect, componentName string, shown *bool) {
	e := p.only()
	if e == 0 {
		return
	}
	s, has := p.shapeOf(e, componentName)
	button := ui.ButtonOptions{Icon: draw.IconEye, Label: labelOf(componentName), Tip: "Show it, with its handles", Flat: true, On: has && *shown}
	if !has {
		button.Icon, button.Tip = draw.IconPlus, "Add a "+componentName
	}
	width := p.u.ButtonWidth(button.Label) + theme.IconSize - 6
	if width > r.W() || !p.u.ButtonWith(p.id.With("show").With(componentName), ui.CutLeft(r, width), button) {
		return
	}
	*shown = !has || !*shown
	if !has {
		p.later(func() { p.reshape(s, boxForm, sheet.PictureBounds(p.world(), e)) })
	}
}
