package explorer

import (
	"fmt"
	"math"
	"slices"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/explore"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/player"
	"pinwheel/internal/theme"
)

// The colors must show over any game.
const (
	reachedColor draw.Color = 0x8a4dffff
	deadEndColor draw.Color = 0xff3b30ff
	staleColor   draw.Color = 0x7d8496ff
	missedColor  draw.Color = 0xffd83dff
	outlineColor draw.Color = 0x10131aff
)

// settledAfter is for how many frames a search must find nothing new in a scene before it says where the player is stuck.
const settledAfter = patience / 4

// DrawPicture paints what has been explored over the game's picture. If clickable is set, a click on the paint starts the way there.
func (x *Explorer) DrawPicture(u *ui.UI, view player.Viewport, clickable bool) {
	if x.from == nil {
		return
	}
	u.PushClip(view.Screen)
	defer u.Pop()
	found := x.found()
	picture := x.pictureOf(found)
	if x.stale != nil {
		paintPatches(u, view, x.pictureOf(x.stale), true)
	}
	paintPatches(u, view, picture, false)
	for _, m := range slices.Backward(picture.Missed) {
		markMissed(u, view, picture, m, found.done || picture.Idle >= settledAfter)
	}
	if x.stale != nil {
		const text = "Stale since your edit; exploring again"
		drawLabel(u, view.Screen, geom.V(view.Screen.Center().X, view.Screen.Min.Y), text, theme.Text)
	}
	if !clickable || !u.PointerOver(view.Screen) {
		return
	}
	pointer := view.ToWorld(u.Mouse())
	if i := slices.IndexFunc(picture.Patches, func(p explore.Patch) bool { return p.Area.Contains(pointer) }); i >= 0 {
		x.offerWay(u, view, found, &picture.Patches[i])
	}
}

func paintPatches(u *ui.UI, view player.Viewport, picture *explore.Picture, stale bool) {
	const opacity, seamFrom = 0.42, 10
	for i := range picture.Patches {
		patch := &picture.Patches[i]
		if !patch.Area.Overlaps(view.World) {
			continue
		}
		// Whole pixels keep neighbors from overlapping, which would show as lines.
		r := view.RectToScreen(patch.Area)
		r = ui.Rect{Min: geom.V(math.Round(r.Min.X), math.Round(r.Min.Y)), Max: geom.V(math.Round(r.Max.X), math.Round(r.Max.Y))}
		if r.W() >= seamFrom {
			r.Max = r.Max.Sub(geom.V(1, 1))
		}
		color := reachedColor
		switch {
		case stale:
			color = staleColor
		case patch.DeadEnd:
			color = deadEndColor
		}
		u.Fill(r, 0, color.Alpha(opacity))
	}
}

// markMissed rings a pickup or an exit. For an exit, it also marks where the search got no further.
func markMissed(u *ui.UI, view player.Viewport, picture *explore.Picture, m explore.Missed, settled bool) {
	nearest := picture.Patches[m.Nearest].Area
	radius := max(4, 0.7*view.Zoom()*nearest.W())
	ring := func(at ui.Vec2, radius float64, color draw.Color) {
		if view.Screen.Grow(radius).Contains(at) {
			u.Ring(at, radius+1, 4, outlineColor.Alpha(0.7))
			u.Ring(at, radius, 2, color)
		}
	}
	at := view.ToScreen(m.At)
	if !m.Exit {
		ring(at, radius, missedColor)
		return
	}
	ring(at, 1.5*radius, missedColor)
	if view.Screen.Contains(at) {
		drawLabel(u, view.Screen, at.Sub(geom.V(0, 1.5*radius+4)), m.Name+": never reached", missedColor)
	}
	if stuck := view.ToScreen(nearest.Center()); settled && view.Screen.Contains(stuck) {
		ring(stuck, radius, draw.White)
		drawLabel(u, view.Screen, stuck.Sub(geom.V(0, radius+4)), "Found no way on to "+m.Name, draw.White)
	}
}

// drawLabel draws text above a point, and inside a rectangle.
func drawLabel(u *ui.UI, inside ui.Rect, above ui.Vec2, text string, color draw.Color) {
	style := theme.Small().In(color).Center()
	half := geom.V(min(math.Ceil(u.Width(text, style)/2)+theme.Pad, inside.W()/2), 10)
	r := geom.Around(ui.Inset(inside, half.X, half.Y+4).Clamp(above.Sub(geom.V(0, half.Y))), half)
	u.Fill(r, half.Y, outlineColor.Alpha(0.88))
	u.Label(r, text, style)
}

func (x *Explorer) offerWay(u *ui.UI, view player.Viewport, found *findings, patch *explore.Patch) {
	r := view.RectToScreen(patch.Area)
	// The widget is larger than a small patch, since it takes clicks by where it was in the last tick.
	res := u.Interact("explore/spot", r.Union(geom.Around(u.Mouse(), geom.V(4, 4))))
	if res.Hovered {
		u.Stroke(r, 0, 1.5, draw.White)
		u.Hint(fmt.Sprintf("Click to watch the way here (%.1f s)", float64(patch.Frames)/world.Rate), theme.Text)
	}
	if res.Clicked {
		x.watch(found.from, patch)
	}
}
