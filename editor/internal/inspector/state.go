package inspector

import (
	"strconv"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/theme"
)

const lifetimeParam = "lifetime"

// runParam is the name of the state's param that says whether a group's rows run in order or
// together.
func runParam(group graph.List) string { return group.String() + "_run" }

func (ins *Inspector) drawState(id ui.ID, key string) {
	d := ins.Doc
	drawn := map[string]bool{lifetimeParam: true}
	for group := graph.Entry; group <= graph.Exit; group++ {
		drawn[runParam(group)] = true
		ins.section(func(head ui.Rect) {
			ins.drawList(id, head, doc.LastSlot(key, group))
			if len(d.Listed(key, group)) > 1 {
				ins.drawStateParam(id, key, "Run", runParam(group))
			}
			if group == graph.Active {
				ins.drawStateParam(id, key, "Lifetime", lifetimeParam)
			}
		})
	}
	ins.titledSection("Completion", func() {
		ins.caption(completionHelp(d.Node(key).Text("when_done")), theme.TextDim)
		for _, pin := range d.Op(key).Params {
			if !drawn[pin.Name] && (pin.Name != "result" || d.Node(key).Text("when_done") == "finish") {
				ins.drawStateParam(id, key, labelOf(pin.Name), pin.Name)
			}
		}
	})
	ins.drawLists(id, key)
	ins.drawHandoff(key, false)
	if slot, ok := d.SlotOf(key); ok {
		ins.drawSlot(id.With("place"), key, slot)
	}
}

func (ins *Inspector) drawStateParam(id ui.ID, key, label, name string) {
	if op := ins.Doc.Op(key); op != nil && op.Params.Index(name) >= 0 {
		ins.drawParam(id.With("param").With(name), key, label, op.Params[op.Params.Index(name)])
	}
}

func completionHelp(whenDone string) string {
	const start = "With a result and no transition, it "
	switch whenDone {
	case "return":
		return start + "runs Exit and the suspended state carries on."
	case "finish":
		return start + "runs Exit and ends the machine."
	}
	return start + "stays."
}

// drawHandoff lists the steps by which a state is left. The source is a machine for a transition
// that applies in any state.
func (ins *Inspector) drawHandoff(source string, push bool) {
	d := ins.Doc
	next := "in the next update"
	if machine := d.Node(d.MachineOf(source)); machine != nil && machine.Text("timing") == "immediate" {
		next = "in the same frame"
	}
	steps := []string{"A transition latches, and running rows are canceled.", "Exit runs once, " + next + ".", "The next state's Entry starts " + next + "."}
	switch {
	case push:
		steps = []string{"The state is suspended as it is, with no Exit.", steps[2], "When that state returns, this one carries on, with no new Entry."}
	case source != d.MachineOf(source) && len(d.Listed(source, graph.Exit)) == 0:
		steps[1] = "Exit is empty, so it takes no update."
	}
	ins.titledSection("Handoff", func() {
		for i, step := range steps {
			line := ins.nextRect(ins.u.ParagraphHeight(step, theme.Small(), ins.contentWidth()-14) + 3)
			ins.u.Paragraph(ui.CutLeft(&line, 14), strconv.Itoa(i+1), theme.Small().In(theme.TextFaint))
			ins.u.Paragraph(line, step, theme.Small())
		}
	})
}
