package world

import (
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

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
		w.indexColliders()
		m.near = m.boxes.Near(area, m.near[:0])
		for _, row := range m.near {
			victim := w.colliders.owners[row]
			if victim != e && w.runs(victim.Slot()) && physics.Box(area).Overlaps(m.shapes[row]) && (h.Hurts == 0 || w.tags.has(victim.Slot(), h.Hurts)) {
				heard := &m.signals
				if w.rt.Held(victim) {
					heard = &w.pending
				}
				*heard = w.hurt(victim, e, h.Damage, *heard)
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

// releaseDamage hands this frame the damage of the victims that run in it. The
// rest waits, so that no pause can swallow an OnDeath.
func (w *World) releaseDamage() {
	waiting := w.pending[:0]
	for _, s := range w.pending {
		switch {
		case !w.Alive(s.Target):
		case w.runs(s.Target.Slot()) && !w.rt.Held(s.Target):
			w.signals = append(w.signals, s)
		default:
			waiting = append(waiting, s)
		}
	}
	w.pending = waiting
}
