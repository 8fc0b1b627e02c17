package ui

import (
	"pinwheel/internal/draw"
	"pinwheel/internal/theme"
)

// MenuItem is a line of a menu. One with no Label is a separator.
type MenuItem struct {
	Label    string
	Chord    string // shown, but not handled
	Checked  bool
	Disabled bool
	Do       func() // if set, called when the item is chosen
}

func (item MenuItem) usable() bool { return item.Label != "" && !item.Disabled }

func (item MenuItem) height() float64 {
	if item.Label == "" {
		return 9
	}
	return theme.RowHeight + 2
}

// Menu shows a menu that Open has opened, and returns the item chosen, or -1.
func (u *UI) Menu(id ID, items []MenuItem) int {
	const margin, gutter = 5, 26
	if !u.IsOpen(id) {
		return -1
	}
	width, height := 170.0, 0.0
	for _, item := range items {
		width = max(width, gutter+u.Width(item.Label, theme.Body())+40+u.Width(u.ChordLabel(item.Chord), theme.Small()))
		height += item.height()
	}
	r, ok := u.BeginPopup(id, width+2*margin, height+2*margin)
	if !ok {
		return -1
	}
	p, list, before := &u.popup, id.With("list"), u.popup.highlight
	chosen := u.menuKeys(items)
	moved := p.highlight != before
	rest := u.beginScroll(list, r.Grow(-margin), height)
	top := rest.Min.Y
	for i, item := range items {
		row := CutTop(&rest, item.height())
		if item.Label == "" {
			u.Fill(Centered(row, row.W()-theme.Pad, 1), 0, theme.Control)
			continue
		}
		res, textColor, dim := u.Interact(id.At(i), row), theme.Text, theme.TextDim
		u.highlightHovered(res, i)
		if item.Disabled {
			textColor, dim = theme.TextFaint, theme.TextFaint
		} else if res.activated() {
			chosen = i
		} else if i == p.highlight {
			u.Fill(row, theme.Radius, theme.Selected)
		}
		if moved && i == p.highlight {
			u.scrollIntoView(list, row.Min.Y-top, row.Max.Y-top, r.H()-2*margin)
		}
		if mark := CutLeft(&row, gutter); item.Checked {
			u.Icon(Centered(mark, 14, 14), draw.IconCheck, textColor)
		}
		CutRight(&row, theme.Pad)
		u.Label(row, item.Label, theme.Body().In(textColor))
		u.Label(row, u.ChordLabel(item.Chord), theme.Small().In(dim).Right())
	}
	u.EndScroll(list, rest)
	u.Pop()
	if chosen >= 0 {
		u.Close()
		if do := items[chosen].Do; do != nil {
			do()
		}
	}
	return chosen
}

func (u *UI) menuKeys(items []MenuItem) int {
	at, step := &u.popup.highlight, 0
	if u.consume("Down", true) {
		step = 1
	} else if u.consume("Up", true) {
		step, *at = len(items)-1, max(*at, 0)
	}
	for tries := 0; step != 0 && tries < len(items); tries++ {
		*at = (*at + step) % len(items)
		if items[*at].usable() {
			break
		}
	}
	if *at >= 0 && *at < len(items) && items[*at].usable() && u.consume("Enter", false) {
		return *at
	}
	return -1
}

// MenuBar draws menu titles from the left of r, and returns the width they take. It asks for the
// items of the open menu only, and calls the chosen one's Do.
func (u *UI) MenuBar(id ID, r Rect, titles []string, items func(menu int) []MenuItem) float64 {
	menu := func(i int) ID { return id.At(i).With("menu") }
	open := -1
	for i := range titles {
		if u.IsOpen(menu(i)) {
			open = i
		}
	}
	next := open
	r = u.RectToWindow(Centered(r, r.W(), min(r.H(), 26)))
	left, layer := r.Min.X, u.Layer()
	if open >= 0 {
		u.Menu(menu(open), items(open))
		layer = draw.LayerPopup // This keeps the titles clickable while a menu is open.
		if u.consume("Right", true) {
			next = (open + 1) % len(titles)
		} else if u.consume("Left", true) {
			next = (open + len(titles) - 1) % len(titles)
		}
	}
	u.PushLayer(layer)
	defer u.Pop()
	for i, title := range titles {
		cell := CutLeft(&r, u.ButtonWidth(title))
		res, style := u.Interact(id.At(i), cell), theme.Dim().Center()
		if res.Hovered || i == open {
			u.Fill(cell, theme.Radius, theme.Hover)
			style.Color = theme.Text
		}
		u.Label(cell, title, style)
		hoveredOver := open >= 0 && res.Hovered && u.in.Mouse != u.popup.mouse
		if i == open && res.Pressed {
			u.Close()
		} else if i != open && (res.Pressed || hoveredOver || i == next) {
			cell.Max.Y += 3
			u.open(menu(i), cell)
		}
	}
	return r.Min.X - left
}
