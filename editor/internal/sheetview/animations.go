package sheetview

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"pinwheel/editor/internal/sheet"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// This file has the list of animations, and the current one's fields, frames and preview.

// stepPayload is the kind of ui.Payload whose Value is an index into the current animation's frames.
const stepPayload = "animation frame"

const nameField ui.ID = "sheet/name"

// animation returns the current animation as it shows, which may have no frames.
func (v *View) animation() world.Animation {
	a, exists := v.sheet.Animations[v.current]
	if !exists {
		return world.Animation{FPS: 10, Loop: true}
	}
	if v.cleared {
		a.Frames = nil
	}
	return a
}

// setFrames changes the current animation. A file cannot hold one with no frames, so that only shows as cleared.
func (v *View) setFrames(frames []int) {
	a := v.animation()
	a.Frames = frames
	if len(frames) == 0 {
		v.cleared = true
	} else {
		v.writeAndChoose("Change the frames of "+v.current, v.sheet.With(v.current, a), v.current)
	}
}

// writeAndChoose writes a sheet, and if that succeeds makes one of its animations the current one.
func (v *View) writeAndChoose(label string, s sheet.Sheet, animation string) {
	written := v.write(label, false, s)
	if written {
		v.choose(animation)
	}
}

func (v *View) drawAnimations(r ui.Rect) {
	const narrowest = 230 // of the fields
	v.drawList(ui.CutLeft(&r, min(150, math.Floor(r.W()/4))))
	ui.CutLeft(&r, theme.Gap)
	if side := min(r.H(), r.W()-narrowest-theme.Gap); side >= 48 {
		v.drawPreview(ui.CutRight(&r, side))
		ui.CutRight(&r, theme.Gap)
	}
	v.drawFields(ui.CutTop(&r, theme.FieldHeight))
	v.drawButtons(ui.CutBottom(&r, theme.FieldHeight))
	v.drawSteps(ui.Inset(r, 0, 6))
}

func (v *View) drawList(r ui.Rect) {
	u, names := v.u, v.sheet.Names()
	if !slices.Contains(names, v.current) {
		names = append(names, v.current)
	}
	head := ui.CutTop(&r, theme.FieldHeight)
	add := u.IconButton("sheet/add", ui.CutRight(&head, 22), draw.IconPlus, "New animation")
	u.Label(head, "ANIMATIONS", theme.Heading())
	ui.CutTop(&r, 2)
	event := u.List("sheet/animations", r, ui.ListOptions{Count: len(names), Selected: slices.Index(names, v.current), RowHeight: 22}, func(row ui.Row) {
		u.RowText(row.Rect, draw.NoIcon, names[row.Index], strconv.Itoa(len(v.sheet.Animations[names[row.Index]].Frames)))
	})
	if event.Selected >= 0 {
		v.choose(names[event.Selected])
	}
	if add {
		name := "animation"
		for n := 2; slices.Contains(v.sheet.Names(), name); n++ {
			name = "animation" + strconv.Itoa(n)
		}
		v.choose(name)
		u.StartEditing(nameField, name)
	}
}

func (v *View) drawFields(r ui.Rect) {
	u := v.u
	a, exists := v.sheet.Animations[v.current]
	if exists {
		if u.Checkbox("sheet/loop", ui.CutRight(&r, 52), "loop", a.Loop) {
			a.Loop = !a.Loop
			v.write("Set loop of "+v.current, false, v.sheet.With(v.current, a))
		}
		ui.CutRight(&r, theme.Gap)
		fps := u.Number("sheet/fps", ui.CutRight(&r, 62), a.FPS, ui.NumberOptions{Min: 0.1, Max: 1000, Step: 0.1, Prefix: "fps"})
		if fps.Changed || fps.Done {
			a.FPS = fps.Value
			v.write("Set fps of "+v.current, !fps.Done, v.sheet.With(v.current, a))
		}
		ui.CutRight(&r, 4)
	}
	if name := u.TextField(nameField, r, v.current, ui.TextOptions{Placeholder: "Name"}); name.Committed {
		v.rename(strings.TrimSpace(name.Text))
	}
}

func (v *View) rename(to string) {
	_, exists := v.sheet.Animations[v.current]
	switch _, taken := v.sheet.Animations[to]; {
	case to == "" || to == v.current:
	case !exists:
		v.choose(to)
	case taken:
		v.u.Toast("There is already an animation named "+to+".", theme.Warning)
	default:
		v.writeAndChoose("Rename the animation "+v.current, v.sheet.Renamed(v.current, to), to)
	}
}

