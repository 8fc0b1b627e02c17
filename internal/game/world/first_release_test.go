package world

import (
	"strings"
	"testing"
)

// These are projects that ran in the first release, and that a later feature could get in the way of.

func TestAMapsObjectDoesNotBecomeTheBuiltInDialogueBox(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:      scene("", "Map: 'tilemap': {'path': 'm.tmj'}"),
		"assets/m.tmj": strings.Replace(walls("#"), "'solid'", "'dialogue'", 1),
		"assets/s.lua": "local Dialogue = {}",
	})
	equal(t, "the entities", len(r.Entities()), 1)
	equal(t, "the class is a prefab", r.content.ClassIsPrefab("dialogue"), false)
	r.edit(fileSet{"assets/prefabs/dialogue.prefab": "'components': {}"})
	equal(t, "the entities, once the project has the prefab", len(r.Entities()), 2)
}

func TestABodyThatPassesThroughTilesNeedsOneFreeCell(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:            scene("", "Map: 'tilemap': {'path': 'm.tmj'}", "E: "+at(24, 40)+", 'body': {}, 'collider': {'size': [24, 24], 'mask': [2]}"+runs("go")),
		"assets/m.tmj":       walls("   #   ", "   #   ", "       ", "   #   ", "   #   "),
		"assets/go.behavior": root("'FollowPath', 'in': {'target': {'value': [88, 40]}, 'speed': {'value': 600}}"),
	})
	r.run(20)
	equal(t, "it is past the wall", r.Locate(r.Named("E")).X > 64, true)
}

func TestAScriptMayDoWhatFitItsOldLimits(t *testing.T) {
	for _, work := range []string{
		"for i = 1, 30 do World.next_step(2, 2, 2, 790) end",
		"for i = 1, 10000 do Entity.set_custom(e, 'grid', 'c' .. i, i) end",
	} {
		files := squareMap(200, func(y int) bool { return y == 190 }, "E: 'script': {'path': 's.lua'}")
		files["assets/s.lua"] = "function on_start(e) " + work + "; Log('done') end"
		r := startOnSquareMap(t, files)
		r.run(1)
		equal(t, "the problems", r.ScriptProblems().String(), "")
		r.wantLog("1:done")
	}
}
