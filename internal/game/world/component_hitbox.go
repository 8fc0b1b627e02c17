package world

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// A Hitbox is a box that damages the entities whose colliders it overlaps.
type Hitbox struct {
	Size, Offset   geom.Vec2
	Damage         float64
	Hurts          heap.Handle // the tag that a target needs, or 0
	Enabled, Swept bool

	// Where the entity was when the hitbox was last applied, if that was in the last frame.
	// What it overlapped there is not hurt again just for having been swept out of.
	Applied   bool
	AppliedAt geom.Vec2
}

type hitboxColumns struct {
	hitboxes table[Hitbox]

	hitRows    []int32         `state:"-"` // rows of colliders
	hitSignals []interp.Signal `state:"-"`
}

func (c *hitboxColumns) hitboxAt(slot int) *Hitbox { return c.hitboxes.at(slot) }

func (c *hitboxColumns) declare() componentDecl {
	d := inTable(&c.hitboxes, &component.Format[Hitbox]{
		Name: "hitbox", Summary: "A box that hurts what it overlaps.",
		Default: Hitbox{Size: geom.V(16, 16), Damage: 1, Enabled: true},
		Fields: []component.FieldOf[Hitbox]{
			component.Size("size", "Width and height.", func(h *Hitbox) *geom.Vec2 { return &h.Size }),
			component.Vec2("offset", "From the entity's center. It flips with the sprite.", func(h *Hitbox) *geom.Vec2 { return &h.Offset }),
			component.NonNegative("damage", "Dealt in each frame of overlap.", func(h *Hitbox) *float64 { return &h.Damage }),
			component.Name("hurts", project.NamesTag, "Only entities with this tag, if it is given.", func(h *Hitbox) *heap.Handle { return &h.Hurts }),
			component.Bool("swept", "It hurts all that it passes through within a frame.", func(h *Hitbox) *bool { return &h.Swept }),
			component.Bool("enabled", "Whether it hurts now.", func(h *Hitbox) *bool { return &h.Enabled }),
		},
	})
	d.systems = []system{{inContacts, (*World).applyHitboxDamage}}
	return d
}

func (w *World) hitboxArea(e interp.Entity, h *Hitbox) geom.Rect {
	offset := h.Offset
	if s := w.sprites.at(e.Slot()); s != nil && s.FlipX {
		offset.X = -offset.X
	}
	return geom.Around(w.pos[e.Slot()].Add(offset), h.Size.Scale(0.5))
}

// Hitbox returns the area of a living entity's hitbox, if it has one that is enabled.
func (w *World) Hitbox(e interp.Entity) (geom.Rect, bool) {
	if h := w.hitboxes.at(e.Slot()); h != nil && h.Enabled {
		return w.hitboxArea(e, h), true
	}
	return geom.Rect{}, false
}

// maxHits limits the hits of one frame. The pairs that are near enough to test are limited by maxPairs.
const maxHits = 250_000

// applyHitboxDamage runs after the collision flows, so a flow that disables a hitbox prevents its damage.
func (w *World) applyHitboxDamage() {
	hasTargets := len(w.healths.rows) > 0 && len(w.colliders.rows) > 0
	w.hitSignals = w.hitSignals[:0]
	pairs, pendingBefore := 0, len(w.pendingDamage)
	for e, h := range w.hitboxes.all() {
		if !w.runs(e.Slot()) {
			continue
		}
		if h.Enabled && hasTargets {
			w.enterSystem(SystemHitbox, e)
			pairs += w.damageOverlapping(e, h)
			w.leaveSystem()
			if pairs > maxPairs || len(w.hitSignals)+len(w.pendingDamage)-pendingBefore > maxHits {
				hasTargets = false
				w.rt.Fault(e, nil, "some hitboxes dealt no damage: they are piled up past the limit of 4,000,000 pairs or 250,000 hits in one frame")
			}
		}
		h.Applied, h.AppliedAt = h.Enabled, w.pos[e.Slot()]
	}
	w.sendSignals(w.hitSignals)
}

// damageOverlapping returns how many colliders it had to test.
func (w *World) damageOverlapping(e interp.Entity, h *Hitbox) int {
	box := physics.Box(w.hitboxArea(e, h))
	w.indexColliders()
	w.hitRows = w.search.boxes.Near(w.sweptBox(e, box).Bounds(), w.hitRows[:0])
	for _, row := range w.hitRows {
		target := w.colliders.owners[row]
		switch {
		case target == e, !w.runs(target.Slot()), !w.hits(e, h, &box, int(row)):
		case h.Hurts != 0 && !w.tags.has(target.Slot(), h.Hurts):
		case w.IsAncestor(target, e): // a sword does not hurt who holds it
		case w.rt.SkipsFrame(target): // the debugger has paused it
			w.pendingDamage = w.damage(target, e, h.Damage, w.pendingDamage)
		default:
			w.hitSignals = w.damage(target, e, h.Damage, w.hitSignals)
		}
	}
	return len(w.hitRows)
}

// hits reports whether a hitbox overlaps the collider in a row, or has met it in passing because either is swept.
func (w *World) hits(e interp.Entity, h *Hitbox, box *physics.Shape, row int) bool {
	shape := &w.search.shapes[row]
	if box.Overlaps(shape) {
		return true
	}
	if !w.movement.anySwept || !h.Swept && !w.colliders.rows[row].Swept {
		return false
	}
	appliedAtStart := h.Applied && h.AppliedAt == w.movement.starts[e.Slot()]
	return w.passedThrough(e, box, w.colliders.owners[row], shape, appliedAtStart).Side != 0
}