func (v *View) drawButtons(r ui.Rect) {
	u := v.u
	if _, exists := v.sheet.Animations[v.current]; !exists {
		return
	}
	if u.IconButton("sheet/delete", ui.CutRight(&r, 24), draw.IconTrash, "Delete the animation") {
		v.write("Delete the animation "+v.current, false, v.sheet.Without(v.current))
		return
	}
	if u.ButtonWith("sheet/clear", ui.CutRight(&r, 52), ui.ButtonOptions{Label: "Clear", Tip: "The next frames that you click replace these", Flat: true, On: v.cleared}) {
		v.cleared = !v.cleared
	}
	if s := v.sheet; u.Checkbox("sheet/start", ui.CutLeft(&r, 110), "plays at first", s.Start == v.current) {
		s.Start = v.current
		if v.sheet.Start == v.current {
			s.Start = ""
		}
		v.write("Set the first animation", false, s)
	}
}

// playing returns the index of the frame that the preview shows. An animation that does not loop rests for a second, and plays again.
func (v *View) playing(a world.Animation) int {
	length := float64(len(a.Frames))
	period := length
	if !a.Loop {
		period += a.FPS
	}
	return int(min(length-1, math.Mod(float64(v.u.Input().Tick-v.playStart)*a.FPS/world.Rate, period)))
}

func (v *View) drawPreview(r ui.Rect) {
	v.u.Fill(r, theme.Radius, theme.Control)
	if a := v.animation(); len(a.Frames) > 0 {
		v.drawFrame(r.Grow(-6), a.Frames[v.playing(a)])
	}
}

// drawSteps draws the current animation's frames in order. One can be dragged onto another, or removed.
func (v *View) drawSteps(r ui.Rect) {
	const id ui.ID = "sheet/steps"
	const side = 38
	u, a := v.u, v.animation()
	u.Fill(r, theme.Radius, theme.Field)
	if len(a.Frames) == 0 {
		u.Label(r, "Click its frames above.", theme.Dim().Center())
		return
	}
	rest, line, edited := u.BeginScroll(id, r.Grow(-2)), ui.Rect{}, a.Frames
	for i := range a.Frames {
		if line.W() < side {
			line = ui.CutTop(&rest, side)
		}
		if cell := ui.CutLeft(&line, side).Grow(-1); u.Visible(cell) {
			edited = v.drawStep(id.At(i), cell, edited, i, i == v.playing(a))
		}
		if !slices.Equal(edited, a.Frames) {
			break
		}
	}
	u.EndScroll(id, rest)
	if !slices.Equal(edited, a.Frames) {
		v.setFrames(edited)
	}
}

// drawStep draws the ith frame of an animation, and returns the frames as the user has left them.
func (v *View) drawStep(id ui.ID, cell ui.Rect, frames []int, i int, playing bool) []int {
	u := v.u
	res, tip := u.Interact(id, cell), "Frame "+strconv.Itoa(frames[i])
	u.Fill(cell, theme.Radius, theme.Control)
	v.drawFrame(cell.Grow(-2), frames[i])
	if frames[i] >= v.grid.Count() {
		u.Stroke(cell, theme.Radius, 1.5, theme.Failure)
		tip += " is outside the grid"
	} else if playing {
		u.Fill(geom.XYWH(cell.Min.X+3, cell.Max.Y-2, cell.W()-6, 2), 1, theme.Accent)
	}
	u.Tooltip(id, tip+". Drag to reorder")
	u.DragSource(res, ui.Payload{Kind: stepPayload, Value: strconv.Itoa(i), Label: "Frame " + strconv.Itoa(frames[i])})
	payload, over, dropped := u.DropTarget(cell, stepPayload)
	if from, err := strconv.Atoi(payload.Value); dropped && err == nil && from < len(frames) {
		return slices.Insert(slices.Delete(slices.Clone(frames), from, from+1), i, frames[from])
	}
	remove := res.RightClicked
	if over {
		u.Stroke(cell, theme.Radius, 1.5, theme.Accent)
	} else if corner := geom.XYWH(cell.Max.X-14, cell.Min.Y, 14, 14); u.Hot().Within(id) {
		u.Fill(corner, theme.Radius, theme.Panel)
		if u.IconButton(id.With("remove"), corner, draw.IconClose, "Take it out") {
			remove = true
		}
	}
	if remove {
		return slices.Delete(slices.Clone(frames), i, i+1)
	}
	return frames
}
