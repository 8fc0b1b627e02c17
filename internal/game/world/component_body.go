package world

import (
	"math"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/geom"
)

// A Body falls, and is stopped by solids and tiles. The physics phase moves it: see World.move.
type Body struct {
	GravityScale float64

	FramesInAir float64      // since it last stood on something
	Touching    physics.Side // the sides on which it touches a solid
	Crushed     bool
}

func defaultBody() Body { return Body{GravityScale: 1, FramesInAir: 1 << 20} }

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
		},
	})
	d.ops = bodyOps()
	d.lua = []luaFunc{
		touchingFunc("is_on_ground", "Whether its body stands on something.", physics.Below),
		touchingFunc("is_against_wall", "Whether a wall touches its body.", physics.Left|physics.Right),
	}
	return d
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

// ray finds the first solid on a line that the lane's entity can hit, apart from one that it ignores.
func (l lane) ray(from, to geom.Vec2, ignore interp.Entity) physics.Hit {
	return l.probes[l.b.Core].Ray(from, to, l.filterOf(l.self), int64(ignore))
}

// atLedge reports whether the body stands on the ground, with no ground just past its front corner.
func (l lane) atLedge(dir float64) bool {
	shape, has := l.Collider(l.self)
	if !has || dir == 0 || !l.touches(l.slot, physics.Below) {
		return false
	}
	corner := shape.Center.Add(shape.Extent().Mul(geom.V(math.Copysign(1, dir), 1)))
	ahead := corner.Add(geom.V(math.Copysign(0.5, dir), 0))
	return !l.ray(ahead.Sub(geom.V(0, 1)), ahead.Add(geom.V(0, 4)), 0).Found
}

func raycast(b *interp.Batch) {
	for _, i := range b.Sel {
		l := laneOf(b, i)
		from, delta := l.pos[l.slot], l.vec(0)
		hit := l.ray(from, from.Add(delta), 0)
		reached := delta.Scale(hit.Fraction)
		l.setOutputs(fromBool(hit.Found), from.Add(reached), fromFloat(reached.Len()), fromEntity(interp.Entity(hit.Owner)))
	}
}

func canSee(l lane) geom.Vec2 {
	other, reach := l.entityInput(), l.float(1)
	from, to := l.pos[l.slot], l.positionOf(l.self, other)
	return fromBool(l.Alive(other) && to.Sub(from).Len() <= reach && !l.ray(from, to, other).Found)
}

func bodyOps() []op {
	dir := ops.Float("dir").Suggest(1)
	return inGroup("Body",
		dataOp("IsOnGround", types.Bool, "Whether the body stands on something.", nil, nil,
			func(l lane) geom.Vec2 { return fromBool(l.touches(l.slot, physics.Below)) }),
		dataOp("TimeSinceGround", types.Float, "The seconds since the body last stood on something.", nil, nil,
			func(l lane) geom.Vec2 { return fromFloat(l.body().FramesInAir * dt) }),
		dataOp("IsAgainstWall", types.Bool, "Whether a wall touches the body: on the right for dir above 0, the left below 0, or either.", nil, pins(dir.Or(0)),
			func(l lane) geom.Vec2 { return fromBool(l.againstWall(l.float(0))) }),
		dataOp("IsAtLedge", types.Bool, "Whether the ground ends just ahead: on the right for dir above 0, the left below 0.", nil, pins(dir),
			func(l lane) geom.Vec2 { return fromBool(l.atLedge(l.float(0))) }).readingSolids(),
		dataOp("IsCrushed", types.Bool, "Whether solids press the body with nowhere for it to go.", nil, nil,
			func(l lane) geom.Vec2 { return fromBool(l.body().Crushed) }),
		setterOp(gravityScale), setterOp(colliderEnabled), setterOp(colliderSize),
		batchOp(ops.Op{Name: "Raycast", Kind: ops.Data, In: pins(ops.Vec2("delta")),
			Out:     pins(ops.Bool("hit"), ops.Vec2("point"), ops.Float("distance"), ops.EntityPin("entity")),
			Summary: "The first solid or tile on a line from this entity. With no hit, point is the line's end."}, raycast).readingSolids(),
		dataOp("CanSee", types.Bool, "Whether another entity is within range, with no solid or tile between.", nil,
			pins(ops.EntityPin("entity"), ops.Float("range").Or(200)), canSee).reading(position).readingSolids(),
	)
}
