package world

import (
	"strings"
	"testing"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/saves"
)

// savingGame runs each piece of Lua in the frame of its number. Chest and Coin have persist, and so has Chest's child.
func savingGame(steps ...string) fileSet {
	code := "function on_update(e) local f = math.floor(Game.time() * 60 + 0.5) local chest, coin = World.find('Chest'), World.find('Coin') "
	for i, step := range steps {
		code += "if f == " + types.FormatNumber(float64(i+1)) + " then " + step + " end "
	}
	const director = "{'name': 'Director', 'components': {'script': {'path': 's.lua'}}}"
	return fileSet{
		project.SettingsFile: "'values': {'gold': 5, 'best': {'type': 'float', 'saved': true}, 'bag': {'type': '{item: string, count: float}[]'}}",
		mainScene: "'entities': [" + director + ", {'name': 'Coin', 'components': {'persist': {}}}, " +
			"{'name': 'Chest', 'components': {'persist': {}, 'health': {'max': 9}, " + at(10, 0) + runs("chest") + "}, " +
			"'children': [{'name': 'Lid', 'components': {'persist': {}, " + at(0, -4) + "}}, {'name': 'Lock', 'components': {'persist': {}}}]}]",
		"scenes/away.scene":     "'entities': [" + director + "]",
		"assets/chest.behavior": "'vars': {'n': {'type': 'float', 'default': 1}, 'speed': {'type': 'float', 'default': 2}, 'friend': {'type': 'entity'}}, 'nodes': []",
		"assets/s.lua":          code + "end",
	}
}

const changeEverything = "Entity.despawn(coin) Entity.despawn(World.find('Chest/Lock')) Entity.set_position(chest, 30, 40) Entity.damage(chest, 2) " +
	"Entity.set_var(chest, 'n', 7) Entity.set_var(chest, 'friend', e) Game.add('gold', 1) Game.add('best', 1) Game.set('made', 'up') Game.set('bag', {{item = 'key', count = 2}}) "

func (r *rig) chestVar(name string) string {
	value, _, _ := r.rt.Var(r.Named("Chest"), heap.HandleOf(name))
	return value.String()
}

func (r *rig) gameValue(name string) string {
	value, set := r.Value(name)
	if !set {
		return "unset"
	}
	return value.String()
}

func (r *rig) wantChanged() {
	r.t.Helper()
	r.wantLog("")
	r.wantAt("Chest", 30, 40)
	r.wantAt("Chest/Lid", 30, 36)
	equal(r.t, "the coin and the lock", [2]interp.Entity{r.Named("Coin"), r.Named("Chest/Lock")}, [2]interp.Entity{})
	equal(r.t, "the chest's lost health", r.healths.at(r.Named("Chest").Slot()).Lost, 2)
	equal(r.t, "the chest's vars", r.chestVar("n")+" "+r.chestVar("friend"), "7 Director")
}

func (r *rig) wantAsInFiles() {
	r.t.Helper()
	r.wantLog("")
	r.wantAt("Chest", 10, 0)
	equal(r.t, "the number of entities", len(r.order), 5)
	equal(r.t, "the chest's var", r.chestVar("n"), "1")
}

func TestASceneRemembersThroughLeavingAndRestarting(t *testing.T) {
	r := startGame(t, savingGame(changeEverything, "Game.change_scene('away')", "Game.change_scene('main')", "Game.change_scene('main')"))
	r.run(3)
	r.wantChanged()
	r.run(1)
	r.wantChanged()
	r.edit(fileSet{"assets/other.lua": ""})
	r.wantChanged()
}

func TestResetForgetsAllButSavedValues(t *testing.T) {
	for name, steps := range map[string][]string{
		"with the restart": {changeEverything, "Game.reset_values() Game.change_scene('main')"},
		"before it":        {changeEverything, "Game.reset_values()", "", "Game.change_scene('main')"},
		"elsewhere":        {changeEverything, "Game.change_scene('away')", "Game.reset_values()", "Game.change_scene('main')"},
	} {
		t.Run(name, func(t *testing.T) {
			r := startGame(t, savingGame(steps...))
			r.run(len(steps))
			r.wantAsInFiles()
			equal(t, "gold, best and made", r.gameValue("gold")+" "+r.gameValue("best")+" "+r.gameValue("made"), "5 1 unset")
		})
	}
	r := startGame(t, savingGame("Game.reset_values()", changeEverything, "Game.change_scene('main')"))
	r.run(3)
	r.wantChanged()
}

// savedAfterChanges is the files that a run leaves when it changes everything, and saves in that same frame.
func savedAfterChanges(t *testing.T) saves.Files {
	r := startGame(t, savingGame("Game.save('one') "+changeEverything))
	r.run(1)
	equal(t, "the number of writes", len(r.SlotChanges()), 1)
	return saves.Files{r.SlotChanges()[0].File: r.SlotChanges()[0].Text}
}

func startWith(t *testing.T, files fileSet, scene string, o Options) *rig {
	return &rig{World: New(startGame(t, files).content, scene, o), t: t}
}

func TestASaveLoadsInAnotherRun(t *testing.T) {
	r := startWith(t, savingGame("if Game.has_save('one') and not Game.has_save('One') then Game.load('one') Game.change_scene('away') end"), "away", Options{Saves: savedAfterChanges(t)})
	r.run(1)
	r.wantChanged()
	equal(t, "the values", r.gameValue("gold")+" "+r.gameValue("best")+" "+r.gameValue("made")+" "+r.gameValue("bag"), `6 0 "up" [{item: "key", count: 2}]`)
}

