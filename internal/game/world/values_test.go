package world

import (
	"fmt"
	"strings"
	"testing"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/game/project"
)

func (r *rig) wantValue(name, want string) {
	r.t.Helper()
	value, _ := r.Value(name)
	equal(r.t, fmt.Sprintf("in frame %d, game value %s", r.Frame(), name), value.JSON().String(), strings.ReplaceAll(want, "'", `"`))
}

func formula(pin, text string) string {
	return fmt.Sprintf("'in': {'%s': {'formula': %q}}", pin, text)
}

func logs(label, text string) string {
	return "'Log', 'params': {'label': '" + label + "'}, " + formula("value", text)
}

func changes(op, name, text string) string {
	return "'" + op + "', 'params': {'name': '" + name + "'}, " + formula("value", text)
}

func TestFieldsOfOtherEntitiesReadAsThePhaseBegan(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene: scene("", "A: 'tags': ['a'], 'health': {'max': 5}"+runs("a"), "E: "+at(0, 0)+runs("e")),
		"assets/a.behavior": "'root': 'm', 'nodes': [{'id': 'm', 'op': 'StateMachine', 'states': ['s']}, {'id': 's', 'op': 'State', 'entry': ['both']}, {'id': 'both', 'op': 'Sequence', 'children': ['turn', 'hurt']}, " +
			"{'id': 'turn', 'op': 'SetRotation', 'in': {'rot': {'value': 2}}}, {'id': 'hurt', 'op': 'SetHealth', 'in': {'health': {'value': 3}}}]",
		"assets/e.behavior": flow("'vars': {'a': {'type': 'entity', 'default': 'A'}, 'none': {'type': 'entity'}}, ", "'OnTick'",
			logs("a", `a.rotation * 1000 + a.health * 100 + a.max_health * 10 + (a.state == "s" ? 1 : 0)`),
			logs("rest", `a.name == "A" and a.alive and tagged("a") == [a] and not none.alive and none.name + none.state == "" ? none.health + a.scale.x : -1`)),
	})
	r.run(2)
	r.wantLog("1:a=550 1:rest=1 2:a=2351 2:rest=1")
}

func TestANewVarRecompilesOnlyTheBehaviorsThatReadVars(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene: scene(""), "assets/a.behavior": "'vars': {'armor': {'type': 'float'}}",
		"assets/reads.behavior": flow("", "'OnTick'", logs("x", "self.vars.armor")), "assets/other.behavior": flow("", "'OnTick'", logs("x", "1")),
	})
	reads, other := r.content.Program("reads.behavior"), r.content.Program("other.behavior")
	r.edit(fileSet{"assets/a.behavior": "'vars': {'armor': {'type': 'float', 'default': 2}}"})
	equal(t, "the reader after a new default", r.content.Program("reads.behavior"), reads)
	r.edit(fileSet{"assets/a.behavior": "'vars': {'armor': {'type': 'bool'}}"})
	equal(t, "the other behavior", r.content.Program("other.behavior"), other)
	equal(t, "the reader has an error", r.content.Problems.HasErrors(), true)
}

func TestAReloadKeepsTheFieldsOfAGameValue(t *testing.T) {
	declare := func(fields, start string) fileSet {
		return fileSet{project.SettingsFile: "'values': {'hero': {'type': '" + fields + "', 'default': " + start + "}}"}
	}
	files := declare("{hp: float, name: string}", "{'hp': 1}")
	files[mainScene] = scene("", "E: "+at(0, 0)+runs("e"))
	files["assets/e.behavior"] = flow("", "'OnSpawn'", changes("SetGameValue", "hero", `with(game.hero, "hp", 7)`))
	r := startGame(t, files)
	r.run(1)
	r.edit(declare("{mana: float, hp: float}", "{'hp': 1, 'mana': 4}"))
	r.wantValue("hero", "{'mana': 4, 'hp': 7}")
	r.edit(declare("string[]", "['a']"))
	r.wantValue("hero", "['a']")
}

func TestListCommandsApplyInOrder(t *testing.T) {
	r := startGame(t, fileSet{
		project.SettingsFile: "'values': {'bag': {'type': 'vec2[]', 'default': [[1, 2], [2, 1], [1, 2]]}, 'n': 1}",
		mainScene:            scene("", "E: "+at(0, 0)+runs("e")),
		"assets/e.behavior": flow("", "'OnSpawn'",
			changes("AppendGameValue", "bag", "[5, 5]"), changes("RemoveGameValue", "bag", "[1, 2]"), changes("RemoveGameValue", "bag", "[2, 2]"),
			changes("AppendGameValue", "new", "{a: 1, b: 2}"), changes("AppendGameValue", "new", "{b: 4, a: 3}"),
			changes("AppendGameValue", "lost", "1"), changes("SetGameValue", "lost", "9"), changes("AppendGameValue", "n", "1")),
	})
	r.run(1)
	r.wantValue("bag", "[[2, 1], [1, 2], [5, 5]]")
	r.wantValue("new", "[{'a': 1, 'b': 2}, {'a': 3, 'b': 4}]")
	r.wantValue("lost", "9")
	equal(t, "the faults", strings.Join(r.faults, "|"), `game value "n" is a float, not a float[]`)
}

func TestABuiltInValueIsNoListBeforeItIsSet(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:           scene("", "E: "+at(0, 0)+runs("e")),
		"assets/e.behavior": flow("", "'OnSpawn'", changes("AppendGameValue", "pinwheel_speed", "2")),
	})
	r.run(1)
	equal(t, "the faults", strings.Join(r.faults, "|"), `game value "pinwheel_speed" is a float, not a float[]`)
}

