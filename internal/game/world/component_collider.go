package world

import (
	"cmp"
	"errors"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/game/polygon"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A Collider is a polygon if it has points, a circle if it has a radius, and else a box.
// Scale and rotation do not affect it.
type Collider struct {
	Size, Offset                           geom.Vec2
	Radius                                 float64
	Layers, Mask                           uint32
	Solid, Trigger, OneWay, Enabled, Swept bool
	IsPolygon                              bool // the polygon is in the entity's files, and Size is that of its bounding box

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
			component.Static[Collider]("points", "Of a convex polygon around the entity's position, in place of size: [[x, y], ...].", pointsSchema, readPoints),
			component.Vec2("offset", "From the entity's center.", func(c *Collider) *geom.Vec2 { return &c.Offset }),
			component.Bool("solid", "It stops bodies.", func(c *Collider) *bool { return &c.Solid }),
			component.Bool("one_way", "A solid that only stops bodies that land on it.", func(c *Collider) *bool { return &c.OneWay }),
			component.Bool("trigger", "It only senses, through OnTrigger.", func(c *Collider) *bool { return &c.Trigger }),
			component.Bool("swept", "It meets all that it passes through within a frame.", func(c *Collider) *bool { return &c.Swept }),
			component.Bool("enabled", "Whether it counts now.", func(c *Collider) *bool { return &c.Enabled }),
			component.Layers("layers", "The layers, 1 to 32, that it is on. Tiles are on layer 1.", func(c *Collider) *uint32 { return &c.Layers }),
			component.Layers("mask", "The layers that it meets. Each of two colliders must meet the other.", func(c *Collider) *uint32 { return &c.Mask }),
		},
		AfterRead: chooseShape,
	})
	patchFields := d.patch
	d.patch = func(e interp.Entity, before, after component.Set) {
		patchFields(e, before, after)
		was, now := component.Get[Collider](before), component.Get[Collider](after)
		if live := c.colliders.at(e.Slot()); live != nil && (was.IsPolygon != now.IsPolygon || was.Size != now.Size) {
			live.IsPolygon, live.Size = now.IsPolygon, now.Size
		}
	}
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

const pointsSchema = `{"type": ["array"], "maxItems": 33, "items": {"type": ["array"], "minItems": 2, "maxItems": 2, "items": {"type": ["number"]}}}`

// readPoints replaces the inherited polygon. An empty list removes it.
func readPoints(r *component.Reader, written *source.Value, _ *polygon.Convex) *polygon.Convex {
	points := pointsIn(r, written)
	c := polygon.New(points)
	switch {
	case c != nil || len(points) == 0:
	case len(points) < 3 || len(points) > polygon.MaxPoints:
		r.Errorf(written.Pos, "a collider has from 3 to %d points, not %d", polygon.MaxPoints, len(points))
	default:
		r.Errorf(written.Pos, "a collider's points must go in order around a convex polygon; make a concave shape from several entities, or draw it in Tiled")
	}
	return c
}

func pointsIn(r *component.Reader, written *source.Value) (points []geom.Vec2) {
	for _, item := range r.List(written, "collider points") {
		points = append(points, r.Vec2(item, "a collider's point", geom.Vec2{}))
	}
	return points
}

// chooseShape lets an entity replace its prefab's shape by giving points, a radius or a size.
func chooseShape(r *component.Reader, written *source.Value, _ Collider, c *Collider) {
	size, radius := written.Get("size"), written.Get("radius")
	hasRadius := radius != nil && radius.Number > 0
	if list := written.Get("points"); list != nil {
		points := pointsIn(&component.Reader{}, list) // readPoints has reported the problems
		c.IsPolygon = len(points) > 0
		if c.IsPolygon {
			if size != nil || hasRadius {
				r.Warnf(cmp.Or(size, radius).Pos, "the collider has points, so its size and radius are ignored")
			}
			c.Size, c.Radius = geom.Bounds(points...).Size(), 0
			return
		}
	}
	c.IsPolygon = c.IsPolygon && size == nil && !hasRadius
	switch {
	case size == nil:
	case radius == nil:
		c.Radius = 0
	case hasRadius:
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

// boundsSize returns the width and height of the collider's bounding box.
func (c *Collider) boundsSize() geom.Vec2 {
	if c.Radius > 0 {
		return geom.V(c.Radius, c.Radius).Scale(2)
	}
	return c.Size
}

// shapeOf returns the shape of a living entity's collider, in the world.
func (w *World) shapeOf(e interp.Entity, c *Collider) physics.Shape {
	if c.IsPolygon {
		return w.polygonShape(e, c)
	}
	return c.plainShape(w.pos[e.Slot()])
}

// plainShape returns the circle or the box of a collider whose entity is at a position.
func (c *Collider) plainShape(at geom.Vec2) physics.Shape {
	if c.Radius > 0 {
		return physics.Shape{Center: at.Add(c.Offset), Radius: c.Radius}
	}
	return physics.Shape{Center: at.Add(c.Offset), Half: c.Size.Scale(0.5)}
}

func (w *World) polygonShape(e interp.Entity, c *Collider) physics.Shape {
	return physics.Shape{Center: w.pos[e.Slot()].Add(w.centerOffset(e, c)), Half: c.Size.Scale(0.5), Polygon: w.polygonOf(e)}
}

func (w *World) polygonOf(e interp.Entity) *polygon.Convex {
	return component.Get[*polygon.Convex](w.Spec(e).Components)
}

// centerOffset returns where the center of a collider's shape is, from its entity's position.
func (w *World) centerOffset(e interp.Entity, c *Collider) geom.Vec2 {
	if c.IsPolygon && w.polygonOf(e) != nil {
		return c.Offset.Add(w.polygonOf(e).Bounds.Center())
	}
	return c.Offset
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
		return w.shapeOf(e, c), true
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
		).withKeywords("collide touch hit overlap").reading(tagList),
		triggerOp("OnTrigger", onTrigger, "Fires on a trigger collider's entity when another enters it.",
			pins(tag, ops.Choice("phase", "enter", "exit", "stay")), pins(other),
			acceptsContact, func(l lane, s *interp.Signal) { l.setOutputs(fromEntity(s.Other)) },
		).withKeywords("collide touch overlap area").reading(tagList),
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
