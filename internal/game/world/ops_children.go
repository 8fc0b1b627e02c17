package world

import (
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

func childOps() []op {
	child := ops.EntityPin("child").OrNone()
	return inGroup("Children",
		dataOp("GetParent", types.Entity, "This entity's parent, or empty.", nil, nil,
			func(l lane) geom.Vec2 { return fromEntity(l.Parent(l.self)) }),
		dataOp("GetChild", types.Entity, `This entity's first child of a name, or a descendant such as "Arm/Hand", or empty.`,
			pins(ops.Named("name", project.NamesChild)), nil,
			func(l lane) geom.Vec2 { return fromEntity(l.Child(l.self, l.nameParam())) }),
		commandOp("Attach", "Makes an entity, by default this one, a child of another at the end of the frame. It keeps its name and its place.",
			nil, pins(ops.EntityPin("parent"), child), func(w *World, c *interp.Command) {
				w.metrics.Commands++
				if fault := w.attach(entityOrSelf(c, 1), interp.Entity(c.In(0).X)); fault != "" {
					c.Fault(fault)
				}
			}).captioned("attach[ {child}] to {parent}"),
		commandOp("Detach", "Takes an entity, by default this one, from its parent at the end of the frame. It keeps its name and its place.",
			nil, pins(child), func(w *World, c *interp.Command) {
				w.metrics.Commands++
				w.detach(entityOrSelf(c, 0))
			}).captioned("detach[ {child}]"),
	)
}

func parentFieldOp() op {
	return dataOp("#entity.parent", types.Entity, "An entity's parent.", nil, pins(ops.EntityPin("entity")),
		func(l lane) geom.Vec2 { return fromEntity(l.Parent(l.entityInput())) })
}

func childrenFieldOp() op {
	declared := ops.Op{Name: "#entity.children", Kind: ops.Data, Summary: "An entity's children.",
		In: pins(ops.EntityPin("entity")), Out: ops.Gives(types.ListOf(types.Entity))}
	return batchOp(declared, func(b *interp.Batch) {
		for _, i := range b.Sel {
			children := b.Scratch()
			for child := range worldOf(b).Children(interp.Entity(b.In(0)[i])) {
				children = append(children, float64(child))
			}
			b.PutTuple(i, children)
		}
	}).withTraits(ops.Metered)
}

// entityOrSelf returns a command's kth input, or the entity that gave the command if the node leaves that out.
func entityOrSelf(c *interp.Command, k int) interp.Entity {
	if c.Has(k) {
		return interp.Entity(c.In(k).X)
	}
	return c.Entity
}

func relativePositionProperty() property {
	return property{
		Property: Property{Name: "relative_position", Type: types.Vec2, InExpect: true},
		accessor: relativeField(func(t Transform) geom.Vec2 { return t.Position }, func(t Transform, v geom.Vec2) Transform {
			t.Position = v
			return t
		}),
		group: "Children",
		field: formulaField{name: "relative_position", summary: "Its offset from its parent."},
		getOp: accessorOp{name: "GetRelativePosition", summary: "This entity's offset from its parent, as a file writes it. With no parent, its position."},
		setOp: accessorOp{"SetRelativePosition", "Sets the offset from the parent.", ops.Vec2("pos")},
	}
}

func relativeRotationProperty() property {
	return property{
		Property: Property{Name: "relative_rotation", Type: types.Float},
		accessor: relativeField(func(t Transform) geom.Vec2 { return fromFloat(t.Rotation) }, func(t Transform, v geom.Vec2) Transform {
			t.Rotation = v.X
			return t
		}),
		group: "Children",
		getOp: accessorOp{name: "GetRelativeRotation", summary: "What this entity's rotation adds to its parent's."},
		setOp: accessorOp{"SetRelativeRotation", "Sets what the rotation adds to the parent's, in radians.", ops.Float("rot")},
	}
}

func relativeScaleProperty() property {
	return property{
		Property: Property{Name: "relative_scale", Type: types.Vec2},
		accessor: relativeField(func(t Transform) geom.Vec2 { return t.Scale }, func(t Transform, v geom.Vec2) Transform {
			t.Scale = v
			return t
		}),
		group: "Children",
		getOp: accessorOp{name: "GetRelativeScale", summary: "What this entity's scale multiplies its parent's by."},
		setOp: accessorOp{"SetRelativeScale", "Sets what the scale multiplies the parent's by.", ops.Vec2("scale").Suggest(1)},
	}
}

// relativeField makes the accessor of one part of the relative transform.
func relativeField(get func(Transform) geom.Vec2, with func(Transform, geom.Vec2) Transform) accessor {
	// Any id with the slot will do, since a slot that has no entity has no id.
	inSlot := func(slot int) interp.Entity { return interp.NewEntity(1, slot) }
	return accessor{
		get: func(w *World, slot int) (geom.Vec2, bool) { return get(w.Relative(inSlot(slot))), true },
		set: func(w *World, slot int, v geom.Vec2) bool {
			w.setRelative(inSlot(slot), with(w.Relative(inSlot(slot)), v))
			return true
		},
	}
}

func childFuncs() []luaFunc {
	return []luaFunc{
		entityFunc("get_parent", "", "entity", "Its parent, or nil.", func(c luaCall) error {
			return c.returns(entityValue(c.w.Parent(c.entity())))
		}),
		entityFunc("get_child", "name:string", "entity", `Its first child of a name, or a descendant such as "Arm/Hand", or nil.`, func(c luaCall) error {
			c.Spend(len(c.text(1)))
			return c.returns(entityValue(c.w.descendantAt(c.entity(), c.text(1))))
		}),
		entityFunc("get_children", "", "list", "Its children, in order.", func(c luaCall) error {
			children := slices.Collect(c.w.Children(c.entity()))
			c.Spend(len(children))
			c.ReturnEntities(children)
			return nil
		}),
		entityFunc("spawn_child", "prefab:string x:float y:float vx:float? vy:float? vars:named?", "", "Does what `World.spawn` does, with it as the parent.",
			func(c luaCall) error { return luaSpawn(c, c.entity(), 1) }),
		entityFunc("attach", "parent:entity", "", "Makes it a child of another entity, at the end of the frame.", func(c luaCall) error {
			w, self, e, parent := c.w, c.Self, c.entity(), interp.Entity(c.number(1))
			return c.atBarrier(func() {
				if fault := w.attach(e, parent); fault != "" {
					w.rt.Fault(self, nil, fault)
				}
			})
		}),
		entityFunc("detach", "", "", "Takes it from its parent, at the end of the frame.", func(c luaCall) error {
			w, e := c.w, c.entity()
			return c.atBarrier(func() { w.detach(e) })
		}),
	}
}
