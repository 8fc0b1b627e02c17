package world

import (
	"errors"
	"fmt"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/input"
)

// This file has the Lua functions that belong to no component and no property.

func entityFuncs() []luaFunc {
	return []luaFunc{
		globalFunc("Entity.is_alive", "e:entity", "bool", "Whether it exists.", func(c luaCall) error {
			return c.returns(types.BoolValue(c.w.Alive(c.entity())))
		}),
		entityFunc("get_name", "", "string", "Its name in the scene, or its prefab's id.", func(c luaCall) error {
			return c.returns(types.StringValue(c.w.Name(c.entity())))
		}),
		entityFunc("get_spawner", "", "entity", "What spawned it.", func(c luaCall) error {
			return c.returns(entityValue(c.w.records[c.slot()].Spawner))
		}),
		entityFunc("despawn", "seconds:float?", "", "Removes it at the end of the frame, or after some seconds.", func(c luaCall) error {
			w, e := c.w, c.entity()
			if len(c.Args) == 1 {
				return c.atBarrier(func() { w.despawn(e) })
			}
			w.despawnAfter(e, c.number(1))
			return nil
		}),
	}
}

func effectFuncs() []luaFunc {
	return []luaFunc{
		globalFunc("Effect.shake", "strength:float seconds:float", "", "Shakes the picture.", func(c luaCall) error {
			c.w.startShake(c.number(0), c.number(1))
			return nil
		}),
		globalFunc("Effect.burst", "x:float y:float color:string count:float? speed:float? seconds:float?", "", `Throws out particles of a color, "#rrggbb".`, func(c luaCall) error {
			if fault := checkColor(c.text(2)); fault != "" {
				return errors.New(fault)
			}
			c.w.addBurst(c.point(0), c.text(2), c.numberOr(3, 10), c.numberOr(4, 70), c.numberOr(5, 0.45), 0, 2)
			return nil
		}),
		globalFunc("Sound.play", "path:string volume:float?", "", "Plays a sound file once.", func(c luaCall) error {
			w, sound := c.w, newSound(c.intern(0), c.numberOr(1, 1))
			if err := c.checkSound(); err != nil {
				return err
			}
			return c.atBarrier(func() { w.sounds = append(w.sounds, sound) })
		}),
		globalFunc("Sound.play_music", "path:string volume:float?", "", "Loops a sound file.", func(c luaCall) error {
			c.w.music = newSound(c.intern(0), c.numberOr(1, 1))
			return c.checkSound()
		}),
		globalFunc("Sound.stop_music", "", "", "Stops the music.", func(c luaCall) error {
			c.w.music.Path = 0
			return nil
		}),
	}
}

// checkSound faults if the first argument names no sound. It is not an error, since a game can run without a sound.
func (c luaCall) checkSound() error {
	if fault := c.w.checkSound(c.text(0)); fault != "" {
		return c.w.scriptFault(c.Self, fault)
	}
	return nil
}

// What work costs a script, in Lua instructions.
const (
	entitiesPerInstruction = 16
	keyLookupCost          = 100
)

func worldFuncs() []luaFunc {
	return []luaFunc{
		globalFunc("Log", "label:string value:float?", "", "Writes a line to the log.", func(c luaCall) error {
			rt, e, label, value, hasValue := c.w.rt, c.Self, c.text(0), c.numberOr(1, 0), len(c.Args) > 1
			c.Spend(len(label))
			return c.atBarrier(func() { rt.Log(e, label, value, hasValue) })
		}),
		globalFunc("World.find", "name:string", "entity", "The entity of that name in the scene, or nil.", func(c luaCall) error {
			return c.returns(entityValue(c.w.Find(c.handle(0))))
		}),
		globalFunc("World.with_tag", "tag:string", "list", "Every entity with a tag, oldest first.", func(c luaCall) error {
			c.ReturnEntities(c.tagged(0))
			return nil
		}),
		globalFunc("World.nearest", "tag:string x:float y:float", "entity", "The entity with a tag that is nearest to a point, or nil.", luaNearest),
		globalFunc("World.spawn", "prefab:string x:float y:float vx:float? vy:float? vars:named?", "",
			"Makes an entity from a prefab, at the end of the frame. `vars` is a table of starting values for its vars, and may come straight after y.",
			func(c luaCall) error { return luaSpawn(c, 0, 0) }),
		globalFunc("World.raycast", "x:float y:float to_x:float to_y:float", "x, y, entity", "Where a line first meets a solid or a tile, or nil.", luaRaycast),
		globalFunc("World.next_step", "x:float y:float to_x:float to_y:float", "x, y", "The first corner of a way around the tile map's walls, or nil.", luaNextStep),
	}
}

