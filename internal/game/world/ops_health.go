package world

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/geom"
)

func healthOps() []vm.Op {
	amount := vm.Float("amount").Or(1)
	return vm.InGroup("Health",
		trigger("OnDamaged", onDamaged, "Fires when this entity loses health. The direction points away from the source.",
			nil, pins(vm.Float("amount"), vm.EntityPin("source"), vm.Vec2("direction")),
			func(l lane, s *vm.Signal) bool { return l.outputs(scalar(s.Value), identity(s.Other), s.Dir) }),
		trigger("OnDeath", onDeath, "Fires after the OnDamaged that takes the last of this entity's health.", nil, pins(vm.EntityPin("source")),
			func(l lane, s *vm.Signal) bool { return l.outputs(identity(s.Other)) }),
		getter("GetHealth", health, "The health that this entity has left."),
		read("IsInvulnerable", graph.Bool, "Whether this entity is safe from damage for now.", nil, nil,
			func(l lane) geom.Vec2 { return truth(l.property(invulnerable).X > 0) }),
		setter("SetHealth", health, vm.Float("health").Try(1), "Sets the health, from 0 to its max. No trigger fires."),
		write("Heal", "Gives health back, up to its max.", nil, pins(amount),
			func(l lane) { l.assign(health, scalar(l.property(health).X+max(0, l.float(0)))) }),
		command("Damage", "Hurts an entity, by default this one. It hears of it in the next frame.", nil, pins(amount, vm.EntityPin("target").Maybe()),
			func(w *World, c *vm.Command) { w.pending = w.hurt(targetOf(c, 1), c.Entity, c.In(0).X, w.pending) }),
		setter("SetInvulnerable", invulnerable, vm.Float("seconds").Try(1), "Keeps this entity safe from damage for some seconds."),
		setter("SetHitboxEnabled", hitboxOn, vm.Bool("enabled"), "Turns the hitbox on or off."),
	)
}

// targetOf is a command's optional entity input, or else its own entity.
func targetOf(c *vm.Command, k int) vm.Entity {
	if c.Has(k) {
		return vm.Entity(c.In(k).X)
	}
	return c.Entity
}
