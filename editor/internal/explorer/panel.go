package explorer

import (
	"fmt"
	"slices"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/explore"
	"pinwheel/internal/geom"
	"pinwheel/internal/plural"
	"pinwheel/internal/theme"
)

// Title labels the panel's tab.
func (x *Explorer) Title() string {
	if x.from != nil && !x.found().done {
		return "Exploring…"
	}
	return "Explore"
}

// Draw draws the controls, and the list of what was not reached.
func (x *Explorer) Draw(u *ui.UI, r ui.Rect) {
	r = ui.Inset(r, 4, 0)
	bar := ui.CutTop(&r, theme.RowHeight)
	ui.CutTop(&r, 4)
	button := func(id ui.ID, o ui.ButtonOptions) bool {
		defer ui.CutLeft(&bar, 4)
		return u.ButtonWith("explore/"+id, ui.CutLeft(&bar, u.ButtonWidth(o.Label)), o)
	}
	if button("start", ui.ButtonOptions{Label: "Explore from here", Primary: x.from == nil, Tip: "Let the game play itself from the frame shown (" + u.ChordLabel(startChord) + ")"}) {
		x.start()
	}
	if x.from == nil {
		u.Paragraph(r, "The game plays itself in the background, and paints where the player can get. It marks the pickups and exits that it never reached, and starts again after each edit.", theme.Dim())
		return
	}
	found := x.found()
	picture := x.pictureOf(found)
	if button("stop", ui.ButtonOptions{Label: "Stop", Disabled: !x.running()}) {
		x.stop()
	}
	if button("level", ui.ButtonOptions{Label: "Show all", Tip: "Fit the picture into the game view", Disabled: len(picture.Patches) == 0}) {
		x.host.Frame(boundsOf(picture))
	}
	cleared := button("clear", ui.ButtonOptions{Label: "Clear"})
	const dimLabel = "Dim nodes never entered"
	ui.CutLeft(&bar, theme.Pad)
	if u.Checkbox("explore/dim", ui.CutLeft(&bar, u.ButtonWidth(dimLabel)+theme.Pad), dimLabel, x.dimming) {
		x.dimming = !x.dimming
	}
	drawKey(u, &bar)
	u.Label(ui.Inset(bar, theme.Pad, 0), x.statusText(found), theme.Dim())
	x.drawFindings(u, r, found, picture)
	if cleared {
		x.Clear()
	}
}

// drawKey cuts the meaning of the colors from the right of r, if there is room.
func drawKey(u *ui.UI, r *ui.Rect) {
	const roomNeeded = 560
	if r.W() < roomNeeded {
		return
	}
	for _, key := range []struct {
		text  string
		color draw.Color
	}{{"never reached", missedColor}, {"no way on", deadEndColor}, {"reached", reachedColor}} {
		u.Label(ui.CutRight(r, u.Width(key.text, theme.Small())+theme.Pad), key.text, theme.Small())
		u.Fill(ui.Centered(ui.CutRight(r, 18), 9, 9), 2, key.color)
	}
}

func (x *Explorer) statusText(found *findings) string {
	tried := plural.Count(found.status.Frames, "frame") + " tried"
	switch {
	case !x.replay.isPlayed():
		return "Playing the way there…"
	case x.job == nil:
		return "The picture is stale, and will be made again."
	case !found.done:
		return tried + "…"
	case x.job.canceled.Load():
		return "Stopped, with " + tried + "."
	}
	return "Finished, with " + tried + ". Click the paint to watch the way there."
}

func boundsOf(picture *explore.Picture) geom.Rect {
	all := picture.Patches[0].Area
	for _, p := range picture.Patches {
		all = all.Union(p.Area)
	}
	for _, m := range picture.Missed {
		all = all.Union(geom.Rect{Min: m.At, Max: m.At})
	}
	return all
}

// A finding is a row of the list.
type finding struct {
	icon         draw.Icon
	color        draw.Color
	name, detail string
	at           geom.Vec2
	patch        *explore.Patch // the one whose way shows it, or nil
}

func listFindings(found *findings, picture *explore.Picture) (rows []finding) {
	if fault := found.status.Fault; fault != "" {
		rows = append(rows, finding{icon: draw.IconError, color: theme.Failure, name: "A fault", detail: fault})
	}
	if i := slices.IndexFunc(picture.Patches, func(p explore.Patch) bool { return p.DeadEnd }); i >= 0 {
		patch := &picture.Patches[i]
		rows = append(rows, finding{draw.IconWarning, deadEndColor, "A dead end", "no way on was found from the red squares", patch.Area.Center(), patch})
	}
	for _, m := range picture.Missed {
		patch, what := &picture.Patches[m.Nearest], "never touched"
		if m.Exit {
			what = "an exit that was never reached"
		}
		at := patch.Area.Center()
		rows = append(rows, finding{draw.IconWarning, missedColor, m.Name, fmt.Sprintf("%s; the player came nearest at %.0f, %.0f", what, at.X, at.Y), m.At, patch})
	}
	return rows
}

func (x *Explorer) drawFindings(u *ui.UI, r ui.Rect, found *findings, picture *explore.Picture) {
	rows := listFindings(found, picture)
	switch {
	case len(rows) > 0 || found.status.Frames == 0:
	case len(picture.Patches) > 0:
		u.Paragraph(r, "The player reached every pickup and exit of this scene.", theme.Dim())
	default:
		u.Paragraph(r, "No run has had a player in this scene.", theme.Dim())
	}
	event := u.List("explore/findings", r, ui.ListOptions{Count: len(rows), Selected: -1}, func(row ui.Row) {
		f := rows[row.Index]
		watch := ui.ButtonOptions{Icon: draw.IconPlay, Label: "Watch", Tip: "Put the way to the nearest spot on the timeline", Flat: true}
		if f.patch != nil && u.ButtonWith(row.ID.With("watch"), ui.CutRight(&row.Rect, u.ButtonWidth(watch.Label)+theme.IconSize), watch) {
			x.watch(found.from, f.patch)
		}
		u.Icon(ui.CutLeft(&row.Rect, theme.IconSize), f.icon, f.color)
		ui.CutLeft(&row.Rect, 6)
		ui.CutLeft(&row.Rect, theme.Pad+u.Label(row.Rect, f.name, theme.Body()))
		u.Label(row.Rect, f.detail, theme.Dim())
	})
	if event.Selected >= 0 && rows[event.Selected].patch != nil {
		f := rows[event.Selected]
		x.host.Frame(geom.Around(f.at, x.s.Content().Settings.View.Scale(0.5)).Union(f.patch.Area.Grow(2 * f.patch.Area.W())))
	}
}
