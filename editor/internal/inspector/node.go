package inspector

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pinwheel/editor/internal/canvas"
	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/draw"
	"pinwheel/internal/plural"
	"pinwheel/internal/theme"
)

func (ins *Inspector) drawNodePage(id ui.ID, key string) {
	op := ins.Doc.Op(key)
	slot, listed := ins.Doc.SlotOf(key)
	kind := "node"
	switch {
	case listed && doc.IsRow(slot.List):
		kind = "row"
	case op != nil && slices.Contains([]ops.Kind{ops.Decorator, ops.Service, ops.Machine, ops.State, ops.Transition}, op.Kind):
		kind = op.Kind.String()
	}
	line := ins.heading("Selected · " + kind)
	word, color := ins.statusText(key)
	ins.rightLabel(&line, word, color)
	ins.drawNodeID(id.With("id"), key)
	if op == nil || op.Kind != ops.State {
		ins.drawOpSummary(key)
	}
	ins.drawNodeProblems(key)
	switch {
	case op == nil:
	case op.Kind == ops.State:
		ins.drawWhy(id, key)
		ins.drawState(id, key)
	default:
		ins.drawWhy(id, key)
		ins.drawPins(id, key)
		if listed {
			ins.drawSlot(id.With("place"), key, slot)
		}
		ins.drawLists(id, key)
		ins.drawEdges(id.With("edges"), key)
		if op.Kind == ops.Transition {
			ins.drawHandoff(slot.Owner, ins.Doc.Node(key).Text("mode") == "push")
		}
	}
	ins.drawNote(id.With("note"), key)
}

// statusText is the text and color of a node's live status.
func (ins *Inspector) statusText(key string) (string, draw.Color) {
	if s, ok := ins.stateView(key); ok && s.Suspended {
		return "Suspended", theme.Suspended
	} else if s.Active {
		return "Active", theme.Running
	}
	text, _, color := canvas.StatusStyle(ins.status(key))
	return text, color
}

func (ins *Inspector) drawNodeID(id ui.ID, key string) {
	d := ins.Doc
	chosen := d.Node(key).ID
	if doc.HasDefaultID(d.Node(key)) && !d.Is(key, ops.State) {
		chosen = ""
	}
	ins.u.Tooltip(id, "Its id, by which formulas and overrides name it")
	e := ins.u.TextField(id, ins.nextLine(), chosen, ui.TextOptions{Placeholder: cmp.Or(d.Node(key).ID, "id")})
	if e.Committed {
		to := strings.TrimSpace(e.Text)
		ins.tryLater(func() error {
			err := d.CanRenameNode(key, to)
			if err == nil && to != key {
				ins.requests = append(ins.requests, canvas.Request{Kind: canvas.RenameNode, Name: key, To: to})
			}
			return err
		})
	}
}

func (ins *Inspector) drawOpSummary(key string) {
	line, op := ins.nextRect(theme.FieldHeight), ins.Doc.Op(key)
	ins.u.Fill(ui.Centered(ui.CutLeft(&line, 4), 4, 12), 2, canvas.KindColor(op))
	ui.CutLeft(&line, 6)
	if ins.Doc.IsRoot(key) {
		ins.rightLabel(&line, "root", theme.TextDim)
	}
	ins.u.Label(line, ins.Doc.Node(key).Op, theme.Title())
	if op != nil {
		ins.caption(op.Summary, theme.TextDim)
	}
}

// drawSlot draws the section that shows where a node is listed, and moves it.
func (ins *Inspector) drawSlot(id ui.ID, key string, slot doc.ListSlot) {
	d := ins.Doc
	ins.titledSection("Place", func() {
		owner := "Parent"
		if op := d.Op(slot.Owner); op != nil && (op.Kind == ops.State || op.Kind == ops.Machine) {
			owner = capitalize(op.Kind.String())
		}
		if ins.link(id.With("owner"), ins.labeled(owner, narrowField), canvas.Title(d, slot.Owner), "Select it") {
			ins.reveal(slot.Owner)
		}
		if doc.IsRow(slot.List) {
			field := ins.labeled("Group", wideField+14)
			group, moved := ins.u.Segmented(id.With("group"), field, []string{"Entry", "Active", "Exit"}, int(slot.List-graph.Entry))
			if moved {
				ins.tryLater(func() error { return d.Attach(key, doc.LastSlot(slot.Owner, graph.Entry+graph.List(group))) })
			}
		}
		field, siblings := ins.labeled("Position", wideField), d.Listed(slot.Owner, slot.List)
		index := slices.Index(siblings, key)
		by := ins.drawReorderButtons(id, &field, index, len(siblings))
		if by != 0 {
			ins.later(func() { ins.Canvas.Shift(key, by) })
		}
		ins.u.Label(field, fmt.Sprintf("%d of %d", index+1, len(siblings)), theme.Body())
		if doc.IsRow(slot.List) {
			ins.drawStateParam(id, slot.Owner, "Run", runParam(slot.List))
		}
		if slot.List == graph.Children && d.Op(slot.Owner).Is(ops.WeighsChildren) {
			ins.drawWeight(id.With("weight"), key)
		}
	})
}

