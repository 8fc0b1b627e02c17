// Package draw is the draw list: a [Builder] collects shapes, text and images into a [Frame], which
// package screen paints and tests inspect. It needs no display.
//
// Units are device-independent pixels. [Builder.PushView] pans and zooms all that follows,
// [Builder.PushClip] bounds it, and [Builder.PushLayer] lifts it over the rest. [Builder.Pop] undoes
// each. Whatever is outside the clip emits nothing, and [Builder.Visible] lets a caller skip the work too.
package draw

import (
	"cmp"

	"pinwheel/internal/geom"
	"pinwheel/internal/typeset"
)

// Layer orders drawing and hit areas before the order of calls does.
type Layer int

const (
	LayerBase    Layer = iota
	LayerOverlay       // floats over the panels
	LayerDialog
	LayerPopup
	LayerTip // tooltips and whatever is being dragged
	layerCount
)

// A Builder builds one frame after another, reusing its memory. The zero value is ready for Begin.
type Builder struct {
	fonts  typeset.Fonts
	frame  Frame
	layers [layerCount][]Cmd
	scope  scope
	scopes []scope
}

// scope is the current view, clip and layer. A point p of the view is at p*zoom + origin in the window.
type scope struct {
	origin geom.Vec2
	zoom   float64
	clip   geom.Rect // in the window
	layer  Layer
}

// Begin starts a frame for a window of some size, with scale device pixels to a unit. A scale of 0 means 1.
func (d *Builder) Begin(size geom.Vec2, scale float64) {
	d.frame = Frame{Size: size, Scale: cmp.Or(scale, 1), Cmds: d.frame.Cmds[:0], points: d.frame.points[:0], widgets: d.frame.widgets[:0]}
	for i := range d.layers {
		d.layers[i] = d.layers[i][:0]
	}
	d.scope, d.scopes = scope{zoom: 1, clip: d.Window()}, d.scopes[:0]
}

// End finishes the frame, which is valid until the next Begin.
func (d *Builder) End() *Frame {
	for _, layer := range d.layers {
		d.frame.Cmds = append(d.frame.Cmds, layer...)
	}
	return &d.frame
}

// Window is the whole window.
func (d *Builder) Window() geom.Rect { return geom.Rect{Max: d.frame.Size} }

// PushClip limits drawing and hit areas to r.
func (d *Builder) PushClip(r geom.Rect) {
	d.scopes = append(d.scopes, d.scope)
	d.scope.clip = d.scope.clip.Intersect(d.RectToWindow(r))
}

// PushView puts the point (0, 0) at origin, and magnifies by zoom.
func (d *Builder) PushView(origin geom.Vec2, zoom float64) {
	d.scopes = append(d.scopes, d.scope)
	d.scope.origin = d.ToWindow(origin)
	d.scope.zoom *= zoom
}

// PushLayer moves to a layer, in window coordinates and with no clip.
func (d *Builder) PushLayer(layer Layer) {
	d.scopes = append(d.scopes, d.scope)
	d.scope = scope{zoom: 1, clip: d.Window(), layer: layer}
}

// Pop undoes the last PushClip, PushView or PushLayer.
func (d *Builder) Pop() {
	last := len(d.scopes) - 1
	d.scope, d.scopes = d.scopes[last], d.scopes[:last]
}

// ToWindow takes a point from the current view to the window.
func (d *Builder) ToWindow(p geom.Vec2) geom.Vec2 { return p.Scale(d.scope.zoom).Add(d.scope.origin) }

// FromWindow takes a point from the window to the current view.
func (d *Builder) FromWindow(p geom.Vec2) geom.Vec2 {
	return p.Sub(d.scope.origin).Scale(1 / d.scope.zoom)
}

// RectToWindow takes a rectangle from the current view to the window.
func (d *Builder) RectToWindow(r geom.Rect) geom.Rect {
	return geom.Rect{Min: d.ToWindow(r.Min), Max: d.ToWindow(r.Max)}
}

// Clip is the part of the current view that shows.
func (d *Builder) Clip() geom.Rect {
	return geom.Rect{Min: d.FromWindow(d.scope.clip.Min), Max: d.FromWindow(d.scope.clip.Max)}
}

// Visible reports whether any of r shows.
func (d *Builder) Visible(r geom.Rect) bool {
	return !d.scope.clip.Empty() && d.RectToWindow(r).Overlaps(d.scope.clip)
}

// SetCursor shapes the pointer for this frame.
func (d *Builder) SetCursor(c Cursor) { d.frame.Cursor = c }

// Clipped is the part of r that shows, in window coordinates.
func (d *Builder) Clipped(r geom.Rect) geom.Rect { return d.RectToWindow(r).Intersect(d.scope.clip) }

// Layer is the layer being drawn on.
func (d *Builder) Layer() Layer { return d.scope.layer }

// Zoom is how much the current view magnifies.
func (d *Builder) Zoom() float64 { return d.scope.zoom }

// SetCaret asks for text input for the field with this id. The input method's window opens at caret.
func (d *Builder) SetCaret(field string, caret geom.Rect) {
	d.frame.Field, d.frame.Caret = field, d.RectToWindow(caret)
}

// AddWidget lists a widget in [Frame.Items]. Its rectangle is in window coordinates.
func (d *Builder) AddWidget(id string, shown geom.Rect) {
	d.frame.widgets = append(d.frame.widgets, Item{ID: id, Rect: shown, Layer: d.scope.layer})
}
