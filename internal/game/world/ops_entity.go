package world

import (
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
