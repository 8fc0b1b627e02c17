package world

import (
	"strings"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
)

func spawnOps() []op {
	return inGroup("Spawning",
		batchOp(ops.Op{Name: "SpawnEntity", Keywords: "create instantiate shoot", Caption: "spawn {prefab_id}", Kind: ops.Action, Params: pins(ops.Named("prefab_id", project.NamesPrefab)), In: spawnInputs(),
			Shape:   spawnShape,
			Summary: "Makes an entity from a prefab, at a place in the world, and attaches it to the parent if there is one. It has an input vars.NAME for each var of the prefab's behavior."}, queueSpawns).applying(applySpawn),
		commandOp("Despawn", "Removes this entity at the end of the frame.", nil, nil, func(w *World, c *interp.Command) {
			w.metrics.Commands++
			w.despawn(c.Entity)
		}).withKeywords("destroy delete remove kill"),
		commandOp("DespawnByTag", "Removes every entity with a tag at the end of the frame.", pins(ops.Named("tag", project.NamesTag)), nil,
			func(w *World, c *interp.Command) {
				w.metrics.Commands++
				w.despawnByTag(c.Node.Params[0].Handle)
			}).withKeywords("destroy delete kill").captioned("despawn every {tag}"),
		actionOp("DespawnAfter", "Removes this entity after some seconds. It never resets a lifetime that is running.", nil, pins(ops.Float("seconds").Suggest(1)),
			func(l lane) { l.despawnAfter(l.self, l.float(0)) }).withKeywords("destroy delete kill").captioned("despawn after {seconds} s").withTraits(ops.SetsUp|ops.OneCore),
	)
}

// The inputs of SpawnEntity.
const (
	spawnAt = iota
	spawnRotation
	spawnScale
	spawnVelocity
	spawnParent
	spawnFirstVar // one input follows for each var of the prefab
)

const varInputPrefix = "vars."

func spawnInputs() ops.Pins {
	return pins(ops.Vec2("at"), ops.Float("rotation").OrNone(), ops.Vec2("scale").OrNone(), ops.Vec2("with_velocity").OrNone(),
		ops.EntityPin("parent").OrNone())
}

func spawnShape(site ops.Site) (in, out ops.Pins) {
	in = spawnInputs()
	if site.Project != nil {
		vars, _ := site.Project.PrefabVars(site.Node.Text("prefab_id"))
		for _, v := range vars {
			in = append(in, ops.Pin{Name: varInputPrefix + v.Name, Type: v.Type, Optional: true})
		}
	}
	return in, nil
}

// queueSpawns draws each new entity's seed from its spawner's random numbers.
func queueSpawns(b *interp.Batch) {
	w, id := worldOf(b), b.Param(0).Handle
	missing := w.content.Prefab(id) == nil
	for _, i := range b.Sel {
		if missing {
			b.Fault(i, w.notFound(project.NamesPrefab, id))
		} else {
			b.Defer(i, b.Random(i))
		}
	}
}

func applySpawn(w *World, c *interp.Command) {
	w.metrics.Commands++
	var parent interp.Entity
	if c.Has(spawnParent) {
		parent = interp.Entity(c.In(spawnParent).X)
	}
	if parent != 0 && !w.Alive(parent) { // its children go with it
		return
	}
	e, fault := w.spawn(c.Node.Params[0].Handle, c.In(spawnAt), c.Entity, parent, c.Extra)
	if e == 0 {
		c.Fault(fault)
		return
	}
	if c.Has(spawnRotation) {
		w.rotations[e.Slot()] = c.In(spawnRotation).X
	}
	if c.Has(spawnScale) {
		w.scales[e.Slot()] = c.In(spawnScale)
	}
	if c.Has(spawnVelocity) {
		w.vel[e.Slot()] = c.In(spawnVelocity)
	}
	for k := spawnFirstVar; k < len(c.Node.In); k++ {
		if in := &c.Node.In[k]; c.Has(k) {
			w.rt.StartVar(e, heap.HandleOf(strings.TrimPrefix(in.Name, varInputPrefix)), in.Type, c.In(k))
		}
	}
}
