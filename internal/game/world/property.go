package world

import (
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/component"
	"pinwheel/internal/geom"
)

// A propertyID is an index in propertyTable.
type propertyID int

// These name the rows that Go code refers to. Any other row needs no name.
const (
	position propertyID = iota
	velocity
	rotation
	scale
	alpha
	flipX
	gravityScale
	colliderEnabled
	colliderSize
	health
	invulnerableSeconds
	hitboxEnabled
	maxHealth
	currentState
	visible
	relativePosition
	relativeRotation
	relativeScale
	tint
	textContent
	animation
	tagList
)

// A Property is a value of an entity that can be read by name.
type Property struct {
	Name string
	Type types.Type
	// Component says in words what an entity needs in order to have the property. It is "" if every entity has it.
	Component string
	// Axes are the names of the X and Y of a vec2, for "expect".
	Axes []string
	// InExpect lets a play file expect it, and InSim makes sim print it.
	InExpect, InSim bool

	id propertyID
}

// A property is one row of propertyTable. A row with a name gets the Lua
// functions Entity.get_NAME and Entity.set_NAME. A script that sets a property
// locks it against behaviors for the rest of the frame.
type property struct {
	Property
	accessor
	group        string // of its ops, in the palette
	getOp, setOp accessorOp
	field        formulaField
	tweenRank    int // its place among the choices of Tween, from 1. With 0 it cannot be tweened
}

// An accessorOp describes the op that gets or sets a property. With no name, there is no such op.
type accessorOp struct {
	name, summary string
	input         ops.Pin
}

