package view

import (
	"math"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

// A surface is the rectangle of a widget in the world, and how to draw on it.
type surface struct {
	box     geom.Rect
	pixel   float64 // the size in the world of one of the widget's pixels
	opacity float64
}

func (r *Renderer) surfaceOf(e interp.Entity) surface {
	g := r.world.Widget(e)
	box, pixel := g.Placement(r.world, e, r.camera)
	return surface{box, pixel, g.Opacity}
}

func (r *Renderer) paint(s surface, box geom.Rect, c component.Color) {
	c[3] *= s.opacity
	if c[3] > 0 && !box.Empty() {
		r.fill(box.Intersect(r.shown.Grow(1)), c)
	}
}

// outline draws a line of one pixel inside a rectangle's edges. With rounded, it leaves out the corners.
func (r *Renderer) outline(s surface, box geom.Rect, c component.Color, rounded bool) {
	p, corner := s.pixel, 0.0
	if rounded {
		corner = p
	}
	r.paint(s, geom.XYWH(box.Min.X+corner, box.Min.Y, box.W()-2*corner, p), c)
	r.paint(s, geom.XYWH(box.Min.X+corner, box.Max.Y-p, box.W()-2*corner, p), c)
	r.paint(s, geom.XYWH(box.Min.X, box.Min.Y+p, p, box.H()-2*p), c)
	r.paint(s, geom.XYWH(box.Max.X-p, box.Min.Y+p, p, box.H()-2*p), c)
}

// drawWidget draws what lies under an entity's sprite and text.
func (r *Renderer) drawWidget(e interp.Entity) {
	w, s := r.world, r.surfaceOf(e)
	button := world.Get[world.Button](w, e)
	if p := world.Get[world.Panel](w, e); p != nil {
		r.drawPanel(e, s, p)
	} else if button != nil && world.Get[world.Sprite](w, e) == nil {
		fill := r.colorForLook(e, component.Color{0.22, 0.27, 0.4, 1})
		r.paint(s, s.box.Grow(-s.pixel), fill)
		r.outline(s, s.box, shade(fill, 1.35), true)
	}
	if b := world.Get[world.Bar](w, e); b != nil {
		r.paint(s, s.box, b.BackColor)
		padding := w.Widget(e).Padding.Scale(s.pixel)
		r.paint(s, filledPart(geom.Rect{Min: s.box.Min.Add(padding), Max: s.box.Max.Sub(padding)}, w.Text(b.Direction), b.Share(w, e)), b.Color)
	}
	if slider := world.Get[world.Slider](w, e); slider != nil {
		r.drawSlider(e, s, slider)
	} else if button != nil && e == w.Focus() {
		r.outline(s, s.box.Grow(s.pixel), button.FocusColor, true)
	}
}

func filledPart(box geom.Rect, direction string, share float64) geom.Rect {
	empty := box.Size().Scale(1 - share)
	switch direction {
	case "left":
		box.Min.X += empty.X
	case "up":
		box.Min.Y += empty.Y
	case "down":
		box.Max.Y -= empty.Y
	default:
		box.Max.X -= empty.X
	}
	return box
}

func (r *Renderer) drawSlider(e interp.Entity, s surface, slider *world.Slider) {
	knob := slider.Knob(s.box, slider.Share(r.world, e))
	track := geom.Around(s.box.Center(), geom.V(s.box.W()/2, s.box.H()/6))
	r.paint(s, track, slider.BackColor)
	track.Max.X = knob.Center().X
	r.paint(s, track, slider.Color)
	r.paint(s, knob, r.colorForLook(e, slider.KnobColor))
	if e == r.world.Focus() {
		r.outline(s, s.box.Grow(2*s.pixel), slider.FocusColor, true)
	}
}

func shade(c component.Color, factor float64) component.Color {
	return component.Color{c[0] * factor, c[1] * factor, c[2] * factor, c[3]}
}

// colorForLook returns the color of a control in its present look, given its normal color.
func (r *Renderer) colorForLook(e interp.Entity, normal component.Color) component.Color {
	look := r.world.Look(e)
	if own := r.ownColor(e, look); own[3] > 0 {
		return own
	}
	return shade(normal, [...]float64{world.Normal: 1, world.Hovered: 1.3, world.Pressed: 0.75, world.Disabled: 1}[look])
}

// ownColor returns the color that an entity's button gives for a look. Its alpha is 0 if there is none.
func (r *Renderer) ownColor(e interp.Entity, look world.Look) component.Color {
	b := world.Get[world.Button](r.world, e)
	if b == nil {
		return component.Color{}
	}
	return [...]component.Color{world.Hovered: b.HoverColor, world.Pressed: b.PressedColor, world.Disabled: b.DisabledColor}[look]
}

// tintInBox returns the tint of a sprite that is in a box, given its own.
func (r *Renderer) tintInBox(e interp.Entity, g *world.Widget, tint component.Color) component.Color {
	if world.Get[world.Button](r.world, e) != nil && world.Get[world.Panel](r.world, e) == nil {
		tint = r.colorForLook(e, tint)
	}
	tint[3] *= g.Opacity
	return tint
}

func (r *Renderer) drawPanel(e interp.Entity, s surface, p *world.Panel) {
	tint, frame := p.Color, int(min(p.Frame, math.MaxInt32))
	texture := r.textures.asset(p.Image)
	if world.Get[world.Button](r.world, e) != nil {
		look := r.world.Look(e)
		hasFrames := texture != nil && p.FrameSize.X > 0 && p.FrameSize.Y > 0
		if hasFrames {
			frame += int(look)
		}
		if !hasFrames || r.ownColor(e, look)[3] > 0 {
			tint = r.colorForLook(e, tint)
		}
	}
	if texture == nil {
		r.paint(s, s.box, tint)
	} else {
		tint[3] *= s.opacity
		from := sheetFrame(texture.Bounds(), p.FrameSize, frame)
		slice := min(p.Slice, from.W()/2, from.H()/2)
		sources, targets := nineSlices(from, slice), nineSlices(s.box, min(slice*s.pixel, s.box.W()/2, s.box.H()/2))
		for i, to := range targets {
			if !to.Empty() && !sources[i].Empty() {
				r.quads.add(texture, sources[i], corners(geom.Rect{Min: r.snap(to.Min), Max: r.snap(to.Max)}), tint)
			}
		}
	}
	r.outline(s, s.box, p.Outline, false)
}

// nineSlices cuts a rectangle into corners of a side, edges and a middle, row by row.
func nineSlices(box geom.Rect, side float64) (slices [9]geom.Rect) {
	inner := box.Grow(-side)
	cuts := [4]geom.Vec2{box.Min, inner.Min, inner.Max, box.Max}
	for i := range slices {
		slices[i] = geom.Rect{Min: geom.V(cuts[i%3].X, cuts[i/3].Y), Max: geom.V(cuts[i%3+1].X, cuts[i/3+1].Y)}
	}
	return slices
}
