package world

import (
	"strings"

	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
)

// The inputs of SpawnEntity. Those of the prefab's vars follow.
const (
	spawnAt = iota
	spawnRotation
	spawnScale
	spawnVelocity
	spawnVars
)

const varPrefix = "vars."

func spawnInputs() vm.Pins {
	return pins(vm.Vec2("at"), vm.Float("rotation").Maybe(), vm.Vec2("scale").Maybe(), vm.Vec2("with_velocity").Maybe())
}

func spawnShape(site vm.Site) (in, out vm.Pins) {
	in = spawnInputs()
	if site.Project != nil {
		vars, _ := site.Project.PrefabVars(site.Node.Text("prefab_id"))
		for _, v := range vars {
			in = append(in, vm.Pin{Name: varPrefix + v.Name, Type: v.Type, Optional: true})
		}
	}
	return in, nil
}

func queueSpawns(b *vm.Batch) {
	w, id := Of(b), b.Param(0).Symbol
	missing := w.content.Prefab(id) == nil
	for _, i := range b.Sel {
		if missing {
			b.Fault(i, w.noSuch(project.NamesPrefab, id))
		} else {
			b.Defer(i, b.Random(i))
		}
	}
}

func applySpawn(c *vm.Command) {
	w := worldOf(c)
	w.metrics.Commands++
	e, fault := w.spawn(c.Node.Params[0].Symbol, c.In(spawnAt), c.Entity, c.Extra)
	if e == 0 {
		c.Fault(fault)
		return
	}
	for k := spawnRotation; k < len(c.Node.In); k++ {
		switch in := &c.Node.In[k]; {
		case !c.Has(k):
		case k < spawnVars:
			w.set(e.Slot(), [...]property{spawnRotation: rotation, spawnScale: scale, spawnVelocity: velocity}[k], c.In(k))
		default:
			w.rt.StartVar(e, vm.SymbolOf(strings.TrimPrefix(in.Name, varPrefix)), in.Type, c.In(k))
		}
	}
}

func spawnOps() []vm.Op {
	return vm.InGroup("Spawning",
		vm.Op{Name: "SpawnEntity", Kind: vm.Action, Params: pins(vm.Named("prefab_id", project.NamesPrefab)), In: spawnInputs(),
			Shape: spawnShape, Run: queueSpawns, Apply: applySpawn,
			Summary: "Makes an entity from a prefab. It has an input vars.NAME for each var of the prefab's behavior."},
		command("Despawn", "Removes this entity at the end of the frame.", nil, nil, func(w *World, c *vm.Command) {
			w.metrics.Commands++
			w.despawn(c.Entity)
		}),
		command("DespawnByTag", "Removes every entity with a tag at the end of the frame.", pins(vm.Named("tag", project.NamesTag)), nil,
			func(w *World, c *vm.Command) {
				w.metrics.Commands++
				w.despawnByTag(c.Node.Params[0].Symbol)
			}),
		with(write("DespawnAfter", "Removes this entity after some seconds. It never resets a lifetime that is running.", nil, pins(vm.Float("seconds").Try(1)),
			func(l lane) { l.despawnAfter(l.self, l.float(0)) }), vm.SetsUp|vm.OneCore),
	)
}
