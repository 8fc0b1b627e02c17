package sheetview

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/player"
	"pinwheel/internal/theme"
)

// This file has the grid's fields, and the picture in which frames are clicked.

// A camera fits the image into the view until the user pans or zooms.
type camera struct {
	free   bool
	center geom.Vec2 // in the image's pixels
	zoom   float64
}

func (v *View) imageSize() geom.Vec2 {
	return geom.V(float64(v.file.Image.Size.X), float64(v.file.Image.Size.Y))
}

func (v *View) drawGridBar(r ui.Rect) {
	u, size := v.u, v.imageSize()
	// pair draws the fields of two whole numbers. toFrame converts one of them to a frame's length on an axis.
	pair := func(id ui.ID, label string, prefixes [2]string, width float64, value geom.Vec2, toFrame func(n, side float64) float64) {
		ui.CutLeft(&r, u.Label(r, label, theme.Dim())+theme.Pad)
		x := u.Number(id.With("x"), ui.CutLeft(&r, width), value.X, ui.NumberOptions{Min: 1, Max: size.X, Step: 0.2, Integer: true, Prefix: prefixes[0]})
		ui.CutLeft(&r, 3)
		y := u.Number(id.With("y"), ui.CutLeft(&r, width), value.Y, ui.NumberOptions{Min: 1, Max: size.Y, Step: 0.2, Integer: true, Prefix: prefixes[1]})
		ui.CutLeft(&r, 2*theme.Pad)
		s := v.sheet
		if x.Changed {
			s.FrameSize = geom.V(toFrame(x.Value, size.X), v.grid.Frame.Y)
		}
		if y.Changed {
			s.FrameSize = geom.V(v.grid.Frame.X, toFrame(y.Value, size.Y))
		}
		if done := x.Done || y.Done; x.Changed || y.Changed || done && v.owner() != nil {
			v.write("Set the grid of "+path.Base(v.path), !done, s)
		}
	}
	pair("sheet/frame", "Frame", [2]string{"w", "h"}, 56, v.grid.Frame, func(n, _ float64) float64 { return max(1, n) })
	counts := geom.V(float64(v.grid.Columns), float64(v.grid.Rows))
	pair("sheet/grid", "Grid", [2]string{"across", "down"}, 78, counts, func(n, side float64) float64 { return max(1, math.Floor(side/max(1, n))) })
	if v.camera.free && u.IconButton("sheet/fit", ui.CutRight(&r, 26), draw.IconExpand, "Fit the image") {
		v.camera.free = false
	}
	if about := ui.FormatNumber(size.X) + " × " + ui.FormatNumber(size.Y); u.Width(about, theme.Small()) <= r.W() {
		u.Label(r, about, theme.Small().Right())
	}
}

// look pans and zooms, and returns where the image is on screen.
func (v *View) look(area ui.Rect, res ui.Response) player.Viewport {
	const minZoom, maxZoom, margin = 0.02, 32, 16
	c, size := &v.camera, v.imageSize()
	if !c.free {
		c.center, c.zoom = size.Scale(0.5), max(minZoom, min((area.W()-2*margin)/size.X, (area.H()-2*margin)/size.Y, 8))
		if c.zoom > 1 {
			c.zoom = math.Floor(c.zoom)
		}
	}
	if res.Pan != (ui.Vec2{}) || res.Wheel.Y != 0 {
		offset := v.u.Mouse().Sub(area.Center())
		under := c.center.Add(offset.Sub(res.Pan).Scale(1 / c.zoom))
		c.zoom = max(minZoom, min(c.zoom*math.Pow(1.2, res.Wheel.Y), maxZoom))
		c.free, c.center = true, geom.Rect{Max: size}.Clamp(under.Sub(offset.Scale(1/c.zoom)))
	}
	corner := area.Center().Sub(c.center.Scale(c.zoom))
	return player.Viewport{Screen: geom.XYWH(math.Round(corner.X), math.Round(corner.Y), size.X*c.zoom, size.Y*c.zoom), World: geom.Rect{Max: size}}
}

func (v *View) drawFrames(area ui.Rect) {
	u := v.u
	u.PushClip(area)
	defer u.Pop()
	u.Fill(area, 0, theme.Canvas)
	hint := ui.CutBottom(&area, 22)
	u.PlaceToasts(area) // This keeps them off the animation's fields.
	res := u.Area("sheet/frames", area)
	view := v.look(area, res)
	u.Fill(view.Screen, 0, theme.Control)
	u.Image(view.Screen, project.AssetRef(v.path), geom.Rect{}, draw.White)
	u.AddWidget("sheet/image", u.Clipped(view.Screen))
	v.drawGridLines(view)
	v.drawOrder(view)
	v.pickFrames(view, res)
	u.Fill(hint, 0, theme.Canvas)
	u.Label(hint, "Click or drag over frames to add them to "+v.current+". Right-click one to take it out.", theme.Small().Center())
}

