package inspector

import (
	"fmt"
	"slices"

	"pinwheel/editor/internal/canvas"
	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// listItemPayload is the kind of drag-and-drop payload that a list's item is.
const listItemPayload = "inspector/row"

// drawLists draws a section for each list that a node can have. Empty lists of decorators and
// services get only a button each.
func (ins *Inspector) drawLists(id ui.ID, key string) {
	d := ins.Doc
	var empty []graph.List
	for _, list := range []graph.List{graph.States, graph.Children, graph.Transitions, graph.Decorators, graph.Services} {
		switch listed := len(d.Listed(key, list)) > 0; {
		case !listed && !d.MayHave(key, list):
		case !listed && (list == graph.Decorators || list == graph.Services):
			empty = append(empty, list)
		default:
			ins.section(func(head ui.Rect) { ins.drawList(id, head, doc.LastSlot(key, list)) })
		}
	}
	if len(empty) == 0 {
		return
	}
	ins.space(5)
	line := ins.nextLine()
	for i, list := range empty {
		id, button := id.With(list.String()).With("add"), ui.Column(line, i, len(empty), 4)
		pressed := ins.u.ButtonWith(id, button, ui.ButtonOptions{Icon: draw.IconPlus, Label: capitalize(itemNoun(list))})
		ins.drawAddPalette(id, pressed, button, doc.LastSlot(key, list))
	}
}

func itemNoun(list graph.List) string {
	return [...]string{"decorator", "service", "child", "state", "row", "row", "row", "transition"}[list]
}

// listHelp says when a list's members run.
func (ins *Inspector) listHelp(slot doc.ListSlot) string {
	if slot.List == graph.Transitions && ins.Doc.Is(slot.Owner, ops.Machine) {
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
	}[slot.List]
}

// drawList draws one of a node's lists in the current section.
func (ins *Inspector) drawList(id ui.ID, head ui.Rect, slot doc.ListSlot) {
	id = id.With(slot.List.String())
	keys, top := ins.Doc.Listed(slot.Owner, slot.List), head
	head.Max.X += 4
	ins.drawAddPalette(id.With("add"), ins.iconButton(id.With("add"), &head, draw.IconPlus, "Add a "+itemNoun(slot.List)), top, slot)
	ui.CutRight(&head, 3)
	if s, ok := ins.stateView(slot.Owner); ok && doc.IsRow(slot.List) {
		text, color := canvas.GroupStyle(s, slot.List)
		ins.rightLabel(&head, text, color)
	}
	ins.u.Label(head, capitalize(slot.List.String()), theme.Title())
	ins.caption(ins.listHelp(slot), theme.TextDim)
	top.Max.Y = ins.remaining.Min.Y
	ins.listDropTarget(top, top.Max.Y, slot, 0)
	for i, key := range keys {
		line := ins.drawListItem(id.At(i), key, slot, i, len(keys))
		ins.listDropTarget(ui.CutTop(&line, line.H()/2), line.Min.Y-line.H(), slot, i)
		ins.listDropTarget(line, line.Max.Y, slot, i+1)
	}
}

// listDropTarget makes area accept a dragged item, to be inserted before the item at an index. The
// marker is drawn at y.
func (ins *Inspector) listDropTarget(area ui.Rect, y float64, slot doc.ListSlot, before int) {
	payload, over, dropped := ins.u.DropTarget(area, listItemPayload)
	if !over {
		return
	}
	d, key := ins.Doc, payload.Value
	if i := slices.Index(d.Listed(slot.Owner, slot.List), key); i >= 0 && i < before {
		before--
	}
	slot.Index = before
	if d.CanAttach(key, slot) != nil {
		ins.u.SetCursor(draw.CursorForbidden)
		return
	}
	ins.u.PushLayer(draw.LayerOverlay)
	ins.u.Fill(geom.XYWH(area.Min.X, y-1, area.W(), 2), 1, theme.Accent)
	ins.u.Pop()
	if dropped {
		ins.tryLater(func() error { return d.Attach(key, slot) })
	}
}

// drawListItem draws one item of a list, and returns its rectangle.
func (ins *Inspector) drawListItem(id ui.ID, key string, slot doc.ListSlot, index, length int) ui.Rect {
	d := ins.Doc
	title, detail := canvas.Headline(d, key)
	if d.Is(key, ops.Transition) {
		title, detail = fmt.Sprintf("%d  → %s", index+1, d.Node(key).Text("to")), canvas.Describe(d, key)
		if n := ins.programNode(key); n != nil && canvas.Why(ins.liveView.view, n) != "" && d.Node(key).Text("on") != "event" {
			detail = canvas.Why(ins.liveView.view, n)
		}
	}
	height := theme.RowHeight
	if detail != "" {
		height += 14
	}
	whole := ins.nextRect(height)
	res, menu := ins.u.Interact(id, ui.Inset(whole, -4, 0)), id.With("menu")
	ins.u.Tooltip(id, canvas.Describe(d, key))
	ins.u.DragSource(res, ui.Payload{Kind: listItemPayload, Value: key, Label: title})
	if res.Hovered || ins.u.IsOpen(menu) {
		ins.u.Fill(ui.Inset(whole, -4, 0), theme.Radius, theme.Hover)
	}
	if res.Clicked {
		ins.reveal(key)
	}
	rest := whole
	line := ui.CutTop(&rest, theme.RowHeight)
	line.Max.X += 4
	if ins.iconButton(id.With("more"), &line, draw.IconMore, "Move or delete") || res.RightClicked {
		ins.u.Open(menu, ins.u.Mouse())
	}
	ui.CutRight(&line, 3)
	word, color := ins.statusText(key)
	ins.rightLabel(&line, word, color)
	ins.u.Label(line, title, theme.Body())
	ui.CutLeft(&rest, 14)
	ins.u.Label(rest.Move(geom.V(0, -3)), detail, theme.Small())
	if ins.u.IsOpen(menu) {
		ins.u.Menu(menu, ins.itemMenu(key, slot, index, length))
	}
	return whole
}

func (ins *Inspector) itemMenu(key string, slot doc.ListSlot, index, length int) []ui.MenuItem {
	d := ins.Doc
	shift := func(by int) func() { return func() { ins.later(func() { ins.Canvas.Shift(key, by) }) } }
	items := []ui.MenuItem{
		{Label: "Move up", Disabled: index == 0, Do: shift(-1)},
		{Label: "Move down", Disabled: index == length-1, Do: shift(1)},
	}
	if slot.List == graph.States {
		items = append(items, ui.MenuItem{Label: "Start in this state", Disabled: index == 0, Do: shift(-index)})
	}
	for group := graph.Entry; group <= graph.Exit && doc.IsRow(slot.List); group++ {
		if group != slot.List {
			items = append(items, ui.MenuItem{Label: "Move to " + capitalize(group.String()), Do: func() {
				ins.tryLater(func() error { return d.Attach(key, doc.LastSlot(slot.Owner, group)) })
			}})
		}
	}
	return append(items, ui.MenuItem{}, ui.MenuItem{Label: "Delete", Do: func() { ins.later(func() { d.Delete(key) }) }})
}

// drawAddPalette opens a palette of what fits in a list when its button is pressed. If only one op
// fits, it adds that at once.
func (ins *Inspector) drawAddPalette(id ui.ID, pressed bool, under ui.Rect, slot doc.ListSlot) {
	d, palette := ins.Doc, id.With("palette")
	if !pressed && !ins.u.IsOpen(palette) {
		return
	}
	choices, prompt := []ui.Choice(nil), "Add a "+itemNoun(slot.List)
	add := func(op string) (string, error) { return d.AddAt(op, slot) }
	if slot.List == graph.Transitions {
		choices, prompt = asChoices(d.Listed(d.MachineOf(slot.Owner), graph.States)), "Add a transition to"
		add = func(state string) (string, error) { return d.AddTransition(slot.Owner, state) }
	}
	for _, group := range d.Catalog().Groups() {
		for _, op := range group {
			if slot.List != graph.Transitions && op.Fits(slot.List) {
				choices = append(choices, ui.Choice{Label: op.Name, Group: op.Group, Summary: op.Summary, Color: canvas.KindColor(op)})
			}
		}
	}
	chosen := 0
	if len(choices) != 1 || slot.List == graph.Transitions {
		if pressed {
			ins.u.Open(palette, geom.V(under.Min.X, under.Max.Y))
		}
		chosen = ins.u.Palette(palette, choices, ui.PaletteOptions{Placeholder: prompt})
	}
	if chosen >= 0 {
		ins.tryLater(func() error {
			key, err := add(choices[chosen].Label)
			if err == nil {
				ins.Canvas.Reveal(key)
				ins.Canvas.Prompt(key)
			}
			return err
		})
	}
}
