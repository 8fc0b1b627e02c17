package ui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"

	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// Choice is something to pick from a Palette or a Picker.
type Choice struct {
	Label    string
	Group    string     // choices of one group are listed together under it until the user types
	Summary  string     // searched too
	Keywords string     // other words for the label, which are searched and not shown
	Chord    string     // shown, but not handled
	Color    draw.Color // of a dot before the label, if any
	Variant  bool       // listed only when the user types part of its label
}

// PaletteOptions configure a palette.
type PaletteOptions struct {
	Placeholder string
	Width       float64 // 0 picks one
}

// Palette shows a searchable list that Open has opened, and returns the choice made, or -1.
// If it is no longer open and returned -1, the user dismissed it.
func (u *UI) Palette(id ID, choices []Choice, o PaletteOptions) int {
	if !u.IsOpen(id) {
		return -1
	}
	chosen, _ := u.search(id, choices, searchOptions{placeholder: o.Placeholder, width: cmp.Or(o.Width, 440), rows: 13, footer: true})
	return chosen
}

// PickerOptions describe a picker.
type PickerOptions struct {
	Choices     func() []Choice // called only while the list is open
	Placeholder string
	AllowNew    bool // offer the typed text when it is not among the choices
	Invalid     bool
}

// Picker shows a value, and when clicked a searchable list of others. It returns the label picked
// and whether that is a change.
func (u *UI) Picker(id ID, r Rect, value string, o PickerOptions) (string, bool) {
	res, list := u.interactToEdit(id, r), id.With("popup")
	defer u.dimIfReadOnly(r)
	if res.activated() {
		u.open(list, u.RectToWindow(r.Grow(2)))
	}
	u.drawFieldBox(r, res.Hovered, u.IsOpen(list), o.Invalid)
	inner := Inset(r, 3, 0)
	u.Icon(CutRight(&inner, 14), draw.IconChevronDown, theme.TextDim)
	CutLeft(&inner, theme.Pad-4)
	if value == "" {
		u.Label(inner, o.Placeholder, theme.Body().In(theme.TextFaint))
	}
	u.Label(inner, value, theme.Body())
	if !u.IsOpen(list) {
		return value, false
	}
	choices := o.Choices()
	search := searchOptions{placeholder: "Search", width: max(220, u.popup.anchor.W()), rows: 10, allowNew: o.AllowNew, current: value}
	if o.AllowNew {
		search.placeholder = "Search, or type a new name"
	}
	for _, c := range choices {
		search.width = max(search.width, min(420, u.Width(c.Label, theme.Body())+u.Width(c.Summary, theme.Small())+70))
	}
	chosen, picked := u.search(list, choices, search)
	if chosen < 0 {
		return value, false
	}
	return picked, picked != value
}

type searchOptions struct {
	placeholder, current string
	width                float64
	rows                 int
	allowNew, footer     bool
}

// match is a row of a search: a choice, or a group's heading if index is -1.
type match struct {
	Choice
	index   int
	letters []int // byte offsets of the label's matched letters
}

// matches lists the choices by group for an empty query, and otherwise from the best match down.
func matches(choices []Choice, query string) []match {
	var rows []match
	if query == "" {
		rank := map[string]int{"": -1}
		for i, c := range choices {
			if c.Variant {
				continue
			}
			if _, ok := rank[c.Group]; !ok {
				rank[c.Group] = i
				rows = append(rows, match{Choice: Choice{Group: c.Group}, index: -1})
			}
			rows = append(rows, match{Choice: c, index: i})
		}
		slices.SortStableFunc(rows, func(a, b match) int { return rank[a.Group] - rank[b.Group] })
		return rows
	}
	labels, found := make([]string, len(choices)), make([]bool, len(choices))
	for i, c := range choices {
		labels[i] = c.Label
	}
	for _, m := range fuzzy.Find(strings.ReplaceAll(query, " ", ""), labels) {
		rows, found[m.Index] = append(rows, match{choices[m.Index], m.Index, m.MatchedIndexes}), true
	}
	lower := strings.ToLower(query)
	hasKeyword := func(c Choice) bool { return strings.Contains(" "+c.Keywords, " "+lower) }
	for i, c := range choices {
		if !found[i] && hasKeyword(c) {
			rows, found[i] = append(rows, match{Choice: c, index: i}), true
		}
	}
	closeness := func(m match) int {
		label := strings.ToLower(m.Label)
		words := strings.Fields(label)
		return slices.Index([]bool{
			m.Label == query, label == lower, strings.HasPrefix(label, lower), slices.EqualFunc(words, strings.Fields(lower), strings.HasPrefix),
			slices.Contains(words, lower), strings.Contains(label, lower), hasKeyword(m.Choice), true,
		}, true)
	}
	slices.SortStableFunc(rows, func(a, b match) int { return closeness(a) - closeness(b) })
	for i, c := range choices {
		if !found[i] && !c.Variant && strings.Contains(strings.ToLower(c.Group+" "+c.Summary), lower) {
			rows = append(rows, match{Choice: c, index: i})
		}
	}
	return rows
}

