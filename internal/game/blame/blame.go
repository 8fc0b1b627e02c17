// Package blame answers "who changed this?" for a value in a session's past.
//
// A [Search] runs the timeline again in a world of its own, newest keyframe first, with an auditor
// that reads the value whenever another node, script line or system starts or stops work. It then
// runs the frame that it found once more with the author traced, to learn what led to the change.
// Nothing is recorded while the game is played.
package blame

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

// Kind is a kind of subject.
type Kind uint8

const (
	Var       Kind = iota // of the subject's entity
	GameValue             // which has no entity
	Property              // of the subject's entity, such as "position"
	Event                 // is changed when it is sent to the subject's entity, or to all
	State                 // is changed when the subject's entity takes a transition to it
)

// A Subject is something whose changes can be looked for.
type Subject struct {
	Kind   Kind
	Entity interp.Entity
	Name   string
	Sender interp.Entity // of an Event. With 0, any sender counts
}

// Read returns the subject's value in a world, and whether it has one. An Event and a State have none.
func (s Subject) Read(w *world.World) (value types.Value, set bool) {
	switch s.Kind {
	case Var:
		value, set, _ = w.Behaviors().Var(s.Entity, heap.HandleOf(s.Name))
	case GameValue:
		value, set = w.Value(s.Name)
	case Property:
		if p, known := w.PropertyNamed(s.Name); known && w.Alive(s.Entity) {
			value, set = w.Get(s.Entity, p)
		}
	}
	return value, set
}

// A fingerprint changes when a subject's value does. Unlike the value, it copies no list or text.
type fingerprint struct {
	types.Type
	numbers geom.Vec2
	text    string
	set     bool
}

func (s Subject) fingerprint(w *world.World) (f fingerprint) {
	switch s.Kind {
	case Var:
		f.Type, f.numbers, f.set = w.Behaviors().VarNumbers(s.Entity, heap.HandleOf(s.Name))
	case GameValue:
		f.Type, f.numbers, f.set = w.ValueNumbers(s.Name)
	default:
		value, set := s.Read(w)
		f = fingerprint{value.Type, geom.V(value.X, value.Y), value.Text, set}
	}
	return f
}

// An Author is a node, a line of a script or a system, on one entity. The zero value is the user.
type Author struct {
	Entity interp.Entity
	File   string // a behavior or a script
	Node   string // as ir.Node.ID
	Line   int    // of a script
	System string // such as world.SystemPhysics
}

func authorOf(a interp.Author) Author {
	if a.Node != nil {
		return Author{Entity: a.Entity, File: a.Node.InFile().File, Node: a.Node.InFile().ID}
	}
	return Author{Entity: a.Entity, File: a.Script, Line: a.Line, System: a.System}
}

// A Moment is a point in the timeline: the start of some author's work in a frame, or else the frame's end.
type Moment struct {
	Frame int64
	work  work
	nth   int // which time in the frame that work was done, from 1; 0 for the frame's end, and beforeEdits for a point just after it
}

// beforeEdits marks the moment between a frame's end and what the user then did.
const beforeEdits = -1

// A work is an author running, or its command being carried out.
type work struct {
	Author
	deferred bool
}

// A Query asks for the last change of a subject before a moment.
type Query struct {
	Subject
	Before Moment
	// Except, if set, is an author whose changes do not count.
	Except *Author
}

// A Change is what a search finds.
type Change struct {
	Query  Query
	Moment Moment // just before the change
	Author Author
	Who    string   // the name of the author's entity, or ""
	Node   *ir.Node // the author's, or nil
	// Content is the version of the project that was running.
	Content *project.Content

	From, To Reading
	// Appeared says that the subject's entity was spawned or placed with this value.
	Appeared bool

	Trigger *ir.Node // of the author's flow, or nil
	Leads   []Lead
}

// A Reading is a subject's value, unless it had none.
type Reading struct {
	types.Value
	Set bool
}

// A Lead is something that led to a change, with the query that follows it.
type Lead struct {
	Query
	Who string // the name of the subject's entity, or ""
	Reading
}

// Frame is the first frame at whose end the change can be seen.
func (c *Change) Frame() int64 {
	if c.Moment.nth == beforeEdits {
		return c.Moment.Frame + 1
	}
	return c.Moment.Frame
}

// Earlier asks for the change before this one.
func (c *Change) Earlier() Query {
	return Query{Subject: c.Query.Subject, Before: c.Moment}
}

// EarlierByAnother asks for the last change before this one that another author made.
func (c *Change) EarlierByAnother() Query {
	return Query{Subject: c.Query.Subject, Before: c.Moment, Except: &c.Author}
}
