package world

import (
	"cmp"
	"slices"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/game/project"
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

// touch is the contact phase.
func (w *World) touch() {
	m := &w.motion
	before := w.contacts
	w.contacts, m.spare, m.signals, m.shapes = m.spare[:0], before, m.signals[:0], m.shapes[:0]
	for row, e := range w.colliders.owners {
		c := &w.colliders.rows[row]
		had := before[c.First:][:c.Contacts]
		c.First = int32(len(w.contacts))
		channel := onCollision
		if c.Trigger {
			channel = onTrigger
		}
		if p := w.rt.Program(e); !w.runs(e.Slot()) {
			w.contacts = append(w.contacts, had...)
		} else if p != nil && p.Listens(channel) {
			w.compare(vm.Signal{On: channel, Target: e}, row, had, w.findContacts(row, had))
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

// collidersNear lists the rows of the colliders that may touch an area. The
// index is built by the first call after motion.shapes is emptied.
func (w *World) collidersNear(area geom.Rect) []int32 {
	m := &w.motion
	if len(m.shapes) == 0 {
		m.enabled = m.enabled[:0]
		for row, e := range w.colliders.owners {
			c := &w.colliders.rows[row]
			if m.shapes = append(m.shapes, c.shape(w.pos[e.Slot()])); c.Enabled {
				m.enabled = append(m.enabled, int32(row))
			}
		}
		m.boxes.Build(m.shapes, m.enabled)
	}
	m.near = m.boxes.Near(area, m.near[:0])
	return m.near
}

func (w *World) findContacts(row int, had []contact) []contact {
	m, e, c := &w.motion, w.colliders.owners[row], &w.colliders.rows[row]
	if m.found = m.found[:0]; !c.Enabled {
		return nil
	}
	shape := c.shape(w.pos[e.Slot()])
	for _, k := range w.collidersNear(shape.Bounds()) {
		other := w.colliders.owners[k]
		if o := &w.colliders.rows[k]; c.filter(e).Meets(o.filter(other)) && (c.Trigger || !o.Trigger) && w.runs(other.Slot()) {
			if side := w.meeting(row, int(k)); side != 0 {
				m.found = append(m.found, contact{other, side})
			}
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
		s.Other, s.Dir, s.At = c.Other, c.Side.Opposite().Dir(), m.wanted[row]
		if w.Alive(c.Other) && w.colliders.at(c.Other.Slot()) != nil {
			s.At = s.At.Sub(m.wanted[w.colliders.index[c.Other.Slot()]-1])
		}
		m.signals = append(m.signals, s)
	}
}

// hitboxArea is where an entity's hitbox is.
func (w *World) hitboxArea(e vm.Entity, h *project.Hitbox) geom.Rect {
	offset := h.Offset
	if s := w.sprites.at(e.Slot()); s != nil && s.FlipX {
		offset.X = -offset.X
	}
	return geom.Around(w.pos[e.Slot()].Add(offset), h.Size.Scale(0.5))
}

// strike lets hitboxes deal their damage, as the contacts' flows have left them.
func (w *World) strike() {
	m := &w.motion
	if len(w.healths.rows) == 0 || len(w.colliders.rows) == 0 {
		return
	}
	if len(m.signals) > 0 {
		m.shapes = m.shapes[:0]
	}
	m.signals = m.signals[:0]
	for e, h := range w.hitboxes.all() {
		if !h.Enabled || !w.runs(e.Slot()) {
			continue
		}
		area := w.hitboxArea(e, h)
		for _, row := range w.collidersNear(area) {
			victim := w.colliders.owners[row]
			if victim != e && w.runs(victim.Slot()) && physics.Box(area).Overlaps(m.shapes[row]) && (h.Hurts == 0 || w.tags.has(victim.Slot(), h.Hurts)) {
				m.signals = w.hurt(victim, e, h.Damage, m.signals)
			}
		}
	}
	w.send(m.signals)
}

// hurt takes health from an entity that can lose it, and appends what it is to hear.
func (w *World) hurt(victim, by vm.Entity, amount float64, signals []vm.Signal) []vm.Signal {
	h := w.healths.at(victim.Slot())
	if !w.Alive(victim) || h == nil || h.Invulnerable > 0 || h.Lost >= h.Max || amount <= 0 {
		return signals
	}
	h.Lost, h.Invulnerable = min(h.Max, h.Lost+amount), w.rt.Frames(h.InvulnerableSeconds)
	s := vm.Signal{On: onDamaged, Target: victim, Other: by, Value: amount}
	if w.known(by) {
		s.Dir = w.pos[victim.Slot()].Sub(w.pos[by.Slot()]).Unit()
	}
	if signals = append(signals, s); h.Lost >= h.Max {
		s.On = onDeath
		signals = append(signals, s)
	}
	return signals
}
