package inspector

import (
	"fmt"
	"slices"

	"pinwheel/editor/internal/canvas"
	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// listItemPayload is the kind of drag-and-drop payload that a list's item is.
const listItemPayload = "inspector/row"

// drawLists draws a section for each list that a node can have. Empty lists of decorators and
// services get only a button each.
func (r *Inspector) drawLists(id ui.ID, key string) {
	d := r.Doc
	var empty []graph.List
	for _, list := range []graph.List{graph.States, graph.Children, graph.Transitions, graph.Decorators, graph.Services} {
		switch listed := len(d.Listed(key, list)) > 0; {
		case !listed && (!d.Op(key).Has(list) || d.InFlow(key)):
		case !listed && (list == graph.Decorators || list == graph.Services):
			empty = append(empty, list)
		default:
			r.section(func(head ui.Rect) { r.drawList(id, head, doc.LastSlot(key, list)) })
		}
	}
	if len(empty) == 0 {
		return
	}
	r.space(5)
	line := r.nextLine()
	for i, list := range empty {
		id, button := id.With(list.String()).With("add"), ui.Column(line, i, len(empty), 4)
		pressed := r.u.ButtonWith(id, button, ui.ButtonOptions{Icon: draw.IconPlus, Label: capitalize(itemNoun(list))})
		r.drawAddPalette(id, pressed, button, doc.LastSlot(key, list))
	}
}

func itemNoun(list graph.List) string {
	return [...]string{"decorator", "service", "child", "state", "row", "row", "row", "transition"}[list]
}

// listHelp says when a list's members run.
func (r *Inspector) listHelp(at doc.ListSlot) string {
	if at.List == graph.Transitions && r.Doc.Is(at.Owner, vm.Machine) {
		return "From any state, checked before its own."
	}
	return [...]string{
		graph.Decorators:  "The first is the outermost.",
		graph.Services:    "They run for as long as this node does.",
		graph.Children:    "In order of priority.",
		graph.States:      "It starts in the first.",
		graph.Entry:       "Once, as the state becomes active.",
		graph.Active:      "The state's work, after Entry.",
		graph.Exit:        "One update, on the way out.",
		graph.Transitions: "The first that holds is taken.",
	}[at.List]
}

// drawList draws one of a node's lists in the current section.
func (r *Inspector) drawList(id ui.ID, head ui.Rect, at doc.ListSlot) {
	id = id.With(at.List.String())
	keys, top := r.Doc.Listed(at.Owner, at.List), head
	head.Max.X += 4
	r.drawAddPalette(id.With("add"), r.iconButton(id.With("add"), &head, draw.IconPlus, "Add a "+itemNoun(at.List)), top, at)
	ui.CutRight(&head, 3)
	if s, ok := r.stateView(at.Owner); ok && doc.IsRow(at.List) {
		text, color := canvas.GroupStyle(s, at.List)
		r.rightLabel(&head, text, color)
	}
	r.u.Label(head, capitalize(at.List.String()), theme.Title())
	r.caption(r.listHelp(at), theme.TextDim)
	top.Max.Y = r.remaining.Min.Y
	r.listDropTarget(top, top.Max.Y, at, 0)
	for i, key := range keys {
		line := r.drawListItem(id.At(i), key, at, i, len(keys))
		r.listDropTarget(ui.CutTop(&line, line.H()/2), line.Min.Y-line.H(), at, i)
		r.listDropTarget(line, line.Max.Y, at, i+1)
	}
}

// listDropTarget makes area accept a dragged item, to be inserted before the item at an index. The
// marker is drawn at y.
func (r *Inspector) listDropTarget(area ui.Rect, y float64, at doc.ListSlot, before int) {
	payload, over, dropped := r.u.DropTarget(area, listItemPayload)
	if !over {
		return
	}
	d, key := r.Doc, payload.Value
	if i := slices.Index(d.Listed(at.Owner, at.List), key); i >= 0 && i < before {
		before--
	}
	at.Index = before
	if d.CanAttach(key, at) != nil {
		r.u.SetCursor(draw.CursorForbidden)
		return
	}
	r.u.PushLayer(draw.LayerOverlay)
	r.u.Fill(geom.XYWH(area.Min.X, y-1, area.W(), 2), 1, theme.Accent)
	r.u.Pop()
	if dropped {
		r.tryLater(func() error { return d.Attach(key, at) })
	}
}

// drawListItem draws one item of a list, and returns its rectangle.
func (r *Inspector) drawListItem(id ui.ID, key string, at doc.ListSlot, index, length int) ui.Rect {
	d, title, detail := r.Doc, canvas.Title(r.Doc, key), ""
	if d.Is(key, vm.Transition) {
		title, detail = fmt.Sprintf("%d  → %s", index+1, d.Node(key).Text("to")), canvas.Describe(d, key)
		if n := r.programNode(key); n != nil && canvas.Why(r.liveView.view, n) != "" && d.Node(key).Text("on") != "event" {
			detail = canvas.Why(r.liveView.view, n)
		}
	}
	height := theme.RowHeight
	if detail != "" {
		height += 14
	}
	whole := r.nextRect(height)
	res, menu := r.u.Interact(id, ui.Inset(whole, -4, 0)), id.With("menu")
	r.u.Tooltip(id, canvas.Describe(d, key))
	r.u.DragSource(res, ui.Payload{Kind: listItemPayload, Value: key, Label: title})
	if res.Hovered || r.u.IsOpen(menu) {
		r.u.Fill(ui.Inset(whole, -4, 0), theme.Radius, theme.Hover)
	}
	if res.Clicked {
		r.reveal(key)
	}
	rest := whole
	line := ui.CutTop(&rest, theme.RowHeight)
	line.Max.X += 4
	if r.iconButton(id.With("more"), &line, draw.IconMore, "Move or delete") || res.RightClicked {
		r.u.Open(menu, r.u.Mouse())
	}
	ui.CutRight(&line, 3)
	word, color := r.statusText(key)
	r.rightLabel(&line, word, color)
	r.u.Label(line, title, theme.Body())
	ui.CutLeft(&rest, 14)
	r.u.Label(rest.Move(geom.V(0, -3)), detail, theme.Small())
	if r.u.IsOpen(menu) {
		r.u.Menu(menu, r.itemMenu(key, at, index, length))
	}
	return whole
}

func (r *Inspector) itemMenu(key string, at doc.ListSlot, index, length int) []ui.MenuItem {
	d := r.Doc
	shift := func(by int) func() { return func() { r.later(func() { r.Canvas.Shift(key, by) }) } }
	items := []ui.MenuItem{
		{Label: "Move up", Disabled: index == 0, Do: shift(-1)},
		{Label: "Move down", Disabled: index == length-1, Do: shift(1)},
	}
	if at.List == graph.States {
		items = append(items, ui.MenuItem{Label: "Start in this state", Disabled: index == 0, Do: shift(-index)})
	}
	for group := graph.Entry; group <= graph.Exit && doc.IsRow(at.List); group++ {
		if group != at.List {
			items = append(items, ui.MenuItem{Label: "Move to " + capitalize(group.String()), Do: func() {
				r.tryLater(func() error { return d.Attach(key, doc.LastSlot(at.Owner, group)) })
			}})
		}
	}
	return append(items, ui.MenuItem{}, ui.MenuItem{Label: "Delete", Do: func() { r.later(func() { d.Delete(key) }) }})
}

// drawAddPalette opens a palette of what fits in a list when its button is pressed. If only one op
// fits, it adds that at once.
func (r *Inspector) drawAddPalette(id ui.ID, pressed bool, under ui.Rect, at doc.ListSlot) {
	d, palette := r.Doc, id.With("palette")
	if !pressed && !r.u.IsOpen(palette) {
		return
	}
	choices, prompt := []ui.Choice(nil), "Add a "+itemNoun(at.List)
	add := func(op string) (string, error) { return d.AddAt(op, at) }
	if at.List == graph.Transitions {
		choices, prompt = asChoices(d.Listed(d.MachineOf(at.Owner), graph.States)), "Add a transition to"
		add = func(state string) (string, error) { return d.AddTransition(at.Owner, state) }
	}
	for _, group := range d.Catalog().Groups() {
		for _, op := range group {
			if at.List != graph.Transitions && op.Fits(at.List) {
				choices = append(choices, ui.Choice{Label: op.Name, Group: op.Group, Summary: op.Summary, Color: canvas.KindColor(op)})
			}
		}
	}
	chosen := 0
	if len(choices) != 1 || at.List == graph.Transitions {
		if pressed {
			r.u.Open(palette, geom.V(under.Min.X, under.Max.Y))
		}
		chosen = r.u.Palette(palette, choices, ui.PaletteOptions{Placeholder: prompt})
	}
	if chosen >= 0 {
		r.tryLater(func() error {
			key, err := add(choices[chosen].Label)
			if err == nil {
				r.Canvas.Reveal(key)
			}
			return err
		})
	}
}
