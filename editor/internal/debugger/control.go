package debugger

import (
	"cmp"

	"pinwheel/internal/draw"
	"pinwheel/internal/game/session"
	"pinwheel/internal/theme"
)

func holderText(holder string) string { return cmp.Or(holder, "the game") + " has control" }

// addHandoffs adds a row for each time that control passed at the end of a frame.
func (h *history) addHandoffs(all []session.Handoff, frame int64) {
	for _, handoff := range all {
		if handoff.Frame == frame {
			a := activity{text: holderText(handoff.Holder), icon: draw.IconPointer, color: theme.Suspended}
			h.rows = append(h.rows, row{a, "handoff", []occurrence{{frame: frame}}})
		}
	}
}

// authorityLines is the line of a trace that says who controlled a shared game in this frame.
func (d *Debugger) authorityLines() []traceLine {
	if !d.session.Linked() {
		return nil
	}
	return []traceLine{{label: "Authority", text: holderText(d.session.Holder())}}
}
