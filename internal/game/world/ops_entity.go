package world

import (
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// positionOf is another entity's position as self sees it, or self's own for one that is empty or gone.
func (w *World) positionOf(self, e vm.Entity) geom.Vec2 {
	if e == self || !w.Alive(e) {
		return w.pos[self.Slot()]
	}
	return w.others.pos[e.Slot()]
}

func getEntityPosition(b *vm.Batch) {
	w, entities, which := Of(b), b.Entities(), b.In(0)
	x, y := b.OutXY(0)
	for _, i := range b.Sel {
		p := w.positionOf(entities[i], vm.Entity(which[i]))
		x[i], y[i] = p.X, p.Y
	}
}

func getNearestByTag(b *vm.Batch) {
	w, tag, excludeSelf := Of(b), b.Param(0).Symbol, b.Param(1).Value.X != 0
	const crowd = 128
	need := grid
	if excludeSelf && len(b.Sel) >= crowd && w.others.tags.has(b.Entity(b.Sel[0]).Slot(), tag) {
		need = mates // the members of a tag are looking for each other
	}
	index, out := w.tagged(tag, need), b.Out(0)
	for _, i := range b.Sel {
		e := b.Entity(i)
		if slot := e.Slot(); need == mates && w.pos[slot] == w.others.pos[slot] && w.others.tags.has(slot, tag) && w.Alive(e) {
			out[i] = float64(index.mates[slot])
		} else {
			out[i] = float64(w.nearest(index, tag, e, excludeSelf))
		}
	}
}

// customKey is the key of the custom field that a node's first two params name.
func customKey(b *vm.Batch) vm.Symbol {
	var room [64]byte
	key := append(append(append(room[:0], b.Param(0).Value.Text...), 0), b.Param(1).Value.Text...)
	return vm.SymbolOf(string(key))
}

func setCustomField(l lane) {
	key := customKey(l.b)
	if l.locks.hasKey(l.slot, key) {
		l.b.Skip(l.i)
		return
	}
	if l.text(key) == "" {
		l.content.Symbols.Intern(project.CustomKey(l.b.Param(0).Value.Text, l.b.Param(1).Value.Text))
	}
	if l.Alive(l.self) {
		l.custom.set(l.slot, key, l.float(0))
	}
}

func (w *World) setTag(slot int, tag vm.Symbol, on bool) {
	if on {
		w.tags.set(slot, tag, 0)
	} else {
		w.tags.remove(slot, tag)
	}
}

func tagWriter(name, summary string, on bool) vm.Op {
	return with(write(name, summary, pins(vm.Named("tag", project.NamesTag)), nil, func(l lane) {
		if l.locks.hasKey(l.slot, l.named()) {
			l.b.Skip(l.i)
		} else {
			l.setTag(l.slot, l.named(), on)
		}
	}), writesTags|vm.OneCore)
}

func entityOps() []vm.Op {
	tag, entity := vm.Named("tag", project.NamesTag), pins(vm.EntityPin("entity"))
	field := pins(vm.String("component"), vm.String("field"))
	entityVar := with(read("GetEntityVar", graph.Float, "A var of any entity, or zero if it has none of that name and type.",
		pins(vm.Named("name", project.NamesEntityVar), typeParam()), entity,
		func(l lane) geom.Vec2 { return l.b.VarOf(l.i, l.entity(), l.named(), l.b.Node.Out[0].Type) }), vm.ReadsVars)
	entityVar.Shape = func(site vm.Site) (in, out vm.Pins) { return entity, typedValue(site) }
	return vm.InGroup("Entities",
		with(read("GetSelf", graph.Entity, "This entity.", nil, nil, func(l lane) geom.Vec2 { return identity(l.self) }), vm.Pure),
		read("GetSpawner", graph.Entity, "The entity that spawned this one, or empty.", nil, nil,
			func(l lane) geom.Vec2 { return identity(l.records[l.slot].Spawner) }),
		vm.Op{Name: "GetNearestByTag", Kind: vm.Data, Traits: readsPlaces | readsTags, Run: getNearestByTag,
			Params: pins(tag, vm.Bool("exclude_self").Or(0)), Out: vm.Gives(graph.Entity),
			Summary: "The nearest entity with a tag, or empty. The older wins a tie."},
		vm.Op{Name: "GetEntityPosition", Kind: vm.Data, Traits: readsPlaces, In: entity, Out: vm.Gives(graph.Vec2), Run: getEntityPosition,
			Summary: "An entity's position, or this one's if that is empty or gone."},
		with(read("GetEntityVelocity", graph.Vec2, "An entity's velocity, or zero if it is empty or gone.", nil, entity, func(l lane) (v geom.Vec2) {
			if e := l.entity(); e == l.self {
				v = l.vel[l.slot]
			} else if l.Alive(e) {
				v = l.others.vel[e.Slot()]
			}
			return v
		}), readsSpeeds),
		entityVar,
		read("IsAlive", graph.Bool, "Whether an entity exists.", nil, entity, func(l lane) geom.Vec2 { return truth(l.Alive(l.entity())) }),
		with(read("HasTag", graph.Bool, "Whether an entity has a tag.", pins(tag), entity,
			func(l lane) geom.Vec2 { return truth(l.hasTag(l.self, l.entity(), l.named())) }), readsTags),
		with(shared("CountByTag", graph.Float, "How many entities had a tag when the phase began.", pins(tag),
			func(w *World, b *vm.Batch) geom.Vec2 {
				return scalar(float64(len(w.tagged(b.Param(0).Symbol, members).members)))
			}), readsTags|readsPlaces),
		tagWriter("AddTag", "Gives this entity a tag.", true),
		tagWriter("RemoveTag", "Takes a tag from this entity.", false),
		read("GetCustomField", graph.Float, "A number of this entity's custom component, or 0.", field, nil, func(l lane) geom.Vec2 {
			return scalar(l.custom.get(l.slot, customKey(l.b)))
		}),
		with(write("SetCustomField", "Sets a number of this entity's custom component, making what is missing.", field,
			pins(vm.Float("value")), setCustomField), vm.OneCore),
	)
}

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
		with(write("DespawnAfter", "Removes this entity after some seconds. It never resets a lifetime that is running.", nil, pins(vm.Float("seconds")),
			func(l lane) {
				if l.lifetimes.at(l.slot) == nil {
					l.lifetimes.put(l.self, true, l.rt.Frames(l.float(0)))
				}
			}), vm.SetsUp|vm.OneCore),
	)
}