// search runs the open popup as a search box over a list. A new name is chosen as len(choices).
func (u *UI) search(id ID, choices []Choice, o searchOptions) (chosen int, label string) {
	const margin, boxHeight, footerHeight = 6, 28, 44
	p, box, list := &u.popup, id.With("search"), id.With("list")
	rows := matches(choices, "")
	shown := len(rows)
	if o.allowNew {
		shown++
	}
	height := 3*margin + boxHeight + float64(clamp(shown, 1, o.rows))*theme.RowHeight
	o.footer = o.footer && slices.ContainsFunc(choices, func(c Choice) bool { return c.Summary != "" })
	if o.footer {
		height += footerHeight
	}
	r, ok := u.BeginPopup(id, o.width, height)
	if !ok {
		return -1, ""
	}
	defer u.Pop()
	r = r.Grow(-margin)
	u.Focus(box)
	entered := !p.justOpened && (u.consume("Enter", false) || u.consume("Tab", false))
	e := u.TextField(box, CutTop(&r, boxHeight), p.query, TextOptions{Placeholder: o.placeholder, Icon: draw.IconSearch})
	CutTop(&r, margin)
	p.query = e.Text
	if query := strings.TrimSpace(p.query); query != "" {
		rows = matches(choices, query)
		if o.allowNew && !slices.ContainsFunc(choices, func(c Choice) bool { return c.Label == query }) {
			rows = append(rows, match{Choice: Choice{Label: query, Summary: "new"}, index: len(choices)})
		}
	}
	var footer Rect
	if o.footer {
		footer = CutBottom(&r, footerHeight)
	}
	before := p.highlight
	if p.justOpened {
		p.highlight = slices.IndexFunc(rows, func(m match) bool { return m.index >= 0 && m.Label == o.current })
	} else if e.Changed {
		p.highlight = 0
	}
	p.justOpened = false
	if len(rows) == 0 {
		u.Label(CutTop(&r, theme.RowHeight), "Nothing matches", theme.Dim().Center())
		return -1, ""
	}
	u.moveHighlight(rows, o.rows)
	if p.highlight != before || e.Changed {
		// The row above is scrolled into view too, since it may be the heading.
		u.scrollIntoView(list, float64(p.highlight-1)*theme.RowHeight, float64(p.highlight+1)*theme.RowHeight, r.H())
	}
	u.List(list, r, ListOptions{Count: len(rows), Selected: -1}, func(row Row) {
		m := rows[row.Index]
		if m.index < 0 {
			u.Fill(row.Rect, 0, theme.Card) // This hides the list's hover highlight.
			u.Label(Inset(row.Rect, theme.Pad, 0), strings.ToUpper(m.Group), theme.Heading())
			return
		}
		u.highlightHovered(row.Response, row.Index)
		if row.activated() {
			p.highlight, entered = row.Index, true
		}
		u.drawMatch(row.Rect, m, row.Index == p.highlight)
	})
	m := rows[p.highlight]
	if o.footer {
		CutTop(&footer, 4)
		u.Fill(CutTop(&footer, 1), 0, theme.Control)
		u.Paragraph(Inset(footer, theme.Pad, 3).Move(geom.V(0, 2)), m.Summary, theme.Small())
	}
	if !entered {
		u.Focus(box)
		return -1, ""
	}
	u.Close()
	u.Focus("")
	return m.index, m.Label
}

// moveHighlight follows the arrow keys, and steps over headings.
func (u *UI) moveHighlight(rows []match, page int) {
	from := clamp(u.popup.highlight, 0, len(rows)-1)
	to := u.moveByKeys(from, len(rows), page)
	if rows[to].index < 0 && to < from && to > 0 {
		to--
	} else if rows[to].index < 0 {
		to++
	}
	u.popup.highlight = to
}

func (u *UI) drawMatch(r Rect, m match, highlighted bool) {
	dim := theme.Small()
	if highlighted {
		u.Fill(r, theme.Radius, theme.Selected)
		dim.Color = theme.TextDim.Mix(theme.Text, 0.5)
	}
	r = Inset(r, theme.Pad, 0)
	if m.Color != 0 {
		u.Circle(CutLeft(&r, 8).Center(), 3.5, m.Color)
		CutLeft(&r, 7)
	}
	if m.Chord != "" {
		CutRight(&r, u.Label(r, u.ChordLabel(m.Chord), dim.Right())+theme.Pad)
	}
	width := u.Label(r, m.Label, theme.Body())
	for _, at := range m.letters {
		from, to := u.Width(m.Label[:at], theme.Body()), u.Width(m.Label[:nextRune(m.Label, at)], theme.Body())
		if to <= width {
			u.Fill(geom.XYWH(r.Min.X+from, r.Center().Y+7, to-from, 1), 0, theme.Accent)
		}
	}
	CutLeft(&r, width+1.5*theme.Pad)
	u.Label(r, m.Summary, dim)
}
