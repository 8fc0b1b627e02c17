package world

import (
	"strings"
	"testing"

	"pinwheel/internal/game/project"
)

const bagType = "{name: string, at: vec2, owners: entity[]}[]"

func gameWithScript(t *testing.T, script string, nodes ...string) *rig {
	t.Helper()
	return startGame(t, fileSet{
		project.SettingsFile:      "'values': {'pair': {'type': 'float[]'}}",
		mainScene:                 scene("", "E: 'script': {'path': 's.lua'}"+runs("e")),
		"assets/s.lua":            script,
		"assets/e.behavior":       flow("'vars': {'bag': {'type': '"+bagType+"'}, 'to': {'type': 'vec2'}}, ", nodes...),
		"assets/prefabs/p.prefab": "'components': {'tags': ['p']" + runs("p") + "}",
		"assets/p.behavior":       flow("'vars': {'path': {'type': 'float[]'}, 'hp': {'type': 'float'}}, ", "'OnSpawn'", logs("spawned", "sum(path) + hp + self.velocity.x")),
	})
}

func TestTablesAreCopiedWhereTheDeclaredTypeIsAListOrARecord(t *testing.T) {
	r := gameWithScript(t, `function on_start(e)
		local bag = {{name = "key", at = {1, 2}, owners = {false, e}}, {}}
		Entity.set_var(e, "bag", bag); bag[1].name = "changed"
		local got = Entity.get_var(e, "bag")
		assert(#got == 2 and got[1].name == "key" and got[1].at.y == 2 and got[1].owners[1] == false and got[1].owners[2] == e and got[2].name == "")
		Game.set("pair", {3, 4}); Game.set("point", {3, 4})
		assert(Game.get("pair")[2] == 4 and select(2, Game.get("point")) == 4)
		World.spawn("p", 0, 0, {path = {1, 2}, hp = 4}); World.spawn("p", 0, 0, 100, 0, {hp = 1})
	end`)
	r.run(2)
	r.wantLog("2:spawned=7 2:spawned=101")
}

func TestATableThatDoesNotFitIsRefused(t *testing.T) {
	for call, want := range map[string]string{
		`Entity.set_var(e, "bag", {{nme = "a"}})`:                        `value[1] has an unknown field "nme"; did you mean "name"?`,
		`Entity.set_var(e, "bag", {{owners = {e, 2}}})`:                  "value[1].owners[2] must be an entity, not a number",
		`Entity.set_var(e, "bag", 3)`:                                    "value must be a table that is a list, not a number",
		`Entity.set_var(e, "to", {a = 1})`:                               "or {x, y}, not a table",
		`Game.set("other", {"a"})`:                                       "or {x, y}, not a table",
		`Game.set("pair", {1, nil, 3})`:                                  "value[2] is nil, and a list cannot have a gap",
		`Game.set("pair", {x = 1, y = 2})`:                               `value must be a list, and has the key "x"`,
		`local t = {}; t[1] = t; Game.set("pair", t)`:                    "value[1] must be a number, not a table",
		`World.spawn("p", 0, 0, {hq = 1})`:                               `prefab "p" has no var "hq"; did you mean "hp"?`,
		`World.spawn("p", 0, 0, {hp = "a"})`:                             "vars.hp must be a number, not a string",
		`World.spawn("p", 0, 0, 1, 1, 1)`:                                "vars must be a table with named fields, not a number",
		`Game.set("pair", {1, 2, 0/0})`:                                  "a number in value is not a finite number",
		`Game.set("pair", big()); for i = 1, 99 do Game.get("pair") end`: "over the limit of 1000000 steps",
	} {
		r := gameWithScript(t, "function big() local t = {}; for i = 1, 5000 do t[i] = i end; return t end; function on_start(e) "+call+" end")
		r.run(1)
		if got := r.ScriptProblems().String() + strings.Join(r.faults, ""); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", call, got, want)
		}
	}
}

func TestEventsCarryListsAndRecordsBothWays(t *testing.T) {
	r := gameWithScript(t, `
		function on_start(e)
			local item = {name = "key", at = {x = 1, y = 2}, owners = {e}, extra = true}
			item.itself = item
			Event.on("back"); Event.send("loot", e, {item, {name = 7}})
		end
		function on_back(e, data) Log(data.value[1].name .. data.value[2].name, data.value[1].at.y); assert(data.value[1].owners[1] == e) end`,
		"'OnEvent', 'params': {'name': 'loot', 'type': '"+bagType+"'}", "'EmitEvent', 'params': {'name': 'back', 'type': '"+bagType+"'}, "+formula("value", "n0.value"))
	r.run(2)
	r.wantLog("2:key7=2")
}

func TestAPausedScriptKeepsAnEventsValue(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:      scene("", "E: 'script': {'path': 's.lua'}", "Sender: 'pause': {}"+runs("e")),
		"assets/s.lua": `function on_start() Event.on("list") end; function on_list(e, data) Log("items", #data.value) end`,
		"assets/e.behavior": flow("", "'OnSpawn'", "'SetGamePaused', 'in': {'paused': {'value': true}}",
			"'EmitEvent', 'params': {'name': 'list', 'type': 'float[]'}, "+formula("value", "range(1999 + age)")),
	})
	r.run(3)
	r.rt.Heap().Collect(r.markHandles)
	r.paused = false
	r.run(1)
	equal(t, "the log", strings.Join(r.log, " "), "4:items=2000")
}
