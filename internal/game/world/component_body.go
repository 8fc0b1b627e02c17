package world

import (
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A Body falls, and is stopped by solids and tiles. The physics phase moves it: see World.move.
type Body struct {
	GravityScale, MaxSlope, Bounce, Friction float64
	Pushable                                 bool

	FramesInAir float64      // since it last stood on something
	Touching    physics.Side // the sides on which it touches a solid
	Ground      geom.Vec2    // the normal of what it stands on, or zero
	Crushed     bool
}

func defaultBody() Body { return Body{GravityScale: 1, MaxSlope: 50, FramesInAir: 1 << 20} }

type bodyColumns struct {
	bodies table[Body]
}

func (c *bodyColumns) bodyAt(slot int) *Body { return c.bodies.at(slot) }

func (c *bodyColumns) declare() componentDecl {
	d := inTable(&c.bodies, &component.Format[Body]{
		Name: "body", Summary: "It falls, and solids and tiles stop it.",
		Default: defaultBody(),
		Fields: []component.FieldOf[Body]{
			component.Number("gravity_scale", "Times the scene's gravity.", func(b *Body) *float64 { return &b.GravityScale }),
			component.NonNegative("max_slope", "The steepest slope that it walks on, in degrees up to 90. A steeper one is a wall.", func(b *Body) *float64 { return &b.MaxSlope }),
			component.NonNegative("bounce", "From 0 to 1: the share of its speed into a surface that it keeps.", func(b *Body) *float64 { return &b.Bounce }),
			component.NonNegative("friction", "The ground slows it by this times its gravity.", func(b *Body) *float64 { return &b.Friction }),
			component.Bool("pushable", "If its collider is solid, other bodies can push it.", func(b *Body) *bool { return &b.Pushable }),
		},
		AfterRead: checkBodyRanges,
	})
	d.ops = bodyOps()
	d.lua = []luaFunc{
		touchingFunc("is_on_ground", "Whether its body stands on something.", physics.Below),
		touchingFunc("is_against_wall", "Whether a wall touches its body.", physics.Left|physics.Right),
		entityFunc("get_ground_normal", "", "x, y", "The normal of what its body stands on, or 0, 0.", func(call luaCall) error {
			return call.returns(types.Vec2Value(c.groundNormal(call.slot())))
		}),
	}
	return d
}

func checkBodyRanges(r *component.Reader, written *source.Value, _ Body, b *Body) {
	if v := written.Get("bounce"); v != nil && b.Bounce > 1 {
		r.Errorf(v.Pos, "body bounce is from 0 to 1, not %s", v)
	}
	if v := written.Get("max_slope"); v != nil && b.MaxSlope > 90 {
		r.Errorf(v.Pos, "body max_slope is from 0 to 90 degrees, not %s", v)
	}
}

func (c *bodyColumns) groundNormal(slot int) geom.Vec2 {
	if !c.touches(slot, physics.Below) {
		return geom.Vec2{}
	}
	return c.bodies.at(slot).Ground
}

// touches reports whether an entity has a body that touches a solid on any of some sides.
func (c *bodyColumns) touches(slot int, sides physics.Side) bool {
	b := c.bodies.at(slot)
	return b != nil && b.Touching&sides != 0
}

func touchingFunc(name, summary string, sides physics.Side) luaFunc {
	return entityFunc(name, "", "bool", summary, func(c luaCall) error { return c.returns(types.BoolValue(c.w.touches(c.slot(), sides))) })
}

// body returns the lane's body, or else one that has never touched anything.
func (l lane) body() Body {
	if b := l.bodies.at(l.slot); b != nil {
		return *b
	}
	return defaultBody()
}

// againstWall looks right if dir is above 0, left if it is below, and both ways if it is 0.
func (l lane) againstWall(dir float64) bool {
	return dir >= 0 && l.touches(l.slot, physics.Right) || dir <= 0 && l.touches(l.slot, physics.Left)
}

func bodyOps() []op {
	dir := ops.Float("dir").Suggest(1)
	return inGroup("Body",
		dataOp("IsOnGround", types.Bool, "Whether the body stands on something.", nil, nil,
			func(l lane) geom.Vec2 { return fromBool(l.touches(l.slot, physics.Below)) }),
		dataOp("GetGroundNormal", types.Vec2, "The unit vector straight out of what the body stands on: [0, -1] on level ground, and zero in the air.", nil, nil,
			func(l lane) geom.Vec2 { return l.groundNormal(l.slot) }),
		dataOp("TimeSinceGround", types.Float, "The seconds since the body last stood on something.", nil, nil,
			func(l lane) geom.Vec2 { return fromFloat(l.body().FramesInAir * dt) }),
		dataOp("IsAgainstWall", types.Bool, "Whether a wall touches the body: on the right for dir above 0, the left below 0, or either.", nil, pins(dir.Or(0)),
			func(l lane) geom.Vec2 { return fromBool(l.againstWall(l.float(0))) }),
		dataOp("IsAtLedge", types.Bool, "Whether the ground ends just ahead: on the right for dir above 0, the left below 0.", nil, pins(dir),
			func(l lane) geom.Vec2 { return fromBool(l.atLedge(l.float(0))) }).castingRays(ledgeWork),
		dataOp("IsCrushed", types.Bool, "Whether solids press the body with nowhere for it to go.", nil, nil,
			func(l lane) geom.Vec2 { return fromBool(l.body().Crushed) }),
		setterOp(gravityScale), setterOp(colliderEnabled), setterOp(colliderSize),
		batchOp(ops.Op{Name: "Raycast", Kind: ops.Data, In: pins(ops.Vec2("delta")),
			Out:     pins(ops.Bool("hit"), ops.Vec2("point"), ops.Float("distance"), ops.EntityPin("entity")),
			Summary: "The first solid or tile on a line from this entity. With no hit, point is the line's end."}, raycast).castingRays(physics.MaxRayWork),
		dataOp("CanSee", types.Bool, "Whether another entity is within range, with no solid or tile between.", nil,
			pins(ops.EntityPin("entity"), ops.Float("range").Or(200)), canSee).reading(position).castingRays(physics.MaxRayWork),
	)
}
