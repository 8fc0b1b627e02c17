package world

import (
	"regexp"
	"strings"
	"testing"

	"pinwheel/internal/game/input"
)

const everyFunction = `
function on_start(e)
  local other = World.find("Other")
  Entity.set_position(e, 8, 8); Entity.set_velocity(e, 0, 0); Entity.set_rotation(e, 1); Entity.set_scale(e, 2, 3)
  Entity.set_alpha(e, 0.5); Entity.set_flip_x(e, true); Entity.set_gravity_scale(e, 0); Entity.set_collider_size(e, 4, 6)
  Entity.set_collider_enabled(e, true); Entity.set_hitbox_enabled(e, false); Entity.set_health(e, 2); Entity.set_invulnerable_seconds(e, 0)
  assert(Entity.get_rotation(e) == 1 and select(2, Entity.get_scale(e)) == 3 and Entity.get_alpha(e) == 0.5 and Entity.get_flip_x(e))
  assert(Entity.get_gravity_scale(e) == 0 and Entity.get_collider_size(e) == 4 and Entity.get_collider_enabled(e) and not Entity.get_hitbox_enabled(e))
  assert(Entity.get_invulnerable_seconds(e) == 0 and Entity.get_health(other) == nil and Entity.get_position(nil) == nil)
  Entity.add_tag(e, "a"); Entity.add_tag(other, "a"); Entity.remove_tag(e, "a"); Entity.set_custom(e, "C", "f", 4); Entity.set_var(e, "to", {1, 2})
  assert(not Entity.has_tag(e, "a") and #World.with_tag("a") == 1 and World.nearest("a", 0, 0) == other and Entity.get_custom(e, "C", "f") == 4)
  assert(select(2, Entity.get_var(e, "to")) == 2 and Entity.get_name(other) == "Other" and World.raycast(8, 8, 100, 8) == 16)
  assert(select(2, World.next_step(8, 8, 40, 8)) == 24 and not Entity.is_on_ground(e) and not Entity.is_against_wall(e) and Entity.get_ground_normal(e) == 0)
  assert(Input.held("jump") and Input.pressed("Space") and not Input.released("jump") and Input.axis() == 0 and Input.mouse() == 0)
  Game.set("name", "Fox"); Game.reset_values(); Game.add("score", 2)
  assert(Game.get("score") == 2 and Game.get("name") == nil and Game.scene() == "main" and not Game.is_paused() and Game.time() > 0)
  Entity.set_color(e, 1, 0, 0); Entity.set_text(e, "{value}!", 7); Entity.play_animation(e, "run"); Entity.stop_animation(e)
  Entity.apply_force(e, 0, 60); Entity.damage(e, 1); Entity.despawn(other); World.spawn("p", 5, 5, 60, 0)
  Effect.shake(2, 1); Effect.burst(0, 0, "#ff0000"); Sound.play("a.wav"); Sound.stop_music(); Sound.play_music("b.wav"); Game.set_paused(false)
  Entity.set_max_health(e, 3); Entity.set_frame(e, 2); Entity.set_layer(e, 4); assert(Entity.get_max_health(e) == 3 and Entity.get_frame(e) == 2 and Entity.get_layer(e) == 4)
  local menu = World.find("Menu")
  Entity.set_zoom(menu, 1); Entity.set_enabled(menu, true); Entity.set_opacity(menu, 2); Entity.set_box_size(menu, 5, 6); Entity.set_box_offset(menu, 7, 8)
  assert(Entity.get_zoom(menu) == 1 and Entity.get_enabled(menu) and Entity.get_opacity(menu) == 1 and Entity.get_box_size(menu) == 5 and Entity.get_box_offset(menu) == 7)
  assert(not Entity.was_clicked(menu) and not Entity.is_revealing(e) and Input.hovered() == nil and Input.focus() == nil)
  Input.set_focus(menu); Game.fade_to_scene("main", 9); Game.quit()
  assert(not Game.has_save("a") and World.get_tile(8, 8) == 0 and World.get_tile_property(8, 8, "cost") == nil)
  Game.save("a"); Game.delete_save("a")
  if Game.has_save("a") then Game.load("a"); World.set_tile(8, 8, 0, "Ground") end -- these two have tests of their own
  if Game.has_save("a") then Entity.spawn_child(e, "p", 0, 0); Dialogue.say("a"); Dialogue.choose("a", {"b"}, "c"); Dialogue.cancel() end -- and so do these
  state.other = other
end
function on_update(e)
  if Game.time() > 0.02 then
    assert(not Entity.is_alive(state.other) and Entity.get_health(e) == 1 and select(2, Entity.get_velocity(e)) == 1)
    assert(Entity.get_spawner(World.nearest("p", 0, 0)) == e and Entity.get_state(e) == "s")
    Log("done"); Game.change_scene("main")
  end
end`

// A WAV file of two samples.
const click = "RIFF&\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00@\x1f\x00\x00@\x1f\x00\x00\x01\x00\x08\x00data\x02\x00\x00\x00\x00\xff"