func TestASaveOpensAfterTheGameHasChanged(t *testing.T) {
	files := savingGame("Game.load('one')")
	files[project.SettingsFile] = "'values': {'lives': 3, 'bag': {'type': '{item: string, weight: float}[]'}}"
	files["assets/chest.behavior"] = "'vars': {'added': {'type': 'float', 'default': 4}, 'speed': {'type': 'float', 'default': 8}, 'friend': {'type': 'bool', 'default': true}}, 'nodes': []"
	files[mainScene] = scene("", "Gem: 'persist': {}", "Coin: "+at(1, 1), "Chest: 'persist': {}"+runs("chest"))
	r := startWith(t, files, "away", Options{Saves: savedAfterChanges(t)})
	r.run(1)
	r.wantLog("")
	r.wantAt("Chest", 30, 40)
	equal(t, "the number of entities", len(r.order), 3)
	equal(t, "the vars", r.chestVar("added")+" "+r.chestVar("speed")+" "+r.chestVar("friend"), "4 8 true")
	equal(t, "the values", r.gameValue("gold")+" "+r.gameValue("lives")+" "+r.gameValue("bag"), `unset 3 [{item: "key", weight: 0}]`)

	delete(files, mainScene)
	r = startWith(t, files, "away", Options{Saves: savedAfterChanges(t)})
	r.run(1)
	equal(t, "the scene, when the save's is gone", r.SceneName(), "away")
}

func TestSlotFaultsAndLimits(t *testing.T) {
	r := startGame(t, savingGame("Game.load('none')", "Game.save(('x'):rep(65))", "for i = 1, 17 do Game.save('s' .. i) end",
		"for i = 1, 99 do Game.save('same') end Game.delete_save('s1') Game.delete_save('none')"))
	r.run(4)
	equal(t, "the faults", strings.Join(r.faults, " | "),
		`there is no save in the slot "none" | the slot's name is over the limit of 64 bytes | the frame is over the limit of 16 saves, loads and deletions`)
	equal(t, "the number of changes", len(r.SlotChanges()), 2)
	equal(t, "the deletion", r.SlotChanges()[1], SlotChange{File: "slot-s1.json"})
}

func TestAValueThatBecomesSavedIsRead(t *testing.T) {
	stored := saves.Save{Values: []saves.Value{{Name: "gold", Value: types.FloatValue(70)}, {Name: "best", Value: types.FloatValue(80)}}}
	r := startWith(t, savingGame("Game.add('best', 1)"), "main", Options{Saves: saves.Files{saves.ValuesFile: stored.Format()}})
	r.run(1)
	equal(t, "gold and best", r.gameValue("gold")+" "+r.gameValue("best"), "5 81")
	r.edit(fileSet{project.SettingsFile: "'values': {'gold': {'type': 'float', 'saved': true}, 'best': {'type': 'float', 'saved': true}}"})
	equal(t, "gold and best after the reload", r.gameValue("gold")+" "+r.gameValue("best"), "70 81")
}

// wantSameFromBytes checks that a world made from the rig's encoded snapshot goes on alike.
func (r *rig) wantSameFromBytes(frames int) *rig {
	r.t.Helper()
	var snapshot Snapshot
	r.Save(&snapshot)
	data, err := snapshot.Encode()
	equal(r.t, "the error of encoding", err, nil)
	decoded, err := DecodeSnapshot(data, r.content)
	if err != nil {
		r.t.Fatal(err)
	}
	other := &rig{World: New(r.content, "", Options{}), t: r.t}
	other.Restore(decoded)
	r.run(frames)
	other.run(frames)
	equal(r.t, "the hash", other.Hash(), r.Hash())
	return other
}

func TestSlotsAndMemoryAreInSnapshots(t *testing.T) {
	r := startGame(t, savingGame(changeEverything, "Game.change_scene('away')", "Game.save('one')", "Game.reset_values()", "Game.load('one')", "Game.change_scene('main')"))
	r.run(4)
	r.wantSameFromBytes(2).wantChanged()
}

func TestLuck(t *testing.T) {
	draws := func(settings string, seed int64) []string {
		r := startWith(t, fileSet{
			project.SettingsFile: settings, mainScene: scene("", "E: "+at(0, 0)+runs("e")),
			"assets/e.behavior": flow("", "'OnSpawn'", "*'RandomFloat'", "'Log', 'params': {'label': 'r'}, 'in': {'value': {'from': 'n1'}}", "'RestartScene'"),
		}, "main", Options{Seed: seed})
		r.run(1)
		r.wantSameFromBytes(1)
		return []string{r.log[0][2:], r.log[1][2:]}
	}
	fixed, zero, seven := draws("'title': 'a'", 0), draws("'random_seed': true", 0), draws("'random_seed': true", 7)
	equal(t, "a restart's luck without random_seed", fixed[1], fixed[0])
	equal(t, "the first start with seed 0", zero[0], fixed[0])
	equal(t, "the number of different draws", len(map[string]bool{zero[0]: true, zero[1]: true, seven[0]: true, seven[1]: true}), 4)
	equal(t, "the same seed again", draws("'random_seed': true", 7)[1], seven[1])
}

func TestASaveDuringAPurchaseKeepsTheGold(t *testing.T) {
	files := savingGame("Game.save('one')", "", "Game.load('one')")
	files["assets/chest.behavior"] = `'nodes': [{'id': 'spawn', 'op': 'OnSpawn'},
		{'id': 'pay', 'op': 'SpendGameValue', 'params': {'name': 'gold'}}], 'edges': [{'from': 'spawn', 'to': 'pay'}]`
	r := startGame(t, files)
	r.run(2)
	equal(t, "gold after the purchase", r.gameValue("gold"), "4")
	r.run(1)
	equal(t, "gold in the save", r.gameValue("gold"), "5")
}
