package world

import (
	"cmp"
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/geom"
)

// The Code of a contact's signal.
const (
	contactEnter = iota
	contactStay
	contactExit
)

// A contact is something that a collider touches. Contacts are kept only for
// colliders whose behaviors listen for them. All the tiles on one side count as
// one contact, so a body on the floor gets a new contact when it reaches a wall.
type contact struct {
	Other interp.Entity // 0 for tiles
	Side  physics.Side  // on which the other lies
}

func compareContacts(a, b contact) int {
	if a.Other == 0 && b.Other == 0 {
		return cmp.Compare(a.Side, b.Side)
	}
	return cmp.Compare(a.Other, b.Other)
}

// maxPairs limits the pairs of nearby colliders. The limit on entities is not
// enough, since the pairs in a pile grow as the square of its size.
const maxPairs = 4_000_000

// contactSearch is the working memory of the contact phase. A row is an index in the table of colliders.
type contactSearch struct {
	shapes      []physics.Shape // by row. While it is empty, boxes is out of date
	enabledRows []int32
	boxes       physics.ShapeIndex
	listening   []bool // by row
	neighbors   physics.Neighbors
	candidates  []candidate
	found       []contact
	previous    []contact // the last frame's contacts
	signals     []interp.Signal
}

// A candidate is a collider that is near one that listens.
type candidate struct {
	shape physics.Shape
	physics.Filter
	row     int32
	trigger bool
}

// updateContacts finds this frame's contacts, and runs the flows of those that begin, last or end.
func (w *World) updateContacts() {
	s := &w.search
	w.contacts, s.previous = s.previous[:0], w.contacts
	s.signals, s.shapes = s.signals[:0], s.shapes[:0]
	w.findListeners()
	w.findCandidates()
	candidates := s.candidates
	for row, e := range w.colliders.owners {
		c := &w.colliders.rows[row]
		before := s.previous[c.FirstContact:][:c.ContactCount]
		c.FirstContact = int32(len(w.contacts))
		if s.listening[row] {
			count := len(s.neighbors.Of(row))
			w.recordContacts(row, before, w.findContacts(row, candidates[:count], before))
			candidates = candidates[count:]
		} else if !w.runs(e.Slot()) {
			w.contacts = append(w.contacts, before...)
		}
		c.ContactCount = int32(len(w.contacts)) - c.FirstContact
	}
	w.sendSignals(s.signals)
	if len(s.signals) > 0 {
		s.shapes = s.shapes[:0] // the flows may have moved or changed colliders
	}
}

func (w *World) findListeners() {
	s := &w.search
	s.listening = s.listening[:0]
	for row, e := range w.colliders.owners {
		p := w.rt.Program(e)
		s.listening = append(s.listening, p != nil && p.Listens(w.colliders.rows[row].channel()) && w.runs(e.Slot()))
	}
}

// indexColliders brings search.shapes and search.boxes up to date, unless they already are.
func (w *World) indexColliders() {
	s := &w.search
	if len(s.shapes) > 0 {
		return
	}
	s.enabledRows = s.enabledRows[:0]
	for row, e := range w.colliders.owners {
		c := &w.colliders.rows[row]
		s.shapes = append(s.shapes, c.shape(w.pos[e.Slot()]))
		if c.Enabled {
			s.enabledRows = append(s.enabledRows, int32(row))
		}
	}
	s.boxes.Build(s.shapes, s.enabledRows)
}

// findCandidates lists the colliders near each listener, in the order of the listeners.
func (w *World) findCandidates() {
	s := &w.search
	s.candidates = s.candidates[:0]
	first := slices.Index(s.listening, true)
	if first < 0 {
		return
	}
	w.indexColliders()
	withinLimit := s.boxes.FindNeighbors(s.listening, maxPairs, &s.neighbors)
	if !withinLimit {
		clear(s.listening)
		w.rt.Fault(w.colliders.owners[first], nil, "no contacts were reported: colliders are piled up past the limit of 4,000,000 pairs")
	}
	for row, listens := range s.listening {
		if listens {
			for _, other := range s.neighbors.Of(row) {
				s.candidates = append(s.candidates, candidate{row: other})
			}
		}
	}
	// These reads are scattered over memory. In a loop of their own, the processor overlaps the cache misses.
	for i := range s.candidates {
		other := &s.candidates[i]
		c := &w.colliders.rows[other.row]
		other.shape, other.Filter, other.trigger = s.shapes[other.row], c.filter(w.colliders.owners[other.row]), c.Trigger
	}
}