// tagged lists the entities with the tag that is the kth argument, and charges for the search.
func (c luaCall) tagged(k int) []interp.Entity {
	c.Spend(len(c.w.order) / entitiesPerInstruction)
	return c.w.Tagged(c.text(k))
}

func luaNearest(c luaCall) error {
	var nearest interp.Entity
	distance := func(e interp.Entity) float64 { return c.w.Locate(e).Sub(c.point(1)).Len() }
	for _, e := range c.tagged(0) {
		if nearest == 0 || distance(e) < distance(nearest) {
			nearest = e
		}
	}
	return c.returns(entityValue(nearest))
}

func gameFuncs() []luaFunc {
	return []luaFunc{
		globalFunc("Game.get", "name:string", "value", "A game value, or nil.", luaGetValue),
		globalFunc("Game.set", "name:string value:declared", "", "Sets a game value, at once.", luaSetValue),
		globalFunc("Game.add", "name:string amount:float", "", "Adds to a game value, at once.", func(c luaCall) error {
			c.Spend(len(c.w.values))
			if fault := c.w.addToValue(c.intern(0), c.number(1)); fault != "" {
				return errors.New(fault)
			}
			return nil
		}),
		globalFunc("Game.reset_values", "", "", "Does what ResetGameValues does, at once.", func(c luaCall) error {
			c.w.resetValues()
			return nil
		}),
		globalFunc("Game.time", "", "number", "The seconds played, without pauses.", func(c luaCall) error { return c.returns(types.FloatValue(c.w.Seconds())) }),
		globalFunc("Game.scene", "", "string", "The scene's name.", func(c luaCall) error { return c.returns(types.StringValue(c.w.SceneName())) }),
		globalFunc("Game.change_scene", "name:string", "", "Goes to a scene, or restarts this one, at the end of the frame.", func(c luaCall) error {
			name := c.intern(0)
			if fault := c.w.checkScene(name); fault != "" {
				return errors.New(fault)
			}
			c.w.nextScene = name
			return nil
		}),
		globalFunc("Game.is_paused", "", "bool", "Whether the game has paused itself.", func(c luaCall) error { return c.returns(types.BoolValue(c.w.paused)) }),
		globalFunc("Game.set_paused", "paused:bool", "", "Pauses or unpauses the game, at the end of the frame.", func(c luaCall) error {
			w, paused := c.w, c.number(0) != 0
			return c.atBarrier(func() { w.paused = paused })
		}),
	}
}

func inputFuncs() []luaFunc {
	return []luaFunc{
		keyFunc("held"), keyFunc("pressed"), keyFunc("released"),
		globalFunc("Input.axis", "", "x, y", "The arrows, WASD or the left stick.", func(c luaCall) error { return c.returns(types.Vec2Value(c.w.inputAxis())) }),
		globalFunc("Input.mouse", "", "x, y", "Where the mouse is in the world.", func(c luaCall) error { return c.returns(types.Vec2Value(c.w.mouseInWorld)) }),
	}
}

func keyFunc(edge string) luaFunc {
	return globalFunc("Input."+edge, "name:string", "bool", "Whether an input action, or else a key, is "+edge+" in this frame.", func(c luaCall) error {
		keys := c.w.content.Action(c.handle(0))
		if !keys.Any() {
			c.Spend(keyLookupCost)
			keys = input.Of(c.text(0))
		}
		if !keys.Any() {
			return fmt.Errorf("there is no action or key %q", c.text(0))
		}
		return c.returns(types.BoolValue(c.w.keysAre(edge, keys)))
	})
}