func TestEveryLuaFunction(t *testing.T) {
	for _, f := range luaFuncs(newState().declareComponents()) {
		if !regexp.MustCompile(`\b` + f.Name + `\(`).MatchString(everyFunction + childrenScript + spawnChildScript + dialogueScript) {
			t.Errorf("%s is not tried", f.Name)
		}
	}
	r := startGame(t, fileSet{
		mainScene: scene("", "E: 'script': {'path': 's.lua'}, 'sprite': {'animations': {'run': {'frames': [0]}}}, 'text': {}, 'collider': {}, 'body': {}, 'health': {'max': 3}, 'hitbox': {}"+runs("e"),
			"Other: ", "Menu: "+at(320, 180)+", 'box': {}, 'button': {}, 'camera': {}", "Map: 'tilemap': {'path': 'm.tmj'}"),
		"assets/a.wav": click, "assets/b.wav": click,
		"assets/s.lua": everyFunction, "assets/m.tmj": walls(" # ", "   "), "assets/prefabs/p.prefab": "'components': {'tags': ['p']}",
		"assets/e.behavior": "'vars': {'to': {'type': 'vec2'}}, 'root': 'm', 'nodes': [{'id': 'm', 'op': 'StateMachine', 'states': ['s']}, {'id': 's', 'op': 'State'}]",
	})
	r.keys.Down = input.Of("Space")
	r.run(1)
	e := r.Named("E")
	equal(t, "the text", r.texts.at(e.Slot()).DisplayText(r.World, e), "7!")
	equal(t, "sounds and bursts", len(r.Sounds())+len(r.bursts), 2)
	r.run(1)
	r.wantLog("2:done")
	equal(t, "the scene has restarted", r.Alive(e), false)
}

func TestAScriptReloadsWithItsStateAndStopsAlone(t *testing.T) {
	script := "state = {n = 0}\nfunction on_update(e)\n  state.n = state.n + 1\n  Log('old', state.n)\nend"
	r := startGame(t, fileSet{mainScene: scene("", "E: 'script': {'path': 's.lua'}"), "assets/s.lua": script})
	for _, next := range []string{"function (", strings.Replace(script, "Log('old', state.n)", "Entity.set_health(e, 1)", 1), strings.Replace(script, "old", "new", 1)} {
		r.run(1)
		if r.Frame() == 3 && !strings.Contains(r.ScriptProblems().String(), "s.lua:4:") {
			t.Errorf("the problems are %q", r.ScriptProblems())
		}
		r.edit(fileSet{"assets/s.lua": next})
	}
	r.run(1)
	r.wantLog("1:old=1 2:old=2 4:new=4")
}

func TestAScriptsBadNumberIsAFaultAndItGoesOn(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:           scene("", "E: 'script': {'path': 's.lua'}"+runs("e")),
		"assets/e.behavior": "'vars': {'to': {'type': 'vec2'}}",
		"assets/s.lua":      "function on_start(e)\nEntity.set_position(e, 1, 0/0); Entity.set_var(e, 'to', {math.huge, 1}); Entity.set_var(e, 'to', 1, 0/0)\nLog('on', Entity.get_var(e, 'to')) end",
	})
	r.run(1)
	if len(r.faults) != 3 || !strings.HasPrefix(r.faults[0], "assets/s.lua:2: Entity.set_position(e, x, y): y is not a finite") {
		t.Errorf("the faults are %q", r.faults)
	}
	r.faults = nil
	r.wantLog("1:on=0")
	r.wantAt("E", 0, 0)
}

func TestScriptsCommandsGoOldestEntityFirst(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:      scene("", "A: 'script': {'path': 's.lua'}", "B: 'script': {'path': 's.lua'}"),
		"assets/s.lua": "function on_start(e) Log(Entity.get_name(e)) end; function on_update() Log('update') end",
	})
	r.run(1)
	r.wantLog("1:A 1:update 1:B 1:update")
}

func TestAScriptWinsOnlyTheFieldsThatItWrote(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:           scene("", "E: 'script': {'path': 's.lua'}, 'sprite': {'animations': {'a': {'frames': [4]}, 'b': {'frames': [5]}}}"+runs("e")),
		"assets/s.lua":      "function on_start(e) Entity.set_velocity(e, 60, 0); Entity.play_animation(e, 'a') end",
		"assets/e.behavior": flow("", "'OnSpawn'", "'PlayAnimation', 'params': {'anim_id': 'b'}", "'ApplyForce', 'in': {'force': {'value': [0, 3600]}}"),
	})
	r.run(1)
	r.wantAt("E", 1, 1)
	e := r.Named("E")
	equal(t, "the sprite's frame", r.sprites.at(e.Slot()).CurrentFrame(r.World, e), 4)
}

func TestAMissingSoundAndABadColorAreReported(t *testing.T) {
	r := startGame(t, fileSet{mainScene: scene("", "E: 'script': {'path': 's.lua'}"),
		"assets/s.lua": `function on_start() Sound.play("a.wav"); Sound.play_music("s.lua"); Effect.burst(0, 0, "red") end`})
	r.Step(input.State{}, nil)
	var faults []string
	for _, f := range r.rt.NewFaults() {
		faults = append(faults, f.Message)
	}
	equal(t, "faults", strings.Join(faults, " | "), `there is no sound "a.wav"; its path starts at assets/ | there is no sound "s.lua"; its path starts at assets/`)
	equal(t, "the color is refused", strings.Contains(r.ScriptProblems().String(), `"red" is not a color`), true)
}
