package inspector

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"pinwheel/editor/internal/ui"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

const (
	// pageRows is how many items of a list show at once, so that a long one costs no more than a short one.
	pageRows  = 20
	columnGap = 3.0
)

// A table edits a list or a record in the lines under its field. A list has a row for each item,
// and a column for each field of its records if those fit. A list or a record inside opens under its row.
//
// It works on the value as a file writes it, and looks only at the items that show.
type table struct {
	*Inspector
	options  valueui.Options
	readOnly bool
}

// field draws the button that opens a list or a record, and under it the contents if it is open.
func (t table) field(id ui.ID, r ui.Rect, name string, typ types.Type, value *source.Value) valueui.Edit {
	t.toggle(id, r, typ, value)
	return t.contents(id, name, typ, value)
}

func (t table) toggle(id ui.ID, r ui.Rect, typ types.Type, value *source.Value) {
	res, icon := t.u.Interact(id, r), draw.IconChevronRight
	if res.Clicked {
		t.toggled[id] = !t.toggled[id]
	}
	if t.toggled[id] {
		icon = draw.IconChevronDown
	}
	valueui.CompositeBox(t.u, r, typ, res.Hovered, t.options.Invalid)
	r = ui.Inset(r, 2, 0)
	t.u.Icon(ui.CutLeft(&r, 15), icon, theme.TextDim)
	t.u.Label(r, valueui.Brief(typ, value), theme.Body())
}

// contents draws what is inside a value whose toggle is open.
func (t table) contents(id ui.ID, name string, typ types.Type, value *source.Value) (edit valueui.Edit) {
	if typ.IsSimple() || !t.toggled[id] {
		return edit
	}
	t.options.Invalid = false
	if t.enlarged == id {
		return t.dialog(id, name, typ, value)
	}
	t.indented(valueui.Of(typ).Color, func() { edit = t.body(id, typ, value) })
	return edit
}

func (t table) body(id ui.ID, typ types.Type, value *source.Value) valueui.Edit {
	if typ.IsList() {
		return t.list(id, typ.Item(), value)
	}
	return t.record(id, typ, value)
}

// dialog shows a list in a dialog, which has room for more columns than the panel.
func (t table) dialog(id ui.ID, name string, typ types.Type, value *source.Value) (edit valueui.Edit) {
	width := 160.0
	for _, f := range typ.Item().Fields() {
		width += max(2*minCellWidth(f.Type), t.u.Width(f.Name, theme.Small())+theme.Pad)
	}
	panel, rows := t.form, min(pageRows, max(8, len(itemsOf(value))+2))
	closed := t.u.Dialog(id.With("dialog"), ui.Dialog{
		Title: name, Buttons: []string{"Done"}, Width: width, BodyHeight: float64(rows+2) * lineHeight,
		Body: func(r ui.Rect) {
			t.form = form{u: t.u}
			t.drawScrolling(id.With("rows"), ui.Inset(r, -margin, 0), func(ui.ID) { edit = t.body(id, typ, value) })
		},
	})
	// Enter ends the typing in a cell, and must not also close the dialog.
	isEnter := slices.ContainsFunc(t.u.Input().Keys, func(press rawinput.KeyPress) bool { return press.Key == "Enter" })
	t.form, t.enlargedShown = panel, closed < 0 || isEnter
	return edit
}

// cell draws a simple value's field, or the toggle of a list or a record.
func (t table) cell(id ui.ID, r ui.Rect, typ types.Type, value *source.Value) valueui.Edit {
	switch {
	case !typ.IsSimple():
		t.toggle(id, r, typ, value)
	case t.readOnly:
		t.u.Label(ui.Inset(r, 3, 0), valueui.Summary(cmp.Or(value, zero(typ))), theme.Body())
	default:
		return valueui.Field(t.u, id, r, ops.Pin{Type: typ}.Or(0), value, t.options)
	}
	return valueui.Edit{}
}

func zero(t types.Type) *source.Value { return types.Value{Type: t}.JSON() }

func itemsOf(list *source.Value) []*source.Value {
	if !list.Is(source.List) {
		return nil
	}
	return list.Items
}

func (t table) record(id ui.ID, typ types.Type, value *source.Value) (edit valueui.Edit) {
	for _, f := range typ.Fields() {
		id := id.With("of").With(f.Name)
		e := t.cell(id, t.labeled(f.Name, minCellWidth(f.Type)), f.Type, value.Get(f.Name))
		edit = cmp.Or(withField(value, typ, f.Name, cmp.Or(happened(e), t.contents(id, f.Name, f.Type, value.Get(f.Name)))), edit)
	}
	return edit
}

