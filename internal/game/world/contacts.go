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

// These limit the pairs of nearby colliders, and those in contact. The limit on
// entities is not enough, since the pairs in a pile grow as the square of its size.
const (
	maxPairs    = 4_000_000
	maxContacts = 1_000_000
)

// contactSearch is the working memory of the contact phase. A row is an index in the table of colliders.
type contactSearch struct {
	shapes      []physics.Shape // by row. While it is empty, boxes is out of date
	paths       []physics.Shape // by row: a box around all that it passed through. It is used only if something is swept
	enabledRows []int32
	tileWork    int // that finding tiles has taken in this frame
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
	s.signals, s.shapes, s.tileWork = s.signals[:0], s.shapes[:0], 0
	w.endTrails()
	if len(s.previous) == 0 && !w.anyListensForContacts() {
		return
	}
	w.findListeners()
	w.findCandidates()
	candidates := s.candidates
	for row, e := range w.colliders.owners {
		c := &w.colliders.rows[row]
		before := s.previous[c.FirstContact:][:c.ContactCount]
		c.FirstContact = int32(len(w.contacts))
		switch {
		case s.listening[row] && len(w.contacts) <= maxContacts:
			count := len(s.neighbors.Of(row))
			w.recordContacts(row, before, w.findContacts(row, candidates[:count], before))
			candidates = candidates[count:]
			if len(w.contacts) > maxContacts {
				w.rt.Fault(e, nil, "some contacts were not reported: colliders are piled up past the limit of 1,000,000 contacts")
			}
		case !s.listening[row] && !w.runs(e.Slot()):
			w.contacts = append(w.contacts, before...)
		}
		c.ContactCount = int32(len(w.contacts)) - c.FirstContact
	}
	w.sendSignals(s.signals)
	if len(s.signals) > 0 {
		s.shapes = s.shapes[:0] // the flows may have moved or changed colliders
	}
}

func (w *World) anyListensForContacts() bool {
	for p := range w.rt.Programs() {
		if p.Listens(onCollision) || p.Listens(onTrigger) {
			return true
		}
	}
	return false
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
		s.shapes = append(s.shapes, w.shapeOf(e, c))
		if c.Enabled {
			s.enabledRows = append(s.enabledRows, int32(row))
		}
	}
	if !w.movement.anySwept {
		s.boxes.Build(s.shapes, s.enabledRows)
		return
	}
	s.paths = s.paths[:0]
	for row, e := range w.colliders.owners {
		s.paths = append(s.paths, w.pathOf(e, s.shapes[row]))
	}
	s.boxes.Build(s.paths, s.enabledRows)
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
	s.candidates = slices.Grow(s.candidates, s.neighbors.Count())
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
	s.found = w.appendBumps(s.found[:0], e)
	shape := &s.shapes[row]
	for i := range candidates {
		other := &candidates[i]
		if !c.filter(e).Meets(other.Filter) || other.trigger && !c.Trigger {
			continue
		}
		owner := interp.Entity(other.Owner)
		at, existed := slices.BinarySearchFunc(before, contact{Other: owner}, compareContacts)
		switch otherRuns := w.runs(owner.Slot()); {
		case existed && (!otherRuns || shape.Overlaps(&other.shape)):
			s.found = append(s.found, before[at])
		case otherRuns:
			if touch := w.touchBetween(row, int(other.row), existed); touch.Side != 0 {
				s.found = append(s.found, contactAt(owner, touch))
			}
		}
	}
	if !c.Trigger && len(w.solids.Maps) > 0 {
		w.findTileContacts(row, shape, before)
	}
	if len(s.found) > 1 {
		slices.SortStableFunc(s.found, compareContacts)
		s.found = slices.CompactFunc(s.found, func(a, b contact) bool { return compareContacts(a, b) == 0 })
	}
	return s.found
}

// displacement returns how far a collider has moved in this frame's physics phase.
func (w *World) displacement(row int) geom.Vec2 {
	return w.pos[w.colliders.owners[row].Slot()].Sub(w.movement.colliderStarts[row])
}

// touchBetween returns where a collider is in contact with another. They are if
// they overlap, if one is a body that rests against the other as a solid, or if
// one is swept and has passed through the other.
func (w *World) touchBetween(row, otherRow int, wasInContact bool) physics.Touch {
	shapes, rows, owners := w.search.shapes, w.colliders.rows, w.colliders.owners
	if shapes[row].Overlaps(&shapes[otherRow]) {
		return shapes[row].Impact(&shapes[otherRow], w.displacement(row).Sub(w.displacement(otherRow)))
	}
	if touch := w.restsAgainst(row, otherRow); touch.Side != 0 {
		return touch
	}
	if touch := w.restsAgainst(otherRow, row); touch.Side != 0 {
		return touch.Reversed()
	}
	if rows[row].Swept || rows[otherRow].Swept {
		return w.passedThrough(owners[row], &shapes[row], owners[otherRow], &shapes[otherRow], wasInContact)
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
		Dir: c.Normal, At: impact,
	})
}
