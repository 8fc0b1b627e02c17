package inspector

import (
	"fmt"
	"slices"
	"strings"

	"pinwheel/editor/internal/canvas"
	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/theme"
)

func (r *Inspector) drawNodePage(id ui.ID, key string) {
	op := r.Doc.Op(key)
	slot, listed := r.Doc.SlotOf(key)
	kind := "node"
	switch {
	case listed && doc.IsRow(slot.List):
		kind = "row"
	case op != nil && slices.Contains([]vm.Kind{vm.Decorator, vm.Service, vm.Machine, vm.State, vm.Transition}, op.Kind):
		kind = op.Kind.String()
	}
	line := r.heading("Selected · " + kind)
	word, color := r.statusText(key)
	r.rightLabel(&line, word, color)
	r.drawNodeID(id.With("id"), key)
	if op == nil || op.Kind != vm.State {
		r.drawOpSummary(key)
	}
	r.drawNodeProblems(key)
	switch {
	case op == nil:
	case op.Kind == vm.State:
		r.drawState(id, key)
	default:
		r.drawWhy(key)
		r.drawPins(id, key)
		if listed {
			r.drawSlot(id.With("place"), key, slot)
		}
		r.drawLists(id, key)
		r.drawEdges(id.With("edges"), key)
		if op.Kind == vm.Transition {
			r.drawHandoff(slot.Owner, r.Doc.Node(key).Text("mode") == "push")
		}
	}
	r.drawNote(id.With("note"), key)
}

// statusText is the text and color of a node's live status.
func (r *Inspector) statusText(key string) (string, draw.Color) {
	if s, ok := r.stateView(key); ok && s.Suspended {
		return "Suspended", theme.Suspended
	} else if s.Active {
		return "Active", theme.Running
	}
	text, _, color := canvas.StatusStyle(r.status(key))
	return text, color
}

func (r *Inspector) drawNodeID(id ui.ID, key string) {
	d := r.Doc
	e := r.u.TextField(id, r.nextLine(), d.Node(key).ID, ui.TextOptions{Placeholder: "id"})
	if e.Committed {
		to := strings.TrimSpace(e.Text)
		r.tryLater(func() error {
			err := d.CanRenameNode(key, to)
			if err == nil && to != key {
				r.requests = append(r.requests, canvas.Request{Kind: canvas.RenameNode, Name: key, To: to})
			}
			return err
		})
	}
}

func (r *Inspector) drawOpSummary(key string) {
	line, op := r.nextRect(theme.FieldHeight), r.Doc.Op(key)
	r.u.Fill(ui.Centered(ui.CutLeft(&line, 4), 4, 12), 2, canvas.KindColor(op))
	ui.CutLeft(&line, 6)
	if r.Doc.IsRoot(key) {
		r.rightLabel(&line, "root", theme.TextDim)
	}
	r.u.Label(line, r.Doc.Node(key).Op, theme.Title())
	if op != nil {
		r.caption(op.Summary, theme.TextDim)
	}
}

func (r *Inspector) drawNodeProblems(key string) {
	if r.Doc.ReadOnly() {
		r.iconCaption(draw.IconInfo, capitalize(doc.ErrReadOnly.Error())+".", theme.TextDim)
	}
	for _, p := range r.Session.Content().Problems {
		if p.File == r.Doc.File && p.Node == r.Doc.Node(key).ID {
			r.problem(p)
		}
	}
	if r.liveView.entity == 0 {
		return
	}
	for _, f := range r.Session.World().Behaviors().Faults(r.liveView.entity).Faults {
		if f.Node != nil && f.Node.File == r.Doc.File && f.Node.Local == key {
			r.iconCaption(draw.IconError, fmt.Sprintf("Fault in frame %d: %s", f.Frame, f.Message), theme.Failure)
		}
	}
}

// drawWhy draws the operands of a condition's last test.
func (r *Inspector) drawWhy(key string) {
	n, cond := r.programNode(key), r.Doc.Node(key).Binding("cond")
	if n == nil || cond == nil || cond.Value != nil {
		return
	}
	r.section(func(head ui.Rect) {
		if n.Op.Kind == vm.Decorator && r.liveView.program.Polled(n) {
			r.rightLabel(&head, "polled every step", theme.TextDim)
		}
		r.u.Label(head, "Why?", theme.Title())
		answer, tested := r.liveView.view.Answer(n)
		switch why := canvas.Why(r.liveView.view, n); {
		case why == "" && tested:
			r.caption(fmt.Sprintf("It was %t at its last test, before it was watched.", answer), theme.TextDim)
		case why == "":
			r.caption("Not tested yet.", theme.TextDim)
		case strings.HasSuffix(why, "true"):
			r.caption(why, theme.Success)
		default:
			r.caption(why, theme.Text)
		}
	})
}

