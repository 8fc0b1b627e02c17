package world

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

func looksOps() []op {
	color := vm.Pin{Name: "color", Type: graph.String, HasDefault: true, Default: graph.StringValue("#ffffff")}
	return inGroup("Looks",
		actionOp("SetSpriteColor", "Tints the sprite, or else the text. Each part is from 0 to 1.", nil,
			pins(vm.Float("r").Try(1), vm.Float("g").Try(1), vm.Float("b").Try(1), vm.Float("a").Or(1)), setSpriteColor).writing(tint, alpha),
		setterOp(alpha), setterOp(flipX),
		actionOp("Face", "Mirrors the sprite when dir is below 0, and not when it is above. At 0, leaves it.", nil, pins(vm.Float("dir").Try(1)), func(l lane) {
			if dir := l.float(0); dir != 0 {
				l.set(flipX, fromBool(dir < 0))
			}
		}).writing(flipX),
		dataOp("GetFacing", graph.Float, "-1 if the sprite is mirrored, else 1.", nil, nil, func(l lane) geom.Vec2 { return fromFloat(l.facing()) }),
		commandOp("PlayAnimation", "Plays one of the sprite's animations. One that is already playing is not restarted.",
			pins(vm.Named("anim_id", project.NamesAnimation)), nil,
			func(w *World, c *vm.Command) { w.playAnimation(c.Entity, c.Node.Params[0].Symbol, 0) },
		).checkedBy(func(l lane) string { return l.checkAnimation(l.self, l.symbolParam(0)) }).unlessLocked(animation),
		commandOp("StopAnimation", "Holds the sprite on its present frame.", nil, nil,
			func(w *World, c *vm.Command) { w.stopAnimation(c.Entity) }).unlessLocked(animation),
		actionOp("SetText", "Sets the entity's text. In it, {value} shows the value.", nil, pins(vm.String("text"), vm.Float("value").Or(0)), setText).writing(textContent),
		commandOp("ShakeCamera", "Shakes the picture by some pixels, dying away.", nil, pins(vm.Float("strength").Or(3), vm.Float("seconds").Or(0.25)),
			func(w *World, c *vm.Command) { w.startShake(c.In(0).X, c.In(1).X) }),
		commandOp("Burst", `Throws out particles of a color, "#rrggbb", from this entity.`, pins(color),
			pins(vm.Float("count").Or(10), vm.Float("speed").Or(70), vm.Float("seconds").Or(0.45), vm.Float("gravity").Or(0), vm.Float("size").Or(2), vm.Vec2("offset").Or(0)),
			func(w *World, c *vm.Command) {
				w.addBurst(c.At.Add(c.In(5)), c.Node.Params[0].Value.Text, c.In(0).X, c.In(1).X, c.In(2).X, c.In(3).X, c.In(4).X)
			}).checkedBy(func(l lane) string { return checkColor(l.textParam(0)) }),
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

func soundOps() []op {
	volume := pins(vm.Float("volume").Or(1))
	return inGroup("Sound",
		commandOp("PlaySound", "Plays a sound file once.", pins(vm.Named("sound_id", project.NamesSound)), volume, func(w *World, c *vm.Command) {
			w.metrics.Commands++
			w.sounds = append(w.sounds, newSound(c.Node.Params[0].Symbol, c.In(0).X))
		}),
		commandOp("PlayMusic", "Loops a sound file, through changes of scene. Music that is already playing is not restarted.",
			pins(vm.Named("sound_id", project.NamesMusic)), volume,
			func(w *World, c *vm.Command) { w.music = newSound(c.Node.Params[0].Symbol, c.In(0).X) }),
		commandOp("StopMusic", "Stops the music.", nil, nil, func(w *World, _ *vm.Command) { w.music.Path = 0 }),
	)
}
