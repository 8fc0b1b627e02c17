package world

import (
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

func looksOps() []op {
	color := textPin("color", "#ffffff")
	return inGroup("Looks",
		actionOp("SetSpriteColor", "Tints the sprite, or else the text. Each part is from 0 to 1.", nil,
			pins(ops.Float("r").Suggest(1), ops.Float("g").Suggest(1), ops.Float("b").Suggest(1), ops.Float("a").Or(1)), setSpriteColor).captioned("tint {r}, {g}, {b}[, {a}]").writing(tint, alpha),
		setterOp(alpha), setterOp(flipX),
		actionOp("Face", "Mirrors the sprite when dir is below 0, and not when it is above. At 0, leaves it.", nil, pins(ops.Float("dir").Suggest(1)), func(l lane) {
			if dir := l.float(0); dir != 0 {
				l.set(flipX, fromBool(dir < 0))
			}
		}).writing(flipX),
		dataOp("GetFacing", types.Float, "-1 if the sprite is mirrored, else 1.", nil, nil, func(l lane) geom.Vec2 { return fromFloat(l.facing()) }),
		commandOp("PlayAnimation", "Plays one of the sprite's animations. One that is already playing is not restarted.",
			pins(ops.Named("anim_id", project.NamesAnimation)), nil,
			func(w *World, c *interp.Command) { w.playAnimation(c.Entity, c.Node.Params[0].Handle, 0) },
		).captioned("animate {anim_id}").checkedBy(func(l lane) string { return l.checkAnimation(l.self, l.nameParam()) }).unlessLocked(animation),
		commandOp("StopAnimation", "Holds the sprite on its present frame.", nil, nil,
			func(w *World, c *interp.Command) { w.stopAnimation(c.Entity) }).unlessLocked(animation),
		actionOp("SetText", "Sets the entity's text. In it, {value} shows the value.", nil, pins(ops.Prose("text"), ops.Float("value").Or(0)), setText).withKeywords("label").captioned("text = {text}").writing(textContent),
		commandOp("ShakeCamera", "Shakes the picture by some pixels, dying away.", nil, pins(ops.Float("strength").Or(3), ops.Float("seconds").Or(0.25)),
			func(w *World, c *interp.Command) { w.startShake(c.In(0).X, c.In(1).X) }).captioned("shake the camera"),
		commandOp("Burst", `Throws out particles of a color, "#rrggbb", from this entity.`, pins(color),
			pins(ops.Float("count").Or(10), ops.Float("speed").Or(70), ops.Float("seconds").Or(0.45), ops.Float("gravity").Or(0), ops.Float("size").Or(2), ops.Vec2("offset").Or(0)),
			func(w *World, c *interp.Command) {
				w.addBurst(c.At.Add(c.In(5)), c.Node.Params[0].Value.Text, c.In(0).X, c.In(1).X, c.In(2).X, c.In(3).X, c.In(4).X)
			}).captioned("burst of {count}").withColorParam(),
	)
}

// facing returns -1 if the entity has a sprite that is mirrored, and else 1.
func (l lane) facing() float64 {
	if s := l.sprites.at(l.slot); s != nil && s.FlipX {
		return -1
	}
	return 1
}

func setSpriteColor(l lane) {
	switch color := l.colorAt(l.slot); {
	case color == nil:
		l.faultMissing("sprite or text")
	case l.locks.has(l.slot, tint):
		l.skip()
	default:
		color[0], color[1], color[2] = clamp01(l.float(0)), clamp01(l.float(1)), clamp01(l.float(2))
		if !l.locks.has(l.slot, alpha) {
			color[3] = clamp01(l.float(3))
		}
	}
}
