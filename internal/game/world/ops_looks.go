package world

import (
	"fmt"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// checkAnimation gives a fault unless the entity's sprite has such an animation.
func (w *World) checkAnimation(e vm.Entity, name vm.Symbol) string {
	switch {
	case !w.Alive(e):
		return ""
	case w.sprites.at(e.Slot()) == nil:
		return lacks("sprite")
	case w.Spec(e).Animations[name] == nil:
		return w.noSuch(project.NamesAnimation, name)
	}
	return ""
}

// animate starts an animation, unless the sprite already shows it and no task
// requested it anew. So asking in every frame holds one on its last frame.
func (w *World) animate(e vm.Entity, name vm.Symbol, request float64) {
	if s := w.sprites.at(e.Slot()); s != nil && w.Alive(e) && (request != 0 || s.Animation != name || s.Stopped) {
		s.Animation, s.Elapsed, s.Stopped, s.Request = name, 0, false, request
	}
}

func (w *World) stopAnimation(e vm.Entity) {
	if s := w.sprites.at(e.Slot()); s != nil && w.Alive(e) {
		s.Stopped, s.Request = true, 0
	}
}

// animating makes a command give way to a script that has set the animation in this frame.
func animating(op vm.Op) vm.Op {
	queue := op.Run
	op.Run = func(b *vm.Batch) {
		all := b.Sel
		for k, i := range all {
			if b.Sel = all[k : k+1]; Of(b).locks.has(b.Entity(i).Slot(), animation) {
				b.Skip(i)
			} else {
				queue(b)
			}
		}
	}
	return op
}

func (w *World) startShake(strength, seconds float64) {
	w.Shake = shake{Strength: strength, Start: w.Ticks, Frames: int64(w.rt.Frames(seconds))}
}

func (w *World) burst(at geom.Vec2, color vm.Symbol, count, speed, seconds, gravity, size float64) {
	tint, _ := project.ParseColor(w.text(color)) // it has passed checkColor
	w.addBurst(Burst{
		At: at, Color: tint, Count: int64(max(0, min(count, maxParticles))), Frames: int64(w.rt.Frames(min(seconds, 60))),
		Speed: speed, Gravity: gravity, Size: size,
	})
}

func checkColor(text string) (fault string) {
	if _, ok := project.ParseColor(text); !ok {
		return fmt.Sprintf(`%.60q is not a color; write "#rrggbb"`, text)
	}
	return ""
}

func setSpriteColor(l lane) {
	switch color := l.colorOf(l.slot); {
	case color == nil:
		l.missing("sprite or text")
	case l.locks.has(l.slot, tint):
		l.b.Skip(l.i)
	default:
		for k := range color {
			if k < 3 || !l.locks.has(l.slot, alpha) {
				color[k] = unit(l.float(k))
			}
		}
	}
}

func setText(l lane) {
	switch t := l.texts.at(l.slot); {
	case t == nil:
		l.missing("text")
	case l.locks.has(l.slot, words):
		l.b.Skip(l.i)
	default:
		t.Text, t.Value = vm.Symbol(l.float(0)), l.float(1)
	}
}

func looksOps() []vm.Op {
	color := vm.Pin{Name: "color", Type: graph.String, HasDefault: true, Default: graph.StringValue("#ffffff")}
	return vm.InGroup("Looks",
		write("SetSpriteColor", "Tints the sprite, or else the text. Each part is from 0 to 1.", nil,
			pins(vm.Float("r").Try(1), vm.Float("g").Try(1), vm.Float("b").Try(1), vm.Float("a").Or(1)), setSpriteColor),
		setter("SetSpriteAlpha", alpha, vm.Float("alpha").Try(1), "Sets how opaque the sprite, or else the text, is: from 0 to 1."),
		setter("SetFlip", flipX, vm.Bool("flip_x"), "Mirrors the sprite left to right, or not."),
		write("Face", "Mirrors the sprite when dir is below 0, and not when it is above. At 0, leaves it.", nil, pins(vm.Float("dir").Try(1)), func(l lane) {
			if dir := l.float(0); dir != 0 {
				l.assign(flipX, truth(dir < 0))
			}
		}),
		read("GetFacing", graph.Float, "-1 if the sprite is mirrored, else 1.", nil, nil, func(l lane) geom.Vec2 { return scalar(1 - 2*l.property(flipX).X) }),
		animating(checked(command("PlayAnimation", "Plays one of the sprite's animations. One that is already playing is not restarted.",
			pins(vm.Named("anim_id", project.NamesAnimation)), nil,
			func(w *World, c *vm.Command) { w.animate(c.Entity, c.Node.Params[0].Symbol, 0) }),
			func(l lane) string { return l.checkAnimation(l.self, l.named()) })),
		animating(command("StopAnimation", "Holds the sprite on its present frame.", nil, nil, func(w *World, c *vm.Command) { w.stopAnimation(c.Entity) })),
		write("SetText", "Sets the entity's text. In it, {value} shows the value.", nil, pins(vm.String("text"), vm.Float("value").Or(0)), setText),
		command("ShakeCamera", "Shakes the picture by some pixels, dying away.", nil, pins(vm.Float("strength").Or(3), vm.Float("seconds").Or(0.25)),
			func(w *World, c *vm.Command) { w.startShake(c.In(0).X, c.In(1).X) }),
		checked(command("Burst", `Throws out particles of a color, "#rrggbb", from this entity.`, pins(color),
			pins(vm.Float("count").Or(10), vm.Float("speed").Or(70), vm.Float("seconds").Or(0.45), vm.Float("gravity").Or(0), vm.Float("size").Or(2), vm.Vec2("offset").Or(0)),
			func(w *World, c *vm.Command) {
				w.burst(c.At.Add(c.In(5)), c.Node.Params[0].Symbol, c.In(0).X, c.In(1).X, c.In(2).X, c.In(3).X, c.In(4).X)
			}), func(l lane) string { return checkColor(l.text(l.named())) }),
	)
}

func (w *World) playSound(path vm.Symbol, volume float64) {
	w.sounds = append(w.sounds, Sound{path, max(0, volume)})
}

func soundOps() []vm.Op {
	volume := pins(vm.Float("volume").Or(1))
	return vm.InGroup("Sound",
		command("PlaySound", "Plays a sound file once.", pins(vm.Named("sound_id", project.NamesSound)), volume, func(w *World, c *vm.Command) {
			w.metrics.Commands++
			w.playSound(c.Node.Params[0].Symbol, c.In(0).X)
		}),
		command("PlayMusic", "Loops a sound file, through changes of scene. Music that is already playing is not restarted.",
			pins(vm.Named("sound_id", project.NamesMusic)), volume,
			func(w *World, c *vm.Command) { w.Music, w.Volume = c.Node.Params[0].Symbol, max(0, c.In(0).X) }),
		command("StopMusic", "Stops the music.", nil, nil, func(w *World, _ *vm.Command) { w.Music = 0 }),
	)
}