func (ins *Inspector) drawWeight(id ui.ID, key string) {
	weight := 1.0
	if written := ins.Doc.Node(key).Weight; written != nil {
		weight = written.Number
	}
	e := ins.u.Number(id, ins.labeled("Weight", narrowField), weight, nonNegative())
	ins.applyFieldEdit(id, e.Changed, e.Done, func() { ins.Doc.SetWeight(key, e.Value) })
}

// drawReorderButtons draws the buttons that move an item within a list. It returns -1, 0 or 1.
func (ins *Inspector) drawReorderButtons(id ui.ID, line *ui.Rect, index, length int) (by int) {
	arrow := func(name string, icon draw.Icon, disabled bool) bool {
		return ins.u.ButtonWith(id.With(name), ui.CutRight(line, buttonWidth), ui.ButtonOptions{Icon: icon, Tip: "Run " + name, Flat: true, Disabled: disabled})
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
func (ins *Inspector) drawEdges(id ui.ID, key string) {
	d := ins.Doc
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
		ins.titledSection(title, func() {
			for i, e := range edges {
				id, line := id.With(port).At(i), ins.nextLine()
				wire := doc.Wire{From: doc.Endpoint{Node: key, Side: doc.ControlOut, Name: port}, To: doc.Endpoint{Node: e.To.ID, Side: doc.ControlIn}}
				if ins.iconButton(id.With("cut"), &line, draw.IconClose, "Cut the wire") {
					ins.later(func() { d.Disconnect(wire) })
				}
				if len(edges) > 1 {
					by := ins.drawReorderButtons(id, &line, i, len(edges))
					if by != 0 {
						ins.later(func() { d.ShiftEdge(wire, by) })
					}
					ins.u.Label(ui.CutLeft(&line, 16), fmt.Sprint(i+1), theme.Small())
				}
				if ins.link(id, line, canvas.Title(d, e.To.ID), "Select it") {
					ins.reveal(e.To.ID)
				}
			}
		})
	}
}

func (ins *Inspector) drawNote(id ui.ID, key string) {
	note, height := ins.Doc.Node(key).Note, theme.FieldHeight+4
	if note != "" || ins.u.Focused(id) {
		height = ins.u.ParagraphHeight(note, theme.Body(), ins.contentWidth()-2*theme.Pad) + 12
	}
	if ins.u.Focused(id) {
		height = max(height, 84)
	}
	ins.space(7)
	e := ins.u.TextField(id, ins.nextRect(height), note, ui.TextOptions{Placeholder: "Add a note", Multiline: true})
	if e.Committed {
		ins.later(func() { ins.Doc.SetNote(key, e.Text) })
	}
}

// drawMultiNodePage draws the page for a selection of several nodes.
func (ins *Inspector) drawMultiNodePage(id ui.ID, keys []string) {
	const maxListed = 50
	ins.heading("Selected · " + plural.Count(len(keys), "node"))
	for _, key := range keys[:min(len(keys), maxListed)] {
		line := ins.nextLine()
		word, color := ins.statusText(key)
		ins.rightLabel(&line, word, color)
		if ins.link(id.With(key), line, canvas.Title(ins.Doc, key), "Select only this") {
			ins.reveal(key)
		}
	}
	if len(keys) > maxListed {
		ins.caption(fmt.Sprintf("And %d more.", len(keys)-maxListed), theme.TextDim)
	}
}

func (ins *Inspector) reveal(key string) { ins.later(func() { ins.Canvas.Reveal(key) }) }

// applyFieldEdit applies a field's edit to the document, so that a whole drag is one undo step.
func (ins *Inspector) applyFieldEdit(id ui.ID, changed, done bool, edit func()) {
	if !changed {
		edit = func() {}
	}
	if changed || done {
		ins.later(func() { ins.Doc.Gesture(string(id), done, edit) })
	}
}
