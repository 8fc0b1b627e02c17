package world

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/physics"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/script"
	"pinwheel/internal/geom"
)

func (w *World) luaAPI() []script.Func {
	return slices.Concat(w.propertyFuncs(), w.entityFuncs(), w.looksFuncs(), w.worldFuncs(), w.gameFuncs(), w.inputFuncs())
}

func (w *World) entityFuncs() []script.Func {
	tag := func(name, summary string, on bool) script.Func {
		return w.method(name, "tag:s", "", summary, func(c call) error {
			w.setTag(c.slot(), c.keep(1), on)
			w.locks.lockKey(c.slot(), c.name(1))
			return nil
		})
	}
	touching := func(name, summary string, sides physics.Side) script.Func {
		return w.method(name, "", "bool", summary, func(c call) error {
			body := w.bodies.at(c.slot())
			return c.gives(graph.BoolValue(body != nil && physics.Side(body.Touching)&sides != 0))
		})
	}
	customKey := func(c call) string { return project.CustomKey(c.Args[1].Text, c.Args[2].Text) }
	return []script.Func{
		w.function("Entity.is_alive", "e:e", "bool", "Whether it exists.", func(c call) error { return c.gives(graph.BoolValue(w.Alive(c.entity()))) }),
		w.method("get_name", "", "string", "Its name in the scene, or its prefab's id.", func(c call) error { return c.gives(graph.StringValue(w.Name(c.entity()))) }),
		w.method("get_spawner", "", "entity", "What spawned it.", func(c call) error { return c.gives(entityValue(w.records[c.slot()].Spawner)) }),
		w.method("get_state", "", "string", "The state of its root machine.", func(c call) error {
			if view, ok := w.rt.View(c.entity()); ok && view.CurrentState() != "" {
				c.Return(graph.StringValue(view.CurrentState()))
			}
			return nil
		}),
		w.method("get_var", "name:s", "value", "A var of its behavior, or nil if it has none of that name. A vec2 comes as x, y.", func(c call) error {
			if value, _, exists := w.rt.Var(c.entity(), c.name(1)); exists {
				c.Return(value)
			}
			return nil
		}),
		w.method("set_var", "name:s value:any", "", "Writes a var. A vec2 is {x, y}, and nil unsets it.", call.setVar),
		w.method("has_tag", "tag:s", "bool", "Whether it has a tag.", func(c call) error { return c.gives(graph.BoolValue(w.tags.has(c.slot(), c.name(1)))) }),
		tag("add_tag", "Gives it a tag.", true),
		tag("remove_tag", "Takes a tag from it.", false),
		w.method("get_custom", "component:s field:s", "number", "A number of its custom component, or 0.", func(c call) error {
			return c.gives(graph.FloatValue(w.custom.get(c.slot(), vm.SymbolOf(customKey(c)))))
		}),
		w.method("set_custom", "component:s field:s value:f", "", "Sets a number of its custom component.", func(c call) error {
			key := w.content.Symbols.Intern(customKey(c))
			w.custom.set(c.slot(), key, c.number(3))
			w.locks.lockKey(c.slot(), key)
			return nil
		}),
		w.method("apply_force", "x:f y:f", "", "Accelerates it in this frame.", func(c call) error {
			if !w.addForce(c.slot(), c.point(1)) {
				return w.scriptFault(c.Self, vm.NotFinite)
			}
			return nil
		}),
		touching("is_on_ground", "Whether its body stands on something.", physics.Below),
		touching("is_against_wall", "Whether a wall touches its body.", physics.Left|physics.Right),
		w.method("damage", "amount:f", "", "Hurts it, at the end of the frame.", func(c call) error {
			victim, by, amount := c.entity(), c.Self, c.number(1)
			return c.later(func() { w.pending = w.hurt(victim, by, amount, w.pending) })
		}),
		w.method("despawn", "seconds:f?", "", "Removes it at the end of the frame, or after some seconds.", func(c call) error {
			e := c.entity()
			if len(c.Args) == 1 {
				return c.later(func() { w.despawn(e) })
			}
			w.despawnAfter(e, c.number(1))
			return nil
		}),
	}
}

