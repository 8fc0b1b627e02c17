package canvas

import (
	"math"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

const minimapWidth, minimapHeight = 150.0, 90.0

// An outline is a page as the minimap draws it. Past mostMarks boxes, neighbors share
// a mark, so that drawing it costs the same for a page of any size.
type outline struct {
	bounds ui.Rect
	marks  []mark
}

type mark struct {
	ui.Rect
	part *part // nil if it stands for several
}

const mostMarks = 64

func outlineOf(s *scene) outline {
	o := outline{bounds: s.everything()}
	side, slots := math.Sqrt(mostMarks), map[ui.Vec2]int{}
	for _, b := range s.boxes[:s.movable] {
		at := b.at.Sub(o.bounds.Min)
		cell := geom.V(math.Floor(side*at.X/o.bounds.W()), math.Floor(side*at.Y/o.bounds.H()))
		if i, taken := slots[cell]; taken && s.movable > mostMarks {
			o.marks[i] = mark{Rect: o.marks[i].Union(b.rect())}
		} else {
			slots[cell], o.marks = len(o.marks), append(o.marks, mark{b.rect(), b.main})
		}
	}
	return o
}

// paintMinimap shows where the view is while some of the page is outside it. Pressing it goes there.
func (c *Canvas) paintMinimap() {
	u, o, view := c.u, &c.scene.outline, c.inView()
	if o.bounds.Empty() || c.rect.W() < 2*minimapWidth || c.rect.H() < 2*minimapHeight || !c.steering && (holds(view.Grow(4), o.bounds) || c.drag.kind != idle && c.drag.kind != panning) {
		return
	}
	scale := min(minimapWidth/o.bounds.W(), minimapHeight/o.bounds.H(), 0.2)
	corner := c.rect.Max.Sub(geom.V(theme.Gap, theme.Gap))
	frame := ui.Rect{Min: corner.Sub(o.bounds.Size().Scale(scale)).Sub(geom.V(16, 16)), Max: corner}
	origin := frame.Min.Add(geom.V(8, 8)).Sub(o.bounds.Min.Scale(scale))
	small := func(r ui.Rect) ui.Rect { return ui.Rect{Min: r.Min.Scale(scale), Max: r.Max.Scale(scale)}.Move(origin) }
	res := u.Interact(canvasID.With("minimap"), frame)
	c.steering = res.Held
	if res.Held {
		c.put(o.bounds.Clamp(u.Mouse().Sub(origin).Scale(1/scale)), c.rect.Center())
	}
	u.Box(frame, theme.Radius, theme.Field.Alpha(0.88), theme.Border)
	for _, m := range o.marks {
		color := theme.WireIdle
		if m.part != nil {
			g := c.live.glow(m.part)
			color = color.Mix(g.color, g.strength)
		}
		u.Fill(small(m.Rect), 0, color)
	}
	if shown := small(view).Intersect(frame.Grow(-2)); !shown.Empty() {
		u.Box(shown, 2, theme.Accent.Alpha(0.08), theme.Accent.Alpha(0.7))
	}
}
