package screen

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/glyphs"
	"pinwheel/internal/gpu"
	"pinwheel/internal/typeset"
)

// minTextSize is the size in pixels below which text is unreadable, and is drawn as a faint bar.
const minTextSize = 3.5

// textGamma thickens glyphs, since light text on a dark background otherwise looks thin.
const textGamma = 0.82

// A painter draws frames, in as few draw calls as their clips and images allow.
type painter struct {
	mesh
	fonts typeset.Fonts
	atlas *glyphs.Atlas
	dst   *ebiten.Image
	clip  image.Rectangle
	scale float64
}

func (p *painter) paint(dst *ebiten.Image, frame *draw.Frame, images func(string) gpu.Texture) {
	if len(frame.Cmds) == 0 {
		return
	}
	if p.atlas == nil {
		p.atlas = glyphs.NewAtlas(textGamma, p.flush)
	}
	p.dst, p.scale = dst, frame.Scale
	for i := range frame.Cmds {
		c := &frame.Cmds[i]
		if !paintable(c, p.scale) {
			continue
		}
		// A command that neither clip would cut can join the current batch.
		bounds := pixels(c.Rect.Grow(c.Width+c.Size/2+1), p.scale)
		if clip := pixels(c.Clip, p.scale); clip != p.clip && (!bounds.In(clip) || !bounds.In(p.clip)) {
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

// paintable is false for a command with a number that cannot be drawn, as an overlay on a runaway entity may have.
func paintable(c *draw.Cmd, scale float64) bool {
	const maxMaskSide = 1024 // of a glyph or an icon, in pixels
	maskSide := c.Size
	if c.Kind == draw.CmdIcon {
		maskSide = c.Rect.W()
	}
	return gpu.Holds(c.Rect.Min.X, c.Rect.Min.Y, c.Rect.Max.X, c.Rect.Max.Y, c.Radius, c.Width) && c.Radius >= 0 && maskSide*scale <= maxMaskSide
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

func (p *painter) flush() { p.draw(p.atlas.Texture(), ebiten.FilterNearest) }

func (p *painter) draw(src *ebiten.Image, filter ebiten.Filter) {
	if clip := p.clip.Intersect(p.dst.Bounds()); len(p.indices) > 0 && !clip.Empty() {
		options := ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha, Filter: filter}
		p.dst.SubImage(clip).(*ebiten.Image).DrawTriangles32(p.vertices, p.indices, src, &options)
	}
	p.vertices, p.indices = p.vertices[:0], p.indices[:0]
}

func (p *painter) text(c *draw.Cmd) {
	size := c.Size * p.scale
	x, middle := c.Rect.Min.X*p.scale, c.Rect.Center().Y*p.scale
	if size < minTextSize {
		p.setColor(c.Color.Alpha(0.35))
		p.fill(geom.XYWH(x, middle-size/4, c.Rect.W()*p.scale, size/2), 0)
		return
	}
	line := glyphs.Line{
		Text: c.Text, Font: p.fonts.Get(c.Font), Size: size, MaskSize: math.Round(size*2) / 2, Subpixels: 4,
		MinX: float64(p.clip.Min.X), MaxX: float64(p.clip.Max.X),
	}
	if size > 28 {
		line.MaskSize, line.Subpixels = math.Round(size), 1
	}
	// Adding half a step makes the atlas round each glyph to the nearest place.
	line.Origin = geom.V(math.Round(x)+0.5/float64(line.Subpixels), math.Round(middle+size*typeset.CapHeight/2))
	p.atlas.Text(line, p.addMask)
}

func (p *painter) icon(c *draw.Cmd) {
	side := max(1, math.Round(c.Rect.W()*p.scale))
	corner := c.Rect.Center().Scale(p.scale).Sub(geom.V(side/2, side/2))
	p.addMask(p.atlas.Icon(c.Icon, geom.V(math.Round(corner.X), math.Round(corner.Y)), int(side)))
}

func (p *painter) addMask(q glyphs.Quad) {
	if q.Texture == p.atlas.Texture() {
		p.quad(q.Target, q.Source)
	} else {
		p.drawAlone(q.Texture, q.Target, q.Source, ebiten.FilterNearest)
	}
}

// drawAlone draws a quad that cannot join the batch, because its texture is not the atlas.
func (p *painter) drawAlone(texture *ebiten.Image, to, from geom.Rect, filter ebiten.Filter) {
	p.flush()
	p.quad(to, from)
	p.draw(texture, filter)
}

func (p *painter) image(c *draw.Cmd, src gpu.Texture) {
	if src == nil {
		return
	}
	source := src.Bounds()
	if !c.Source.Empty() {
		source = source.Intersect(pixels(c.Source, 1).Add(source.Min))
	}
	from, to := geom.FromImageRect(source), p.snap(c.Rect, 0)
	if from.Empty() {
		return
	}
	filter := ebiten.FilterPixelated
	if times := to.W() / from.W(); times < 1 {
		filter = ebiten.FilterLinear
	} else if times == math.Floor(times) {
		filter = ebiten.FilterNearest
	}
	gpu.EachPart(src, from, gpu.Corners(to), func(part *ebiten.Image, from geom.Rect, to [4]geom.Vec2) {
		// A subimage keeps the filter from sampling the neighboring tiles.
		p.drawAlone(part.SubImage(source).(*ebiten.Image), geom.Rect{Min: to[0], Max: to[3]}, from, filter)
	})
}