func (w *World) looksFuncs() []script.Func {
	return []script.Func{
		w.method("set_color", "r:f g:f b:f a:f?", "", "Tints its sprite, or else its text. Each number is from 0 to 1.", func(c call) error {
			color := w.colorOf(c.slot())
			if color == nil {
				return errors.New(lacks("sprite or text"))
			}
			*color = project.Color{unit(c.number(1)), unit(c.number(2)), unit(c.number(3)), unit(c.numberOr(4, 1))}
			w.locks.lock(c.slot(), tint)
			w.locks.lock(c.slot(), alpha)
			return nil
		}),
		w.method("set_text", "text:s value:f?", "", "Sets its text. In it, {value} shows the value.", func(c call) error {
			t := w.texts.at(c.slot())
			if t == nil {
				return errors.New(lacks("text"))
			}
			t.Text, t.Value = c.keep(1), c.numberOr(2, 0)
			w.locks.lock(c.slot(), words)
			return nil
		}),
		w.method("play_animation", "name:s", "", "Plays one of its sprite's animations.", func(c call) error {
			fault := w.checkAnimation(c.entity(), c.keep(1))
			if fault == "" {
				w.animate(c.entity(), c.name(1), 0)
				w.locks.lock(c.slot(), animation)
			}
			return failure(fault)
		}),
		w.method("stop_animation", "", "", "Holds its sprite on the present frame.", func(c call) error {
			w.stopAnimation(c.entity())
			w.locks.lock(c.slot(), animation)
			return nil
		}),
		w.function("Effect.shake", "strength:f seconds:f", "", "Shakes the picture.", func(c call) error { w.startShake(c.number(0), c.number(1)); return nil }),
		w.function("Effect.burst", "x:f y:f color:s count:f? speed:f? seconds:f?", "", `Throws out particles of a color, "#rrggbb".`, func(c call) error {
			if fault := checkColor(c.Args[2].Text); fault != "" {
				return errors.New(fault)
			}
			w.burst(c.point(0), c.keep(2), c.numberOr(3, 10), c.numberOr(4, 70), c.numberOr(5, 0.45), 0, 2)
			return nil
		}),
		w.function("Sound.play", "path:s volume:f?", "", "Plays a sound file once.", func(c call) error {
			path, volume := c.keep(0), c.numberOr(1, 1)
			return cmp.Or(c.checkSound(), c.later(func() { w.playSound(path, volume) }))
		}),
		w.function("Sound.play_music", "path:s volume:f?", "", "Loops a sound file.", func(c call) error {
			w.Music, w.Volume = c.keep(0), max(0, c.numberOr(1, 1))
			return c.checkSound()
		}),
		w.function("Sound.stop_music", "", "", "Stops the music.", func(call) error { w.Music = 0; return nil }),
	}
}

// checkSound faults if the first argument names no sound. The script goes on, as a game can without one.
func (c call) checkSound() error {
	path := c.Args[0].Text
	if f := c.w.content.AssetAt(path); f != nil && project.KindOf(f.Path) == project.Sound {
		return nil
	}
	return c.w.scriptFault(c.Self, fmt.Sprintf("there is no sound %.200q; its path starts at assets/", path))
}

func (c call) tagged(k int) (found []vm.Entity) {
	c.Spend(len(c.w.order) / 16)
	for _, e := range c.w.order {
		if c.w.tags.has(e.Slot(), c.name(k)) {
			found = append(found, e)
		}
	}
	return found
}

func (c call) nearest() error {
	var best vm.Entity
	distance := func(e vm.Entity) float64 { return c.w.Locate(e).Sub(c.point(1)).Len() }
	for _, e := range c.tagged(0) {
		if best == 0 || distance(e) < distance(best) {
			best = e
		}
	}
	return c.gives(entityValue(best))
}

func (c call) spawn() error {
	w, id, at, spawner, seed := c.w, c.keep(0), c.point(1), c.Self, c.Random()
	if w.content.Prefab(id) == nil {
		return errors.New(w.noSuch(project.NamesPrefab, id))
	}
	speed, launched := geom.V(c.numberOr(3, 0), c.numberOr(4, 0)), len(c.Args) > 3
	return c.later(func() {
		if e, fault := w.spawn(id, at, spawner, seed); e == 0 {
			w.rt.Fault(spawner, nil, fault)
		} else if launched {
			w.vel[e.Slot()] = speed
		}
	})
}

func (c call) raycast() error {
	w, from, to := c.w, c.point(0), c.point(2)
	// What is charged must not depend on whether the index happens to be fresh.
	c.Spend(len(w.colliders.rows)/16 + int(min(to.Sub(from).Len(), 65536)/8))
	if !w.solidsListed {
		w.indexSolids()
		w.solidsListed = true
	}
	if hit := w.probes[0].Ray(from, to, w.filterOf(c.Self), 0); hit.Found {
		c.Return(graph.Vec2Value(from.Lerp(to, hit.Fraction)), entityValue(vm.Entity(hit.Owner)))
	}
	return nil
}

