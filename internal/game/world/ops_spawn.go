package world

import (
	"strings"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
)

func spawnOps() []op {
	return inGroup("Spawning",
		op{Op: vm.Op{Name: "SpawnEntity", Kind: vm.Action, Params: pins(vm.Named("prefab_id", project.NamesPrefab)), In: spawnInputs(),
			Shape: spawnShape, Run: queueSpawns,
			Summary: "Makes an entity from a prefab. It has an input vars.NAME for each var of the prefab's behavior."}}.applying(applySpawn),
		commandOp("Despawn", "Removes this entity at the end of the frame.", nil, nil, func(w *World, c *vm.Command) {
			w.metrics.Commands++
			w.despawn(c.Entity)
		}),
		commandOp("DespawnByTag", "Removes every entity with a tag at the end of the frame.", pins(vm.Named("tag", project.NamesTag)), nil,
			func(w *World, c *vm.Command) {
				w.metrics.Commands++
				w.despawnByTag(c.Node.Params[0].Symbol)
			}),
		actionOp("DespawnAfter", "Removes this entity after some seconds. It never resets a lifetime that is running.", nil, pins(vm.Float("seconds").Try(1)),
			func(l lane) { l.despawnAfter(l.self, l.float(0)) }).withTraits(vm.SetsUp|vm.OneCore),
	)
}

// The inputs of SpawnEntity.
const (
	spawnAt = iota
	spawnRotation
	spawnScale
	spawnVelocity
	spawnFirstVar // one input follows for each var of the prefab
)

const varInputPrefix = "vars."

func spawnInputs() vm.Pins {
	return pins(vm.Vec2("at"), vm.Float("rotation").Maybe(), vm.Vec2("scale").Maybe(), vm.Vec2("with_velocity").Maybe())
}

func spawnShape(site vm.Site) (in, out vm.Pins) {
	in = spawnInputs()
	if site.Project != nil {
		vars, _ := site.Project.PrefabVars(site.Node.Text("prefab_id"))
		for _, v := range vars {
			in = append(in, vm.Pin{Name: varInputPrefix + v.Name, Type: v.Type, Optional: true})
		}
	}
	return in, nil
}

// queueSpawns draws each new entity's seed from its spawner's random numbers.
func queueSpawns(b *vm.Batch) {
	w, id := worldOf(b), b.Param(0).Symbol
	missing := w.content.Prefab(id) == nil
	for _, i := range b.Sel {
		if missing {
			b.Fault(i, w.notFound(project.NamesPrefab, id))
		} else {
			b.Defer(i, b.Random(i))
		}
	}
}

func applySpawn(w *World, c *vm.Command) {
	w.metrics.Commands++
	e, fault := w.spawn(c.Node.Params[0].Symbol, c.In(spawnAt), c.Entity, c.Extra)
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
			w.rt.StartVar(e, vm.SymbolOf(strings.TrimPrefix(in.Name, varInputPrefix)), in.Type, c.In(k))
		}
	}
}
