package findui

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"pinwheel/editor/internal/refs"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// Height is what the panel needs to show several results.
const Height = 176.0

const (
	rowHeight = 20.0
	queryID   = "find/query"
)

// Draw shows the search field and the results.
func (p *Panel) Draw(u *ui.UI, r ui.Rect) {
	if u.PressedIn(r) {
		p.content = nil // a play file may have changed, which the content does not show
	}
	p.update()
	u.PushClip(r)
	defer u.Pop()
	r = ui.Inset(r, 4, 1)
	p.drawHeader(u, ui.CutTop(&r, theme.FieldHeight))
	ui.CutTop(&r, 2)
	if len(p.columns) == 0 {
		const hint = "Search graphs, scenes, prefabs, settings, scripts and tests. Or right-click a var, a game value, an event, a tag, a node or a file to see who writes it and who reads it."
		u.Paragraph(ui.Centered(r, min(r.W(), 620), 40), hint, theme.Dim())
		return
	}
	const gap = 2 * theme.Gap
	room, shares := r.W()-gap*float64(len(p.columns)-1), 0.0
	for _, c := range p.columns {
		shares += c.share
	}
	var chosen *row
	for i := range p.columns {
		c := &p.columns[i]
		if i > 0 {
			u.Fill(ui.Centered(ui.CutLeft(&r, gap), 1, r.H()), 0, theme.Border)
		}
		if k := drawColumn(u, ui.ID("find/column").At(i), ui.CutLeft(&r, math.Floor(room*c.share/shares)), c); k >= 0 {
			chosen = &c.rows[k]
		}
	}
	p.choose(chosen)
}

// choose opens a row, which may be nil.
func (p *Panel) choose(r *row) {
	switch {
	case r == nil:
	case r.File == "":
		p.ShowReferences(r.symbol)
	default:
		p.host.Open(r.Place)
	}
}

func (p *Panel) drawHeader(u *ui.UI, r ui.Rect) {
	if p.wantsFocus {
		p.wantsFocus = false
		u.Focus(queryID)
	}
	edit := u.TextField(queryID, ui.CutLeft(&r, 260), p.query, ui.TextOptions{Placeholder: "Search the project", Icon: draw.IconSearch})
	if edit.Changed {
		p.query, p.symbol, p.renamedTo, p.columns = edit.Text, refs.Symbol{}, "", nil
		p.list()
	}
	if edit.Entered && p.symbol == (refs.Symbol{}) {
		if i := slices.IndexFunc(p.columns, func(c column) bool { return len(c.rows) > 0 }); i >= 0 {
			p.choose(&p.columns[i].rows[0])
		}
	}
	if p.symbol == (refs.Symbol{}) {
		return
	}
	ui.CutLeft(&r, theme.Pad)
	if p.query != "" && u.IconButton("find/back", ui.CutLeft(&r, theme.FieldHeight), draw.IconChevronLeft, "Back to the search") {
		defer p.Search()
	}
	ui.CutLeft(&r, 4)
	ui.CutLeft(&r, u.Label(r, p.symbol.Title(), theme.Title())+theme.Pad)
	if p.renamedTo != "" {
		u.Label(r, "is now "+p.renamedTo+". Check whether these places should change too.", theme.Body().In(theme.Warning))
		return
	}
	ui.CutLeft(&r, u.Label(r, p.symbol.Noun(), theme.Dim())+2*theme.Pad)
	for _, action := range p.host.Actions(p.symbol) {
		o := ui.ButtonOptions{Label: action.Label, Disabled: action.Disabled}
		if u.ButtonWith(ui.ID("find/action").With(action.Label), ui.CutLeft(&r, u.ButtonWidth(action.Label)), o) {
			defer action.Do()
		}
		ui.CutLeft(&r, 4)
	}
}

// drawColumn returns the row that the user chose, or -1.
func drawColumn(u *ui.UI, id ui.ID, r ui.Rect, c *column) int {
	u.Label(ui.Inset(ui.CutTop(&r, rowHeight), 4, 0), fmt.Sprintf("%s  %d", strings.ToUpper(c.heading), len(c.rows)), theme.Heading())
	event := u.List(id, r, ui.ListOptions{Count: len(c.rows), Selected: c.selected, RowHeight: rowHeight}, func(shown ui.Row) {
		drawRow(u, shown, c.rows[shown.Index], c.match)
	})
	chosen := max(event.Selected, event.Activated)
	if chosen >= 0 {
		c.selected = chosen
	}
	return chosen
}

func drawRow(u *ui.UI, shown ui.Row, item row, match *regexp.Regexp) {
	r, text, where, style := ui.Inset(shown.Rect, 4, 0), item.Text, item.where(), theme.Body()
	if item.File == "" {
		text, where = item.symbol.Title(), item.symbol.Noun()
	}
	if item.note != "" {
		where, style = item.note+" in "+where, theme.Dim()
	}
	u.Label(ui.CutRight(&r, min(r.W()*0.55, u.Width(where, theme.Small()))+theme.Pad), where, theme.Small().Right())
	if match != nil {
		highlight(u, r, text, style, match)
	}
	u.Label(r, text, style)
	if u.Width(text, style) > r.W() {
		u.Tooltip(shown.ID, text)
	}
}

// highlight marks the matches in a text that is about to be drawn in r.
func highlight(u *ui.UI, r ui.Rect, text string, style draw.TextStyle, match *regexp.Regexp) {
	for _, span := range match.FindAllStringIndex(text, -1) {
		from, to := u.Width(text[:span[0]], style), u.Width(text[:span[1]], style)
		if to <= r.W() {
			u.Fill(geom.XYWH(r.Min.X+from-1, r.Min.Y+2, to-from+2, r.H()-4), 2, theme.Accent.Alpha(0.3))
		}
	}
}
