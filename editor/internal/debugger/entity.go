package debugger

import (
	"fmt"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/session"
	"pinwheel/internal/theme"
)

func (d *Debugger) do(kind session.ActionKind, e interp.Entity) {
	d.session.Do(session.Action{Kind: kind, Entity: e})
}

func (d *Debugger) pauseOrResume() {
	kind := session.PauseEntity
	if view, ok := d.session.View(); ok && view.Paused() {
		kind = session.ResumeEntity
	}
	d.do(kind, d.session.Selected())
	d.lastHit = lastHit{}
}

// stepEntity runs one frame of the selected entity, and leaves it paused.
func (d *Debugger) stepEntity() {
	if view, ok := d.session.View(); ok && !view.Paused() {
		d.do(session.PauseEntity, d.session.Selected())
	}
	d.do(session.StepEntity, d.session.Selected())
	d.lastHit = lastHit{}
	if !d.host.Playing() {
		d.host.Step()
	}
}

func (d *Debugger) resumeAll() {
	w := d.session.World()
	for _, e := range w.Entities() {
		if view, ok := w.Debugger().View(e); ok && view.Paused() {
			d.do(session.ResumeEntity, e)
		}
	}
	d.lastHit = lastHit{}
	d.host.SetPlaying(true)
}

func (d *Debugger) drawEntity(u *ui.UI, r ui.Rect) {
	head := ui.CutTop(&r, theme.FieldHeight)
	view, hasBehavior := d.session.View()
	if !hasBehavior {
		u.Label(head, "ENTITY", theme.Heading())
		drawHint(u, r, "Select an entity that has a behavior to pause it, and step it while the level goes on.")
		return
	}
	if button(u, "step", &head, ui.ButtonOptions{Icon: draw.IconStep, Disabled: !u.Editable(), Label: "Step", Tip: "Run this entity for one frame (F8)"}) {
		defer d.stepEntity()
	}
	pause := ui.ButtonOptions{Icon: draw.IconPause, Label: "Pause", Tip: "Pause this entity's behavior. Physics still moves it (F7)"}
	if view.Paused() {
		pause = ui.ButtonOptions{Icon: draw.IconPlay, Label: "Resume", Tip: "Let this entity run again (F7)", Primary: true}
	}
	pause.Disabled = !u.Editable()
	if button(u, "pause", &head, pause) {
		defer d.pauseOrResume()
	}
	ui.CutLeft(&head, theme.Pad+u.Label(head, d.session.World().Name(d.session.Selected()), theme.Title()))
	switch {
	case d.lastHit.entity == d.session.Selected() && d.lastHit.frame <= d.session.World().Frame() && (view.Paused() || d.lastHit.frame == d.session.World().Frame()):
		u.Label(head, fmt.Sprintf("stopped at %s in frame %d", d.lastHit.node, d.lastHit.frame), theme.Small().In(theme.Warning))
	case view.Paused():
		u.Label(head, "paused", theme.Small().In(theme.Warning))
	}
	lines := append(d.authorityLines(), traceLines(view)...)
	if len(lines) == 0 {
		drawHint(u, r, "It has only flows, and none is waiting. History lists what they did.")
		return
	}
	event := u.List("debugger/trace", r, ui.ListOptions{Count: len(lines), Selected: -1, RowHeight: rowHeight}, func(row ui.Row) {
		u.Label(ui.CutLeft(&row.Rect, 96), lines[row.Index].label, theme.Dim())
		u.Label(row.Rect, lines[row.Index].text, theme.Body())
	})
	if event.Selected >= 0 {
		d.reveal(lines[event.Selected].node)
	}
}
