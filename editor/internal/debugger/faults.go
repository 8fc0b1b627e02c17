package debugger

import (
	"fmt"
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/session"
	"pinwheel/internal/theme"
)

// maxFaulty limits how many entities' faults are listed. One mistake in a prefab can give thousands
// the same fault.
const maxFaulty = 100

func (d *Debugger) faults() (faults []interp.Fault) {
	rt := d.session.World().Behaviors()
	d.faulty = rt.Faulty(d.faulty[:0])
	for _, e := range d.faulty[:min(len(d.faulty), maxFaulty)] {
		faults = append(faults, rt.Faults(e).Faults...)
	}
	return faults
}

func (d *Debugger) clearFaults() {
	for _, e := range d.session.World().Behaviors().Faulty(nil) {
		d.do(session.ClearFaults, e)
	}
}

func (d *Debugger) drawFaults(u *ui.UI, r ui.Rect) {
	head, faults := ui.CutTop(&r, theme.FieldHeight), d.faults()
	if len(faults) == 0 {
		u.Label(head, "FAULTS", theme.Heading())
		drawHint(u, r, "Nothing has gone wrong while the game ran.")
		return
	}
	if button(u, "clear-faults", &head, ui.ButtonOptions{Label: "Clear", Flat: true}) {
		d.clearFaults()
	}
	u.Label(head, "FAULTS", theme.Heading())
	event := u.List("debugger/faults", r, ui.ListOptions{Count: len(faults), Selected: -1, RowHeight: rowHeight}, func(row ui.Row) {
		f := faults[row.Index]
		tip := fmt.Sprintf("Frame %d, %s: %s", f.Frame, strings.TrimSpace(f.Name+" "+f.NodeID()), f.Message)
		if more := d.session.World().Behaviors().Faults(f.Entity).Overflow; more > 0 {
			tip += fmt.Sprintf(" (and %d more on this entity)", more)
		}
		u.Tooltip(row.ID, tip)
		u.Icon(ui.CutLeft(&row.Rect, theme.IconSize), draw.IconError, theme.Failure)
		ui.CutLeft(&row.Rect, 6)
		ui.CutLeft(&row.Rect, theme.Pad+u.Label(row.Rect, f.Name, theme.Body()))
		u.Label(row.Rect, f.Message, theme.Dim())
	})
	if event.Selected >= 0 {
		f := faults[event.Selected]
		d.host.Select(f.Entity)
		if f.Node != nil {
			d.host.Reveal(f.Node.File, f.Node.Local)
		}
	}
}