func gameOps() []vm.Op {
	name := vm.Named("name", project.NamesValue)
	get := shared("GetGameValue", graph.Float, "A value that outlives the scene, or zero if there is none of that name and type.", pins(name, typeParam()),
		func(w *World, b *vm.Batch) (value geom.Vec2) {
			if v := w.value(b.Param(0).Symbol); v != nil && v.Type == b.Node.Out[0].Type {
				value = v.Value
			}
			return value
		})
	get.Shape = func(site vm.Site) (in, out vm.Pins) { return nil, typedValue(site) }
	set := command("SetGameValue", "Sets a value that outlives the scene, at the end of the frame.", pins(name, typeParam()), vm.Gives(graph.Float),
		func(w *World, c *vm.Command) { w.setValue(c.Node.Params[0].Symbol, c.Node.In[0].Type, c.In(0)) })
	set.Shape = func(site vm.Site) (in, out vm.Pins) { return typedValue(site), nil }
	return vm.InGroup("Game", get, set,
		command("AddGameValue", "Adds to a game value, at the end of the frame.", pins(name), pins(vm.Float("amount").Or(1)), func(w *World, c *vm.Command) {
			if fault := w.addValue(c.Node.Params[0].Symbol, c.In(0).X); fault != "" {
				c.Fault(fault)
			}
		}),
		command("ResetGameValues", "Puts the game values back as the project's settings start them.", nil, nil, func(w *World, _ *vm.Command) { w.resetValues() }),
		checked(command("ChangeScene", "Goes to a scene at the end of the frame.", pins(vm.Named("scene_id", project.NamesScene)), nil,
			func(w *World, c *vm.Command) {
				w.metrics.Commands, w.nextScene = w.metrics.Commands+1, c.Node.Params[0].Symbol
			}),
			func(l lane) string { return l.checkScene(l.named()) }),
		command("RestartScene", "Starts this scene again at the end of the frame.", nil, nil,
			func(w *World, _ *vm.Command) { w.metrics.Commands, w.nextScene = w.metrics.Commands+1, w.Scene }),
		command("SetGamePaused", "Pauses or unpauses the game. Entities with a pause component go on.", nil, pins(vm.Bool("paused")),
			func(w *World, c *vm.Command) { w.Paused = c.In(0).X != 0 }),
		shared("IsGamePaused", graph.Bool, "Whether the game has paused itself.", nil, func(w *World, _ *vm.Batch) geom.Vec2 { return truth(w.Paused) }),
	)
}

// checkScene gives a fault unless there is such a scene.
func (w *World) checkScene(name vm.Symbol) string {
	if w.content.Scene(w.text(name)) == nil {
		return w.noSuch(project.NamesScene, name)
	}
	return ""
}
