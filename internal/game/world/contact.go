package world

import (
	"cmp"
	"slices"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/geom"
)

// The channels of the world's triggers.
const (
	onKey = vm.FirstChannel + iota
	onClick
	onCollision
	onTrigger
	onDamaged
	onDeath
)

// The Code of a contact's signal.
const (
	contactEnter = iota
	contactStay
	contactExit
)

// A contact is one that a collider's behavior listens for. Tiles count as one
// other for each side, so that a wall is news to a body on the floor.
type contact struct {
	Other vm.Entity
	Side  physics.Side // where the other lies
}

func compareContacts(a, b contact) int {
	if a.Other == 0 && b.Other == 0 {
		return cmp.Compare(a.Side, b.Side)
	}
	return cmp.Compare(a.Other, b.Other)
}

func (c *collider) channel() vm.Channel {
	if c.Trigger {
		return onTrigger
	}
	return onCollision
}

// The pairs in a pile grow as the square of its size, so the limit on entities does not bound them.
const maxPairs = 4_000_000

// touch is the contact phase.
func (w *World) touch() {
	m := &w.motion
	before := w.contacts
	w.contacts, m.spare, m.signals, m.shapes, m.listening = m.spare[:0], before, m.signals[:0], m.shapes[:0], m.listening[:0]
	for row, e := range w.colliders.owners {
		p := w.rt.Program(e)
		m.listening = append(m.listening, p != nil && p.Listens(w.colliders.rows[row].channel()) && w.runs(e.Slot()))
	}
	if first := slices.Index(m.listening, true); first >= 0 {
		if w.indexColliders(); !m.boxes.Join(m.listening, maxPairs, &m.neighbours) {
			clear(m.listening)
			w.rt.Fault(w.colliders.owners[first], nil, "no contacts were reported: colliders are piled up past the limit of 4,000,000 pairs")
		}
		w.gatherCandidates()
	}
	candidates := m.candidates
	for row, e := range w.colliders.owners {
		c := &w.colliders.rows[row]
		had := before[c.First:][:c.Contacts]
		c.First = int32(len(w.contacts))
		if m.listening[row] {
			count := len(m.neighbours.Of(row))
			w.compare(vm.Signal{On: c.channel(), Target: e}, row, had, w.findContacts(row, candidates[:count], had))
			candidates = candidates[count:]
		} else if !w.runs(e.Slot()) {
			w.contacts = append(w.contacts, had...)
		}
		c.Contacts = int32(len(w.contacts)) - c.First
	}
	w.send(m.signals)
	w.strike()
}

// send is a phase made of signals.
func (w *World) send(signals []vm.Signal) {
	if len(signals) == 0 {
		return
	}
	w.beginPhase()
	for i := range signals {
		w.rt.Send(&signals[i])
	}
	w.rt.EndPhase()
}

// indexColliders does nothing until motion.shapes is emptied again.
func (w *World) indexColliders() {
	m := &w.motion
	if len(m.shapes) > 0 {
		return
	}
	m.enabled = m.enabled[:0]
	for row, e := range w.colliders.owners {
		c := &w.colliders.rows[row]
		if m.shapes = append(m.shapes, c.shape(w.pos[e.Slot()])); c.Enabled {
			m.enabled = append(m.enabled, int32(row))
		}
	}
	m.boxes.Build(m.shapes, m.enabled)
}

// A candidate is a collider near one that listens.
type candidate struct {
	shape physics.Shape
	physics.Filter
	row     int32
	trigger bool
}

// gatherCandidates lines up every listener's neighbours. They lie all over
// memory, and a loop that does nothing else can wait for many at once.
func (w *World) gatherCandidates() {
	m := &w.motion
	m.candidates = m.candidates[:0]
	for row, listens := range m.listening {
		if listens {
			for _, k := range m.neighbours.Of(row) {
				m.candidates = append(m.candidates, candidate{row: k})
			}
		}
	}
	for i := range m.candidates {
		o := &m.candidates[i]
		c := &w.colliders.rows[o.row]
		o.shape, o.Filter, o.trigger = m.shapes[o.row], c.filter(w.colliders.owners[o.row]), c.Trigger
	}
}

