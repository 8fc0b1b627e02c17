package world

import (
	"errors"
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// Health lets an entity take damage.
type Health struct {
	Max, InvulnerableSeconds float64

	Lost               float64 // kept in place of what is left, so that a reload that raises Max adds health
	InvulnerableFrames float64 // how many are left
}

// setMax takes away health only if there is more than the new max.
func (h *Health) setMax(to float64) {
	to = max(0, to)
	if to < h.Max {
		h.Lost = max(0, to-(h.Max-h.Lost))
	}
	h.Max = to
}

type healthColumns struct {
	healths table[Health]
	// pendingDamage holds OnDamaged and OnDeath signals for the next frame in which their targets run.
	pendingDamage list[interp.Signal]
}

func (c *healthColumns) healthAt(slot int) *Health { return c.healths.at(slot) }

func (c *healthColumns) declare() componentDecl {
	d := inTable(&c.healths, &component.Format[Health]{
		Name: "health", Summary: "Hitboxes can hurt it, through its collider.",
		Default: Health{Max: 1},
		Fields: []component.FieldOf[Health]{
			component.NonNegative("max", "It starts with this much.", func(h *Health) *float64 { return &h.Max }),
			component.NonNegative("invulnerable_seconds", "How long it is safe after a hit.", func(h *Health) *float64 { return &h.InvulnerableSeconds }),
		},
	})
	d.systems = []system{
		{beforeBehaviors, (*World).signalPendingDamage},
		{beforeBarrier, (*World).countDownInvulnerability},
		{afterUnloading, func(*World) { c.pendingDamage = c.pendingDamage[:0] }},
	}
	d.ops = healthOps()
	d.lua = []luaFunc{
		entityFunc("damage", "amount:float", "", "Hurts it, at the end of the frame.", func(call luaCall) error {
			w, target, source, amount := call.w, call.entity(), call.Self, call.number(1)
			return call.atBarrier(func() { w.pendingDamage = w.damage(target, source, amount, w.pendingDamage) })
		}),
	}
	return d
}

func (c *healthColumns) validate(*project.Content) error {
	if slices.ContainsFunc(c.pendingDamage, func(s interp.Signal) bool { return s.On != ops.OnDamaged && s.On != ops.OnDeath }) {
		return errors.New("a pending signal is not about damage")
	}
	return nil
}

// damage takes health from an entity that can lose some, and appends the resulting signals.
func (w *World) damage(target, source interp.Entity, amount float64, signals []interp.Signal) []interp.Signal {
	h := w.healths.at(target.Slot())
	if !w.Alive(target) || h == nil || h.InvulnerableFrames > 0 || h.Lost >= h.Max || amount <= 0 {
		return signals
	}
	h.Lost, h.InvulnerableFrames = min(h.Max, h.Lost+amount), w.rt.Frames(h.InvulnerableSeconds)
	s := interp.Signal{On: ops.OnDamaged, Target: target, Other: source, Value: amount}
	if w.hasSlot(source) {
		s.Dir = w.pos[target.Slot()].Sub(w.pos[source.Slot()]).Unit()
	}
	signals = append(signals, s)
	if h.Lost >= h.Max {
		s.On = ops.OnDeath
		signals = append(signals, s)
	}
	return signals
}

// signalPendingDamage passes on the signals of the targets that run in this
// frame. The others stay pending, so that no pause can lose an OnDeath.
func (w *World) signalPendingDamage() {
	kept := w.pendingDamage[:0]
	for _, s := range w.pendingDamage {
		switch {
		case !w.Alive(s.Target):
		case w.runs(s.Target.Slot()) && !w.rt.SkipsFrame(s.Target):
			w.signals = append(w.signals, s)
		default:
			kept = append(kept, s)
		}
	}
	w.pendingDamage = kept
}

func (w *World) countDownInvulnerability() {
	for e, h := range w.healths.all() {
		if h.InvulnerableFrames > 0 && w.runs(e.Slot()) {
			h.InvulnerableFrames--
		}
	}
}

func applyDamage(w *World, c *interp.Command) {
	const amountInput, targetInput = 0, 1
	target := entityOrSelf(c, targetInput)
	w.pendingDamage = w.damage(target, c.Entity, c.In(amountInput).X, w.pendingDamage)
}

func healthOps() []op {
	amount := ops.Float("amount").Or(1)
	return inGroup("Health",
		triggerOp("OnDamaged", ops.OnDamaged, "Fires when this entity loses health. The direction points away from the source.",
			nil, pins(ops.Float("amount"), ops.EntityPin("source"), ops.Vec2("direction")),
			nil, func(l lane, s *interp.Signal) { l.setOutputs(fromFloat(s.Value), fromEntity(s.Other), s.Dir) }).withKeywords("hit hurt"),
		triggerOp("OnDeath", ops.OnDeath, "Fires after the OnDamaged that takes the last of this entity's health.", nil, pins(ops.EntityPin("source")),
			nil, func(l lane, s *interp.Signal) { l.setOutputs(fromEntity(s.Other)) }),
		getterOp(health),
		dataOp("IsInvulnerable", types.Bool, "Whether this entity is safe from damage for now.", nil, nil,
			func(l lane) geom.Vec2 { return fromBool(l.get(invulnerableSeconds).X > 0) }),
		setterOp(health),
		actionOp("Heal", "Gives health back, up to its max.", nil, pins(amount),
			func(l lane) { l.set(health, fromFloat(l.get(health).X+max(0, l.float(0)))) }).captioned("heal {amount}").writing(health),
		commandOp("Damage", "Hurts an entity, by default this one. It hears of it in the next frame.", nil, pins(amount, ops.EntityPin("target").OrNone()), applyDamage).captioned("damage[ {target}] by {amount}"),
	)
}
