package timeline

import (
	"slices"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/session"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

const (
	playedColor             = draw.White
	changedColor draw.Color = 0xffd83dff
	outlineColor draw.Color = 0x10131aff
	// A move of more pixels than this in one frame is taken as a teleport.
	teleportDistance = 48
)

// DrawTrails draws, over the game's picture in view, where the selected entity
// went from the frame shown and where it will go now. It also says there that
// the game is rewound or replaying. It takes no clicks.
func (t *Timeline) DrawTrails(u *ui.UI, view ui.Rect, toScreen func(geom.Vec2) ui.Vec2) {
	u.PushClip(view)
	defer u.Pop()
	corner := ui.Inset(view, theme.Pad, theme.Pad)
	corner = ui.CutBottom(&corner, 22)
	if !t.s.Rewound() {
		if t.s.Replaying() {
			drawLegend(u, &corner, "Replaying your input; press a key to take over", changedColor)
		}
		return
	}
	frame := t.frame()
	played := pointsBetween(t.s.Track(), frame, frame+session.Lookahead)
	if t.drawTrail(u, view, played, toScreen, draw.Pen{Width: 2, Color: playedColor, Dash: 3, Gap: 4}) {
		drawLegend(u, &corner, "As you played", playedColor)
	}
	if t.drawTrail(u, view, t.prediction(), toScreen, draw.Pen{Width: 2.5, Color: changedColor}) {
		drawLegend(u, &corner, "With your change", changedColor)
	}
}

// prediction is where the selected entity will go after an edit. It is nil if there has been no
// edit, or if the session has not yet recomputed it for the frame shown.
func (t *Timeline) prediction() []session.Point {
	if next := t.s.Prediction(); t.s.Edited() && len(next) > 0 && next[0].Frame == t.frame() {
		return next
	}
	return nil
}

// trailUnchanged reports whether an edit leaves the trail as it was played.
func (t *Timeline) trailUnchanged() bool {
	next, played := t.prediction(), pointsBetween(t.s.Track(), t.frame(), t.frame()+session.Lookahead)
	return len(next) >= len(played) && len(played) > 1 &&
		slices.EqualFunc(next[:len(played)], played, func(a, b session.Point) bool { return a.At == b.At })
}

// pointsBetween is the points of a track from one frame to another, both included.
func pointsBetween(track []session.Point, from, to int64) []session.Point {
	if len(track) == 0 {
		return nil
	}
	index := func(frame int64) int64 { return max(0, min(frame-track[0].Frame, int64(len(track)))) }
	return track[index(from):index(to+1)]
}

// breaksBetween reports whether the entity despawned, changed scene or teleported between two points.
func breaksBetween(p, next *session.Point) bool {
	return p.Exists && (!next.Exists || next.Scene != p.Scene || next.At.Sub(p.At).Len() > teleportDistance)
}

// drawTrail draws points up to where the entity is gone, and reports whether there were any.
func (t *Timeline) drawTrail(u *ui.UI, view ui.Rect, trail []session.Point, toScreen func(geom.Vec2) ui.Vec2, pen draw.Pen) bool {
	if len(trail) == 0 || !trail[0].Exists {
		return false
	}
	t.points = append(t.points[:0], toScreen(trail[0].At))
	ended := false
	for i := 1; i < len(trail) && !ended; i++ {
		ended = breaksBetween(&trail[i-1], &trail[i])
		if p := toScreen(trail[i].At); !ended && p.Sub(t.points[len(t.points)-1]).Len() >= 2 {
			t.points = append(t.points, p)
		}
	}
	if len(t.points) > 1 {
		u.Line(draw.Pen{Width: pen.Width + 2, Color: outlineColor.Alpha(0.45)}, t.points...)
		u.Line(pen, t.points...)
	}
	switch tip := t.points[len(t.points)-1]; {
	case ended && tip.X >= view.Min.X && tip.X < view.Max.X:
		// A fall ends below the picture, and is marked at its edge.
		drawEnd(u, view.Grow(-9).Clamp(tip), pen.Color)
	case !ended:
		u.Circle(tip, 5, outlineColor.Alpha(0.6))
		u.Circle(tip, 3.5, pen.Color)
	}
	return true
}

func drawEnd(u *ui.UI, at ui.Vec2, color draw.Color) {
	u.Circle(at, 8, outlineColor.Alpha(0.85))
	u.Icon(geom.Around(at, geom.V(7, 7)), draw.IconCross, color)
}

// drawLegend cuts a label from the left of r that says what a color means.
func drawLegend(u *ui.UI, r *ui.Rect, text string, color draw.Color) {
	style := theme.Small().In(color)
	chip := ui.CutLeft(r, u.Width(text, style)+30)
	ui.CutLeft(r, 4)
	u.Fill(chip, chip.H()/2, outlineColor.Alpha(0.85))
	u.Circle(ui.CutLeft(&chip, 20).Center().Add(geom.V(2, 0)), 3, color)
	u.Label(chip, text, style)
}
