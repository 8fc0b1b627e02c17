package canvas

import (
	"math"
	"slices"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

const (
	minimapWidth, minimapHeight = 150.0, 90.0
	minimapIconShare            = 0.18
)

// A minimap is a simplified drawing of a page. With more than maxBlocks boxes, neighbors merge into
// one block, so that drawing costs the same for a page of any size.
type minimap struct {
	bounds ui.Rect
	blocks []minimapBlock
}

type minimapBlock struct {
	ui.Rect
	node *nodeView // nil if the block merges several boxes
}

const maxBlocks = 64

func newMinimap(dg *diagram) minimap {
	mm := minimap{bounds: dg.pageBounds()}
	side, blockAt := math.Sqrt(maxBlocks), map[ui.Vec2]int{}
	for _, b := range dg.boxes[:dg.movable] {
		at := b.at.Sub(mm.bounds.Min)
		cell := geom.V(math.Floor(side*at.X/mm.bounds.W()), math.Floor(side*at.Y/mm.bounds.H()))
		if i, taken := blockAt[cell]; taken && dg.movable > maxBlocks {
			mm.blocks[i] = minimapBlock{Rect: mm.blocks[i].Union(b.rect())}
		} else {
			blockAt[cell], mm.blocks = len(mm.blocks), append(mm.blocks, minimapBlock{b.rect(), b.main})
		}
	}
	return mm
}

// frame is the minimap's rectangle at a bottom right corner, and its scale. share is the part of its full size that it has.
func (mm *minimap) frame(corner ui.Vec2, share float64) (r ui.Rect, scale float64) {
	scale = share * min(minimapWidth/mm.bounds.W(), minimapHeight/mm.bounds.H(), 0.2)
	return ui.Rect{Min: corner.Sub(mm.bounds.Size().Scale(scale)).Sub(geom.V(16, 16).Scale(share)), Max: corner}, scale
}

// paintMinimap draws the minimap while part of the page is out of view. Pressing it pans to that
// point. Where it would cover a node or a label, it is an icon until the pointer is on it.
func (c *Canvas) paintMinimap() {
	u, mm, view, id := c.u, &c.diagram.minimap, c.visibleRect(), canvasID.With("minimap")
	if mm.bounds.Empty() || c.rect.W() < 2*minimapWidth || c.rect.H() < 2*minimapHeight || !c.draggingMinimap && (encloses(view.Grow(4), mm.bounds) || c.drag.kind != dragNone && c.drag.kind != dragPan) {
		return
	}
	corner := c.rect.Max.Sub(geom.V(theme.Gap, theme.Gap))
	frame, scale := mm.frame(corner, 1)
	inUse := c.draggingMinimap || u.Hot() == id || c.drag.kind == dragPan || u.Input().Buttons[rawinput.MouseMiddle].Down
	covered := ui.Rect{Min: c.toPage(frame.Min), Max: c.toPage(frame.Max)}
	if !inUse && slices.ContainsFunc(c.diagram.visibleBoxes, func(n int) bool { return c.diagram.boxes[n].rect().Overlaps(covered) }) {
		frame, scale = mm.frame(corner, minimapIconShare)
	}
	origin := frame.Center().Sub(mm.bounds.Center().Scale(scale))
	toMinimap := func(r ui.Rect) ui.Rect { return ui.Rect{Min: r.Min.Scale(scale), Max: r.Max.Scale(scale)}.Move(origin) }
	res := u.Interact(id, frame)
	u.KeepToastsOff(frame)
	c.draggingMinimap = res.Held
	if res.Held {
		c.panTo(mm.bounds.Clamp(u.Mouse().Sub(origin).Scale(1/scale)), c.rect.Center())
	}
	u.Box(frame, theme.Radius, theme.Field.Alpha(0.88), theme.Border)
	for _, m := range mm.blocks {
		color := theme.WireIdle
		if m.node != nil {
			h := c.live.highlight(m.node)
			color = color.Mix(h.color, h.strength)
		}
		u.Fill(toMinimap(m.Rect), 0, color)
	}
	if shown := toMinimap(view).Intersect(frame.Grow(-2)); !shown.Empty() {
		u.Box(shown, 2, theme.Accent.Alpha(0.08), theme.Accent.Alpha(0.7))
	}
}
