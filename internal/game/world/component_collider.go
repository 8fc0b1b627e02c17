package world

import (
	"errors"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A Collider is a circle if it has a radius, and else a box. Scale and rotation do not affect it.
type Collider struct {
	Size, Offset                    geom.Vec2
	Radius                          float64
	Layers, Mask                    uint32
	Solid, Trigger, OneWay, Enabled bool

	FirstContact, ContactCount int32 // its part of the list of contacts
}

type colliderColumns struct {
	colliders table[Collider]
	contacts  list[contact] // grouped by collider, and sorted by compareContacts within each group
	search    contactSearch `state:"-"`
}

func (c *colliderColumns) colliderAt(slot int) *Collider { return c.colliders.at(slot) }

func (c *colliderColumns) declare() componentDecl {
	d := inTable(&c.colliders, &component.Format[Collider]{
		Name: "collider", Summary: "Its shape, for contacts and for stopping bodies.",
		Default: Collider{Size: geom.V(16, 16), Layers: 1, Mask: allLayers, Enabled: true},
		Fields: []component.FieldOf[Collider]{
			component.Size("size", "Width and height of a box.", func(c *Collider) *geom.Vec2 { return &c.Size }),
			component.NonNegative("radius", "Of a circle, in place of size.", func(c *Collider) *float64 { return &c.Radius }),
			component.Vec2("offset", "From the entity's centre.", func(c *Collider) *geom.Vec2 { return &c.Offset }),
			component.Bool("solid", "It stops bodies.", func(c *Collider) *bool { return &c.Solid }),
			component.Bool("one_way", "A solid that only stops bodies that land on it.", func(c *Collider) *bool { return &c.OneWay }),
			component.Bool("trigger", "It only senses, through OnTrigger.", func(c *Collider) *bool { return &c.Trigger }),
			component.Bool("enabled", "Whether it counts now.", func(c *Collider) *bool { return &c.Enabled }),
			component.Layers("layers", "The layers, 1 to 32, that it is on. Tiles are on layer 1.", func(c *Collider) *uint32 { return &c.Layers }),
			component.Layers("mask", "The layers that it meets. Each of two colliders must meet the other.", func(c *Collider) *uint32 { return &c.Mask }),
		},
		AfterRead: chooseBoxOrCircle,
	})
	d.restart = func(_ *World, e interp.Entity, from component.Set) {
		fresh := component.Get[Collider](from)
		if live := c.colliders.at(e.Slot()); live != nil { // its contacts go on
			fresh.FirstContact, fresh.ContactCount = live.FirstContact, live.ContactCount
		}
		c.colliders.put(e, fresh)
	}
	d.systems = []system{
		{inContacts, (*World).updateContacts},
		{afterUnloading, func(*World) { c.contacts = c.contacts[:0] }},
	}
	d.ops = contactOps()
	return d
}

const allLayers = ^uint32(0)

// chooseBoxOrCircle lets an entity turn its prefab's circle into a box by giving a size.
func chooseBoxOrCircle(r *component.Reader, written *source.Value, _ Collider, c *Collider) {
	switch size, radius := written.Get("size"), written.Get("radius"); {
	case size == nil:
	case radius == nil:
		c.Radius = 0
	case radius.Number > 0:
		r.Warnf(size.Pos, "the collider has a radius, so its size is ignored")
	}
}

func (c *colliderColumns) validate(*project.Content) error {
	for _, row := range c.colliders.rows {
		if row.FirstContact < 0 || row.ContactCount < 0 || int(row.FirstContact)+int(row.ContactCount) > len(c.contacts) {
			return errors.New("a collider's contacts are out of range")
		}
	}
	return nil
}

// stopsBodies reports whether the collider acts as a solid now.
func (c *Collider) stopsBodies() bool { return c.Enabled && (c.Solid || c.OneWay) && !c.Trigger }

func (c *Collider) filter(owner interp.Entity) physics.Filter {
	return physics.Filter{Owner: int64(owner), Layers: c.Layers, Mask: c.Mask}
}

// shape returns the collider's shape when its entity is at a position.
func (c *Collider) shape(position geom.Vec2) physics.Shape {
	if c.Radius > 0 {
		return physics.Shape{Center: position.Add(c.Offset), Radius: c.Radius}
	}
	return physics.Shape{Center: position.Add(c.Offset), Half: c.Size.Scale(0.5)}
}

// channel returns the channel on which the collider's contacts are signaled.
func (c *Collider) channel() ops.Channel {
	if c.Trigger {
		return onTrigger
	}
	return onCollision
}

// Collider returns the shape of a living entity's collider, if it has one.
func (w *World) Collider(e interp.Entity) (physics.Shape, bool) {
	if c := w.colliders.at(e.Slot()); c != nil {
		return c.shape(w.pos[e.Slot()]), true
	}
	return physics.Shape{}, false
}

// filterOf returns what an entity's rays can hit: what its collider meets, or everything if it has none.
func (w *World) filterOf(e interp.Entity) physics.Filter {
	if c := w.colliders.at(e.Slot()); c != nil {
		return c.filter(e)
	}
	return physics.Filter{Owner: int64(e), Layers: allLayers, Mask: allLayers}
}

// contactPhaseParam is the index of the param "phase" of OnCollision and OnTrigger.
const contactPhaseParam = 1

func contactOps() []op {
	tag, other := ops.Named("tag", project.NamesTag).OrNone(), ops.EntityPin("other")
	return inGroup("Triggers",
		triggerOp("OnCollision", onCollision, "Fires when a contact begins or ends. The normal points from the other to this entity.",
			pins(tag, ops.Choice("phase", "both", "enter", "exit", "stay")), pins(other, ops.Bool("enter"), ops.Vec2("normal"), ops.Vec2("impact")),
			acceptsContact, func(l lane, s *interp.Signal) {
				l.setOutputs(fromEntity(s.Other), fromBool(s.Code == contactEnter), s.Dir, s.At)
			},
		).reading(tagList),
		triggerOp("OnTrigger", onTrigger, "Fires on a trigger collider's entity when another enters it.",
			pins(tag, ops.Choice("phase", "enter", "exit", "stay")), pins(other),
			acceptsContact, func(l lane, s *interp.Signal) { l.setOutputs(fromEntity(s.Other)) },
		).reading(tagList),
	)
}

// acceptsContact reports whether a contact fits a trigger's tag and phase. The
// other entity may just have been despawned, which is one way for a contact to end.
func acceptsContact(l lane, s *interp.Signal) bool {
	if tag := l.nameParam(); tag != 0 && (!l.hasSlot(s.Other) || !l.phaseStart.tags.has(s.Other.Slot(), tag)) {
		return false
	}
	switch l.textParam(contactPhaseParam) {
	case "enter":
		return s.Code == contactEnter
	case "exit":
		return s.Code == contactExit
	case "stay":
		return s.Code != contactExit
	}
	return s.Code != contactStay
}

func firesOnStay(trigger *ir.Node) bool {
	return trigger.Params[contactPhaseParam].Value.Text == "stay"
}