func (w *World) findContacts(row int, near []candidate, had []contact) []contact {
	m, e, c := &w.motion, w.colliders.owners[row], &w.colliders.rows[row]
	if m.found = m.found[:0]; !c.Enabled {
		return nil
	}
	shape := c.shape(w.pos[e.Slot()])
	for i := range near {
		o, other := &near[i], vm.Entity(near[i].Owner)
		if !c.filter(e).Meets(o.Filter) || o.trigger && !c.Trigger {
			continue
		}
		found := contact{Other: other}
		if at, goesOn := slices.BinarySearchFunc(had, found, compareContacts); goesOn && (!w.runs(other.Slot()) || shape.Overlaps(o.shape)) {
			found.Side = had[at].Side
		} else if w.runs(other.Slot()) {
			found.Side = w.meeting(row, int(o.row))
		}
		if found.Side != 0 {
			m.found = append(m.found, found)
		}
	}
	if !c.Trigger && len(w.solids.Maps) > 0 {
		w.findTiles(row, shape, had)
	}
	slices.SortFunc(m.found, compareContacts)
	return m.found
}

func (w *World) moved(row int) geom.Vec2 {
	return w.pos[w.colliders.owners[row].Slot()].Sub(w.motion.from[row])
}

// meeting is the side of one collider on which it overlaps another, or on
// which one is a body and touches the other as a solid. It is 0 if neither.
func (w *World) meeting(row, otherRow int) physics.Side {
	shapes := w.motion.shapes
	if shapes[row].Overlaps(shapes[otherRow]) {
		return shapes[row].Met(shapes[otherRow], w.moved(row), w.moved(otherRow))
	}
	against := func(body, solid int) physics.Side {
		c := &w.colliders.rows[solid]
		if !c.stops() || w.colliders.rows[body].Trigger || w.bodies.at(w.colliders.owners[body].Slot()) == nil {
			return 0
		}
		return (&physics.Solid{Shape: shapes[solid], OneWay: c.OneWay}).Against(shapes[body])
	}
	return cmp.Or(against(row, otherRow), against(otherRow, row).Opposite())
}

func (w *World) findTiles(row int, shape physics.Shape, had []contact) {
	e, probe := w.colliders.owners[row], &w.probes[0]
	isBody := w.bodies.at(e.Slot()) != nil
	probe.Start(shape, w.colliders.rows[row].filter(e), geom.Vec2{})
	var sides physics.Side
	for _, tile := range probe.Near() {
		switch {
		case tile.Owner != 0:
		case isBody:
			sides |= tile.Against(shape)
		case sides == 0 && !tile.OneWay && shape.Overlaps(tile.Shape):
			sides = shape.Met(tile.Shape, w.moved(row), tile.Moved)
			// It stays one contact, on the side where it began, all the way through.
			if len(had) > 0 && had[0].Other == 0 {
				sides = had[0].Side
			}
		}
	}
	for _, side := range physics.Sides() {
		if sides&side != 0 {
			w.motion.found = append(w.motion.found, contact{Side: side})
		}
	}
}

// compare keeps a collider's contacts, and signals how they differ from those it had.
func (w *World) compare(s vm.Signal, row int, had, has []contact) {
	m := &w.motion
	for len(had) > 0 || len(has) > 0 {
		var c contact
		switch {
		case len(had) == 0 || len(has) > 0 && compareContacts(has[0], had[0]) < 0:
			c, has, s.Code = has[0], has[1:], contactEnter
		case len(has) == 0 || compareContacts(has[0], had[0]) > 0:
			c, had, s.Code = had[0], had[1:], contactExit
		default:
			c, had, has, s.Code = had[0], had[1:], has[1:], contactStay
		}
		if s.Code != contactExit {
			w.contacts = append(w.contacts, c)
		}
		if s.Code == contactStay && !slices.ContainsFunc(w.rt.Program(s.Target).Triggers(s.On), wantsStay) {
			continue
		}
		s.Other, s.Dir, s.At = c.Other, c.Side.Opposite().Dir(), m.wanted[row]
		if w.Alive(c.Other) && w.colliders.at(c.Other.Slot()) != nil {
			s.At = s.At.Sub(m.wanted[w.colliders.index[c.Other.Slot()]-1])
		}
		m.signals = append(m.signals, s)
	}
}
