package blameui

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"pinwheel/editor/internal/canvas"
	"pinwheel/editor/internal/refs"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/blame"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/source"
)

// cardText is what a card says, from the top down.
type cardText struct {
	when    string
	outcome string // beside the subject: "0 → 5"
	author  string
	detail  string
	where   string
}

// Label names a subject, for someone who is looking at an entity.
func Label(s blame.Subject, who string, viewer interp.Entity) string {
	name := s.Name
	switch s.Kind {
	case blame.GameValue:
		return "game." + name
	case blame.Event:
		return "event " + name
	case blame.State:
		name = "state " + name
	}
	if s.Entity != viewer {
		return who + "'s " + name
	}
	return name
}

// question is what a click on a subject asks.
func question(s blame.Subject) string {
	switch s.Kind {
	case blame.Event:
		return "Who sent " + s.Name + "?"
	case blame.State:
		return "What led to the state " + s.Name + "?"
	}
	return "Who changed " + s.Name + "?"
}

func readingText(r blame.Reading) string {
	if !r.Set {
		return "unset"
	}
	return valueui.LiveText(r.Value)
}

func (p *Panel) describe(c *card) cardText {
	change := c.change
	if change == nil {
		return p.describeNoChange(c.query)
	}
	t := cardText{when: fmt.Sprintf("Frame %d", min(change.Frame(), c.query.Before.Frame)), outcome: outcome(change), author: "by " + change.Who}
	if ago := p.chain[0].frame - change.Frame(); ago > 0 {
		t.when += fmt.Sprintf(", %.2f s earlier", float64(ago)/world.Rate)
	}
	switch author := change.Author; {
	case change.Node != nil:
		t.detail, t.where = nodeText(change, change.Node), path.Base(author.File)
		if change.Trigger != nil {
			t.author += ", " + nodeText(change, change.Trigger)
		}
	case author.File != "":
		t.detail, t.where = scriptLine(change), fmt.Sprintf("%s:%d", path.Base(author.File), author.Line)
	case author.System == world.SystemHitbox:
		t.author += "'s hitbox"
	case author.System == world.SystemControl:
		t.detail = "The player used this " + author.System + "."
	case author.System != "":
		t.author = "by " + author.System
	default:
		t.author, t.detail = "by you", p.describeEdit(change)
	}
	return t
}

func outcome(c *blame.Change) string {
	from, to := readingText(c.From), readingText(c.To)
	switch {
	case c.Query.Kind == blame.Event:
		return "sent"
	case c.Query.Kind == blame.State:
		return "entered"
	case c.Appeared:
		return "began as " + to
	case from == to && c.To.Type.IsSimple(): // they differ only past the digits that are shown
		return c.From.String() + " → " + c.To.String()
	case c.To.Type == types.Vec2:
		return "(" + from + ") → (" + to + ")"
	}
	return from + " → " + to
}

// nodeText says what a node did, as the canvas would have said it at the time.
func nodeText(c *blame.Change, n *ir.Node) string {
	f := c.Content.File(n.File)
	if f == nil {
		return n.Local
	}
	d := refs.OpenBehavior(c.Content, n.File, f.Data)
	return cmp.Or(canvas.Describe(d, n.Local), n.Local)
}

func scriptLine(c *blame.Change) string {
	if f := c.Content.File(c.Author.File); f != nil {
		text, _ := source.Text(f.Data)
		if lines := strings.Split(string(text), "\n"); c.Author.Line > 0 && c.Author.Line <= len(lines) {
			return strings.TrimSpace(lines[c.Author.Line-1])
		}
	}
	return ""
}

// describeEdit says which of the user's actions made a change.
func (p *Panel) describeEdit(c *blame.Change) string {
	text := "An edit to the project's files."
	for _, a := range p.session.ActionsBefore(c.Frame()) {
		own := a.Entity == c.Query.Entity
		switch {
		case a.Kind == session.GoToScene:
			text = "The scene was started."
		case a.Kind == session.RestartEntity && own:
			text = "The entity was restarted."
		case a.Kind == session.MoveEntity && own && c.Query.Kind == blame.Property:
			text = "The entity was moved."
		case a.Kind == session.SendEvent && a.Name == c.Query.Name:
			text = "It came from outside the game."
		case (a.Kind == session.SetVar || a.Kind == session.ClearVar) && own && a.Name == c.Query.Name:
			text = "Its live value was edited."
		}
	}
	return text
}

func (p *Panel) describeNoChange(q blame.Query) cardText {
	t := cardText{when: "Since the game began", author: "Nothing changed it."}
	if first, _ := p.session.Span(); first > 0 {
		t.when, t.detail = fmt.Sprintf("Since frame %d", first), "The timeline goes no further back."
	}
	switch {
	case q.Except != nil:
		t.author = "Nothing else changed it."
	case q.Kind == blame.Event:
		t.author = "Nothing sent it."
	case q.Kind == blame.State:
		t.author = "No transition led to it."
	}
	return t
}
