package screen

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/typeset"
)

// minText is the size in pixels under which text is only a smudge, and is drawn as one.
const minText = 3.5

type painter struct {
	mesh
	fonts *typeset.Fonts
	atlas *atlas
	dst   *ebiten.Image
	clip  image.Rectangle
	scale float64
}

func (p *painter) paint(dst *ebiten.Image, frame *draw.Frame, images func(string) *ebiten.Image) {
	if len(frame.Cmds) == 0 {
		return
	}
	if p.atlas == nil {
		p.fonts, p.atlas = typeset.NewFonts(), newAtlas()
	}
	p.dst, p.scale = dst, frame.Scale
	for i := range frame.Cmds {
		c := &frame.Cmds[i]
		// What lies well within both clips can join the batch under either.
		reach := pixels(c.Rect.Grow(c.Width+c.Size/2+1), p.scale)
		if clip := pixels(c.Clip, p.scale); clip != p.clip && (!reach.In(clip) || !reach.In(p.clip)) {
			p.flush()
			p.clip = clip
		}
		p.setColor(c.Color)
		switch c.Kind {
		case draw.CmdFill:
			p.fill(p.snap(c.Rect, c.Radius), c.Radius*p.scale)
		case draw.CmdStroke:
			p.stroke(p.snap(c.Rect, c.Radius), c.Radius*p.scale, c.Width*p.scale)
		case draw.CmdShadow:
			p.shadow(p.snap(c.Rect, c.Radius), c.Radius*p.scale, c.Width*p.scale)
		case draw.CmdPolygon:
			p.polygon(c.Points, p.scale)
		case draw.CmdLine:
			p.line(c.Points, p.scale, c.Width*p.scale)
		case draw.CmdText:
			p.text(c)
		case draw.CmdIcon:
			p.icon(c)
		case draw.CmdImage:
			p.image(c, images(c.Text))
		}
	}
	p.flush()
}

// snap puts a rectangle's edges on whole pixels. A circle keeps its place, to stay round and on its wire.
func (p *painter) snap(r geom.Rect, radius float64) geom.Rect {
	r = geom.Rect{Min: r.Min.Scale(p.scale), Max: r.Max.Scale(p.scale)}
	if r.Empty() || 2*radius*p.scale >= max(r.W(), r.H())-1e-6 {
		return r
	}
	x, y := math.Round(r.Min.X), math.Round(r.Min.Y)
	return geom.XYWH(x, y, max(1, math.Round(r.Max.X)-x), max(1, math.Round(r.Max.Y)-y))
}

func (p *painter) flush() { p.draw(p.atlas.image, ebiten.FilterNearest) }

func (p *painter) draw(src *ebiten.Image, filter ebiten.Filter) {
	if clip := p.clip.Intersect(p.dst.Bounds()); len(p.indices) > 0 && !clip.Empty() {
		options := ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha, Filter: filter}
		p.dst.SubImage(clip).(*ebiten.Image).DrawTriangles32(p.vertices, p.indices, src, &options)
	}
	p.vertices, p.indices = p.vertices[:0], p.indices[:0]
}

// text keeps each glyph where measuring put it, but rounds its size so that a zoom reuses masks.
func (p *painter) text(c *draw.Cmd) {
	size := c.Size * p.scale
	x, middle := c.Rect.Min.X*p.scale, c.Rect.Center().Y*p.scale
	if size < minText {
		p.setColor(c.Color.Alpha(0.35))
		p.fill(geom.XYWH(x, middle-size/4, c.Rect.W()*p.scale, size/2), 0)
		return
	}
	rounded, shifts := math.Round(size*2)/2, 4.0
	if size > 28 {
		rounded, shifts = math.Round(size), 1
	}
	stretch := max(1, rounded/maxMask)
	x, baseline := math.Round(x), math.Round(middle+size*typeset.CapHeight/2)
	for _, r := range c.Text {
		if r > ' ' && x+2*size > float64(p.clip.Min.X) && x-size < float64(p.clip.Max.X) {
			whole := math.Floor(x + 0.5/shifts)
			shift := uint8(math.Round((x - whole) * shifts))
			p.mask(maskKey{size: float32(min(rounded, maxMask)), r: r, font: c.Font, shift: shift % uint8(shifts)}, geom.V(whole, baseline), stretch)
		}
		x += p.fonts.Advance(c.Font, r) * size
	}
}

func (p *painter) icon(c *draw.Cmd) {
	side := max(1, math.Round(c.Rect.W()*p.scale))
	corner := c.Rect.Center().Scale(p.scale).Sub(geom.V(side/2, side/2))
	p.mask(maskKey{size: float32(min(side, maxMask)), icon: c.Icon}, geom.V(math.Round(corner.X), math.Round(corner.Y)), max(1, side/maxMask))
}

func (p *painter) mask(key maskKey, origin geom.Vec2, stretch float64) {
	s, ok := p.atlas.slots[key]
	if !ok {
		var mask *image.Alpha
		if key.icon != draw.NoIcon {
			mask = key.icon.Mask(int(key.size))
		} else {
			mask = p.fonts.Mask(key.font, key.r, float64(key.size), float64(key.shift)/4)
		}
		if !p.atlas.add(key, mask) {
			p.flush()
			p.atlas.reset()
			p.atlas.add(key, mask)
		}
		s = p.atlas.slots[key]
	}
	size := vec(s.bounds.Size())
	corner := origin.Add(vec(s.bounds.Min).Scale(stretch))
	p.quad(geom.Rect{Min: corner, Max: corner.Add(size.Scale(stretch))}, geom.Rect{Min: vec(s.at), Max: vec(s.at).Add(size)})
}

func (p *painter) image(c *draw.Cmd, src *ebiten.Image) {
	if src == nil {
		return
	}
	if !c.Source.Empty() {
		src = src.SubImage(pixels(c.Source, 1).Add(src.Bounds().Min)).(*ebiten.Image)
	}
	from, to := geom.Rect{Min: vec(src.Bounds().Min), Max: vec(src.Bounds().Max)}, p.snap(c.Rect, 0)
	if from.Empty() {
		return
	}
	filter := ebiten.FilterPixelated
	if times := to.W() / from.W(); times < 1 {
		filter = ebiten.FilterLinear
	} else if times == math.Floor(times) {
		filter = ebiten.FilterNearest
	}
	p.flush()
	p.quad(to, from)
	p.draw(src, filter)
}

func vec(p image.Point) geom.Vec2 { return geom.V(float64(p.X), float64(p.Y)) }
