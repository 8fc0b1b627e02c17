package canvas

import (
	"math"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

const (
	leastZoom    = 0.04
	mostZoom     = 2.5
	readableZoom = 0.75
	wholeZoom    = 0.62 // seeing a thing whole is worth smaller text
	detailZoom   = 0.42 // below it, nodes show only their titles
	titleZoom    = 0.14 // below it, not even those
)

// A camera says what part of a page shows. Its zoom is 0 until the page is first drawn.
type camera struct {
	corner ui.Vec2 // the point of the page at the canvas's top left
	zoom   float64
}

// A firstView is the camera as aim left it, for some graph.
type firstView struct {
	camera
	graph *graph.Document
}

func (c *Canvas) untouched() bool { return c.first == firstView{c.camera, c.doc.Graph()} }

// resize keeps the middle of the view where it is. A first view that nobody has touched is made afresh.
func (c *Canvas) resize(r ui.Rect) {
	switch {
	case r.Empty():
		return
	case c.zoom == 0 || r.Size() == c.rect.Size():
	case c.untouched():
		c.camera = camera{}
	default:
		c.corner = c.corner.Sub(r.Size().Sub(c.rect.Size()).Scale(0.5 / c.zoom))
	}
	c.rect = r
}

// origin is on a whole pixel, so that text stays crisp.
func (c *Canvas) origin() ui.Vec2 {
	at := c.rect.Min.Sub(c.corner.Scale(c.zoom))
	return geom.V(math.Round(at.X), math.Round(at.Y))
}

func (c *Canvas) toPage(p ui.Vec2) ui.Vec2 { return p.Sub(c.origin()).Scale(1 / c.zoom) }

// inView is the part of the page that shows.
func (c *Canvas) inView() ui.Rect {
	return ui.Rect{Min: c.toPage(c.rect.Min), Max: c.toPage(c.rect.Max)}
}

// pointer is where on the page a new thing goes: under the mouse, or else in the middle.
func (c *Canvas) pointer() ui.Vec2 {
	if mouse := c.u.Input().Mouse; c.rect.Contains(mouse) {
		return c.toPage(mouse)
	}
	return c.toPage(c.rect.Center())
}

// room is the part of the canvas that framing fills.
func (c *Canvas) room() ui.Rect {
	r := c.rect.Grow(-min(18, c.rect.W()/4, c.rect.H()/4))
	if c.nested() || c.doc.ReadOnly() {
		ui.CutTop(&r, min(26, r.H()/2))
	}
	return r
}

// frame centers r, as large as fits but no larger than life.
func (c *Canvas) frame(r ui.Rect) {
	room := c.room()
	c.zoom = 1
	if !r.Empty() {
		c.zoom = max(leastZoom, min(1, room.W()/r.W(), room.H()/r.H()))
	}
	c.put(r.Center(), room.Center())
}

// put pans so that a point of the page is at a point of the window.
func (c *Canvas) put(p, at ui.Vec2) { c.corner = p.Sub(at.Sub(c.rect.Min).Scale(1 / c.zoom)) }

// aim sets up a page's first view: all of it if that is readable, and otherwise what is running, its root, or its first flow.
func (c *Canvas) aim() {
	if c.zoom != 0 {
		return
	}
	defer func() { c.first = firstView{c.camera, c.doc.Graph()} }()
	all := c.scene.everything()
	c.frame(all)
	if c.zoom >= wholeZoom || len(c.scene.boxes) == 0 {
		return
	}
	first, reached := c.subject()
	page := all
	all = extent(filterBoxes(c.scene.boxes, func(b *box) bool { return reached[b.main.key] }))
	c.frame(all)
	if c.zoom < wholeZoom || c.zoom > readableZoom {
		c.zoom = readableZoom
	}
	half, at := c.room().Size().Scale(0.5/c.zoom), first.rect().Center()
	if page.H() < 2*half.Y {
		all.Min.Y, all.Max.Y = page.Center().Y-half.Y, page.Center().Y+half.Y
	}
	within := func(at, from, to float64) float64 {
		if from > to {
			return from // it fits, and starts at the edge so that what comes after it is in view too
		}
		return max(from, min(to, at))
	}
	c.put(geom.V(within(at.X, all.Min.X+half.X, all.Max.X-half.X), within(at.Y, all.Min.Y+half.Y, all.Max.Y-half.Y)), c.room().Center())
	c.showRunning()
}

// showRunning pans to the deepest task or state that is running, with its siblings if they fit, unless it is in view.
func (c *Canvas) showRunning() {
	running := c.scene.those(func(b *box) bool {
		n := c.live.node(b.main)
		state, _ := c.live.state(b.main)
		return n != nil && n.Priority() >= 0 && c.live.view.Status(n) == vm.Running && !state.Suspended
	})
	if len(running) == 0 {
		return
	}
	leaf := running[len(running)-1]
	if holds(c.inView(), leaf.rect()) {
		return
	}
	if place, listed := c.doc.PlaceOf(leaf.main.key); listed && place.List == graph.Children {
		c.panToShow(extent(c.scene.branch(place.Owner)))
	}
	c.panToShow(leaf.rect())
}

// subject is the page's first box and what it reaches. If that is next to nothing, it is the largest of the first flows.
func (c *Canvas) subject() (first *box, reached map[string]bool) {
	const enough, mostTried = 4, 100
	for i, b := range c.scene.boxes[:min(len(c.scene.boxes), mostTried)] {
		if i > 0 && !c.doc.Is(b.main.key, vm.Trigger) {
			continue
		}
		candidate := map[string]bool{}
		c.doc.Reach(b.main.key, candidate)
		if i == 0 || len(candidate) > len(reached) {
			first, reached = b, candidate
		}
		if i == 0 && len(reached) >= enough {
			break
		}
	}
	return first, reached
}

func (c *Canvas) bringIntoView(r ui.Rect) {
	c.aim()
	if c.zoom < detailZoom || !holds(c.inView(), r) {
		c.zoom = max(c.zoom, readableZoom)
		c.put(r.Center(), c.room().Center())
	}
}

// panToShow pans no further than it must to show a part of the page.
func (c *Canvas) panToShow(r ui.Rect) {
	view, r := c.inView(), r.Grow(12/c.zoom)
	c.corner.X += min(r.Min.X-view.Min.X, max(0, r.Max.X-view.Max.X))
	c.corner.Y += min(r.Min.Y-view.Min.Y, max(0, r.Max.Y-view.Max.Y))
}

func (c *Canvas) zoomAbout(at ui.Vec2, notches float64) {
	p := c.corner.Add(at.Sub(c.rect.Min).Scale(1 / c.zoom))
	c.zoom = max(leastZoom, min(mostZoom, c.zoom*math.Pow(1.15, notches)))
	c.put(p, at)
}

// steer pans and zooms, and scrolls when something is dragged past an edge.
func (c *Canvas) steer(background ui.Response) {
	mouse := c.u.Input().Mouse
	pan := background.Pan
	if c.drag.kind != idle && c.drag.kind != panning {
		past := c.rect.Grow(-4).Clamp(mouse).Sub(mouse)
		pan = past.Unit().Scale(min(past.Len()/3, 14))
	}
	c.corner = c.corner.Sub(pan.Add(geom.V(background.Wheel.X*30, 0)).Scale(1 / c.zoom))
	if background.Wheel.Y != 0 {
		c.zoomAbout(mouse, background.Wheel.Y)
	}
}

func (c *Canvas) paintGrid() {
	step := 32 * c.zoom
	for step < 26 {
		step *= 2
	}
	from := c.origin().Sub(c.rect.Min)
	for y := c.rect.Min.Y + math.Mod(from.Y, step); y < c.rect.Max.Y; y += step {
		for x := c.rect.Min.X + math.Mod(from.X, step); x < c.rect.Max.X; x += step {
			c.u.Fill(geom.XYWH(math.Round(x), math.Round(y), 1.5, 1.5), 0, theme.GridDot)
		}
	}
}