// happened is an edit, or the zero Edit if the user did nothing.
func happened(e valueui.Edit) valueui.Edit {
	if !e.Changed && !e.Done {
		return valueui.Edit{}
	}
	return e
}

// withField turns the edit of a field into that of its record, which then spells out all its fields.
func withField(record *source.Value, typ types.Type, name string, e valueui.Edit) valueui.Edit {
	if !e.Changed {
		return happened(e)
	}
	whole := source.NewObject()
	for _, f := range typ.Fields() {
		whole = whole.With(f.Name, cmp.Or(record.Get(f.Name), zero(f.Type)))
	}
	e.Value = whole.With(name, e.Value)
	return e
}

func minCellWidth(t types.Type) float64 {
	switch {
	case valueui.Of(t).Narrow:
		return 36
	case t == types.Vec2:
		return 78
	}
	return 66
}

// columnWidths shares a width among a record's fields. It returns nil if they do not fit, or if the type is no record.
func columnWidths(fields []types.Field, width float64) (widths []float64) {
	needed := 0.0
	for _, f := range fields {
		needed += minCellWidth(f.Type)
	}
	width -= columnGap * float64(len(fields)-1)
	for i := 0; i < len(fields) && needed <= width; i++ {
		widths = append(widths, math.Floor(minCellWidth(fields[i].Type)*width/needed))
	}
	return widths
}

// rows is one list, being drawn.
type rows struct {
	table
	id         ui.ID
	item       types.Type
	items      []*source.Value
	indexWidth float64
	columns    []float64 // nil if an item takes one cell
}

func (t table) list(id ui.ID, item types.Type, value *source.Value) (edit valueui.Edit) {
	l := rows{table: t, id: id, item: item, items: itemsOf(value)}
	first := min(t.firstRows[id], max(0, len(l.items)-1)) / pageRows * pageRows
	end := min(first+pageRows, len(l.items))
	l.indexWidth = math.Ceil(t.u.Width(strconv.Itoa(max(1, end-1)), theme.Small())) + 9
	l.columns = columnWidths(item.Fields(), t.contentWidth()-l.indexWidth-buttonWidth+4)
	if l.columns != nil {
		line := t.nextRect(16)
		ui.CutLeft(&line, l.indexWidth)
		for k, f := range item.Fields() {
			t.u.Label(ui.Inset(ui.CutLeft(&line, l.columns[k]+columnGap), 1, 0), f.Name, theme.Small())
		}
	}
	for i := first; i < end; i++ {
		edit = cmp.Or(l.row(i), edit)
	}
	return cmp.Or(l.footer(first, end), edit)
}

// changed is the edit that gives the list other items.
func (l rows) changed(items ...[]*source.Value) valueui.Edit {
	return valueui.Instant(source.NewList(slices.Concat(items...)...), true)
}

func (l rows) moved(from, to int) valueui.Edit {
	l.firstRows[l.id] = to
	return l.changed(slices.Insert(slices.Concat(l.items[:from], l.items[from+1:]), to, l.items[from]))
}

func (l rows) inserted(at int, item *source.Value) valueui.Edit {
	l.firstRows[l.id] = at
	return l.changed(l.items[:at], []*source.Value{item}, l.items[at:])
}

func (l rows) row(i int) (edit valueui.Edit) {
	id, whole := l.id.At(i), l.nextRect(theme.FieldHeight+2)
	line := ui.Inset(whole, 0, 1)
	line.Max.X += 4
	index := ui.CutLeft(&line, l.indexWidth)
	if !l.readOnly {
		edit = l.handle(i, index, whole)
		if l.iconButton(id.With("remove"), &line, draw.IconMinus, "Remove this item") {
			edit = l.changed(l.items[:i], l.items[i+1:])
		}
	}
	l.u.Label(ui.Inset(index, 2, 0), strconv.Itoa(i), theme.Small())
	e := l.cells(id, line, l.items[i])
	if e.Changed {
		items := slices.Clone(l.items)
		items[i] = e.Value
		e.Value = source.NewList(items...)
	}
	return cmp.Or(e, edit)
}

