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
	Other  interp.Entity // 0 for tiles
	Side   physics.Side  // on which the other lies
	Normal geom.Vec2     // toward the collider
}

func contactAt(other interp.Entity, t physics.Touch) contact { return contact{other, t.Side, t.Normal} }

func compareContacts(a, b contact) int {
	if a.Other == 0 && b.Other == 0 {
		return cmp.Compare(a.Side, b.Side)
	}
	return cmp.Compare(a.Other, b.Other)
}

// maxContacts limits the pairs of colliders in contact. See maxPairs.
const maxContacts = 1_000_000

// updateContacts finds this frame's contacts, and runs the flows of those that begin, last or end.
func (w *World) updateContacts() {
	s := &w.search
	w.contacts, s.previous = s.previous[:0], w.contacts
	s.signals, s.shapes = s.signals[:0], s.shapes[:0]
	s.tileWork = 0
	w.endTrails()
	if len(s.previous) == 0 && !w.anyListensForContacts() {
		return
	}
	w.findListeners()
	w.findCandidates()
	const rowsAhead = 1024
	count, prefetched := len(w.colliders.rows), rowsInCache
	for row := w.keepContacts(0); row < count; row = w.keepContacts(row + 1) {
		if next := min(row+rowsAhead, count); prefetched < next-rowsAhead/2 {
			w.prefetchNewContacts(prefetched, next)
			prefetched = next
		}
		w.updateContactsOf(row)
	}
	w.sendSignals(s.signals)
	if len(s.signals) > 0 {
		s.shapes = s.shapes[:0] // the flows may have moved or changed colliders
	}
}

// keepContacts copies the contacts of the rows from one onward, for as long as
// they are unchanged and lie one after another. It returns the row at which it stopped.
func (w *World) keepContacts(row int) int {
	s, rows := &w.search, w.colliders.rows
	if row == len(rows) || len(w.contacts)+len(s.previous) > maxContacts {
		return row
	}
	first := rows[row].FirstContact
	end, shift := first, int32(len(w.contacts))-first
	for ; row < len(rows); row++ {
		c := &rows[row]
		firstPair, endPair := s.neighbors.Span(row)
		if s.mayChange[row] || c.ContactCount != endPair-firstPair || c.FirstContact != end {
			break
		}
		c.FirstContact += shift
		end += c.ContactCount
	}
	w.contacts = append(w.contacts, s.previous[first:end]...)
	return row
}

func (w *World) updateContactsOf(row int) {
	s, e, c := &w.search, w.colliders.owners[row], &w.colliders.rows[row]
	before := s.previousOf(c)
	c.FirstContact = int32(len(w.contacts))
	switch {
	case s.listening[row] && len(w.contacts) <= maxContacts:
		w.recordContacts(row, before, w.findContacts(row, before))
		if len(w.contacts) > maxContacts {
			w.rt.Fault(e, nil, "some contacts were not reported: colliders are piled up past the limit of 1,000,000 contacts")
		}
	case !s.listening[row] && !w.runs(e.Slot()):
		w.contacts = append(w.contacts, before...)
	}
	c.ContactCount = int32(len(w.contacts)) - c.FirstContact
}

// findContacts returns a collider's contacts, sorted. One that goes on from before keeps its side.
func (w *World) findContacts(row int, before []contact) []contact {
	s, c := &w.search, &w.colliders.rows[row]
	if !c.Enabled {
		return nil
	}
	s.found = s.found[:0]
	if len(w.movement.bumps) > 0 {
		s.found = w.appendBumps(s.found, w.colliders.owners[row])
	}
	first, end := s.neighbors.Span(row)
	for _, other := range s.candidates[first:end] {
		if !other.meets {
			continue
		}
		earlier := contactWith(before, other.owner)
		switch otherRuns := w.runs(other.owner.Slot()); {
		case earlier != nil && (!otherRuns || other.overlaps):
			s.found = append(s.found, *earlier)
		case otherRuns:
			if touch := w.touchBetween(row, int(other.row), earlier != nil); touch.Side != 0 {
				s.found = append(s.found, contactAt(other.owner, touch))
			}
		}
	}
	if !c.Trigger && len(w.solids.Maps) > 0 {
		w.findTileContacts(row, &s.shapes[row], before)
	}
	if len(s.found) > 1 {
		slices.SortStableFunc(s.found, compareContacts)
		s.found = slices.CompactFunc(s.found, func(a, b contact) bool { return compareContacts(a, b) == 0 })
	}
	return s.found
}

