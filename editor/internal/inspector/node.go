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

func (r *Rail) node(id ui.ID, key string) {
	op := r.Doc.Op(key)
	place, listed := r.Doc.PlaceOf(key)
	kind := "node"
	switch {
	case listed && doc.IsRow(place.List):
		kind = "row"
	case op != nil && slices.Contains([]vm.Kind{vm.Decorator, vm.Service, vm.Machine, vm.State, vm.Transition}, op.Kind):
		kind = op.Kind.String()
	}
	line := r.heading("Selected · " + kind)
	word, color := r.standing(key)
	r.aside(&line, word, color)
	r.name(id.With("id"), key)
	if op == nil || op.Kind != vm.State {
		r.summary(key)
	}
	r.nodeProblems(key)
	switch {
	case op == nil:
	case op.Kind == vm.State:
		r.state(id, key)
	default:
		r.why(key)
		r.pins(id, key)
		if listed {
			r.place(id.With("place"), key, place)
		}
		r.lists(id, key)
		r.edges(id.With("edges"), key)
		if op.Kind == vm.Transition {
			r.handoff(place.Owner, r.Doc.Node(key).Text("mode") == "push")
		}
	}
	r.note(id.With("note"), key)
}

// standing is a node's live status, in a word.
func (r *Rail) standing(key string) (string, draw.Color) {
	if s, ok := r.stateView(key); ok && s.Suspended {
		return "Suspended", theme.Suspended
	} else if s.Active {
		return "Active", theme.Running
	}
	word, _, color := canvas.StatusLook(r.status(key))
	return word, color
}

func (r *Rail) name(id ui.ID, key string) {
	d := r.Doc
	e := r.u.TextField(id, r.line(), d.Node(key).ID, ui.TextOptions{Placeholder: "id"})
	if e.Committed {
		to := strings.TrimSpace(e.Text)
		r.try(func() error {
			err := d.CanRenameNode(key, to)
			if err == nil && to != key {
				r.requests = append(r.requests, canvas.Request{Kind: canvas.RenameNode, Name: key, To: to})
			}
			return err
		})
	}
}

func (r *Rail) summary(key string) {
	line, op := r.take(theme.FieldHeight), r.Doc.Op(key)
	r.u.Fill(ui.Centered(ui.CutLeft(&line, 4), 4, 12), 2, canvas.KindColor(op))
	ui.CutLeft(&line, 6)
	if r.Doc.IsRoot(key) {
		r.aside(&line, "root", theme.TextDim)
	}
	r.u.Label(line, r.Doc.Node(key).Op, theme.Title())
	if op != nil {
		r.caption(op.Summary, theme.TextDim)
	}
}

func (r *Rail) nodeProblems(key string) {
	if r.Doc.ReadOnly() {
		r.remark(draw.IconInfo, capital(doc.ErrReadOnly.Error())+".", theme.TextDim)
	}
	for _, p := range r.Session.Content().Problems {
		if p.File == r.Doc.File && p.Node == r.Doc.Node(key).ID {
			r.problem(p)
		}
	}
	if r.running.entity == 0 {
		return
	}
	for _, f := range r.Session.World().Behaviors().Faults(r.running.entity).Faults {
		if f.Node != nil && f.Node.File == r.Doc.File && f.Node.Local == key {
			r.remark(draw.IconError, fmt.Sprintf("Fault in frame %d: %s", f.Frame, f.Message), theme.Failure)
		}
	}
}