func TestManyAppendsStoreOneListAndStopAtTheLimit(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene: scene("", "E: "+at(0, 0)+runs("e")),
		"assets/e.behavior": strings.Replace(flow("", "'OnTick'", "'ForEach', "+formula("items", "range(60000)"), changes("AppendGameValue", "bag", "n1.item")),
			"'from': 'n1'", "'from': 'n1', 'out': 'body'", 1),
	})
	r.run(2)
	equal(t, "the length", len(r.rt.Heap().Tuple(heap.Handle(r.values[0].Value.X))), 100_000)
	equal(t, "the faults", strings.Join(r.faults, "|"), "the list would be over the limit of 100,000 items")
	equal(t, "the heap is small", r.rt.Heap().Size() < 4<<20, true)
}

func TestSpendingThatIsNeverAnsweredCostsNothing(t *testing.T) {
	const pay = "'SpendGameValue', 'params': {'name': 'gold'}, 'in': {'amount': {'value': 10}}"
	for name, c := range map[string]struct {
		behavior string
		between  func(*rig)
		want     string
	}{
		"answered": {flow("", "'OnSpawn'", pay), func(*rig) {}, "5"},
		"aborted": {"'root': 'pay', 'nodes': [{'id': 'pay', 'decorators': ['early'], 'op': " + pay + "}, " +
			"{'id': 'early', 'op': 'Condition', 'params': {'abort': 'self'}, 'in': {'cond': {'formula': 'age < 0.02'}}}]", func(*rig) {}, "15"},
		"removed by a reload": {flow("", "'OnSpawn'", pay), func(r *rig) { r.edit(fileSet{"assets/e.behavior": flow("", "'OnSpawn'")}) }, "15"},
		"its scene ends":      {flow("", "'OnSpawn'", pay), func(r *rig) { r.LoadScene("empty") }, "15"},
		"restarted":           {flow("", "'OnSpawn'", pay), func(r *rig) { r.Restart(r.Named("E")) }, "5"},
		"values reset":        {flow("", "'OnSpawn'", pay), func(r *rig) { r.resetValues(); r.LoadScene("empty") }, "15"},
	} {
		t.Run(name, func(t *testing.T) {
			r := startGame(t, fileSet{
				project.SettingsFile: "'values': {'gold': 15}", "scenes/empty.scene": scene(""),
				mainScene: scene("", "E: "+at(0, 0)+runs("e")), "assets/e.behavior": c.behavior,
			})
			r.run(1)
			var saved Snapshot
			r.Save(&saved)
			r.run(1)
			r.Restore(&saved)
			c.between(r)
			r.run(3)
			r.wantValue("gold", c.want)
			r.wantLog("")
			equal(t, "the open payments", len(r.payments), 0)
		})
	}
}

func TestAComputedNameOfNothingIsAFault(t *testing.T) {
	for op, pin := range map[string]string{"SpawnEntity": "prefab_id", "ChangeScene": "scene_id", "PlaySound": "sound_id", "PlayMusic": "sound_id", "PlayAnimation": "anim_id"} {
		node := "'" + op + "', " + formula(pin, `"no" + self.name`)
		if op == "SpawnEntity" {
			node = strings.Replace(node, "'in': {", "'in': {'at': {'value': [0, 0]}, ", 1)
		}
		r := startGame(t, fileSet{mainScene: scene("", "E: 'sprite': {}"+runs("e")), "assets/e.behavior": flow("", "'OnSpawn'", node, logs("after", "1"))})
		r.run(1)
		if len(r.faults) != 1 || !strings.Contains(r.faults[0], `"noE"`) || len(r.log) > 0 {
			t.Errorf("%s: the faults are %q, and the log %q", op, r.faults, r.log)
		}
	}
}

func TestATableOfDataIsFormattedWithALineForEachRow(t *testing.T) {
	const want = `{
  "version": 1,
  "values": {
    "bag": {"type": "float[]", "default": [1, 2]},
    "waves": {
      "type": "{at: vec2}[]",
      "default": [
        {"at": [1, 2]},
        {"at": [3, 4]}
      ]
    }
  }
}
`
	got, _ := project.Format(project.SettingsFile, []byte(strings.ReplaceAll(want, "\n", "")))
	equal(t, "the file", string(got), want)
}

func TestABuiltInValueHasItsStartingValueForEveryReader(t *testing.T) {
	const half = "'in': {'amount': {'value': 0.5}}"
	r := startGame(t, fileSet{
		mainScene:      scene("", "E: 'script': {'path': 's.lua'}"+runs("e")),
		"assets/s.lua": `function on_start(e) Log("script", Game.get("pinwheel_speed")); Game.add("pinwheel_speed", 2) end`,
		"assets/e.behavior": flow("", "'OnSpawn'",
			logs("node", `GetGameValue("pinwheel_music_volume")`), logs("formula", "game.pinwheel_fullscreen ? 0 : game.pinwheel_master_volume"),
			"'AddGameValue', 'params': {'name': 'pinwheel_music_volume'}, "+half, "'SpendGameValue', 'params': {'name': 'pinwheel_effects_volume'}, "+half),
	})
	r.run(2)
	r.wantLog("1:script=1 1:node=1 1:formula=1")
	r.wantValue("pinwheel_speed", "3")
	r.wantValue("pinwheel_music_volume", "1.5")
	r.wantValue("pinwheel_effects_volume", "0.5")
}

func TestAnOlderGamesValuesAreNotOptions(t *testing.T) {
	r := startGame(t, fileSet{project.SettingsFile: "'values': {'game_speed': 200, 'fullscreen': true}", mainScene: scene("")})
	equal(t, "the speed", r.Speed(), 1)
	equal(t, "the full screen", r.Fullscreen(), false)
}