// contactWith returns the contact with an entity in a sorted list, or nil.
func contactWith(contacts []contact, other interp.Entity) *contact {
	for len(contacts) > 0 { // a binary search, written out so that it is inlined
		switch middle := len(contacts) / 2; {
		case contacts[middle].Other == other:
			return &contacts[middle]
		case contacts[middle].Other < other:
			contacts = contacts[middle+1:]
		default:
			contacts = contacts[:middle]
		}
	}
	return nil
}

// displacement returns how far a collider has moved in this frame's physics phase.
func (w *World) displacement(row int) geom.Vec2 {
	return w.pos[w.colliders.owners[row].Slot()].Sub(w.movement.colliderStarts[row])
}

// touchBetween returns where a collider is in contact with another. They are if
// they overlap, if one is a body that rests against the other as a solid, or if
// one is swept and has passed through the other.
func (w *World) touchBetween(row, otherRow int, wasInContact bool) physics.Touch {
	rows, owners := w.colliders.rows, w.colliders.owners
	shape, other := &w.search.shapes[row], &w.search.shapes[otherRow]
	if shape.Overlaps(other) {
		return shape.Impact(other, w.displacement(row).Sub(w.displacement(otherRow)))
	}
	if touch := w.restsAgainst(row, otherRow); touch.Side != 0 {
		return touch
	}
	if touch := w.restsAgainst(otherRow, row); touch.Side != 0 {
		return touch.Reversed()
	}
	if rows[row].Swept || rows[otherRow].Swept {
		return w.passedThrough(owners[row], shape, owners[otherRow], other, wasInContact)
	}
	return physics.Touch{}
}

// restsAgainst returns where one collider, if it is a body's, touches another that is solid.
func (w *World) restsAgainst(row, solidRow int) physics.Touch {
	solid := &w.colliders.rows[solidRow]
	if !solid.stopsBodies() || w.colliders.rows[row].Trigger {
		return physics.Touch{}
	}
	body := w.bodies.at(w.colliders.owners[row].Slot())
	if body == nil {
		return physics.Touch{}
	}
	shapes := w.search.shapes
	return shapes[row].RestsAgainst(&physics.Solid{Shape: shapes[solidRow], OneWay: solid.OneWay}, w.movement.slopes.of(body.MaxSlope))
}

// findTileContacts adds a collider's contacts with tiles to search.found.
func (w *World) findTileContacts(row int, shape *physics.Shape, before []contact) {
	s, e, probe := &w.search, w.colliders.owners[row], &w.probes[0]
	allowance := min(physics.MaxBodyWork, physics.MaxFrameWork-s.tileWork)
	if allowance < 0 {
		return
	}
	probe.Start(*shape, w.colliders.rows[row].filter(e), allowance)
	if body := w.bodies.at(e.Slot()); body != nil {
		w.findRestingTiles(probe, body)
	} else if touch := w.overlappedTile(probe, row); touch.Side != 0 {
		found := contactAt(0, touch)
		// A collider that passes through tiles keeps one contact, on the side where it began.
		if len(before) > 0 && before[0].Other == 0 {
			found = before[0]
		}
		s.found = append(s.found, found)
	}
	s.tileWork += allowance - probe.Allowance()
	if probe.Allowance() < 0 {
		w.rt.Fault(e, nil, "contacts with tiles were not reported: colliders are over the limit of work in one frame, as when thousands of tiles overlap them")
	}
}

func (w *World) findRestingTiles(probe *physics.Probe, body *Body) {
	solids, limit := probe.Near(), w.movement.slopes.of(body.MaxSlope)
	var sides physics.Side
	for i := range solids {
		if solids[i].Owner != 0 { // an entity, not a tile
			continue
		}
		if touch := probe.Shape.RestsAgainst(&solids[i], limit); touch.Side&^sides != 0 {
			sides |= touch.Side
			w.search.found = append(w.search.found, contactAt(0, touch))
		}
	}
}

// overlappedTile returns where a collider with no body ran into a tile that it overlaps, or has swept through.
func (w *World) overlappedTile(probe *physics.Probe, row int) physics.Touch {
	solids, moved := probe.Near(), w.displacement(row)
	for i := range solids {
		if tile := &solids[i]; tile.Owner == 0 && !tile.OneWay && probe.Shape.Overlaps(&tile.Shape) {
			return probe.Shape.Impact(&tile.Shape, moved.Sub(tile.Movement))
		}
	}
	if !w.colliders.rows[row].Swept {
		return physics.Touch{}
	}
	probe.Shape = probe.Shape.Moved(moved.Scale(-1))
	return probe.Crossed(moved)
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
			if w.search.hearsStay[row] {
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
		Dir: c.Normal, At: impact,
	})
}