func (w *World) worldFuncs() []script.Func {
	return []script.Func{
		w.function("Log", "label:s value:f?", "", "Writes a line to the log.", func(c call) error {
			e, label, value, has := c.Self, c.Args[0].Text, c.numberOr(1, 0), len(c.Args) > 1
			c.Spend(len(label))
			return c.later(func() { w.rt.Log(e, label, value, has) })
		}),
		w.function("World.find", "name:s", "entity", "The entity of that name in the scene, or nil.", func(c call) error { return c.gives(entityValue(w.Find(c.name(0)))) }),
		w.function("World.with_tag", "tag:s", "list", "Every entity with a tag, oldest first.", func(c call) error { c.ReturnEntities(c.tagged(0)); return nil }),
		w.function("World.nearest", "tag:s x:f y:f", "entity", "The entity with a tag that is nearest to a point, or nil.", call.nearest),
		w.function("World.spawn", "prefab:s x:f y:f vx:f? vy:f?", "", "Makes an entity from a prefab, at the end of the frame.", call.spawn),
		w.function("World.raycast", "x:f y:f to_x:f to_y:f", "x, y, entity", "Where a line first meets a solid or a tile, or nil.", call.raycast),
		w.function("World.next_step", "x:f y:f to_x:f to_y:f", "x, y", "The first corner of a way around the tile map's walls, or nil.", func(c call) error {
			var corner [1]geom.Vec2
			if c.Spend(10_000); w.way(c.point(0), c.point(2), corner[:]) > 0 {
				c.Return(graph.Vec2Value(corner[0]))
			}
			return nil
		}),
	}
}

func (w *World) gameFuncs() []script.Func {
	return []script.Func{
		w.function("Game.get", "name:s", "value", "A game value, or nil.", func(c call) error {
			if value, ok := w.Value(c.Args[0].Text); ok {
				c.Return(value)
			}
			return nil
		}),
		w.function("Game.set", "name:s value:any", "", "Sets a game value, at once.", func(c call) error {
			c.Spend(len(w.values))
			w.setValue(c.keep(0), c.Args[1].Type, w.rt.Numbers(c.Args[1]))
			return nil
		}),
		w.function("Game.add", "name:s amount:f", "", "Adds to a game value, at once.", func(c call) error {
			c.Spend(len(w.values))
			return failure(w.addValue(c.keep(0), c.number(1)))
		}),
		w.function("Game.reset_values", "", "", "Puts the game values back as the settings start them.", func(call) error { w.resetValues(); return nil }),
		w.function("Game.time", "", "number", "The seconds played, without pauses.", func(c call) error { return c.gives(graph.FloatValue(w.Seconds())) }),
		w.function("Game.scene", "", "string", "The scene's name.", func(c call) error { return c.gives(graph.StringValue(w.SceneName())) }),
		w.function("Game.change_scene", "name:s", "", "Goes to a scene, or restarts this one, at the end of the frame.", func(c call) error {
			fault := w.checkScene(c.keep(0))
			if fault == "" {
				w.nextScene = c.name(0)
			}
			return failure(fault)
		}),
		w.function("Game.is_paused", "", "bool", "Whether the game has paused itself.", func(c call) error { return c.gives(graph.BoolValue(w.Paused)) }),
		w.function("Game.set_paused", "paused:b", "", "Pauses or unpauses the game, at the end of the frame.", func(c call) error {
			paused := c.number(0) != 0
			return c.later(func() { w.Paused = paused })
		}),
	}
}

func (w *World) inputFuncs() (funcs []script.Func) {
	for _, edge := range []string{"held", "pressed", "released"} {
		funcs = append(funcs, w.function("Input."+edge, "name:s", "bool", "Whether an input action, or else a key, is "+edge+" in this frame.", func(c call) error {
			keys := w.content.Action(c.name(0))
			if !keys.Any() {
				c.Spend(100)
				keys = input.Of(c.Args[0].Text)
			}
			if !keys.Any() {
				return fmt.Errorf("there is no action or key %q", c.Args[0].Text)
			}
			return c.gives(graph.BoolValue(w.at(edge, keys)))
		}))
	}
	return append(funcs,
		w.function("Input.axis", "", "x, y", "The arrows, WASD or the left stick.", func(c call) error { return c.gives(graph.Vec2Value(w.inputAxis())) }),
		w.function("Input.mouse", "", "x, y", "Where the mouse is in the world.", func(c call) error { return c.gives(graph.Vec2Value(w.pointer)) }),
	)
}