// findContacts returns a collider's contacts, sorted. One that goes on from before keeps its side.
func (w *World) findContacts(row int, candidates []candidate, before []contact) []contact {
	s, e, c := &w.search, w.colliders.owners[row], &w.colliders.rows[row]
	if !c.Enabled {
		return nil
	}
	s.found = s.found[:0]
	shape := c.shape(w.pos[e.Slot()])
	for i := range candidates {
		other := &candidates[i]
		if !c.filter(e).Meets(other.Filter) || other.trigger && !c.Trigger {
			continue
		}
		found := contact{Other: interp.Entity(other.Owner)}
		otherRuns := w.runs(found.Other.Slot())
		if at, existed := slices.BinarySearchFunc(before, found, compareContacts); existed && (!otherRuns || shape.Overlaps(other.shape)) {
			found.Side = before[at].Side
		} else if otherRuns {
			found.Side = w.contactSide(row, int(other.row))
		}
		if found.Side != 0 {
			s.found = append(s.found, found)
		}
	}
	if !c.Trigger && len(w.solids.Maps) > 0 {
		w.findTileContacts(row, shape, before)
	}
	slices.SortFunc(s.found, compareContacts)
	return s.found
}

// displacement returns how far a collider has moved in this frame's physics phase.
func (w *World) displacement(row int) geom.Vec2 {
	return w.pos[w.colliders.owners[row].Slot()].Sub(w.movement.colliderStarts[row])
}

// contactSide returns the side of a collider on which it is in contact with
// another, or 0. Two colliders are in contact if they overlap, or if one is a
// body that rests against the other as a solid.
func (w *World) contactSide(row, otherRow int) physics.Side {
	shapes := w.search.shapes
	if shapes[row].Overlaps(shapes[otherRow]) {
		return shapes[row].ImpactSide(shapes[otherRow], w.displacement(row), w.displacement(otherRow))
	}
	against := func(body, solid int) physics.Side {
		c := &w.colliders.rows[solid]
		if !c.stopsBodies() || w.colliders.rows[body].Trigger || w.bodies.at(w.colliders.owners[body].Slot()) == nil {
			return 0
		}
		return (&physics.Solid{Shape: shapes[solid], OneWay: c.OneWay}).TouchingSide(shapes[body])
	}
	return cmp.Or(against(row, otherRow), against(otherRow, row).Opposite())
}

// findTileContacts adds a collider's contacts with tiles to search.found.
func (w *World) findTileContacts(row int, shape physics.Shape, before []contact) {
	e, probe := w.colliders.owners[row], &w.probes[0]
	isBody := w.bodies.at(e.Slot()) != nil
	probe.Start(shape, w.colliders.rows[row].filter(e), geom.Vec2{})
	var sides physics.Side
	for _, tile := range probe.Near() {
		switch {
		case tile.Owner != 0: // an entity, not a tile
		case isBody:
			sides |= tile.TouchingSide(shape)
		case sides == 0 && !tile.OneWay && shape.Overlaps(tile.Shape):
			sides = shape.ImpactSide(tile.Shape, w.displacement(row), tile.Moved)
			// A collider that passes through tiles keeps one contact, on the side where it began.
			if len(before) > 0 && before[0].Other == 0 {
				sides = before[0].Side
			}
		}
	}
	for _, side := range physics.Sides() {
		if sides&side != 0 {
			w.search.found = append(w.search.found, contact{Side: side})
		}
	}
}

// recordContacts stores a collider's contacts, and queues a signal for each that
// begins or ends, or that lasts if a trigger asks for that. Both lists are sorted.
func (w *World) recordContacts(row int, before, now []contact) {
	for len(before) > 0 || len(now) > 0 {
		var order int
		switch {
		case len(before) == 0:
			order = -1
		case len(now) == 0:
			order = 1
		default:
			order = compareContacts(now[0], before[0])
		}
		switch {
		case order < 0:
			w.contacts = append(w.contacts, now[0])
			w.signalContact(row, now[0], contactEnter)
			now = now[1:]
		case order > 0:
			w.signalContact(row, before[0], contactExit)
			before = before[1:]
		default:
			w.contacts = append(w.contacts, before[0])
			if triggers := w.rt.Program(w.colliders.owners[row]).Triggers(w.colliders.rows[row].channel()); slices.ContainsFunc(triggers, firesOnStay) {
				w.signalContact(row, before[0], contactStay)
			}
			before, now = before[1:], now[1:]
		}
	}
}

// signalContact queues a signal whose Dir is the normal, and whose At is the velocity relative to the other.
func (w *World) signalContact(row int, c contact, code uint8) {
	impact := w.movement.impactVelocities[row]
	if w.Alive(c.Other) && w.colliders.at(c.Other.Slot()) != nil {
		impact = impact.Sub(w.movement.impactVelocities[w.colliders.rowOf(c.Other)])
	}
	w.search.signals = append(w.search.signals, interp.Signal{
		On: w.colliders.rows[row].channel(), Code: code, Target: w.colliders.owners[row], Other: c.Other,
		Dir: c.Side.Opposite().Dir(), At: impact,
	})
}
