package draw

import (
	"math"

	"pinwheel/internal/geom"
)

// emit adds a command whose Rect and lengths are in the current view.
func (d *Builder) emit(c Cmd) {
	if c.Color&0xff == 0 || !d.Visible(c.Rect.Grow(c.Width)) {
		return
	}
	s := &d.scope
	c.Rect, c.Clip, c.layer = d.RectToWindow(c.Rect), s.clip, s.layer
	c.Radius, c.Width, c.Size = c.Radius*s.zoom, c.Width*s.zoom, c.Size*s.zoom
	d.layers[s.layer] = append(d.layers[s.layer], c)
}

// Fill fills a rectangle with rounded corners.
func (d *Builder) Fill(r geom.Rect, radius float64, color Color) {
	d.emit(Cmd{Kind: CmdFill, Rect: r, Radius: radius, Color: color})
}

// Stroke outlines a rectangle with rounded corners, on the inside of its edge.
func (d *Builder) Stroke(r geom.Rect, radius, width float64, color Color) {
	d.emit(Cmd{Kind: CmdStroke, Rect: r, Radius: radius, Width: width, Color: color})
}

// Box is a Fill with a thin Stroke.
func (d *Builder) Box(r geom.Rect, radius float64, fill, border Color) {
	d.Fill(r, radius, fill)
	d.Stroke(r, radius, 1, border)
}

// Shadow is a Fill whose edge fades over blur to each side. In a bright color it is a glow.
func (d *Builder) Shadow(r geom.Rect, radius, blur float64, color Color) {
	d.emit(Cmd{Kind: CmdShadow, Rect: r, Radius: radius, Width: blur, Color: color})
}

// Circle fills a circle.
func (d *Builder) Circle(center geom.Vec2, radius float64, color Color) {
	d.Fill(geom.Around(center, geom.V(radius, radius)), radius, color)
}

// Ring outlines a circle.
func (d *Builder) Ring(center geom.Vec2, radius, width float64, color Color) {
	d.Stroke(geom.Around(center, geom.V(radius, radius)), radius, width, color)
}

// Icon draws an icon as large as fits in the middle of r. It is sharpest at IconSize.
func (d *Builder) Icon(r geom.Rect, icon Icon, color Color) {
	if side := min(r.W(), r.H()); icon != NoIcon {
		d.emit(Cmd{Kind: CmdIcon, Rect: geom.Around(r.Center(), geom.V(side/2, side/2)), Icon: icon, Color: color})
	}
}

// Image stretches part of the image with this key over r. An empty source, which
// is in the image's pixels, means all of it. A tint of White leaves its colors alone.
func (d *Builder) Image(r geom.Rect, key string, source geom.Rect, tint Color) {
	d.emit(Cmd{Kind: CmdImage, Rect: r, Text: key, Source: source, Color: tint})
}

// Triangle fills a triangle.
func (d *Builder) Triangle(a, b, c geom.Vec2, color Color) {
	d.path(CmdPolygon, []geom.Vec2{a, b, c}, 0, color)
}

// Arrowhead fills a triangle with its tip at tip, pointing along direction.
func (d *Builder) Arrowhead(tip, direction geom.Vec2, size float64, color Color) {
	along := direction.Unit().Scale(size)
	back, side := tip.Sub(along), geom.V(-along.Y, along.X).Scale(0.55)
	d.Triangle(tip, back.Add(side), back.Sub(side), color)
}

func (d *Builder) path(kind Kind, points []geom.Vec2, width float64, color Color) {
	bounds := geom.Bounds(points...)
	if len(points) < 2 || !d.Visible(bounds.Grow(width)) {
		return
	}
	from := len(d.frame.points)
	for _, p := range points {
		d.frame.points = append(d.frame.points, d.ToWindow(p))
	}
	d.emit(Cmd{Kind: kind, Rect: bounds, Points: d.frame.points[from:], Width: width, Color: color})
}

// Pen says how a line is drawn.
type Pen struct {
	Width     float64
	Color     Color
	Dash, Gap float64 // solid unless both are set
	Phase     float64 // raising it moves the dashes toward the end
}

// Line joins points with straight lines.
func (d *Builder) Line(pen Pen, points ...geom.Vec2) {
	period := pen.Dash + pen.Gap
	if pen.Dash <= 0 || pen.Gap <= 0 || period*d.scope.zoom < 2 {
		d.path(CmdLine, points, pen.Width, pen.Color)
		return
	}
	clip := d.Clip()
	at := -pen.Phase // along the line, at the start of each segment
	for i := 1; i < len(points); i++ {
		a, step := points[i-1], points[i].Sub(points[i-1])
		length, along := step.Len(), step.Unit()
		// Only the part near the clip is dashed, so a very long segment costs no more.
		middle, reach := clip.Center().Sub(a).Dot(along), clip.Size().Len()/2
		from, to := max(0, middle-reach), min(length, middle+reach)
		first := math.Floor((at+from)/period)*period - at
		for n := 0.0; first+n*period < to && n*period <= 2*reach+period; n++ {
			start := first + n*period
			if s, e := max(start, 0), min(start+pen.Dash, length); s < e {
				d.path(CmdLine, []geom.Vec2{a.Add(along.Scale(s)), a.Add(along.Scale(e))}, pen.Width, pen.Color)
			}
		}
		at += length
	}
}

// Curve is a cubic Bézier curve from its first point to its last.
type Curve [4]geom.Vec2

// WireAcross is an S-shaped curve that heads right at both its ends.
func WireAcross(from, to geom.Vec2) Curve {
	reach := geom.V(max(min(math.Abs(to.X-from.X)/2, 200), min(to.Sub(from).Len()/3, 36)), 0)
	return Curve{from, from.Add(reach), to.Sub(reach), to}
}

// At is the curve's point at t, from 0 to 1.
func (c Curve) At(t float64) geom.Vec2 {
	a, b, d := c[0].Lerp(c[1], t), c[1].Lerp(c[2], t), c[2].Lerp(c[3], t)
	return a.Lerp(b, t).Lerp(b.Lerp(d, t), t)
}

// Bounds holds the whole curve.
func (c Curve) Bounds() geom.Rect { return geom.Bounds(c[:]...) }

// Distance is how far p is from the curve.
func (c Curve) Distance(p geom.Vec2) float64 {
	const steps = 32
	nearest, from := math.Inf(1), c[0]
	for i := 1.0; i <= steps; i++ {
		to := c.At(i / steps)
		nearest, from = min(nearest, segmentDistance(p, from, to)), to
	}
	return nearest
}

func segmentDistance(p, a, b geom.Vec2) float64 {
	ab := b.Sub(a)
	t := clamp(p.Sub(a).Dot(ab)/max(ab.Dot(ab), 1e-12), 0, 1)
	return p.Sub(a.Lerp(b, t)).Len()
}

// Wire draws a curve, in as few segments as look smooth at this zoom.
func (d *Builder) Wire(pen Pen, c Curve) {
	if !d.Visible(c.Bounds().Grow(pen.Width)) {
		return
	}
	bend := max(c[0].Add(c[2]).Sub(c[1].Scale(2)).Len(), c[1].Add(c[3]).Sub(c[2].Scale(2)).Len())
	var points [65]geom.Vec2
	steps := clamp(int(2*math.Sqrt(bend*d.scope.zoom*d.frame.Scale)), 2, len(points)-1)
	for i := range steps + 1 {
		points[i] = c.At(float64(i) / float64(steps))
	}
	d.Line(pen, points[:steps+1]...)
}