// drawGridLines also dims the pixels that are left over, which are in no frame.
func (v *View) drawGridLines(view player.Viewport) {
	const closest = 4 // on screen
	u, g, color := v.u, v.grid, draw.White.Alpha(0.22)
	used := view.RectToScreen(g.Bounds()).Intersect(view.Screen)
	u.Fill(ui.Rect{Min: geom.V(used.Max.X, used.Min.Y), Max: view.Screen.Max}, 0, theme.Shadow)
	u.Fill(ui.Rect{Min: geom.V(used.Min.X, used.Max.Y), Max: geom.V(used.Max.X, view.Screen.Max.Y)}, 0, theme.Shadow)
	u.Stroke(used.Grow(1), 0, 1, color)
	step := g.Frame.Scale(view.Zoom())
	for i := 1; i < g.Columns && step.X >= closest; i++ {
		u.Fill(geom.XYWH(used.Min.X+float64(i)*step.X, used.Min.Y, 1, used.H()), 0, color)
	}
	for i := 1; i < g.Rows && step.Y >= closest; i++ {
		u.Fill(geom.XYWH(used.Min.X, used.Min.Y+float64(i)*step.Y, used.W(), 1), 0, color)
	}
}

// drawOrder outlines the current animation's frames, each with its places in the animation.
func (v *View) drawOrder(view player.Viewport) {
	frames, places := v.animation().Frames, map[int][]string{}
	for i, frame := range frames {
		places[frame] = append(places[frame], strconv.Itoa(i+1))
	}
	style := theme.Small().In(draw.White).Center()
	for _, frame := range slices.Sorted(maps.Keys(places)) {
		if frame >= v.grid.Count() {
			break
		}
		cell, text := view.RectToScreen(v.grid.Rect(frame)), strings.Join(places[frame], " ")
		v.u.Stroke(cell, 0, 1.5, theme.Accent)
		if min(cell.W(), cell.H()) >= 24 {
			badge := geom.XYWH(cell.Min.X, cell.Min.Y, min(cell.W(), math.Ceil(v.u.Width(text, style))+7), 14)
			v.u.Fill(badge, 0, theme.Primary)
			v.u.Label(badge, text, style)
		}
	}
}

// pickFrames adds the frames from the press to the release, in the order in which the sheet counts them or the reverse.
func (v *View) pickFrames(view player.Viewport, res ui.Response) {
	const maxRun = 1000
	last := v.grid.At(view.ToWorld(v.u.Mouse()))
	first := last
	if res.Dragging { // It may begin or end a little outside.
		inside := v.grid.Bounds().Grow(-0.5)
		first, last = v.grid.At(inside.Clamp(view.ToWorld(res.Start))), v.grid.At(inside.Clamp(view.ToWorld(v.u.Mouse())))
		if !geom.Bounds(res.Start, v.u.Mouse()).Grow(1).Overlaps(view.Screen) {
			return
		}
	}
	if !res.Hovered || !v.u.Editable() || first < 0 || last < 0 {
		return
	}
	run := []int{first}
	for frame := first; frame != last && len(run) < maxRun; {
		frame += cmp.Compare(last, first)
		run = append(run, frame)
	}
	for _, frame := range run {
		v.u.Fill(view.RectToScreen(v.grid.Rect(frame)), 0, draw.White.Alpha(0.18))
	}
	v.u.SetCursor(draw.CursorHand)
	v.u.Tooltip("sheet/frames", "Frame "+strconv.Itoa(last))
	switch frames := v.animation().Frames; {
	case res.Released:
		v.setFrames(slices.Concat(frames, run))
	case res.RightClicked && slices.Contains(frames, last):
		v.setFrames(slices.DeleteFunc(slices.Clone(frames), func(frame int) bool { return frame == last }))
	}
}

// drawFrame draws one frame as large as fits in a rectangle.
func (v *View) drawFrame(r ui.Rect, frame int) {
	zoom := min(r.W()/v.grid.Frame.X, r.H()/v.grid.Frame.Y)
	if zoom > 1 {
		zoom = math.Floor(zoom)
	}
	v.u.Image(ui.Centered(r, v.grid.Frame.X*zoom, v.grid.Frame.Y*zoom), project.AssetRef(v.path), v.grid.Rect(frame), draw.White)
}
