package canvas

import (
	"math"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

const (
	minZoom      = 0.04
	maxZoom      = 2.5
	readableZoom = 0.75
	minFitZoom   = 0.62 // the first view zooms out this far to show the whole page
	detailZoom   = 0.42 // below it, nodes show only their titles
	titleZoom    = 0.14 // below it, nodes show no text
)

// A camera is the part of a page that is in view. Its zoom is 0 until the page is first drawn.
type camera struct {
	corner ui.Vec2 // the point of the page at the canvas's top left
	zoom   float64
}

// An initialView is the camera that chooseInitialView set up, and the version of the graph that it
// was for.
type initialView struct {
	camera
	graph *graph.Document
}

// atInitialView reports whether neither the camera nor the graph has changed since the initial view
// was chosen.
func (c *Canvas) atInitialView() bool { return c.initial == initialView{c.camera, c.doc.Graph()} }

// resize keeps the center of the view in place, or has the initial view chosen again if the user
// has not changed it.
func (c *Canvas) resize(r ui.Rect) {
	switch {
	case r.Empty():
		return
	case c.zoom == 0 || r.Size() == c.rect.Size():
	case c.atInitialView():
		c.camera = camera{}
	default:
		c.corner = c.corner.Sub(r.Size().Sub(c.rect.Size()).Scale(0.5 / c.zoom))
	}
	c.rect = r
}

// origin is where the page's (0, 0) is in the window. It is rounded to a whole pixel, so that text
// stays sharp.
func (c *Canvas) origin() ui.Vec2 {
	at := c.rect.Min.Sub(c.corner.Scale(c.zoom))
	return geom.V(math.Round(at.X), math.Round(at.Y))
}

func (c *Canvas) toPage(p ui.Vec2) ui.Vec2 { return p.Sub(c.origin()).Scale(1 / c.zoom) }

// visibleRect is the part of the page that is in view.
func (c *Canvas) visibleRect() ui.Rect {
	return ui.Rect{Min: c.toPage(c.rect.Min), Max: c.toPage(c.rect.Max)}
}

// insertionPoint is where on the page a new node goes: under the mouse, or else in the center.
func (c *Canvas) insertionPoint() ui.Vec2 {
	if mouse := c.u.Input().Mouse; c.rect.Contains(mouse) {
		return c.toPage(mouse)
	}
	return c.toPage(c.rect.Center())
}

// contentRect is the canvas's rectangle in the window, less its margins and the bar at its top.
func (c *Canvas) contentRect() ui.Rect {
	r := c.rect.Grow(-min(18, c.rect.W()/4, c.rect.H()/4))
	if c.isNested() || len(c.doc.Problems()) > 0 {
		ui.CutTop(&r, min(26, r.H()/2))
	}
	return r
}

// zoomToFit centers r and zooms so that it fills the view, up to 100%.
func (c *Canvas) zoomToFit(r ui.Rect) {
	content := c.contentRect()
	c.zoom = 1
	if !r.Empty() {
		c.zoom = max(minZoom, min(1, content.W()/r.W(), content.H()/r.H()))
	}
	c.panTo(r.Center(), content.Center())
}

// panTo pans so that a point of the page is at a point of the window.
func (c *Canvas) panTo(p, at ui.Vec2) { c.corner = p.Sub(at.Sub(c.rect.Min).Scale(1 / c.zoom)) }

// chooseInitialView sets up the camera of a page that has none. It shows the whole page if that is
// readable, and otherwise what is running, the root or a flow.
func (c *Canvas) chooseInitialView() {
	if c.zoom != 0 {
		return
	}
	defer func() { c.initial = initialView{c.camera, c.doc.Graph()} }()
	all := c.diagram.pageBounds()
	c.zoomToFit(all)
	if c.zoom >= minFitZoom || len(c.diagram.boxes) == 0 {
		return
	}
	first, reached := c.mainGraph()
	page := all
	all = boundsOf(filterBoxes(c.diagram.boxes, func(b *box) bool { return reached[b.main.key] }))
	c.zoomToFit(all)
	if c.zoom < minFitZoom || c.zoom > readableZoom {
		c.zoom = readableZoom
	}
	half, at := c.contentRect().Size().Scale(0.5/c.zoom), first.rect().Center()
	if page.H() < 2*half.Y {
		all.Min.Y, all.Max.Y = page.Center().Y-half.Y, page.Center().Y+half.Y
	}
	clamp := func(at, from, to float64) float64 {
		if from > to {
			return from // it fits, and starts at the edge so that what comes after it is in view too
		}
		return max(from, min(to, at))
	}
	c.panTo(geom.V(clamp(at.X, all.Min.X+half.X, all.Max.X-half.X), clamp(at.Y, all.Min.Y+half.Y, all.Max.Y-half.Y)), c.contentRect().Center())
	c.showRunning()
}

// showRunning pans to the deepest task or state that is running, with its siblings if they fit, unless it is in view.
func (c *Canvas) showRunning() {
	running := c.diagram.boxesWhere(func(b *box) bool {
		n := c.live.programNode(b.main)
		state, _ := c.live.state(b.main)
		return n != nil && n.Listed && c.live.view.Status(n) == interp.Running && !state.Suspended
	})
	if len(running) == 0 {
		return
	}
	leaf := running[len(running)-1]
	if encloses(c.visibleRect(), leaf.rect()) {
		return
	}
	if slot, listed := c.doc.SlotOf(leaf.main.key); listed && slot.List == graph.Children {
		c.panToShow(boundsOf(c.diagram.branchBoxes(slot.Owner)))
	}
	c.panToShow(leaf.rect())
}

// mainGraph is the page's first box and the nodes that it reaches. If they are very few, it is the
// largest of the first flows instead.
func (c *Canvas) mainGraph() (first *box, reached map[string]bool) {
	const enough, maxTried = 4, 100
	for i, b := range c.diagram.boxes[:min(len(c.diagram.boxes), maxTried)] {
		if i > 0 && !c.doc.Is(b.main.key, ops.Trigger) {
			continue
		}
		candidate := map[string]bool{}
		c.doc.MarkReachable(b.main.key, candidate)
		if i == 0 || len(candidate) > len(reached) {
			first, reached = b, candidate
		}
		if i == 0 && len(reached) >= enough {
			break
		}
	}
	return first, reached
}

// bringIntoView centers r at a readable zoom, unless it is in view and readable already.
func (c *Canvas) bringIntoView(r ui.Rect) {
	c.chooseInitialView()
	if c.zoom < detailZoom || !encloses(c.visibleRect(), r) {
		c.zoom = max(c.zoom, readableZoom)
		c.panTo(r.Center(), c.contentRect().Center())
	}
}

// panToShow pans no further than it must to show a part of the page.
func (c *Canvas) panToShow(r ui.Rect) {
	view, r := c.visibleRect(), r.Grow(12/c.zoom)
	c.corner.X += min(r.Min.X-view.Min.X, max(0, r.Max.X-view.Max.X))
	c.corner.Y += min(r.Min.Y-view.Min.Y, max(0, r.Max.Y-view.Max.Y))
}

func (c *Canvas) zoomAbout(at ui.Vec2, notches float64) {
	p := c.corner.Add(at.Sub(c.rect.Min).Scale(1 / c.zoom))
	c.zoom = max(minZoom, min(maxZoom, c.zoom*math.Pow(1.15, notches)))
	c.panTo(p, at)
}

// panAndZoom follows the mouse's panning and wheel, and scrolls when something is dragged past an
// edge.
func (c *Canvas) panAndZoom(background ui.Response) {
	mouse := c.u.Input().Mouse
	pan := background.Pan
	if c.drag.kind != dragNone && c.drag.kind != dragPan {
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