func (r *Rail) why(key string) {
	n, cond := r.live(key), r.Doc.Node(key).Binding("cond")
	if n == nil || cond == nil || cond.Value != nil {
		return
	}
	r.card(func(head ui.Rect) {
		if n.Op.Kind == vm.Decorator && r.running.program.Polled(n) {
			r.aside(&head, "polled every step", theme.TextDim)
		}
		r.u.Label(head, "Why?", theme.Title())
		answer, asked := r.running.view.Answer(n)
		switch why := canvas.Why(r.running.view, n); {
		case why == "" && asked:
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

// place says where a node is listed, and moves it.
func (r *Rail) place(id ui.ID, key string, at doc.Place) {
	d := r.Doc
	r.titled("Place", func() {
		owner := "Parent"
		if kind := d.Op(at.Owner); kind != nil && (kind.Kind == vm.State || kind.Kind == vm.Machine) {
			owner = capital(kind.Kind.String())
		}
		if r.link(id.With("owner"), r.labeled(owner, narrow), at.Owner, "Select it") {
			r.reveal(at.Owner)
		}
		if doc.IsRow(at.List) {
			field := r.labeled("Group", wide+14)
			group, moved := r.u.Segmented(id.With("group"), field, []string{"Entry", "Active", "Exit"}, int(at.List-graph.Entry))
			if moved {
				r.try(func() error { return d.Attach(key, doc.Last(at.Owner, graph.Entry+graph.List(group))) })
			}
		}
		field, siblings := r.labeled("Position", wide), d.Listed(at.Owner, at.List)
		index := slices.Index(siblings, key)
		by := r.shifter(id, &field, index, len(siblings))
		if by != 0 {
			r.later(func() { r.Canvas.Shift(key, by) })
		}
		r.u.Label(field, fmt.Sprintf("%d of %d", index+1, len(siblings)), theme.Body())
		if doc.IsRow(at.List) {
			r.stateParam(id, at.Owner, "Run", runParam(at.List))
		}
		if at.List == graph.Children && weighs(d.Op(at.Owner)) {
			r.weight(id.With("weight"), key)
		}
	})
}

// weighs reports whether a composite draws its children by weight, as one with a weight of its own for failing does.
func weighs(op *vm.Op) bool { return op != nil && op.Params.Index("fail_weight") >= 0 }

func (r *Rail) weight(id ui.ID, key string) {
	weight := 1.0
	if written := r.Doc.Node(key).Weight; written != nil {
		weight = written.Number
	}
	e := r.u.Number(id, r.labeled("Weight", narrow), weight, unsigned())
	r.gesture(id, e.Changed, e.Done, func() { r.Doc.SetWeight(key, e.Value) })
}

// shifter is a pair of buttons that move something along a list. It returns by how much.
func (r *Rail) shifter(id ui.ID, line *ui.Rect, index, length int) (by int) {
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

// edges lists where control goes from each port, in the order that it goes there.
func (r *Rail) edges(id ui.ID, key string) {
	d := r.Doc
	all := d.Edges(key)
	for _, port := range d.Op(key).Ports(d.HasRole(key)) {
		edges := slices.DeleteFunc(slices.Clone(all), func(e graph.Edge) bool { return e.Port() != port })
		if len(edges) == 0 {
			continue
		}
		title := capital(port)
		if port == graph.DefaultPort {
			title = "Then"
		}
		r.titled(title, func() {
			for i, e := range edges {
				id, line := id.With(port).At(i), r.line()
				link := doc.Link{From: doc.End{Node: key, Side: doc.Port, Name: port}, To: doc.End{Node: e.To.ID, Side: doc.Enter}}
				if r.button(id.With("cut"), &line, draw.IconClose, "Cut the wire") {
					r.later(func() { d.Cut(link) })
				}
				if len(edges) > 1 {
					by := r.shifter(id, &line, i, len(edges))
					if by != 0 {
						r.later(func() { d.ShiftEdge(link, by) })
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

func (r *Rail) note(id ui.ID, key string) {
	note, height := r.Doc.Node(key).Note, theme.FieldHeight+4
	if note != "" || r.u.Focused(id) {
		height = r.u.ParagraphHeight(note, theme.Body(), r.inner()-2*theme.Pad) + 12
	}
	if r.u.Focused(id) {
		height = max(height, 84)
	}
	r.space(7)
	e := r.u.TextField(id, r.take(height), note, ui.TextOptions{Placeholder: "Add a note", Multiline: true})
	if e.Committed {
		r.later(func() { r.Doc.SetNote(key, e.Text) })
	}
}

// nodes is the page for a selection of several.
func (r *Rail) nodes(id ui.ID, keys []string) {
	const most = 50
	r.heading("Selected · " + ui.Count(len(keys), "node"))
	for _, key := range keys[:min(len(keys), most)] {
		line := r.line()
		word, color := r.standing(key)
		r.aside(&line, word, color)
		if r.link(id.With(key), line, canvas.Title(r.Doc, key), "Select only this") {
			r.reveal(key)
		}
	}
	if len(keys) > most {
		r.caption(fmt.Sprintf("And %d more.", len(keys)-most), theme.TextDim)
	}
}

func (r *Rail) reveal(key string) { r.later(func() { r.Canvas.Reveal(key) }) }

// gesture applies a field's edit to the document, so that a whole drag is one undo step.
func (r *Rail) gesture(id ui.ID, changed, done bool, edit func()) {
	if !changed {
		edit = func() {}
	}
	if changed || done {
		r.later(func() { r.Doc.Gesture(string(id), done, edit) })
	}
}