// drawSlot draws the section that shows where a node is listed, and moves it.
func (r *Inspector) drawSlot(id ui.ID, key string, at doc.ListSlot) {
	d := r.Doc
	r.titledSection("Place", func() {
		owner := "Parent"
		if kind := d.Op(at.Owner); kind != nil && (kind.Kind == vm.State || kind.Kind == vm.Machine) {
			owner = capitalize(kind.Kind.String())
		}
		if r.link(id.With("owner"), r.labeled(owner, narrowField), at.Owner, "Select it") {
			r.reveal(at.Owner)
		}
		if doc.IsRow(at.List) {
			field := r.labeled("Group", wideField+14)
			group, moved := r.u.Segmented(id.With("group"), field, []string{"Entry", "Active", "Exit"}, int(at.List-graph.Entry))
			if moved {
				r.tryLater(func() error { return d.Attach(key, doc.LastSlot(at.Owner, graph.Entry+graph.List(group))) })
			}
		}
		field, siblings := r.labeled("Position", wideField), d.Listed(at.Owner, at.List)
		index := slices.Index(siblings, key)
		by := r.drawReorderButtons(id, &field, index, len(siblings))
		if by != 0 {
			r.later(func() { r.Canvas.Shift(key, by) })
		}
		r.u.Label(field, fmt.Sprintf("%d of %d", index+1, len(siblings)), theme.Body())
		if doc.IsRow(at.List) {
			r.drawStateParam(id, at.Owner, "Run", runParam(at.List))
		}
		if at.List == graph.Children && weighs(d.Op(at.Owner)) {
			r.drawWeight(id.With("weight"), key)
		}
	})
}

// weighs reports whether a composite draws its children by weight, as one with a weight of its own for failing does.
func weighs(op *vm.Op) bool { return op != nil && op.Params.Index("fail_weight") >= 0 }

func (r *Inspector) drawWeight(id ui.ID, key string) {
	weight := 1.0
	if written := r.Doc.Node(key).Weight; written != nil {
		weight = written.Number
	}
	e := r.u.Number(id, r.labeled("Weight", narrowField), weight, nonNegative())
	r.applyFieldEdit(id, e.Changed, e.Done, func() { r.Doc.SetWeight(key, e.Value) })
}

// drawReorderButtons draws the buttons that move an item within a list. It returns -1, 0 or 1.
func (r *Inspector) drawReorderButtons(id ui.ID, line *ui.Rect, index, length int) (by int) {
	arrow := func(name string, icon draw.Icon, disabled bool) bool {
		return r.u.ButtonWith(id.With(name), ui.CutRight(line, buttonWidth), ui.ButtonOptions{Icon: icon, Tip: "Run " + name, Flat: true, Disabled: disabled})
	}
	if arrow("later", draw.IconChevronDown, index >= length-1) {
		by = 1
	}
	if arrow("earlier", draw.IconChevronUp, index <= 0) {
		by = -1
	}
	return by
}

// drawEdges lists the targets of each control port, in the order in which they run.
func (r *Inspector) drawEdges(id ui.ID, key string) {
	d := r.Doc
	all := d.Edges(key)
	for _, port := range d.Op(key).Ports(d.IsAttached(key)) {
		edges := slices.DeleteFunc(slices.Clone(all), func(e graph.Edge) bool { return e.Port() != port })
		if len(edges) == 0 {
			continue
		}
		title := capitalize(port)
		if port == graph.DefaultPort {
			title = "Then"
		}
		r.titledSection(title, func() {
			for i, e := range edges {
				id, line := id.With(port).At(i), r.nextLine()
				wire := doc.Wire{From: doc.Endpoint{Node: key, Side: doc.ControlOut, Name: port}, To: doc.Endpoint{Node: e.To.ID, Side: doc.ControlIn}}
				if r.iconButton(id.With("cut"), &line, draw.IconClose, "Cut the wire") {
					r.later(func() { d.Disconnect(wire) })
				}
				if len(edges) > 1 {
					by := r.drawReorderButtons(id, &line, i, len(edges))
					if by != 0 {
						r.later(func() { d.ShiftEdge(wire, by) })
					}
					r.u.Label(ui.CutLeft(&line, 16), fmt.Sprint(i+1), theme.Small())
				}
				if r.link(id, line, canvas.Title(d, e.To.ID), "Select it") {
					r.reveal(e.To.ID)
				}
			}
		})
	}
}

func (r *Inspector) drawNote(id ui.ID, key string) {
	note, height := r.Doc.Node(key).Note, theme.FieldHeight+4
	if note != "" || r.u.Focused(id) {
		height = r.u.ParagraphHeight(note, theme.Body(), r.contentWidth()-2*theme.Pad) + 12
	}
	if r.u.Focused(id) {
		height = max(height, 84)
	}
	r.space(7)
	e := r.u.TextField(id, r.nextRect(height), note, ui.TextOptions{Placeholder: "Add a note", Multiline: true})
	if e.Committed {
		r.later(func() { r.Doc.SetNote(key, e.Text) })
	}
}

// drawMultiNodePage draws the page for a selection of several nodes.
func (r *Inspector) drawMultiNodePage(id ui.ID, keys []string) {
	const maxListed = 50
	r.heading("Selected · " + ui.Count(len(keys), "node"))
	for _, key := range keys[:min(len(keys), maxListed)] {
		line := r.nextLine()
		word, color := r.statusText(key)
		r.rightLabel(&line, word, color)
		if r.link(id.With(key), line, canvas.Title(r.Doc, key), "Select only this") {
			r.reveal(key)
		}
	}
	if len(keys) > maxListed {
		r.caption(fmt.Sprintf("And %d more.", len(keys)-maxListed), theme.TextDim)
	}
}

func (r *Inspector) reveal(key string) { r.later(func() { r.Canvas.Reveal(key) }) }

// applyFieldEdit applies a field's edit to the document, so that a whole drag is one undo step.
func (r *Inspector) applyFieldEdit(id ui.ID, changed, done bool, edit func()) {
	if !changed {
		edit = func() {}
	}
	if changed || done {
		r.later(func() { r.Doc.Gesture(string(id), done, edit) })
	}
}
