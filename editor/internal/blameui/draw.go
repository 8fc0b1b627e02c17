package blameui

import (
	"fmt"
	"math"
	"strings"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/blame"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

const (
	// ChipHeight is the height of a Chip.
	ChipHeight = 20.0

	color      = theme.Suspended // of all that belongs to this tool
	cardWidth  = 220.0
	startWidth = 104.0 // of the first card
	cardGap    = 20.0
	lineHeight = 19.0
	chipGap    = 4.0
)

// ChipWidth is the width that suits a chip's text.
func ChipWidth(u *ui.UI, text string) float64 { return math.Ceil(u.Width(text, theme.Small())) + 30 }

// Chip draws a button that asks who changed a subject, and reports whether it was clicked. With no text, it is only an icon.
func Chip(u *ui.UI, id ui.ID, r ui.Rect, subject blame.Subject, text string) bool {
	res, fill := u.Interact(id, r), color.Alpha(0.14)
	if res.Hovered {
		u.SetCursor(draw.CursorHand)
		fill = color.Alpha(0.32)
	}
	u.Tooltip(id, question(subject))
	u.Fill(r, r.H()/2, fill)
	icon := r
	if text != "" {
		icon = ui.CutLeft(&r, 22)
		u.Label(r, text, theme.Small().In(theme.Text))
	}
	u.Icon(ui.Centered(icon, 11, 11), draw.IconRewind, color)
	return res.Clicked
}

// Draw shows the chain and what can be asked next, and works on any search.
func (p *Panel) Draw(u *ui.UI, r ui.Rect) {
	p.work()
	if len(p.chain) == 0 {
		const hint = "Click the rewind mark beside a var, a game value, a position or health, in the inspector or under Why?. " +
			"The editor goes to the frame, the entity and the node that last changed it."
		u.Paragraph(ui.Centered(r, min(r.W(), 620), 40), hint, theme.Dim())
		return
	}
	u.PushClip(r)
	defer u.Pop()
	r = ui.Inset(r, 4, 3)
	leads := ui.CutRight(&r, max(240, math.Round(r.W()*0.27)))
	ui.CutRight(&r, theme.Gap)
	u.Fill(ui.CutLeft(&leads, 1), 0, theme.Border)
	ui.CutLeft(&leads, theme.Pad+2)
	p.drawChain(u, r)
	p.drawLeads(u, leads)
}

// drawChain draws the first card, and as many others as fit around the current one.
func (p *Panel) drawChain(u *ui.UI, r ui.Rect) {
	r = ui.CutTop(&r, min(r.H(), 5*lineHeight+2*theme.Pad))
	clicked := -1
	if p.drawCard(u, 0, ui.CutLeft(&r, startWidth)) {
		clicked = 0
	}
	const buttonWidth = 22
	room := r.W() - 2*buttonWidth
	fitting := max(1, int(room/(cardWidth+cardGap)))
	width := min(math.Floor(room/float64(fitting))-cardGap, 1.3*cardWidth)
	first := max(1, p.current-fitting+1)
	if first > 1 && u.IconButton("blame/earlier cards", ui.CutLeft(&r, buttonWidth), draw.IconMore, "Show the cards before these") {
		clicked = first - 1
	}
	for i := first; i < len(p.chain); i++ {
		if i == first+fitting {
			if u.IconButton("blame/later cards", ui.CutLeft(&r, buttonWidth), draw.IconMore, "Show the cards after these") {
				clicked = i
			}
			break
		}
		u.Icon(ui.Centered(ui.CutLeft(&r, cardGap), 14, 14), draw.IconChevronRight, theme.TextDim)
		if p.drawCard(u, i, ui.CutLeft(&r, width)) {
			clicked = i
		}
	}
	if clicked >= 0 {
		p.goTo(clicked)
	}
}

func (p *Panel) drawCard(u *ui.UI, index int, r ui.Rect) (clicked bool) {
	c, id := &p.chain[index], ui.ID("blame/card").At(index)
	res, fill, border := u.Interact(id, r), theme.Card, theme.Border
	if index == p.current {
		fill, border = theme.Card.Mix(color, 0.12), color
	} else if res.Hovered {
		u.SetCursor(draw.CursorHand)
		fill = theme.Control
	}
	u.Box(r, theme.CardRadius, fill, border)
	r = ui.Inset(r, theme.Pad+2, theme.Pad-2)
	line := func(text string, style draw.TextStyle) {
		if text != "" && r.H() >= lineHeight-4 {
			u.Label(ui.CutTop(&r, lineHeight), text, style)
		}
	}
	if index == 0 {
		u.Tooltip(id, "Go back to where you first asked")
		line(fmt.Sprintf("Frame %d", c.frame), theme.Small())
		line("Start", theme.Title())
		line(c.who, theme.Body())
		return res.Clicked
	}
	t, subject := c.text, Label(c.query.Subject, c.who, 0)
	if index == p.current && p.search != nil {
		t = cardText{when: "Replaying…", author: fmt.Sprintf("Back to frame %d so far", p.search.Reached())}
	}
	u.Tooltip(id, strings.TrimSpace(subject+" "+t.outcome+"\n"+t.author+"\n"+t.detail))
	line(t.when, theme.Small())
	head := ui.CutTop(&r, lineHeight)
	ui.CutLeft(&head, u.Label(head, subject, theme.Title())+theme.Pad)
	if u.Width(t.outcome, theme.Body()) > head.W() {
		head = ui.CutTop(&r, lineHeight)
	}
	u.Label(head, t.outcome, theme.Body().In(theme.Running))
	line(t.author, theme.Body())
	line(t.detail, theme.Body().In(color.Mix(theme.Text, 0.5)))
	line(t.where, theme.Small())
	return res.Clicked
}

// drawLeads draws what can be asked about the current card.
func (p *Panel) drawLeads(u *ui.UI, r ui.Rect) {
	c := p.chain[p.current]
	if c.change == nil {
		if p.current > 0 && p.search == nil {
			u.Paragraph(r, "The chain ends here. Click an earlier card to try another way.", theme.Small())
		}
		return
	}
	head, change := ui.CutTop(&r, theme.FieldHeight), c.change
	if change.Query.Kind != blame.Event && change.Query.Kind != blame.State {
		another := ui.ButtonOptions{Label: "By another", Tip: "The last change before this one that something else made", Flat: true}
		if u.ButtonWith("blame/another", ui.CutRight(&head, u.ButtonWidth(another.Label)), another) {
			defer p.follow(change.EarlierByAnother(), c.who)
		}
	}
	earlier := ui.ButtonOptions{Label: "Earlier", Tip: "The time before this one", Flat: true}
	if u.ButtonWith("blame/earlier", ui.CutRight(&head, u.ButtonWidth(earlier.Label)), earlier) {
		defer p.follow(change.Earlier(), c.who)
	}
	u.Label(head, "WHAT LED TO IT", theme.Heading())
	ui.CutTop(&r, chipGap)
	if len(change.Leads) == 0 {
		u.Paragraph(r, "It depends on no var, game value or event.", theme.Small())
		return
	}
	rest := u.BeginScroll("blame/leads", r)
	var row ui.Rect
	for i, lead := range change.Leads {
		text := Label(lead.Subject, lead.Who, c.entity)
		if lead.Set {
			text += "  " + readingText(lead.Reading)
		}
		width := min(ChipWidth(u, text), rest.W())
		if width > row.W() {
			row = ui.CutTop(&rest, ChipHeight)
			ui.CutTop(&rest, chipGap)
		}
		if Chip(u, ui.ID("blame/lead").At(i), ui.CutLeft(&row, width), lead.Subject, text) {
			defer p.follow(lead.Query, lead.Who)
		}
		ui.CutLeft(&row, chipGap)
	}
	u.EndScroll("blame/leads", rest)
}

// DrawLink draws an arrow over the game, from the current card's author to the entity that it affected.
func (p *Panel) DrawLink(u *ui.UI, view ui.Rect, toScreen func(geom.Vec2) ui.Vec2) {
	if len(p.chain) == 0 {
		return
	}
	c, w := &p.chain[p.current], p.session.World()
	if c.change == nil || c.frame != w.Frame() || c.entity == c.query.Entity || !w.Alive(c.entity) || !w.Alive(c.query.Entity) {
		return
	}
	const radius = 13
	from, to := toScreen(w.Locate(c.entity)), toScreen(w.Locate(c.query.Entity))
	if to.Sub(from).Len() < 3*radius {
		return
	}
	direction := to.Sub(from).Unit()
	from, to = from.Add(direction.Scale(radius)), to.Sub(direction.Scale(radius))
	u.PushClip(view)
	u.Line(draw.Pen{Width: 4, Color: theme.Shadow}, from, to.Sub(direction.Scale(6)))
	u.Line(draw.Pen{Width: 2, Color: color}, from, to.Sub(direction.Scale(6)))
	u.Arrowhead(to, direction, 10, color)
	u.Pop()
}
