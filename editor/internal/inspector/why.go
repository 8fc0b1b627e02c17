package inspector

import (
	"cmp"
	"fmt"
	"strings"

	"pinwheel/editor/internal/blameui"
	"pinwheel/editor/internal/canvas"
	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/blame"
	"pinwheel/internal/theme"
)

const chipGap = 4.0

// drawBlameMark draws the mark that asks who changed a value, at the right of a field, and shortens the field.
func (ins *Inspector) drawBlameMark(id ui.ID, field *ui.Rect, subject blame.Subject) {
	if ins.Blame == nil {
		return
	}
	mark := ui.Centered(ui.CutRight(field, blameui.ChipHeight), blameui.ChipHeight, blameui.ChipHeight)
	ui.CutRight(field, chipGap)
	if blameui.Chip(ins.u, id.With("who"), mark, subject, "") {
		ins.later(func() { ins.Blame(subject, ins.Session.World().Frame()) })
	}
}

// drawLiveProperties shows the selected entity's position and health, each of which asks who changed it.
func (ins *Inspector) drawLiveProperties(id ui.ID) {
	for _, name := range []string{"position", "health"} {
		subject := blame.Subject{Kind: blame.Property, Entity: ins.subject.entity, Name: name}
		if value, has := subject.Read(ins.Session.World()); has && ins.Blame != nil {
			field := ins.labeled(capitalize(name)+" now", wideField)
			ins.drawBlameMark(id.With("live").With(name), &field, subject)
			ins.u.Label(field, valueui.LiveText(value), theme.Body().In(theme.Running))
		}
	}
}

// drawReads draws a chip for each value that a node last read and each event that it waits for.
func (ins *Inspector) drawReads(id ui.ID, subjects []blame.Subject, n *ir.Node) {
	w := ins.Session.World()
	frame := cmp.Or(ins.liveView.view.RanAt(n), w.Frame())
	var line ui.Rect
	for _, subject := range subjects {
		text := blameui.Label(subject, w.Name(subject.Entity), ins.liveView.entity)
		width := min(blameui.ChipWidth(ins.u, text), ins.contentWidth())
		if width > line.W() {
			line = ui.Inset(ins.nextRect(blameui.ChipHeight+chipGap), 0, chipGap/2)
		}
		if blameui.Chip(ins.u, id.With("who").With(text), ui.CutLeft(&line, width), subject, text) {
			ins.later(func() { ins.Blame(subject, frame) })
		}
		ui.CutLeft(&line, chipGap)
	}
}

// readsOf lists what can be asked about a node of the selected entity, which may be nil.
func (ins *Inspector) readsOf(n *ir.Node) []blame.Subject {
	if n == nil || ins.Blame == nil {
		return nil
	}
	if n.Op.Kind == ops.State {
		return []blame.Subject{{Kind: blame.State, Entity: ins.liveView.entity, Name: n.ID}}
	}
	return blame.Reads(ins.Session.World(), ins.liveView.entity, ins.liveView.view, n)
}

// drawWhy draws the operands of a condition's last test, and for any node, the values that can be traced back from it.
func (ins *Inspector) drawWhy(id ui.ID, key string) {
	n, cond := ins.programNode(key), ins.Doc.Node(key).Binding("cond")
	isCondition, reads := n != nil && cond != nil && cond.Value == nil, ins.readsOf(n)
	if !isCondition && len(reads) == 0 {
		return
	}
	ins.section(func(head ui.Rect) {
		if n.Op.Kind == ops.Decorator && ins.liveView.program.Polled(n) {
			ins.rightLabel(&head, "polled every step", theme.TextDim)
		}
		ins.u.Label(head, "Why?", theme.Title())
		if isCondition {
			ins.caption(ins.lastTest(n))
		}
		ins.drawReads(id, reads, n)
	})
}

// lastTest describes a condition's last test.
func (ins *Inspector) lastTest(n *ir.Node) (string, draw.Color) {
	view := ins.liveView.view
	answer, tested := view.Answer(n)
	switch why := canvas.Why(view, n); {
	case why == "" && view.Outdated(n):
		return "Not tested since your edit.", theme.TextDim
	case why == "" && tested:
		return fmt.Sprintf("It was %t at its last test, before it was watched.", answer), theme.TextDim
	case why == "":
		return "Not tested yet.", theme.TextDim
	case strings.HasSuffix(why, "true"):
		return why, theme.Success
	default:
		return why, theme.Text
	}
}
