// Package blameui is the editor's "Who changed this?". It asks package blame, goes to the frame, the
// entity and the node that it finds, and keeps each answer as a card in a chain, to follow on from or go back to.
//
//	p := blameui.New(s, blameui.Host{...})
//	p.Ask(subject, frame)          // after a click on a Chip
//	p.Draw(u, r)                   // in the bottom panel; it also does the searching
//	p.DrawLink(u, view, toScreen)  // over the game
//	p.FrameSimulated()             // after each Session.Step
//
// Widgets have ids under "blame/".
package blameui

import (
	"cmp"
	"time"

	"pinwheel/editor/internal/command"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/blame"
	"pinwheel/internal/game/session"
)

// workBudget is how long a search runs in each tick.
const workBudget = 10 * time.Millisecond

// A Place is a node of a behavior, a line of a script, or just a file. The zero value is nowhere.
type Place struct {
	File, Node string
	Line       int
}

// Host is what the panel asks of the editor around it. All of it must be set.
type Host struct {
	SetPlaying func(bool)
	// Select selects an entity, as a click on it would.
	Select func(interp.Entity)
	// Place is what the editor shows now, and GoTo shows something else.
	Place func() Place
	GoTo  func(Place)
	// Show brings the panel into view.
	Show func()
}

// A Panel holds one chain of questions about a session.
type Panel struct {
	session *session.Session
	host    Host
	chain   []card // the first is where the user was when they first asked
	current int    // in chain
	search  *blame.Search
}

// A card is one answer, with what the editor shows for it.
type card struct {
	frame  int64
	entity interp.Entity
	place  Place

	query  blame.Query
	who    string        // the name of the subject's entity; on the first card, of the selected one
	change *blame.Change // nil while it is looked for, or if there is none
	text   cardText
}

// New makes the panel of a session.
func New(s *session.Session, host Host) *Panel { return &Panel{session: s, host: host} }

// Ask pauses the game, and looks for the last change of a subject up to the end of a frame.
// If the editor still shows a card's frame, the answer follows that card.
func (p *Panel) Ask(subject blame.Subject, frame int64) {
	w := p.session.World()
	if len(p.chain) == 0 || p.current == 0 || p.chain[p.current].frame != w.Frame() {
		selected := p.session.Selected()
		p.chain, p.current = []card{{frame: w.Frame(), entity: selected, who: w.Name(selected), place: p.host.Place()}}, 0
	}
	p.follow(blame.Query{Subject: subject, Before: blame.Moment{Frame: frame}}, w.Name(subject.Entity))
	p.host.Show()
}

// follow starts a search, whose card replaces those after the current one.
func (p *Panel) follow(q blame.Query, who string) {
	p.host.SetPlaying(false)
	if p.current > 0 && p.chain[p.current].change == nil {
		p.current--
	}
	here := p.chain[p.current]
	p.chain = append(p.chain[:p.current+1], card{frame: here.frame, entity: here.entity, place: here.place, query: q, who: who})
	p.current++
	p.search = blame.Start(p.session, q)
}

// work goes on with the search, and shows its answer once it has one.
func (p *Panel) work() {
	if p.search == nil || !p.search.Work(workBudget) {
		return
	}
	c := &p.chain[p.current]
	c.change, p.search = p.search.Result(), nil
	c.text = p.describe(c)
	if c.change == nil {
		return
	}
	author := c.change.Author
	c.frame, c.entity, c.place = min(c.change.Frame(), c.query.Before.Frame), cmp.Or(author.Entity, c.query.Entity), Place{}
	if n := c.change.Node; n != nil {
		c.place = Place{File: n.File, Node: n.Local}
	} else if author.File != "" {
		c.place = Place{File: author.File, Line: author.Line}
	}
	p.goTo(p.current)
}

// goTo shows a card's frame, entity and place. An entity that despawned in that frame is shown in the one before.
func (p *Panel) goTo(index int) {
	p.cancelSearch()
	p.current = min(index, len(p.chain)-1)
	c, w := &p.chain[p.current], p.session.World()
	p.host.SetPlaying(false)
	if c.frame != w.Frame() {
		p.session.Scrub(c.frame)
	}
	if c.change != nil && c.entity != 0 && !w.Alive(c.entity) && c.frame == c.change.Frame() {
		c.frame--
		p.session.Scrub(c.frame)
	}
	if w.Alive(c.entity) || p.current == 0 {
		p.host.Select(c.entity)
	}
	if c.place.File != "" {
		p.host.GoTo(c.place)
	}
}

func (p *Panel) cancelSearch() {
	if p.search != nil {
		p.search, p.chain, p.current = nil, p.chain[:p.current], p.current-1
	}
}

// FrameSimulated forgets the chain if the game has played on from before its start, since its frames are then gone.
func (p *Panel) FrameSimulated() {
	first, last := p.session.Span()
	// A replica may not be able to pause the game, so its search goes on for as long as it has the frames.
	if p.search != nil && (!p.session.IsReplica() || first > p.search.Reached()) {
		p.cancelSearch()
	}
	if len(p.chain) > 0 && (last <= p.chain[0].frame || first > p.chain[0].frame) {
		p.Clear()
	}
}

// Clear forgets the chain and any search. Call it when another run replaces the timeline.
func (p *Panel) Clear() { p.chain, p.current, p.search = nil, 0, nil }

// Commands lists the ways to move along the chain.
func (p *Panel) Commands() command.List {
	move := func(to int) func() {
		return func() {
			p.goTo(to)
			p.host.Show()
		}
	}
	return command.List{
		{ID: "blame.back", Group: command.Debug, Title: "Who changed this: back", Chord: "Ctrl+B", Separator: true, Enabled: p.current > 0, Passive: true, Run: move(p.current - 1)},
		{ID: "blame.forward", Group: command.Debug, Title: "Who changed this: forward", Chord: "Ctrl+Shift+B", Enabled: p.current+1 < len(p.chain), Passive: true, Run: move(p.current + 1)},
	}
}
