// Package selection lets the user select several entities of a session, which itself follows only one.
package selection

import (
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
)

// Max is how many entities can be selected. With more, the editor could not keep up with a drag.
const Max = 1000

// A Set is the selected entities. The first is the session's, and when the session selects another, the rest are dropped.
type Set struct {
	session *session.Session
	members []member
}

type member struct {
	entity interp.Entity
	name   heap.Handle // set if the scene placed it. It is then found by name, since a restart changes its id
}

func (m member) findIn(w *world.World) interp.Entity {
	switch {
	case m.name != 0:
		return w.Find(m.name)
	case w.Alive(m.entity):
		return m.entity
	}
	return 0
}

// New returns a set that holds only what the session selects.
func New(s *session.Session) *Set { return &Set{session: s} }

// Entities lists the selected entities that exist in this frame, in a new slice.
func (s *Set) Entities() []interp.Entity {
	w, first := s.session.World(), s.session.Selected()
	if len(s.members) > 0 && (!s.session.Following() || s.members[0].findIn(w) != first) {
		s.members = nil
	}
	if len(s.members) == 0 && first != 0 {
		return []interp.Entity{first}
	}
	var entities []interp.Entity
	for _, m := range s.members {
		if e := m.findIn(w); e != 0 {
			entities = append(entities, e)
		}
	}
	return entities
}

// Contains reports whether an entity is selected.
func (s *Set) Contains(e interp.Entity) bool { return slices.Contains(s.Entities(), e) }

// Replace selects these entities and no others. It passes over repeats, entities that do not exist, and any beyond Max.
func (s *Set) Replace(entities ...interp.Entity) {
	w, seen := s.session.World(), map[interp.Entity]bool{}
	s.members = nil
	for _, e := range entities {
		if !w.Alive(e) || seen[e] || len(s.members) == Max {
			continue
		}
		m := member{entity: e}
		if w.Placed(e) {
			m.name = heap.HandleOf(w.Name(e))
		}
		s.members, seen[e] = append(s.members, m), true
	}
	if len(s.members) == 0 {
		s.session.Select(0)
	} else {
		s.session.Select(s.members[0].entity)
	}
}

// Toggle adds an entity, or removes it if it is selected.
func (s *Set) Toggle(e interp.Entity) {
	entities := s.Entities()
	if i := slices.Index(entities, e); i >= 0 {
		s.Replace(slices.Delete(entities, i, i+1)...)
	} else {
		s.Replace(append(entities, e)...)
	}
}

// Outermost returns the entities that have no ancestor among the others. Moving, copying or deleting those covers the rest.
func Outermost(w *world.World, entities []interp.Entity) (outermost []interp.Entity) {
	listed := make(map[interp.Entity]bool, len(entities))
	for _, e := range entities {
		listed[e] = true
	}
	for _, e := range entities {
		ancestor := w.Parent(e)
		for ancestor != 0 && !listed[ancestor] {
			ancestor = w.Parent(ancestor)
		}
		if ancestor == 0 {
			outermost = append(outermost, e)
		}
	}
	return outermost
}
