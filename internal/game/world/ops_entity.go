package world

import (
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/simd"
)

func entityOps() []op {
	tag, entity := ops.Named("tag", project.NamesTag), pins(ops.EntityPin("entity"))
	customField := pins(ops.String("component"), ops.String("field"))
	getEntityVar := dataOp("GetEntityVar", types.Float, "A var of any entity, or zero if it has none of that name and type.",
		pins(ops.Named("name", project.NamesEntityVar), ops.TypeParam()), entity,
		func(l lane) geom.Vec2 { return l.b.VarOf(l.i, l.entityInput(), l.nameParam(), l.b.Node.Out[0].Type) })
	getEntityVar.Shape = func(site ops.Site) (in, out ops.Pins) {
		t, _ := site.TypeParam()
		return entity, ops.Gives(t)
	}
	return inGroup("Entities",
		dataOp("GetSelf", types.Entity, "This entity.", nil, nil, func(l lane) geom.Vec2 { return fromEntity(l.self) }).withTraits(ops.Pure),
		dataOp("GetSpawner", types.Entity, "The entity that spawned this one, or empty. It is kept in OnDespawn, and after the spawner has gone.", nil, nil,
			func(l lane) geom.Vec2 { return fromEntity(l.records[l.slot].Spawner) }),
		batchOp(ops.Op{Name: "GetNearestByTag", Kind: ops.Data, Params: pins(tag, ops.Bool("exclude_self").Or(0)), Out: ops.Gives(types.Entity),
			Summary: "The nearest entity with a tag, or empty. The older wins a tie.", MaxWork: physics.MaxNearestWork}, getNearestByTag).reading(position, tagList),
		batchOp(ops.Op{Name: "GetEntityPosition", Kind: ops.Data, In: entity, Out: ops.Gives(types.Vec2),
			Summary: "An entity's position, or this one's if that is empty or gone."}, getEntityPosition).reading(position),
		dataOp("GetEntityVelocity", types.Vec2, "An entity's velocity, or zero if it is empty or gone.", nil, entity,
			func(l lane) geom.Vec2 { return l.getOf(l.entityInput(), velocity) }).reading(velocity),
		getEntityVar.withTraits(ops.ReadsVars),
		dataOp("IsAlive", types.Bool, "Whether an entity exists.", nil, entity, func(l lane) geom.Vec2 { return fromBool(l.Alive(l.entityInput())) }),
		dataOp("HasTag", types.Bool, "Whether an entity has a tag.", pins(tag), entity,
			func(l lane) geom.Vec2 { return fromBool(l.hasTag(l.self, l.entityInput(), l.nameParam())) }).reading(tagList),
		uniformOp("CountByTag", types.Float, "How many entities had a tag when the phase began.", pins(tag), countByTag).reading(position, tagList),
		batchOp(ops.Op{Name: "#tagged", Kind: ops.Data, Params: pins(tag), Out: ops.Gives(types.ListOf(types.Entity)), Traits: ops.Hidden | ops.Metered},
			listTagged).reading(position, tagList),
		setTagOp("AddTag", "Gives this entity a tag.", true),
		setTagOp("RemoveTag", "Takes a tag from this entity.", false),
		dataOp("GetCustomField", types.Float, "A number of this entity's custom component, or 0.", customField, nil, getCustomField),
		actionOp("SetCustomField", "Sets a number of this entity's custom component, making what is missing.", customField,
			pins(ops.Float("value")), setCustomField).captioned("{component}.{field} = {value}").withTraits(ops.OneCore),
	)
}

// getEntityPosition is positionOf written out, so that its loop has no call.
func getEntityPosition(b *interp.Batch) {
	w, entities, others := worldOf(b), b.Entities(), b.In(0)
	x, y := b.OutXY(0)
	living, startPos := w.living, w.phaseStart.pos
	simd.PrefetchEach(b.Sel, others, interp.SlotMask, living)
	simd.PrefetchEach(b.Sel, others, interp.SlotMask, startPos)
	for _, i := range b.Sel {
		self, other := entities[i], interp.Entity(others[i])
		if slot := other.Slot(); other > 0 && other != self && slot < len(living) && living[slot] == other {
			x[i], y[i] = startPos[slot].X, startPos[slot].Y
		} else {
			x[i], y[i] = w.pos[self.Slot()].X, w.pos[self.Slot()].Y
		}
	}
}

func getNearestByTag(b *interp.Batch) {
	const minLanesToPrecompute = 128
	w, tag, excludeSelf := worldOf(b), b.Param(0).Handle, b.Param(1).Value.X != 0
	start := &w.phaseStart
	// When many members of a tag look for each other, it is faster to answer for all of them at once.
	level := withGrid
	if excludeSelf && len(b.Sel) >= minLanesToPrecompute && start.tags.has(b.Entity(b.Sel[0]).Slot(), tag) {
		level = withNearestOthers
	}
	index, entities, out := w.indexOfTag(tag, level), b.Entities(), b.Out(0)
	for rest := b.Sel; len(rest) > 0; rest = rest[1:] {
		if level == withNearestOthers {
			rest = w.copyNearestOthers(index, rest, entities, out)
		}
		if len(rest) == 0 {
			return
		}
		i := rest[0]
		found := w.nearest(index, tag, entities[i], excludeSelf)
		out[i] = float64(found.ID)
		if found.Work > 0 {
			b.Spend(i, found.Work)
		}
	}
}

// copyNearestOthers answers from the index. It stops at a lane that is no member or has moved, and returns the rest.
func (w *World) copyNearestOthers(index *tagIndex, sel []interp.Lane, entities []interp.Entity, out *interp.Lanes) []interp.Lane {
	answers, pos, startPos := index.nearestOther, w.pos, w.phaseStart.pos
	mayHaveMoved := &pos[0] != &startPos[0]
	for k, i := range sel {
		slot := entities[i].Slot()
		if slot >= len(answers) || answers[slot] == unanswered || mayHaveMoved && pos[slot] != startPos[slot] {
			return sel[k:]
		}
		out[i] = float64(answers[slot])
	}
	return nil
}

func countByTag(w *World, b *interp.Batch) geom.Vec2 {
	return fromFloat(float64(len(w.indexOfTag(b.Param(0).Handle, withMembers).members)))
}

func listTagged(b *interp.Batch) {
	members := worldOf(b).indexOfTag(b.Param(0).Handle, withMembers).members
	for _, i := range b.Sel {
		// Asking first keeps a crowd that is over the budget from copying the list for nothing.
		allowed := b.Charge(i, 0)
		if !allowed {
			continue
		}
		tuple := b.Scratch()
		for _, m := range members {
			tuple = append(tuple, float64(m.ID))
		}
		b.PutTuple(i, tuple)
	}
}