// cells draws an item in a row, and under the row what is open of it.
func (l rows) cells(id ui.ID, line ui.Rect, item *source.Value) (edit valueui.Edit) {
	if l.columns == nil {
		return cmp.Or(happened(l.cell(id, line, l.item, item)), l.contents(id, "Item", l.item, item))
	}
	for k, f := range l.item.Fields() {
		id, value := id.With("of").With(f.Name), item.Get(f.Name)
		e := happened(l.cell(id, ui.CutLeft(&line, l.columns[k]), f.Type, value))
		ui.CutLeft(&line, columnGap)
		edit = cmp.Or(withField(item, l.item, f.Name, cmp.Or(e, l.contents(id, f.Name, f.Type, value))), edit)
	}
	return edit
}

// handle makes a row's index something to drag onto another row, or to click for a menu.
func (l rows) handle(i int, index, row ui.Rect) (edit valueui.Edit) {
	id := l.id.At(i).With("handle")
	res, menu := l.u.Interact(id, index), id.With("menu")
	l.u.Tooltip(id, "Drag to reorder, or click for more")
	l.u.DragSource(res, ui.Payload{Kind: string(l.id), Value: strconv.Itoa(i), Label: valueui.Brief(l.item, l.items[i])})
	if res.Hovered || l.u.IsOpen(menu) {
		l.u.Fill(geom.XYWH(index.Min.X-1, index.Min.Y, index.W()-1, index.H()), theme.Radius, theme.Hover)
	}
	payload, over, dropped := l.u.DropTarget(row, string(l.id))
	if from, _ := strconv.Atoi(payload.Value); over && from != i && from < len(l.items) {
		l.u.Fill(geom.XYWH(row.Min.X, row.Min.Y-1+row.H()*types.Truth(from < i), row.W(), 2), 1, theme.Accent)
		if dropped {
			edit = l.moved(from, i)
		}
	}
	if res.Clicked || res.RightClicked {
		l.u.Open(menu, geom.V(index.Min.X, index.Max.Y))
	}
	if !l.u.IsOpen(menu) {
		return edit
	}
	last, isFull := len(l.items)-1, len(l.items) >= types.MaxItems
	moveTo := func(label string, to int) ui.MenuItem {
		return ui.MenuItem{Label: label, Disabled: to == i || to < 0 || to > last, Do: func() { edit = l.moved(i, to) }}
	}
	l.u.Menu(menu, []ui.MenuItem{
		moveTo("Move up", i-1), moveTo("Move down", i+1), moveTo("Move to the top", 0), moveTo("Move to the end", last), {},
		{Label: "Insert above", Disabled: isFull, Do: func() { edit = l.inserted(i, zero(l.item)) }},
		{Label: "Duplicate", Disabled: isFull, Do: func() { edit = l.inserted(i+1, l.items[i]) }},
	})
	return edit
}

// footer draws the buttons that add an item, enlarge the table and turn its pages.
func (l rows) footer(first, end int) (edit valueui.Edit) {
	canEnlarge := l.item.IsRecord() && l.enlarged == ""
	if l.readOnly && !canEnlarge && len(l.items) <= pageRows {
		return edit
	}
	line := l.nextLine()
	line.Max.X += 4
	if !l.readOnly {
		add := ui.ButtonOptions{Icon: draw.IconPlus, Label: "Add", Tip: "Add an item at the end", Flat: true, Disabled: len(l.items) >= types.MaxItems}
		if l.u.ButtonWith(l.id.With("add"), ui.CutLeft(&line, 54), add) {
			edit = l.inserted(len(l.items), zero(l.item))
		}
	}
	if canEnlarge && l.iconButton(l.id.With("enlarge"), &line, draw.IconExpand, "Open as a wide table") {
		l.enlarged, l.enlargedShown = l.id, true
	}
	if len(l.items) <= pageRows {
		return edit
	}
	turn := func(name string, icon draw.Icon, to int) {
		o := ui.ButtonOptions{Icon: icon, Tip: capitalize(name) + " page", Flat: true, Disabled: to < 0 || to >= len(l.items)}
		if l.u.ButtonWith(l.id.With(name), ui.CutRight(&line, buttonWidth), o) {
			l.firstRows[l.id] = to
		}
	}
	turn("next", draw.IconChevronRight, end)
	page := l.id.With("first")
	l.u.Tooltip(page, fmt.Sprintf("Items %d to %d. Type an index to go there.", first, end-1))
	e := l.u.Number(page, ui.CutRight(&line, min(58, line.W()-buttonWidth)), float64(first), ui.NumberOptions{Max: float64(len(l.items) - 1), Integer: true})
	if e.Changed {
		l.firstRows[l.id] = int(e.Value)
	}
	turn("previous", draw.IconChevronLeft, first-1)
	return edit
}
