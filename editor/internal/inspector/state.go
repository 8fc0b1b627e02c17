package inspector

import (
	"strconv"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/theme"
)

const lifetimeParam = "lifetime"

func runParam(group graph.List) string { return group.String() + "_run" }

func (r *Rail) state(id ui.ID, key string) {
	d := r.Doc
	onCards := map[string]bool{lifetimeParam: true}
	for group := graph.Entry; group <= graph.Exit; group++ {
		onCards[runParam(group)] = true
		r.card(func(head ui.Rect) {
			r.list(id, head, doc.Last(key, group))
			if len(d.Listed(key, group)) > 1 {
				r.stateParam(id, key, "Run", runParam(group))
			}
			if group == graph.Active {
				r.stateParam(id, key, "Lifetime", lifetimeParam)
			}
		})
	}
	r.titled("Completion", func() {
		r.caption(completion(d.Node(key).Text("when_done")), theme.TextDim)
		for _, pin := range d.Op(key).Params {
			if !onCards[pin.Name] && (pin.Name != "result" || d.Node(key).Text("when_done") == "finish") {
				r.stateParam(id, key, spoken(pin.Name), pin.Name)
			}
		}
	})
	r.lists(id, key)
	r.handoff(key, false)
	if place, ok := d.PlaceOf(key); ok {
		r.place(id.With("place"), key, place)
	}
}

func (r *Rail) stateParam(id ui.ID, key, label, name string) {
	if op := r.Doc.Op(key); op != nil && op.Params.Index(name) >= 0 {
		r.param(id.With("param").With(name), key, label, op.Params[op.Params.Index(name)])
	}
}

func completion(whenDone string) string {
	const start = "With a result and no transition, it "
	switch whenDone {
	case "return":
		return start + "runs Exit and the suspended state carries on."
	case "finish":
		return start + "runs Exit and ends the machine."
	}
	return start + "stays."
}

// handoff spells out how a state is left. The source is a machine for a transition that applies in any state.
func (r *Rail) handoff(source string, push bool) {
	d := r.Doc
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
	r.titled("Handoff", func() {
		for i, step := range steps {
			line := r.take(r.u.ParagraphHeight(step, theme.Small(), r.inner()-14) + 3)
			r.u.Paragraph(ui.CutLeft(&line, 14), strconv.Itoa(i+1), theme.Small().In(theme.TextFaint))
			r.u.Paragraph(line, step, theme.Small())
		}
	})
}