// propertyTable declares every property.
func propertyTable() []property {
	return append([]property{
		position: {
			Property: Property{Name: "position", Type: types.Vec2, Axes: []string{"x", "y"}, InExpect: true, InSim: true},
			accessor: motionColumn(func(w *World) []geom.Vec2 { return w.pos }),
			group:    "Motion", tweenRank: 1,
			field: formulaField{"position", "Where it is. An empty entity gives this one's position.", "GetEntityPosition"},
			getOp: accessorOp{name: "GetPosition", summary: "This entity's position."},
			setOp: accessorOp{"SetPosition", "Teleports the entity.", ops.Vec2("pos")},
		},
		velocity: {
			Property: Property{Name: "velocity", Type: types.Vec2, Axes: []string{"vx", "vy"}, InExpect: true, InSim: true},
			accessor: motionColumn(func(w *World) []geom.Vec2 { return w.vel }),
			group:    "Motion",
			field:    formulaField{"velocity", "Its velocity, in pixels a second.", "GetEntityVelocity"},
			getOp:    accessorOp{name: "GetVelocity", summary: "This entity's velocity."},
			setOp:    accessorOp{"SetVelocity", "Sets the velocity, in pixels a second.", ops.Vec2("vel")},
		},
		rotation: {
			Property: Property{Name: "rotation", Type: types.Float, InExpect: true, InSim: true},
			accessor: floatField(func(w *World, slot int) *float64 { return &w.rotations[slot] }, func(x *float64) *float64 { return x }),
			group:    "Motion", tweenRank: 3,
			field: formulaField{name: "rotation", summary: "Its rotation, in radians, clockwise."},
			getOp: accessorOp{name: "GetRotation", summary: "This entity's rotation."},
			setOp: accessorOp{"SetRotation", "Sets the rotation, in radians, clockwise.", ops.Float("rot")},
		},
		scale: {
			Property: Property{Name: "scale", Type: types.Vec2, InSim: true},
			accessor: motionColumn(func(w *World) []geom.Vec2 { return w.scales }),
			group:    "Motion", tweenRank: 2,
			field: formulaField{name: "scale", summary: "The scale of its looks."},
			getOp: accessorOp{name: "GetScale", summary: "This entity's scale."},
			setOp: accessorOp{"SetScale", "Sets the scale of the entity's looks.", ops.Vec2("scale").Suggest(1)},
		},
		alpha: {
			Property: Property{Name: "alpha", Type: types.Float, Component: "sprite or text"},
			accessor: computed((*World).colorAt,
				func(c *component.Color) geom.Vec2 { return fromFloat(c[3]) },
				func(_ *World, c *component.Color, v geom.Vec2) { c[3] = clamp01(v.X) }),
			group: "Looks", tweenRank: 4,
			setOp: accessorOp{"SetSpriteAlpha", "Sets how opaque the sprite, or else the text, is: from 0 to 1.", ops.Float("alpha").Suggest(1)},
		},
		flipX: {
			Property: Property{Name: "flip_x", Type: types.Bool, Component: "sprite"},
			accessor: boolField((*World).spriteAt, func(s *Sprite) *bool { return &s.FlipX }),
			field:    formulaField{name: "flip_x", summary: "Whether its sprite is mirrored left to right."},
			group:    "Looks",
			setOp:    accessorOp{"SetFlip", "Mirrors the sprite left to right, or not.", ops.Bool("flip_x")},
		},
		gravityScale: {
			Property: Property{Name: "gravity_scale", Type: types.Float, Component: "body"},
			accessor: floatField((*World).bodyOrIdleAt, func(b *Body) *float64 { return &b.GravityScale }),
			group:    "Body",
			setOp:    accessorOp{"SetGravityScale", "Sets how strongly the body falls.", ops.Float("scale").Suggest(1)},
		},
		colliderEnabled: {
			Property: Property{Name: "collider_enabled", Type: types.Bool, Component: "collider"},
			accessor: boolField((*World).colliderAt, func(c *Collider) *bool { return &c.Enabled }),
			group:    "Body",
			setOp:    accessorOp{"SetColliderEnabled", "Turns the collider on or off, as when a door opens.", ops.Bool("enabled")},
		},
		colliderSize: {
			Property: Property{Name: "collider_size", Type: types.Vec2, Component: "collider"},
			accessor: computed((*World).colliderAt,
				func(c *Collider) geom.Vec2 { return c.boundsSize() },
				func(_ *World, c *Collider, v geom.Vec2) {
					c.Size, c.Radius, c.IsPolygon = geom.V(max(0, v.X), max(0, v.Y)), 0, false
				}),
			group: "Body",
			setOp: accessorOp{"SetColliderSize", "Makes the collider a box of that size.", ops.Vec2("size").Suggest(16)},
		},
		health: {
			Property: Property{Name: "health", Type: types.Float, Component: "health", InExpect: true, InSim: true},
			accessor: computed((*World).healthAt,
				func(h *Health) geom.Vec2 { return fromFloat(max(0, h.Max-h.Lost)) },
				func(_ *World, h *Health, v geom.Vec2) { h.Lost = h.Max - max(0, min(h.Max, v.X)) }),
			group: "Health",
			field: formulaField{name: "health", summary: "The health that it has left."},
			getOp: accessorOp{name: "GetHealth", summary: "The health that this entity has left."},
			setOp: accessorOp{"SetHealth", "Sets the health, from 0 to its max. No trigger fires.", ops.Float("health").Suggest(1)},
		},
		invulnerableSeconds: {
			Property: Property{Name: "invulnerable_seconds", Type: types.Float, Component: "health"},
			accessor: computed((*World).healthAt,
				func(h *Health) geom.Vec2 { return fromFloat(h.InvulnerableFrames * dt) },
				func(w *World, h *Health, v geom.Vec2) { h.InvulnerableFrames = w.rt.Frames(v.X) }),
			group: "Health",
			setOp: accessorOp{"SetInvulnerable", "Keeps this entity safe from damage for some seconds.", ops.Float("seconds").Suggest(1)},
		},
		hitboxEnabled: {
			Property: Property{Name: "hitbox_enabled", Type: types.Bool, Component: "hitbox"},
			accessor: boolField((*World).hitboxAt, func(h *Hitbox) *bool { return &h.Enabled }),
			group:    "Health",
			setOp:    accessorOp{"SetHitboxEnabled", "Turns the hitbox on or off.", ops.Bool("enabled")},
		},

		maxHealth: {
			Property: Property{Name: "max_health", Type: types.Float, Component: "health", InExpect: true},
			accessor: computed((*World).healthAt, func(h *Health) geom.Vec2 { return fromFloat(h.Max) }, func(_ *World, h *Health, v geom.Vec2) { h.setMax(v.X) }),
			group:    "Health",
			getOp:    accessorOp{name: "GetMaxHealth", summary: "The most health that this entity can have."},
			setOp:    accessorOp{"SetMaxHealth", "Sets the most health that this entity can have. Raising it adds that much health.", ops.Float("max").Suggest(1)},
			field:    formulaField{name: "max_health", summary: "The most health that it can have."},
		},
		// This can only be read, and only by formulas.
		currentState: {
			Property: Property{Type: types.String},
			accessor: accessor{get: (*World).currentStateAt},
			field:    formulaField{name: "state", summary: "The state of its root machine."},
		},
		visible:          visibleProperty(),
		relativePosition: relativePositionProperty(),
		relativeRotation: relativeRotationProperty(),
		relativeScale:    relativeScaleProperty(),

		// These are not a single value, so they have ops and Lua functions of their
		// own. They have rows so that they can be locked, or named as what an op accesses.
		tint: {}, textContent: {}, animation: {}, tagList: {},
	}, interfaceProperties()...)
}

// Properties lists the properties that can be read by name.
func Properties() (all []Property) {
	for id, p := range propertyTable() {
		if p.Name != "" {
			p.id = propertyID(id)
			all = append(all, p.Property)
		}
	}
	return all
}

// Get returns a property of a living entity. It returns false if the entity lacks the component.
func (w *World) Get(e interp.Entity, p Property) (types.Value, bool) {
	v, ok := w.properties[p.id].get(w, e.Slot())
	return w.rt.Value(p.Type, v), ok
}
