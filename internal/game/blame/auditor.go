package blame

import (
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
)

// An auditor keeps the last change that answers a query, as a world runs.
type auditor struct {
	Query
	world *world.World
	found *Change

	value   Reading     // as last read
	last    fingerprint // of value
	existed bool        // whether the subject's entity did then
	stopped bool        // the query's moment has come

	// suspect is the author whose causes are noted, once a first run has found it.
	suspect Author

	// These are for the frame in progress.
	frame       int64
	working     []entry // a stack
	counts      map[work]int
	beforePhase *Change         // found, as the present phase of behaviors began
	triggers    []interp.Author // those of the suspect's entity that have fired
	causes      []causes        // for each time that the suspect has run
}

// An entry is an author at work.
type entry struct {
	interp.Author
	moment Moment
}

func (a *auditor) readIn(w *world.World) Reading {
	value, set := a.Read(w)
	return Reading{value, set}
}

// begin is called when the world has been restored.
func (a *auditor) begin() {
	a.value, a.existed, a.stopped = a.readIn(a.world), a.world.Alive(a.Entity), false
	a.last = a.fingerprint(a.world)
}

// beginFrame is called before the actions that precede a frame are done.
func (a *auditor) beginFrame(actions []session.Action) {
	a.frame, a.triggers, a.causes = a.world.Frame()+1, nil, nil
	clear(a.counts)
	for _, action := range actions {
		if action.Kind == session.SendEvent {
			a.Sent(interp.Signal{Name: heap.HandleOf(action.Name)})
		}
	}
}

func (a *auditor) Enter(author interp.Author) {
	a.check()
	w := work{authorOf(author), author.Deferred}
	if author.Node == nil || author.Node.Reader == nil { // the parts of a formula count as their node
		a.counts[w]++
	}
	moment := Moment{a.frame, w, a.counts[w]}
	a.working = append(a.working, entry{author, moment})
	if moment == a.Before {
		a.stop(author)
	}
	switch n := author.Node; {
	case author.System == world.SystemBehaviors:
		a.beforePhase = a.found
	case n != nil && n.Op.Kind == ops.Trigger && author.Entity == a.suspect.Entity:
		a.triggers = append(a.triggers, author)
	case w == work{Author: a.suspect} && len(a.causes) < moment.nth:
		a.causes = append(a.causes, a.causesOf(author, moment))
	}
	if n := author.Node; a.Kind == State && n != nil && author.Entity == a.Entity && destination(n) == a.Name {
		a.note(Reading{}, Reading{})
	}
}

// stop ends the search at the work of an author. A node sees other entities as they were when its phase began.
func (a *auditor) stop(reader interp.Author) {
	a.stopped = true
	if reader.Node != nil && !reader.Deferred && a.Kind != GameValue && a.Entity != reader.Entity {
		a.found = a.beforePhase
	}
}

func (a *auditor) Leave() {
	a.check()
	a.working = a.working[:len(a.working)-1]
}

func (a *auditor) Sent(s interp.Signal) {
	reaches := s.Target == 0 || a.Entity == 0 || s.Target == a.Entity
	if a.Kind == Event && s.Name == heap.HandleOf(a.Name) && reaches && (a.Sender == 0 || s.Other == a.Sender) {
		a.note(Reading{}, Reading{})
	}
}

// check puts any change of the value down to the author that is at work.
func (a *auditor) check() {
	now, exists := a.fingerprint(a.world), a.world.Alive(a.Entity)
	if now != a.last {
		value := a.readIn(a.world)
		if exists || a.Kind == GameValue {
			a.note(a.value, value)
		}
		a.last, a.value = now, value
	}
	a.existed = exists
}

// current is the innermost author at work, or the zero entry for the user.
func (a *auditor) current() entry {
	if len(a.working) == 0 {
		return entry{moment: Moment{Frame: a.frame - 1, nth: beforeEdits}}
	}
	// A node is entered for each entity of a batch at once, and can write only to its own.
	top := a.working[len(a.working)-1]
	isOwn := func(e entry) bool { return e.Node == top.Node && e.Entity == a.Entity }
	if i := slices.IndexFunc(a.working, isOwn); i >= 0 && top.Node != nil && !top.Deferred {
		return a.working[i]
	}
	return top
}

func (a *auditor) note(from, to Reading) {
	e := a.current()
	author := e.moment.work.Author
	if a.stopped || a.Except != nil && *a.Except == author {
		return
	}
	c := &Change{
		Query: a.Query, Moment: e.moment, Author: author, Who: a.nameOf(author.Entity), Content: a.world.Content(),
		From: from, To: to, Appeared: to.Set && a.Kind != GameValue && !a.existed,
	}
	if e.Node != nil {
		c.Node = e.Node.InFile()
	}
	if author == a.suspect && len(a.causes) > 0 {
		found := a.causes[min(e.moment.nth, len(a.causes))-1]
		c.Trigger, c.Leads = found.trigger, found.leads
	} else {
		c.Leads = a.systemLeads(c)
	}
	a.found = c
}

func (a *auditor) nameOf(e interp.Entity) string {
	if e == 0 {
		return ""
	}
	return a.world.Name(e)
}
